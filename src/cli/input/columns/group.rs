//! The columns that hold one thing: a single field, or a field for each cell, row or move.

use crate::{
    NumberedColumns,
    cli::{
        failure::excerpt,
        input::{
            boards::Boards,
            classify::is_missing,
            fields::{Fields, unescaped},
            names::Name,
        },
    },
    numbered_columns,
};

#[derive(Clone)]
pub struct Group {
    /// In the order in which they are read.
    pub columns: Vec<usize>,
    /// How many of them make a row of the board, if their names say.
    per_row: Option<usize>,
}

impl Group {
    pub fn of(columns: impl IntoIterator<Item = usize>) -> Self {
        Self { columns: columns.into_iter().collect(), per_row: None }
    }

    pub fn first(&self) -> usize {
        self.columns[0]
    }

    pub fn is_missing(&self, values: &Fields) -> bool {
        self.columns.iter().all(|&column| is_missing(values.get(column)))
    }

    /// The group as the text of a board, in which an empty cell is the blank.
    #[inline]
    pub fn board_text<'a>(&self, values: &'a Fields, scratch: &'a mut Vec<u8>) -> &'a [u8] {
        self.join(values, b"_", scratch)
    }

    #[inline]
    pub fn answer_text<'a>(&self, values: &'a Fields, scratch: &'a mut Vec<u8>) -> &'a [u8] {
        self.join(values, b"", scratch)
    }

    #[inline]
    fn join<'a>(&self, values: &'a Fields, if_empty: &[u8], scratch: &'a mut Vec<u8>) -> &'a [u8] {
        if let [only] = self.columns[..] {
            return unescaped(values.get(only), scratch);
        }
        scratch.clear();
        for row in self.columns.chunks(self.per_row.unwrap_or(usize::MAX)) {
            for value in row.iter().map(|&column| values.get(column).trim_ascii()) {
                scratch.extend_from_slice(if value.is_empty() { if_empty } else { value });
                scratch.push(b' ');
            }
            scratch.extend(self.per_row.map(|_| b'/'));
        }
        scratch
    }

    /// What messages call the group.
    pub fn label(&self, names: &Fields) -> String {
        let first = self.columns.iter().copied().min().unwrap_or(0);
        let last = self.columns.iter().copied().max().unwrap_or(0);
        let name = |column| excerpt(names.get(column).trim_ascii());
        match (first == last, names.get(first).is_empty()) {
            (true, true) => format!("column {}", first + 1),
            (true, false) => format!("column \"{}\"", name(first)),
            (false, true) => format!("columns {}-{}", first + 1, last + 1),
            (false, false) => format!("columns \"{}\" to \"{}\"", name(first), name(last)),
        }
    }
}

/// Parts the columns of a record into groups, in the file's order.
pub fn groups(names: &Fields, values: &Fields, boards: &Boards) -> Vec<Group> {
    let numbered = numbered_columns(names.iter());
    let names =
        &Vec::from_iter((0..names.len().max(values.len())).map(|it| Name::new(names.get(it))));
    let record = Layout { names, values, boards };
    let mut groups: Vec<Group> = numbered.iter().flat_map(|run| record.boards_in(run)).collect();
    if groups.is_empty() {
        let columns: Vec<usize> = (0..names.len()).collect();
        let stretches = columns.split(|&it| !record.is_cell(it) || names[it].says_measure());
        groups = stretches.flat_map(|stretch| record.cells_in(stretch)).collect();
    }
    let mut is_taken = vec![false; names.len()];
    groups.iter().flat_map(|group| &group.columns).for_each(|&column| is_taken[column] = true);
    groups.extend((0..names.len()).filter(|&it| !is_taken[it]).map(|it| Group::of([it])));
    groups.sort_by_key(Group::first);
    groups
}

struct Layout<'a> {
    names: &'a [Name],
    values: &'a Fields,
    boards: &'a Boards,
}

impl Layout<'_> {
    /// The boards that numbered columns hold, a cell or a row in each.
    fn boards_in(&self, numbered: &NumberedColumns) -> Vec<Group> {
        let run = &numbered.columns;
        let name = &self.names[run[0]];
        // A damaged field must not hide its board.
        let are_most = |test: &dyn Fn(usize) -> bool| {
            2 * run.iter().filter(|&&column| test(column)).count() >= run.len()
        };
        let is_row = |column| {
            let value = self.values.get(column);
            let words = self.boards.words(value);
            let is_several = words.count() > 1 || value.trim_ascii().len() > 1;
            let is_cells = is_several && words.clone().all(|word| word.is_cells());
            is_missing(value) && name.says_row() || is_cells && self.boards.read(value).is_err()
        };
        let in_rows = |per_row| vec![Group { columns: run.to_vec(), per_row: Some(per_row) }];
        let is_cells = are_most(&|column| self.is_cell(column));
        let flat = if is_cells { self.cells_in(run) } else { Vec::new() };
        if let Some(per_row) = numbered.per_row.filter(|_| is_cells) {
            in_rows(per_row)
        } else if flat.is_empty() && (name.says_row() || name.role.is_some()) && are_most(&is_row) {
            in_rows(1)
        } else {
            flat
        }
    }

    /// The one or two boards that have a cell in each of these columns.
    fn cells_in(&self, columns: &[usize]) -> Vec<Group> {
        let is_board = |&cells: &usize| self.boards.may_have(cells);
        let halves = columns.len().is_multiple_of(2).then_some(columns.len() / 2);
        let Some(cells) = halves.into_iter().chain([columns.len()]).find(is_board) else {
            return Vec::new();
        };
        columns.chunks(cells).map(|board| Group::of(board.iter().copied())).collect()
    }

    /// A tile that is somewhat too large is a damaged cell, and no column of its own.
    fn is_cell(&self, column: usize) -> bool {
        let is_tile = |number| number < self.names.len().max(100) as u64;
        let mut words = self.boards.words(self.values.get(column));
        words.next().is_none_or(|word| word.number().is_some_and(is_tile)) && words.next().is_none()
    }
}
