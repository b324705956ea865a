//! Grades an answer: a replay, and then as few distances as its fields need.

use super::{
    Reason, Verdict,
    answer::Style,
    play::{Candidate, Player, replay},
};
use crate::board::{Board, Cells};

/// The least and the most that a distance can be, or `None` if the goal is unreachable.
pub(crate) type Span = Option<(u32, u32)>;

/// How an answer did.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Grade<B = Board> {
    /// The verdict.
    pub verdict: Verdict,
    /// Whether the answer solves the board, in any number of moves, or says truly that nothing does.
    pub correct: bool,
    /// Why the answer is right or wrong.
    pub reason: Reason,
    /// The legal moves played. An illegal one ends the replay; reaching the goal does not.
    pub played: usize,
    /// The board where the replay ended.
    pub end: B,
    /// The distance from the start. It is `None` if the goal is unreachable, or if `bounds` differ.
    pub best: Option<u32>,
    /// The least and the most that this distance can be, or `None` if the goal is unreachable.
    pub bounds: Option<(u32, u32)>,
    /// The distance from `end`, unless the goal is unreachable or it was not proved.
    pub left: Option<u32>,
    /// The number, from 1, of the first move that was illegal or did not lead closer. It is `None` if
    /// there is no such move, or if it was not proved.
    pub first_mistake: Option<usize>,
    /// The work behind the grade, under [`Detail::Trace`](crate::Detail::Trace).
    #[cfg(feature = "std")]
    pub trace: Option<Box<Trace>>,
}

/// How an answer was read, and where each of its moves led.
#[cfg(feature = "std")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Trace {
    /// The text that was graded, or `None` if there was none.
    pub extracted: Option<String>,
    /// Its legal moves, as a solution is written in its notation.
    pub parsed: String,
    /// The distance from the start, and then after each of those moves. One is `None` if the goal is
    /// unreachable, or if it was not proved.
    pub distances: Vec<Option<u32>>,
}

impl<B: Cells> Grade<B> {
    /// The grade without `left` and `first_mistake`, given what is known of the start's distance.
    pub(crate) fn new(start: &B, goal: &B, answer: Candidate, style: &Style, span: Span) -> Self {
        Self::of_replay(replay(start, goal, answer, style), span)
    }

    #[inline]
    pub(crate) fn of_replay((reason, played, end): (Reason, usize, B), span: Span) -> Self {
        let length = u32::try_from(played).unwrap_or(u32::MAX);
        // An answer that ends on the goal is itself an upper bound.
        let bounds = span.map(|(lower, upper)| match reason {
            Reason::Solved => (lower, upper.min(length)),
            _ => (lower, upper),
        });
        let verdict = match (reason, bounds) {
            (_, None) => Verdict::Unsolvable,
            (Reason::Solved, Some((lower, _))) if length == lower => Verdict::Optimal,
            (Reason::Solved, Some((_, upper))) if length > upper => Verdict::Longer,
            (Reason::Solved, _) => Verdict::Solved,
            (Reason::Impossible | Reason::Unreadable, _) => Verdict::Illegal,
            _ => Verdict::Unfinished,
        };
        Self {
            verdict,
            correct: reason.is_correct(),
            reason,
            played,
            end,
            best: exact(bounds),
            bounds,
            left: None,
            first_mistake: None,
            #[cfg(feature = "std")]
            trace: None,
        }
    }

    /// Fills in `left` and `first_mistake`. `measure` gives a board's distance from the goal, and an
    /// optimal answer needs none. If the first mistake cannot be proved, this gives the bounds that
    /// left it open.
    pub(crate) fn find_mistake<E>(
        &mut self,
        (start, goal): (&B, &B),
        answer: Candidate,
        style: &Style,
        measure: &dyn Fn(&B) -> Result<Span, E>,
    ) -> Result<Span, E> {
        self.left = match self.bounds {
            Some(_) if self.end == *goal => Some(0),
            Some(_) if self.end != *start => exact(measure(&self.end)?),
            _ => self.best,
        };
        let Some(best) = self.best.map(|best| best as usize) else { return Ok(None) };
        let mut first_mistake = self.played + 1;
        if self.left.is_none_or(|left| self.played + left as usize != best) {
            let player = Player::new(start, answer.unwrap_or_default(), style);
            // Where the end's distance is not known, no move may be a detour.
            let last = (self.played + usize::from(self.left.is_none())).min(best + 1);
            first_mistake = match first_detour(player, last, best, measure)? {
                Ok(number) => number,
                Err(open) => return Ok(Some(open)),
            };
        }
        let is_made = first_mistake <= self.played || self.verdict == Verdict::Illegal;
        self.first_mistake = is_made.then_some(first_mistake);
        Ok(None)
    }

    /// Fills in `trace`, once [`Grade::find_mistake`] has been called.
    #[cfg(feature = "std")]
    pub(crate) fn retrace<E>(
        &mut self,
        start: &B,
        answer: Candidate,
        style: &Style,
        measure: &dyn Fn(&B) -> Result<Span, E>,
    ) -> Result<(), E> {
        let mut player = Player::new(start, answer.unwrap_or_default(), style);
        let (mut moves, mut distances) = (Vec::new(), vec![self.best]);
        // It takes no search to know the distances along a shortest way.
        let on_course = match (self.best, self.left, self.first_mistake) {
            (Some(_), _, Some(mistake)) => mistake - 1,
            (Some(best), Some(left), _) if self.played + left as usize == best as usize => {
                self.played
            }
            _ => 0,
        };
        while player.played < self.played {
            moves.extend(player.next());
            distances.push(match self.best {
                Some(best) if player.played <= on_course => Some(best - player.played as u32),
                _ => exact(measure(&player.board)?),
            });
        }
        self.trace = Some(Box::new(Trace {
            extracted: answer.ok().map(|text| String::from_utf8_lossy(text).into_owned()),
            parsed: style.notation.display_path(start, &moves).to_string(),
            distances,
        }));
        Ok(())
    }
}

pub(crate) fn exactly(distance: Option<u8>) -> Span {
    distance.map(|distance| (distance.into(), distance.into()))
}

fn exact(span: Span) -> Option<u32> {
    span.filter(|(lower, upper)| lower == upper).map(|(distance, _)| distance)
}

/// The number of the first move that led no closer, which is at most `astray`; or else the bounds
/// of a board that might or might not lie on a shortest way.
///
/// A path that has left the shortest ones never returns to them, so bisection finds it.
fn first_detour<B: Cells, E>(
    mut on_course: Player<B>,
    mut astray: usize,
    best: usize,
    measure: &dyn Fn(&B) -> Result<Span, E>,
) -> Result<Result<usize, (u32, u32)>, E> {
    while astray > on_course.played + 1 {
        let middle = on_course.played.midpoint(astray);
        let mut probe = on_course.clone();
        probe.nth(middle - on_course.played - 1);
        let least = (best - middle) as u32;
        match measure(&probe.board)? {
            Some((_, upper)) if upper == least => on_course = probe,
            Some((lower, upper)) if (lower..upper).contains(&least) => {
                return Ok(Err((lower, upper)));
            }
            _ => astray = middle,
        }
    }
    Ok(Ok(astray))
}

#[cfg(test)]
mod tests {
    use core::{cell::Cell, convert::Infallible};

    use super::*;
    use crate::oracle::Distances;

    #[test]
    fn few_distances_are_asked_for() {
        let (start, goal): (Board, Board) =
            ("4 5 0/1 2 3".parse().unwrap(), "1 2 3/4 5 0".parse().unwrap());
        let oracle = Distances::from(goal.cells(), 3);
        let span = |board: &Board| exactly(oracle.of(board.cells()));
        let (mut best, mut here) = (String::new(), start.cells().to_vec());
        while let Some((letter, next)) = oracle.closer(&here).pop() {
            best.push(letter);
            here = next;
        }
        let asked_for = |answer: &str| {
            let (asked, style, answer) = (Cell::new(0), Style::default(), Ok(answer.as_bytes()));
            let measure = |board: &Board| {
                asked.set(asked.get() + 1);
                Ok::<_, Infallible>(span(board))
            };
            let mut grade = Grade::new(&start, &goal, answer, &style, span(&start));
            grade.find_mistake((&start, &goal), answer, &style, &measure).unwrap();
            asked.get()
        };
        assert_eq!(best.len(), 21);
        assert_eq!(asked_for(&best), 0);
        assert_eq!(asked_for("banana"), 0);
        assert_eq!(asked_for(&best[..15]), 1);
        assert_eq!(asked_for(&("du".repeat(500) + &best)), 4);
    }
}
