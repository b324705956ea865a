//! Work on a table that fits in no cache.

use std::{
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use anyhow::{Result, ensure};
use tilebase::Table;

use crate::{
    answers::time_each,
    bench::{Bench, map_table},
    pairs::{Draw, Pairs, solvable_boards},
    plain::{PlainTable, floor},
    report::{MIB, Panel, Report, Role, Row},
    timing::medians,
};

const FLOOR: &str = "prefetched loads";

/// Room for stacks and output buffers, but not for one bit a board.
const STREAMING_MEMORY: f64 = 16.0 * MIB;

pub fn lookups(bench: &Bench, report: &mut Report) -> Result<()> {
    let size = bench.large_size()?;
    // One map serves both contenders, so that they have the same pages.
    let map = map_table(&bench.table_file(size)?)?;
    let (table, plain_table) = (Table::from_bytes(&map)?, PlainTable::new(&map)?);
    let pairs = Pairs::solvable(size, bench.bulk(), Draw::Random)?;
    let (expected, places) = (plain_table.answers(&pairs), plain_table.places(&pairs));
    let loads = |loaded: &mut [u8]| {
        floor::load(plain_table.entries, &places, loaded);
        Ok(())
    };
    let [batch, floor] = medians(
        bench.rounds(9),
        [
            &mut || {
                time_each("the batch call", &expected, |out| pairs.answer_in_batch(&table, out))
            },
            &mut || time_each(FLOOR, &expected, loads),
        ],
    )?;

    let work = format!("{size} batch call, a pair");
    report.add(Row::time(work, batch).against(FLOOR, floor).at_most(3.0));
    report.plot(
        Panel::new(format!("{size} distances in memory, one core"), "pairs")
            .bar(Role::Tilebase, "tilebase, batch call", batch)
            .bar(Role::Limit, FLOOR, floor),
    );
    Ok(())
}

pub fn verify(bench: &Bench, report: &mut Report) -> Result<()> {
    let size = bench.large_size()?;
    let verify = bench.tilebase("verify")?.arg(bench.table_file(size)?);
    // With nothing to write, the yardstick is as quick as it can be.
    let generate = bench.generate(size, Path::new("/dev/null"))?;
    let [verify, generate] =
        medians(bench.rounds(3), [&mut || verify.run(), &mut || generate.run()])?;
    let row = Row::time(format!("`verify {size}`"), verify);
    report.add(row.against("`generate`", generate).at_most(2.0));
    Ok(())
}

pub fn sample_all(bench: &Bench, report: &mut Report) -> Result<()> {
    let size = bench.large_size()?;
    let sample = bench.tilebase("sample")?.args(["--all", "--size", &size.to_string()]);
    let sample = sample.arg("--table").arg(bench.table_file(size)?);
    let (listed, memory) = sample.watch(count_lines)?;
    let solvable = solvable_boards(size);
    ensure!(listed == solvable, "`{sample}` listed {listed} boards instead of {solvable}");

    let work = format!("`sample --all --size {size}`, memory beyond the map");
    report.guard(Row::memory(work, memory.anonymous()?).under(STREAMING_MEMORY));
    Ok(())
}

fn count_lines(text: impl Read) -> io::Result<usize> {
    let mut text = BufReader::with_capacity(1 << 16, text);
    let mut lines = 0;
    while text.skip_until(b'\n')? > 0 {
        lines += 1;
    }
    Ok(lines)
}
