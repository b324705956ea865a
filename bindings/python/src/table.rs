//! A table and its queries. Whatever can take long releases the GIL.

use std::{ffi::OsString, fmt::Display, path::PathBuf, str::FromStr};

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::{prelude::*, types::PyString};
use tilebase::{Selection, Size, Table};

use crate::{
    batch,
    board::PyBoard,
    error::{solve_error, table_error, value_error},
    size::{Shape, extract_size, shape_of},
};

/// The verdict, played, best, left, first mistake, and the cells of the last board.
type Grade = (String, usize, Option<u8>, Option<u8>, Option<usize>, Vec<u8>);

#[pyclass(frozen, name = "Table", module = "tilebase._native")]
pub struct PyTable(Table<'static>);

#[pymethods]
impl PyTable {
    #[staticmethod]
    fn builtin() -> Self {
        Self(Table::builtin())
    }

    #[staticmethod]
    #[expect(unsafe_code)]
    fn map(py: Python, path: PathBuf) -> PyResult<Self> {
        // SAFETY: the file must not change while it is mapped. `tilebase generate` only replaces
        // one by renaming, and `Table.open` and the manual pass the rule on to everybody else.
        py.detach(|| unsafe { Table::map(path) }).map(Self).map_err(table_error)
    }

    #[staticmethod]
    fn from_bytes(py: Python, data: &[u8]) -> PyResult<Self> {
        py.detach(|| Table::from_vec(data.to_vec())).map(Self).map_err(table_error)
    }

    #[staticmethod]
    fn generate(py: Python, #[pyo3(from_py_with = extract_size)] size: Size) -> Self {
        Self(py.detach(|| Table::generate(size)))
    }

    #[getter]
    fn size(&self) -> Shape {
        shape_of(self.0.size())
    }

    fn serves(&self, #[pyo3(from_py_with = extract_size)] size: Size) -> bool {
        self.0.serves(size)
    }

    fn verify(&self, py: Python) -> PyResult<()> {
        py.detach(|| self.0.verify()).map_err(table_error)
    }

    fn distance(&self, start: &PyBoard, goal: &PyBoard) -> PyResult<Option<u8>> {
        self.0.distance(&start.0, &goal.0).map_err(value_error)
    }

    /// Gives the first bad row, if there is one.
    fn distances(
        &self,
        py: Python,
        #[pyo3(from_py_with = extract_size)] size: Size,
        starts: PyReadonlyArray1<u8>,
        goals: PyReadonlyArray1<u8>,
        mut out: PyReadwriteArray1<u8>,
    ) -> PyResult<Option<usize>> {
        let (starts, goals, out) = (starts.as_slice()?, goals.as_slice()?, out.as_slice_mut()?);
        py.detach(|| batch::distances(&self.0, size, starts, goals, out)).map_err(value_error)
    }

    fn solve(
        &self,
        start: &PyBoard,
        goal: &PyBoard,
        notation: &str,
        order: &str,
    ) -> PyResult<Option<String>> {
        let notation = parse(notation)?;
        let solution = self.0.solve(&start.0, &goal.0, parse(order)?).map_err(solve_error)?;
        Ok(solution.map(|solution| solution.display(notation).to_string()))
    }

    fn hint(
        &self,
        start: &PyBoard,
        goal: &PyBoard,
        notation: &str,
        order: &str,
    ) -> PyResult<Option<String>> {
        let notation = parse(notation)?;
        let hint = self.0.hint(&start.0, &goal.0, parse(order)?).map_err(solve_error)?;
        Ok(hint.map(|hint| hint.display(notation).to_string()))
    }

    fn count_solutions(&self, py: Python, start: &PyBoard, goal: &PyBoard) -> PyResult<u128> {
        py.detach(|| self.0.count_solutions(&start.0, &goal.0)).map_err(solve_error)
    }

    fn check(
        &self,
        start: &PyBoard,
        goal: &PyBoard,
        moves: &Bound<PyString>,
        notation: &str,
    ) -> PyResult<Grade> {
        let grade = self.0.check(&start.0, &goal.0, &moves.to_string_lossy(), parse(notation)?);
        let tilebase::Grade { verdict, played, best, left, first_mistake, end, .. } =
            grade.map_err(value_error)?;
        Ok((verdict.to_string(), played, best, left, first_mistake, end.cells().to_vec()))
    }

    /// The cells of the boards drawn, back to back.
    fn sample<'py>(
        &self,
        py: Python<'py>,
        goal: &PyBoard,
        count: usize,
        seed: u64,
        distances: Option<(u8, u8)>,
        unsolvable: bool,
    ) -> PyResult<Bound<'py, PyArray1<u8>>> {
        let selection = match distances {
            Some((low, high)) => Selection::Distances(low..=high),
            None if unsolvable => Selection::Unreachable,
            None => Selection::Reachable,
        };
        let cells = py.detach(|| {
            let population = self.0.population(&goal.0, selection).map_err(value_error)?;
            let boards = population.sample(count, seed).map_err(value_error)?;
            let mut cells = Vec::with_capacity(count * goal.0.size().cells());
            boards.for_each(|board| cells.extend_from_slice(board.cells()));
            PyResult::Ok(cells)
        })?;
        Ok(PyArray1::from_vec(py, cells))
    }
}

#[pyfunction]
pub fn default_path(#[pyo3(from_py_with = extract_size)] size: Size) -> Option<OsString> {
    Table::default_path(size).map(PathBuf::into_os_string)
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}
