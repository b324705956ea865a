//! `check`: its fields, its readings of an answer, and its advice.

use serde::Deserialize;

use crate::sandbox::Sandbox;

const CASES: &str = "tests/data/grading";

#[derive(Deserialize)]
struct Case {
    file: String,
    args: Vec<String>,
    /// The words of the output, unless any will do.
    answers: Option<Vec<String>>,
    status: i32,
    message_has: Vec<String>,
}

fn read_case_file(name: &str) -> String {
    std::fs::read_to_string(format!("{CASES}/{name}")).unwrap()
}

#[test]
fn each_sample_file_is_graded_right() {
    let sandbox = Sandbox::new();
    for case in serde_json::from_str::<Vec<Case>>(&read_case_file("cases.json")).unwrap() {
        let ran =
            sandbox.run(&format!("check {}", case.args.join(" ")), read_case_file(&case.file));
        let is_right = case.answers.is_none_or(|answers| ran.out.split_whitespace().eq(&answers))
            && ran.status == Some(case.status)
            && case.message_has.iter().all(|words| ran.err.contains(words));
        assert!(is_right, "{}: {ran:?}", case.file);
    }
}

#[test]
fn each_form_in_the_manual_is_read_and_each_other_is_not() {
    let sandbox = Sandbox::new();
    let page = include_str!("../../docs/grading.md");
    let section = |title: &str| {
        let text = page.split_once(title).unwrap().1.split("\n## ").next().unwrap();
        text.lines().filter_map(|row| row.strip_suffix("` |")?.rsplit('`').next())
    };
    let reasons = |title: &str, notation: &str| -> Vec<String> {
        let record = |moves: &str| {
            serde_json::json!({"board": "123056478", "moves": moves.replace('⏎', "\n")}).to_string()
        };
        let input = section(title).map(record).collect::<Vec<_>>().join("\n");
        let graded = sandbox.run(&format!("check --details --notation {notation}"), input).ok();
        graded.lines().map(|line| line.rsplit(' ').next().unwrap().to_owned()).collect()
    };
    assert_eq!(reasons("## Directions", "blank"), ["solved"; 13]);
    assert_eq!(reasons("## What is unreadable", "blank"), ["unreadable"; 6]);
    assert_eq!(reasons("## Tiles", "number"), ["solved"; 3]);
    assert_eq!(reasons("## Boards", "boards"), ["solved"; 4]);
}

#[test]
fn details_come_last_in_every_format() {
    let sandbox = Sandbox::new();
    let graded = |format| {
        let args = format!("check --details --keep-going --format {format}");
        sandbox.run(&args, "board,moves\n123456078,rd\n").ok()
    };
    assert_eq!(graded("text"), "illegal 1 2 false impossible\n");
    assert_eq!(
        graded("csv"),
        "board,moves,verdict,played,best,left,first_mistake,correct,reason,error\n\
         123456078,rd,illegal,1,2,1,2,false,impossible,\n"
    );
    assert!(graded("jsonl").contains(r#""first_mistake":2,"correct":false,"reason":"impossible""#));
}

#[test]
fn the_summary_suggests_reply_only_when_it_would_read_more() {
    let sandbox = Sandbox::new();
    let advice = |flags: &str, moves: &str| {
        let record = serde_json::json!({"board": "123456078", "moves": moves});
        sandbox.run(&format!("check {flags}"), record.to_string()).err
    };
    for moves in ["<answer>rr</answer>", "Down? No.\n\nAnswer: r"] {
        assert!(advice("", moves).contains("1 failing answer would be read with --reply"));
        assert!(!advice("--reply", moves).contains("note"));
    }
    for moves in ["banana", "Answer: r", "Hm.\n\nAnswer: banana", "Answer: rr"] {
        assert!(!advice("", moves).contains("note"), "{moves}");
    }
    assert!(advice("--reply", "So <answer>LL</answer>").contains("--notation tile"));
    assert!(advice("", "123456708 -> 123456780").contains("--notation boards"));
}

#[test]
fn a_bad_pattern_is_wrong_usage() {
    let ran = Sandbox::new().run("check --reply-pattern ( 123456078 rr", "");
    assert!(ran.status == Some(2) && ran.err.contains("--reply-pattern ("), "{ran:?}");
}

#[test]
fn written_boards_are_graded_optimal() {
    let sandbox = Sandbox::new();
    for size in ["3x3", "2x3"] {
        let boards = sandbox.run(&format!("sample -n 50 --seed 1 --size {size}"), "").ok();
        for format in ["text", "csv", "jsonl"] {
            let flags = format!("--notation boards --size {size}");
            let paths = sandbox.run(&format!("solve {flags} --format {format}"), &boards).ok();
            let graded = sandbox.run(&format!("check {flags}"), paths);
            assert!(graded.err.contains("50 answers: 50 optimal"), "{format}: {graded:?}");
        }
    }
}

#[test]
fn the_flags_for_boards_hold_in_answers_and_in_advice() {
    let sandbox = Sandbox::new();
    let graded = |flags: &str, input: &str| sandbox.run(&format!("check {flags}"), input);
    let path = "123456E78\nSTEP 1: 1234567E8\nSTEP 2: 12345678E\n";
    assert_eq!(graded("--notation boards --whole --blank E", path).ok(), "optimal 2 2\n");
    let flags = "--notation boards --column-major --size 2x3";
    assert_eq!(graded(flags, "102435 -> 142035 -> 142530\n").ok(), "optimal 2 2\n");
    let advice = graded("--column-major", &"140257368 r\n".repeat(2)).err;
    assert!(advice.contains("--goal 147250368"), "{advice}");
}
