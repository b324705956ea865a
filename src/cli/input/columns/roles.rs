//! Rule 2: which column is the start, which the goal and which the answer. Names go before values.

use super::{group::Group, second_board};
use crate::{
    Notation,
    cli::{
        failure::Message,
        input::{
            likeness::{Look, number},
            names::{Claim, Name, Role},
            notes::Guess,
        },
    },
    grading::is_directions,
};

/// A group of columns that no flag has taken, as one record shows it.
pub struct Candidate<'a> {
    pub group: &'a Group,
    /// What messages call it.
    pub label: String,
    pub name: &'a Name,
    pub text: Vec<u8>,
    pub look: Look,
}

/// The least that a value must look like to count as a board. The plainer its name, the less it takes.
pub fn least_look(name: &Name) -> Look {
    if name.claim >= Claim::Plain { Look::Digits } else { Look::Mistyped }
}

impl Candidate<'_> {
    /// A damaged board counts too: it must become an error, and not an ignored column.
    pub fn holds_board(&self) -> bool {
        // A list of the tiles to move, or of the boards passed through, is no mistyped board.
        let is_answer = self.name.answer_rank().is_some() && self.name.role.is_none();
        self.look >= if is_answer { Look::Board } else { least_look(self.name) }
    }

    /// How surely the name makes this the start.
    pub fn claim_to_start(&self) -> Claim {
        let most = if self.group.columns.len() == 1 && !self.name.numbers.is_empty() {
            // `start_0` is only a part of one.
            Claim::Mention
        } else if self.name.is_second_choice() && self.reads_as_moves(Notation::Blank) {
            // A `scramble` may be the moves that mixed the board.
            Claim::Plain
        } else {
            Claim::Firm
        };
        self.name.claim_to(Role::Start).min(most)
    }

    fn reads_as_moves(&self, notation: Notation) -> bool {
        notation != Notation::Number && is_directions(&self.text)
    }

    fn is_goal(&self) -> bool {
        self.name.role == Some(Role::Goal)
    }
}

/// The first of these tests that any column passes finds the start.
const STARTS: [fn(&Candidate) -> bool; 7] = [
    |it| it.name.role == Some(Role::Start) && !it.name.says_id() && it.holds_board(),
    |it| it.claim_to_start() == Claim::Firm,
    |it| it.name.role.is_none() && !it.name.says_id() && it.holds_board(),
    |it| {
        it.claim_to_start() == Claim::Plain && (it.look != Look::Other || !it.name.may_head_words())
    },
    // An id can be a board by chance.
    |it| !it.is_goal() && it.holds_board(),
    |it| !it.is_goal() && it.look >= Look::Altered,
    |it| it.holds_board(),
];

/// Where a record has no board at all, these find the column to blame.
const DAMAGED_STARTS: [fn(&Candidate) -> bool; 2] =
    [|it| it.claim_to_start() == Claim::Plain, |it| it.look >= Look::Digits];

/// The place of the start among `all`. `has_goal` says that a flag gives the goal.
pub fn pick_start(all: &[Candidate], has_goal: bool) -> Result<Option<usize>, Message> {
    let passing =
        |test: &fn(&Candidate) -> bool| (0..all.len()).filter(|&place| test(&all[place])).collect();
    let mut tiers = STARTS.iter().chain(&DAMAGED_STARTS).map(passing);
    let Some(mut places) = tiers.find(|places: &Vec<usize>| !places.is_empty()) else {
        return Ok(None);
    };
    prefer(&mut places, |place| all[place].look >= Look::Mistyped);
    // A goal's name that is only a second choice is the likelier start.
    prefer(&mut places, |place| all[place].name.is_second_choice() == all[place].is_goal());

    // With no goal in sight, the second of two boards may be it, and `pick_goal` asks.
    let has_goal = has_goal || all.iter().any(|it| it.is_goal() && it.holds_board());
    match places[..] {
        [first, second, ..] if has_goal && all[second].look >= Look::Mistyped => {
            let cause =
                format!("both {} and {} could be the start", all[first].label, all[second].label);
            Err(Message::new(cause).help("choose with --start-col"))
        }
        _ => Ok(Some(places[0])),
    }
}

/// The place of the goal among the columns that are left, if they have one.
pub fn pick_goal(others: &[Candidate]) -> Result<Option<usize>, Message> {
    let boards = (0..others.len())
        .filter(|&place| others[place].holds_board() && !others[place].name.says_id());
    let (mut named, unnamed): (Vec<_>, Vec<_>) = boards.partition(|&place| others[place].is_goal());
    prefer(&mut named, |place| !others[place].name.is_second_choice());
    let unnamed = unnamed.into_iter().find(|&place| others[place].look >= Look::Mistyped);
    match (&named[..], unnamed) {
        (&[only], _) => Ok(Some(only)),
        ([], None) => Ok(None),
        (&[_, second, ..], _) | ([], Some(second)) => Err(second_board(&others[second].label)),
    }
}

/// The place of the answers among `all`, and a note if another column might hold them.
pub fn pick_moves(
    all: &[Candidate],
    notation: Notation,
) -> Result<(usize, Option<Guess>), Message> {
    const HELP: &str = "name the column of moves with --moves-col";
    let rank = |it: &Candidate| {
        let is_count = notation != Notation::Number
            && it.look != Look::Board
            && number(&it.text).is_some()
            && !crate::AnswerFormat::default().reads_as_answer(&it.text, 0);
        let is_board = notation != Notation::Boards && it.look == Look::Board;
        it.name.answer_rank().filter(|_| !is_count && !is_board)
    };
    let mut named: Vec<(usize, usize)> =
        (0..all.len()).filter_map(|place| Some((rank(&all[place])?, place))).collect();
    named.sort_unstable();
    let chosen = match named[..] {
        [] => {
            let cause =
                "no column holds moves under a name like \"moves\", \"solution\" or \"answer\"";
            return Err(Message::new(cause).help(HELP));
        }
        [(_, first), (0, second), ..] => {
            let cause =
                format!("both {} and {} could be the moves", all[first].label, all[second].label);
            return Err(Message::new(cause).help(HELP));
        }
        [(_, first), ..] => first,
    };

    // Grading a reference solution instead of the answer beside it would look like a perfect score.
    let reads_as_moves = |&place: &usize| {
        let name = all[place].name;
        place != chosen
            && name.role.is_none()
            && !name.says_hint()
            && all[place].reads_as_moves(notation)
    };
    let rival =
        named.get(1).map(|&(_, place)| place).or_else(|| (0..all.len()).find(reads_as_moves));
    let guess = |rival: usize| Guess::RivalAnswers {
        chosen: all[chosen].label.clone(),
        rival: all[rival].label.clone(),
    };
    Ok((chosen, rival.map(guess)))
}

/// Keeps only the places that pass `test`, if any does.
fn prefer(places: &mut Vec<usize>, test: impl Fn(usize) -> bool) {
    if places.iter().any(|&place| test(place)) {
        places.retain(|&place| test(place));
    }
}
