//! `tilebase check`

use super::{Context, Finish, options::MoveNotation, records::Records};
use crate::{
    Board, Grade, Notation, Verdict,
    cli::{
        console::Console,
        engine::{Job, Reply, Stop, Tally},
        failure::Failure,
        input::{Column, Options},
        output::{Question, Schema, Value},
    },
    paths::grade,
    table::LazyTable,
};

#[derive(clap::Args)]
#[command(after_help = "Verdicts: optimal, longer, unfinished, illegal, unsolvable.

Examples:
  tilebase check 123456078 rr
  tilebase check --notation tile 123456078 Left, Left
  tilebase check --format csv --moves-col answer -i answers.csv")]
pub struct Args {
    #[command(flatten)]
    records: Records,

    /// The column of moves: a name, a number from 1, or a range
    #[arg(long, value_name = "COLUMN")]
    moves_col: Option<Column>,

    #[command(flatten)]
    written: MoveNotation,
}

pub fn run(args: Args, context: &Context) -> Result<Finish, Failure> {
    let notation = args.written.notation;
    let options =
        Options { moves: Some(notation), moves_col: args.moves_col, ..Options::default() };
    let (finish, summary) = args.records.run_with(Check(notation), options, context)?;
    summary.report(&context.console);
    Ok(finish)
}

struct Check(Notation);

impl Job for Check {
    type Tally = Summary;

    fn schema(&self) -> Schema {
        Schema {
            names: &["verdict", "played", "best", "left", "first_mistake"],
            in_text: 3,
            has_moves: true,
        }
    }

    fn answer(
        &self,
        table: &LazyTable,
        question: &Question,
        summary: &mut Summary,
        reply: &mut Reply,
    ) -> Result<(), Stop> {
        let grade_under = |notation| {
            grade(
                |board| table.distance(board, &question.goal),
                &question.start,
                &question.goal,
                question.moves,
                notation,
            )
        };
        let graded = grade_under(self.0)?;
        summary.count(&graded);
        if matches!(graded.verdict, Verdict::Unfinished | Verdict::Illegal) {
            for other in Notation::ALL.iter().copied().filter(|&other| other != self.0) {
                let succeeds =
                    matches!(grade_under(other)?.verdict, Verdict::Optimal | Verdict::Longer);
                summary.would_succeed[other as usize] += u64::from(succeeds);
            }
        }
        reply.send(&[
            Value::Words(&graded.verdict),
            Value::Number(graded.played as u128),
            Value::Distance(graded.best),
            Value::Distance(graded.left),
            graded.first_mistake.map_or(Value::Empty, |number| Value::Number(number as u128)),
        ])
    }
}

#[derive(Default)]
struct Summary {
    verdicts: [u64; Verdict::ALL.len()],
    /// For each notation, the failing answers that would reach the goal under it.
    would_succeed: [u64; Notation::ALL.len()],
    /// For each verdict.
    endings: [Endings; Verdict::ALL.len()],
}

/// Where the answers that made a move ended.
#[derive(Clone, Copy, Default)]
enum Endings {
    #[default]
    None,
    Same(Board, u64),
    Various,
}

impl Endings {
    fn add(&mut self, later: Self) {
        *self = match (*self, later) {
            (Self::None, only) | (only, Self::None) => only,
            (Self::Same(board, count), Self::Same(other, more)) if board == other => {
                Self::Same(board, count + more)
            }
            _ => Self::Various,
        };
    }
}

impl Tally for Summary {
    fn absorb(&mut self, later: Self) {
        let counts = self.verdicts.iter_mut().chain(&mut self.would_succeed);
        counts
            .zip(later.verdicts.into_iter().chain(later.would_succeed))
            .for_each(|(count, more)| *count += more);
        self.endings.iter_mut().zip(later.endings).for_each(|(endings, later)| endings.add(later));
    }
}

impl Summary {
    fn count(&mut self, grade: &Grade) {
        self.verdicts[grade.verdict as usize] += 1;
        if grade.played > 0 {
            self.endings[grade.verdict as usize].add(Endings::Same(grade.end, 1));
        }
    }

    fn report(&self, console: &Console) {
        let answers = |count: u64| if count == 1 { "answer" } else { "answers" };
        let total: u64 = self.verdicts.iter().sum();
        let counts: Vec<_> = Verdict::ALL
            .iter()
            .zip(self.verdicts)
            .map(|(verdict, count)| format!("{count} {verdict}"))
            .collect();
        console.say(format_args!("{total} {}: {}", answers(total), counts.join(", ")));
        for (notation, count) in
            Notation::ALL.iter().zip(self.would_succeed).filter(|&(_, count)| count > 0)
        {
            console.note(format_args!(
                "{count} failing {} would reach the goal with --notation {notation}",
                answers(count)
            ));
        }
        // Answers aimed at a goal of the other parity come out as unsolvable.
        for verdict in [Verdict::Unfinished, Verdict::Unsolvable] {
            // One answer ends somewhere by necessity; it takes two to suggest a purpose.
            if let Endings::Same(board, count @ 2..) = self.endings[verdict as usize] {
                let quote = if board.to_string().contains(' ') { "'" } else { "" };
                console.note(format_args!("all {count} {verdict} answers end on one board; if it is the goal, use --goal {quote}{board}{quote}"));
            }
        }
    }
}
