//! The readers of answers, of replies and of single boards.
#![no_main]

use std::sync::LazyLock;

use tilebase::{
    AnswerFormat, AnyBoard, Board, Cells, Detail, Notation, Reason, Rubric, Size, Spelling, Table,
    Tablebase, Verdict,
};

static TABLEBASE: LazyLock<Tablebase> = LazyLock::new(Tablebase::new);

static FORMATS: LazyLock<Vec<AnswerFormat>> = LazyLock::new(|| {
    let spelling =
        Spelling { blank: "E".parse().unwrap(), column_major: true, restore_zeros: true };
    let mut formats: Vec<_> = Notation::ALL.iter().copied().map(AnswerFormat::new).collect();
    formats.push(AnswerFormat::new(Notation::Boards).with_spelling(spelling));
    formats.push(AnswerFormat::default().with_actions("urdl".parse().unwrap()));
    formats.extend(formats.clone().into_iter().map(AnswerFormat::in_reply));
    formats.push(AnswerFormat::default().in_reply_matching(r"####(.*)$").unwrap());
    formats
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    for format in &*FORMATS {
        check_grade(data, format);
        if let Ok(Some(decoded)) = format.text_of_json(data) {
            check_grade(decoded.as_bytes(), format);
        }
    }
    // Counted repeats can make a pattern as large as its limit allows, which is only slow.
    if let Some((pattern, reply)) = text.split_once('\0').filter(|split| !split.0.contains('{'))
        && let Ok(format) = AnswerFormat::default().in_reply_matching(pattern)
    {
        check_grade(reply.as_bytes(), &format);
    }
    check_last_answer_counts(&text);

    let sized = [(2, 2), (3, 2), (5, 2), (3, 4)]
        .map(|(rows, cols)| Board::parse(&text, Size::new(rows, cols).unwrap()));
    for board in sized.into_iter().chain([text.parse()]).flatten() {
        assert_eq!(format!("{board:#}").parse(), Ok(board));
    }
});

fn check_grade(answer: &[u8], format: &AnswerFormat) {
    let start: Board = "123405786".parse().unwrap();
    let goal = Board::solved(start.size());
    let rubric = Rubric { format: format.clone(), detail: Detail::Trace, bounds: false };
    let grade = TABLEBASE.check(&start, &goal, answer, rubric.clone()).unwrap();
    assert!(grade.played + grade.left.unwrap() as usize >= 2);
    assert_eq!(
        grade.verdict == Verdict::Optimal,
        grade.end == goal && grade.first_mistake.is_none()
    );
    assert_eq!(grade.correct, matches!(grade.verdict, Verdict::Optimal | Verdict::Longer));
    assert!(![Reason::RightClaim, Reason::NoClaim].contains(&grade.reason));

    // The moves of the trace, graded by themselves, lead to the same board.
    let trace = grade.trace.unwrap();
    let again = Table::builtin().check(&start, &goal, &trace.parsed, format.notation()).unwrap();
    assert_eq!((again.played, again.end), (grade.played, grade.end));
    assert_eq!(trace.distances[grade.played..], [grade.left]);

    // Layout alone chooses the text. This board is unsolvable, so it takes no search.
    let other = AnyBoard::from_tiles("2x7".parse().unwrap(), &UNSOLVABLE).unwrap();
    let grade = TABLEBASE.check(&other, &AnyBoard::solved(other.shape()), answer, rubric).unwrap();
    assert_eq!(grade.trace.unwrap().extracted, trace.extracted);
}

const UNSOLVABLE: [u16; 14] = [2, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 0];

/// Nothing that comes before a reply's last answer can take its place.
fn check_last_answer_counts(text: &str) {
    let closers = "<|end|><|im_end|>[/THINK]</seed:think></think>";
    let reply = format!("So {text}{closers}<answer>u</answer>");
    assert_eq!(AnswerFormat::default().in_reply().answer_in(&reply).as_deref(), Some("u"));
}
