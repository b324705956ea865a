//! The five rules of reading, the flags that settle a guess, and every size in every form.

use std::fs;

use serde_json::json;

use crate::sandbox::{Ran, Sandbox};

/// Whether stderr has the note or error that `said` gives, or nothing but `check`'s summary.
fn says(ran: &Ran, said: &str) -> bool {
    match said.split_once(": ") {
        Some(("note", words)) => {
            ran.status == Some(0) && ran.err.contains("note: ") && ran.err.contains(words)
        }
        Some((_, words)) => ran.status == Some(1) && ran.err.contains(words),
        None => ran.status == Some(0) && ran.err.lines().all(|line| line.contains(" optimal, ")),
    }
}

#[test]
fn each_rule_holds_with_either_line_ending() {
    let sandbox = Sandbox::new();
    let cases = ["reading", "columns"]
        .map(|name| fs::read_to_string(format!("tests/data/{name}.tsv")).unwrap())
        .concat();
    let mut wrong = Vec::new();
    for case in cases.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let mut fields = case.split('\t');
        let [args, input, answers, said] = [(); 4].map(|()| fields.next().unwrap_or_default());
        let input = input.replace('⇥', "\t");
        let inputs = [input.replace('⏎', "\n"), input.replace('⏎', "\r\n") + "\r\n"];
        let is_right =
            |ran: &Ran| ran.out.lines().collect::<Vec<_>>().join(";") == answers && says(ran, said);
        let fault = inputs.iter().map(|input| sandbox.run(args, input)).find(|ran| !is_right(ran));
        wrong.extend(fault.map(|ran| format!("{case}\n    {ran:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// One board in each form that shows its size, and then in those that show it only if it is square.
fn forms(cells: &[usize], cols: usize) -> [Vec<String>; 2] {
    let join = |cells: &[usize], between: &str| {
        cells.iter().map(usize::to_string).collect::<Vec<_>>().join(between)
    };
    let grid = |between: &str, row_end: &str| {
        cells.chunks(cols).map(|row| join(row, between)).collect::<Vec<_>>().join(row_end)
    };
    let rows: Vec<&[usize]> = cells.chunks(cols).collect();
    let indented = |value| serde_json::to_string_pretty(&value).unwrap();
    let names: Vec<String> = (0..cells.len()).map(|cell| format!("p{cell}")).collect();
    let shaped = vec![
        grid(" ", "/"),
        grid(" ", "\n"),
        grid(",", "\n\n"),
        grid("-", "\n"),
        format!("{} {cols}\n{}", rows.len(), grid("\t", "\n")),
        format!("{}x{cols}\n{}", rows.len(), join(cells, " ")),
        format!("A =\n\n{}\n", grid("  ", "\n")),
        format!("Start: {0}\nGoal: {0}", grid(" ", "; ")),
        format!("[[{}]]", grid(" ", "]\n [")),
        format!("| {} |", grid(" | ", " |\n+---+\n| ")).replace(" 0 ", "   "),
        format!("id,board\n1,{}", grid(" ", "/")),
        json!({"id": 1, "cells": rows}).to_string(),
        indented(json!([{"start": rows}])),
        indented(json!([rows, rows])),
        json!([rows, rows, rows]).to_string(),
    ];
    let flat = vec![
        join(cells, " "),
        format!("{0},{0}", join(cells, ",")),
        format!("{cols}\n{}", grid(" ", "\n")),
        format!("Case 1: {cells:?}"),
        format!("id,{}\n1,{}", names.join(","), join(cells, ",")),
        format!("ann\t{}", join(cells, " ")),
        format!("7,{}", join(cells, " ")),
        indented(json!(cells)),
    ];
    [shaped, flat]
}

#[test]
fn a_size_is_found_or_refused_in_every_form() {
    let sandbox = Sandbox::new();
    let mut wrong = Vec::new();
    for (rows, cols) in [(3, 4), (4, 3), (2, 7), (4, 4), (5, 4), (9, 9), (16, 16), (2, 65)] {
        let solved: Vec<usize> = (1..rows * cols).chain([0]).collect();
        for cells in [solved.clone(), solved.into_iter().rev().collect()] {
            let [shaped, flat] = forms(&cells, cols);
            let expected = match cols {
                ..=64 => format!("start:     {}\n", shaped[0]),
                _ => format!("{rows}x{cols} is too large"),
            };
            for input in shaped.iter().chain(flat.iter().filter(|_| rows == cols)) {
                let ran = sandbox.run("query --explain --max-nodes 1", input);
                wrong.extend(
                    (!ran.err.contains(&expected))
                        .then(|| format!("{:?}: {:?}", &input[..input.len().min(60)], ran.err)),
                );
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_goal_file_is_read_as_any_input_is() {
    let sandbox = Sandbox::new();
    for goal in [
        "3\n0 1 2\n3 4 5\n6 7 8\n",
        "Goal: E12345678",
        "Goal:\n012345678",
        "id,goal\n1,012345678",
        "{\"target\": \"012345678\"}",
    ] {
        sandbox.write("goal", goal);
        let ran = sandbox.run("query --goal-file goal --blank E", "425730168");
        assert_eq!((&*ran.out, &*ran.err), ("13\n", ""), "{goal}");
    }
    sandbox.write("goal", "1 2 3/4 0 5");
    assert_eq!(sandbox.run("query --goal-file goal", "412503").ok(), "6\n");

    for (goal, cause) in [
        ("", "goal holds no board"),
        ("012345678 012345678", "more than one"),
        ("012345678\n012345678", "more than one"),
        ("# mine\n012\n345\n677", "goal, line 4: tile 7"),
    ] {
        sandbox.write("goal", goal);
        sandbox.run("query --goal-file goal", "425730168").fails_with(cause);
    }
    sandbox.run("query --goal-file absent", "").fails_with("cannot read absent");
}

#[test]
fn flags_that_cannot_hold_are_wrong_usage() {
    let sandbox = Sandbox::new();
    for args in [
        "query --header --no-header",
        "query --goal 123456780 --goal-file goal",
        "query --blank 5",
        "query --blank a,b",
        "check --whole --moves-col 2",
        "query -z 123456780",
        "query --pair 123456780",
    ] {
        assert_eq!(sandbox.run(args, "123456780").status, Some(2), "{args}");
    }
}

#[test]
fn an_argument_may_begin_with_its_blank() {
    for board in ["- 2 5 7 3 8 6 1 4", "-25/738/614", "-1,2,5,7,3,8,6,1,4"] {
        let output =
            Sandbox::new().command("query").args([board, "--threads", "1"]).output().unwrap();
        assert_eq!(Ran::from(output).ok(), "18\n");
    }
}

#[test]
fn two_unreachable_boards_suggest_another_goal() {
    let sandbox = Sandbox::new();
    let unreachable = |count: usize| "213456780\n".repeat(count);
    for command in ["query", "solve", "hint", "check"] {
        let has_note = |input: String| sandbox.run(command, input).err.contains("--column-major");
        assert!(has_note(unreachable(2)) && has_note(unreachable(30_000)), "{command}");
        assert!(
            !has_note(unreachable(1)) && !has_note(unreachable(30_000) + "123456780"),
            "{command}"
        );
    }
}

#[test]
fn a_table_with_no_header_keeps_its_line_endings() {
    let ran = Sandbox::new().run("query --format csv", "ann,425730168\r\nbob,025738614\r\n");
    assert_eq!(ran.ok(), "ann,425730168,19\r\nbob,025738614,18\r\n");
}

#[test]
fn skipped_text_is_no_part_of_a_record() {
    let sandbox = Sandbox::new();
    let log = format!("{}\n", "still thinking ".repeat(5_000)).repeat(16);
    for (command, input, answers) in [
        ("query", format!("Start: 425730168\n{log}"), "19\n"),
        ("query", format!("Start: 425730168\n{log}Goal: 012345678\n"), "13\n"),
        ("check", format!("123456078\n{log}rr\n"), "optimal 2 2\n"),
    ] {
        let ran = sandbox.run(&format!("{command} --skip-text"), input);
        assert!(ran.out == answers && ran.err.contains("16 lines of text"), "{ran:?}");
    }
}
