//! A batch: a few thousand records as columns. Readers fill one, a job answers it, a writer prints it.

use std::ops::Range;

use super::fields::Fields;
use crate::{AnyBoard, Cells, Pairs, Shape};

/// With its answers, a batch of this many records stays in a core's second-level cache.
pub const BATCH_ROWS: usize = 4096;

#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub pairs: Pairs<'a>,
    pub moves: Moves<'a>,
    pub own_fields: OwnFields<'a>,
    pub renamed: &'a Renamed,
}

/// What the answer's fields are called beside a record's own, where those differ between records.
/// It is empty if no name is taken.
pub type Renamed = Vec<String>;

/// Each record's moves, if the command reads any.
#[derive(Clone, Copy)]
pub struct Moves<'a> {
    pub(super) text: &'a [u8],
    pub(super) spans: &'a [Range<u32>],
}

impl<'a> Moves<'a> {
    /// A span that lies in no text.
    const MISSING: Range<u32> = u32::MAX..u32::MAX;

    /// `None` if the record has no answer, not even an empty one.
    #[inline]
    pub fn get(self, row: usize) -> Option<&'a [u8]> {
        let span = self.spans.get(row)?;
        self.text.get(span.start as usize..span.end as usize)
    }
}

/// Each record's own fields, which CSV and JSON output repeats before the answer.
#[derive(Clone, Copy)]
pub enum OwnFields<'a> {
    /// Plain text has none, so its boards and moves stand in.
    None,
    /// As the writer spelt them when each record was read.
    Spelt(&'a Fields),
    /// As they lie in the input, but for each record's last `cut` bytes.
    InPlace { text: &'a [u8], ends: Ends<'a>, cut: usize },
}

/// Where records end in the text that holds them.
#[derive(Clone, Copy)]
pub enum Ends<'a> {
    Every(usize),
    Listed(&'a [u32]),
}

impl Ends<'_> {
    /// The place after this many records.
    #[inline]
    pub fn after(self, records: usize) -> usize {
        match self {
            Self::Every(width) => records * width,
            Self::Listed(ends) => records.checked_sub(1).map_or(0, |last| ends[last] as usize),
        }
    }
}

/// A batch that is being filled, a record at a time.
#[derive(Default)]
pub struct Gathered {
    shape: Shape,
    /// Where each record begins in the text that it was read from.
    offsets: Vec<usize>,
    starts: Vec<u8>,
    goals: Vec<u8>,
    moves: Vec<u8>,
    spans: Vec<Range<u32>>,
    own_fields: Fields,
    pub renamed: Renamed,
}

impl Gathered {
    /// All records have one size. Either every one has a place for moves, or none has, and so too
    /// with own fields.
    #[inline]
    pub fn push(
        &mut self,
        offset: usize,
        start: &AnyBoard,
        goal: &AnyBoard,
        moves: Option<Option<&[u8]>>,
        own_fields: Option<&[u8]>,
    ) {
        self.shape = start.shape();
        self.offsets.push(offset);
        for (cells, board) in [(&mut self.starts, start), (&mut self.goals, goal)] {
            // A copy of a fixed length is one store.
            let end = cells.len() + self.shape.cells();
            cells.extend_from_slice(&board.narrowed());
            cells.truncate(end);
        }
        if let Some(moves) = moves {
            let first = self.moves.len() as u32;
            self.moves.extend_from_slice(moves.unwrap_or_default());
            self.spans.push(moves.map_or(Moves::MISSING, |_| first..self.moves.len() as u32));
        }
        own_fields.into_iter().for_each(|fields| self.own_fields.push(fields));
    }

    pub fn len(&self) -> usize {
        self.offsets.len()
    }

    pub fn offset(&self, row: usize) -> usize {
        self.offsets[row]
    }

    pub fn batch(&self) -> Batch<'_> {
        let size = self.shape.size().expect("small boards");
        let pairs = Pairs::new(size, &self.starts, &self.goals).expect("whole boards");
        let Self { own_fields: own, renamed, .. } = self;
        let own_fields = if own.len() == 0 { OwnFields::None } else { OwnFields::Spelt(own) };
        Batch { pairs, moves: Moves { text: &self.moves, spans: &self.spans }, own_fields, renamed }
    }

    pub fn clear(&mut self) {
        self.offsets.clear();
        self.starts.clear();
        self.goals.clear();
        self.moves.clear();
        self.spans.clear();
        self.own_fields.clear();
    }
}
