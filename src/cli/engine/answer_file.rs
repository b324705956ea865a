//! `check --answers`: line n of a file is the answer to record n.

use std::path::Path;

use crate::cli::{
    failure::{Failure, Message},
    input::{Backlog, Block, Cursor, Source, Stop},
};

const BLOCK_LEN: usize = 1 << 16;

const HELP: &str = "--answers takes one line for each record, and an empty line for no moves";

pub struct AnswerFile {
    source: Source,
    block: Block,
    backlog: Backlog,
    /// How much of the backlog has been handed out.
    taken: usize,
    lines: u64,
}

impl AnswerFile {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let (source, block) = (Source::open(path)?, Block::new(BLOCK_LEN));
        Ok(Self { source, block, backlog: Backlog::default(), taken: 0, lines: 0 })
    }

    /// The next record's answer, or `None` if the file has ended.
    pub fn next(&mut self) -> Result<Option<Vec<u8>>, Failure> {
        loop {
            let mut cursor = Cursor::new(&self.backlog.text()[self.taken..], self.block.is_last);
            match cursor.next_line() {
                Ok(line) => {
                    self.taken += cursor.offset();
                    self.lines += u64::from(line.is_some());
                    return Ok(line.map(Vec::from));
                }
                Err(Stop::Problem(problem)) => {
                    let (name, line) = (&self.source.name, self.lines + 1);
                    let cause = format!("{name}, line {line}: {}", problem.message.cause);
                    return Err(Message::new(cause).help(HELP).into());
                }
                Err(Stop::NeedMore) => {
                    self.backlog.consume(std::mem::take(&mut self.taken));
                    self.backlog.refill(&self.source, &mut self.block)?;
                }
            }
        }
    }

    /// What is wrong with a record that comes after the last line.
    pub fn too_few(&self) -> Message {
        let (name, record) = (&self.source.name, self.lines + 1);
        Message::new(format!("{name} ends before the answer to record {record}")).help(HELP)
    }

    /// Fails if any answer is left over. Editors leave empty lines at the end, and those are none.
    pub fn finish(&mut self) -> Result<(), Failure> {
        let records = self.lines;
        while let Some(line) = self.next()? {
            if !line.trim_ascii().is_empty() {
                let (name, line) = (&self.source.name, self.lines);
                let cause = format!(
                    "{name}, line {line}: more answers than records, which number {records}"
                );
                return Err(Message::new(cause).help(HELP).into());
            }
        }
        Ok(())
    }
}
