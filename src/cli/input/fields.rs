//! The fields of a row, in one buffer that is used again and again.

#[derive(Clone, Default, PartialEq)]
pub struct Fields {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Fields {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }

    pub fn push(&mut self, field: &[u8]) {
        self.bytes.extend_from_slice(field);
        self.ends.push(self.bytes.len());
    }

    /// Adds fields that lie back to back in `bytes`. Their `ends` count from the row's first byte.
    pub fn extend(&mut self, bytes: &[u8], ends: &[usize]) {
        self.bytes.extend_from_slice(bytes);
        self.ends.extend_from_slice(ends);
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// A field past the end is empty, as in a spreadsheet.
    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        let Some(&end) = self.ends.get(index) else { return &[] };
        &self.bytes[if index == 0 { 0 } else { self.ends[index - 1] }..end]
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[u8]> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The number of fields up to the last one that holds something.
    pub fn used_len(&self) -> usize {
        self.iter().rposition(|field| !field.trim_ascii().is_empty()).map_or(0, |last| last + 1)
    }

    pub fn position(&self, field: &[u8]) -> Option<usize> {
        self.iter().position(|found| found == field)
    }
}

impl<F: AsRef<[u8]>> FromIterator<F> for Fields {
    fn from_iter<I: IntoIterator<Item = F>>(all: I) -> Self {
        let mut fields = Self::default();
        all.into_iter().for_each(|field| fields.push(field.as_ref()));
        fields
    }
}
