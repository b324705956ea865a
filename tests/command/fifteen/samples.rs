//! Sampling from the real table.

use std::{collections::HashSet, ops::ControlFlow};

use tilebase::{Board, Error, Sample, Size, Tablebase};

use crate::sandbox::Sandbox;

pub fn are_at_their_distances(sandbox: &Sandbox) {
    let sample = |args: &str| sandbox.run(&format!("sample --size 4x4 --seed 1 {args}"), "").ok();
    let boards = sample("-n 3 --distance 18..64 --per-distance");
    let distances: String = (18..=64).map(|distance| format!("{distance}\n").repeat(3)).collect();
    assert_eq!(sandbox.run("query", &boards).ok(), distances);
    assert_eq!(boards.lines().collect::<HashSet<_>>().len(), 3 * 47);
    assert_eq!(sandbox.run("query", sample("-n 2 --unsolvable")).ok(), "-1\n-1\n");

    // OEIS A089484.
    assert_eq!(sample("--all --distance 20").lines().count(), 1_637_383);
    assert_eq!(
        sample("-n 9 --distance 0..3 --per-distance --up-to").lines().count(),
        1 + 2 + 4 + 9
    );

    let few = sample("-n 20 --distance 45..47 --threads 1");
    assert!(sample("-n 300 --distance 45..47 --threads 5").starts_with(&few));

    // A seed's boards are promised for good.
    let first = ["", "--distance 12", "--distance 30", "--distance 50..max"].map(sample).concat();
    let promised = [
        "0 9 8 11/3 14 12 5/10 4 7 1/6 15 2 13",
        "2 5 3 4/1 10 6 8/9 7 11 12/13 0 14 15",
        "5 1 6 3/11 10 2 7/0 13 4 12/9 14 15 8",
        "8 2 12 1/10 13 6 15/4 3 5 7/14 11 9 0",
    ];
    assert_eq!(first.lines().collect::<Vec<_>>(), promised);
}

/// Korf and Schultze (2005) counted the boards at each distance.
pub fn are_uniform(sandbox: &Sandbox) {
    const BOARDS: [f64; 4] = [11_668_443_776., 17_976_412_262., 27_171_347_953., 40_271_406_380.];
    // The 99.9th percentile of chi-squared with 3 degrees of freedom.
    const LIMIT: f64 = 16.3;
    let boards = sandbox.run("sample --size 4x4 --seed 2 -n 2000 --distance 36..39", "").ok();
    let distances = sandbox.run("query", boards).ok();
    let misfit = |(distance, boards): (u8, f64)| {
        let found = distances.lines().filter(|&line| line == distance.to_string()).count() as f64;
        let expected = 2000. * boards / BOARDS.iter().sum::<f64>();
        (found - expected).powi(2) / expected
    };
    let chi_squared: f64 = (36..).zip(BOARDS).map(misfit).sum();
    assert!(chi_squared < LIMIT, "{chi_squared}");
}

pub fn can_be_interrupted(sandbox: &Sandbox) {
    let tablebase =
        Tablebase::in_folder(sandbox.path(".")).with_progress(|_| ControlFlow::Break(()));
    let goal = Board::solved(Size::new(4, 4).unwrap());
    let boards: Vec<_> =
        tablebase.sample(&goal, &Sample::of(100, 3).within(70..)).unwrap().collect();
    assert!(matches!(boards[..], [Err(Error::Interrupted)]));
}
