//! Paths beside paths, and hints beside hints.

use std::{hint::black_box, iter};

use anyhow::{Context, Result, ensure};
use eight_puzzle_core::{
    hint::Hinter,
    state::{HashState, State},
};
use slidy::solver::Solver3x3Stm;
use tilebase::{Board, Order, Size, Table};

use crate::{
    bench::Bench,
    pairs::{Draw, Pairs},
    peers::{AStar, GOAL, HashMapBfs, Solver, Tilebase, cells, follow},
    plain::{PlainTable, neighbours},
    report::{Panel, Report, Role, Row},
    timing::{medians, timed},
};

const ROUNDS: usize = 7;

type EightPuzzleCore = Hinter<HashState>;

/// A start, and how many moves solve it.
type Problem = (Board, u8);

/// The problems, and the two solvers that give both paths and hints.
struct Contest {
    problems: Vec<Problem>,
    tilebase: Tilebase,
    hinter: EightPuzzleCore,
}

pub fn solutions_and_hints(bench: &Bench, report: &mut Report) -> Result<()> {
    let size = Size::default();
    let pairs = Pairs::solvable(size, bench.count(200_000), Draw::Solved)?;
    let starts = pairs.to_boards()?.into_iter().map(|(start, _)| start);
    let problems: Vec<_> = starts.zip(PlainTable::eight_puzzle().answers(&pairs)).collect();

    let tilebase = Tilebase { table: Table::builtin(), goal: Board::solved(size) };
    let hinter = Hinter::new(HashState::from_array(&GOAL));
    let contest = Contest { problems, tilebase, hinter };
    solutions(bench, report, &contest)?;
    hints(bench, report, &contest)
}

fn solutions(bench: &Bench, report: &mut Report, contest: &Contest) -> Result<()> {
    let Contest { problems, tilebase, hinter } = contest;
    let [own, slidy, hinted, a_star, bfs] = medians(
        bench.rounds(ROUNDS),
        [
            &mut checked(tilebase, problems)?,
            &mut checked(&Solver3x3Stm::new(), problems)?,
            &mut checked(hinter, problems)?,
            // These two search, and would need minutes or hours for all the problems.
            &mut checked(&AStar, &problems[..bench.count(2000)])?,
            &mut checked(&HashMapBfs, &problems[..bench.count(100)])?,
        ],
    )?;

    let mut panel = Panel::new("3x3 shortest solutions, one core", "solutions")
        .bar(Role::Tilebase, Tilebase::NAME, own)
        .bar(Role::Peer, Solver3x3Stm::NAME, slidy);
    report.add(Row::time("a 3x3 solution", own).against(Solver3x3Stm::NAME, slidy).faster_by(5.0));
    for (peer, seconds) in
        [(EightPuzzleCore::NAME, hinted), (AStar::NAME, a_star), (HashMapBfs::NAME, bfs)]
    {
        panel = panel.bar(Role::Peer, peer, seconds);
    }
    report.plot(panel);
    Ok(())
}

/// Replays each of a solver's paths, and then gives the contender that times it.
fn checked<S: Solver>(solver: &S, problems: &[Problem]) -> Result<impl FnMut() -> Result<f64>> {
    let starts = prepare::<S>(problems)?;
    for (start, &(board, distance)) in iter::zip(&starts, problems) {
        let path = solver.solve(start).map_or_else(Vec::new, |path| S::boards(start, path));
        let is_shortest = path.len() == usize::from(distance) + 1
            && (path.first(), path.last()) == (Some(&cells(&board)), Some(&GOAL))
            && path.array_windows().all(|&[from, to]| neighbours(from, 3).any(|next| next == to));
        ensure!(is_shortest, "{} does not solve {board} in {distance} moves: {path:?}", S::NAME);
    }
    Ok(move || Ok(time_per_start(&starts, |start| solver.solve(start))))
}

fn hints(bench: &Bench, report: &mut Report, contest: &Contest) -> Result<()> {
    let Contest { problems, tilebase, hinter } = contest;
    let (boards, states) = (prepare::<Tilebase>(problems)?, prepare::<EightPuzzleCore>(problems)?);
    let own_hint = |board: &Board| tilebase.table.hint(board, &tilebase.goal, Order::default());
    for (board, state) in iter::zip(&boards, &states).filter(|(board, _)| **board != tilebase.goal)
    {
        let theirs = hinter.hint(state).and_then(|&hint| follow(state, hint));
        let theirs = Board::new(board.size(), &theirs.context("a hint is missing")?.to_array())?;
        let ours = own_hint(board)?.context("a hint is missing")?;
        let agree = ours.moves().iter().any(|&step| board.slide(step) == Some(theirs));
        ensure!(agree, "the hints for {board} differ");
    }

    let [own, peer] = medians(
        bench.rounds(ROUNDS),
        [&mut || Ok(time_per_start(&boards, own_hint)), &mut || {
            Ok(time_per_start(&states, |state| hinter.hint(state).copied()))
        }],
    )?;
    let yardstick = format!("{}, one optimal move", EightPuzzleCore::NAME);
    report.add(Row::time("a 3x3 hint: every optimal move", own).against(yardstick, peer));
    Ok(())
}

fn prepare<S: Solver>(problems: &[Problem]) -> Result<Vec<S::Start>> {
    problems.iter().map(|(start, _)| S::prepare(start)).collect()
}

fn time_per_start<Start, Answer>(starts: &[Start], answer: impl Fn(&Start) -> Answer) -> f64 {
    let ((), seconds) = timed(|| starts.iter().for_each(|start| _ = black_box(answer(start))));
    seconds / starts.len() as f64
}
