//! `tilebase sample`

use std::{
    hash::{BuildHasher, RandomState},
    ops::RangeInclusive,
    str::FromStr,
};

use super::{
    Context, Finish,
    moves::MoveWriter,
    options::{MoveStyle, Puzzle},
};
use crate::{
    Board, Selection, Tablebase,
    cli::{
        console::Console,
        engine::{Job, Output, Plan, Reply, Stop, Totals},
        failure::{Failure, Message},
        input::{BATCH_ROWS, Batch, Gathered, Kind},
        output::{Field, Format, Renamed, Schema, Writer},
    },
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase sample -n 10 --seed 1
  tilebase sample -n 5 --distance 20..25 --per-distance
  tilebase sample --all --distance 31
  tilebase sample -n 1000 --format jsonl --solution")]
pub struct Args {
    /// How many boards to draw
    #[arg(short = 'n', value_name = "N", default_value_t = 1)]
    count: usize,

    /// List every such board instead, in a fixed order
    #[arg(long, conflicts_with_all = ["count", "per_distance"])]
    all: bool,

    /// Only boards at distance D, or from A to B inclusive
    #[arg(long, value_name = "D|A..B")]
    distance: Option<Distances>,

    /// Draw N boards at each distance
    #[arg(long)]
    per_distance: bool,

    /// Only boards that cannot reach the goal
    #[arg(long, conflicts_with_all = ["distance", "per_distance"])]
    unsolvable: bool,

    /// Draw the same boards on every platform and in every release [default: random]
    #[arg(long, value_name = "NUMBER")]
    seed: Option<u64>,

    #[command(flatten)]
    puzzle: Puzzle,

    /// The output format; CSV and JSON rows add the goal, the distance and the optimal next moves
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Add a shortest solution to each CSV or JSON row
    #[arg(long)]
    solution: bool,

    #[command(flatten)]
    style: MoveStyle,

    /// Sampling uses one thread, but scripts may pass this to every subcommand
    #[arg(long = "threads", hide = true)]
    _threads: Option<usize>,
}

/// A range of distances, which may be open at its far end.
#[derive(Clone, Copy, Default)]
struct Distances {
    nearest: u8,
    farthest: Option<u8>,
}

impl FromStr for Distances {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORMS: &str =
            "give a distance from 0 to 255, such as 20, or a range, such as 20..25 or 20..";
        let end = |text: &str| {
            (!text.is_empty()).then(|| text.parse::<u8>().map_err(|_| FORMS)).transpose()
        };
        let (nearest, farthest) = text.split_once("..").unwrap_or((text, text));
        let distances = Self { nearest: end(nearest)?.unwrap_or(0), farthest: end(farthest)? };
        if text.is_empty() || distances.range(u8::MAX).is_empty() {
            Err(FORMS)
        } else {
            Ok(distances)
        }
    }
}

impl Distances {
    fn range(self, open_end: u8) -> RangeInclusive<u8> {
        self.nearest..=self.farthest.unwrap_or(open_end.max(self.nearest))
    }
}

pub fn run(args: Args, context: &Context) -> Result<Finish, Failure> {
    if args.solution && args.format == Format::Text {
        let help = "add --format csv or --format jsonl, or pipe the boards to `tilebase solve`";
        return Err(Failure::Usage(
            Message::new("text output has no place for --solution").help(help),
        ));
    }
    let (size, tables) = (args.puzzle.size()?, args.puzzle.open_tables()?);
    let size = size.or(tables.given).unwrap_or_default();
    let goal = args.puzzle.goal(size)?;
    tables.serving(size)?;
    let tablebase = &tables.tablebase;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));

    let selections = args.selections(tablebase, &goal)?;
    let populations =
        selections.iter().map(|selection| tablebase.population(&goal, selection.clone()));
    let populations = populations.collect::<Result<Vec<_>, _>>()?;
    if args.all {
        let boards = populations.iter().flat_map(|population| population.iter());
        return args.print(boards, goal, tablebase, &context.console);
    }
    // Every draw is known to be possible before anything is printed.
    let draws = populations.iter().zip(&selections).map(|(population, selection)| {
        population.sample(args.count, seed).map_err(|error| {
            Message::new(format!("{}: {error}", describe(selection)))
                .help("ask for fewer with -n, or list them with --all")
        })
    });
    let boards = draws.collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
    args.print(boards, goal, tablebase, &context.console)
}

impl Args {
    fn print(
        &self,
        mut boards: impl Iterator<Item = Board>,
        goal: Board,
        tablebase: &Tablebase,
        console: &Console,
    ) -> Result<Finish, Failure> {
        let job: Box<dyn Job<Tally = ()>> = match self.format {
            Format::Text => Box::new(Boards),
            _ => Box::new(Labels { moves: self.style.into(), with_solution: self.solution }),
        };
        let writer = Writer::new(self.format, job.schema(), false, &Kind::Text, goal.size());
        console.write(&writer.preamble(false))?;
        let plan = Plan { job, tablebase: tablebase.clone(), writer, console: console.clone() };
        let mut gathered = Gathered::new(goal.size());
        let mut output = Output::default();
        loop {
            boards
                .by_ref()
                .take(BATCH_ROWS)
                .for_each(|start| gathered.push(&start, &goal, None, None));
            let batch = (&gathered.batch(), &Renamed::new());
            let (answered, outcome) = plan.answer(batch, &mut output, &mut Totals::default());
            console.write(&output.bytes)?;
            outcome?;
            if answered < BATCH_ROWS {
                return Ok(Finish::Clean);
            }
            gathered.clear();
            output.bytes.clear();
        }
    }

    fn selections(&self, tablebase: &Tablebase, goal: &Board) -> Result<Vec<Selection>, Failure> {
        Ok(match self.distance {
            _ if self.unsolvable => vec![Selection::Unreachable],
            _ if self.per_distance => {
                let farthest = tablebase.histogram(goal)?.len() - 1;
                let distances = self.distance.unwrap_or_default().range(farthest as u8);
                distances.map(|distance| Selection::Distances(distance..=distance)).collect()
            }
            Some(distances) => vec![Selection::Distances(distances.range(u8::MAX))],
            None => vec![Selection::Reachable],
        })
    }
}

fn describe(selection: &Selection) -> String {
    match selection {
        Selection::Reachable => "solvable boards".into(),
        Selection::Unreachable => "unsolvable boards".into(),
        Selection::Distances(range) if range.len() == 1 => format!("distance {}", range.start()),
        Selection::Distances(range) => format!("distances {} to {}", range.start(), range.end()),
    }
}

/// Text output is the boards themselves.
struct Boards;

impl Job for Boards {
    type Tally = ();

    fn schema(&self) -> Schema {
        Schema::of(&[Field::words("start")])
    }

    fn answer(
        &self,
        _: &Tablebase,
        batch: &Batch,
        reply: &mut Reply,
        (): &mut (),
    ) -> Result<(), Stop> {
        for row in 0..batch.pairs.len() {
            reply.columns[0].push(batch.pairs.get(row)?.0);
        }
        Ok(())
    }
}

struct Labels {
    moves: MoveWriter,
    with_solution: bool,
}

impl Job for Labels {
    type Tally = ();

    fn schema(&self) -> Schema {
        let fields = [Field::plain("distance"), Field::words("hint"), Field::words("solution")];
        Schema::of(&fields[..2 + usize::from(self.with_solution)])
    }

    fn answer(
        &self,
        tablebase: &Tablebase,
        batch: &Batch,
        reply: &mut Reply,
        (): &mut (),
    ) -> Result<(), Stop> {
        let (mut distances, mut hints, mut solutions) = Default::default();
        let mut outcome = tablebase.distances(batch.pairs, &mut distances);
        outcome = tablebase.hints(batch.pairs, &mut hints).and(outcome);
        reply.columns[0].push_distances(&distances);
        self.moves.push_hints(&mut reply.columns[1], batch.pairs, &hints);
        if let [_, _, column] = reply.columns {
            outcome =
                tablebase.solve_many(batch.pairs, self.moves.order, &mut solutions).and(outcome);
            solutions
                .iter()
                .for_each(|solution| self.moves.push_solution(column, solution.as_ref()));
        }
        Ok(outcome?)
    }
}
