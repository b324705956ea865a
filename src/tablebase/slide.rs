//! Moves on many boards at once.

use super::{Error, Tablebase, batches::TASK_ROWS};
use crate::{BatchError, Board, Move, Size};

impl Tablebase {
    /// Appends the cells of each board after its move. A move off the board changes nothing.
    ///
    /// `boards` has flat cells, back to back: a board for each move, or one for all. It needs no table.
    ///
    /// ```
    /// use tilebase::{Move, Size, Tablebase};
    ///
    /// let mut slid = Vec::new();
    /// Tablebase::new().slide(Size::new(2, 2)?, &[1, 2, 3, 0], &[Move::Up, Move::Down], &mut slid)?;
    /// assert_eq!(slid, [1, 0, 3, 2, 1, 2, 3, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn slide(
        &self,
        size: Size,
        boards: &[u8],
        moves: &[Move],
        slid: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let cells = size.cells();
        let stride = if boards.len() == cells { 0 } else { cells };
        if stride > 0 && boards.len() != moves.len() * cells {
            return Err(BatchError::Moves { size, cells: boards.len(), moves: moves.len() }.into());
        }
        slid.try_reserve(moves.len() * cells).map_err(|_| Error::OutOfMemory)?;
        self.spread(moves.len(), TASK_ROWS, slid, |rows, slid| {
            for (row, &step) in rows.clone().zip(&moves[rows]) {
                let board = Board::new(size, &boards[row * stride..][..cells])
                    .map_err(|error| BatchError::Start { row, error })?;
                slid.extend_from_slice(board.slide(step).unwrap_or(board).cells());
            }
            Ok(())
        })
    }
}
