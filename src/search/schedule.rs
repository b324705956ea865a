//! Shares a search's nodes between the proof, which raises the lower bound, and the beams, which
//! lower the upper one.
//!
//! ```text
//! try the proof alone, which settles most boards
//! run a narrow beam, to see how far the proof has to go
//! while the proof is on course to get halfway there within the limit:
//!     go on with it
//! give most of what is left to wide beams, and the rest to the proof
//! ```
//!
//! A beam that finds a shortest solution also spares the proof its last pass, which is its largest.

use super::{
    budget::{Abort, Meter},
    ida::{Deepening, Tree},
    shorten::Shortest,
};
use crate::board::Move;

/// The nodes of the first try, and of the narrow beam, unless the limit is small.
const FIRST_NODES: u64 = 1 << 18;
/// While a long proof goes on, it earns a node of beams for every so many of its own.
const PROOF_PER_BEAM: u64 = 128;

/// The lower bound, and the shortest solution found. `by_rows` is called only if the first try fails.
/// A proof that `is_swift` is never far behind a beam, so it must earn even the narrow one.
pub(super) fn tighten<'a, T: Tree>(
    proof: &mut Deepening<T>,
    is_swift: bool,
    by_rows: impl FnOnce() -> Shortest<'a>,
    meter: &mut Meter,
) -> Result<(u32, Vec<Move>), Abort> {
    let first_try = FIRST_NODES * if is_swift { PROOF_PER_BEAM } else { 1 };
    if let Some(solution) = proof.run(u32::MAX, first_try.min(meter.limit / 4), meter)? {
        return Ok((proof.lower, solution));
    }
    let mut shortest = by_rows();
    let mut beam_nodes = FIRST_NODES.min(meter.left() / 8);
    shortest.shorten(proof.lower, beam_nodes, meter)?;
    while is_on_course(proof, shortest.len(), meter) {
        if meter.spent / PROOF_PER_BEAM > 2 * beam_nodes {
            beam_nodes = meter.left().min(meter.spent / PROOF_PER_BEAM);
            shortest.shorten(proof.lower, beam_nodes, meter)?;
        }
        if let Some(solution) = proof.run(shortest.len(), 2 * meter.spent + 1, meter)? {
            return Ok((proof.lower, solution));
        }
    }
    shortest.shorten(proof.lower, meter.left() - meter.left() / 8, meter)?;
    let solution = proof.run(shortest.len(), u64::MAX, meter)?;
    Ok((proof.lower, solution.unwrap_or(shortest.moves)))
}

/// The true distance may well lie below `upper`, and forecasts are rough, so this leans to the proof.
fn is_on_course<T: Tree>(proof: &Deepening<T>, upper: u32, meter: &Meter) -> bool {
    let passes = (upper.saturating_sub(proof.lower) / 2).div_ceil(2);
    passes > 0 && proof.forecast(passes) < 2.0 * meter.left() as f64
}
