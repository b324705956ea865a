//! A column as one record shows it. It holds one thing: in one field, or in a field for each cell, row or move.

use std::{borrow::Cow, collections::HashSet};

use crate::cli::input::{
    classify::{Class, is_missing, is_number, is_truth},
    fields::{Fields, Named, unescaped},
    names::{Claim, Name, Role},
    options::Options,
};
use crate::{
    NumberedColumns, Shape, cli::failure::excerpt, grading::is_directions, numbered_columns,
};

#[derive(Clone)]
pub struct Column {
    /// Its fields, in the order in which they are read.
    pub places: Vec<usize>,
    /// How many of them make a row of the board, if their names say.
    pub per_row: Option<usize>,
    /// What messages call it.
    pub label: String,
    pub name: Name,
    pub text: Vec<u8>,
    pub class: Class,
    /// How surely its name makes it the start, and the goal.
    pub as_start: Claim,
    pub as_goal: Claim,
}

impl Column {
    pub fn new(
        places: Vec<usize>,
        per_row: Option<usize>,
        record: &Named,
        options: &Options,
    ) -> Self {
        let shown = |&place: &usize| match record.names.get(place).trim_ascii() {
            [] => (place + 1).to_string(),
            name => format!("\"{}\"", excerpt(name)),
        };
        let label = match &places[..] {
            [first, .., last] => format!("columns {} to {}", shown(first), shown(last)),
            _ => format!("column {}", shown(&places[0])),
        };
        let name = Name::new(record.names.get(places[0]));
        let has_answers = options.moves.is_some() || options.has_answer_file;
        let claim = match (name.role, name.claim) {
            _ if name.says_measure() => Claim::None,
            // `start_0` alone is only a part of a start.
            (Some(Role::Start), _) if places.len() == 1 && !name.numbers.is_empty() => {
                Claim::Mention
            }
            // Beside answers, `final` may be where they ended.
            (Some(Role::Goal), claim)
                if !name.says_goal() && (claim < Claim::Plain || has_answers) =>
            {
                Claim::None
            }
            (_, claim) => claim,
        };
        let to = |role| if name.role == Some(role) { claim } else { Claim::None };
        let (as_start, as_goal, text, class) =
            (to(Role::Start), to(Role::Goal), Vec::new(), Class::Missing);
        let mut column = Self { places, per_row, label, name, text, class, as_start, as_goal };
        if !column.is_missing(&record.values) {
            column.text = column.join(&record.values, b"_").into();
            column.class = options.classify(&column.text);
        }
        column
    }

    pub fn is_missing(&self, values: &Fields) -> bool {
        self.places.iter().all(|&place| is_missing(values.get(place)))
    }

    /// Its text in another record. Among several fields, an empty one stands for `if_empty`.
    #[inline]
    pub fn join<'a>(&self, values: &'a Fields, if_empty: &[u8]) -> Cow<'a, [u8]> {
        if let [only] = self.places[..] {
            return unescaped(values.get(only));
        }
        let mut text = Vec::with_capacity(4 * self.places.len());
        for row in self.places.chunks(self.per_row.unwrap_or(usize::MAX)) {
            for value in row.iter().map(|&place| values.get(place).trim_ascii()) {
                text.extend_from_slice(if value.is_empty() { if_empty } else { value });
                text.push(b' ');
            }
            text.extend(self.per_row.map(|_| b'/'));
        }
        text.into()
    }

    /// Whether the value is a board, whatever the name. A slip counts, so that it becomes an error,
    /// unless it is just as likely a number, or an answer that lists tiles.
    pub fn is_board(&self) -> bool {
        let is_ordinary = is_number(&self.text) || self.places.len() > 1 || self.name.is_answer;
        self.class == Class::Board || self.class == Class::Mistyped && !is_ordinary
    }

    /// Whether the value is a number that reads as a board only if its point or sign is the blank.
    pub fn has_mark_for_blank(&self) -> bool {
        is_number(&self.text) && self.text.iter().any(|byte| b".-".contains(byte))
    }
}

/// Whether `text` is a truth value, some moves, or a number that is no damaged board.
pub fn is_label(text: &[u8], options: &Options) -> bool {
    if !is_number(text) {
        return is_truth(text) || is_directions(text);
    }
    // Digits are lost more often than gained, and a timestamp has more than a board.
    let is_too_long = text.trim_ascii().len() > options.default_shape().cells();
    text.len() < 3
        || options.classify(text) <= if is_too_long { Class::Digits } else { Class::Other }
}

/// The columns of a record, in the file's order.
pub fn columns(record: &Named, options: &Options) -> Vec<Column> {
    let (Named { names, values }, width) = (record, record.width());
    // A tile that is somewhat too large is a damaged cell, and no column of its own.
    let is_cell = |place: usize| {
        let mut words = options.words(values.get(place));
        let tile = words.next().map_or(Some(0), |word| word.number());
        tile.is_some_and(|tile| tile < width.max(100) as u64) && words.next().is_none()
    };
    // The one or two boards that have a cell in each of these places.
    let boards_of_cells = |places: &[usize]| {
        let is_board = |&cells: &usize| {
            let square = Shape::new(cells.isqrt(), cells.isqrt()).ok().filter(|it| it.rows() > 3);
            [square, None].into_iter().any(|shown| options.shape_shown(shown).cells() == cells)
        };
        let half = places.len().is_multiple_of(2).then_some(places.len() / 2);
        let cells = half.into_iter().chain([places.len()]).find(is_board);
        Vec::from_iter(cells.iter().flat_map(|&it| places.chunks(it)).map(|it| (it.to_vec(), None)))
    };
    let boards_in = |NumberedColumns { columns: places, per_row }| {
        let name = Name::new(names.get(places[0]));
        let is_row = |place| {
            let (value, mut words) = (values.get(place), options.words(values.get(place)));
            let is_several = words.count() > 1 || value.trim_ascii().len() > 1;
            is_missing(value) && name.says_row()
                || is_several && words.all(|word| word.is_cells()) && options.read(value).is_err()
        };
        // A damaged field must not hide its board.
        let are_most = |test: &dyn Fn(usize) -> bool| {
            2 * places.iter().filter(|&&it| test(it)).count() >= places.len()
        };
        match are_most(&is_cell).then(|| boards_of_cells(&places)) {
            Some(_) if per_row.is_some() => vec![(places, per_row)],
            Some(boards) if !boards.is_empty() => boards,
            _ if (name.says_row() || name.role.is_some()) && are_most(&is_row) => {
                vec![(places, Some(1))]
            }
            _ => Vec::new(),
        }
    };
    let mut groups = Vec::from_iter(numbered_columns(names.iter()).into_iter().flat_map(boards_in));
    let all = Vec::from_iter(0..width);
    if groups.is_empty() {
        let stretches = all.split(|&it| !is_cell(it) || Name::new(names.get(it)).says_measure());
        groups = stretches.flat_map(boards_of_cells).collect();
    }
    let taken: HashSet<usize> = groups.iter().flat_map(|(places, _)| places.clone()).collect();
    groups.extend(all.into_iter().filter(|it| !taken.contains(it)).map(|it| (vec![it], None)));
    groups.sort();
    let column = |(places, per_row)| Column::new(places, per_row, record, options);
    groups.into_iter().map(column).collect()
}
