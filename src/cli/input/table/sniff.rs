//! Finds out whether a line begins a table, by cutting it and the rows below it as the reader would.

use super::{Delimiter, Rows, Table, declared_delimiter, header, spans_lines};
use crate::{
    cli::{
        failure::Message,
        input::{
            classify::{Class, has_letters, number},
            columns::{Choice, Columns, Evidence, PATIENCE, choose},
            cursor::{Cursor, Stop},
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
        let tops = self.cuts(*cursor, options)?.into_iter().filter(is_full);
        let Some(top) =
            tops.rev().max_by_key(|top| top.rows.width).or(self.spaced(*cursor, options)?)
        else {
            return Ok(None);
        };
        // Words are tried as a header anyway, so `--header` has only to claim a row of numbers.
        let is_claimed = top.options.header == Some(true)
            && (!has_title || header::counts_up(&top.fields))
            && !matches!(class, Class::Prose | Class::Comment);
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

    /// The row at `cursor`, cut at each delimiter that it has.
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
        matches!(self.rows.delimiter, Delimiter::Spaces { .. }) || self.rows.width == 1
    }

    fn as_record(&self, values: &Fields) -> Choice {
        choose(&Fields::default(), values, &self.options)
    }

    /// Whether the row is worth a wait for those below it. `class` is that of its line.
    fn may_be_header(&self, class: Class) -> Result<bool, Stop> {
        if spans_lines(self.raw) || header::counts_up(&self.fields) && !self.is_spaced() {
            return Ok(true);
        }
        if !self.fields.iter().any(header::is_name)
            || self.as_record(&self.fields).evidence > Evidence::Damage
        {
            return Ok(false);
        }
        if !self.is_spaced() {
            return Ok(class != Class::Comment || header::names_a_board(&self.fields));
        }
        let next = { self.below }.seek_substance()?.map_or(&[][..], |line| line.text);
        let is_labelled = Name::new(&next[..label_len(next)]).role_as_label().is_some();
        let is_wanted =
            header::names_a_board(&self.fields) && !is_labelled || next.starts_with(b"\"");
        Ok(class != Class::Comment && (is_wanted || self.options.picks_columns()))
    }

    /// What the row heads or begins, going by the rows below it. Moves the cursor past a header.
    fn heading(&self, cursor: &mut Cursor<'a>) -> Result<Option<Heading>, Stop> {
        let own = self.as_record(&self.fields);
        if spans_lines(self.raw) && own.evidence > Evidence::Damage {
            return self.table(own, None).map(|form| Some(Heading::Table(form)));
        }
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
            (None, Err(_)) if self.is_spaced() && !header::has_usual_names(&names) => {
                return Ok(None);
            }
            (None, Err(_)) => own.evidence == Evidence::Nothing,
        };
        let choice = if is_header { choice } else { self.as_record(&values) };
        // Text is the more lenient reader, so it gets what it would read alike.
        let is_text = choice.columns.as_ref().is_ok_and(|columns| {
            let is_copied = self.rows.width == 1 && self.options.keep_fields;
            let needs_table = columns.has_goal() || is_copied || self.options.picks_columns();
            let prefers_text =
                self.is_spaced() && !needs_table || self.options.pairs && !columns.has_goal();
            prefers_text
                && choice.evidence != Evidence::Prompt
                && columns.are_like_text(self.rows.width)
        });
        Ok(match (is_header, is_text) {
            (false, _) if is_text || choice.evidence <= Evidence::Damage => None,
            (false, _) => Some(Heading::Table(self.table(choice, None)?)),
            (true, true) => (self.rows.width > 1).then_some(Heading::Skipped),
            (true, false) => {
                *cursor = self.below;
                Some(Heading::Table(self.table(choice, Some(&names))?))
            }
        })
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
        for _ in 0..if is_weak { 1 } else { PATIENCE } {
            let Some(values) = self.next_row(&mut below)? else { break };
            if best.is_none() && header::lacks_first_name(&names, &values, options) {
                names = [&[][..]].into_iter().chain(self.fields.iter()).collect();
            }
            let fits = match values.len() {
                len if is_weak => len == names.len(),
                // A row may stop right after its start.
                1 => Name::new(names.get(0)).claim >= Claim::Plain && !self.raw.starts_with(b"#"),
                _ => values.used_len() <= names.len(),
            };
            if !fits && !is_known {
                best = best.filter(|(_, choice)| choice.evidence > Evidence::Damage);
                break;
            }
            let choice = choose(&names, &values, options);
            let evidence = choice.evidence;
            // A row of words is either a bad record, or the real header below a line of notes.
            let is_words = evidence <= Evidence::Damage && values.iter().all(header::could_be_name);
            if best.is_none() && is_words && (header::names_a_board(&values) || !may_head) {
                break;
            }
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
            match choice.evidence {
                _ if is_known || values.iter().any(spans_lines) => true,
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
                let is_table = self.options.picks_columns()
                    || self.has_other_column(&values, &choice, below)?;
                return is_table.then(|| self.table(choice, None)).transpose();
            }
        }
        Ok(None)
    }

    /// Whether a row has more than a board, or a pair of which one is damaged. A word or a short
    /// number shows that. For a long one, which may be a count or a goal, the next row tells.
    fn has_other_column(
        &self,
        values: &Fields,
        choice: &Choice,
        mut below: Cursor<'a>,
    ) -> Result<bool, Stop> {
        let boards = self.options.boards();
        let others = |values: &Fields, columns: Option<&Columns>| -> Vec<(Class, usize)> {
            let others = (0..values.len())
                .filter(|&it| !columns.is_some_and(|columns| columns.holds_board(it)));
            others
                .map(|it| (boards.classify(values.get(it)), values.get(it).trim_ascii().len()))
                .collect()
        };
        let (own, cells) =
            (others(values, choice.columns.as_ref().ok()), boards.shape_for(b"").cells());
        let is_plain = |&(class, len): &(Class, usize)| {
            class == Class::Prose && len > 1
                || class == Class::Other && len < cells / 2 && choice.columns.is_ok()
        };
        if own.is_empty() || own.len() < cells && own.iter().any(is_plain) {
            return Ok(!own.is_empty());
        }
        let Some(next) = self.next_row(&mut below)?.filter(|next| next.len() == values.len())
        else {
            return Ok(values
                .iter()
                .any(|value| number(value).is_some_and(|it| it.fract() != 0.0)));
        };
        Ok(self.as_record(&next).columns.is_ok_and(|columns| {
            others(&next, Some(&columns))
                .iter()
                .any(|(class, _)| (Class::Prose..=Class::Digits).contains(class))
        }))
    }

    /// The next row that the reader would not skip. Of several comments that could be the header,
    /// the last is, so those count as rows.
    fn next_row(&self, cursor: &mut Cursor<'a>) -> Result<Option<Fields>, Stop> {
        let (boards, mut values) = (self.options.boards(), Fields::default());
        while let Some(raw) = self.rows.split(cursor, &mut values, &boards)? {
            let is_rival = self.raw.starts_with(b"#") && header::names_a_board(&values);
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
