//! The library's distances for random starts and goals, beside the plain scalar loop.

use anyhow::Result;
use tilebase::Table;

use crate::{
    answers::time_each,
    bench::Bench,
    pairs::{Draw, Pairs, answer_boards},
    plain::PlainTable,
    report::{Panel, Report, Role, Row},
    timing::medians,
};

const BATCH: &str = "batch call";
const SINGLE: &str = "single lookup";
const FROM_CELLS: &str = "single lookup with `Board::new`";
const PLAIN: &str = "plain scalar loop";

pub fn eight_puzzle(bench: &Bench, report: &mut Report) -> Result<()> {
    let (table, plain_table) = (Table::builtin(), PlainTable::eight_puzzle());
    let pairs = Pairs::any(bench.bulk(), Draw::Random);
    let (boards, expected) = (pairs.to_boards()?, plain_table.answers(&pairs));
    let plain_loop = |distances: &mut [u8]| {
        plain_table.answer(&pairs, distances);
        Ok(())
    };
    let [batch, single, from_cells, plain] = medians(
        bench.rounds(9),
        [
            &mut || time_each(BATCH, &expected, |out| pairs.answer_in_batch(&table, out)),
            &mut || time_each(SINGLE, &expected, |out| answer_boards(&table, &boards, out)),
            &mut || time_each(FROM_CELLS, &expected, |out| pairs.answer_singly(&table, out)),
            &mut || time_each(PLAIN, &expected, plain_loop),
        ],
    )?;

    let row =
        |name, seconds| Row::time(format!("3x3 {name}, a pair"), seconds).against(PLAIN, plain);
    report.add(row(BATCH, batch).faster_by(10.0));
    report.add(row(SINGLE, single).faster_by(2.5));
    report.add(row(FROM_CELLS, from_cells));
    report.plot(
        Panel::new("3x3 distances in memory, one core", "pairs")
            .bar(Role::Tilebase, format!("tilebase, {BATCH}"), batch)
            .bar(Role::Tilebase, format!("tilebase, {SINGLE}"), single)
            .bar(Role::Peer, PLAIN, plain),
    );
    Ok(())
}
