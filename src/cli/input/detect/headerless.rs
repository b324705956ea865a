//! Finds out whether a line that is no header begins a table all the same.

use super::{
    halt::{Ahead, Halt},
    table::Table,
    witness::Search,
};
use crate::{
    cli::input::{
        delimited::Delimiter, fields::Fields, likeness::Look, lines::Line, options::Options,
        sheet::Sheet,
    },
    spelling::words::Word,
};

impl<'a> Table<'a> {
    /// The table whose first row is a record, if `line` can be cut into one.
    pub fn without_header(
        line: Line<'a>,
        delimiters: &[Delimiter],
        ahead: Ahead<'a>,
        options: &Options,
    ) -> Result<Option<Sheet>, Halt> {
        let spaces = options.picks_columns().then_some(Delimiter::SPACES);
        let mut first_problem = None;
        for delimiter in delimiters.iter().copied().chain(spaces) {
            let Some(table) = Self::new(
                Line { text: &[], ..line },
                delimiter.as_used_in(line.text),
                ahead,
                options,
            ) else {
                continue;
            };
            match table.first_with_board() {
                Ok(None) => {}
                Err(Halt::Problem(problem)) => _ = first_problem.get_or_insert(problem),
                found => return found,
            }
        }
        first_problem.map_or(Ok(None), |problem| Err(problem.into()))
    }

    /// The columns come from the first row, or under `--keep-going` from the first good one.
    fn first_with_board(&self) -> Result<Option<Sheet>, Halt> {
        let mut search = Search::default();
        let mut rows = self.rows_from(0);
        while !search.is_over()
            && let Some(values) = rows.next().or_else(|halt| halt.or(None))?
        {
            let is_row = values.len() > 1 || self.delimiter == Delimiter::SPACES;
            let is_text = !self.options.picks_columns() && !self.has_other_columns(values);
            if !is_row || is_text && self.options.flat_boards().resembles(&values.joined()) {
                break;
            }
            if !is_text {
                search.ask(&Fields::default(), values, &self.options)?;
            }
            if !self.options.keep_going {
                break;
            }
        }
        search
            .with_board()
            .map(|witness| self.sheet(witness.choice.columns, witness.values.len()))
            .transpose()
    }

    /// Whether a row has something that is clearly not part of a board, damaged or not: a word, or
    /// a short number beside a long one.
    fn has_other_columns(&self, values: &Fields) -> bool {
        let boards = self.options.flat_boards();
        let look = |value: &[u8]| {
            self.options
                .size_for(value)
                .map_or(Look::Board, |size| self.options.boards(size).look(value))
        };
        let cells = boards.size().cells();
        let is_cut_list = |value: &[u8]| {
            let is_tile = |word: Word| word.number().is_some_and(|tile| tile <= cells as u64);
            boards.words(value).count() > 1 && boards.words(value).all(is_tile)
        };
        let others =
            values.iter().filter(|value| look(value) < Look::Altered && !is_cut_list(value));
        let other_words: Vec<Word> = others.flat_map(|value| boards.words(value)).collect();
        let sound = values.iter().filter(|value| !boards.is_spreadsheet_damage(value));
        let lens: Vec<usize> =
            sound.flat_map(|value| boards.words(value)).map(|word| word.run().count()).collect();

        let has_word =
            other_words.iter().any(|word| word.text.len() > 1 && boards.is_prose(word.text));
        let has_long = lens.iter().any(|len| len + 1 >= cells)
            || values.iter().any(|value| look(value) >= Look::Mistyped);
        has_word || !other_words.is_empty() && has_long && lens.iter().any(|&len| len < cells / 2)
    }
}
