//! The place of the answer in a reply: an element, a box, a fenced block, JSON, or what follows a label.

use std::ops::Range;

use super::stretch::{self, Mark};
use crate::grading::{
    answer::{
        Style, claims_unsolvable,
        sentence::{Form, Kind, sentences, within},
        tokens::Tokens,
    },
    json,
};

const FENCE: &str = "```";
const LABELS: [&str; 3] = ["answer", "moves", "solution"];

/// What Markdown, LaTeX or JSON may put round a label.
const EMPHASIS: [char; 9] = ['*', '_', '`', '"', '\'', ']', ')', '}', ' '];

/// How many bytes on each side of a label are looked at. The limit keeps the time linear.
const REACH: usize = 300;

/// The candidate of the marked place, if any place is marked.
pub fn marked(text: &str, style: &Style) -> Option<Option<String>> {
    let lower = text.to_ascii_lowercase();
    let place = last_element(&lower, &["answer", "final_answer"])
        .or_else(|| last_boxed(&lower))
        .or_else(|| last_element(&lower, &["result", "solution", "moves", "action"]));
    if let Some(place) = place {
        return Some(enclosed(&text[place], style));
    }
    let label = last_label(&lower, style);
    let block = blocks(text).filter(|block| !is_drawing(&text[block.clone()], style)).last();
    let others = [label.map(|(start, _)| start), block.as_ref().map(|block| block.start)];
    if let Some((_, field)) =
        json::last_field(text, style).filter(|(end, _)| others.iter().all(|&at| at < Some(*end)))
    {
        return Some(field.and_then(|field| enclosed(&field, style)));
    }
    Some(match (label, block) {
        (Some((start, _)), Some(block)) if start <= block.end => {
            in_place(&text[start.max(block.start)..block.end], Mark::Enclosed, style)
        }
        (Some((start, is_firm)), _) => {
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
        return enclosed(&field?, style);
    }
    let inner =
        stretch::choose(place, Mark::Enclosed, style).is_none().then(|| marked(place, style));
    inner.flatten().unwrap_or_else(|| in_place(place, Mark::Enclosed, style))
}

/// With no stretch, the first paragraph stands. It is empty or unreadable, and a trace shows which.
fn in_place(place: &str, mark: Mark, style: &Style) -> Option<String> {
    stretch::choose(place, mark, style).unwrap_or_else(|| {
        let paragraph = place.split("\n\n").next().filter(|_| mark != Mark::Enclosed);
        let paragraph = paragraph.unwrap_or(place).trim();
        (!claims_unsolvable(paragraph.as_bytes())).then(|| paragraph.into())
    })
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
    block.contains(['1', '2']) && sentences(block, style).all(|it| !it.kind.is_answer())
}

/// Where the last label's place begins, and whether that label ends in a colon. Any other counts only if
/// moves or a claim come next.
fn last_label(lower: &str, style: &Style) -> Option<(usize, bool)> {
    const VERBS: [&str; 6] = [" is", " are", " should be", " would be", " -", " ->"];
    // What comes next is read only up to the label that was tried before, so no text is read twice.
    let mut end = lower.len();
    lower.rmatch_indices([':', '：', ' ', '\n', '案']).find_map(|(at, mark)| {
        let before = &lower[lower.ceil_char_boundary(at.saturating_sub(REACH))..at];
        let line = || {
            before.rsplit('\n').next().unwrap_or_default().trim_end_matches(['*', '_', ' ', '\r'])
        };
        let mut start = at + mark.len();
        let mut comes_next = |start: usize| {
            let next = &lower[start..std::mem::replace(&mut end, start).max(start)];
            sentences(next, style).map(|it| it.kind).find(|&kind| kind != Kind::Filler)
        };
        let is_answer = |kind: Option<Kind>| kind.is_some_and(Kind::is_answer);
        let is_firm = matches!(mark, ":" | "：");
        let is_label = match mark {
            _ if is_firm => ends_in_label(line(), &lower[start..], style),
            "\n" => is_heading(line()) && is_answer(comes_next(start)),
            "案" => {
                start = lower.len()
                    - lower[start..].trim_start_matches(['是', '为', '：', ':', '*']).len();
                before.ends_with('答')
                    && !line().contains(['不', '如', '错'])
                    && is_answer(comes_next(start))
            }
            _ if before.ends_with("####") && line() == "####" => {
                is_answer(comes_next(start).filter(|&kind| kind != Kind::Moves(Form::Numbered)))
            }
            _ => {
                let noun = noun_of(VERBS.iter().find_map(|verb| before.strip_suffix(verb))?)?;
                match comes_next(start)? {
                    Kind::Moves(_) => !is_adjective(&lower[start..]),
                    kind => kind == Kind::Claim && noun == "answer",
                }
            }
        };
        is_label.then_some((start, is_firm))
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
    let mut words = Tokens::new(text.as_bytes());
    words.next().is_some_and(|it| it.number().is_some() && !it.follows(b"-[\n"))
        && words.next().is_none_or(|next| next.starts_line())
}

/// Whether a line is like `## Final answer` or `**Solution**`.
fn is_heading(line: &str) -> bool {
    last_words(line).next().is_some_and(|last| LABELS.contains(&last))
        && (line.starts_with('#') || line.split(' ').count() < 3)
}

/// The word for the answer, if a subject such as "so the shortest path to the goal" speaks of that.
fn noun_of(subject: &str) -> Option<&str> {
    const ASIDE: &str = "no if whether maybe perhaps might thought example possible legal \
        available remaining next last other another alternative reverse inverse";
    let clause = subject.rsplit(['.', ',', ';', ':', '\n']).next()?;
    let links = [" to ", " for ", " that solve", " ("];
    let heads = links.iter().filter_map(|link| Some(clause.rsplit_once(link)?.0)).chain([clause]);
    let mut nouns = heads.filter_map(|head| last_words(head).next());
    let noun =
        nouns.find(|noun| LABELS.contains(noun) || ["path", "sequence", "route"].contains(noun))?;
    let is_aside =
        Tokens::new(clause.as_bytes()).any(|word| word.is_denial() || word.is_any(ASIDE));
    (!is_aside).then_some(noun)
}

/// "This solution is right" and "no moves are left" give no move.
fn is_adjective(text: &str) -> bool {
    let mut words = Tokens::new(within(text, REACH).as_bytes());
    words.next().is_some_and(|first| first.is_any("right left"))
        && !words.next().is_some_and(|next| next.is_directions() || next.is_any("then and"))
}
