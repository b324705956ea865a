//! What one command writes, another reads.

use crate::{reference, sandbox::Sandbox};

#[test]
fn published_answers_hold() {
    let sandbox = Sandbox::new();
    for case in reference::published() {
        let pair = format!("--size {} {} {}", case.size, case.start, case.goal);
        assert_eq!(sandbox.run(&format!("query {pair}"), "").ok().trim_end(), case.distance);
        if let Some((order, moves)) = case.solution {
            assert_eq!(
                sandbox.run(&format!("solve --order {order} {pair}"), "").ok().trim_end(),
                moves
            );
        }
    }
}

#[test]
fn samples_read_back_in_every_format() {
    let sandbox = Sandbox::new();
    for puzzle in ["--goal 012345678", "--size 4x2", "--size 2x5 --goal 0123456789"] {
        for (selection, answer) in [("--distance 17", "17\n"), ("--unsolvable", "-1\n")] {
            for format in ["text", "csv", "jsonl"] {
                let sample = sandbox
                    .run(
                        &format!("sample -n 50 --seed 3 {puzzle} {selection} --format {format}"),
                        "",
                    )
                    .ok();
                // Rows carry their own size and goal.
                let options = if format == "text" { puzzle } else { "" };
                assert_eq!(
                    sandbox.run(&format!("query {options}"), sample).ok(),
                    answer.repeat(50)
                );
            }
        }
    }
}

#[test]
fn written_solutions_are_graded_optimal() {
    let sandbox = Sandbox::new();
    let boards =
        sandbox.run("sample -n 2 --per-distance --distance 1.. --seed 4", "").ok() + "123456780\n";
    for format in ["csv", "jsonl"] {
        for notation in ["blank", "tile", "number"] {
            let solved = sandbox
                .run(&format!("solve --format {format} --notation {notation}"), &boards)
                .ok();
            let graded = sandbox.run(&format!("check --notation {notation}"), solved);
            assert!(graded.err.starts_with("63 answers: 63 optimal"), "{graded:?}");
        }
    }
}

#[test]
fn a_spreadsheet_keeps_its_mark_its_line_endings_and_its_bytes() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", b"\xef\xbb\xbf\"Name\";Board\r\n=caf\xe9; 025738614\r\n");
    let output = sandbox.command("query --format csv -i in.csv").output().unwrap();
    assert_eq!(output.stdout, b"\xef\xbb\xbf\"Name\";Board;distance\r\n=caf\xe9; 025738614;18\r\n");
}

#[test]
fn a_field_that_is_not_utf8_is_neither_mended_nor_copied_into_json() {
    let sandbox = Sandbox::new();
    let cases: [(&str, &[u8]); 6] = [
        ("query --format jsonl", b"n,board\ncaf\xe9,425730168\n"),
        ("query --format jsonl", b"caf\xe9,board\n1,425730168\n"),
        ("query --format jsonl", b"{\"n\":\"caf\xe9\",\"s\":\"425730168\"}\n"),
        ("query --format csv", b"{\"n\":\"caf\xe9\",\"s\":\"425730168\"}\n"),
        ("query --format csv", b"{\"n\":[\"caf\xe9\"],\"s\":\"425730168\"}\n"),
        ("check --format jsonl", b"123456078 rr voil\xe0\n"),
    ];
    for (args, input) in cases {
        sandbox.run(args, input).fails_with("not UTF-8");
        sandbox.write("input", input);
        let kept = sandbox.command(&format!("{args} --keep-going -i input")).output().unwrap();
        assert!(String::from_utf8(kept.stdout).unwrap().contains("not UTF-8"));
    }
}

#[test]
fn no_part_of_a_table_is_dropped() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run("query --format csv", "sep=;\r\nid;board\r\n1;425730168\r\n").ok(),
        "sep=;\r\nid;board;distance\r\n1;425730168;19\r\n"
    );
    let long = "id,board\n1,425730168\n2,425730168,x,y\n";
    let ran = sandbox.run("query --format jsonl --keep-going", long);
    assert!(ran.out.contains(r#""column_3":"x","column_4":"y","distance":null"#), "{ran:?}");
}

#[test]
fn boards_and_formulas_enter_csv_as_text() {
    let sandbox = Sandbox::new();
    for (board, note, row) in [
        ("12345678.", " =1+1", "1 2 3/4 5 6/7 8 0,' =1+1,0"),
        (".25738614", "\u{a0}@A1", "0 2 5/7 3 8/6 1 4,'\u{a0}@A1,18"),
        ("42573.168", "12.345678", "4 2 5/7 3 0/1 6 8,12.345678,19"),
        ("425730168", " -5", "425730168, -5,19"),
    ] {
        let record = format!(r#"{{"board":"{board}","note":"{note}"}}"#);
        let csv = sandbox.run("query --format csv --goal-col none", record).ok();
        assert_eq!(csv, format!("board,note,distance\n{row}\n"));
    }
}

#[test]
fn an_argument_with_a_dash_is_a_flag_only_if_a_letter_follows() {
    let sandbox = Sandbox::new();
    for args in [
        "123456078 R -> R",
        "123456078 R --> R",
        "123456078 R --bounds ->R",
        "--reply-pattern ->(.*) 123456078 u ->rr",
    ] {
        assert_eq!(sandbox.run(&format!("check {args}"), "").ok(), "optimal 2 2\n", "{args}");
    }
    assert_eq!(sandbox.run("check 123456078 R -> -R", "").status, Some(2));
}
