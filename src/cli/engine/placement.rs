//! Spreads new threads over the cores at once.
//!
//! Linux may start a thread on its parent's core and move it only after several milliseconds, which
//! is a large part of a bulk run. So each thread hops to a core of its own, and is then free again.

#[cfg(target_os = "linux")]
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// The core that the threads were started from.
#[derive(Clone, Copy)]
pub struct HomeCore(#[cfg(target_os = "linux")] usize);

#[cfg(target_os = "linux")]
impl HomeCore {
    pub fn here() -> Self {
        Self(sched_getcpu())
    }

    /// Moves the calling thread to the core for its `id`. The home core comes last, since other new
    /// threads may be waiting there. A refusal only costs time.
    pub fn leave(self, id: usize) {
        let Ok(allowed) = sched_getaffinity(None) else { return };
        let cores = (self.0 + 1..CpuSet::MAX_CPU)
            .chain(0..=self.0)
            .filter(|&core| core < CpuSet::MAX_CPU && allowed.is_set(core));
        if let Some(core) = cores.cycle().nth(id) {
            let mut only = CpuSet::new();
            only.set(core);
            let _ = sched_setaffinity(None, &only).and_then(|()| sched_setaffinity(None, &allowed));
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl HomeCore {
    pub fn here() -> Self {
        Self()
    }

    pub fn leave(self, _: usize) {}
}
