//! One pass over a stretch of text: read its records, and answer in batches those that a table holds.
//!
//! A pass may run ahead of its turn, and be thrown away. So it never searches or prints: it leaves a
//! gap in its output for each record that needs either.

use std::sync::{Arc, PoisonError};

use super::{
    job::{Findings, Question, Remarked, Tally},
    plan::Output,
    setting::Setting,
};
use crate::{
    AnyBoard, Board, Cells, Error, Shape,
    cli::{
        failure::{Failure, Message, excerpt},
        input::{
            BATCH_ROWS, Cursor, Example, Gathered, Origin, Pace, Problem, Record, Seen, Shortcut,
            Squeezed, Step, Stop, count_lines, line_around,
        },
        output::Lead,
    },
};

/// A pass stops once it holds this much output, since a row can be far longer than its record.
const MAX_HELD: usize = 1 << 20;

/// What has been answered.
#[derive(Default)]
pub struct Totals<T> {
    pub records: u64,
    pub bad_records: u64,
    pub any_reachable: bool,
    /// The first goal that stood in for a record's own.
    pub default_goal: Option<AnyBoard>,
    /// The first goal of all.
    pub first_goal: Option<AnyBoard>,
    /// Each with the line of its first record.
    pub remarks: Vec<Remarked<u64>>,
    pub seen: Seen,
    pub tally: T,
}

impl<T: Tally> Totals<T> {
    /// The lines of `later` count from `line`.
    pub fn absorb(&mut self, later: Self, line: u64) {
        self.records += later.records;
        self.bad_records += later.bad_records;
        self.any_reachable |= later.any_reachable;
        self.default_goal = self.default_goal.take().or(later.default_goal);
        self.first_goal = self.first_goal.take().or(later.first_goal);
        for remarked in later.remarks {
            remarked.at(line + remarked.first).add_to(&mut self.remarks);
        }
        self.seen.absorb(later.seen);
        self.tally.absorb(later.tally);
    }

    /// Counts records that come after all those so far. `line_of` gives a row's line.
    pub fn count(&mut self, records: usize, findings: Findings, line_of: impl Fn(usize) -> u64) {
        self.records += records as u64;
        self.any_reachable |= findings.any_reachable;
        for remarked in findings.remarks {
            remarked.at(line_of(remarked.first)).add_to(&mut self.remarks);
        }
    }
}

/// A line to show in a message, counted from 0 at the start of a pass.
pub struct Quote {
    pub line: u64,
    pub excerpt: String,
}

impl Quote {
    /// The line that `offset` lies in. `line` is the one where `text` begins.
    fn new(text: &[u8], offset: usize, line: u64) -> Self {
        let before = &text[..offset.min(text.len())];
        let shown = line_around(text, before.len());
        Self { line: line + count_lines(before), excerpt: excerpt(shown) }
    }
}

/// What is wrong with the input, and where.
pub struct Complaint {
    pub quote: Quote,
    pub message: Message,
}

impl Complaint {
    /// `text` is where the problem's offset counts from, and `line` is the line there.
    pub fn new(problem: Problem, text: &[u8], line: u64) -> Self {
        let text = &text[..problem.quotable.min(text.len())];
        Self { quote: Quote::new(text, problem.offset, line), message: problem.message }
    }
}

/// A record whose row is missing from a pass's output.
pub enum Gap {
    /// The next of the pass's questions, with its size if it takes a search.
    Question {
        quote: Quote,
        searched: Option<Shape>,
    },
    Bad(Complaint, Lead),
}

pub enum Ending {
    BadInput(Complaint),
    Failure(Failure),
}

impl<E: Into<Failure>> From<E> for Ending {
    fn from(error: E) -> Self {
        Self::Failure(error.into())
    }
}

/// What a pass leaves, to be published in its turn.
#[derive(Default)]
pub struct Pass<T> {
    pub output: Output,
    /// Each with its place in the output.
    pub gaps: Vec<(usize, Gap)>,
    pub questions: Vec<(Question, Lead)>,
    pub totals: Totals<T>,
    pub ending: Option<Ending>,
    /// The bytes dealt with. The rest is an incomplete record, unless the pass is full.
    pub consumed: usize,
    pub is_full: bool,
    /// The lines that end among those bytes.
    pub lines: u64,
    /// The one to try first; after the pass, the one that last worked.
    pub shortcut: Option<Arc<Shortcut>>,
    pace: Pace,
    squeezed: Squeezed,
    /// The records that the general reader has read, and that still lack their answers.
    gathered: Gathered,
}

impl<T: Tally> Pass<T> {
    /// Reads the complete records of `text`, which must begin at a record.
    pub fn run(&mut self, setting: &Setting<T>, text: &[u8], is_last: bool) {
        self.output.rows.clear();
        self.gaps.clear();
        self.questions.clear();
        self.totals = Totals::default();
        (self.consumed, self.lines, self.is_full) = (0, 0, false);
        let mut runner = Runner {
            setting,
            pass: self,
            text,
            counted: 0,
            latest: None,
            held: 0,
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
    pass: &'a mut Pass<T>,
    text: &'a [u8],
    /// How far `pass.lines` has been brought.
    counted: usize,
    /// How the latest record was dealt with.
    latest: Option<Way>,
    /// The bytes that have been set aside for records until their rows are written.
    held: usize,
    scratch: Vec<u8>,
}

/// How the records of one size are dealt with.
struct Way {
    shape: Shape,
    default_goal: Result<AnyBoard, Message>,
    is_slow: bool,
    is_batched: bool,
}

impl<T: Tally> Runner<'_, T> {
    fn run(&mut self, is_last: bool) -> Result<(), Ending> {
        let Setting { run, dialect, .. } = self.setting;
        // The shortcut counts no lines of skipped text, and takes no answers from another file.
        let is_plain = !run.options.skip_text && run.answer_file.is_none();
        let bytes_to_learn = run.tuning.bytes_to_learn.filter(|_| is_plain);
        let mut reader = dialect.reader();
        self.take_shortcut()?;
        let mut previous_end = self.pass.consumed;
        while self.pass.consumed < self.text.len() && !self.pass.is_full {
            let mut cursor = Cursor::new(&self.text[self.pass.consumed..], is_last);
            let is_good = match reader.next(&mut cursor) {
                Err(Stop::NeedMore) => break,
                Err(Stop::Problem(problem)) => {
                    return Err(Ending::BadInput(self.complain(problem)));
                }
                Ok(None) => None,
                Ok(Some(Step { origin, ref record })) => {
                    Some(self.take(origin, record.as_ref(), cursor.offset())?)
                }
            };
            self.pass.consumed += cursor.offset();
            reader.seen.text_lines += cursor.text_lines;
            let Some(is_good) = is_good else { continue };
            self.pass.is_full = self.held + self.pass.output.rows.bytes().len() > MAX_HELD;
            if is_good
                && let Some(bytes_to_learn) = bytes_to_learn
                && self.pass.pace.is_time_to_try()
            {
                self.try_shortcut(previous_end, bytes_to_learn)?;
            }
            previous_end = self.pass.consumed;
        }
        self.pass.totals.seen.absorb(reader.seen);
        Ok(())
    }

    /// Deals with the next `len` bytes, which are a record, and tells whether it was a good one.
    #[inline]
    fn take(
        &mut self,
        origin: Origin,
        record: Result<&Record, &Problem>,
        len: usize,
    ) -> Result<bool, Ending> {
        let given = self.given_answer(len)?;
        let problem = match record {
            Ok(record) => {
                self.choose_way(record.start.shape())?;
                match self.gather(
                    origin,
                    record,
                    given.as_deref().or(record.moves.as_deref()),
                    len,
                )? {
                    Ok(()) => return Ok(true),
                    Err(message) => Problem::at(0, message).within(len),
                }
            }
            Err(problem) => problem.clone(),
        };
        self.refuse(origin, problem).map(|()| false)
    }

    /// The next line of `--answers`.
    #[inline]
    fn given_answer(&mut self, len: usize) -> Result<Option<Vec<u8>>, Ending> {
        let Some(file) = &self.setting.run.answer_file else { return Ok(None) };
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        match file.next()? {
            None => {
                Err(Ending::BadInput(self.complain(Problem::at(0, file.too_few()).within(len))))
            }
            line => Ok(line),
        }
    }

    #[inline]
    fn choose_way(&mut self, shape: Shape) -> Result<(), Ending> {
        if self.latest.as_ref().is_none_or(|way| way.shape != shape) {
            self.flush()?;
            let Setting { run, plan, .. } = self.setting;
            let is_slow = plan.tablebase.strategy(shape)?.is_slow();
            let is_batched = !is_slow
                && run.tuning.batches
                && plan.writer.takes_batches()
                && !plan.job.streams(shape);
            self.latest =
                Some(Way { shape, default_goal: (run.goal_for)(shape), is_slow, is_batched });
        }
        Ok(())
    }

    /// Adds a record to the batch or to the questions, unless it turns out to be a bad one.
    #[inline]
    fn gather(
        &mut self,
        origin: Origin,
        record: &Record,
        moves: Option<&[u8]>,
        len: usize,
    ) -> Result<Result<(), Message>, Ending> {
        let writer = &self.setting.plan.writer;
        let renamed = writer.renamed(origin);
        if self.pass.gathered.len() == BATCH_ROWS || renamed != self.pass.gathered.renamed {
            self.flush()?;
            self.pass.gathered.renamed = renamed;
        }
        let Way { default_goal, is_slow, is_batched, .. } =
            self.latest.as_ref().expect("a chosen way");
        let totals = &mut self.pass.totals;
        totals.seen.own_goal |= record.goal.is_some();
        let goal = match (&record.goal, default_goal) {
            (Some(goal), _) => goal,
            (None, Ok(goal)) => {
                totals.default_goal.get_or_insert_with(|| goal.clone());
                goal
            }
            (None, Err(message)) => return Ok(Err(message.clone())),
        };
        if let Err(message) = writer.admit(origin, moves.unwrap_or_default()) {
            return Ok(Err(message));
        }
        totals.first_goal.get_or_insert_with(|| goal.clone());
        if *is_batched {
            let own_fields = writer.own_fields(origin, &mut self.scratch);
            self.held += own_fields.map_or(0, <[u8]>::len);
            let moves = writer.has_moves().then_some(moves);
            self.pass.gathered.push(self.pass.consumed, &record.start, goal, moves, own_fields);
        } else {
            let (start, goal) = (record.start.clone(), goal.clone());
            self.defer(
                origin,
                Question { start, goal, moves: moves.map(Vec::from) },
                *is_slow,
                len,
            );
        }
        Ok(Ok(()))
    }

    /// Nothing is gathered, since the size is not one that is batched.
    #[cold]
    fn defer(&mut self, origin: Origin, question: Question, is_slow: bool, len: usize) {
        self.count_lines();
        let quote = Quote::new(&self.text[self.pass.consumed..][..len], 0, self.pass.lines);
        let Question { start, goal, moves } = &question;
        let lead = self.setting.plan.writer.lead(origin, Some((start, goal, moves.as_deref())));
        self.held += lead.len() + size_of::<Question>() + 2 * size_of_val(start.cells());
        self.pass.gaps.push((
            self.pass.output.rows.bytes().len(),
            Gap::Question { quote, searched: is_slow.then(|| start.shape()) },
        ));
        self.pass.questions.push((question, lead));
    }

    #[cold]
    fn refuse(&mut self, origin: Origin, problem: Problem) -> Result<(), Ending> {
        self.flush()?;
        let complaint = self.complain(problem);
        if !self.setting.run.options.keep_going {
            return Err(Ending::BadInput(complaint));
        }
        let lead = self.setting.plan.writer.lead(origin, None);
        self.held += lead.len();
        self.pass.gaps.push((self.pass.output.rows.bytes().len(), Gap::Bad(complaint, lead)));
        Ok(())
    }

    /// Answers the gathered records. This must come before any other output.
    fn flush(&mut self) -> Result<(), Ending> {
        let Pass { gathered, output, totals, .. } = self.pass;
        if gathered.len() == 0 {
            return Ok(());
        }
        let (answered, findings, outcome) =
            self.setting.plan.look_up(&gathered.batch(), output, &mut totals.tally);
        // Rows come in order, so only a remark that is new to this pass needs its lines counted.
        let is_news = findings
            .remarks
            .iter()
            .any(|remarked| totals.remarks.iter().all(|known| known.remark != remarked.remark));
        totals.count(answered, findings, |row| match is_news {
            true => count_lines(&self.text[..gathered.offset(row)]),
            false => u64::MAX,
        });
        gathered.clear();
        Ok(outcome?)
    }

    /// The known shortcut may go on after an odd record. If not, that record, which lies from
    /// `example` on, may teach another.
    fn try_shortcut(&mut self, example: usize, bytes_to_learn: usize) -> Result<(), Ending> {
        let Setting { dialect, plan, .. } = self.setting;
        let mut taken = self.take_shortcut()?;
        let (read, rest) = self.text.split_at(self.pass.consumed);
        if taken == 0
            && rest.len() >= bytes_to_learn
            && self.pass.pace.is_time_to_learn()
            && let Some(Way { default_goal: Ok(goal), is_batched: true, .. }) = &self.latest
            && let Some(goal) = Board::of(goal)
            && let example = (Example { dialect, text: &read[example..], goal })
            && let Some(shortcut) = example.learn(|origin| plan.writer.echo(origin, example.text))
        {
            self.pass.shortcut = Some(Arc::new(shortcut));
            taken = self.take_shortcut()?;
        }
        self.pass.pace.after_try(taken);
        Ok(())
    }

    /// Answers records for as long as they fit the shortcut, and counts them.
    fn take_shortcut(&mut self) -> Result<usize, Ending> {
        let Some(shortcut) = self.pass.shortcut.clone() else { return Ok(0) };
        self.flush()?;
        self.count_lines();
        let Pass { output, totals, consumed, lines, pace, squeezed, .. } = self.pass;
        let mut records = 0;
        loop {
            let wanted = pace.rows;
            let (batch, ends) = shortcut.read(&self.text[*consumed..], wanted, squeezed);
            if batch.pairs.is_empty() {
                return Ok(records);
            }
            let (answered, findings, outcome) =
                self.setting.plan.look_up(&batch, output, &mut totals.tally);
            totals.count(answered, findings, |row| *lines + shortcut.line_of(row));

            *consumed += ends.after(answered);
            *lines += answered as u64 * shortcut.lines;
            self.counted = *consumed;
            pace.after_batch(answered);
            records += answered;
            match outcome {
                Ok(()) if answered == wanted => {}
                // The general reader will tell whether anything is wrong with the next record.
                Ok(()) | Err(Error::Batch(_)) => return Ok(records),
                Err(error) => return Err(error.into()),
            }
        }
    }

    fn complain(&mut self, problem: Problem) -> Complaint {
        self.count_lines();
        Complaint::new(problem, &self.text[self.pass.consumed..], self.pass.lines)
    }

    fn count_lines(&mut self) {
        self.pass.lines += count_lines(&self.text[self.counted..self.pass.consumed]);
        self.counted = self.pass.consumed;
    }
}
