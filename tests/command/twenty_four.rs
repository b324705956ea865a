//! The 24-puzzle. Its table takes 300 MB, so that is made only on request.

use std::io::{Seek, SeekFrom, Write};

use sha2::{Digest, Sha256};

use crate::{
    oracle::{Random, ida_star, ida_star_solutions, neighbours},
    sandbox::Sandbox,
};

/// As `docs/format.md` has them.
const HEADER: &[u8] = b"TILEBASE\x03\0\0\0\x05\x05\x01\0\0\0\0\0";
const FILE_LEN: u64 = 297_055_316;
const SHA_256: &str = "96107944ccf0fd68ad95edd67401361057f91a74bf02a014d960a3fdd60d7cb5";
const WORKED: &str = "query 1 8 9 2 5/6 12 7 4 10/11 16 3 14 15/13 0 17 19 20/21 22 18 23 24";
const WORKED_OFFSET: usize = 183_973_041;

#[test]
fn a_cut_or_wrong_file_is_refused() {
    let sandbox = Sandbox::new();
    for (version, len, words) in [
        (3, FILE_LEN - 1, "truncated: expected 297055316 bytes"),
        (3, FILE_LEN + 1, "should end after"),
        (3, FILE_LEN, "checksums are not those of"),
        (2, FILE_LEN, "header"),
        (4, FILE_LEN, "newer"),
    ] {
        let fields = [&HEADER[..8], &[version], &HEADER[9..]].concat();
        sandbox.write("5x5.tbl", [&fields[..], &crc32fast::hash(&fields).to_le_bytes()].concat());
        sandbox.open_to_damage("5x5.tbl").set_len(len).unwrap();
        sandbox.run(WORKED, "").fails_with(words);
    }
}

#[test]
#[ignore = "builds the 5x5 table"]
fn the_real_table() {
    let sandbox = Sandbox::new();
    sandbox.run("generate 5x5 --threads 3", "").ok();
    let file = sandbox.read("5x5.tbl");
    assert_eq!(format!("{:x}", Sha256::digest(&file)), SHA_256);
    assert!(sandbox.run("info 5x5", "").ok().contains("version 3, 297055316 bytes"));
    every_goal_agrees_with_ida_star(&sandbox);
    a_long_search_goes_one_way_on_any_threads(&sandbox);

    sandbox.run(WORKED, "").ok();
    let mut damaged = sandbox.open_to_damage("5x5.tbl");
    damaged.seek(SeekFrom::Start(WORKED_OFFSET as u64)).unwrap();
    damaged.write_all(&[!file[WORKED_OFFSET]]).unwrap();
    sandbox.run(WORKED, "").fails_with("fails its checksum");
    sandbox.run("verify 5x5", "").fails_with("fails its checksum");
}

fn spelt(board: &[u8]) -> String {
    board.iter().map(|tile| format!("{tile} ")).collect()
}

/// A goal with its blank on `blank`, and where a random walk from there ends.
fn walk(random: &mut Random, blank: usize, moves: usize) -> (Vec<u8>, Vec<u8>) {
    let goal = random.board_with_blank_at(25, blank);
    let start = (0..moves).fold(goal.clone(), |board, _| {
        let mut next = neighbours(&board, 5);
        next.swap_remove(random.below(next.len())).1
    });
    (start, goal)
}

fn every_goal_agrees_with_ida_star(sandbox: &Sandbox) {
    let (mut random, mut pairs, mut solved) = (Random(24), String::new(), Vec::new());
    for blank in (0..25).cycle().take(50) {
        let (start, goal) = walk(&mut random, blank, 50 + blank);
        solved.push(ida_star_solutions(&start, &goal, 5, ida_star(&start, &goal, 5)));
        pairs += &format!("{}{}\n", spelt(&start), spelt(&goal));
    }
    let agrees = |args: &str, answer: &dyn Fn(&[String]) -> String| {
        let expected: String = solved.iter().map(|solutions| answer(solutions) + "\n").collect();
        assert_eq!(sandbox.run(args, &pairs).ok(), expected, "{args}");
    };
    agrees("query", &|solutions| solutions[0].len().to_string());
    agrees("solve", &|solutions| solutions[0].clone());
    agrees("solve --count", &|solutions| solutions.len().to_string());
}

/// The bounds of a search that meets its limit show any difference in the way that it went.
fn a_long_search_goes_one_way_on_any_threads(sandbox: &Sandbox) {
    let mut random = Random(25);
    for moves in [300, 400, 500, 5000] {
        let (start, goal) = walk(&mut random, moves % 23, moves);
        let [one, three] = [1, 3].map(|threads| {
            let args =
                format!("solve --bounds --format jsonl --max-nodes 3000000 --threads {threads}");
            sandbox.run(&args, spelt(&start) + &spelt(&goal)).ok()
        });
        assert_eq!(one, three);
    }
}
