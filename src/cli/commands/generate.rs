//! `tilebase generate`

use std::{io, path::PathBuf, time::Instant};

use indicatif::DecimalBytes;

use super::{Context, Finish, options::Threads};
use crate::{
    Error, Shape, SizeError, Tablebase,
    cli::{failure::Failure, system},
};

#[derive(clap::Args)]
#[command(
    after_help = "The tables folder is $TILEBASE_DIR, or else \"tilebase\" in your data folder.

Examples:
  tilebase generate 4x4
  tilebase generate 3x3 -o 3x3.tbl"
)]
pub struct Args {
    /// ROWSxCOLS, up to 12 cells, 4x4 or 5x5
    #[arg(default_value_t, value_parser = size_with_table)]
    size: Shape,

    /// Write the table here ("-" is stdout) [default: SIZE.tbl in the tables folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,
}

fn size_with_table(text: &str) -> Result<Shape, String> {
    let shape = text.parse().map_err(|error: SizeError| error.to_string())?;
    if Tablebase::sizes().any(|size| size == Shape::stored(shape)) {
        return Ok(shape);
    }
    let bytes = table_bytes(shape.rows(), shape.cols());
    Err(format!(
        "{shape} is too large for a table, which would take {bytes}; it is answered without one"
    ))
}

/// A byte for half of all boards, in a section for each class of cells.
fn table_bytes(rows: usize, cols: usize) -> String {
    let (high, wide) = (rows.div_ceil(2) as f64, cols.div_ceil(2) as f64);
    let sections = if rows == cols { high * (high + 1.0) / 2.0 } else { high * wide };
    match (3..=rows * cols).fold(sections, |bytes, cell| bytes * cell as f64) {
        bytes if bytes < 1e18 => DecimalBytes(bytes as u64).to_string(),
        bytes if bytes.is_finite() => format!("{bytes:.1e} bytes"),
        _ => "more than 1e300 bytes".into(),
    }
}

pub fn run(args: Args, Context { console, .. }: &Context) -> Result<Finish, Failure> {
    let began = Instant::now();
    let label = format!("generating {}", args.size.stored());
    let tablebase = console.watched(label, args.threads.limit(Tablebase::new()));
    let path = match args.output {
        Some(path) if path == *"-" || system::names_socket(&path, io::stdout()) => {
            return match console.with_stream(|out| tablebase.generate_stream(args.size, out)) {
                Ok(()) => Ok(Finish::Clean),
                Err(Error::Write { error, .. }) => Err(Failure::of_output(error)),
                Err(error) => Err(error.into()),
            };
        }
        Some(path) => tablebase.generate_file(args.size, &path).map(|()| path)?,
        None => tablebase.generate(args.size)?,
    };
    drop(tablebase);
    console.note_if_attended(format_args!("wrote {} in {:.1?}", path.display(), began.elapsed()));
    Ok(Finish::Clean)
}
