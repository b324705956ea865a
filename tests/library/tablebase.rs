//! How a `Tablebase` finds, makes and proves its tables, and what it says when it cannot.

use std::{
    fs,
    io::ErrorKind,
    num::NonZero,
    ops::ControlFlow,
    sync::{Arc, Mutex},
    thread,
};

use tilebase::{
    Board, Error, Notation, Order, Pairs, Progress, Table, TableError, TableSource, Tablebase,
    Verdict, rank,
};

use crate::{
    SMALL_SIZES, alone, board,
    oracle::{Distances, Random},
    parse, reference,
    reseal::reseal,
    size,
};

const TWO_BY_THREE: &[u8] = include_bytes!("../data/version-1.tbl");

/// What a progress callback has been told.
pub type Heard = Arc<Mutex<Vec<Progress>>>;

/// A tablebase whose callback breaks off at its call number `last`, counted from 1.
pub fn watched(tablebase: Tablebase, threads: usize, last: usize) -> (Tablebase, Heard) {
    let heard = Heard::default();
    let (log, caller) = (Arc::clone(&heard), thread::current().id());
    let watch = move |progress| {
        assert_eq!(thread::current().id(), caller);
        let mut log = log.lock().unwrap();
        log.push(progress);
        if log.len() < last { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    (tablebase.with_threads(NonZero::new(threads).unwrap()).with_progress(watch), heard)
}

#[track_caller]
pub fn assert_rises_to_its_total(heard: &Heard) {
    let heard = heard.lock().unwrap();
    let last = heard.last().unwrap();
    assert!(heard.len() > 1 && heard.is_sorted_by_key(|progress| progress.done), "{heard:?}");
    assert!(heard.iter().all(|progress| progress.total == last.done), "{heard:?}");
}

fn source(tablebase: &Tablebase, name: &str) -> TableSource {
    tablebase.info(size(name)).unwrap().source
}

fn ask(tablebase: &Tablebase, start: &str) -> Result<Option<u8>, Error> {
    let start = parse(start);
    tablebase.distance(&start, &Board::solved(start.size()))
}

#[test]
fn every_query_agrees_with_plain_search() {
    let (tablebase, order, mut random) = (alone(), Order::default(), Random(20));
    for size in SMALL_SIZES.map(size).into_iter().filter(|size| size.cells() < 10) {
        let goal = board(size, &random.board(size.cells()));
        let oracle = Distances::from(goal.cells(), size.cols());
        for cells in (0..30).map(|_| random.board(size.cells())) {
            let (start, distance) = (board(size, &cells), oracle.of(&cells));
            assert_eq!(tablebase.distance(&start, &goal).unwrap(), distance);

            let hint = tablebase.hint(&start, &goal, order).unwrap();
            let closer = oracle.closer(&cells).into_iter().map(|(letter, _)| letter);
            assert_eq!(hint.map(|hint| hint.to_string()), distance.map(|_| closer.collect()));

            let expected = oracle.solutions(&cells);
            let first = tablebase.solve(&start, &goal, order).unwrap();
            assert_eq!(first.map(|first| first.to_string()).as_ref(), expected.first());
            let all = tablebase.solutions(&start, &goal, order).unwrap();
            assert_eq!(all.map(|found| found.unwrap().to_string()).collect::<Vec<_>>(), expected);
            assert_eq!(tablebase.count_solutions(&start, &goal).unwrap(), expected.len() as u128);

            let answer = expected.last().map_or("u", String::as_str);
            let grade = tablebase.check(&start, &goal, answer, Notation::Blank).unwrap();
            let verdict = distance.map_or(Verdict::Unsolvable, |_| Verdict::Optimal);
            assert_eq!((grade.verdict, grade.best), (verdict, distance.map(u32::from)));
        }
    }
    let uneven = tablebase.distance(&parse("1 2 3/4 5 0"), &parse("1 2/3 4/5 0"));
    assert!(matches!(uneven, Err(Error::Size(_))));
}

#[test]
fn a_table_is_built_in_or_in_the_folder_or_made_in_memory() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("2x3.tbl");
    fs::write(&path, TWO_BY_THREE).unwrap();
    fs::write(folder.path().join("3x3.tbl"), "never read").unwrap();
    let tablebase = Tablebase::in_folder(folder.path());
    assert_eq!(source(&tablebase, "3x3"), TableSource::BuiltIn);
    assert_eq!(source(&tablebase, "3x2"), TableSource::File(path.clone()));
    assert_eq!(source(&tablebase, "2x4"), TableSource::Memory);

    let Err(Error::NoTable { size: wanted, path: place, .. }) = tablebase.info(size("4x3")) else {
        panic!("there is no such table");
    };
    assert_eq!((wanted, place), (size("4x3").shape(), Some(folder.path().join("3x4.tbl"))));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "asking writes nothing");

    // A table is kept once it is open, for clones too.
    let clone = tablebase.clone();
    fs::remove_file(&path).unwrap();
    assert_eq!(source(&clone, "2x3"), TableSource::File(path));
    assert_eq!(ask(&clone, "4 5 0/1 2 3").unwrap(), Some(21));
}

/// Permissions would not stop root, so these folders are a file and a link to itself.
#[test]
#[cfg(unix)]
fn a_folder_that_cannot_be_read_is_an_error_and_a_missing_one_is_none() {
    let root = tempfile::tempdir().unwrap();
    let within = |name| Tablebase::in_folder(root.path().join(name));
    fs::write(root.path().join("file"), "").unwrap();
    std::os::unix::fs::symlink("loop", root.path().join("loop")).unwrap();
    for name in ["file", "loop"] {
        let cause = fs::read(root.path().join(name).join("4x4.tbl")).unwrap_err();
        let error = within(name).strategy(size("4x4")).unwrap_err().to_string();
        assert!(error.ends_with(&format!("{name}/4x4.tbl: {cause}")), "{error}");
        assert_eq!(source(&within(name), "2x3"), TableSource::Memory);
    }
    for name in ["absent", "file/absent"] {
        assert_eq!(within(name).strategy(size("4x4")).unwrap(), tilebase::Strategy::NoTable);
    }
}

#[test]
fn an_added_table_serves_its_size_and_leaves_clones_alone() {
    let mut tablebase = alone();
    let clone = tablebase.clone();
    assert_eq!(tablebase.add_file("data/3x3.tbl").unwrap(), size("3x3").shape());
    assert_eq!(source(&tablebase, "3x3"), TableSource::File("data/3x3.tbl".into()));
    assert_eq!(source(&clone, "3x3"), TableSource::BuiltIn);
    tablebase.add_table(Table::builtin());
    assert_eq!(source(&tablebase, "3x3"), TableSource::Memory);

    let absent = tablebase.add_file("absent.tbl");
    assert!(matches!(absent, Err(Error::BadTable { error: TableError::Io(_), .. })));
}

#[test]
fn a_bad_file_is_an_error_until_it_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("2x3.tbl");
    let tablebase = Tablebase::in_folder(folder.path());
    let refusal = |file: &[u8]| {
        fs::write(&path, file).unwrap();
        let error = ask(&tablebase, "4 5 0/1 2 3").unwrap_err();
        assert!(error.to_string().starts_with(path.to_str().unwrap()), "{error}");
        error
    };
    let wrong = refusal(include_bytes!("../../data/2x4.tbl"));
    assert!(matches!(wrong, Error::WrongTable { found, .. } if found == size("2x4").shape()));
    let mut damaged = TWO_BY_THREE.to_vec();
    damaged[700] ^= 1;
    for (file, cause) in [(&damaged[..], "checksum"), (&damaged[..99], "truncated"), (b"", "empty")]
    {
        let error = refusal(file);
        assert!(matches!(error, Error::BadTable { .. }) && error.to_string().contains(cause));
    }
    fs::write(&path, TWO_BY_THREE).unwrap();
    assert_eq!(ask(&tablebase, "4 5 0/1 2 3").unwrap(), Some(21));
}

#[test]
fn no_grade_rests_on_an_entry_that_breaks_the_rules_of_a_walk() {
    let goal = parse("1 2 3/4 5 0");
    let (start, aside) = (parse("1 2 3/0 4 5"), parse("0 2 3/1 4 5"));
    let offset = |board| 64 + rank(board, &goal).unwrap().unwrap();
    let entry = |board| offset(board)..offset(board) + 1;
    for (wrong, value, from, answer) in [
        (64..784, 0, start, "rr"),
        (64..784, 2, start, "rr"),
        (entry(&start), 0, start, ""),
        (entry(&start), 81, start, "rr"),
        (entry(&start), 4, start, "rlrr"),
        (entry(&goal), 2, goal, ""),
        (entry(&aside), 1, start, "u"),
    ] {
        let mut file = TWO_BY_THREE.to_vec();
        file[wrong].fill(value);
        reseal(&mut file);
        let tablebase = crate::with_file(&file);
        let pairs = Pairs::new(goal.size(), from.cells(), goal.cells()).unwrap();
        let single = tablebase.check(&from, &goal, answer, Notation::Blank).map(drop);
        let batch =
            tablebase.check_many(pairs, |_| answer.as_bytes(), Notation::Blank, &mut vec![]);
        for outcome in [single, batch] {
            let Err(Error::BadTable { error, .. }) = outcome else { panic!("{value}, {answer}") };
            assert!(matches!(error, TableError::WrongDistance { .. }));
        }
    }
}

#[test]
fn threads_may_race_to_open_a_table() {
    let tablebase = alone();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(ask(&tablebase, "4 5 0/1 2 3").unwrap(), Some(21)));
        }
    });
}

#[test]
fn a_stream_gets_the_file_or_tells_why_not() {
    let mut file = Vec::new();
    alone().generate_stream(size("3x2"), &mut file).unwrap();
    assert!(file == TWO_BY_THREE);
    let Err(Error::Write { path: None, needed, error, .. }) =
        alone().generate_stream(size("2x3"), &mut [0; 100][..])
    else {
        panic!("the table does not fit");
    };
    assert_eq!((needed, error.kind()), (TWO_BY_THREE.len(), ErrorKind::WriteZero));
}

#[test]
#[cfg(feature = "tables-folder")]
fn generating_and_verifying_tell_their_progress_and_can_be_interrupted() {
    let (root, size) = (tempfile::tempdir().unwrap(), size("2x5"));
    let folder = root.path().join("new/tables");
    let watched = |threads, last| watched(Tablebase::in_folder(&folder), threads, last);

    let (tablebase, heard) = watched(1, usize::MAX);
    let path = tablebase.generate(size).unwrap();
    assert_eq!(path, folder.join("2x5.tbl"));
    assert_rises_to_its_total(&heard);
    let file = fs::read(&path).unwrap();
    reference::check_sections("2x5", &file);

    let (tablebase, heard) = watched(1, usize::MAX);
    tablebase.verify(size).unwrap();
    assert_rises_to_its_total(&heard);

    for threads in [1, 3] {
        assert!(matches!(watched(threads, 1).0.generate(size), Err(Error::Interrupted)));
        assert!(fs::read(&path).unwrap() == file && fs::read_dir(&folder).unwrap().count() == 1);
    }
    let (tablebase, heard) = watched(1, 2);
    assert!(matches!(tablebase.verify(size), Err(Error::Interrupted)));
    assert_eq!(heard.lock().unwrap().len(), 2);

    let in_a_file = Tablebase::in_folder(path.join("tables")).generate(size);
    assert!(matches!(in_a_file, Err(Error::NoFolder { path: Some(_), .. })));
}
