//! `tilebase solve`

use super::{Context, Finish, moves::MoveWriter, options::MoveStyle, records::Records};
use crate::{
    Solution, Tablebase,
    cli::{
        engine::{Job, Reply, Stop},
        failure::{Failure, Message},
        input::Batch,
        output::{Field, Format, Schema, drawing},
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
}

pub fn run(args: Args, context: &Context) -> Result<Finish, Failure> {
    let Args { records, style, count, all, show } = args;
    if show && records.format != Format::Text {
        return Err(Failure::Usage(
            Message::new("--show draws text").help("leave out --format or --show"),
        ));
    }
    if count {
        return records.run(Count, context);
    }
    let colour = context.console.has_colour();
    records.run(Solve { moves: style.into(), all, show, colour }, context)
}

struct Count;

impl Job for Count {
    type Tally = ();

    fn schema(&self) -> Schema {
        Schema::of(&[Field::plain("count")])
    }

    fn answer(
        &self,
        tablebase: &Tablebase,
        batch: &Batch,
        reply: &mut Reply,
        (): &mut (),
    ) -> Result<(), Stop> {
        let mut counts = Vec::new();
        let outcome = tablebase.count_solutions_many(batch.pairs, &mut counts);
        counts.iter().for_each(|count| reply.columns[0].push(count));
        reply.any_reachable = counts.iter().any(|&count| count > 0);
        Ok(outcome?)
    }
}

struct Solve {
    moves: MoveWriter,
    all: bool,
    show: bool,
    colour: bool,
}

impl Job for Solve {
    type Tally = ();

    fn schema(&self) -> Schema {
        Schema::of(&[Field::words("solution")])
    }

    fn streams(&self) -> bool {
        self.all || self.show
    }

    fn answer(
        &self,
        tablebase: &Tablebase,
        batch: &Batch,
        reply: &mut Reply,
        (): &mut (),
    ) -> Result<(), Stop> {
        if self.all {
            return (0..batch.pairs.len())
                .try_for_each(|row| self.list(tablebase, batch, row, reply));
        }
        let mut solutions = Vec::new();
        let outcome = tablebase.solve_many(batch.pairs, self.moves.order, &mut solutions);
        for (row, solution) in solutions.iter().enumerate() {
            self.send(row, solution.as_ref(), reply)?;
        }
        Ok(outcome?)
    }
}

impl Solve {
    fn list(
        &self,
        tablebase: &Tablebase,
        batch: &Batch,
        row: usize,
        reply: &mut Reply,
    ) -> Result<(), Stop> {
        let (start, goal) = batch.pairs.get(row)?;
        let mut solutions = tablebase.solutions(&start, &goal, self.moves.order)?;
        self.send(row, solutions.next().transpose()?.as_ref(), reply)?;
        solutions.try_for_each(|solution| self.send(row, Some(&solution?), reply))
    }

    #[inline]
    fn send(&self, row: usize, solution: Option<&Solution>, reply: &mut Reply) -> Result<(), Stop> {
        self.moves.push_solution(&mut reply.columns[0], solution);
        reply.any_reachable |= solution.is_some();
        if !self.streams() {
            return Ok(());
        }
        let draw = |solution| drawing::steps(solution, self.moves.notation, self.colour);
        reply.stream(row, &solution.filter(|_| self.show).map(draw).unwrap_or_default())
    }
}
