//! A child's own memory, as Linux accounts for it.
//!
//! `getrusage` will not do: its peak survives `exec`, so a child would report the benchmark's.

use std::{fs, thread, time::Duration};

use anyhow::{Context, Result};

const POLL_INTERVAL: Duration = Duration::from_micros(200);

/// Bytes, or `None` for a program that ended before the first look.
#[derive(Clone, Copy, Default)]
pub struct PeakMemory {
    resident: Option<f64>,
    anonymous: Option<f64>,
}

impl PeakMemory {
    /// Returns when the process has ended. It must not be waited for until then.
    pub(super) fn watch(process: u32) -> Result<Self> {
        let own_status = fs::read_to_string("/proc/self/status")?;
        let mut peak = Self::default();
        loop {
            let status = fs::read_to_string(format!("/proc/{process}/status"))?;
            let (Some(resident), Some(anonymous)) =
                (bytes(&status, "VmHWM:"), bytes(&status, "RssAnon:"))
            else {
                return Ok(peak);
            };
            // Until `exec` has renamed the child, the figures may still be the benchmark's.
            if field(&status, "Name:") != field(&own_status, "Name:") {
                peak.resident = Some(resident);
                peak.anonymous = Some(peak.anonymous.unwrap_or(0.0).max(anonymous));
            }
            thread::sleep(POLL_INTERVAL);
        }
    }

    /// Everything that was in RAM at once, mapped files included.
    pub fn resident(self) -> Result<f64> {
        self.resident.context(ENDED_TOO_SOON)
    }

    /// The part that no file backs: heap and stacks.
    pub fn anonymous(self) -> Result<f64> {
        self.anonymous.context(ENDED_TOO_SOON)
    }
}

const ENDED_TOO_SOON: &str = "the program ended before its memory could be read";

fn field<'a>(status: &'a str, name: &str) -> Option<&'a str> {
    status.lines().find_map(|line| line.strip_prefix(name)).map(str::trim)
}

fn bytes(status: &str, name: &str) -> Option<f64> {
    let kibibytes: f64 = field(status, name)?.strip_suffix(" kB")?.parse().ok()?;
    Some(kibibytes * 1024.0)
}
