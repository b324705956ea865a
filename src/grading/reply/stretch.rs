//! The stretch: a run of sentences that read as moves, with any boards between them, or else a claim.

use std::ops::Range;

use crate::grading::answer::{
    Style,
    sentence::{Form, Kind, Sentence, directions, sentences},
    tokens::Tokens,
};

/// What marks a place.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// Something on both sides of it, such as an element's tags.
    Enclosed,
    /// A label, so that it goes on to the end of the reply.
    Label {
        /// Whether it is an `Answer:`, whose paragraph stands whatever later ones say.
        is_firm: bool,
        shares_line: bool,
    },
    None,
}

/// The first stretch of a marked place, or the last of an unmarked one, if it has any. Its text is
/// `None` if the place says that it is not the answer.
pub fn choose(place: &str, mark: Mark, style: &Style) -> Option<Option<String>> {
    let all: Vec<_> = sentences(place, style).collect();
    let mut from = 0;
    let mut stretches =
        std::iter::from_fn(|| next_stretch(&all, from, mark).inspect(|it| from = it.end));
    let stretch = if mark == Mark::None { stretches.last() } else { stretches.next() }?;
    let (before, after) = (&all[..stretch.start], &all[stretch.end..]);
    let text = &place[all[stretch.start].at.start..all[stretch.end - 1].at.end];

    let next = after.iter().find(|it| it.starts_paragraph || it.kind != Kind::Filler);
    let is_alone = before.is_empty() && next.is_none_or(|it| it.starts_paragraph);
    let is_settled = is_alone && matches!(mark, Mark::Label { is_firm: true, .. });
    let is_claim = all[stretch.end - 1].kind == Kind::Claim;
    let moves = directions(&Tokens::new(text.as_bytes()).collect::<Vec<_>>());
    let is_rival = |later: &Sentence| match later.kind {
        Kind::Claim => !is_claim,
        _ if is_claim && later.text.contains("is solvable") => !later.text.contains("if"),
        _ => !style.has_numbers() && later.sequence().is_some_and(|other| other != moves),
    };
    let is_disowned = before.last().is_some_and(Sentence::disowns_next)
        || !is_settled && after.iter().any(|later| later.takes_back() || is_rival(later));
    Some((!is_disowned).then(|| text.into()))
}

/// The sentences of the first stretch from `from` on.
fn next_stretch(all: &[Sentence], from: usize, mark: Mark) -> Option<Range<usize>> {
    let first = (from..all.len()).find(|&at| all[at].kind.is_answer())?;
    let fillers = all[from..first].iter().rev().take_while(|it| it.kind == Kind::Filler).count();
    let mut kind = all[first].kind;
    let mut stretch = first - if kind == Kind::Claim { 0 } else { fillers }..first + 1;
    let mut has_gap = false;
    for (at, sentence) in all.iter().enumerate().skip(first + 1) {
        has_gap |= sentence.starts_paragraph;
        let goes_on = match (kind, sentence.kind) {
            (_, Kind::Filler | Kind::Remark) => continue,
            (_, Kind::Prose) | (Kind::Claim, Kind::Claim | Kind::Step) => false,
            _ if !has_gap || mark == Mark::Enclosed => true,
            (Kind::Moves(form), Kind::Moves(next)) => crosses_gap(form, next, mark),
            (Kind::Moves(form), Kind::Step) => form == Form::Numbered,
            _ => false,
        };
        if !goes_on {
            break;
        }
        if let (Kind::Moves(Form::Item), Kind::Moves(Form::Sequence), false) =
            (kind, sentence.kind, has_gap)
        {
            kind = sentence.kind;
        }
        (stretch.end, has_gap) = (at + 1, false);
    }
    Some(stretch)
}

/// Whether moves go on below an empty line. Below a label only a list does, as what follows the
/// answer is often its proof.
fn crosses_gap(form: Form, next: Form, mark: Mark) -> bool {
    match (form, next, mark) {
        (Form::Numbered, ..) | (_, Form::Numbered, _) => form == next,
        (_, _, Mark::Label { shares_line, .. }) => {
            !shares_line && (form, next) == (Form::Item, Form::Item)
        }
        _ => true,
    }
}
