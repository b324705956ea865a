//! Why detection cannot go on.

use crate::cli::input::record::Problem;

/// How many records with no board may come before the one that shows the columns.
pub const PATIENCE: usize = 1000;

#[derive(Clone)]
pub enum Halt {
    /// What begins at `from` is not complete.
    NeedMore {
        from: usize,
    },
    Problem(Problem),
}

impl Halt {
    pub const NEED_MORE: Self = Self::NeedMore { from: 0 };

    /// Goes on with `fallback` after a problem, but still waits for more text.
    pub fn or<T>(self, fallback: T) -> Result<T, Self> {
        if matches!(self, Self::Problem(_)) { Ok(fallback) } else { Err(self) }
    }
}

impl<P: Into<Problem>> From<P> for Halt {
    fn from(problem: P) -> Self {
        Self::Problem(problem.into())
    }
}
