//! `tilebase query`

use super::{Context, Finish, proof, records::Records};
use crate::{
    Error, Tablebase, UNREACHABLE,
    cli::{
        engine::{Answers, Job, Question},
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

    /// Add what has been proved of the distance, and the boards searched: LOWER UPPER NODES
    #[arg(long)]
    details: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Finish, Failure> {
    let schema = proof::schema(Field::plain("distance"), &args.records, args.details);
    args.records.run(Query { schema }, context)
}

struct Query {
    schema: Schema,
}

impl Job for Query {
    type Tally = ();

    fn schema(&self) -> Schema {
        self.schema.clone()
    }

    fn answer(
        &self,
        tablebase: &Tablebase,
        question: &Question,
        answers: &mut Answers,
        (): &mut (),
    ) -> Result<(), Error> {
        let found = proof::bounded(tablebase, question, answers, |route| route.bounds())?;
        answers.columns[0].push_bounds(found.map(|found| (found.lower, found.upper)));
        Ok(())
    }

    fn look_up(
        &self,
        tablebase: &Tablebase,
        batch: &Batch,
        answers: &mut Answers,
        (): &mut (),
    ) -> Result<(), Error> {
        let mut distances = Vec::new();
        let outcome = tablebase.distances(batch.pairs, &mut distances);
        answers.columns[0].push_distances(&distances);
        answers.any_reachable = distances.iter().any(|&distance| distance != UNREACHABLE);
        outcome.and(proof::look_up(tablebase, batch, answers.columns))
    }
}
