//! Listing and drawing boards.

use std::collections::{HashMap, HashSet};

use tilebase::{Board, Error, Sample, Selection, Table, Tablebase};

use crate::{
    board,
    oracle::{Distances, Random, all_boards},
    parse, size,
};

#[test]
fn a_population_is_exactly_what_was_selected() {
    let mut random = Random(12);
    for size in ["2x2", "3x2", "2x4", "4x2"].map(size) {
        let (table, goal) = (Table::generate(size), board(size, &random.board(size.cells())));
        let oracle = Distances::from(goal.cells(), size.cols());
        for selection in [
            Selection::Reachable,
            Selection::Unreachable,
            Selection::Distances(5..=19),
            Selection::Distances(99..=99),
        ] {
            let is_selected = |cells: &&[u8]| match (&selection, oracle.of(cells)) {
                (Selection::Distances(range), distance) => {
                    distance.is_some_and(|distance| range.contains(&distance))
                }
                (selection, distance) => distance.is_some() == (*selection == Selection::Reachable),
            };
            let expected: HashSet<Board> = all_boards(size.cells())
                .chunks(size.cells())
                .filter(is_selected)
                .map(|cells| board(size, cells))
                .collect();
            let population = table.population(&goal, selection.clone()).unwrap();
            assert_eq!(
                (population.len(), population.iter().count()),
                (expected.len(), expected.len())
            );
            assert_eq!(population.iter().collect::<HashSet<_>>(), expected);
            assert_eq!(
                population.sample(expected.len(), 1).unwrap().collect::<HashSet<_>>(),
                expected
            );
            assert_eq!(
                population.sample(expected.len() + 1, 1).err().unwrap().available,
                expected.len()
            );
        }
    }
}

#[test]
fn every_place_in_a_sample_is_uniform() {
    const DRAWS: u64 = 28_600;
    // The 99.9th percentile of chi-squared with 285 degrees of freedom.
    const LIMIT: f64 = 364.5;
    let (table, goal) = (Table::builtin(), parse("123456780"));
    let population = table.population(&goal, Selection::Distances(10..=10)).unwrap();
    assert_eq!(population.len(), 286);
    for place in [0, 1, 150] {
        let mut seen: HashMap<Board, f64> = population.iter().map(|board| (board, 0.0)).collect();
        for seed in 0..DRAWS {
            *seen.get_mut(&population.sample(place + 1, seed).unwrap().last().unwrap()).unwrap() +=
                1.0;
        }
        let chi_squared: f64 = seen.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
        assert!(chi_squared < LIMIT, "place {place}: {chi_squared}");
    }
}

/// These boards are a promise to users. Mend the code, never the file.
#[test]
fn a_seed_always_gives_the_same_boards() {
    let mut drawn = String::new();
    for goal in ["1 2 3/4 5 6/7 8 0", "1 2 3/8 0 4/7 6 5", "1 2 3/0 4 5/6 7 8", "0 1/2 3/4 5/6 7"]
        .map(parse)
    {
        let table = Table::generate(goal.size());
        for selection in
            [Selection::Reachable, Selection::Unreachable, Selection::Distances(20..=24)]
        {
            let population = table.population(&goal, selection.clone()).unwrap();
            let boards: Vec<_> =
                population.sample(5, 42).unwrap().map(|board| board.to_string()).collect();
            drawn += &format!("{goal:#}, {selection:?}: {}\n", boards.join(" "));
        }
    }
    assert_eq!(drawn, include_str!("../data/seed-42.txt"));
}

#[test]
fn a_sample_is_the_draws_of_its_populations() {
    let (tablebase, goal) = (Tablebase::new(), parse("123456780"));
    let boards = |sample: Sample| -> Result<Vec<Board>, Error> {
        tablebase.sample(&goal, &sample)?.collect()
    };
    let drawn = |selection, count| -> Vec<Board> {
        tablebase.population(&goal, selection).unwrap().sample(count, 7).unwrap().collect()
    };
    let at = |distance, count| drawn(Selection::Distances(distance..=distance), count);
    let distances = |text: &str| text.parse::<tilebase::Distances>().unwrap();
    let three = Sample::of(3, 7);
    for (sample, expected) in [
        (three, drawn(Selection::Reachable, 3)),
        (three.unreachable(), drawn(Selection::Unreachable, 3)),
        (three.within(distances("25..max")), drawn(Selection::Distances(25..=31), 3)),
        (three.within(distances("max")).up_to(), at(31, 2)),
        (three.at_each(distances("..2")).up_to(), [at(0, 1), at(1, 2), at(2, 3)].concat()),
        (three.at_each(distances("30..max")).up_to(), [at(30, 3), at(31, 2)].concat()),
        (three.at_each(31..=40).up_to(), at(31, 2)),
    ] {
        assert_eq!(boards(sample).unwrap(), expected, "{sample:?}");
    }
    assert_eq!(boards(Sample::all().within(distances("max.."))).unwrap().len(), 2);
    assert_eq!(
        tablebase.sample(&goal, &three.at_each(29..)).err().unwrap().to_string(),
        "distance 31: asked for 3 boards, but the number available is 2"
    );
    for text in ["", "5..4", "max..30", "256", "far", "1..2..3"] {
        assert!(text.parse::<tilebase::Distances>().is_err(), "{text}");
    }
}

#[test]
fn what_4x4_cannot_do_is_refused_before_a_table_is_sought() {
    let folder = tempfile::tempdir().unwrap();
    let (tablebase, goal) = (Tablebase::in_folder(folder.path()), Board::solved(size("4x4")));
    let one = Sample::of(1, 0);
    for (sample, words) in [
        (Sample::all(), "up to 20"),
        (Sample::all().within(20..=21), "up to 20"),
        (one.within(71..), "up to 70"),
        (one.within(tilebase::Distances::FARTHEST), "up to 70"),
        (one.at_each(60..), "up to 70"),
        (Sample::of(1_000_001, 0).within(21..=21), "1,000,000"),
        (one.within(70..), "tilebase generate 4x4"),
        (Sample::all().within(20..=20), "tilebase generate 4x4"),
    ] {
        let error = tablebase.sample(&goal, &sample).err().unwrap().to_string();
        assert!(error.contains(words), "{sample:?}: {error}");
    }
    assert!(matches!(tablebase.histogram(&goal), Err(Error::Infeasible { .. })));
    assert!(matches!(
        tablebase.population(&goal, Selection::Reachable),
        Err(Error::Infeasible { .. })
    ));
}
