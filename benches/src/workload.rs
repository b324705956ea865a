//! A file of records, a command that reads it, and `wc -l` on the same bytes.

use std::{
    collections::HashMap,
    io::{self, BufRead, BufReader},
    path::PathBuf,
    sync::LazyLock,
};

use anyhow::{Result, bail};
use tilebase::UNREACHABLE;

use crate::{
    bench::Bench,
    job::{Job, PeakMemory},
    pairs::{Draw, Pairs},
    plain::{Moves, PlainTable, moves_of_every_board},
    spelling::Spelling,
};

static MOVES: LazyLock<HashMap<[u8; 9], Moves>> = LazyLock::new(moves_of_every_board);

/// Pairs, and their distances by the plain lookup.
pub struct Workload<'a> {
    bench: &'a Bench,
    pairs: Pairs,
    distances: Vec<u8>,
}

/// A file of the first of those pairs.
pub struct Input<'a> {
    workload: &'a Workload<'a>,
    spelling: Spelling,
    pub file: PathBuf,
    pub records: usize,
}

impl<'a> Workload<'a> {
    /// 3x3 starts, of which half cannot reach their goal.
    pub fn any(bench: &'a Bench, goals: Draw) -> Self {
        Self::new(bench, Pairs::any(bench.bulk(), goals), &PlainTable::eight_puzzle())
    }

    /// Starts that all reach the default goal.
    pub fn solvable(bench: &'a Bench, table: &PlainTable) -> Result<Self> {
        Ok(Self::new(bench, Pairs::solvable(table.size, bench.bulk(), Draw::Solved)?, table))
    }

    fn new(bench: &'a Bench, pairs: Pairs, table: &PlainTable) -> Self {
        Self { bench, distances: table.answers(&pairs), pairs }
    }

    /// Replaces the last file of as many records, so the scratch space stays small.
    pub fn write(&self, spelling: Spelling, records: usize) -> Result<Input<'_>> {
        let file = self.bench.scratch(&format!("{records}-records"));
        spelling.write((&self.pairs, records), |start| &MOVES[start].solution, &file)?;
        Ok(Input { workload: self, spelling, file, records })
    }

    /// What a subcommand owes for a record, as text.
    fn answer(&self, subcommand: &str, record: usize) -> String {
        let moves = || &MOVES[&self.pairs.starts[9 * record..][..9]];
        match (subcommand, self.distances[record]) {
            ("hint", _) => moves().hint.clone(),
            ("solve", _) => moves().solution.clone(),
            ("check", distance) => format!("optimal {distance} {distance}"),
            (_, UNREACHABLE) => "-1".into(),
            (_, distance) => distance.to_string(),
        }
    }
}

impl Input<'_> {
    /// `command` is a subcommand with its options. It runs once, untimed, to have its answers checked.
    pub fn job(&self, command: &str) -> Result<(Job, PeakMemory)> {
        let job = self.reader(command)?.arg("-i").arg(&self.file);
        self.check(command, &job, 1).map(|memory| (job, memory))
    }

    /// As [`Input::job`], with `cat` piping this many copies of the file.
    pub fn piped_job(&self, command: &str, copies: usize) -> Result<(Job, PeakMemory)> {
        let job = self.reader(command)?.after_cat(&self.file, copies);
        self.check(command, &job, copies).map(|memory| (job, memory))
    }

    pub fn wc(&self) -> Job {
        count_lines().arg(&self.file)
    }

    pub fn describe(&self, command: &str) -> String {
        format!("`{command}`, {}", self.spelling.name)
    }

    fn reader(&self, command: &str) -> Result<Job> {
        let mut words = command.split(' ');
        let job = self.workload.bench.tilebase(words.next().unwrap_or_default())?;
        Ok(job.args(words).args(self.spelling.options))
    }

    /// In every format, a record's answer is the last field of its line.
    fn check(&self, command: &str, job: &Job, copies: usize) -> Result<PeakMemory> {
        let subcommand = command.split(' ').next().unwrap_or_default();
        let (fault, memory) = job.watch(|output| {
            let header = usize::from(command.contains("--format csv"));
            let mut lines = BufReader::with_capacity(1 << 16, output).lines().skip(header);
            for record in (0..self.records).cycle().take(copies * self.records) {
                let line = lines.next().ok_or(io::ErrorKind::UnexpectedEof)??;
                let expected = self.workload.answer(subcommand, record);
                if line.trim_end_matches('}').rsplit([',', ':']).next() != Some(&expected) {
                    return Ok(Some(format!("{line:?} for record {record}, not {expected}")));
                }
            }
            Ok(lines.next().map(|_| "too many lines".into()))
        })?;
        if let Some(fault) = fault {
            bail!("`{job}` gave {fault}");
        }
        Ok(memory)
    }
}

pub fn count_lines() -> Job {
    Job::new("wc").arg("-l")
}
