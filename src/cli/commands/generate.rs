//! `tilebase generate`

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    time::Instant,
};

use indicatif::DecimalBytes;

use super::{Context, Finish, options::Threads};
use crate::{
    Size, SizeError, Table,
    cli::{
        console::Console,
        draft,
        failure::{Failure, Message},
    },
    format::{Layout, Writer},
    table::generate::generate,
};

#[derive(clap::Args)]
#[command(
    after_help = "The tables folder is $TILEBASE_DIR, or else \"tilebase\" in your data folder.

Examples:
  tilebase generate 3x4
  tilebase generate 3x3 -o 3x3.tbl"
)]
pub struct Args {
    /// ROWSxCOLS, up to 12 cells
    #[arg(default_value_t, value_parser = feasible_size)]
    size: Size,

    /// Write the table here ("-" is stdout) [default: SIZE.tbl in the tables folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,
}

fn feasible_size(text: &str) -> Result<Size, String> {
    text.parse().map_err(|error| match error {
        SizeError::TooLarge { rows, cols } => {
            format!("{error}; this table would take {}", table_bytes(rows, cols))
        }
        _ => error.to_string(),
    })
}

/// A byte for half of all boards, in a section for each class of cells.
fn table_bytes(rows: usize, cols: usize) -> String {
    let (high, wide) = (rows.div_ceil(2) as f64, cols.div_ceil(2) as f64);
    let sections = if rows == cols { high * (high + 1.0) / 2.0 } else { high * wide };
    match (3..=rows.saturating_mul(cols).min(200)).fold(sections, |bytes, cell| bytes * cell as f64)
    {
        bytes if bytes < 1e18 => DecimalBytes(bytes as u64).to_string(),
        bytes if bytes.is_finite() => format!("{bytes:.1e} bytes"),
        _ => "more than 1e300 bytes".into(),
    }
}

pub fn run(args: Args, Context { console, .. }: &Context) -> Result<Finish, Failure> {
    let began = Instant::now();
    let path = match &args.output {
        Some(path) if path == "-" => {
            return console.with_output(|out| args.write(out, console)).map(|()| Finish::Clean);
        }
        Some(path) => path.clone(),
        None => path_in_tables_folder(args.size)?,
    };
    draft::replace(&path, |mut file| args.write(&mut file, console)).map_err(|error| {
        let needed = DecimalBytes(Layout::new(args.size).file_len() as u64);
        Message::new(format!("cannot write {}: {error}", path.display()))
            .help(format!("the table needs {needed} in a folder that you can write to; any older table there is unharmed"))
    })?;
    console.note_if_attended(format_args!("wrote {} in {:.1?}", path.display(), began.elapsed()));
    Ok(Finish::Clean)
}

fn path_in_tables_folder(size: Size) -> Result<PathBuf, Message> {
    let help = "set TILEBASE_DIR to a folder that you can write to, or name a file with -o";
    let path = Table::default_path(size)
        .ok_or_else(|| Message::new("there is no home folder for tables").help(help))?;
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| {
            Message::new(format!("cannot make {}: {error}", folder.display())).help(help)
        })?;
    }
    Ok(path)
}

impl Args {
    fn write(&self, out: &mut dyn Write, console: &Console) -> io::Result<()> {
        let layout = Layout::new(self.size);
        let bar =
            console.progress(format!("generating {}", layout.stored), layout.entry_count as u64);
        let mut writer = Writer::new(layout.stored, out)?;
        generate(
            self.size,
            self.threads.count(),
            |solved| bar.inc(solved),
            |distances| writer.write(distances),
        )?;
        writer.finish()
    }
}
