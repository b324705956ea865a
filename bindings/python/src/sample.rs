//! Which boards to draw.

use pyo3::prelude::*;
use tilebase::{Distances, Sample};

use crate::error::parse;

#[pyclass(frozen, name = "Sample", module = "tilebase._native")]
pub struct PySample(pub Sample);

#[pymethods]
impl PySample {
    /// With no `count`, it is every such board. `distances` is spelt as for the command.
    #[new]
    fn new(
        count: Option<usize>,
        seed: u64,
        distances: Option<&str>,
        per_distance: bool,
        up_to: bool,
        unsolvable: bool,
    ) -> PyResult<Self> {
        let sample = count.map_or(Sample::all(), |count| Sample::of(count, seed));
        let sample = match distances.map(parse::<Distances>).transpose()? {
            distances if per_distance => sample.at_each(distances.unwrap_or_default()),
            Some(distances) => sample.within(distances),
            None if unsolvable => sample.unreachable(),
            None => sample,
        };
        Ok(Self(if up_to { sample.up_to() } else { sample }))
    }
}
