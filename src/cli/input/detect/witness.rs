//! Looks for the record that best shows the columns, since the first few may be damaged.

use crate::cli::{
    failure::Message,
    input::{
        columns::{Choice, Evidence, choose},
        fields::Fields,
        options::Options,
    },
};

/// How many records are asked.
const PATIENCE: usize = 1000;

pub struct Witness {
    pub choice: Choice,
    pub values: Fields,
}

#[derive(Default)]
pub struct Search {
    /// The first record with the best evidence so far.
    pub best: Option<Witness>,
    asked: usize,
}

impl Search {
    pub fn ask(
        &mut self,
        names: &Fields,
        values: &Fields,
        options: &Options,
    ) -> Result<(), Message> {
        self.asked += 1;
        let choice = choose(names, values, options)?;
        if let Some(choice) = choice.filter(|choice| Some(choice.evidence) > self.evidence()) {
            self.best = Some(Witness { choice, values: values.clone() });
        }
        Ok(())
    }

    pub fn evidence(&self) -> Option<Evidence> {
        self.best.as_ref().map(|best| best.choice.evidence)
    }

    pub fn is_over(&self) -> bool {
        self.evidence() == Some(Evidence::Enough) || self.asked == PATIENCE
    }

    /// The best record, if it has a board.
    pub fn with_board(self) -> Option<Witness> {
        self.best.filter(|best| best.choice.evidence > Evidence::NoBoard)
    }
}
