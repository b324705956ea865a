//! `tilebase query`

use super::{Context, Finish, records::Records};
use crate::{
    cli::{
        engine::{Job, Reply, Stop},
        failure::Failure,
        output::{Question, Schema, Value},
    },
    table::LazyTable,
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

    // So the engine answers text output in bulk, and `answer` serves only CSV and JSON.
    const IS_DISTANCE: bool = true;

    fn schema(&self) -> Schema {
        Schema::of(&["distance"])
    }

    #[inline]
    fn answer(
        &self,
        table: &LazyTable,
        question: &Question,
        (): &mut (),
        reply: &mut Reply,
    ) -> Result<(), Stop> {
        reply.send(&[Value::Distance(table.distance(&question.start, &question.goal)?)])
    }
}
