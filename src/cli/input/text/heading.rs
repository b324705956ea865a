//! Labels and size lines, and the board that they head.

use super::{Entry, Nature, TextReader, finished};
use crate::{
    cli::{
        failure::Message,
        input::{
            lines::{self, Line},
            names::{Claim, Name, Role},
            record::Step,
            skipped::begins_with_hash,
        },
    },
    spelling::{label::label_len, shape::SizeLine, words::Words},
};

/// The words before a board.
pub struct Label {
    pub len: usize,
    pub name: Name,
    pub role: Option<Role>,
    /// Whether it ends in `:` or `=`. A plain name of the start or the goal needs neither.
    pub is_marked: bool,
}

impl Label {
    /// The label that `line` begins with, if any.
    pub fn of(line: &[u8]) -> Option<Self> {
        if begins_with_hash(line) {
            return None;
        }
        let marked = label_len(line);
        let len = if marked > 0 { marked } else { words_len(line) };
        let name = Name::new(line.get(..len).filter(|text| !text.is_empty())?);
        let role = name.role_as_label();
        let is_label = marked > 0 || role.is_some() && name.claim >= Claim::Plain;
        is_label.then_some(Self { len, name, role, is_marked: marked > 0 })
    }

    /// Whether `line`, which begins with this label, has nothing else but brackets or a comment.
    pub fn is_alone_on(&self, line: &[u8]) -> bool {
        let rest = &line[self.len..];
        Words::new(rest).next().is_none()
            || rest.trim_ascii_start().starts_with(b"# ") && !rest.iter().any(u8::is_ascii_digit)
    }
}

/// The length of the one or two words that `line` has before its first cell or delimiter.
fn words_len(line: &[u8]) -> usize {
    let mut words = Words::new(line);
    let mut len = 0;
    for index in 0..2 {
        let is_parted = index > 0 && !words.rest().starts_with(b" ");
        if is_parted || words.next().is_none_or(|word| word.is_cells() || word.text == b"=") {
            break;
        }
        len = line.len() - words.rest().len();
    }
    len
}

impl TextReader {
    /// The entry that begins with `line`, if that is a size line or has a label.
    pub(super) fn headed<'a>(
        &'a self,
        line: Line<'a>,
        text: &'a [u8],
        is_last: bool,
    ) -> Option<Entry<'a>> {
        match self.is_size_line(line, text, is_last) {
            None => return Some(Step::Incomplete.into()),
            Some(true) => {
                return Some(Entry { step: Step::Skip(line.len), nature: Nature::SizeLine });
            }
            Some(false) => {}
        }
        let label = Label::of(line.text)?;
        let step = if label.is_alone_on(line.text) {
            self.below_label(&label, line, text, is_last)
        } else {
            self.beside_label(&label, line, text, is_last)
        };
        let nature = label.role.map_or(Nature::Plain, Nature::Named);
        Some(match step {
            Some(step @ Step::Skip(_)) => step.into(),
            Some(step) => Entry { step, nature },
            None => self.amid_text(line)?,
        })
    }

    /// Gives `None` if `--skip-text` is to judge the line instead.
    fn beside_label<'a>(
        &'a self,
        label: &Label,
        line: Line<'a>,
        text: &'a [u8],
        is_last: bool,
    ) -> Option<Step<'a>> {
        let rest = Line { text: &line.text[label.len..], len: line.len - label.len };
        let step = match self.parse(rest.text, label.role) {
            Ok(record) => finished(rest.len, Ok(record)),
            Err(error) => match self.grid(rest, &text[label.len..], is_last) {
                Some(step) => step,
                None if self.skip_text
                    && !self.labels_damage(label, line.text)
                    && self.amid_text(line).is_some() =>
                {
                    return None;
                }
                None if self.boards.is_prose(line.text)
                    && !self.boards.looks_damaged(rest.text) =>
                {
                    return Some(finished(
                        line.len,
                        Err(self.blame_label(line.text, label).into()),
                    ));
                }
                None => finished(rest.len, Err(self.blame(rest.text, error).into())),
            },
        };
        Some(step.later_by(label.len))
    }

    /// Whether a line is a damaged board behind `label`. `Seed: 1234567` is not.
    pub fn labels_damage(&self, label: &Label, line: &[u8]) -> bool {
        let rest = &line[label.len..];
        let is_meant = label.name.claim >= Claim::Plain || !label.name.numbers.is_empty();
        is_meant && self.boards.looks_damaged(rest)
    }

    fn blame_label(&self, line: &[u8], label: &Label) -> Message {
        match self.parse(line, None) {
            Err(error) if label.role.is_none() => self.blame(line, error),
            _ => no_board_for_label(),
        }
    }

    /// Gives `None` if `--skip-text` is to judge the line instead.
    fn below_label<'a>(
        &'a self,
        label: &Label,
        line: Line<'a>,
        text: &'a [u8],
        is_last: bool,
    ) -> Option<Step<'a>> {
        let unanswered =
            || (!self.skip_text).then(|| finished(line.len, Err(no_board_for_label().into())));
        let mut at = line.len;
        loop {
            let Some(next) = lines::first(&text[at..], is_last) else {
                return if is_last { unanswered() } else { Some(Step::Incomplete) };
            };
            if let Some(inner) =
                Label::of(next.text).filter(|_| self.parse(next.text, None).is_err())
            {
                // `Case 2:` may head `Start:`, but above `Case 3:` it has lost its board.
                let heads_it =
                    label.role != Some(Role::Goal) && inner.name.stem() != label.name.stem();
                return if heads_it && !self.skip_text {
                    Some(Step::Skip(line.len))
                } else {
                    unanswered()
                };
            }
            match self.entry(&text[at..], is_last) {
                Entry { nature: Nature::Text, .. } => return None,
                Entry { step: Step::Skip(len), .. } => at += len,
                Entry { step, .. } => return Some(step.later_by(at)),
            }
        }
    }

    /// Whether `line` gives the run's size above a board, if that is known yet.
    fn is_size_line(&self, line: Line, text: &[u8], is_last: bool) -> Option<bool> {
        if SizeLine::of(line.text).map(|line| (line.rows, line.cols))
            != Some((self.stated_size.rows(), self.stated_size.cols()))
        {
            return Some(false);
        }
        let Some((at, next)) = lines::first_of_substance(text, line.len, is_last) else {
            return is_last.then_some(false);
        };
        if self.is_clean_row(line.text) {
            // It could be the first row of a mistyped grid, unless it stands apart or a good board follows.
            let is_good = self.parse(next.text, None).is_ok()
                || match self.grid(next, &text[at..], is_last) {
                    Some(Step::Incomplete) => return None,
                    grid => matches!(grid, Some(Step::Record { record: Ok(_), .. })),
                };
            return Some(is_good || at > line.len && self.size().rows() == self.size().cols());
        }
        // Among boards on one line, a lone number is one that was cut short.
        let is_lone = line.text.trim_ascii().iter().all(u8::is_ascii_digit);
        Some(
            !is_lone
                || self.row_width(next.text) == Some(self.size().cols())
                || Label::of(next.text).is_some(),
        )
    }
}

fn no_board_for_label() -> Message {
    Message::new("no board follows this label")
        .help("to pass over text that holds no board, use --skip-text")
}
