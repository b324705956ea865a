//! Gives every column its part. Flags go before names, and names before the values of one record.

use std::collections::HashSet;

use super::{
    Columns,
    column::{Column, columns, is_label},
};
use crate::cli::failure::{Message, excerpt};
use crate::cli::input::{
    classify::{Class, is_number},
    fields::Named,
    names::{Claim, Role},
    options::{Options, Pick},
    text::boards_amid,
};
use crate::{Cells, Notation, Shape, grading::is_directions, spelling::NamedGoal};

/// What one record says about the columns.
pub struct Choice {
    pub columns: Result<Columns, Message>,
    pub evidence: Evidence,
}

/// How well a record shows the columns, from the worst to the best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Evidence {
    Nothing,
    /// A name or a damaged value points at the start, but there is no board.
    Damage,
    /// There is a board, but not in the start's place.
    OtherBoard,
    /// The start lies in a text.
    Prompt,
    Start,
}

/// The record has no names where there is no header.
pub fn choose(record: &Named, options: &Options) -> Choice {
    let mut free = columns(record, options);
    let has_board = free.iter().any(|it| it.class >= Class::Mistyped);
    let mut evidence = if has_board { Evidence::OtherBoard } else { Evidence::Nothing };

    let mut assign = || {
        let given = |flag, pick: Option<_>| {
            pick.map(|it| find(flag, it, record, &free, options)).transpose()
        };
        let [start, goal, answer] = options.picks();
        let (start, goal) = (given("--start-col", start)?, given("--goal-col", goal)?);
        let mut answer = given("--moves-col", answer)?;
        let taken: HashSet<_> =
            [&start, &goal, &answer].into_iter().flatten().flat_map(|it| &it.places).collect();
        free.retain(|it| !it.places.iter().any(|place| taken.contains(place)));

        let start =
            start.map_or_else(|| pick_start(&free, options).map(|it| free.remove(it)), Ok)?;
        evidence = match start.class {
            Class::Mistyped | Class::Board => Evidence::Start,
            _ if is_prompt(&start, options) => Evidence::Prompt,
            _ if has_board => Evidence::OtherBoard,
            _ => Evidence::Damage,
        };
        // A date such as `10/23` is a small board too, so only the start's size counts from here.
        let shape = shape_of(&start, &free, options);
        let options = &*options.of_shape(shape);
        for it in &mut free {
            *it = Column::new(it.places.clone(), it.per_row, record, options);
        }
        if answer.is_none() && options.moves.is_some() {
            answer = Some(free.remove(pick_answer(&free, options)?));
        }
        let goal = match options.goal_col {
            None => pick_goal(&free, &start, options)?.map(|place| free.remove(place)),
            Some(_) => goal,
        };

        let seeks_start = options.start_col.is_none() && !options.ignores_goals();
        let seeks_goal = goal.is_none() && options.goal_col.is_none();
        // Had the true start been damaged, a decimal number might have taken its place.
        let is_doubtful = start.has_mark_for_blank() && start.as_start == Claim::None;
        let suspect = |it: Column| {
            let may_be_start = it.as_start > start.as_start.max(Claim::Mention)
                || is_doubtful
                || record.names.len() == 0 && it.class != Class::Missing && !is_number(&it.text);
            match it.class {
                _ if seeks_goal && it.as_goal > Claim::None => Some((it, Role::Goal)),
                _ if seeks_start && may_be_start => Some((it, Role::Start)),
                Class::Missing if seeks_goal && !it.name.says_remark() => Some((it, Role::Goal)),
                _ => None,
            }
        };
        let (watched, names) = (free.drain(..).filter_map(suspect).collect(), record.names.clone());
        Ok(Columns { shape, names, width: record.width(), start, goal, answer, watched })
    };
    Choice { columns: assign(), evidence }
}

/// The column that a flag gives: by number, by name in any case, or by the stem of numbered names.
fn find(
    flag: &str,
    pick: &Pick,
    record: &Named,
    all: &[Column],
    options: &Options,
) -> Result<Column, Message> {
    let (Pick { name, numbers }, names) = (pick, &record.names);
    let skew = usize::from(options.has_first_bar);
    let column = |places| Column::new(places, None, record, options);
    if let Some(numbers) = numbers {
        let last = record.width() + skew;
        let past =
            || Message::new(format!("{flag} {name} lies past the last column, which is {last}"));
        let places = numbers.start.saturating_sub(skew)..(numbers.end - skew).max(1);
        return (numbers.end <= last).then(|| column(places.collect())).ok_or_else(past);
    }
    let wanted = name.trim().as_bytes();
    let exact = names.iter().position(|name| name.trim_ascii() == wanted);
    let any_case = names.iter().position(|name| name.trim_ascii().eq_ignore_ascii_case(wanted));
    let by_stem =
        all.iter().find(|it| it.places.len() > 1 && names.get(it.places[0]).starts_with(wanted));
    exact.or(any_case).map(|place| column(vec![place])).or(by_stem.cloned()).ok_or_else(|| {
        let known = excerpt(&names.iter().collect::<Vec<_>>().join(&b", "[..]));
        let help = match names.len() {
            0 => "there is no header, so give the column's number".into(),
            _ => format!("the columns are: {known}"),
        };
        Message::new(format!("{flag}: there is no column named \"{name}\"")).help(help)
    })
}

/// Whether the column holds a text with boards in it.
fn is_prompt(it: &Column, options: &Options) -> bool {
    matches!(it.class, Class::Prose | Class::Amid)
        && !matches!(boards_amid(options, &it.text), Ok(None))
}

/// The size of the start, or if that is damaged, of the largest board beside it.
fn shape_of(start: &Column, others: &[Column], options: &Options) -> Shape {
    if let Ok(Some(record)) = boards_amid(options, &start.text) {
        return record.start.shape();
    }
    let whole =
        others.iter().filter(|it| it.class == Class::Board && start.class < Class::Mistyped);
    let shapes = whole.chain([start]).map(|it| options.shape_for(&it.text));
    shapes.max_by_key(|shape| shape.cells()).unwrap_or_default()
}

/// The places of the columns that have the best rank, which is the lowest.
fn best(all: &[Column], rank: impl Fn(&Column) -> Option<u8>) -> Vec<usize> {
    let ranks = Vec::from_iter(all.iter().map(rank));
    let best = ranks.iter().flatten().min();
    (0..all.len()).filter(|&place| best.is_some() && ranks[place].as_ref() == best).collect()
}

/// The place of the start among `all`.
fn pick_start(all: &[Column], options: &Options) -> Result<usize, Message> {
    let is_goal = |it: &Column| it.name.role == Some(Role::Goal) && !it.name.says_measure();
    let places = best(all, |it| {
        let (is_plain, is_label) = (it.as_start >= Claim::Plain, is_label(&it.text, options));
        // Such a column has its name for another reason: the number of a `board`, a `state` of CA.
        let heads_no_boards = match it.class {
            Class::Prose | Class::Amid if it.name.may_head_words() => true,
            _ if it.name.says_scramble() => is_directions(&it.text),
            _ => is_label && it.name.claim < Claim::Firm,
        };
        Some(match it.class {
            _ if is_goal(it) && !options.is_goal_file => return None,
            _ if it.as_start > Claim::None && it.is_board() => 0,
            _ if is_plain && !heads_no_boards => u8::from(is_label),
            _ if it.is_board() && !it.name.says_measure() => 2,
            _ if !it.name.is_answer && is_prompt(it, options) => 3,
            // The rest find the column to blame, unless an `id` is the board itself.
            _ if is_plain => 4,
            class if class >= Class::Digits && !it.name.says_measure() && !it.name.is_answer => 5,
            class => (class >= Class::Spreadsheet).then_some(6)?,
        })
    });
    // Of several, a `scramble`, a date and a decimal number are the less likely ones.
    let kind = |it: &Column| (options.shape_for(&it.text).cells(), !it.has_mark_for_blank());
    let rank = |it: &Column| (!it.name.says_scramble(), it.as_start, kind(it), it.class);
    let Some(&place) = places.iter().rev().max_by_key(|&&place| rank(&all[place])) else {
        let cause = format!("no field holds a {} board to start from", options.default_shape());
        return Err(Message::new(cause).help("name it with --start-col, or the size with --size"));
    };
    // With no goal in sight, a second board may be it, and `pick_goal` asks.
    let has_goal =
        options.picks()[1].is_some() || all.iter().any(|it| is_goal(it) && it.is_board());
    let is_rival = |it: &&Column| {
        has_goal && it.is_board() && kind(it) == kind(&all[place]) && !it.name.says_scramble()
            || all[place].class != Class::Board && is_prompt(it, options)
    };
    let rival =
        places.iter().filter(|&&other| other != place).map(|&other| &all[other]).find(is_rival);
    rival.map_or(Ok(place), |rival| Err(tie(&all[place], rival, "start")))
}

/// The place of the goal among the columns that are left, if they have one.
pub fn pick_goal(
    others: &[Column],
    start: &Column,
    options: &Options,
) -> Result<Option<usize>, Message> {
    // A point or a sign is a blank only if the start's is, or if a plain name says so.
    let is_decimal = |it: &Column| it.has_mark_for_blank() && !start.has_mark_for_blank();
    let places = best(others, |it| {
        let holds_goal = it.class >= Class::Digits || NamedGoal::of(&it.text).is_some();
        // Anything else under a plain name is a damaged goal, and an error once its record is read.
        match it.as_goal {
            Claim::None => None,
            _ if is_label(&it.text, options) => None,
            Claim::Mention => (holds_goal && !is_decimal(it)).then_some(0),
            Claim::Firm => Some(u8::from(!holds_goal)),
            Claim::Plain => Some(2 + u8::from(!holds_goal)),
        }
    });
    let is_second_board = |it: &&Column| {
        let is_ordinary = it.name.says_measure() || is_decimal(it) && it.as_goal == Claim::None;
        it.is_board() && !(is_ordinary && (is_number(&it.text) || it.class < Class::Board))
    };
    match places[..] {
        [] => others.iter().find(is_second_board).map_or(Ok(None), |it| Err(second_board(it))),
        [_, second, ..] if others[second].is_board() => Err(second_board(&others[second])),
        [goal, ..] if options.has_goal => {
            let cause = format!("both --goal and {} give the goal", others[goal].label);
            let help = "ignore the column with --goal-col none, or name it with --goal-col, so that --goal fills its gaps";
            Err(Message::new(cause).help(help))
        }
        [goal, ..] => Ok(Some(goal)),
    }
}

/// The place of the answers among `all`. To grade a reference by mistake would give a perfect score.
fn pick_answer(all: &[Column], options: &Options) -> Result<usize, Message> {
    let are_tiles = options.notation() == Some(Notation::Number);
    let is_count = |it: &Column| it.name.may_head_count() && is_number(&it.text) && !are_tiles;
    let none = "no column holds moves under a name like \"moves\", \"solution\" or \"answer\"";
    match best(all, |it| it.name.is_answer.then(|| is_count(it).into()))[..] {
        [only] => Ok(only),
        [first, second, ..] => Err(tie(&all[first], &all[second], "moves")),
        [] => Err(Message::new(none).help("name the column of moves with --moves-col")),
    }
}

fn tie(first: &Column, second: &Column, part: &str) -> Message {
    Message::new(format!("both {} and {} could be the {part}", first.label, second.label))
        .help(format!("choose with --{part}-col"))
}

pub fn second_board(Column { label, .. }: &Column) -> Message {
    Message::new(format!(
        "there is a second board in {label}, and nothing says whether it is the goal"
    ))
    .help("name the goal's column with --goal-col, or ignore other boards with --goal-col none")
}
