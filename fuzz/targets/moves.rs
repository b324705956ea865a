//! The parsers of moves and of single boards.
#![no_main]

use tilebase::{Board, Notation, Size, Table, Verdict};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    let (start, goal): (Board, _) = ("123405786".parse().unwrap(), Board::solved(Size::default()));
    for notation in [Notation::Blank, Notation::Tile, Notation::Number] {
        let grade = Table::builtin().check(&start, &goal, &text, notation).unwrap();
        assert!(grade.played + usize::from(grade.left.unwrap()) >= 2);
        assert_eq!(
            grade.verdict == Verdict::Optimal,
            grade.end == goal && grade.first_mistake.is_none()
        );
    }
    let sized = [(2, 2), (3, 2), (5, 2), (3, 4)]
        .map(|(rows, cols)| Board::parse(&text, Size::new(rows, cols).unwrap()));
    for board in sized.into_iter().chain([text.parse()]).flatten() {
        assert_eq!(format!("{board:#}").parse(), Ok(board));
    }
});
