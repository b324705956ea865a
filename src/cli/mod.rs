//! The `tilebase` command: everything between the library and a shell. None of it is public API.

// Each module imports only those above it.
mod failure;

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

use clap::{ColorChoice, CommandFactory, Parser, error::ErrorKind};

use self::{
    commands::{
        Context, Finish, check, generate, hint, info, is_board_with_dash, manual, query, sample,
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
    // Under CI, clap would colour even a dumb terminal.
    color = if console::is_dumb() { ColorChoice::Never } else { ColorChoice::Auto },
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

/// Runs the command on this process's arguments.
pub fn main() -> ExitCode {
    run(env::args_os(), &Context { console: Console::standard(), tuning: Tuning::default() }).into()
}

/// clap takes a record such as `- 1 2 3` for a flag, unless a space comes first.
fn parse(args: Vec<OsString>) -> Result<Cli, clap::Error> {
    Cli::try_parse_from(&args).or_else(|error| {
        let spaced = |arg: &OsString| {
            if is_board_with_dash(arg) {
                OsString::from_iter([" ".as_ref(), arg.as_os_str()])
            } else {
                arg.clone()
            }
        };
        if error.kind() == ErrorKind::UnknownArgument {
            Cli::try_parse_from(args.iter().map(spaced))
        } else {
            Err(error)
        }
    })
}

fn run(args: impl IntoIterator<Item = OsString>, context: &Context) -> u8 {
    let cli = match parse(args.into_iter().collect()) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            context.console.say(error.to_string().trim_end());
            return WRONG_USAGE;
        }
        Err(help) => {
            // Help that nobody reads is no failure.
            let _ = help.print();
            return SUCCESS;
        }
    };
    let outcome = match cli {
        Cli::Query(args) => query::run(args, context),
        Cli::Solve(args) => solve::run(args, context),
        Cli::Hint(args) => hint::run(args, context),
        Cli::Check(args) => check::run(args, context),
        Cli::Sample(args) => sample::run(args, context),
        Cli::Generate(args) => generate::run(args, context),
        Cli::Info(args) => info::run(args, context),
        Cli::Verify(args) => verify::run(args, context),
        Cli::Completions(args) => manual::completions(args, Cli::command(), context),
        Cli::Man(_) => manual::man_page(Cli::command(), context),
    };
    let (status, message) = match outcome {
        Ok(Finish::Clean) | Err(Failure::ClosedOutput) => return SUCCESS,
        Ok(Finish::WithBadRecords) => return FAULT,
        Err(Failure::Fault(message)) => (FAULT, message),
        Err(Failure::Usage(message)) => (WRONG_USAGE, message),
    };
    context.console.error(message);
    status
}
