//! The subcommands, one a file.

pub mod check;
pub mod generate;
pub mod hint;
pub mod info;
mod inputs;
pub mod manual;
mod moves;
mod options;
mod proof;
pub mod query;
mod records;
pub mod sample;
pub mod solve;
pub mod verify;

pub use records::is_record_with_dash;

use super::{console::Console, engine::Tuning};

/// What a subcommand runs in.
pub struct Context {
    pub console: Console,
    pub tuning: Tuning,
}

/// How a subcommand that ran to its end went.
#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Clean,
    /// `--keep-going` passed over some.
    WithBadRecords,
}
