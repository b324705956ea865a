//! `tilebase hint`

use super::{Context, Finish, options::MoveStyle, records::Records};
use crate::{
    cli::{
        engine::{Job, Reply, Stop},
        failure::Failure,
        output::{Question, Schema, Value},
    },
    paths::Walk,
    table::LazyTable,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase hint 867254301
  tilebase hint --notation number 867254301
  tilebase hint --format jsonl -i boards.txt")]
pub struct Args {
    #[command(flatten)]
    records: Records,

    #[command(flatten)]
    style: MoveStyle,
}

pub fn run(args: Args, context: &Context) -> Result<Finish, Failure> {
    args.records.run(Hints(args.style), context)
}

struct Hints(MoveStyle);

impl Job for Hints {
    type Tally = ();

    fn schema(&self) -> Schema {
        Schema::of(&["hint"])
    }

    fn answer(
        &self,
        table: &LazyTable,
        question: &Question,
        (): &mut (),
        reply: &mut Reply,
    ) -> Result<(), Stop> {
        match Walk::begin(table, &question.start, &question.goal)? {
            Some(walk) => reply
                .send(&[Value::Words(&walk.hint(self.0.order)?.display(self.0.written.notation))]),
            None => reply.send(&[Value::UNSOLVABLE]),
        }
    }
}
