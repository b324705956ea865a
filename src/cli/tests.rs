//! The fast path, the blocks and the threads are optimisations only: none may change the output.

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use super::in_memory::run_every_way;
use crate::{Board, Size, Table, oracle::Random};

/// In a template, `a` takes the start's next cell and `b` the goal's.
const TEXT: [&str; 11] = [
    "aaaaaaaaa bbbbbbbbb\n",
    "aaaaaaaaa,bbbbbbbbb\r\n",
    "aaaaaaaaa\n",
    "aaaaaaaaa\r",
    "a a a a a a a a a\n",
    "a,a,a,a,a,a,a,a,a,b,b,b,b,b,b,b,b,b\n",
    "[[a, a, a], [a, a, a], [a, a, a]] [[b, b, b], [b, b, b], [b, b, b]]\n",
    "aaa/aaa/aaa\tbbb/bbb/bbb\n",
    "a a a\na a a\na a a\n\n",
    "aaa\r\naaa\r\naaa\r\n",
    "aaaaaaaaa\nbbbbbbbbb\n",
];
const CSV: [&str; 3] = [
    "ok,aaaaaaaaa,bbbbbbbbb\n",
    "\"two\nlines\",aaaaaaaaa,\r\n",
    "\"\"\"\",\"a,a,a,a,a,a,a,a,a\",bbbbbbbbb\n",
];
const JSON: [&str; 3] = [
    "{\"s\": \"aaaaaaaaa\", \"end\": \"bbbbbbbbb\"}\n",
    "{\"s\":\"aaaaaaaaa\"}\r\n",
    "{\"end\": \"bbbbbbbbb\", \"s\": \"a a a a a a a a a\"}\n",
];

/// Records in one spelling, and how it writes the blank.
type Stretch = (&'static str, char, usize);

fn stretches(templates: &'static [&'static str]) -> impl Strategy<Value = Vec<Stretch>> {
    prop::collection::vec(
        (select(templates), select(&['0', '0', 'x', '.', '9', '#', '-'][..]), 1..200_usize),
        1..5,
    )
}

/// The text, and the answers that `query` owes without `--pairs`.
fn write(stretches: &[Stretch], random: &mut Random) -> (String, String) {
    let (mut text, mut answers) = (String::new(), String::new());
    for &(template, blank, records) in stretches {
        for _ in 0..records {
            let [start, goal] =
                [(); 2].map(|()| Board::new(Size::default(), &random.board(9)).unwrap());
            let mut cells = [start.cells().iter(), goal.cells().iter()];
            text.extend(template.chars().map(|mark| {
                match "ab".find(mark).and_then(|board| cells[board].next()) {
                    Some(0) => blank,
                    Some(tile) => char::from(b'0' + tile),
                    None => mark,
                }
            }));
            let solved = Board::solved(Size::default());
            let pairs = match template {
                _ if template.contains("\nb") => vec![(start, solved), (goal, solved)],
                _ if template.contains('b') => vec![(start, goal)],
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

fn inputs() -> impl Strategy<Value = (String, String)> {
    let kinds = prop_oneof![
        3 => (Just(""), stretches(&TEXT)),
        1 => (Just("note,start,goal\n"), stretches(&CSV)),
        1 => (Just(""), stretches(&JSON)),
    ];
    (kinds, any::<u64>()).prop_map(|((header, stretches), seed)| {
        let (text, answers) = write(&stretches, &mut Random(seed));
        (header.to_owned() + &text, answers)
    })
}

fn block_lens() -> impl Strategy<Value = usize> {
    prop_oneof![1 => 1..40_usize, 3 => 200..6000_usize]
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn spellings_that_change_mid_file_get_the_right_answers((text, answers) in inputs(), block_len in block_lens(), threads in 1..5_usize) {
        prop_assert_eq!(run_every_way(&["query"], text.as_bytes(), block_len, threads), (0, answers, String::new()));
    }

    #[test]
    fn damaged_input_gets_one_outcome_however_it_is_read(
        (text, _) in inputs(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), select(&b"\n\r \",#.0159xo\xff{"[..]), 0..3_usize), 0..6),
        command in select(&["query", "query", "query", "hint", "check"][..]),
        options in prop::sample::subsequence(&["--keep-going", "--pairs", "--restore-zeros", "--goal=123804765"][..], 0..3),
        format in select(&["text", "text", "text", "csv", "jsonl"][..]),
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
fn cut_utf16_ends_alike_in_blocks_of_any_length() {
    for block_len in 1..6 {
        let (status, ..) =
            run_every_way(&["query", "--start-col=2"], b"\xfe\xff\x03=\xff", block_len, 1);
        assert_eq!(status, 1);
    }
}
