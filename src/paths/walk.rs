//! Walking downhill in the table. Every step is checked, so no table can lead a walk astray.

use crate::{
    board::{Board, Move, Order, Size},
    format::{TableError, wrong_distance},
    index::{Frame, Position, section_start},
    table::Entries,
};

/// The longest distance of any size, which 2x6 has.
pub(super) const MAX_DISTANCE: usize = 80;

/// A start that can reach its goal, and the means to step towards it.
pub(crate) struct Walk<'e, E: ?Sized> {
    entries: &'e E,
    frame: &'static Frame,
    stored: Size,
    section_start: usize,
    pub(super) start: Board,
    pub(super) position: Position,
    pub distance: u8,
}

impl<'e, E: Entries + ?Sized> Walk<'e, E> {
    /// Gives `None` if the goal is unreachable. Both boards must be of a size that `entries` serves.
    #[inline]
    pub fn begin(entries: &'e E, start: &Board, goal: &Board) -> Result<Option<Self>, TableError> {
        let (position, reachable) = Position::of(start, goal);
        if !reachable {
            return Ok(None);
        }
        let (frame, stored, section_start) =
            (Frame::of(goal), goal.size().stored(), section_start(goal));
        let distance = entries.entry(section_start + position.index(stored))?;
        let walk =
            Self { entries, frame, stored, section_start, start: *start, position, distance };
        if usize::from(distance) > MAX_DISTANCE {
            return Err(walk.blame(position));
        }
        walk.check_zero(position, distance)?;
        Ok(Some(walk))
    }

    /// The position after `step`, if that is one closer than `from`, which lies at `distance`.
    #[inline(always)]
    pub(super) fn closer(
        &self,
        from: Position,
        distance: u8,
        step: Move,
    ) -> Result<Option<Position>, TableError> {
        // As in `Position::of`, a constant size is much faster.
        match self.stored {
            Size::EIGHT_PUZZLE => self.closer_on(Size::EIGHT_PUZZLE, from, distance, step),
            stored => self.closer_on(stored, from, distance, step),
        }
    }

    #[inline(always)]
    fn closer_on(
        &self,
        stored: Size,
        from: Position,
        distance: u8,
        step: Move,
    ) -> Result<Option<Position>, TableError> {
        let Some(next) = from.step(stored, self.frame.moves[step as usize]) else {
            return Ok(None);
        };
        let entry = self.entries.entry(self.section_start + next.index(stored))?;
        if entry.checked_add(1) != Some(distance) {
            return Ok(None);
        }
        self.check_zero(next, entry)?;
        Ok(Some(next))
    }

    /// The first step in `order` that leads closer, from a position that is not the goal.
    #[inline(always)]
    pub(super) fn first_closer(
        &self,
        from: Position,
        distance: u8,
        order: Order,
    ) -> Result<(Move, Position), TableError> {
        for step in order.0 {
            if let Some(next) = self.closer(from, distance, step)? {
                return Ok((step, next));
            }
        }
        Err(self.blame(from))
    }

    #[inline(always)]
    fn check_zero(&self, position: Position, distance: u8) -> Result<(), TableError> {
        if (distance == 0) == position.is_goal(self.frame.home.into()) {
            Ok(())
        } else {
            Err(self.blame(position))
        }
    }

    pub(super) fn blame(&self, position: Position) -> TableError {
        wrong_distance(self.section_start + position.index(self.stored))
    }
}
