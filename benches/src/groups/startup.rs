//! A single query, from the start of the process to its end.

use anyhow::Result;

use crate::{
    answers::check_query,
    bench::{Bench, empty_clap_program, map_table},
    job::Job,
    pairs::{Draw, Pairs},
    plain::PlainTable,
    report::{Report, Row},
    timing::medians,
};

pub fn one_query(bench: &Bench, report: &mut Report) -> Result<()> {
    let small = checked_query(bench.tilebase("query")?, &PlainTable::eight_puzzle())?;

    let size = bench.large_size()?;
    let file = bench.table_file(size)?;
    let from_file = bench.tilebase("query")?.arg("--table").arg(&file);
    let large = checked_query(from_file, &PlainTable::new(&map_table(&file)?)?)?;

    let empty = empty_clap_program()?;
    let [small, large, empty] = medians(
        bench.rounds(1001),
        [&mut || small.run(), &mut || large.run(), &mut || empty.run()],
    )?;
    report.add(
        Row::time("one 3x3 query", small).against("an empty clap program", empty).at_most(1.3),
    );
    report.add(
        Row::time(format!("one {size} query, warm cache"), large)
            .against("3x3", small)
            .at_most(2.0),
    );
    Ok(())
}

/// Adds a solvable pair to the arguments.
fn checked_query(query: Job, table: &PlainTable) -> Result<Job> {
    let pair = Pairs::solvable(table.size, 1, Draw::Random)?;
    let (start, goal) = pair.to_boards()?[0];
    let query = query.args([start.to_string(), goal.to_string()]);
    check_query(&query, &table.answers(&pair))?;
    Ok(query)
}
