//! The one way from a batch to its bytes of output: the job answers it, and the writer prints that.

use super::job::{Job, Reply, Stop, Tally};
use crate::{
    Board, Tablebase,
    cli::{
        console::Console,
        input::{Batch, Seen},
        output::{Column, Renamed, Writer},
    },
};

/// What answers batches. Nothing in it changes during a run.
pub struct Plan<T> {
    pub job: Box<dyn Job<Tally = T>>,
    pub tablebase: Tablebase,
    pub writer: Writer,
    pub console: Console,
}

/// What has been answered.
#[derive(Default)]
pub struct Totals<T> {
    pub records: u64,
    pub bad_records: u64,
    pub any_reachable: bool,
    pub used_default_goal: bool,
    /// The first start and goal that the general reader saw.
    pub first_pair: Option<(Board, Board)>,
    pub seen: Seen,
    pub tally: T,
}

impl<T: Tally> Totals<T> {
    pub fn absorb(&mut self, later: Self) {
        self.records += later.records;
        self.bad_records += later.bad_records;
        self.any_reachable |= later.any_reachable;
        self.used_default_goal |= later.used_default_goal;
        self.first_pair = self.first_pair.or(later.first_pair);
        self.seen.absorb(later.seen);
        self.tally.absorb(later.tally);
    }

    pub fn is_empty(&self) -> bool {
        self.records + self.bad_records == 0
    }
}

/// Output that has not been published yet, and room to make it in.
#[derive(Default)]
pub struct Output {
    pub bytes: Vec<u8>,
    columns: Vec<Column>,
}

impl<T: Tally> Plan<T> {
    /// Answers a batch as far as it can. Gives the number of records answered, and why not more.
    pub fn answer(
        &self,
        batch: (&Batch, &Renamed),
        output: &mut Output,
        totals: &mut Totals<T>,
    ) -> (usize, Result<(), Stop>) {
        if output.columns.is_empty() {
            output.columns = self.writer.columns();
        }
        // A lone column of text is the output itself, so the job may as well write it there.
        let is_direct = self.writer.is_text() && output.columns.len() == 1 && !self.job.streams();
        if is_direct {
            output.columns[0].swap_text(&mut output.bytes);
        }
        let mut reply = Reply {
            columns: &mut output.columns,
            any_reachable: false,
            writer: &self.writer,
            batch,
            out: &mut output.bytes,
            console: &self.console,
            is_later: !totals.is_empty(),
            answered: 0,
        };
        let outcome = self.job.answer(&self.tablebase, batch.0, &mut reply, &mut totals.tally);
        if is_direct {
            reply.columns[0].swap_text(reply.out);
        }
        reply.write_columns();
        totals.records += reply.answered as u64;
        totals.any_reachable |= reply.any_reachable;
        (reply.answered, outcome)
    }
}
