//! Plain text. This makes records of its entries: it joins a start to its goal, and both to their answer.

// Each module imports only those above it.
mod label;
pub mod line;

mod amid;
mod grid;

mod entry;

mod answer;

use self::{answer::Answers, entry::Heading, line::paired};
pub use self::{entry::Entry, label::Label};
use super::{
    classify::is_delimiter,
    cursor::{Cursor, Stop, unless_problem},
    names::Role,
    notes::{Seen, some_lack_goals},
    options::Options,
    record::{Origin, Record, Step},
};
use crate::spelling::{
    chars::{line_end_len, split_line},
    scan::scan_line,
};
use crate::{Size, cli::failure::Message};

const ORDER: &str = "with --pairs, boards come as start, goal, start, goal";

#[derive(Default)]
pub struct TextReader {
    /// What a board is that no label names.
    default_role: Option<Role>,
    /// Whether the first record has a goal, so that a later one should too.
    expects_goal: bool,
    /// Whether nothing says if two boards are a pair.
    is_bare: bool,
    /// The size, if a line that the quick scan can read is a whole record.
    scanned_size: Option<Size>,
}

impl TextReader {
    /// The reader of the text at `cursor`, and its first entry, which settles `options`.
    pub fn settle<'a>(
        options: &mut Options,
        seen: &mut Seen,
        cursor: Cursor<'a>,
    ) -> Result<(Self, Entry<'a>), Stop> {
        let (mut ahead, mut unseen) = (cursor, Seen::default());
        let first =
            Self::default().read(options, &mut ahead, &mut unseen)?.ok_or(Stop::NeedMore)?;
        let Options { pairs, has_goal, is_goal_file, whole, .. } = *options;
        let is_told = pairs || has_goal || is_goal_file || whole || options.ignores_goals();
        let is_bare = !is_told && seen.count.is_none_or(|count| count.number != 2);
        seen.judges_form = is_bare && is_judges_form(&options.of_shape(first.shape), cursor)?;
        *options = Options { pairs: pairs || seen.judges_form, ..options.settled(first.shape) };

        let is_plain = !options.pairs && options.moves.is_none() && !options.ignores_goals();
        let shape = options.shape().filter(|_| is_plain);
        let scanned_size = shape.and_then(|shape| options.reader(shape).scanned_size());
        let expects_goal = matches!(first.record, Ok(Record { goal: Some(_), .. }));
        Ok((Self { default_role: None, expects_goal, is_bare, scanned_size }, first))
    }

    #[inline]
    pub fn next<'a>(
        &self,
        options: &Options,
        cursor: &mut Cursor<'a>,
        seen: &mut Seen,
    ) -> Result<Option<Step<'a>>, Stop> {
        let text = cursor.rest();
        if let Some(size) = self.scanned_size
            && let Some((start, goal, len)) = scan_line(text, size)
            && (goal.is_some() || !has_empty_field(&text[..len]))
        {
            cursor.advance(len + line_end_len(&text[len..]));
            let record = Record::new(start.into(), goal.map(Into::into));
            return Ok(Some(Step { origin: Origin::Text, record: Ok(record) }));
        }
        let Some(entry) = self.read(options, cursor, seen)? else { return Ok(None) };
        let Entry { mut record, shape, is_grid, heading } = entry;
        let answers = options.moves.as_ref().map(|it| Answers {
            options,
            style: &it.style,
            cells: shape.cells(),
        });
        if let (Ok(good), Some(answers)) = (&mut record, answers) {
            match answers.find(good.moves.as_deref(), cursor)? {
                Ok(moves) => good.moves = Some(moves.into()),
                Err(problem) => record = Err(problem),
            }
        } else if options.whole {
            cursor.take_rest()?;
        }
        seen.size_lines += u64::from(heading.size_line.is_some());
        if let Ok(record) = &mut record {
            let has_answer =
                options.has_answer_file || record.moves.as_ref().is_some_and(|it| !it.is_empty());
            let is_bare = is_grid && self.is_bare && !heading.is_labelled && !has_answer;
            seen.bare_grids.extend((is_bare && seen.bare_grids.len() < 2).then_some(shape));
            record.goal.take_if(|_| options.ignores_goals());
        }
        Ok(Some(Step { origin: Origin::Text, record }))
    }

    /// Like [`Entry::read`], but with the entry's partner if it has one.
    fn read<'a>(
        &self,
        options: &Options,
        cursor: &mut Cursor<'a>,
        seen: &mut Seen,
    ) -> Result<Option<Entry<'a>>, Stop> {
        let start = *cursor;
        let Some(first) = Entry::read(options, cursor)? else { return Ok(None) };
        let (text, Heading { role, named_goal, .. }) =
            (cursor.since(start.offset()), first.heading);
        let is_alone = match &first.record {
            Ok(record) => record.goal.is_none(),
            // A mistyped board takes its partner with it, so that later pairs stay in step.
            Err(_) => {
                let cells_in =
                    |it| options.reader(first.shape).cells_in(it).unwrap_or(it.text.len());
                let found: usize = options.words(text).map(cells_in).sum();
                options.keep_going && (role.is_some() || 2 * found < 3 * first.shape.cells())
            }
        };
        let (role, mut ahead) = (role.or(self.default_role), *cursor);
        let second = match named_goal {
            _ if !is_alone => return Ok(Some(first)),
            _ if !options.pairs && role.is_none() => Ok(None),
            Some(_) => Entry::next(options, &mut ahead),
            None => Entry::next(&options.of_shape(first.shape), &mut ahead),
        };
        let is_partner = |second: &Entry| {
            let are_named = second.heading.role.is_some_and(|other| role != Some(other));
            (options.pairs || are_named)
                && !matches!(second.record, Ok(Record { goal: Some(_), .. }))
        };
        // Unless the boards come in pairs, the next record can tell of its own problem.
        let second = if options.pairs { second? } else { unless_problem(second)? };
        let Some(Entry { record: second, shape, heading, .. }) = second.filter(is_partner) else {
            let fault = self.fault_of_lone(options, &first, text, seen);
            let record = fault.map_or(first.record, |fault| Err(start.problem(fault)));
            return Ok(Some(Entry { record, ..first }));
        };
        *cursor = ahead;
        let record = first.record.and_then(|Record { start: board, moves, .. }| {
            let second = second?;
            if moves.is_some() && !options.skip_text {
                let message = Message::new("the moves belong after both boards").help(ORDER);
                return Err(start.problem(message));
            }
            let board = named_goal.map_or(board, |goal| goal.0(shape));
            // Under `--pairs`, one label is enough to put the goal first.
            let role = role.filter(|&role| heading.role != Some(role));
            Ok(Record { moves: second.moves, ..paired(board, role, second.start) })
        });
        Ok(Some(Entry { record, shape, ..first }))
    }

    /// What is wrong with a board, written as `text`, that has no partner, if anything is.
    fn fault_of_lone(
        &self,
        options: &Options,
        entry: &Entry,
        text: &[u8],
        seen: &mut Seen,
    ) -> Option<Message> {
        let lacks_goal = match entry.heading.role {
            _ if entry.record.is_err() => return None,
            _ if options.pairs => return Some(lone_start()),
            Some(Role::Goal) if options.is_goal_file => false,
            // A log may well end on its goal.
            Some(Role::Goal) if options.skip_text && entry.heading.named_goal.is_none() => {
                seen.lone_goal = true;
                false
            }
            Some(Role::Goal) => {
                let help = "label its start too, or join boards with --pairs; give a goal for all boards with --goal";
                return Some(Message::new("this goal has no start beside it").help(help));
            }
            Some(Role::Start) => !options.has_goal,
            None => {
                options.moves.is_none() && !entry.is_grid && has_empty_field(split_line(text).0)
            }
        } && !options.ignores_goals();
        seen.lacks_goal |= lacks_goal && !self.expects_goal;
        (lacks_goal && self.expects_goal).then(some_lack_goals)
    }
}

pub fn lone_start() -> Message {
    Message::new("this start has no goal after it").help(ORDER)
}

/// Whether a lone board has an empty field beside it, as a pair has that lost one of its boards.
#[inline]
fn has_empty_field(line: &[u8]) -> bool {
    let is_field = |byte: Option<&u8>| byte.is_some_and(|&byte| is_delimiter(byte));
    is_field(line.first()) != is_field(line.last())
}

/// Whether all that `cursor` has is two boards, on a line each, with `.` as their blank.
fn is_judges_form(options: &Options, mut cursor: Cursor) -> Result<bool, Stop> {
    let mut boards = 0;
    while let Some(line) = cursor.peek_line()? {
        let undotted = Vec::from_iter(line.iter().map(|&it| if it == b'.' { b'_' } else { it }));
        let is_dotted = undotted != line && options.read(&undotted).is_ok();
        match Entry::read(options, &mut cursor)?.map(|entry| entry.heading.is_labelled) {
            None if cursor.text_lines == 0 => {}
            Some(false) if is_dotted && boards < 2 => boards += 1,
            _ => return Ok(false),
        }
    }
    Ok(boards == 2)
}

/// The board, or the labelled start and goal, amid the text of a field such as a prompt.
pub fn boards_amid(options: &Options, field: &[u8]) -> Result<Option<Record<'static>>, Message> {
    let (skip_text, has_goal, keep_going, pairs) = (true, true, false, false);
    let options =
        Options { skip_text, has_goal, keep_going, pairs, moves: None, ..options.clone() };
    let reader = TextReader { default_role: Some(Role::Start), ..TextReader::default() };
    let (mut cursor, mut found) = (Cursor::new(field, true), None);
    loop {
        let record = match reader.read(&options, &mut cursor, &mut Seen::default()) {
            Ok(None) => continue,
            Ok(Some(entry)) => entry.record.map_err(|problem| problem.message)?,
            Err(Stop::Problem(problem)) => return Err(problem.message),
            Err(Stop::NeedMore) => return Ok(found),
        };
        let goal = record.goal.filter(|_| !options.ignores_goals());
        if found.replace(Record::new(record.start, goal)).is_some() {
            let cause = "the text has several boards, and no labels that make a pair of them";
            let help = "label them as Start: and Goal:, or give the board a column of its own";
            return Err(Message::new(cause).help(help));
        }
    }
}
