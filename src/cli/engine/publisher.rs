//! Writes out what a pass has left, and fills its gaps: this is where searches run, and where bad
//! records are reported. It knows what line of the input the output has come to.

use std::{
    cell::RefCell,
    mem,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use super::{
    job::{Question, Tally},
    meter::Meter,
    pass::{Complaint, Ending, Gap, Pass, Quote, Totals},
    plan::Answered,
    setting::Setting,
};
use crate::{
    Cells, Error,
    cli::{
        console::Console,
        failure::{Failure, Message, Place, excerpt},
        input::Source,
        output::Lead,
        tables::unproved,
    },
};

/// Searches that have taken this many nodes in all are worth a word on the table that they lack.
const MANY_NODES: usize = 1_000_000;

const MAX_HELD: usize = 1 << 13;

pub struct Publisher {
    console: Console,
    pub input: String,
    /// The number of the next line.
    line: u64,
    pub meter: Arc<Meter>,
    /// Short rows, until there are enough for a write, or anything else is to be awaited or said.
    held: RefCell<Vec<u8>>,
}

impl Publisher {
    pub fn new(source: &Source, console: Console) -> Self {
        let meter = Arc::new(Meter::new(source, console.clone()));
        Self { console, input: source.name.clone(), line: 1, meter, held: RefCell::default() }
    }

    pub fn position(&self) -> String {
        format!("{}, line {}", self.input, self.line)
    }

    pub fn pass_lines(&mut self, lines: u64) {
        self.line += lines;
    }

    pub fn locate(&self, Complaint { quote, message }: Complaint) -> Message {
        let Quote { line, excerpt } = quote;
        message.at(Place { input: self.input.clone(), line: self.line + line, excerpt })
    }

    /// Takes the next pass in order, and adds it to `totals`.
    pub fn publish<T: Tally>(
        &mut self,
        setting: &Setting<T>,
        pass: &mut Pass<T>,
        totals: &mut Totals<T>,
    ) -> Result<(), Failure> {
        totals.absorb(mem::take(&mut pass.totals), self.line);
        if let Some(goal) = &totals.default_goal
            && self.console.attended
            && !setting.run.told.default_goal.swap(true, Relaxed)
        {
            let goal = excerpt(format!("{goal:#}").as_bytes());
            self.note(format!("the goal is {goal}; choose another with --goal"));
        }

        let (output, gaps) = (pass.output.rows.bytes(), pass.gaps.drain(..));
        let filler = Filler { publisher: self, setting, totals, output, written: 0, gaps };
        let filled = filler.fill_all(&pass.questions);
        self.flush().and(filled)?;

        match pass.ending.take() {
            Some(Ending::BadInput(complaint)) => return Err(self.locate(complaint).into()),
            Some(Ending::Failure(failure)) => return Err(failure),
            None => self.pass_lines(pass.lines),
        }
        Ok(())
    }

    fn write(&self, rows: &[u8]) -> Result<(), Failure> {
        if self.held.borrow().len() + rows.len() <= MAX_HELD {
            self.held.borrow_mut().extend_from_slice(rows);
            return Ok(());
        }
        self.flush().and_then(|()| self.send(rows))
    }

    fn flush(&self) -> Result<(), Failure> {
        let mut held = self.held.borrow_mut();
        let sent = self.send(&held);
        held.clear();
        sent
    }

    fn send(&self, rows: &[u8]) -> Result<(), Failure> {
        if self.console.answers_on_terminal && !rows.is_empty() {
            self.meter.suspend(|| self.console.write(rows))
        } else {
            self.console.write(rows)
        }
    }

    fn note(&self, note: String) {
        self.meter.suspend(|| self.console.note(note));
    }
}

/// A thread that waits for input may outlive the run, and keep the meter alive.
impl Drop for Publisher {
    fn drop(&mut self) {
        self.meter.clear();
    }
}

/// Goes through a pass's output from gap to gap. No row waits for a search, so an interrupted run has
/// written all that it could.
struct Filler<'a, T> {
    publisher: &'a Publisher,
    setting: &'a Setting<T>,
    totals: &'a mut Totals<T>,
    output: &'a [u8],
    written: usize,
    gaps: std::vec::Drain<'a, (usize, Gap)>,
}

impl<T: Tally> Filler<'_, T> {
    fn fill_all(mut self, questions: &[(Question, Lead)]) -> Result<(), Failure> {
        let Self { publisher, setting, .. } = self;
        let (mut unanswered, mut quote) = (questions.iter(), self.advance()?);
        setting.plan.answer_each(questions, &|rows| publisher.write(rows), &mut |answered| {
            let gap = quote.take().zip(unanswered.next()).expect("a gap for each question");
            self.fill(gap, answered)?;
            quote = self.advance()?;
            Ok(())
        })
    }

    /// Writes all that comes before the next question, and gives that question's line.
    fn advance(&mut self) -> Result<Option<Quote>, Failure> {
        let Self { publisher, setting, .. } = *self;
        while let Some((place, gap)) = self.gaps.next() {
            publisher.write(&self.output[mem::replace(&mut self.written, place)..place])?;
            if setting.plan.writer.has_paragraphs()
                && setting.run.told.paragraph.swap(true, Relaxed)
            {
                publisher.write(b"\n")?;
            }
            match gap {
                Gap::Bad(complaint, lead) => self.refuse(complaint, &lead)?,
                Gap::Question { quote, searched } => {
                    if let Some(shape) = searched {
                        publisher.flush()?;
                        let advice = || setting.run.tables.advice(shape);
                        publisher.meter.begin_search(publisher.line + quote.line, advice);
                    }
                    return Ok(Some(quote));
                }
            }
        }
        publisher.write(&self.output[self.written..]).map(|()| None)
    }

    fn fill(
        &mut self,
        (quote, (question, lead)): (Quote, &(Question, Lead)),
        answered: Result<Answered<T>, Error>,
    ) -> Result<(), Failure> {
        let Self { publisher, setting: Setting { run, .. }, .. } = *self;
        let generate = || run.tables.advice(question.start.shape());
        match answered {
            Ok(Answered { row, findings, tally }) => {
                publisher.write(&row)?;
                let nodes = findings.nodes.min(MANY_NODES as u64 + 1) as usize;
                if nodes > 0
                    && let Some(generate) = generate()
                    && let before = run.told.nodes_without_table.fetch_add(nodes, Relaxed)
                    && (before..before + nodes).contains(&MANY_NODES)
                {
                    publisher.note(format!("these searches would be faster after {generate}"));
                }
                self.totals.count(1, findings, |_| publisher.line + quote.line);
                self.totals.tally.absorb(tally);
                Ok(())
            }
            Err(Error::Unproved { lower, upper }) => {
                self.refuse(Complaint { quote, message: unproved(lower, upper, generate()) }, lead)
            }
            Err(error) => Err(error.into()),
        }
    }

    fn refuse(&mut self, complaint: Complaint, lead: &Lead) -> Result<(), Failure> {
        let Self { publisher, setting: Setting { run, plan, .. }, .. } = *self;
        let message = publisher.locate(complaint);
        if !run.options.keep_going {
            return Err(message.into());
        }
        self.totals.bad_records += 1;
        let written = publisher
            .write(&plan.writer.error_row(lead, &message.cause))
            .and_then(|()| publisher.flush());
        publisher.meter.suspend(|| publisher.console.error(message));
        written
    }
}
