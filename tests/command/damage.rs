//! One damaged field never gives a different answer, or a missing row, in silence.

use serde_json::{Value, json};
use tilebase::{Board, Size, Table};

use crate::{oracle::Random, sandbox::Sandbox};

const STARTS: [&str; 7] =
    ["start", "Board", "scramble", "initial_state", "puzzle", "state", "cells"];
const GOALS: [&str; 5] = ["goal", "Target", "final", "end_state", "goalBoard"];

/// Another column's name, and its value in the nth row.
type Extra = (&'static str, fn(usize) -> String);

const EXTRAS: [Extra; 8] = [
    ("id", |row| row.to_string()),
    ("ticket", |row| format!("#{row}")),
    ("name", |row| ["Ann", "Bob Li", "O'Neil"][row % 3].into()),
    ("note", |row| ["a, \"b\"", "", "two\nlines"][row % 3].into()),
    ("solvable", |_| "True".into()),
    ("date", |row| format!("2024-01-1{row}")),
    ("seconds", |row| format!("0.12{row}")),
    ("end_time", |row| format!("176668700{row}")),
];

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

fn sheet(random: &mut Random) -> Sheet {
    let rows = 2 + random.below(3);
    let has_goal = random.below(3) > 0;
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
    let count = random.pick(&[1, 1, 1, 3, 9]);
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
    for (name, value) in EXTRAS.into_iter().filter(|_| random.below(4) == 0) {
        parts.push((vec![name.into()], (0..rows).map(|row| vec![value(row)]).collect()));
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
    Delimited { delimiter: &'static str, line_end: &'static str, quotes_all: bool },
    JsonLines,
    JsonArray,
    IndentedJson,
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
            Dialect::Delimited { delimiter, line_end, quotes_all } => {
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
                [&self.names].into_iter().chain(&self.rows).map(line).collect()
            }
        }
    }
}

#[test]
fn a_damaged_field_gives_the_right_answers_an_error_or_a_note_on_its_column() {
    let sandbox = Sandbox::new();
    let mut random = Random(12);
    let mut wrong = Vec::new();
    for _ in 0..60 {
        let mut sheet = sheet(&mut random);
        let delimited = Dialect::Delimited {
            delimiter: random.pick(&[",", ";", "\t", "|"]),
            line_end: random.pick(&["\n", "\r\n"]),
            quotes_all: random.below(4) == 0,
        };
        let dialect = random.pick(&[
            delimited,
            delimited,
            delimited,
            Dialect::JsonLines,
            Dialect::JsonArray,
            Dialect::IndentedJson,
        ]);
        let clean = sandbox.run("query", sheet.write(dialect));
        if (&clean.out, &*clean.err) != (&sheet.answers, "") {
            wrong.push(format!("{:?}: {clean:?}", sheet.write(dialect)));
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
            // Columns that hold one board are named by their stem.
            let stem = sheet.names[column].trim_end_matches(|char: char| char.is_ascii_digit());
            let is_noted = ran
                .err
                .lines()
                .any(|line| line.starts_with("note: ") && line.contains(&format!("\"{stem}")));
            let is_fine = match ran.status {
                Some(0) => ran.out == sheet.answers || is_noted,
                status => {
                    status == Some(1)
                        && (sheet.answers.starts_with(&ran.out) || ran.err.contains(stem))
                }
            };
            wrong.extend((!is_fine).then(|| format!("{input:?}: {ran:?}")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
