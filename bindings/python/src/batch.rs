//! The questions about many pairs. Those that give numbers write into an array of the caller's.

use std::{
    borrow::Cow,
    fmt::{Display, Write},
    iter,
    ops::Range,
};

use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::{
    prelude::*,
    types::{PyList, PyString},
};
use tilebase::{
    AnyBoard, Cells, Detail, Error, Grade, Move, Notation, Order, Pairs, Route, Solution,
    Tablebase, UNREACHABLE,
};

use crate::{
    error::{BadRow, out_of_memory, parse, value_error},
    grade::Grader,
    long_call::{ensure_room, list_of, room_for, string},
    rows::{Batch, Rows, bulk_error},
    tablebase::{Found, found},
};

/// Moves 0 to 3.
const MOVES: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

/// The fewest bytes that a string in a list takes.
const LEAST_STRING: usize = 56;

/// A type that distances are written in: `i8` or `i32`.
trait Distance: Element + From<i8> + TryFrom<i64> {}
impl<T: Element + From<i8> + TryFrom<i64>> Distance for T {}

/// A table's [`UNREACHABLE`] becomes -1.
fn widen<T: Distance>(looked_up: &[u8], out: &mut [T]) {
    iter::zip(out, looked_up).for_each(|(out, distance)| *out = distance.cast_signed().into());
}

fn fit<T: Distance>(row: usize, distance: Option<u32>) -> PyResult<T> {
    let distance = distance.map_or(-1, i64::from);
    let too_far =
        |_| value_error(format!("row {row}: the distance {distance} does not fit the dtype"));
    distance.try_into().map_err(too_far)
}

/// Asks about a pair, unless its goal is unreachable.
fn on_route<T>(
    ask: impl Fn(&Route, &AnyBoard) -> Result<T, Error>,
) -> impl Fn(&Tablebase, usize, &AnyBoard, &AnyBoard) -> Result<Option<T>, Error> {
    move |tablebase, _, start, goal| {
        tablebase.route(start, goal)?.map(|route| ask(&route, start)).transpose()
    }
}

#[pyfunction]
pub fn distances(batch: Batch, out: &Bound<PyAny>) -> PyResult<()> {
    fn write<T: Distance>(batch: Batch, out: &mut [T]) -> PyResult<()> {
        batch.run(|rows| match rows.looked_up()? {
            Some(size) => rows.in_bulk(
                |tablebase, run| {
                    rows.look_up(size, run, |pairs, out| tablebase.distances(pairs, out))
                },
                |run, distances| widen(&distances, &mut out[run]),
            ),
            None => rows.one_by_one(on_route(|route, _| route.distance()), |row, distance| {
                fit(row, distance).map(|distance| out[row] = distance)
            }),
        })
    }
    match out.cast::<PyArray1<i8>>() {
        Ok(out) => write(batch, out.try_readwrite()?.as_slice_mut()?),
        Err(_) => write(batch, out.extract::<PyReadwriteArray1<i32>>()?.as_slice_mut()?),
    }
}

/// Four for each pair. A move off the board leaves the distance as it is.
#[pyfunction]
pub fn move_distances(batch: Batch, out: &Bound<PyAny>) -> PyResult<()> {
    fn write<T: Distance>(batch: Batch, out: &mut [T]) -> PyResult<()> {
        let out = out.as_chunks_mut::<4>().0;
        batch.run(|rows| match rows.looked_up()? {
            Some(size) => rows.in_bulk(
                |tablebase, run| {
                    let mut after =
                        rows.look_up(size, run, |pairs, out| tablebase.move_distances(pairs, out))?;
                    after.iter_mut().for_each(stay_at_edges);
                    Ok(after)
                },
                |run, after| widen(after.as_flattened(), out[run].as_flattened_mut()),
            ),
            None => rows.one_by_one(on_route(distances_after), |row, after| {
                (0..4).try_for_each(|step| {
                    fit(row, after.map(|after| after[step])).map(|fitted| out[row][step] = fitted)
                })
            }),
        })
    }
    match out.cast::<PyArray1<i8>>() {
        Ok(out) => write(batch, out.try_readwrite()?.as_slice_mut()?),
        Err(_) => write(batch, out.extract::<PyReadwriteArray1<i32>>()?.as_slice_mut()?),
    }
}

/// Gives the moves off the board, which the library calls unreachable, the board's own distance. That
/// is one more than the nearest, but for the goal, the only board whose moves all lead to 1.
///
/// The four bytes are worked on as one word, since a branch on each would often be mispredicted.
fn stay_at_edges(after: &mut [u8; 4]) {
    const ONES: u32 = 0x0101_0101;
    let word = u32::from_le_bytes(*after);
    let off_board = (word >> 7 & ONES) * u32::from(UNREACHABLE);
    let nearest = (word & 255).min(word >> 8 & 255).min(word >> 16 & 255).min(word >> 24);
    let is_goal = (word == ONES | off_board) & (nearest == 1);
    let own = (nearest + 1).min(UNREACHABLE.into()) * u32::from(!is_goal);
    *after = (word & !off_board | (own * ONES) & off_board).to_le_bytes();
}

fn distances_after(route: &Route, start: &AnyBoard) -> Result<[u32; 4], Error> {
    let (hint, distance) = (route.hint(Order::default())?, route.distance()?);
    Ok(MOVES.map(|step| match start.clone().play(step) {
        None => distance,
        Some(_) if hint.contains(&step) => distance - 1,
        Some(_) => distance + 1,
    }))
}

/// Four for each pair.
#[pyfunction]
pub fn hints(batch: Batch, mut out: PyReadwriteArray1<bool>) -> PyResult<()> {
    let out = out.as_slice_mut()?.as_chunks_mut::<4>().0;
    batch.run(|rows| match rows.looked_up()? {
        Some(size) => rows.in_bulk(
            |tablebase, run| rows.look_up(size, run, |pairs, out| tablebase.hints(pairs, out)),
            |run, hints| {
                iter::zip(&mut out[run], hints)
                    .for_each(|(out, hint)| *out = hint.unwrap_or_default());
            },
        ),
        None => rows.one_by_one(on_route(|route, _| route.hint(Order::default())), |row, hint| {
            out[row] = MOVES.map(|step| hint.iter().flatten().any(|&optimal| optimal == step));
            Ok(())
        }),
    })
}

#[pyfunction]
pub fn solve_many<'py>(
    batch: Batch<'py>,
    notation: &str,
    order: &str,
) -> PyResult<Bound<'py, PyList>> {
    let (py, notation, order): (_, Notation, Order) = (batch.py(), parse(notation)?, parse(order)?);
    ensure_room(batch.len.saturating_mul(LEAST_STRING))?;
    let mut runs = Vec::new();
    batch.run(|rows| match rows.looked_up()? {
        Some(size) => rows.in_bulk(
            |tablebase, run| {
                let solutions =
                    rows.look_up(size, run, |pairs, out| tablebase.solve_many(pairs, order, out))?;
                let mut texts = Texts::default();
                let display = |solution| Solution::display(solution, notation);
                solutions.iter().try_for_each(|it| texts.push(it.as_ref().map(display)))?;
                Ok(texts)
            },
            |_, texts| runs.push(texts),
        ),
        None => {
            runs.push(Texts::default());
            let solve = |route: &Route, start: &AnyBoard| {
                Ok(notation.display_path(start, &route.solve(order)?).to_string())
            };
            rows.one_by_one(on_route(solve), |_, solution| runs[0].push(solution))
        }
    })?;
    let object =
        |text: Option<&str>| text.map_or(Ok(py.None().into_bound(py)), |it| string(py, it));
    list_of(py, runs.iter().flat_map(Texts::iter).map(object))
}

/// Texts back to back, any of which may be missing.
#[derive(Default)]
struct Texts {
    all: String,
    lens: Vec<Option<usize>>,
    next: String,
}

impl Texts {
    fn push(&mut self, text: Option<impl Display>) -> PyResult<()> {
        self.next.clear();
        text.iter().try_for_each(|text| write!(self.next, "{text}")).map_err(value_error)?;
        self.all
            .try_reserve(self.next.len())
            .and(self.lens.try_reserve(1))
            .map_err(out_of_memory)?;
        self.all.push_str(&self.next);
        self.lens.push(text.map(|_| self.next.len()));
        Ok(())
    }

    fn iter(&self) -> impl Iterator<Item = Option<&str>> {
        let mut rest = self.all.as_str();
        self.lens.iter().map(move |&len| {
            let text;
            (text, rest) = rest.split_at(len?);
            Some(text)
        })
    }
}

#[pyfunction]
pub fn search_many<'py>(
    batch: Batch<'py>,
    notation: &str,
    bounds_class: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, notation) = (batch.py(), parse(notation)?);
    let all =
        batch.run(|rows| rows.each(on_route(|route, start| found(route, start, notation))))?;
    let object = |found: Option<Found>| match found {
        Some((lower, upper, solution, nodes)) => {
            bounds_class.call1((lower, upper, string(py, &solution)?, nodes))
        }
        None => Ok(py.None().into_bound(py)),
    };
    list_of(py, all.into_iter().map(object))
}

/// Each answer is a string, or `None`.
#[pyfunction]
pub fn check_many<'py>(
    batch: Batch<'py>,
    answers: &Bound<'py, PyList>,
    grader: &Grader,
) -> PyResult<Bound<'py, PyList>> {
    let (py, rubric) = (batch.py(), &grader.rubric);
    let mut strings: Vec<Option<Bound<PyString>>> = room_for(answers.len())?;
    strings.extend(answers.iter().map(|answer| answer.cast_into().ok()));
    let mut texts: Vec<Option<Cow<str>>> = room_for(strings.len())?;
    texts.extend(strings.iter().map(|string| string.as_ref().map(|it| it.to_string_lossy())));
    let answer = |row: usize| texts[row].as_deref().map(str::as_bytes);

    // The library shares the rows out by the length of their answers. A trace is allocated in small
    // pieces, so those go one by one, with an eye on the memory that is left.
    let in_bulk = |rows: Rows| -> PyResult<Option<Vec<Grade>>> {
        let size = rows.looked_up()?.filter(|_| rows.len > 0 && rubric.detail != Detail::Trace);
        let grade =
            |pairs: Pairs, out: &mut _| rows.tablebase.grade_many(pairs, answer, rubric, out);
        size.map(|size| rows.look_up(size, 0..rows.len, grade)).transpose()
    };
    if let Some(grades) = batch.run(in_bulk)? {
        return grader.list(py, &grades);
    }
    let grades = batch.run(|rows| {
        rows.each(|tablebase, row, start, goal| tablebase.grade(start, goal, answer(row), rubric))
    })?;
    grader.list(py, &grades)
}

/// Whether each start is a board.
#[pyfunction]
pub fn is_valid(batch: Batch, mut out: PyReadwriteArray1<bool>) -> PyResult<()> {
    let out = out.as_slice_mut()?;
    batch.run(|rows| {
        rows.in_bulk(
            |_, run| Ok(run.map(|row| rows.starts.board(rows.shape, row).is_some()).collect()),
            |run, mask: Vec<_>| out[run].copy_from_slice(&mask),
        )
    })
}

/// The cells of each start after its move.
#[pyfunction]
pub fn slide(
    batch: Batch,
    moves: PyReadonlyArray1<u8>,
    mut out: PyReadwriteArray1<u16>,
) -> PyResult<()> {
    let (moves, out, cells) = (moves.as_slice()?, out.as_slice_mut()?, batch.size.cells());
    batch.run(|rows| {
        let slide = |tablebase: &Tablebase, run: Range<usize>| {
            let moves: Vec<_> =
                moves[run.clone()].iter().map(|&it| MOVES[usize::from(it)]).collect();
            let mut slid = room_for(run.len() * cells)?;
            if let Some(size) = rows.shape.size() {
                let (boards, mut bytes) = (rows.starts.bytes(run.clone())?, Vec::new());
                let outcome = tablebase.slide(size, &boards, &moves, &mut bytes);
                outcome.map_err(|error| bulk_error(run.start, error))?;
                slid.extend(bytes.into_iter().map(u16::from));
                return Ok(slid);
            }
            for (row, step) in run.zip(moves) {
                let mut board =
                    rows.starts.board(rows.shape, row).ok_or_else(|| BadRow::new_err(row))?;
                board.play(step);
                slid.extend_from_slice(board.cells());
            }
            Ok(slid)
        };
        rows.in_bulk(slide, |run, slid| {
            out[run.start * cells..run.end * cells].copy_from_slice(&slid);
        })
    })
}
