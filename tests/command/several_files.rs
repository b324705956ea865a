//! `-i A B …`, and `check --answers`.

use crate::sandbox::Sandbox;

fn with_files() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("grid", "4 2 5\n7 3 0\n1 6 8\n");
    sandbox.write("small, wide", "4 1 2/5 0 3\n");
    sandbox.write("empty", "");
    sandbox.write("a.csv", "id,board\n1,425730168\n2,025738614\n");
    sandbox.write("b.csv", "id,\"board\"\n3,123456708\n");
    sandbox.write("c.jsonl", "{\"file\": 7, \"s\": \"123456708\"}\n");
    sandbox
}

#[test]
fn each_file_is_read_on_its_own_terms_and_named() {
    let sandbox = with_files();
    let query = |args: &str| sandbox.run(&format!("query {args}"), "213456780").ok();
    assert_eq!(
        query("-i grid empty a.csv - -i c.jsonl"),
        "grid:19\na.csv:19\na.csv:18\nstdin:-1\nc.jsonl:1\n"
    );
    assert_eq!(
        query("--format csv -i empty a.csv b.csv"),
        "id,board,file,distance\n1,425730168,a.csv,19\n2,025738614,a.csv,18\n3,123456708,b.csv,1\n"
    );
    assert_eq!(
        query("--format jsonl -i b.csv c.jsonl"),
        "{\"id\":\"3\",\"board\":\"123456708\",\"file\":\"b.csv\",\"distance\":1}\n\
         {\"file\": 7, \"s\": \"123456708\",\"file_2\":\"c.jsonl\",\"distance\":1}\n"
    );
    let mut command = sandbox.command("query --format csv -i grid");
    let sizes = command.arg("small, wide").output().unwrap().stdout;
    assert!(sizes.ends_with(b"grid,19\n4 1 2/5 0 3,1 2 3/4 5 0,\"small, wide\",5\n"));
}

#[test]
fn a_missing_file_is_an_error_before_any_answer() {
    let sandbox = with_files();
    for unreadable in ["absent", "."] {
        let ran = sandbox.run(&format!("query --keep-going -i grid {unreadable}"), "");
        ran.fails_with(&format!("cannot read {unreadable}"));
        assert_eq!(ran.out, "");
    }
}

#[test]
fn one_csv_never_holds_two_sets_of_columns() {
    let ran = with_files().run("query --format csv -i b.csv grid", "");
    ran.fails_with("--format jsonl");
    assert_eq!(ran.out, "id,\"board\",file,distance\n3,123456708,b.csv,1\n");
}

#[test]
fn keep_going_passes_a_bad_file() {
    let sandbox = with_files();
    sandbox.write("bad", "425730168\n425730166\n");
    sandbox.write("prose", "no boards today\n");
    sandbox.write("short", "5\n123456780\n");
    let ran = sandbox.run("query --keep-going -i bad prose short grid", "");
    ran.fails_with("error: short: ");
    ran.fails_with("bad, line 2");
    ran.fails_with("prose, line 1");
    assert_eq!(ran.out, "bad:19\nbad:error\nshort:0\ngrid:19\n");
    assert_eq!(sandbox.run("query -i bad grid", "").out, "bad:19\n");
}

#[test]
fn line_n_answers_record_n() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", "123456078\n123456780\n1 2 3\n4 5 6\n7 0 8\n");
    let check = |answers: &[u8]| sandbox.run("check -i boards --answers -", answers);
    let wide: Vec<u8> = "\u{FEFF}rr\n\nl\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for answers in [&b"rr\n\nl"[..], b"rr\r\n\r\nl\r\n\r\n", b"\xEF\xBB\xBFrr\r\rl\r", &wide] {
        assert_eq!(check(answers).ok(), "optimal 2 2\noptimal 0 0\nunfinished 1 1\n");
    }
    let too_few = check(b"rr\n\n");
    too_few.fails_with("line 3: stdin ends before the answer to record 3");
    assert_eq!(too_few.out, "optimal 2 2\noptimal 0 0\n");
    check(b"rr\n\nr\n\nu\n").fails_with("stdin, line 5: more answers than records");
    assert_eq!(sandbox.run("check --answers -", "123456078\n").status, Some(2));
}

#[test]
fn answers_stay_in_step_past_bad_records_blocks_and_files() {
    const RECORDS: usize = 30_000;
    let sandbox = Sandbox::new();
    sandbox.write("a", "123456078\n123456708\n".repeat(RECORDS / 2) + "123456788\n");
    sandbox.write("b", "123450786\n");
    sandbox.write("answers", "rr\nr\n".repeat(RECORDS / 2) + "u\nd\n");
    let ran = sandbox.run("check --keep-going --answers answers -i a b", "");
    let expected =
        "a:optimal 2 2\na:optimal 1 1\n".repeat(RECORDS / 2) + "a:error\nb:optimal 1 1\n";
    assert!(ran.status == Some(1) && ran.out == expected, "{}", ran.err);
}
