//! Decides from the first record, the names and the options which columns hold what.

use super::{Columns, Group, join, label, second_board};
use crate::{
    Notation, Size,
    cli::{
        failure::{Message, excerpt},
        input::{
            fields::Fields,
            likeness::{MIN_DIGITS, is_meant_as_board, is_missing},
            names::Name,
            options::{Column, Options},
        },
    },
    spelling::{
        Words,
        answer::{Instruction, claims_unsolvable, instructions},
    },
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
    let Some(size) = sample.size(&groups)? else { return Ok(None) };

    let given = |option, column: Option<&Column>| {
        column.map(|column| sample.find(option, column, &groups)).transpose()
    };
    let start = given("--start-col", options.start_col.as_ref())?;
    let goal = given("--goal-col", options.goal_col.as_ref().filter(|_| !options.ignores_goals()))?;
    let moves = given("--moves-col", options.moves_col.as_ref())?;
    let is_given = |column: &usize| {
        [&start, &goal, &moves].into_iter().flatten().any(|group| group.contains(column))
    };

    let mut boards =
        sample.boards_among(groups.iter().filter(|group| !group.iter().any(is_given)), size);
    let start = start.map_or_else(|| sample.take_start(&mut boards), Ok)?;
    let goal =
        if goal.is_some() || options.ignores_goals() { goal } else { sample.pick_goal(&boards)? };
    let (moves, caveat) = match options.moves {
        Some(notation) if moves.is_none() => {
            let moves = sample.pick_moves(notation, size)?;
            (Some(vec![moves]), sample.rival_of(moves, notation))
        }
        _ => (moves, None),
    };

    let used: Vec<&usize> = start.iter().chain(goal.iter().chain(&moves).flatten()).collect();
    let others: Vec<usize> = (0..width).filter(|column| !used.contains(&column)).collect();
    let is_in_doubt = |&column: &usize| {
        names.len() == 0 || sample.parsed[column].says_goal() || is_missing(values.get(column))
    };
    let watched = others.iter().copied().filter(is_in_doubt).filter(|_| goal.is_none()).collect();
    let (boards, names, wary) = (options.boards(size), names.clone(), !options.ignores_goals());
    Ok(Some(Columns { boards, names, start, goal, moves, wary, others, watched, caveat }))
}

/// A record that stands for the rest.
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
            || is_meant_as_board(self.name(group), &text, size)
    }

    /// An id can be a board by chance, so it counts only when nothing else can be the start.
    fn boards_among<'g>(&self, groups: impl Iterator<Item = &'g Group>, size: Size) -> Vec<Group> {
        let boards = groups.filter(|group| self.holds_board(group, size)).cloned();
        let (ids, others): (Vec<_>, Vec<_>) = boards.partition(|group| self.name(group).says_id());
        if others.is_empty() && self.options.start_col.is_none() { ids } else { others }
    }

    /// The run's size, or `None` if the record has no board where one should be.
    fn size(&self, groups: &[Group]) -> Result<Option<Size>, Message> {
        let given = self
            .options
            .start_col
            .as_ref()
            .and_then(|column| Some((column, self.find("", column, groups).ok()?)));
        match given {
            // A name that matches proves the header, whatever lies below it.
            Some((Column { numbers: None, .. }, start)) => {
                self.options.size_for(&self.text(&start)).map(Some).map_err(Message::new)
            }
            Some((_, start)) => self.size_among([&start]),
            None => self.size_among(groups),
        }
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
            let is_mangled =
                value.iter().filter(|byte| byte.is_ascii_digit()).count() >= MIN_DIGITS;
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

    fn pick_moves(&self, notation: Notation, size: Size) -> Result<usize, Message> {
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
            [only] => Ok(only),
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

    /// Grading a reference solution instead of the answer beside it would look like a perfect score.
    fn rival_of(&self, moves: usize, notation: Notation) -> Option<String> {
        let reads_as_moves = |&column: &usize| {
            let mut read = instructions(self.values.get(column), notation).peekable();
            read.peek().is_some()
                && read.all(|instruction| matches!(instruction, Instruction::Go(..)))
        };
        let rival = (0..self.parsed.len())
            .filter(|&column| column != moves && self.names.get(column) != b"hint")
            .find(reads_as_moves)?;
        let [moves, rival] = [moves, rival].map(|column| label(self.names, &[column]));
        Some(format!("grading {moves}; if the answers are in {rival}, choose it with --moves-col"))
    }
}
