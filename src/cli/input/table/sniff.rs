//! Finds out whether a line begins a table, by cutting it and the rows below it as the reader would.

use std::cmp::Reverse;

use super::{Delimiter, Rows, Table, declared_delimiter, header};
use crate::{
    cli::{
        failure::Message,
        input::{
            classify::{Class, fraction, has_letters, number},
            columns::{Choice, Columns, Evidence, PATIENCE, choose},
            cursor::{Cursor, Stop, spans_lines},
            dialect::Form,
            fields::Fields,
            names::{Claim, Name, Role},
            options::Options,
        },
    },
    spelling::{chars::is_rule, label::label_len},
};

/// Of two that do as well, the earlier wins.
const DELIMITERS: &[u8] = b"\t;,|";

/// What a line above the records has proved to be.
pub enum Heading {
    Table(Box<Form>),
    /// `sep=;`, or a header above boards that are read as text.
    Skipped,
    /// The name of the only column, whose boards are read as text.
    ColumnName,
}

#[derive(Default)]
pub struct Sniffer {
    /// The delimiter that `sep=;` gave.
    declared: Option<u8>,
    /// Whether a header has been skipped, so that no later row is the one that `--header` means.
    has_header: bool,
}

impl Sniffer {
    /// Asked of each line above the records. It leaves the cursor past any header.
    pub fn header(
        &mut self,
        cursor: &mut Cursor,
        has_title: bool,
        options: &Options,
    ) -> Result<Option<Heading>, Stop> {
        let Some(top) = self.top(*cursor, options)?.filter(|_| !options.whole) else {
            return Ok(None);
        };
        let (name, class) = (Name::new(top.raw), options.boards().classify(top.raw));
        // Words are tried as a header anyway, so `--header` has only to claim a row of numbers.
        let is_claimed = top.options.header == Some(true)
            && (!has_title || header::counts_up(&top.fields))
            && !matches!(class, Class::Prose | Class::Comment);
        let is_due = is_claimed && !top.is_spaced() || top.may_be_header(class)?;
        let is_column_name = top.rows.width == 1
            && name.role == Some(Role::Start)
            && name.claim >= Claim::Plain
            && options.header != Some(false)
            && label_len(top.raw) == 0;
        let heading = if let Some(delimiter) = declared_delimiter(top.raw) {
            self.declared = Some(delimiter);
            Heading::Skipped
        } else {
            let heading = if is_due { top.heading(cursor)? } else { top.unlike_text()? };
            let skipped = match heading {
                Some(Heading::Table(_)) => return Ok(heading),
                _ if is_due && is_column_name => Heading::ColumnName,
                None if !is_claimed => return Ok(None),
                _ => Heading::Skipped,
            };
            self.has_header = true;
            skipped
        };
        *cursor = top.below;
        Ok(Some(heading))
    }

    /// The table whose first record is at `cursor`, if that has more in it than text would.
    pub fn headerless(&self, cursor: Cursor, options: &Options) -> Result<Option<Form>, Stop> {
        let top =
            self.top(cursor, options)?.filter(|it| !it.is_spaced() || options.picks_columns());
        top.map_or(Ok(None), |top| top.headerless(&top.fields))
    }

    /// The row at `at`, cut in the likeliest way: one that finds a board, leaves no quotes in the
    /// fields, and gives the most of them.
    fn top<'a>(&self, at: Cursor<'a>, options: &Options) -> Result<Option<Top<'a>>, Stop> {
        let mut below = at;
        let line = below.next_line()?.map_or(&[][..], |line| line.text.trim_ascii());
        let is_underline =
            |line: &[u8]| is_rule(line) && line.contains(&b'-') && line.contains(&b'|');
        let has_names = line.contains(&b'|') && options.boards().classify(line) < Class::Amid;
        if matches!(line, [b'|', .., b'|'])
            || has_names && below.peek_line()?.is_some_and(|it| is_underline(it.text))
        {
            let options = if line.starts_with(b"|") { &options.for_markdown() } else { options };
            return self.cut(at, Delimiter::Markdown, options);
        }
        let bytes = self.declared.as_ref().map_or(DELIMITERS, std::slice::from_ref);
        let mut tops = Vec::new();
        for delimiter in bytes.iter().map(|&byte| Delimiter::Byte(byte)).chain([Delimiter::SPACES])
        {
            tops.extend(self.cut(at, delimiter, options)?);
        }
        Ok(tops.into_iter().min_by_key(|top| {
            let reads =
                |columns: &Columns| columns.read(&top.fields, None, &mut Vec::new()).is_ok();
            let has_board = top.own.columns.as_ref().is_ok_and(reads)
                && (!top.is_spaced() || options.picks_columns());
            let quotes = top.fields.iter().filter(|field| field.contains(&b'"')).count();
            // A file of one column is CSV, as a rule.
            let is_comma = top.rows.width == 1 && top.rows.delimiter == Delimiter::Byte(b',');
            let is_lone = top.rows.width == 1 && !spans_lines(top.raw);
            (is_lone, !has_board, top.is_spaced(), quotes, Reverse((top.rows.width, is_comma)))
        }))
    }

    /// Gives `None` if the row cannot be cut so, for a quote that is never closed.
    fn cut<'a>(
        &self,
        at: Cursor<'a>,
        mut delimiter: Delimiter,
        options: &Options,
    ) -> Result<Option<Top<'a>>, Stop> {
        let (mut below, mut fields) = (at, Fields::default());
        let raw = match delimiter.split(&mut below, &mut fields) {
            Ok(Some(raw)) => raw,
            Ok(None) | Err(Stop::Problem(_)) => return Ok(None),
            Err(stop) => return Err(stop),
        };
        let width = fields.len();
        if delimiter == Delimiter::SPACES && Name::new(raw).is_answer {
            delimiter = Delimiter::Spaces { max_fields: width };
        }
        let header = if self.has_header { Some(false) } else { options.header };
        let (rows, options) = (Rows { delimiter, width }, Options { header, ..options.clone() });
        let own = choose(&Fields::default(), &fields, &options);
        let is_declared = self.declared.map(Delimiter::Byte) == Some(delimiter);
        Ok(Some(Top { at, below, raw, fields, own, rows, is_declared, options }))
    }
}

/// A first row, cut into fields in one way.
struct Top<'a> {
    at: Cursor<'a>,
    below: Cursor<'a>,
    raw: &'a [u8],
    fields: Fields,
    /// What the row would be as a record.
    own: Choice,
    rows: Rows,
    is_declared: bool,
    options: Options,
}

impl<'a> Top<'a> {
    /// Whether the row has no delimiter but spaces, so that it could be a title as well.
    fn is_spaced(&self) -> bool {
        match self.rows.delimiter {
            Delimiter::Byte(_) => self.rows.width == 1,
            delimiter => delimiter != Delimiter::Markdown,
        }
    }

    /// Whether the row is worth a wait for those below it. `class` is that of its line.
    fn may_be_header(&self, class: Class) -> Result<bool, Stop> {
        let (names_a_board, first) = (header::names_a_board(&self.fields), self.fields.get(0));
        if class == Class::Comment {
            // `#7,` and `####,` begin rows.
            return Ok(!self.is_spaced()
                && (names_a_board || !has_letters(first) && !first.starts_with(b"# ")));
        }
        if self.own.evidence > Evidence::Damage {
            return Ok(!self.is_spaced()
                && header::counts_up(&self.fields)
                && self.options.header != Some(false));
        }
        if !self.is_spaced() || !self.fields.iter().any(header::is_name) {
            // A title in a spreadsheet is padded with empty fields.
            let filled = self.fields.iter().filter(|field| !field.is_empty()).count();
            return Ok(!self.is_spaced() && 2 * filled >= self.rows.width);
        }
        let next = { self.below }.seek_substance()?.map_or(&[][..], |line| line.text);
        let is_labelled = Name::new(&next[..label_len(next)]).role_as_label().is_some();
        Ok(names_a_board && !is_labelled || next.starts_with(b"\"") || self.options.picks_columns())
    }

    /// The table that this record begins, if text would misread it: a quoted field spans lines, or
    /// a decimal number could pass for the other board of a pair.
    fn unlike_text(&self) -> Result<Option<Heading>, Stop> {
        let has_decimal = self.fields.iter().any(|it| fraction(it) > Some(1.0));
        let is_misread =
            spans_lines(self.raw) || has_decimal && !self.is_spaced() && self.own.columns.is_ok();
        Ok(if is_misread {
            self.headerless(&self.fields)?.map(Box::new).map(Heading::Table)
        } else {
            None
        })
    }

    /// What the row heads or begins, going by the rows below it. Moves the cursor past a header.
    fn heading(&self, cursor: &mut Cursor<'a>) -> Result<Option<Heading>, Stop> {
        let Some((names, values, choice)) = self.witness()? else { return Ok(None) };
        let options = &self.options;
        let is_header = match (options.header, &choice.columns) {
            (Some(said), _) => said,
            _ if options.picks_by_name() => true,
            (None, Ok(columns)) => {
                header::is_header(&names, &values, columns).ok_or_else(|| {
                    let doubt =
                        Message::new("this row may name the columns, or be the first record");
                    self.at.problem(doubt.help("say which, with --header or --no-header"))
                })?
            }
            (None, Err(_)) if self.is_spaced() => {
                names.len() > 1 && names.iter().all(header::is_usual)
            }
            (None, Err(_)) => {
                header::counts_up(&names)
                    || self.own.evidence == Evidence::Nothing && names.iter().any(header::is_name)
            }
        };
        if !is_header {
            let is_table = !self.is_spaced() || options.picks_columns();
            return Ok(if is_table {
                self.headerless(&values)?.map(Box::new).map(Heading::Table)
            } else {
                None
            });
        }
        // Text is the more lenient reader, so it gets what it would read alike.
        let is_lone_field = names.len() == 1
            && (options.keep_fields
                || spans_lines(values.get(0))
                || !header::names_a_board(&names));
        let prefers_text =
            options.pairs || self.is_spaced() && !options.picks_columns() && !is_lone_field;
        if prefers_text && choice.columns.as_ref().is_ok_and(Columns::are_like_text) {
            return Ok((names.len() > 1).then_some(Heading::Skipped));
        }
        *cursor = self.below;
        Ok(Some(Heading::Table(Box::new(self.table(choice, Some(&names))?))))
    }

    /// The names, and the row below that best shows the columns, since the first few may be damaged.
    /// Gives `None` unless there are such rows.
    fn witness(&self) -> Result<Option<(Fields, Fields, Choice)>, Stop> {
        let (mut below, mut names, options) = (self.below, self.fields.clone(), &self.options);
        // Then the row could be a title, or a grid's, and only the very next can prove otherwise.
        let is_weak =
            self.is_spaced() || !names.iter().any(has_letters) && options.header.is_none();
        let is_known = names.iter().all(header::is_usual) && !self.raw.starts_with(b"#");
        let mut best: Option<(Fields, Choice)> = None;
        for _ in 0..if is_weak { 1 } else { PATIENCE } {
            let Some(values) = self.next_row(&mut below)? else { break };
            if best.is_none() && header::lacks_first_name(&names, &values, options) {
                names = [&[][..]].into_iter().chain(self.fields.iter()).collect();
            }
            // A row may stop right after its start.
            let is_short =
                Name::new(names.get(0)).claim >= Claim::Plain && !self.raw.starts_with(b"#");
            let fits = values.len() == names.len()
                || !is_weak
                    && (is_known
                        || values.used_len() <= names.len() && (values.len() > 1 || is_short));
            let choice = choose(&names, &values.iter().take(names.len()).collect(), options);
            let evidence = choice.evidence;
            // The real header may stand below a line of notes. Of like comments, only the last can be one.
            let is_header = evidence <= Evidence::Damage
                && values.iter().any(header::is_usual)
                && (values != names || self.raw.starts_with(b"# "));
            if !fits || is_header {
                best = best.filter(|(_, choice)| choice.evidence > Evidence::Damage);
                break;
            }
            if best.as_ref().is_none_or(|(_, best)| evidence > best.evidence) {
                best = Some((values, choice));
            }
            if evidence >= Evidence::Prompt {
                break;
            }
        }
        // With no board to prove it, the names must: a log has boards amid text, and a grid has cells.
        let is_named = if self.is_spaced() { is_known } else { names.iter().any(header::is_usual) };
        let is_row = |(values, choice): &(Fields, Choice)| match choice.evidence {
            _ if values.iter().any(spans_lines) => true,
            Evidence::OtherBoard | Evidence::Start => true,
            Evidence::Prompt => is_named,
            Evidence::Nothing | Evidence::Damage => {
                let is_cell = |value: &[u8]| number(value).is_some_and(|tile| tile < 100.0);
                is_named && values.len() > 1 && !values.iter().all(is_cell)
            }
        };
        Ok(best.filter(is_row).map(|(values, choice)| (names, values, choice)))
    }

    /// The table with no header that has a row of these `values`, if they are a board and more, and
    /// no pair with a slip in it. A long number may be a count or a goal, and then the second row tells.
    fn headerless(&self, values: &Fields) -> Result<Option<Form>, Stop> {
        let (boards, choice) =
            (self.options.boards(), choose(&Fields::default(), values, &self.options));
        let is_word = |value: &[u8]| {
            value.len() > 1 && matches!(boards.classify(value), Class::Comment | Class::Prose)
        };
        let is_table = match &choice.columns {
            _ if choice.evidence <= Evidence::Damage => false,
            _ if self.options.picks_columns() || spans_lines(self.raw) => true,
            _ if choice.evidence == Evidence::Prompt => false,
            Err(_) => values.iter().any(is_word),
            Ok(columns) => {
                let is_other = |&it: &usize| {
                    !columns.holds_board(it) && !values.get(it).trim_ascii().is_empty()
                };
                let others: Vec<usize> = (0..values.len()).filter(is_other).collect();
                let cells = boards.default_shape().cells();
                let has_point = values.get(columns.start_column()).contains(&b'.');
                let is_plain = |value: &[u8]| {
                    is_word(value)
                        || number(value).is_some() && value.trim_ascii().len() < cells / 2
                        || fraction(value).is_some() && !has_point
                };
                match others[..] {
                    [only] if !is_plain(values.get(only)) => {
                        self.next_row(&mut { self.below })?.is_some_and(|next| {
                            (Class::Comment..=Class::Digits)
                                .contains(&boards.classify(next.get(only)))
                        })
                    }
                    // As many as a board has cells are the goal's.
                    _ => (1..cells).contains(&others.len()),
                }
            }
        };
        is_table.then(|| self.table(choice, None)).transpose()
    }

    /// The next row that the reader would not skip. A comment is a header only right above its rows.
    fn next_row(&self, cursor: &mut Cursor<'a>) -> Result<Option<Fields>, Stop> {
        let (boards, mut values) = (self.options.boards(), Fields::default());
        while let Some(raw) = self.rows.split(cursor, &mut values, &boards)? {
            if self.raw.starts_with(b"# ") || !self.rows.skips(raw, &values, &boards) {
                return Ok(Some(values));
            }
        }
        Ok(None)
    }

    /// `names` are those of the columns, if this row is their header.
    fn table(&self, choice: Choice, names: Option<&Fields>) -> Result<Form, Stop> {
        let columns = choice.columns.map_err(|message| self.at.problem(message))?;
        let ending = &self.at.rest()[self.raw.len()..];
        if self.options.keep_fields && ending == b"\r" {
            // The output copies the line ending, and an LF may be still to come.
            self.below.at_end()?;
        }
        let width = names.map_or(columns.width, Fields::len);
        let header = match (names, self.rows.delimiter) {
            (None, _) => Vec::new(),
            (_, Delimiter::Byte(byte)) if width > self.rows.width => [&[byte], self.raw].concat(),
            _ => self.raw.to_vec(),
        };
        let has_name = names.is_some() && self.fields.iter().any(|field| number(field).is_none());
        Ok(Form::Table(Table {
            rows: Rows { width, ..self.rows },
            is_declared: self.is_declared,
            header,
            repeat: has_name.then(|| self.fields.clone()),
            has_crlf: ending.starts_with(b"\r\n"),
            columns,
        }))
    }
}
