//! The library's `Tablebase`. Whatever can take long releases the GIL.

use std::{ffi::OsString, fmt::Write, path::PathBuf};

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::{
    prelude::*,
    types::{PyList, PyString},
};
use tilebase::{Error, Move, Notation, Order, Size, Table, Tablebase};

use crate::{
    board::PyBoard,
    cells::PyPairs,
    error::{parse, value_error},
    grade::Grader,
    interrupt::{interruptible, single, watch},
    sample::PySample,
    size::{Shape, extract_size, shape_of},
};

/// Reading the clock takes about as long as drawing a board does.
const BOARDS_UNWATCHED: usize = 1024;

type Bytes<'py> = Bound<'py, PyArray1<u8>>;

#[pyclass(frozen, name = "Tablebase", module = "tilebase._native")]
pub struct PyTablebase(Tablebase);

#[pymethods]
impl PyTablebase {
    #[new]
    #[expect(unsafe_code)]
    fn new() -> Self {
        // SAFETY: a file must not change while it is mapped. Generating only replaces one by
        // renaming, and `Table.open` and the manual pass the rule on to everybody else.
        Self(unsafe { Tablebase::new().mapped() }.with_progress(|_| watch()))
    }

    #[staticmethod]
    fn of_file(py: Python, path: PathBuf) -> PyResult<(Self, Shape)> {
        Self::with_table(py, |tablebase| {
            let size = tablebase.add_file(path)?;
            tablebase.verify_checksums(size).map(|()| size)
        })
    }

    #[staticmethod]
    fn of_bytes(py: Python, data: &[u8]) -> PyResult<(Self, Shape)> {
        Self::with_table(py, |tablebase| {
            let mut copy = Vec::new();
            copy.try_reserve_exact(data.len()).map_err(|_| Error::OutOfMemory)?;
            copy.extend_from_slice(data);
            tablebase.add_bytes(copy)
        })
    }

    #[staticmethod]
    fn generated(
        py: Python,
        #[pyo3(from_py_with = extract_size)] size: Size,
    ) -> PyResult<(Self, Shape)> {
        Self::with_table(py, |tablebase| tablebase.add_generated(size).map(|()| size))
    }

    /// Finds the table now, and not at the first query.
    fn open(&self, py: Python, #[pyo3(from_py_with = extract_size)] size: Size) -> PyResult<()> {
        interruptible(py, || self.0.info(size).map(drop))
    }

    fn generate(
        &self,
        py: Python,
        #[pyo3(from_py_with = extract_size)] size: Size,
    ) -> PyResult<OsString> {
        interruptible(py, || self.0.generate(size)).map(PathBuf::into_os_string)
    }

    fn verify(&self, py: Python, #[pyo3(from_py_with = extract_size)] size: Size) -> PyResult<()> {
        interruptible(py, || self.0.verify(size))
    }

    fn distance(&self, py: Python, start: &PyBoard, goal: &PyBoard) -> PyResult<Option<u8>> {
        single(py, goal.0.size(), || self.0.distance(&start.0, &goal.0))
    }

    fn solve(
        &self,
        py: Python,
        start: &PyBoard,
        goal: &PyBoard,
        notation: &str,
        order: &str,
    ) -> PyResult<Option<String>> {
        let (notation, order) = (parse(notation)?, parse(order)?);
        let solution = single(py, goal.0.size(), || self.0.solve(&start.0, &goal.0, order))?;
        Ok(solution.map(|solution| solution.display(notation).to_string()))
    }

    fn hint(
        &self,
        py: Python,
        start: &PyBoard,
        goal: &PyBoard,
        notation: &str,
        order: &str,
    ) -> PyResult<Option<String>> {
        let (notation, order) = (parse(notation)?, parse(order)?);
        let hint = single(py, goal.0.size(), || self.0.hint(&start.0, &goal.0, order))?;
        Ok(hint.map(|hint| hint.display(notation).to_string()))
    }

    fn count_solutions(&self, py: Python, start: &PyBoard, goal: &PyBoard) -> PyResult<u128> {
        interruptible(py, || self.0.count_solutions(&start.0, &goal.0))
    }

    fn check<'py>(
        &self,
        start: &PyBoard,
        goal: &PyBoard,
        answer: &Bound<'py, PyString>,
        grader: &Grader,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = answer.py();
        let answer = answer.to_string_lossy();
        let format = grader.format.clone();
        let grade =
            single(py, goal.0.size(), || self.0.check(&start.0, &goal.0, &*answer, format))?;
        grader.object(py, &grade)
    }

    fn distances<'py>(&self, py: Python<'py>, pairs: &PyPairs) -> PyResult<Bytes<'py>> {
        let distances = pairs.answer(py, |pairs, out| self.0.distances(pairs, out))?;
        // A copy, so that the array owns its data.
        Ok(PyArray1::from_slice(py, &distances))
    }

    /// Four for each pair, back to back.
    fn move_distances<'py>(&self, py: Python<'py>, pairs: &PyPairs) -> PyResult<Bytes<'py>> {
        let distances = pairs.answer(py, |pairs, out| self.0.move_distances(pairs, out))?;
        Ok(PyArray1::from_vec(py, distances.into_flattened()))
    }

    /// Four for each pair, back to back.
    fn hints<'py>(&self, py: Python<'py>, pairs: &PyPairs) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let hints = pairs.answer(py, |pairs, out| self.0.hints(pairs, out))?;
        let hints: Vec<[bool; 4]> = hints.into_iter().map(Option::unwrap_or_default).collect();
        Ok(PyArray1::from_vec(py, hints.into_flattened()))
    }

    fn solve_many<'py>(
        &self,
        py: Python<'py>,
        pairs: &PyPairs,
        notation: &str,
        order: &str,
    ) -> PyResult<Bound<'py, PyList>> {
        let (notation, order): (Notation, Order) = (parse(notation)?, parse(order)?);
        let list = PyList::empty(py);
        let mut text = String::new();
        for solution in pairs.answer(py, |pairs, out| self.0.solve_many(pairs, order, out))? {
            py.check_signals()?;
            text.clear();
            if let Some(solution) = &solution {
                write!(text, "{}", solution.display(notation)).map_err(value_error)?;
            }
            list.append(solution.map(|_| text.as_str()))?;
        }
        Ok(list)
    }

    fn check_many<'py>(
        &self,
        py: Python<'py>,
        pairs: &PyPairs,
        answers: Vec<Bound<'py, PyString>>,
        grader: &Grader,
    ) -> PyResult<Bound<'py, PyList>> {
        let answers: Vec<_> = answers.iter().map(|answer| answer.to_string_lossy()).collect();
        let answer = |row: usize| answers[row].as_bytes();
        let format = grader.format.clone();
        let grades =
            pairs.answer(py, |pairs, out| self.0.check_many(pairs, answer, format, out))?;
        grader.list(py, &grades)
    }

    /// The moves are 0 to 3, one for each board.
    fn slide<'py>(
        &self,
        #[pyo3(from_py_with = extract_size)] size: Size,
        boards: PyReadonlyArray1<'py, u8>,
        moves: PyReadonlyArray1<u8>,
    ) -> PyResult<Bytes<'py>> {
        const MOVES: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];
        let py = boards.py();
        let (boards, moves) = (boards.as_slice()?, moves.as_slice()?);
        let mut slid = Vec::new();
        interruptible(py, || {
            let moves: Vec<_> = moves.iter().map(|&step| MOVES[usize::from(step) % 4]).collect();
            self.0.slide(size, boards, &moves, &mut slid)
        })?;
        Ok(PyArray1::from_vec(py, slid))
    }

    fn histogram(&self, py: Python, goal: &PyBoard) -> PyResult<Vec<usize>> {
        interruptible(py, || self.0.histogram(&goal.0))
    }

    /// The cells of the boards drawn, back to back.
    fn sample<'py>(
        &self,
        py: Python<'py>,
        goal: &PyBoard,
        sample: &PySample,
    ) -> PyResult<Bytes<'py>> {
        let cells = interruptible(py, || {
            let mut cells = Vec::new();
            for (drawn, board) in self.0.sample(&goal.0, &sample.0)?.enumerate() {
                if drawn % BOARDS_UNWATCHED == 0 && watch().is_break() {
                    return Err(Error::Interrupted);
                }
                let board = board?;
                cells.try_reserve(board.cells().len()).map_err(|_| Error::OutOfMemory)?;
                cells.extend_from_slice(board.cells());
            }
            cells.shrink_to_fit();
            Ok(cells)
        })?;
        Ok(PyArray1::from_vec(py, cells))
    }
}

impl PyTablebase {
    /// One that has the table which `add` gives it, and that table's size.
    fn with_table(
        py: Python,
        add: impl FnOnce(&mut Tablebase) -> Result<Size, Error> + Send,
    ) -> PyResult<(Self, Shape)> {
        let mut own = Self::new();
        let size = interruptible(py, || add(&mut own.0))?;
        Ok((own, shape_of(size)))
    }
}

#[pyfunction]
pub fn default_path(#[pyo3(from_py_with = extract_size)] size: Size) -> Option<OsString> {
    Table::default_path(size).map(PathBuf::into_os_string)
}
