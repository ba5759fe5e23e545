//! A finished picture.

/// Pixels as `0x00RRGGBB`, row by row from the top.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// Width and height.
    pub size: [u32; 2],
    /// One for each place.
    pub pixels: Vec<u32>,
}

impl Picture {
    /// The bytes of a PNG file.
    pub fn to_png(&self) -> anyhow::Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        let colours =
            self.pixels.iter().flat_map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8));
        encoder.write_header()?.write_image_data(&colours.collect::<Vec<_>>())?;
        Ok(file)
    }
}
