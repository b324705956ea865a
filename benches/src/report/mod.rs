//! The results: printed as they come, and published after a full run.

mod chart;
mod machine;
mod row;
mod units;

use std::fs;

use anyhow::{Context, Result};

pub use self::{
    chart::{Panel, Role},
    row::Row,
    units::{MIB, amount},
};
use crate::bench::{Bench, in_repository};

const PAGE: &str = "docs/performance.md";
/// As the page links to it.
const CHART: &str = "images/performance.svg";
const BEGIN: &str = "<!-- The benchmark rewrites everything from here. -->";
const END: &str = "<!-- The benchmark rewrites everything up to here. -->";

#[derive(Default)]
pub struct Report {
    sections: Vec<(&'static str, Vec<Row>)>,
    /// The rows that the page only counts.
    guards: Vec<Row>,
    panels: Vec<Panel>,
}

impl Report {
    /// Groups in a row that have one title share a section.
    pub fn begin_section(&mut self, title: &'static str) {
        if self.sections.last().is_none_or(|&(last, _)| last != title) {
            println!("\n{title}");
            self.sections.push((title, Vec::new()));
        }
    }

    pub fn add(&mut self, row: Row) {
        println!("  {row}");
        self.sections.last_mut().expect("a section has begun").1.push(row);
    }

    /// Adds a row that only guards against a slowdown. The page shows it if it misses its target.
    pub fn guard(&mut self, row: Row) {
        if row.is_met() == Some(false) {
            return self.add(row);
        }
        println!("  {row}");
        self.guards.push(row);
    }

    pub fn plot(&mut self, panel: Panel) {
        self.panels.push(panel);
    }

    pub fn tally(&self) -> String {
        let rows = self.sections.iter().flat_map(|(_, rows)| rows).chain(&self.guards);
        let verdicts: Vec<_> = rows.filter_map(Row::is_met).collect();
        let met = verdicts.iter().filter(|&&met| met).count();
        format!("Targets met: {met} of {}.", verdicts.len())
    }

    /// Rewrites the generated part of the page, and the chart.
    pub fn publish(&self, bench: &Bench) -> Result<()> {
        let page = in_repository(PAGE);
        let old = fs::read_to_string(&page)?;
        let (before, rest) =
            old.split_once(BEGIN).with_context(|| format!("{PAGE} lacks {BEGIN}"))?;
        let (_, after) = rest.split_once(END).with_context(|| format!("{PAGE} lacks {END}"))?;
        fs::write(&page, format!("{before}{BEGIN}\n\n{}\n{END}{after}", self.markdown(bench)?))?;

        let chart = page.with_file_name(CHART);
        fs::create_dir_all(chart.parent().expect("the chart is in a folder"))?;
        fs::write(chart, chart::draw(&self.panels))?;
        println!("Rewrote {PAGE} and its chart.");
        Ok(())
    }

    fn markdown(&self, bench: &Bench) -> Result<String> {
        let mut text = format!("![{}]({CHART})\n\n", chart::DESCRIPTION);
        for (topic, facts) in machine::describe(bench)? {
            text += &format!("- **{topic}:** {facts}\n");
        }
        text += &format!("\n{}\n", self.tally());
        for (title, rows) in self.sections.iter().filter(|(_, rows)| !rows.is_empty()) {
            text += &format!("\n### {title}\n\n| {} |\n", Row::HEADINGS.join(" | "));
            text += "|---|--:|---|---|---|---|\n";
            for row in rows {
                text += &format!("| {} |\n", row.columns().join(" | "));
            }
        }
        Ok(text)
    }
}
