//! Reading a window's pixels.

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// A window's pixels, row by row.
pub struct Screenshot {
    pub width: i32,
    pub pixels: Vec<Rgb>,
}

impl Screenshot {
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
