//! Whether a first row names the columns, or is a record.

use crate::cli::input::{
    classify::{Class, has_letters, is_missing, number},
    columns::{Columns, Evidence, choose, is_truth},
    fields::Fields,
    names::Name,
    options::Options,
};

/// Goes by a later row, which has `values`, and gives `None` if either could be true.
pub fn is_header(first: &Fields, values: &Fields, columns: &Columns) -> Option<bool> {
    let heads_column = |(column, name): (usize, &[u8])| {
        let value = values.get(column);
        let is_board =
            columns.holds_board(column) && columns.boards.classify(value) >= Class::Mistyped;
        let is_number = number(value).is_some() && !is_board;
        is_usual(name) || is_name(name) && (is_number || is_truth(value))
    };
    let is_shown = first.iter().enumerate().any(heads_column);
    if counts_up(first) {
        let is_record = columns.read(first, None, &mut Vec::new()).is_ok();
        // pandas heads its index with nothing.
        return (!is_record || is_shown || first.iter().any(<[u8]>::is_empty)).then_some(true);
    }
    let above_start = first.get(columns.start_column());
    let has_role = |name| is_usual(name) && Name::new(name).role.is_some();
    if columns.boards.classify(above_start) >= Class::Digits
        || !is_name(above_start) && !first.iter().any(has_role)
    {
        return Some(false);
    }
    let start = Name::new(above_start);
    let is_named = start.role.is_some() || !start.numbers.is_empty() || columns.has_goal();
    (is_named || is_shown || first.used_len().max(values.used_len()) == 1).then_some(true)
}

/// R gives the column of row names no name. A row that is one field too wide is read so, if only
/// that brings a board under a name for one.
pub fn lacks_first_name(names: &Fields, values: &Fields, options: &Options) -> bool {
    let has_start = |names: &Fields| {
        let choice = choose(names, &values.iter().take(names.len()).collect(), options);
        let name = choice.columns.map(|columns| Name::new(names.get(columns.start_column())));
        let is_for_board =
            |name: Name| name.role.is_some() || name.is_usual() || !name.numbers.is_empty();
        choice.evidence >= Evidence::Prompt && name.is_ok_and(is_for_board)
    };
    values.len() == names.len() + 1
        && options.boards().classify(values.get(0)) < Class::Digits
        && !has_start(names)
        && has_start(&[&[][..]].into_iter().chain(names.iter()).collect())
}

pub fn is_name(field: &[u8]) -> bool {
    let is_blank = field.trim_ascii().eq_ignore_ascii_case(b"x");
    has_letters(field)
        && !is_blank
        && !is_missing(field)
        && !is_truth(field)
        && number(field).is_none()
}

pub fn names_a_board(fields: &Fields) -> bool {
    fields.iter().any(|field| Name::new(field).role.is_some())
}

pub fn is_usual(field: &[u8]) -> bool {
    Name::new(field).is_usual()
}

/// Whether the numbers among `fields` are 0, 1, 2… or 1, 2, 3…
pub fn counts_up(fields: &Fields) -> bool {
    let numbers: Vec<f64> = fields.iter().filter_map(number).collect();
    let counts_from =
        |first: u32| numbers.iter().zip(first..).all(|(&it, due)| it == f64::from(due));
    // pandas numbers its columns from 0, however few they are.
    let is_pandas = counts_from(0) && numbers.len() > 1 && !fields.iter().any(has_letters);
    is_pandas || numbers.len() >= 4 && (counts_from(0) || counts_from(1))
}
