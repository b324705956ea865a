//! The columns that hold one thing: a single field, or a field for each cell, row or move.

use std::collections::HashMap;

use crate::{
    Size,
    board::MAX_SIDE,
    cli::{
        failure::excerpt,
        input::{
            boards::Boards, fields::Fields, json::unescape_list, likeness::is_missing, names::Name,
        },
    },
};

#[derive(Clone, Default, PartialEq)]
pub struct Group {
    /// In the order in which they are read.
    pub columns: Vec<usize>,
    /// Whether each column is a row of a board.
    are_rows: bool,
}

impl Group {
    pub fn of(columns: impl IntoIterator<Item = usize>) -> Self {
        Self { columns: columns.into_iter().collect(), are_rows: false }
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
    pub fn moves_text<'a>(&self, values: &'a Fields, scratch: &'a mut Vec<u8>) -> &'a [u8] {
        self.join(values, b"", scratch)
    }

    #[inline]
    fn join<'a>(&self, values: &'a Fields, if_empty: &[u8], scratch: &'a mut Vec<u8>) -> &'a [u8] {
        if let [only] = self.columns[..] {
            return unescape_list(values.get(only), scratch);
        }
        scratch.clear();
        for value in self.columns.iter().map(|&column| values.get(column).trim_ascii()) {
            scratch.extend_from_slice(if value.is_empty() { if_empty } else { value });
            scratch.push(if self.are_rows { b'/' } else { b' ' });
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
            (true, false) => named(names.get(first)),
            (false, true) => format!("columns {}-{}", first + 1, last + 1),
            (false, false) => format!("columns \"{}\" to \"{}\"", name(first), name(last)),
        }
    }
}

pub fn named(name: &[u8]) -> String {
    format!("column \"{}\"", excerpt(name.trim_ascii()))
}

/// Parts the columns of a record into groups, in the file's order. `size` is that of the options.
pub fn groups(names: &[Name], values: &Fields, boards: &Boards, size: Option<Size>) -> Vec<Group> {
    let layout = Layout { names, values, boards, size };
    let mut groups: Vec<Group> =
        layout.numbered().iter().flat_map(|run| layout.boards_in(run)).collect();
    if groups.is_empty() {
        let columns: Vec<usize> = (0..names.len()).collect();
        let stretches = columns.split(|&column| !layout.is_cell(column) || names[column].says_id());
        groups = stretches.flat_map(|stretch| layout.cells_in(stretch)).collect();
    }
    let mut is_taken = vec![false; names.len()];
    groups.iter().flat_map(|group| &group.columns).for_each(|&column| is_taken[column] = true);
    groups.extend(
        (0..names.len()).filter(|&column| !is_taken[column]).map(|column| Group::of([column])),
    );
    groups.sort_by_key(Group::first);
    groups
}

struct Layout<'a> {
    names: &'a [Name],
    values: &'a Fields,
    boards: &'a Boards,
    size: Option<Size>,
}

impl Layout<'_> {
    /// The sets of columns whose names differ only in their numbers, each in reading order.
    fn numbered(&self) -> Vec<Vec<usize>> {
        let mut runs: HashMap<_, Vec<usize>> = HashMap::new();
        for (column, name) in
            self.names.iter().enumerate().filter(|(_, name)| !name.numbers.is_empty())
        {
            runs.entry(name.stem()).or_default().push(column);
        }
        let mut runs: Vec<_> = runs.into_values().collect();
        for run in &mut runs {
            let first = &self.names[run[0]];
            let varies = |&place: &usize| {
                run.iter().any(|&column| self.names[column].numbers[place] != first.numbers[place])
            };
            // `x0y1` does not say which number is the row, so such names keep the file's order.
            let has_one_number = (0..first.numbers.len()).filter(varies).count() == 1;
            if has_one_number && !first.stem().0.is_empty() || first.says_row_then_column() {
                run.sort_by_key(|&column| &self.names[column].numbers);
            }
        }
        runs
    }

    /// The boards that numbered columns hold, a cell or a row in each.
    fn boards_in(&self, run: &[usize]) -> Vec<Group> {
        // A damaged field must not hide its board.
        let are_most = |test: &dyn Fn(usize) -> bool| {
            2 * run.iter().filter(|&&column| test(column)).count() >= run.len()
        };
        let name = &self.names[run[0]];
        let is_row = |column| {
            let value = self.values.get(column);
            is_missing(value) && name.says_row()
                || (2..=MAX_SIDE).contains(&self.boards.count_cells(value))
                    && self.boards.words(value).all(|word| word.is_cells())
                    && self.boards.read_only(value).is_err()
        };
        if (2..=MAX_SIDE).contains(&run.len())
            && (name.says_row() || name.role.is_some())
            && are_most(&is_row)
        {
            vec![Group { columns: run.to_vec(), are_rows: true }]
        } else if are_most(&|column| self.is_cell(column)) {
            self.cells_in(run)
        } else {
            Vec::new()
        }
    }

    /// The one or two boards that have a cell in each of these columns.
    fn cells_in(&self, columns: &[usize]) -> Vec<Group> {
        // With no size given, more cells than 3x3 has are the next square.
        let is_board = |&cells: &usize| {
            cells == self.boards.size().cells()
                || self.size.is_none() && cells > 9 && cells.isqrt().pow(2) == cells
        };
        let halves = columns.len().is_multiple_of(2).then_some(columns.len() / 2);
        let Some(cells) = halves.into_iter().chain([columns.len()]).find(is_board) else {
            return Vec::new();
        };
        columns.chunks(cells).map(|board| Group::of(board.iter().copied())).collect()
    }

    fn is_cell(&self, column: usize) -> bool {
        let mut words = self.boards.words(self.values.get(column));
        words.next().is_none_or(|word| {
            word.number().is_some_and(|tile| tile < self.names.len().max(100) as u64)
        }) && words.next().is_none()
    }
}
