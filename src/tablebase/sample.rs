//! Drawing and listing boards.

use super::{Error, Tablebase};
use crate::{Board, Sample, Selection, TooFewBoards, sample::Draw};

pub(super) type Boards<'t> = Box<dyn Iterator<Item = Result<Board, Error>> + Send + 't>;

impl Tablebase {
    /// The boards that `sample` asks for, made as they are needed.
    ///
    /// ```
    /// use tilebase::{Board, Sample, Size, Tablebase};
    ///
    /// let (tablebase, goal) = (Tablebase::new(), Board::solved(Size::default()));
    /// // Only two boards lie at 31 moves, the farthest.
    /// let sample = Sample::of(5, 2024).at_each(29..).up_to();
    /// assert_eq!(tablebase.sample(&goal, &sample)?.count(), 5 + 5 + 2);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A request that cannot be met fails here, before any board is given: with
    /// [`Error::TooFewBoards`], or with [`Error::Infeasible`] past the limits of 4x4. Its boards can
    /// be listed up to 20 moves, and drawn up to 70. They take a search, so the iterator tells of its
    /// progress, and ends with an error if it is interrupted or meets damage.
    pub fn sample<'t>(
        &'t self,
        goal: &Board,
        sample: &Sample,
    ) -> Result<impl Iterator<Item = Result<Board, Error>> + Send + use<'t>, Error> {
        let parts = if goal.size().is_searched() {
            self.sample_by_search(goal, sample)?
        } else {
            let farthest = || Ok::<_, Error>(self.histogram(goal)?.len() as u8 - 1);
            let part = |selection| self.sample_table(goal, selection, sample.draw);
            sample.selections(farthest)?.into_iter().map(part).collect::<Result<_, _>>()?
        };
        let mut has_failed = false;
        Ok(parts
            .into_iter()
            .flatten()
            .take_while(move |board| !std::mem::replace(&mut has_failed, board.is_err())))
    }

    fn sample_table(
        &self,
        goal: &Board,
        selection: Selection,
        draw: Option<Draw>,
    ) -> Result<Boards<'_>, Error> {
        let population = self.population(goal, selection.clone())?;
        let Some(draw) = draw else { return Ok(Box::new(population.iter().map(Ok))) };
        let count = draw.count_among(population.len(), &selection)?;
        Ok(Box::new(population.shuffled(draw.seed).take(count).map(Ok)))
    }
}

impl Draw {
    /// How many boards to draw, of the `available` ones that `selection` has.
    pub(super) fn count_among(
        self,
        available: usize,
        selection: &Selection,
    ) -> Result<usize, Error> {
        if self.up_to || self.count <= available {
            return Ok(self.count.min(available));
        }
        let error = TooFewBoards { wanted: self.count, available };
        Err(Error::TooFewBoards { selection: selection.clone(), error })
    }
}
