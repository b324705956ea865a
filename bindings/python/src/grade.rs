//! How answers are read, and grades as Python objects.

use std::collections::{HashMap, hash_map::Entry};

use pyo3::{
    prelude::*,
    types::{PyDict, PyList, PyTuple, PyType},
};
use tilebase::{AnswerFormat, Grade, Notation};

use crate::error::{parse, value_error};

/// The options of `check`, and the class of its results.
#[pyclass(frozen, module = "tilebase._native")]
pub struct Grader {
    pub format: AnswerFormat,
    grade_class: Py<PyType>,
}

#[pymethods]
impl Grader {
    #[new]
    fn new(
        grade_class: Py<PyType>,
        notation: &str,
        reply: bool,
        reply_pattern: Option<&str>,
    ) -> PyResult<Self> {
        let format = AnswerFormat::new(parse::<Notation>(notation)?);
        let format = match reply_pattern {
            Some(pattern) => format.in_reply_matching(pattern).map_err(value_error)?,
            None if reply => format.in_reply(),
            None => format,
        };
        Ok(Self { format, grade_class })
    }
}

impl Grader {
    /// Fills in a blank instance, as unpickling does: a frozen dataclass's `__init__` would take
    /// longer than the grading.
    pub fn object<'py>(&self, py: Python<'py>, grade: &Grade) -> PyResult<Bound<'py, PyAny>> {
        let class = self.grade_class.bind(py);
        let object = class.call_method1(pyo3::intern!(py, "__new__"), (class,))?;
        let fields = object.getattr(pyo3::intern!(py, "__dict__"))?.cast_into::<PyDict>()?;
        let rows = grade.end.cells().chunks(grade.end.size().cols());
        let rows: Vec<_> = rows.map(|row| PyTuple::new(py, row)).collect::<PyResult<_>>()?;
        fields.set_item(pyo3::intern!(py, "verdict"), grade.verdict.name())?;
        fields.set_item(pyo3::intern!(py, "played"), grade.played)?;
        fields.set_item(pyo3::intern!(py, "best"), grade.best)?;
        fields.set_item(pyo3::intern!(py, "left"), grade.left)?;
        fields.set_item(pyo3::intern!(py, "first_mistake"), grade.first_mistake)?;
        fields.set_item(pyo3::intern!(py, "end"), PyTuple::new(py, rows)?)?;
        fields.set_item(pyo3::intern!(py, "correct"), grade.correct)?;
        fields.set_item(pyo3::intern!(py, "reason"), grade.reason.name())?;
        Ok(object)
    }

    /// Grades never change, and right answers have few different ones, so those share their objects.
    pub fn list<'py>(&self, py: Python<'py>, grades: &[Grade]) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        let mut shared = HashMap::<_, Bound<PyAny>>::new();
        without_collections(py, || {
            grades.iter().try_for_each(|grade| {
                py.check_signals()?;
                match grade.correct.then(|| shared.entry(grade)) {
                    Some(Entry::Occupied(made)) => list.append(made.get()),
                    Some(Entry::Vacant(place)) => {
                        list.append(&*place.insert(self.object(py, grade)?))
                    }
                    None => list.append(self.object(py, grade)?),
                }
            })
        })?;
        Ok(list)
    }
}

/// Left on, the collector of cycles would search the new objects again and again, for longer than it
/// takes to make them. No other thread runs meanwhile.
fn without_collections(py: Python, make: impl FnOnce() -> PyResult<()>) -> PyResult<()> {
    let collector = py.import("gc")?;
    let was_enabled = collector.call_method0("isenabled")?.is_truthy()?;
    collector.call_method0("disable")?;
    let outcome = make();
    if was_enabled {
        collector.call_method0("enable")?;
    }
    outcome
}
