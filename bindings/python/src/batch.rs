//! The batch call on every core, with threads that end with the call.

use std::{iter, num::NonZero, sync::Mutex, thread};

use tilebase::{BatchError, Size, Table};

/// The rows that a thread takes at a time. Fewer take less time than starting a thread does.
const CHUNK_ROWS: usize = 1 << 16;

/// As [`Table::distances`], but gives the first bad row, if there is one.
pub fn distances(
    table: &Table,
    size: Size,
    starts: &[u8],
    goals: &[u8],
    distances: &mut [u8],
) -> Result<Option<usize>, BatchError> {
    let threads = thread_count(distances.len());
    let chunks = Mutex::new(distances.chunks_mut(CHUNK_ROWS).enumerate());
    let next_chunk = || chunks.lock().expect("taking a chunk cannot panic").next();

    // Chunks go out in order, so every one before a failure is finished by some thread.
    let first_failure = || {
        iter::from_fn(next_chunk).find_map(|(number, distances)| {
            let first = number * CHUNK_ROWS;
            let cells = first * size.cells()..(first + distances.len()) * size.cells();
            let goals = if goals.len() == starts.len() { &goals[cells.clone()] } else { goals };
            Some((first, table.distances(size, &starts[cells], goals, distances).err()?))
        })
    };
    let failure = thread::scope(|scope| {
        // If the system refuses a thread, the others take its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, first_failure).ok();
        let workers: Vec<_> = (1..threads).map_while(spawn).collect();
        let own = first_failure();
        let theirs = workers.into_iter().filter_map(|worker| worker.join().expect("no panic"));
        theirs.chain(own).min_by_key(|&(first, _)| first)
    });
    match failure {
        None => Ok(None),
        Some((first, BatchError::Start { row, .. } | BatchError::Goal { row, .. })) => {
            Ok(Some(first + row))
        }
        Some((_, error)) => Err(error),
    }
}

fn thread_count(rows: usize) -> usize {
    match rows / CHUNK_ROWS {
        // Even counting the cores would slow a small call: it reads files on Linux.
        0 | 1 => 1,
        chunks => thread::available_parallelism().map_or(1, NonZero::get).min(chunks),
    }
}
