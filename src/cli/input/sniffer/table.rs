//! Finds out whether a line heads or begins a table, by cutting it and the rows below as the reader would.

use std::cmp::Reverse;

use super::PATIENCE;
use crate::cli::failure::Message;
use crate::cli::input::{
    classify::{Class, fraction, has_letters, is_empty, is_missing, is_truth, number},
    columns::{Choice, Columns, Evidence, choose},
    cursor::{Cursor, Stop, spans_lines, unless_problem},
    fields::{Fields, Named},
    names::{Claim, Name},
    options::Options,
    table::{Delimiter, Rows, Table},
    text::Label,
};
use crate::spelling::chars::is_rule;

/// Of two that do as well, the earlier wins.
const DELIMITERS: &[u8] = b"\t;,|";

/// A first row, cut into fields in one way.
pub struct Top<'a> {
    pub at: Cursor<'a>,
    pub below: Cursor<'a>,
    pub raw: &'a [u8],
    pub fields: Fields,
    /// What the row would be as a record.
    own: Choice,
    rows: Rows,
    options: Options,
}

impl<'a> Top<'a> {
    /// The row at `at`, cut in the likeliest way: one that finds a board, leaves no quotes in the
    /// fields, and gives the most of them.
    pub fn at(options: &Options, at: Cursor<'a>) -> Result<Self, Stop> {
        let mut below = at;
        let line = below.next_line()?.unwrap_or_default();
        let is_underline = |it: &[u8]| is_rule(it) && it.contains(&b'-') && it.contains(&b'|');
        let has_names = line.contains(&b'|') && options.classify(line) < Class::Amid;
        let is_markdown = matches!(line.trim_ascii(), [b'|', .., b'|'])
            || has_names && below.peek_line()?.is_some_and(is_underline);
        let may_part = |byte: &u8| *byte == b',' || line.iter().any(|it| it == byte || *it == b'"');
        let usual = DELIMITERS.iter().copied().filter(may_part).collect();
        let bytes = options.delimiter.map_or(usual, |declared| vec![declared]);
        let others = bytes.into_iter().map(Delimiter::Byte).chain([Delimiter::SPACES]);

        let mut tops = Vec::new();
        for mut delimiter in if is_markdown { vec![Delimiter::Markdown] } else { others.collect() }
        {
            let (mut below, mut fields) = (at, Fields::default());
            let Some(raw) = unless_problem(delimiter.split(&mut below, &mut fields))? else {
                continue;
            };
            if delimiter == Delimiter::SPACES && Name::new(raw).is_answer {
                delimiter = Delimiter::Spaces { max_fields: fields.len() };
            }
            let has_first_bar = is_markdown && line.trim_ascii()[0] == b'|';
            let options = Options { has_first_bar, ..options.clone() };
            let own = choose(&Named { names: Fields::default(), values: fields.clone() }, &options);
            let rows = Rows { delimiter, width: fields.len() };
            tops.push(Self { at, below, raw, fields, own, rows, options });
        }
        let likeliest = tops.into_iter().min_by_key(|top| {
            let has_board =
                top.may_be_row() && top.own.columns.as_ref().is_ok_and(|it| top.is_record(it));
            let quotes = top.fields.iter().filter(|field| field.contains(&b'"')).count();
            // A file of one column is CSV, as a rule.
            let is_comma = top.rows.width == 1 && top.rows.delimiter == Delimiter::Byte(b',');
            let is_lone = top.rows.width == 1 && !spans_lines(top.raw);
            (is_lone, !has_board, top.is_spaced(), quotes, Reverse((top.rows.width, is_comma)))
        });
        likeliest.ok_or(Stop::NeedMore)
    }

    /// Whether the row has no delimiter but spaces, so that it could be a title as well.
    pub fn is_spaced(&self) -> bool {
        match self.rows.delimiter {
            Delimiter::Byte(_) => self.rows.width == 1,
            delimiter => delimiter != Delimiter::Markdown,
        }
    }

    /// With no header, spaces part columns only if a flag picks one.
    fn may_be_row(&self) -> bool {
        !self.is_spaced() || self.options.picks_columns()
    }

    fn is_record(&self, columns: &Columns) -> bool {
        columns.read(&self.options, &self.fields, None).is_ok()
    }

    /// Whether the row is worth a wait for those below it. `class` is that of its line.
    pub fn may_be_header(&self, class: Class) -> Result<bool, Stop> {
        let (Self { fields, options, .. }, first) = (self, self.fields.get(0));
        let is_fit = if class == Class::Comment {
            // `#7,` and `####,` begin rows.
            names_a_board(fields) || !has_letters(first) && !first.starts_with(b"# ")
        } else if self.own.evidence > Evidence::Damage {
            counts_up(fields) && options.header != Some(false)
        } else if self.is_spaced() && fields.iter().any(is_name) {
            let next = { self.below }.seek_past(is_rule)?.unwrap_or_default();
            let is_labelled = Label::marked(next).is_some_and(|label| label.role.is_some());
            return Ok(names_a_board(fields) && !is_labelled
                || next.starts_with(b"\"")
                || options.picks_columns());
        } else {
            // A title in a spreadsheet is padded with empty fields.
            2 * fields.iter().filter(|field| !field.is_empty()).count() >= self.rows.width
        };
        Ok(is_fit && !self.is_spaced())
    }

    /// The table that the row heads or begins, going by the rows below it.
    pub fn prove(&self) -> Result<Option<Table>, Stop> {
        let Some((row, choice)) = self.witness()? else { return Ok(None) };
        let (Named { names, values }, options) = (&row, &self.options);
        let is_header = match (options.header, &choice.columns) {
            (Some(said), _) => said,
            _ if options.picks().iter().flatten().any(|pick| pick.numbers.is_none()) => true,
            (None, Ok(columns)) => self.is_header(&row, columns).ok_or_else(|| {
                let doubt = Message::new("this row may name the columns, or be the first record");
                self.at.stop(doubt.help("say which, with --header or --no-header"))
            })?,
            (None, Err(_)) if self.is_spaced() => names.len() > 1 && names.iter().all(is_usual),
            (None, Err(_)) => {
                counts_up(names)
                    || self.own.evidence == Evidence::Nothing && names.iter().any(is_name)
            }
        };
        if is_header { self.table(choice).map(Some) } else { self.headerless(values) }
    }

    /// Text is the more lenient reader, so it gets what it would read alike below this header.
    pub fn prefers_text(&self, columns @ Columns { names, start, .. }: &Columns) -> bool {
        let is_field =
            self.options.keep_fields || spans_lines(&start.text) || !names_a_board(names);
        let is_table = self.may_be_row() || names.len() == 1 && is_field;
        names.len() > 0 && columns.are_like_text() && (self.options.pairs || !is_table)
    }

    /// The row below that best shows the columns, since the first few may be damaged. It has this
    /// row's fields as its names.
    fn witness(&self) -> Result<Option<(Named, Choice)>, Stop> {
        let (mut below, mut names, options) = (self.below, self.fields.clone(), &self.options);
        // Then the row could be a title, or a grid's, and only the very next can prove otherwise.
        let is_weak =
            self.is_spaced() || !names.iter().any(has_letters) && options.header.is_none();
        let is_comment = self.raw.starts_with(b"#");
        let is_known = names.iter().all(is_usual) && !is_comment;
        // A row may stop right after its start.
        let may_be_short = Name::new(names.get(0)).claim >= Claim::Plain && !is_comment;
        let choose = |names: &Fields, values: &Fields| {
            let values = values.iter().take(names.len()).collect();
            choose(&Named { names: names.clone(), values }, options)
        };
        let mut best: Option<(Named, Choice)> = None;
        for _ in 0..if is_weak { 1 } else { PATIENCE } {
            let Some(values) = self.next_row(&mut below)? else { break };
            // R gives the column of row names no name. A row that is one field too wide is read so,
            // if only that brings a board under a name for one.
            let is_wider = best.is_none() && values.len() == names.len() + 1;
            if is_wider && options.classify(values.get(0)) < Class::Digits {
                let shifted = [&[][..]].into_iter().chain(names.iter()).collect();
                if !names_start(choose(&names, &values)) && names_start(choose(&shifted, &values)) {
                    names = shifted;
                }
            }
            let is_within = values.used_len() <= names.len() && (values.len() > 1 || may_be_short);
            let fits = values.len() == names.len() || !is_weak && (is_known || is_within);
            let choice @ Choice { evidence, .. } = choose(&names, &values);
            // The real header may stand below a line of notes. Of like comments, only the last can be one.
            let is_header = evidence <= Evidence::Damage
                && values.iter().any(is_usual)
                && (values != names || self.raw.starts_with(b"# "));
            if !fits || is_header {
                best = best.filter(|(_, choice)| choice.evidence > Evidence::Damage);
                break;
            }
            if best.as_ref().is_none_or(|(_, best)| evidence > best.evidence) {
                best = Some((Named { names: names.clone(), values }, choice));
            }
            if evidence >= Evidence::Prompt {
                break;
            }
        }
        // With no board to prove it, the names must: a log has boards amid text, and a grid has cells.
        let is_named = if self.is_spaced() { is_known } else { names.iter().any(is_usual) };
        let is_cell = |value: &[u8]| number(value).is_some_and(|tile| tile < 100.0);
        Ok(best.filter(|(Named { values, .. }, choice)| match choice.evidence {
            _ if values.iter().any(spans_lines) => true,
            Evidence::OtherBoard | Evidence::Start => true,
            Evidence::Prompt => is_named,
            _ => is_named && values.len() > 1 && !values.iter().all(is_cell),
        }))
    }

    /// Whether the row names the columns of a later one. Gives `None` if it could as well be a record.
    fn is_header(&self, row @ Named { names, values }: &Named, columns: &Columns) -> Option<bool> {
        let options = self.options.settled(columns.shape);
        let is_shown = row.iter().enumerate().any(|(place, (name, value))| {
            let is_board = columns.holds_board(place) && options.classify(value) >= Class::Mistyped;
            is_usual(name)
                || is_name(name) && (number(value).is_some() && !is_board || is_truth(value))
        });
        if counts_up(names) {
            // pandas heads its index with nothing.
            return (!self.is_record(columns) || is_shown || names.iter().any(<[u8]>::is_empty))
                .then_some(true);
        }
        let (above_start, start) = (names.get(columns.start.places[0]), &columns.start.name);
        let has_role = |name| is_usual(name) && Name::new(name).role.is_some();
        if options.classify(above_start) >= Class::Digits
            || !is_name(above_start) && !names.iter().any(has_role)
        {
            return Some(false);
        }
        let is_named = start.role.is_some() || !start.numbers.is_empty() || columns.goal.is_some();
        (is_named || is_shown || names.used_len().max(values.used_len()) == 1).then_some(true)
    }

    /// The table with no header that has a row of these `values`, if they are a board and more, and
    /// no pair with a slip in it. A long number may be a count or a goal, and then the second row tells.
    pub fn headerless(&self, values: &Fields) -> Result<Option<Table>, Stop> {
        let options = &self.options;
        let choice = choose(&Named { names: Fields::default(), values: values.clone() }, options);
        let is_word = |it: &[u8]| {
            it.len() > 1 && matches!(options.classify(it), Class::Comment | Class::Prose)
        };
        let is_table = match &choice.columns {
            _ if choice.evidence <= Evidence::Damage => false,
            _ if !self.may_be_row() && !spans_lines(self.raw) => false,
            _ if options.picks_columns() || spans_lines(self.raw) => true,
            _ if choice.evidence == Evidence::Prompt => false,
            Err(_) => values.iter().any(is_word),
            Ok(columns) => {
                let cells = options.default_shape().cells();
                let is_other = |&it: &usize| !columns.holds_board(it) && !is_empty(values.get(it));
                let is_plain = |value: &[u8]| {
                    is_word(value)
                        || number(value).is_some() && value.trim_ascii().len() < cells / 2
                        || fraction(value).is_some() && !columns.start.text.contains(&b'.')
                };
                match Vec::from_iter((0..values.len()).filter(is_other))[..] {
                    [only] if !is_plain(values.get(only)) => {
                        let next = self.next_row(&mut { self.below })?.unwrap_or_default();
                        (Class::Comment..=Class::Digits).contains(&options.classify(next.get(only)))
                    }
                    // As many as a board has cells are the goal's.
                    ref others => (1..cells).contains(&others.len()),
                }
            }
        };
        is_table.then(|| self.table(choice)).transpose()
    }

    /// The next row that the reader would not skip. A comment is a header only right above its rows.
    fn next_row(&self, cursor: &mut Cursor<'a>) -> Result<Option<Fields>, Stop> {
        let mut values = Fields::default();
        while let Some(raw) = self.rows.split(&self.options, cursor, &mut values)? {
            if self.raw.starts_with(b"# ") || !self.rows.skips(&self.options, raw, &values) {
                return Ok(Some(values));
            }
        }
        Ok(None)
    }

    /// This row is the table's header if the columns have names.
    fn table(&self, choice: Choice) -> Result<Table, Stop> {
        let columns = choice.columns.map_err(|message| self.at.stop(message))?;
        let ending = &self.at.rest()[self.raw.len()..];
        if self.options.keep_fields && ending == b"\r" {
            // The output copies the line ending, and an LF may be still to come.
            self.below.at_end()?;
        }
        let header = match (columns.names.len(), self.rows.delimiter) {
            (0, _) => Vec::new(),
            (names, Delimiter::Byte(byte)) if names > self.rows.width => {
                [&[byte], self.raw].concat()
            }
            _ => self.raw.to_vec(),
        };
        let has_name =
            !header.is_empty() && self.fields.iter().any(|field| number(field).is_none());
        let line_end: &[u8] = if ending.starts_with(b"\r\n") { b"\r\n" } else { b"\n" };
        let rows = Rows { width: columns.width, ..self.rows };
        let (repeat, is_like_record) =
            (has_name.then(|| self.fields.clone()), has_name && self.is_record(&columns));
        Ok(Table { rows, header, repeat, is_like_record, line_end, columns })
    }
}

/// Whether a board lies under a name for one.
fn names_start(Choice { columns, evidence }: Choice) -> bool {
    let is_for_board =
        |name: Name| name.role.is_some() || name.is_usual() || !name.numbers.is_empty();
    evidence >= Evidence::Prompt && columns.is_ok_and(|columns| is_for_board(columns.start.name))
}

fn is_name(field: &[u8]) -> bool {
    let is_value = is_missing(field) || is_truth(field) || number(field).is_some();
    has_letters(field) && !is_value && !field.trim_ascii().eq_ignore_ascii_case(b"x")
}

fn names_a_board(fields: &Fields) -> bool {
    fields.iter().any(|field| Name::new(field).role.is_some())
}

fn is_usual(field: &[u8]) -> bool {
    Name::new(field).is_usual()
}

/// Whether the numbers among `fields` are 0, 1, 2… or 1, 2, 3…
pub fn counts_up(fields: &Fields) -> bool {
    let numbers: Vec<f64> = fields.iter().filter_map(number).collect();
    let counts_from =
        |first: u32| numbers.iter().zip(first..).all(|(&it, due)| it == f64::from(due));
    // pandas numbers its columns from 0, however few they are.
    let is_pandas = counts_from(0) && numbers.len() > 1 && !fields.iter().any(has_letters);
    is_pandas || numbers.len() >= 4 && (counts_from(0) || counts_from(1))
}
