//! Writing very large and very small numbers.

/// A count from its logarithm: exact while it is small.
pub fn amount(log10: f64) -> String {
    if log10 < 7.0 { grouped(10f64.powf(log10).round() as u64) } else { format!("10^{log10:.1}") }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 step` or `2 steps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// A time, from the logarithm of its seconds, in a unit that suits it.
pub(super) fn duration(log10_seconds: f64) -> String {
    match in_units(log10_seconds) {
        (log10, unit) if log10 < 1.0 => format!("{:.1} {unit}", 10f64.powf(log10)),
        (log10, unit) => format!("{} {unit}", amount(log10)),
    }
}

/// An estimate of a time: one figure, or only a power of ten.
pub(super) fn rough_duration(log10_seconds: f64) -> String {
    let (log10, unit) = in_units(log10_seconds);
    if log10 >= 3.0 {
        return format!("10^{log10:.0} {unit}");
    }
    let place = 10f64.powf(log10.floor().max(0.0));
    let count = ((10f64.powf(log10) / place).round() * place).max(1.0);
    let is_plural = count > 1.0 || unit.len() <= 3;
    format!("{count} {}", if is_plural { unit } else { unit.trim_end_matches('s') })
}

/// The logarithm of a time in the largest unit that it fills.
fn in_units(log10_seconds: f64) -> (f64, &'static str) {
    const UNITS: [(f64, &str); 6] = [
        (365.25 * 86_400.0, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "min"),
        (1.0, "s"),
        (1e-3, "ms"),
    ];
    let fitting = UNITS.into_iter().find(|(size, _)| log10_seconds >= size.log10());
    let (size, unit) = fitting.unwrap_or((1e-6, "µs"));
    (log10_seconds - size.log10(), unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_for_people() {
        assert_eq!(amount(59_049f64.log10()), "59,049");
        assert_eq!(amount(f64::NEG_INFINITY), "0");
        assert_eq!(amount(44.85), "10^44.9");
        assert_eq!(duration(0.0025f64.log10()), "2.5 ms");
        assert_eq!(duration(900.0), "10^892.5 years");
    }

    #[test]
    fn an_estimate_has_no_false_precision() {
        let rough = |seconds: f64| rough_duration(seconds.log10());
        assert_eq!(rough(4_570_774.0 * 3.156e7), "10^7 years");
        assert_eq!(
            [rough(37.0 * 3.156e7), rough(4000.0), rough(0.34)],
            ["40 years", "1 hour", "300 ms"]
        );
    }
}
