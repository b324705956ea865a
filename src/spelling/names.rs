//! The words and numbers in the name of a column, and the order of the columns that hold a board.

use std::collections::BTreeMap;

use super::chars::twins;

/// Cuts a name at punctuation, digits and changes of case, into lower-case words and numbers.
pub(crate) fn split_name(name: &[u8]) -> (Vec<String>, Vec<u64>) {
    let ascii: Vec<u8> = twins(name).collect();
    let belong_together = |a: &u8, b: &u8| {
        a.is_ascii_digit() && b.is_ascii_digit()
            || a.is_ascii_alphabetic() && b.is_ascii_lowercase()
            || a.is_ascii_uppercase() && b.is_ascii_uppercase()
    };
    let (mut words, mut numbers) = (Vec::new(), Vec::new());
    for piece in ascii.chunk_by(belong_together).filter(|it| it[0].is_ascii_alphanumeric()) {
        let piece = String::from_utf8_lossy(piece).to_ascii_lowercase();
        match piece.parse() {
            Ok(number) => numbers.push(number),
            Err(_) => words.push(piece),
        }
    }
    (words, numbers)
}

/// Whether `word` is one of those in `list`, or the plural of one.
pub(crate) fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| matches!(word.strip_prefix(listed), Some("" | "s")))
}

/// Whether the name of a column or a field says that it holds answers: `model_output`, `bestMoves`.
pub(crate) fn is_answer_name(name: &[u8]) -> bool {
    const ANSWERS: &str = "move solution answer response reply replies completion action path output generation prediction";
    // With one of these, a name is about some moves, and does not head them.
    const ABOUT: &str = "n num number count len length min id time tokens file image";
    matches!(&split_name(name).0[..], [before @ .., last]
        if is_listed(last, ANSWERS) && !before.iter().any(|word| is_listed(word, ABOUT)))
}

/// Columns whose names differ only in their numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NumberedColumns {
    /// Their places, in the order in which a board's cells are read from them. That is the order
    /// given, unless one number in the names says otherwise, or they are like `r0c2`.
    pub columns: Vec<usize>,
    /// How many of them make a row of the board, if their names say.
    pub per_row: Option<usize>,
}

/// The sets of columns, among those with these names, that may hold the cells of a board.
///
/// ```
/// assert_eq!(tilebase::numbered_columns(["id", "c1", "c10", "c2"])[0].columns, [1, 3, 2]);
/// ```
pub fn numbered_columns(names: impl IntoIterator<Item: AsRef<[u8]>>) -> Vec<NumberedColumns> {
    let mut sets: BTreeMap<_, Vec<(Vec<u64>, usize)>> = BTreeMap::new();
    for (column, name) in names.into_iter().enumerate() {
        let (words, numbers) = split_name(name.as_ref());
        sets.entry((words, numbers.len())).or_default().push((numbers, column));
    }
    sets.retain(|(_, numbers), set| *numbers > 0 && set.len() > 1);
    let in_order = |((words, numbers), mut set): ((Vec<String>, _), Vec<(Vec<u64>, _)>)| {
        let varies = |&place: &usize| set.iter().any(|it| it.0[place] != set[0].0[place]);
        let has_one_number = !words.is_empty() && (0..numbers).filter(varies).count() == 1;
        // `x0y1` does not say which number is the row.
        let says_row_then_column = matches!(&words[..], [.., row, col]
            if ["r", "row", "rows"].contains(&row.as_str()) && col.starts_with('c'));
        if has_one_number || says_row_then_column {
            set.sort();
        }
        let first_row = set.iter().take_while(|it| it.0[0] == set[0].0[0]);
        let per_row = (says_row_then_column && numbers == 2).then(|| first_row.count());
        NumberedColumns { columns: set.into_iter().map(|(_, column)| column).collect(), per_row }
    };
    sets.into_iter().map(in_order).collect()
}
