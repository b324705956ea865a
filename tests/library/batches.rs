//! The batch calls of `Tablebase`, against its single calls and a plain search.

use std::{fmt::Debug, iter, num::NonZero};

use tilebase::{
    BatchError, Board, Error, Move, Notation, Order, Pairs, Size, Table, TableError, Tablebase,
    UNREACHABLE, rank,
};

use crate::{
    alone, board, file_of,
    oracle::{Distances, Random, neighbours},
    parse,
    reseal::reseal,
    size,
    tablebase::{assert_rises_to_its_total, watched},
};

const MOVES: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

/// After this many 3x3 rows, a table stops walking and answers from its caches.
const BULK: usize = 25_000;

/// Enough rows for three threads to have a share.
const SHARED: usize = 140_000;

fn boards(size: Size, rows: usize, random: &mut Random) -> Vec<u8> {
    (0..rows).flat_map(|_| random.board(size.cells())).collect()
}

fn all<T>(call: impl FnOnce(&mut Vec<T>) -> Result<(), Error>) -> Vec<T> {
    let mut answers = Vec::new();
    call(&mut answers).unwrap();
    answers
}

/// Asserts that a batch call gives what the single call does, up to and with any error.
#[track_caller]
fn assert_like_single<T: PartialEq + Debug>(
    pairs: Pairs,
    batch: impl FnOnce(&mut Vec<T>) -> Result<(), Error>,
    single: impl Fn(&Board, &Board) -> Result<T, Error>,
) -> Result<(), Error> {
    let mut answers = Vec::new();
    let outcome = batch(&mut answers);
    let ask = |row| {
        let (start, goal) = pairs.get(row)?;
        single(&start, &goal)
    };
    for (row, answer) in answers.iter().enumerate() {
        assert_eq!(*answer, ask(row).unwrap(), "row {row}");
    }
    match &outcome {
        Ok(()) => assert_eq!(answers.len(), pairs.len()),
        Err(error) => assert_eq!(error.to_string(), ask(answers.len()).unwrap_err().to_string()),
    }
    outcome
}

/// Gives the outcomes of the calls that walk the table.
#[track_caller]
fn assert_walks_like_single(tablebase: &Tablebase, pairs: Pairs) -> [Result<(), Error>; 3] {
    let order = "rdlu".parse().unwrap();
    let hint = |start: &Board, goal: &Board| {
        let hint = tablebase.hint(start, goal, order)?;
        Ok(hint.map(|hint| MOVES.map(|step| hint.moves().contains(&step))))
    };
    let move_distances = |start: &Board, goal: &Board| {
        hint(start, goal)?;
        let after = |step| tablebase.distance(&start.slide(step)?, goal).unwrap();
        Ok(MOVES.map(|step| after(step).unwrap_or(UNREACHABLE)))
    };
    let solve = |start: &Board, goal: &Board| tablebase.solve(start, goal, order);
    [
        assert_like_single(pairs, |out| tablebase.hints(pairs, out), hint),
        assert_like_single(pairs, |out| tablebase.move_distances(pairs, out), move_distances),
        assert_like_single(pairs, |out| tablebase.solve_many(pairs, order, out), solve),
    ]
}

/// Gives the outcomes of all six calls.
#[track_caller]
fn assert_all_like_single(tablebase: &Tablebase, pairs: Pairs) -> Vec<Result<(), Error>> {
    let distance =
        |start: &Board, goal: &Board| Ok(tablebase.distance(start, goal)?.unwrap_or(UNREACHABLE));
    let count = |start: &Board, goal: &Board| tablebase.count_solutions(start, goal);
    let check = |start: &Board, goal: &Board| tablebase.check(start, goal, "ul", Notation::Blank);
    let check_many = |out: &mut _| tablebase.check_many(pairs, |_| b"ul", Notation::Blank, out);
    let mut outcomes = Vec::from(assert_walks_like_single(tablebase, pairs));
    outcomes.push(assert_like_single(pairs, |out| tablebase.distances(pairs, out), distance));
    outcomes.push(assert_like_single(
        pairs,
        |out| tablebase.count_solutions_many(pairs, out),
        count,
    ));
    outcomes.push(assert_like_single(pairs, check_many, check));
    outcomes
}

/// The first shortest solution under `order`.
fn first_solution(oracle: &Distances, start: &[u8], order: &str) -> Option<String> {
    let step = |board: &[u8]| oracle.closer(board).into_iter().min_by_key(|to| order.find(to.0));
    let steps = iter::successors(step(start), |(_, board)| step(board));
    oracle.of(start).map(|_| steps.map(|(letter, _)| letter).collect())
}

fn assert_like_plain_search(tablebase: &Tablebase, oracle: &Distances, pairs: Pairs, order: &str) {
    let distances = all(|out| tablebase.distances(pairs, out));
    let hints = all(|out| tablebase.hints(pairs, out));
    let move_distances = all(|out| tablebase.move_distances(pairs, out));
    let solutions = all(|out| tablebase.solve_many(pairs, order.parse().unwrap(), out));
    for row in 0..pairs.len() {
        let (start, _) = pairs.get(row).unwrap();
        let distance = oracle.of(start.cells());
        let around = neighbours(start.cells(), start.size().cols());
        let after = ['u', 'd', 'l', 'r'].map(|letter| {
            let next = around.iter().find(|next| next.0 == letter);
            next.and_then(|next| oracle.of(&next.1)).unwrap_or(UNREACHABLE)
        });
        assert_eq!(distances[row], distance.unwrap_or(UNREACHABLE));
        assert_eq!(hints[row], distance.map(|distance| after.map(|after| after < distance)));
        assert_eq!(move_distances[row], after);
        let solution = solutions[row].as_ref().map(ToString::to_string);
        assert_eq!(solution, first_solution(oracle, start.cells(), order), "{start}, {order}");
    }
}

#[test]
fn few_rows_and_many_agree_with_plain_search_for_every_goal_blank() {
    let (size, mut random) = (Size::default(), Random(21));
    let practised = alone();
    let bulk = boards(size, BULK, &mut random);
    all(|out| practised.hints(Pairs::new(size, &bulk, &bulk[..9])?, out));
    for (blank, order) in (0..9).zip(["rldu", "dulr", "lurd", "udrl"].iter().cycle()) {
        let goal = random.board_with_blank_at(9, blank);
        let oracle = Distances::from(&goal, 3);
        let starts = [goal.clone(), boards(size, 200, &mut random)].concat();
        let pairs = Pairs::new(size, &starts, &goal).unwrap();
        assert_like_plain_search(&alone(), &oracle, pairs, order);
        assert_like_plain_search(&practised, &oracle, pairs, order);
    }
}

#[test]
fn other_sizes_agree_with_plain_search() {
    let mut random = Random(23);
    for size in ["2x2", "2x3", "3x2", "2x4", "4x2"].map(size) {
        let goal = random.board(size.cells());
        let starts = boards(size, 100, &mut random);
        let pairs = Pairs::new(size, &starts, &goal).unwrap();
        assert_like_plain_search(&alone(), &Distances::from(&goal, size.cols()), pairs, "lrud");
    }
}

#[test]
fn batches_give_what_single_calls_do_whichever_side_is_shared() {
    let (tablebase, mut random) = (alone(), Random(24));
    for (size, rows) in [("3x3", 0), ("3x3", 1), ("3x3", 7000), ("3x2", 100), ("2x5", 100)] {
        let size = crate::size(size);
        let [starts, goals] = [(); 2].map(|()| boards(size, rows, &mut random));
        let one = random.board(size.cells());
        for (starts, goals) in [(&starts, &goals), (&starts, &one), (&one, &goals)] {
            let pairs = Pairs::new(size, starts, goals).unwrap();
            assert_eq!(pairs.len(), rows);
            assert!(assert_all_like_single(&tablebase, pairs).iter().all(Result::is_ok));
        }
    }
}

#[test]
fn a_bad_row_keeps_the_answers_before_it() {
    let (size, tablebase) = (Size::default(), alone());
    let goal = Board::solved(size);
    for bad in [0, 700] {
        let mut starts = boards(size, 1000, &mut Random(25));
        starts[9 * bad] = 9;
        let pairs = Pairs::new(size, &starts, goal.cells()).unwrap();
        for outcome in assert_all_like_single(&tablebase, pairs) {
            assert!(
                matches!(outcome, Err(Error::Batch(BatchError::Start { row, .. })) if row == bad)
            );
        }
    }
}

#[test]
fn a_table_that_contradicts_itself_fails_in_bulk_where_a_walk_does() {
    let (size, goal, wrong) = (Size::default(), parse("123456780"), parse("867254301"));
    let mut starts = boards(size, BULK, &mut Random(26));
    // These keep clear of the wrong entry, which no nearer board steps to.
    let is_near =
        |cells: &&[u8]| Table::builtin().distance(&board(size, cells), &goal).unwrap() < Some(29);
    starts = starts.chunks(9).filter(is_near).chain([wrong.cells()]).flatten().copied().collect();
    for entry in [0, 29, 33, 81] {
        let mut file = file_of(size);
        file[64 + rank(&wrong, &goal).unwrap().unwrap()] = entry;
        reseal(&mut file);
        let tablebase = crate::with_file(&file);
        let pairs = Pairs::new(size, &starts, goal.cells()).unwrap();
        for outcome in assert_walks_like_single(&tablebase, pairs) {
            let Err(Error::BadTable { error, .. }) = outcome else {
                panic!("{entry}: {outcome:?}")
            };
            assert!(matches!(error, TableError::WrongDistance { .. }));
        }
    }
}

#[test]
fn threads_change_no_answer_and_name_the_first_bad_row() {
    let size = Size::default();
    let mut starts = boards(size, SHARED, &mut Random(27));
    let goal = Board::solved(size);
    let mut expected = vec![0; SHARED];
    Table::builtin().distances(size, &starts, goal.cells(), &mut expected).unwrap();
    for bad in [None, Some(SHARED - 1), Some(SHARED / 2), Some(5)] {
        bad.inspect(|bad| starts[9 * bad] = 9);
        for threads in [1, 2, 5].map(|threads| NonZero::new(threads).unwrap()) {
            let mut distances = vec![77];
            let pairs = Pairs::new(size, &starts, goal.cells()).unwrap();
            let named = match alone().with_threads(threads).distances(pairs, &mut distances) {
                Err(Error::Batch(BatchError::Start { row, .. })) => Some(row),
                outcome => outcome.map(|()| None).unwrap(),
            };
            assert_eq!(named, bad);
            assert!(distances == [&[77], &expected[..bad.unwrap_or(SHARED)]].concat());
        }
    }
}

#[test]
fn a_long_batch_tells_its_progress_and_keeps_its_answers_when_interrupted() {
    let size = Size::default();
    let starts = boards(size, SHARED, &mut Random(28));
    let pairs = Pairs::new(size, &starts, &starts[..9]).unwrap();
    let order = Order::default();

    let (tablebase, heard) = watched(alone(), 1, usize::MAX);
    let expected = all(|out| tablebase.solve_many(pairs, order, out));
    assert_rises_to_its_total(&heard);

    let (tablebase, heard) = watched(tablebase, 1, 1);
    let mut solutions = Vec::new();
    let outcome = tablebase.solve_many(pairs, order, &mut solutions);
    assert!(matches!(outcome, Err(Error::Interrupted)));
    assert_eq!(heard.lock().unwrap()[0].done, solutions.len() as u64);
    assert!((1..SHARED).contains(&solutions.len()) && expected.starts_with(&solutions));
}
