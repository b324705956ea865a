//! A batch: a few thousand records as columns. Readers fill one, a job answers it, a writer prints it.

use super::fields::Fields;
use crate::{Board, Pairs, Size};

/// With its answers, a batch of this many records stays in a core's second-level cache.
pub const BATCH_ROWS: usize = 4096;

#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub pairs: Pairs<'a>,
    /// Each record's moves, if the command reads any.
    pub moves: &'a Fields,
    pub own_fields: OwnFields<'a>,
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
pub struct Gathered {
    size: Size,
    len: usize,
    starts: Vec<u8>,
    goals: Vec<u8>,
    moves: Fields,
    own_fields: Fields,
}

impl Gathered {
    pub fn new(size: Size) -> Self {
        let [moves, own_fields] = <[Fields; 2]>::default();
        Self { size, len: 0, starts: Vec::new(), goals: Vec::new(), moves, own_fields }
    }

    /// Either every record has moves, or none has. So too with own fields.
    #[inline]
    pub fn push(
        &mut self,
        start: &Board,
        goal: &Board,
        moves: Option<&[u8]>,
        own_fields: Option<&[u8]>,
    ) {
        for (cells, board) in [(&mut self.starts, start), (&mut self.goals, goal)] {
            // A copy of a fixed length is one store.
            let end = cells.len() + self.size.cells();
            cells.extend_from_slice(&board.packed().0.to_le_bytes());
            cells.truncate(end);
        }
        moves.into_iter().for_each(|moves| self.moves.push(moves));
        own_fields.into_iter().for_each(|fields| self.own_fields.push(fields));
        self.len += 1;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn batch(&self) -> Batch<'_> {
        Batch {
            pairs: Pairs::new(self.size, &self.starts, &self.goals).expect("whole boards"),
            moves: &self.moves,
            own_fields: match self.own_fields.len() {
                0 => OwnFields::None,
                _ => OwnFields::Spelt(&self.own_fields),
            },
        }
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.starts.clear();
        self.goals.clear();
        self.moves.clear();
        self.own_fields.clear();
    }
}
