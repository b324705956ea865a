//! What `query`, `solve`, `hint` and `check` share: their input, and how a run begins and ends.

use std::{
    ffi::{OsStr, OsString},
    iter,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use clap::Args;

use super::{
    Context, Finish,
    inputs::Outcome,
    options::{Limit, Puzzle, Threads},
};
use crate::{
    AnyBoard, Blank, Cells, Shape, Spelling,
    cli::{
        console::Console,
        engine::{AnswerFile, Job, Run, Told, only_board},
        failure::{Failure, Message},
        input::{Options, Pick, Sizing, Source},
        output::Format,
    },
};

#[derive(Args)]
pub struct Records {
    /// One record, joined as a line [default: read -i or stdin]
    #[arg(value_name = "RECORD", allow_negative_numbers = true, conflicts_with = "input")]
    record: Vec<OsString>,

    /// Read records from these files: text, CSV, TSV or JSON ("-" is stdin)
    #[arg(short, long, value_name = "FILE", num_args = 1..)]
    input: Vec<PathBuf>,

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
    start_col: Option<Pick>,

    /// The goal's column, or "none" to ignore other boards
    #[arg(long, value_name = "COLUMN")]
    goal_col: Option<Pick>,

    /// The first row names the columns
    #[arg(long, conflicts_with = "no_header")]
    header: bool,

    /// The first row is a record
    #[arg(long)]
    no_header: bool,

    /// Another spelling of the blank, such as E
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    blank: Option<Blank>,

    /// Boards, the goal included, are written column by column
    #[arg(long)]
    column_major: bool,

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
    pub limit: Limit,

    #[command(flatten)]
    threads: Threads,
}

impl Records {
    pub fn run<J: Job>(self, job: J, context: &Context) -> Result<Finish, Failure> {
        self.run_with(job, Options::default(), None, context).map(|outcome| outcome.finish())
    }

    /// `options` brings the settings for moves. `answers` is a file with each record's moves.
    pub fn run_with<J: Job>(
        self,
        job: J,
        mut options: Options,
        answers: Option<&Path>,
        context: &Context,
    ) -> Result<Outcome<J::Tally>, Failure> {
        options.has_answer_file = answers.is_some();
        options.moves = options.moves.filter(|_| answers.is_none());
        let paths = self.paths();
        let all_paths = paths.iter().copied().chain(self.goal_file.as_deref()).chain(answers);
        if all_paths.filter(|path| Source::is_stdin(path)).count() > 1 {
            let help = "give the other input as a file; records take -i FILE";
            return Err(Failure::Usage(Message::new("stdin can be read only once").help(help)));
        }
        let run = self.prepare(Arc::new(job), options, answers, context)?;
        if self.record.is_empty() {
            paths.iter().filter(|_| run.names_inputs).try_for_each(|path| Source::probe(path))?;
            return Outcome::of(run, paths.into_iter().map(Source::open));
        }
        let text = self.record.join(" ".as_ref()).into_encoded_bytes();
        match Outcome::of(run, iter::once(Source::of_text("arguments", text))) {
            Ok(Outcome { records: 0, .. }) => {
                Err(Message::new("the arguments hold no board").into())
            }
            outcome => outcome,
        }
        .map_err(|failure| self.point_to_input_option(failure))
    }

    pub fn spelling(&self) -> Spelling {
        let Self { column_major, restore_zeros, .. } = *self;
        Spelling { blank: self.blank.unwrap_or_default(), column_major, restore_zeros }
    }

    /// The files that hold the records.
    fn paths(&self) -> Vec<&Path> {
        let stdin = (self.input.is_empty() && self.record.is_empty()).then_some(Path::new("-"));
        self.input.iter().map(PathBuf::as_path).chain(stdin).collect()
    }

    fn prepare<T>(
        &self,
        job: Arc<dyn Job<Tally = T>>,
        options: Options,
        answers: Option<&Path>,
        context: &Context,
    ) -> Result<Run<T>, Failure> {
        let mut options = self.reading(options);
        let mut tables = self.puzzle.open_tables()?;
        tables.tablebase = self.limit.apply(self.threads.limit(tables.tablebase));
        options.size = self.puzzle.size(&options.spelling, &tables)?;
        let file_goal =
            self.goal_file.as_deref().map(|path| read_goal(path, &options, context)).transpose()?;
        if let Some(goal) = file_goal.as_ref().filter(|_| options.size != Sizing::Any) {
            options.size = Sizing::Fixed(goal.shape());
        }

        let (puzzle, spelling) = (self.puzzle.clone(), options.spelling);
        let goal_for = move |shape: Shape| {
            if let Some(tile) = spelling.blank.as_tile(shape) {
                return Err(Message::new(format!(
                    "--blank {tile}: that is a tile of a {shape} board"
                )));
            }
            match &file_goal {
                None => puzzle.goal(shape, &spelling),
                Some(goal) if goal.shape() == shape => Ok(goal.clone()),
                Some(goal) => Err(Message::new(format!(
                    "--goal-file has a {} board, but this one is {shape}",
                    goal.shape()
                ))),
            }
        };
        let knows_goal = options.has_goal || !self.record.is_empty();
        Ok(Run {
            job,
            options,
            tables,
            goal_for: Box::new(goal_for),
            answer_file: answers.map(AnswerFile::open).transpose()?.map(Mutex::new),
            allows_bounds: self.limit.bounds,
            format: self.format,
            names_inputs: self.input.len() > 1,
            console: Console {
                repeats_input: self.format != Format::Text,
                ..context.console.clone()
            },
            tuning: context.tuning,
            told: Told { default_goal: knows_goal.into(), ..Told::default() },
        })
    }

    /// Adds to `options` all that these flags say about the input, but for its size.
    fn reading(&self, options: Options) -> Options {
        // Arguments are one record, so they have no header.
        let has_no_header = self.no_header
            || !self.record.is_empty()
                && !self.record.iter().any(|text| text.as_encoded_bytes().contains(&b'\n'));
        Options {
            pairs: self.pairs,
            spelling: self.spelling(),
            has_goal: self.puzzle.goal.is_some() || self.goal_file.is_some(),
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

/// The goal's file shares the run's spelling of boards, but not its columns or moves.
fn read_goal(path: &Path, run: &Options, context: &Context) -> Result<AnyBoard, Failure> {
    let Options { size, spelling, skip_text, .. } = *run;
    let options = Options { size, spelling, skip_text, is_goal_file: true, ..Options::default() };
    only_board(&Source::open(path)?, &options, &context.console)
}

/// Whether an argument that begins with a dash is part of a record: a board with its blank first, or
/// an arrow. A flag has a letter after its dashes.
pub fn is_record_with_dash(argument: &OsStr) -> bool {
    let text = argument.as_encoded_bytes();
    let dashes = text.iter().take_while(|&&byte| byte == b'-').count();
    dashes > 0 && text.get(dashes).is_some_and(|next| !next.is_ascii_alphabetic())
}
