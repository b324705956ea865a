//! Listing and drawing boards.

use std::{
    collections::{HashMap, HashSet},
    ops::RangeInclusive,
};

use tilebase::{AnyBoard, Board, Cells, Error, Sample, Shape, Tablebase, is_solvable};

use crate::{
    alone, board,
    oracle::{Distances, Random, all_boards, neighbours},
    parse, size,
};

fn boards<B: Cells>(goal: &B, sample: Sample) -> Result<Vec<B>, Error> {
    alone().sample(goal, &sample)?.collect()
}

fn set_of<B: Cells>(goal: &B, sample: Sample) -> HashSet<B> {
    let boards = boards(goal, sample).unwrap();
    let set: HashSet<_> = boards.iter().cloned().collect();
    assert_eq!(set.len(), boards.len(), "a board is repeated");
    set
}

fn solved(shape: &str) -> AnyBoard {
    AnyBoard::solved(shape.parse().unwrap())
}

fn chi_squared(counts: impl IntoIterator<Item = u32>, expected: f64) -> f64 {
    counts.into_iter().map(|count| (f64::from(count) - expected).powi(2) / expected).sum()
}

#[test]
fn a_population_is_exactly_what_was_selected() {
    type Selection = (fn(Sample) -> Sample, fn(Option<u8>) -> bool);
    let selections: [Selection; 4] = [
        (|sample| sample, |distance| distance.is_some()),
        (Sample::unreachable, |distance| distance.is_none()),
        (|sample| sample.within(5..=19), |distance| matches!(distance, Some(5..=19))),
        (|sample| sample.within(99..=99), |_| false),
    ];
    let mut random = Random(12);
    for size in ["2x2", "3x2", "2x4", "4x2"].map(size) {
        let goal = board(size, &random.board(size.cells()));
        let oracle = Distances::from(goal.cells(), size.cols());
        for (select, is_selected) in selections {
            let expected: HashSet<Board> = all_boards(size.cells())
                .chunks(size.cells())
                .filter(|cells| is_selected(oracle.of(cells)))
                .map(|cells| board(size, cells))
                .collect();
            assert_eq!(set_of(&goal, select(Sample::all())), expected);
            assert_eq!(set_of(&goal, select(Sample::of(expected.len(), 1))), expected);
            let too_many = boards(&goal, select(Sample::of(expected.len() + 1, 1)));
            assert!(
                matches!(too_many, Err(Error::TooFewBoards { available, .. }) if available == expected.len())
            );
        }
    }
}

#[test]
fn every_place_in_a_sample_is_uniform() {
    const DRAWS: u64 = 4000;
    // The 99.9th percentile of chi-squared with 39 degrees of freedom.
    const LIMIT: f64 = 72.1;
    let (tablebase, goal) = (alone(), parse("1 2 3/4 5 0"));
    let population = set_of(&goal, Sample::all().within(7..=9));
    assert_eq!(population.len(), 12 + 12 + 16);
    for place in [0, 1, 30] {
        let mut seen: HashMap<Board, u32> = population.iter().map(|&board| (board, 0)).collect();
        for seed in 0..DRAWS {
            let sample = Sample::of(place + 1, seed).within(7..=9);
            *seen
                .get_mut(&tablebase.sample(&goal, &sample).unwrap().last().unwrap().unwrap())
                .unwrap() += 1;
        }
        assert!(chi_squared(seen.into_values(), 100.0) < LIMIT, "place {place}");
    }
}

/// These boards are a promise to users. Mend the code, never the file.
#[test]
fn a_seed_always_gives_the_same_boards() {
    let five = Sample::of(5, 42);
    let line = |goal: &AnyBoard, name: &str, sample| {
        let boards: Vec<_> =
            boards(goal, sample).unwrap().iter().map(AnyBoard::to_string).collect();
        format!("{goal:#}, {name}: {}\n", boards.join(" "))
    };
    let mut drawn = String::new();
    for goal in ["1 2 3/4 5 6/7 8 0", "1 2 3/8 0 4/7 6 5", "1 2 3/0 4 5/6 7 8", "0 1/2 3/4 5/6 7"] {
        let goal = parse(goal).into();
        drawn += &line(&goal, "Reachable", five);
        drawn += &line(&goal, "Unreachable", five.unreachable());
        drawn += &line(&goal, "Distances(20..=24)", five.within(20..=24));
    }
    assert_eq!(drawn, include_str!("../data/seed-42.txt"));

    let two = Sample::of(2, 42);
    let samples = [
        ("reachable", two),
        ("unreachable", two.unreachable()),
        ("6 to 8", two.within(6..=8)),
        ("scrambled", two.scrambled(30)),
    ];
    let goals = [solved("2x7"), AnyBoard::spiral(Shape::new(5, 5).unwrap())];
    let drawn: String = goals
        .iter()
        .flat_map(|goal| samples.map(|(name, sample)| line(goal, name, sample)))
        .collect();
    assert_eq!(drawn, include_str!("../data/seed-42-large.txt"));
}

#[test]
fn large_boards_are_drawn_uniformly_on_either_side() {
    let goal = solved("3x5");
    for is_reachable in [true, false] {
        let sample = Sample::of(4500, 3);
        let mut seen = [0; 15 * 15];
        for board in set_of(&goal, if is_reachable { sample } else { sample.unreachable() }) {
            // With an odd width, a board is solvable if its inversions are even.
            let tiles: Vec<_> = board.tiles().filter(|&tile| tile != 0).collect();
            let inversions: usize = (0..14)
                .map(|at| tiles[at..].iter().filter(|&&tile| tile < tiles[at]).count())
                .sum();
            assert_eq!(
                (inversions.is_multiple_of(2), is_solvable(&board, &goal)),
                (is_reachable, Ok(is_reachable))
            );
            board
                .tiles()
                .enumerate()
                .for_each(|(cell, tile)| seen[15 * cell + usize::from(tile)] += 1);
        }
        // The 99.9th percentile, with 196 degrees of freedom and a factor of 15/14.
        assert!(chi_squared(seen, 300.0) < 282.0);
    }
}

#[test]
fn large_boards_are_listed_as_a_plain_search_finds_them() {
    for (goal, farthest) in [(solved("2x7"), 15), (AnyBoard::spiral(Shape::new(5, 5).unwrap()), 7)]
    {
        let cells_of = |board: &AnyBoard| board.tiles().map(|tile| tile as u8).collect::<Vec<_>>();
        let (mut nearer, mut level) = (HashSet::new(), HashSet::from([cells_of(&goal)]));
        for distance in 0..=farthest {
            let listed = set_of(&goal, Sample::all().within(distance..=distance));
            assert!(listed.iter().map(cells_of).collect::<HashSet<_>>() == level, "{distance}");
            let around = level.iter().flat_map(|cells| neighbours(cells, goal.shape().cols()));
            let next = around.map(|next| next.1).filter(|cells| !nearer.contains(cells)).collect();
            nearer = std::mem::replace(&mut level, next);
        }
    }
    for sample in [Sample::all(), Sample::of(1, 0).within(5..), Sample::of(1, 0).at_each(0..=30)] {
        let error = boards(&solved("64x64"), sample).unwrap_err().to_string();
        assert!(error.contains("only up to 15 moves"), "{error}");
    }
}

#[test]
fn a_scramble_never_undoes_its_last_move() {
    // No shorter cycle than 12 moves exists, so up to 5 moves such a walk is a shortest way.
    for shape in ["2x3", "3x3", "4x4", "7x5"] {
        let goal = solved(shape);
        let scrambles: HashSet<_> =
            boards(&goal, Sample::of(900, 8).scrambled(5)).unwrap().into_iter().collect();
        assert_eq!(scrambles, set_of(&goal, Sample::all().within(5..=5)), "{shape}");
    }
    assert!(boards(&solved("3x3"), Sample::all().scrambled(5)).is_err());
}

#[test]
fn a_sample_is_the_draws_of_its_selections() {
    let (tablebase, goal) = (Tablebase::new(), parse("123456780"));
    let boards = |sample| boards(&goal, sample);
    let at = |distance, count| boards(Sample::of(count, 7).within(distance..=distance)).unwrap();
    let distances = |text: &str| text.parse::<tilebase::Distances>().unwrap();
    let three = Sample::of(3, 7);
    for (sample, expected) in [
        (three.within(distances("25..max")), boards(three.within(25..=31)).unwrap()),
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
fn an_empty_range_has_too_few_boards() {
    let (empty, one) = (RangeInclusive::new(5, 4), Sample::of(1, 0));
    for goal in ["3x3", "4x4", "5x5"].map(solved) {
        for sample in [one.within(empty.clone()), one.at_each(empty.clone())] {
            assert!(matches!(boards(&goal, sample), Err(Error::TooFewBoards { .. })), "{goal}");
            assert_eq!(boards(&goal, sample.up_to()).unwrap(), []);
        }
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
    ] {
        let error = tablebase.sample(&goal, &sample).err().unwrap().to_string();
        assert!(error.contains(words), "{sample:?}: {error}");
    }
    assert!(matches!(tablebase.histogram(&goal), Err(Error::Infeasible { .. })));
}
