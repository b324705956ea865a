//! One `Spelling` reads a board of any shape, wherever it stands.

use tilebase::{AnyBoard, Blank, Board, Cells, Shape, Spelling};

use crate::oracle::Random;

fn shuffled(cells: usize, random: &mut Random) -> Vec<u16> {
    let mut tiles: Vec<u16> = (0..cells as u16).collect();
    (1..cells).for_each(|cell| tiles.swap(cell, random.below(cell + 1)));
    tiles
}

/// The tiles in aligned columns, with `blank` for the blank.
fn written(tiles: &[u16], cols: usize, blank: &str, row_end: &str) -> String {
    let cell =
        |&tile: &u16| format!("{:>5}", if tile == 0 { blank.into() } else { tile.to_string() });
    let rows = tiles.chunks(cols).map(|row| row.iter().map(cell).collect::<String>());
    rows.collect::<Vec<_>>().join(row_end)
}

#[test]
fn any_shape_is_read_by_rows_or_by_columns_with_any_blank() {
    let mut random = Random(7);
    for (rows, cols) in [(2, 2), (3, 3), (2, 7), (7, 2), (5, 5), (10, 11), (64, 2), (64, 64)] {
        let shape = Shape::new(rows, cols).unwrap();
        let tiles = shuffled(shape.cells(), &mut random);
        let board = AnyBoard::from_tiles(shape, &tiles).unwrap();
        let by_columns: Vec<u16> =
            (0..tiles.len()).map(|place| tiles[place % rows * cols + place / rows]).collect();
        for (blank, row_end) in [("0", "/"), ("__", ";"), ("e", "\r\n"), ("", "\n")] {
            let spelling = Spelling { blank: "E".parse().unwrap(), ..Spelling::default() };
            let text = written(&tiles, cols, blank, row_end);
            assert_eq!(spelling.parse(&text, None), Ok(board.clone()), "{text}");
            let text = format!("Board:\n{}", written(&by_columns, rows, blank, row_end));
            let spelling = Spelling { column_major: true, ..spelling };
            assert_eq!(spelling.parse(&text, Some(shape)), Ok(board.clone()), "{text}");
        }
        let shown =
            written(&tiles, cols, "0", "/").split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(format!("{board:#}"), shown.replace("/ ", "/"));
        if rows == cols {
            assert_eq!(written(&tiles, cols, "0", "").parse(), Ok(board));
        }
    }
}

#[test]
fn a_board_past_the_limit_is_too_large() {
    for (rows, cols, row_end) in [(65, 2, "/"), (2, 65, "\n"), (65, 65, ""), (100, 100, "")] {
        let text = written(&shuffled(rows * cols, &mut Random(1)), cols, "0", row_end);
        let error = text.parse::<AnyBoard>().unwrap_err().to_string();
        assert!(error.starts_with(&format!("{rows}x{cols} is too large")), "{error}");
    }
}

#[test]
fn a_goal_may_have_a_name_or_a_label_and_its_own_blank() {
    let spelling = Spelling { blank: "E".parse().unwrap(), ..Spelling::default() };
    for (text, shape, goal) in [
        ("ordered", None, "123456780"),
        ("Goal: Blank-First", Shape::new(2, 3).ok(), "012345"),
        ("spiral", None, "123804765"),
        ("Goal: 12345678e", None, "123456780"),
    ] {
        assert_eq!(spelling.parse_goal::<Board>(text, shape).unwrap().to_string(), goal);
    }
    assert!(spelling.parse::<Board>("ordered", None).is_err());
    assert!(["", "a b", "[", &"e".repeat(33)].iter().all(|text| text.parse::<Blank>().is_err()));
}
