//! Many pairs in one call, on the CPU's vector unit where it has one.
//!
//! A kernel answers as many rows as it can, and says nothing of the one that stops it. The rest go
//! one by one through the single call, which either answers them or tells what is wrong.
#![cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64")),
    allow(unused, reason = "other architectures have no kernel")
)]

mod error;
#[cfg(feature = "std")]
mod kernel;
#[cfg(feature = "std")]
mod lanes;
#[cfg(feature = "std")]
mod load;
mod pairs;
#[cfg(feature = "std")]
mod rounds;
#[cfg(feature = "std")]
mod template;
#[cfg(all(test, feature = "std"))]
mod tests;
#[cfg(feature = "std")]
mod transpose;

pub use error::BatchError;
pub use pairs::Pairs;
#[cfg(feature = "std")]
pub use template::Template;
#[cfg(feature = "std")]
pub(crate) use {kernel::Kernel, rounds::Round};

use crate::{board::Size, table::Table};

/// What a batch call gives for a pair that no moves connect. As an `i8`, it is -1.
pub const UNREACHABLE: u8 = u8::MAX;

impl Table<'_> {
    /// Writes the distance of each start from its goal, or [`UNREACHABLE`], into `distances`.
    ///
    /// `starts` holds the cells of one board for each distance, back to back. `goals` holds as many
    /// boards, or a single one for all. Every board is validated. The work runs on the calling
    /// thread, with vector instructions under the `std` feature; split the slices to use more cores.
    ///
    /// ```
    /// use tilebase::{Size, Table, UNREACHABLE};
    ///
    /// let starts = [[2, 3, 4, 1, 5, 0, 7, 6, 8], [2, 1, 3, 4, 5, 6, 7, 8, 0]];
    /// let goal = [1, 2, 3, 4, 5, 6, 7, 8, 0];
    /// let mut distances = [0; 2];
    /// Table::builtin().distances(Size::default(), starts.as_flattened(), &goal, &mut distances)?;
    /// assert_eq!(distances, [19, UNREACHABLE]);
    /// # Ok::<(), tilebase::BatchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the table is for another size, the lengths do not fit together, or a row is not a board.
    /// The error names the first bad row, and the rows before it have been answered.
    pub fn distances(
        &self,
        size: Size,
        starts: &[u8],
        goals: &[u8],
        distances: &mut [u8],
    ) -> Result<(), BatchError> {
        self.check_size(size)?;
        if distances.len().checked_mul(size.cells()) != Some(starts.len())
            || ![starts.len(), size.cells()].contains(&goals.len())
        {
            let [starts, goals, distances] = [starts.len(), goals.len(), distances.len()];
            return Err(BatchError::Lengths { size, starts, goals, distances });
        }
        let pairs = Pairs::new(size, starts, goals)?;
        #[cfg(feature = "std")]
        let answered =
            Kernel::serving(size).map_or(0, |kernel| self.fetch(kernel, &pairs, distances));
        #[cfg(not(feature = "std"))]
        let answered = 0;
        for (row, distance) in distances.iter_mut().enumerate().skip(answered) {
            let (start, goal) = pairs.get(row)?;
            *distance = self.distance(&start, &goal)?.unwrap_or(UNREACHABLE);
        }
        Ok(())
    }

    /// Gives the number of rows answered, which is all of them unless one is bad.
    #[cfg(feature = "std")]
    fn fetch(&self, kernel: Kernel, pairs: &Pairs, distances: &mut [u8]) -> usize {
        let mut answered = 0;
        kernel.locate(pairs, &mut |round| {
            answered = round.first + round.indexes.len();
            round.fetch(self.entries(), &mut distances[round.first..answered]);
            core::ops::ControlFlow::Continue(())
        });
        answered
    }
}
