//! The table file, whole and otherwise.

use std::fs;

use tilebase::{Error, Notation, Order, Sample, SolveError, Table, TableError, rank, unrank};

use crate::{
    alone, board, file_of,
    oracle::{Random, neighbours},
    parse, reference,
    reseal::reseal,
    size, with_file,
};

const VERSION_1: &[u8] = include_bytes!("../data/version-1.tbl");

fn refusal(file: &[u8]) -> String {
    Table::from_bytes(file).unwrap_err().to_string()
}

fn changed(offset: usize, byte: u8) -> Vec<u8> {
    let mut file = VERSION_1.to_vec();
    file[offset] = byte;
    reseal(&mut file);
    file
}

#[test]
fn the_committed_3x3_table_is_the_built_in_and_the_generated_one() {
    let committed = fs::read("data/3x3.tbl").unwrap();
    assert!(committed == file_of(size("3x3")));
    let (built_in, read) = (Table::builtin(), Table::from_bytes(&committed).unwrap());
    for goal in ["123456780", "123456708", "123405678"].map(parse) {
        let mut starts = (0..).map_while(|index| unrank(index, &goal));
        assert!(
            starts.all(|start| built_in.distance(&start, &goal) == read.distance(&start, &goal))
        );
    }
}

#[test]
fn format_version_1_opens_for_ever() {
    reference::check_sections("2x3", VERSION_1);
    let table = Table::from_bytes(VERSION_1).unwrap();
    with_file(VERSION_1).verify(size("2x3")).unwrap();
    assert_eq!(table.distance(&parse("4 5 0/1 2 3"), &parse("1 2 3/4 5 0")), Ok(Some(21)));
}

#[test]
fn each_kind_of_bad_file_is_named() {
    assert_eq!(refusal(b""), "the table file is empty");
    assert!(refusal(b"123456780\n").starts_with("not a tilebase table"));
    assert!(refusal(&changed(7, b'X')).starts_with("not a tilebase table"));
    assert_eq!(refusal(&VERSION_1[..5]), "the table is truncated: expected 64 bytes, found 5");
    assert_eq!(refusal(&VERSION_1[..787]), "the table is truncated: expected 788 bytes, found 787");
    assert!(refusal(&[VERSION_1, b"\n"].concat()).contains("should end after 788 bytes"));
    assert!(refusal(&changed(8, 2)).contains("format version 2, newer"));
    assert!(refusal(&changed(14, 2)).contains("metric 2"));
    // Version, rows, columns, sections, homes and padding, each under a right checksum.
    for (offset, byte) in
        [(8, 0), (12, 3), (12, 0), (13, 200), (15, 1), (16, 4), (19, 1), (24, 1), (63, 1)]
    {
        assert!(
            matches!(Table::from_bytes(&changed(offset, byte)), Err(TableError::DamagedHeader)),
            "{offset}"
        );
    }
    let mut tall = changed(12, 3);
    tall[13] = 2;
    reseal(&mut tall);
    assert!(matches!(Table::from_bytes(&tall), Err(TableError::DamagedHeader)));
    let mut flipped_metric = VERSION_1.to_vec();
    flipped_metric[14] = 2;
    assert!(matches!(Table::from_bytes(&flipped_metric), Err(TableError::DamagedHeader)));
}

#[test]
fn every_cut_and_every_flipped_bit_is_caught() {
    for offset in 0..VERSION_1.len() {
        assert!(Table::from_bytes(&VERSION_1[..offset]).is_err());
        for bit in 0..8 {
            let mut file = VERSION_1.to_vec();
            file[offset] ^= 1 << bit;
            assert!(Table::from_bytes(&file).is_err(), "{offset}");
        }
    }
}

#[test]
fn damage_is_traced_to_its_block() {
    let whole = file_of(size("3x3"));
    for (offset, block) in [
        (64, 64),
        (65599, 64),
        (65600, 65600),
        (544_383, 524_352),
        (544_384, 64),
        (544_419, 524_352),
    ] {
        let mut file = whole.clone();
        file[offset] ^= 1;
        assert_eq!(
            refusal(&file),
            format!("the table is damaged: the block at byte {block} fails its checksum")
        );
    }
}

#[test]
fn reading_refuses_what_opening_refuses() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    assert!(matches!(
        alone().add_file(&path),
        Err(Error::BadTable { error: TableError::Io(_), .. })
    ));
    for file in [&b""[..], b"text", &VERSION_1[..700], &[VERSION_1, b"!"].concat()] {
        fs::write(&path, file).unwrap();
        assert_eq!(
            alone().add_file(&path).unwrap_err().to_string(),
            format!("{}: {}", path.display(), refusal(file))
        );
    }
}

#[test]
fn verify_rejects_any_one_wrong_distance() {
    for (offset, &right) in VERSION_1.iter().enumerate().skip(64).take(720) {
        for wrong in [0, right + 1, right + 2, right.wrapping_sub(2), 255]
            .into_iter()
            .filter(|&wrong| wrong != right)
        {
            let verdict = with_file(&changed(offset, wrong)).verify(size("2x3"));
            assert!(
                matches!(
                    verdict,
                    Err(Error::BadTable { error: TableError::WrongDistance { .. }, .. })
                ),
                "{offset}"
            );
        }
    }
}

#[test]
fn verify_names_the_first_entry_that_breaks_the_rule() {
    let mut random = Random(16);
    for (name, goal) in [("2x4", "1 2 3 4/5 6 0 7"), ("3x3", "1 2 3/4 5 6/7 0 8")] {
        let (size, goal) = (size(name), parse(goal));
        let whole = file_of(size);
        // Both goals have the second section.
        let first = 64 + (3..=size.cells()).product::<usize>();
        let offset_of = |cells: &[u8]| first + rank(&board(size, cells), &goal).unwrap().unwrap();
        let around = |cells: &[u8]| neighbours(cells, size.cols()).into_iter().map(|next| next.1);
        for _ in 0..20 {
            let mut file = whole.clone();
            let mut suspects = Vec::new();
            for _ in 0..3 {
                let cells = unrank(random.below(first - 64), &goal).unwrap().cells().to_vec();
                file[offset_of(&cells)] ^= 1 + random.below(7) as u8;
                suspects.extend(around(&cells).chain([cells]));
            }
            let breaks_rule = |cells: &&Vec<u8>| {
                let nearest = around(cells).map(|next| file[offset_of(&next)]).min().unwrap();
                file[offset_of(cells)] != if *cells == goal.cells() { 0 } else { nearest + 1 }
            };
            let expected = suspects.iter().filter(breaks_rule).map(|cells| offset_of(cells)).min();
            reseal(&mut file);
            let error = with_file(&file).verify(size).unwrap_err().to_string();
            assert!(error.contains(&format!("at byte {} ", expected.unwrap())), "{error}");
        }
    }
}

#[test]
fn a_wrong_distance_is_traced_to_its_byte() {
    let (start, goal) = (parse("4 5 0/1 2 3"), parse("1 2 3/4 0 5"));
    let offset = 64 + 360 + rank(&start, &goal).unwrap().unwrap();
    let file = changed(offset, 81);
    let table = Table::from_bytes(&file).unwrap();
    assert!(
        table
            .solve(&start, &goal, Order::default())
            .unwrap_err()
            .to_string()
            .contains(&format!("at byte {offset} "))
    );
}

#[test]
fn senseless_distances_end_every_walk_in_an_error_or_a_real_solution() {
    let (goal, order, mut random) = (parse("1 2 3/4 5 0"), Order::default(), Random(9));
    let (sound, mut errors) = (Table::from_bytes(VERSION_1).unwrap(), 0);
    for round in 0..60 {
        let mut file = VERSION_1.to_vec();
        match round {
            0..4 => file[64..784].fill([0, 1, 80, 255][round]),
            _ => (0..round * 6).for_each(|_| {
                file[64 + random.below(360)] =
                    random.below(if round % 2 == 0 { 8 } else { 256 }) as u8
            }),
        }
        reseal(&mut file);
        let (table, tablebase) = (Table::from_bytes(&file).unwrap(), with_file(&file));
        assert!(tablebase.verify(goal.size()).is_err());
        for start in (0..360).filter_map(|index| unrank(index, &goal)) {
            match table.solve(&start, &goal, order) {
                Ok(solution) => assert_eq!(solution.unwrap().boards().last(), Some(goal)),
                Err(error) => {
                    errors += usize::from(matches!(
                        error,
                        SolveError::Table(TableError::WrongDistance { .. })
                    ))
                }
            }
            let all: Result<Vec<_>, SolveError> =
                table.solutions(&start, &goal, order).and_then(Iterator::collect);
            assert_eq!(
                all.map(|all| all.len() as u128).ok(),
                tablebase.count_solutions(&start, &goal).ok()
            );
            assert!(
                table.hint(&start, &goal, order).map_or(true, |hint| hint
                    .unwrap()
                    .moves()
                    .is_empty()
                    == (start == goal))
            );
            // The replay owes nothing to the entries.
            let replayed = |table: &Table| {
                let grade = table.check(&start, &goal, "udlr", Notation::Blank).unwrap();
                (grade.played, grade.end, grade.reason)
            };
            assert_eq!(replayed(&table), replayed(&sound));
        }
        let count =
            |sample: Sample| tablebase.sample(&goal, &sample.within(0..=7)).unwrap().count();
        assert_eq!(count(Sample::of(360, 1).up_to()), count(Sample::all()));
    }
    assert!(errors > 10_000, "{errors}");
}
