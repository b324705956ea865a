//! Runs a job over every record of an input, in order, on as many threads as pay.

// Each module imports only those above it.
mod answer_file;
mod job;
mod meter;
mod placement;

mod plan;

mod setting;

mod pass;

mod publisher;

mod opening;
mod sequencer;

mod threads;

use std::{cell::LazyCell, ops::ControlFlow, sync::Arc};

pub use answer_file::AnswerFile;
pub use job::{Answers, Job, Question, Remark, Remarked, Tally};
pub use opening::only_board;
pub use pass::Totals;
pub use plan::{Output, Plan};
pub use setting::{Run, Told, Tuning};

use self::{
    opening::Opening,
    publisher::Publisher,
    sequencer::{Sequencer, Slot},
    setting::Setting,
};
use super::{
    failure::Failure,
    input::{Block, Dialect, Source},
    output::{Schema, Writer},
};

/// One input of a run, read as far as its first record.
pub struct Input<T> {
    source: Source,
    /// The last block read.
    block: Block,
    sequencer: Sequencer<T>,
}

impl<T: Tally> Input<T> {
    /// Gives `None` for an empty input.
    pub fn open(run: &Arc<Run<T>>, source: Source) -> Result<Option<Self>, Failure> {
        let mut publisher = Publisher::new(&source, run.console.clone());
        let mut block = Block::new(run.tuning.block_len);
        let Some(Opening { dialect, backlog }) =
            opening::open(&source, &mut block, &run.options, &mut publisher, &run.console)?
        else {
            return Ok(None);
        };
        if let Some(shape) = dialect.options.shape() {
            (run.goal_for)(shape).map_err(Failure::Usage)?;
            run.tables.serving(shape)?;
        }

        let schema = Schema {
            file: run.names_inputs.then(|| source.name.clone()),
            with_errors: run.options.keep_going,
            ..run.job.schema()
        };
        let meter = Arc::clone(&publisher.meter);
        let plan = Plan {
            job: Arc::clone(&run.job),
            tablebase: run.tables.tablebase.clone().with_progress(move |progress| {
                meter.within_block(progress);
                ControlFlow::Continue(())
            }),
            writer: Writer::new(run.format, schema, Some(&dialect)),
            allows_bounds: run.allows_bounds,
        };
        let setting = Setting { run: Arc::clone(run), dialect, plan };
        Ok(Some(Self { source, block, sequencer: Sequencer::new(setting, publisher, backlog) }))
    }

    pub fn dialect(&self) -> &Dialect {
        &self.sequencer.setting.dialect
    }

    pub fn writer(&self) -> &Writer {
        &self.sequencer.setting.plan.writer
    }

    pub fn answer(self) -> Result<Totals<T>, Failure> {
        let Self { source, block, mut sequencer } = self;
        let run = Arc::clone(&sequencer.setting.run);
        sequencer.begin(&block)?;
        let mut slot = Slot::new(block);
        // Starting threads would slow a small input down, and `--answers` must be read in turn.
        let is_short =
            |block: &Block| source.len.unwrap_or(block.offset) < 2 * run.tuning.block_len as u64;
        let threads = LazyCell::new(|| run.tables.tablebase.thread_count());
        while !slot.block.is_last {
            if !is_short(&slot.block) && run.answer_file.is_none() && *threads > 1 {
                return Ok(threads::run(sequencer, source, slot.block.number + 1, *threads)?.totals);
            }
            slot.fill(&source);
            sequencer.commit(&mut slot, &source)?;
        }
        Ok(sequencer.totals)
    }
}
