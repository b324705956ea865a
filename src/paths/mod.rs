//! What a question about a small board is answered with: a hint, or a solution.

mod hint;
mod solution;

pub use hint::Hint;
pub(crate) use solution::MAX_DISTANCE;
pub use solution::Solution;
