//! `tilebase sample`

use std::{
    hash::{BuildHasher, RandomState},
    sync::Arc,
};

use indicatif::ProgressBar;

use super::{
    Context, Finish,
    moves::MoveWriter,
    options::{Limit, MoveStyle, Puzzle, Threads},
    proof,
};
use crate::{
    AnyBoard, Cells, Distances, Error, Sample, Spelling, Tablebase, UNREACHABLE,
    cli::{
        console::Console,
        engine::{Answers, Job, Output, Plan, Question},
        failure::{Failure, Message},
        input::{BATCH_ROWS, Batch, Gathered, Options, Origin, Sizing},
        output::{Column, Field, Format, Schema, Writer},
    },
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase sample -n 10 --seed 1
  tilebase sample -n 5 --distance 20..25 --per-distance
  tilebase sample --all --distance max
  tilebase sample --size 6x6 --scramble 30
  tilebase sample -n 1000 --format jsonl --solution")]
pub struct Args {
    /// How many boards to draw
    #[arg(short = 'n', value_name = "N", default_value_t = 1)]
    count: usize,

    /// List every such board instead, in a fixed order
    #[arg(long, conflicts_with_all = ["count", "per_distance", "up_to"])]
    all: bool,

    /// Only boards at distance D, or from A to B inclusive; max is the farthest
    #[arg(long, value_name = "D|A..B")]
    distance: Option<Distances>,

    /// Draw N boards at each distance
    #[arg(long)]
    per_distance: bool,

    /// Where there are fewer than N boards, draw all there are
    #[arg(long)]
    up_to: bool,

    /// Only boards that cannot reach the goal
    #[arg(long, conflicts_with_all = ["distance", "per_distance"])]
    unsolvable: bool,

    /// Make N random moves from the goal instead, never undoing the last; such boards may repeat
    #[arg(long, value_name = "N", conflicts_with_all = ["all", "distance", "per_distance", "unsolvable"])]
    scramble: Option<u32>,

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

    #[command(flatten)]
    limit: Limit,

    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args, context: &Context) -> Result<Finish, Failure> {
    if args.solution && args.format == Format::Text {
        let help = "add --format csv or --format jsonl, or pipe the boards to `tilebase solve`";
        return Err(Failure::Usage(
            Message::new("text output has no place for --solution").help(help),
        ));
    }
    let (spelling, tables) = (Spelling::default(), args.puzzle.open_tables()?);
    let size = args.puzzle.size(&spelling, &tables)?;
    if let Sizing::Any = size {
        return Err(Failure::Usage(
            Message::new("a sample has one size").help("give it as --size ROWSxCOLS"),
        ));
    }
    let size = Options { size, ..Options::default() }.default_shape();
    let goal = args.puzzle.goal(size, &spelling).map_err(Failure::Usage)?;
    let bar = if tables.serving(size)?.is_slow() {
        context.console.progress("sampling".into(), 1)
    } else {
        ProgressBar::hidden()
    };
    let tablebase = args.limit.apply(args.threads.limit(tables.tablebase));
    let watched = Console::watched_by(bar.clone(), tablebase.clone());
    let boards = watched.sample(&goal, &args.sample())?;
    args.print(boards, &goal, tablebase, &context.console, &bar)
}

impl Args {
    fn print(
        &self,
        mut boards: impl Iterator<Item = Result<AnyBoard, Error>>,
        goal: &AnyBoard,
        tablebase: Tablebase,
        console: &Console,
        bar: &ProgressBar,
    ) -> Result<Finish, Failure> {
        let job: Arc<dyn Job<Tally = ()>> = match self.format {
            Format::Text => Arc::new(Boards),
            _ => Arc::new(Labels {
                moves: self.style.into(),
                with_solution: self.solution,
                with_bounds: self.limit.bounds,
            }),
        };
        let shape = goal.shape();
        let is_slow = self.format != Format::Text && tablebase.strategy(shape)?.is_slow();
        let is_batched = shape.size().is_some() && !is_slow;
        let writer = Writer::new(self.format, job.schema(), None);
        console.write(&writer.preamble(false))?;
        let plan = Plan { job, tablebase, writer, allows_bounds: self.limit.bounds };
        let write = |rows: &[u8]| bar.suspend(|| console.write(rows));
        let (mut gathered, mut output) = (Gathered::default(), Output::default());
        loop {
            let mut starts = Vec::new();
            let drawn = boards
                .by_ref()
                .take(BATCH_ROWS)
                .try_for_each(|start| start.map(|start| starts.push(start)));
            if is_batched {
                starts.iter().for_each(|start| gathered.push(0, start, goal, None, None));
                let (.., outcome) = plan.look_up(&gathered.batch(), &mut output, &mut ());
                write(output.rows.bytes())?;
                outcome?;
                gathered.clear();
                output.rows.clear();
            } else {
                let record = |start: &AnyBoard| {
                    let lead = plan.writer.lead(Origin::Text, Some((start, goal, None)));
                    (Question { start: start.clone(), goal: goal.clone(), moves: None }, lead)
                };
                let records: Vec<_> = starts.iter().map(record).collect();
                plan.answer_each(&records, &write, &mut |answered| write(&answered?.row))?;
            }
            drawn?;
            if starts.len() < BATCH_ROWS {
                return Ok(Finish::Clean);
            }
        }
    }

    fn sample(&self) -> Sample {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let sample = match (self.all, self.up_to) {
            (true, _) => Sample::all(),
            (_, true) => Sample::of(self.count, seed).up_to(),
            _ => Sample::of(self.count, seed),
        };
        if let Some(moves) = self.scramble {
            return sample.scrambled(moves);
        }
        match self.distance {
            _ if self.unsolvable => sample.unreachable(),
            distances if self.per_distance => sample.at_each(distances.unwrap_or_default()),
            Some(distances) => sample.within(distances),
            None => sample,
        }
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
        question: &Question,
        answers: &mut Answers,
        (): &mut (),
    ) -> Result<(), Error> {
        answers.columns[0].push(&question.start);
        Ok(())
    }

    fn look_up(
        &self,
        _: &Tablebase,
        batch: &Batch,
        answers: &mut Answers,
        (): &mut (),
    ) -> Result<(), Error> {
        for row in 0..batch.pairs.len() {
            answers.columns[0].push(batch.pairs.get(row)?.0);
        }
        Ok(())
    }
}

struct Labels {
    moves: MoveWriter,
    with_solution: bool,
    with_bounds: bool,
}

impl Labels {
    /// Fills the columns that say how far the goal is.
    fn push_bounds(&self, columns: &mut [Column], bounds: Option<(u32, u32)>) {
        columns[0].push_bounds(bounds);
        if let (true, [.., lower, upper]) = (self.with_bounds, columns) {
            proof::push_ends([lower, upper], bounds);
        }
    }
}

impl Job for Labels {
    type Tally = ();

    fn schema(&self) -> Schema {
        let mut fields = vec![Field::plain("distance"), Field::words("hint")];
        fields.extend(self.with_solution.then_some(Field::words("solution")));
        fields
            .extend(["lower", "upper"].map(Field::plain).into_iter().filter(|_| self.with_bounds));
        Schema::of(&fields)
    }

    fn answer(
        &self,
        tablebase: &Tablebase,
        Question { start, goal, .. }: &Question,
        answers: &mut Answers,
        (): &mut (),
    ) -> Result<(), Error> {
        let MoveWriter { order, notation, .. } = self.moves;
        let Some(route) = tablebase.route(start, goal)? else {
            let moves = &mut answers.columns[1..2 + usize::from(self.with_solution)];
            moves.iter_mut().for_each(|column| column.push(Column::UNSOLVABLE));
            self.push_bounds(answers.columns, None);
            return Ok(());
        };
        let (bounds, hint) = proof::settle(&route, route.hint(order), answers)?;
        if self.with_solution {
            answers.columns[2].push(notation.display_path(start, &route.first(order)?.solution));
        }
        match hint {
            Some(moves) => answers.columns[1].push(notation.display_choices(start, &moves)),
            None => answers.columns[1].push_unknown(),
        }
        self.push_bounds(answers.columns, Some(bounds));
        Ok(())
    }

    fn look_up(
        &self,
        tablebase: &Tablebase,
        batch: &Batch,
        answers: &mut Answers,
        (): &mut (),
    ) -> Result<(), Error> {
        // One call gives both labels.
        let mut after = Vec::new();
        let mut outcome = tablebase.move_distances(batch.pairs, &mut after);
        let (mut distances, mut hints) = (Vec::new(), Vec::new());
        for (row, after) in after.into_iter().enumerate() {
            let (start, goal) = batch.pairs.get(row)?;
            let nearest = after.into_iter().fold(UNREACHABLE, u8::min);
            let distance = if start == goal { 0 } else { nearest.saturating_add(1) };
            distances.push(distance);
            hints.push((distance != UNREACHABLE).then(|| after.map(|left| left < distance)));
        }
        answers.columns[0].push_distances(&distances);
        self.moves.push_hints(&mut answers.columns[1], batch.pairs, &hints);
        if self.with_solution {
            outcome = self
                .moves
                .push_solutions(&mut answers.columns[2], tablebase, batch.pairs)
                .1
                .and(outcome);
        }
        if let (true, [.., lower, upper]) = (self.with_bounds, &mut *answers.columns) {
            lower.push_distances(&distances);
            upper.push_distances(&distances);
        }
        outcome
    }
}
