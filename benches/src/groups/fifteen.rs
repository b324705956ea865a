//! The 15-puzzle: searching, generating and sampling.

use std::{fs, iter, num::NonZero};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use slidy::solver::{Solver4x4Stm, solver::Solver};
use tilebase::{AnyBoard, Board, Order, Pairs, Sample, Size, Tablebase, unrank};

use super::{generate::slidy_puzzle, twenty_four::on_two_cores};
use crate::{
    answers::{agree, check_query},
    bench::Bench,
    pairs::{SEED, solvable_boards},
    report::{MIB, Panel, Report, Role, Row},
    timing::{medians, time, timed},
};

const SLIDY: &str = "slidy";
const A_DISTANCE: &str = "a distance";

/// A start and its goal, as `docs/patterns.md` has them.
const SLOWEST: [&str; 2] =
    ["15 11 8 4/14 0 7 3/13 10 6 2/12 9 5 1", "1 2 3 4/5 6 7 8/9 10 0 11/12 13 14 15"];
const EASY: &str = "5 1 6 3/11 10 2 7/0 13 4 12/9 14 15 8";
const SOLVED: &str = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0";

/// The last distance that is listed, the first ones that are drawn, and some across the rest.
const SAMPLED: [u8; 9] = [8, 20, 21, 22, 24, 32, 44, 56, 64];

/// Random boards that can reach one goal, as flat cells.
struct Problems {
    goal: Board,
    starts: Vec<u8>,
}

impl Problems {
    /// The goal has its tiles in order around the blank.
    fn new(blank: usize, count: usize) -> Result<Self> {
        let mut cells: Vec<u8> = (1..16).collect();
        cells.insert(blank, 0);
        let goal = Board::new(Size::new(4, 4)?, &cells)?;
        let mut rng = Rng::with_seed(SEED);
        let mut starts = Vec::new();
        for _ in 0..count {
            let start = unrank(rng.usize(..solvable_boards(goal.size())), &goal);
            starts.extend(start.context("the rank is in range")?.cells());
        }
        Ok(Self { goal, starts })
    }

    fn pairs(&self) -> Result<Pairs<'_>> {
        Ok(Pairs::new(self.goal.size(), &self.starts, self.goal.cells())?)
    }

    fn distances(&self, tablebase: &Tablebase) -> Result<Vec<u8>> {
        let mut distances = Vec::new();
        tablebase.distances(self.pairs()?, &mut distances)?;
        Ok(distances)
    }

    fn time_each<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<f64> {
        Ok(time(|| work().map(drop))? / self.pairs()?.len() as f64)
    }
}

pub fn puzzle(bench: &Bench, report: &mut Report) -> Result<()> {
    let size = Size::new(4, 4)?;
    let one_core = bench.one_core(size.into())?;

    beside_slidy(bench, report, &one_core)?;
    let a_distance = searches(bench, report, &one_core)?;
    let [start, goal] = bench.full_or_quick(SLOWEST, [EASY, SOLVED]).map(str::parse::<AnyBoard>);
    report.add(on_two_cores("the slowest board known", &one_core, &start?, &goal?)?);
    sampling(bench, report, &one_core, a_distance)?;
    one_easy_board(bench, report)?;
    generating(bench, report, size)
}

fn beside_slidy(bench: &Bench, report: &mut Report, one_core: &Tablebase) -> Result<()> {
    let problems = Problems::new(15, bench.count(200))?;
    let puzzles = problems
        .starts
        .chunks(16)
        .map(|cells| slidy_puzzle(&Board::new(problems.goal.size(), cells)?));
    let puzzles = puzzles.collect::<Result<Vec<_>>>()?;
    let solver = Solver4x4Stm::default();
    let (lengths, seconds) = timed(|| {
        let length = |puzzle| Ok(Solver::solve(&solver, puzzle)?.len_stm());
        puzzles.iter().map(length).collect::<Result<Vec<u8>>>()
    });
    agree(SLIDY, &lengths?, &problems.distances(one_core)?)?;

    let slidy = seconds / puzzles.len() as f64;
    let [own] =
        medians(bench.rounds(5), [&mut || problems.time_each(|| problems.distances(one_core))])?;
    let mut nodes = 0;
    for cells in problems.starts.chunks(16) {
        let bounds = one_core.search(&Board::new(problems.goal.size(), cells)?, &problems.goal)?;
        nodes += bounds.context("the goal is within reach")?.nodes;
    }
    let work =
        format!("a random board's distance, one core, {} nodes", nodes / puzzles.len() as u64);
    report.add(Row::time(work, own).against(SLIDY, slidy).faster_by(400.0));
    report.plot(
        Panel::new("4x4 distances, one core", "boards").bar(Role::Tilebase, "tilebase", own).bar(
            Role::Peer,
            SLIDY,
            slidy,
        ),
    );
    Ok(())
}

/// Gives the time of a distance. A few hard boards take much of it, so this needs more than slidy can do.
fn searches(bench: &Bench, report: &mut Report, one_core: &Tablebase) -> Result<f64> {
    let [corner, edge, inner] = [15, 14, 10].map(|blank| Problems::new(blank, bench.count(2000)));
    let (corner, edge, inner) = (corner?, edge?, inner?);
    let two_cores = one_core.clone().with_threads(NonZero::new(2).context("two is not zero")?);
    let solve = || {
        let mut solutions = Vec::new();
        one_core.solve_many(corner.pairs()?, Order::default(), &mut solutions)?;
        Ok(solutions)
    };
    for (solution, distance) in iter::zip(solve()?, corner.distances(&two_cores)?) {
        let solution = solution.context("a solution is missing")?;
        let is_shortest = solution.moves().len() == usize::from(distance);
        ensure!(is_shortest && solution.boards().last() == Some(corner.goal), "{solution:?}");
    }

    let distances =
        |problems: &Problems, tablebase| problems.time_each(|| problems.distances(tablebase));
    let [distance, edge, inner, shared, solution] = medians(
        bench.rounds(3),
        [
            &mut || distances(&corner, one_core),
            &mut || distances(&edge, one_core),
            &mut || distances(&inner, one_core),
            &mut || distances(&corner, &two_cores),
            &mut || corner.time_each(solve),
        ],
    )?;
    let slowest = distance.max(edge).max(inner);
    for (work, seconds) in
        [("a shortest solution", solution), ("the slowest class of goal", slowest)]
    {
        report.add(Row::time(work, seconds).against(A_DISTANCE, distance).at_most(1.5));
    }
    report.add(
        Row::time("a distance, two cores", shared).against("one core", distance).faster_by(1.7),
    );
    Ok(distance)
}

fn sampling(
    bench: &Bench,
    report: &mut Report,
    one_core: &Tablebase,
    a_distance: f64,
) -> Result<()> {
    let (count, goal) = (bench.count(100), Board::solved(Size::new(4, 4)?));
    let mut slowest = (0, 0.0);
    for distance in SAMPLED {
        let sample = Sample::of(count, SEED).within(distance..=distance);
        let (boards, seconds) =
            timed(|| one_core.sample(&goal, &sample)?.collect::<Result<Vec<_>, _>>());
        let starts = boards?.iter().flat_map(|board| board.cells().to_vec()).collect();
        agree("sampling", &Problems { goal, starts }.distances(one_core)?, &vec![distance; count])?;
        if seconds > slowest.1 {
            slowest = (distance, seconds);
        }
    }
    let work = format!("sampling {count} boards at {} moves, the slowest from 8 to 64", slowest.0);
    report.add(
        Row::time(work, slowest.1).against("20,000 distances", 20_000.0 * a_distance).at_most(1.0),
    );
    Ok(())
}

fn one_easy_board(bench: &Bench, report: &mut Report) -> Result<()> {
    let small = bench.tilebase("query")?.arg("234150768");
    let easy = bench.tilebase("query")?.arg(EASY);
    check_query(&small, &[19])?;
    check_query(&easy, &[30])?;
    let [small, easy] = medians(bench.rounds(201), [&mut || small.run(), &mut || easy.run()])?;
    report
        .add(Row::time("a 30-move board, whole process", easy).against("3x3", small).at_most(10.0));
    Ok(())
}

fn generating(bench: &Bench, report: &mut Report, size: Size) -> Result<()> {
    let folder = bench.ram_disk_folder()?;
    let file = folder.path().join("generated.tbl");
    let (_, memory) = bench.generate(size, &file)?.output()?;
    report.guard(Row::memory("generating, peak memory", memory.resident()?).under(800.0 * MIB));
    report.guard(Row::memory("the file", file.metadata()?.len() as f64).under(300e6));

    let afresh = |size| {
        // Freeing the last round's file is no part of generating.
        fs::remove_file(&file)?;
        bench.generate(size, &file)?.run()
    };
    let other = bench.large_size()?;
    let [own, others] = medians(bench.rounds(3), [&mut || afresh(size), &mut || afresh(other)])?;
    report.add(
        Row::time("generating, whole process", own).against(other.to_string(), others).at_most(3.0),
    );
    Ok(())
}
