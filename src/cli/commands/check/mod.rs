//! `tilebase check`

mod respell;
mod summary;

use std::path::PathBuf;

use self::{
    respell::Spelling,
    summary::{Mark, Summary},
};
use super::{Context, Finish, options::MoveNotation, records::Records};
use crate::{
    AnswerFormat, Board, Error, Grade, Notation, Pairs, Replay, Tablebase, Verdict,
    cli::{
        engine::{Answers, Job, Question},
        failure::{Failure, Message, excerpt},
        input::{Batch, Column, Gathered, Options},
        output::{self, Field, Format, Schema, ShortLine},
    },
};

#[derive(clap::Args)]
#[command(after_help = "Verdicts: optimal, longer, unfinished, illegal, unsolvable.
Reasons: solved, right_claim, false_claim, no_claim, elsewhere, impossible, unreadable, empty.

Examples:
  tilebase check 123456078 rr
  tilebase check --notation tile 123456078 Left, Left
  tilebase check --details 213456780 no solution
  tilebase check --format csv --moves-col answer -i answers.csv
  tilebase check --reply --moves-col answer -i answers.csv")]
pub struct Args {
    #[command(flatten)]
    records: Records,

    /// The column of moves: a name, a number from 1, or a range
    #[arg(long, value_name = "COLUMN")]
    moves_col: Option<Column>,

    /// Line n of this file is the answer to record n, as a judge has them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves_col", "whole"])]
    answers: Option<PathBuf>,

    /// The input is one record: all that follows its board, or its pair, is the answer
    #[arg(long, conflicts_with_all = ["moves_col", "start_col", "header"])]
    whole: bool,

    #[command(flatten)]
    written: MoveNotation,

    /// Add whether each answer is correct, and the reason
    #[arg(long)]
    details: bool,

    /// Each answer is a model's whole reply: grade its final answer
    #[arg(long)]
    reply: bool,

    /// Like --reply, but the answer is the first group of this regular expression's last match
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    reply_pattern: Option<String>,
}

impl Args {
    fn answer_format(&self) -> Result<AnswerFormat, Failure> {
        let format = AnswerFormat::new(self.written.notation);
        let Some(pattern) = &self.reply_pattern else {
            return Ok(if self.reply { format.in_reply() } else { format });
        };
        format.in_reply_matching(pattern).map_err(|error| {
            let cause = format!("--reply-pattern {}: {error}", excerpt(pattern.as_bytes()));
            let help = "put the answer in a group, as in 'Answer: (.*)'; there is no look-around";
            Failure::Usage(Message::new(cause).help(help))
        })
    }
}

pub fn run(args: Args, context: &Context) -> Result<Finish, Failure> {
    let spelling =
        Spelling { blank: args.records.blank.clone(), column_major: args.records.column_major };
    // Boards in answers are graded as they are written, so those end in that form already.
    let transposes_ends = spelling.column_major && args.written.notation != Notation::Boards;
    let job = Check {
        spelling,
        format: args.answer_format()?,
        is_text: args.records.format == Format::Text,
        has_details: args.details,
        verdicts: Verdict::ALL.iter().map(ShortLine::new).collect(),
    };
    let options = Options {
        moves: Some(args.written.notation),
        moves_col: args.moves_col,
        whole: args.whole,
        ..Options::default()
    };
    let outcome = args.records.run_with(job, options, args.answers.as_deref(), context)?;
    outcome.tally.report(&context.console, transposes_ends);
    Ok(outcome.finish())
}

struct Check {
    format: AnswerFormat,
    spelling: Spelling,
    /// Text has neither `left` nor `first_mistake`, which take more distances than a verdict does.
    is_text: bool,
    has_details: bool,
    verdicts: Vec<ShortLine>,
}

impl Job for Check {
    type Tally = Summary;

    fn schema(&self) -> Schema {
        let mut fields =
            vec![Field::words("verdict"), Field::plain("played"), Field::plain("best")];
        if !self.is_text {
            fields.extend([Field::plain("left"), Field::plain("first_mistake")]);
        }
        if self.has_details {
            fields.extend([Field::plain("correct"), Field::words("reason")]);
        }
        Schema { fields, has_moves: true, ..Schema::default() }
    }

    fn answer(
        &self,
        tablebase: &Tablebase,
        question: &Question,
        reply: &mut Answers,
        summary: &mut Summary,
    ) -> Result<(), Error> {
        let [start, goal] =
            [&question.start, &question.goal].map(|board| Board::of(board).expect("a small board"));
        let mut gathered = Gathered::default();
        gathered.push(0, &start, &goal, Some(question.moves.as_deref()), None);
        self.look_up(tablebase, &gathered.batch(), reply, summary)
    }

    fn look_up(
        &self,
        tablebase: &Tablebase,
        batch: &Batch,
        reply: &mut Answers,
        summary: &mut Summary,
    ) -> Result<(), Error> {
        if self.format.notation() != Notation::Boards || self.spelling.is_usual() {
            let answer = |row| batch.moves.get(row).unwrap_or_default();
            return self.grade(tablebase, (batch.pairs, answer, &self.format), reply, summary);
        }
        let respelt = self.spelling.respell(batch, &self.format)?;
        let answer = |row: usize| respelt.answers[row].as_bytes();
        self.grade(tablebase, (respelt.pairs()?, answer, &Notation::Boards.into()), reply, summary)
    }
}

impl Check {
    fn grade<'a>(
        &self,
        tablebase: &Tablebase,
        (pairs, answer, format): (Pairs, impl Fn(usize) -> &'a [u8] + Copy + Sync, &AnswerFormat),
        reply: &mut Answers,
        summary: &mut Summary,
    ) -> Result<(), Error> {
        let (outcome, marks): (_, Vec<_>) = if self.is_text {
            let mut replays = Vec::new();
            let outcome = tablebase.replay_many(pairs, answer, format.clone(), &mut replays);
            let marks = replays.iter().map(|&(replay, best)| {
                let Replay { reason, played, end, .. } = replay;
                Mark { verdict: replay.verdict(best), reason, played, best, end }
            });
            (outcome, marks.collect())
        } else {
            let mut grades = Vec::new();
            let outcome = tablebase.check_many(pairs, answer, format.clone(), &mut grades);
            let marks = grades.iter().map(|grade| {
                reply.columns[3].push_distance(grade.left);
                match grade.first_mistake {
                    Some(number) => reply.columns[4].push_number(number),
                    None => reply.columns[4].push(""),
                }
                let Grade { verdict, reason, played, best, end, .. } = *grade;
                Mark { verdict, reason, played, best, end }
            });
            (outcome, marks.collect())
        };
        self.write(&marks, reply.columns);
        reply.any_reachable |= marks.iter().any(|mark| mark.best.is_some());
        for (row, mark) in marks.iter().enumerate() {
            summary.count(mark);
            if !mark.reason.is_correct() {
                summary.try_other_readings(&pairs.get(row)?, answer(row), format)?;
            }
        }
        outcome
    }

    fn write(&self, marks: &[Mark], columns: &mut [output::Column]) {
        columns[0].push_short_lines(marks.iter().map(|mark| &self.verdicts[mark.verdict as usize]));
        for mark in marks {
            columns[1].push_number(mark.played);
            columns[2].push_distance(mark.best);
        }
        if let (true, [.., correct, reason]) = (self.has_details, columns) {
            for mark in marks {
                correct.push(mark.reason.is_correct());
                reason.push_bytes(mark.reason.name().bytes());
            }
        }
    }
}
