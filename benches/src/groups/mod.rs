//! The measurements, in groups that can be run one by one.

mod any_size;
mod batches;
mod bindings;
mod fifteen;
mod generate;
mod growth;
mod large;
mod lookup;
mod refusal;
mod solve;
mod startup;
mod text;
mod twenty_four;

use anyhow::Result;
use clap::ValueEnum;

use crate::{bench::Bench, report::Report};

#[derive(Clone, Copy, ValueEnum)]
pub enum Group {
    Compact,
    Spellings,
    Pipe,
    Records,
    Jobs,
    TwelveCells,
    Irregular,
    Growth,
    Refusal,
    Startup,
    #[value(name = "generate-3x4")]
    Generate3x4,
    #[value(name = "generate-2x6")]
    Generate2x6,
    Verify,
    Sample,
    Lookup,
    Large,
    Solve,
    Fifteen,
    TwentyFour,
    AnySize,
    Python,
    PythonBatches,
    C,
}

impl Group {
    pub fn title(self) -> &'static str {
        match self {
            Self::Compact
            | Self::Spellings
            | Self::Pipe
            | Self::Records
            | Self::Jobs
            | Self::TwelveCells
            | Self::Irregular
            | Self::Growth
            | Self::Refusal => "Files of 10 million records",
            Self::Startup | Self::Generate3x4 | Self::Generate2x6 | Self::Verify | Self::Sample => {
                "Other commands"
            }
            Self::Lookup | Self::Large | Self::Solve => "The library, on one core",
            Self::Fifteen => "The 15-puzzle",
            Self::TwentyFour => "The 24-puzzle",
            Self::AnySize => "Any size, with no table",
            Self::Python | Self::PythonBatches | Self::C => "Python and C",
        }
    }

    pub fn run(self, bench: &Bench, report: &mut Report) -> Result<()> {
        let measure = match self {
            Self::Compact => text::compact,
            Self::Spellings => text::spellings,
            Self::Pipe => text::pipe,
            Self::Records => text::records,
            Self::Jobs => text::jobs,
            Self::TwelveCells => text::twelve_cells,
            Self::Irregular => text::irregular,
            Self::Growth => growth::awkward_inputs,
            Self::Refusal => refusal::endless_input,
            Self::Startup => startup::one_query,
            Self::Lookup => lookup::eight_puzzle,
            Self::Large => large::lookups,
            Self::Solve => solve::solutions_and_hints,
            Self::Generate3x4 => generate::three_by_four,
            Self::Generate2x6 => generate::two_by_six,
            Self::Verify => large::verify,
            Self::Sample => large::sample_all,
            Self::Fifteen => fifteen::puzzle,
            Self::TwentyFour => twenty_four::puzzle,
            Self::AnySize => any_size::searches,
            Self::Python => bindings::python,
            Self::PythonBatches => batches::python,
            Self::C => bindings::c,
        };
        measure(bench, report)
    }
}
