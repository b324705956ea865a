//! Seeded random boards, and the library's ways to answer them.

use std::iter;

use anyhow::Result;
use fastrand::Rng;
use tilebase::{Board, Size, Table, UNREACHABLE, unrank};

pub const SEED: u64 = 1880;

/// Starts and their goals, as flat cells.
pub struct Pairs {
    pub size: Size,
    pub starts: Vec<u8>,
    pub goals: Vec<u8>,
}

/// How boards are chosen.
#[derive(Clone, Copy)]
pub enum Draw {
    Random,
    Solved,
}

impl Pairs {
    /// 3x3 starts drawn from all boards, so half of them cannot reach their goal.
    pub fn any(count: usize, goals: Draw) -> Self {
        let (size, mut rng) = (Size::default(), Rng::with_seed(SEED));
        Self {
            size,
            starts: boards(size, count, Draw::Random, &mut rng),
            goals: boards(size, count, goals, &mut rng),
        }
    }

    /// Starts that all reach their goal, so that parity alone answers none.
    pub fn solvable(size: Size, count: usize, goals: Draw) -> Result<Self> {
        let mut rng = Rng::with_seed(SEED);
        let goals = boards(size, count, goals, &mut rng);
        let mut starts = Vec::with_capacity(goals.len());
        for goal in goals.chunks(size.cells()) {
            let start = unrank(rng.usize(..solvable_boards(size)), &Board::new(size, goal)?);
            starts.extend(start.expect("the rank is in range").cells());
        }
        Ok(Self { size, starts, goals })
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let cells = self.size.cells();
        iter::zip(self.starts.chunks_exact(cells), self.goals.chunks_exact(cells))
    }

    pub fn to_boards(&self) -> Result<Vec<(Board, Board)>> {
        self.iter().map(|pair| self.validate(pair)).collect()
    }

    pub fn answer_in_batch(&self, table: &Table, distances: &mut [u8]) -> Result<()> {
        Ok(table.distances(self.size, &self.starts, &self.goals, distances)?)
    }

    /// One lookup at a time, each of which begins by validating both boards.
    pub fn answer_singly(&self, table: &Table, distances: &mut [u8]) -> Result<()> {
        for (pair, distance) in iter::zip(self.iter(), distances) {
            let (start, goal) = self.validate(pair)?;
            *distance = table.distance(&start, &goal)?.unwrap_or(UNREACHABLE);
        }
        Ok(())
    }

    #[inline(always)]
    fn validate(&self, (start, goal): (&[u8], &[u8])) -> Result<(Board, Board)> {
        Ok((Board::new(self.size, start)?, Board::new(self.size, goal)?))
    }
}

/// One lookup at a time, on boards that are valid already.
pub fn answer_boards(table: &Table, pairs: &[(Board, Board)], distances: &mut [u8]) -> Result<()> {
    for ((start, goal), distance) in iter::zip(pairs, distances) {
        *distance = table.distance(start, goal)?.unwrap_or(UNREACHABLE);
    }
    Ok(())
}

/// The boards that can reach one goal, which are also the entries in a section.
pub fn solvable_boards(size: Size) -> usize {
    (3..=size.cells()).product()
}

fn boards(size: Size, count: usize, kind: Draw, rng: &mut Rng) -> Vec<u8> {
    let mut cells = Board::solved(size).cells().repeat(count);
    if let Draw::Random = kind {
        cells.chunks_mut(size.cells()).for_each(|board| rng.shuffle(board));
    }
    cells
}
