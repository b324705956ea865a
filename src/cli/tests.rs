//! The shortcut, batches, blocks and threads are optimisations only: none may change the output.

use std::ops::Range;

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use super::in_memory::run_every_way;
use crate::{Board, Size, Table, oracle::Random};

/// In a template, `A` takes the start's next cell and `B` the goal's. `N` is a number, `W` is any
/// words, and `M` is moves.
const TEXT: [&str; 11] = [
    "AAAAAAAAA BBBBBBBBB\n",
    "AAAAAAAAA,BBBBBBBBB\r\n",
    "AAAAAAAAA\n",
    "AAAAAAAAA\r",
    "A A A A A A A A A\n",
    "A,A,A,A,A,A,A,A,A,B,B,B,B,B,B,B,B,B\n",
    "[[A, A, A], [A, A, A], [A, A, A]] [[B, B, B], [B, B, B], [B, B, B]]\n",
    "AAA/AAA/AAA\tBBB/BBB/BBB\n",
    "A A A\nA A A\nA A A\n\n",
    "AAA\r\nAAA\r\nAAA\r\n",
    "AAAAAAAAA\nBBBBBBBBB\n",
];
const TEXT_WITH_MOVES: [&str; 3] =
    ["AAAAAAAAA M\n", "AAAAAAAAA BBBBBBBBB,M\r\n", "A A A/A A A/A A A moves: M\n"];
const CSV: [&str; 6] = [
    "ok,AAAAAAAAA,BBBBBBBBB,M,\n",
    "N,AAAAAAAAA,BBBBBBBBB,M,W\n",
    "W,AAAAAAAAA,BBBBBBBBB,\"M\",\"W, W\"\r\n",
    "N,AAAAAAAAA,BBBBBBBBB,M,N\n",
    "\"two\nlines\",AAAAAAAAA,BBBBBBBBB\r\n",
    "\"\"\"\",\"A,A,A,A,A,A,A,A,A\",BBBBBBBBB,M\n",
];
const JSON: [&str; 4] = [
    "{\"s\": \"AAAAAAAAA\", \"end\": \"BBBBBBBBB\", \"moves\": \"M\"}\n",
    "{\"end\": \"BBBBBBBBB\", \"s\": \"A A A A A A A A A\", \"moves\": \"M\"}\n",
    "{\"id\":N,\"s\":\"AAAAAAAAA\",\"end\":\"BBBBBBBBB\",\"moves\":\"M\",\"note\":\"W\"}\n",
    "{\"moves\":\"M\",\"end\":\"BBBBBBBBB\",\"hint\":null,\"s\":\"AAAAAAAAA\"}\n",
];
const JSON_STARTS: [&str; 2] = [
    "{\"s\":\"AAAAAAAAA\",\"moves\":\"M\"}\r\n",
    "{\"at\":{\"x\":-N.N,\"y\":[N,N]},\"s\":\"AAAAAAAAA\",\"moves\":\"M\",\"distance\":N}\n",
];

/// Records in one spelling, and how it writes the blank. A file of just two boards has its own rules.
type Stretch = (&'static str, char, usize);

fn stretches(templates: &'static [&'static str]) -> impl Strategy<Value = Vec<Stretch>> {
    prop::collection::vec(
        (select(templates), select(&['0', '0', 'x', '.', '9', '#', '-'][..]), 3..200_usize),
        1..5,
    )
}

/// The text, and the answers that `query` owes without `--pairs`.
fn write(stretches: &[Stretch], random: &mut Random) -> (String, String) {
    let (mut text, mut answers) = (String::new(), String::new());
    for &(template, blank, records) in stretches {
        // Only the first record can make the number of cells the blank.
        let blank = if blank == '9' && stretches[0].1 != '9' { '0' } else { blank };
        for _ in 0..records {
            let [start, goal] =
                [(); 2].map(|()| Board::new(Size::default(), &random.board(9)).unwrap());
            let mut cells = [start.cells().iter(), goal.cells().iter()];
            for mark in template.chars() {
                let mut some_of = |letters: &[char], lens: Range<usize>| {
                    for _ in 0..lens.start + random.below(lens.len()) {
                        text.push(letters[random.below(letters.len())]);
                    }
                };
                match mark {
                    'A' | 'B' => text.push(match cells[usize::from(mark == 'B')].next() {
                        Some(tile @ 1..) => char::from(b'0' + tile),
                        _ => blank,
                    }),
                    'N' => some_of(&['1', '7', '9'], 1..5),
                    'W' => some_of(&['a', 'b', ' ', 'é', '{', '5', '\''], 0..40),
                    'M' => some_of(&['u', 'd', 'l', 'r', 'R'], 1..25),
                    _ => text.push(mark),
                }
            }
            let solved = Board::solved(Size::default());
            let pairs = match template {
                _ if template.contains("\nB") => vec![(start, solved), (goal, solved)],
                _ if template.contains('B') => vec![(start, goal)],
                _ => vec![(start, solved)],
            };
            for (start, goal) in pairs {
                answers += &format!(
                    "{}\n",
                    Table::builtin().distance(&start, &goal).unwrap().map_or(-1, i16::from)
                );
            }
        }
    }
    (text, answers)
}

fn inputs(text: &'static [&'static str]) -> impl Strategy<Value = (String, String)> {
    let kinds = prop_oneof![
        2 => (Just(""), stretches(text)),
        1 => (Just("note,start,goal,moves,more\n"), stretches(&CSV)),
        1 => (Just(""), stretches(&JSON)),
        1 => (Just(""), stretches(&JSON_STARTS)),
    ];
    (kinds, any::<u64>()).prop_map(|((header, stretches), seed)| {
        let (text, answers) = write(&stretches, &mut Random(seed));
        (header.to_owned() + &text, answers)
    })
}

fn block_lens() -> impl Strategy<Value = usize> {
    prop_oneof![1 => 1..40_usize, 5 => 200..12_000_usize]
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn spellings_that_change_mid_file_get_the_right_answers((text, answers) in inputs(&TEXT), block_len in block_lens(), threads in 1..5_usize) {
        let (status, out, messages) = run_every_way(&["query"], text.as_bytes(), block_len, threads);
        prop_assert_eq!((status, out), (0, answers));
        prop_assert!(messages.lines().all(|line| line.contains("--column-major")), "{}", messages);
    }

    #[test]
    fn damaged_input_gets_one_outcome_however_it_is_read(
        (command, (text, _)) in prop_oneof![
            3 => (select(&["query", "query", "hint", "solve"][..]), inputs(&TEXT)),
            1 => (Just("check"), inputs(&TEXT_WITH_MOVES)),
        ],
        damage in prop::collection::vec((any::<prop::sample::Index>(), select(&b"\n\r \",#.0159xo\xff{\\\t"[..]), 0..3_usize), 0..6),
        options in prop::sample::subsequence(&["--keep-going", "--pairs", "--restore-zeros", "--size=any", "--bounds", "--goal=123804765"][..], 0..3),
        format in select(&["text", "csv", "jsonl"][..]),
        block_len in block_lens(),
        threads in 1..5_usize,
    ) {
        let mut text = text.into_bytes();
        for (place, byte, replaced) in damage {
            let at = place.index(text.len());
            text.splice(at..text.len().min(at + replaced), [byte]);
        }
        let (status, _, messages) = run_every_way(&[&[command, "--format", format], &options[..]].concat(), &text, block_len, threads);
        prop_assert_eq!(status != 0, messages.contains("error: "));
    }
}

#[test]
fn a_message_quotes_no_more_than_has_surely_arrived() {
    let too_deep = format!("[{{\"s\": {}, 1, 2, 3, 4, 5, 6, 7, 8, 9]", "[".repeat(70));
    for input in [
        "[{\"s\"; 1}, {\"s\": \"425730168\"}]",
        "[{\"s\": \"425730168\"}, {\"s\": 5}, {}]",
        &too_deep,
    ] {
        assert!(
            (1..20)
                .all(|block_len| run_every_way(&["query"], input.as_bytes(), block_len, 1).0 == 1)
        );
    }
}

#[test]
fn where_a_record_ends_never_depends_on_how_much_has_come() {
    let good = "{\"s\":\"425730168\"}\n";
    for (input, answers) in [
        ("1 2 3\n4 5 6\n7 8 0\n10 11 9\n".into(), "1\n"),
        (format!("{good}{{\"s\":\"425730168\"\n,\"t\":-1.5}}\n"), "19\n19\n"),
        (
            format!("{good}{{\"s\":1\r{good}{{\"s\":1}}}}\r").replace('\n', "\r"),
            "19\nerror\n19\nerror\n",
        ),
        (format!("{good}{{\"s\":1] 2}}\n{{\"s\":[1}}\n{good}"), "19\nerror\nerror\n19\n"),
    ] {
        for block_len in 1..12 {
            let (_, out, _) =
                run_every_way(&["query", "--keep-going"], String::as_bytes(&input), block_len, 1);
            assert_eq!(out, answers, "{input}");
        }
    }
}

#[test]
fn rows_far_longer_than_their_records_come_out_whole() {
    let names: String = (0..1000).map(|column| format!(",note {column} of many")).collect();
    let input = format!("board{names}\n{}", "425730168\n025738614\n".repeat(60));
    let (status, out, _) = run_every_way(&["query", "--format=jsonl"], input.as_bytes(), 1000, 2);
    let distances: String = out.lines().map(|row| &row[row.len() - 3..]).collect();
    assert_eq!((status, distances), (0, "19}18}".repeat(60)));
}

#[test]
fn cut_utf16_ends_alike_in_blocks_of_any_length() {
    for block_len in 1..6 {
        let (status, ..) =
            run_every_way(&["query", "--start-col=2"], b"\xfe\xff\x03=\xff", block_len, 1);
        assert_eq!(status, 1);
    }
}

#[test]
fn chosen_columns_wait_to_learn_whether_a_line_is_text() {
    let args = ["query", "--start-col=2", "--header", "--skip-text"];
    for block_len in 1..8 {
        let (_, _, messages) = run_every_way(&args, b"\x11\n\x01\x001\n\n", block_len, 1);
        assert!(messages.contains("found no board"), "{messages}");
    }
}
