//! The fast paths for RLE as programs write it: two states, and nothing between the symbols but line ends.

/// A piece that one thread reads is about this long.
const PIECE_BYTES: usize = if cfg!(test) { 1 << 10 } else { 1 << 18 };
/// Longer runs of live cells are left to the slow path, which checks them against the limits.
const MAX_LIVE_RUN: u32 = 64;

/// For each byte of a short run, the highest count that it may follow. As comparisons, these are compiled into branches.
static LONGEST_BEFORE: [u8; 256] = {
    let mut longest = [0; 256];
    let mut digit = b'2';
    while digit <= b'9' {
        longest[digit as usize] = 1;
        digit += 1;
    }
    longest[b'b' as usize] = 9;
    longest[b'o' as usize] = 9;
    longest
};

/// Some whole rows.
#[derive(Default)]
pub struct Rows {
    /// A column of 64 cells, a row counted from the first of these, and those cells.
    pub words: Vec<(u32, u32, u64)>,
    pub height: i64,
    /// The live cells in runs of ten or more.
    pub long_runs: u64,
    /// In bytes.
    pub length: usize,
}

/// Takes runs of up to nine `b` or `o`, and line ends. `word` has the live cells of the 64 that `x` is in, and each
/// that is finished goes to `emit` with its column. Returns how many bytes it took.
#[inline(always)]
pub fn short_runs(bytes: &[u8], x: &mut i64, word: &mut u64, mut emit: impl FnMut(i64, u64)) -> usize {
    let mut column = *x >> 6;
    let mut bit = *x as u32 & 63;
    let mut cells_so_far = *word;
    // The length that the next cell symbol will have: more than 1 after a digit.
    let mut length = 1;
    let mut at = 0;
    for &byte in bytes {
        // Counts and states come in no predictable order, so neither is tested by a branch.
        if length <= u32::from(LONGEST_BEFORE[usize::from(byte)]) {
            let is_count = byte <= b'9';
            let run = length * u32::from(!is_count);
            let cells = ((1u64 << run) - 1) * u64::from(byte & 1);
            cells_so_far |= cells << bit;
            bit += run;
            if bit >= 64 {
                emit(column, cells_so_far);
                column += 1;
                bit -= 64;
                cells_so_far = cells >> (run - bit);
            }
            length = std::hint::select_unpredictable(is_count, u32::from(byte & 15), 1);
        } else if byte != b'\n' || length > 1 {
            break;
        }
        at += 1;
    }
    *x = column << 6 | i64::from(bit);
    *word = cells_so_far;
    // A count whose symbol has not come is left for the slow path.
    at - usize::from(length > 1)
}

/// Reads a piece for each thread, from the start of a row. It gives those before the first that is not plain.
#[cfg(not(target_arch = "wasm32"))]
pub fn read_ahead(mut bytes: &[u8]) -> Vec<Rows> {
    use rayon::prelude::*;
    let mut pieces = Vec::new();
    while bytes.len() > PIECE_BYTES && pieces.len() < 2 * rayon::current_num_threads() {
        let Some(end) = bytes[..PIECE_BYTES].iter().rposition(|&byte| byte == b'$') else { break };
        let (piece, rest) = bytes.split_at(end + 1);
        pieces.push(piece);
        bytes = rest;
    }
    let read: Vec<_> = pieces.into_par_iter().map(read_rows).collect();
    read.into_iter().map_while(|rows| rows).collect()
}

/// The web build has no threads.
#[cfg(target_arch = "wasm32")]
pub fn read_ahead(_: &[u8]) -> Vec<Rows> {
    Vec::new()
}

/// The piece ends with a `$`.
fn read_rows(piece: &[u8]) -> Option<Rows> {
    let mut rows = Rows { length: piece.len(), ..Rows::default() };
    let [mut x, mut y] = [0; 2];
    let mut word = 0;
    let mut rest = piece;
    while !rest.is_empty() {
        rest = &rest
            [short_runs(rest, &mut x, &mut word, |column, word| rows.words.push((column as u32, y as u32, word)))..];
        let (digits, after) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let count = if digits.is_empty() { 1 } else { str::from_utf8(digits).ok()?.parse::<u32>().ok()?.max(1) };
        let (symbol, after) = after.split_first()?;
        rest = after;
        let cells = match symbol {
            b'o' if count <= MAX_LIVE_RUN => u128::MAX >> (128 - count) << (x & 63),
            b'b' | b'$' => 0,
            _ => return None,
        };
        rows.long_runs += u64::from(cells.count_ones());
        word |= cells as u64;
        let end = x + i64::from(count);
        if *symbol == b'$' || end >> 6 != x >> 6 {
            rows.words.push(((x >> 6) as u32, y as u32, word));
            word = (cells >> 64) as u64;
        }
        [x, y] = if *symbol == b'$' { [0, y + i64::from(count)] } else { [end, y] };
        i32::try_from(x.max(y)).ok()?;
    }
    Some(Rows { height: y, ..rows })
}
