//! Options that several subcommands share.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};

use crate::{
    AnyBoard, BoardError, Notation, Order, Shape, Size, SizeError, Spelling, TableInfo, Tablebase,
    cli::{
        failure::{Failure, Message, excerpt},
        input::Sizing,
        tables::Tables,
    },
};

#[derive(Args, Clone)]
pub struct Puzzle {
    /// The goal of boards that have none: a board, ordered, blank-first or spiral [default: ordered]
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    pub goal: Option<String>,

    /// The size of the boards, or "any" for each its own [default: that of --table, else what the first board shows, else 3x3]
    #[arg(long, value_name = "RxC", value_parser = sizing)]
    size: Option<Sizing>,

    /// Map this table file [default: built in, or from $TILEBASE_DIR]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
}

impl Puzzle {
    pub fn open_tables(&self) -> Result<Tables, Failure> {
        Tables::open(self.table.as_deref())
    }

    /// What the options say of the size. `spelling` is that of `--goal`.
    pub fn size(&self, spelling: &Spelling, tables: &Tables) -> Result<Sizing, Failure> {
        let of_table = tables.given.map_or(Sizing::Open, Sizing::OfTable);
        let Some(goal) = &self.goal else { return Ok(self.size.unwrap_or(of_table)) };
        let shown = spelling
            .shown_shape(goal)
            .map_err(|error| Failure::Usage(bad_goal(goal, error.into())))?;
        let size = self.size.or(shown.map(Sizing::Fixed)).unwrap_or(of_table);
        // A goal that fits no size at all should not wait for the input to be refused.
        let fits = |shape: &Shape| self.goal(*shape, spelling).is_ok();
        let cells = spelling.words(goal.as_bytes()).count();
        let with_cells =
            (2..=Shape::MAX_SIDE).filter_map(|rows| Shape::new(rows, cells / rows).ok());
        let shape = match size {
            Sizing::Fixed(shape) => Some(shape),
            _ => shown.or_else(|| Size::all().map(Size::shape).chain(with_cells).find(fits)),
        };
        self.goal(shape.unwrap_or_default(), spelling).map_err(Failure::Usage)?;
        Ok(size)
    }

    pub fn goal(&self, shape: Shape, spelling: &Spelling) -> Result<AnyBoard, Message> {
        let goal = self.goal.as_deref().unwrap_or("ordered");
        spelling.parse_goal(goal, Some(shape)).map_err(|error| bad_goal(goal, error))
    }
}

fn sizing(text: &str) -> Result<Sizing, SizeError> {
    if text.eq_ignore_ascii_case("any") { Ok(Sizing::Any) } else { text.parse().map(Sizing::Fixed) }
}

fn bad_goal(goal: &str, error: BoardError) -> Message {
    let help = "write it like 123804765 or '1 2 3/8 0 4/7 6 5', or name it: ordered, blank-first or spiral; for other sizes, show the rows or use --size";
    Message::new(format!("--goal {}: {error}", excerpt(goal.as_bytes()))).help(help)
}

#[derive(Args)]
pub struct Limit {
    /// The most boards that one record's search may generate, or "unlimited" [default: 10000000, but no limit on 4x4 with its table]
    #[arg(long, value_name = "N", value_parser = node_limit)]
    max_nodes: Option<u64>,

    /// Where a search meets that limit, answer with what it has proved, such as 91..103
    #[arg(long)]
    pub bounds: bool,
}

impl Limit {
    pub fn apply(&self, tablebase: Tablebase) -> Tablebase {
        self.max_nodes.into_iter().fold(tablebase, Tablebase::with_max_nodes)
    }
}

fn node_limit(text: &str) -> Result<u64, &'static str> {
    match text {
        "unlimited" => Ok(u64::MAX),
        _ => text.replace('_', "").parse().map_err(|_| "give a whole number, or unlimited"),
    }
}

#[derive(Args)]
pub struct Threads {
    /// The threads to use; the output never depends on it [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    /// More than this many threads would only use memory.
    const MAX: NonZeroUsize = NonZeroUsize::new(256).unwrap();

    pub fn limit(&self, tablebase: Tablebase) -> Tablebase {
        match self.threads {
            Some(threads) => tablebase.with_threads(threads.min(Self::MAX)),
            None => tablebase,
        }
    }
}

#[derive(Args, Clone, Copy)]
pub struct MoveNotation {
    /// How moves are written: the way the blank goes (udlr), the way the tile goes (R2D), the tiles (5 8), or the boards passed through
    #[arg(long, default_value_t, value_parser = notations())]
    pub notation: Notation,
}

fn notations() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::ALL.iter().map(|notation| notation.name()))
        .try_map(|name| name.parse::<Notation>())
}

#[derive(Args, Clone, Copy)]
pub struct MoveStyle {
    #[command(flatten)]
    pub written: MoveNotation,

    /// Which of several optimal moves comes first, in the blank's letters
    #[arg(long, default_value_t, value_name = "LETTERS")]
    pub order: Order,
}

#[derive(Args)]
pub struct TableFile {
    /// A table file, or a size such as 3x4 [default: the built-in table]
    pub file: Option<PathBuf>,
}

impl TableFile {
    pub fn open(&self) -> Result<(Tablebase, TableInfo), Failure> {
        let path = self.file.as_deref();
        let as_size = |path: &Path| path.to_str()?.parse().ok().filter(|_| !path.exists());
        let size = path.and_then(as_size);
        let tables = Tables::open(path.filter(|_| size.is_none()))?;
        let info = tables.tablebase.info(size.or(tables.given).unwrap_or_default())?;
        Ok((tables.tablebase, info))
    }
}
