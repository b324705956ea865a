//! `tilebase solve`

use super::{Context, Finish, options::MoveStyle, records::Records};
use crate::{
    Solution,
    cli::{
        engine::{Job, Reply, Stop},
        failure::{Failure, Message},
        output::{Format, Question, Schema, Value, drawing},
    },
    paths::Walk,
    table::LazyTable,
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
}

pub fn run(args: Args, context: &Context) -> Result<Finish, Failure> {
    let Args { records, style, count, all, show } = args;
    if show && records.format != Format::Text {
        return Err(Failure::Usage(
            Message::new("--show draws text").help("leave out --format or --show"),
        ));
    }
    records.run(Solve { style, count, all, show, colour: context.console.has_colour() }, context)
}

struct Solve {
    style: MoveStyle,
    count: bool,
    all: bool,
    show: bool,
    colour: bool,
}

impl Job for Solve {
    type Tally = ();

    fn schema(&self) -> Schema {
        Schema::of(if self.count { &["count"] } else { &["solution"] })
    }

    fn streams(&self) -> bool {
        self.all || self.show
    }

    fn answer(
        &self,
        table: &LazyTable,
        question: &Question,
        (): &mut (),
        reply: &mut Reply,
    ) -> Result<(), Stop> {
        match Walk::begin(table, &question.start, &question.goal)? {
            walk if self.count => {
                reply.send(&[Value::Number(walk.map_or(Ok(0), |walk| walk.count())?)])
            }
            Some(walk) if self.all => walk
                .solutions(self.style.order)
                .try_for_each(|solution| self.send(&solution?, reply)),
            Some(walk) => self.send(&walk.solution(self.style.order)?, reply),
            None => reply.send(&[Value::UNSOLVABLE]),
        }
    }
}

impl Solve {
    fn send(&self, solution: &Solution, reply: &mut Reply) -> Result<(), Stop> {
        let notation = self.style.written.notation;
        reply.send(&[Value::Words(&solution.display(notation))])?;
        if self.show {
            reply.draw(&drawing::steps(solution, notation, self.colour));
        }
        Ok(())
    }
}
