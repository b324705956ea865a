//! Rule 1: the columns that the flags give. No name or value is asked about them again.

use super::group::Group;
use crate::cli::{
    failure::{Message, excerpt},
    input::{
        fields::Fields,
        options::{Column, Options},
    },
};

pub struct Given {
    pub start: Option<Group>,
    pub goal: Option<Group>,
    pub moves: Option<Group>,
}

impl Given {
    /// `names` is empty where there is no header. `groups` cover all `width` columns.
    pub fn find(
        options: &Options,
        names: &Fields,
        width: usize,
        groups: &[Group],
    ) -> Result<Self, Message> {
        let find = |flag: &str, column: Option<&Column>| {
            let find = |column: &Column| match &column.numbers {
                Some(numbers) if numbers.end <= width => Ok(Group::of(numbers.clone())),
                Some(_) => Err(Message::new(format!(
                    "{flag} {} lies past the last column, which is {width}",
                    column.name
                ))),
                None => by_name(column.name.trim(), names, groups)
                    .ok_or_else(|| unknown(flag, &column.name, names)),
            };
            column.map(find).transpose()
        };
        Ok(Self {
            start: find("--start-col", options.start_col.as_ref())?,
            goal: find(
                "--goal-col",
                options.goal_col.as_ref().filter(|_| !options.ignores_goals()),
            )?,
            moves: find("--moves-col", options.moves_col.as_ref())?,
        })
    }

    /// For each of `width` columns, whether a flag has taken it.
    pub fn taken(&self, width: usize) -> Vec<bool> {
        let mut taken = vec![false; width];
        for group in [&self.start, &self.goal, &self.moves].into_iter().flatten() {
            group.columns.iter().for_each(|&column| taken[column] = true);
        }
        taken
    }
}

/// The column with this name, else with it in another case, else the numbered ones that begin with it.
pub fn by_name(wanted: &str, names: &Fields, groups: &[Group]) -> Option<Group> {
    let wanted = wanted.as_bytes();
    let exact = names.iter().position(|name| name.trim_ascii() == wanted);
    let any_case = || names.iter().position(|name| name.trim_ascii().eq_ignore_ascii_case(wanted));
    let has_stem =
        |group: &&Group| group.columns.len() > 1 && names.get(group.first()).starts_with(wanted);
    exact
        .or_else(any_case)
        .map(|column| Group::of([column]))
        .or_else(|| groups.iter().find(has_stem).cloned())
}

fn unknown(flag: &str, name: &str, names: &Fields) -> Message {
    let help = match names.len() {
        0 => "there is no header, so give the column's number".into(),
        _ => format!(
            "the columns are: {}",
            excerpt(&names.iter().collect::<Vec<_>>().join(&b", "[..]))
        ),
    };
    Message::new(format!("{flag}: there is no column named \"{name}\"")).help(help)
}
