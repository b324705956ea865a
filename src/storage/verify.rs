//! Proves a table's entries right.

use std::{
    collections::TryReserveError,
    io, iter,
    ops::{ControlFlow, Range},
    sync::atomic::{AtomicUsize, Ordering},
};

use super::{generate::generate, neighbours::Neighbours};
use crate::{
    board::Size,
    format::{Kind, Layout, TableError, wrong_distance},
    index::{homes, section_len},
    workers::Workers,
};

/// Names the first wrong entry. `watch` learns how many have been proved, and may break off.
pub(crate) fn verify(
    layout: Layout,
    entries: &[u8],
    threads: Option<usize>,
    watch: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, TableError> {
    match layout.kind {
        Kind::Distances(stored) => prove_distances(stored, entries, threads, watch),
        Kind::Patterns(_) => generate_and_compare(layout, entries, threads, watch),
    }
}

/// Uses no code of the generator's. Only the goal is 0, and every other entry is one more than its
/// smallest neighbour: the true distances are the only numbers with that property.
fn prove_distances(
    stored: Size,
    entries: &[u8],
    threads: Option<usize>,
    mut watch: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, TableError> {
    let len = section_len(stored);
    let workers = Workers::for_table(stored.shape(), threads);
    let proved = AtomicUsize::new(0);
    for (number, (home, section)) in homes(stored).zip(entries.chunks(len)).enumerate() {
        let neighbours = Neighbours::new(stored, home);
        let first_wrong = AtomicUsize::new(len);
        let watched = workers.share(
            neighbours.stretches(),
            |stretch, nearest| {
                proved.fetch_add(stretch.len(), Ordering::Relaxed);
                neighbours.find_nearest(section, stretch.clone(), nearest);
                let wrong = find_wrong(section, neighbours.goal(), stretch, nearest);
                first_wrong.fetch_min(wrong.unwrap_or(len), Ordering::Relaxed);
            },
            || watch(proved.load(Ordering::Relaxed) as u64),
        );
        if let Some(index) = Some(first_wrong.into_inner()).filter(|&index| index < len) {
            return Err(wrong_distance(number * len + index));
        }
        if watched.is_break() {
            return Ok(watched);
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// `nearest` holds the smallest neighbour of each entry of the stretch.
fn find_wrong(section: &[u8], goal: usize, stretch: Range<usize>, nearest: &[u8]) -> Option<usize> {
    let mut entries = iter::zip(stretch.clone(), iter::zip(&section[stretch], nearest));
    entries.find_map(|(index, (&entry, &nearest))| {
        let expected = if index == goal { 0 } else { u16::from(nearest) + 1 };
        (u16::from(entry) != expected).then_some(index)
    })
}

/// Why a comparison ended early.
enum Stop {
    Interrupted,
    Failed(TableError),
}

impl From<TryReserveError> for Stop {
    fn from(error: TryReserveError) -> Self {
        Self::Failed(io::Error::from(error).into())
    }
}

fn generate_and_compare(
    layout: Layout,
    entries: &[u8],
    threads: Option<usize>,
    mut watch: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, TableError> {
    let mut compared = 0;
    let progress = |solved| watch(solved).continue_value().ok_or(Stop::Interrupted);
    let compare = |right: &[u8]| {
        let found = &entries[compared..][..right.len()];
        if found != right {
            let same = found.iter().zip(right).take_while(|(found, right)| found == right).count();
            return Err(Stop::Failed(wrong_distance(compared + same)));
        }
        compared += right.len();
        Ok(())
    };
    match generate(layout, threads, progress, compare) {
        Ok(()) => Ok(ControlFlow::Continue(())),
        Err(Stop::Interrupted) => Ok(ControlFlow::Break(())),
        Err(Stop::Failed(error)) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::HEADER_LEN;

    #[test]
    fn a_comparison_names_the_first_wrong_byte() {
        let file = include_bytes!("../../data/2x4.tbl");
        let layout = Layout::of(file).unwrap();
        let mut entries = file[layout.entries()].to_vec();
        let compare = |entries: &[u8], flow| generate_and_compare(layout, entries, None, |_| flow);
        assert!(compare(&entries, ControlFlow::Continue(())).unwrap().is_continue());
        assert!(compare(&entries, ControlFlow::Break(())).unwrap().is_break());
        entries[30_000] ^= 2;
        let error = compare(&entries, ControlFlow::Continue(())).unwrap_err();
        assert!(
            matches!(error, TableError::WrongDistance { offset } if offset == HEADER_LEN + 30_000)
        );
    }
}
