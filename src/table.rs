//! The plain view of one file of distances: all that there is without `std`.

use core::fmt;

#[cfg(feature = "std")]
use crate::batch::Kernel;
use crate::{
    BatchError, Board, Grade, Hint, Notation, Order, Pairs, Size, SizeMismatch, Solution,
    TableError, UNREACHABLE,
    format::{Kind, Layout},
    grading::{Style, exactly},
    storage::{BUILTIN, Entries, Walk},
};

/// The distance of every board of one size, of up to 12 cells, from every goal. It borrows the bytes of
/// a table file, serves both orientations of its size, and can be shared between threads.
///
/// It never allocates. With the `std` feature, `Tablebase` does all of this and more.
///
/// ```
/// use tilebase::Table;
///
/// let table = Table::builtin();
/// assert_eq!(table.distance(&"13524678.".parse()?, &"46758123.".parse()?)?, Some(22));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Table<'a> {
    stored: Size,
    pub(crate) entries: &'a [u8],
}

impl<'a> Table<'a> {
    /// The 3x3 table, which is part of the program and costs nothing to open.
    #[inline]
    pub const fn builtin() -> Self {
        Self { stored: Size::EIGHT_PUZZLE, entries: BUILTIN }
    }

    /// Opens the bytes of a table file in place, and checks every block.
    ///
    /// ```standalone_crate
    /// let table = tilebase::Table::from_bytes(include_bytes!("../data/3x3.tbl"))?;
    /// assert_eq!(table.size().to_string(), "3x3");
    /// # Ok::<(), tilebase::TableError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole, undamaged table of distances.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        let layout = Layout::of(bytes)?;
        let Kind::Distances(stored) = layout.kind else { return Err(TableError::Patterns) };
        (0..layout.blocks()).try_for_each(|block| layout.check_block(bytes, block))?;
        Ok(Self { stored, entries: &bytes[layout.entries()] })
    }

    /// The size as it is stored, with no more rows than columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.stored
    }

    /// Whether boards of this size can be looked up here.
    #[inline]
    pub fn serves(&self, size: Size) -> bool {
        size.stored() == self.stored
    }

    /// The fewest moves from `start` to `goal`, or `None` if no moves lead there.
    ///
    /// # Errors
    ///
    /// If the boards differ in size, or the table is for another size.
    #[inline(always)]
    pub fn distance(&self, start: &Board, goal: &Board) -> Result<Option<u8>, SizeMismatch> {
        self.check_pair(start, goal)?;
        Ok(self.entries.distance(start, goal).expect("a slice has no block left to check"))
    }

    /// Writes the distance of each start from its goal, or [`UNREACHABLE`], into `distances`.
    ///
    /// `starts` holds the cells of one board for each distance, back to back. `goals` holds as many
    /// boards, or a single one for all. Every board is validated. The work runs on the calling
    /// thread, with vector instructions under the `std` feature; split the slices to use more cores.
    ///
    /// ```
    /// use tilebase::{Size, Table, UNREACHABLE};
    ///
    /// let starts = [[2, 3, 4, 1, 5, 0, 7, 6, 8], [2, 1, 3, 4, 5, 6, 7, 8, 0]];
    /// let goal = [1, 2, 3, 4, 5, 6, 7, 8, 0];
    /// let mut distances = [0; 2];
    /// Table::builtin().distances(Size::default(), starts.as_flattened(), &goal, &mut distances)?;
    /// assert_eq!(distances, [19, UNREACHABLE]);
    /// # Ok::<(), tilebase::BatchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the table is for another size, the lengths do not fit together, or a row is not a board.
    /// The error names the first bad row, and the rows before it have been answered.
    pub fn distances(
        &self,
        size: Size,
        starts: &[u8],
        goals: &[u8],
        distances: &mut [u8],
    ) -> Result<(), BatchError> {
        self.check_size(size)?;
        if distances.len().checked_mul(size.cells()) != Some(starts.len())
            || ![starts.len(), size.cells()].contains(&goals.len())
        {
            let [starts, goals, distances] = [starts.len(), goals.len(), distances.len()];
            return Err(BatchError::Lengths { size, starts, goals, distances });
        }
        let pairs = Pairs::new(size, starts, goals)?;
        #[cfg(feature = "std")]
        let answered =
            Kernel::serving(size).map_or(0, |kernel| kernel.fetch(self.entries, &pairs, distances));
        #[cfg(not(feature = "std"))]
        let answered = 0;
        for (row, distance) in distances.iter_mut().enumerate().skip(answered) {
            let (start, goal) = pairs.get(row)?;
            *distance = self.distance(&start, &goal)?.unwrap_or(UNREACHABLE);
        }
        Ok(())
    }

    /// Every move that begins a shortest solution, or `None` if the goal is unreachable.
    ///
    /// ```
    /// use tilebase::{Move, Order, Table};
    ///
    /// let hint = Table::builtin().hint(&"123456708".parse()?, &"123456780".parse()?, Order::default())?;
    /// assert_eq!(hint.expect("solvable").moves(), [Move::Right]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the sizes do not match, or the table contradicts itself.
    pub fn hint(
        &self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<Option<Hint>, SolveError> {
        Ok(self.walk(start, goal)?.map(|walk| walk.hint(order)).transpose()?)
    }

    /// The first shortest solution under `order`, or `None` if the goal is unreachable.
    ///
    /// ```
    /// use tilebase::Table;
    ///
    /// let solution = Table::builtin().solve(&"564178023".parse()?, &"756804123".parse()?, "dlru".parse()?)?;
    /// assert_eq!(solution.expect("solvable").to_string(), "urrulldr");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the sizes do not match, or the table contradicts itself.
    pub fn solve(
        &self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<Option<Solution>, SolveError> {
        Ok(self.walk(start, goal)?.map(|walk| walk.solution(order)).transpose()?)
    }

    /// Every shortest solution, sorted by `order` and made one at a time. There are none if the goal
    /// is unreachable.
    ///
    /// ```
    /// use tilebase::{Order, Table};
    ///
    /// let table = Table::builtin();
    /// assert_eq!(table.solutions(&"856723410".parse()?, &"012345678".parse()?, Order::default())?.count(), 64);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the sizes do not match, or the table contradicts itself. A contradiction that is met on the
    /// way is the iterator's last item.
    pub fn solutions(
        &self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<impl Iterator<Item = Result<Solution, SolveError>> + use<'a>, SolveError> {
        let solutions = self.walk(start, goal)?.map(|walk| walk.solutions(order));
        Ok(solutions.into_iter().flatten().map(|solution| Ok(solution?)))
    }

    /// Grades an answer, given as text.
    ///
    /// It may have letters in any case, run lengths or words; or, under their notations, tiles or
    /// boards. A label, bullets, step numbers, arrows and comments are passed over. `unsolvable`, `-1`
    /// and "no solution" claim that there is none. Text that cannot be read is an illegal move, not an
    /// error.
    ///
    /// Like [`Table::distance`], it takes the entries on trust. `Tablebase::check` also refuses one
    /// that its neighbours contradict.
    ///
    /// ```
    /// use tilebase::{Board, Notation, Table, Verdict};
    ///
    /// let (start, goal): (Board, Board) = ("123456078".parse()?, "123456780".parse()?);
    /// let grade = Table::builtin().check(&start, &goal, "1. Up 2. Down 3. Right 4. Right", Notation::Blank)?;
    /// assert_eq!((grade.verdict, grade.played, grade.best), (Verdict::Longer, 4, Some(2)));
    /// assert_eq!(grade.first_mistake, Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the sizes do not match.
    pub fn check(
        &self,
        start: &Board,
        goal: &Board,
        answer: &str,
        notation: Notation,
    ) -> Result<Grade, SizeMismatch> {
        let measure = |board: &Board| self.distance(board, goal).map(exactly);
        let (answer, style) = (Ok(answer.as_bytes()), Style { notation, ..Style::default() });
        let mut grade = Grade::new(start, goal, answer, &style, measure(start)?);
        grade.find_mistake((start, goal), answer, &style, &measure).map(|_| grade)
    }

    #[inline(always)]
    fn walk(&self, start: &Board, goal: &Board) -> Result<Option<Walk<'a, [u8]>>, SolveError> {
        self.check_pair(start, goal)?;
        Ok(Walk::begin(self.entries, start, goal)?)
    }

    #[inline]
    fn check_size(&self, size: Size) -> Result<(), SizeMismatch> {
        if self.serves(size) {
            Ok(())
        } else {
            Err(SizeMismatch { expected: self.stored.shape(), found: size.shape() })
        }
    }

    #[inline]
    fn check_pair(&self, start: &Board, goal: &Board) -> Result<(), SizeMismatch> {
        SizeMismatch::check(goal.size(), start.size())?;
        self.check_size(goal.size())
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({})", self.stored)
    }
}

/// Why there is no hint or solution: a bad query, or a bad table.
#[derive(Debug)]
#[non_exhaustive]
pub enum SolveError {
    /// The boards differ in size, or the table is for another size.
    Size(SizeMismatch),
    /// The table's distances contradict each other.
    Table(TableError),
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(error) => error.fmt(f),
            Self::Table(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for SolveError {}

impl From<SizeMismatch> for SolveError {
    fn from(error: SizeMismatch) -> Self {
        Self::Size(error)
    }
}

impl From<TableError> for SolveError {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}
