//! Statistics of a list of numbers.

/// The mean, minimum, maximum and standard deviation; all zero for an empty list.
pub(super) fn moments(values: &[f64]) -> [f64; 4] {
    if values.is_empty() {
        return [0.0; 4];
    }
    let (mut sum, mut least, mut most) = (0.0, f64::INFINITY, f64::NEG_INFINITY);
    for &value in values {
        sum += value;
        least = if value < least { value } else { least };
        most = if value > most { value } else { most };
    }
    // A constant list must have no spread at all, or scaling over a pool would magnify its
    // rounding.
    if least == most {
        return [least, least, least, 0.0];
    }
    let mean = sum / values.len() as f64;
    let squares: f64 = values
        .iter()
        .map(|value| (value - mean) * (value - mean))
        .sum();
    [mean, least, most, (squares / values.len() as f64).sqrt()]
}

/// The [`moments`] and the median.
pub(super) fn summary(mut values: Vec<f64>) -> [f64; 5] {
    let [mean, least, most, spread] = moments(&values);
    let median = if least == most {
        least
    } else {
        median(&mut values)
    };
    [mean, least, most, spread, median]
}

fn median(values: &mut [f64]) -> f64 {
    let even = values.len().is_multiple_of(2);
    let (below, &mut upper, _) = values.select_nth_unstable_by(values.len() / 2, f64::total_cmp);
    let lower = if even {
        below.iter().copied().fold(f64::NEG_INFINITY, f64::max)
    } else {
        upper
    };
    lower.midpoint(upper)
}

/// Divides `values` by their largest magnitude. Returns that, and their dynamism: the decimal
/// logarithm of its ratio to the smallest magnitude above zero. All zeros give 1 and 0.
pub(super) fn normalize(values: &mut [f64]) -> (f64, f64) {
    let (mut smallest, mut largest) = (f64::INFINITY, 0.0);
    for magnitude in values
        .iter()
        .map(|value| value.abs())
        .filter(|&magnitude| magnitude > 0.0)
    {
        smallest = if magnitude < smallest {
            magnitude
        } else {
            smallest
        };
        largest = if magnitude > largest {
            magnitude
        } else {
            largest
        };
    }
    let scale = if largest > 0.0 { largest } else { 1.0 };
    if scale != 1.0 {
        values.iter_mut().for_each(|value| *value /= scale);
    }
    (
        scale,
        if smallest < largest {
            libm::log10(largest) - libm::log10(smallest)
        } else {
            0.0
        },
    )
}

pub(super) fn signed_log(value: f64) -> f64 {
    libm::log10(1.0 + value.abs()).copysign(value)
}

pub(super) fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// The share of `values` that are not zero.
pub(super) fn density(values: &[f64]) -> f64 {
    share(
        values.iter().filter(|&&value| value != 0.0).count(),
        values.len(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_is_mean_minimum_maximum_spread_and_median() {
        assert_eq!(
            summary(vec![9.0, 2.0, 4.0, 4.0, 5.0, 5.0, 7.0, 4.0]),
            [5.0, 2.0, 9.0, 2.0, 4.5]
        );
        assert_eq!(summary(vec![7.0, 1.0, 2.0])[4], 2.0);
        assert_eq!(summary(vec![0.1; 3]), [0.1, 0.1, 0.1, 0.0, 0.1]);
        assert_eq!(summary(Vec::new()), [0.0; 5]);
    }

    #[test]
    fn normalizing_reports_the_scale_and_the_dynamism() {
        let mut values = [0.0, -1000.0, 10.0];
        assert_eq!(normalize(&mut values), (1000.0, 2.0));
        assert_eq!(values, [0.0, -1.0, 0.01]);
        assert_eq!(normalize(&mut [0.0]), (1.0, 0.0));
    }
}
