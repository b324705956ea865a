//! Long calls: they release the GIL, stop on Ctrl-C, and raise `MemoryError` before memory runs out.

use std::{
    cell::{Cell, RefCell},
    hint::black_box,
    ops::ControlFlow,
    time::{Duration, Instant},
};

use pyo3::{
    prelude::*,
    types::{PyList, PyString},
};

use crate::error::out_of_memory;

/// Looking for a signal takes the GIL, which a busy thread can keep for milliseconds.
const INTERVAL: Duration = Duration::from_millis(50);

/// What this many results take, even of the largest boards, fits into [`HEADROOM`].
const ROWS_BETWEEN_CHECKS: usize = 64;
const HEADROOM: usize = 16 << 20;

thread_local! {
    /// When this thread next looks for a signal.
    static NEXT_LOOK: Cell<Instant> = Cell::new(Instant::now());
    /// What a signal's handler has raised during this thread's call.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Runs `call` without the GIL. It must call [`watch`] now and then, as a `Tablebase` does.
pub fn interruptible<T: Send>(
    py: Python,
    call: impl FnOnce() -> PyResult<T> + Send,
) -> PyResult<T> {
    NEXT_LOOK.set(Instant::now() + INTERVAL);
    let outcome = py.detach(call);
    RAISED.take().map_or(outcome, Err)
}

/// Runs Python's signal handlers, and breaks off once one has raised.
pub fn watch() -> ControlFlow<()> {
    let has_raised = || RAISED.with_borrow(Option::is_some);
    if !has_raised() && Instant::now() >= NEXT_LOOK.get() {
        RAISED.set(Python::try_attach(|py| py.check_signals().err()).flatten());
        NEXT_LOOK.set(Instant::now() + INTERVAL);
    }
    if has_raised() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Where a small allocation fails, Rust aborts and PyO3 panics. So a loop that piles up results
/// calls this for each row, which now and then makes sure that many more would fit.
pub fn check_headroom(row: usize) -> PyResult<()> {
    if (row + 1).is_multiple_of(ROWS_BETWEEN_CHECKS) { ensure_room(HEADROOM) } else { Ok(()) }
}

pub fn ensure_room(bytes: usize) -> PyResult<()> {
    room_for::<u8>(bytes).map(black_box).map(drop)
}

pub fn room_for<T>(len: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(out_of_memory)?;
    Ok(items)
}

/// A string of any length. PyO3's usual conversion panics if it does not fit in memory.
pub fn string<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    PyString::from_bytes(py, text.as_bytes()).map(Bound::into_any)
}

/// The list of a batch's results.
pub fn list_of<'py>(
    py: Python<'py>,
    objects: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
) -> PyResult<Bound<'py, PyList>> {
    // Left on, the collector of cycles would search the new objects again and again, for longer
    // than it takes to make them.
    let collector = py.import("gc")?;
    let was_enabled = collector.call_method0("isenabled")?.is_truthy()?;
    collector.call_method0("disable")?;
    let list = PyList::empty(py);
    let outcome = objects.enumerate().try_for_each(|(row, object)| {
        py.check_signals()?;
        check_headroom(row)?;
        list.append(object?)
    });
    if was_enabled {
        collector.call_method0("enable")?;
    }
    outcome.map(|()| list)
}
