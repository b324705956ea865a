//! What stays the same for a whole run, and for one input of it.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, AtomicUsize},
};

use super::{answer_file::AnswerFile, job::Job, plan::Plan};
use crate::{
    AnyBoard, Shape,
    cli::{
        console::Console,
        failure::Message,
        input::{Dialect, Options},
        output::Format,
        tables::Tables,
    },
};

/// Settings that change the speed of a run, and never its output.
#[derive(Clone, Copy)]
pub struct Tuning {
    /// A block, its answers and the 3x3 table fit in a core's second-level cache together.
    pub block_len: usize,
    /// The input that must lie ahead for a shortcut to be learnt, which takes as long as reading
    /// some hundred records. `None` turns the shortcut off.
    pub bytes_to_learn: Option<usize>,
    /// Whether to answer in batches the records that a table holds, rather than one by one.
    pub batches: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { block_len: 1 << 17, bytes_to_learn: Some(2048), batches: true }
    }
}

/// What all the inputs of a run share.
pub struct Run<T> {
    pub job: Arc<dyn Job<Tally = T>>,
    pub options: Options,
    pub tables: Tables,
    /// The goal of records that have none.
    pub goal_for: Box<dyn Fn(Shape) -> Result<AnyBoard, Message> + Send + Sync>,
    pub answer_file: Option<Mutex<AnswerFile>>,
    pub allows_bounds: bool,
    pub format: Format,
    /// Whether each row names its input.
    pub names_inputs: bool,
    pub console: Console,
    pub tuning: Tuning,
    pub told: Told,
}

/// What the user has been told so far, whichever input it was about.
#[derive(Default)]
pub struct Told {
    /// What the goal of records that have none is.
    pub default_goal: AtomicBool,
    /// Any record's answer, where empty lines part them.
    pub paragraph: AtomicBool,
    /// The nodes of the searches so far that a table would have shortened.
    pub nodes_without_table: AtomicUsize,
}

/// What all passes over one input share.
pub struct Setting<T> {
    pub run: Arc<Run<T>>,
    pub dialect: Dialect,
    pub plan: Plan<T>,
}
