//! Lines of one width that differ only in their cells.

use crate::board::{Board, MAX_CELLS, Size, Tiles};

/// The longest line, so that a column's number is a byte.
pub(super) const MAX_WIDTH: usize = u8::MAX as usize;

/// What lines of text look like, if they all have one width and a character for each cell. With
/// [`Pairs::in_lines`](crate::Pairs::in_lines), the vector kernels read them in place.
///
/// Tile `n` is the byte `b'0' + n`. The blank is whatever the example has for it.
///
/// ```
/// use tilebase::{Board, Pairs, Size, Tablebase, Template};
///
/// let goal = Board::solved(Size::default());
/// let template = Template::new(b"123/456/78x\n", &[0, 1, 2, 4, 5, 6, 8, 9, 10], &goal).expect("a board");
/// let mut distances = Vec::new();
/// Tablebase::new().distances(Pairs::in_lines(&template, b"234/15x/768\n123/456/7x8\n"), &mut distances)?;
/// assert_eq!(distances, [19, 1]);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Template {
    pub(super) example: Vec<u8>,
    pub(super) start: Cells,
    pub(super) own_goal: Option<Cells>,
    /// The goal of lines that have none.
    pub(super) goal: Board,
    /// The columns that hold no cell.
    pub(super) fixed: Vec<u8>,
}

/// Where a board's cells lie, and how its blank is written.
#[derive(Clone, Debug)]
pub(super) struct Cells {
    pub columns: [u8; MAX_CELLS],
    pub blank: u8,
    /// Whether the columns follow one another.
    is_compact: bool,
}

impl Template {
    /// The template of `example`, which is one line with its ending. `columns` are the places in it
    /// of the start's cells, and then of the goal's. If there are only the start's, `goal` serves.
    ///
    /// Gives `None` if the columns do not hold one or two boards of that goal's size, or the line
    /// is longer than 255 bytes.
    pub fn new(example: &[u8], columns: &[usize], goal: &Board) -> Option<Self> {
        let size = goal.size();
        if example.len() > MAX_WIDTH || columns.iter().any(|&column| column >= example.len()) {
            return None;
        }
        let (start, own_goal) = columns.split_at_checked(size.cells())?;
        Some(Self {
            example: example.to_vec(),
            start: Cells::new(size, example, start)?,
            own_goal: match own_goal {
                [] => None,
                columns => Some(Cells::new(size, example, columns)?),
            },
            goal: *goal,
            fixed: (0..example.len() as u8).filter(|&at| !columns.contains(&at.into())).collect(),
        })
    }

    pub(super) fn size(&self) -> Size {
        self.goal.size()
    }

    pub(super) fn width(&self) -> usize {
        self.example.len()
    }

    /// Whether the line that `text` begins with has the fixed bytes.
    #[inline]
    pub(super) fn fits(&self, text: &[u8]) -> bool {
        self.fixed.iter().all(|&at| text[usize::from(at)] == self.example[usize::from(at)])
    }

    /// The start and the goal of that line.
    #[inline(always)]
    pub(super) fn tiles(&self, size: Size, text: &[u8]) -> [Tiles; 2] {
        let goal = match &self.own_goal {
            Some(cells) => cells.tiles(size, text),
            None => self.goal.packed(),
        };
        [self.start.tiles(size, text), goal]
    }
}

impl Cells {
    fn new(size: Size, example: &[u8], columns: &[usize]) -> Option<Self> {
        if columns.len() != size.cells() {
            return None;
        }
        let tiles = b'1'..b'0' + size.cells() as u8;
        let blank = columns.iter().map(|&at| example[at]).find(|byte| !tiles.contains(byte))?;
        let is_compact = columns.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let columns = std::array::from_fn(|cell| columns.get(cell).map_or(0, |&at| at as u8));
        let cells = Self { columns, blank, is_compact };
        Board::try_from_fn(size, |cell| cells.tiles(size, example).at(cell)).and(Some(cells))
    }

    /// The blank's mark and the digit 0 trade places, so any other byte makes an invalid board.
    #[inline(always)]
    fn tiles(&self, size: Size, line: &[u8]) -> Tiles {
        let characters = match self.is_compact {
            true => Tiles::load(size, &line[usize::from(self.columns[0])..]),
            false => Tiles::from_fn(size, |cell| line[usize::from(self.columns[cell])]),
        };
        let digits = Tiles(characters.0 ^ Tiles::from_fn(size, |_| b'0').0);
        match self.blank ^ b'0' {
            0 => digits,
            mark => Tiles::from_fn(size, |cell| match digits.at(cell) {
                tile if tile == 0 || tile == mark => tile ^ mark,
                tile => tile,
            }),
        }
    }
}
