//! Big integers as people type and read them.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

/// Counts are refused beyond this many bits, which keeps quadtrees within their depth limit.
pub const MAX_COUNT_BITS: usize = 2000;

/// Reads `1103`, `1,000,000`, `1e9`, `2.5e6` or `2^100`.
pub fn parse_count(text: &str) -> Result<UBig, String> {
    let text = text.trim();
    let not_a_count = || format!("\"{text}\" is not a whole number; write it like 1000, 1e9 or 2^100");
    let too_large = || format!("{text} is too large; the limit is 2^{MAX_COUNT_BITS}");
    let whole = |digits: &str| {
        let mut groups = digits.split([',', '_']);
        let well_grouped = groups.next().is_some_and(|first| !first.is_empty()) && groups.all(|group| group.len() == 3);
        let digits = digits.replace([',', '_'], "");
        if digits.len() > MAX_COUNT_BITS {
            return Err(too_large());
        }
        let valid = well_grouped && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse::<UBig>().ok().filter(|_| valid).ok_or_else(not_a_count)
    };
    let exponent = |digits: &str| {
        usize::try_from(whole(digits)?).ok().filter(|&power| power <= MAX_COUNT_BITS).ok_or_else(too_large)
    };
    let count = if let Some((base, power)) = text.split_once('^') {
        whole(base)?.pow(exponent(power)?)
    } else if let Some((mantissa, power)) = text.split_once(['e', 'E']) {
        let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let zeros = exponent(power)?.checked_sub(decimals.len()).ok_or_else(not_a_count)?;
        whole(&format!("{units}{decimals}"))? * UBig::from(10u8).pow(zeros)
    } else {
        whole(text)?
    };
    if count > UBig::ONE << MAX_COUNT_BITS { Err(too_large()) } else { Ok(count) }
}

/// Reads plain digits that Vivarium wrote. Longer numbers are beyond the plane, and slow to read.
pub fn parse_stored<T: std::str::FromStr>(digits: &str) -> Result<T, String> {
    const MAX_DIGITS: usize = 680;
    (digits.len() <= MAX_DIGITS).then(|| digits.parse().ok()).flatten().ok_or("a number in it is wrong".into())
}

/// `1,234,567`, or `1.268e30` once the digits would no longer fit a status bar.
pub fn readable(number: impl ToString) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    if digits.len() > 18 {
        return format!("{sign}{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1);
    }
    let mut grouped = String::from(sign);
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `part / whole`, for numbers that may be beyond floating point.
pub fn ratio(part: &UBig, whole: &UBig) -> f64 {
    let excess = whole.bit_len().saturating_sub(60);
    (part >> excess).to_f64().value() / (whole >> excess).to_f64().value().max(1.0)
}

/// The nearest whole number to a share of `whole`. The share is first held between 0 and 1.
pub fn share_of(whole: &UBig, share: f64) -> UBig {
    const BITS: usize = 40;
    (whole * (share.clamp(0.0, 1.0) * (1u64 << BITS) as f64) as u64 + (1u64 << (BITS - 1))) >> BITS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_in_every_notation() {
        for (text, count) in [("0", 0u64), (" 1,000 ", 1000), ("1e9", 1_000_000_000), ("2.5E3", 2500), ("2^10", 1024)] {
            assert_eq!(parse_count(text), Ok(count.into()), "{text}");
        }
    }

    #[test]
    fn fractions_negatives_and_giants_are_refused() {
        for text in ["", "-1", "1.5", "1,5", "1.25e1", "2^", "ten", "2^2001", "9e99999999999999999999"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn long_numbers_are_grouped_then_shortened() {
        assert_eq!(readable(-1_234_567), "-1,234,567");
        assert_eq!(readable(999), "999");
        assert_eq!(readable(UBig::ONE << 100), "1.267e30");
    }
}
