//! Gives every column its part. Flags go before names, and names before the values of one record.

use super::{
    Columns, Suspicion,
    group::{Group, groups},
    sample::Sample,
};
use crate::{
    Cells, Notation, Shape,
    cli::{
        failure::{Message, excerpt},
        input::{
            boards::Boards,
            classify::Class,
            fields::Fields,
            names::{Claim, Role},
            options::{Column, Options},
            text::boards_amid,
        },
    },
    grading::is_directions,
    spelling::NamedGoal,
};

/// How many records are asked, if the first ones are too damaged to show the columns.
pub const PATIENCE: usize = 1000;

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

/// `names` is empty where there is no header.
pub fn choose(names: &Fields, values: &Fields, options: &Options) -> Choice {
    let width = names.len().max(values.len());

    let boards = options.boards();
    let sample = |group| Sample::new(group, names, values, &boards);
    let mut free: Vec<Sample> = groups(names, values, &boards).into_iter().map(sample).collect();
    let has_board = free.iter().any(|it| it.class >= Class::Mistyped);
    let mut evidence = if has_board { Evidence::OtherBoard } else { Evidence::Nothing };

    let mut assign = || {
        let goal_col = options.goal_col.as_ref().filter(|_| !options.ignores_goals());
        let given = |flag, column: Option<&Column>| {
            column.map(|it| find(flag, it, names, width, &free).map(sample)).transpose()
        };
        let start = given("--start-col", options.start_col.as_ref())?;
        let goal = given("--goal-col", goal_col)?;
        let answer = given("--moves-col", options.moves_col.as_ref())?;
        let mut is_taken = vec![false; width];
        let taken = [&start, &goal, &answer].into_iter().flatten();
        taken.flat_map(|it| &it.group.columns).for_each(|&column| is_taken[column] = true);
        free.retain(|it| !it.group.columns.iter().any(|&column| is_taken[column]));

        let start = match start {
            Some(start) => start,
            None => free.remove(pick_start(&free, &boards, options)?),
        };
        evidence = match start.class {
            Class::Mistyped | Class::Board => Evidence::Start,
            _ if is_prompt(&start, &boards) => Evidence::Prompt,
            _ if has_board => Evidence::OtherBoard,
            _ => Evidence::Damage,
        };
        // A date such as `10/23` is a small board too, so only the start's size counts from here.
        let shape = shape_of(&start, &free, &boards);
        let of_shape = boards.of_shape(shape);
        let sample = |it: &Sample| Sample::new(it.group.clone(), names, values, &of_shape);
        let mut free: Vec<Sample> = free.iter().map(sample).collect();

        let answer = match answer {
            None if options.moves.is_some() => Some(free.remove(pick_answer(&free, options)?)),
            answer => answer,
        };
        let goal = match options.goal_col {
            None => pick_goal(&free, &start, &of_shape, options)?.map(|place| free.remove(place)),
            Some(_) => goal,
        };
        let seeks_goal = goal.is_none() && options.goal_col.is_none();
        // Had the true start been damaged, a decimal number might have taken its place.
        let is_doubtful = start.has_mark_for_blank() && start.claim_to_start() == Claim::None;
        let suspect = |it: Sample| {
            let may_be_start = it.claim_to_start() > start.claim_to_start().max(Claim::Mention)
                || is_doubtful
                || names.len() == 0 && it.class != Class::Missing && !it.is_number();
            let suspicion = match () {
                () if seeks_goal && it.claim_to_goal(options) > Claim::None => Suspicion::Goal,
                () if may_be_start && options.start_col.is_none() && !options.ignores_goals() => {
                    Suspicion::Start
                }
                () if seeks_goal && it.class == Class::Missing && !it.name.says_remark() => {
                    Suspicion::Empty
                }
                () => return None,
            };
            Some((it, suspicion))
        };
        let watched = free.into_iter().filter_map(suspect).collect();
        Ok(Columns {
            boards: boards.settled(shape),
            options: options.clone(),
            names: names.clone(),
            width,
            has_named_goals: options.goal_col.is_none()
                && goal.as_ref().is_some_and(|goal| NamedGoal::of(&goal.text).is_some()),
            start,
            goal,
            answer,
            watched,
        })
    };
    Choice { columns: assign(), evidence }
}

/// The columns that a flag gives: by number, by name in any case, or by the stem of numbered names.
fn find(
    flag: &str,
    column: &Column,
    names: &Fields,
    width: usize,
    all: &[Sample],
) -> Result<Group, Message> {
    let Column { name, numbers } = column;
    if let Some(numbers) = numbers {
        let cause = || format!("{flag} {name} lies past the last column, which is {width}");
        let group = (numbers.end <= width).then(|| Group::of(numbers.clone()));
        return group.ok_or_else(|| Message::new(cause()));
    }
    let wanted = name.trim().as_bytes();
    let exact = names.iter().position(|name| name.trim_ascii() == wanted);
    let any_case = || names.iter().position(|name| name.trim_ascii().eq_ignore_ascii_case(wanted));
    let has_stem =
        |group: &&Group| group.columns.len() > 1 && names.get(group.first()).starts_with(wanted);
    let by_stem = || all.iter().map(|it| &it.group).find(has_stem).cloned();
    exact.or_else(any_case).map(|column| Group::of([column])).or_else(by_stem).ok_or_else(|| {
        let known = excerpt(&names.iter().collect::<Vec<_>>().join(&b", "[..]));
        let help = match names.len() {
            0 => "there is no header, so give the column's number".into(),
            _ => format!("the columns are: {known}"),
        };
        Message::new(format!("{flag}: there is no column named \"{name}\"")).help(help)
    })
}

/// Whether the column holds a text with boards in it.
fn is_prompt(it: &Sample, boards: &Boards) -> bool {
    matches!(it.class, Class::Prose | Class::Amid)
        && !matches!(boards_amid(boards, &it.text), Ok(None))
}

/// The size of the start, or if that is damaged, of the largest board beside it.
fn shape_of(start: &Sample, others: &[Sample], boards: &Boards) -> Shape {
    if let Ok(Some((board, _))) = boards_amid(boards, &start.text) {
        return board.shape();
    }
    let whole =
        others.iter().filter(|it| it.class == Class::Board && start.class < Class::Mistyped);
    let shapes = whole.chain([start]).map(|it| boards.shape_for(&it.text));
    shapes.max_by_key(|shape| shape.cells()).unwrap_or_else(|| boards.default_shape())
}

/// The place of the start among `all`.
fn pick_start(all: &[Sample], boards: &Boards, options: &Options) -> Result<usize, Message> {
    let is_plain = |it: &Sample| it.claim_to_start() >= Claim::Plain;
    let is_goal = |it: &Sample| it.name.role == Some(Role::Goal) && !it.name.says_measure();
    // Such a column has its name for another reason: the number of a `board`, a `state` of CA.
    let heads_no_boards = |it: &Sample| match it.class {
        Class::Prose | Class::Amid if it.name.may_head_words() => true,
        _ if it.name.says_scramble() => is_directions(&it.text),
        _ => it.is_label(boards) && it.name.claim < Claim::Firm,
    };
    let is_start = |it: &Sample| is_plain(it) && !heads_no_boards(it);
    let tests: [Test; 7] = [
        &|it| {
            it.claim_to_start() > Claim::None && it.is_board()
                || is_start(it) && !it.is_label(boards)
        },
        &is_start,
        &|it| it.is_board() && !it.name.says_measure(),
        &|it| !it.name.is_answer && is_prompt(it, boards),
        // The rest find the column to blame, unless an `id` is the board itself.
        &is_plain,
        &|it| it.class >= Class::Digits && !it.name.says_measure() && !it.name.is_answer,
        &|it| it.class >= Class::Spreadsheet,
    ];
    let places = first_passed(&tests, all, |it| !is_goal(it) || options.is_goal_file);
    // Of several, a `scramble`, a date and a decimal number are the less likely ones.
    let kind = |it: &Sample| (boards.shape_for(&it.text).cells(), !it.has_mark_for_blank());
    let rank = |it: &Sample| (!it.name.says_scramble(), it.claim_to_start(), kind(it), it.class);
    let Some(place) = places.iter().copied().rev().max_by_key(|&place| rank(&all[place])) else {
        let cause = format!("no field holds a {} board to start from", boards.default_shape());
        return Err(Message::new(cause).help("name it with --start-col, or the size with --size"));
    };
    // With no goal in sight, a second board may be it, and `pick_goal` asks.
    let has_goal = options.goal_col.is_some() && !options.ignores_goals()
        || all.iter().any(|it| is_goal(it) && it.is_board());
    let is_rival = |it: &&Sample| {
        has_goal && it.is_board() && kind(it) == kind(&all[place]) && !it.name.says_scramble()
            || all[place].class != Class::Board && is_prompt(it, boards)
    };
    match places.iter().filter(|&&other| other != place).map(|&other| &all[other]).find(is_rival) {
        Some(rival) => Err(tie(&all[place], rival, "start").help("choose with --start-col")),
        None => Ok(place),
    }
}

type Test<'a> = &'a dyn Fn(&Sample) -> bool;

/// The places of the `eligible` columns that pass the first test that any of them does.
fn first_passed(tests: &[Test], all: &[Sample], eligible: impl Fn(&Sample) -> bool) -> Vec<usize> {
    let passing =
        |test: &Test| (0..all.len()).filter(|&it| eligible(&all[it]) && test(&all[it])).collect();
    tests.iter().map(passing).find(|places: &Vec<usize>| !places.is_empty()).unwrap_or_default()
}

/// The place of the goal among the columns that are left, if they have one.
pub fn pick_goal(
    others: &[Sample],
    start: &Sample,
    boards: &Boards,
    options: &Options,
) -> Result<Option<usize>, Message> {
    let claim = |it: &Sample| it.claim_to_goal(options);
    // A point or a sign is a blank only if the start's is, or if a plain name says so.
    let is_decimal = |it: &Sample| it.has_mark_for_blank() && !start.has_mark_for_blank();
    let holds_goal = |it: &Sample| it.class >= Class::Digits || NamedGoal::of(&it.text).is_some();
    let tests: [Test; 4] = [
        &|it| {
            holds_goal(it)
                && (claim(it) == Claim::Firm || claim(it) == Claim::Mention && !is_decimal(it))
        },
        // Anything else is a damaged goal, and becomes an error when its record is read.
        &|it| claim(it) == Claim::Firm,
        &|it| claim(it) == Claim::Plain && holds_goal(it),
        &|it| claim(it) == Claim::Plain,
    ];
    let is_second_board = |it: &&Sample| {
        let is_ordinary = it.name.says_measure() || is_decimal(it) && claim(it) == Claim::None;
        it.is_board() && !(is_ordinary && (it.is_number() || it.class < Class::Board))
    };
    match first_passed(&tests, others, |it| claim(it) > Claim::None && !it.is_label(boards))[..] {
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
fn pick_answer(all: &[Sample], options: &Options) -> Result<usize, Message> {
    const HELP: &str = "name the column of moves with --moves-col";
    let are_tiles = options.notation() == Some(Notation::Number);
    let is_count = |it: &Sample| it.name.may_head_count() && it.is_number() && !are_tiles;
    match first_passed(&[&|it| !is_count(it), &|_| true], all, |it| it.name.is_answer)[..] {
        [only] => Ok(only),
        [first, second, ..] => Err(tie(&all[first], &all[second], "moves").help(HELP)),
        [] => {
            let cause =
                "no column holds moves under a name like \"moves\", \"solution\" or \"answer\"";
            Err(Message::new(cause).help(HELP))
        }
    }
}

fn tie(first: &Sample, second: &Sample, part: &str) -> Message {
    Message::new(format!("both {} and {} could be the {part}", first.label, second.label))
}

pub fn second_board(column: &Sample) -> Message {
    let label = &column.label;
    let cause =
        format!("there is a second board in {label}, and nothing says whether it is the goal");
    let help =
        "name the goal's column with --goal-col, or ignore other boards with --goal-col none";
    Message::new(cause).help(help)
}
