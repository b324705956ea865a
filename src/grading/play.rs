//! Makes the moves of an answer. That takes no table and no search, and tells whether it is correct.

use super::{
    Reason,
    answer::{Boards, Instruction, Instructions, Style, claims_unsolvable},
    letters::Letters,
};
use crate::{
    board::{Board, Cells, Move},
    spelling::Notation,
};

/// The text of an answer or, where there is none, the reason that its grade gives.
pub(crate) type Candidate<'a> = Result<&'a [u8], Reason>;

/// The reason for an answer, the legal moves that it makes, and the board after them.
pub(crate) fn replay<B: Cells>(
    start: &B,
    goal: &B,
    answer: Candidate,
    style: &Style,
) -> (Reason, usize, B) {
    let word = match answer {
        Ok(answer) => answer.trim_ascii(),
        Err(reason) => return (reason, 0, start.clone()),
    };
    let quickly = |start: Board| Letters::new(start.size(), style.notation)?.replay(&start, word);
    let Some((played, end)) = Board::of(start).and_then(quickly) else {
        return read_in_full(start, goal, answer.unwrap_or_default(), style);
    };
    let (end, fault) = (B::from(end), (played < word.len()).then_some(Reason::Impossible));
    (reason_for(&end, goal, fault, word.is_empty()), played, end)
}

fn read_in_full<B: Cells>(start: &B, goal: &B, answer: &[u8], style: &Style) -> (Reason, usize, B) {
    if claims_unsolvable(answer) {
        let reason = if start.can_reach(goal) { Reason::FalseClaim } else { Reason::RightClaim };
        return (reason, 0, start.clone());
    }
    let mut player = Player::new(start, answer, style);
    player.by_ref().for_each(drop);
    let Player { board: end, played, fault, is_empty, .. } = player;
    (reason_for(&end, goal, fault, is_empty), played, end)
}

/// The reason of an answer that makes no claim.
#[inline]
fn reason_for<B: Cells>(end: &B, goal: &B, fault: Option<Reason>, is_empty: bool) -> Reason {
    match fault {
        None if end == goal => Reason::Solved,
        None if is_empty => Reason::Empty,
        Some(Reason::Unreadable) => Reason::Unreadable,
        _ if !end.can_reach(goal) => Reason::NoClaim,
        _ => fault.unwrap_or(Reason::Elsewhere),
    }
}

/// Makes each move and gives it, up to the first fault. Clone it to come back to a place.
#[derive(Clone)]
pub(super) struct Player<'a, B> {
    reader: Reader<'a>,
    /// What is left of a run such as `R3`.
    run: Option<Instruction>,
    pub board: B,
    pub played: usize,
    fault: Option<Reason>,
    /// Whether the answer has had no instruction so far.
    is_empty: bool,
}

#[derive(Clone)]
enum Reader<'a> {
    Moves(Instructions<'a>),
    Boards(Boards<'a>),
}

impl<'a, B: Cells> Player<'a, B> {
    pub fn new(start: &B, answer: &'a [u8], style: &'a Style) -> Self {
        let reader = match style.notation {
            Notation::Boards => Reader::Boards(Boards::new(answer, start.shape(), &style.spelling)),
            _ => Reader::Moves(Instructions::new(answer, style)),
        };
        Self { reader, run: None, board: start.clone(), played: 0, fault: None, is_empty: true }
    }

    /// The move that takes the blank to a cell that `is_meant`.
    fn move_to(&self, is_meant: impl Fn(usize) -> bool) -> Option<Move> {
        let (shape, blank) = (self.board.shape(), self.board.blank());
        Move::ALL.into_iter().find(|&step| shape.neighbour(blank, step).is_some_and(&is_meant))
    }

    fn move_sliding(&self, tile: usize) -> Option<Move> {
        self.move_to(|cell| usize::from(self.board.tile(cell)) == tile)
    }

    fn move_giving(&self, next: &B) -> Option<Move> {
        self.move_to(|cell| cell == next.blank()).filter(|&step| {
            let mut after = self.board.clone();
            after.play(step);
            after == *next
        })
    }
}

impl<B: Cells> Iterator for Player<'_, B> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        while self.fault.is_none() {
            let board_or_instruction = match &mut self.reader {
                Reader::Moves(moves) => Err(self.run.take().or_else(|| moves.next())?),
                Reader::Boards(boards) => boards.next::<B>()?,
            };
            let is_first = core::mem::replace(&mut self.is_empty, false);
            let step = match board_or_instruction {
                Ok(board) if is_first && board == self.board => continue,
                Ok(board) => self.move_giving(&board),
                Err(Instruction::Go(step, times)) => {
                    self.run = (times > 1).then(|| Instruction::Go(step, times - 1));
                    Some(step)
                }
                Err(Instruction::Slide(tile)) => self.move_sliding(tile),
                Err(Instruction::GoPast(step, tile)) => {
                    self.move_sliding(tile).filter(|&sliding| sliding == step)
                }
                Err(Instruction::Total(count)) if count == self.played => continue,
                Err(Instruction::Total(_) | Instruction::Unreadable) => {
                    self.fault = Some(Reason::Unreadable);
                    break;
                }
            };
            if step.is_some_and(|step| self.board.play(step).is_some()) {
                self.played += 1;
                return step;
            }
            self.fault = Some(Reason::Impossible);
        }
        None
    }
}
