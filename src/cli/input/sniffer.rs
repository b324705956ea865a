//! Passes over titles and counts, and settles the dialect from the first record.
//!
//! It parses nothing itself: it asks the readers what they would make of the lines ahead.

use super::{
    boards::Sizing,
    classify::{Class, fields, fraction, is_delimiter, is_overflow},
    cursor::{Cursor, Line, Stop},
    dialect::{Dialect, Form},
    json,
    names::{Claim, Name, Role},
    notes::{Count, Otherwise, Seen},
    options::Options,
    record::Step,
    table::{self, Heading},
    text::{Entry, Item, Label, Syntax, TextReader},
};
use crate::{
    cli::failure::Message,
    spelling::{MIN_CELLS, chars::twins},
};

const MAX_COUNT_DIGITS: usize = 7;

/// What the start of the input is.
pub enum Lead {
    /// An empty line, a rule, a comment, a label, a size line or a count.
    Skip,
    /// A line of words that is skipped too, but should be mentioned.
    Title,
    /// The records, which begin where the cursor now stands.
    Records(Box<Dialect>),
}

/// Reads the lines above the first record.
pub struct Sniffer {
    /// A size line sets the size here.
    options: Options,
    table: table::Sniffer,
    seen: Seen,
    /// Whether a line of words has been passed, which `--header` may mean.
    has_title: bool,
    has_label: bool,
    /// Whether a line has named the only column, so that the next word is one of its values.
    has_column_name: bool,
}

impl Sniffer {
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            table: table::Sniffer::default(),
            seen: Seen::default(),
            has_title: false,
            has_label: false,
            has_column_name: false,
        }
    }

    /// Moves the cursor past one thing that stands above the records.
    pub fn next(&mut self, cursor: &mut Cursor) -> Result<Lead, Stop> {
        // JSON comes first, since it need not have lines.
        if let Some(form) = json::sniff(cursor, &self.options)? {
            return self.records(form, self.seen.clone(), *cursor);
        }
        let mut below = *cursor;
        let line = below.next_line()?.ok_or(Stop::NeedMore)?;
        let class = self.options.boards().classify(line.text);
        let neighbour = if is_overflow(line.text) { below.peek_line()? } else { None };
        let is_skipped = self.syntax(neighbour).skips(line.text);
        // A comment may be a header.
        let lead = if is_skipped && class != Class::Comment {
            Lead::Skip
        } else if self.begins_with_label(line, *cursor)? {
            return self.text(*cursor);
        } else if let Some(heading) = self.table.header(cursor, self.has_title, &self.options)? {
            if let Heading::Table(form) = heading {
                return self.records(form, self.seen.clone(), *cursor);
            }
            self.has_column_name = matches!(heading, Heading::ColumnName);
            self.has_title |= self.has_column_name;
            return Ok(Lead::Skip);
        } else if is_skipped {
            Lead::Skip
        } else if let Some(lead) = self.title(line, class, *cursor)? {
            self.has_title = true;
            lead
        } else if let Some(number) = self.count(line, class, *cursor, below)? {
            self.seen.count = Some(Count { number, may_be: Otherwise::Nothing });
            Lead::Skip
        } else {
            match self.first_record(line, class, *cursor)? {
                records @ Lead::Records(_) => return Ok(records),
                lead => lead,
            }
        };
        self.has_title |= matches!(lead, Lead::Title);
        *cursor = below;
        Ok(lead)
    }

    /// How text is read, if `neighbour` is a line of it.
    fn syntax(&self, neighbour: Option<Line>) -> Syntax {
        let (boards, text) = (self.options.boards(), neighbour.map_or(&[][..], |line| line.text));
        let is_compact = boards.words(text).count() == 1 && boards.classify(text) >= Class::Digits;
        Syntax { is_column: self.has_column_name, is_compact, ..Syntax::new(boards, &self.options) }
    }

    /// The entry that begins at `cursor`, if it is a good one.
    fn good_entry<'a>(&self, mut cursor: Cursor<'a>) -> Result<Option<Entry<'a>>, Stop> {
        match Item::read(&self.syntax(None), &mut cursor) {
            Err(Stop::Problem(_)) => Ok(None),
            item => Ok(item?.entry().filter(|entry| entry.record.is_ok())),
        }
    }

    /// A label begins the text if its board is on its line, or is one of a labelled pair.
    fn begins_with_label(&self, line: Line, mut cursor: Cursor) -> Result<bool, Stop> {
        let Some(label) = Label::of(line.text).filter(|_| !self.options.picks_columns()) else {
            return Ok(false);
        };
        let (syntax, boards) = (self.syntax(None), self.options.boards());
        let is_inline = label.is_marked && !label.is_alone;
        // `Puzzle 1,425730168` is a row, and should not wait for the next to show that. Nor should a
        // board below a plain `start`, which is as likely the name of its column.
        let mut below = cursor;
        below.next_line()?;
        let is_name = label.role == Some(Role::Start)
            && !label.is_marked
            && (label.name.may_head_words()
                || line.text.trim_ascii().iter().all(u8::is_ascii_alphabetic)
                    && below.peek_line()?.is_some_and(|it| boards.read(it.text).is_ok()));
        if !is_inline && (label.role.is_none() || is_name) {
            return Ok(false);
        }
        let Some(first) = Item::read(&syntax, &mut cursor)?.entry() else { return Ok(false) };
        if is_inline {
            // `Run 1: fast,425730168` is a row.
            let mut later_fields = line.text[label.len..].split(|&byte| is_delimiter(byte)).skip(1);
            let is_row = later_fields.clone().any(|field| boards.read(field).is_ok());
            let own = later_fields.next().filter(|_| is_row).map_or(line.text, |field| {
                &line.text[..super::classify::offset_in(line.text, field).unwrap_or(label.len)]
            });
            return Ok(first.record.is_ok()
                || first.is_grid && label.role.is_some()
                || label.heads_damage(&boards, own));
        }
        if first.record.is_err() {
            return Ok(false);
        }
        let second = Entry::next(&syntax, &mut cursor, &mut 0)?;
        Ok(second.is_some_and(|second| second.role.is_some() && second.role != first.role))
    }

    /// What becomes of a line of words, unless it holds data.
    fn title(&mut self, line: Line, class: Class, cursor: Cursor) -> Result<Option<Lead>, Stop> {
        let label = Label::of(line.text);
        let is_goal = label.as_ref().is_some_and(|label| label.role == Some(Role::Goal));
        let is_lone_label = label.as_ref().is_some_and(|label| label.is_marked && label.is_alone);
        if is_lone_label && !is_goal
            || is_goal && self.options.is_goal_file && class == Class::Prose
        {
            self.has_label = true;
            return Ok(label.filter(|label| label.is_alone).map(|_| Lead::Skip));
        }
        let is_value =
            self.has_column_name && label.is_none() && !line.text.trim_ascii().contains(&b' ');
        // `Boards for the final exam:` names no goal.
        let names_goal = label.as_ref().is_some_and(|Label { name, .. }| {
            is_goal && (name.says_goal() || name.claim >= Claim::Plain)
        });
        let is_header = self.options.header == Some(true) && !self.has_title;
        let names_columns = label.is_none_or(|label| !label.is_alone) && names_columns(line.text);
        if class != Class::Prose || is_value || names_goal || names_columns && !is_header {
            return Ok(None);
        }
        // Words may stand beside a board, or in a grid's first row.
        let syntax = self.syntax(None);
        let with_text = Item::read(&Syntax { skip_text: true, ..syntax }, &mut { cursor })?.entry();
        let is_board = with_text.is_some_and(|it| it.record.is_ok() && !it.is_labelled);
        let is_row = !syntax.skip_text && Item::grid(&syntax, cursor)?;
        Ok((!is_board && !is_row).then_some(if is_header { Lead::Skip } else { Lead::Title }))
    }

    /// A lone number counts the records, or gives their side.
    fn count(
        &self,
        line: Line,
        class: Class,
        cursor: Cursor,
        mut below: Cursor,
    ) -> Result<Option<u64>, Stop> {
        let boards = self.options.boards();
        let mut words = boards.words(line.text);
        let (Some(word), None, None) = (words.next(), words.next(), self.seen.count) else {
            return Ok(None);
        };
        let digits = twins(word.text).count();
        if digits > MAX_COUNT_DIGITS
            || !twins(word.text).all(|twin| twin.is_ascii_digit())
            || digits == boards.default_shape().cells()
            || class >= Class::Amid
            || self.options.skip_text && self.has_title
            || self.good_entry(cursor)?.is_some_and(|entry| entry.size_line.is_none())
        {
            return Ok(None);
        }
        // It may yet be a bad grid's first row, or the id of a row whose board is missing.
        let next = below.seek_substance()?.map_or(&[][..], |next| next.text.trim_ascii());
        let is_row = digits == boards.default_shape().cols() && next.len() == word.text.len();
        let is_id = line.text.last().is_some_and(|&last| is_delimiter(last))
            && boards.classify(next) == Class::Mistyped;
        let is_data = (is_row || is_id) && self.good_entry(below)?.is_none();
        Ok(word.number().filter(|_| !is_data))
    }

    /// The dialect whose first record begins with `line`, unless the text reader passes over it.
    fn first_record(&mut self, line: Line, class: Class, cursor: Cursor) -> Result<Lead, Stop> {
        let options = &self.options;
        // Chosen columns rule out a grid, so their first row need not wait for the next.
        if options.picks_columns() {
            let help = "columns are numbered from 1; for a board that spans several, give a range, such as 2-10";
            return match self.table.headerless(cursor, options)? {
                Some(form) => self.records(form, self.seen.clone(), cursor),
                None if options.skip_text && class < Class::Digits => Ok(Lead::Title),
                None => Err(cursor
                    .problem(Message::new("the chosen columns hold no board").help(help))
                    .into()),
            };
        }
        let entry = match Item::read(&self.syntax(Some(line)), &mut { cursor })? {
            Item::Skipped => return Ok(Lead::Skip),
            Item::Text => return Ok(Lead::Title),
            Item::Entry(entry) => entry,
        };
        // A size line holds for a table too. But where sizes vary, it belongs to its own board.
        if let Some(stated) =
            entry.size_line.filter(|_| !entry.is_labelled || Label::of(line.text).is_none())
        {
            let count = stated.count.map(|number| Count { number, may_be: Otherwise::OwnNumber });
            self.seen.count = self.seen.count.or(count);
            if options.size != Sizing::Any {
                self.options.size = Sizing::Fixed(entry.shape);
                self.seen.size_lines += 1;
                return Ok(Lead::Skip);
            }
        }
        // `board,425730168` has no label, but a field before its board.
        let has_time =
            entry.record.as_ref().is_ok_and(|it| it.goal.is_some()) && has_time(line.text);
        let is_text =
            entry.record.is_ok() && (options.skip_text || !entry.is_labelled) && !has_time;
        if !is_text
            && !options.whole
            && let Some(form) = self.table.headerless(cursor, options)?
        {
            return self.records(form, self.seen.clone(), cursor);
        }
        if has_time {
            let help = "pick the start's column with --start-col, or write both blanks alike";
            return Err(cursor
                .problem(Message::new("the second board may be a number").help(help))
                .into());
        }
        self.text(cursor)
    }

    fn text(&self, cursor: Cursor) -> Result<Lead, Stop> {
        let mut seen = self.seen.clone();
        let is_counted = seen.count.is_some_and(|count| count.number == 2);
        let syntax = self.syntax(cursor.peek_line()?);
        let is_bare = !self.has_label && !is_counted;
        let (reader, first) = TextReader::settle(syntax, &self.options, is_bare, cursor)?;
        seen.judges_form = reader.pairs && !self.options.pairs;
        if let Some(count) = &mut seen.count
            && count.may_be == Otherwise::Nothing
            && [first.shape.rows(), first.shape.cols()] == [count.number as usize; 2]
        {
            count.may_be =
                if first.is_grid { Otherwise::SideOfGrids } else { Otherwise::SideOfLine };
            seen.size_lines += 1;
        }
        self.records(Form::Text(reader), seen, cursor)
    }

    fn records(&self, form: Form, mut seen: Seen, cursor: Cursor) -> Result<Lead, Stop> {
        if self.options.pairs && form.columns().is_some_and(|columns| !columns.has_goal()) {
            let cause = "--pairs cannot join the rows of a table or JSON objects";
            let help =
                "put each goal in a column beside its start, or give the boards as plain text";
            return Err(cursor.problem(Message::new(cause).help(help)).into());
        }
        seen.count = seen.count.filter(|_| !self.options.whole);
        let mut dialect = Box::new(Dialect { form, seen });
        // The number of cells is the blank only if the first record needs it to be.
        dialect.form.boards_mut().count_is_blank = false;
        if !begins_well(&dialect, cursor)? {
            dialect.form.boards_mut().count_is_blank = true;
            dialect.form.boards_mut().count_is_blank = begins_well(&dialect, cursor)?;
        }
        Ok(Lead::Records(dialect))
    }
}

/// Whether the first record from `cursor` on is a good one.
fn begins_well(dialect: &Dialect, mut cursor: Cursor) -> Result<bool, Stop> {
    let mut reader = dialect.reader();
    while !cursor.is_spent() {
        let mut ahead = cursor;
        match reader.next(&mut ahead) {
            Ok(Step::Skip) => {}
            Ok(Step::Record { record, .. }) => return Ok(record.is_ok()),
            Err(Stop::NeedMore) => return cursor.at_end().map(|()| false),
            Err(Stop::Problem(_)) => break,
        }
        cursor.advance(ahead.offset() - cursor.offset());
    }
    Ok(false)
}

/// Whether a pair's goal is like `12.345678`, beside a start whose blank is no point.
fn has_time(pair: &[u8]) -> bool {
    let is_decimal = |field: &[u8]| field[0].is_ascii_digit() && fraction(field).is_some();
    pair.iter().filter(|&&byte| byte == b'.').count() == 1
        && fields(pair).skip(1).any(|field| field.len() > MIN_CELLS && is_decimal(field))
}

/// Whether a line is a header whose rows do not fit it.
fn names_columns(line: &[u8]) -> bool {
    let names = || fields(line).map(Name::new);
    let is_field =
        |field: &[u8]| Name::new(field).claim >= Claim::Plain && Name::new(field).is_usual();
    let mut delimited = line.split(|&byte| is_delimiter(byte)).filter(|field| !field.is_empty());
    names().count() > 1 && names().all(|name| name.is_usual())
        || delimited.clone().count() > 1 && delimited.any(is_field)
}
