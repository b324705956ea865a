//! Grading answers, however they are written.

use tilebase::{Notation, Table};

use crate::parse;

/// The verdict, the moves played, the distance left and the first mistake.
fn graded(start: &str, answer: &str, notation: Notation) -> String {
    let grade =
        Table::builtin().check(&parse(start), &parse("123456780"), answer, notation).unwrap();
    let first_mistake = grade.first_mistake.map_or("-".into(), |number| number.to_string());
    format!(
        "{} {} {} {first_mistake}",
        grade.verdict,
        grade.played,
        grade.left.map_or(-1, i16::from)
    )
}

#[test]
fn every_spelling_of_the_moves_is_read() {
    for answer in [
        "drr",
        "DRR",
        "d r r",
        "DR2",
        "1D2R",
        "d, r2.",
        "Down, Right, Right",
        "DownRightRight",
        "down -> right → right",
        "['Down', 'Right', 'Right']",
        "1. Down\n2. Right\n3. Right",
        "1) d 2) r 3) r",
        "Step 1: move down. Step 2: right, then right",
        "**ＤＲＲ**",
    ] {
        assert_eq!(graded("123056478", answer, Notation::Blank), "optimal 3 0 -", "{answer}");
    }
    assert_eq!(graded("123056478", "Ul2", Notation::Tile), "optimal 3 0 -");
    for answer in ["4 7 8", "[4, 7, 8]", "(4, 7, 8).", "1. 4 2. 7 3. 8", "[4.0, 7.0, 8.00]"] {
        assert_eq!(graded("123056478", answer, Notation::Number), "optimal 3 0 -", "{answer}");
    }
    assert_eq!(graded("012453786", "[1. 2. 3. 6.]", Notation::Number), "optimal 4 0 -");
    assert_eq!(graded("012453786", "1 2 3 6", Notation::Number), "optimal 4 0 -");
}

#[test]
fn each_verdict_is_reached() {
    for (start, answer, expected) in [
        ("123456780", "", "optimal 0 0 -"),
        ("123456078", "udrr", "longer 4 0 1"),
        ("123456078", "rrlr", "longer 4 0 3"),
        ("123456078", "rrl", "unfinished 3 1 3"),
        ("123456078", "r", "unfinished 1 1 -"),
        ("123456078", "", "unfinished 0 2 -"),
        ("123456078", "Unsolvable.", "unfinished 0 2 -"),
        ("123456780", "-1", "unfinished 0 0 -"),
        ("123456078", "rd", "illegal 1 1 2"),
        ("123456078", "rrr", "illegal 2 0 3"),
        ("123456078", "R99999999999999999999999", "illegal 2 0 3"),
        ("123456078", "→→", "illegal 0 2 1"),
        ("123456078", "1 r 2 r", "illegal 0 2 1"),
        ("123456078", "R0", "illegal 0 2 1"),
        ("123456078", "r rubbish", "illegal 1 1 2"),
        ("123456078", "7 8", "illegal 0 2 1"),
        ("213456780", "u", "unsolvable 1 -1 -"),
        ("213456780", "ur", "unsolvable 1 -1 -"),
        ("213456780", "unsolvable", "unsolvable 0 -1 -"),
    ] {
        assert_eq!(graded(start, answer, Notation::Blank), expected, "{start} {answer}");
    }
    for (answer, expected) in [
        ("8", "illegal 0 2 1"),
        ("7 0", "illegal 1 1 2"),
        ("rr", "illegal 0 2 1"),
        ("-1", "unfinished 0 2 -"),
    ] {
        assert_eq!(graded("123456078", answer, Notation::Number), expected, "{answer}");
    }
}
