//! Finds out whether a line begins a table, by cutting it and the rows below it as the reader would.

use std::cmp::Reverse;

use super::{Delimiter, Rows, Table, declared_delimiter, header};
use crate::{
    cli::{
        failure::Message,
        input::{
            classify::{Class, fraction, has_letters, number},
            columns::{Choice, Evidence, PATIENCE, choose},
            cursor::{Cursor, Stop, spans_lines},
            dialect::Form,
            fields::Fields,
            names::{Claim, Name, Role},
            options::Options,
        },
    },
    spelling::{chars::is_rule, label::label_len},
};

/// Of two that give as many fields, the earlier wins.
const DELIMITERS: &[u8] = b"\t;,|";

/// What a line above the records has proved to be.
pub enum Heading {
    Table(Form),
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
        let Some(line) = cursor.peek_line()?.filter(|_| !options.whole) else { return Ok(None) };
        if let Some(delimiter) = declared_delimiter(line.text) {
            self.declared = Some(delimiter);
            return cursor.next_line().map(|_| Some(Heading::Skipped));
        }
        let class = options.boards().classify(line.text);
        // A title in a spreadsheet is padded with empty fields.
        let is_full =
            |top: &Top| 2 * top.fields.iter().filter(|it| !it.is_empty()).count() >= top.rows.width;
        let best = self.cuts(*cursor, options)?.into_iter().find(is_full);
        let Some(top) = best.or(self.spaced(*cursor, options)?) else {
            return Ok(None);
        };
        // Words are tried as a header anyway, so `--header` has only to claim a row of numbers.
        let is_claimed = top.options.header == Some(true)
            && (!has_title || header::counts_up(&top.fields))
            && !matches!(class, Class::Prose | Class::Comment);
        if !is_claimed && let Some(form) = top.unlike_text()? {
            return Ok(Some(Heading::Table(form)));
        }
        let heading = if is_claimed && !top.is_spaced() || top.may_be_header(class)? {
            top.heading(cursor)?
        } else {
            None
        };
        let name = Name::new(line.text);
        let heading = match heading {
            Some(Heading::Table(_)) => return Ok(heading),
            _ if top.rows.width == 1
                && top.may_be_header(class)?
                && (name.role, name.claim >= Claim::Plain) == (Some(Role::Start), true)
                && options.header != Some(false)
                && label_len(line.text) == 0 =>
            {
                Heading::ColumnName
            }
            None if !is_claimed => return Ok(None),
            _ => Heading::Skipped,
        };
        self.has_header = true;
        cursor.next_line().map(|_| Some(heading))
    }

    /// The table whose first record is at `cursor`, if that has more in it than text would.
    pub fn headerless(&self, cursor: Cursor, options: &Options) -> Result<Option<Form>, Stop> {
        let mut tops = self.cuts(cursor, options)?;
        if options.picks_columns() {
            tops.extend(self.cut(cursor, Delimiter::SPACES, options)?);
        }
        let mut first_problem = None;
        for top in tops {
            match top.headerless() {
                Ok(None) => {}
                Err(Stop::Problem(problem)) => _ = first_problem.get_or_insert(problem),
                found => return found,
            }
        }
        first_problem.map_or(Ok(None), |problem| Err(problem.into()))
    }

    /// The row at `cursor`, cut at each delimiter that it has, the likeliest first.
    fn cuts<'a>(&self, cursor: Cursor<'a>, options: &Options) -> Result<Vec<Top<'a>>, Stop> {
        let mut below = cursor;
        let line = below.next_line()?.map_or(&[][..], |line| line.text.trim_ascii());
        let is_underline =
            |line: &[u8]| is_rule(line) && line.contains(&b'-') && line.contains(&b'|');
        let has_names = line.contains(&b'|') && options.boards().classify(line) < Class::Amid;
        if matches!(line, [b'|', .., b'|'])
            || has_names && below.peek_line()?.is_some_and(|it| is_underline(it.text))
        {
            let options = if line.starts_with(b"|") { &options.for_markdown() } else { options };
            return Ok(self.cut(cursor, Delimiter::Markdown, options)?.into_iter().collect());
        }
        let mut tops = Vec::new();
        for &byte in self.declared.as_ref().map_or(DELIMITERS, std::slice::from_ref) {
            tops.extend(
                self.cut(cursor, Delimiter::Byte(byte), options)?.filter(|top| top.rows.width > 1),
            );
        }
        // The right one leaves no quotes in the fields.
        let quotes = |top: &Top| top.fields.iter().filter(|field| field.contains(&b'"')).count();
        tops.sort_by_key(|top| (quotes(top), Reverse(top.rows.width)));
        Ok(tops)
    }

    /// The row at `cursor` as names parted by spaces, or as the only column of a CSV file.
    fn spaced<'a>(&self, cursor: Cursor<'a>, options: &Options) -> Result<Option<Top<'a>>, Stop> {
        let lone = self.cut(cursor, Delimiter::Byte(self.declared.unwrap_or(b',')), options)?;
        let spaced = self.cut(cursor, Delimiter::SPACES, options)?.filter(|top| top.rows.width > 1);
        Ok(match lone {
            Some(top) if spaced.is_none() || spans_lines(top.raw) => {
                Some(top).filter(|top| top.rows.width == 1)
            }
            _ => spaced,
        })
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
        if delimiter == Delimiter::SPACES
            && fields.iter().next_back().is_some_and(|it| Name::new(it).is_answer)
        {
            delimiter = Delimiter::Spaces { max_fields: width };
        }
        let options = Options {
            header: if self.has_header { Some(false) } else { options.header },
            ..options.clone()
        };
        let is_declared = self.declared.map(Delimiter::Byte) == Some(delimiter);
        Ok(Some(Top {
            at,
            below,
            raw,
            fields,
            rows: Rows { delimiter, width },
            is_declared,
            options,
        }))
    }
}

/// A first row, cut into fields in one way.
struct Top<'a> {
    at: Cursor<'a>,
    below: Cursor<'a>,
    raw: &'a [u8],
    fields: Fields,
    rows: Rows,
    is_declared: bool,
    options: Options,
}

impl<'a> Top<'a> {
    /// Whether the row is words and no more, which could be a title as well.
    fn is_spaced(&self) -> bool {
        match self.rows.delimiter {
            Delimiter::Byte(_) => self.rows.width == 1,
            delimiter => delimiter != Delimiter::Markdown,
        }
    }

    fn as_record(&self, values: &Fields) -> Choice {
        choose(&Fields::default(), values, &self.options)
    }

    /// The table that this record begins, if text would misread it: a quoted field spans lines, or
    /// a decimal number could pass for the other board of a pair.
    fn unlike_text(&self) -> Result<Option<Form>, Stop> {
        let (is_multiline, own) = (spans_lines(self.raw), self.as_record(&self.fields));
        if is_multiline && own.evidence > Evidence::Damage {
            return self.table(own, None).map(Some);
        }
        let has_decimal =
            !self.is_spaced() && self.fields.iter().any(|it| fraction(it) > Some(1.0));
        let is_record = has_decimal && own.evidence == Evidence::Start && own.columns.is_ok();
        if is_record { self.headerless() } else { Ok(None) }
    }

    /// Whether the row is worth a wait for those below it. `class` is that of its line.
    fn may_be_header(&self, class: Class) -> Result<bool, Stop> {
        let own = self.as_record(&self.fields).evidence;
        if !self.is_spaced() {
            // `#7,` and `####,` begin rows, which would be skipped as comments.
            let first = self.fields.get(0);
            let is_comment = has_letters(first) || first.starts_with(b"# ");
            return Ok(match class {
                Class::Comment => !is_comment || header::names_a_board(&self.fields),
                _ => {
                    own <= Evidence::Damage
                        || header::counts_up(&self.fields) && self.options.header != Some(false)
                }
            });
        }
        if own > Evidence::Damage || !self.fields.iter().any(header::is_name) {
            return Ok(false);
        }
        let next = { self.below }.seek_substance()?.map_or(&[][..], |line| line.text);
        let is_labelled = Name::new(&next[..label_len(next)]).role_as_label().is_some();
        let is_wanted =
            header::names_a_board(&self.fields) && !is_labelled || next.starts_with(b"\"");
        Ok(class != Class::Comment && (is_wanted || self.options.picks_columns()))
    }

    /// What the row heads or begins, going by the rows below it. Moves the cursor past a header.
    fn heading(&self, cursor: &mut Cursor<'a>) -> Result<Option<Heading>, Stop> {
        let Some((names, values, choice)) = self.witness()? else { return Ok(None) };
        let is_header = match (self.options.header, &choice.columns) {
            (Some(said), _) => said,
            _ if self.options.picks_by_name() => true,
            (None, Ok(columns)) => {
                header::is_header(&names, &values, columns).ok_or_else(|| {
                    let doubt =
                        Message::new("this row may name the columns, or be the first record");
                    self.at.problem(doubt.help("say which, with --header or --no-header"))
                })?
            }
            (None, Err(_))
                if self.is_spaced() && (names.len() == 1 || !header::has_usual_names(&names)) =>
            {
                return Ok(None);
            }
            (None, Err(_)) => {
                names.iter().any(header::is_name)
                    && self.as_record(&self.fields).evidence == Evidence::Nothing
                    || header::counts_up(&names)
            }
        };
        if !is_header {
            let choice = self.as_record(&values);
            let is_table = self.is_table(&values, &choice, self.below)?;
            return is_table.then(|| self.table(choice, None).map(Heading::Table)).transpose();
        }
        // Text is the more lenient reader, so it gets what it would read alike.
        let is_text = choice.columns.as_ref().is_ok_and(|columns| {
            let is_copied = self.rows.width == 1 && self.options.keep_fields;
            let needs_table = columns.has_goal() || is_copied || self.options.picks_columns();
            let prefers_text =
                self.is_spaced() && !needs_table || self.options.pairs && !columns.has_goal();
            let is_quoted = self.rows.width == 1
                && (values.iter().any(spans_lines) || !header::names_a_board(&names));
            prefers_text
                && !(is_quoted && choice.evidence == Evidence::Prompt)
                && columns.are_like_text(self.rows.width)
        });
        if is_text {
            return Ok((self.rows.width > 1).then_some(Heading::Skipped));
        }
        *cursor = self.below;
        Ok(Some(Heading::Table(self.table(choice, Some(&names))?)))
    }

    /// The names, and the row below that best shows the columns, since the first few may be damaged.
    /// Gives `None` unless there are such rows.
    fn witness(&self) -> Result<Option<(Fields, Fields, Choice)>, Stop> {
        let options = &self.options;
        // Then the row could be a title, or a grid's, and only the very next can prove otherwise.
        let is_weak =
            self.is_spaced() || !self.fields.iter().any(has_letters) && options.header.is_none();
        let is_known =
            !is_weak && header::has_usual_names(&self.fields) && !self.raw.starts_with(b"#");
        let may_head = header::names_a_board(&self.fields) || options.header.is_some();
        let (mut below, mut names) = (self.below, self.fields.clone());
        let mut best: Option<(Fields, Choice)> = None;
        let mut has_passed_words = false;
        for _ in 0..if is_weak { 1 } else { PATIENCE } {
            let Some(values) = self.next_row(&mut below)? else { break };
            if best.is_none() && header::lacks_first_name(&names, &values, options) {
                names = [&[][..]].into_iter().chain(self.fields.iter()).collect();
            }
            let fits = match values.len() {
                len if is_weak => len == names.len(),
                // A row may stop right after its start.
                1 if names.len() > 1 => {
                    Name::new(names.get(0)).claim >= Claim::Plain && !self.raw.starts_with(b"#")
                }
                _ => values.used_len() <= names.len(),
            };
            if !fits && !is_known {
                best = best.filter(|(_, choice)| choice.evidence > Evidence::Damage);
                break;
            }
            let choice = choose(&names, &values.iter().take(names.len()).collect(), options);
            let evidence = choice.evidence;
            // A row of words is either a bad record, or the real header below a line of notes.
            let is_words = evidence <= Evidence::Damage && values.iter().all(header::could_be_name);
            if is_words && (header::names_a_board(&values) && values != names || !may_head) {
                return Ok(None);
            }
            has_passed_words |= is_words;
            if best.as_ref().is_none_or(|(_, best)| evidence > best.evidence) {
                best = Some((values, choice));
            }
            if evidence >= Evidence::Prompt {
                break;
            }
        }
        let is_row = |(values, choice): &(Fields, Choice)| {
            // Small numbers are the rows of a grid, and a lone field is a line of text, below a title.
            let is_cell = |value: &[u8]| number(value).is_some_and(|tile| tile < 100.0);
            let is_text = values.len() == 1 || values.iter().all(is_cell);
            let is_spoilt = |value| options.boards().classify(value) == Class::Spreadsheet;
            let start = choice.columns.as_ref().map(|it| Name::new(names.get(it.start_column())));
            match choice.evidence {
                _ if is_known => true,
                _ if has_passed_words
                    && !start.is_ok_and(|it| it.role.is_some() || it.is_usual()) =>
                {
                    false
                }
                _ if values.iter().any(spans_lines) => true,
                Evidence::Nothing => false,
                Evidence::Damage => !is_text && (!is_weak || values.iter().any(is_spoilt)),
                // The lines of a log have boards amid their text, too.
                Evidence::Prompt => names.iter().any(|name| Name::new(name).is_usual()),
                Evidence::OtherBoard | Evidence::Start => true,
            }
        };
        Ok(best.filter(is_row).map(|(values, choice)| (names, values, choice)))
    }

    /// The table that begins with this row. Under `--keep-going`, a later one may show its columns.
    fn headerless(&self) -> Result<Option<Form>, Stop> {
        let mut below = self.at;
        for _ in 0..if self.options.keep_going { PATIENCE } else { 1 } {
            let Some(values) = self.next_row(&mut below)? else { break };
            let choice = self.as_record(&values);
            if matches!(choice.evidence, Evidence::Start | Evidence::OtherBoard) {
                let is_table = self.is_table(&values, &choice, below)?;
                return is_table.then(|| self.table(choice, None)).transpose();
            }
        }
        Ok(None)
    }

    /// Whether a row with no header has a board, and more than a pair of which one is damaged. A long
    /// number may be a count or a goal, and then the row `below` tells.
    fn is_table(
        &self,
        values: &Fields,
        choice: &Choice,
        mut below: Cursor<'a>,
    ) -> Result<bool, Stop> {
        let boards = self.options.boards();
        let is_word = |value: &[u8]| {
            value.len() > 1 && matches!(boards.classify(value), Class::Comment | Class::Prose)
        };
        let (Ok(columns), false) = (&choice.columns, self.options.picks_columns()) else {
            let is_meant = self.options.picks_columns() || values.iter().any(is_word);
            return Ok(is_meant && choice.evidence > Evidence::Damage);
        };
        let others = |values: &Fields| -> Fields {
            let others = (0..values.len()).filter(|&it| !columns.holds_board(it));
            others.map(|it| values.get(it).trim_ascii()).filter(|it| !it.is_empty()).collect()
        };
        let (own, cells) = (others(values), boards.default_shape().cells());
        let is_decimal = |value: &[u8]| {
            fraction(value).is_some() && !values.get(columns.start_column()).contains(&b'.')
        };
        let is_short = |value: &[u8]| value.len() < cells / 2 && number(value).is_some();
        let is_plain = |value| is_word(value) || is_short(value) || is_decimal(value);
        if choice.evidence <= Evidence::Damage || own.len() == 0 {
            return Ok(false);
        } else if own.len() < cells && (own.len() > 1 || is_plain(own.get(0))) {
            return Ok(true);
        }
        let next = self.next_row(&mut below)?.filter(|next| next.len() == values.len());
        let is_no_board =
            |value: &[u8]| (Class::Comment..=Class::Digits).contains(&boards.classify(value));
        Ok(next.is_some_and(|next| {
            self.as_record(&next).columns.is_ok() && others(&next).iter().any(is_no_board)
        }))
    }

    /// The next row that the reader would not skip. Of several comments that could be the header,
    /// the last is, so those count as rows.
    fn next_row(&self, cursor: &mut Cursor<'a>) -> Result<Option<Fields>, Stop> {
        let (boards, mut values) = (self.options.boards(), Fields::default());
        while let Some(raw) = self.rows.split(cursor, &mut values, &boards)? {
            let is_rival = raw.starts_with(b"#")
                && self.raw.starts_with(b"#")
                && header::names_a_board(&values);
            if is_rival || !self.rows.skips(raw, &values, &boards) {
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
