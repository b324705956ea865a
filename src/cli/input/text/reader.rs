//! Makes records of entries: joins a start to its goal, and both to their answer.

use super::{
    answer::Answers,
    entry::{Entry, Heading, Item},
    line::{Syntax, paired},
};
use crate::{
    Size,
    cli::{
        failure::Message,
        input::{
            boards::Boards,
            classify::{is_delimiter, offset_in},
            cursor::{Cursor, Problem, Stop},
            names::Role,
            notes::{Seen, some_lack_goals},
            options::Options,
            record::{EitherBoard, Origin, Record, Step},
        },
    },
    spelling::{
        chars::{line_end_len, split_line},
        scan::scan_line,
    },
};

const ORDER: &str = "with --pairs, boards come as start, goal, start, goal";

pub struct TextReader {
    pub syntax: Syntax,
    options: Options,
    /// Whether consecutive boards are start, goal, start, goal.
    pub pairs: bool,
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
    fn new(syntax: Syntax, options: &Options) -> Self {
        let (pairs, options) = (options.pairs, options.clone());
        Self {
            syntax,
            options,
            pairs,
            default_role: None,
            expects_goal: false,
            is_bare: false,
            scanned_size: None,
        }
    }

    /// The reader of the text at `cursor`, and its first entry. `is_bare` says that no count above it
    /// makes two boards two records.
    pub fn settle<'a>(
        syntax: Syntax,
        options: &Options,
        is_bare: bool,
        cursor: Cursor<'a>,
    ) -> Result<(Self, Entry<'a>), Stop> {
        let Options { pairs, has_goal, is_goal_file, whole, .. } = *options;
        let is_told = pairs || has_goal || is_goal_file || whole || options.ignores_goals();
        let mut reader = Self { is_bare: is_bare && !is_told, ..Self::new(syntax, options) };
        let mut ahead = cursor;
        let first = Entry::next(&syntax, &mut ahead, &mut 0)?.ok_or(Stop::NeedMore)?;
        let first = reader.join(first, cursor, &mut ahead, &mut Seen::default())?;
        reader.syntax.boards = syntax.boards.settled(first.shape);
        reader.expects_goal = first.record.as_ref().is_ok_and(|record| record.goal.is_some());
        reader.pairs |= reader.is_bare && is_judges_form(&syntax.of_shape(first.shape), cursor)?;
        let is_plain = !reader.pairs && options.moves.is_none() && !options.ignores_goals();
        let shape = reader.syntax.boards.shape().filter(|_| is_plain);
        reader.scanned_size = shape.and_then(|shape| syntax.boards.reader(shape).scanned_size());
        Ok((reader, first))
    }

    #[inline]
    pub fn next<'a>(&self, cursor: &mut Cursor<'a>, seen: &mut Seen) -> Result<Step<'a>, Stop> {
        let text = cursor.rest();
        if let Some(size) = self.scanned_size
            && let Some((start, goal, len)) = scan_line(text, size)
            && (goal.is_some() || !has_empty_field(&text[..len]))
        {
            cursor.advance(len + line_end_len(&text[len..]));
            let record = Record { start: start.into(), goal: goal.map(Into::into), moves: None };
            return Ok(Step::Record { origin: Origin::Text, record: Ok(record) });
        }
        self.next_of_any_form(cursor, seen)
    }

    #[inline(never)]
    fn next_of_any_form<'a>(
        &self,
        cursor: &mut Cursor<'a>,
        seen: &mut Seen,
    ) -> Result<Step<'a>, Stop> {
        let start = *cursor;
        let entry = match Item::read(&self.syntax, cursor)? {
            Item::Entry(entry) => self.join(entry, start, cursor, seen)?,
            item => {
                seen.text_lines += u64::from(matches!(item, Item::Text));
                return Ok(Step::Skip);
            }
        };
        let Entry { mut record, shape, is_grid, heading } = entry;
        if self.options.whole {
            record = with_rest(record, cursor)?;
        } else if let (Some(format), Ok(good)) = (&self.options.moves, &mut record) {
            let answers = Answers { syntax: &self.syntax, format, cells: shape.cells() };
            match answers.find(good.moves, cursor, &mut seen.text_lines)? {
                // Text has no null, and a solved board's solution is written as nothing.
                Ok(moves) => good.moves = moves.or(Some(b"")),
                Err(problem) => record = Err(problem),
            }
        }
        seen.size_lines += u64::from(heading.size_line.is_some());
        if let Ok(record) = &mut record {
            let has_answer =
                self.options.has_answer_file || record.moves.is_some_and(|it| !it.is_empty());
            if is_grid
                && self.is_bare
                && !heading.is_labelled
                && !has_answer
                && seen.bare_grids.len() < 2
            {
                seen.bare_grids.push(shape);
            }
            record.goal.take_if(|_| self.options.ignores_goals());
        }
        Ok(Step::Record { origin: Origin::Text, record })
    }

    /// `first`, which lies between `start` and `cursor`, with its partner if it has one.
    fn join<'a>(
        &self,
        first: Entry<'a>,
        start: Cursor<'a>,
        cursor: &mut Cursor<'a>,
        seen: &mut Seen,
    ) -> Result<Entry<'a>, Stop> {
        let (text, Heading { role, named_goal, .. }) =
            (cursor.since(start.offset()), first.heading);
        let is_alone = match &first.record {
            Ok(record) => record.goal.is_none(),
            // A mistyped board takes its partner with it, so that later pairs stay in step.
            Err(_) => {
                let (boards, cells) = (&self.syntax.boards, first.shape.cells());
                let cells_in =
                    |word| boards.reader(first.shape).cells_in(word).unwrap_or(word.text.len());
                let found: usize = boards.words(text).map(cells_in).sum();
                self.syntax.keep_going && (role.is_some() || 2 * found < 3 * cells)
            }
        };
        if !is_alone {
            return Ok(first);
        }
        let role = role.or(self.default_role);
        let (mut ahead, mut text_lines) = (*cursor, 0);
        let syntax = named_goal.map_or(self.syntax.of_shape(first.shape), |_| self.syntax);
        let second = match (self.pairs || role.is_some())
            .then(|| Entry::next(&syntax, &mut ahead, &mut text_lines))
        {
            // The next record can tell of it.
            Some(Err(Stop::Problem(_))) if !self.pairs => None,
            second => second.transpose()?.flatten(),
        };
        let is_partner = |second: &Entry| {
            let are_named = second.heading.role.is_some_and(|other| role != Some(other));
            (self.pairs || are_named) && !matches!(second.record, Ok(Record { goal: Some(_), .. }))
        };
        let Some(Entry { record: second, shape, heading, .. }) = second.filter(is_partner) else {
            let fault = self.fault_of_lone(&first, text, seen).map(|fault| start.problem(fault));
            return Ok(Entry {
                record: first.record.and_then(|it| fault.map_or(Ok(it), Err)),
                ..first
            });
        };
        *cursor = ahead;
        seen.text_lines += text_lines;
        let record = first.record.and_then(|Record { start: board, moves, .. }| {
            let second = second?;
            if moves.is_some() && !self.syntax.skip_text {
                let message = Message::new("the moves belong after both boards").help(ORDER);
                return Err(start.problem(message));
            }
            let board = named_goal.and_then(|goal| goal.board(shape).ok()).unwrap_or(board);
            // Under `--pairs`, one label is enough to put the goal first.
            let role = role.filter(|&role| heading.role != Some(role));
            Ok(Record { moves: second.moves, ..paired(board, role, second.start) })
        });
        Ok(Entry { record, shape, ..first })
    }

    /// What is wrong with a board, written as `text`, that has no partner, if anything is.
    fn fault_of_lone(&self, entry: &Entry, text: &[u8], seen: &mut Seen) -> Option<Message> {
        let options = &self.options;
        let lacks_goal = match entry.heading.role {
            _ if entry.record.is_err() => return None,
            _ if self.pairs => {
                return Some(Message::new("this start has no goal after it").help(ORDER));
            }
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

/// Whether a lone board has an empty field beside it, as a pair has that lost one of its boards.
#[inline]
fn has_empty_field(line: &[u8]) -> bool {
    let is_field = |byte: Option<&u8>| byte.is_some_and(|&byte| is_delimiter(byte));
    is_field(line.first()) != is_field(line.last())
}

/// `record`, with all the rest of the input as its answer.
fn with_rest<'a>(
    record: Result<Record<'a>, Problem>,
    cursor: &mut Cursor<'a>,
) -> Result<Result<Record<'a>, Problem>, Stop> {
    let end = cursor.offset();
    cursor.at_end()?;
    cursor.advance(cursor.rest().len());
    Ok(record.map(|record| {
        let from = record.moves.and_then(|moves| offset_in(cursor.since(0), moves)).unwrap_or(end);
        Record { moves: Some(cursor.since(from)), ..record }
    }))
}

/// Whether all that `cursor` has is two boards, on a line each, with `.` as their blank.
fn is_judges_form(syntax: &Syntax, mut cursor: Cursor) -> Result<bool, Stop> {
    let mut boards = 0;
    while let Some(line) = cursor.peek_line()? {
        let undotted: Vec<u8> =
            line.text.iter().map(|&byte| if byte == b'.' { b'_' } else { byte }).collect();
        let is_dotted = undotted != line.text && syntax.boards.read(&undotted).is_ok();
        match Item::read(syntax, &mut cursor)? {
            Item::Skipped => {}
            Item::Entry(Entry { record: Ok(_), heading, .. })
                if is_dotted && !heading.is_labelled && boards < 2 =>
            {
                boards += 1
            }
            _ => return Ok(false),
        }
    }
    Ok(boards == 2)
}

/// The board, or the labelled start and goal, amid the text of a field such as a prompt.
pub fn boards_amid(
    boards: &Boards,
    field: &[u8],
) -> Result<Option<(EitherBoard, Option<EitherBoard>)>, Message> {
    let options = Options { skip_text: true, has_goal: true, ..Options::default() };
    let reader = TextReader::new(Syntax::new(*boards, &options), &options);
    let reader = TextReader { default_role: Some(Role::Start), ..reader };
    let (mut cursor, mut found) = (Cursor::closed(field), None);
    loop {
        match reader.next(&mut cursor, &mut Seen::default()) {
            Ok(Step::Skip) => {}
            Ok(Step::Record { record: Ok(record), .. }) if found.is_none() => {
                found = Some((record.start, record.goal));
            }
            Ok(Step::Record { record: Ok(_), .. }) => {
                let cause = "the text has several boards, and no labels that make a pair of them";
                let help = "label them as Start: and Goal:, or give the board a column of its own";
                return Err(Message::new(cause).help(help));
            }
            Ok(Step::Record { record: Err(problem), .. }) | Err(Stop::Problem(problem)) => {
                return Err(problem.message);
            }
            Err(Stop::NeedMore) => return Ok(found),
        }
    }
}
