//! The boards near a goal, listed by a plain search, for a size that has no distance table.

use std::collections::TryReserveError;

use crate::{
    board::{Board, Move},
    generator::reserved,
};

/// The boards at each distance so far, each sorted. A board is the cells of its tiles, four bits
/// each with the blank's lowest. Seeded samples depend on that order.
pub(super) struct Levels {
    goal: Board,
    levels: Vec<Vec<u64>>,
}

impl Levels {
    pub fn new(goal: &Board) -> Self {
        Self { goal: *goal, levels: vec![vec![goal.places()]] }
    }

    pub fn farthest(&self) -> u8 {
        self.levels.len() as u8 - 1
    }

    /// Adds the next distance.
    pub fn grow(&mut self) -> Result<(), TryReserveError> {
        let last = &self.levels[usize::from(self.farthest())];
        let size = self.goal.size();
        let mut next = reserved(Move::ALL.len() * last.len())?;
        for &places in last {
            let blank = places % 16;
            let targets = Move::ALL.iter().filter_map(|step| step.target(blank as usize, size));
            next.extend(targets.map(|target| slid(places, target as u64)));
        }
        next.sort_unstable();
        next.dedup();
        // A move leads one further or one nearer, and both levels are sorted.
        let mut nearer = self.levels.iter().nth_back(1).into_iter().flatten().peekable();
        next.retain(|places| {
            while nearer.next_if(|&other| other < places).is_some() {}
            nearer.peek() != Some(&places)
        });
        next.shrink_to_fit();
        self.levels.push(next);
        Ok(())
    }

    /// How many boards are nearer than `distance`, which is the number of the first one there.
    pub fn nearer_than(&self, distance: usize) -> usize {
        self.levels.iter().take(distance).map(Vec::len).sum()
    }

    pub fn board(&self, mut number: usize) -> Board {
        let mut levels = self.levels.iter();
        let places = loop {
            let level = levels.next().expect("the board has been listed");
            match level.get(number) {
                Some(&places) => break places,
                None => number -= level.len(),
            }
        };
        let mut cells = [0; 16];
        for tile in 0..self.goal.size().cells() {
            cells[(places >> (4 * tile) & 15) as usize] = tile as u8;
        }
        Board::from_fn(self.goal.size(), |cell| cells[cell])
    }
}

/// The board once the blank has gone to `target`.
fn slid(places: u64, target: u64) -> u64 {
    const ONES: u64 = 0x1111_1111_1111_1111;
    // The tile on the target has four zero bits here, which makes it the first to borrow.
    let apart = places ^ (target * ONES);
    let tile_shift = (apart.wrapping_sub(ONES) & !apart & (8 * ONES)).trailing_zeros() - 3;
    let change = (places ^ target) % 16;
    places ^ change ^ change << tile_shift
}
