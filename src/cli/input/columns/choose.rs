//! Decides from the first record, the names and the options which columns hold what.

use super::{Columns, Group, join, label, second_board};
use crate::{
    Notation, Size,
    cli::{
        failure::{Message, excerpt},
        input::{
            fields::Fields,
            likeness::{has_board_length, is_missing, resembles_board},
            names::Name,
            options::{Column, Options},
        },
    },
    spelling::{Words, answer::claims_unsolvable},
};

/// A record wider than this is not searched for numbered columns.
const MAX_GROUPED_WIDTH: usize = 1024;

/// Gives `None` if the record has no board. `names` is empty where there is no header.
pub fn choose(
    names: &Fields,
    values: &Fields,
    options: &Options,
) -> Result<Option<Columns>, Message> {
    let width = names.len().max(values.len());
    let parsed = (0..width).map(|column| Name::new(names.get(column))).collect();
    let sample = Sample { names, parsed, values, options };
    let groups = sample.groups();
    let given_start =
        options.start_col.as_ref().map(|column| sample.find("--start-col", column, &groups));
    let is_named = options.start_col.as_ref().is_some_and(|column| column.numbers.is_none());

    let size = match &given_start {
        Some(Ok(start)) if is_named => {
            Some(options.size_for(&sample.text(start)).map_err(Message::new)?)
        }
        Some(Ok(start)) => sample.size_among([start])?,
        _ => sample.size_among(&groups)?,
    };
    let Some(size) = size else { return Ok(None) };
    let given_start = given_start.transpose()?;
    let goal_col = options.goal_col.as_ref().filter(|_| !options.ignores_goals());
    let given_goal =
        goal_col.map(|column| sample.find("--goal-col", column, &groups)).transpose()?;
    let given_moves = options
        .moves_col
        .as_ref()
        .map(|column| sample.find("--moves-col", column, &groups))
        .transpose()?;

    let given: Vec<usize> = [&given_start, &given_goal, &given_moves]
        .into_iter()
        .flatten()
        .flatten()
        .copied()
        .collect();
    let is_free = |group: &&Group| !group.iter().any(|column| given.contains(column));
    let mut boards: Vec<Group> = groups
        .iter()
        .filter(is_free)
        .filter(|group| sample.holds_board(group, size))
        .cloned()
        .collect();
    if given_start.is_some() || boards.iter().any(|group| !sample.name(group).says_id()) {
        boards.retain(|group| !sample.name(group).says_id());
    }
    let start = match given_start {
        Some(start) => start,
        None => sample.take_start(&mut boards)?,
    };
    let goal = match given_goal {
        None if !options.ignores_goals() => sample.pick_goal(&boards)?,
        given => given,
    };
    let moves = match options.moves {
        Some(notation) if given_moves.is_none() => Some(sample.pick_moves(notation, size)?),
        _ => given_moves,
    };

    let is_used =
        |column: &usize| start.contains(column) || moves.iter().any(|moves| moves.contains(column));
    let is_in_doubt = |&column: &usize| {
        names.len() == 0 || sample.parsed[column].says_goal() || is_missing(values.get(column))
    };
    let watched = (0..width).filter(|column| !is_used(column)).filter(is_in_doubt).collect();
    let wary = goal.is_none() && !options.ignores_goals();
    Ok(Some(Columns {
        boards: options.boards(size),
        names: names.clone(),
        start,
        goal,
        moves,
        wary,
        watched,
    }))
}

struct Sample<'a> {
    names: &'a Fields,
    parsed: Vec<Name>,
    values: &'a Fields,
    options: &'a Options,
}

impl Sample<'_> {
    fn name(&self, group: &[usize]) -> &Name {
        &self.parsed[group[0]]
    }

    fn text(&self, group: &[usize]) -> Vec<u8> {
        join(group, self.values, b"_", &mut Vec::new()).to_vec()
    }

    /// Every way that a board could lie in the record: in one field, or in a column for each cell.
    fn groups(&self) -> Vec<Group> {
        let (width, cells) = (self.parsed.len(), self.options.flat_size().cells());
        let is_cell = |column: usize| {
            let mut words = Words::new(self.values.get(column));
            words.next().is_none_or(|word| word.number().is_some_and(|tile| tile < 100))
                && words.next().is_none()
        };
        let columns: Vec<usize> = (0..width.min(MAX_GROUPED_WIDTH)).collect();
        let mut runs: Vec<Group> = Vec::new();
        for &column in &columns {
            if !self.parsed[column].numbers.is_empty()
                && !runs.iter().flatten().any(|&taken| taken == column)
            {
                let is_sibling =
                    |&other: &usize| self.parsed[column].is_sibling_of(&self.parsed[other]);
                let mut run: Group = columns.iter().copied().filter(is_sibling).collect();
                run.sort_by_key(|&column| &self.parsed[column].numbers);
                runs.push(run);
            }
        }
        let fits = |run: &Group| run.len() == cells || run.len() == 2 * cells;
        runs.retain(|run| {
            fits(run) && 2 * run.iter().filter(|&&column| is_cell(column)).count() > run.len()
        });
        if runs.is_empty() {
            let could_be_cell = |column: usize| is_cell(column) && !self.parsed[column].says_id();
            let stretches = columns.split(|&column| !could_be_cell(column));
            runs = stretches.map(<[usize]>::to_vec).filter(fits).collect();
        }
        let mut groups: Vec<Group> =
            runs.iter().flat_map(|run| run.chunks(cells).map(<[usize]>::to_vec)).collect();
        groups.extend((0..width).map(|column| vec![column]));
        groups.sort_by_key(|group| group[0]);
        groups
    }

    /// A mistyped board counts too: it must become an error, not an ignored column.
    fn holds_board(&self, group: &[usize], size: Size) -> bool {
        let text = self.text(group);
        self.options.boards(size).read_only(&text).is_ok()
            || has_board_length(&text, size)
                && (self.name(group).says_board() || resembles_board(&text, size))
    }

    /// The size of the likeliest board. A date such as `03/15/24` is a small board too.
    fn size_among<'g>(
        &self,
        groups: impl IntoIterator<Item = &'g Group>,
    ) -> Result<Option<Size>, Message> {
        let mut likeliest = None;
        for group in groups {
            let says_start = self.name(group).says_start();
            match self.options.size_for(&self.text(group)) {
                Ok(size) if self.holds_board(group, size) => {
                    let weight = (self.name(group).says_board(), size.cells());
                    if likeliest.is_none_or(|(best, _)| weight > best) {
                        likeliest = Some((weight, size));
                    }
                }
                Err(error) if says_start => return Err(Message::new(error)),
                _ => {}
            }
        }
        Ok(likeliest.map(|(_, size)| size))
    }

    fn find(&self, option: &str, column: &Column, groups: &[Group]) -> Result<Group, Message> {
        let width = self.parsed.len();
        if let Some(numbers) = &column.numbers {
            let beyond = || {
                Message::new(format!(
                    "{option} {} lies past the last column, which is {width}",
                    column.name
                ))
            };
            return (numbers.end <= width).then(|| numbers.clone().collect()).ok_or_else(beyond);
        }
        let wanted = column.name.trim().as_bytes();
        let exact = self.names.iter().position(|name| name.trim_ascii() == wanted);
        let any_case =
            || self.names.iter().position(|name| name.trim_ascii().eq_ignore_ascii_case(wanted));
        let is_stem =
            |group: &&Group| group.len() > 1 && self.names.get(group[0]).starts_with(wanted);
        exact
            .or_else(any_case)
            .map(|found| vec![found])
            .or_else(|| groups.iter().find(is_stem).cloned())
            .ok_or_else(|| {
                let known = self.names.iter().collect::<Vec<_>>().join(&b", "[..]);
                let help = match self.names.len() {
                    0 => "there is no header, so give the column's number".into(),
                    _ => format!("the columns are: {}", excerpt(&known)),
                };
                Message::new(format!("{option}: there is no column named \"{}\"", column.name))
                    .help(help)
            })
    }

    fn take_start(&self, boards: &mut Vec<Group>) -> Result<Group, Message> {
        let places = |test: fn(&Name) -> bool| -> Vec<usize> {
            (0..boards.len()).filter(|&place| test(self.name(&boards[place]))).collect()
        };
        let (named, not_goals) = (places(Name::says_start), places(|name| !name.says_goal()));
        let is_goal_settled = self.options.goal_col.is_some() && !self.options.ignores_goals()
            || not_goals.len() < boards.len();
        // A start that is missing or mangled in the first record must not hand its part to the goal.
        let is_vacant_start = |&column: &usize| {
            let (name, value) = (&self.parsed[column], self.values.get(column));
            let is_mangled = value.iter().filter(|byte| byte.is_ascii_digit()).count() > 3;
            self.names.get(column).eq_ignore_ascii_case(b"start")
                || name.says_only_start() && (is_missing(value) || is_mangled)
        };
        match (&named[..], &not_goals[..]) {
            (&[only], _) | ([], &[only]) => Ok(boards.remove(only)),
            (&[first, ..], _) | ([], &[first, ..]) if !is_goal_settled => Ok(boards.remove(first)),
            (&[first, second, ..], _) | ([], &[first, second, ..]) => {
                let [first, second] =
                    [first, second].map(|place| label(self.names, &boards[place]));
                Err(Message::new(format!("both {first} and {second} could be the start"))
                    .help("choose with --start-col"))
            }
            ([], []) => match (0..self.parsed.len()).find(is_vacant_start) {
                Some(column) => Ok(vec![column]),
                None if boards.len() == 1 => Ok(boards.remove(0)),
                None => Err(Message::new("no column is left to be the start")
                    .help("choose with --start-col and --goal-col")),
            },
        }
    }

    fn pick_goal(&self, others: &[Group]) -> Result<Option<Group>, Message> {
        let named: Vec<&Group> =
            others.iter().filter(|group| self.name(group).says_goal()).collect();
        match (&named[..], others) {
            (&[only], _) => Ok(Some(only.clone())),
            ([], []) => Ok(None),
            (&[_, second, ..], _) | ([], [second, ..]) => {
                Err(second_board(&label(self.names, second)))
            }
        }
    }

    fn pick_moves(&self, notation: Notation, size: Size) -> Result<Group, Message> {
        let could_be_moves = |&column: &usize| {
            let value = self.values.get(column).trim_ascii();
            let is_count = notation != Notation::Number
                && !claims_unsolvable(value)
                && str::from_utf8(value)
                    .is_ok_and(|value| value.parse::<f64>().is_ok_and(f64::is_finite));
            self.parsed[column].says_moves()
                && !is_count
                && self.options.boards(size).read_only(value).is_err()
        };
        let help = "name the column of moves with --moves-col";
        match (0..self.parsed.len()).filter(could_be_moves).collect::<Vec<_>>()[..] {
            [only] => Ok(vec![only]),
            [] => Err(Message::new(
                "no column holds moves under a name like \"moves\" or \"solution\"",
            )
            .help(help)),
            [first, second, ..] => {
                let [first, second] = [first, second].map(|column| label(self.names, &[column]));
                Err(Message::new(format!("both {first} and {second} could be the moves"))
                    .help(help))
            }
        }
    }
}
