//! `tilebase info`

use super::{Context, Finish, options::TableFile};
use crate::{
    Size, Table, TableInfo,
    cli::{failure::Failure, output::drawing::bar_chart, tables::Tables},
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
    let TableInfo { source, size, version, file_len, entries, goals, .. } = info;
    let boards = entries / goals.len();
    let mut text = format!(
        "table:    {source}\nsize:     {size}\nformat:   version {version}, {file_len} bytes\nmetric:   one tile is one move\nsections: {}, of {boards} boards each\n",
        goals.len(),
    );
    for goal in goals {
        let counts = tablebase.histogram(&goal)?;
        let moves: f64 = counts
            .iter()
            .enumerate()
            .map(|(distance, &count)| distance as f64 * count as f64)
            .sum();
        let (farthest, mean) = (counts.len() - 1, moves / boards as f64);
        text += &format!(
            "\ngoal {goal:#}: farthest {farthest}, mean {mean:.4}\n{}",
            bar_chart(&counts)
        );
    }
    if args.table.file.is_none() {
        text += &tables_found();
    }
    console.report(&text)?;
    Ok(Finish::Clean)
}

fn tables_found() -> String {
    let paths: Vec<_> =
        Size::all().filter(|size| !size.is_tall()).filter_map(Table::default_path).collect();
    let Some(folder) = paths.first().and_then(|path| path.parent()) else {
        return "\nthere is no tables folder: set TILEBASE_DIR\n".into();
    };
    let describe = |path: &std::path::PathBuf| match Tables::open(None)
        .and_then(|mut tables| tables.tablebase.add_file(path))
    {
        Ok(size) => format!("  {size}  {}\n", path.display()),
        Err(error) => format!("  {error}\n"),
    };
    let found: String = paths.iter().filter(|path| path.exists()).map(describe).collect();
    format!(
        "\ntables in {}:\n{}",
        folder.display(),
        if found.is_empty() { "  none\n" } else { &found }
    )
}
