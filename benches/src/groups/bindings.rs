//! The Python package and the C header, beside the Rust calls that they correspond to.

use std::{
    fs,
    io::{Read, Write},
    iter,
    process::{Child, Stdio},
    sync::Mutex,
    thread,
};

use anyhow::Result;
use tilebase::Table;

use crate::{
    answers::{agree, time_each},
    bench::{Bench, cores, in_repository},
    job::Job,
    pairs::{Draw, Pairs, answer_boards},
    plain::PlainTable,
    report::{Report, Row},
    timing::{medians, time},
};

pub fn python(bench: &Bench, report: &mut Report) -> Result<()> {
    let pairs = Pairs::any(bench.bulk(), Draw::Random);
    let expected = PlainTable::eight_puzzle().answers(&pairs);
    let script = bench.python()?.arg(in_repository("benches/drivers/distances.py"));
    let mut driver = Driver::start(bench, script, &pairs)?;

    let yardstick = format!("Rust's batch call on {} cores", cores());
    let [python, rust] = medians(
        bench.rounds(21),
        [&mut || driver.time_each(), &mut || {
            time_each(&yardstick, &expected, |out| answer_on_all_cores(&pairs, out))
        }],
    )?;
    driver.finish(&expected)?;
    let row = Row::time("`distances` from uint8 to int8, a pair", python);
    report.add(row.against(yardstick, rust).at_most(1.25));
    Ok(())
}

pub fn c(bench: &Bench, report: &mut Report) -> Result<()> {
    const FROM_CELLS: &str = "Rust's single lookup with `Board::new`";
    const ON_BOARDS: &str = "Rust's single lookup on ready boards";

    let program = bench.scratch("distance");
    let compiler = Job::new("cc").args(["-std=c99", "-O2", "-I"]).arg(in_repository("bindings/c"));
    compiler.arg(in_repository("benches/drivers/distance.c")).arg("-o").arg(&program).run()?;

    let (table, pairs) = (Table::builtin(), Pairs::any(bench.bulk(), Draw::Random));
    let (boards, expected) = (pairs.to_boards()?, PlainTable::eight_puzzle().answers(&pairs));
    let program = Job::new(program).arg(in_repository("data/3x3.tbl"));
    let mut driver = Driver::start(bench, program, &pairs)?;
    let [c, from_cells, on_boards] = medians(
        bench.rounds(9),
        [
            &mut || driver.time_each(),
            &mut || time_each(FROM_CELLS, &expected, |out| pairs.answer_singly(&table, out)),
            &mut || time_each(ON_BOARDS, &expected, |out| answer_boards(&table, &boards, out)),
        ],
    )?;
    driver.finish(&expected)?;
    let row = || Row::time("C's `tilebase_distance`, a pair", c);
    report.add(row().against(FROM_CELLS, from_cells).at_most(2.0));
    report.guard(row().against(ON_BOARDS, on_boards).at_most(2.0));
    Ok(())
}

/// Threads take small shares as they come free, so a late one holds up no other.
fn answer_on_all_cores(pairs: &Pairs, distances: &mut [u8]) -> Result<()> {
    const ROWS: usize = 1 << 16;
    let cells = ROWS * pairs.size.cells();
    let boards = iter::zip(pairs.starts.chunks(cells), pairs.goals.chunks(cells));
    let shares = Mutex::new(boards.zip(distances.chunks_mut(ROWS)));
    let work = || {
        iter::from_fn(|| shares.lock().expect("no thread panics").next()).try_for_each(
            |((starts, goals), out)| Table::builtin().distances(pairs.size, starts, goals, out),
        )
    };
    thread::scope(|scope| {
        let others: Vec<_> = (1..cores()).map(|_| scope.spawn(work)).collect();
        work()?;
        others.into_iter().try_for_each(|other| Ok(other.join().expect("no thread panics")?))
    })
}

/// A program from `drivers/`, kept alive so that its rounds can alternate with Rust's.
///
/// Its last arguments are files of the starts' and the goals' cells. For each byte on its stdin, it
/// answers every pair and echoes the byte. When stdin ends, it writes the distances, a byte each.
struct Driver {
    job: Job,
    child: Child,
    pairs: usize,
}

impl Driver {
    fn start(bench: &Bench, mut job: Job, pairs: &Pairs) -> Result<Self> {
        for (name, cells) in [("starts", &pairs.starts), ("goals", &pairs.goals)] {
            fs::write(bench.scratch(name), cells)?;
            job = job.arg(bench.scratch(name));
        }
        let child = job.spawn(Stdio::piped(), Stdio::piped())?;
        let mut driver = Self { job, child, pairs: pairs.iter().count() };
        // The first round includes loading the files.
        match driver.time_each() {
            Ok(_) => Ok(driver),
            Err(silence) => driver.job.finish(driver.child).and(Err(silence)),
        }
    }

    fn time_each(&mut self) -> Result<f64> {
        let stdin = self.child.stdin.as_mut().expect("stdin is piped");
        let stdout = self.child.stdout.as_mut().expect("stdout is piped");
        let seconds = time(|| {
            stdin.write_all(b".")?;
            Ok(stdout.read_exact(&mut [0])?)
        })?;
        Ok(seconds / self.pairs as f64)
    }

    fn finish(self, expected: &[u8]) -> Result<()> {
        agree(&format!("`{}`", self.job), &self.job.finish(self.child)?, expected)
    }
}
