//! Searches with no table, under the default limit.

use std::{fs, num::NonZero, path::Path};

use anyhow::{Context, Result, ensure};
use tilebase::{AnyBoard, Bounds, Cells, Sample, Tablebase};

use crate::{
    bench::Bench,
    pairs::SEED,
    report::{MIB, Report, Row},
    timing::timed,
};

/// Each size, the boards to draw, and the target for their mean solution.
const UNIFORM: [(&str, usize, Option<f64>); 4] =
    [("5x5", 6, None), ("6x6", 10, Some(200.0)), ("7x7", 10, Some(348.0)), ("10x10", 2, None)];

/// The slowest kinds of record, and the one with the widest beams: a size, and any scramble.
const COSTLY: [(&str, Option<u32>); 4] =
    [("64x64", None), ("64x64", Some(3_000)), ("64x64", Some(400)), ("12x12", Some(120))];

pub fn searches(bench: &Bench, report: &mut Report) -> Result<()> {
    let folder = bench.scratch("no tables");
    let one_core = Tablebase::in_folder(&folder).with_threads(NonZero::<usize>::MIN);
    proofs(bench, report, &one_core)?;
    lengths(bench, report, &one_core.with_max_nodes(bench.count(10_000_000) as u64))?;
    worst_record(bench, report, &folder)
}

fn proofs(bench: &Bench, report: &mut Report, one_core: &Tablebase) -> Result<()> {
    for (size, scramble) in [("3x4", None), ("2x6", None), ("6x6", Some(40)), ("10x10", Some(40))] {
        let (found, seconds) = search(one_core, size, scramble, bench.count(200))?;
        ensure!(found.iter().all(|bounds| bounds.exact().is_some()), "a {size} is not proved");
        report.add(Row::time(format!("{}, proved on one core", name(size, scramble)), seconds));
    }
    Ok(())
}

fn lengths(bench: &Bench, report: &mut Report, one_core: &Tablebase) -> Result<()> {
    for (size, count, target) in UNIFORM {
        let (found, _) = search(one_core, size, None, bench.count(count))?;
        let mean = |bound: fn(&Bounds) -> u32| {
            f64::from(found.iter().map(bound).sum::<u32>()) / found.len() as f64
        };
        let row = Row::moves(format!("{}, mean solution", name(size, None)), mean(|it| it.upper));
        let row = row.against("mean lower bound", mean(|it| it.lower));
        report.add(target.into_iter().fold(row, Row::under));
    }
    Ok(())
}

fn worst_record(bench: &Bench, report: &mut Report, no_tables: &Path) -> Result<()> {
    let (file, limit) = (bench.scratch("record.txt"), bench.count(10_000_000).to_string());
    let query = bench.tilebase("query")?.with_tables(no_tables);
    let query = query.args(["--bounds", "--threads", "1", "--max-nodes", &limit, "-i"]).arg(&file);
    let (mut slowest, mut largest) = (0.0_f64, 0.0_f64);
    for (size, scramble) in COSTLY {
        fs::write(&file, format!("{:#}\n", draw(size, scramble, 1)?[0]))?;
        let (output, seconds) = timed(|| query.output());
        slowest = slowest.max(seconds);
        largest = largest.max(output?.1.resident()?);
    }
    report.add(Row::time("the slowest record, on one core", slowest).under(10.0));
    report.add(Row::memory("the most memory for a record", largest).under(128.0 * MIB));
    Ok(())
}

/// The bounds of some boards, whose solutions it replays, and the mean time.
fn search(
    tablebase: &Tablebase,
    size: &str,
    scramble: Option<u32>,
    count: usize,
) -> Result<(Vec<Bounds>, f64)> {
    let (goal, starts) = (AnyBoard::solved(size.parse()?), draw(size, scramble, count)?);
    let search = |start| tablebase.search(start, &goal)?.context("a sample is solvable");
    let (found, seconds) = timed(|| starts.iter().map(search).collect::<Result<Vec<_>>>());
    let found = found?;
    for (mut board, bounds) in starts.into_iter().zip(&found) {
        let is_legal = bounds.solution.iter().all(|&step| board.play(step).is_some());
        ensure!(is_legal && board == goal, "a solution of a {size} does not replay");
    }
    Ok((found, seconds / count as f64))
}

fn draw(size: &str, scramble: Option<u32>, count: usize) -> Result<Vec<AnyBoard>> {
    let sample = scramble.into_iter().fold(Sample::of(count, SEED), Sample::scrambled);
    let (tablebase, goal) = (Tablebase::new(), AnyBoard::solved(size.parse()?));
    Ok(tablebase.sample(&goal, &sample)?.collect::<Result<_, _>>()?)
}

fn name(size: &str, scramble: Option<u32>) -> String {
    scramble.map_or(format!("a uniform {size}"), |moves| format!("a {size} after {moves} moves"))
}
