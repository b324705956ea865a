//! What only the end of a run can judge: the errors and the notes that come after the answers.

use crate::{Shape, cli::failure::Message};

/// A number above the records.
#[derive(Clone, Copy)]
pub struct Count {
    pub number: u64,
    pub may_be: Otherwise,
}

/// What a count may be instead.
#[derive(Clone, Copy, PartialEq)]
pub enum Otherwise {
    Nothing,
    /// The third number of a size line is no count if every board has such a line.
    OwnNumber,
    /// The side of the grids below, or of the board on the line below.
    Side {
        is_grid: bool,
    },
}

/// What readers have met that only the whole run can judge. It never changes what they read.
#[derive(Clone, Default)]
pub struct Seen {
    pub count: Option<Count>,
    pub size_lines: u64,
    /// The lines that `--skip-text` passed over.
    pub text_lines: u64,
    /// Whether two lines were joined as the judge's form.
    pub judges_form: bool,
    /// Whether a board labelled as a goal had no start.
    pub lone_goal: bool,
    /// Whether a record had a goal of its own.
    pub own_goal: bool,
    /// Whether a record had a place for a goal, but none in it.
    pub lacks_goal: bool,
    /// The first two grids that had nothing to say whether they are starts.
    pub bare_grids: Vec<Shape>,
}

impl Seen {
    pub fn absorb(&mut self, later: Self) {
        self.count = self.count.or(later.count);
        self.size_lines += later.size_lines;
        self.text_lines += later.text_lines;
        self.judges_form |= later.judges_form;
        self.lone_goal |= later.lone_goal;
        self.own_goal |= later.own_goal;
        self.lacks_goal |= later.lacks_goal;
        self.bare_grids.extend(later.bare_grids);
        self.bare_grids.truncate(2);
    }

    /// The notes at the end of a run of this many records, unless they do not add up.
    pub fn notes(&self, records: u64) -> Result<Vec<String>, Message> {
        self.count.map_or(Ok(()), |count| self.check_count(count, records))?;
        let is_counted = self.count.is_some_and(|count| count.number == 2) || self.size_lines > 1;
        if records == 2 && !is_counted && matches!(self.bare_grids[..], [a, b] if a == b) {
            let help = "for a start and its goal, use --pairs; for two starts, name their goal, as in --goal ordered";
            let cause = "two grids may be a start and its goal, or two starts";
            return Err(Message::new(cause).help(help));
        }
        if self.lacks_goal && self.own_goal {
            return Err(some_lack_goals());
        }
        let lines = if self.text_lines == 1 { "line" } else { "lines" };
        let notes = [
            self.judges_form.then(|| {
                "the two lines are a start and its goal; for two starts, name their goal, as in --goal ordered".into()
            }),
            self.lone_goal.then(|| {
                "a board labelled as a goal has no start beside it, and is answered as one; join boards with --pairs".into()
            }),
            (self.text_lines > 0).then(|| format!("passed over {} {lines} of text", self.text_lines)),
        ];
        Ok(notes.into_iter().flatten().collect())
    }

    fn check_count(&self, Count { number, may_be }: Count, records: u64) -> Result<(), Message> {
        let is_no_count = match may_be {
            Otherwise::Nothing => false,
            _ if self.size_lines > 1 => true,
            Otherwise::OwnNumber => false,
            Otherwise::Side { is_grid: false } => records == 1,
            Otherwise::Side { is_grid: true } => records != 2 * number,
        };
        // Where records are pairs, the number may count them or their boards.
        if is_no_count || number == records || self.own_goal && number == 2 * records {
            return Ok(());
        }
        let cause = format!("the count above the boards is {number}, but there are {records}");
        let too_many = "if the boards are start, goal, start, goal, use --pairs";
        let help = if records > number { too_many } else { "the input may have been cut short" };
        Err(Message::new(cause).help(format!("{help}; otherwise mend the count")))
    }
}

pub fn some_lack_goals() -> Message {
    Message::new("some records have a start and a goal, but one has only one of them")
        .help("give it both; for labelled starts that share a goal, use --goal; to ignore the goals, --goal-col none")
}

/// Half of all boards cannot reach a given goal, but a whole file of them was meant for another.
pub fn unreachable_note(answers: u64, any_reachable: bool) -> Option<String> {
    let pairs = if answers == 2 { "; if they are a start and its goal, --pairs" } else { "" };
    (answers > 1 && !any_reachable).then(|| {
        format!("none of the {answers} boards can reach its goal; if you meant another goal, use --goal; if they are written column by column, --column-major{pairs}")
    })
}
