//! What `check` says at the end: the counts, and the flags that would have changed them.

use crate::{
    AnswerFormat, Board, Notation, Reason, Replay, SizeMismatch, Verdict,
    cli::{console::Console, engine::Tally, input::transposed},
};

/// What every output format tells of an answer.
pub struct Mark {
    pub verdict: Verdict,
    pub reason: Reason,
    pub played: usize,
    pub best: Option<u8>,
    pub end: Board,
}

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
#[derive(Clone, Copy, Default)]
enum Endings {
    #[default]
    None,
    Same(Board, u64),
    Various,
}

impl Endings {
    fn add(&mut self, later: Self) {
        *self = match (*self, later) {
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
    #[inline]
    pub fn count(&mut self, mark: &Mark) {
        self.verdicts[mark.verdict as usize] += 1;
        if mark.played > 0 && !mark.reason.is_correct() {
            self.endings[mark.verdict as usize].add(Endings::Same(mark.end, 1));
        }
    }

    /// Replays a failing answer as other flags would have it read. That takes no table.
    pub fn try_other_readings(
        &mut self,
        (start, goal): &(Board, Board),
        text: &[u8],
        format: &AnswerFormat,
    ) -> Result<(), SizeMismatch> {
        let text = String::from_utf8_lossy(text);
        let answer = format.answer_in(&text);
        let replay = |answer: &str, notation| Replay::new(start, goal, answer, notation);
        for &other in Notation::ALL.iter().filter(|&&other| other != format.notation()) {
            let succeeds = replay(&answer, other)?.reason == Reason::Solved;
            self.would_succeed[other as usize] += u64::from(succeeds);
        }
        let inner = AnswerFormat::default().in_reply().answer_in(&text);
        if answer.len() == text.len() && inner.len() < text.len() {
            let as_reply = replay(&inner, format.notation())?;
            let is_read = !matches!(as_reply.reason, Reason::Unreadable | Reason::Empty);
            self.replies += u64::from(is_read && as_reply != replay(&text, format.notation())?);
        }
        Ok(())
    }

    pub fn report(&self, console: &Console, transposes_ends: bool) {
        let answers = |count: u64| if count == 1 { "answer" } else { "answers" };
        let total: u64 = self.verdicts.iter().sum();
        let counts: Vec<_> = Verdict::ALL
            .iter()
            .zip(self.verdicts)
            .map(|(verdict, count)| format!("{count} {verdict}"))
            .collect();
        console.say(format_args!("{total} {}: {}", answers(total), counts.join(", ")));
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
            if let Endings::Same(board, count @ 2..) = self.endings[verdict as usize] {
                let board = if transposes_ends { transposed(board) } else { board };
                let quote = if board.to_string().contains(' ') { "'" } else { "" };
                console.note(format_args!("all {count} {verdict} answers end on one board; if it is the goal, use --goal {quote}{board}{quote}"));
            }
        }
    }
}
