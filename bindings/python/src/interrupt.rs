//! Long calls: they release the GIL, and stop on Ctrl-C.

use std::{
    cell::{Cell, RefCell},
    ops::ControlFlow,
    time::{Duration, Instant},
};

use pyo3::prelude::*;
use tilebase::{Error, Size};

use crate::{error::exception, size::FIFTEEN_PUZZLE};

/// Looking for a signal takes the GIL, which a busy thread can keep for milliseconds.
const INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    /// When this thread next looks for a signal.
    static NEXT_LOOK: Cell<Instant> = Cell::new(Instant::now());
    /// What a signal's handler has raised during this thread's call.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Runs `call` without the GIL. It must call [`watch`] now and then, as a `Tablebase` does.
pub fn interruptible<T: Send>(
    py: Python,
    call: impl FnOnce() -> Result<T, Error> + Send,
) -> PyResult<T> {
    NEXT_LOOK.set(Instant::now() + INTERVAL);
    let outcome = py.detach(call);
    match RAISED.take() {
        Some(raised) => Err(raised),
        None => outcome.map_err(exception),
    }
}

/// Runs a query about one pair. Unless it searches, it keeps the GIL, since a busy thread would take
/// far longer to give that back than the query takes.
pub fn single<T: Send>(
    py: Python,
    size: Size,
    query: impl FnOnce() -> Result<T, Error> + Send,
) -> PyResult<T> {
    if size == FIFTEEN_PUZZLE { interruptible(py, query) } else { query().map_err(exception) }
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
