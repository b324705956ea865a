//! `tilebase sample`

use std::{
    hash::{BuildHasher, RandomState},
    ops::RangeInclusive,
    str::FromStr,
};

use super::{
    Context, Finish,
    options::{MoveStyle, Puzzle},
};
use crate::{
    Board, Selection, Table, TableError,
    cli::{
        console::Console,
        failure::{Failure, Message},
        input::{Kind, Origin},
        output::{Format, Question, Schema, Value, Writer},
        tables::NamedTable,
    },
    paths::Walk,
};

const FLUSH_LEN: usize = 1 << 16;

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
    let (size, given) = (args.puzzle.size()?, args.puzzle.open_table()?);
    let size = size.or(given.as_ref().map(|table| table.lazy.size())).unwrap_or_default();
    let (goal, named) = (args.puzzle.goal(size)?, NamedTable::choose(given, size)?);
    let table = named.whole()?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));

    let selections = args.selections(table, &goal)?;
    let populations = selections.iter().map(|selection| table.population(&goal, selection.clone()));
    let populations = populations.collect::<Result<Vec<_>, _>>().map_err(Message::new)?;
    let mut printer = Printer::new(&args, &named, goal, &context.console);
    if args.all {
        populations
            .iter()
            .flat_map(|population| population.iter())
            .try_for_each(|board| printer.print(board))?;
        return printer.finish();
    }
    // Every draw is known to be possible before anything is printed.
    let draws = populations.iter().zip(&selections).map(|(population, selection)| {
        population.sample(args.count, seed).map_err(|error| {
            Message::new(format!("{}: {error}", describe(selection)))
                .help("ask for fewer with -n, or list them with --all")
        })
    });
    draws
        .collect::<Result<Vec<_>, _>>()?
        .into_iter()
        .flatten()
        .try_for_each(|board| printer.print(board))?;
    printer.finish()
}

impl Args {
    fn selections(&self, table: &Table, goal: &Board) -> Result<Vec<Selection>, Message> {
        Ok(match self.distance {
            _ if self.unsolvable => vec![Selection::Unreachable],
            _ if self.per_distance => {
                let farthest = table.histogram(goal).map_err(Message::new)?.len() - 1;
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

struct Printer<'a> {
    args: &'a Args,
    table: &'a NamedTable,
    goal: Board,
    console: &'a Console,
    writer: Writer,
    out: Vec<u8>,
}

impl<'a> Printer<'a> {
    fn new(args: &'a Args, table: &'a NamedTable, goal: Board, console: &'a Console) -> Self {
        let labels: &[&str] = &["distance", "hint", "solution"];
        let schema = match args.format {
            Format::Text => Schema::of(&["start"]),
            Format::Csv | Format::Jsonl => Schema::of(&labels[..2 + usize::from(args.solution)]),
        };
        let writer = Writer::new(args.format, schema, false, &Kind::Text, goal.size());
        Self { args, table, goal, console, out: writer.preamble(false), writer }
    }

    fn print(&mut self, start: Board) -> Result<(), Failure> {
        let question = Question { start, goal: self.goal, moves: &[] };
        if self.args.format == Format::Text {
            self.writer.write(
                &mut self.out,
                Origin::Text,
                Ok((&question, &[Value::Words(&start)])),
            );
        } else {
            self.print_labelled(&question).map_err(|error| self.table.blame(&error))?;
        }
        if self.out.len() > FLUSH_LEN {
            self.console.write(&self.out)?;
            self.out.clear();
        }
        Ok(())
    }

    fn print_labelled(&mut self, question: &Question) -> Result<(), TableError> {
        let mut write = |labels: &[Value]| {
            self.writer.write(&mut self.out, Origin::Text, Ok((question, labels)))
        };
        let Some(walk) = Walk::begin(&self.table.lazy, &question.start, &question.goal)? else {
            write(
                &[Value::Distance(None), Value::UNSOLVABLE, Value::UNSOLVABLE]
                    [..2 + usize::from(self.args.solution)],
            );
            return Ok(());
        };
        let (order, notation) = (self.args.style.order, self.args.style.written.notation);
        let (distance, hint) = (Value::Distance(Some(walk.distance)), walk.hint(order)?);
        let hint = hint.display(notation);
        if self.args.solution {
            write(&[
                distance,
                Value::Words(&hint),
                Value::Words(&walk.solution(order)?.display(notation)),
            ]);
        } else {
            write(&[distance, Value::Words(&hint)]);
        }
        Ok(())
    }

    fn finish(self) -> Result<Finish, Failure> {
        self.console.write(&self.out).map(|()| Finish::Clean)
    }
}
