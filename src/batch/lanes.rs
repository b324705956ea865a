//! The index of `docs/format.md`, for one pair of boards in each byte lane and without a branch.

use fearless_simd::prelude::*;

use super::{
    kernel::{Backend, MAX_LANES},
    transpose::STRIP,
};
use crate::{
    board::{Board, MAX_TABLED_CELLS, Size},
    index::{Frame, Symmetry, lay_down, reachable_parity},
};

/// One board in each lane: a vector for each cell, and room for a whole transposition.
pub(super) type Boards<B> = [<B as Simd>::u8s; STRIP];

/// A function of a cell or a tile, in the form that a byte shuffle looks up.
type Lookup = [u8; 16];

#[derive(Clone, Copy)]
pub(super) enum Goals<'a, B: Backend> {
    /// A goal in each lane.
    Each(&'a Boards<B>),
    /// One goal for all lanes, which makes renaming a single lookup by tile.
    One { blank: u8, names: &'a Lookup },
}

/// The new name of each tile under one goal.
pub(super) fn names_under(goal: &Board) -> Lookup {
    std::array::from_fn(|tile| Frame::of(goal).names[goal.place_of(tile as u8)])
}

/// What the [`Frame`]s of one size say, as lookups by the cell of the goal's blank.
pub(super) struct Frames {
    /// Whether to take each of [`STEPS`].
    steps: [Lookup; 3],
    section: Lookup,
    home_parity: Lookup,
    names: [Lookup; MAX_TABLED_CELLS],
    /// Looked up by the stored cell of the start's blank instead.
    blank_parity: Lookup,
}

/// The steps of a symmetry, each alone and in the order that they are taken.
const STEPS: [Symmetry; 3] = [
    Symmetry { flip_rows: true, flip_cols: false, transpose: false },
    Symmetry { flip_rows: false, flip_cols: true, transpose: false },
    Symmetry { flip_rows: false, flip_cols: false, transpose: true },
];

impl Frames {
    pub fn new(size: Size) -> Self {
        let mut frames = Self {
            steps: [[0; 16]; 3],
            section: [0; 16],
            home_parity: [0; 16],
            names: [[0; 16]; MAX_TABLED_CELLS],
            blank_parity: [0; 16],
        };
        for blank in 0..size.cells() {
            let frame = Frame::at(size, blank);
            let Symmetry { flip_rows, flip_cols, transpose } = frame.symmetry;
            frames
                .steps
                .iter_mut()
                .zip([flip_rows, flip_cols, transpose])
                .for_each(|(step, taken)| step[blank] = taken.into());
            frames.names.iter_mut().zip(frame.names).for_each(|(names, name)| names[blank] = name);
            frames.section[blank] = frame.section * size.cells() as u8;
            frames.home_parity[blank] = reachable_parity(size.stored(), 0, frame.home.into()) as u8;
            frames.blank_parity[blank] = reachable_parity(size.stored(), blank, 0) as u8;
        }
        frames
    }
}

#[inline(always)]
fn look_up<B: Backend>(simd: B, lookup: &Lookup, keys: B::u8s) -> B::u8s {
    B::u8s::block_splat((*lookup).simd_into(simd)).swizzle_dyn_within_blocks(keys)
}

/// A bit for each lane whose cells are a permutation.
#[inline(always)]
pub(super) fn valid<B: Backend>(simd: B, size: Size, boards: &Boards<B>) -> u64 {
    const LOW_BIT: Lookup = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
    const HIGH_BIT: Lookup = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];
    let zero = B::u8s::splat(simd, 0);
    let (mut low, mut high, mut largest) = (zero, zero, zero);
    for &tiles in &boards[..size.cells()] {
        low |= look_up(simd, &LOW_BIT, tiles);
        // With 9 cells, the only high tile is the largest, which is checked anyway.
        if size.cells() > 9 {
            high |= look_up(simd, &HIGH_BIT, tiles);
        }
        largest = largest.max(tiles);
    }
    let [all_low, all_high] = ((1_u16 << size.cells()) - 1).to_le_bytes();
    let has_high = high.simd_eq(if size.cells() > 9 { all_high } else { 0 });
    (low.simd_eq(all_low) & has_high & largest.simd_eq(size.cells() as u8 - 1)).to_bitmask()
}

/// Room for what [`Round`](super::Round) says of the pairs in one vector.
pub(super) struct Located<'a> {
    pub indexes: &'a mut [u32],
    pub unreachable: &'a mut [u8],
    pub goal_blanks: &'a mut [u8],
}

/// Finds each lane's index among the table's entries. Lanes that are not [`valid`] get nonsense.
#[inline(always)]
pub(super) fn locate<B: Backend>(
    simd: B,
    size: Size,
    frames: &Frames,
    starts: &Boards<B>,
    goals: Goals<B>,
    Located { indexes, unreachable, goal_blanks }: Located,
) {
    let goal_blank = match goals {
        Goals::Each(goals) => blank_cell(simd, size, goals),
        Goals::One { blank, .. } => B::u8s::splat(simd, blank),
    };
    goal_blank.store_slice(goal_blanks);
    let turned = turn(simd, size, frames, starts, goal_blank);
    let blank = blank_cell(simd, size, &turned);
    let mut names = drop_blank::<B>(size, &turned, blank);
    match goals {
        Goals::Each(goals) => names = rename(simd, size, frames, &names, goals, goal_blank),
        Goals::One { names: lookup, .. } => {
            for tiles in &mut names[..size.cells() - 1] {
                *tiles = look_up(simd, lookup, *tiles);
            }
        }
    }
    let digits = lehmer_digits(simd, size, &names);

    let mut sum =
        look_up(simd, &frames.home_parity, goal_blank) + look_up(simd, &frames.blank_parity, blank);
    for &digit in &digits[..size.cells() - 2] {
        sum += digit;
    }
    let zero = B::u8s::splat(simd, 0);
    let is_reachable = (sum & 1).simd_eq(0);
    is_reachable.select(zero, !zero).store_slice(unreachable);

    // Horner's rule over the block of entries and the digits. Leaving out the last digit halves the rank.
    let block = is_reachable.select(look_up(simd, &frames.section, goal_blank) + blank, zero);
    let mut sums = [0; MAX_LANES];
    let sums = &mut sums[..B::u8s::LEN];
    sums.iter_mut().zip(block.as_slice()).for_each(|(sum, &block)| *sum = u32::from(block));
    // Two digits fit in a byte, which halves the work on wide numbers.
    for place in (0..size.cells() - 3).step_by(2) {
        let (mut radix, mut digit) = ((size.cells() - 1 - place) as u32, digits[place]);
        if place + 1 < size.cells() - 3 {
            digit = digit * (radix - 1) as u8 + digits[place + 1];
            radix *= radix - 1;
        }
        let digit = is_reachable.select(digit, zero);
        sums.iter_mut()
            .zip(digit.as_slice())
            .for_each(|(sum, &digit)| *sum = sum.wrapping_mul(radix).wrapping_add(digit.into()));
    }
    indexes.copy_from_slice(sums);
}

#[inline(always)]
fn blank_cell<B: Backend>(simd: B, size: Size, boards: &Boards<B>) -> B::u8s {
    let mut blank = B::u8s::splat(simd, 0);
    for (cell, tiles) in (1..).zip(&boards[1..size.cells()]) {
        blank = tiles.simd_eq(0).select(B::u8s::splat(simd, cell), blank);
    }
    blank
}

/// Applies each goal's symmetry to its start, as masked swaps.
#[inline(always)]
fn turn<B: Backend>(
    simd: B,
    size: Size,
    frames: &Frames,
    starts: &Boards<B>,
    goal_blank: B::u8s,
) -> Boards<B> {
    let stored = size.stored();
    let mut turned = *starts;
    for cell in 0..size.cells() {
        turned[lay_down(size, cell)] = starts[cell];
    }
    let steps = if stored.rows() == stored.cols() { 3 } else { 2 };
    for (step, taken) in STEPS[..steps].iter().zip(&frames.steps) {
        let skipped = look_up(simd, taken, goal_blank).simd_eq(0);
        let before = turned;
        for cell in 0..size.cells() {
            turned[cell] = skipped.select(before[cell], before[step.apply(stored, cell)]);
        }
    }
    turned
}

#[inline(always)]
fn drop_blank<B: Backend>(size: Size, boards: &Boards<B>, blank: B::u8s) -> Boards<B> {
    let mut tiles = *boards;
    for place in 0..size.cells() - 1 {
        tiles[place] = blank.simd_gt(place as u8).select(boards[place], boards[place + 1]);
    }
    tiles
}

/// Gives each tile the name of the cell where the goal has it. The goal itself is never turned.
#[inline(always)]
fn rename<B: Backend>(
    simd: B,
    size: Size,
    frames: &Frames,
    tiles: &Boards<B>,
    goals: &Boards<B>,
    goal_blank: B::u8s,
) -> Boards<B> {
    let mut names = [look_up(simd, &frames.names[0], goal_blank); STRIP];
    for (&goal_tile, lookup) in goals[1..size.cells()].iter().zip(&frames.names[1..]) {
        let name = look_up(simd, lookup, goal_blank);
        for place in 0..size.cells() - 1 {
            names[place] = tiles[place].simd_eq(goal_tile).select(name, names[place]);
        }
    }
    names
}

#[inline(always)]
fn lehmer_digits<B: Backend>(simd: B, size: Size, names: &Boards<B>) -> Boards<B> {
    let mut digits = *names;
    for place in 0..size.cells() - 2 {
        // Names are small, and x86 compares signed bytes fastest. A true lane is -1.
        let mut digit = B::i8s::splat(simd, 0);
        for later in &names[place + 1..size.cells() - 1] {
            digit -= names[place].cast_signed().simd_gt(later.cast_signed()).to_vector();
        }
        digits[place] = digit.cast_unsigned();
    }
    digits
}
