//! Grading answers, however they are written.

use std::collections::{HashMap, HashSet};

use tilebase::{
    AnswerFormat, AnyBoard, Cells, Detail, Error, Move, Notation, Order, Pairs, Reason, Rubric,
    Shape, Table, Tablebase, Verdict,
};

use crate::{
    oracle::{Random, neighbours},
    parse, size,
};

/// The verdict, the moves played, the distance left and the first mistake.
fn graded(start: &str, answer: &str, notation: Notation) -> String {
    let grade =
        Table::builtin().check(&parse(start), &parse("123456780"), answer, notation).unwrap();
    let first_mistake = grade.first_mistake.map_or("-".into(), |number| number.to_string());
    format!(
        "{} {} {} {first_mistake}",
        grade.verdict,
        grade.played,
        grade.left.map_or(-1, i64::from)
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
        ("123456078", "→→", "optimal 2 0 -"),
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

/// Five moves solve it: `uldrd`, which slides 5, 3, 2, 5 and 6.
pub const START: &str = "135420786";
pub const UNSOLVABLE: &str = "213456780";

#[test]
fn each_reason_is_reached() {
    for (start, answer, expected) in [
        ("123456078", "rr", "optimal true solved"),
        ("123456078", "udrr", "longer true solved"),
        ("123456780", "", "optimal true solved"),
        ("123456078", "r", "unfinished false elsewhere"),
        ("123456078", "ud", "unfinished false elsewhere"),
        ("123456078", "rd", "illegal false impossible"),
        ("123456078", "r banana", "illegal false unreadable"),
        ("123456078", " ", "unfinished false empty"),
        ("123456078", "Moves: []", "unfinished false empty"),
        ("123456078", "No solution.", "unfinished false false_claim"),
        ("123456780", "impossible", "unfinished false false_claim"),
        (UNSOLVABLE, "unsolvable", "unsolvable true right_claim"),
        (UNSOLVABLE, "u", "unsolvable false no_claim"),
        (UNSOLVABLE, "rdlu", "unsolvable false no_claim"),
        (UNSOLVABLE, "banana", "unsolvable false unreadable"),
        (UNSOLVABLE, "", "unsolvable false empty"),
    ] {
        let grade = Table::builtin()
            .check(&parse(start), &parse("123456780"), answer, Notation::Blank)
            .unwrap();
        let found = format!("{} {} {}", grade.verdict, grade.correct, grade.reason);
        assert_eq!(found, expected, "{start} {answer}");
    }
}

#[test]
fn boards_are_written_for_a_solution_and_a_hint() {
    let (table, goal) = (Table::builtin(), parse("123456780"));
    let solution = table.solve(&parse("123456078"), &goal, Order::default()).unwrap().unwrap();
    let written = solution.display(Notation::Boards).to_string();
    assert_eq!(written, "123456078 -> 123456708 -> 123456780");
    let hint = table.hint(&parse("867254301"), &goal, Order::default()).unwrap().unwrap();
    assert_eq!(hint.display(Notation::Boards).to_string(), "867204351 or 867254031 or 867254310");
}

#[test]
fn boards_of_two_sizes_are_refused() {
    let (start, goal) = (parse("123456078"), parse("1 2 3/4 5 0"));
    assert!(Tablebase::new().check(&start, &goal, "rr", Notation::Blank).is_err());
    assert!(Table::builtin().check(&start, &goal, "rr", Notation::Blank).is_err());
}

#[test]
fn the_batch_calls_give_what_the_single_one_does() {
    let (tablebase, goal) = (Tablebase::new(), parse("123456780"));
    let format = AnswerFormat::new(Notation::Blank).in_reply();
    let starts = [START, START, START, UNSOLVABLE].map(parse);
    let replies: [&[u8]; 4] =
        [b"\xff <answer>uldrd</answer>", b"Hm.\nMoves: udl", b"Hm.", b"\\boxed{-1}"];
    let cells: Vec<u8> = starts.iter().flat_map(|start| start.cells()).copied().collect();
    let pairs = Pairs::new(goal.size(), &cells, goal.cells()).unwrap();
    let (mut grades, mut verdicts) = (Vec::new(), Vec::new());
    tablebase.check_many(pairs, |row| replies[row], format.clone(), &mut grades).unwrap();
    let brief = Rubric { detail: Detail::Verdict, ..format.clone().into() };
    tablebase.check_many(pairs, |row| replies[row], brief, &mut verdicts).unwrap();

    let reasons = [Reason::Solved, Reason::Elsewhere, Reason::Unreadable, Reason::RightClaim];
    for (row, reason) in reasons.into_iter().enumerate() {
        let grade = tablebase.check(&starts[row], &goal, replies[row], format.clone()).unwrap();
        assert_eq!((&grades[row], grade.reason), (&grade, reason));
        let mut brief = grade;
        (brief.left, brief.first_mistake) = (None, None);
        assert_eq!(verdicts[row], brief);
    }
}

#[test]
fn many_boards_slide_as_a_plain_swap_has_them() {
    let mut random = Random(4);
    let size = size("3x4");
    let boards: Vec<_> = (0..70_000).map(|_| random.board(size.cells())).collect();
    let all = [Move::Up, Move::Down, Move::Left, Move::Right];
    let moves: Vec<_> = boards.iter().map(|_| all[random.below(4)]).collect();
    let expected = boards.iter().zip(&moves).flat_map(|(board, step)| {
        let mut nexts = neighbours(board, size.cols()).into_iter();
        let next = nexts.find(|(letter, _)| letter.to_string() == step.to_string());
        next.map_or(board.clone(), |(_, next)| next)
    });
    let mut cells = boards.concat();
    let mut slid = Vec::new();
    Tablebase::new().slide(size, &cells, &moves, &mut slid).unwrap();
    assert!(expected.eq(slid));

    let error = |cells: &[u8]| {
        Tablebase::new().slide(size, cells, &moves, &mut Vec::new()).unwrap_err().to_string()
    };
    assert!(error(&cells[1..]).contains("839999 cells"));
    cells[69_000 * size.cells()] = 99;
    assert!(error(&cells).contains("row 69000"));
}

/// Spaces between its letters keep a word from the shortcut.
#[test]
fn a_plain_word_is_replayed_as_any_other_text_is() {
    let mut random = Random(5);
    let tablebase = Tablebase::new().with_max_nodes(0);
    for size in crate::all_sizes().chain([size("4x4")]) {
        for _ in 0..30 {
            let [start, goal] = [(); 2].map(|()| crate::board(size, &random.board(size.cells())));
            let letters = (0..random.below(9)).map(|_| b"udlrUDLR"[random.below(8)] as char);
            let word: String = letters.collect();
            for notation in [Notation::Blank, Notation::Tile] {
                let rubric = Rubric { detail: Detail::Verdict, bounds: true, ..notation.into() };
                let replay =
                    |text: &str| tablebase.check(&start, &goal, text, rubric.clone()).unwrap();
                assert_eq!(replay(&word), replay(&word.replace("", " ")), "{start:?} {word}");
            }
        }
    }
}

#[test]
fn digits_are_directions_in_the_order_given() {
    let (start, goal) = (parse("152403786"), parse("123456780"));
    let reason = |answer: &str, notation, actions: &str| {
        let format = AnswerFormat::new(notation).with_actions(actions.parse().unwrap());
        let bare = Tablebase::new().check(&start, &goal, answer, format.clone()).unwrap().reason;
        let reply = format!("I see 4 moves.\nAnswer: {answer}\nCost: 4");
        assert_eq!(
            Tablebase::new().check(&start, &goal, reply, format.in_reply()).unwrap().reason,
            bare
        );
        bare
    };
    for answer in [
        "0122",
        "0 1 2 2",
        "[0, 1, 2, 2]",
        "[0. 1. 2. 2.]",
        "1. 0\n2. 1\n3. 2\n4. 2",
        "0, right, 22",
    ] {
        assert_eq!(reason(answer, Notation::Blank, "urdl"), Reason::Solved, "{answer}");
        assert_eq!(
            reason(&answer.replace("right", "left"), Notation::Tile, "dlur"),
            Reason::Solved
        );
    }
    assert_eq!(reason("0 1 2 2", Notation::Blank, "udlr"), Reason::Impossible);
    assert_eq!(reason("0 1 2 4", Notation::Blank, "urdl"), Reason::Unreadable);
    assert_eq!(reason("-1", Notation::Blank, "urdl"), Reason::FalseClaim);
}

/// With no table and under many limits, nothing in a grade is false, and `correct` is always known.
#[test]
fn a_grade_that_rests_on_bounds_says_only_what_is_true() {
    let (mut random, shape) = (Random(24), Shape::new(2, 7).unwrap());
    let board = |cells: &Vec<u8>| {
        AnyBoard::from_tiles(shape, &cells.iter().map(|&tile| tile.into()).collect::<Vec<_>>())
            .unwrap()
    };
    // A plain search, as far as the answers go.
    let home: Vec<u8> = (1..14).chain([0]).collect();
    let (goal, mut oracle) = (board(&home), HashMap::from([(home.clone(), 0)]));
    let mut level = vec![home.clone()];
    for distance in 1..=18_u32 {
        level = level.iter().flat_map(|cells| neighbours(cells, 7)).map(|(_, next)| next).collect();
        level.retain(|next| {
            !oracle.contains_key(next) && oracle.insert(next.clone(), distance).is_none()
        });
    }
    let mut verdicts = HashSet::new();
    for round in 0..96 {
        let tablebase = Tablebase::new().with_max_nodes([0, 30, 1000, u64::MAX][round % 4]);
        let mut path = vec![home.clone()];
        for _ in 0..6 + random.below(13) {
            let mut nexts = neighbours(path.last().unwrap(), 7);
            nexts.retain(|(_, next)| round % 3 == 0 || path.iter().nth_back(1) != Some(next));
            path.push(nexts.swap_remove(random.below(nexts.len())).1);
        }
        path.reverse();
        path.truncate(path.len() - usize::from(random.below(4) == 0));
        let boards: Vec<_> = path.iter().map(board).collect();
        let answer = boards.iter().map(AnyBoard::to_string).collect::<Vec<_>>().join(" -> ");
        let distances: Vec<_> = path.iter().map(|cells| oracle[cells]).collect();
        let (best, played) = (distances[0], path.len() - 1);

        let rubric = Rubric { detail: Detail::Trace, bounds: true, ..Notation::Boards.into() };
        let grade = tablebase.check(&boards[0], &goal, &answer, rubric).unwrap();
        let (lower, upper) = grade.bounds.unwrap();
        assert!((lower..=upper).contains(&best) && grade.best == (lower == upper).then_some(best));
        assert_eq!((grade.correct, grade.played), (distances[played] == 0, played));
        let is_true = match grade.verdict {
            Verdict::Optimal => grade.correct && played == best as usize,
            Verdict::Longer => grade.correct && played > upper as usize,
            Verdict::Solved => grade.correct && lower < upper && played == upper as usize,
            other => !grade.correct && other == Verdict::Unfinished,
        };
        assert!(is_true, "{grade:?}");
        verdicts.insert(grade.verdict);

        let mistake =
            distances.windows(2).position(|pair| pair[1] > pair[0]).map(|place| place + 1);
        let trace = grade.trace.unwrap();
        assert_eq!((&trace.parsed, trace.distances.len()), (&answer, distances.len()));
        let known = trace.distances.into_iter().chain([grade.left]);
        let is_unlimited = round % 4 == 3;
        for (known, &distance) in known.zip(distances.iter().chain(distances.last())) {
            assert!(known == Some(distance) || known.is_none() && !is_unlimited, "{answer}");
        }
        assert!(grade.first_mistake == mistake || grade.first_mistake.is_none() && !is_unlimited);

        match tablebase.check(&boards[0], &goal, &answer, Notation::Boards) {
            Ok(exact) => assert_eq!((exact.best, exact.first_mistake), (Some(best), mistake)),
            Err(error) => assert!(matches!(error, Error::Unproved { .. }) && !is_unlimited),
        }
    }
    assert_eq!(verdicts.len(), 4, "{verdicts:?}");
}
