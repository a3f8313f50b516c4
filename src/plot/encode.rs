//! A chart as the bytes of an SVG, a PNG or a PDF file.

use std::{io, path::Path, sync::Once};

use base64::{Engine, prelude::BASE64_STANDARD};
use plotters::{coord::Shift, prelude::*};

use super::{
    Chart,
    draw::draw,
    pen::{FONT, Pen},
};
use crate::support::{AtomicFile, Error, Result, text::visible};

/// The usual size of a PNG, at which a unit of the [`Pen`] is a pixel.
const PNG_SIZE: (u32, u32) = (1920, 1200);
const SVG_SIZE: (u32, u32) = (960, 600);

/// The least room, in units, in which labels leave space for a plot.
const LEAST_ROOM: (u32, u32) = (960, 680);

/// The size of a picture in vectors.
#[derive(Clone, Copy)]
pub(super) struct Paper {
    pub size: (u32, u32),
    /// Coordinates are whole numbers, so they are this many times finer than the size.
    pub fineness: u32,
}

/// A kind of image file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picture {
    /// Scalable vector graphics.
    Svg,
    /// A bitmap.
    Png,
    /// A page of vector graphics, with its font embedded.
    #[cfg(feature = "pdf")]
    Pdf,
}

impl Picture {
    pub(crate) fn for_path(path: &Path) -> Result<Self> {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("svg") => Ok(Self::Svg),
            Some(extension) if extension.eq_ignore_ascii_case("png") => Ok(Self::Png),
            #[cfg(feature = "pdf")]
            Some(extension) if extension.eq_ignore_ascii_case("pdf") => Ok(Self::Pdf),
            #[cfg(not(feature = "pdf"))]
            Some(extension) if extension.eq_ignore_ascii_case("pdf") => {
                Err(Error::invalid("this build lacks the feature pdf: a plot is .svg or .png"))
            }
            _ => Err(Error::invalid(format!(
                "{} has no known extension: a plot is .svg, .png or .pdf",
                path.display()
            ))),
        }
    }
}

impl Chart {
    /// Writes the picture to a file, whose extension says which kind it is.
    ///
    /// # Errors
    ///
    /// If the extension is not that of a [`Picture`], or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        AtomicFile::replace(path, &self.render(Picture::for_path(path)?)?)
    }

    /// The bytes of an image file.
    ///
    /// # Errors
    ///
    /// If the chart cannot be drawn or encoded.
    pub fn render(&self, picture: Picture) -> Result<Vec<u8>> {
        // The font is part of the binary, so the system needs none.
        static REGISTER: Once = Once::new();
        REGISTER.call_once(|| {
            let registered =
                plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular());
            assert!(registered.is_ok(), "the embedded font is valid");
        });
        let mut chart = self.clone();
        for text in [&mut chart.title, &mut chart.subtitle] {
            *text = visible(text).replace('\n', " ");
        }
        let bytes = match picture {
            Picture::Svg => chart.svg(),
            Picture::Png => chart.png(),
            #[cfg(feature = "pdf")]
            Picture::Pdf => chart.pdf(),
        };
        bytes.map_err(|error| Error::io("draw the plot", error))
    }

    fn svg(&self) -> io::Result<Vec<u8>> {
        let paper = Paper::new(self.size.unwrap_or(SVG_SIZE));
        let mut svg = String::new();
        let canvas = SVGBackend::with_string(&mut svg, paper.fine_size()).into_drawing_area();
        let pen = paper.pen(canvas, self);
        let raster = draw(self, &pen).map_err(io::Error::other)?;
        drop(pen);
        let attributes = |(width, height)| format!("width=\"{width}\" height=\"{height}\"");
        let svg = svg
            .replacen(&attributes(paper.fine_size()), &attributes(paper.size), 1)
            .replace("opacity=\"1\" ", "")
            // Smoothed edges would leave seams between the cells of a grid.
            .replacen(">\n", ">\n<style>rect{shape-rendering:crispEdges}polyline{stroke-linecap:round}</style>\n", 1);
        let Some(raster) = raster else { return Ok(svg.into_bytes()) };
        let size = raster.image_size();
        let png = encode_png(raster.resampled(size).as_flattened(), size.0 as u32, size.1 as u32)?;
        let (xs, ys) = raster.area;
        let image = format!(
            "<image x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" preserveAspectRatio=\"none\" \
             image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\" \
             href=\"data:image/png;base64,{}\"/>\n</svg>",
            xs.start,
            ys.start,
            xs.len(),
            ys.len(),
            BASE64_STANDARD.encode(png),
        );
        Ok(svg.replacen("</svg>", &image, 1).into_bytes())
    }

    /// The usual sizes keep the text legible at the width of a printed page.
    #[cfg(feature = "pdf")]
    fn pdf(&self) -> io::Result<Vec<u8>> {
        let is_squarish = self.has_equal_axes && self.x.length() < 1.5 * self.y.length();
        let usual_size = if is_squarish { (480, 440) } else { (540, 340) };
        super::pdf::encode(self, Paper::new(self.size.unwrap_or(usual_size)))
    }

    fn png(&self) -> io::Result<Vec<u8>> {
        let size = self.size.unwrap_or(PNG_SIZE);
        let width = size.0 as usize;
        let mut pixels = vec![[0; 3]; width * size.1 as usize];
        let canvas =
            BitMapBackend::with_buffer(pixels.as_flattened_mut(), size).into_drawing_area();
        let pen = Pen { canvas, zoom: zoom(size), palette: self.palette };
        let raster = draw(self, &pen).map_err(io::Error::other)?;
        drop(pen);
        if let Some(raster) = raster {
            let (xs, ys) = raster.area.clone();
            let places = ys.clone().flat_map(|y| xs.clone().map(move |x| (x as usize, y as usize)));
            for ((x, y), colour) in places.zip(raster.resampled((xs.len(), ys.len()))) {
                if let Some(pixel) = pixels.get_mut(y * width + x) {
                    *pixel = colour;
                }
            }
        }
        encode_png(pixels.as_flattened(), size.0, size.1)
    }
}

impl Paper {
    fn new(size: (u32, u32)) -> Self {
        Self { size, fineness: zoom(size).recip().ceil() as u32 }
    }

    pub fn fine_size(self) -> (u32, u32) {
        (self.size.0 * self.fineness, self.size.1 * self.fineness)
    }

    pub fn pen<B: DrawingBackend>(self, canvas: DrawingArea<B, Shift>, chart: &Chart) -> Pen<B> {
        Pen { canvas, zoom: zoom(self.size) * f64::from(self.fineness), palette: chart.palette }
    }
}

/// The pixels in a unit, for a picture of this size. A large picture is the usual one magnified. In
/// a smaller one the text keeps the size that it has in the usual SVG, for as long as there is room.
fn zoom((width, height): (u32, u32)) -> f64 {
    let to_fit = |(across, up): (u32, u32)| {
        (f64::from(width) / f64::from(across)).min(f64::from(height) / f64::from(up))
    };
    to_fit(PNG_SIZE).max(to_fit(LEAST_ROOM).min(0.5))
}

fn encode_png(rgb: &[u8], width: u32, height: u32) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    // Few colours in flat areas compress best as they are.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb)?;
    writer.finish()?;
    Ok(bytes)
}
