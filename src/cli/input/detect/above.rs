//! The lines that may stand above the records.

use std::ops::Range;

use super::{
    Detector, Lead, Verdict,
    halt::{Ahead, Halt},
    json, size,
};
use crate::{
    Size,
    cli::input::{
        delimited::Delimiter, likeness::is_overflow, lines::Line, names::Role,
        skipped::begins_with_hash, text::Label,
    },
    spelling::{
        chars::{is_rule, twins},
        words::Word,
    },
};

const MAX_COUNT_DIGITS: usize = 7;

impl Detector {
    pub(super) fn rule(&mut self, line: Line, ahead: Ahead) -> Verdict {
        if !is_rule(line.text) || !self.options.flat_boards().skips_line(line.text) {
            return Ok(None);
        }
        if is_overflow(line.text) {
            let next = ahead
                .line_at(line.len)?
                .map(|next| next.text)
                .filter(|next| self.options.is_one_board(next));
            if self
                .overflow_lens(self.options.flat_size(), next.unwrap_or_default())
                .contains(&line.text.len())
            {
                return Ok(None);
            }
        }
        self.depth = json::depth_after(self.depth, line.text)?;
        Ok(Some(Lead::Skip(line.len)))
    }

    /// The lengths of a line of `#` that is no rule, but a board that a spreadsheet had no room for:
    /// under a column's name, or beside a `neighbour` that is one word and as long.
    pub(super) fn overflow_lens(&self, size: Size, neighbour: &[u8]) -> Range<usize> {
        let is_compact = neighbour.len() > size.cols()
            && self.options.boards(size).words(neighbour).count() == 1;
        match (self.has_column_name, is_compact) {
            (true, _) => 0..size.cells() + 1,
            (false, true) => size.cells() - 1..size.cells() + 1,
            (false, false) => 0..0,
        }
    }

    /// `sep=;`
    pub(super) fn excel_delimiter(&mut self, line: Line, _: Ahead) -> Verdict {
        let text = line.text.strip_prefix(b"\"").unwrap_or(line.text);
        let Some((name, [delimiter, padding @ ..])) = text.split_at_checked(4) else {
            return Ok(None);
        };
        let is_delimiter = delimiter.is_ascii_punctuation() || *delimiter == b'\t';
        if !(name.eq_ignore_ascii_case(b"sep=") && is_delimiter && is_rule(padding)) {
            return Ok(None);
        }
        self.delimiters = vec![Delimiter::Byte(*delimiter)];
        Ok(Some(Lead::Skip(line.len)))
    }

    pub(super) fn title(&mut self, line: Line, ahead: Ahead) -> Verdict {
        let options = &self.options;
        let boards = options.flat_boards();
        let label = Label::of(line.text);
        let is_value =
            self.has_column_name && label.is_none() && !line.text.trim_ascii().contains(&b' ');
        let label = label.filter(|label| label.is_marked && label.is_alone_on(line.text));
        if begins_with_hash(line.text) || label.is_none() && !boards.is_prose(line.text) || is_value
        {
            return Ok(None);
        }
        // Words may also follow the first row of a grid.
        if options.skip_text
            && label.is_none()
            && ahead.begins_with_board(size::on_trial(ahead, options)?, options)?
        {
            return Ok(None);
        }
        // A label is meant to be passed over, unless it names a goal that has no start.
        let is_label =
            label.is_some_and(|label| label.role != Some(Role::Goal) || options.is_goal_file);
        let is_header = options.header == Some(true) && !self.has_title;
        let is_quiet = is_label || is_header;
        self.has_title = true;
        Ok(Some(if is_quiet { Lead::Skip(line.len) } else { Lead::Title(line.len) }))
    }

    pub(super) fn size_line(&mut self, line: Line, ahead: Ahead) -> Verdict {
        let options = &self.options;
        let Some(size) = size::stated_by(line, ahead, options)? else {
            // A size that the boards do not have is just a title.
            let flat = options.flat_size();
            let names_a_size = str::from_utf8(line.text).is_ok_and(|text| {
                text.parse::<Size>().is_ok()
                    || flat.cols() > 2 && text.trim() == format!("{} {}", flat.rows(), flat.cols())
            });
            let is_title = names_a_size
                && !ahead.begins_with_board(size::on_trial(ahead, options)?, options)?;
            return Ok(is_title.then_some(Lead::Title(line.len)));
        };
        let third = options
            .flat_boards()
            .words(line.text)
            .filter(|word| word.text != b"x")
            .nth(2)
            .and_then(Word::number);
        self.count = self.count.or(third);
        if options.as_written(size) != options.flat_size() {
            self.options.size = Some(size);
        }
        Ok(Some(Lead::Skip(line.len)))
    }

    /// A lone number counts the records, or gives their side.
    pub(super) fn count(&mut self, line: Line, ahead: Ahead) -> Verdict {
        let options = &self.options;
        let boards = options.flat_boards();
        let mut words = boards.words(line.text);
        let (Some(word), None, None) = (words.next(), words.next(), self.count) else {
            return Ok(None);
        };
        let digits = twins(word.text).count();
        let is_short =
            digits <= MAX_COUNT_DIGITS && twins(word.text).all(|twin| twin.is_ascii_digit());
        let is_board = digits == boards.size().cells() || boards.resembles(word.text);
        let is_in_log = options.skip_text && self.has_title;
        if !is_short || is_board || is_in_log || self.begins_record(line, ahead)? {
            return Ok(None);
        }
        self.count = word.number();
        Ok(Some(Lead::Skip(line.len)))
    }

    /// Whether a lone number is a grid's first row, or the id of a row whose board is missing.
    fn begins_record(&self, line: Line, ahead: Ahead) -> Result<bool, Halt> {
        let options = &self.options;
        let begins_with_board =
            |ahead: Ahead| ahead.begins_with_board(size::on_trial(ahead, options)?, options);
        if begins_with_board(ahead)? {
            return Ok(true);
        }
        let boards = options.flat_boards();
        let number = line.text.trim_ascii();
        let Some((at, next)) = ahead.substance_from(line.len)? else { return Ok(false) };
        let is_row =
            number.len() == boards.size().cols() && next.text.trim_ascii().len() == number.len();
        let is_id = line.text.last().is_some_and(|last| b",;\t|".contains(last))
            && boards.resembles(next.text)
            && !next.text.iter().any(u8::is_ascii_alphabetic);
        Ok((is_row || is_id) && !begins_with_board(ahead.after(at))?)
    }
}
