//! `tilebase generate`, a section at a time, beside programs that make one section on one thread.

use std::{fs, path::Path};

use anyhow::Result;
use memmap2::Mmap;
use slidy::{
    algorithm::algorithm::Algorithm,
    puzzle::{puzzle::Puzzle, size::Size as SlidySize},
    solver::{
        Solver3x3Stm, Solver4x3Stm,
        solver::{Solver, SolverError},
    },
};
use tilebase::{Board, Size};

use crate::{
    answers::agree,
    bench::{Bench, cores, map_table},
    pairs::{Draw, Pairs, solvable_boards},
    plain::{PlainTable, queue_bfs},
    report::{MIB, Panel, Report, Role, Row},
    timing::{medians, timed},
};

const QUEUE_BFS: &str = "plain queue BFS";

pub fn three_by_four(bench: &Bench, report: &mut Report) -> Result<()> {
    let size = bench.full_or_quick("3x4", "3x3").parse()?;
    let times = measure(bench, report, size)?;
    let search = Row::time(format!("`generate {size} -o /dev/null`, a section"), times.search);
    report.guard(search.against(QUEUE_BFS, times.queue_bfs).faster_by(100.0));

    let table = PlainTable::new(&times.table)?;
    // slidy gives the width first.
    let slidy = if size == Size::default() {
        time_slidy(&table, Solver3x3Stm::new, Solver::solve)?
    } else {
        time_slidy(&table, Solver4x3Stm::new, Solver::solve)?
    };

    let boards = solvable_boards(size) as f64;
    report.plot(
        Panel::new(format!("Generating the {size} table"), "boards")
            .bar(Role::Tilebase, format!("tilebase, {} cores", cores()), times.whole / boards)
            .bar(Role::Peer, format!("{QUEUE_BFS}, 1 core"), times.queue_bfs / boards)
            .bar(Role::Peer, "slidy, 1 core", slidy / boards),
    );
    Ok(())
}

pub fn two_by_six(bench: &Bench, report: &mut Report) -> Result<()> {
    measure(bench, report, bench.full_or_quick("2x6", "2x5").parse()?).map(drop)
}

/// The times for one section, and the table that the command wrote.
struct Times {
    whole: f64,
    search: f64,
    queue_bfs: f64,
    table: Mmap,
}

fn measure(bench: &Bench, report: &mut Report, size: Size) -> Result<Times> {
    let folder = bench.ram_disk_folder()?;
    let file = folder.path().join("generated.tbl");
    let to_ram_disk = bench.generate(size, &file)?;
    let to_nowhere = bench.generate(size, Path::new("/dev/null"))?;

    let (_, memory) = to_ram_disk.output()?;
    let work = format!("`generate {size}`");
    report
        .guard(Row::memory(format!("{work}, peak memory"), memory.resident()?).under(600.0 * MIB));

    let mut afresh = || {
        // Freeing the last round's file is no part of generating.
        fs::remove_file(&file)?;
        to_ram_disk.run()
    };
    let times = medians(bench.rounds(3), [&mut afresh, &mut || to_nowhere.run()])?;
    let table = map_table(&file)?;
    let PlainTable { sections, entries, .. } = PlainTable::new(&table)?;
    let [whole, search] = times.map(|seconds| seconds / sections as f64);

    let (section, queue_bfs) = timed(|| queue_bfs(size));
    agree(QUEUE_BFS, &section, &entries[..solvable_boards(size)])?;
    let yardstick = format!("{QUEUE_BFS}, {sections} sections");
    let row = Row::time(work, times[0]).against(yardstick, queue_bfs * sections as f64);
    report.add(row.faster_by(30.0));
    Ok(Times { whole, search, queue_bfs, table })
}

/// The time that slidy takes to make a solver, whose solutions must have the table's lengths.
fn time_slidy<S>(
    table: &PlainTable,
    build: fn() -> S,
    solve: fn(&S, &Puzzle) -> Result<Algorithm, SolverError>,
) -> Result<f64> {
    let (solver, seconds) = timed(build);
    let pairs = Pairs::solvable(table.size, 1000, Draw::Solved)?;
    let mut lengths = Vec::new();
    for (start, _) in pairs.to_boards()? {
        lengths.push(solve(&solver, &slidy_puzzle(&start)?)?.len_stm());
    }
    agree("slidy", &lengths, &table.answers(&pairs))?;
    Ok(seconds)
}

pub fn slidy_puzzle(board: &Board) -> Result<Puzzle> {
    let size = SlidySize::new(board.size().cols() as u64, board.size().rows() as u64)?;
    Ok(Puzzle::with_pieces(board.cells().iter().map(|&tile| tile.into()).collect(), size)?)
}
