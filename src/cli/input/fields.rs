//! The fields of a row, in one buffer that is used again and again.

use std::ops::Range;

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

    /// All the fields, with spaces between them.
    pub fn joined(&self) -> Vec<u8> {
        self.iter().collect::<Vec<_>>().join(&b' ')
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
