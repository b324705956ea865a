//! The patterns of 5x5: thirteen of six tiles, which are as many as fit in 300 MB.
//!
//! Of thirty compact patterns, these have the largest sums on a sample of boards, with most weight on
//! a goal whose blank is in a corner. That goal has 28 sums, and none has fewer than 8.

use super::{Scheme, directory::Directory, scheme::PatternTable};

const LAYOUTS_OF_SIX: u32 = 251_400;

pub(super) static SCHEME: Scheme = Scheme::new(
    5,
    Directory::ByRank,
    &[
        PatternTable::new(&[0, 1, 2, 3, 5, 6], 24, LAYOUTS_OF_SIX),
        PatternTable::new(&[0, 1, 2, 3, 5, 7], 24, LAYOUTS_OF_SIX),
        PatternTable::new(&[0, 1, 2, 3, 6, 7], 24, LAYOUTS_OF_SIX),
        PatternTable::new(&[0, 1, 2, 5, 6, 7], 24, LAYOUTS_OF_SIX),
        PatternTable::new(&[0, 1, 2, 5, 6, 10], 24, LAYOUTS_OF_SIX),
        PatternTable::new(&[0, 1, 2, 5, 6, 11], 24, LAYOUTS_OF_SIX),
        PatternTable::new(&[0, 1, 2, 6, 7, 11], 24, LAYOUTS_OF_SIX),
        PatternTable::new(&[0, 1, 2, 6, 7, 12], 24, LAYOUTS_OF_SIX),
        PatternTable::new(&[0, 1, 5, 6, 7, 12], 24, LAYOUTS_OF_SIX),
        PatternTable::new(&[0, 1, 6, 7, 11, 12], 24, LAYOUTS_OF_SIX),
        PatternTable::new(&[1, 2, 3, 5, 6, 7], 0, LAYOUTS_OF_SIX),
        PatternTable::new(&[1, 2, 5, 6, 7, 10], 0, LAYOUTS_OF_SIX),
        PatternTable::new(&[1, 2, 5, 6, 7, 11], 0, LAYOUTS_OF_SIX),
    ],
);
