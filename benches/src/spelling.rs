//! The input files: one set of pairs, written in many ways.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::Path,
};

use anyhow::Result;
use fastrand::Rng;

use crate::pairs::{Pairs, SEED};

pub struct Spelling {
    pub name: &'static str,
    /// What `query` must be told about this spelling.
    pub options: &'static [&'static str],
    header: &'static str,
    /// Each record follows one of these, at random. `S` stands for the start's next cell, `G` for
    /// the goal's, and `N` for the record's number.
    templates: &'static [&'static str],
    /// Each record writes its blanks as one of these, at random.
    blanks: &'static [u8],
}

pub const COMPACT: Spelling = Spelling::new("compact `start goal`", &["SSSSSSSSS GGGGGGGGG\n"]);

pub const OTHER_FIXED_WIDTHS: [Spelling; 6] = [
    Spelling::new("spaced cells", &["S S S S S S S S S G G G G G G G G G\n"]),
    Spelling { name: "`x` blanks", blanks: b"x", ..COMPACT },
    Spelling { name: "`.` blanks", blanks: b".", ..COMPACT },
    Spelling::new("commas", &["S,S,S,S,S,S,S,S,S,G,G,G,G,G,G,G,G,G\n"]),
    Spelling::new("CRLF", &["SSSSSSSSS GGGGGGGGG\r\n"]),
    Spelling { options: &["--pairs"], ..Spelling::new("`--pairs`", &["SSSSSSSSS\nGGGGGGGGG\n"]) },
];

/// It leaves the goal out, so it suits only pairs with the default goal.
pub const STARTS_ONLY: Spelling = Spelling::new("one board a line", &["SSSSSSSSS\n"]);

pub const IRREGULAR: Spelling = Spelling {
    blanks: b"0x_",
    ..Spelling::new(
        "irregular text",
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

pub const STRUCTURED: [Spelling; 4] = [
    Spelling { header: "id,start,goal\n", ..Spelling::new("CSV", &["N,SSSSSSSSS,GGGGGGGGG\n"]) },
    Spelling::new(
        "JSON Lines of strings",
        &["{\"id\":N,\"start\":\"SSSSSSSSS\",\"goal\":\"GGGGGGGGG\"}\n"],
    ),
    Spelling::new(
        "JSON Lines of arrays",
        &["{\"id\":N,\"start\":[S,S,S,S,S,S,S,S,S],\"goal\":[G,G,G,G,G,G,G,G,G]}\n"],
    ),
    Spelling::new(
        "JSON Lines of arrays, irregularly spaced",
        &[
            "{\"id\":N,\"start\":[S,S,S,S,S,S,S,S,S],\"goal\":[G,G,G,G,G,G,G,G,G]}\n",
            "{\"id\": N, \"start\": [S, S, S, S, S, S, S, S, S], \"goal\": [G, G, G, G, G, G, G, G, G]}\n",
        ],
    ),
];

impl Spelling {
    const fn new(name: &'static str, templates: &'static [&'static str]) -> Self {
        Self { name, options: &[], header: "", templates, blanks: b"0" }
    }

    /// Writes the first `count` pairs.
    pub fn write(&self, pairs: &Pairs, count: usize, path: &Path) -> Result<()> {
        let mut rng = Rng::with_seed(SEED);
        let mut file = BufWriter::with_capacity(1 << 20, File::create(path)?);
        file.write_all(self.header.as_bytes())?;
        for (number, (start, goal)) in pairs.iter().take(count).enumerate() {
            let blank = self.blanks[rng.usize(..self.blanks.len())];
            let spell = |&tile| if tile == 0 { blank } else { b'0' + tile };
            let (mut start, mut goal) = (start.iter().map(spell), goal.iter().map(spell));
            for byte in self.templates[rng.usize(..self.templates.len())].bytes() {
                match byte {
                    b'S' => file.write_all(start.next().as_slice())?,
                    b'G' => file.write_all(goal.next().as_slice())?,
                    b'N' => write!(file, "{number}")?,
                    _ => file.write_all(&[byte])?,
                }
            }
        }
        // Otherwise the kernel would write the file back during the timed runs.
        Ok(file.into_inner()?.sync_all()?)
    }
}
