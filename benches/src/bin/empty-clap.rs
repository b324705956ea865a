//! The least that a command built on clap can do: the yardstick for starting up.

use clap::Parser;

#[derive(Parser)]
struct NoOptions {}

fn main() {
    NoOptions::parse();
}
