//! Answers a run's inputs one after another, under one header, and says what is left to say.

use std::sync::{Arc, PoisonError};

use super::Finish;
use crate::cli::{
    engine::{Input, Remarked, Run, Tally, Totals},
    failure::{Failure, Message, excerpt},
    input::{Source, unreachable_note},
    output::Layout,
};

/// What the inputs of a run come to.
#[derive(Default)]
pub struct Outcome<T> {
    pub tally: T,
    /// Good or bad.
    pub records: u64,
    /// The names of the columns that answers were read from.
    pub answer_columns: Vec<String>,
    has_faults: bool,
    /// Each with the number of its first record's input, and that record's line.
    remarks: Vec<Remarked<(usize, u64)>>,
    /// The names of the inputs so far.
    names: Vec<String>,
    /// That of the first input that had a record, which wrote the header, and that input's name.
    layout: Option<(Option<Layout>, String)>,
}

impl<T: Tally> Outcome<T> {
    pub fn of(
        run: Run<T>,
        sources: impl Iterator<Item = Result<Source, Failure>>,
    ) -> Result<Self, Failure> {
        let (run, mut outcome) = (Arc::new(run), Self::default());
        for source in sources {
            match source.and_then(|source| outcome.answer(&run, source)) {
                // Once an input is lost, so is the place in the file of answers.
                Err(Failure::Fault(message))
                    if run.options.keep_going && run.names_inputs && run.answer_file.is_none() =>
                {
                    run.console.error(message);
                    outcome.has_faults = true;
                }
                answered => answered?,
            }
        }
        if let Some(file) = &run.answer_file {
            file.lock().unwrap_or_else(PoisonError::into_inner).finish()?;
        }
        outcome.remarks.sort_by_key(|remarked| (remarked.first, remarked.remark.one));
        for remarked in &outcome.remarks {
            let (input, line) = remarked.first;
            let input = Some(&outcome.names[input][..]).filter(|_| run.names_inputs);
            run.console.note(remarked.note(input, line));
        }
        Ok(outcome)
    }

    pub fn finish(&self) -> Finish {
        if self.has_faults { Finish::WithBadRecords } else { Finish::Clean }
    }

    fn answer(&mut self, run: &Arc<Run<T>>, source: Source) -> Result<(), Failure> {
        let (name, has_bom) = (source.name.clone(), source.has_bom);
        let Some(input) = Input::open(run, source)? else { return Ok(()) };
        match &self.layout {
            None => {
                run.console.write(&input.writer().preamble(has_bom))?;
                self.layout = Some((input.writer().layout(), name.clone()));
            }
            Some((layout, _)) if *layout == input.writer().layout() => {}
            Some((_, first)) => {
                let cause = format!(
                    "{name} and {first} differ in their columns, so one CSV cannot hold both"
                );
                return Err(Message::new(cause)
                    .help("use --format jsonl, or a run for each")
                    .into());
            }
        }
        let column = input
            .dialect()
            .columns()
            .and_then(|columns| Some(columns.answer.as_ref()?.label.clone()));
        self.answer_columns.extend(column.filter(|column| !self.answer_columns.contains(column)));
        let totals = input.answer()?;

        let label = if run.names_inputs { format!("{name}: ") } else { String::new() };
        let notes = totals
            .seen
            .notes(totals.records + totals.bad_records)
            .map_err(|message| if run.names_inputs { message.about(&name) } else { message })?;
        for note in notes.into_iter().chain(unreachable_note(totals.records, totals.any_reachable))
        {
            run.console.note(format_args!("{label}{note}"));
        }
        if let Some(note) = parity_note(&totals) {
            run.console.note_if_attended(format_args!("{label}{note}"));
        }

        self.records += totals.records + totals.bad_records;
        self.has_faults |= totals.bad_records > 0;
        self.tally.absorb(totals.tally);
        for remarked in totals.remarks {
            remarked.at((self.names.len(), remarked.first)).add_to(&mut self.remarks);
        }
        self.names.push(name);
        Ok(())
    }
}

/// People who get -1 for their only board often have another goal in mind.
fn parity_note<T>(totals: &Totals<T>) -> Option<String> {
    let goal =
        totals.first_goal.as_ref().filter(|_| totals.records == 1 && !totals.any_reachable)?;
    let goal = excerpt(format!("{goal:#}").as_bytes());
    let advice =
        totals.default_goal.as_ref().map(|_| "; if you meant another goal, give it with --goal");
    Some(format!(
        "no moves lead to the goal {goal}: the two boards differ in parity, as if two tiles had been swapped{}",
        advice.unwrap_or_default()
    ))
}
