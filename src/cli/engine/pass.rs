//! One pass over a stretch of text: read its records and answer them.

use std::sync::Arc;

use super::{
    bulk::Bulk,
    job::{Job, Reply, Stop, Tally},
    publisher::Complaint,
};
use crate::{
    Board,
    batch::Kernel,
    cli::{
        console::Console,
        failure::Failure,
        input::{Dialect, Origin, Pattern, Problem, Record, Step, lines},
        output::{Question, Writer},
        tables::NamedTable,
    },
};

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

pub enum Ending {
    BadRecord(Complaint),
    Failure(Failure),
}

impl From<Failure> for Ending {
    fn from(failure: Failure) -> Self {
        Self::Failure(failure)
    }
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
        let bulk = Bulk::new(&plan.table, &plan.goal, plan.kernel, self.pattern.take());
        let mut runner = Runner { plan, pass: self, totals, text, counted: 0, bulk };
        let ending = runner.run(is_last);
        let flushed = runner.bulk.flush(&mut runner.pass.out).map_err(Ending::from);
        runner.count_lines();
        (self.pattern, self.ending) = (runner.bulk.pattern, flushed.and(ending).err());
    }
}

struct Runner<'a, J: Job> {
    plan: &'a Plan<J>,
    pass: &'a mut Pass,
    totals: &'a mut Totals<J::Tally>,
    text: &'a [u8],
    /// How far `pass.lines` has been brought.
    counted: usize,
    bulk: Bulk<'a>,
}

impl<J: Job> Runner<'_, J> {
    fn run(&mut self, is_last: bool) -> Result<(), Ending> {
        let mut reader = self.plan.dialect.reader();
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

            // The known pattern may go on after an odd line. If not, this record may begin a new one.
            if let Some(boards) = boards.filter(|_| self.bulk.is_time_to_try())
                && !self.run_pattern()?
            {
                let (example, rest) =
                    self.text[previous_end..].split_at(self.pass.consumed - previous_end);
                self.bulk.learn(&mut reader, example, rest, boards);
                self.run_pattern()?;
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
            self.bulk.defer(&question.start, &question.goal);
        } else {
            self.part_from_previous();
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

    /// Answers of several lines have an empty line between them.
    fn part_from_previous(&mut self) {
        let is_first = self.totals.records + self.totals.bad_records == 0;
        if self.plan.job.streams() && !is_first && matches!(self.plan.writer, Writer::Text { .. }) {
            self.pass.out.push(b'\n');
        }
    }

    #[cold]
    fn refuse(&mut self, origin: Origin, problem: Problem) -> Result<(), Ending> {
        let complaint = self.complain(problem);
        if !self.plan.keep_going {
            return Err(Ending::BadRecord(complaint));
        }
        self.bulk.flush(&mut self.pass.out)?;
        self.part_from_previous();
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

    /// Answers records for as long as they fit the pattern, and says whether any did.
    fn run_pattern(&mut self) -> Result<bool, Ending> {
        let records = self.bulk.run(&self.text[self.pass.consumed..], &mut self.pass.out)?;
        let Some(pattern) = self.bulk.pattern.clone().filter(|_| records > 0) else {
            return Ok(false);
        };
        self.count_lines();
        self.pass.consumed += records * pattern.width();
        self.counted = self.pass.consumed;
        self.pass.lines += records as u64 * pattern.lines;
        self.totals.records += records as u64;
        self.totals.used_default_goal |= !pattern.has_goal();
        Ok(true)
    }
}
