//! Walking downhill in the table. Every step is checked, so no table can lead a walk astray.

use crate::{
    board::{Board, Move, Order, Size},
    format::{TableError, wrong_distance},
    index::{Frame, Position, section_start},
    table::Entries,
};

/// The longest distance of any size, which 2x6 and 4x4 have.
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

    /// For each move in `order`, where it leads if that is closer. `from` lies at `distance`.
    pub(super) fn closer(
        &self,
        from: Position,
        distance: u8,
        order: Order,
    ) -> Result<[Option<Position>; 4], TableError> {
        let mut closer = [None; 4];
        if distance == 0 {
            return Ok(closer);
        }
        let around = self.stored.specialise(
            #[inline(always)]
            |stored| self.around(stored, from),
        )?;
        if around.iter().map(|&(entry, _)| entry).min() != Some(distance - 1) {
            return Err(self.blame(from));
        }
        for (closer, step) in closer.iter_mut().zip(order.0) {
            let (entry, next) = around[self.frame.moves[step as usize] as usize];
            self.check_zero(next, entry)?;
            *closer = (entry < distance).then_some(next);
        }
        Ok(closer)
    }

    /// Fills `moves` with the first optimal moves in `order`, from a position that far from the goal.
    ///
    /// Which move is next is as good as random, so this looks at all four and picks without a branch.
    pub(super) fn descend(
        &self,
        mut position: Position,
        order: Order,
        moves: &mut [Move],
    ) -> Result<(), TableError> {
        let mut places = [0; 4];
        for (place, step) in (0..).zip(order.0) {
            places[self.frame.moves[step as usize] as usize] = place;
        }
        self.stored.specialise(
            #[inline(always)]
            |stored| {
                for (left, step) in (0..moves.len()).rev().zip(moves) {
                    let around = self.around(stored, position)?;
                    let [up, down, west, east] = [0, 1, 2, 3]
                        .map(|way| (usize::from(around[way].0) * 4 + places[way], around[way].1));
                    let lesser = |a: (usize, Position), b: (usize, Position)| {
                        (a.0.min(b.0), Position::select(a.0 < b.0, a.1, b.1))
                    };
                    let (key, next) = lesser(lesser(up, down), lesser(west, east));
                    if key / 4 != left {
                        return Err(self.blame(position));
                    }
                    *step = order.0[key % 4];
                    position = next;
                }
                self.check_zero(position, 0)
            },
        )
    }

    /// The entry and the position after each stored move.
    #[inline(always)]
    fn around(&self, stored: Size, from: Position) -> Result<[(u8, Position); 4], TableError> {
        let mut around = from.neighbours(stored).map(|next| (0, next));
        for (entry, next) in &mut around {
            *entry = self.entries.entry(self.section_start + next.index(stored))?;
        }
        Ok(around)
    }

    #[inline(always)]
    fn check_zero(&self, position: Position, distance: u8) -> Result<(), TableError> {
        if (distance == 0) == position.is_goal(self.frame.home.into()) {
            Ok(())
        } else {
            Err(self.blame(position))
        }
    }

    fn blame(&self, position: Position) -> TableError {
        wrong_distance(self.section_start + position.index(self.stored))
    }
}
