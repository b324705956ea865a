//! The readers of answers, of replies and of single boards.
#![no_main]

use std::sync::LazyLock;

use tilebase::{AnswerFormat, Board, Notation, Reason, Size, Table, Verdict};

static FORMATS: LazyLock<[AnswerFormat; 3]> = LazyLock::new(|| {
    let plain = AnswerFormat::default;
    [plain(), plain().in_reply(), plain().in_reply_matching(r"####\s*(.*)").unwrap()]
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    for format in &*FORMATS {
        let answer = format.answer_in(&text).unwrap_or_default();
        for &notation in Notation::ALL {
            check_grade(&answer, notation);
        }
    }
    check_last_answer_counts(&text);

    let sized = [(2, 2), (3, 2), (5, 2), (3, 4)]
        .map(|(rows, cols)| Board::parse(&text, Size::new(rows, cols).unwrap()));
    for board in sized.into_iter().chain([text.parse()]).flatten() {
        assert_eq!(format!("{board:#}").parse(), Ok(board));
    }
});

fn check_grade(answer: &str, notation: Notation) {
    let start: Board = "123405786".parse().unwrap();
    let goal = Board::solved(start.size());
    let grade = Table::builtin().check(&start, &goal, answer, notation).unwrap();
    assert!(grade.played + usize::from(grade.left.unwrap()) >= 2);
    assert_eq!(
        grade.verdict == Verdict::Optimal,
        grade.end == goal && grade.first_mistake.is_none()
    );
    assert_eq!(grade.correct, matches!(grade.verdict, Verdict::Optimal | Verdict::Longer));
    assert!(![Reason::RightClaim, Reason::NoClaim].contains(&grade.reason));
}

/// Nothing that comes before a reply's last answer can take its place.
fn check_last_answer_counts(text: &str) {
    let reply = format!("{text}<think></think><answer>u</answer>");
    assert_eq!(FORMATS[1].answer_in(&reply).as_deref(), Some("u"));
}
