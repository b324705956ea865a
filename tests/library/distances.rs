//! Distances and the index, against published figures and plain search.

use tilebase::{BatchError, Board, Table, UNREACHABLE, rank};

use crate::{board, file_of, parse, reference, size};

#[test]
fn the_small_sections_match_the_reference() {
    for name in ["2x2", "2x3", "2x4", "3x3", "2x5"] {
        let file = file_of(size(name));
        let tablebase = crate::with_file(&file);
        for (goal, histogram) in reference::check_sections(name, &file) {
            assert_eq!(tablebase.histogram(&board(size(name), &goal)).unwrap(), histogram);
        }
        tablebase.verify(size(name)).unwrap();
    }
}

#[test]
fn published_distances_hold() {
    for case in reference::published() {
        let [start, goal] =
            [case.start, case.goal].map(|text| Board::parse(text, size(case.size)).unwrap());
        assert_eq!(
            crate::generated(start.size()).distance(&start, &goal),
            Ok(case.distance.parse().ok()),
            "{start}"
        );
    }
}

#[test]
fn sizes_must_match() {
    let (wide, tall, square) = (parse("1 2 3/4 5 0"), parse("1 2/3 4/5 0"), parse("123456780"));
    let table = crate::generated(wide.size());
    assert_eq!(
        (table.distance(&wide, &wide), table.distance(&tall, &tall)),
        (Ok(Some(0)), Ok(Some(0)))
    );
    assert_eq!(
        table.distance(&wide, &tall).unwrap_err().to_string(),
        "expected a 3x2 board, found a 2x3 one"
    );
    assert_eq!(
        table.distance(&square, &square).unwrap_err().to_string(),
        "expected a 2x3 board, found a 3x3 one"
    );
    assert!(rank(&wide, &tall).is_err());
    assert!(matches!(table.distances(square.size(), &[], &[], &mut []), Err(BatchError::Size(_))));
}

#[test]
fn the_batch_call_answers_up_to_the_first_bad_row_and_names_it() {
    let (table, size, goal) = (Table::builtin(), size("3x3"), parse("123456780"));
    let good = [[2, 1, 3, 4, 5, 6, 7, 8, 0]; 1000];
    let mut bad = good;
    (bad[700][0], bad[900][0]) = (1, 77);
    let mut distances = [0; 1000];
    let error =
        table.distances(size, bad.as_flattened(), goal.cells(), &mut distances).unwrap_err();
    assert_eq!(error.to_string(), "start in row 700: tile 1 appears twice and 2 is missing");
    assert_eq!(distances[..700], [UNREACHABLE; 700]);
    let error = table.distances(size, good.as_flattened(), bad.as_flattened(), &mut distances);
    assert!(matches!(error, Err(BatchError::Goal { row: 700, .. })));
    assert!(matches!(
        table.distances(size, good.as_flattened(), &bad[700], &mut distances),
        Err(BatchError::Goal { row: 0, .. })
    ));
    for (starts, goals) in [(9000, 18), (8999, 9), (9000, 0), (8991, 8991)] {
        let error = table.distances(
            size,
            &good.as_flattened()[..starts],
            &good.as_flattened()[..goals],
            &mut distances,
        );
        assert!(matches!(error, Err(BatchError::Lengths { .. })));
    }
}

#[test]
fn a_table_can_be_shared_between_threads() {
    static TABLE: Table = Table::builtin();
    let (start, goal, moved) = (parse("234150768"), parse("123456780"), Table::builtin());
    let answers =
        std::thread::spawn(move || [&TABLE, &moved].map(|table| table.distance(&start, &goal)));
    assert_eq!(answers.join().unwrap(), [Ok(Some(19)); 2]);
}
