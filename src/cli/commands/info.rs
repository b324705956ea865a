//! `tilebase info`

use super::{Context, Finish, options::TableFile};
use crate::{
    Board, Size, Table,
    cli::{
        failure::{Failure, Message},
        output::drawing::bar_chart,
    },
    format::{Layout, VERSION},
    index::{homes, section_len},
    table::LazyTable,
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
    let named = args.table.open()?;
    let table = named.whole()?;
    let (size, layout) = (table.size(), Layout::new(table.size()));
    let mut text = format!(
        "table:    {}\nsize:     {size}\nformat:   version {VERSION}, {} bytes\nmetric:   one tile is one move\nsections: {}, of {} boards each\n",
        named.name,
        layout.file_len(),
        homes(size).count(),
        section_len(size),
    );
    for home in homes(size) {
        let goal = Board::from_fn(size, |cell| {
            if cell == home { 0 } else { (cell + usize::from(cell < home)) as u8 }
        });
        let counts = table.histogram(&goal).map_err(Message::new)?;
        let moves: f64 = counts
            .iter()
            .enumerate()
            .map(|(distance, &count)| distance as f64 * count as f64)
            .sum();
        let (farthest, mean) = (counts.len() - 1, moves / section_len(size) as f64);
        text += &format!(
            "\ngoal {goal:#}: farthest {farthest}, mean {mean:.4}\n{}",
            bar_chart(&counts)
        );
    }
    if args.table.file.is_none() {
        text += &tables_found();
    }
    console.write(text.as_bytes())?;
    Ok(Finish::Clean)
}

fn tables_found() -> String {
    let paths: Vec<_> =
        Size::all().filter(|size| !size.is_tall()).filter_map(Table::default_path).collect();
    let Some(folder) = paths.first().and_then(|path| path.parent()) else {
        return "\nthere is no tables folder: set TILEBASE_DIR\n".into();
    };
    let describe = |path: &std::path::PathBuf| match LazyTable::open(path) {
        Ok(table) => format!("  {}  {}\n", table.size(), path.display()),
        Err(error) => format!("  {}: {error}\n", path.display()),
    };
    let found: String = paths.iter().filter(|path| path.exists()).map(describe).collect();
    format!(
        "\ntables in {}:\n{}",
        folder.display(),
        if found.is_empty() { "  none\n" } else { &found }
    )
}
