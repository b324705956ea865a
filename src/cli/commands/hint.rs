//! `tilebase hint`

use super::{
    Context, Finish,
    moves::MoveWriter,
    options::MoveStyle,
    proof::{self, Exact},
    records::Records,
};
use crate::{
    Error, Tablebase,
    cli::{
        engine::{Answers, Job, Question},
        failure::Failure,
        input::Batch,
        output::{Column, Field, Schema},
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
    let schema = proof::schema(Field::words("hint"), &args.records, false);
    args.records.run(Hints { schema, moves: args.style.into() }, context)
}

struct Hints {
    schema: Schema,
    moves: MoveWriter,
}

impl Job for Hints {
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
        let hint =
            proof::exact(tablebase, question, answers, |route| route.hint(self.moves.order))?;
        let column = &mut answers.columns[0];
        match hint {
            Exact::Unreachable => column.push(Column::UNSOLVABLE),
            Exact::Unknown => column.push_unknown(),
            Exact::Known(moves) => {
                column.push(self.moves.notation.display_choices(&question.start, &moves))
            }
        }
        Ok(())
    }

    fn look_up(
        &self,
        tablebase: &Tablebase,
        batch: &Batch,
        answers: &mut Answers,
        (): &mut (),
    ) -> Result<(), Error> {
        let mut hints = Vec::new();
        let outcome = tablebase.hints(batch.pairs, &mut hints);
        self.moves.push_hints(&mut answers.columns[0], batch.pairs, &hints);
        answers.any_reachable = hints.iter().any(Option::is_some);
        outcome.and(proof::look_up(tablebase, batch, answers.columns))
    }
}
