//! Verifies pattern tables, by generating them again and comparing.

use std::{collections::TryReserveError, io, ops::ControlFlow};

use super::{Table, generate::generate};
use crate::format::{TableError, wrong_distance};

/// Why a comparison ended early.
enum Halt {
    Interrupted,
    Failed(TableError),
}

impl From<TryReserveError> for Halt {
    fn from(error: TryReserveError) -> Self {
        Self::Failed(io::Error::from(error).into())
    }
}

/// `watch` learns how many entries have been generated, and may break off.
pub(super) fn compare(
    table: &Table,
    threads: Option<usize>,
    mut watch: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, TableError> {
    let mut compared = 0;
    let progress = |solved| watch(solved).continue_value().ok_or(Halt::Interrupted);
    let compare = |right: &[u8]| {
        let found = &table.entries()[compared..][..right.len()];
        if found != right {
            let same = found.iter().zip(right).take_while(|(found, right)| found == right).count();
            return Err(Halt::Failed(wrong_distance(compared + same)));
        }
        compared += right.len();
        Ok(())
    };
    match generate(table.size(), threads, progress, compare) {
        Ok(()) => Ok(ControlFlow::Continue(())),
        Err(Halt::Interrupted) => Ok(ControlFlow::Break(())),
        Err(Halt::Failed(error)) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{format::HEADER_LEN, table::Bytes};

    #[test]
    fn the_first_wrong_byte_is_named() {
        let mut table = Table::generate("2x4".parse().unwrap());
        let go_on = |_| ControlFlow::Continue(());
        assert!(compare(&table, None, go_on).unwrap().is_continue());
        assert!(compare(&table, None, |_| ControlFlow::Break(())).unwrap().is_break());
        let mut entries = table.entries().to_vec();
        entries[30_000] ^= 2;
        table.bytes = Bytes::Owned(entries);
        let error = compare(&table, None, go_on).unwrap_err();
        assert!(
            matches!(error, TableError::WrongDistance { offset } if offset == HEADER_LEN + 30_000)
        );
    }
}
