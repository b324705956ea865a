//! The library's `Tablebase`: its tables, and the questions about one pair or one goal.

use std::{ffi::OsString, num::NonZero, path::PathBuf};

use numpy::PyArray1;
use pyo3::{
    prelude::*,
    types::{PyFloat, PyString},
};
use tilebase::{AnyBoard, Board, Cells, Error, Notation, Route, Shape, Tablebase};

use crate::{
    board::{PyBoard, Sides, shape, sides},
    error::{exception, parse, unsigned, value_error},
    grade::Grader,
    long_call::{interruptible, watch},
    sample::PySample,
};

/// An answer of up to this many bytes is read in a few microseconds.
const SHORT_ANSWER: usize = 256;

/// The fields of Python's `Bounds`: `lower`, `upper`, `solution` and `nodes`.
pub type Found = (u32, u32, String, u64);

pub fn found(route: &Route, start: &AnyBoard, notation: Notation) -> Result<Found, Error> {
    let bounds = route.bounds()?;
    let solution = notation.display_path(start, &bounds.solution).to_string();
    Ok((bounds.lower, bounds.upper, solution, bounds.nodes))
}

#[pyclass(frozen, name = "Tablebase", module = "tilebase._native")]
pub struct PyTablebase(pub Tablebase);

#[pymethods]
impl PyTablebase {
    #[new]
    #[expect(unsafe_code)]
    fn new() -> Self {
        // SAFETY: nothing should write to a file while it is mapped. Generating only replaces one by
        // renaming, and `Table.open` and the manual pass the rule on to everybody else.
        Self(unsafe { Tablebase::new().mapped() }.with_progress(|_| watch()))
    }

    #[staticmethod]
    fn of_file(py: Python, path: PathBuf) -> PyResult<(Self, Sides)> {
        Self::with_table(py, |tablebase| {
            let size = tablebase.add_file(path)?;
            tablebase.verify_checksums(size).map(|()| size)
        })
    }

    #[staticmethod]
    fn of_bytes(py: Python, data: &[u8]) -> PyResult<(Self, Sides)> {
        Self::with_table(py, |tablebase| {
            let mut copy = Vec::new();
            copy.try_reserve_exact(data.len()).map_err(|_| Error::OutOfMemory)?;
            copy.extend_from_slice(data);
            tablebase.add_bytes(copy)
        })
    }

    #[staticmethod]
    fn generated(py: Python, #[pyo3(from_py_with = shape)] size: Shape) -> PyResult<(Self, Sides)> {
        Self::with_table(py, |tablebase| tablebase.add_generated(size).map(|()| size))
    }

    /// One with the same tables, and these limits.
    fn limited(
        &self,
        max_nodes: Option<&Bound<PyAny>>,
        threads: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let mut tablebase = self.0.clone();
        if let Some(nodes) = max_nodes {
            tablebase = tablebase.with_max_nodes(match nodes.cast::<PyFloat>() {
                // Such as 1e9, or infinity.
                Ok(nodes) if nodes.value() >= 1.0 => nodes.value() as u64,
                _ if nodes.eq("unlimited")? => u64::MAX,
                _ => unsigned("max_nodes", nodes)?,
            });
        }
        if let Some(threads) = threads {
            let threads =
                usize::try_from(unsigned("threads", threads)?).ok().and_then(NonZero::new);
            tablebase = tablebase
                .with_threads(threads.ok_or_else(|| value_error("threads must be at least 1"))?);
        }
        Ok(Self(tablebase))
    }

    fn table_path(&self, #[pyo3(from_py_with = shape)] size: Shape) -> Option<OsString> {
        self.0.table_path(size).map(PathBuf::into_os_string)
    }

    /// Finds the table now, and not at the first query.
    fn open(&self, py: Python, #[pyo3(from_py_with = shape)] size: Shape) -> PyResult<()> {
        self.long(py, |tablebase| tablebase.info(size).map(drop))
    }

    fn generate(
        &self,
        py: Python,
        #[pyo3(from_py_with = shape)] size: Shape,
    ) -> PyResult<OsString> {
        self.long(py, |tablebase| tablebase.generate(size)).map(PathBuf::into_os_string)
    }

    fn verify(&self, py: Python, #[pyo3(from_py_with = shape)] size: Shape) -> PyResult<()> {
        self.long(py, |tablebase| tablebase.verify(size))
    }

    fn distance(&self, py: Python, start: &PyBoard, goal: &PyBoard) -> PyResult<Option<u32>> {
        self.on_route(py, start, goal, |route| route.distance())
    }

    fn search(
        &self,
        py: Python,
        start: &PyBoard,
        goal: &PyBoard,
        notation: &str,
    ) -> PyResult<Option<Found>> {
        let notation = parse(notation)?;
        self.on_route(py, start, goal, |route| found(route, &start.0, notation))
    }

    fn solve(
        &self,
        py: Python,
        start: &PyBoard,
        goal: &PyBoard,
        notation: &str,
        order: &str,
    ) -> PyResult<Option<String>> {
        let (notation, order): (Notation, _) = (parse(notation)?, parse(order)?);
        let solution = self.on_route(py, start, goal, |route| route.solve(order))?;
        Ok(solution.map(|moves| notation.display_path(&start.0, &moves).to_string()))
    }

    fn hint(
        &self,
        py: Python,
        start: &PyBoard,
        goal: &PyBoard,
        notation: &str,
        order: &str,
    ) -> PyResult<Option<String>> {
        let (notation, order): (Notation, _) = (parse(notation)?, parse(order)?);
        let hint = self.on_route(py, start, goal, |route| route.hint(order))?;
        Ok(hint.map(|moves| notation.display_choices(&start.0, &moves).to_string()))
    }

    fn count_solutions(&self, py: Python, start: &PyBoard, goal: &PyBoard) -> PyResult<u128> {
        Ok(self.on_route(py, start, goal, |route| route.count())?.unwrap_or(0))
    }

    fn check<'py>(
        &self,
        py: Python<'py>,
        start: &PyBoard,
        goal: &PyBoard,
        answer: Option<&Bound<'py, PyString>>,
        grader: &Grader,
    ) -> PyResult<Bound<'py, PyAny>> {
        let answer = answer.map(|answer| answer.to_string_lossy());
        let (answer, rubric) = (answer.as_deref().map(str::as_bytes), &grader.rubric);
        let grade = |tablebase: &Tablebase| tablebase.grade(&start.0, &goal.0, answer, rubric);
        let grade = match answer {
            Some(answer) if answer.len() > SHORT_ANSWER => self.long(py, grade),
            _ => self.query(py, goal.0.shape(), grade),
        };
        grader.object(py, &grade?)
    }

    fn histogram(&self, py: Python, goal: &PyBoard) -> PyResult<Vec<usize>> {
        let size = goal.0.shape();
        let too_many = || value_error(format!("{size} has too many boards to count them all"));
        let goal = Board::of(&goal.0).ok_or_else(too_many)?;
        self.long(py, |tablebase| tablebase.histogram(&goal))
    }

    /// The cells of the boards drawn, back to back.
    fn sample<'py>(
        &self,
        py: Python<'py>,
        goal: &PyBoard,
        sample: &PySample,
    ) -> PyResult<Bound<'py, PyAny>> {
        Ok(match Board::of(&goal.0) {
            Some(goal) => {
                let cells = self.long(py, |it| sample.draw(it, &goal, Board::cells))?;
                PyArray1::from_vec(py, cells).into_any()
            }
            None => {
                let cells = self.long(py, |it| sample.draw(it, &goal.0, AnyBoard::cells))?;
                PyArray1::from_vec(py, cells).into_any()
            }
        })
    }
}

impl PyTablebase {
    /// One that has the table which `add` gives it, and that table's size.
    fn with_table(
        py: Python,
        add: impl FnOnce(&mut Tablebase) -> Result<Shape, Error> + Send,
    ) -> PyResult<(Self, Sides)> {
        let mut own = Self::new();
        let size = interruptible(py, || add(&mut own.0).map_err(exception))?;
        Ok((own, sides(size)))
    }

    fn long<T: Send>(
        &self,
        py: Python,
        call: impl FnOnce(&Tablebase) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        interruptible(py, || call(&self.0).map_err(exception))
    }

    /// Runs a query about one pair. Unless it searches, it keeps the GIL, since a busy thread would
    /// take far longer to give that back than the query takes.
    fn query<T: Send>(
        &self,
        py: Python,
        size: Shape,
        call: impl FnOnce(&Tablebase) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        if self.0.strategy(size).map_err(exception)?.is_slow() {
            self.long(py, call)
        } else {
            call(&self.0).map_err(exception)
        }
    }

    /// Gives `None` if the goal is unreachable.
    fn on_route<T: Send>(
        &self,
        py: Python,
        start: &PyBoard,
        goal: &PyBoard,
        ask: impl FnOnce(&Route) -> Result<T, Error> + Send,
    ) -> PyResult<Option<T>> {
        self.query(py, goal.0.shape(), |tablebase| {
            tablebase.route(&start.0, &goal.0)?.as_ref().map(ask).transpose()
        })
    }
}
