//! Numbers as people read them.

pub const MIB: f64 = (1 << 20) as f64;

/// Three significant digits, or all the whole ones if there are more.
pub fn significant(number: f64) -> String {
    let decimals = [99.95, 9.995].into_iter().filter(|&bound| number.abs() < bound).count();
    format!("{number:.decimals$}")
}

pub fn time(seconds: f64) -> String {
    scaled(seconds, &[(1e-9, " ns"), (1e-6, " µs"), (1e-3, " ms"), (1.0, " s")], significant)
}

pub fn memory(bytes: f64) -> String {
    format!("{} MiB", significant(bytes / MIB))
}

pub fn moves(moves: f64) -> String {
    format!("{} moves", significant(moves))
}

const MAGNITUDES: [(f64, &str); 4] =
    [(1.0, ""), (1e3, " thousand"), (1e6, " million"), (1e9, " billion")];

/// An exact count.
pub fn amount(count: usize) -> String {
    scaled(count as f64, &MAGNITUDES, |number| number.to_string())
}

/// How many fit in a second, if each takes this long.
pub fn rate(seconds_each: f64) -> String {
    scaled(seconds_each.recip(), &MAGNITUDES, significant)
}

/// In the largest of the rising `units` that the number reaches.
fn scaled(number: f64, units: &[(f64, &str)], digits: fn(f64) -> String) -> String {
    let (scale, unit) =
        units.iter().rfind(|(scale, _)| number.abs() >= *scale).unwrap_or(&units[0]);
    digits(number / scale) + unit
}
