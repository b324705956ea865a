//! A shortcut for records that a program wrote: most differ from the one before only in their digits.
//! Such a record is valid JSON too, and has its values in the same places.

use std::{iter, ops::Range};

use crate::cli::input::fields::Fields;

pub struct Stencil {
    /// The least and the greatest byte that each place may hold.
    least: Vec<u8>,
    greatest: Vec<u8>,
    values: Vec<Range<usize>>,
}

impl Stencil {
    /// From a valid object with no escapes, and where its values lie, without their quotes.
    pub fn new(object: &[u8], values: Vec<Range<usize>>) -> Self {
        let (mut least, mut greatest) = (object.to_vec(), object.to_vec());
        let is_digit = |at: usize| object[at].is_ascii_digit();
        for value in &values {
            let is_string = object[..value.start].ends_with(b"\"");
            for at in value.clone().filter(|&at| is_digit(at)) {
                // JSON's numbers have no leading zero.
                let leads = !is_string && !is_digit(at - 1) && is_digit(at + 1);
                (least[at], greatest[at]) = (b'0' + u8::from(leads), b'9');
            }
        }
        Self { least, greatest, values }
    }

    /// Reads the values of `object`, and says whether it fits.
    #[inline]
    pub fn read(&self, object: &[u8], values: &mut Fields) -> bool {
        let bounds = iter::zip(&self.least, &self.greatest);
        let fits = object.len() == self.least.len()
            && iter::zip(object, bounds).fold(true, |fits, (byte, (least, greatest))| {
                fits & (least <= byte) & (byte <= greatest)
            });
        if fits {
            values.clear();
            self.values.iter().for_each(|value| values.push(&object[value.clone()]));
        }
        fits
    }
}
