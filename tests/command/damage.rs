//! Known records amid ordinary columns give every right answer. Damaged anywhere, they give the
//! right answers or an error.

use serde_json::{Value, json};
use tilebase::{Board, Size, Table};

use crate::{oracle::Random, sandbox::Sandbox};

const STARTS: [&str; 7] =
    ["start", "Board", "scramble", "initial_state", "puzzle", "state", "cells"];
const GOALS: [&str; 6] = ["goal", "Target", "final", "end_state", "goalBoard", "my_goal"];

/// Another column's name, and how to draw its value in the nth row.
type Extra = (&'static str, fn(&mut Random, usize) -> String);

const EXTRAS: [Extra; 13] = [
    ("id", |_, row| row.to_string()),
    ("ticket", |_, row| format!("#{row}")),
    ("name", |random, _| random.pick(&["Ann", "Bob Li", "O'Neil"]).into()),
    ("note", |random, _| random.pick(&["a, \"b\"", "it took 12 s", "two\nlines"]).into()),
    ("solvable", |_, _| "True".into()),
    ("date", |_, row| format!("2024-01-1{row}")),
    ("end_time", |random, _| format!("17666{}", 10_000 + random.below(90_000))),
    ("final_score", |random, _| (100 + random.below(100_000)).to_string()),
    ("target_depth", |random, _| format!("{}.5", random.below(30))),
    ("run", count),
    ("expanded", count),
    ("elapsed", decimal),
    ("start_time", decimal),
];

/// A number with the digits of a board. Only in the first row would a whole one be a second board.
fn count(random: &mut Random, row: usize) -> String {
    let mut digits = random.board(9);
    if row == 0 || digits[0] == 0 {
        digits[0] = digits[1].max(digits[2]);
    }
    digits.iter().map(u8::to_string).collect()
}

/// A number that would be a board, if its point were the blank.
fn decimal(random: &mut Random, _: usize) -> String {
    let digits: String = random.board(8).iter().map(|digit| (digit + 1).to_string()).collect();
    format!("{}.{}", &digits[..2], &digits[2..])
}

const DAMAGE: [fn(&str) -> String; 10] = [
    |_| String::new(),
    |field| field.chars().skip(1).collect(),
    |field| field.chars().take(field.len().saturating_sub(2)).collect(),
    |field| field.chars().take(field.len() / 2).collect(),
    |_| "4.26E+08".into(),
    |_| "#REF!".into(),
    |_| "#N/A".into(),
    |_| "########".into(),
    |_| "oops".into(),
    |_| "left".into(),
];

struct Sheet {
    names: Vec<String>,
    rows: Vec<Vec<String>>,
    answers: String,
}

impl Random {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// A board in one field, or in a field for each row or cell.
fn fields(board: &Board, count: usize, between: &str) -> Vec<String> {
    let spell = |cells: &[u8]| cells.iter().map(u8::to_string).collect::<Vec<_>>().join(between);
    board.cells().chunks(9 / count).map(spell).collect()
}

/// Without names, nothing could say which board is the goal, or which columns are one board.
fn sheet(random: &mut Random, has_names: bool) -> Sheet {
    let rows = 2 + random.below(3);
    let has_goal = has_names && random.below(3) > 0;
    let mut boards = || -> Vec<Board> {
        (0..rows).map(|_| Board::new(Size::default(), &random.board(9)).unwrap()).collect()
    };
    let starts = boards();
    let goals = if has_goal { boards() } else { vec![Board::solved(Size::default()); rows] };
    let distance =
        |(start, goal)| Table::builtin().distance(start, goal).unwrap().map_or(-1, i16::from);
    let answers = starts.iter().zip(&goals).map(|pair| format!("{}\n", distance(pair))).collect();

    // Each part is some names, and their values in each row.
    let mut parts: Vec<(Vec<String>, Vec<Vec<String>>)> = Vec::new();
    let count = if has_names { random.pick(&[1, 1, 1, 3, 9]) } else { 1 };
    let between = random.pick(&["", "", " ", ","]);
    for (names, boards) in
        [(&STARTS[..], starts), (&GOALS[..], goals)].into_iter().take(1 + usize::from(has_goal))
    {
        let name = random.pick(names);
        let name = |part| match count {
            1 => name.into(),
            3 => format!("{name}_row{part}"),
            _ => format!("{name}_{part}"),
        };
        parts.push((
            (0..count).map(name).collect(),
            boards.iter().map(|board| fields(board, count, between)).collect(),
        ));
    }
    for (name, value) in EXTRAS {
        // With no header, a board and such a count alone are a pair with a slip in it.
        let is_like_pair = !has_names && parts.len() == 1 && ["run", "expanded"].contains(&name);
        if random.below(5) == 0 && !is_like_pair {
            let values = (0..rows).map(|row| vec![value(random, row)]).collect();
            parts.push((vec![name.into()], values));
        }
    }
    for place in 1..parts.len() {
        parts.swap(place, random.below(place + 1));
    }
    let row = |row: usize| parts.iter().flat_map(|(_, values)| values[row].clone()).collect();
    Sheet {
        names: parts.iter().flat_map(|(names, _)| names.clone()).collect(),
        rows: (0..rows).map(row).collect(),
        answers,
    }
}

#[derive(Clone, Copy, Debug)]
enum Dialect {
    Delimited { delimiter: &'static str, line_end: &'static str, quotes_all: bool, header: bool },
    Markdown,
    JsonLines,
    JsonArray,
    IndentedJson,
}

fn dialect(random: &mut Random) -> Dialect {
    let delimited = Dialect::Delimited {
        delimiter: random.pick(&[",", ";", "\t", "|"]),
        line_end: random.pick(&["\n", "\r\n"]),
        quotes_all: random.below(4) == 0,
        header: random.below(3) > 0,
    };
    let others = [Dialect::Markdown, Dialect::JsonLines, Dialect::JsonArray, Dialect::IndentedJson];
    if random.below(5) < 3 { delimited } else { random.pick(&others) }
}

impl Sheet {
    fn write(&self, dialect: Dialect) -> String {
        let object = |row: &Vec<String>| {
            Value::Object(
                self.names.iter().cloned().zip(row.iter().map(|value| json!(value))).collect(),
            )
        };
        let objects = self.rows.iter().map(object);
        match dialect {
            Dialect::JsonLines => objects.map(|object| format!("{object}\n")).collect(),
            Dialect::JsonArray => Value::Array(objects.collect()).to_string(),
            Dialect::IndentedJson => format!("{:#}", Value::Array(objects.collect())),
            Dialect::Markdown => {
                let underline = vec!["---".to_owned(); self.names.len()];
                let line =
                    |row: &Vec<String>| format!("| {} |\n", row.join(" | ").replace('\n', "<br>"));
                [&self.names, &underline].into_iter().chain(&self.rows).map(line).collect()
            }
            Dialect::Delimited { delimiter, line_end, quotes_all, header } => {
                let quoted = |field: &String| {
                    let is_alone = field.is_empty() && self.names.len() == 1;
                    let needs_quotes = quotes_all || is_alone || field.contains(['"', '\n', ',']);
                    if needs_quotes {
                        format!("\"{}\"", field.replace('"', "\"\""))
                    } else {
                        field.clone()
                    }
                };
                let line = |row: &Vec<String>| {
                    row.iter().map(quoted).collect::<Vec<_>>().join(delimiter) + line_end
                };
                header.then_some(&self.names).into_iter().chain(&self.rows).map(line).collect()
            }
        }
    }
}

/// What is wrong with the answers to this many sheets.
fn faults(seed: u64, sheets: usize) -> Vec<String> {
    let sandbox = Sandbox::new();
    let mut random = Random(seed);
    let mut wrong = Vec::new();
    for _ in 0..sheets {
        let dialect = dialect(&mut random);
        let has_names = !matches!(dialect, Dialect::Delimited { header: false, .. });
        let mut sheet = sheet(&mut random, has_names);
        let clean = sandbox.run("query", sheet.write(dialect));
        if (&clean.out, clean.status) != (&sheet.answers, Some(0)) {
            wrong.push(format!("clean {:?}: {clean:?}", sheet.write(dialect)));
            continue;
        }
        // With one column, these are plain text under a title, and an empty row.
        if sheet.names.len() == 1 && (!has_names || matches!(dialect, Dialect::Markdown)) {
            continue;
        }
        for damage in DAMAGE {
            // The first row settles the columns, so it gets half of the damage.
            let row = random.below(2) * random.below(sheet.rows.len());
            let column = random.below(sheet.names.len());
            let damaged = damage(&sheet.rows[row][column]);
            let sound = std::mem::replace(&mut sheet.rows[row][column], damaged);
            let input = sheet.write(dialect);
            sheet.rows[row][column] = sound;

            let ran = sandbox.run("query", &input);
            let is_fine = match ran.status {
                Some(0) => ran.out == sheet.answers,
                status => status == Some(1) && ran.err.contains("error: "),
            };
            wrong.extend((!is_fine).then(|| format!("damaged {input:?}: {ran:?}")));
        }
    }
    wrong
}

#[test]
fn a_sheet_gives_its_answers_and_a_damaged_one_those_or_an_error() {
    let wrong = faults(12, 60);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The lines of a few grids, set out in one way, and their answers.
fn grids(random: &mut Random) -> (Vec<String>, String) {
    let between = random.pick(&["", " ", ",", "\t", " | "]);
    let heading = random.pick(&[None, Some(""), Some("-----"), Some("3"), Some("Case 1:")]);
    let (mut lines, mut answers) = (Vec::new(), String::new());
    for _ in 0..3 + random.below(2) {
        let start = Board::new(Size::default(), &random.board(9)).unwrap();
        let distance = Table::builtin().distance(&start, &Board::solved(Size::default())).unwrap();
        answers += &format!("{}\n", distance.map_or(-1, i16::from));
        lines.extend(heading.map(String::from).into_iter().chain(fields(&start, 3, between)));
    }
    (lines, answers)
}

#[test]
fn grids_give_their_answers_and_damaged_ones_no_others() {
    let (sandbox, mut random) = (Sandbox::new(), Random(14));
    for _ in 0..30 {
        let (lines, answers) = grids(&mut random);
        assert_eq!(sandbox.run("query", lines.join("\n")).out, answers, "{lines:?}");
        for damage in DAMAGE {
            let (mut lines, place) = (lines.clone(), random.below(lines.len()));
            lines[place] = damage(&lines[place]);
            let ran = sandbox.run("query", lines.join("\n"));
            let is_refused = ran.status == Some(1) && answers.starts_with(&ran.out);
            assert!(ran.out == answers || is_refused, "{lines:?}: {ran:?}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn many_more_sheets_do_so_too() {
    let wrong = faults(13, 300);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
