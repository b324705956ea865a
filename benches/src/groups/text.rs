//! `tilebase query` on text in bulk, beside `wc -l` on the same bytes.

use std::path::PathBuf;

use anyhow::Result;

use crate::{
    answers::check_query,
    bench::{Bench, cores},
    job::Job,
    pairs::{Draw, Pairs},
    plain::PlainTable,
    report::{MIB, Panel, Report, Role, Row, amount},
    spelling::{COMPACT, IRREGULAR, OTHER_FIXED_WIDTHS, STARTS_ONLY, STRUCTURED, Spelling},
    timing::medians,
};

const ROUNDS: usize = 21;

/// How much a record's time, or a run's memory, may grow with ten times the input.
const FLAT: f64 = 1.25;

pub fn compact(bench: &Bench, report: &mut Report) -> Result<()> {
    let workload = Workload::new(bench, Draw::Random);
    let input = workload.write(&COMPACT, bench.bulk())?;
    let on_threads = |threads| input.query.clone().args(["--threads", threads]);
    let (one_thread, two_threads) = (on_threads("1"), on_threads("2"));
    for job in [&input.query, &one_thread, &two_threads] {
        check_query(job, input.answers)?;
    }
    let [query, wc, one, two] = medians(
        bench.rounds(ROUNDS),
        [&mut || input.query.run(), &mut || input.wc.run(), &mut || one_thread.run(), &mut || {
            two_threads.run()
        }],
    )?;
    report.add(input.beside_wc(query, wc).at_most(1.3));
    report.add(Row::time("two threads", two).against("one thread", one).faster_by(1.7));

    let lines = bench.bulk() as f64;
    report.plot(
        Panel::new("3x3 distances from a text file", "lines")
            .bar(Role::Tilebase, format!("tilebase, {} cores", cores()), query / lines)
            .bar(Role::Limit, "wc -l", wc / lines),
    );
    Ok(())
}

pub fn spellings(bench: &Bench, report: &mut Report) -> Result<()> {
    for (goals, spellings) in
        [(Draw::Random, &OTHER_FIXED_WIDTHS[..]), (Draw::Solved, &[STARTS_ONLY])]
    {
        let workload = Workload::new(bench, goals);
        for spelling in spellings {
            let input = workload.write(spelling, bench.bulk())?;
            check_query(&input.query, input.answers)?;
            let [query, wc] =
                medians(bench.rounds(ROUNDS), [&mut || input.query.run(), &mut || input.wc.run()])?;
            report.add(input.beside_wc(query, wc).at_most(1.6));
        }
    }
    Ok(())
}

pub fn pipe(bench: &Bench, report: &mut Report) -> Result<()> {
    let workload = Workload::new(bench, Draw::Random);
    let input = workload.write(&COMPACT, bench.bulk())?;
    let query = bench.tilebase("query")?;
    for copies in [1, 10] {
        let job = query.clone().after_cat(&input.file, copies);
        let memory = check_query(&job, &input.answers.repeat(copies))?.resident()?;
        let work = format!("peak memory, {} lines", amount(copies * bench.bulk()));
        report.add(Row::memory(work, memory).under(64.0 * MIB));
    }

    let [query, wc] = [query, count_lines()].map(|job| job.after_cat(&input.file, 1));
    let [query, wc] = medians(bench.rounds(ROUNDS), [&mut || query.run(), &mut || wc.run()])?;
    let work = format!("{} lines from `cat`", amount(bench.bulk()));
    report.add(Row::time(work, query).against("`wc -l` from `cat`", wc).at_most(1.5));
    Ok(())
}

pub fn records(bench: &Bench, report: &mut Report) -> Result<()> {
    let workload = Workload::new(bench, Draw::Random);
    let (many, few) = (bench.bulk(), bench.bulk() / 10);
    let structured = STRUCTURED.iter().map(|spelling| (spelling, 40.0));
    for (spelling, most) in [(&IRREGULAR, 30.0)].into_iter().chain(structured) {
        let (long, short) = (workload.write(spelling, many)?, workload.write(spelling, few)?);
        let long_memory = check_query(&long.query, long.answers)?.resident()?;
        let short_memory = check_query(&short.query, short.answers)?.resident()?;
        let [long_time, short_time, wc] = medians(
            bench.rounds(5),
            [&mut || long.query.run(), &mut || short.query.run(), &mut || long.wc.run()],
        )?;

        let (name, yardstick) = (spelling.name, format!("at {} records", amount(few)));
        report.add(long.beside_wc(long_time, wc).at_most(most));
        report.add(
            Row::time(format!("{name}, a record"), long_time / many as f64)
                .against(&yardstick, short_time / few as f64)
                .at_most(FLAT),
        );
        report.add(
            Row::memory(format!("{name}, peak memory"), long_memory)
                .against(&yardstick, short_memory)
                .at_most(FLAT),
        );
    }
    Ok(())
}

/// Pairs and their right answers.
struct Workload<'a> {
    bench: &'a Bench,
    pairs: Pairs,
    answers: Vec<u8>,
}

/// A file of some of those pairs, and the commands that read it.
struct Input<'a> {
    name: &'static str,
    file: PathBuf,
    answers: &'a [u8],
    query: Job,
    wc: Job,
}

impl<'a> Workload<'a> {
    fn new(bench: &'a Bench, goals: Draw) -> Self {
        let pairs = Pairs::any(bench.bulk(), goals);
        Self { bench, answers: PlainTable::eight_puzzle().answers(&pairs), pairs }
    }

    /// Replaces the last file of as many records, so the scratch space stays small.
    fn write(&self, spelling: &Spelling, records: usize) -> Result<Input<'_>> {
        let file = self.bench.scratch(&format!("{records}-records"));
        spelling.write(&self.pairs, records, &file)?;
        Ok(Input {
            name: spelling.name,
            answers: &self.answers[..records],
            query: self.bench.tilebase("query")?.args(spelling.options).arg("-i").arg(&file),
            wc: count_lines().arg(&file),
            file,
        })
    }
}

impl Input<'_> {
    fn beside_wc(&self, query: f64, wc: f64) -> Row {
        let work = format!("{}, {} records", self.name, amount(self.answers.len()));
        Row::time(work, query).against("`wc -l`", wc)
    }
}

fn count_lines() -> Job {
    Job::new("wc").arg("-l")
}
