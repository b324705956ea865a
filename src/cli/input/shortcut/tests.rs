//! Holds each kind of shortcut to the general reader, with every byte in every place.

use super::{Echo, Example, Shortcut, Squeezed};
use crate::{
    Board, Notation,
    cli::input::{Cursor, Dialect, Lead, Options, Sniffer, Step},
};

/// A header, if any, and a record. Those that have moves end in `rdlu`, or call them `moves`.
const FILES: [(&str, &str); 22] = [
    ("", "425730168 123804765\n"),
    ("", "42573x168\r\n"),
    ("", "425739168,123894765\n"),
    ("", "4 2 5 7 3 . 1 6 8\n"),
    ("", "[[4, 2, 5], [7, 3, 0], [1, 6, 8]] [[1, 2, 3], [8, 0, 4], [7, 6, 5]]\n"),
    ("", "425/730/168\t123/804/765\n"),
    ("", "4 2 5\n7 3 0\n1 6 8\n"),
    ("", "4 2 5 11/7 3 0 9/10 1 6 8\n"),
    ("", "[[4, 2, 5, 11], [7, 3, 0, 9], [10, 1, 6, 8]] 1 2 3 4/5 6 7 8/9 10 11 0\n"),
    ("", "425730168 rdlu\n"),
    ("", "425730168 123804765 rdlu\n"),
    ("id,start,goal\n", "17,425730168,123804765\n"),
    ("goal;name;start\r\n", "123804765;Ann B.;425730168\r\n"),
    ("id\tboard\tnote\n", "17\t425730168\t\"a, b\"\n"),
    ("id,board\n", "17,\"4,2,5,7,3,0,1,6,8\"\n"),
    ("id,a,b,c,d,e,f,g,h,i\n", "17,4,2,5,7,3,0,1,6,8\n"),
    ("id,board\n", "17,4 2 5 11/7 3 0 9/10 1 6 8\n"),
    ("board,moves,id\n", "425730168,\"up, left\",17\n"),
    ("", "{\"id\":17,\"start\":\"425730168\",\"goal\":\"123804765\"}\n"),
    ("", "{\"s\": [4, 2, 5, 7, 3, 0, 1, 6, 8], \"name\": \"Ann\", \"ok\": true}\n"),
    ("", "{\"at\": {\"x1\": -1.25, \"y\": [10, 2e10]}, \"s\": \"425730168\"}\r\n"),
    ("", "{\"moves\": \"up, left\", \"s\": \"425730168\"}\n"),
];

fn learn(header: &str, record: &str) -> (Dialect, Shortcut) {
    let file = [header, &record.repeat(3)].concat();
    let has_moves = file.contains("rdlu") || file.contains("moves");
    let options =
        Options { moves: has_moves.then(|| Notation::Blank.into()), ..Options::default() };
    let Ok(Lead::Records(dialect)) =
        Sniffer { options, ..Sniffer::default() }.next(&mut Cursor::new(file.as_bytes(), true))
    else {
        panic!("{file:?} is not read")
    };
    let goal = Board::solved(dialect.options.shape().unwrap().size().unwrap());
    let shortcut = Example { dialect: &dialect, text: record.as_bytes(), goal }
        .learn(|_| Some(Echo::default()));
    (*dialect, shortcut.unwrap_or_else(|| panic!("{record:?} has no shortcut")))
}

/// Whether the shortcut takes the first record of `text`. If it does, the reader must make the same of it.
fn takes(dialect: &Dialect, shortcut: &Shortcut, text: &[u8]) -> bool {
    let mut squeezed = Squeezed::default();
    let (taken, ends) = shortcut.read(text, 1, &mut squeezed);
    let Some(Ok(pair)) = (!taken.pairs.is_empty()).then(|| taken.pairs.get(0)) else {
        return false;
    };
    let shown = text.escape_ascii();
    let mut reader = dialect.reader();
    let mut cursor = Cursor::new(text, true);
    let Ok(Some(Step { record: Ok(record), .. })) = reader.next(&mut cursor) else {
        panic!("the reader refuses {shown}")
    };
    let start = Board::of(&record.start).unwrap();
    let goal = record.goal.map_or(Board::solved(start.size()), |goal| Board::of(&goal).unwrap());
    assert_eq!(
        (cursor.offset(), (start, goal), record.moves.as_deref().unwrap_or_default()),
        (ends.after(1), pair, taken.moves.get(0).unwrap_or_default()),
        "{shown}"
    );
    true
}

#[test]
fn a_shortcut_takes_only_what_the_reader_reads_alike() {
    for (header, record) in FILES {
        let (dialect, shortcut) = learn(header, record);
        let text = record.repeat(12).into_bytes();
        assert!(takes(&dialect, &shortcut, &text), "{record:?}");
        for at in 0..record.len() {
            let changes = (0..=u8::MAX).flat_map(|byte| [(0, vec![byte]), (1, vec![byte])]);
            let words = ["", "# ", "[\"\\u0041\"]", "[\\\\]", "123456780", "\"\"", "10", "11"];
            let words = words.into_iter().flat_map(|word| [0, 1, 2].map(|len| (len, word.into())));
            for (replaced, new) in changes.chain(words) {
                let mut changed = text.clone();
                changed.splice(at..at + replaced, new);
                takes(&dialect, &shortcut, &changed);
            }
        }
    }
}

#[test]
fn a_shortcut_takes_fields_of_any_length() {
    let long = "and so on ".repeat(20);
    for (header, example, others) in [
        (
            "id,board,note\n",
            "17,425730168,a\n",
            ["1234567,025738614,\n".into(), format!(",025738614,\"{long},\"\n")],
        ),
        (
            "",
            "{\"id\":17,\"s\":\"425730168\",\"note\":\"a\"}\n",
            [
                "{\"id\":0,\"s\":\"025738614\",\"note\":\"\"}\n".into(),
                format!(
                    "{{\"id\":123456789012345678901,\"s\":\"025738614\",\"note\":\"{long}é\"}}\n"
                ),
            ],
        ),
        (
            "",
            "425730168 rdlu\n",
            ["025738614 R\n".into(), format!("025738614 {}\n", "ud".repeat(40))],
        ),
        (
            "",
            "4 2 5 11/7 3 0 9/10 1 6 8\n",
            ["10 11 1 0/2 3 4 5/6 7 8 9\n".into(), "0 1 2 3/4 5 6 7/8 9 11 10\n".into()],
        ),
    ] {
        let (dialect, shortcut) = learn(header, example);
        for other in others {
            assert!(takes(&dialect, &shortcut, other.repeat(12).as_bytes()), "{other:?}");
        }
    }
}
