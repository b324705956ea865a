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
    Move, Order, Pairs, Size, UNREACHABLE,
    batch::Round,
    index::{Frame, Position, section_len},
    paths::PackedMoves,
    storage::TableFile,
};

const SIZE: Size = Size::EIGHT_PUZZLE;
const BOARDS: usize = section_len(SIZE);

/// This many walks take about as long as making a cache does.
const WALKS_TO_PAY: usize = 20_000;

/// The caches of one table: for each cell of the goal's blank that is used, 0.2 MB for hints, and 1.6 MB
/// for the solutions under each order.
#[derive(Default)]
pub(super) struct SolutionCaches {
    walks: AtomicUsize,
    caches: [[OnceLock<Box<SolutionCache>>; SIZE.cells()]; 1 + 24],
}

struct SolutionCache {
    /// Where its section begins among the table's entries.
    section_start: usize,
    /// A bit for each of the moves `udlr` that is optimal, and above those, for each that is legal.
    moves: Vec<u8>,
    /// Empty without an order.
    paths: Vec<PackedMoves>,
}

/// What a cache says of one pair.
pub(super) struct Solved<'a> {
    cache: &'a SolutionCache,
    board: usize,
    is_reachable: bool,
}

impl SolutionCaches {
    /// What is known of each pair of a round. Gives `None` while walking is cheaper, and if the table
    /// contradicts itself, since a walk will tell where. Only with an `order` are there solutions.
    pub fn for_round<'a>(
        &'a self,
        table: &TableFile,
        pairs: &Pairs,
        round: &'a Round,
        order: Option<Order>,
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

    fn cache(
        &self,
        table: &TableFile,
        goal_blank: usize,
        order: Option<Order>,
    ) -> Option<&SolutionCache> {
        let rank = |order: Order| {
            let [a, b, c, d] = order.0.map(|step| step as usize);
            1 + 6 * a + 2 * (b - usize::from(b > a)) + usize::from(c > d)
        };
        let place = &self.caches[order.map_or(0, rank)][goal_blank];
        if place.get().is_none() {
            // As with tables, no lock is held meanwhile.
            let cache = SolutionCache::new(table.whole().ok()?, goal_blank, order)?;
            _ = place.set(Box::new(cache));
        }
        place.get().map(Box::as_ref)
    }
}

impl SolutionCache {
    fn new(entries: &[u8], goal_blank: usize, order: Option<Order>) -> Option<Self> {
        let frame = Frame::at(SIZE, goal_blank);
        let home = usize::from(frame.home);
        let section_start = usize::from(frame.section) * BOARDS;
        let section = &entries[section_start..][..BOARDS];
        // For each set of optimal moves, the one to take.
        let choices: [_; 16] = array::from_fn(|set| {
            order?.0.map(|step| step as usize).into_iter().find(|step| set >> step & 1 == 1)
        });

        let mut moves = Vec::with_capacity(BOARDS);
        // For each distance, its boards, each with its first move and the board that this leads to.
        let mut levels: [Vec<[u32; 3]>; PackedMoves::MAX + 1] = array::from_fn(|_| Vec::new());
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
            // Only the goal has no nearer neighbour.
            let is_goal = position.is_goal(home);
            if !is_sound || (distance == 0) != is_goal || (optimal == 0) != is_goal {
                return None;
            }
            if let Some(step) = choices[usize::from(optimal)] {
                levels
                    .get_mut(usize::from(distance))?
                    .push([board, step, around[step]].map(|n| n as u32));
            }
            moves.push(legal << 4 | optimal);
            position.advance(SIZE, home);
        }

        let mut paths = vec![PackedMoves::EMPTY; order.map_or(0, |_| BOARDS)];
        for [board, step, next] in levels.into_iter().flatten() {
            paths[board as usize] = paths[next as usize].after(Move::ALL[step as usize]);
        }
        Some(Self { section_start, moves, paths })
    }
}

/// The low four bits of `bits`, a byte each.
#[inline]
const fn spread(bits: u8) -> u32 {
    ((bits & 15) as u32 * 0x0020_4081) & 0x0101_0101
}

/// For each value of a cache's `moves`, with a byte for each move: what it adds to the distance, and
/// [`UNREACHABLE`] if it leaves the board.
static CHANGES: [(u32, u32); 256] = {
    let mut changes = [(0, 0); 256];
    let mut slot = 0;
    while slot < changes.len() {
        let moves = slot as u8;
        changes[slot] =
            (spread(!moves).wrapping_sub(spread(moves)), spread(!moves >> 4) * UNREACHABLE as u32);
        slot += 1;
    }
    changes
};

impl Solved<'_> {
    #[inline]
    pub fn hint(&self) -> Option<[bool; 4]> {
        let optimal = spread(self.cache.moves[self.board]).to_le_bytes();
        self.is_reachable.then_some(optimal.map(|bit| bit == 1))
    }

    /// From the pair's own distance, or [`UNREACHABLE`].
    #[inline]
    pub fn move_distances(&self, distance: u8) -> [u8; 4] {
        let (changes, off_board) = CHANGES[usize::from(self.cache.moves[self.board])];
        let after = u32::from_le_bytes([distance; 4]).wrapping_add(changes);
        let unreachable = u32::from(distance == UNREACHABLE).wrapping_neg();
        (after | off_board | unreachable).to_le_bytes()
    }

    #[inline]
    pub fn path(&self) -> PackedMoves {
        self.cache.paths[self.board].only_if(self.is_reachable)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Tablebase,
        batch::Kernel,
        oracle::{Distances, Random, all_boards},
        paths::Alphabet,
    };

    const ROWS: usize = 200;

    /// One that has been asked enough to make its caches.
    fn practised(random: &mut Random) -> Tablebase {
        let (tablebase, board) = (Tablebase::new(), random.board(9));
        let starts = board.repeat(WALKS_TO_PAY);
        tablebase.hints(Pairs::new(SIZE, &starts, &board).unwrap(), &mut Vec::new()).unwrap();
        tablebase
    }

    /// Asserts that a cache has every row's solution, and that it is the first under `order`.
    fn assert_cached(tablebase: &Tablebase, oracle: &Distances, pairs: Pairs, order: &str) {
        let letters = Alphabet::new(['u', 'd', 'l', 'r']);
        let cached = tablebase.packed_solutions(pairs, order.parse().unwrap());
        assert_eq!(cached.len(), if Kernel::best().is_some() { pairs.len() } else { 0 });
        for (row, packed) in cached.into_iter().enumerate() {
            let (start, _) = pairs.get(row).unwrap();
            let step =
                |board: &[u8]| oracle.closer(board).into_iter().min_by_key(|to| order.find(to.0));
            let steps = iter::successors(step(start.cells()), |(_, board)| step(board));
            let first = oracle.of(start.cells()).map(|_| steps.map(|(letter, _)| letter).collect());
            let mut moves = [' '; _];
            packed.unpack(&letters, &mut moves);
            assert_eq!(packed.len().map(|len| moves[..len].to_vec()), first, "{start}, {order}");
        }
    }

    #[test]
    fn each_order_and_each_goal_blank_has_a_cache_of_its_own() {
        let mut random = Random(22);
        let tablebase = practised(&mut random);
        let letters =
            |places: &[u8]| places.iter().map(|&at| b"udlr"[usize::from(at)] as char).collect();
        let orders: Vec<String> = all_boards(4).chunks(4).map(letters).collect();
        for blank in 0..9 {
            let goal = random.board_with_blank_at(9, blank);
            let oracle = Distances::from(&goal, 3);
            let starts: Vec<u8> =
                (0..ROWS).flat_map(|_| random.board(9)).chain(goal.clone()).collect();
            let pairs = Pairs::new(SIZE, &starts, &goal).unwrap();
            for order in if blank == 0 { &orders } else { &orders[blank..=blank] } {
                assert_cached(&tablebase, &oracle, pairs, order);
            }
        }
    }

    #[test]
    fn a_few_rows_make_no_cache() {
        let board = Random(23).board(9);
        let starts = board.repeat(ROWS);
        let pairs = Pairs::new(SIZE, &starts, &board).unwrap();
        assert!(Tablebase::new().packed_solutions(pairs, Order::default()).is_empty());
    }
}
