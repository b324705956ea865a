//! Reads as far as the first record, which settles the dialect.

use super::{pass::Complaint, publisher::Publisher};
use crate::{
    Board,
    cli::{
        console::Console,
        failure::{Failure, Message, excerpt},
        input::{
            Backlog, Block, Detector, Dialect, Lead, Options, Problem, Record, Source, Step, lines,
        },
    },
};

const MAX_TITLES: u64 = 100;

/// A goal's file is small, so it is read in small blocks.
const GOAL_BLOCK_LEN: usize = 1 << 12;

pub struct Opening {
    pub dialect: Dialect,
    /// What has been read from the first record on.
    pub backlog: Backlog,
}

/// The input, as far as it has been read.
struct Supply<'a> {
    source: &'a Source,
    block: &'a mut Block,
    backlog: Backlog,
    /// Where the text begins that has not been dealt with.
    at: usize,
}

impl Supply<'_> {
    fn rest(&self) -> &[u8] {
        &self.backlog.text()[self.at..]
    }

    fn is_spent(&self) -> bool {
        self.rest().is_empty() && self.block.is_last
    }

    fn read_more(&mut self) -> Result<(), Failure> {
        self.backlog.refill(self.source, self.block)
    }

    fn forget_past(&mut self) {
        self.backlog.consume(std::mem::take(&mut self.at));
    }

    /// Shows the next record to `look`, if there is one. A problem counts from the start of the text.
    fn next_record<T>(
        &mut self,
        dialect: &Dialect,
        look: impl FnOnce(Result<Record, Problem>) -> T,
    ) -> Result<Option<T>, Failure> {
        let mut reader = dialect.reader();
        while !self.is_spent() {
            match reader.next(&self.backlog.text()[self.at..], self.block.is_last).later_by(self.at)
            {
                Step::Incomplete if self.block.is_last => break,
                Step::Incomplete => self.read_more()?,
                Step::Skip(end) => self.at = end,
                Step::Record { len: end, record, .. } => {
                    self.at = end;
                    return Ok(Some(look(record)));
                }
                Step::Fatal(problem) => return Ok(Some(look(Err(problem)))),
            }
        }
        Ok(None)
    }
}

/// Gives `None` for an empty input. `block` is left holding the last block read.
pub fn open(
    source: &Source,
    block: &mut Block,
    options: &Options,
    publisher: &mut Publisher,
    console: &Console,
) -> Result<Option<Opening>, Failure> {
    let mut supply = Supply { source, block, backlog: Backlog::default(), at: 0 };
    let mut detector = Detector::new(options);
    let mut titles = 0;
    let mut notes = Vec::new();
    let mut no_board = None;
    while (titles <= MAX_TITLES || options.skip_text) && !supply.is_spent() {
        let rest = supply.rest();
        let lead = detector
            .next(rest, supply.block.is_last)
            .map_err(|problem| publisher.locate(Complaint::new(problem, rest, 0)))?;
        let len = match lead {
            Lead::Incomplete => {
                supply.forget_past();
                supply.read_more()?;
                continue;
            }
            Lead::Title(len) => {
                titles += 1;
                let title = || {
                    format!(
                        "{}: skipped as a title: {}",
                        publisher.position(),
                        excerpt(lines::rest_of_line(rest))
                    )
                };
                notes.extend((!options.skip_text).then(title));
                len
            }
            Lead::Skip(len) | Lead::Records(_, len) => len,
        };
        let passed = &rest[..len];
        if no_board.is_none()
            && passed.iter().any(|byte| !byte.is_ascii_whitespace() && !byte.is_ascii_punctuation())
        {
            no_board =
                Some(publisher.locate(Complaint::new(found_no_board(options).into(), passed, 0)));
        }
        publisher.pass_lines(lines::count(passed));
        supply.at += len;

        if let Lead::Records(mut dialect, _) = lead {
            notes.iter().for_each(|note| console.note(note));
            dialect.guesses.iter().for_each(|guess| console.note(guess));
            dialect.seen.text_lines = if options.skip_text { titles } else { 0 };
            supply.forget_past();
            if options.explain {
                let explained = supply
                    .next_record(&dialect, |first| dialect.explain(&source.name, first.ok()))?;
                console.say(explained.unwrap_or_else(|| dialect.explain(&source.name, None)));
            }
            return Ok(Some(Opening { dialect: *dialect, backlog: supply.backlog }));
        }
    }
    no_board.map_or(Ok(None), |message| Err(message.into()))
}

fn found_no_board(options: &Options) -> Message {
    let size = options.as_written(options.flat_size());
    let help = "a board looks like 123456780 or 1 2 3/4 5 6/7 8 0; for other sizes, use --size ROWSxCOLS; to pass over a long text, --skip-text";
    Message::new(format!("found no board of size {size} here or further on")).help(help)
}

/// The one board that `source` holds.
pub fn only_board(source: &Source, options: &Options, console: &Console) -> Result<Board, Failure> {
    let miscount = |count: &str| {
        Message::new(format!("{} holds {count} board", source.name))
            .help("--goal-file takes a file with just the goal")
    };
    let mut publisher = Publisher::new(source, console.clone());
    let mut block = Block::new(GOAL_BLOCK_LEN);
    let Opening { dialect, backlog } = open(source, &mut block, options, &mut publisher, console)?
        .ok_or_else(|| miscount("no"))?;
    let mut supply = Supply { source, block: &mut block, backlog, at: 0 };
    let mut boards = Vec::new();
    while boards.len() < 2
        && let Some(record) = supply
            .next_record(&dialect, |record| record.map(|record| (record.start, record.goal)))?
    {
        let (start, goal) = record.map_err(|problem| {
            publisher.locate(Complaint::new(problem, supply.backlog.text(), 0))
        })?;
        boards.extend([start].into_iter().chain(goal));
    }
    match boards[..] {
        [board] => Ok(board),
        [] => Err(miscount("no").into()),
        _ => Err(miscount("more than one").into()),
    }
}
