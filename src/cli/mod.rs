//! The `tilebase` command: everything between the library and a shell. None of it is public API.

// Each module imports only those above it.
mod failure;
mod system;

mod console;
mod tables;

mod input;

mod output;

mod engine;

mod commands;

#[cfg(any(test, fuzzing))]
pub mod in_memory;
#[cfg(test)]
mod tests;

use std::{env, ffi::OsString, process::ExitCode};

use clap::{CommandFactory, Parser, builder::StyledStr, error::ErrorKind};

use self::{
    commands::{
        Context, Finish, check, generate, hint, info, is_record_with_dash, manual, query, sample,
        solve, verify,
    },
    console::Console,
    engine::Tuning,
    failure::Failure,
};

const SUCCESS: u8 = 0;
const FAULT: u8 = 1;
const WRONG_USAGE: u8 = 2;

/// The fewest moves between any two sliding-tile boards, from a table
#[derive(Parser)]
#[command(
    name = "tilebase",
    version,
    defer = true,
    after_help = "Answers go to stdout, everything else to stderr.
Exit status: 0 all answered; 1 bad record, bad table or I/O failure; 2 wrong usage.

Examples:
  tilebase query 2 3 4 1 5 x 7 6 8
  tilebase solve 13524678. 46758123.
  tilebase sample -n 100 --distance 20 | tilebase hint"
)]
enum Cli {
    /// Print the fewest moves from each start to its goal, or -1
    Query(query::Args),
    /// Print a shortest solution for each start
    Solve(solve::Args),
    /// Print every move that begins a shortest solution
    Hint(hint::Args),
    /// Grade the moves that follow each start: VERDICT PLAYED BEST
    Check(check::Args),
    /// Print boards drawn at random, uniformly and without repeats
    Sample(sample::Args),
    /// Solve every board of a size, and write the table
    Generate(generate::Args),
    /// Describe a table, with a chart of its distances; with no file, list the tables found too
    Info(info::Args),
    /// Check a table's checksums, and prove every distance in it
    Verify(verify::Args),
    /// Print the completion script for a shell
    Completions(manual::Completions),
    /// Print the man page
    Man(manual::ManPage),
}

impl Cli {
    fn run(self, context: &Context) -> Result<Finish, Failure> {
        match self {
            Self::Query(args) => query::run(args, context),
            Self::Solve(args) => solve::run(args, context),
            Self::Hint(args) => hint::run(args, context),
            Self::Check(args) => check::run(args, context),
            Self::Sample(args) => sample::run(args, context),
            Self::Generate(args) => generate::run(args, context),
            Self::Info(args) => info::run(args, context),
            Self::Verify(args) => verify::run(args, context),
            Self::Completions(args) => manual::completions(args, Self::command(), context),
            Self::Man(_) => manual::man_page(Self::command(), context),
        }
    }
}

/// Runs the command on this process's arguments.
pub fn main() -> ExitCode {
    run(env::args_os(), &Context { console: Console::standard(), tuning: Tuning::default() }).into()
}

/// clap takes a record such as `- 1 2 3`, or an arrow, for a flag, unless a space comes first.
fn parse(mut args: Vec<OsString>) -> Result<Cli, clap::Error> {
    let is_unknown = |error: &clap::Error| error.kind() == ErrorKind::UnknownArgument;
    match Cli::try_parse_from(&args) {
        Err(error) if is_unknown(&error) => {}
        parsed => return parsed,
    }
    for at in 1..args.len() {
        // After a flag it may be a value, which must stay as it is.
        let is_value = || {
            args[at - 1].as_encoded_bytes().starts_with(b"--")
                && !Cli::try_parse_from(&args[..=at]).is_err_and(|error| is_unknown(&error))
        };
        if is_record_with_dash(&args[at]) && !is_value() {
            args[at] = OsString::from_iter([" ".as_ref(), args[at].as_os_str()]);
        }
    }
    Cli::try_parse_from(args)
}

fn run(args: impl IntoIterator<Item = OsString>, context: &Context) -> u8 {
    let outcome = match parse(args.into_iter().collect()) {
        Ok(cli) => cli.run(context),
        Err(error) if error.use_stderr() => {
            context.console.say(error.to_string().trim_end());
            return WRONG_USAGE;
        }
        Err(help) => print_help(&help.render(), &context.console),
    };
    let (status, message) = match outcome {
        Ok(Finish::Clean) | Err(Failure::ClosedOutput) => return SUCCESS,
        Ok(Finish::WithBadRecords) => return FAULT,
        Err(Failure::Fault(message) | Failure::Output(message)) => (FAULT, message),
        Err(Failure::Usage(message)) => (WRONG_USAGE, message),
    };
    context.console.error(message);
    status
}

fn print_help(help: &StyledStr, console: &Console) -> Result<Finish, Failure> {
    let text = if console.has_colour() { help.ansi().to_string() } else { help.to_string() };
    console.write(text.as_bytes()).map(|()| Finish::Clean)
}
