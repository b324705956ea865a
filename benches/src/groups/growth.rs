//! Whether time stays linear on inputs that make a reader look far ahead.

use std::fs;

use anyhow::{Result, ensure};

use crate::{
    bench::Bench,
    job::Job,
    report::{Report, Row, amount},
    timing::medians,
};

/// The longer input has this many items, so that it stays under the limit of 1 MiB for a record.
const MANY: usize = 80_000;

/// How much an item's time may grow with ten times the items. A quadratic reader gives 10.
const FLAT: f64 = 2.0;

const SOLVED: &str = "123456780";

/// For a number of items: the arguments, the input and its answer.
type Make = fn(usize) -> (String, String, String);

const INPUTS: [(&str, Make); 5] = [
    ("an empty line before the first board", |lines| {
        ("query".into(), "\n".repeat(lines) + SOLVED, "0".into())
    }),
    ("a comment that could be a header", |lines| {
        ("query".into(), "# id, start\n".repeat(lines) + SOLVED, "0".into())
    }),
    ("a JSON object among others on one line", |objects| {
        let object = format!("{{\"s\":\"{SOLVED}\"}}");
        ("query".into(), object.repeat(objects), vec!["0"; objects].join("\n"))
    }),
    ("a line of a numbered list", |moves| {
        let list: String =
            (0..moves).map(|index| format!("{}. {}\n", index + 1, up_or_down(index))).collect();
        ("check".into(), format!("{SOLVED}\n{list}"), format!("longer {moves} 0"))
    }),
    ("a column of `--moves-col 2-N`", |moves| {
        let row: String = (0..moves).map(|index| format!(",{}", up_or_down(index))).collect();
        (
            format!("check --moves-col 2-{}", moves + 1),
            format!("{SOLVED}{row}"),
            format!("longer {moves} 0"),
        )
    }),
];

fn up_or_down(index: usize) -> char {
    if index.is_multiple_of(2) { 'u' } else { 'd' }
}

pub fn awkward_inputs(bench: &Bench, report: &mut Report) -> Result<()> {
    let few = MANY / 10;
    for (item, make) in INPUTS {
        let long = checked_job(bench, make, MANY)?;
        let short = checked_job(bench, make, few)?;
        let [long, short] = medians(bench.rounds(5), [&mut || long.run(), &mut || short.run()])?;
        let row = Row::time(item, long / MANY as f64)
            .against(format!("among {}", amount(few)), short / few as f64);
        report.guard(row.at_most(FLAT));
    }
    Ok(())
}

fn checked_job(bench: &Bench, make: Make, items: usize) -> Result<Job> {
    let (arguments, input, answer) = make(items);
    let file = bench.scratch(&format!("{items}-items"));
    fs::write(&file, input)?;
    let mut arguments = arguments.split(' ');
    let job =
        bench.tilebase(arguments.next().unwrap_or_default())?.args(arguments).arg("-i").arg(file);
    let (output, _) = job.output()?;
    ensure!(output.trim_ascii_end() == answer.as_bytes(), "`{job}` did not answer {answer}");
    Ok(job)
}
