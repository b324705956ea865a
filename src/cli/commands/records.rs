//! What `query`, `solve`, `hint` and `check` share: their input, and how a run begins and ends.

use std::{
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
};

use clap::Args;

use super::{
    Context, Finish,
    options::{Puzzle, Threads},
};
use crate::{
    Board,
    cli::{
        engine::{Job, Run, Totals, only_board},
        failure::{Failure, Message},
        input::{Blank, Column, Options, Source, unreachable_note},
        output::Format,
    },
    rank,
    spelling::heading::MIN_CELLS,
};

#[derive(Args)]
pub struct Records {
    /// One record, joined as a line [default: read -i or stdin]
    #[arg(value_name = "RECORD", allow_negative_numbers = true, conflicts_with = "input")]
    record: Vec<OsString>,

    /// Read records from this file: text, CSV, TSV or JSON ("-" is stdin)
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,

    #[command(flatten)]
    puzzle: Puzzle,

    /// The goal is the one board in this file
    #[arg(long, value_name = "FILE", conflicts_with = "goal")]
    goal_file: Option<PathBuf>,

    /// Take consecutive boards as start, goal, start, goal…
    #[arg(long)]
    pairs: bool,

    /// The output format; CSV and JSON input keeps its own fields
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,

    /// The start's column: a name, a number from 1, or a range such as 2-10
    #[arg(long, value_name = "COLUMN")]
    start_col: Option<Column>,

    /// The goal's column, or "none" to ignore other boards
    #[arg(long, value_name = "COLUMN")]
    goal_col: Option<Column>,

    /// The first row names the columns
    #[arg(long, conflicts_with = "no_header")]
    header: bool,

    /// The first row is a record
    #[arg(long)]
    no_header: bool,

    /// Another spelling of the blank, such as E
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub blank: Option<Blank>,

    /// Boards, the goal included, are written column by column
    #[arg(long)]
    pub column_major: bool,

    /// Put back the leading 0 that a spreadsheet dropped from a board
    #[arg(long)]
    restore_zeros: bool,

    /// Pass over text that holds no board, as in a solver's log
    #[arg(long)]
    skip_text: bool,

    /// Say on stderr how the input was understood
    #[arg(long)]
    explain: bool,

    /// Answer a bad record with "error", and go on
    #[arg(long)]
    keep_going: bool,

    #[command(flatten)]
    threads: Threads,
}

impl Records {
    pub fn run<J: Job>(self, job: J, context: &Context) -> Result<Finish, Failure> {
        self.run_with(job, Options::default(), context).map(|(finish, _)| finish)
    }

    /// `options` brings the settings for moves.
    pub fn run_with<J: Job>(
        self,
        job: J,
        options: Options,
        context: &Context,
    ) -> Result<(Finish, J::Tally), Failure> {
        let mut options = self.reading(options);
        options.size = self.puzzle.size(&options)?;
        let tables = self.puzzle.open_tables()?;
        options.table_size = tables.given.and_then(crate::Shape::size);
        let file_goal =
            self.goal_file.as_deref().map(|path| read_goal(path, &options, context)).transpose()?;
        options.size = options.size.or(file_goal.map(|goal| goal.size()));

        let goal_for = |size| {
            if let Some(tile) = options.blank.as_tile(size) {
                return Err(Failure::Usage(Message::new(format!(
                    "--blank {tile}: that is a tile of a {size} board"
                ))));
            }
            file_goal.map_or_else(|| self.puzzle.goal(size, &options), Ok)
        };
        let run = Run {
            source: self.source()?,
            options: options.clone(),
            tables,
            goal_for: &goal_for,
            names_default_goal: self.puzzle.goal.is_none()
                && file_goal.is_none()
                && self.record.is_empty(),
            format: self.format,
            threads: self.threads.count(),
            tuning: context.tuning,
        };
        let totals = run
            .answer(Box::new(job), &context.console)
            .map_err(|failure| self.point_to_input_option(failure))?;
        if totals.is_empty() && !self.record.is_empty() {
            return Err(
                self.point_to_input_option(Message::new("the arguments hold no board").into())
            );
        }
        let notes = totals.seen.notes(totals.records + totals.bad_records)?;
        notes
            .into_iter()
            .chain(unreachable_note(totals.records, totals.any_reachable))
            .for_each(|note| context.console.note(note));
        explain_if_unreachable(&totals, context);
        Ok((
            if totals.bad_records == 0 { Finish::Clean } else { Finish::WithBadRecords },
            totals.tally,
        ))
    }

    /// Adds to `options` all that these flags say about the input, but for its size.
    fn reading(&self, options: Options) -> Options {
        // Arguments are one record, so they have no header.
        let has_no_header = self.no_header
            || !self.record.is_empty()
                && !self.record.iter().any(|text| text.as_encoded_bytes().contains(&b'\n'));
        Options {
            pairs: self.pairs,
            restore_zeros: self.restore_zeros,
            blank: self.blank.clone().unwrap_or_default(),
            column_major: self.column_major,
            header: (self.header || has_no_header).then_some(self.header),
            skip_text: self.skip_text,
            keep_going: self.keep_going,
            explain: self.explain,
            keep_fields: self.format != Format::Text,
            start_col: self.start_col.clone(),
            goal_col: self.goal_col.clone(),
            ..options
        }
    }

    fn source(&self) -> Result<Source, Failure> {
        if !self.record.is_empty() {
            return Ok(Source::of_text(
                "arguments",
                self.record.join(" ".as_ref()).into_encoded_bytes(),
            ));
        }
        open(self.input.as_deref().unwrap_or("-".as_ref()))
    }

    fn point_to_input_option(&self, failure: Failure) -> Failure {
        let has_extension = |path: &Path| {
            path.extension().is_some_and(|end| {
                end.len() > 1 && end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic)
            })
        };
        let file =
            self.record.first().map(Path::new).filter(|path| path.is_file() || has_extension(path));
        match (failure, file) {
            (Failure::Fault(message), Some(file)) => {
                message.help(format!("to read a file, use -i {}", file.display())).into()
            }
            (failure, _) => failure,
        }
    }
}

fn open(path: &Path) -> Result<Source, Failure> {
    if path == "-" {
        return Source::stdin().map_err(|error| Failure::of_input("stdin", &error));
    }
    Source::of_path(path).map_err(|error| Failure::of_input(path.display(), &error))
}

/// The goal's file shares the run's spelling of boards, but not its columns or moves.
fn read_goal(path: &Path, run: &Options, context: &Context) -> Result<Board, Failure> {
    let Options { size, table_size, restore_zeros, column_major, skip_text, .. } = *run;
    let blank = run.blank.clone();
    let options = Options {
        size,
        table_size,
        restore_zeros,
        blank,
        column_major,
        skip_text,
        is_goal_file: true,
        ..Options::default()
    };
    only_board(&open(path)?, &options, &context.console)
}

/// Whether an argument that begins with a dash is a board with its blank first, and no flag.
pub fn is_board_with_dash(argument: &OsStr) -> bool {
    let [b'-', rest @ ..] = argument.as_encoded_bytes() else { return false };
    let is_flag = rest.first().is_some_and(|first| first.is_ascii_alphabetic() || *first == b'-');
    !is_flag && rest.iter().filter(|byte| byte.is_ascii_digit()).count() >= MIN_CELLS - 1
}

/// People who get -1 for their only board often have another goal in mind.
fn explain_if_unreachable<T>(totals: &Totals<T>, context: &Context) {
    if let (1, Some((start, goal))) = (totals.records, totals.first_pair)
        && rank(&start, &goal) == Ok(None)
    {
        context.console.note_if_attended(format_args!(
            "no moves lead to the goal {goal:#}: the two boards differ in parity, as if two tiles had been swapped{}",
            if totals.used_default_goal { "; if you meant another goal, give it with --goal" } else { "" }
        ));
    }
}
