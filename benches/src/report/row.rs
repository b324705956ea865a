//! One figure, with its yardstick and its target.

use std::fmt;

use super::units::{self, significant};

pub struct Row {
    work: String,
    quantity: Quantity,
    figure: f64,
    yardstick: Option<(String, f64)>,
    target: Option<Target>,
}

#[derive(Clone, Copy)]
enum Quantity {
    Time,
    Memory,
    Moves,
}

#[derive(Clone, Copy)]
enum Target {
    AtMostTimes(f64),
    FasterBy(f64),
    Under(f64),
}

impl Row {
    pub const HEADINGS: [&str; 6] = ["work", "tilebase", "yardstick", "ratio", "target", "result"];

    pub fn time(work: impl Into<String>, seconds: f64) -> Self {
        Self::new(work.into(), Quantity::Time, seconds)
    }

    pub fn memory(work: impl Into<String>, bytes: f64) -> Self {
        Self::new(work.into(), Quantity::Memory, bytes)
    }

    pub fn moves(work: impl Into<String>, moves: f64) -> Self {
        Self::new(work.into(), Quantity::Moves, moves)
    }

    fn new(work: String, quantity: Quantity, figure: f64) -> Self {
        Self { work, quantity, figure, yardstick: None, target: None }
    }

    pub fn against(self, yardstick: impl Into<String>, figure: f64) -> Self {
        Self { yardstick: Some((yardstick.into(), figure)), ..self }
    }

    /// The figure should be at most this many times the yardstick.
    pub fn at_most(self, times: f64) -> Self {
        Self { target: Some(Target::AtMostTimes(times)), ..self }
    }

    /// The yardstick should take at least this many times as long.
    pub fn faster_by(self, times: f64) -> Self {
        Self { target: Some(Target::FasterBy(times)), ..self }
    }

    /// The figure itself should stay under a limit.
    pub fn under(self, limit: f64) -> Self {
        Self { target: Some(Target::Under(limit)), ..self }
    }

    /// `None` if there is no target.
    pub fn is_met(&self) -> Option<bool> {
        self.target.map(|target| match target {
            Target::AtMostTimes(times) => self.cost().is_some_and(|cost| cost <= times),
            Target::FasterBy(times) => self.cost().is_some_and(|cost| cost.recip() >= times),
            Target::Under(limit) => self.figure < limit,
        })
    }

    pub fn columns(&self) -> [String; 6] {
        let show = match self.quantity {
            Quantity::Time => units::time,
            Quantity::Memory => units::memory,
            Quantity::Moves => units::moves,
        };
        let yardstick = self.yardstick.as_ref();
        let target = self.target.map(|target| match target {
            Target::AtMostTimes(times) => format!("at most {times}×"),
            Target::FasterBy(times) => format!("at least {times}×"),
            Target::Under(limit) => format!("under {}", show(limit)),
        });
        [
            Some(self.work.clone()),
            Some(show(self.figure)),
            yardstick.map(|(name, figure)| format!("{name}: {}", show(*figure))),
            self.cost().map(|cost| self.ratio(cost)),
            target,
            self.is_met().map(|met| if met { "met" } else { "**missed**" }.into()),
        ]
        .map(Option::unwrap_or_default)
    }

    /// The figure as a multiple of the yardstick.
    fn cost(&self) -> Option<f64> {
        self.yardstick.as_ref().map(|(_, yardstick)| self.figure / yardstick)
    }

    /// Worded the same way round as the target.
    fn ratio(&self, cost: f64) -> String {
        let as_speed =
            self.target.map_or(cost < 1.0, |target| matches!(target, Target::FasterBy(_)));
        match self.quantity {
            Quantity::Time if as_speed => format!("{}× as fast", significant(cost.recip())),
            Quantity::Time | Quantity::Moves => format!("{}× as long", significant(cost)),
            Quantity::Memory => format!("{}× as much", significant(cost)),
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [work, figure, yardstick, ratio, target, verdict] = self.columns();
        let line =
            format!("{work:60} {figure:>9}  {yardstick:40} {ratio:18} {target:15} {verdict}");
        f.write_str(line.trim_end())
    }
}
