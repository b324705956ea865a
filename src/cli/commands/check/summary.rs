//! What `check` says at the end: the counts, and the flags that would have changed them.

use crate::{
    AnswerFormat, AnyBoard, Cells, Grade, Notation, Reason, Verdict,
    cli::{console::Console, engine::Tally},
};

#[derive(Default)]
pub struct Summary {
    verdicts: [u64; Verdict::ALL.len()],
    /// For each notation, the failing answers that would reach the goal under it.
    would_succeed: [u64; Notation::ALL.len()],
    /// The failing answers that are whole replies, with an answer in them that can be read.
    replies: u64,
    /// For each verdict.
    endings: [Endings; Verdict::ALL.len()],
}

/// Where the answers that made a move ended.
#[derive(Default)]
enum Endings {
    #[default]
    None,
    Same(AnyBoard, u64),
    Various,
}

impl Endings {
    fn add(&mut self, later: Self) {
        *self = match (std::mem::take(self), later) {
            (Self::None, only) | (only, Self::None) => only,
            (Self::Same(board, count), Self::Same(other, more)) if board == other => {
                Self::Same(board, count + more)
            }
            _ => Self::Various,
        };
    }
}

impl Tally for Summary {
    fn absorb(&mut self, later: Self) {
        let counts = self.verdicts.iter_mut().chain(&mut self.would_succeed);
        counts
            .zip(later.verdicts.into_iter().chain(later.would_succeed))
            .for_each(|(count, more)| *count += more);
        self.replies += later.replies;
        self.endings.iter_mut().zip(later.endings).for_each(|(endings, later)| endings.add(later));
    }
}

impl Summary {
    /// `record` gives the start, the goal and the text, which only a failing answer needs.
    #[inline]
    pub fn count<'a, B: Cells>(
        &mut self,
        grade: &Grade<B>,
        record: impl FnOnce() -> (B, B, Option<&'a [u8]>),
        format: &AnswerFormat,
    ) {
        self.verdicts[grade.verdict as usize] += 1;
        if !grade.correct {
            let (start, goal, text) = record();
            self.count_failure(grade, (&start, &goal), text, format);
        }
    }

    /// Replays a failing answer as other flags would have it read. That takes no table.
    fn count_failure<B: Cells>(
        &mut self,
        grade: &Grade<B>,
        pair: (&B, &B),
        text: Option<&[u8]>,
        format: &AnswerFormat,
    ) {
        let endings = &mut self.endings[grade.verdict as usize];
        if grade.played > 0 && !matches!(endings, Endings::Various) {
            endings.add(Endings::Same(AnyBoard::of(&grade.end), 1));
        }
        // What was read as directions is neither tiles nor boards.
        let has_directions = |notation| matches!(notation, Notation::Blank | Notation::Tile);
        let is_directions = has_directions(format.notation()) && grade.reason != Reason::Unreadable;
        let may_fit =
            |&&other: &&_| other != format.notation() && (has_directions(other) || !is_directions);
        for &other in Notation::ALL.iter().filter(may_fit) {
            let mut format = format.clone();
            format.style.notation = other;
            self.would_succeed[other as usize] +=
                u64::from(format.reason(pair, text) == Reason::Solved);
        }
        if grade.reason == Reason::Unreadable && !format.is_reply() {
            let as_reply = format.clone().in_reply().reason(pair, text);
            self.replies += u64::from(!matches!(as_reply, Reason::Unreadable | Reason::Empty));
        }
    }

    /// `columns` are the names of those that were graded.
    pub fn report(&self, console: &Console, columns: &[String], column_major: bool) {
        let answers = |count: u64| if count == 1 { "answer" } else { "answers" };
        let total: u64 = self.verdicts.iter().sum();
        let counts: Vec<_> = Verdict::ALL
            .iter()
            .zip(self.verdicts)
            .filter(|&(&verdict, count)| verdict != Verdict::Solved || count > 0)
            .map(|(verdict, count)| format!("{count} {verdict}"))
            .collect();
        let source = if columns.is_empty() {
            String::new()
        } else {
            format!("; graded {}", columns.join(", "))
        };
        console.say(format_args!("{total} {}: {}{source}", answers(total), counts.join(", ")));
        for (notation, count) in
            Notation::ALL.iter().copied().zip(self.would_succeed).filter(|&(_, count)| count > 0)
        {
            console.note(format_args!(
                "{count} failing {} would reach the goal with --notation {notation}",
                answers(count)
            ));
        }
        if let count @ 1.. = self.replies {
            console.note(format_args!(
                "{count} failing {} would be read with --reply, which finds a reply's final answer",
                answers(count)
            ));
        }
        // Answers aimed at a goal of the other parity come out as unsolvable.
        for verdict in [Verdict::Unfinished, Verdict::Unsolvable] {
            // One answer ends somewhere by necessity; it takes two to suggest a purpose.
            if let Endings::Same(board, count @ 2..) = &self.endings[verdict as usize] {
                let board = if column_major { transposed(board) } else { board.clone() };
                let quote = if board.to_string().contains(' ') { "'" } else { "" };
                console.note(format_args!("all {count} {verdict} answers end on one board; if it is the goal, use --goal {quote}{board}{quote}"));
            }
        }
    }
}

/// The board as `--column-major` has it written.
fn transposed(board: &AnyBoard) -> AnyBoard {
    let (rows, cols) = (board.shape().rows(), board.shape().cols());
    let cells = (0..rows * cols).map(|cell| board.tile(cell % rows * cols + cell / rows));
    AnyBoard::of_permutation(board.shape().transposed(), cells.collect())
}
