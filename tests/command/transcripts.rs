//! Runs every `console` block of the manual and the snapshots, and compares what it prints.

use std::{fs, path::PathBuf};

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
            replayed += line;
            match shown.split_last() {
                Some((&AND_SO_ON, kept)) => replayed
                    .extend(ran.out.split_inclusive('\n').take(kept.len()).chain([AND_SO_ON])),
                _ => replayed += &ran.out,
            }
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

/// Those in `sh` blocks need a checkout, or time, so the CI scripts run them.
#[test]
fn every_other_command_in_the_manual_is_run_by_ci() {
    let scripts = fs::read_dir(".ci")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["web/README.md".into()]);
    let scripts: String = scripts.map(|path| fs::read_to_string(path).unwrap()).collect();
    for page in manual().iter().map(|page| fs::read_to_string(page).unwrap()) {
        for line in page
            .split("```sh\n")
            .skip(1)
            .flat_map(|piece| piece.split_once("```").unwrap().0.lines())
        {
            let command = line.split(" #").next().unwrap().trim_end();
            assert!(scripts.contains(command), "{command}");
        }
    }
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
        // The tests of twelve cells generate that table.
        for example in help
            .split_once("Examples:\n")
            .unwrap()
            .1
            .lines()
            .filter(|example| !example.contains("3x4"))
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
