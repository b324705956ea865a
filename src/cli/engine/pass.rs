//! One pass over a stretch of text: read its records into batches, and have each answered.

use std::sync::Arc;

use super::{
    habit::{Habit, Pace},
    job::{Stop, Tally},
    plan::{Output, Plan, Totals},
    publisher::Complaint,
};
use crate::{
    Board, Error,
    cli::{
        failure::Failure,
        input::{
            BATCH_ROWS, Batch, Dialect, Example, Gathered, Origin, OwnFields, Problem, Record,
            Squeezed, Step, lines,
        },
        output::Renamed,
    },
};

/// All that passes share. Nothing in it changes during a run.
pub struct Setting<T> {
    pub plan: Plan<T>,
    pub dialect: Dialect,
    /// The goal of records that have none.
    pub goal: Board,
    pub keep_going: bool,
    pub bytes_to_learn: Option<usize>,
}

pub enum Ending {
    BadRecord(Complaint),
    Failure(Failure),
}

impl From<Stop> for Ending {
    fn from(stop: Stop) -> Self {
        Self::Failure(stop.into())
    }
}

/// What a pass leaves, to be published in its turn.
#[derive(Default)]
pub struct Pass {
    pub output: Output,
    pub complaints: Vec<Complaint>,
    pub ending: Option<Ending>,
    /// The bytes dealt with. The rest is an incomplete record.
    pub consumed: usize,
    /// The lines that end among those bytes.
    pub lines: u64,
    /// The habit to try first; after the pass, the one that last worked.
    pub habit: Option<Arc<Habit>>,
    pace: Pace,
    squeezed: Squeezed,
}

impl Pass {
    /// Answers the complete records of `text`, which must begin at a record.
    pub fn run<T: Tally>(
        &mut self,
        setting: &Setting<T>,
        text: &[u8],
        is_last: bool,
        totals: &mut Totals<T>,
    ) {
        self.output.bytes.clear();
        self.complaints.clear();
        self.consumed = 0;
        self.lines = 0;
        let mut runner = Runner {
            setting,
            pass: self,
            totals,
            text,
            counted: 0,
            gathered: Gathered::new(setting.goal.size()),
            renamed: Renamed::new(),
            scratch: Vec::new(),
        };
        let ending = runner.run(is_last);
        let flushed = runner.flush();
        runner.count_lines();
        self.ending = flushed.and(ending).err();
    }
}

struct Runner<'a, T> {
    setting: &'a Setting<T>,
    pass: &'a mut Pass,
    totals: &'a mut Totals<T>,
    text: &'a [u8],
    /// How far `pass.lines` has been brought.
    counted: usize,
    /// The records that the general reader has read, and that still lack their answers.
    gathered: Gathered,
    renamed: Renamed,
    scratch: Vec<u8>,
}

impl<T: Tally> Runner<'_, T> {
    fn run(&mut self, is_last: bool) -> Result<(), Ending> {
        let Setting { plan, dialect, goal, bytes_to_learn, .. } = self.setting;
        let mut reader = dialect.reader();
        self.take_shortcut()?;
        let mut previous_end = self.pass.consumed;
        while self.pass.consumed < self.text.len() {
            let (len, is_good) = match reader.next(&self.text[self.pass.consumed..], is_last) {
                Step::Incomplete => break,
                Step::Skip(len) => {
                    self.pass.consumed += len;
                    continue;
                }
                Step::Record { len, origin, record: Ok(ref record) } => {
                    self.gather(origin, record)?;
                    (len, true)
                }
                Step::Record { len, origin, record: Err(problem) } => {
                    self.refuse(origin, problem)?;
                    (len, false)
                }
                Step::Fatal(problem) => return Err(Ending::BadRecord(self.complain(problem))),
            };
            self.pass.consumed += len;

            // The known habit may go on after an odd record. If not, this one may begin another.
            if is_good
                && let Some(bytes_to_learn) = *bytes_to_learn
                && self.pass.pace.is_time_to_try()
            {
                let mut taken = self.take_shortcut()?;
                let (read, rest) = self.text.split_at(self.pass.consumed);
                let example = Example { dialect, text: &read[previous_end..], goal: *goal };
                if taken == 0
                    && rest.len() >= bytes_to_learn
                    && self.pass.pace.is_time_to_learn()
                    && let Some(habit) = Habit::learn(&example, &plan.writer)
                {
                    self.pass.habit = Some(habit);
                    taken = self.take_shortcut()?;
                }
                self.pass.pace.after_try(taken);
            }
            previous_end = self.pass.consumed;
        }
        self.totals.seen.absorb(reader.seen);
        Ok(())
    }

    #[inline]
    fn gather(&mut self, origin: Origin, record: &Record) -> Result<(), Ending> {
        let writer = &self.setting.plan.writer;
        self.totals.seen.own_goal |= record.goal.is_some();
        if let Err(message) = writer.admit(origin, record.moves) {
            return self.refuse(origin, message.into());
        }
        let renamed = writer.renamed(origin);
        if self.gathered.len() == BATCH_ROWS || renamed != self.renamed {
            self.flush()?;
            self.renamed = renamed;
        }
        let goal = record.goal.as_ref().unwrap_or(&self.setting.goal);
        let own_fields = writer.own_fields(origin, &mut self.scratch);
        self.gathered.push(
            &record.start,
            goal,
            writer.has_moves().then_some(record.moves),
            own_fields,
        );
        self.totals.used_default_goal |= record.goal.is_none();
        self.totals.first_pair.get_or_insert((record.start, *goal));
        Ok(())
    }

    /// Answers the gathered records. This must come before any other output.
    fn flush(&mut self) -> Result<(), Ending> {
        if self.gathered.len() == 0 {
            return Ok(());
        }
        let batch = (&self.gathered.batch(), &self.renamed);
        let (_, outcome) = self.setting.plan.answer(batch, &mut self.pass.output, self.totals);
        self.gathered.clear();
        Ok(outcome?)
    }

    /// Answers records for as long as they keep the habit, and counts them.
    fn take_shortcut(&mut self) -> Result<usize, Ending> {
        let Some(habit) = self.pass.habit.clone() else { return Ok(0) };
        let Habit { shape, cut, renamed } = &*habit;
        self.flush()?;
        self.count_lines();
        let mut records = 0;
        loop {
            let (text, wanted) = (&self.text[self.pass.consumed..], self.pass.pace.rows);
            let taken = shape.read(text, wanted, &mut self.pass.squeezed);
            if taken.pairs.is_empty() {
                return Ok(records);
            }
            let in_place = |cut| OwnFields::InPlace { text, ends: taken.ends, cut };
            let own_fields = cut.map_or(OwnFields::None, in_place);
            let batch = Batch { pairs: taken.pairs, moves: taken.moves, own_fields };
            let (answered, outcome) =
                self.setting.plan.answer((&batch, renamed), &mut self.pass.output, self.totals);

            self.pass.consumed += taken.ends.after(answered);
            self.counted = self.pass.consumed;
            self.pass.lines += answered as u64 * shape.lines;
            self.totals.used_default_goal |= answered > 0 && !shape.has_goal;
            self.pass.pace.after_batch(answered);
            records += answered;
            match outcome {
                Ok(()) if answered == wanted => {}
                // The general reader will tell whether anything is wrong with the next record.
                Ok(()) | Err(Stop::Library(Error::Batch(_))) => return Ok(records),
                Err(stop) => return Err(stop.into()),
            }
        }
    }

    #[cold]
    fn refuse(&mut self, origin: Origin, problem: Problem) -> Result<(), Ending> {
        let Setting { plan, keep_going, .. } = self.setting;
        let complaint = self.complain(problem);
        if !keep_going {
            return Err(Ending::BadRecord(complaint));
        }
        self.flush()?;
        let out = &mut self.pass.output.bytes;
        if plan.job.streams() && plan.writer.is_text() && !self.totals.is_empty() {
            out.push(b'\n');
        }
        plan.writer.write_error(out, origin, &complaint.message.cause);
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
}
