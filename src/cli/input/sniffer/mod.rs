//! Passes over titles and counts, and settles the dialect from the first record.
//!
//! It parses nothing itself: it asks the readers what they would make of the lines ahead.

mod json;
mod table;

use memchr::memchr_iter;

use self::table::{Top, counts_up};
use super::{
    classify::{Class, fields, fraction, is_delimiter, is_overflow},
    cursor::{Cursor, Stop, spans_lines, unless_problem},
    dialect::{Dialect, Form},
    names::{Claim, Name, Role},
    notes::{Count, Otherwise, Seen},
    options::{Options, Sizing},
    record::Record,
    table::{Table, declared_delimiter},
    text::{Entry, Label, TextReader, line},
};
use crate::spelling::{
    MIN_CELLS,
    chars::{is_rule, twins},
};
use crate::{Shape, cli::failure::Message};

const MAX_COUNT_DIGITS: usize = 7;

/// How many records are asked, if the first ones are too damaged to show the columns.
const PATIENCE: usize = 1000;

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
    /// Those lines add to these.
    pub options: Options,
    pub seen: Seen,
    /// Whether a line of words has been passed, which `--header` may mean.
    pub has_title: bool,
}

impl Sniffer {
    /// Moves the cursor past one thing that stands above the records.
    pub fn next(&mut self, cursor: &mut Cursor) -> Result<Lead, Stop> {
        // JSON comes first, since it need not have lines.
        if let Some((shape, form)) = json::sniff(&self.options, cursor)? {
            return self.records(form, shape, *cursor);
        }
        let here = *cursor;
        let line = cursor.next_line()?.ok_or(Stop::NeedMore)?;
        let class = self.options.classify(line);
        let neighbour = if is_overflow(line) { cursor.peek_line()? } else { None };
        let is_skipped = line::is_skipped(&self.beside(neighbour.unwrap_or_default()), line);
        let declared = declared_delimiter(line);
        // A comment may be a header.
        if is_skipped && class != Class::Comment || declared.is_some() {
            self.options.delimiter = declared.or(self.options.delimiter);
            return Ok(Lead::Skip);
        }
        if self.begins_with_label(line, here)? {
            *cursor = here;
            return self.text(here);
        }
        let top = Top::at(&self.options, here)?;
        let lead = if let Some(lead) = self.header(&top, cursor)? {
            return Ok(lead);
        } else if is_skipped {
            Lead::Skip
        } else if let Some(lead) = self.title(line, class, here)? {
            self.has_title = true;
            lead
        } else if let Some(number) = self.count(line, class, here)? {
            self.seen.count = Some(Count { number, may_be: Otherwise::Nothing });
            Lead::Skip
        } else {
            self.first_record(&top, line, class)?
        };
        self.has_title |= matches!(lead, Lead::Title);
        *cursor = if matches!(lead, Lead::Records(_)) { here } else { *cursor };
        Ok(lead)
    }

    /// The options for a text that has this line.
    fn beside(&self, line: &[u8]) -> Options {
        let is_word = self.options.words(line).only().is_some();
        Options {
            is_compact: is_word && self.options.classify(line) >= Class::Digits,
            ..self.options.clone()
        }
    }

    /// The entry that begins at `cursor`, if it is a good one.
    fn good_entry<'a>(&self, cursor: &mut Cursor<'a>) -> Result<Option<Entry<'a>>, Stop> {
        Ok(unless_problem(Entry::read(&self.options, cursor))?.filter(|entry| entry.record.is_ok()))
    }

    /// A label begins the text if it heads a board. One that may be a field or a title instead must
    /// head one of a labelled pair.
    fn begins_with_label(&self, line: &[u8], mut cursor: Cursor) -> Result<bool, Stop> {
        let options = &self.options;
        // An open quote begins a field that spans lines.
        let is_row = options.picks_columns() || memchr_iter(b'"', line).count() % 2 == 1;
        let Some(label) = Label::of(line).filter(|_| !is_row) else { return Ok(false) };
        if label.is_marked && !label.is_alone {
            // `Run 1: fast,425730168` is a row.
            let rest = &line[label.len..];
            let mut parts = rest.split(|&byte| is_delimiter(byte));
            let own = parts.next().filter(|_| parts.any(|part| options.read(part).is_ok()));
            return Ok(label.heads_damage(options, own.unwrap_or(rest))
                || self.good_entry(&mut cursor)?.is_some());
        }
        let Some(first) = self.good_entry(&mut cursor)? else { return Ok(false) };
        if label.is_marked && (label.role != Some(Role::Goal) || label.names_goal()) {
            return Ok(true);
        }
        // `Puzzle 1,425730168` is a row, and a plain `start` above a line names its column. Neither
        // should wait for the next to show that.
        let is_word = line.trim_ascii().iter().all(u8::is_ascii_alphabetic);
        if label.name.may_head_words()
            || label.role == Some(Role::Start) && is_word && !first.is_grid
        {
            return Ok(false);
        }
        let second = Entry::next(options, &mut cursor)?.and_then(|it| it.heading.role);
        Ok(second.is_some() && second != label.role)
    }

    /// What becomes of a row, if it is a header, or a record that only a table can have.
    fn header<'a>(&mut self, top: &Top<'a>, cursor: &mut Cursor<'a>) -> Result<Option<Lead>, Stop> {
        let (name, class) = (Name::new(top.raw), self.options.classify(top.raw));
        if self.options.whole {
            return Ok(None);
        }
        // Words are tried as a header anyway, so `--header` has only to claim a row of numbers.
        let is_claimed = self.options.header == Some(true)
            && (!self.has_title || counts_up(&top.fields))
            && !matches!(class, Class::Prose | Class::Comment);
        let is_due = is_claimed && !top.is_spaced() || top.may_be_header(class)?;
        let names_start = name.role == Some(Role::Start) && name.claim >= Claim::Plain;
        let may_be_name =
            is_due && self.options.header != Some(false) && Label::marked(top.raw).is_none();
        let is_column = may_be_name && names_start && top.fields.len() == 1;
        // A quoted field that spans lines never falls back to text.
        let mut table = match is_due {
            true => top.prove()?,
            false if spans_lines(top.raw) => top.headerless(&top.fields)?,
            false => None,
        };
        let text = table.take_if(|table| top.prefers_text(&table.columns));
        if let Some(table) = table {
            *cursor = if table.header.is_empty() { top.at } else { top.below };
            return self.table(table, *cursor).map(Some);
        }
        if !is_claimed && !is_column && text.is_none_or(|text| text.rows.width == 1) {
            return Ok(None);
        }
        *cursor = top.below;
        // No later row is the one that `--header` means.
        (self.options.header, self.options.is_column) = (Some(false), is_column);
        self.has_title |= is_column;
        Ok(Some(Lead::Skip))
    }

    /// What becomes of a line of words, unless it holds data.
    fn title(&self, line: &[u8], class: Class, cursor: Cursor) -> Result<Option<Lead>, Stop> {
        let is_header = self.options.header == Some(true) && !self.has_title;
        let is_data = match Label::of(line) {
            Some(label) if label.names_goal() => true,
            Some(label) if label.is_alone => {
                let is_quiet = is_header || label.is_marked && label.role != Some(Role::Goal);
                return Ok(Some(if is_quiet { Lead::Skip } else { Lead::Title }));
            }
            None if self.options.is_column && !line.trim_ascii().contains(&b' ') => true,
            _ => names_columns(line) && !is_header,
        };
        if is_data || class != Class::Prose {
            return Ok(None);
        }
        // Words may stand after a grid's first row, or for one of its cells.
        for skip_text in [true, self.options.skip_text] {
            let entry =
                Entry::read(&Options { skip_text, ..self.options.clone() }, &mut { cursor })?;
            if entry.is_some_and(|it| it.is_grid || it.record.is_ok()) {
                return Ok(None);
            }
        }
        Ok(Some(if is_header { Lead::Skip } else { Lead::Title }))
    }

    /// A lone number counts the records, or gives their side.
    fn count(&self, line: &[u8], class: Class, mut below: Cursor) -> Result<Option<u64>, Stop> {
        let (options, mut here) = (&self.options, below);
        let (Some(word), None) = (options.words(line).only(), self.seen.count) else {
            return Ok(None);
        };
        let digits = twins(word.text).count();
        if digits > MAX_COUNT_DIGITS
            || !twins(word.text).all(|twin| twin.is_ascii_digit())
            || class >= Class::Amid
            || options.skip_text && self.has_title
            || self.good_entry(&mut here)?.is_some_and(|entry| entry.heading.size_line.is_none())
        {
            return Ok(None);
        }
        // It may yet be a bad grid's first row, or the id of a row whose board is missing.
        below.next_line()?;
        let next = below.seek_past(is_rule)?.unwrap_or_default().trim_ascii();
        let is_row = digits == options.default_shape().cols() && next.len() == word.text.len();
        let is_id = line.last().is_some_and(|&it| is_delimiter(it))
            && options.classify(next) == Class::Mistyped;
        let is_data = (is_row || is_id) && self.good_entry(&mut below)?.is_none();
        Ok(word.number().filter(|_| !is_data))
    }

    /// The dialect whose first record begins with `line`, unless the text reader passes over it.
    fn first_record(&mut self, top: &Top, line: &[u8], class: Class) -> Result<Lead, Stop> {
        let (options, mut cursor) = (&self.options, top.at);
        let table_or = |cause: &str, help: &str| match top.headerless(&top.fields)? {
            Some(table) => self.table(table, top.at),
            None if options.picks_columns() && options.skip_text && class < Class::Digits => {
                Ok(Lead::Title)
            }
            None => Err(top.at.stop(Message::new(cause).help(help))),
        };
        // Chosen columns rule out a grid, so their first row need not wait for the next.
        if options.picks_columns() {
            let help = "columns are numbered from 1; for a board that spans several, give a range, such as 2-10";
            return table_or("the chosen columns hold no board", help);
        }
        let Some(entry) = Entry::read(&self.beside(line), &mut cursor)? else {
            return Ok(if cursor.text_lines > 0 { Lead::Title } else { Lead::Skip });
        };
        // One board of a pair may be a time such as `12.345678`, if the other's blank is no point.
        let is_decimal =
            |it: &[u8]| it.len() > MIN_CELLS && it[0] != b'.' && fraction(it).is_some();
        let time =
            fields(line).position(is_decimal).filter(|_| memchr_iter(b'.', line).count() == 1);
        if time > Some(0) && matches!(entry.record, Ok(Record { goal: Some(_), .. })) {
            let help = "pick the start's column with --start-col, or write both blanks alike";
            return table_or("the second board may be a number", help);
        }
        // A size line holds for a table too. But where sizes vary, it belongs to its own board.
        if let Some(stated) = entry.heading.size_line.filter(|_| Label::of(line).is_none()) {
            let count = stated.count.map(|number| Count { number, may_be: Otherwise::OwnNumber });
            self.seen.count = self.seen.count.or(count);
            if options.size != Sizing::Any {
                self.options.size = Sizing::Fixed(entry.shape);
                self.seen.size_lines += 1;
                return Ok(Lead::Skip);
            }
        }
        // `board,425730168` has no label, but a field before its board.
        let may_be_row = time.is_some() || entry.heading.is_labelled && !options.skip_text;
        let is_text = entry.record.is_ok() && !may_be_row;
        let table = if is_text || options.whole { None } else { top.headerless(&top.fields)? };
        table.map_or_else(|| self.text(top.at), |table| self.table(table, top.at))
    }

    fn table(&self, table: Table, cursor: Cursor) -> Result<Lead, Stop> {
        let shape = table.columns.shape;
        self.records(Form::Table(table), shape, cursor)
    }

    fn text(&self, cursor: Cursor) -> Result<Lead, Stop> {
        let options = self.beside(cursor.peek_line()?.unwrap_or_default());
        let mut own = Self { options, seen: self.seen.clone(), ..*self };
        let (reader, Entry { shape, is_grid, .. }) =
            TextReader::settle(&mut own.options, &mut own.seen, cursor)?;
        if let Some(Count { number, may_be: may_be @ Otherwise::Nothing }) = &mut own.seen.count
            && [shape.rows(), shape.cols()] == [*number as usize; 2]
        {
            *may_be = Otherwise::Side { is_grid };
            own.seen.size_lines += 1;
        }
        own.records(Form::Text(reader), shape, cursor)
    }

    fn records(&self, form: Form, shape: Shape, cursor: Cursor) -> Result<Lead, Stop> {
        let options = Options { has_usual_blank: true, ..self.options.settled(shape) };
        let seen = Seen { count: self.seen.count.filter(|_| !options.whole), ..self.seen.clone() };
        let mut dialect = Box::new(Dialect { options, form, seen });
        if self.options.pairs && dialect.columns().is_some_and(|columns| columns.goal.is_none()) {
            let cause = "--pairs cannot join the rows of a table or JSON objects";
            let help =
                "put each goal in a column beside its start, or give the boards as plain text";
            return Err(cursor.stop(Message::new(cause).help(help)));
        }
        // The number of cells is the blank only if the first record needs it to be.
        let is_bad = |it: &Dialect| Ok(it.first_record(cursor, |_, _, _| Some(()))?.is_none());
        if is_bad(&dialect)? {
            dialect.options.has_usual_blank = false;
            dialect.options.has_usual_blank = is_bad(&dialect)?;
        }
        Ok(Lead::Records(dialect))
    }
}

/// Whether a line is a header whose rows do not fit it.
fn names_columns(line: &[u8]) -> bool {
    let names: Vec<Name> = fields(line).map(Name::new).collect();
    let mut delimited = line.split(|&byte| is_delimiter(byte)).map(Name::new);
    names.len() > 1
        && (names.iter().all(Name::is_usual)
            || delimited.any(|it| it.is_usual() && it.claim >= Claim::Plain))
}
