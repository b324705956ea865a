//! The hint and the solution of every 3x3 board, worked out once for bulk work.
//!
//! A walk waits for one load after another, 22 times on average. But a board's first solution is its
//! first optimal move and then the next board's first solution, and 31 moves fit in a word. So one
//! pass over a section, nearest boards first, turns every later walk into a single load.

use std::{
    array, iter,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use crate::{
    Order, Pairs, Size, UNREACHABLE,
    batch::Round,
    index::{Frame, Position, section_len},
    storage::TableFile,
};

const SIZE: Size = Size::EIGHT_PUZZLE;
const BOARDS: usize = section_len(SIZE);

/// The most moves that a word holds, at two bits each.
const MAX_MOVES: usize = 32;

/// This many walks take about as long as making a cache does.
const WALKS_TO_PAY: usize = 20_000;

/// The caches of one table: 1.8 MB for each order and each cell of the goal's blank that is used.
#[derive(Default)]
pub(super) struct SolutionCaches {
    walks: AtomicUsize,
    caches: [[OnceLock<Box<SolutionCache>>; SIZE.cells()]; 24],
}

struct SolutionCache {
    /// Where its section begins among the table's entries.
    section_start: usize,
    outlooks: Vec<Outlook>,
    /// Two bits a move, the first one lowest.
    paths: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Outlook {
    distance: u8,
    /// A bit for each of the moves `udlr` that is optimal, and above those, for each that is legal.
    moves: u8,
}

/// What a cache says of one pair.
pub(super) struct Solved<'a> {
    cache: &'a SolutionCache,
    board: usize,
    is_reachable: bool,
}

impl SolutionCaches {
    /// What is known of each pair of a round. Gives `None` while walking is cheaper, and if the table
    /// contradicts itself, since a walk will tell where.
    pub fn for_round<'a>(
        &'a self,
        table: &TableFile,
        pairs: &Pairs,
        round: &'a Round,
        order: Order,
    ) -> Option<impl Iterator<Item = Solved<'a>>> {
        if table.layout.stored != SIZE.shape() || !self.have_paid(pairs.len()) {
            return None;
        }
        let blanks = round.goal_blanks.iter().fold(0_u16, |blanks, &blank| blanks | 1 << blank);
        let mut caches =
            [self.cache(table, (*round.goal_blanks.first()?).into(), order)?; SIZE.cells()];
        for blank in (0..SIZE.cells()).filter(|blank| blanks >> blank & 1 == 1) {
            caches[blank] = self.cache(table, blank, order)?;
        }
        let rows = iter::zip(round.indexes, iter::zip(round.unreachable, round.goal_blanks));
        Some(rows.map(move |(&index, (&unreachable, &blank))| {
            let cache = caches[usize::from(blank)];
            let board = (index as usize).saturating_sub(cache.section_start);
            Solved { cache, board, is_reachable: unreachable == 0 }
        }))
    }

    /// Whether the walks so far, and these that are to come, cost more than a cache.
    fn have_paid(&self, walks: usize) -> bool {
        self.walks.load(Relaxed) >= WALKS_TO_PAY
            || self.walks.fetch_add(walks, Relaxed) + walks >= WALKS_TO_PAY
    }

    fn cache(&self, table: &TableFile, goal_blank: usize, order: Order) -> Option<&SolutionCache> {
        let [a, b, c, d] = order.0.map(|step| step as usize);
        let order_rank = 6 * a + 2 * (b - usize::from(b > a)) + usize::from(c > d);
        let place = &self.caches[order_rank][goal_blank];
        if place.get().is_none() {
            // As with tables, no lock is held meanwhile.
            let cache = SolutionCache::new(table.whole().ok()?, goal_blank, order)?;
            _ = place.set(Box::new(cache));
        }
        place.get().map(Box::as_ref)
    }
}

impl SolutionCache {
    fn new(entries: &[u8], goal_blank: usize, order: Order) -> Option<Self> {
        let frame = Frame::at(SIZE, goal_blank);
        let home = usize::from(frame.home);
        let section_start = usize::from(frame.section) * BOARDS;
        let section = &entries[section_start..][..BOARDS];
        // For each set of optimal moves, the one to take.
        let choices: [_; 16] = array::from_fn(|set| {
            order.0.map(|step| step as usize).into_iter().find(|step| set >> step & 1 == 1)
        });

        let mut outlooks = Vec::with_capacity(BOARDS);
        // For each distance, its boards, each with its first move and the board that this leads to.
        let mut levels: [Vec<[u32; 3]>; MAX_MOVES + 1] = array::from_fn(|_| Vec::new());
        let mut position = Position::at(SIZE, home, 0);
        for (board, &distance) in section.iter().enumerate() {
            let stored = position.neighbours(SIZE).map(|next| next.index(SIZE));
            let around = frame.moves.map(|step| stored[step as usize]);
            let (mut optimal, mut legal, mut is_sound) = (0, 0, true);
            for (step, next) in around.into_iter().enumerate() {
                legal |= u8::from(next != board) << step;
                optimal |= u8::from(section[next] < distance) << step;
                is_sound &= section[next].abs_diff(distance) == u8::from(next != board);
            }
            if !is_sound || (distance == 0) != position.is_goal(home) {
                return None;
            }
            if distance > 0 {
                let step = choices[usize::from(optimal)]?;
                levels
                    .get_mut(usize::from(distance))?
                    .push([board, step, around[step]].map(|n| n as u32));
            }
            outlooks.push(Outlook { distance, moves: legal << 4 | optimal });
            position.advance(SIZE, home);
        }

        let mut paths = vec![0; BOARDS];
        for [board, step, next] in levels.into_iter().flatten() {
            paths[board as usize] = paths[next as usize] << 2 | u64::from(step);
        }
        Some(Self { section_start, outlooks, paths })
    }
}

/// The low four bits of `bits`, a byte each.
#[inline]
fn spread(bits: u8) -> u32 {
    (u32::from(bits & 15) * 0x0020_4081) & 0x0101_0101
}

impl Solved<'_> {
    #[inline]
    pub fn hint(&self) -> Option<[bool; 4]> {
        let optimal = spread(self.cache.outlooks[self.board].moves).to_le_bytes();
        self.is_reachable.then_some(optimal.map(|bit| bit == 1))
    }

    #[inline]
    pub fn move_distances(&self) -> [u8; 4] {
        let Outlook { distance, moves } = self.cache.outlooks[self.board];
        let after = u32::from_le_bytes([distance + 1; 4]) - 2 * spread(moves);
        let illegal = spread(if self.is_reachable { !moves >> 4 } else { 15 });
        (after | (illegal * u32::from(UNREACHABLE))).to_le_bytes()
    }

    /// The moves of the solution, and their number.
    #[inline]
    pub fn path(&self) -> Option<(u64, u8)> {
        let path = (self.cache.paths[self.board], self.cache.outlooks[self.board].distance);
        self.is_reachable.then_some(path)
    }
}
