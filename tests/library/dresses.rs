//! However an answer is dressed, right or wrong, its grade is that of its moves.

use tilebase::{AnswerFormat, Board, Notation, Size};

use crate::{
    board,
    oracle::{Distances, Random, neighbours},
    size,
};

/// One move of an answer, as each notation sees it.
struct Step {
    letter: char,
    /// For a move into a wall, the blank.
    tile: u8,
    /// For a move into a wall, one that no move gives.
    board: Vec<u8>,
}

/// A random answer and its grade, found by a plain search.
fn draw_answer(
    random: &mut Random,
    oracle: &Distances,
    start: &[u8],
    cols: usize,
) -> (Vec<Step>, String) {
    let mut steps: Vec<Step> = Vec::new();
    let mut here = start.to_vec();
    let (mut first_mistake, mut hit_wall) = (None, false);
    let is_careful = oracle.of(start).is_some() && random.below(3) == 0;
    while !hit_wall && (oracle.of(&here) != Some(0) || random.below(4) == 0) {
        let closer = oracle.closer(&here);
        let luck = if is_careful { 99 } else { random.below(30) };
        let letter = match closer.len() {
            _ if luck == 0 && !steps.is_empty() => break,
            choices if choices > 0 && luck > 2 => closer[random.below(choices)].0,
            _ => ['u', 'd', 'l', 'r'][random.below(4)],
        };
        if closer.iter().all(|step| step.0 != letter) {
            first_mistake.get_or_insert(steps.len() + 1);
        }
        let blank = here.iter().position(|&tile| tile == 0).unwrap();
        match neighbours(&here, cols).into_iter().find(|step| step.0 == letter) {
            Some((_, next)) => here = next,
            None => hit_wall = true,
        }
        let mut board = here.clone();
        board.rotate_left(usize::from(hit_wall));
        steps.push(Step { letter, tile: here[blank], board });
    }
    let played = steps.len() - usize::from(hit_wall);
    let (best, left) = (oracle.of(start), oracle.of(&here));
    let outcome = match left {
        None => "unsolvable no_claim",
        _ if hit_wall => "illegal impossible",
        Some(0) if first_mistake.is_none() => "optimal solved",
        Some(0) => "longer solved",
        _ => "unfinished elsewhere",
    };
    (steps, format!("{outcome} {played} {best:?} {left:?} {:?}", best.and(first_mistake)))
}

fn pick<'a>(random: &mut Random, choices: &[&'a str]) -> &'a str {
    choices[random.below(choices.len())]
}

/// Each move's text, in one style for all.
fn spell(random: &mut Random, steps: &[Step], notation: Notation, size: Size) -> Vec<String> {
    let style = random.below(5);
    let blank = pick(random, &["0", "_", "x", ".", "*", "-", "#"]);
    let spell = |step: &Step| {
        let way = "udlr".find(step.letter).unwrap();
        let names = ["Up", "Down", "Left", "Right"];
        let name = names[if notation == Notation::Blank { way } else { way ^ 1 }];
        let cells = step.board.iter().map(|tile| tile.to_string().replace('0', blank));
        let rows: Vec<_> = step.board.chunks(size.cols()).collect();
        match (notation, style) {
            (Notation::Number, 0) => format!("{} {name}", step.tile),
            (Notation::Number, 1) => format!("slide tile {}", step.tile),
            (Notation::Number, _) => step.tile.to_string(),
            (Notation::Boards, 0) => board(size, &step.board).to_string(),
            (Notation::Boards, 1) => format!("{:#}", board(size, &step.board)),
            (Notation::Boards, 2) => format!("{rows:?}"),
            (Notation::Boards, 3) => cells.collect::<Vec<_>>().join(" "),
            (Notation::Boards, _) => format!("\n{:#}", board(size, &step.board)).replace('/', "\n"),
            (_, 0) => name[..1].to_lowercase(),
            (_, 1) => name[..1].to_owned(),
            (_, 2) => name.to_uppercase(),
            (_, 3) => format!("move {name}"),
            _ => name.to_owned(),
        }
    };
    steps.iter().map(spell).collect()
}

/// The moves as a list, with a label, a fence or neither.
fn dress(random: &mut Random, moves: &[String]) -> String {
    let (item, between) = [
        ("@", " "),
        ("@", ", "),
        ("@", " -> "),
        ("@", " => "),
        ("@", " → "),
        ("@", "\n"),
        ("@", "\r\n"),
        ("'@'", ", "),
        ("\"@\"", ","),
        ("`@`", "; "),
        ("- @", "\n"),
        ("* @", "\n"),
        ("• @", "\n"),
        ("%. @", "\n"),
        ("%) @", "\n"),
        ("(%) @", "\n"),
        ("**%.** @", "\n"),
        ("Step %: @", "\n"),
        ("Step % - @", "\n"),
        ("**Move %:** @", "\n"),
        ("%. @ # so the 5 isn't left up", "\n"),
        ("@  // not down", "\n"),
    ][random.below(22)];
    let items = (1..)
        .zip(moves)
        .map(|(number, text)| item.replace('%', &number.to_string()).replace('@', text));
    let list = items.collect::<Vec<_>>().join(between);
    let wrappers = [
        "@",
        "@",
        "[@\n]",
        "Answer: @",
        "route:\n@",
        "**Final answer:** @",
        "Solution (12 moves): @",
        "moves = [@\n]",
        "```\n@\n```",
        "```text\n@\n```",
    ];
    pick(random, &wrappers).replace('@', &list)
}

/// A reply with `answer` where it counts, and `decoy` where it does not.
fn reply(random: &mut Random, answer: &str, decoy: &str) -> String {
    let replies = [
        "Left? No.\n\n<answer>@</answer>\n\nAnswer: %",
        "<answer>%</answer> Wait. <answer>\n@\n</answer> \\boxed{%}",
        "Answer: %\n\nSo $\\boxed{@\n}$.\n```\n%\n```",
        "<think><answer>%</answer></think>@",
        "<answer>%</answer>\n</think>\n@",
        "@\n<think>\\boxed{%}",
    ];
    let unfenced =
        ["Moves: %\n\nNo:\n```\n@\n```\nThat is all.", "```\n%\n```\n**Answer**: @\n\nEnjoy."];
    let is_paragraph = !answer.trim_end_matches(['*', ' ', '\n']).ends_with(':')
        && !answer.is_empty()
        && !answer.contains("```")
        && !answer.replace(' ', "").contains("\n\n");
    let choices = if is_paragraph && random.below(3) == 0 { &unfenced[..] } else { &replies };
    pick(random, choices).replace('%', decoy).replace('@', answer)
}

#[test]
fn no_dress_changes_a_grade() {
    let mut random = Random(15);
    let mut outcomes = std::collections::HashSet::new();
    for size in ["2x3", "3x2", "2x4", "3x3"].map(size) {
        let table = crate::generated(size);
        let goal = random.board(size.cells());
        let oracle = Distances::from(&goal, size.cols());
        let goal = board(size, &goal);
        for _ in 0..300 {
            let cells = random.board(size.cells());
            let start: Board = board(size, &cells);
            let (steps, expected) = draw_answer(&mut random, &oracle, &cells, size.cols());
            for &notation in Notation::ALL {
                let graded = |answer: &str| {
                    let grade = table.check(&start, &goal, answer, notation).unwrap();
                    let tilebase::Grade {
                        verdict, reason, played, best, left, first_mistake, ..
                    } = grade;
                    format!("{verdict} {reason} {played} {best:?} {left:?} {first_mistake:?}")
                };
                let moves = spell(&mut random, &steps, notation, size);
                let answer = dress(&mut random, &moves);
                assert_eq!(graded(&answer), expected, "{start:?} {notation}: {answer}");

                let right = table.solve(&start, &goal, Default::default()).unwrap();
                let decoy =
                    right.map_or("unsolvable".into(), |right| right.display(notation).to_string());
                let reply = reply(&mut random, &answer, &decoy);
                let found = AnswerFormat::new(notation).in_reply().answer_in(&reply);
                let found = graded(&found.unwrap_or_default());
                // Among tiles, the 0 of a move into a wall may make them look like a board.
                if notation == Notation::Number && steps.last().is_some_and(|step| step.tile == 0) {
                    assert!(!found.contains("solved") || start == goal, "{start:?}: {reply}");
                } else {
                    assert_eq!(found, expected, "{start:?} {notation}: {reply}");
                }
            }
            outcomes.extend(expected.split(' ').next().map(str::to_owned));
        }
    }
    assert_eq!(outcomes.len(), 5);
}
