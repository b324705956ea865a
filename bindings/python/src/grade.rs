//! How answers are read, and grades as Python objects.

use pyo3::{
    exceptions::PyTypeError,
    intern,
    prelude::*,
    types::{PyDict, PyList, PyString, PyTuple, PyType},
};
use tilebase::{AnswerError, AnswerFormat, Cells, Detail, Grade, Rubric};

use crate::{
    board::Reader,
    error::{parse, value_error},
    long_call::{list_of, string},
};

/// How many right grades a list keeps at hand, to share their objects.
const SHARED: usize = 1021;

/// The options of `check`, and the class of its results.
#[pyclass(frozen, module = "tilebase._native")]
pub struct Grader {
    pub rubric: Rubric,
    class: Py<PyType>,
}

#[pymethods]
impl Grader {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are those of `check`")]
    fn new(
        grade_class: Py<PyType>,
        reader: &Reader,
        notation: &str,
        actions: Option<&str>,
        reply: bool,
        reply_pattern: Option<&str>,
        trace: bool,
        bounds: bool,
    ) -> PyResult<Self> {
        let mut format = AnswerFormat::new(parse(notation)?).with_spelling(reader.spelling);
        if let Some(actions) = actions {
            let actions = actions.parse().map_err(|error| value_error(format!("actions: {error}")));
            format = format.with_actions(actions?);
        }
        let format = match reply_pattern {
            Some(pattern) => format.in_reply_matching(pattern).map_err(value_error)?,
            None if reply => format.in_reply(),
            None => format,
        };
        let detail = if trace { Detail::Trace } else { Detail::Mistakes };
        Ok(Self { rubric: Rubric { format, detail, bounds }, class: grade_class })
    }

    /// The text to grade for a list or a message, or `None` if it has none.
    fn text_of_json(&self, json: &Bound<PyString>) -> PyResult<Option<String>> {
        let text = self.rubric.format.text_of_json(json.to_string_lossy().as_bytes());
        text.map_err(|error| match error {
            AnswerError::Object => PyTypeError::new_err(error.to_string()),
            _ => value_error(error),
        })
    }
}

impl Grader {
    /// Fills in a blank instance, as unpickling does: a frozen dataclass's `__init__` would take
    /// longer than the grading. The fields that were not asked for keep the class's default.
    pub fn object<'py>(
        &self,
        py: Python<'py>,
        grade: &Grade<impl Cells>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let class = self.class.bind(py);
        let object = class.call_method1(intern!(py, "__new__"), (class,))?;
        let fields = object.getattr(intern!(py, "__dict__"))?.cast_into::<PyDict>()?;
        let shape = grade.end.shape();
        let row = |row| {
            PyTuple::new(py, (0..shape.cols()).map(|col| grade.end.tile(row * shape.cols() + col)))
        };
        let rows: Vec<_> = (0..shape.rows()).map(row).collect::<PyResult<_>>()?;
        fields.set_item(intern!(py, "verdict"), grade.verdict.name())?;
        fields.set_item(intern!(py, "correct"), grade.correct)?;
        fields.set_item(intern!(py, "reason"), grade.reason.name())?;
        fields.set_item(intern!(py, "played"), grade.played)?;
        fields.set_item(intern!(py, "best"), grade.best)?;
        fields.set_item(intern!(py, "left"), grade.left)?;
        fields.set_item(intern!(py, "first_mistake"), grade.first_mistake)?;
        fields.set_item(intern!(py, "end"), PyTuple::new(py, rows)?)?;
        if let Some((lower, upper)) = grade.bounds.filter(|_| self.rubric.bounds) {
            fields.set_item(intern!(py, "lower"), lower)?;
            fields.set_item(intern!(py, "upper"), upper)?;
        }
        if let Some(trace) = &grade.trace {
            let extracted = trace.extracted.as_deref().map(|text| string(py, text)).transpose()?;
            fields.set_item(intern!(py, "extracted"), extracted)?;
            fields.set_item(intern!(py, "parsed"), string(py, &trace.parsed)?)?;
            fields.set_item(intern!(py, "distances"), PyTuple::new(py, &trace.distances)?)?;
        }
        Ok(object)
    }

    /// Grades never change, and right answers have few different ones, so those share their objects.
    pub fn list<'py, B: Cells>(
        &self,
        py: Python<'py>,
        grades: &[Grade<B>],
    ) -> PyResult<Bound<'py, PyList>> {
        let mut shared: Vec<Option<(&Grade<B>, Bound<PyAny>)>> = vec![None; SHARED];
        let object = |grade| {
            let &Grade { correct: true, played, best, first_mistake, .. } = grade else {
                return self.object(py, grade);
            };
            let key = (played * 83 + best.unwrap_or(0) as usize) * 83 + first_mistake.unwrap_or(0);
            match &mut shared[key % SHARED] {
                Some((known, object)) if *known == grade => Ok(object.clone()),
                place => Ok(place.insert((grade, self.object(py, grade)?)).1.clone()),
            }
        };
        list_of(py, grades.iter().map(object))
    }
}
