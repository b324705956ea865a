//! The two ways from records to rows of output: a batch is looked up, and any other record is
//! answered on its own. Either way, the job fills the columns and the writer prints them.

use std::{
    fmt::{self, Display, Write},
    ops::ControlFlow,
    sync::Arc,
};

use super::job::{Answers, Findings, Job, Question, Stream, Tally};
use crate::{
    Cells, Error, Tablebase,
    cli::{
        failure::Failure,
        input::Batch,
        output::{Buffer, Column, Lead, Writer},
    },
};

/// Past this length, the rows of a job that streams are written out.
const SPILL_LEN: usize = 1 << 16;

/// What answers records. Nothing in it changes while an input is read.
pub struct Plan<T> {
    pub job: Arc<dyn Job<Tally = T>>,
    pub tablebase: Tablebase,
    pub writer: Writer,
    /// Whether `--bounds` was given.
    pub allows_bounds: bool,
}

/// Rows that have not been published yet, and room to make them in.
#[derive(Default)]
pub struct Output {
    pub rows: Buffer,
    columns: Vec<Column>,
}

/// What became of one record that was answered on its own.
pub struct Answered<T> {
    /// Its row, unless that has been streamed.
    pub row: Vec<u8>,
    pub findings: Findings,
    pub tally: T,
}

impl<T: Tally> Plan<T> {
    /// Answers a batch as far as it can. Gives the number of records answered, and why not more.
    pub fn look_up(
        &self,
        batch: &Batch,
        output: &mut Output,
        tally: &mut T,
    ) -> (usize, Findings, Result<(), Error>) {
        let Output { rows, columns } = output;
        if columns.is_empty() {
            *columns = self.writer.columns();
        }
        // A lone column of text is the output itself, so the job may as well write it there.
        let is_direct = self.writer.is_bare_column();
        if is_direct {
            columns[0].swap_text(rows);
        }
        let mut answers = Answers::new(columns, self.allows_bounds, None);
        let outcome = self.job.look_up(&self.tablebase, batch, &mut answers, tally);
        let findings = answers.finish();
        let answered = columns.iter().map(Column::len).min().unwrap_or(0);
        if is_direct {
            columns[0].swap_text(rows);
        } else {
            self.writer.write_batch(rows, batch, answered, columns);
        }
        columns.iter_mut().for_each(Column::clear);
        (answered, findings, outcome)
    }

    /// Answers each record on its own, and hands it to `take` in order, as soon as it is there. The
    /// rows of a job that streams go to `write` before that.
    pub fn answer_each(
        &self,
        records: &[(Question, Lead)],
        write: &dyn Fn(&[u8]) -> Result<(), Failure>,
        take: &mut dyn FnMut(Result<Answered<T>, Error>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let streams = |(question, _): &(Question, Lead)| self.job.streams(question.start.shape());
        for records in records.chunk_by(|a, b| streams(a) == streams(b)) {
            if streams(&records[0]) {
                records.iter().try_for_each(|record| take(self.stream(record, write)?))?;
                continue;
            }
            let mut taken = Ok(());
            let outcome = self.tablebase.in_order(
                records.len(),
                |tablebase, row| self.answer(tablebase, &records[row], None),
                |_, answered| {
                    taken = take(answered);
                    if taken.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                },
            );
            taken?;
            outcome?;
        }
        Ok(())
    }

    fn stream(
        &self,
        record: &(Question, Lead),
        write: &dyn Fn(&[u8]) -> Result<(), Failure>,
    ) -> Result<Result<Answered<T>, Error>, Failure> {
        let mut out = Spill { held: Vec::new(), write, written: Ok(()) };
        let mut stream = |first: &dyn Display, columns: &mut [Column], drawing: &dyn Display| {
            columns[0].push("");
            let gap = self.writer.write_one(&mut out.held, &record.1, columns);
            columns[0].clear();
            let rest = out.held.split_off(gap);
            write!(out, "{first}").map_err(|_| Error::Interrupted)?;
            out.held.extend(rest);
            write!(out, "{drawing}").map_err(|_| Error::Interrupted)
        };
        let answered = self.answer(&self.tablebase, record, Some(&mut stream));
        out.written.and_then(|()| write(&out.held)).map(|()| answered)
    }

    fn answer(
        &self,
        tablebase: &Tablebase,
        (question, lead): &(Question, Lead),
        stream: Option<Stream>,
    ) -> Result<Answered<T>, Error> {
        let (mut columns, mut tally, mut row) = (self.writer.columns(), T::default(), Vec::new());
        // The cast shortens the closure's lifetime to that of the columns.
        let stream = stream.map(|stream| stream as Stream);
        let mut answers = Answers::new(&mut columns, self.allows_bounds, stream);
        self.job.answer(tablebase, question, &mut answers, &mut tally)?;
        let findings = answers.finish();
        if columns[0].len() > 0 {
            self.writer.write_one(&mut row, lead, &columns);
        }
        Ok(Answered { row, findings, tally })
    }
}

/// Output that is written out whenever it has grown long.
struct Spill<'a> {
    held: Vec<u8>,
    write: &'a dyn Fn(&[u8]) -> Result<(), Failure>,
    written: Result<(), Failure>,
}

impl Write for Spill<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.held.extend_from_slice(text.as_bytes());
        if self.held.len() > SPILL_LEN && self.written.is_ok() {
            self.written = (self.write)(&self.held);
            self.held.clear();
        }
        self.written.as_ref().map_err(|_| fmt::Error).copied()
    }
}
