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
