//! The two largest tables. They take a gigabyte each, so these tests run only on request.

use std::io::{Seek, SeekFrom, Write};

use tilebase::{Board, Size, Tablebase, rank};

use crate::{
    oracle::{Random, ida_star, neighbours},
    reference,
    sandbox::Sandbox,
};

fn generated(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("sample --size {name} --distance 9"), "")
        .fails_with(&format!("tilebase generate {name}"));
    sandbox.run(&format!("generate {name}"), "").ok();
    let file = sandbox.read(&format!("{name}.tbl"));
    let tablebase = Tablebase::in_folder(sandbox.path(""));
    for (goal, histogram) in reference::check_sections(name, &file) {
        assert_eq!(
            tablebase.histogram(&Board::new(name.parse().unwrap(), &goal).unwrap()).unwrap(),
            histogram
        );
    }
    sandbox.run(&format!("verify {name}"), "").ok();
    sandbox
}

/// Starts are random walks from their goals, which keeps IDA* quick.
fn agrees_with_ida_star(sandbox: &Sandbox, size: Size) {
    let (mut random, mut pairs, mut expected) = (Random(13), String::new(), String::new());
    for blank in (0..size.cells()).cycle().take(48) {
        let goal = random.board_with_blank_at(size.cells(), blank);
        let start = (0..200 + blank).fold(goal.clone(), |board, _| {
            let mut next = neighbours(&board, size.cols());
            next.swap_remove(random.below(next.len())).1
        });
        expected += &format!("{}\n", ida_star(&start, &goal, size.cols()));
        pairs += &format!(
            "{} {}\n",
            Board::new(size, &start).unwrap(),
            Board::new(size, &goal).unwrap()
        );
    }
    assert_eq!(sandbox.run("query", &pairs).ok(), expected, "{size}");
    let solved = sandbox.run("solve --format csv", &pairs).ok();
    assert!(sandbox.run("check", solved).err.starts_with("48 answers: 48 optimal"));
}

#[test]
#[ignore = "builds a gigabyte table"]
fn three_by_four() {
    let sandbox = generated("3x4");
    ["3x4", "4x3"].iter().for_each(|size| agrees_with_ida_star(&sandbox, size.parse().unwrap()));

    // A query checks the blocks that it reads, and no others.
    let (start, goal): (Board, _) =
        ("1 2 3 4/5 6 7 8/9 10 0 11".parse().unwrap(), Board::solved("3x4".parse().unwrap()));
    let mut file = sandbox.open_to_damage("3x4.tbl");
    file.seek(SeekFrom::Start(64 + rank(&start, &goal).unwrap().unwrap() as u64)).unwrap();
    file.write_all(&[9]).unwrap();
    let ran = sandbox.run("query --keep-going", format!("{goal}\n{start}\n{goal}\n"));
    ran.fails_with("fails its checksum");
    assert_eq!(ran.out, "0\n");
    sandbox.run("verify 3x4", "").fails_with("fails its checksum");
}

#[test]
#[ignore = "builds a gigabyte table"]
fn two_by_six() {
    let sandbox = generated("2x6");
    ["2x6", "6x2"].iter().for_each(|size| agrees_with_ida_star(&sandbox, size.parse().unwrap()));
    let farthest =
        sandbox.run("sample --size 6x2 --all --distance 80 --format jsonl --solution", "").ok();
    assert_eq!(sandbox.run("check", farthest).ok(), "optimal 80 80\n".repeat(2));
}
