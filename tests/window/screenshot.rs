//! Reading a window's pixels.

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// A window's pixels, row by row.
pub struct Screenshot {
    pub width: i32,
    /// All above the bottom bar, whose legend has the colours of cells.
    pub pixels: Vec<Rgb>,
    pub bottom_bar: Vec<Rgb>,
}

impl Screenshot {
    pub fn new(width: i32, pixels: &[Rgb]) -> Self {
        const BAR: Rgb = [0x16, 0x1c, 0x2e];
        let bar_rows = pixels.chunks(width as usize).rev().take_while(|row| row[2] == BAR).count();
        let (above, bar) = pixels.split_at(pixels.len() - bar_rows * width as usize);
        Self { width, pixels: above.into(), bottom_bar: bar.into() }
    }

    pub fn at(&self, (x, y): (i32, i32)) -> Rgb {
        self.pixels[(y * self.width + x) as usize]
    }

    pub fn count(&self, colour: Rgb) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == colour).count()
    }

    /// The first pixel of this colour, in reading order.
    pub fn find(&self, colour: Rgb) -> Option<(i32, i32)> {
        let index = self.pixels.iter().position(|&pixel| pixel == colour)? as i32;
        Some((index % self.width, index / self.width))
    }
}
