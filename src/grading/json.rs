//! Answers as JSON: lists of moves, chat messages, and the field of an object that holds the answer.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use serde_json::{Deserializer, Value, value::RawValue};

use super::answer::{
    Style,
    sentence::{Form, Kind, sentences},
};
use crate::spelling::{Notation, names::is_answer_name};

/// A value stands where an answer should, and is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnswerError {
    /// It is not valid JSON.
    Malformed,
    /// It is an object, or holds one, that is no chat message.
    Object,
    /// It is a list of several replies.
    SeveralReplies,
}

impl fmt::Display for AnswerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => "the answer is not valid JSON in UTF-8",
            Self::Object => "an answer is text, a list of moves or boards, or chat messages that each have a \"role\", and not any other object",
            Self::SeveralReplies => "this list has several replies, where one is expected; grade each by itself",
        })
    }
}

impl core::error::Error for AnswerError {}

/// The text of a value that stands for an answer, unless it is missing.
pub(super) fn text_of(
    json: &[u8],
    is_reply: bool,
    style: &Style,
) -> Result<Option<String>, AnswerError> {
    let value: Value = serde_json::from_slice(json).map_err(|_| AnswerError::Malformed)?;
    let items = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
    if items.iter().any(|item| item.get("role").is_some()) && items.iter().all(Value::is_object) {
        return last_assistants_text(items);
    }
    let is_one_move = |item: &Value| {
        let text = printed(item);
        let kinds: Vec<_> = sentences(&text, style).map(|it| it.kind).collect();
        let is_moves = |kind: &Kind| matches!(kind, Kind::Moves(Form::Item | Form::Numbered));
        item.is_number()
            || kinds.iter().all(is_moves)
                && (kinds.len() == 1 || style.notation == Notation::Boards)
    };
    if has_object(&value) {
        Err(AnswerError::Object)
    } else if is_reply && items.len() > 1 && !items.iter().all(is_one_move) {
        Err(AnswerError::SeveralReplies)
    } else {
        Ok((!value.is_null()).then(|| items.iter().map(printed).collect::<Vec<_>>().join("\n")))
    }
}

fn printed(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::from)
}

fn has_object(value: &Value) -> bool {
    value.is_object() || value.as_array().is_some_and(|items| items.iter().any(has_object))
}

fn last_assistants_text(messages: &[Value]) -> Result<Option<String>, AnswerError> {
    let is_said = |it: &&Value| it["role"] == "assistant" && it["channel"] != "analysis";
    match messages.iter().rfind(is_said).map_or(&Value::Null, |message| &message["content"]) {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text.clone())),
        Value::Array(parts) => {
            let is_text = |part: &&Value| {
                part["type"] == "text" || part["type"] == "output_text" || part["type"].is_null()
            };
            let texts = parts.iter().filter(is_text).map(|part| part.get("text").unwrap_or(part));
            let texts: Vec<&str> = texts.filter_map(Value::as_str).collect();
            Ok((!texts.is_empty()).then(|| texts.join("\n")))
        }
        _ => Err(AnswerError::Object),
    }
}

/// A CSV field may hold messages as JSON or Python printed them. Other roles must not count there
/// either, so the first is decoded, and the second has no answer.
pub(super) fn unless_printed_messages(reply: &str) -> Option<Cow<'_, str>> {
    let may_be_messages = reply.trim_start().trim_start_matches('[').trim_start().starts_with('{')
        && reply.contains("content");
    if may_be_messages && reply.contains("\"role\":") {
        return text_of(reply.as_bytes(), true, &Style::default()).ok()?.map(Cow::from);
    }
    (!may_be_messages || !reply.contains("'role':")).then_some(reply.into())
}

/// Where the last object in a text ends that has a field for the answer, and that field's text. It
/// has none if it is `null`, or if several fields could be the answer.
pub(super) fn last_field(text: &str, style: &Style) -> Option<(usize, Option<String>)> {
    let mut last = None;
    let mut at = 0;
    while let Some(start) = text[at..].find('{').map(|gap| at + gap) {
        let mut objects = Deserializer::from_str(&text[start..]).into_iter::<Value>();
        at = match objects.next()? {
            Ok(_) => {
                let end = start + objects.byte_offset();
                // One of a list of objects may be a single step.
                let is_listed =
                    text[at..start].trim_end().ends_with('[') || text[at..start].trim() == ",";
                let field = answer_of(&text[start..end], style).filter(|_| !is_listed);
                last = field.map(|field| (end, field)).or(last);
                end
            }
            // No text is parsed twice.
            Err(error) => {
                let lines = text[start..].split_inclusive('\n').take(error.line() - 1);
                let fault = start + lines.map(str::len).sum::<usize>() + error.column();
                text.ceil_char_boundary((fault - 1).max(start + 1))
            }
        };
    }
    last
}

/// The field that would be the answer's column. Of several, those count that read as an answer.
fn answer_of(object: &str, style: &Style) -> Option<Option<String>> {
    let object: BTreeMap<String, &RawValue> = serde_json::from_str(object).ok()?;
    let text = |raw: &&RawValue| {
        serde_json::from_str(raw.get()).unwrap_or_else(|_| Some(raw.get().into()))
    };
    let named = object.iter().filter(|(name, _)| is_answer_name(name.as_bytes()));
    let mut fields: Vec<Option<String>> = named.map(|(_, raw)| text(raw)).collect();
    if fields.is_empty() {
        // A call of a tool has its own fields inside.
        fields.extend(object.get("arguments").or(object.get("result")).map(text));
    }
    let reads = |field: &Option<String>| {
        field.iter().flat_map(|it| sentences(it, style)).any(|it| it.kind.is_answer())
    };
    if fields.iter().any(reads) {
        fields.retain(reads);
    } else if object.get("solvable").is_some_and(|raw| raw.get() == "false") {
        return Some(Some("\"solvable\": false".into()));
    }
    Some(fields.pop()?.filter(|_| fields.is_empty()))
}
