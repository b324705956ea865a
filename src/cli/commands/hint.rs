//! `tilebase hint`

use super::{Context, Finish, moves::MoveWriter, options::MoveStyle, records::Records};
use crate::{
    Tablebase,
    cli::{
        engine::{Job, Reply, Stop},
        failure::Failure,
        input::Batch,
        output::{Field, Schema},
    },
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
    args.records.run(Hints(args.style.into()), context)
}

struct Hints(MoveWriter);

impl Job for Hints {
    type Tally = ();

    fn schema(&self) -> Schema {
        Schema::of(&[Field::words("hint")])
    }

    fn answer(
        &self,
        tablebase: &Tablebase,
        batch: &Batch,
        reply: &mut Reply,
        (): &mut (),
    ) -> Result<(), Stop> {
        let mut hints = Vec::new();
        let outcome = tablebase.hints(batch.pairs, &mut hints);
        self.0.push_hints(&mut reply.columns[0], batch.pairs, &hints);
        reply.any_reachable = hints.iter().any(Option::is_some);
        Ok(outcome?)
    }
}
