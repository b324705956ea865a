//! Medians of interleaved runs. Times are seconds throughout.

use std::time::Instant;

use anyhow::Result;

/// Does its work once and gives the time, so that it can leave its preparations out.
pub type Contender<'a> = &'a mut dyn FnMut() -> Result<f64>;

/// The median time of each contender. They take turns, so a slow spell of the machine hits them
/// alike, and a different one opens each round.
pub fn medians<const N: usize>(rounds: usize, contenders: [Contender; N]) -> Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for round in 0..rounds {
        for turn in (0..N).map(|place| (round + place) % N) {
            times[turn].push(contenders[turn]()?);
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }))
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    let result = work();
    (result, began.elapsed().as_secs_f64())
}

pub fn time(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let (outcome, seconds) = timed(work);
    outcome.map(|()| seconds)
}
