//! The patterns of 4x4: the lower two rows, and the upper two for each cell of the goal's blank.

use super::{Scheme, directory::Directory, scheme::PatternTable};

const LAYOUTS_OF_EIGHT: u32 = 35_347;
const LAYOUTS_OF_SEVEN: u32 = 27_748;

pub(super) static SCHEME: Scheme = Scheme::new(
    4,
    Directory::BySet,
    &[
        PatternTable::new(&[8, 9, 10, 11, 12, 13, 14, 15], 0, LAYOUTS_OF_EIGHT),
        PatternTable::new(&[1, 2, 3, 4, 5, 6, 7], 0, LAYOUTS_OF_SEVEN),
        PatternTable::new(&[0, 2, 3, 4, 5, 6, 7], 1, LAYOUTS_OF_SEVEN),
        PatternTable::new(&[0, 1, 2, 3, 5, 6, 7], 4, LAYOUTS_OF_SEVEN),
        PatternTable::new(&[0, 1, 2, 3, 4, 6, 7], 5, LAYOUTS_OF_SEVEN),
    ],
)
.crosswise();
