//! `sample` at sizes that have no table.

use serde_json::Value;

use crate::sandbox::Sandbox;

#[test]
fn scrambles_and_listed_boards_lie_where_they_should() {
    let sandbox = Sandbox::new();
    for size in ["3x4", "4x4", "2x9", "7x7", "64x64"] {
        let drawn =
            |how: &str| sandbox.run(&format!("sample --size {size} -n 3 --seed 1 {how}"), "").ok();
        assert_eq!(sandbox.run("query", drawn("--scramble 5")).ok(), "5\n".repeat(3));
        assert_eq!(sandbox.run("query", drawn("--unsolvable")).ok(), "-1\n".repeat(3));
        if size != "3x4" {
            assert_eq!(sandbox.run("query", drawn("--distance 7")).ok(), "7\n".repeat(3));
        }
    }
    sandbox.run("sample --size 3x4 --distance 7", "").fails_with("tilebase generate 3x4");
    assert_eq!(sandbox.run("sample --size any", "").status, Some(2));
}

#[test]
fn a_label_that_is_not_proved_is_printed_only_as_bounds() {
    let (sandbox, args) =
        (Sandbox::new(), "sample --size 6x6 --seed 2 --format jsonl --solution --max-nodes 1000");
    let refused = sandbox.run(args, "");
    refused.fails_with("--bounds");
    assert_eq!(refused.out, "");

    let rows = sandbox.run(&format!("{args} --bounds"), "").ok();
    let row: Value = serde_json::from_str(&rows).unwrap();
    assert!(
        row["distance"].is_null()
            && row["hint"].is_null()
            && row["lower"].as_u64() < row["upper"].as_u64()
    );
    let graded = sandbox.run("check --bounds --max-nodes 1000", &rows).ok();
    assert!(graded.starts_with(&format!("solved {} ", row["upper"])), "{graded}");

    for size in ["3x3", "6x6"] {
        let rows = sandbox
            .run(
                &format!("sample --size {size} --scramble 4 --format jsonl --solution --bounds"),
                "",
            )
            .ok();
        let row: Value = serde_json::from_str(&rows).unwrap();
        assert_eq!([&row["distance"], &row["lower"], &row["upper"]], [4; 3], "{row}");
        assert!(row["solution"].as_str().unwrap().starts_with(row["hint"].as_str().unwrap()));
    }
}
