//! The input files: one set of pairs, written in many ways.

use std::{
    fs::File,
    io::{BufWriter, Write},
    iter,
    path::Path,
};

use anyhow::Result;
use fastrand::Rng;

use crate::pairs::{Pairs, SEED};

#[derive(Clone, Copy)]
pub struct Spelling {
    pub name: &'static str,
    /// What `query` must be told about this spelling.
    pub options: &'static [&'static str],
    header: &'static str,
    /// Each record follows one of these, at random. `S` stands for the start's next cell, `G` for
    /// the goal's, `N` for the record's number, `W` for a word of 3 to 14 letters, and `M` for moves.
    templates: &'static [&'static str],
    /// Each record writes its blanks as one of these, at random.
    blanks: &'static [u8],
}

pub const COMPACT: Spelling = Spelling::new("compact pairs", &["SSSSSSSSS GGGGGGGGG\n"]);

pub const OTHER_FIXED_WIDTHS: [Spelling; 6] = [
    Spelling::new("spaced cells", &["S S S S S S S S S G G G G G G G G G\n"]),
    Spelling { name: "`x` blanks", blanks: b"x", ..COMPACT },
    Spelling { name: "`.` blanks", blanks: b".", ..COMPACT },
    Spelling::new("commas", &["S,S,S,S,S,S,S,S,S,G,G,G,G,G,G,G,G,G\n"]),
    Spelling::new("CRLF", &["SSSSSSSSS GGGGGGGGG\r\n"]),
    Spelling { options: &["--pairs"], ..Spelling::new("`--pairs`", &["SSSSSSSSS\nGGGGGGGGG\n"]) },
];

// These leave the goal out, so they suit only pairs with the default goal.
pub const STARTS_ONLY: Spelling = Spelling::new("a board a line", &["SSSSSSSSS\n"]);
pub const WITH_MOVES: Spelling =
    Spelling::new("a board and its solution a line", &["SSSSSSSSS M\n"]);
pub const THREE_BY_FOUR: Spelling =
    Spelling::new("a 3x4 board a line", &["S S S S/S S S S/S S S S\n"]);

pub const CSV: Spelling =
    Spelling::table("CSV of id, start and goal", "id,start,goal\n", &["N,SSSSSSSSS,GGGGGGGGG\n"]);

pub const JSON_LINES: Spelling = Spelling::new(
    "JSON Lines of id, start and goal",
    &["{\"id\":N,\"start\":\"SSSSSSSSS\",\"goal\":\"GGGGGGGGG\"}\n"],
);

pub const OTHER_STRUCTURED: [Spelling; 4] = [
    Spelling::table(
        "CSV with a column of names",
        "id,name,start,goal\n",
        &["N,W,SSSSSSSSS,GGGGGGGGG\n"],
    ),
    Spelling::table(
        "CSV with a quoted field",
        "id,start,goal,note\n",
        &["N,SSSSSSSSS,GGGGGGGGG,\"W, W\"\n"],
    ),
    Spelling::table(
        "CSV with a column for each cell",
        "id,s1,s2,s3,s4,s5,s6,s7,s8,s9,goal1,goal2,goal3,goal4,goal5,goal6,goal7,goal8,goal9\n",
        &["N,S,S,S,S,S,S,S,S,S,G,G,G,G,G,G,G,G,G\n"],
    ),
    Spelling::new(
        "JSON Lines with boards as arrays",
        &["{\"id\":N,\"start\":[S,S,S,S,S,S,S,S,S],\"goal\":[G,G,G,G,G,G,G,G,G]}\n"],
    ),
];

pub const IRREGULAR_TEXT: Spelling = Spelling {
    blanks: b"0x_",
    ..Spelling::new(
        "text whose spelling changes on every line",
        &[
            "SSSSSSSSS GGGGGGGGG\n",
            "  SSSSSSSSS,\tGGGGGGGGG \n",
            "SSS SSS SSS   GGG GGG GGG\n",
            "S S S S S S S S S  G G G G G G G G G\n",
            "S S S/S S S/S S S G G G/G G G/G G G\n",
            "[S, S, S, S, S, S, S, S, S] [G, G, G, G, G, G, G, G, G]\n",
        ],
    )
};

pub const IRREGULAR_JSON: Spelling = Spelling::new(
    "JSON Lines whose spacing changes on every line",
    &[
        "{\"id\":N,\"start\":[S,S,S,S,S,S,S,S,S],\"goal\":[G,G,G,G,G,G,G,G,G]}\n",
        "{\"id\": N, \"start\": [S, S, S, S, S, S, S, S, S], \"goal\": [G, G, G, G, G, G, G, G, G]}\n",
    ],
);

impl Spelling {
    const fn new(name: &'static str, templates: &'static [&'static str]) -> Self {
        Self::table(name, "", templates)
    }

    const fn table(
        name: &'static str,
        header: &'static str,
        templates: &'static [&'static str],
    ) -> Self {
        Self { name, options: &[], header, templates, blanks: b"0" }
    }

    /// Writes the first `count` pairs. `moves` gives those of a start.
    pub fn write<'m>(
        &self,
        (pairs, count): (&Pairs, usize),
        moves: impl Fn(&[u8]) -> &'m str,
        path: &Path,
    ) -> Result<()> {
        let mut rng = Rng::with_seed(SEED);
        let mut file = BufWriter::with_capacity(1 << 20, File::create(path)?);
        file.write_all(self.header.as_bytes())?;
        for (number, (start, goal)) in pairs.iter().take(count).enumerate() {
            let blank = self.blanks[rng.usize(..self.blanks.len())];
            let mut cells = [start.iter(), goal.iter()];
            for byte in self.templates[rng.usize(..self.templates.len())].bytes() {
                match byte {
                    b'S' | b'G' => match cells[usize::from(byte == b'G')].next() {
                        Some(tile @ 1..10) => file.write_all(&[b'0' + tile])?,
                        Some(tile @ 10..) => write!(file, "{tile}")?,
                        _ => file.write_all(&[blank])?,
                    },
                    b'N' => write!(file, "{number}")?,
                    b'W' => {
                        let len = rng.usize(3..15);
                        let word: String =
                            iter::repeat_with(|| rng.lowercase()).take(len).collect();
                        file.write_all(word.as_bytes())?;
                    }
                    b'M' => file.write_all(moves(start).as_bytes())?,
                    _ => file.write_all(&[byte])?,
                }
            }
        }
        // Otherwise the kernel would write the file back during the timed runs.
        Ok(file.into_inner()?.sync_all()?)
    }
}
