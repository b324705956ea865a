//! Boards, from strings, flat or nested sequences, and arrays.

use numpy::PyReadwriteArray1;
use pyo3::{
    exceptions::{PyOverflowError, PyTypeError, PyValueError},
    prelude::*,
    types::{PyInt, PyList, PySequence, PyString},
};
use tilebase::{Board, BoardError, Size};

use crate::{
    error::value_error,
    size::{FIFTEEN_PUZZLE, Shape, extract_size, shape_of},
};

type Blank<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// A checked board.
#[pyclass(frozen, name = "Board", module = "tilebase._native")]
pub struct PyBoard(pub Board);

#[pymethods]
impl PyBoard {
    /// `role` names the board in an error, and `blank` is another spelling of the blank.
    #[new]
    #[pyo3(signature = (board, size, role, blank=None))]
    fn new(
        board: &Bound<PyAny>,
        #[pyo3(from_py_with = extract_size)] size: Size,
        role: &str,
        blank: Blank,
    ) -> PyResult<Self> {
        read(board, size, blank).map(Self).map_err(|error| blame(board.py(), role, error))
    }

    /// The default goal.
    #[staticmethod]
    fn solved(#[pyo3(from_py_with = extract_size)] size: Size) -> Self {
        Self(Board::solved(size))
    }

    #[getter]
    fn cells(&self) -> &[u8] {
        self.0.cells()
    }
}

/// The size that a board shows by setting out its rows, if it does.
#[pyfunction]
#[pyo3(signature = (board, role, blank=None))]
pub fn shown_size(board: &Bound<PyAny>, role: &str, blank: Blank) -> PyResult<Option<Shape>> {
    let shown = Spelling::of(board, blank).and_then(|spelling| spelling.shown_size());
    Ok(shown.map_err(|error| blame(board.py(), role, error))?.map(shape_of))
}

/// Writes the cells of `boards` back to back, and stops at the first that is not a board.
#[pyfunction]
pub fn pack(
    boards: &Bound<PyAny>,
    #[pyo3(from_py_with = extract_size)] size: Size,
    blank: Blank,
    mut cells: PyReadwriteArray1<u8>,
) -> PyResult<()> {
    let rows = cells.as_slice_mut()?.chunks_exact_mut(size.cells());
    for (row, board) in rows.zip(boards.try_iter()?) {
        boards.py().check_signals()?;
        let Ok(board) = read(&board?, size, blank) else { break };
        row.copy_from_slice(board.cells());
    }
    Ok(())
}

fn read(board: &Bound<PyAny>, size: Size, blank: Blank) -> PyResult<Board> {
    let board = match Spelling::of(board, blank)? {
        Spelling::Text(text) => Board::parse(&text, size),
        Spelling::Grid(shown, _) if shown != size => {
            return Err(value_error(format!("expected a {size} board, found a {shown} one")));
        }
        Spelling::Flat(cells) | Spelling::Grid(_, cells) => Board::new(size, &cells),
    };
    board.map_err(|error| match error {
        BoardError::CellCount { .. } => value_error(format!("{error}; size= sets the size")),
        _ => value_error(error),
    })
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
enum Spelling {
    Text(String),
    Flat(Vec<u8>),
    Grid(Size, Vec<u8>),
}

impl Spelling {
    fn of(board: &Bound<PyAny>, blank: Blank) -> PyResult<Self> {
        if let Ok(text) = board.cast::<PyString>() {
            let text = text.to_string_lossy();
            return Ok(Self::Text(match blank.and_then(|blank| blank.cast::<PyString>().ok()) {
                Some(blank) => text.replace(blank.to_str()?, "0"),
                None => text.into_owned(),
            }));
        }
        let Some(items) = items_of(board)? else {
            return Err(wrong_type("a board is a string, a sequence or an array", board));
        };
        let rows: Vec<_> =
            items.iter().map_while(|item| items_of(&item).transpose()).collect::<PyResult<_>>()?;
        if rows.is_empty() || rows.len() < items.len() {
            return cells(items.iter(), blank).map(Self::Flat);
        }
        if rows.iter().any(|row| row.len() != rows[0].len()) {
            return Err(value_error("the rows differ in length"));
        }
        let size = Size::new(rows.len(), rows[0].len()).map_err(value_error)?;
        Ok(Self::Grid(size, cells(rows.iter().flatten(), blank)?))
    }

    fn shown_size(&self) -> PyResult<Option<Size>> {
        match self {
            Self::Flat(cells) => {
                Ok(Some(FIFTEEN_PUZZLE).filter(|size| size.cells() == cells.len()))
            }
            Self::Grid(size, _) => Ok(Some(*size)),
            // Text without rows parses as 3x3, so any other outcome is due to its rows.
            Self::Text(text) => match text.parse::<Board>() {
                Ok(board) => Ok(Some(board.size())),
                failure if failure == Board::parse(text, Size::default()) => Ok(None),
                Err(error) => Err(value_error(error)),
            },
        }
    }
}

/// The items of a sequence or an array, or `None` for anything else. Text is neither.
fn items_of<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyList>>> {
    if object.is_instance_of::<PyInt>() || object.is_instance_of::<PyString>() {
        Ok(None)
    } else if let Ok(sequence) = object.cast::<PySequence>() {
        sequence.to_list().map(Some)
    } else if let Some(tolist) = object.getattr_opt("tolist")? {
        Ok(tolist.call0()?.cast_into().ok())
    } else {
        Ok(None)
    }
}

/// Unless `blank` says otherwise, -1 is the blank of a board that has no other.
fn cells<'py>(items: impl Iterator<Item = Bound<'py, PyAny>>, blank: Blank) -> PyResult<Vec<u8>> {
    let mut cells = Vec::new();
    let mut minus_one = None;
    for item in items {
        match cell(&item) {
            _ if blank.map_or(Ok(false), |blank| item.eq(blank))? => cells.push(0),
            Ok(tile) => cells.push(tile),
            Err(error) if blank.is_none() && item.extract::<i8>().is_ok_and(|cell| cell == -1) => {
                minus_one = Some(error);
                cells.push(0);
            }
            Err(error) => return Err(error),
        }
    }
    match minus_one {
        Some(error) if cells.iter().filter(|&&cell| cell == 0).count() > 1 => Err(error),
        _ => Ok(cells),
    }
}

fn cell(item: &Bound<PyAny>) -> PyResult<u8> {
    match item.extract::<Option<u8>>() {
        Ok(tile) => Ok(tile.unwrap_or(0)),
        Err(error) if error.is_instance_of::<PyOverflowError>(item.py()) => {
            Err(value_error(format!("no board has a tile {item}")))
        }
        Err(_) => Err(wrong_type("a cell is an integer or None", item)),
    }
}

fn wrong_type(rule: &str, found: &Bound<PyAny>) -> PyErr {
    PyTypeError::new_err(format!("{rule}, not {}", found.get_type()))
}
