//! The place of the answer in a reply: an element, a box, a fenced block, JSON, or what follows a label.

use std::ops::Range;

use super::stretch::{self, Mark};
use crate::grading::{
    answer::{
        Style, claims_unsolvable,
        sentence::{Form, Kind, sentences, within},
        tokens::Tokens,
    },
    json::{self, Field},
};

const FENCE: &str = "```";
const LABELS: [&str; 3] = ["answer", "moves", "solution"];

/// What Markdown, LaTeX or JSON may put round a label.
const EMPHASIS: [char; 9] = ['*', '_', '`', '"', '\'', ']', ')', '}', ' '];

/// How many bytes on each side of a label are looked at. The limit keeps the time linear.
const REACH: usize = 300;

/// The candidate of a reply's text.
pub fn candidate(text: &str, style: &Style) -> Option<String> {
    marked(text, style)
        .unwrap_or_else(|| Some(stretch::choose(text, Mark::None, style)?.ok()?.into()))
}

/// The candidate of the marked place, if any place is marked.
fn marked(text: &str, style: &Style) -> Option<Option<String>> {
    let lower = text.to_ascii_lowercase();
    let place = last_element(&lower, &["answer", "final_answer"])
        .or_else(|| last_boxed(&lower))
        .or_else(|| last_element(&lower, &["result", "solution", "moves", "action"]));
    if let Some(place) = place {
        return Some(enclosed(&text[place], style));
    }
    let label = last_label(&lower, style);
    let block = blocks(text).filter(|block| !is_drawing(&text[block.clone()], style)).last();
    let others = [label.map(|label| label.start), block.as_ref().map(|block| block.start)];
    if let Some((_, field)) =
        json::last_field(text, style).filter(|(end, _)| others.iter().all(|&at| at < Some(*end)))
    {
        return Some(in_field(field, style));
    }
    Some(match (label, block) {
        (Some(label), Some(block)) if label.start <= block.end => {
            in_place(&text[label.start.max(block.start)..block.end], Mark::Enclosed, style)
        }
        (Some(Label { start, is_firm }), _) => {
            let line = text[start..].trim_start_matches('*');
            let line = line.strip_prefix("__").unwrap_or(line);
            let place = line.trim_start();
            let shares_line = !line[..line.len() - place.len()].contains('\n');
            in_place(place, Mark::Label { is_firm, shares_line }, style)
        }
        (None, block) => in_place(&text[block?], Mark::Enclosed, style),
    })
}

/// An enclosed place may hold JSON or, where it has no stretch of its own, a marked place.
fn enclosed(place: &str, style: &Style) -> Option<String> {
    if let Some((_, field)) = json::last_field(place, style) {
        return in_field(field, style);
    }
    let inner =
        stretch::choose(place, Mark::Enclosed, style).is_none().then(|| marked(place, style));
    inner.flatten().unwrap_or_else(|| in_place(place, Mark::Enclosed, style))
}

fn in_field(field: Field, style: &Style) -> Option<String> {
    match field {
        Field::Text(text) => enclosed(&text, style),
        Field::List(moves) => Some(moves),
        Field::None => None,
    }
}

/// With no stretch, the first paragraph stands. It is empty or unreadable, and a trace shows which.
fn in_place(place: &str, mark: Mark, style: &Style) -> Option<String> {
    let Some(stretch) = stretch::choose(place, mark, style) else {
        let second = sentences(place, style)
            .skip(1)
            .find(|it| it.starts_paragraph && mark != Mark::Enclosed);
        let paragraph = place[..second.map_or(place.len(), |it| it.at.start)].trim();
        return (!claims_unsolvable(paragraph.as_bytes())).then(|| paragraph.into());
    };
    stretch.ok().map(str::to_owned)
}

/// The inside of the last element with one of these names. One that is cut off still overrules
/// those before it.
fn last_element(reply: &str, names: &[&str]) -> Option<Range<usize>> {
    let opened = names.iter().filter_map(|name| Some((reply.rfind(&format!("<{name}>"))?, name)));
    let (at, name) = opened.max()?;
    let start = at + name.len() + "<>".len();
    Some(start..end_at(reply, start, &format!("</{name}>")))
}

/// Where `closer` next stands after `start`, or else the end.
fn end_at(reply: &str, start: usize, closer: &str) -> usize {
    reply[start..].find(closer).map_or(reply.len(), |len| start + len)
}

/// The inside of the last `\boxed{}`, whose braces may nest.
fn last_boxed(reply: &str) -> Option<Range<usize>> {
    let start = reply.rfind("\\boxed{")? + "\\boxed{".len();
    let mut depth = 1_usize;
    let len = reply[start..].bytes().position(|byte| {
        depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
        depth == 0
    });
    Some(start..len.map_or(reply.len(), |len| start + len))
}

/// The fenced blocks. Each keeps its opening fence, by which the name of a language is known.
fn blocks(reply: &str) -> impl Iterator<Item = Range<usize>> {
    let after_backticks = |at: usize| reply.len() - reply[at..].trim_start_matches('`').len();
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + reply[at..].find(FENCE)?;
        let end = end_at(reply, after_backticks(start), FENCE);
        at = after_backticks(end);
        Some(start..end)
    })
}

/// Whether a block only shows boards, where those are not the answer.
fn is_drawing(block: &str, style: &Style) -> bool {
    block.contains(['1', '2'])
        && sentences(block, style).all(|it| !matches!(it.kind, Kind::Moves(_) | Kind::Claim))
}

#[derive(Clone, Copy)]
struct Label {
    /// Where its place begins.
    start: usize,
    /// Whether it ends in a colon. Any other counts only if moves or a claim come next.
    is_firm: bool,
}

fn last_label(lower: &str, style: &Style) -> Option<Label> {
    let ends = lower.rmatch_indices([':', '：', ' ', '\n', '案']);
    ends.into_iter().find_map(|(at, mark)| {
        let is_colon = matches!(mark, ":" | "：");
        let before = &lower[lower.ceil_char_boundary(at.saturating_sub(REACH))..at];
        let line = || {
            before.rsplit('\n').next().unwrap_or_default().trim_end_matches(['*', '_', ' ', '\r'])
        };
        let mut after = &lower[at + mark.len()..];
        let comes_next = |after: &str| {
            sentences(within(after, REACH), style).map(|it| it.kind).find(|&it| it != Kind::Filler)
        };
        let is_answer =
            |after: &str| matches!(comes_next(after), Some(Kind::Moves(_) | Kind::Claim));
        let is_label = match mark {
            _ if is_colon => ends_in_label(line(), after, style),
            "\n" => is_heading(line()) && is_answer(after),
            "案" => {
                after = after.trim_start_matches(['是', '为', '：', ':', '*']);
                before.ends_with('答') && !line().contains(['不', '如', '错']) && is_answer(after)
            }
            _ if before.ends_with("####") => {
                line() == "####"
                    && is_answer(after)
                    && comes_next(after) != Some(Kind::Moves(Form::Numbered))
            }
            _ => {
                let subject = [" is", " are", " should be", " would be"]
                    .iter()
                    .find_map(|verb| before.strip_suffix(verb));
                subject.is_some_and(|subject| announces(subject, within(after, REACH), style))
            }
        };
        is_label.then(|| Label { start: lower.len() - after.len(), is_firm: is_colon })
    })
}

/// The last words of a text, the last one first.
fn last_words(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end_matches(EMPHASIS).rsplit(|char: char| !char.is_alphanumeric())
}

/// Whether the text before a colon ends as `**Final answer**` or `The solution (5 moves) is` does.
fn ends_in_label(line: &str, after_colon: &str, style: &Style) -> bool {
    let line = line.strip_suffix(" is").or(line.strip_suffix(" are")).unwrap_or(line);
    let before_aside = line.rsplit_once('(').filter(|_| line.ends_with(')')).map(|split| split.0);
    [Some(line), before_aside].into_iter().flatten().any(|text| {
        let mut words = last_words(text);
        let Some(last) = words.next().filter(|last| LABELS.contains(last)) else { return false };
        let is_count = || is_lone_number(within(after_colon, REACH));
        match (words.next(), last) {
            (Some("no"), _) | (Some("possible" | "legal" | "available"), "moves") => false,
            // `Total moves: 5` counts the moves of an answer.
            (Some("total" | "of" | "num"), _) => !is_count(),
            (_, "moves") => style.has_numbers() || !is_count(),
            _ => true,
        }
    })
}

fn is_lone_number(text: &str) -> bool {
    let is_dressing = |c: char| EMPHASIS.contains(&c) || ".,\r".contains(c);
    let rest = text.trim_start_matches(is_dressing);
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    after.len() < rest.len()
        && after.trim_start_matches(is_dressing).chars().next().is_none_or(|c| c == '\n')
}

/// Whether a line is like `## Final answer` or `**Solution**`.
fn is_heading(line: &str) -> bool {
    last_words(line).next().is_some_and(|last| LABELS.contains(&last))
        && (line.starts_with('#') || line.split(' ').count() < 3)
}

/// Whether "`subject` is `rest`" gives the answer, as "so the shortest path to the goal is RD" does.
fn announces(subject: &str, rest: &str, style: &Style) -> bool {
    const ASIDE: &str = "no if whether maybe perhaps might thought example possible legal \
        available remaining next last other another alternative reverse inverse";
    let clause = subject.rsplit(['.', ',', ';', ':', '\n']).next().unwrap_or_default();
    let head =
        [" to ", " for ", " that solve", " ("].iter().filter_map(|link| clause.rsplit_once(link));
    let Some(noun) = head
        .map(|split| split.0)
        .chain([clause])
        .filter_map(|head| last_words(head).next())
        .find(|noun| LABELS.contains(noun) || ["path", "sequence", "route"].contains(noun))
    else {
        return false;
    };
    let mut words = Tokens::new(rest.as_bytes());
    // "This solution is right" and "no moves are left" give no move.
    let is_adjective = words.next().is_some_and(|first| first.is_any("right left"))
        && !words.next().is_some_and(|next| next.is_directions() || next.is_any("then and"));
    let is_answer = match sentences(rest, style).next().map(|it| it.kind) {
        Some(Kind::Moves(_)) => !is_adjective,
        kind => kind == Some(Kind::Claim) && noun == "answer",
    };
    is_answer && !Tokens::new(clause.as_bytes()).any(|word| word.is_denial() || word.is_any(ASIDE))
}
