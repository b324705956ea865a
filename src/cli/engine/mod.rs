//! Runs a job over every record of an input, in order, on as many threads as pay.

mod habit;
mod job;
mod meter;
mod opening;
mod pass;
mod placement;
mod plan;
mod publisher;
mod sequencer;
mod threads;

use std::{num::NonZero, ops::ControlFlow, sync::Arc, thread};

pub use job::{Job, Reply, Stop, Tally};
pub use opening::only_board;
pub use plan::{Output, Plan, Totals};

use self::{
    opening::Opening,
    pass::Setting,
    publisher::Publisher,
    sequencer::{Sequencer, Slot},
};
use super::{
    console::Console,
    failure::Failure,
    input::{Block, Options, Source},
    output::{Format, Writer},
    tables::Tables,
};
use crate::{Board, Size};

/// One stream cannot feed more threads than this, and each holds buffers.
const MAX_STREAM_THREADS: usize = 8;

/// Settings that change the speed of a run, and never its output.
#[derive(Clone, Copy)]
pub struct Tuning {
    /// A block, its answers and the 3x3 table fit in a core's second-level cache together.
    pub block_len: usize,
    /// The input that must lie ahead for the shortcut to learn a shape, which takes as long as
    /// reading some hundred records. `None` turns the shortcut off.
    pub bytes_to_learn: Option<usize>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { block_len: 1 << 17, bytes_to_learn: Some(2048) }
    }
}

pub struct Run<'a> {
    pub source: Source,
    pub options: Options,
    pub tables: Tables,
    /// The goal of records that have none, once the size is known.
    pub goal_for: &'a dyn Fn(Size) -> Result<Board, Failure>,
    pub names_default_goal: bool,
    pub format: Format,
    /// `None` for one on each core.
    pub threads: Option<usize>,
    pub tuning: Tuning,
}

impl Run<'_> {
    pub fn answer<T: Tally>(
        self,
        job: Box<dyn Job<Tally = T>>,
        console: &Console,
    ) -> Result<Totals<T>, Failure> {
        let Self { source, options, format, tuning, .. } = self;
        let console = &Console { repeats_input: format != Format::Text, ..console.clone() };
        let mut publisher = Publisher::new(&source, console.clone());
        let mut block = Block::new(tuning.block_len);
        let Some(Opening { dialect, text, after_return }) =
            opening::open(&source, &mut block, &options, &mut publisher, console)?
        else {
            return Ok(Totals::default());
        };

        let size = dialect.size();
        let goal = (self.goal_for)(size)?;
        let is_searched = self.tables.serving(size)?.is_slow();
        let writer = Writer::new(format, job.schema(), options.keep_going, &dialect.kind(), size);
        console.write(&writer.preamble(source.has_bom))?;

        // Threads share the blocks of the input, unless even one batch is long work for them all.
        let is_parallel = !is_searched && !job.streams() && self.threads != Some(1);
        let meter = Arc::clone(&publisher.meter);
        let mut tablebase = self.tables.tablebase.with_progress(move |progress| {
            meter.within_block(progress);
            ControlFlow::Continue(())
        });
        if let Some(threads) = self.threads.and_then(NonZero::new) {
            tablebase = tablebase.with_threads(threads);
        }
        let seen = dialect.seen.clone();
        let setting = Setting {
            plan: Plan { job, tablebase, writer, console: console.clone() },
            dialect,
            goal,
            keep_going: options.keep_going,
            // The shortcut would gain nothing beside a search, and counts no lines of skipped text.
            bytes_to_learn: tuning.bytes_to_learn.filter(|_| !is_searched && !options.skip_text),
        };
        publisher.meter.begin_block(0..block.offset + block.text().len() as u64);
        let mut sequencer =
            Sequencer::new(setting, publisher, after_return, self.names_default_goal);
        sequencer.totals.seen = seen;
        sequencer.feed(&text, block.is_last)?;

        // Starting threads would slow a small input down.
        let mut slot = Slot::new(block);
        while !slot.block.is_last {
            if is_parallel && source.len.unwrap_or(slot.block.offset) >= 2 * tuning.block_len as u64
            {
                let cores = || thread::available_parallelism().map_or(1, usize::from);
                let limit = if source.is_stream() { MAX_STREAM_THREADS } else { usize::MAX };
                let threads = self.threads.unwrap_or_else(cores).min(limit);
                return Ok(threads::run(
                    sequencer,
                    source,
                    slot.block.number + 1,
                    tuning.block_len,
                    threads,
                )?
                .totals);
            }
            slot.read_error = source.fill(&mut slot.block).err();
            sequencer.commit(&mut slot)?;
        }
        Ok(sequencer.totals)
    }
}
