//! What a command that answers records has to supply.

use crate::{
    TableError,
    cli::{
        console::Console,
        failure::Failure,
        input::Origin,
        output::{Question, Schema, Value, Writer},
    },
    table::LazyTable,
};

/// Past this length, the output of a streaming job is written out.
const SPILL_LEN: usize = 1 << 16;

pub trait Job: Send + Sync + 'static {
    /// What the job remembers about the records that it has answered.
    type Tally: Tally;

    /// Whether the answer is just the distance, which the vector path can give.
    const IS_DISTANCE: bool = false;

    fn schema(&self) -> Schema;

    /// Whether one answer can be very long. Such a job runs on one thread, and
    /// writes as it goes.
    fn streams(&self) -> bool {
        false
    }

    fn answer(
        &self,
        table: &LazyTable,
        question: &Question,
        tally: &mut Self::Tally,
        reply: &mut Reply,
    ) -> Result<(), Stop>;
}

pub trait Tally: Default + Send + 'static {
    /// Adds the tally of the records that come next.
    fn absorb(&mut self, later: Self);
}

impl Tally for () {
    fn absorb(&mut self, (): ()) {}
}

/// Why a good record got no answer.
pub enum Stop {
    Table(TableError),
    Output(Failure),
}

impl From<TableError> for Stop {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}

/// Takes the answer to one record.
pub struct Reply<'a> {
    pub(super) writer: &'a Writer,
    pub(super) origin: Origin<'a>,
    pub(super) question: &'a Question<'a>,
    pub(super) out: &'a mut Vec<u8>,
    pub(super) stream: Option<&'a Console>,
}

impl Reply<'_> {
    /// Writes a line with a value for each field of the schema.
    #[inline]
    pub fn send(&mut self, values: &[Value]) -> Result<(), Stop> {
        self.writer.write(self.out, self.origin, Ok((self.question, values)));
        if let Some(console) = self.stream.filter(|_| self.out.len() > SPILL_LEN) {
            console.write(self.out).map_err(Stop::Output)?;
            self.out.clear();
        }
        Ok(())
    }

    /// Adds free text, which only text output can take.
    pub fn draw(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }
}
