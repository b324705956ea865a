//! Makes a solution shorter, with beams.
//!
//! A beam's opening is nearly perfect, and it pays for its mistakes towards its end. So the next
//! beam runs the other way: from the goal to a board on the first one's path. Each leaves more of
//! the path alone, which on a large board leads at last to a part that is small enough.

use super::{
    beam::{self, Plan},
    budget::{Abort, Meter},
    by_rows,
    disorder::Disorder,
    moves::{played, reversed, without_undoing},
    patterns::{PatternGuide, Tables, TwentyFourTree},
};
use crate::board::{AnyBoard, Cells, Move, Shape};

/// Memory grows with the nodes, so one call takes no more than this.
const MAX_NODES: u64 = 1 << 27;
/// No beam is spent on fewer moves.
const MIN_LEN: usize = 8;

/// The shortest solution found so far.
pub(super) struct Shortest<'a> {
    tables: Tables<'a>,
    start: &'a AnyBoard,
    goal: &'a AnyBoard,
    pub moves: Vec<Move>,
}

impl<'a> Shortest<'a> {
    /// Takes no nodes.
    pub fn new(tables: Tables<'a>, start: &'a AnyBoard, goal: &'a AnyBoard) -> Self {
        Self { tables, start, goal, moves: by_rows::solve(start, goal) }
    }

    pub fn len(&self) -> u32 {
        self.moves.len() as u32
    }

    /// Spends up to `nodes`, and stops if it comes down to `lower`.
    pub fn shorten(&mut self, lower: u32, nodes: u64, meter: &mut Meter) -> Result<(), Abort> {
        let nodes = nodes.min(MAX_NODES);
        let (end, mut kept, mut is_backward) = (meter.spent + nodes, 0, false);
        while self.len() > lower
            && self.moves.len() >= kept + MIN_LEN
            && end - meter.spent > nodes / 8
        {
            let (head, tail) = self.moves.split_at(kept);
            let (board, max_len) = (played(self.start, head), tail.len() as u32);
            let plan = match kept {
                0 => Plan { nodes: nodes / 2, likely_len: max_len.min(lower + lower / 2), max_len },
                _ => Plan { nodes: end - meter.spent, likely_len: max_len - max_len / 8, max_len },
            };
            let other = if is_backward {
                reversed(&self.connect(self.goal, &board, &plan, meter)?)
            } else {
                self.connect(&board, self.goal, &plan, meter)?
            };
            if other.len() < tail.len() {
                self.moves = without_undoing([head, &other].concat());
            }
            kept += self.moves.len().saturating_sub(kept) / 4;
            is_backward = !is_backward;
        }
        Ok(())
    }

    /// A beam, and the rest of the way by rows if it falls short.
    fn connect(
        &self,
        start: &AnyBoard,
        goal: &AnyBoard,
        plan: &Plan,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Abort> {
        if start == goal {
            return Ok(Vec::new());
        }
        let mut moves = match self.tables {
            // On 4x4 the proof is never far behind, so the plain guide will do.
            Tables::TwentyFour(patterns) => {
                let guide =
                    PatternGuide::new(TwentyFourTree::each(patterns, &[[start, goal]])?.remove(0));
                beam::search(&guide, start, goal, plan, meter)?
            }
            _ => {
                let [start, goal] = cropped(start, goal);
                beam::search(&Disorder::new(&start, &goal), &start, &goal, plan, meter)?
            }
        };
        moves.extend(by_rows::solve(&played(start, &moves), goal));
        Ok(moves)
    }
}

/// The rectangle round the blank and all that differs, with a margin of one cell, from each board.
fn cropped(start: &AnyBoard, goal: &AnyBoard) -> [AnyBoard; 2] {
    let shape = start.shape();
    let matter = (0..shape.cells()).filter(|&cell| start.tile(cell) != goal.tile(cell));
    let matter = matter.chain([start.blank()]);
    let span = |line_of: &dyn Fn(usize) -> usize, side: usize| {
        let lines = matter.clone().map(line_of);
        let (first, last) =
            lines.fold((side, 0), |(first, last), at| (at.min(first), at.max(last)));
        first.saturating_sub(1)..side.min(last + 2)
    };
    let rows = span(&|cell| cell / shape.cols(), shape.rows());
    let cols = span(&|cell| cell % shape.cols(), shape.cols());
    let part = Shape::new(rows.len(), cols.len()).expect("the margin makes it two cells wide");
    let cells = rows.flat_map(|row| cols.clone().map(move |col| row * shape.cols() + col));

    let mut names = vec![0; shape.cells()];
    let tiles = cells.clone().map(|cell| goal.tile(cell)).filter(|&tile| tile != 0);
    tiles.zip(1..).for_each(|(tile, name)| names[usize::from(tile)] = name);
    [start, goal].map(|board| {
        let tiles = cells.clone().map(|cell| names[usize::from(board.tile(cell))]);
        AnyBoard::of_permutation(part, tiles.collect())
    })
}
