//! The command on files in bulk, beside `wc -l` on the same bytes.

use anyhow::Result;

use crate::{
    bench::{Bench, cores, map_table},
    pairs::Draw,
    plain::PlainTable,
    report::{MIB, Panel, Report, Role, Row, amount},
    spelling::*,
    timing::medians,
    workload::{Input, Workload, count_lines},
};

const ROUNDS: usize = 15;

/// How much a record's time, or a run's memory, may grow with ten times the input.
const FLAT: f64 = 1.25;

pub fn compact(bench: &Bench, report: &mut Report) -> Result<()> {
    let workload = Workload::any(bench, Draw::Random);
    let input = workload.write(COMPACT, bench.bulk())?;
    let (query, _) = input.job("query")?;
    let (one, _) = input.job("query --threads 1")?;
    let (two, _) = input.job("query --threads 2")?;
    let [query, wc, one, two] = medians(
        bench.rounds(2 * ROUNDS + 1),
        [&mut || query.run(), &mut || input.wc().run(), &mut || one.run(), &mut || two.run()],
    )?;
    report.add(Row::time(input.describe("query"), query).against("`wc -l`", wc).at_most(1.2));
    report.guard(Row::time("two threads", two).against("one thread", one).faster_by(1.7));

    let lines = bench.bulk() as f64;
    report.plot(
        Panel::new("3x3 distances from a text file", "lines")
            .bar(Role::Tilebase, format!("tilebase, {} cores", cores()), query / lines)
            .bar(Role::Limit, "wc -l", wc / lines),
    );
    Ok(())
}

pub fn spellings(bench: &Bench, report: &mut Report) -> Result<()> {
    let workload = Workload::any(bench, Draw::Random);
    for spelling in OTHER_FIXED_WIDTHS {
        let input = workload.write(spelling, bench.bulk())?;
        report.guard(beside_wc(bench, &input, "query")?.at_most(1.6));
    }
    Ok(())
}

pub fn pipe(bench: &Bench, report: &mut Report) -> Result<()> {
    let workload = Workload::any(bench, Draw::Random);
    let input = workload.write(COMPACT, bench.bulk())?;
    let (_, memory) = input.piped_job("query", 10)?;
    let work = format!("peak memory, {} lines from `cat`", amount(10 * bench.bulk()));
    report.guard(Row::memory(work, memory.resident()?).under(64.0 * MIB));

    let (query, _) = input.piped_job("query", 1)?;
    let wc = count_lines().after_cat(&input.file, 1);
    let [query, wc] = medians(bench.rounds(ROUNDS), [&mut || query.run(), &mut || wc.run()])?;
    let work = format!("{}, from `cat`", input.describe("query"));
    report.add(Row::time(work, query).against("`wc -l`", wc).at_most(1.5));
    Ok(())
}

pub fn records(bench: &Bench, report: &mut Report) -> Result<()> {
    let workload = Workload::any(bench, Draw::Random);
    for (spelling, format) in [(CSV, "csv"), (JSON_LINES, "jsonl")] {
        let input = workload.write(spelling, bench.bulk())?;
        report.add(beside_wc(bench, &input, "query")?.at_most(2.6));
        report.add(beside_wc(bench, &input, &format!("query --format {format}"))?.at_most(4.0));
        growth(bench, report, &input, &workload.write(spelling, bench.bulk() / 10)?)?;
    }
    for spelling in OTHER_STRUCTURED {
        let input = workload.write(spelling, bench.bulk())?;
        report.guard(beside_wc(bench, &input, "query")?.at_most(2.6));
    }
    Ok(())
}

/// No shortcut helps here, so this is the general reader's speed.
pub fn irregular(bench: &Bench, report: &mut Report) -> Result<()> {
    let workload = Workload::any(bench, Draw::Random);
    for (spelling, most) in [(IRREGULAR_TEXT, 12.0), (IRREGULAR_JSON, 40.0)] {
        let input = workload.write(spelling, bench.bulk())?;
        let (query, _) = input.job("query")?;
        let [query, wc] =
            medians(bench.rounds(3), [&mut || query.run(), &mut || input.wc().run()])?;
        report.add(Row::time(input.describe("query"), query).against("`wc -l`", wc).at_most(most));
        growth(bench, report, &input, &workload.write(spelling, bench.bulk() / 10)?)?;
    }
    Ok(())
}

pub fn jobs(bench: &Bench, report: &mut Report) -> Result<()> {
    let any = Workload::any(bench, Draw::Solved);
    let input = any.write(STARTS_ONLY, bench.bulk())?;
    report.add(beside_wc(bench, &input, "query")?.at_most(1.6));
    report.add(beside_wc(bench, &input, "query --format csv")?.at_most(6.0));

    let solvable = Workload::solvable(bench, &PlainTable::eight_puzzle())?;
    let input = solvable.write(STARTS_ONLY, bench.bulk())?;
    report.add(beside_wc(bench, &input, "hint")?.at_most(5.0));
    report.add(beside_wc(bench, &input, "solve")?.at_most(16.0));
    let input = solvable.write(WITH_MOVES, bench.bulk())?;
    report.add(beside_wc(bench, &input, "check")?.at_most(12.0));
    Ok(())
}

/// A quick run has no 12-cell table, and leaves this out.
pub fn twelve_cells(bench: &Bench, report: &mut Report) -> Result<()> {
    let size = bench.large_size()?;
    if size.cells() == 12 {
        let map = map_table(&bench.table_file(size)?)?;
        let workload = Workload::solvable(bench, &PlainTable::new(&map)?)?;
        let input = workload.write(THREE_BY_FOUR, bench.bulk())?;
        report.add(beside_wc(bench, &input, "query")?.at_most(12.0));
    }
    Ok(())
}

fn beside_wc(bench: &Bench, input: &Input, command: &str) -> Result<Row> {
    let (job, _) = input.job(command)?;
    let [own, wc] = medians(bench.rounds(ROUNDS), [&mut || job.run(), &mut || input.wc().run()])?;
    Ok(Row::time(input.describe(command), own).against("`wc -l`", wc))
}

/// Time is linear in the input, and memory is flat.
fn growth(bench: &Bench, report: &mut Report, long: &Input, short: &Input) -> Result<()> {
    let (long_job, long_memory) = long.job("query")?;
    let (short_job, short_memory) = short.job("query")?;
    let [long_time, short_time] =
        medians(bench.rounds(3), [&mut || long_job.run(), &mut || short_job.run()])?;
    let (name, yardstick) =
        (long.describe("query"), format!("at {} records", amount(short.records)));
    report.guard(
        Row::time(format!("{name}, a record"), long_time / long.records as f64)
            .against(&yardstick, short_time / short.records as f64)
            .at_most(FLAT),
    );
    report.guard(
        Row::memory(format!("{name}, peak memory"), long_memory.resident()?)
            .against(&yardstick, short_memory.resident()?)
            .at_most(FLAT),
    );
    Ok(())
}
