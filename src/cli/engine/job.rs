//! What a command that answers records has to supply.

use crate::{
    Error, Tablebase,
    cli::{
        console::Console,
        failure::Failure,
        input::Batch,
        output::{Column, Renamed, Schema, Writer},
    },
};

/// Past this length, the output of a streaming job is written out.
const SPILL_LEN: usize = 1 << 16;

pub trait Job: Send + Sync + 'static {
    /// What the job remembers about the records that it has answered.
    type Tally: Tally;

    fn schema(&self) -> Schema;

    /// Whether one answer can be very long. Such a job runs on one thread, and answers through
    /// [`Reply::stream`].
    fn streams(&self) -> bool {
        false
    }

    /// Adds a line for each record to each of the reply's columns. Before it fails, it adds those of
    /// the records that it did answer.
    fn answer(
        &self,
        tablebase: &Tablebase,
        batch: &Batch,
        reply: &mut Reply,
        tally: &mut Self::Tally,
    ) -> Result<(), Stop>;
}

pub trait Tally: Default + Send + 'static {
    /// Adds the tally of the records that come next.
    fn absorb(&mut self, later: Self);
}

impl Tally for () {
    fn absorb(&mut self, (): ()) {}
}

/// Why a record got no answer.
pub enum Stop {
    Library(Error),
    Output(Failure),
}

impl<E: Into<Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Library(error.into())
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Library(error) => error.into(),
            Stop::Output(failure) => failure,
        }
    }
}

/// Takes the answers to one batch.
pub struct Reply<'a> {
    /// One for each field of the schema.
    pub columns: &'a mut [Column],
    /// Whether any of the goals can be reached.
    pub any_reachable: bool,
    pub(super) writer: &'a Writer,
    pub(super) batch: (&'a Batch<'a>, &'a Renamed),
    pub(super) out: &'a mut Vec<u8>,
    pub(super) console: &'a Console,
    /// Whether any record came before this batch.
    pub(super) is_later: bool,
    /// The records that have been written.
    pub(super) answered: usize,
}

impl Reply<'_> {
    /// Writes what the columns hold as one more row for this record, and then `drawing`, which only
    /// text output can take. In text, an empty line parts one record's rows from the next's.
    pub fn stream(&mut self, row: usize, drawing: &str) -> Result<(), Stop> {
        if row == self.answered && (row > 0 || self.is_later) && self.writer.is_text() {
            self.out.push(b'\n');
        }
        self.answered = row;
        self.write_columns();
        self.out.extend_from_slice(drawing.as_bytes());
        if self.out.len() > SPILL_LEN {
            self.console.write(self.out).map_err(Stop::Output)?;
            self.out.clear();
        }
        Ok(())
    }

    pub(super) fn write_columns(&mut self) {
        let end = self.answered + self.columns.iter().map(Column::len).min().unwrap_or(0);
        self.writer.write(self.out, self.batch, self.answered..end, self.columns);
        self.columns.iter_mut().for_each(Column::clear);
        self.answered = end;
    }
}
