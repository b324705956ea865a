//! Cuts a reply into sentences, and tells what each is. No board is looked at, nor any size.

use std::ops::Range;

use super::{
    Instruction, Instructions, Style,
    boards::heads_board,
    claim::is_claim,
    label::{QUALIFIERS, after_labels},
    moves::words_of,
    remark::{Step, is_cell},
    runs::{Runs, leading_number},
    tokens::{Token, Tokens, comment_len},
};
use crate::{
    board::{Move, Shape},
    spelling::{
        Notation,
        chars::{line_end_len, split_line, twins},
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It begins as a move, whether or not the rest can be read.
    Moves(Form),
    /// It begins as a numbered step, and goes on as no move.
    Step,
    Claim,
    /// A drawn board, or a remark that names a swap.
    Remark,
    /// It says nothing: a fence, a comment, a step's bare number.
    Filler,
    Prose,
}

impl Kind {
    pub fn is_answer(self) -> bool {
        matches!(self, Self::Moves(_) | Self::Claim)
    }
}

/// How moves are set out.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Numbered,
    /// One of a series: a lone move, or a board.
    Item,
    Sequence,
}

pub struct Sentence<'a> {
    pub text: &'a str,
    pub at: Range<usize>,
    pub kind: Kind,
    pub starts_paragraph: bool,
}

pub fn sentences<'a>(text: &'a str, style: &'a Style) -> impl Iterator<Item = Sentence<'a>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start();
        let start = text.len() - rest.len();
        let line_ends = text[end..start].matches('\n').count();
        let len = with_rows(rest, sentence_len(rest, end == 0 || line_ends > 0));
        end = start + len;
        let text = rest[..len].trim_end();
        let (at, starts_paragraph) = (start..start + text.len(), line_ends > 1);
        (len > 0).then(|| Sentence { text, at, kind: kind_of(text, style), starts_paragraph })
    })
}

/// Up to a stop, or the end of the line.
fn sentence_len(text: &str, starts_line: bool) -> usize {
    let mut last = ' ';
    for (at, char) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + char.len_utf8()..]);
        match char {
            '\n' | '\r' => return at,
            '#' | '/' if last == ' ' && comment_len(&text.as_bytes()[at..], false).is_some() => {
                return at + split_line(&text.as_bytes()[at..]).0.len();
            }
            '。' | '！' | '？' => return text.len() - after.len(),
            '.' | '!' | '?' if last != ' ' => {
                let next = after.strip_prefix("**").unwrap_or(after);
                // The point after a number may be that of a step: `1. Up 2. Left`.
                let is_step = || {
                    let is_first = starts_line && at < 8 && !before.contains(char::is_alphabetic);
                    let goes_on = |word: Token| !word.is_prose() || word.is_any("move slide tile");
                    is_first || Tokens::new(within(next, 40).as_bytes()).peek().is_none_or(goes_on)
                };
                if next.starts_with(' ') && !(last.is_ascii_digit() && is_step()) {
                    return text.len() - next.len();
                }
            }
            // After moves, a relative clause or a legend is prose of its own.
            ',' if after.starts_with(" which ") => return at + 1,
            '(' if at > 0 && matches!(after.as_bytes(), [_, b'=', ..] | [_, b' ', b'=', ..]) => {
                return at;
            }
            _ => {}
        }
        last = char;
    }
    text.len()
}

/// At most the first `len` bytes.
pub fn within(text: &str, len: usize) -> &str {
    &text[..text.floor_char_boundary(len)]
}

/// The length of a sentence and the rows of cells below it, if it is their caption or their first row.
fn with_rows(text: &str, mut len: usize) -> usize {
    let is_row = |line: &str| {
        let mut words = Tokens::new(line.as_bytes());
        !line.trim().is_empty() && !line.trim_start().starts_with("##") && words.all(is_cell)
    };
    let is_caption = text[..len].trim_end_matches(['*', ' ']).ends_with([':', '：']);
    if !is_caption && !is_row(&text[..len]) || !text[len..].starts_with(['\n', '\r']) {
        return len;
    }
    let mut at = match is_caption {
        true => text.len() - text[len..].trim_start().len(),
        false => len + line_end_len(&text.as_bytes()[len..]),
    };
    loop {
        let (line, rest) = split_line(&text.as_bytes()[at..]);
        if !is_row(&text[at..at + line.len()]) {
            return len;
        }
        (len, at) = (at + line.len(), text.len() - rest.len());
    }
}

fn kind_of(sentence: &str, style: &Style) -> Kind {
    let text = sentence.as_bytes();
    if is_claim(text) {
        return Kind::Claim;
    }
    if style.notation == Notation::Boards {
        return kind_among_boards(sentence);
    }
    let words = words_of(text, style);
    let step = Step { word: None, number: Some(0), has_tiles: style.has_numbers() };
    let is_whole = |rest: Tokens| rest.peek().is_none();
    let is_board = step.cells(words).is_some_and(|cells| cells.is_board && is_whole(cells.rest));
    let has_label = words.rest().len() < text.len();
    if style.actions.is_none() {
        if step.after_remarks(Tokens::new(text)).is_some_and(is_whole) {
            return Kind::Remark;
        } else if is_board {
            return Kind::Prose;
        }
    }
    let read = Instructions::new(text, style);
    let (number, Some(first)) = read.clone().first_words() else {
        return if has_label || is_heading(sentence) { Kind::Prose } else { Kind::Filler };
    };
    let next = Tokens::new(first.rest).peek().filter(|next| !next.starts_clause());
    let is_single = read.take(2).filter(|&it| it != Instruction::Unreadable).count() < 2;
    let is_move = if style.has_numbers() && leading_number(first.text).0.is_some() {
        // Not `5 moves in all`, nor `Cost: 5`.
        let names_moves =
            |word: Token| word.is_any("answer solution path route sequence tile tiles");
        let is_figure = has_label
            && is_single
            && number.is_none()
            && !first.follows(b"[")
            && !Tokens::new(text).any(names_moves);
        !is_figure
            && !next
                .is_some_and(|next| next.is_prose() && !next.is_any("then and or to move slide"))
    } else {
        // Not the legend `U = up`.
        first.begins_as_directions() && !next.is_some_and(|next| next.is_any("= means stands"))
    };
    match (is_move, number) {
        (true, Some(_)) => Kind::Moves(Form::Numbered),
        (true, None) => Kind::Moves(if is_single { Form::Item } else { Form::Sequence }),
        (false, Some(_)) => Kind::Step,
        (false, None) => Kind::Prose,
    }
}

/// A heading parts what is above it from what is below, unless it numbers a step.
fn is_heading(sentence: &str) -> bool {
    let title = sentence.trim_start_matches('#');
    sentence.starts_with("##")
        && !Tokens::new(title.as_bytes()).peek().is_some_and(|it| it.is_any("step move"))
}

/// Where boards are the moves, directions and numbers of steps are only their captions.
fn kind_among_boards(sentence: &str) -> Kind {
    let all = Tokens::among_boards(sentence.as_bytes());
    let words = after_labels(all, Notation::Boards);
    let digits = |word: Token| twins(word.text).filter(u8::is_ascii_digit).count();
    let has_words = { all }.any(|word| word.is_prose() && digits(word) == 0);
    // `--blank` may make a short word a cell.
    let is_known =
        |word: Token| digits(word) > 0 || word.text.len() < 3 || is_cell(word) || heads_board(word);
    match words.map(digits).sum::<usize>() {
        _ if is_heading(sentence) || !{ words }.all(is_known) => Kind::Prose,
        count if count > 3 || count > 0 && !has_words => Kind::Moves(Form::Item),
        _ => Kind::Filler,
    }
}

impl Sentence<'_> {
    /// Whether it announces what follows as something other than the answer.
    pub fn disowns_next(&self) -> bool {
        let disowns = |word: Token| {
            word.is_denial() || word.is_any(QUALIFIERS) || word.is_any("or example tried failed")
        };
        self.text.trim_end_matches(['*', ' ']).ends_with(':')
            && Tokens::new(self.text.as_bytes()).any(disowns)
    }

    /// Whether it takes back an earlier answer, doubts it, or changes it.
    pub fn takes_back(&self) -> bool {
        const OPENERS: &str = "or wait actually alternatively instead otherwise unless hmm oops \
            sorry maybe perhaps correction scratch ignore disregard repeat undo wrong incorrect";
        const PHRASES: &str = "give up,giving up,not sure,unsure,a guess,disagree,kidding,s wrong,\
            m wrong,be wrong,are wrong,s incorrect,mistake,is illegal,n't work,not work,\
            n't solve,not solve,not right,not correct,then move,then slide,then swap,不对,错了,错误";
        let mut words = Tokens::new(self.text.as_bytes());
        let Some(first) = words.peek().filter(|_| self.kind != Kind::Claim) else { return false };
        let lower = self.text.to_lowercase().replace('’', "'");
        first.is_any(OPENERS)
            || first.is_any("no not") && matches!(first.mark(), None | Some(b',' | b'.' | b'!'))
            || PHRASES.split(',').any(|phrase| lower.contains(phrase))
                && !words.any(|word| word.is_any("if fewer"))
    }

    /// Its longest run of directions, if that repeats one. So the legend `U, D, L, R` is none.
    pub fn sequence(&self) -> Option<Vec<Move>> {
        let words: Vec<_> = Tokens::new(self.text.as_bytes()).collect();
        let runs = words.split(|word| !word.is_directions()).map(directions);
        let repeats =
            |run: &Vec<Move>| (1..run.len().min(5)).any(|at| run[..at].contains(&run[at]));
        runs.filter(repeats).max_by_key(Vec::len)
    }
}

/// The directions among some words. Run lengths are cut at the side of the largest board.
pub fn directions(words: &[Token]) -> Vec<Move> {
    let runs = words.iter().filter_map(|word| Runs::of(word.text)).flatten();
    runs.flat_map(|(way, times)| std::iter::repeat_n(way, times.min(Shape::MAX_SIDE))).collect()
}
