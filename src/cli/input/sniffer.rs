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
#[derive(Default)]
pub struct Sniffer {
    /// A size line sets the size here.
    options: Options,
    table: table::Sniffer,
    seen: Seen,
    /// Whether a line of words has been passed, which `--header` may mean.
    has_title: bool,
    /// Whether a line has named the only column, so that the next word is one of its values.
    has_column_name: bool,
}

impl Sniffer {
    pub fn new(options: &Options) -> Self {
        Self { options: options.clone(), ..Self::default() }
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
                return self.records(*form, self.seen.clone(), *cursor);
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

    /// A label begins the text if it heads a board. One that may be a field or a title instead must
    /// head one of a labelled pair.
    fn begins_with_label(&self, line: Line, mut cursor: Cursor) -> Result<bool, Stop> {
        // An open quote begins a field that spans lines.
        let is_row =
            self.options.picks_columns() || memchr::memchr_iter(b'"', line.text).count() % 2 == 1;
        let Some(label) = Label::of(line.text).filter(|_| !is_row) else {
            return Ok(false);
        };
        let (syntax, boards) = (self.syntax(None), self.options.boards());
        if label.is_marked && !label.is_alone {
            // `Run 1: fast,425730168` is a row.
            let rest = &line.text[label.len..];
            let mut parts = rest.split(|&byte| is_delimiter(byte));
            let own = parts.next().filter(|_| parts.any(|part| boards.read(part).is_ok()));
            return Ok(label.heads_damage(&boards, own.unwrap_or(rest))
                || self.good_entry(cursor)?.is_some());
        }
        let Some(first) = self.good_entry(cursor)? else { return Ok(false) };
        if label.is_marked && (label.role != Some(Role::Goal) || label.names_goal()) {
            return Ok(true);
        }
        // `Puzzle 1,425730168` is a row, and a plain `start` above a line names its column. Neither
        // should wait for the next to show that.
        let is_word = line.text.trim_ascii().iter().all(u8::is_ascii_alphabetic);
        if label.name.may_head_words()
            || label.role == Some(Role::Start) && is_word && !first.is_grid
        {
            return Ok(false);
        }
        Item::read(&syntax, &mut cursor)?;
        let second = Entry::next(&syntax, &mut cursor, &mut 0)?.and_then(|it| it.heading.role);
        Ok(second.is_some() && second != label.role)
    }

    /// What becomes of a line of words, unless it holds data.
    fn title(&self, line: Line, class: Class, cursor: Cursor) -> Result<Option<Lead>, Stop> {
        let is_header = self.options.header == Some(true) && !self.has_title;
        let is_data = match Label::of(line.text) {
            Some(label) if label.names_goal() => true,
            Some(label) if label.is_alone => {
                let is_quiet = is_header || label.is_marked && label.role != Some(Role::Goal);
                return Ok(Some(if is_quiet { Lead::Skip } else { Lead::Title }));
            }
            None if self.has_column_name && !line.text.trim_ascii().contains(&b' ') => true,
            _ => names_columns(line.text) && !is_header,
        };
        if is_data || class != Class::Prose {
            return Ok(None);
        }
        // Words may stand after a grid's first row, or for one of its cells.
        for skip_text in [true, self.options.skip_text] {
            let entry =
                Item::read(&Syntax { skip_text, ..self.syntax(None) }, &mut { cursor })?.entry();
            if entry.is_some_and(|it| it.is_grid || it.record.is_ok()) {
                return Ok(None);
            }
        }
        Ok(Some(if is_header { Lead::Skip } else { Lead::Title }))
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
            || class >= Class::Amid
            || self.options.skip_text && self.has_title
            || self.good_entry(cursor)?.is_some_and(|entry| entry.heading.size_line.is_none())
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
        if let Some(stated) = entry.heading.size_line.filter(|_| Label::of(line.text).is_none()) {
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
            entry.record.is_ok() && (options.skip_text || !entry.heading.is_labelled) && !has_time;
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
        let is_bare = seen.count.is_none_or(|count| count.number != 2);
        let syntax = self.syntax(cursor.peek_line()?);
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
    let names: Vec<Name> = fields(line).map(Name::new).collect();
    let mut delimited = line.split(|&byte| is_delimiter(byte)).map(Name::new);
    names.len() > 1
        && (names.iter().all(Name::is_usual)
            || delimited.any(|it| it.is_usual() && it.claim >= Claim::Plain))
}
