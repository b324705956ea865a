//! The 24-puzzle: proving distances, and generating.

use std::{iter, num::NonZero};

use anyhow::{Context, Result};
use tilebase::{AnyBoard, Cells, Sample, Shape, Tablebase};

use crate::{
    answers::agree,
    bench::{Bench, map_table},
    pairs::SEED,
    plain::PlainIda,
    report::{MIB, Report, Row},
    timing::timed,
};

/// Random boards would take the yardstick hours each. These lie some 70 moves from the goal.
const BOARDS: usize = 8;
const SCRAMBLE: u32 = 140;

pub fn puzzle(bench: &Bench, report: &mut Report) -> Result<()> {
    let shape = Shape::new(5, 5)?;
    let (file, one_core) = (bench.table_file(shape)?, bench.one_core(shape)?);
    let goal = AnyBoard::blank_first(shape);
    let sample = Sample::of(bench.count(BOARDS), SEED).scrambled(bench.full_or_quick(SCRAMBLE, 40));
    let starts = one_core.sample(&goal, &sample)?.collect::<Result<Vec<_>, _>>()?;

    let table = map_table(&file)?;
    let (plain, plain_seconds) = timed(|| {
        let search = |start: &AnyBoard| {
            let mut search =
                PlainIda::new(&table, std::array::from_fn(|cell| start.tile(cell) as u8));
            (search.distance(), search.nodes)
        };
        starts.iter().map(search).collect::<(Vec<_>, Vec<_>)>()
    });
    let own =
        starts.iter().map(|start| prove(&one_core, start, &goal)).collect::<Result<Vec<_>>>()?;
    agree("plain IDA*", &plain.0, &Vec::from_iter(own.iter().map(|proof| proof.distance)))?;
    let (nodes, plain_nodes) = (own.iter().map(|proof| proof.nodes).sum(), plain.1.iter().sum());
    let work = format!("{} scrambles, one core, {}", starts.len(), millions(nodes));
    report.add(
        Row::time(work, own.iter().map(|proof| proof.seconds).sum())
            .against(format!("plain recursive IDA*, {}", millions(plain_nodes)), plain_seconds)
            .faster_by(3.0),
    );

    let hardest = iter::zip(&starts, &own).max_by_key(|(_, proof)| proof.nodes);
    report.add(on_two_cores(
        "the hardest of them",
        &one_core,
        hardest.context("there are boards")?.0,
        &goal,
    )?);
    if bench.full_or_quick(true, false) {
        let folder = bench.ram_disk_folder()?;
        let file = folder.path().join("generated.tbl");
        let (output, seconds) = timed(|| bench.generate(shape, &file)?.output());
        report.add(Row::time("generating, whole process", seconds));
        report.guard(
            Row::memory("generating, peak memory", output?.1.resident()?).under(800.0 * MIB),
        );
        report.guard(Row::memory("the file", file.metadata()?.len() as f64).under(300e6));
    }
    Ok(())
}

struct Proof {
    distance: u8,
    nodes: u64,
    seconds: f64,
}

fn prove(tablebase: &Tablebase, start: &AnyBoard, goal: &AnyBoard) -> Result<Proof> {
    let (bounds, seconds) = timed(|| tablebase.search(start, goal));
    let bounds = bounds?.context("the goal is within reach")?;
    let distance = bounds.exact().context("there is no limit")?.try_into()?;
    Ok(Proof { distance, nodes: bounds.nodes, seconds })
}

fn millions(nodes: u64) -> String {
    format!("{:.1} million nodes", nodes as f64 / 1e6)
}

/// The row for one hard search on two cores, against one.
pub fn on_two_cores(
    what: &str,
    one_core: &Tablebase,
    start: &AnyBoard,
    goal: &AnyBoard,
) -> Result<Row> {
    let two_cores = one_core.clone().with_threads(NonZero::new(2).context("two is not zero")?);
    let (one, two) = (prove(one_core, start, goal)?, prove(&two_cores, start, goal)?);
    agree("one core", &[one.distance], &[two.distance])?;
    let work = format!("{what}, two cores, {}", millions(two.nodes));
    Ok(Row::time(work, two.seconds).against("one core", one.seconds).faster_by(1.6))
}
