//! Rule 4 for the first row: whether it names the columns, or is a record.

use super::witness::Witness;
use crate::{
    cli::input::{
        fields::Fields,
        likeness::{Look, has_letters, is_missing, number},
        names::Name,
    },
    spelling::{MIN_CELLS, chars::spells},
};

#[derive(Clone, Copy, PartialEq)]
pub enum FirstRow {
    Header,
    /// Its fields are words, but it could be a record that has one for its board.
    LikelyHeader,
    Record,
}

/// What the row `first` is, going by a later one that has a board.
pub fn judge(first: &Fields, witness: &Witness) -> FirstRow {
    let columns = &witness.choice.columns;
    let pairs = || first.iter().zip(witness.values.iter());
    let is_name = |field: &[u8]| {
        has_letters(field) && !is_missing(field) && !is_truth(field) && number(field).is_none()
    };
    let is_datum = |value: &[u8]| {
        number(value).is_some() && columns.boards.look(value) < Look::Mistyped || is_truth(value)
    };
    let heads_data = |(name, value): (&[u8], &[u8])| is_name(name) && is_datum(value);
    let is_usual = |name: &[u8]| Name::new(name).is_usual();

    if counts_up(first) {
        // A board that counts up is a board, unless another field shows otherwise.
        let heads_something = |(name, value): (&[u8], &[u8])| {
            name.is_empty()
                || is_name(name) && (is_usual(name) || !has_letters(value) || is_truth(value))
        };
        let is_board = columns.boards.resembles(&first.joined())
            && first.len() < 2 * columns.boards.size().cells();
        return if !is_board || pairs().any(heads_something) {
            FirstRow::Header
        } else {
            FirstRow::Record
        };
    }
    let above_start = first.get(columns.start_column());
    let names_a_board = first.iter().any(|name| Name::new(name).role.is_some() && is_usual(name));
    if columns.boards.look(above_start) >= Look::Digits || !is_name(above_start) && !names_a_board {
        FirstRow::Record
    } else if Name::new(above_start).role.is_some()
        || !Name::new(above_start).numbers.is_empty()
        || columns.has_goal()
        || pairs().any(heads_data)
        || first.iter().any(is_usual)
    {
        FirstRow::Header
    } else {
        FirstRow::LikelyHeader
    }
}

/// Whether the numbers among `fields` are 0, 1, 2… or 1, 2, 3…
pub fn counts_up(fields: &Fields) -> bool {
    let numbers: Vec<f64> = fields.iter().filter_map(number).collect();
    let counts_from = |first: u32| {
        numbers.iter().zip(first..).all(|(&number, expected)| number == f64::from(expected))
    };
    // pandas numbers its columns from 0, however few they are.
    let has_word = fields.iter().any(has_letters);
    counts_from(0) && numbers.len() >= if has_word { MIN_CELLS } else { 2 }
        || counts_from(1) && numbers.len() >= MIN_CELLS
}

/// Whether a row has the digits of a board only because it numbers its columns: `p0,p1,p2…`, or
/// `0,1,2…` with something more. `is_board` says that it reads as one.
pub fn numbers_its_columns(fields: &Fields, is_board: bool) -> bool {
    let names: Vec<Name> = fields.iter().map(Name::new).collect();
    let is_numbered = |name: &Name| name.numbers.len() > usize::from(!name.has_words());
    let are_alike =
        |run: &[Name]| run.iter().all(|name| is_numbered(name) && name.stem() == run[0].stem());
    // pandas heads its index with nothing.
    let is_pandas = fields.get(0).is_empty() && fields.get(1) == b"0";
    fields.iter().any(has_letters) && names.windows(MIN_CELLS).any(are_alike)
        || counts_up(fields) && (!is_board || is_pandas)
}

pub fn names_a_board(fields: &Fields) -> bool {
    fields.iter().any(|field| Name::new(field).role.is_some())
}

fn is_truth(field: &[u8]) -> bool {
    ["true", "false", "yes", "no"].iter().any(|truth| spells(field.trim_ascii(), truth))
}
