//! Makes the moves of an answer, one at a time.

use crate::{
    board::{Board, Move},
    grading::answer::{Boards, Instruction, Instructions, instructions},
    spelling::Notation,
};

/// What stops an answer short.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fault {
    Impossible,
    Unreadable,
}

/// Gives the board after each move, up to the first fault. Clone it to come back to a place.
#[derive(Clone)]
pub(super) struct Player<'a> {
    reader: Reader<'a>,
    /// What is left of a run such as `R3`.
    run: Option<Instruction>,
    pub board: Board,
    pub played: usize,
    pub fault: Option<Fault>,
    /// Whether the answer has had no instruction so far.
    pub is_empty: bool,
}

#[derive(Clone)]
enum Reader<'a> {
    Moves(Instructions<'a>),
    Boards(Boards<'a>),
}

impl<'a> Player<'a> {
    pub fn new(start: &Board, answer: &'a [u8], notation: Notation) -> Self {
        let reader = match notation {
            Notation::Boards => Reader::Boards(Boards::new(answer, start.size())),
            _ => Reader::Moves(instructions(answer, notation)),
        };
        Self { reader, run: None, board: *start, played: 0, fault: None, is_empty: true }
    }

    fn next_instruction(&mut self) -> Option<Instruction> {
        self.run.take().or_else(|| match &mut self.reader {
            Reader::Moves(moves) => moves.next(),
            Reader::Boards(boards) => boards.next(),
        })
    }

    /// The board after the one move that has this effect.
    fn after_move(&self, is_meant: impl Fn(&Board) -> bool) -> Option<Board> {
        Move::ALL.into_iter().filter_map(|step| self.board.slide(step)).find(is_meant)
    }
}

impl Iterator for Player<'_> {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        while self.fault.is_none() {
            let instruction = self.next_instruction()?;
            let is_first = core::mem::replace(&mut self.is_empty, false);
            let blank = self.board.blank();
            let has_slid = |next: &Board, tile: usize| usize::from(next.tile_at(blank)) == tile;
            let next = match instruction {
                Instruction::Go(step, times) => {
                    self.run = (times > 1).then(|| Instruction::Go(step, times - 1));
                    self.board.slide(step)
                }
                Instruction::Slide(tile) => self.after_move(|next| has_slid(next, tile)),
                Instruction::GoPast(step, tile) => {
                    self.board.slide(step).filter(|next| has_slid(next, tile))
                }
                Instruction::Visit(board) if is_first && board == self.board => continue,
                Instruction::Visit(board) => self.after_move(|next| *next == board),
                Instruction::Total(count) if count == self.played => continue,
                Instruction::Total(_) | Instruction::Unreadable => {
                    self.fault = Some(Fault::Unreadable);
                    break;
                }
            };
            match next {
                Some(next) => {
                    self.board = next;
                    self.played += 1;
                    return Some(next);
                }
                None => self.fault = Some(Fault::Impossible),
            }
        }
        None
    }
}
