//! A regular expression that marks the place, read as Python's `re` would read it.

use std::{fmt, sync::LazyLock};

use regex_lite::Regex;

use super::text;

/// One search that passes over every match in turn, and keeps the groups of the last. A search for
/// each match might look at the rest of the reply each time, which is quadratic.
#[derive(Debug)]
pub struct Pattern(Regex);

impl Pattern {
    pub fn new(pattern: &str) -> Result<Self, PatternError> {
        let pattern = widened(pattern);
        // Alone, it cannot close our brackets. The line break ends a comment, if it ends in one.
        Regex::new(&pattern).map_err(PatternError)?;
        Regex::new(&format!("^(?:(?s:.*?)({pattern}(?x)\n))*")).map(Self).map_err(PatternError)
    }

    /// The first group of the last match, or the whole match if the pattern has no group.
    pub fn candidate(&self, reply: &str) -> Option<String> {
        // A pattern may find its place by the tags of a thought, or by a special token.
        let reply = text::spoken(reply, "<think></think>")?;
        let groups = self.0.captures(&reply)?;
        let whole = groups.get(1)?;
        // A group that took no part in the last match is left from an earlier one.
        let mut own =
            groups.iter().skip(2).flatten().filter(|group| group.start() >= whole.start());
        let found = if groups.len() > 2 { own.next()? } else { whole };
        Some(text::without_special_tokens(found.as_str()))
    }
}

/// The pattern with Unicode's `\s` and `\w`, and a `$` that passes over a last line break.
fn widened(pattern: &str) -> String {
    static SPACES: LazyLock<[String; 2]> = LazyLock::new(|| ranges(char::is_whitespace));
    static LETTERS: LazyLock<[String; 2]> =
        LazyLock::new(|| ranges(|it| it.is_alphanumeric() || it == '_'));

    let mut widened = String::new();
    // Where the members begin of the class that is open.
    let mut class = None;
    let mut chars = pattern.char_indices();
    while let Some((at, char)) = chars.next() {
        match (char, class) {
            ('\\', _) => {
                let escaped = chars.next().map(|(_, escaped)| escaped);
                let (open, close) = if class.is_some() { ("", "") } else { ("[", "]") };
                let side = usize::from(escaped.is_some_and(char::is_uppercase));
                match escaped {
                    Some('s' | 'S') => widened.extend([open, &SPACES[side], close]),
                    Some('w' | 'W') => widened.extend([open, &LETTERS[side], close]),
                    Some('Z') => widened.push_str(r"\z"),
                    _ => widened.extend([char].into_iter().chain(escaped)),
                }
                continue;
            }
            ('$', None) => {
                widened.push_str(r"(?:$|\n\z)");
                continue;
            }
            ('[', None) => class = Some(at + 1 + usize::from(pattern[at..].starts_with("[^"))),
            // A bracket that comes first is a member, and that of `[:alpha:]` closes no class.
            (']', Some(first)) if at > first => {
                let members = &pattern[first..at];
                class = class.filter(|_| members.ends_with(':') && members.contains("[:"));
            }
            _ => {}
        }
        widened.push(char);
    }
    widened
}

/// The characters that pass a test, and those that do not, each as the inside of a class.
fn ranges(test: fn(char) -> bool) -> [String; 2] {
    let mut classes = [String::new(), String::new()];
    let mut chars = ('\0'..=char::MAX).peekable();
    while let Some(first) = chars.next() {
        let passes = test(first);
        let last = std::iter::from_fn(|| chars.next_if(|&next| test(next) == passes)).last();
        let [first, last] = [first, last.unwrap_or(first)].map(u32::from);
        classes[usize::from(!passes)] += &format!("\\x{{{first:x}}}-\\x{{{last:x}}}");
    }
    classes
}

/// The text is not a regular expression that
/// [`AnswerFormat::in_reply_matching`](crate::AnswerFormat::in_reply_matching) takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatternError(regex_lite::Error);

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "bad regular expression: {}", self.0)
    }
}

impl core::error::Error for PatternError {}
