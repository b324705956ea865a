//! `tilebase verify`

use super::{
    Context, Finish,
    options::{TableFile, Threads},
};
use crate::cli::failure::Failure;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase verify 3x3.tbl
  tilebase verify 2x4")]
pub struct Args {
    #[command(flatten)]
    table: TableFile,

    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args, Context { console, .. }: &Context) -> Result<Finish, Failure> {
    let (tablebase, info) = args.table.open()?;
    let (source, entries, size) = (info.source, info.entries, info.size);
    console.watched(format!("verifying {size}"), args.threads.limit(tablebase)).verify(size)?;
    let kind = if info.strategy.is_slow() { "entries" } else { "distances" };
    let report = format!("ok: {source}: all {entries} {kind} of the {size} table are right\n");
    console.report(&report).map(|()| Finish::Clean)
}
