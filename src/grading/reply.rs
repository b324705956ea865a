//! Finds the answer in a model's whole reply.
//!
//! The reply's layout alone decides. Nothing here reads a move, so no candidate can be preferred for
//! its grade.

use std::{borrow::Cow, ops::Range};

const FENCE: &str = "```";
const LABELS: [&str; 3] = ["answer", "moves", "solution"];

/// What Markdown, LaTeX or JSON may put round a label.
const EMPHASIS: [char; 9] = ['*', '_', '`', '"', '\'', ']', ')', '}', ' '];

/// The answer in a reply.
pub(super) fn final_answer(reply: &str) -> Cow<'_, str> {
    part_of(replace_thoughts(reply, " "), |reply| {
        let lower = reply.to_ascii_lowercase();
        last_element(&lower)
            .or_else(|| last_boxed(&lower))
            .or_else(|| last_block_or_paragraph(&lower))
            .unwrap_or(0..reply.len())
    })
}

/// The first group of the last match, or the whole match if it has no group.
#[cfg(feature = "reply-pattern")]
pub(super) fn last_match<'a>(reply: &'a str, pattern: &regex_lite::Regex) -> Cow<'a, str> {
    // The tags stay, since a pattern may find its place by them.
    part_of(replace_thoughts(reply, "<think></think>"), |reply| {
        let Some(groups) = pattern.captures_iter(reply).last() else { return 0..0 };
        let first = groups.iter().skip(usize::from(groups.len() > 1)).flatten().next();
        first.map_or(0..0, |group| group.range())
    })
}

fn part_of<'a>(text: Cow<'a, str>, find: impl FnOnce(&str) -> Range<usize>) -> Cow<'a, str> {
    let part = find(&text);
    match text {
        Cow::Borrowed(text) => text[part].into(),
        Cow::Owned(text) => text[part].to_owned().into(),
    }
}

/// The reply with `stand_in` for each `<think>` block. A block that is never closed was cut off, and
/// one that is never opened began in the prompt.
fn replace_thoughts<'a>(reply: &'a str, stand_in: &str) -> Cow<'a, str> {
    let mut kept = String::new();
    // Where the text outside a block began, unless a block is open.
    let mut spoken_from = Some(0);
    for (at, _) in reply.match_indices('<') {
        let tag_len = |tags: [&str; 2]| {
            let is_here = |tag: &&str| {
                reply[at..].get(..tag.len()).is_some_and(|text| text.eq_ignore_ascii_case(tag))
            };
            tags.into_iter().find(is_here).map(str::len)
        };
        if tag_len(["<think>", "<thinking>"]).is_some() {
            kept.extend(spoken_from.take().map(|from| &reply[from..at]));
        } else if let Some(len) = tag_len(["</think>", "</thinking>"]) {
            if spoken_from.is_some() {
                kept.clear();
            }
            kept.push_str(stand_in);
            spoken_from = Some(at + len);
        }
    }
    match spoken_from {
        Some(0) => reply.into(),
        Some(from) => (kept + &reply[from..]).into(),
        None => kept.into(),
    }
}

/// The inside of the last `<answer>`. One that is cut off still overrules those before it.
fn last_element(reply: &str) -> Option<Range<usize>> {
    let start = reply.rfind("<answer>")? + "<answer>".len();
    Some(start..end_at(reply, start, "</answer>"))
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

fn last_block_or_paragraph(reply: &str) -> Option<Range<usize>> {
    let block = last_block(reply);
    let Some(start) = end_of_last_label(reply) else { return block };
    match block {
        Some(block) if start <= block.start => Some(block),
        Some(block) if start <= block.end => Some(start..block.end),
        _ => Some(start..start + paragraph_len(&reply[start..])),
    }
}

/// The last fenced block. It keeps its opening fence, by which the reader of moves knows the name of
/// a language.
fn last_block(reply: &str) -> Option<Range<usize>> {
    let mut block = None;
    let mut at = 0;
    while let Some(gap) = reply[at..].find(FENCE) {
        let start = at + gap;
        let end = end_at(reply, after_backticks(reply, start), FENCE);
        block = Some(start..end);
        at = after_backticks(reply, end);
    }
    block
}

fn after_backticks(reply: &str, at: usize) -> usize {
    reply.len() - reply[at..].trim_start_matches('`').len()
}

/// Where the colon of the last label ends.
fn end_of_last_label(reply: &str) -> Option<usize> {
    let mut end = reply.len();
    for piece in reply.split_inclusive([':', '：']).rev() {
        let text = piece.strip_suffix([':', '：']);
        if text.is_some_and(|text| ends_in_label(text, &reply[end..])) {
            return Some(end);
        }
        end -= piece.len();
    }
    None
}

/// Whether the text before a colon ends as `**Final answer**` or `The solution (5 moves) is` does.
fn ends_in_label(text: &str, after_colon: &str) -> bool {
    let line = text.rsplit('\n').next().unwrap_or_default();
    let line = line.trim_end_matches(['*', '_', ' ']);
    let line = line.strip_suffix(" is").or(line.strip_suffix(" are")).unwrap_or(line);
    let before_aside = line.rsplit_once('(').filter(|_| line.ends_with(')')).map(|split| split.0);
    [Some(line), before_aside].into_iter().flatten().any(|words| {
        let mut words = words.trim_end_matches(EMPHASIS).rsplit(|c: char| !c.is_alphanumeric());
        let is_label = words.next().is_some_and(|last| LABELS.contains(&last));
        match words.next() {
            Some("no") => false,
            // `Total moves: 5` counts the moves of an answer.
            Some("total" | "of" | "num") => is_label && !is_lone_number(after_colon),
            _ => is_label,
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

/// The length of the text after a label, up to the first empty line after it has begun.
///
/// A list or a row of grids below the label may have empty lines in it, so there the answer goes on
/// for as long as its paragraphs begin alike.
fn paragraph_len(text: &str) -> usize {
    let mut len = 0;
    let mut has_begun = false;
    let mut list_opening = None;
    let mut after_empty_line = false;
    for line in text.split_inclusive('\n') {
        let is_empty = line.trim().is_empty();
        if !has_begun {
            has_begun = !line.trim().trim_matches(EMPHASIS).is_empty();
            list_opening = opening(line).filter(|_| len > 0);
        } else if after_empty_line
            && !is_empty
            && (list_opening.is_none() || list_opening != opening(line))
        {
            break;
        }
        after_empty_line = is_empty;
        len += line.len();
    }
    len
}

/// How a line begins, if an item of a list or a grid could begin so.
fn opening(line: &str) -> Option<&'static str> {
    let line = line.trim_start().trim_start_matches("**");
    let is_number = line.starts_with(|c: char| c.is_ascii_digit());
    let marks = ["- ", "* ", "•", "[", "step ", "move "];
    if is_number { Some("1") } else { marks.into_iter().find(|mark| line.starts_with(mark)) }
}
