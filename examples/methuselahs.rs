//! Finds the longest-lived pattern that fits in 3 x 3 cells.

use vivarium::{Error, Universe};

fn main() -> Result<(), Error> {
    let mut record = (0.into(), Vec::new());
    for bits in 1..512 {
        let cells = (0..9).filter(|index| bits >> index & 1 == 1).map(|index| (index % 3, index / 3));
        let start = Universe::new(cells, "B3/S23")?;
        if let Some(ash) = start.fate(5000)?
            && ash.generation() > record.0
        {
            record = (ash.generation(), start.write("best.rle")?);
        }
    }
    println!("This settles at generation {}:\n{}", record.0, String::from_utf8_lossy(&record.1));
    Ok(())
}
