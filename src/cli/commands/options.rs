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
    Board, BoardError, Notation, Order, Size, TableInfo, Tablebase,
    cli::{
        failure::{Failure, Message, excerpt},
        input::Options,
        tables::Tables,
    },
};

#[derive(Args, Clone)]
pub struct Puzzle {
    /// The goal, for boards that have none of their own [default: tiles in order, blank last]
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    pub goal: Option<String>,

    /// The size of the boards [default: that of --table, else the rows that a board shows, else 4x4 for 16 cells, else 3x3]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,

    /// Map this table file [default: built in, or from $TILEBASE_DIR]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
}

impl Puzzle {
    pub fn open_tables(&self) -> Result<Tables, Failure> {
        Tables::open(self.table.as_deref())
    }

    /// The size, if the options give it in full. `spelling` says how `--goal` is written.
    pub fn size(&self, spelling: &Options) -> Result<Option<Size>, Failure> {
        let Some(goal) = &self.goal else { return Ok(self.size) };
        let shown = spelling
            .shown_size(goal.as_bytes())
            .map_err(|error| Failure::Usage(bad_goal(goal, error.into())))?;
        let size = self.size.or(shown.map(|shown| spelling.as_written(shown)));
        // A goal that fits no size at all should not wait for the input to be refused.
        if size.is_some() || Size::all().all(|size| spelling.parse(goal, size).is_err()) {
            self.goal(size.unwrap_or_default(), spelling).map_err(Failure::Usage)?;
        }
        Ok(size)
    }

    pub fn goal(&self, size: Size, spelling: &Options) -> Result<Board, Message> {
        let Some(goal) = &self.goal else { return Ok(Board::solved(size)) };
        spelling.parse(goal, size).map_err(|error| bad_goal(goal, error))
    }
}

fn bad_goal(goal: &str, error: BoardError) -> Message {
    let help = "write it like 123804765 or '1 2 3/8 0 4/7 6 5'; for other sizes, show the rows or use --size";
    Message::new(format!("--goal {}: {error}", excerpt(goal.as_bytes()))).help(help)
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
