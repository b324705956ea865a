//! Moves, and the order that breaks ties between them.

use core::{fmt, str::FromStr};

use super::{Size, padded};

/// One move, named for the way that the **blank** goes. The tile goes the opposite way.
///
/// A board has four directions, so this enum will never grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// The blank goes up: `u`.
    Up,
    /// The blank goes down: `d`.
    Down,
    /// The blank goes left: `l`.
    Left,
    /// The blank goes right: `r`.
    Right,
}

impl Move {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one.
    ///
    /// ```
    /// use tilebase::Move;
    ///
    /// assert_eq!(Move::Up.opposite(), Move::Down);
    /// ```
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub(crate) const fn letter(self) -> char {
        b"udlr"[self as usize] as char
    }

    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.letter() == char::from(letter))
    }

    /// Where the blank lands from `cell`, unless that is off the board.
    #[inline]
    pub(crate) const fn target(self, cell: usize, size: Size) -> Option<usize> {
        size.shape().neighbour(cell, self)
    }
}

/// Writes the blank's letter: `u`, `d`, `l` or `r`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// Which move comes first when several are optimal. The default is `udlr`.
///
/// ```
/// let alphabetical: tilebase::Order = "dlru".parse()?;
/// assert_eq!(alphabetical.to_string(), "dlru");
/// # Ok::<(), tilebase::OrderError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order(pub(crate) [Move; 4]);

impl Default for Order {
    fn default() -> Self {
        Self(Move::ALL)
    }
}

impl FromStr for Order {
    type Err = OrderError;

    fn from_str(text: &str) -> Result<Self, OrderError> {
        let letters: [u8; 4] = text.as_bytes().try_into().map_err(|_| OrderError)?;
        let mut moves = Move::ALL;
        for (place, letter) in letters.into_iter().enumerate() {
            let step = Move::from_letter(letter).filter(|step| !moves[..place].contains(step));
            moves[place] = step.ok_or(OrderError)?;
        }
        Ok(Self(moves))
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |out| self.0.iter().try_for_each(|step| out.write_char(step.letter())))
    }
}

/// The text is not an [`Order`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OrderError;

impl fmt::Display for OrderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an order has each of the blank's letters u, d, l and r once, such as dlru")
    }
}

impl core::error::Error for OrderError {}
