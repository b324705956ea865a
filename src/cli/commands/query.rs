//! `tilebase query`

use super::{Context, Finish, records::Records};
use crate::{
    Tablebase, UNREACHABLE,
    cli::{
        engine::{Job, Reply, Stop},
        failure::Failure,
        input::Batch,
        output::{Field, Schema},
    },
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase query 2 3 4 1 5 x 7 6 8
  tilebase query 13524678. 46758123.
  tilebase query --goal 123804765 -i boards.txt
  tilebase query --format csv -i boards.csv")]
pub struct Args {
    #[command(flatten)]
    records: Records,
}

pub fn run(args: Args, context: &Context) -> Result<Finish, Failure> {
    args.records.run(Query, context)
}

struct Query;

impl Job for Query {
    type Tally = ();

    fn schema(&self) -> Schema {
        Schema::of(&[Field::plain("distance")])
    }

    fn answer(
        &self,
        tablebase: &Tablebase,
        batch: &Batch,
        reply: &mut Reply,
        (): &mut (),
    ) -> Result<(), Stop> {
        let mut distances = Vec::new();
        let outcome = tablebase.distances(batch.pairs, &mut distances);
        reply.columns[0].push_distances(&distances);
        reply.any_reachable = distances.iter().any(|&distance| distance != UNREACHABLE);
        Ok(outcome?)
    }
}
