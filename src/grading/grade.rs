//! Grades an answer: a replay, and then as few distances as its fields need.

use super::{Reason, Replay, Verdict, play::Player};
use crate::{board::Board, spelling::Notation};

/// What [`Table::check`](crate::Table::check) found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Grade {
    /// The verdict.
    pub verdict: Verdict,
    /// The legal moves played. An illegal one ends the replay; reaching the goal does not.
    pub played: usize,
    /// The distance from the start, or `None` if the goal is unreachable.
    pub best: Option<u8>,
    /// The distance from where the replay ended, or `None` if the goal is unreachable.
    pub left: Option<u8>,
    /// The number, from 1, of the first move that was illegal or did not lead closer.
    pub first_mistake: Option<usize>,
    /// The board where the replay ended.
    pub end: Board,
    /// Whether the answer solves the board, in any number of moves, or says truly that nothing does.
    pub correct: bool,
    /// Why the answer is right or wrong.
    pub reason: Reason,
}

/// `distance` gives that of a board from the goal. An optimal answer asks it only for the start's.
pub(crate) fn grade<E>(
    distance: impl Fn(&Board) -> Result<Option<u8>, E>,
    start: &Board,
    goal: &Board,
    answer: &[u8],
    notation: Notation,
) -> Result<Grade, E> {
    // It comes first, since it refuses boards of different sizes.
    let best = distance(start)?;
    let replay = Replay::of(start, goal, answer, notation);
    let Replay { reason, played, end } = replay;
    let verdict = replay.verdict(best);
    let left = match best {
        Some(_) if end == *goal => Some(0),
        Some(_) if end != *start => distance(&end)?,
        _ => best,
    };
    let first_mistake = match best.zip(left) {
        Some((best, left)) if played + usize::from(left) != usize::from(best) => {
            Some(first_detour(distance, Player::new(start, answer, notation), played, best)?)
        }
        _ => (verdict == Verdict::Illegal).then_some(played + 1),
    };
    let correct = reason.is_correct();
    Ok(Grade { verdict, played, best, left, first_mistake, end, correct, reason })
}

/// The number of the first move that led no closer, of `played` moves that have one.
///
/// A path that has left the shortest ones never returns to them, so bisection finds it.
fn first_detour<E>(
    distance: impl Fn(&Board) -> Result<Option<u8>, E>,
    mut on_course: Player,
    played: usize,
    best: u8,
) -> Result<usize, E> {
    let best = usize::from(best);
    let mut astray = played.min(best + 1);
    while astray > on_course.played + 1 {
        let middle = on_course.played.midpoint(astray);
        let mut probe = on_course.clone();
        probe.nth(middle - on_course.played - 1);
        if distance(&probe.board)?.map(usize::from) == Some(best - middle) {
            on_course = probe;
        } else {
            astray = middle;
        }
    }
    Ok(astray)
}

#[cfg(test)]
mod tests {
    use core::cell::Cell;

    use super::*;
    use crate::Table;

    #[test]
    fn few_distances_are_asked_for() {
        let start: Board = "867254301".parse().unwrap();
        let goal = Board::solved(start.size());
        let table = Table::builtin();
        let best = table.solve(&start, &goal, Default::default()).unwrap().unwrap().to_string();
        let asked_for = |answer: &str| {
            let asked = Cell::new(0);
            let distance = |board: &Board| {
                asked.set(asked.get() + 1);
                table.distance(board, &goal)
            };
            grade(distance, &start, &goal, answer.as_bytes(), Notation::Blank).unwrap();
            asked.get()
        };
        assert_eq!(asked_for(&best), 1);
        assert_eq!(asked_for("banana"), 1);
        assert_eq!(asked_for(&best[..20]), 2);
        assert_eq!(asked_for(&("ud".repeat(500) + &best)), 1 + 5);
    }
}
