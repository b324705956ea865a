//! Finds the way where no table holds every distance, and says exactly what it has proved.

mod beam;
mod budget;
mod by_rows;
mod disorder;
mod grid;
mod ida;
mod manhattan;
mod moves;
mod patterns;
mod schedule;
mod shorten;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub(crate) use budget::Budget;
use budget::{Abort, Meter, misled};
use ida::{Deepening, Tree, Want};
use manhattan::Manhattan;
use patterns::{FifteenTree, Tables, TwentyFourTree};
use shorten::Shortest;

use crate::{
    board::{AnyBoard, Cells, MAX_TABLED_CELLS, Move, Order},
    format::TableError,
    patterns::Patterns,
};

/// The default limit, for boards whose searches may never end.
const DEFAULT_MAX_NODES: u64 = 10_000_000;

/// What a search has proved: the distance is at least `lower`, and at most `upper`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// No solution has fewer moves.
    pub lower: u32,
    /// The length of `solution`.
    pub upper: u32,
    /// The shortest solution found.
    pub solution: Vec<Move>,
    /// The boards that the search generated.
    pub nodes: u64,
    /// Whether the limit on nodes ended the search. If the bounds have met all the same, the
    /// solution is a shortest one, but perhaps not the first under the order asked for.
    pub limit_met: bool,
}

impl Bounds {
    /// Those of a solution that is known to be a shortest one, with no search.
    pub(crate) fn shortest(solution: Vec<Move>) -> Self {
        Self::new(solution.len() as u32, solution, 0)
    }

    fn new(lower: u32, solution: Vec<Move>, nodes: u64) -> Self {
        let upper = solution.len() as u32;
        Self { lower, upper, solution, nodes, limit_met: lower < upper }
    }

    /// The distance, if the bounds have met.
    pub fn exact(&self) -> Option<u32> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

/// Why a search has no exact answer.
#[derive(Debug)]
pub(crate) enum SearchError {
    /// It met the limit. The bounds may have met, if more than the distance was asked.
    Unproved(Bounds),
    /// The watcher stopped it.
    Stopped,
    Table(TableError),
}

impl From<Abort> for SearchError {
    fn from(abort: Abort) -> Self {
        match abort {
            Abort::Stopped => Self::Stopped,
            Abort::Table(error) => Self::Table(error),
        }
    }
}

/// Whether a distance is below some number.
enum Below {
    Yes(u32),
    No,
    Unproved { lower: u32 },
}

/// Evaluates `$body` with `$trees` as the maker of a tree for each of some pairs of a start and a goal.
/// The trees' type depends on the solver's tables.
macro_rules! with_trees {
    ($solver:expr, |$trees:ident| $body:expr) => {
        match $solver.tables {
            Tables::None => {
                let $trees = |pairs: &[_]| Ok::<_, TableError>(Manhattan::each(pairs));
                $body
            }
            Tables::Fifteen(patterns) => {
                let $trees = |pairs: &[_]| FifteenTree::each(patterns, pairs);
                $body
            }
            Tables::TwentyFour(patterns) => {
                let $trees = |pairs: &[_]| TwentyFourTree::each(patterns, pairs);
                $body
            }
        }
    };
}

/// A start that can reach its goal, and the means to search for the way.
///
/// Each call is one search. Under a limit all begin with the same proof, so they agree on the bounds.
#[derive(Clone, Copy)]
pub(crate) struct Solver<'a> {
    tables: Tables<'a>,
    start: &'a AnyBoard,
    goal: &'a AnyBoard,
}

impl<'a> Solver<'a> {
    /// The goal must be within reach, and any patterns must be for the boards' shape.
    pub fn new(patterns: Option<Patterns<'a>>, start: &'a AnyBoard, goal: &'a AnyBoard) -> Self {
        debug_assert!(start.can_reach(goal));
        Self { tables: Tables::new(patterns), start, goal }
    }

    /// With an order, the solution is the first of the shortest, if that fits the limit too.
    pub fn bounds(&self, order: Option<Order>, budget: &Budget) -> Result<Bounds, SearchError> {
        let mut meter = self.meter(budget);
        // With no limit there are no bounds to agree on, and the proof may as well keep the order.
        let kept = order.filter(|_| meter.limit == u64::MAX);
        let (mut bounds, is_from_start) = self.tighten(kept, &mut meter)?;
        let is_first = is_from_start && kept.is_some();
        if let Some(order) = order.filter(|_| !is_first && !bounds.limit_met) {
            let found = &mut |first| bounds.solution = first;
            bounds.limit_met =
                !self.solutions(bounds.upper, Want::First, order, &mut meter, found)?;
        }
        Ok(Bounds { nodes: meter.spent, ..bounds })
    }

    /// Every move that begins a shortest solution.
    pub fn hint(&self, order: Order, budget: &Budget) -> Result<(Bounds, Vec<Move>), SearchError> {
        let mut optimal = Vec::new();
        let bounds = self.exactly(budget, |bounds, _, meter| {
            let Some(&known) = bounds.solution.first() else { return Ok(true) };
            for step in Move::ALL {
                let mut start = self.start.clone();
                if step != known && start.play(step).is_some() {
                    match (Solver { start: &start, ..*self }).below(bounds.upper, meter)? {
                        Below::Yes(_) => optimal.push(step),
                        Below::No => {}
                        Below::Unproved { .. } => return Ok(false),
                    }
                }
            }
            optimal.push(known);
            Ok(true)
        })?;
        Ok((bounds, order.0.into_iter().filter(|step| optimal.contains(step)).collect()))
    }

    /// The number of shortest solutions.
    pub fn count(&self, budget: &Budget) -> Result<(Bounds, u128), SearchError> {
        let mut count = 0;
        let bounds = self.exactly(budget, |bounds, is_from_start, meter| {
            // There are as many from either end, and the proof has found the cheaper.
            let reversed = Self { start: self.goal, goal: self.start, ..*self };
            let solver = if is_from_start { self } else { &reversed };
            solver.solutions(bounds.upper, Want::All, Order::default(), meter, &mut |_| count += 1)
        })?;
        Ok((bounds, count))
    }

    /// Every shortest solution, sorted by `order`.
    pub fn all(
        &self,
        order: Order,
        budget: &Budget,
    ) -> Result<(Bounds, Vec<Vec<Move>>), SearchError> {
        let mut all = Vec::new();
        let bounds = self.exactly(budget, |bounds, _, meter| {
            self.solutions(bounds.upper, Want::All, order, meter, &mut |moves| all.push(moves))
        })?;
        let place = |step: &Move| order.0.iter().position(|other| other == step);
        all.sort_by(|one, other| one.iter().map(place).cmp(other.iter().map(place)));
        Ok((bounds, all))
    }

    /// Searches no deeper than the range goes.
    pub fn is_within(
        &self,
        distances: &RangeInclusive<u32>,
        budget: &Budget,
    ) -> Result<bool, SearchError> {
        let mut meter = self.meter(budget);
        match self.below(distances.end().saturating_add(1), &mut meter)? {
            Below::Yes(distance) => Ok(distances.contains(&distance)),
            Below::No => Ok(false),
            Below::Unproved { lower } => {
                let solution = by_rows::solve(self.start, self.goal);
                Err(SearchError::Unproved(Bounds {
                    limit_met: true,
                    ..Bounds::new(lower, solution, meter.spent)
                }))
            }
        }
    }

    fn meter<'b>(&self, budget: &Budget<'b>) -> Meter<'b> {
        let always_ends = self.start.shape().cells() <= MAX_TABLED_CELLS || self.tables.is_swift();
        Meter::new(budget, if always_ends { u64::MAX } else { DEFAULT_MAX_NODES })
    }

    /// Hands `more` what [`Solver::tighten`] gives, if that is exact. It tells whether it fitted the limit.
    fn exactly(
        &self,
        budget: &Budget,
        more: impl FnOnce(&Bounds, bool, &mut Meter) -> Result<bool, Abort>,
    ) -> Result<Bounds, SearchError> {
        let mut meter = self.meter(budget);
        let (mut bounds, is_from_start) = self.tighten(None, &mut meter)?;
        bounds.limit_met = bounds.limit_met || !more(&bounds, is_from_start, &mut meter)?;
        bounds.nodes = meter.spent;
        if bounds.limit_met { Err(SearchError::Unproved(bounds)) } else { Ok(bounds) }
    }

    /// Also tells whether the solution was found from the start, and so is the first under `order`.
    fn tighten(&self, order: Option<Order>, meter: &mut Meter) -> Result<(Bounds, bool), Abort> {
        let Self { start, goal, .. } = *self;
        if start == goal {
            return Ok((Bounds::shortest(Vec::new()), true));
        }
        let shortest = || Shortest::new(self.tables, start, goal);
        let ((lower, solution), is_from_start) = with_trees!(self, |trees| {
            let mut proof = Deepening::new(trees(&[[start, goal], [goal, start]])?, order);
            (
                schedule::tighten(&mut proof, self.tables.is_swift(), shortest, meter)?,
                proof.is_from_start,
            )
        });
        let bounds = Bounds::new(lower, solution, meter.spent);
        if bounds.lower <= bounds.upper {
            Ok((bounds, is_from_start))
        } else {
            Err(misled().into())
        }
    }

    /// `ceiling` must not be 0.
    fn below(&self, ceiling: u32, meter: &mut Meter) -> Result<Below, Abort> {
        let Self { start, goal, .. } = *self;
        if start == goal {
            return Ok(Below::Yes(0));
        }
        // Most boards that are asked about fail at an estimate, so the cheapest comes first.
        if Manhattan::new(start, goal).estimate() >= ceiling {
            return Ok(Below::No);
        }
        with_trees!(self, |trees| {
            let mut ends = trees(&[[start, goal]])?;
            if ends[0].estimate() >= ceiling {
                return Ok(Below::No);
            }
            ends.extend(trees(&[[goal, start]])?);
            let mut deepening = Deepening::new(ends, None);
            Ok(match deepening.run(ceiling, u64::MAX, meter)? {
                Some(_) => Below::Yes(deepening.lower),
                None if deepening.lower >= ceiling => Below::No,
                None => Below::Unproved { lower: deepening.lower },
            })
        })
    }

    fn solutions(
        &self,
        distance: u32,
        want: Want,
        order: Order,
        meter: &mut Meter,
        found: &mut dyn FnMut(Vec<Move>),
    ) -> Result<bool, Abort> {
        if distance == 0 {
            found(Vec::new());
            return Ok(true);
        }
        let mut has_found = false;
        let found = &mut |moves| {
            has_found = true;
            found(moves);
        };
        let fits = with_trees!(self, |trees| {
            let tree = &trees(&[[self.start, self.goal]])?[0];
            ida::solutions(tree, distance, want, order, meter, found)?
        });
        if fits && !has_found { Err(misled().into()) } else { Ok(fits) }
    }
}
