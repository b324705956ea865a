//! How answers are read, and grades as Python objects.

use std::collections::HashMap;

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

    /// Grades never change, and right answers have few different ones, so equal grades share an object.
    pub fn list<'py>(&self, py: Python<'py>, grades: &[Grade]) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        let mut made = HashMap::<_, Bound<PyAny>>::new();
        for grade in grades {
            py.check_signals()?;
            if let Some(object) = made.get(grade) {
                list.append(object)?;
            } else {
                let object = self.object(py, grade)?;
                list.append(&object)?;
                made.insert(grade, object);
            }
        }
        Ok(list)
    }
}
