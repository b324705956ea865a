//! What a question about a small board is answered with: a hint, or a solution.

mod hint;
#[cfg(feature = "std")]
mod packed;
mod solution;

pub use hint::Hint;
#[cfg(feature = "std")]
pub(crate) use packed::{Alphabet, PackedMoves};
pub(crate) use solution::MAX_DISTANCE;
pub use solution::Solution;
