//! `tilebase verify`

use super::{
    Context, Finish,
    options::{TableFile, Threads},
};
use crate::{cli::failure::Failure, table::verify::verify};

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
    let named = args.table.open()?;
    let table = named.whole()?;
    let entries = table.entries().len();
    let bar = console.progress(format!("verifying {}", table.size()), entries as u64);
    verify(table, args.threads.count(), |proved| bar.inc(proved))
        .map_err(|error| named.blame(&error))?;
    drop(bar);
    console.write(
        format!(
            "ok: {}: all {entries} distances of the {} table are right\n",
            named.name,
            table.size()
        )
        .as_bytes(),
    )?;
    Ok(Finish::Clean)
}
