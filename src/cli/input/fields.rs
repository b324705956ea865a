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

/// The fields of a record, and their names. Either may be the fewer.
#[derive(Clone, Default)]
pub struct Named {
    pub names: Fields,
    pub values: Fields,
}

impl Named {
    pub fn clear(&mut self) {
        self.names.clear();
        self.values.clear();
    }

    #[inline]
    pub fn push(&mut self, name: &[u8], value: &[u8]) {
        self.names.push(name);
        self.values.push(value);
    }

    pub fn width(&self) -> usize {
        self.names.len().max(self.values.len())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.names.iter().enumerate().map(|(place, name)| (name, self.values.get(place)))
    }

    pub fn get(&self, name: &[u8]) -> Option<&[u8]> {
        self.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }
}

/// What a valid JSON string holds. Half of a surrogate pair becomes bytes that are not UTF-8.
#[inline]
pub fn decoded_string(string: &[u8]) -> Cow<'_, [u8]> {
    let decoded = string.contains(&b'\\').then(|| first_string(string)).flatten();
    decoded.map_or(string[1..string.len() - 1].into(), |(text, _)| text)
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
pub fn unescaped(field: &[u8]) -> Cow<'_, [u8]> {
    if !matches!(field, [b'[' | b'"', ..]) || memchr::memchr(b'\\', field).is_none() {
        return field.into();
    }
    let (mut plain, mut rest) = (Vec::new(), field);
    while let Some(quote) = memchr::memchr(b'"', rest)
        && let Some((text, len)) = first_string(&rest[quote..])
    {
        plain.extend([&rest[..=quote], &text, b"\""].concat());
        rest = &rest[quote + len..];
    }
    [&plain, rest].concat().into()
}
