//! The boards near a goal, listed by a plain search, for a size that has no distance table.

use std::{ops::RangeInclusive, sync::Arc};

use super::{Boards, Draw, Selection, listed_or_drawn};
use crate::{Error, Move};

/// The boards at each distance, each level sorted. Seeded samples depend on that order, and so on the
/// form that a board takes here.
pub(super) struct Levels<Form>(Vec<Vec<Form>>);

impl<Form: Ord + Send + Sync + 'static> Levels<Form> {
    /// Those up to `farthest` moves from the goal. `watch` may break off the listing.
    pub fn new(
        goal: Form,
        farthest: u8,
        slid: impl Fn(&Form, Move) -> Option<Form>,
        watch: &dyn Fn() -> Result<(), Error>,
    ) -> Result<Arc<Self>, Error> {
        let mut levels = vec![vec![goal]];
        for distance in 0..usize::from(farthest) {
            watch()?;
            let (last, mut next) = (&levels[distance], Vec::new());
            next.try_reserve_exact(Move::ALL.len() * last.len()).map_err(|_| Error::OutOfMemory)?;
            for board in last {
                next.extend(Move::ALL.into_iter().filter_map(|step| slid(board, step)));
            }
            next.sort_unstable();
            next.dedup();
            // A move leads one further or one nearer, and both levels are sorted.
            let mut nearer = levels.iter().nth_back(1).into_iter().flatten().peekable();
            next.retain(|board| {
                while nearer.next_if(|&other| other < board).is_some() {}
                nearer.peek() != Some(&board)
            });
            next.shrink_to_fit();
            levels.push(next);
        }
        Ok(Arc::new(Self(levels)))
    }

    /// Those within some of the distances listed: all in order, or else those of a draw.
    pub fn boards<B>(
        self: &Arc<Self>,
        range: RangeInclusive<u8>,
        draw: Option<Draw>,
        board: impl Fn(&Form) -> B + Send + 'static,
    ) -> Result<Boards<'static, B>, Error> {
        let nearer_than = |distance| self.0.iter().take(distance).map(Vec::len).sum::<usize>();
        let first = nearer_than(usize::from(*range.start()));
        let len = nearer_than(usize::from(*range.end()) + 1).saturating_sub(first);
        let (members, levels) =
            (listed_or_drawn(len, &Selection::Distances(range), draw)?, Arc::clone(self));
        Ok(Box::new(members.map(move |member| {
            Ok(board(levels.0.iter().flatten().nth(first + member).expect("it has been listed")))
        })))
    }
}
