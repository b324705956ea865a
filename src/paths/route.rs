//! The choice between the two kinds of table: walking distances, or searching under patterns.

use super::{Hint, Solution, walk::Walk};
#[cfg(feature = "std")]
use crate::search::patterns::Solver;
use crate::{
    board::{Board, Order},
    format::TableError,
    table::Entries,
};

/// A start that can reach its goal, and the means to find the way.
pub(crate) enum Route<'e, E: ?Sized> {
    Walk(Walk<'e, E>),
    #[cfg(feature = "std")]
    Search(Solver<'e>),
}

impl<'e, E: Entries + ?Sized> Route<'e, E> {
    /// Gives `None` if the goal is unreachable. Both boards must be of a size that `entries` serves.
    #[inline(always)]
    pub fn begin(entries: &'e E, start: &Board, goal: &Board) -> Result<Option<Self>, TableError> {
        #[cfg(feature = "std")]
        if goal.size().is_searched() {
            return Ok(Solver::new(entries.patterns()?, start, goal).map(Self::Search));
        }
        Ok(Walk::begin(entries, start, goal)?.map(Self::Walk))
    }

    /// The distance, and every optimal move.
    #[inline(always)]
    pub fn hint(&self, order: Order) -> Result<(u8, Hint), TableError> {
        match self {
            Self::Walk(walk) => Ok((walk.distance, walk.hint(order)?)),
            #[cfg(feature = "std")]
            Self::Search(solver) => {
                let distance = solver.distance()?;
                let mut is_optimal = [false; 4];
                for (is_optimal, step) in is_optimal.iter_mut().zip(order.0) {
                    *is_optimal = solver.is_optimal(step, distance)?;
                }
                Ok((distance, Hint::new(solver.start, order, is_optimal)))
            }
        }
    }

    #[inline]
    pub fn solution(&self, order: Order) -> Result<Solution, TableError> {
        match self {
            Self::Walk(walk) => walk.solution(order),
            #[cfg(feature = "std")]
            Self::Search(solver) => {
                Ok(Solution::new(solver.start, solver.first(order)?.moves(order)))
            }
        }
    }

    pub fn solutions(
        self,
        order: Order,
    ) -> Result<impl Iterator<Item = Result<Solution, TableError>> + use<'e, E>, TableError> {
        #[cfg(not(feature = "std"))]
        let Self::Walk(walk) = self;
        #[cfg(not(feature = "std"))]
        return Ok(walk.solutions(order));
        #[cfg(feature = "std")]
        {
            let (walked, searched) = match self {
                Self::Walk(walk) => (Some(walk.solutions(order)), None),
                Self::Search(solver) => {
                    let start = solver.start;
                    let paths = solver.all(order)?;
                    (None, Some(paths.map(move |path| Ok(Solution::new(start, path.moves(order))))))
                }
            };
            Ok(walked.into_iter().flatten().chain(searched.into_iter().flatten()))
        }
    }

    #[cfg(feature = "std")]
    pub fn count(&self) -> Result<u128, TableError> {
        match self {
            Self::Walk(walk) => walk.count(),
            Self::Search(solver) => solver.count(),
        }
    }
}
