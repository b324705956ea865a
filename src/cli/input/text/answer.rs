//! Which of the lines below a board are its answer.

use super::{Label, TextReader, finished};
use crate::{
    Notation,
    cli::input::{
        lines::{self, Line},
        record::{Record, Step},
    },
    spelling::label::label_len,
};

const FENCE: &[u8] = b"```";

pub(super) fn without_comment(moves: &[u8]) -> &[u8] {
    moves
        .windows(2)
        .position(|pair| pair[0].is_ascii_whitespace() && pair[1] == b'#')
        .map_or(moves, |end| &moves[..end])
}

/// Where `part` lies in `whole`, unless it is empty.
pub(super) fn offset_in(whole: &[u8], part: &[u8]) -> Option<usize> {
    whole.element_offset(part.first()?)
}

/// Whether a line begins with a move or is a claim, as no board does, even a mistyped one.
pub(super) fn reads_as_answer(line: &[u8], notation: Notation, cells: usize) -> bool {
    crate::AnswerFormat::new(notation).reads_as_answer(line, cells)
}

/// Whether a line is like `- Up`, `2. Up` or `Step 2: Up`. `number` is the one that it must have.
fn is_item(line: &[u8], number: usize) -> bool {
    let line = line.trim_ascii_start();
    if ["- ", "* ", "+ ", "• ", "-> ", "=> ", "→"]
        .iter()
        .any(|bullet| line.starts_with(bullet.as_bytes()))
    {
        return true;
    }
    let is_step = line.get(..5).is_some_and(|word| {
        [b"step ", b"move "].iter().any(|step| word.eq_ignore_ascii_case(*step))
    });
    let rest = line[if is_step { 5 } else { 0 }..].strip_prefix(number.to_string().as_bytes());
    match rest {
        Some([b'.' | b')' | b':', next, ..]) => !next.is_ascii_digit(),
        Some([b' ', b'-', b' ', next, ..]) => is_step || !next.is_ascii_digit(),
        Some([b' ', ..]) => is_step,
        _ => false,
    }
}

/// What the lines read so far leave room for.
#[derive(Clone, Copy, PartialEq)]
enum Awaited {
    /// The answer's first line.
    Answer,
    /// The same, below an empty line. Bare numbers there begin the next board.
    DistantAnswer,
    /// The answer that a label has announced.
    Announced,
    Item(usize),
    /// Any line, up to the closing fence.
    Fenced,
    Nothing,
}

impl TextReader {
    /// Gives the record that `step` read from `text` the answer that follows it.
    pub(super) fn with_answer<'a>(
        &'a self,
        notation: Notation,
        step: Step<'a>,
        text: &'a [u8],
        is_last: bool,
    ) -> Step<'a> {
        let Step::Record { len, record, .. } = step else { return step };
        if self.whole {
            let with_rest = |record: Record<'a>| Record {
                moves: &text[offset_in(text, record.moves).unwrap_or(len)..],
                ..record
            };
            return if is_last {
                finished(text.len(), record.map(with_rest))
            } else {
                Step::Incomplete
            };
        }
        let Ok(record) = record else { return finished(len, record) };
        let (from, awaited) = match offset_in(text, record.moves) {
            None => (len, Awaited::Answer),
            Some(from) if is_lone_label(record.moves) => (from, Awaited::Announced),
            Some(_) => return finished(len, Ok(record)),
        };
        match self.answer_end(notation, awaited, len, text, is_last) {
            None => Step::Incomplete,
            Some(end) if end == len => finished(len, Ok(record)),
            Some(end) => {
                let answer = lines::without_ending(&text[from..end]);
                let last = lines::last_start(answer);
                let moves = &answer[..last + without_comment(&answer[last..]).len()];
                finished(end, Ok(Record { moves, ..record }))
            }
        }
    }

    /// Where the answer ends that may begin at `from`, if that is known yet.
    fn answer_end(
        &self,
        notation: Notation,
        mut awaited: Awaited,
        from: usize,
        text: &[u8],
        is_last: bool,
    ) -> Option<usize> {
        let mut end = from;
        let mut at = from;
        while awaited != Awaited::Nothing {
            let Some(line) = lines::first(&text[at..], is_last) else {
                return is_last.then_some(end);
            };
            if line.text.trim_ascii().is_empty() {
                awaited = if awaited == Awaited::Answer { Awaited::DistantAnswer } else { awaited };
                at += line.len;
                continue;
            }
            let Some(next) = self.take(notation, awaited, line, &text[at..], is_last)? else {
                break;
            };
            awaited = next;
            at += line.len;
            end = at;
        }
        Some(end)
    }

    /// What may follow `line`, the first of `text`, if it belongs to the answer. The outer `None`
    /// asks for more text.
    fn take(
        &self,
        notation: Notation,
        awaited: Awaited,
        line: Line,
        text: &[u8],
        is_last: bool,
    ) -> Option<Option<Awaited>> {
        let is_fence = line.text.trim_ascii_start().starts_with(FENCE);
        let label = Label::of(line.text).filter(|label| label.is_marked);
        let names_answer = label.as_ref().is_some_and(|label| label.name.answer_rank().is_some());
        let is_moves = || reads_as_answer(line.text, notation, self.size().cells());
        let is_bare = label.is_none() && notation == Notation::Number;
        let next = match awaited {
            Awaited::Fenced => {
                return Some(Some(if is_fence { Awaited::Nothing } else { awaited }));
            }
            Awaited::Announced if is_fence => return Some(Some(Awaited::Fenced)),
            Awaited::Item(number) if is_item(line.text, number) => Awaited::Item(number + 1),
            Awaited::Item(_) | Awaited::Nothing => return Some(None),
            _ if is_item(line.text, 1) => Awaited::Item(2),
            _ if names_answer && is_lone_label(line.text) => return Some(Some(Awaited::Announced)),
            // A wrong answer is no bad record, so behind such a label anything goes.
            _ if names_answer => Awaited::Nothing,
            Awaited::DistantAnswer if is_bare => return Some(None),
            Awaited::Announced if notation == Notation::Boards && label.is_none() => {
                return Some(Some(Awaited::Nothing));
            }
            _ if is_moves() => Awaited::Nothing,
            _ if label
                .is_some_and(|label| label.role.is_none() && label.is_alone_on(line.text)) =>
            {
                // Any label will do, if moves follow it.
                let Some((_, below)) = lines::first_of_substance(text, line.len, is_last) else {
                    return is_last.then_some(None);
                };
                let has_moves = notation != Notation::Number
                    && reads_as_answer(below.text, notation, self.size().cells());
                return Some(has_moves.then_some(Awaited::Announced));
            }
            _ => return Some(None),
        };
        // Under `--notation boards`, an answer's lines are boards too.
        if notation == Notation::Boards && self.parse(line.text, None).is_err() {
            return Some(Some(next));
        }
        Some((!self.begins_record(line, text, is_last)?).then_some(next))
    }

    /// Whether a good or a mistyped board begins at `line`, if that is known yet.
    fn begins_record(&self, line: Line, text: &[u8], is_last: bool) -> Option<bool> {
        let board = &line.text[Label::of(line.text).map_or(0, |label| label.len)..];
        if self.parse(board, None).is_ok() {
            return Some(true);
        }
        // Tiles to move are no board, however many there are. A row with a blank is.
        let has_blank = self.boards.words(board).any(|word| word.number() == Some(0));
        if self.moves == Some(Notation::Number) && !has_blank {
            return Some(false);
        }
        match self.grid(line, text, is_last).filter(|_| self.is_clean_row(line.text)) {
            Some(Step::Incomplete) => None,
            Some(Step::Record { record: Ok(_), .. }) => Some(true),
            _ => Some(self.moves != Some(Notation::Number) && self.boards.resembles(board)),
        }
    }
}

fn is_lone_label(text: &[u8]) -> bool {
    label_len(text) > 0 && Label::of(text).is_some_and(|label| label.is_alone_on(text))
}
