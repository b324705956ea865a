//! The pairs of a batch call, and the two ways to work through them: in bulk, or a search at a time.

use std::{
    num::NonZero,
    ops::{ControlFlow, Range},
};

use pyo3::prelude::*;
use tilebase::{AnyBoard, BatchError, Error, Pairs, Shape, Size, Tablebase};

use crate::{
    board::shape,
    error::{BadRow, IF_UNPROVED, exception, value_error},
    long_call::{check_headroom, interruptible, room_for},
    stack::{Borrowed, Stack},
    tablebase::PyTablebase,
};

/// About the cells that a thread takes at a time. Cast to bytes, they are still in its cache when they are
/// looked up.
const TASK_CELLS: usize = 1 << 19;

/// The attributes of Python's `Batch`.
#[derive(FromPyObject)]
pub struct Batch<'py> {
    tablebase: Bound<'py, PyTablebase>,
    #[pyo3(from_py_with = shape)]
    pub size: Shape,
    pub len: usize,
    /// One for each row.
    starts: Borrowed<'py>,
    goals: Borrowed<'py>,
}

impl<'py> Batch<'py> {
    pub fn py(&self) -> Python<'py> {
        self.tablebase.py()
    }

    /// Runs `call` without the GIL.
    pub fn run<T: Send>(&self, call: impl FnOnce(Rows) -> PyResult<T> + Send) -> PyResult<T> {
        let (starts, goals) = (&*self.starts.stack(), &*self.goals.stack());
        let tablebase = &self.tablebase.get().0;
        let rows = Rows { tablebase, shape: self.size, len: self.len, starts, goals };
        interruptible(self.py(), || call(rows))
    }
}

#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub tablebase: &'a Tablebase,
    pub shape: Shape,
    pub len: usize,
    pub starts: &'a dyn Stack,
    goals: &'a dyn Stack,
}

impl Rows<'_> {
    /// The size, unless its boards must be searched.
    pub fn looked_up(&self) -> PyResult<Option<Size>> {
        let strategy = self.tablebase.strategy(self.shape).map_err(exception)?;
        Ok(self.shape.size().filter(|_| !strategy.is_slow()))
    }

    /// Shares runs of rows among the threads. `take` gets what each gave, in order.
    pub fn in_bulk<T: Send>(
        &self,
        work: impl Fn(&Tablebase, Range<usize>) -> PyResult<T> + Sync,
        mut take: impl FnMut(Range<usize>, T),
    ) -> PyResult<()> {
        let task_rows = (TASK_CELLS / self.shape.cells()).next_power_of_two();
        let rows = |task: usize| task * task_rows..self.len.min((task + 1) * task_rows);
        self.in_order(
            self.len.div_ceil(task_rows),
            &|tablebase, task| {
                work(&tablebase.clone().with_threads(NonZero::<usize>::MIN), rows(task))
            },
            &mut |task, answers| {
                take(rows(task), answers);
                Ok(())
            },
        )
    }

    /// What one of the library's batch calls appends for these rows.
    pub fn look_up<T>(
        &self,
        size: Size,
        rows: Range<usize>,
        call: impl FnOnce(Pairs, &mut Vec<T>) -> Result<(), Error>,
    ) -> PyResult<Vec<T>> {
        let (starts, goals) = (self.starts.bytes(rows.clone())?, self.goals.bytes(rows.clone())?);
        let mut answers = Vec::new();
        Pairs::new(size, &starts, &goals)
            .map_err(Error::from)
            .and_then(|pairs| call(pairs, &mut answers))
            .map_err(|error| bulk_error(rows.start, error))?;
        Ok(answers)
    }

    /// Shares single rows among the threads. `take` gets each one's answer, in order.
    pub fn one_by_one<T: Send>(
        &self,
        answer: impl Fn(&Tablebase, usize, &AnyBoard, &AnyBoard) -> Result<T, Error> + Sync,
        mut take: impl FnMut(usize, T) -> PyResult<()>,
    ) -> PyResult<()> {
        // A bad row must not come to light only after hours of searching.
        self.in_bulk(|_, mut rows| rows.try_for_each(|row| self.pair(row).map(drop)), |_, ()| ())?;
        let work = |tablebase: &Tablebase, row| {
            check_headroom(row)?;
            let (start, goal) = self.pair(row)?;
            answer(tablebase, row, &start, &goal).map_err(|error| match error {
                Error::Unproved { .. } => value_error(format!("row {row}: {error}; {IF_UNPROVED}")),
                _ => exception(error),
            })
        };
        self.in_order(self.len, &work, &mut take)
    }

    /// The answers of [`Rows::one_by_one`].
    pub fn each<T: Send>(
        &self,
        answer: impl Fn(&Tablebase, usize, &AnyBoard, &AnyBoard) -> Result<T, Error> + Sync,
    ) -> PyResult<Vec<T>> {
        let mut answers = room_for(self.len)?;
        self.one_by_one(answer, |_, answer| {
            answers.push(answer);
            Ok(())
        })?;
        Ok(answers)
    }

    fn pair(&self, row: usize) -> PyResult<(AnyBoard, AnyBoard)> {
        let pair = self.starts.board(self.shape, row).zip(self.goals.board(self.shape, row));
        pair.ok_or_else(|| BadRow::new_err(row))
    }

    /// Ends at the first error.
    fn in_order<T: Send>(
        &self,
        tasks: usize,
        work: &(dyn Fn(&Tablebase, usize) -> PyResult<T> + Sync),
        take: &mut dyn FnMut(usize, T) -> PyResult<()>,
    ) -> PyResult<()> {
        let mut outcome = Ok(());
        let take = |task, result: PyResult<T>| {
            outcome = result.and_then(|result| take(task, result));
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        self.tablebase.in_order(tasks, work, take).map_err(exception)?;
        outcome
    }
}

/// The error of a call on the rows from `first` on.
pub fn bulk_error(first: usize, error: Error) -> PyErr {
    match error {
        Error::Batch(BatchError::Start { row, .. } | BatchError::Goal { row, .. }) => {
            BadRow::new_err(first + row)
        }
        _ => exception(error),
    }
}
