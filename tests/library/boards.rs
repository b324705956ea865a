//! Boards, sizes and their spellings.

use tilebase::{Board, Move, Order, Size};

use crate::{
    all_sizes, board,
    oracle::{Random, neighbours},
    parse, size,
};

#[test]
fn every_spelling_gives_the_same_board() {
    for text in [
        "425730168",
        "42573x168",
        "425 73# 168",
        "425/73./168",
        "4 2 5 7 3 _ 1 6 8",
        "4 2 5 7 3 9 1 6 8",
        "4;2;5;7;3;-;1;6;8",
        "4,2,5,7,3,,1,6,8",
        "4\t2\t5\t7\t3\t\t1\t6\t8",
        "4 2 5; 7 3 *; 1 6 8",
        "4 2 5|7 3 X|1 6 8",
        "04 02 05 07 03 00 01 06 08",
        "[4, 2, 5, 7, 3, None, 1, 6, 8]",
        "[[4,2,5],[7,3,null],[1,6,8]]",
        "{{4, 2, 5}, {7, 3, 0}, {1, 6, 8}}",
        "('4', '2', '5', '7', '3', '0', '1', '6', '8')",
        "[\"425\", \"730\", \"168\"]",
        "array([[4, 2, 5],\n       [7, 3, 0],\n       [1, 6, 8]], dtype=uint8)",
        "[np.int64(4), np.int64(2), np.int64(5), 7, 3, 0, 1, 6, 8]",
        "[4. 2. 5. 7. 3. 0. 1. 6. 8.]",
        "4.0 2.0 5.0 7.0 3.0 0.0 1.000e+00 6.0 8.0",
        "425730168.0",
        "4 2 5 7 3 -1 1 6 8",
        "[4. 2. 5. 7. 3. -1. 1. 6. 8.]",
        "4-2-5\n7-3-_\n1-6-8",
        "425-730-168",
        "=\"425730168\"",
        "Case 2: 425730168",
        "Input: board = [[4, 2, 5], [7, 3, 0], [1, 6, 8]]",
        "\nA =\n\n  4  2  5\n  7  3  0\n  1  6  8\n",
        "3\n425\n730\n168",
        "Start:\r\n3 3 1\r\n4 2 5\r\n7 3 0\r\n1 6 8",
        "４，２，５，７，３，０，１，６，８",
        "\u{feff}４２５７３０１６８\u{a0}",
        "+-+-+-+\n|4|2|5|\n+-+-+-+\n|7|3| |\n+-+-+-+\n|1|6|8|\n+-+-+-+\n",
        "┌───┬───┬───┐\n│ 4 │ 2 │ 5 │\n│ 7 │ 3 │   │\n│ 1 │ 6 │ 8 │\n└───┴───┴───┘",
    ] {
        assert_eq!(text.parse(), Ok(board(size("3x3"), &[4, 2, 5, 7, 3, 0, 1, 6, 8])), "{text}");
    }
}

#[test]
fn a_board_is_a_board_before_it_is_a_float() {
    assert_eq!(parse("12345678.").cells(), [1, 2, 3, 4, 5, 6, 7, 8, 0]);
    assert_eq!(parse("1.2345678").cells(), [1, 0, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(parse("1.2 345 678").cells(), [1, 0, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(parse("1./23").cells(), [1, 0, 2, 3]);
}

#[test]
fn rows_show_the_size() {
    for (text, expected) in [
        ("4 1 2/5 0 3", "2x3"),
        ("41/25/03", "3x2"),
        ("2 3\n412503", "2x3"),
        ("3 2\n4 1\n2 5\n0 3", "3x2"),
        ("2 3\n1 0", "2x2"),
        ("board = [[4, 1, 2], [5, -1, 3]]", "2x3"),
        ("[\n[\n4,\n1,\n2\n],\n[\n5,\n0,\n3\n]\n]", "2x3"),
        ("13 6 8 12 15 14 0 10 11 7 4 5 9 1 3 2", "4x4"),
        ("1,2,3,4,5,6,7,8,9,10,11,12,13,14,,15", "4x4"),
        ("[[4,1],[2,5],[0,3]]", "3x2"),
        ("|4|1|2|\n|5| |3|", "2x3"),
        ("1 2 3 4/5 6 7 8/9 10 11 12", "3x4"),
        ("10 11/1 2/3 4/5 6/7 8/9 0", "6x2"),
    ] {
        assert_eq!(text.parse::<Board>().map(|board| board.size()), Ok(size(expected)), "{text}");
    }
}

#[test]
fn errors_name_the_cause() {
    for (text, cause) in [
        ("", "found 0 cells, but a 3x3 board has 9"),
        ("?", "'?' is not a tile or a blank"),
        ("123455780", "tile 5 appears twice and 6 is missing"),
        ("12345678o", "'o' is not a tile or a blank"),
        ("1234567x0", "the blank appears twice and 8 is missing"),
        ("123456788", "tile 8 appears twice and the blank is missing"),
        ("Start: 123455780", "tile 5 appears twice and 6 is missing"),
        ("3\n123\n455\n780", "tile 5 appears twice and 6 is missing"),
        ("2 3 8\n0 5 5\n4 7 6", "tile 5 appears twice and 1 is missing"),
        ("123456899", "tile 9 appears twice and 7 is missing"),
        ("1 2 3 4 5 6 7 8 9 10 11 12 13 14 14 0", "tile 14 appears twice and 15 is missing"),
        ("1 2 3 4 5 6 7 8 9 10 11 12 13 0", "found 14 cells, but a 3x3 board has 9"),
        ("12345678", "every tile is there, but the blank is missing"),
        ("1 2 3 4 5 6 7 0", "found 8 cells, but a 3x3 board has 9"),
        ("1 2 3 4 5 6 7 8 10", "a 3x3 board has no tile 10: its tiles are 1 to 8"),
        ("1 2 3 4 5 6 7 8 256", "a 3x3 board has no tile 256: its tiles are 1 to 8"),
        ("1 2 3 4 5 6 7 9 0", "a 3x3 board has no tile 9: its tiles are 1 to 8"),
        ("1 2 3 4 5 6 7.5 8 0", "'.' is not a tile or a blank"),
        ("123456780 123456780", "found 18 cells, but a 3x3 board has 9"),
        ("1 2 3 4/5 6/7 8 0", "found a row of 4 cells, but a 3x3 board has rows of 3"),
        (
            "1 2 3 4 5/6 7 8 9 10/11 12 13 14 0",
            "3x5 is too large for a `Board`, which has at most 12 cells or is 4x4: use an `AnyBoard`",
        ),
    ] {
        assert_eq!(
            text.parse::<Board>().map_err(|error| error.to_string()),
            Err(cause.into()),
            "{text}"
        );
    }
    assert!(Board::parse("4 1 2/5 0 3", size("3x2")).is_err());
    assert!(Board::new(size("2x2"), &[1, 2, 3, 16]).is_err());
    assert!(Board::new(size("2x2"), &[1, 2, 0]).is_err());
}

#[test]
fn boards_read_back_and_slide_at_every_size() {
    let mut random = Random(5);
    for size in all_sizes() {
        for _ in 0..200 {
            let start = board(size, &random.board(size.cells()));
            assert_eq!(Board::parse(&start.to_string(), size), Ok(start));
            assert_eq!(format!("{start:#}").parse(), Ok(start));
            let slid = [Move::Up, Move::Down, Move::Left, Move::Right]
                .into_iter()
                .filter_map(|step| Some((step.to_string(), start.slide(step)?)));
            let expected = neighbours(start.cells(), size.cols())
                .into_iter()
                .map(|(letter, next)| (letter.to_string(), board(size, &next)));
            assert!(slid.eq(expected), "{start}");
        }
    }
}

#[test]
fn only_permutations_are_boards() {
    for size in all_sizes() {
        let good = Random(15).board(size.cells());
        for (cell, byte) in
            (0..size.cells()).flat_map(|cell| (0..=u8::MAX).map(move |byte| (cell, byte)))
        {
            let mut cells = good.clone();
            cells[cell] = byte;
            assert_eq!(Board::new(size, &cells).is_ok(), cells == good, "{cells:?}");
            assert!(Board::new(size, &vec![byte; size.cells()]).is_err());
        }
    }
}

#[test]
fn sizes_and_orders_refuse_nonsense() {
    for text in ["", "3", "1x5", "5x1", "2x8", "2x7", "3x-3", "99999999999x99999999999"] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
    for text in ["", "udl", "uudl", "udlx", "udlru", "UDLR"] {
        assert!(text.parse::<Order>().is_err(), "{text}");
    }
}

#[test]
fn text_is_padded_to_a_width() {
    let (start, goal) = (parse("123456078"), parse("123456780"));
    let solution =
        tilebase::Table::builtin().solve(&start, &goal, Order::default()).unwrap().unwrap();
    assert_eq!(
        format!("{start:>10}|{:5}|{:*^7}|{solution:>3}", start.size(), Order::default()),
        " 123456078|3x3  |*udlr**| rr"
    );
}
