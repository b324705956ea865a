//! The fields of a row, in one buffer that is used again and again.

use std::{borrow::Cow, ops::Range};

/// Two lists of fields that were pushed one by one are equal when their fields are.
#[derive(Clone, Default, PartialEq)]
pub struct Fields {
    bytes: Vec<u8>,
    spans: Vec<Range<usize>>,
}

impl Fields {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.spans.clear();
    }

    #[inline]
    pub fn push(&mut self, field: &[u8]) {
        self.spans.push(self.bytes.len()..self.bytes.len() + field.len());
        self.bytes.extend_from_slice(field);
    }

    /// Becomes the fields of a line that has no quotes.
    #[inline]
    pub fn split(&mut self, line: &[u8], delimiter: u8) {
        self.clear();
        self.bytes.extend_from_slice(line);
        let mut start = 0;
        for end in memchr::memchr_iter(delimiter, line) {
            self.spans.push(start..end);
            start = end + 1;
        }
        self.spans.push(start..line.len());
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// A field past the end is empty, as in a spreadsheet.
    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        self.spans.get(index).map_or(&[], |span| &self.bytes[span.clone()])
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[u8]> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The number of fields up to the last one that holds something.
    pub fn used_len(&self) -> usize {
        self.iter().rposition(|field| !field.trim_ascii().is_empty()).map_or(0, |last| last + 1)
    }
}

impl<F: AsRef<[u8]>> FromIterator<F> for Fields {
    fn from_iter<I: IntoIterator<Item = F>>(all: I) -> Self {
        let mut fields = Self::default();
        all.into_iter().for_each(|field| fields.push(field.as_ref()));
        fields
    }
}

/// What a valid JSON string holds. Half of a surrogate pair becomes bytes that are not UTF-8.
#[inline]
pub fn decoded_string(string: &[u8]) -> Cow<'_, [u8]> {
    let inner = &string[1..string.len() - 1];
    if inner.contains(&b'\\') {
        first_string(string).map_or(inner.into(), |(text, _)| text)
    } else {
        inner.into()
    }
}

/// The text of the JSON string that `json` begins with, and the length of that string.
fn first_string(json: &[u8]) -> Option<(Cow<'_, [u8]>, usize)> {
    #[derive(serde::Deserialize)]
    struct Bytes<'a>(#[serde(borrow)] Cow<'a, [u8]>);

    let mut strings = serde_json::Deserializer::from_slice(json).into_iter();
    let Bytes(text) = strings.next()?.ok()?;
    Some((text, strings.byte_offset()))
}

/// `field`, or if it is a JSON string or list with escapes, the same with each string decoded.
#[inline]
pub fn unescaped<'a>(field: &'a [u8], scratch: &'a mut Vec<u8>) -> &'a [u8] {
    if !matches!(field, [b'[' | b'"', ..]) || !field.contains(&b'\\') {
        return field;
    }
    scratch.clear();
    let mut rest = field;
    while let Some(quote) = memchr::memchr(b'"', rest)
        && let Some((text, len)) = first_string(&rest[quote..])
    {
        scratch.extend([&rest[..=quote], &text, b"\""].concat());
        rest = &rest[quote + len..];
    }
    scratch.extend_from_slice(rest);
    scratch
}
