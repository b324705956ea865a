//! `tilebase check`

use super::{Context, Finish, options::MoveNotation, records::Records};
use crate::{
    Board, Grade, Notation, Tablebase, Verdict,
    cli::{
        console::Console,
        engine::{Job, Reply, Stop, Tally},
        failure::Failure,
        input::{Batch, Column, Options},
        output::{Field, Format, Schema},
    },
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
    let job = Check { notation, is_text: args.records.format == Format::Text };
    let (finish, summary) = args.records.run_with(job, options, context)?;
    summary.report(&context.console);
    Ok(finish)
}

struct Check {
    notation: Notation,
    is_text: bool,
}

impl Job for Check {
    type Tally = Summary;

    fn schema(&self) -> Schema {
        let mut fields =
            vec![Field::words("verdict"), Field::plain("played"), Field::plain("best")];
        if !self.is_text {
            fields.extend([Field::plain("left"), Field::plain("first_mistake")]);
        }
        Schema { fields, has_moves: true }
    }

    fn answer(
        &self,
        tablebase: &Tablebase,
        batch: &Batch,
        reply: &mut Reply,
        summary: &mut Summary,
    ) -> Result<(), Stop> {
        let mut grades = Vec::new();
        let outcome = tablebase.check_many(
            batch.pairs,
            |row| batch.moves.get(row),
            self.notation,
            &mut grades,
        );
        for (row, grade) in grades.iter().enumerate() {
            summary.count(grade);
            if matches!(grade.verdict, Verdict::Unfinished | Verdict::Illegal) {
                let (start, goal) = batch.pairs.get(row)?;
                for other in Notation::ALL.iter().copied().filter(|&other| other != self.notation) {
                    let verdict =
                        tablebase.check(&start, &goal, batch.moves.get(row), other)?.verdict;
                    summary.would_succeed[other as usize] +=
                        u64::from(matches!(verdict, Verdict::Optimal | Verdict::Longer));
                }
            }
            reply.any_reachable |= grade.best.is_some();
            reply.columns[0].push(grade.verdict);
            reply.columns[1].push_number(grade.played);
            reply.columns[2].push_distance(grade.best);
            if let [_, _, _, left, first_mistake] = reply.columns {
                left.push_distance(grade.left);
                match grade.first_mistake {
                    Some(number) => first_mistake.push_number(number),
                    None => first_mistake.push(""),
                }
            }
        }
        Ok(outcome?)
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
            Notation::ALL.iter().copied().zip(self.would_succeed).filter(|&(_, count)| count > 0)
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
