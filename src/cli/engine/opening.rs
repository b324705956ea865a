//! Reads as far as the first record, which settles the dialect.

use std::time::Duration;

use super::{pass::Complaint, publisher::Publisher};
use crate::AnyBoard;
use crate::cli::{
    console::Console,
    failure::{Failure, Message, excerpt},
    input::{
        Backlog, Block, Cursor, Dialect, Lead, Options, Problem, Record, Sniffer, Source, Step,
        Stop, count_lines, line_around,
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

    /// Shows the next record to `look`, if there is one, and passes it.
    fn next_record<T>(
        &mut self,
        dialect: &Dialect,
        look: impl FnOnce(Result<Record, Complaint>) -> T,
    ) -> Result<Option<T>, Failure> {
        let mut reader = dialect.reader();
        while !self.is_spent() {
            let (passed, rest) = self.backlog.text().split_at(self.at);
            let complain = |problem| Complaint::new(problem, rest, count_lines(passed));
            let mut cursor = Cursor::new(rest, self.block.is_last);
            match reader.next(&mut cursor) {
                Err(Stop::NeedMore) if self.block.is_last => break,
                Err(Stop::NeedMore) => self.read_more()?,
                Err(Stop::Problem(problem)) => return Ok(Some(look(Err(complain(problem))))),
                Ok(None) => self.at += cursor.offset(),
                Ok(Some(Step { record, .. })) => {
                    self.at += cursor.offset();
                    return Ok(Some(look(record.map_err(complain))));
                }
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
    let mut sniffer = Sniffer { options: options.clone(), ..Sniffer::default() };
    let mut titles = 0;
    let mut notes = Vec::new();
    let mut no_board = None;
    while (titles <= MAX_TITLES || options.skip_text) && !supply.is_spent() {
        let mut cursor = Cursor::new(supply.rest(), supply.block.is_last);
        let is_within_line = !matches!(supply.rest(), [.., b'\n' | b'\r']);
        cursor.is_flowing = is_within_line || source.has_more(supply.block, Duration::ZERO);
        let lead = match sniffer.next(&mut cursor) {
            Ok(lead) => lead,
            Err(Stop::Problem(problem)) => {
                return Err(publisher.locate(Complaint::new(problem, supply.rest(), 0)).into());
            }
            Err(Stop::NeedMore) if supply.block.is_last => break,
            Err(Stop::NeedMore) => {
                supply.forget_past();
                supply.read_more()?;
                continue;
            }
        };
        let passed = cursor.since(0);
        if let Lead::Title = lead {
            titles += 1;
            let title = || {
                let title = excerpt(line_around(passed, 0));
                format!("{}: skipped as a title: {title}", publisher.position())
            };
            notes.extend((!options.skip_text).then(title));
        }
        let has_substance = |byte: &u8| !byte.is_ascii_whitespace() && !byte.is_ascii_punctuation();
        if no_board.is_none() && passed.iter().any(has_substance) {
            let problem = Problem::at(0, found_no_board(options));
            no_board = Some(publisher.locate(Complaint::new(problem, passed, 0)));
        }
        publisher.pass_lines(count_lines(passed));
        supply.at += passed.len();

        if let Lead::Records(mut dialect) = lead {
            notes.iter().for_each(|note| console.note(note));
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
    let size = options.default_shape();
    let help = "a board looks like 123456780 or 1 2 3/4 5 6/7 8 0; for other sizes, use --size ROWSxCOLS; to pass over a long text, --skip-text";
    Message::new(format!("found no board of size {size} here or further on")).help(help)
}

/// The one board that `source` holds.
pub fn only_board(
    source: &Source,
    options: &Options,
    console: &Console,
) -> Result<AnyBoard, Failure> {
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
        let (start, goal) = record.map_err(|complaint| publisher.locate(complaint))?;
        boards.extend([start].into_iter().chain(goal));
    }
    match <[AnyBoard; 1]>::try_from(boards) {
        Ok([board]) => Ok(board),
        Err(boards) => Err(miscount(if boards.is_empty() { "no" } else { "more than one" }).into()),
    }
}
