//! `tilebase info`

use std::io;

use super::{Context, Finish, options::TableFile};
use crate::{
    Board, Error, TableInfo, Tablebase,
    cli::{failure::Failure, output::drawing::bar_chart},
    tablebase::is_there,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase info
  tilebase info 3x3.tbl")]
pub struct Args {
    #[command(flatten)]
    table: TableFile,
}

pub fn run(args: Args, Context { console, .. }: &Context) -> Result<Finish, Failure> {
    let (tablebase, info) = args.table.open()?;
    let TableInfo { source, size, version, file_len, .. } = &info;
    let mut text = format!(
        "table:    {source}\nsize:     {size}\nformat:   version {version}, {file_len} bytes\nmetric:   one tile is one move\n"
    );
    tablebase.verify_checksums(*size)?;
    text += &if info.strategy.is_slow() { patterns(&info) } else { sections(&tablebase, &info)? };
    if args.table.file.is_none() {
        text += &tables_found(&tablebase);
    }
    console.report(&text)?;
    Ok(Finish::Clean)
}

fn sections(tablebase: &Tablebase, info: &TableInfo) -> Result<String, Error> {
    let boards = info.entries / info.goals.len();
    let mut text = format!("sections: {}, of {boards} boards each\n", info.goals.len());
    for goal in info.goals.iter().filter_map(Board::of) {
        let counts = tablebase.histogram(&goal)?;
        let moves: f64 =
            (0..).zip(&counts).map(|(distance, &count)| f64::from(distance) * count as f64).sum();
        let (farthest, mean) = (counts.len() - 1, moves / boards as f64);
        text += &format!(
            "\ngoal {goal:#}: farthest {farthest}, mean {mean:.4}\n{}",
            bar_chart(&counts)
        );
    }
    Ok(text)
}

fn patterns(info: &TableInfo) -> String {
    format!(
        "patterns: {} entries of one bit, for any goal\nanswers:  exact, by a search that the patterns guide\n",
        info.entries
    )
}

fn tables_found(tablebase: &Tablebase) -> String {
    let paths: Vec<_> = Tablebase::sizes().filter_map(|size| tablebase.table_path(size)).collect();
    let Some(folder) = paths.first().and_then(|path| path.parent()) else {
        return "\nthere is no tables folder: set TILEBASE_DIR\n".into();
    };
    let describe = |path: &std::path::PathBuf| match tablebase.clone().add_file(path) {
        Ok(size) => format!("  {size}  {}\n", path.display()),
        Err(error) => format!("  {error}\n"),
    };
    let found = paths.iter().filter_map(|path| match is_there(path) {
        Ok(is_there) => is_there.then(|| Ok(describe(path))),
        Err(error) => Some(Err(error)),
    });
    let found: io::Result<String> = found.collect();
    let found = found.unwrap_or_else(|error| format!("  cannot be read: {error}\n"));
    format!(
        "\ntables in {}:\n{}",
        folder.display(),
        if found.is_empty() { "  none\n" } else { &found }
    )
}
