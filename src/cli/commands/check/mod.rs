//! `tilebase check`

mod summary;

use std::{cell::Cell, path::PathBuf};

use self::summary::Summary;
use super::{Context, Finish, options::MoveNotation, records::Records};
use crate::{
    AnswerFormat, Cells, Detail, Error, Grade, Notation, Order, Reason, Rubric, Tablebase, Trace,
    Verdict,
    cli::{
        engine::{Answers, Job, Question, Remark},
        failure::{Failure, Message, excerpt},
        input::{Batch, Options, Pick},
        output::{self, Field, Format, Schema, ShortLine},
    },
};

static NO_ANSWER: Remark =
    Remark { one: "board has no answer", many: "boards have no answer", help: "" };
static UNREADABLE: Remark =
    Remark { one: "answer is unreadable", many: "answers are unreadable", help: "" };
static UNREADABLE_REPLY: Remark = Remark {
    one: "reply has no answer or an unreadable one",
    many: "replies have no answer or an unreadable one",
    help: "--trace shows what was read",
};

#[derive(clap::Args)]
#[command(
    after_help = "Verdicts: optimal, longer, unfinished, illegal, unsolvable; under --bounds, also solved.
Reasons: solved, right_claim, false_claim, no_claim, elsewhere, impossible, unreadable, empty.

Examples:
  tilebase check 123456078 rr
  tilebase check --notation tile 123456078 Left, Left
  tilebase check --details 213456780 no solution
  tilebase check --format csv --moves-col answer -i answers.csv
  tilebase check --reply --moves-col answer -i answers.csv"
)]
pub struct Args {
    #[command(flatten)]
    records: Records,

    /// The column of moves: a name, a number from 1, or a range
    #[arg(long, value_name = "COLUMN")]
    moves_col: Option<Pick>,

    /// Line n of this file is the answer to record n, as a judge has them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves_col", "whole"])]
    answers: Option<PathBuf>,

    /// The input is one record: all that follows its board, or its pair, is the answer
    #[arg(long, conflicts_with_all = ["moves_col", "start_col", "header"])]
    whole: bool,

    #[command(flatten)]
    written: MoveNotation,

    /// The digits 0 to 3 in an answer are these directions, such as urdl
    #[arg(long, value_name = "ORDER")]
    actions: Option<Order>,

    /// Add whether each answer is correct, and the reason
    #[arg(long)]
    details: bool,

    /// Add the text that was graded, its moves, and the distance after each (CSV and JSON)
    #[arg(long)]
    trace: bool,

    /// Each answer is a model's whole reply: grade its final answer
    #[arg(long)]
    reply: bool,

    /// Like --reply, but the answer is the first group of this regular expression's last match
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    reply_pattern: Option<String>,
}

impl Args {
    fn answer_format(&self) -> Result<AnswerFormat, Failure> {
        let notation = self.written.notation;
        let format = AnswerFormat::new(notation).with_spelling(self.records.spelling());
        let format = match (self.actions, notation) {
            (None, _) => format,
            (Some(actions), Notation::Blank | Notation::Tile) => format.with_actions(actions),
            (Some(_), _) => {
                let cause = format!("--actions are directions, and --notation {notation} has none");
                return Err(Failure::Usage(Message::new(cause).help("leave out one of the two")));
            }
        };
        let Some(pattern) = &self.reply_pattern else {
            return Ok(if self.reply { format.in_reply() } else { format });
        };
        format.in_reply_matching(pattern).map_err(|error| {
            let cause = format!("--reply-pattern {}: {error}", excerpt(pattern.as_bytes()));
            let help = "put the answer in a group, as in 'Answer: (.*)'; there is no look-around";
            Failure::Usage(Message::new(cause).help(help))
        })
    }

    fn detail(&self) -> Result<Detail, Failure> {
        match (self.records.format, self.trace) {
            (Format::Text, true) => {
                let message = Message::new("a trace does not fit in a line of text");
                Err(Failure::Usage(message.help("add --format jsonl or --format csv")))
            }
            (Format::Text, false) => Ok(Detail::Verdict),
            (_, false) => Ok(Detail::Mistakes),
            (_, true) => Ok(Detail::Trace),
        }
    }
}

pub fn run(args: Args, context: &Context) -> Result<Finish, Failure> {
    let format = args.answer_format()?;
    let spelling = args.records.spelling();
    let job = Check {
        rubric: Rubric {
            format: format.clone(),
            detail: args.detail()?,
            bounds: args.records.limit.bounds,
        },
        is_csv: args.records.format == Format::Csv,
        has_details: args.details,
        verdicts: Verdict::ALL.iter().map(ShortLine::new).collect(),
    };
    let options = Options {
        moves: Some(format),
        moves_col: args.moves_col,
        whole: args.whole,
        ..Options::default()
    };
    let outcome = args.records.run_with(job, options, args.answers.as_deref(), context)?;
    outcome.tally.report(&context.console, &outcome.answer_columns, spelling.column_major);
    Ok(outcome.finish())
}

struct Check {
    rubric: Rubric,
    is_csv: bool,
    has_details: bool,
    verdicts: Vec<ShortLine>,
}

impl Job for Check {
    type Tally = Summary;

    fn schema(&self) -> Schema {
        let mut fields =
            vec![Field::words("verdict"), Field::plain("played"), Field::plain("best")];
        if self.rubric.detail >= Detail::Mistakes {
            fields.extend(["left", "first_mistake"].map(Field::plain));
            fields.extend(
                ["lower", "upper"].map(Field::plain).into_iter().filter(|_| self.rubric.bounds),
            );
        }
        if self.has_details {
            fields.extend([Field::plain("correct"), Field::words("reason")]);
        }
        if self.rubric.detail == Detail::Trace {
            fields.extend([
                Field::text("extracted"),
                Field::words("parsed"),
                Field::plain("distances"),
            ]);
        }
        Schema { fields, has_moves: true, ..Schema::default() }
    }

    fn answer(
        &self,
        tablebase: &Tablebase,
        question: &Question,
        answers: &mut Answers,
        summary: &mut Summary,
    ) -> Result<(), Error> {
        let (pair, text) = ((&question.start, &question.goal), question.moves.as_deref());
        let nodes = Cell::new(0);
        let grade = tablebase.grade_given(pair, text, &self.rubric, None, &nodes);
        answers.nodes += nodes.get();
        let grade = grade?;
        grade.bounds.map(|(lower, upper)| answers.admit(lower, upper)).transpose()?;
        self.put(0, &grade, answers);
        summary.count(&grade, || (pair.0.clone(), pair.1.clone(), text), &self.rubric.format);
        Ok(())
    }

    fn look_up(
        &self,
        tablebase: &Tablebase,
        batch: &Batch,
        answers: &mut Answers,
        summary: &mut Summary,
    ) -> Result<(), Error> {
        let (pairs, text) = (batch.pairs, |row| batch.moves.get(row));
        let mut grades = Vec::with_capacity(pairs.len());
        let outcome = tablebase.grade_rows(pairs, 0..pairs.len(), text, &self.rubric, &mut grades);
        for (row, grade) in grades.iter().enumerate() {
            self.put(row, grade, answers);
            let record = || {
                let (start, goal) = pairs.get(row).expect("the row has been graded");
                (start, goal, text(row))
            };
            summary.count(grade, record, &self.rubric.format);
        }
        outcome
    }
}

impl Check {
    /// Adds a value to each field of the schema.
    #[inline]
    fn put<B: Cells>(&self, row: usize, grade: &Grade<B>, answers: &mut Answers) {
        answers.any_reachable |= grade.bounds.is_some();
        match grade.reason {
            Reason::Empty => answers.remark(row, &NO_ANSWER),
            Reason::Unreadable if self.rubric.format.is_reply() => {
                answers.remark(row, &UNREADABLE_REPLY)
            }
            Reason::Unreadable => answers.remark(row, &UNREADABLE),
            _ => {}
        }
        let [verdict, played, best, others @ ..] = answers.columns else { unreachable!() };
        verdict.push_short_lines([&self.verdicts[grade.verdict as usize]].into_iter());
        played.push_number(grade.played);
        best.push_bounds(grade.bounds);
        if !others.is_empty() {
            self.put_others(grade, others);
        }
    }

    fn put_others<B: Cells>(&self, grade: &Grade<B>, columns: &mut [output::Column]) {
        let mut columns = columns.iter_mut();
        let mut next = || columns.next().expect("the schema has the field");
        let put_distance = |column: &mut output::Column, distance: Option<u32>| match distance {
            None if grade.bounds.is_some() => column.push(""),
            _ => column.push_bounds(distance.map(|distance| (distance, distance))),
        };
        if self.rubric.detail >= Detail::Mistakes {
            put_distance(next(), grade.left);
            match grade.first_mistake {
                Some(number) => next().push_number(number),
                None => next().push_bytes([].into_iter()),
            }
            if self.rubric.bounds {
                put_distance(next(), grade.bounds.map(|(lower, _)| lower));
                put_distance(next(), grade.bounds.map(|(_, upper)| upper));
            }
        }
        if self.has_details {
            next().push(grade.correct);
            next().push_bytes(grade.reason.name().bytes());
        }
        if let Some(Trace { extracted, parsed, distances }) = grade.trace.as_deref() {
            match extracted {
                Some(text) => next().push(text),
                None => next().push_unknown(),
            }
            next().push(parsed);
            let unknown = if grade.bounds.is_some() { "null" } else { "-1" };
            let spelt: Vec<_> =
                distances.iter().map(|it| it.map_or(unknown.into(), |it| it.to_string())).collect();
            next().push(if self.is_csv {
                spelt.join(" ")
            } else {
                format!("[{}]", spelt.join(","))
            });
        }
    }
}
