//! Runs every `console` block of the manual and the snapshots, and compares what it prints.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{sandbox::Sandbox, snapshot};

/// Stands for the rest of a long output.
const AND_SO_ON: &str = "…\n";

fn pages_in(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn manual() -> Vec<PathBuf> {
    [pages_in("docs"), vec!["README.md".into()]].concat()
}

/// The page, with each command's real output in place of the one shown.
fn replay(page: &str) -> String {
    let sandbox = Sandbox::new();
    let mut pieces = page.split("```console\n");
    let mut replayed = pieces.next().unwrap().to_owned();
    for (block, after) in pieces.map(|piece| piece.split_once("```").unwrap()) {
        replayed += "```console\n";
        let mut lines = block.split_inclusive('\n').peekable();
        while let Some(line) = lines.next() {
            let shown: Vec<_> =
                std::iter::from_fn(|| lines.next_if(|line| !line.starts_with("$ "))).collect();
            let ran = sandbox.shell(&format!("exec 2>&1; {}", line.strip_prefix("$ ").unwrap()));
            let printed = match shown.split_last() {
                Some((&AND_SO_ON, kept)) => {
                    ran.out.split_inclusive('\n').take(kept.len()).chain([AND_SO_ON]).collect()
                }
                _ => ran.out,
            };
            // What a seed draws is a promise, which `UPDATE_SNAPSHOTS` must not rewrite.
            if line.contains("--seed") && ran.status == Some(0) {
                assert_eq!(printed, shown.concat(), "{line}");
            }
            replayed.extend([line, &printed]);
            if ran.status != Some(0) {
                replayed += &format!("[exit status {}]\n", ran.status.unwrap());
            }
        }
        replayed.extend(["```", after]);
    }
    replayed
}

#[test]
fn the_manual_shows_what_the_command_prints() {
    for page in manual() {
        snapshot::assert_matches(&page, &replay(&fs::read_to_string(&page).unwrap()));
    }
}

#[test]
fn output_matches_the_snapshots() {
    for page in pages_in("tests/snapshots") {
        snapshot::assert_matches(&page, &replay(&fs::read_to_string(&page).unwrap()));
    }
}

/// The commands of a shell script, without comments, or the variables that are set for them.
fn commands_in(script: &str) -> Vec<String> {
    let is_variable = |word: &&str| word.starts_with(char::is_uppercase) && word.contains('=');
    let script = script.replace("\\\n", "");
    let lines = script.lines().map(|line| line.split('#').next().unwrap());
    let commands = lines.flat_map(|line| line.split("<(")).map(|text| text.trim_end_matches(')'));
    let words = commands.map(|text| text.split_whitespace().skip_while(is_variable));
    words.map(|words| words.collect::<Vec<_>>().join(" ")).collect()
}

/// The commands of `.ci/run`'s steps, each of which is a function there or a script beside it.
fn commands_of_ci() -> Vec<String> {
    let run = fs::read_to_string(".ci/run").unwrap();
    let lanes = run.lines().filter_map(|line| line.strip_prefix("steps "));
    let steps = lanes.flat_map(|lane| lane.split(['>', '&']).next().unwrap().split_whitespace());
    let body = |step: &str| match run.split_once(&format!("\n{step}() {{\n")) {
        Some((_, rest)) => rest.split_once("\n}").unwrap().0.to_owned(),
        None => fs::read_to_string(step).unwrap(),
    };
    steps.flat_map(|step| commands_in(&body(step))).collect()
}

fn sh_commands(page: impl AsRef<Path>) -> Vec<String> {
    let page = fs::read_to_string(page).unwrap();
    let blocks = page.split("```sh\n").skip(1).map(|piece| piece.split_once("```").unwrap().0);
    blocks.flat_map(commands_in).collect()
}

/// Those in `sh` blocks need a checkout, or time, so the CI scripts run them.
#[test]
fn every_other_command_in_the_manual_is_run_by_ci() {
    let mut run = commands_of_ci();
    // The page's tests start their server with whatever its README gives first.
    run.push(sh_commands("web/README.md").remove(0));
    for command in manual().into_iter().flat_map(sh_commands) {
        // The whole benchmark would take too long.
        let is_shortened = |ran: &str| ran.starts_with(&command) && ran.contains(" --quick");
        assert!(run.iter().any(|ran| *ran == command || is_shortened(ran)), "{command}");
    }
}

#[test]
fn a_mention_is_not_a_command() {
    let script = "# cargo test\necho cargo test # cargo test\n  A=1 cargo test \\\n --lib\n";
    assert_eq!(commands_in(script), ["", "echo cargo test", "cargo test --lib"]);
}

#[test]
fn every_example_in_the_help_works() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", "283104765\n");
    sandbox.write("boards.csv", "id,board\n1,283104765\n");
    sandbox.write("answers.csv", "board,answer\n123456078,rr\n");
    let subcommands = [
        "",
        "query",
        "solve",
        "hint",
        "check",
        "sample",
        "generate",
        "info",
        "verify",
        "completions",
        "man",
    ];
    for help in subcommands.map(|name| sandbox.run(&format!("{name} --help"), "").ok()) {
        // The tests of the 15-puzzle generate that table.
        for example in help
            .split_once("Examples:\n")
            .unwrap()
            .1
            .lines()
            .filter(|example| !example.contains("4x4"))
        {
            sandbox.shell(example).ok();
        }
    }
}

#[test]
fn the_manual_shows_the_rust_example_as_it_is() {
    let example = include_str!("../../examples/distance.rs").split_once("\n\n").unwrap().1;
    assert!(include_str!("../../docs/embedding.md").contains(example));
}
