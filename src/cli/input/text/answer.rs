//! Which of the lines below a board are its answer.

use super::{
    entry::{Entry, Item},
    label::Label,
    line::{Syntax, WHOLE, without_comment},
};
use crate::{
    AnswerFormat, Notation,
    cli::{
        failure::Message,
        input::{
            classify::{Class, has_digit, offset_in},
            cursor::{Cursor, Line, Problem, Stop},
        },
    },
    spelling::label::label_len,
};

const FENCE: &[u8] = b"```";

/// An answer, or `None` if a board has none.
type Answer<'a> = Result<Option<&'a [u8]>, Problem>;

/// Finds the answer to one board.
pub struct Answers<'f> {
    /// It has the shape of later boards, if that is known.
    pub syntax: &'f Syntax,
    pub format: &'f AnswerFormat,
    pub cells: usize,
}

impl Answers<'_> {
    /// The answer to the board that `cursor` has just passed, which has `beside` on its line. Moves
    /// the cursor past it.
    pub fn find<'a>(
        &self,
        beside: Option<&'a [u8]>,
        cursor: &mut Cursor<'a>,
        text_lines: &mut u64,
    ) -> Result<Answer<'a>, Stop> {
        if self.syntax.skip_text
            && self.format.notation() != Notation::Boards
            && !beside.is_some_and(|text| self.format.reads_as_moves(text, self.cells))
            && let Some(run) = self.first_run(cursor, text_lines)?
        {
            return Ok(Ok(Some(run)));
        }
        let from = match beside {
            None => cursor.offset(),
            Some(label) if is_lone_label(label) => offset_in(cursor.since(0), label).unwrap_or(0),
            Some(_) => return Ok(Ok(beside)),
        };
        let mut ahead = *cursor;
        let end = match self.below(beside.is_some(), &mut ahead)? {
            Ok(None) => return Ok(Ok(beside)),
            Ok(Some(last)) => Ok(last.at + without_comment(last.text).len()),
            Err(problem) => Err(problem),
        };
        *cursor = ahead;
        Ok(end.map(|end| Some(&cursor.since(from)[..end - from])))
    }

    /// The first run of lines that read as moves, before the next board.
    fn first_run<'a>(
        &self,
        cursor: &mut Cursor<'a>,
        text_lines: &mut u64,
    ) -> Result<Option<&'a [u8]>, Stop> {
        let (mut ahead, mut passed) = (*cursor, 0);
        let mut run = None;
        while let Some(line) = ahead.peek_line()? {
            let is_empty = line.text.trim_ascii().is_empty();
            if self.format.reads_as_moves(without_comment(line.text), self.cells)
                && !self.begins_record(ahead)?
            {
                ahead.next_line()?;
                let from = run.map_or(line.at, |(from, _)| from);
                run = Some((from, line.at + without_comment(line.text).len()));
                *cursor = ahead;
            } else if is_empty {
                ahead.next_line()?;
            } else if run.is_some() {
                break;
            } else {
                match Item::read(self.syntax, &mut ahead)? {
                    Item::Entry(_) => break,
                    item => passed += u64::from(matches!(item, Item::Text)),
                }
                ahead.discount_since(line.at);
            }
        }
        *text_lines += run.map_or(0, |_| passed);
        Ok(run.map(|(from, end)| &cursor.since(from)[..end - from]))
    }

    /// The last line of the answer that begins at `cursor`, if one does: one line, a list, or either
    /// of those or a fenced block below a label. The cursor is left past it.
    fn below<'a>(
        &self,
        mut is_announced: bool,
        cursor: &mut Cursor<'a>,
    ) -> Result<Result<Option<Line<'a>>, Problem>, Stop> {
        let notation = self.format.notation();
        let (mut ahead, mut last) = (*cursor, None);
        let mut items = 0;
        loop {
            let end = ahead.offset();
            while ahead.peek_line()?.is_some_and(|line| line.text.trim_ascii().is_empty()) {
                ahead.next_line()?;
            }
            let here = ahead;
            let Some(line) = ahead.next_line()? else { return Ok(Ok(last)) };
            let label = (label_len(line.text) > 0).then(|| Label::of(line.text)).flatten();
            let names_answer = label.as_ref().is_some_and(|label| label.name.is_answer);
            if is_announced && items == 0 && line.text.trim_ascii_start().starts_with(FENCE) {
                *cursor = here;
                return self.fenced(cursor);
            }
            let (is_part, goes_on) = match &label {
                _ if is_item(line.text, items + 1) => (true, true),
                _ if items > 0 => (false, false),
                // A wrong answer is no bad record, so behind such a label anything goes.
                Some(label) if names_answer => (true, label.is_alone),
                // Below an empty line, bare numbers begin the next board.
                None if notation == Notation::Number && !is_announced && line.at > end => {
                    (false, false)
                }
                None if notation == Notation::Boards && is_announced => {
                    *cursor = ahead;
                    return Ok(Ok(Some(line)));
                }
                _ if self.format.reads_as_answer(without_comment(line.text), self.cells) => {
                    (true, false)
                }
                // Any other label will do, if moves follow it.
                Some(label)
                    if label.role.is_none() && label.is_alone && notation != Notation::Number =>
                {
                    let below = { ahead }.seek_substance()?;
                    (below.is_some_and(|it| self.format.reads_as_answer(it.text, self.cells)), true)
                }
                _ => (false, false),
            };
            // Under `--notation boards`, an answer's lines are boards too.
            let may_be_record =
                notation != Notation::Boards || self.syntax.record(line.text, None).is_ok();
            if !is_part || may_be_record && self.begins_record(here)? {
                return Ok(Ok(last));
            }
            (*cursor, last, is_announced) = (ahead, Some(line), true);
            items += usize::from(is_item(line.text, items + 1));
            if !goes_on {
                return Ok(Ok(last));
            }
        }
    }

    /// The last line of the fenced block at `cursor`. If the next record comes first, the cursor is
    /// left there.
    fn fenced<'a>(
        &self,
        cursor: &mut Cursor<'a>,
    ) -> Result<Result<Option<Line<'a>>, Problem>, Stop> {
        let opening = *cursor;
        let closes = |text: &[u8]| text.trim_ascii_end().ends_with(FENCE);
        let first = cursor.next_line()?;
        if first.is_some_and(|line| closes(&line.text.trim_ascii_start()[FENCE.len()..])) {
            return Ok(Ok(first));
        }
        while let Some(line) = cursor.peek_line()? {
            let is_next_record = match self.format.notation() {
                Notation::Boards => Label::of(line.text).is_some_and(|label| label.name.is_answer),
                _ => self.begins_record(*cursor)?,
            };
            if is_next_record {
                break;
            }
            cursor.next_line()?;
            if closes(line.text) {
                return Ok(Ok(Some(line)));
            }
        }
        let help = format!("end the answer with a line of ```; {WHOLE}");
        Ok(Err(opening.problem(
            Message::new("this fence is not closed before the next board or the end").help(help),
        )))
    }

    /// Whether a good or a mistyped board begins at `cursor`.
    fn begins_record(&self, mut cursor: Cursor) -> Result<bool, Stop> {
        let line = cursor.peek_line()?.map_or(&[][..], |line| line.text);
        if !has_digit(line) {
            return Ok(false);
        }
        let (syntax, board) = (self.syntax, &line[Label::of(line).map_or(0, |label| label.len)..]);
        if syntax.record(board, None).is_ok() {
            return Ok(true);
        }
        // Tiles to move are no board, however many there are. A row with a blank is.
        let are_tiles = self.format.notation() == Notation::Number;
        if are_tiles && !syntax.boards.words(board).any(|word| word.number() == Some(0)) {
            return Ok(false);
        }
        let is_good = |entry: Entry| entry.is_grid && entry.record.is_ok();
        let begins_with_cell = syntax.boards.words(line).all(|word| word.is_cells());
        Ok(begins_with_cell
            && Item::read(&Syntax { keep_going: false, ..*syntax }, &mut cursor)?
                .entry()
                .is_some_and(is_good)
            || !are_tiles && syntax.boards.classify(board) >= Class::Amid)
    }
}

fn is_lone_label(text: &[u8]) -> bool {
    label_len(text) > 0 && Label::of(text).is_some_and(|label| label.is_alone)
}

/// Whether a line is like `- Up`, `2. Up` or `Step 2: Up`. `number` is the one that it must have.
fn is_item(line: &[u8], number: usize) -> bool {
    const BULLETS: [&str; 7] = ["- ", "* ", "+ ", "• ", "-> ", "=> ", "→"];
    let line = line.trim_ascii_start();
    let is_step = line.get(..5).is_some_and(|word| {
        [b"step ", b"move "].iter().any(|step| word.eq_ignore_ascii_case(*step))
    });
    let is_numbered =
        match line[if is_step { 5 } else { 0 }..].strip_prefix(number.to_string().as_bytes()) {
            Some([b'.' | b')' | b':', next, ..]) => !next.is_ascii_digit(),
            Some([b' ', b'-', b' ', next, ..]) => is_step || !next.is_ascii_digit(),
            Some([b' ', ..]) => is_step,
            _ => false,
        };
    is_numbered || BULLETS.iter().any(|bullet| line.starts_with(bullet.as_bytes()))
}
