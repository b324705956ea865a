//! Rule 5: every guess that could change an answer, in words, with the flag that settles it.

use std::fmt;

use crate::{Size, cli::failure::Message};

/// With fewer answers than this, all may be unreachable by chance or by design.
const MANY_ANSWERS: u64 = 20;

/// A guess made at the first record. Each `String` is a column, as messages call it.
#[derive(Clone)]
pub enum Guess {
    CountingRowIsBoard,
    UnusualHeader,
    OblongGrid(Size),
    GoalIsStart(String),
    NamedStartIsIgnored { named: String, chosen: String },
    NamedGoalIsIgnored(String),
    RivalAnswers { chosen: String, rival: String },
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CountingRowIsBoard => write!(
                f,
                "the first row is taken for a board; if it numbers the columns, use --header, and if not, --no-header"
            ),
            Self::UnusualHeader => write!(
                f,
                "the first row is taken for a header; if it is a record, use --no-header, and if not, --header"
            ),
            Self::OblongGrid(size) => {
                write!(
                    f,
                    "the first grid is not square, and is taken for {size}; settle that with --size"
                )
            }
            Self::GoalIsStart(column) => write!(
                f,
                "{column} is named as a goal, but is taken for the start, as no other holds a board; settle that with --start-col"
            ),
            Self::NamedStartIsIgnored { named, chosen } => {
                write!(
                    f,
                    "{named} holds no board, so {chosen} is the start; settle that with --start-col"
                )
            }
            Self::NamedGoalIsIgnored(column) => {
                write!(
                    f,
                    "{column} holds no board, so it is not the goal; settle that with --goal-col"
                )
            }
            Self::RivalAnswers { chosen, rival } => {
                write!(
                    f,
                    "grading {chosen}; if the answers are in {rival}, choose it with --moves-col"
                )
            }
        }
    }
}

/// A lone number above the records.
#[derive(Clone, Copy)]
pub struct Count {
    pub number: u64,
    /// Whether it may give the boards' side instead.
    pub is_side: bool,
}

impl Count {
    /// Where records are pairs, the number may count them or their boards.
    fn note(self, records: u64, of_pairs: bool) -> Option<String> {
        let Self { number, is_side } = self;
        let cause = format!("the count above the boards is {number}, but there are {records}");
        if number == records || of_pairs && number == 2 * records {
            None
        } else if 2 * number == records && !of_pairs {
            Some(format!("{cause}; if they are starts and goals, use --pairs"))
        } else {
            (!is_side).then_some(cause)
        }
    }
}

/// What readers have met that only the whole run can judge. It never changes what they read.
#[derive(Clone, Default)]
pub struct Seen {
    pub count: Option<Count>,
    /// The lines that `--skip-text` passed over.
    pub text_lines: u64,
    /// Whether later boards have a size line, which shows that the first one's was no count.
    pub size_lines: bool,
    /// Whether a board labelled as a goal had no start.
    pub lone_goal: bool,
    /// Whether a record had a goal of its own.
    pub own_goal: bool,
    /// A place for a goal that was empty, and whether it is plainly named as one.
    pub empty_goal: Option<(String, bool)>,
    /// A column named as the goal, which was empty at first, and later held no board.
    pub other_in_goal: Option<String>,
}

impl Seen {
    pub fn absorb(&mut self, later: Self) {
        self.count = self.count.or(later.count);
        self.text_lines += later.text_lines;
        self.size_lines |= later.size_lines;
        self.lone_goal |= later.lone_goal;
        self.own_goal |= later.own_goal;
        self.empty_goal = self.empty_goal.take().or(later.empty_goal);
        self.other_in_goal = self.other_in_goal.take().or(later.other_in_goal);
    }

    /// The notes at the end of a run of this many records.
    pub fn notes(&self, records: u64) -> Result<Vec<String>, Message> {
        let mut notes = Vec::new();
        match (&self.other_in_goal, &self.empty_goal) {
            (Some(column), _) if self.own_goal => return Err(mixed_goals(column)),
            (Some(column), _) => notes.push(Guess::NamedGoalIsIgnored(column.clone()).to_string()),
            (None, Some((place, is_plain))) if self.own_goal || *is_plain => notes.push(format!(
                "some records have nothing in {place}, and get the run's goal; set that with --goal"
            )),
            _ => {}
        }
        if self.lone_goal {
            notes.push("a board labelled as a goal has no start beside it, and is taken for a start; join boards with --pairs".into());
        }
        notes.extend(
            self.count
                .filter(|_| !self.size_lines)
                .and_then(|count| count.note(records, self.own_goal)),
        );
        match self.text_lines {
            0 => {}
            1 => notes.push("passed over 1 line of text".into()),
            lines => notes.push(format!("passed over {lines} lines of text")),
        }
        Ok(notes)
    }
}

pub fn mixed_goals(column: &str) -> Message {
    Message::new(format!("{column} is named as the goal, but holds both boards and other things"))
        .help("make each a board or empty, or ignore the column with --goal-col none")
}

/// Half of all boards cannot reach a given goal, but a whole file of them was meant for another.
pub fn unreachable_note(answers: u64, any_reachable: bool) -> Option<String> {
    (answers >= MANY_ANSWERS && !any_reachable).then(|| {
        format!("none of the {answers} boards can reach its goal; if you meant another goal, use --goal, and if they are written column by column, --column-major")
    })
}
