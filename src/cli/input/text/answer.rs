//! Which of the lines below a board are its answer.

use super::{
    entry::Entry,
    label::Label,
    line::{self, WHOLE, without_comment},
};
use crate::cli::input::{
    classify::{Class, has_digit, is_empty},
    cursor::{Cursor, Problem, Stop, unless_problem},
    options::Options,
};
use crate::grading::{Style, reads_as_answer};
use crate::{Notation, cli::failure::Message, spelling::chars::is_rule};

const FENCE: &[u8] = b"```";

/// Finds the answer to one board.
pub struct Answers<'f> {
    pub options: &'f Options,
    pub style: &'f Style,
    pub cells: usize,
}

impl Answers<'_> {
    /// The answer to the board that `cursor` has just passed, which has `beside` on its line. Moves
    /// the cursor past it. Text has no null, so an answer that is not there is an empty one.
    pub fn find<'a>(
        &self,
        beside: Option<&[u8]>,
        cursor: &mut Cursor<'a>,
    ) -> Result<Result<&'a [u8], Problem>, Stop> {
        let first = beside.map_or(&cursor.rest()[..0], |it| cursor.spanning(it, it));
        if self.options.whole {
            let last = cursor.take_rest()?;
            return Ok(Ok(cursor.spanning(first, last)));
        }
        if self.options.skip_text
            && self.style.notation != Notation::Boards
            && !reads_as_answer(first, self.style, self.cells, true)
            && let Some(run) = self.first_run(cursor)?
        {
            return Ok(Ok(run));
        }
        if beside.is_some_and(|it| !Label::marked(it).is_some_and(|label| label.is_alone)) {
            return Ok(Ok(first));
        }
        let last = self.below(beside.is_some(), cursor)?;
        Ok(last.map(|last| last.map_or(first, |it| cursor.spanning(first, without_comment(it)))))
    }

    /// The first run of lines that read as moves, before the next board.
    fn first_run<'a>(&self, cursor: &mut Cursor<'a>) -> Result<Option<&'a [u8]>, Stop> {
        let (mut ahead, mut run) = (*cursor, None);
        while let Some(line) = ahead.seek_past(is_empty)?.map(without_comment) {
            if reads_as_answer(line, self.style, self.cells, true) && !self.begins_record(ahead)? {
                ahead.next_line()?;
                (run, *cursor) = (Some(ahead.spanning(run.unwrap_or(line), line)), ahead);
            } else if run.is_some() || Entry::read(self.options, &mut ahead)?.is_some() {
                break;
            }
        }
        Ok(run)
    }

    /// The last line of the answer that begins at `cursor`, if one does: one line, a list, or either
    /// of those or a fenced block below a label. The cursor is left past it.
    fn below<'a>(
        &self,
        mut is_announced: bool,
        cursor: &mut Cursor<'a>,
    ) -> Result<Result<Option<&'a [u8]>, Problem>, Stop> {
        let notation = self.style.notation;
        let reads = |line| reads_as_answer(without_comment(line), self.style, self.cells, false);
        let (mut ahead, mut last, mut items) = (*cursor, None, 0);
        while let Some(line) = ahead.seek_past(is_empty)? {
            let (here, has_gap) = (ahead, ahead.offset() > cursor.offset());
            ahead.next_line()?;
            if is_announced && items == 0 && line.trim_ascii_start().starts_with(FENCE) {
                *cursor = here;
                return self.fenced(cursor).map(|last| last.map(Some));
            }
            let (is_item, are_tiles) = (is_item(line, items + 1), notation == Notation::Number);
            let heads_moves = || Ok({ ahead }.seek_past(is_rule)?.is_some_and(reads));
            let goes_on = match Label::marked(line) {
                _ if is_item => true,
                _ if items > 0 => break,
                // A wrong answer is no bad record, so behind such a label anything goes.
                Some(label) if label.name.is_answer => label.is_alone,
                // Below an empty line, bare numbers begin the next board.
                None if are_tiles && !is_announced && has_gap => break,
                None if notation == Notation::Boards && is_announced => {
                    *cursor = ahead;
                    return Ok(Ok(Some(line)));
                }
                _ if reads(line) => false,
                // Any other label will do, if moves follow it.
                Some(it) if it.role.is_none() && it.is_alone && !are_tiles && heads_moves()? => {
                    true
                }
                _ => break,
            };
            // Under `--notation boards`, an answer's lines are boards too.
            let may_be_record =
                notation != Notation::Boards || line::record(self.options, line, None).is_ok();
            if may_be_record && self.begins_record(here)? {
                break;
            }
            (*cursor, last, is_announced) = (ahead, Some(line), true);
            items += usize::from(is_item);
            if !goes_on {
                break;
            }
        }
        Ok(Ok(last))
    }

    /// The last line of the fenced block at `cursor`. If the next record comes first, the cursor is
    /// left there.
    fn fenced<'a>(&self, cursor: &mut Cursor<'a>) -> Result<Result<&'a [u8], Problem>, Stop> {
        let opening = *cursor;
        let mut line = &cursor.next_line()?.unwrap_or(FENCE).trim_ascii_start()[FENCE.len()..];
        while !line.trim_ascii_end().ends_with(FENCE) {
            let is_next_record = match (cursor.peek_line()?, self.style.notation) {
                (None, _) => true,
                (Some(next), Notation::Boards) => {
                    Label::of(next).is_some_and(|it| it.name.is_answer)
                }
                _ => self.begins_record(*cursor)?,
            };
            if is_next_record {
                let cause = "this fence is not closed before the next board or the end";
                let help = format!("end the answer with a line of ```; {WHOLE}");
                return Ok(Err(opening.problem(Message::new(cause).help(help))));
            }
            line = cursor.next_line()?.unwrap_or_default();
        }
        Ok(Ok(line))
    }

    /// Whether a good or a mistyped board begins at `cursor`.
    fn begins_record(&self, mut cursor: Cursor) -> Result<bool, Stop> {
        let Some(line) = cursor.peek_line()?.filter(|line| has_digit(line)) else {
            return Ok(false);
        };
        let (options, board) =
            (self.options, &line[Label::of(line).map_or(0, |label| label.len)..]);
        // Tiles to move are no board, however many there are. A row with a blank is.
        let are_tiles = self.style.notation == Notation::Number;
        let may_be_row = options.words(line).all(|word| word.is_cells())
            && (!are_tiles || options.words(line).any(|word| word.number() == Some(0)));
        let is_good = |entry: Entry| entry.is_grid && entry.record.is_ok();
        Ok(line::record(options, board, None).is_ok()
            || may_be_row
                && unless_problem(Entry::read(options, &mut cursor))?.is_some_and(is_good)
            || !are_tiles && options.classify(board) >= Class::Amid)
    }
}

/// Whether a line is like `- Up`, `2. Up` or `Step 2: Up`. `number` is the one that it must have.
fn is_item(line: &[u8], number: usize) -> bool {
    const BULLETS: [&str; 7] = ["- ", "* ", "+ ", "• ", "-> ", "=> ", "→"];
    let line = line.trim_ascii_start().to_ascii_lowercase();
    let step = line.strip_prefix(b"step ").or(line.strip_prefix(b"move "));
    match step.unwrap_or(&line).strip_prefix(number.to_string().as_bytes()) {
        Some([b' ', ..]) if step.is_some() => true,
        Some([b'.' | b')' | b':', it, ..] | [b' ', b'-', b' ', it, ..]) => !it.is_ascii_digit(),
        _ => BULLETS.iter().any(|bullet| line.starts_with(bullet.as_bytes())),
    }
}
