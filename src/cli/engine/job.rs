//! What a subcommand that answers records has to supply, and what it is given to put its answers in.

use std::fmt::Display;

use crate::{
    AnyBoard, Error, Shape, Tablebase,
    cli::{
        input::Batch,
        output::{Column, Schema},
    },
};

pub trait Job: Send + Sync + 'static {
    /// What the job remembers about the records that it has answered.
    type Tally: Tally;

    fn schema(&self) -> Schema;

    /// Answers one record of any size: adds a value to each column, or fails and adds none.
    fn answer(
        &self,
        tablebase: &Tablebase,
        question: &Question,
        answers: &mut Answers,
        tally: &mut Self::Tally,
    ) -> Result<(), Error>;

    /// The same for a whole batch, and much faster, where a table holds every distance. Before it
    /// fails, it adds the values of the records that it did answer.
    fn look_up(
        &self,
        tablebase: &Tablebase,
        batch: &Batch,
        answers: &mut Answers,
        tally: &mut Self::Tally,
    ) -> Result<(), Error>;

    /// Whether one answer may be too long to hold. [`Job::answer`] then gets such records one at a
    /// time, and answers through [`Answers::stream`].
    fn streams(&self, _: Shape) -> bool {
        false
    }
}

pub trait Tally: Default + Send + 'static {
    /// Adds the tally of other records, which need not come later in the input.
    fn absorb(&mut self, other: Self);
}

impl Tally for () {
    fn absorb(&mut self, (): ()) {}
}

/// One record, whatever its size.
pub struct Question {
    pub start: AnyBoard,
    pub goal: AnyBoard,
    /// `None` if the record has no answer to grade, not even an empty one.
    pub moves: Option<Vec<u8>>,
}

/// Something about a record that a note at the end of the run should count.
#[derive(PartialEq)]
pub struct Remark {
    /// What follows the count, as in "1 board has no answer" and "2 boards have no answer".
    pub one: &'static str,
    pub many: &'static str,
    /// What to do about it, if anything.
    pub help: &'static str,
}

static UNPROVED: Remark = Remark {
    one: "record is not proved",
    many: "records are not proved",
    help: "a higher --max-nodes searches further",
};

/// The records that have one remark. `first` is a row of a batch, or else a place in the input.
pub struct Remarked<Place> {
    pub remark: &'static Remark,
    pub count: u64,
    pub first: Place,
}

impl<Place: Ord + Copy> Remarked<Place> {
    #[inline]
    pub fn add_to(self, all: &mut Vec<Self>) {
        match all.iter_mut().find(|known| known.remark == self.remark) {
            Some(known) => {
                known.count += self.count;
                known.first = known.first.min(self.first);
            }
            None => all.push(self),
        }
    }

    /// `input` is named where a run has several.
    pub fn note(&self, input: Option<&str>, line: u64) -> String {
        let Remark { one, many, help } = self.remark;
        let (what, which) = if self.count == 1 { (one, "") } else { (many, " the first") };
        let input = input.map(|name| format!(" of {name}")).unwrap_or_default();
        let pause = if help.is_empty() { "" } else { "; " };
        format!("{} {what},{which} on line {line}{input}{pause}{help}", self.count)
    }

    pub fn at<Other>(&self, first: Other) -> Remarked<Other> {
        Remarked { remark: self.remark, count: self.count, first }
    }
}

/// What a job has found out, besides its answers.
#[derive(Default)]
pub struct Findings {
    pub any_reachable: bool,
    pub nodes: u64,
    pub remarks: Vec<Remarked<usize>>,
}

/// Writes a row at once: the first field's value, the others', and then a drawing.
pub(super) type Stream<'a> =
    &'a mut dyn FnMut(&dyn Display, &mut [Column], &dyn Display) -> Result<(), Error>;

/// Takes the answers to one batch, or to one record.
pub struct Answers<'a> {
    /// One for each field of the schema.
    pub columns: &'a mut [Column],
    /// Whether any of the goals can be reached.
    pub any_reachable: bool,
    /// The boards that the searches have generated.
    pub nodes: u64,
    remarks: Vec<Remarked<usize>>,
    allows_bounds: bool,
    stream: Option<Stream<'a>>,
}

impl<'a> Answers<'a> {
    pub(super) fn new(
        columns: &'a mut [Column],
        allows_bounds: bool,
        stream: Option<Stream<'a>>,
    ) -> Self {
        Self { columns, any_reachable: false, nodes: 0, remarks: Vec::new(), allows_bounds, stream }
    }

    pub(super) fn finish(self) -> Findings {
        Findings { any_reachable: self.any_reachable, nodes: self.nodes, remarks: self.remarks }
    }

    /// A lone record is row 0.
    #[inline]
    pub fn remark(&mut self, row: usize, remark: &'static Remark) {
        Remarked { remark, count: 1, first: row }.add_to(&mut self.remarks);
    }

    /// The exact answer for a lone record. Under `--bounds` it may be unknown, which is counted.
    pub fn if_proved<T>(&mut self, exact: Result<T, Error>) -> Result<Option<T>, Error> {
        match exact {
            Err(Error::Unproved { .. }) if self.allows_bounds => {
                self.remark(0, &UNPROVED);
                Ok(None)
            }
            exact => exact.map(Some),
        }
    }

    /// Fails if these bounds have not met, unless the user asked for such answers.
    pub fn admit(&mut self, lower: u32, upper: u32) -> Result<(), Error> {
        let exact = if lower == upper { Ok(()) } else { Err(Error::Unproved { lower, upper }) };
        self.if_proved(exact).map(drop)
    }

    /// Adds a row, with `first` in the first column and what the other columns hold. A job that
    /// streams may add many for one record, each with a drawing that only text output can take.
    pub fn stream(&mut self, first: &dyn Display, drawing: &dyn Display) -> Result<(), Error> {
        match &mut self.stream {
            Some(stream) => stream(first, self.columns, drawing),
            None => {
                self.columns[0].push(first);
                Ok(())
            }
        }
    }
}
