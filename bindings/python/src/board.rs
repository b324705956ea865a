//! Sizes and single boards, from strings, flat or nested sequences, and arrays.

use std::borrow::Cow;

use numpy::PyReadwriteArray2;
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    intern,
    prelude::*,
    types::{PyFloat, PyInt, PyList, PySequence, PyString},
};
use tilebase::{AnyBoard, BoardError, Cells, Shape, Spelling};

use crate::error::{parse, value_error, wrong_type};

/// Rows and columns, which is how a size goes to Python.
pub type Sides = (usize, usize);

pub fn sides(shape: Shape) -> Sides {
    (shape.rows(), shape.cols())
}

/// A size that is written `"3x4"` or `(3, 4)`.
pub fn shape(size: &Bound<PyAny>) -> PyResult<Shape> {
    if let Ok(text) = size.cast::<PyString>() {
        return parse(text.to_str()?);
    }
    let sides: [isize; 2] = size.extract().map_err(|_| {
        PyTypeError::new_err(format!("a size is written '3x4' or (3, 4), not {size:?}"))
    })?;
    let [rows, cols] = sides.map(|side| side.max(0).unsigned_abs());
    Shape::new(rows, cols).map_err(value_error)
}

#[pyfunction]
pub fn read_size(size: &Bound<PyAny>) -> PyResult<Sides> {
    shape(size).map(sides)
}

/// A checked board.
#[pyclass(frozen, name = "Board", module = "tilebase._native")]
pub struct PyBoard(pub AnyBoard);

#[pymethods]
impl PyBoard {
    #[getter]
    fn cells(&self) -> &[u16] {
        self.0.cells()
    }
}

#[pyfunction]
pub fn is_solvable(start: &PyBoard, goal: &PyBoard) -> PyResult<bool> {
    tilebase::is_solvable(&start.0, &goal.0).map_err(value_error)
}

#[pyfunction]
pub fn numbered_columns(names: Vec<String>) -> Vec<(Vec<usize>, Option<usize>)> {
    tilebase::numbered_columns(names).into_iter().map(|set| (set.columns, set.per_row)).collect()
}

/// Whether a value is `None`, NaN or pandas' `NA`.
#[pyfunction]
pub fn is_missing(value: &Bound<PyAny>) -> PyResult<bool> {
    Ok(value.is_none()
        || float_in(value).is_some_and(f64::is_nan)
        || value.get_type().name()? == "NAType")
}

/// Reads boards. In its errors, `role` names the board.
#[pyclass(frozen, module = "tilebase._native")]
pub struct Reader {
    pub spelling: Spelling,
    /// The caller's spelling of the blank, if that is a number.
    #[pyo3(get)]
    blank_number: Option<i64>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(blank: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let mut spelling = Spelling::default();
        if let Some(blank) = blank {
            let text =
                blank.extract().or_else(|_: PyErr| blank.extract().map(|n: i64| n.to_string()));
            let text: String =
                text.map_err(|_: PyErr| wrong_type("blank is a string or an integer", blank))?;
            spelling.blank = parse(&text)?;
        }
        Ok(Self { spelling, blank_number: spelling.blank.as_str().parse().ok() })
    }

    /// The size that a board shows, by its rows or by having a square number of cells.
    fn shown_size(&self, board: &Bound<PyAny>) -> Option<Sides> {
        self.shown(&Written::of(board).ok()?).ok()?.map(sides)
    }

    fn board(
        &self,
        board: &Bound<PyAny>,
        #[pyo3(from_py_with = shape)] size: Shape,
        role: &str,
    ) -> PyResult<PyBoard> {
        let read = self.read(board, size, role.starts_with("goal"));
        read.map(PyBoard).map_err(|error| blame(board.py(), role, error))
    }

    /// `None` is the default goal. Every call has a goal, so this is also where `blank=` is checked.
    fn goal(
        &self,
        goal: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = shape)] size: Shape,
    ) -> PyResult<PyBoard> {
        if let Some(tile) = self.spelling.blank.as_tile(size) {
            return Err(value_error(format!("blank={tile}: that is a tile of a {size} board")));
        }
        goal.map_or_else(
            || Ok(PyBoard(AnyBoard::solved(size))),
            |goal| self.board(goal, size, "goal"),
        )
    }

    /// Writes each board into its row of `cells`. The row of one that is no board is left alone.
    fn pack(
        &self,
        boards: &Bound<PyAny>,
        #[pyo3(from_py_with = shape)] size: Shape,
        are_goals: bool,
        mut cells: PyReadwriteArray2<u16>,
    ) -> PyResult<()> {
        let py = boards.py();
        for (row, board) in cells.as_slice_mut()?.chunks_mut(size.cells()).zip(boards.try_iter()?) {
            py.check_signals()?;
            match self.read(&board?, size, are_goals) {
                Ok(board) => row.copy_from_slice(board.cells()),
                Err(error) if error.is_instance_of::<PyValueError>(py) => {}
                Err(error) if error.is_instance_of::<PyTypeError>(py) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Whether a value that is no number stands for the blank.
    fn is_blank(&self, value: &Bound<PyAny>) -> PyResult<bool> {
        let blank = self.spelling.blank.as_str();
        match value.cast::<PyString>() {
            Ok(text) => Ok(!blank.is_empty() && text.to_string_lossy().eq_ignore_ascii_case(blank)),
            Err(_) => is_missing(value),
        }
    }
}

impl Reader {
    fn read(&self, board: &Bound<PyAny>, size: Shape, is_goal: bool) -> PyResult<AnyBoard> {
        let written = Written::of(board)?;
        let board = match &written {
            Written::Text(text) if is_goal => self.spelling.parse_goal(text, Some(size)),
            Written::Text(text) => self.spelling.parse(text, Some(size)),
            Written::Grid(shown, _) if *shown != size => {
                return Err(value_error(format!("expected a {size} board, found a {shown} one")));
            }
            Written::Flat(cells) | Written::Grid(_, cells) => {
                self.shown(&written)?;
                let tiles = cells.iter().map(|cell| self.tile(cell));
                AnyBoard::from_tiles(size, &tiles.collect::<PyResult<Vec<_>>>()?)
            }
        };
        board.map_err(|error| match (self.shown(&written), error) {
            (Err(too_large), _) => too_large,
            (_, BoardError::CellCount { .. }) => {
                value_error(format!("{error}; size= sets the size"))
            }
            _ => value_error(error),
        })
    }

    fn shown(&self, written: &Written) -> PyResult<Option<Shape>> {
        let shown = match written {
            Written::Text(text) => self.spelling.shown_shape(text.as_bytes()),
            Written::Grid(shown, _) => Ok(Some(*shown)),
            Written::Flat(cells) => {
                let side = cells.len().isqrt();
                (side > 1 && side * side == cells.len()).then(|| Shape::new(side, side)).transpose()
            }
        };
        shown.map_err(value_error)
    }

    fn tile(&self, cell: &Bound<PyAny>) -> PyResult<u16> {
        let number = match cell.extract::<i64>() {
            Ok(number) => Some(number),
            Err(_) if self.is_blank(cell)? => return Ok(0),
            Err(_) => float_in(cell)
                .ok_or_else(|| wrong_type("a cell is a whole number or None", cell))
                .map(|float| (float.fract() == 0.0).then_some(float as i64))?,
        };
        let tile = number.and_then(|number| match number {
            _ if number == -1 || Some(number) == self.blank_number => Some(0),
            _ => u16::try_from(number).ok().filter(|&tile| usize::from(tile) < Shape::MAX_CELLS),
        });
        tile.ok_or_else(|| value_error(format!("no board has a tile {cell}")))
    }
}

/// Puts the name of the board before the message.
fn blame(py: Python, role: &str, error: PyErr) -> PyErr {
    let message = format!("{role}: {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else if error.is_instance_of::<PyValueError>(py) {
        value_error(message)
    } else {
        error
    }
}

/// A board as the caller gave it, before it is known to be one.
enum Written<'a, 'py> {
    Text(Cow<'a, str>),
    Flat(Vec<Bound<'py, PyAny>>),
    Grid(Shape, Vec<Bound<'py, PyAny>>),
}

impl<'a, 'py> Written<'a, 'py> {
    fn of(board: &'a Bound<'py, PyAny>) -> PyResult<Self> {
        if let Ok(text) = board.cast::<PyString>() {
            return Ok(Self::Text(text.to_string_lossy()));
        }
        let Some(items) = items_of(board)? else {
            return Err(wrong_type("a board is a string, a sequence or an array", board));
        };
        let rows: Vec<_> =
            items.iter().map_while(|item| items_of(&item).transpose()).collect::<PyResult<_>>()?;
        if rows.is_empty() || rows.len() < items.len() {
            return Ok(Self::Flat(items.iter().collect()));
        }
        if rows.iter().any(|row| row.len() != rows[0].len()) {
            return Err(value_error("the rows differ in length"));
        }
        let shown = Shape::new(rows.len(), rows[0].len()).map_err(value_error)?;
        Ok(Self::Grid(shown, rows.iter().flatten().collect()))
    }
}

/// The items of a sequence or an array, or `None` for anything else. Text is neither.
fn items_of<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyList>>> {
    let py = object.py();
    if object.is_instance_of::<PyInt>() || object.is_instance_of::<PyString>() {
        return Ok(None);
    }
    if let Ok(sequence) = object.cast::<PySequence>() {
        return sequence.to_list().map(Some);
    }
    for name in [intern!(py, "tolist"), intern!(py, "to_list")] {
        if let Some(to_list) = object.getattr_opt(name)? {
            return Ok(to_list.call0()?.cast_into().ok());
        }
    }
    Ok(None)
}

/// The value of a scalar of Python's or NumPy's. An array of one item is no scalar.
fn float_in(value: &Bound<PyAny>) -> Option<f64> {
    let is_scalar = value.is_instance_of::<PyFloat>() || value.len().is_err();
    is_scalar.then(|| value.extract().ok())?
}
