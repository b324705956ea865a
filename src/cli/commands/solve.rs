//! `tilebase solve`

use super::{
    Context, Finish,
    moves::MoveWriter,
    options::MoveStyle,
    proof::{self, Exact},
    records::Records,
};
use crate::{
    AnyBoard, Error, Move, Notation, Shape, Tablebase,
    cli::{
        engine::{Answers, Job, Question},
        failure::{Failure, Message},
        input::Batch,
        output::{Column, Field, Format, Schema, drawing},
    },
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase solve 234150768
  tilebase solve --notation tile --show 123046758
  tilebase solve --order dlru 564178023 756804123
  tilebase solve --count 867254301")]
pub struct Args {
    #[command(flatten)]
    records: Records,

    #[command(flatten)]
    style: MoveStyle,

    /// Print the number of shortest solutions instead (0 if unsolvable)
    #[arg(long, conflicts_with_all = ["all", "show"])]
    count: bool,

    /// Print every shortest solution, with an empty line between records
    #[arg(long)]
    all: bool,

    /// Draw the boards step by step
    #[arg(long)]
    show: bool,

    /// Add what has been proved of the distance, and the boards searched: LOWER UPPER NODES
    #[arg(long)]
    details: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Finish, Failure> {
    let Args { records, style, count, all, show, details } = args;
    if show && records.format != Format::Text {
        return Err(Failure::Usage(
            Message::new("--show draws text").help("leave out --format or --show"),
        ));
    }
    if count {
        let schema = proof::schema(Field::plain("count"), &records, details);
        return records.run(Count { schema }, context);
    }
    let schema = proof::schema(Field::words("solution"), &records, details);
    let schema = Schema { has_paragraphs: all || show, ..schema };
    let colour = context.console.has_colour();
    records.run(Solve { schema, moves: style.into(), all, show, colour }, context)
}

struct Count {
    schema: Schema,
}

impl Job for Count {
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
        match proof::exact(tablebase, question, answers, |route| route.count())? {
            Exact::Unreachable => answers.columns[0].push(0),
            Exact::Unknown => answers.columns[0].push_unknown(),
            Exact::Known(count) => answers.columns[0].push(count),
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
        let mut counts = Vec::new();
        let outcome = tablebase.count_solutions_many(batch.pairs, &mut counts);
        counts.iter().for_each(|count| answers.columns[0].push(count));
        answers.any_reachable = counts.iter().any(|&count| count > 0);
        outcome.and(proof::look_up(tablebase, batch, answers.columns))
    }
}

struct Solve {
    schema: Schema,
    moves: MoveWriter,
    all: bool,
    show: bool,
    colour: bool,
}

impl Job for Solve {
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
        let order = self.moves.order;
        if self.all {
            match proof::exact(tablebase, question, answers, |route| route.solutions(order))? {
                Exact::Unreachable => answers.columns[0].push(Column::UNSOLVABLE),
                Exact::Unknown => answers.columns[0].push_unknown(),
                Exact::Known(mut all) => {
                    all.try_for_each(|moves| self.send(&question.start, &moves?, answers))?
                }
            }
        } else {
            match proof::bounded(tablebase, question, answers, |route| route.first(order))? {
                None => answers.columns[0].push(Column::UNSOLVABLE),
                Some(found) => self.send(&question.start, &found.solution, answers)?,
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
        let outcome;
        (answers.any_reachable, outcome) =
            self.moves.push_solutions(&mut answers.columns[0], tablebase, batch.pairs);
        outcome.and(proof::look_up(tablebase, batch, answers.columns))
    }

    /// On 64x64, the boards of one solution run to gigabytes.
    fn streams(&self, shape: Shape) -> bool {
        self.all || self.show || self.moves.notation == Notation::Boards && shape.size().is_none()
    }
}

impl Solve {
    fn send(&self, start: &AnyBoard, moves: &[Move], answers: &mut Answers) -> Result<(), Error> {
        let path = self.moves.notation.display_path(start, moves);
        if self.show {
            answers.stream(&path, &drawing::steps(start, moves, self.moves.notation, self.colour))
        } else {
            answers.stream(&path, &"")
        }
    }
}
