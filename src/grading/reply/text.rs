//! What of a reply was said to the user: no thoughts, no other role's turn and no special tokens.

use crate::grading::json;

/// The marks that open what is not said, each with those that close it.
const ASIDES: [(&[&str], &[&str]); 5] = [
    (&["<think>", "<thinking>"], &["</think>", "</thinking>"]),
    (&["<seed:think>"], &["</seed:think>"]),
    (&["[think]"], &["[/think]"]),
    (&["<|channel|>analysis", "<|start|>user"], &["<|end|>", "<|channel|>final"]),
    (&["<|im_start|>user", "<|im_start|>system"], &["<|im_end|>"]),
];

/// The first of [`ASIDES`] are thoughts, which a prompt may have opened.
const THOUGHTS: usize = 3;

/// Special tokens, besides all like `<|this|>`.
const TOKENS: [&str; 9] = [
    "<|start|>assistant",
    "<|channel|>final",
    "<s>",
    "</s>",
    "<eos>",
    "<pad>",
    "<end_of_turn>",
    "<seed:eos>",
    "<｜end▁of▁sentence｜>",
];

fn mark_len(text: &str, marks: &[&str]) -> Option<usize> {
    let is_here =
        |mark: &&&str| text.get(..mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark));
    marks.iter().find(is_here).map(|mark| mark.len())
}

/// The reply with `stand_in` for each aside. One that is never closed was cut off, and a thought that
/// is never opened began in the prompt.
pub fn spoken(reply: &str, stand_in: &str) -> Option<String> {
    let reply = &*json::unless_printed_messages(reply)?;
    let mut kept = String::new();
    let mut spoken_from = 0;
    let mut awaited = None;
    for (at, _) in reply.match_indices(['<', '[']) {
        let here = |marks| mark_len(&reply[at..], marks);
        let closer_len = match awaited {
            Some(closers) => here(closers),
            None => {
                ASIDES[..THOUGHTS].iter().find_map(|aside| here(aside.1)).inspect(|_| kept.clear())
            }
        };
        if let Some(len) = closer_len {
            kept.push_str(stand_in);
            (spoken_from, awaited) = (at + len, None);
        } else if awaited.is_none()
            && let Some((_, closers)) = ASIDES.iter().find(|aside| here(aside.0).is_some())
        {
            kept.push_str(&reply[spoken_from..at]);
            awaited = Some(*closers);
        }
    }
    Some(if awaited.is_none() { kept + &reply[spoken_from..] } else { kept })
}

pub fn without_special_tokens(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.find('<') {
        kept.push_str(&rest[..at]);
        rest = &rest[at..];
        let barred = rest.strip_prefix("<|").and_then(|name| {
            let after = name.trim_start_matches(|char: char| char.is_alphanumeric() || char == '_');
            Some(rest.len() - after.strip_prefix("|>")?.len())
        });
        let len = mark_len(rest, &TOKENS).or(barred);
        kept.push(if len.is_some() { ' ' } else { '<' });
        rest = &rest[len.unwrap_or(1)..];
    }
    kept + rest
}
