//! Numbers as people read them.

use sokoscope_core::difficulty::Difficulty;
use sokoscope_core::itinerary::Trip;
use sokoscope_core::level::Moves;

/// `1234567` as "1,234,567".
pub fn number(value: u64) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", number(value / 1000), value % 1000),
    }
}

/// "1 push" or "2 pushes".
pub fn count(value: usize, noun: &str) -> String {
    let ending = match value {
        1 => "",
        _ if noun.ends_with("sh") || noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", number(value as u64))
}

/// "43 moves, 9 pushes".
pub fn length(moves: usize, pushes: usize) -> String {
    format!("{}, {}", count(moves, "move"), count(pushes, "push"))
}

/// "4 trips, 43 moves, 9 pushes".
pub fn size(solution: &Moves) -> String {
    let trips = count(solution.trips(), "trip");
    format!("{trips}, {}", length(solution.len(), solution.pushes()))
}

/// "medium, 28 points".
pub fn difficulty(estimate: Difficulty) -> String {
    let points = count(estimate.points() as usize, "point");
    format!("{}, {points}", estimate.grade().name())
}

/// "C4 → F2".
pub fn ends(trip: &Trip) -> String {
    format!("{} → {}", trip.from(), trip.to())
}

/// `1234567.0` as "1.2M".
pub fn short(value: f64) -> String {
    let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    let unit = units.into_iter().find(|&(size, _)| value >= size);
    let (size, suffix) = unit.unwrap_or((1.0, ""));
    format!("{}{suffix}", rounded(value / size))
}

/// "12 ms" or "3.4 s".
pub fn duration(seconds: f64) -> String {
    if seconds < 0.9995 {
        format!("{} ms", rounded(seconds * 1000.0))
    } else {
        format!("{} s", rounded(seconds))
    }
}

/// "1.5 MB".
pub fn megabytes(bytes: usize) -> String {
    format!("{} MB", rounded(bytes as f64 / f64::from(1 << 20)))
}

/// With one decimal below 100, unless that is 0.
fn rounded(value: f64) -> String {
    match (value * 10.0).round() as u64 {
        tenths if tenths < 1000 && tenths % 10 != 0 => format!("{}.{}", tenths / 10, tenths % 10),
        _ => number(value.round() as u64),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(number(1_006_075), "1,006,075");
        assert_eq!(length(1, 1200), "1 move, 1,200 pushes");
        assert_eq!(
            [0.0, 999.0, 2500.0, 1e6].map(short),
            ["0", "999", "2.5k", "1M"]
        );
        assert_eq!(
            [0.0123, 0.9999, 61.26].map(duration),
            ["12.3 ms", "1 s", "61.3 s"]
        );
        assert_eq!(megabytes(3 << 19), "1.5 MB");
    }
}
