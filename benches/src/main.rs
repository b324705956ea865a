//! Measures tilebase beside its peers and the physical limit. `docs/performance.md` has the method.

mod answers;
mod bench;
mod groups;
mod job;
mod pairs;
mod peers;
mod plain;
mod report;
mod spelling;
mod timing;
mod workload;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};

use crate::{
    bench::{Bench, Settings},
    groups::Group,
    report::Report,
};

/// Measures tilebase beside its peers and the physical limit.
#[derive(Parser)]
struct Options {
    /// The groups to run. With none, all of them run, and docs/performance.md is rewritten
    groups: Vec<Group>,
    #[command(flatten)]
    settings: Settings,
}

fn main() -> Result<()> {
    let Options { groups, settings } = Options::parse();
    let is_full_run = groups.is_empty() && !settings.quick;
    let groups = if groups.is_empty() { Group::value_variants() } else { &groups };

    let bench = Bench::new(settings)?;
    let mut report = Report::default();
    for group in groups {
        report.begin_section(group.title());
        group.run(&bench, &mut report).with_context(|| group.title())?;
    }
    println!("\n{}", report.tally());
    if is_full_run {
        report.publish(&bench)?;
    }
    Ok(())
}
