//! One pass over a stretch of text: read its records and answer them.

use std::{hint::select_unpredictable, sync::Arc};

use super::job::{Job, Reply, Stop, Tally};
use crate::{
    Board, UNREACHABLE,
    batch::Kernel,
    cli::{
        console::Console,
        failure::{Failure, Message, excerpt},
        input::{Dialect, Origin, Pattern, Problem, Reader, Record, Step, lines},
        output::{Question, Writer, write_distances},
        tables::NamedTable,
    },
    index,
    table::Entries,
};

/// The most records that the general reader takes between two tries at the fast path.
const MAX_BACKOFF: usize = 1024;

/// All that passes share. Nothing in it changes during a run.
pub struct Plan<J> {
    pub job: J,
    pub dialect: Dialect,
    pub table: NamedTable,
    pub goal: Board,
    pub writer: Writer,
    pub keep_going: bool,
    /// Whether the output is just a distance on each line, so that lookups can be made in bulk.
    pub writes_distances: bool,
    /// `None` rules out the fast path.
    pub kernel: Option<Kernel>,
    pub console: Console,
}

/// A bad record, with its line counted from 0 at the start of the pass.
pub struct Complaint {
    pub line: u64,
    pub excerpt: String,
    pub message: Message,
}

impl Complaint {
    /// `text` is where the problem's offset counts from, and `line` is the line there.
    pub fn new(problem: Problem, text: &[u8], line: u64) -> Self {
        let before = &text[..problem.offset.min(text.len())];
        let shown = lines::rest_of_line(&text[lines::last_start(before)..]);
        Self {
            line: line + lines::count(before),
            excerpt: excerpt(shown),
            message: problem.message,
        }
    }
}

pub enum Ending {
    BadRecord(Complaint),
    Failure(Failure),
}

/// What has been answered.
#[derive(Default)]
pub struct Totals<T> {
    pub records: u64,
    pub bad_records: u64,
    pub used_default_goal: bool,
    /// The last start and goal that the general reader saw.
    pub last_pair: Option<(Board, Board)>,
    pub tally: T,
}

impl<T: Tally> Totals<T> {
    pub fn absorb(&mut self, later: Self) {
        self.records += later.records;
        self.bad_records += later.bad_records;
        self.used_default_goal |= later.used_default_goal;
        self.last_pair = later.last_pair.or(self.last_pair);
        self.tally.absorb(later.tally);
    }
}

/// What a pass leaves, to be published in its turn.
#[derive(Default)]
pub struct Pass {
    pub out: Vec<u8>,
    pub complaints: Vec<Complaint>,
    pub ending: Option<Ending>,
    /// The bytes dealt with. The rest is an incomplete record.
    pub consumed: usize,
    /// The lines that end among those bytes.
    pub lines: u64,
    /// The pattern to try first; after the pass, the one that last worked.
    pub pattern: Option<Arc<Pattern>>,
}

impl Pass {
    /// Answers the complete records of `text`, which must begin at a record.
    pub fn run<J: Job>(
        &mut self,
        plan: &Plan<J>,
        text: &[u8],
        is_last: bool,
        totals: &mut Totals<J::Tally>,
    ) {
        self.out.clear();
        self.complaints.clear();
        (self.consumed, self.lines) = (0, 0);
        let mut runner =
            Runner { plan, pass: self, totals, text, counted: 0, deferred: Vec::new() };
        let ending = runner.run(is_last);
        let ending = runner.look_up_deferred().and(ending).err();
        runner.count_lines();
        self.ending = ending;
    }
}

struct Runner<'a, J: Job> {
    plan: &'a Plan<J>,
    pass: &'a mut Pass,
    totals: &'a mut Totals<J::Tally>,
    text: &'a [u8],
    /// How far `pass.lines` has been brought.
    counted: usize,
    /// The entries that records are waiting for, and whether each is reachable.
    deferred: Vec<(usize, bool)>,
}

impl<J: Job> Runner<'_, J> {
    fn run(&mut self, is_last: bool) -> Result<(), Ending> {
        let mut reader = self.plan.dialect.reader();
        let (mut wait, mut backoff) = (0, 1);
        self.run_pattern()?;
        let mut previous_end = self.pass.consumed;
        while self.pass.consumed < self.text.len() {
            let (len, origin, record) = match reader.next(&self.text[self.pass.consumed..], is_last)
            {
                Step::Incomplete => break,
                Step::Skip(len) => {
                    self.pass.consumed += len;
                    continue;
                }
                Step::Record { len, origin, record } => (len, origin, record),
                Step::Fatal(problem) => return Err(Ending::BadRecord(self.complain(problem))),
            };
            let boards = record.as_ref().ok().map(|record| (record.start, record.goal));
            match record.and_then(|record| Ok(self.plan.writer.admit(origin).map(|()| record)?)) {
                Ok(record) => self.answer(origin, record)?,
                Err(problem) => self.refuse(origin, problem)?,
            }
            self.pass.consumed += len;

            if wait > 0 {
                wait -= 1;
            } else if let (Some(_), Some(boards)) = (self.plan.kernel, boards) {
                let has_run = self.try_fast_path(&mut reader, previous_end, boards)?;
                (wait, backoff) =
                    if has_run { (0, 1) } else { (backoff, MAX_BACKOFF.min(2 * backoff)) };
            }
            previous_end = self.pass.consumed;
        }
        Ok(())
    }

    #[inline]
    fn answer(&mut self, origin: Origin, record: Record) -> Result<(), Ending> {
        let Plan { job, table, writer, console, .. } = self.plan;
        let question = Question {
            start: record.start,
            goal: record.goal.unwrap_or(self.plan.goal),
            moves: record.moves,
        };
        if self.plan.writes_distances {
            self.deferred.push(index::locate(&question.start, &question.goal));
        } else {
            let stream = job.streams().then_some(console);
            let mut reply =
                Reply { writer, origin, question: &question, out: &mut self.pass.out, stream };
            job.answer(&table.lazy, &question, &mut self.totals.tally, &mut reply).map_err(
                |stop| match stop {
                    Stop::Table(error) => Ending::Failure(table.blame(&error)),
                    Stop::Output(failure) => Ending::Failure(failure),
                },
            )?;
        }
        self.totals.records += 1;
        self.totals.used_default_goal |= record.goal.is_none();
        self.totals.last_pair = Some((question.start, question.goal));
        Ok(())
    }

    /// Lookups made together wait for their cache misses together. This must precede any other output.
    fn look_up_deferred(&mut self) -> Result<(), Ending> {
        if self.deferred.is_empty() {
            return Ok(());
        }
        let (table, mut distances) = (&self.plan.table, Vec::with_capacity(self.deferred.len()));
        let looked_up = self.deferred.drain(..).try_for_each(|(index, reachable)| {
            table
                .lazy
                .entry(index)
                .map(|entry| distances.push(select_unpredictable(reachable, entry, UNREACHABLE)))
        });
        write_distances(&mut self.pass.out, &distances);
        looked_up.map_err(|error| Ending::Failure(table.blame(&error)))
    }

    #[cold]
    fn refuse(&mut self, origin: Origin, problem: Problem) -> Result<(), Ending> {
        let complaint = self.complain(problem);
        if !self.plan.keep_going {
            return Err(Ending::BadRecord(complaint));
        }
        self.look_up_deferred()?;
        self.plan.writer.write(&mut self.pass.out, origin, Err(&complaint.message.cause));
        self.pass.complaints.push(complaint);
        self.totals.bad_records += 1;
        Ok(())
    }

    fn complain(&mut self, problem: Problem) -> Complaint {
        self.count_lines();
        Complaint::new(problem, &self.text[self.pass.consumed..], self.pass.lines)
    }

    fn count_lines(&mut self) {
        self.pass.lines += lines::count(&self.text[self.counted..self.pass.consumed]);
        self.counted = self.pass.consumed;
    }

    /// Tries the known pattern, and then that of the record just read, which began at `record_start`.
    fn try_fast_path(
        &mut self,
        reader: &mut Reader,
        record_start: usize,
        (start, goal): (Board, Option<Board>),
    ) -> Result<bool, Ending> {
        if self.run_pattern()? {
            return Ok(true);
        }
        let (example, rest) = self.text[record_start..].split_at(self.pass.consumed - record_start);
        if !Pattern::may_repeat(example.len(), rest) {
            return Ok(false);
        }
        self.pass.pattern = Pattern::learn(reader, example, start, goal).map(Arc::new);
        self.run_pattern()
    }

    /// Answers records for as long as they fit the pattern. Says whether that was worth the trouble.
    fn run_pattern(&mut self) -> Result<bool, Ending> {
        let (Some(kernel), Some(pattern)) = (self.plan.kernel, self.pass.pattern.clone()) else {
            return Ok(false);
        };
        if !Pattern::may_repeat(pattern.width(), &self.text[self.pass.consumed..]) {
            return Ok(false);
        }
        self.look_up_deferred()?;
        let entries = self.plan.table.whole().map_err(Ending::Failure)?.entries();
        self.count_lines();
        let mut distances = [0; 4096];
        let mut records = 0;
        loop {
            let answered = pattern.answer(
                kernel,
                entries,
                &self.plan.goal,
                &self.text[self.pass.consumed..],
                &mut distances,
            );
            write_distances(&mut self.pass.out, &distances[..answered]);
            self.pass.consumed += answered * pattern.width();
            records += answered;
            if answered < distances.len() {
                break;
            }
        }
        self.counted = self.pass.consumed;
        self.pass.lines += records as u64 * pattern.lines;
        self.totals.records += records as u64;
        self.totals.used_default_goal |= records > 0 && !pattern.has_goal();
        Ok(records >= Pattern::WORTHWHILE)
    }
}
