//! What `query`, `solve`, `hint` and `check` share: their input, and how a run begins and ends.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use clap::Args;

use super::{
    Context, Finish,
    options::{Puzzle, Threads},
};
use crate::{
    cli::{
        engine::{Job, Run, Totals},
        failure::{Failure, Message},
        input::{Column, Options, Source},
        output::Format,
    },
    rank,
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

    /// Put back the leading 0 that a spreadsheet dropped from a board
    #[arg(long)]
    restore_zeros: bool,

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
        let (size, tables) = (self.puzzle.size()?, self.puzzle.open_tables()?);
        let options = Options {
            size,
            table_size: tables.given,
            pairs: self.pairs,
            restore_zeros: self.restore_zeros,
            keep_going: self.keep_going,
            keep_fields: self.format != Format::Text,
            start_col: self.start_col.clone(),
            goal_col: self.goal_col.clone(),
            ..options
        };
        let run = Run {
            source: self.source()?,
            options,
            tables,
            goal_for: &|size| self.puzzle.goal(size),
            names_default_goal: self.puzzle.goal.is_none() && self.record.is_empty(),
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
        explain_if_unreachable(&totals, context);
        Ok((
            if totals.bad_records == 0 { Finish::Clean } else { Finish::WithBadRecords },
            totals.tally,
        ))
    }

    fn source(&self) -> Result<Source, Failure> {
        if !self.record.is_empty() {
            return Ok(Source::of_text(
                "arguments",
                self.record.join(" ".as_ref()).into_encoded_bytes(),
            ));
        }
        match self.input.as_deref().filter(|&path| path != "-") {
            Some(path) => {
                Source::of_path(path).map_err(|error| Failure::of_input(path.display(), &error))
            }
            None => Source::stdin().map_err(|error| Failure::of_input("stdin", &error)),
        }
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

/// People who get -1 for their only board often have another goal in mind.
fn explain_if_unreachable<T>(totals: &Totals<T>, context: &Context) {
    if let (1, Some((start, goal))) = (totals.records, totals.last_pair)
        && rank(&start, &goal) == Ok(None)
    {
        context.console.note_if_attended(format_args!(
            "no moves lead to the goal {goal:#}: the two boards differ in parity, as if two tiles had been swapped{}",
            if totals.used_default_goal { "; if you meant another goal, give it with --goal" } else { "" }
        ));
    }
}
