//! The lines that the records may begin with: a label, a header, or the first record itself.

use super::{
    Detector, Lead, Verdict,
    grid::Shown,
    halt::{Ahead, Halt},
    header, size,
    table::Table,
};
use crate::{
    Size,
    cli::{
        failure::Message,
        input::{
            delimited::Delimiter,
            dialect::Form,
            fields::Fields,
            likeness::number,
            lines::Line,
            names::{Claim, Role},
            notes::Guess,
            record::Step,
            sheet::Sheet,
            text::{Label, TextReader},
        },
    },
};

impl Detector {
    /// A label begins the text if its board is on its line, or is one of a labelled pair.
    pub(super) fn labelled_board(&mut self, line: Line, ahead: Ahead) -> Verdict {
        let options = &self.options;
        let Some(label) = Label::of(line.text).filter(|_| !options.picks_columns()) else {
            return Ok(None);
        };
        let is_alone = label.is_alone_on(line.text);
        let is_inline = label.is_marked && !is_alone;
        // `Puzzle 1,425730168` is a row, and should not wait for the next to show that.
        let may_pair = label.role.is_some() && (label.is_marked || !label.name.may_head_words());
        if !is_inline && !may_pair {
            return Ok(None);
        }
        // Nor should a board below a plain `start`, which is as likely the name of its column.
        let is_one_word = line.text.trim_ascii().iter().all(u8::is_ascii_alphabetic);
        if is_one_word
            && label.role == Some(Role::Start)
            && ahead.line_at(line.len)?.is_some_and(|next| options.is_one_board(next.text))
        {
            return Ok(None);
        }
        let shown =
            match size::below_label(if is_alone { line.len } else { label.len }, ahead, options) {
                Err(Halt::Problem(_)) if !is_inline => return Ok(None),
                shown => shown?,
            };
        let reader = TextReader::new(shown.size, options);
        let is_text = match reader.first_entry(ahead.text, ahead.is_last) {
            Step::Incomplete => return Err(Halt::NEED_MORE),
            Step::Record { record: Ok(_), .. } if is_inline => true,
            Step::Record { len, record: Err(_), .. } if is_inline => {
                let is_grid = len > line.len && label.role.is_some();
                is_grid || reader.labels_damage(&label, self.before_board(line, &label))
            }
            _ => reader
                .begins_with_labelled_pair(ahead.text, ahead.is_last)
                .ok_or(Halt::NEED_MORE)?,
        };
        is_text.then(|| self.text(shown, line)).transpose()
    }

    /// `line` without any later field that is a board, since `Run 1: fast,425730168` is a row.
    fn before_board<'a>(&self, line: Line<'a>, label: &Label) -> &'a [u8] {
        let first_field = |delimiter: &Delimiter| {
            let fields = delimiter.split_line(line.text)?;
            let has_board = fields.iter().skip(1).any(|field| self.options.is_one_board(field));
            has_board.then(|| fields.get(0).len().max(label.len))
        };
        &line.text[..self.delimiters.iter().find_map(first_field).unwrap_or(line.text.len())]
    }

    pub(super) fn header(&mut self, line: Line, ahead: Ahead) -> Verdict {
        let options = &self.options;
        let boards = options.flat_boards();
        let is_comment = boards.is_comment(line.text);
        let is_prose = boards.is_prose(line.text);
        if options.whole {
            return Ok(None);
        }
        let table = Table::widest(line, &self.delimiters, ahead, options)?;
        if table.is_none() && is_prose && !is_comment {
            return self.weak_header(line, ahead);
        }
        let fields = table.as_ref().map(|table| &table.fields);
        // Words are tried as a header anyway, so `--header` has only to claim a row of numbers.
        let is_due = !self.has_title || fields.is_some_and(header::counts_up);
        let is_claimed = options.header == Some(true) && is_due && !is_prose && !is_comment;
        let may_be_header = |fields: &Fields| {
            let has_names = is_prose && (!is_comment || header::names_a_board(fields));
            has_names
                || is_claimed
                || header::numbers_its_columns(fields, options.is_one_board(line.text))
        };
        let sheet =
            table.filter(|table| may_be_header(&table.fields)).map(|table| table.with_header());
        match sheet.transpose()?.flatten().filter(|sheet| !(options.pairs && sheet.is_plain())) {
            Some(sheet) => self.table(sheet, line).map(Some),
            None if is_claimed => {
                // The header is spent, and no later row may be taken for it.
                self.options.header = Some(false);
                Ok(Some(Lead::Skip(line.len)))
            }
            None => Ok(None),
        }
    }

    /// Names parted by spaces, or a lone one, could be a title too. So what is below them stays
    /// text, unless a table adds something.
    fn weak_header(&mut self, line: Line, ahead: Ahead) -> Verdict {
        let options = &self.options;
        let Some(table) = Table::spaced(line, ahead, options) else { return Ok(None) };
        if options.picks_columns() {
            return table.with_header()?.map(|sheet| self.table(sheet, line)).transpose();
        }
        let below = ahead.substance_from(line.len)?.and_then(|(_, next)| Label::of(next.text));
        if !header::names_a_board(&table.fields)
            || below.is_some_and(|label| label.is_marked && label.role.is_some())
        {
            return Ok(None);
        }
        let sheet = table.with_header().or_else(|halt| halt.or(None))?;
        let names_columns = sheet.as_ref().is_some_and(|sheet| sheet.width > 1);
        if let Some(sheet) =
            sheet.filter(|sheet| !sheet.is_plain() || sheet.width == 1 && options.keep_fields)
        {
            return self.table(sheet, line).map(Some);
        }
        let names_start = |label: Label| {
            !label.is_marked
                && label.name.claim_to(Role::Start) >= Claim::Plain
                && label.is_alone_on(line.text)
        };
        let is_column_name =
            table.fields.len() == 1 && Label::of(line.text).is_some_and(names_start);
        if !names_columns && !is_column_name {
            return Ok(None);
        }
        if options.header == Some(false) {
            return self.text(options.flat_size().into(), line).map(Some);
        }
        self.has_title = true;
        self.has_column_name = is_column_name;
        Ok(Some(Lead::Skip(line.len)))
    }

    /// The dialect whose first record begins with `line`, unless the text reader passes over it.
    pub(super) fn first_record(&mut self, line: Line, ahead: Ahead) -> Result<Lead, Halt> {
        let options = &self.options;
        let shown = match size::of_first_board(ahead, options) {
            // Chosen columns rule out a grid, so their first row need not wait for the next.
            _ if options.picks_columns() => Ok(options.flat_size().into()),
            Err(Halt::Problem(problem)) => Err(problem),
            shown => Ok(shown?),
        };
        let reader =
            self.text_reader(shown.as_ref().map_or(options.flat_size(), |shown| shown.size), line);
        let entry = reader.first_entry(ahead.text, ahead.is_last);
        let is_unsettled = matches!(entry, Step::Incomplete) && shown.is_ok();
        let is_text = match entry {
            Step::Skip(len) if shown.is_ok() => {
                let is_text = options.skip_text && !reader.boards.skips_line(line.text);
                return Ok(if is_text { Lead::Title(len) } else { Lead::Skip(len) });
            }
            _ if options.picks_columns() => false,
            _ if is_unsettled => return Err(Halt::NEED_MORE),
            // `board,425730168` has no label, but a field before its board.
            Step::Record { record: Ok(_), .. } => {
                options.skip_text || Label::of(line.text).is_none()
            }
            _ => options.whole,
        };
        if !is_text
            && let Some(sheet) = Table::without_header(line, &self.delimiters, ahead, options)?
        {
            return self.table(sheet, line);
        }
        // A row is answered at once, but a line that is none may yet prove to be text to pass over.
        if is_unsettled {
            return Err(Halt::NEED_MORE);
        }
        if options.picks_columns() {
            let help = "columns are numbered from 1; for a board that spans several, give a range, such as 2-10";
            return Err(Message::new("the chosen columns hold no board").help(help).into());
        }
        self.text(shown?, line)
    }

    fn text_reader(&self, size: Size, first: Line) -> TextReader {
        let mut reader = TextReader::new(size, &self.options);
        reader.overflow_lens = self.overflow_lens(size, first.text);
        reader
    }

    fn text(&self, shown: Shown, first: Line) -> Result<Lead, Halt> {
        let oblong = shown.is_guess.then(|| Guess::OblongGrid(self.options.as_written(shown.size)));
        self.records(
            Form::Text(self.text_reader(shown.size, first)),
            0,
            oblong.or(self.counting_row(first, shown.size)),
        )
    }

    fn table(&self, mut sheet: Sheet, first: Line) -> Result<Lead, Halt> {
        sheet.is_declared = self.delimiters == [sheet.delimiter];
        let header_len = sheet.header.len();
        let guess =
            self.counting_row(first, sheet.columns.boards.size()).filter(|_| header_len == 0);
        self.records(Form::Sheet(sheet), header_len, guess)
    }

    /// The note for a first record that could number the columns instead.
    fn counting_row(&self, first: Line, size: Size) -> Option<Guess> {
        let mut ways =
            self.delimiters.iter().filter_map(|delimiter| delimiter.split_line(first.text));
        let counts_up = ways.any(|fields| {
            header::counts_up(&fields) && fields.iter().filter_map(number).count() == size.cells()
        });
        (counts_up && self.options.header.is_none()).then_some(Guess::CountingRowIsBoard)
    }
}
