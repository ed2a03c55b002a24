//! Big integers as people type and read them.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

/// Counts are refused beyond this many bits, which keeps quadtrees within their depth limit.
pub const MAX_COUNT_BITS: usize = 2000;

/// Why some text is not a number that Vivarium takes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("\"{0}\" is not a whole number; write it like 1000, 1e9 or 2^100")]
    NotWhole(String),
    #[error("{0} is too large; the limit is 2^{MAX_COUNT_BITS}")]
    TooLarge(String),
    #[error("\"{0}\" is not a number; write it like 12, 0.5 or 1e3")]
    NotDecimal(String),
    /// In something that Vivarium stored.
    #[error("a number in it is wrong")]
    Damaged,
}

/// Reads `1103`, `1,000,000`, `1e9`, `2.5e6` or `2^100`.
pub fn parse_count(text: &str) -> Result<UBig, NumberError> {
    let text = text.trim();
    let count = if let Some((base, power)) = text.split_once('^') {
        parse_whole(base, text)?.pow(parse_exponent(power, text)?)
    } else if let Some((mantissa, power)) = text.split_once(['e', 'E']) {
        parse_scaled(mantissa, parse_exponent(power, text)?, text)?
    } else {
        parse_whole(text, text)?
    };
    if count > UBig::ONE << MAX_COUNT_BITS {
        return Err(NumberError::TooLarge(text.into()));
    }
    Ok(count)
}

/// Reads all that [`parse_count`] does, and also `0.5`, `1,000.25` or `5e-1`.
pub fn parse_decimal(text: &str) -> Result<f64, NumberError> {
    let text = text.trim();
    if let Ok(count) = parse_count(text) {
        return Ok(count.to_f64().value());
    }
    let (units, rest) = text.split_at(text.find(['.', 'e', 'E']).unwrap_or(text.len()));
    let is_well_grouped = units.is_empty() || parse_whole(units, text).is_ok();
    let number = format!("{}{rest}", units.replace([',', '_'], "")).parse().ok().filter(|_| is_well_grouped);
    number.ok_or_else(|| NumberError::NotDecimal(text.into()))
}

/// Reads a number that may have decimals, times `10^power`.
fn parse_scaled(mantissa: &str, power: usize, text: &str) -> Result<UBig, NumberError> {
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let units = if units.is_empty() && !decimals.is_empty() { "0" } else { units };
    let decimals = decimals.trim_end_matches('0');
    if decimals.len() > power || !decimals.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NumberError::NotWhole(text.into()));
    }
    let fraction = if decimals.is_empty() { UBig::ZERO } else { parse_whole(decimals, text)? };
    let ten = UBig::from(10u8);
    Ok(parse_whole(units, text)? * ten.pow(power) + fraction * ten.pow(power - decimals.len()))
}

/// Reads digits that may be grouped in threes. An error quotes `text`, of which they are part.
fn parse_whole(digits: &str, text: &str) -> Result<UBig, NumberError> {
    let mut groups = digits.split([',', '_']);
    let is_well_grouped = groups.next().is_some_and(|first| !first.is_empty()) && groups.all(|group| group.len() == 3);
    let digits = digits.replace([',', '_'], "");
    if digits.len() > MAX_COUNT_BITS {
        return Err(NumberError::TooLarge(text.into()));
    }
    if !is_well_grouped || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NumberError::NotWhole(text.into()));
    }
    digits.parse().map_err(|_| NumberError::NotWhole(text.into()))
}

fn parse_exponent(digits: &str, text: &str) -> Result<usize, NumberError> {
    match usize::try_from(parse_whole(digits, text)?) {
        Ok(power) if power <= MAX_COUNT_BITS => Ok(power),
        _ => Err(NumberError::TooLarge(text.into())),
    }
}

/// Reads plain digits that Vivarium wrote. Longer numbers are beyond the plane, and slow to read.
pub fn parse_stored<T: std::str::FromStr>(digits: &str) -> Result<T, NumberError> {
    const MAX_DIGITS: usize = 680;
    if digits.len() > MAX_DIGITS {
        return Err(NumberError::Damaged);
    }
    digits.parse().map_err(|_| NumberError::Damaged)
}

/// `1,234,567`, or `1.267e30` once the digits would no longer be read at a glance.
pub fn readable(number: impl ToString) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    if digits.len() > 18 {
        return scientific(&text);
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

/// `1.267e30`: the first four digits of a whole number, and its power of ten.
pub fn scientific(number: impl ToString) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    format!("{sign}{}.{:0<3.3}e{}", &digits[..1], &digits[1..], digits.len() - 1)
}

/// Truncates to `most` characters with an ellipsis. A number is dropped whole, since part of one reads as another.
pub fn shortened(text: &str, most: usize) -> String {
    let Some((mut end, _)) = text.char_indices().nth(most) else { return text.into() };
    let is_digit = |character: char| character.is_ascii_digit();
    let joiners = [',', '.', ':', '/', '^', 'e'];
    let goes_on = |end: usize| text[end..].trim_start_matches(joiners).starts_with(is_digit);
    while goes_on(end) && text[..end].trim_end_matches(joiners).ends_with(is_digit) {
        end -= 1;
    }
    format!("{}…", &text[..end])
}

/// `part / whole`, for numbers that may be beyond floating point.
pub fn ratio(part: &UBig, whole: &UBig) -> f64 {
    let excess = whole.bit_len().saturating_sub(60);
    (part >> excess).to_f64().value() / (whole >> excess).to_f64().value().max(1.0)
}

/// The nearest whole number to a share of `whole`. The share is first clamped between 0 and 1.
pub fn share_of(whole: &UBig, share: f64) -> UBig {
    const BITS: usize = 40;
    let fixed_point = (share.clamp(0.0, 1.0) * (1u64 << BITS) as f64) as u64;
    let half = 1u64 << (BITS - 1);
    (whole * fixed_point + half) >> BITS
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
    fn decimals_are_read_apart_from_the_groups_before_them() {
        for (text, count) in [("1.50e1", 15u64), ("2.000e0", 2), ("1,000.5e3", 1_000_500), (".5e1", 5), ("1.05e2", 105)]
        {
            assert_eq!(parse_count(text), Ok(count.into()), "{text}");
        }
        for text in ["1,0.00e3", "1.,000e4", ".e1", "e1"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn fractions_negatives_and_giants_are_refused() {
        for text in ["", "-1", "1.5", "1,5", "1.25e1", "2^", "ten", "2^2001", "9e99999999999999999999"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn decimals_are_read_in_every_notation_too() {
        for (text, number) in [("1,000", 1000.0), ("2^5", 32.0), (" .5", 0.5), ("1,000.25", 1000.25), ("5e-1", 0.5)] {
            assert_eq!(parse_decimal(text), Ok(number), "{text}");
        }
        for text in ["", ".", "0,5", "1.000,5", "-1", "inf", "NaN", "1 000", "2^"] {
            assert!(parse_decimal(text).is_err(), "{text}");
        }
    }

    #[test]
    fn text_is_never_shortened_within_a_number() {
        for number in ["243", "1,103", "1.267e30", "2^100", "31/240"] {
            let text = format!("été {number} on");
            for most in 4..4 + number.len() {
                assert_eq!(shortened(&text, most), "été …");
            }
            assert_eq!(shortened(&text, 4 + number.len()), format!("été {number}…"));
        }
        assert_eq!([shortened("glider", 3), shortened("glider", 6)], ["gli…", "glider"]);
    }

    #[test]
    fn long_numbers_are_grouped_then_shortened() {
        assert_eq!(readable(-1_234_567), "-1,234,567");
        assert_eq!(readable(999), "999");
        assert_eq!(readable(UBig::ONE << 100), "1.267e30");
    }
}
