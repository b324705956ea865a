//! Gives every column its part, going by the flags, the names and one record.

use super::{
    Columns,
    given::{Given, by_name},
    group::{Group, groups},
    roles::{Candidate, pick_goal, pick_moves, pick_start},
    watch::Watch,
};
use crate::{
    Size,
    cli::{
        failure::Message,
        input::{
            boards::Boards,
            fields::Fields,
            likeness::{Look, number},
            names::{Claim, Name, Role},
            notes::Guess,
            options::Options,
        },
    },
};

/// What one record says about the columns.
pub struct Choice {
    pub columns: Columns,
    pub evidence: Evidence,
}

/// How good a witness a record is, from the worst to the best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Evidence {
    /// It has no board, so it shows neither the size nor that this is a table of boards.
    NoBoard,
    /// Its only board is named as the goal, and a later record may have one under the start's name.
    OnlyGoal,
    Enough,
}

/// Gives `None` if no column could be the start. `names` is empty where there is no header.
pub fn choose(
    names: &Fields,
    values: &Fields,
    options: &Options,
) -> Result<Option<Choice>, Message> {
    let width = names.len().max(values.len());
    let parsed: Vec<Name> = (0..width).map(|column| Name::new(names.get(column))).collect();
    let groups =
        groups(&parsed, values, &options.flat_boards(), options.size.or(options.table_size));
    let sample = Sample { names, parsed: &parsed, values, options };

    // A flag's name that matches proves the header, whatever lies below it.
    let start_col = options.start_col.as_ref();
    let is_named = start_col.is_some_and(|it| {
        it.numbers.is_none() && by_name(it.name.trim(), names, &groups).is_some()
    });
    let given = Given::find(options, names, width, &groups);
    let size = match given.as_ref().map(|given| &given.start) {
        Ok(Some(start)) => sample.size_among([start])?,
        _ => sample.size_among(&groups)?,
    };
    let boards = options.boards(size.unwrap_or(options.flat_size()));
    let has_board = size.is_some() || is_named;
    match given.and_then(|given| sample.assign(given, &groups, boards)) {
        Ok(Some(choice)) if !has_board => {
            Ok(Some(Choice { evidence: Evidence::NoBoard, ..choice }))
        }
        // A line with no board may be a title, which owes the flags nothing.
        Err(_) if !has_board => Ok(None),
        chosen => chosen,
    }
}

/// A record that stands for the rest.
struct Sample<'a> {
    names: &'a Fields,
    parsed: &'a [Name],
    values: &'a Fields,
    options: &'a Options,
}

impl<'a> Sample<'a> {
    fn text(&self, group: &Group) -> Vec<u8> {
        group.board_text(self.values, &mut Vec::new()).to_vec()
    }

    /// The size of the likeliest board, if there is one. A date such as `10/23` is a small board too.
    fn size_among(
        &self,
        groups: impl IntoIterator<Item = &'a Group>,
    ) -> Result<Option<Size>, Message> {
        let mut likeliest = None;
        let mut too_large = None;
        for group in groups {
            let (name, text) = (&self.parsed[group.first()], self.text(group));
            match self.options.size_for(&text) {
                Err(error) if name.role == Some(Role::Start) => return Err(Message::new(error)),
                Err(error) => too_large = Some(Message::new(error)),
                Ok(size) => {
                    let boards = self.options.boards(size);
                    let weight = (name.role.is_some(), size.cells());
                    let is_board =
                        boards.look(&text) >= Look::Mistyped || boards.read_labelled(&text).is_ok();
                    if is_board && likeliest.is_none_or(|(best, _)| weight > best) {
                        likeliest = Some((weight, size));
                    }
                }
            }
        }
        match (likeliest, too_large) {
            (None, Some(message)) => Err(message),
            _ => Ok(likeliest.map(|(_, size)| size)),
        }
    }

    fn candidate(&self, group: &'a Group, boards: &Boards) -> Candidate<'a> {
        let text = self.text(group);
        let has_damage = group
            .columns
            .iter()
            .any(|&column| boards.is_spreadsheet_damage(self.values.get(column)));
        let look = match boards.look(&text) {
            _ if group.is_missing(self.values) => Look::Missing,
            look if has_damage => look.max(Look::Altered),
            look => look,
        };
        Candidate {
            group,
            label: group.label(self.names),
            name: &self.parsed[group.first()],
            text,
            look,
        }
    }

    fn assign(
        &self,
        given: Given,
        groups: &'a [Group],
        boards: Boards,
    ) -> Result<Option<Choice>, Message> {
        let options = self.options;
        let taken = given.taken(self.parsed.len());
        let is_free = |group: &&Group| !group.columns.iter().any(|&column| taken[column]);
        let mut free: Vec<_> =
            groups.iter().filter(is_free).map(|group| self.candidate(group, &boards)).collect();
        let mut guesses = Vec::new();

        let mut moves = given.moves;
        if let Some(notation) = options.moves.filter(|_| moves.is_none()) {
            let (place, rival) = pick_moves(&free, notation)?;
            moves = Some(free.remove(place).group.clone());
            guesses.extend(rival);
        }

        let mut evidence = Evidence::Enough;
        // The columns that may turn out to hold the start, if this record's is damaged.
        let mut is_in_doubt = vec![self.names.len() == 0; self.parsed.len()];
        let start = match given.start {
            Some(start) => start,
            None => {
                let Some(place) = pick_start(&free, given.goal.is_some())? else { return Ok(None) };
                let start = free.remove(place);
                let named = free
                    .iter()
                    .find(|it| it.claim_to_start() > start.claim_to_start().max(Claim::Mention));
                if let Some(named) =
                    named.filter(|named| !named.holds_board() || named.look < start.look)
                {
                    is_in_doubt[named.group.first()] = true;
                    // A `puzzle` of 7 is plainly its number.
                    let guess = Guess::NamedStartIsIgnored {
                        named: named.label.clone(),
                        chosen: start.label.clone(),
                    };
                    guesses.extend(
                        (number(&named.text).is_none() || named.look != Look::Other)
                            .then_some(guess),
                    );
                }
                if start.name.role == Some(Role::Goal) && !options.is_goal_file {
                    is_in_doubt.fill(true);
                    guesses.push(Guess::GoalIsStart(start.label));
                    evidence = if named.is_some() { Evidence::OnlyGoal } else { evidence };
                }
                start.group.clone()
            }
        };

        let mut goal = given.goal;
        let seeks_goal = options.goal_col.is_none();
        if seeks_goal {
            goal = pick_goal(&free)?.map(|place| free.remove(place).group.clone());
            let ignored = free.iter().filter(|it| it.is_ignored_goal() && goal.is_none());
            guesses.extend(ignored.map(|it| Guess::NamedGoalIsIgnored(it.label.clone())));
        }
        let watches = free.iter().filter(|_| !options.ignores_goals());
        let watches = watches
            .map(|it| {
                Watch::new(
                    it,
                    goal.is_none() && (is_in_doubt[it.group.first()] || it.may_hold_goals()),
                )
            })
            .collect();

        let columns = Columns {
            boards,
            names: self.names.clone(),
            start,
            goal,
            moves,
            watches,
            seeks_goal,
            seeks_moves: options.moves.is_some() && options.moves_col.is_none(),
            guesses,
        };
        Ok(Some(Choice { columns, evidence }))
    }
}
