//! Which boards to draw.

use pyo3::{
    prelude::*,
    types::{PyString, PyTuple},
};
use tilebase::{Cells, Distances, Error, Sample, Tablebase};

use crate::{
    error::{parse, unsigned, value_error},
    long_call::watch,
};

/// Reading the clock takes about as long as drawing a small board does.
const CELLS_UNWATCHED: usize = 1 << 13;

#[pyclass(frozen, name = "Sample", module = "tilebase._native")]
pub struct PySample {
    sample: Sample,
    /// The boards that it is sure to give.
    least: usize,
}

#[pymethods]
impl PySample {
    #[new]
    fn new(
        n: &Bound<PyAny>,
        seed: &Bound<PyAny>,
        distance: Option<&Bound<PyAny>>,
        per_distance: bool,
        up_to: bool,
        unsolvable: bool,
        scramble: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let count = usize::try_from(unsigned("n", n)?).unwrap_or(usize::MAX);
        let sample = Sample::of(count, unsigned("seed", seed)?);
        let sample =
            match (distance.map(distances).transpose()?, per_distance, unsolvable, scramble) {
                (None, false, false, None) => sample,
                (Some(distances), false, false, None) => sample.within(distances),
                (distances, true, false, None) => sample.at_each(distances.unwrap_or_default()),
                (None, false, true, None) => sample.unreachable(),
                (None, false, false, Some(moves)) => {
                    let moves = unsigned("scramble", moves)?.try_into();
                    sample
                        .scrambled(moves.map_err(|_| value_error("scramble must be below 2**32"))?)
                }
                (.., None) => return Err(value_error("unsolvable boards have no distance")),
                _ => {
                    return Err(value_error(
                        "scramble= cannot be combined with distances or unsolvable=",
                    ));
                }
            };
        Ok(if up_to {
            Self { sample: sample.up_to(), least: 0 }
        } else {
            Self { sample, least: count }
        })
    }

    #[staticmethod]
    fn every(distance: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let distances = distance.map(distances).transpose()?;
        let sample = distances.map_or(Sample::all(), |distances| Sample::all().within(distances));
        Ok(Self { sample, least: 0 })
    }
}

impl PySample {
    /// The cells of the boards, back to back.
    pub fn draw<B: Cells, T: Copy>(
        &self,
        tablebase: &Tablebase,
        goal: &B,
        cells_of: impl Fn(&B) -> &[T],
    ) -> Result<Vec<T>, Error> {
        let (boards, len) = (tablebase.sample(goal, &self.sample)?, goal.shape().cells());
        let mut cells = Vec::new();
        cells.try_reserve_exact(self.least.saturating_mul(len)).map_err(|_| Error::OutOfMemory)?;
        for board in boards {
            if cells.len() % CELLS_UNWATCHED < len && watch().is_break() {
                return Err(Error::Interrupted);
            }
            cells.try_reserve(len).map_err(|_| Error::OutOfMemory)?;
            cells.extend_from_slice(cells_of(&board?));
        }
        cells.shrink_to_fit();
        Ok(cells)
    }
}

/// A distance, a pair `(low, high)` of them, or text as the command takes it.
fn distances(distance: &Bound<PyAny>) -> PyResult<Distances> {
    if let Ok(text) = distance.cast::<PyString>() {
        return parse(text.to_str()?);
    }
    let [low, high] = match distance.cast::<PyTuple>() {
        Ok(ends) => ends.extract()?,
        Err(_) => [distance.clone(), distance.clone()],
    };
    let end = |end| match end {
        _ if PyAnyMethods::eq(end, "max")? => Ok(None),
        _ => unsigned("distance", end).map(Some),
    };
    // The library's distances are bytes, and no board that can be listed is that far.
    let byte = |end: u64| u8::try_from(end).unwrap_or(u8::MAX);
    match (end(&low)?, end(&high)?) {
        (None, None) => Ok(Distances::FARTHEST),
        (Some(near), None) => Ok((byte(near)..).into()),
        (Some(near), Some(far)) if near <= far => Ok((byte(near)..=byte(far)).into()),
        _ => Err(value_error(format!("distance is (low, high), but {low} is more than {high}"))),
    }
}
