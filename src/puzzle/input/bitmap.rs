//! Pictures that are sent in place of a puzzle's text: PNG, JPEG and WebP.

use std::io::Cursor;

use image_webp::WebPDecoder;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

pub const MAX_BYTES: usize = 10 * 1024 * 1024;
const MAX_PIXELS: usize = 25_000_000;
/// What a decoder may hold at once. With the file and the shrunken copy, that stays under 150 MB.
const MAX_DECODER_BYTES: usize = 110_000_000;
/// A larger picture is shrunk to this, which is more than a phone's screen has.
const MOST_PIXELS_KEPT: usize = 4_200_000;

pub type Rgb = [u8; 3];

pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub pixels: Vec<Rgb>,
}

#[derive(Clone, Copy)]
enum Format {
    Png,
    Jpeg,
    WebP,
    /// It is known only so that it can be refused by name.
    Other(&'static str),
}

fn format_of(bytes: &[u8]) -> Option<Format> {
    let has = |at: usize, magic: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(magic));
    Some(match () {
        _ if has(0, b"\x89PNG") => Format::Png,
        _ if has(0, b"\xff\xd8\xff") => Format::Jpeg,
        _ if has(0, b"RIFF") && has(8, b"WEBP") => Format::WebP,
        _ if has(4, b"ftypavi") => Format::Other("AVIF"),
        _ if has(0, b"\0\0") && has(4, b"ftyp") => Format::Other("HEIC"),
        _ if has(0, b"GIF87a") || has(0, b"GIF89a") => Format::Other("GIF"),
        _ if has(0, b"%PDF-") => Format::Other("PDF"),
        _ => return None,
    })
}

/// Whether a file begins as a picture does.
pub fn is_picture(bytes: &[u8]) -> bool {
    format_of(bytes).is_some()
}

pub fn too_long() -> String {
    format!("The picture is larger than {} MB. Send a screenshot, or crop it.", MAX_BYTES >> 20)
}

/// The limits are checked from the file's header, before anything is decoded.
fn check_size(width: usize, height: usize, bytes_per_pixel: usize) -> Result<(), String> {
    match width.saturating_mul(height) {
        0 => Err(damaged(())),
        pixels if pixels > MAX_PIXELS => Err(format!(
            "The picture is {width} by {height}, which is more than 25 megapixels. Crop it to the board."
        )),
        pixels if pixels * bytes_per_pixel > MAX_DECODER_BYTES => Err(
            "A picture of this kind and size takes too much memory to open. Crop it, or send it as PNG.".into(),
        ),
        _ => Ok(()),
    }
}

fn damaged<E>(_cause: E) -> String {
    "The picture is damaged, or was cut short. Take the screenshot again.".to_owned()
}

impl Bitmap {
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        const WHAT_TO_SEND: &str = "Send a screenshot, as PNG, JPEG or WebP.";
        match format_of(bytes) {
            _ if bytes.len() > MAX_BYTES => Err(too_long()),
            Some(Format::Png) => Self::png(bytes),
            Some(Format::Jpeg) => Self::jpeg(bytes),
            Some(Format::WebP) => Self::webp(bytes),
            Some(Format::Other(name)) => {
                Err(format!("{name} files cannot be read. {WHAT_TO_SEND}"))
            }
            None => Err(format!("The file is not a picture. {WHAT_TO_SEND}")),
        }
    }

    fn png(bytes: &[u8]) -> Result<Self, String> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        check_size(width as usize, height as usize, 4)?;
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().ok_or_else(|| damaged(()))?];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        Ok(Self::of_samples(
            frame.width as usize,
            &samples[..frame.buffer_size()],
            frame.color_type.samples(),
        ))
    }

    fn jpeg(bytes: &[u8]) -> Result<Self, String> {
        // Unless it is strict, the decoder fills in what a file that was cut short lacks.
        let options = DecoderOptions::default().set_strict_mode(true).jpeg_set_max_scans(30);
        let options = options.set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into());
        let options = options.jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
        decoder.decode_headers().map_err(damaged)?;
        let info = decoder.info().ok_or_else(|| damaged(()))?;
        let (width, height) = (usize::from(info.width), usize::from(info.height));
        let buffers = decoder.buffers_all_coefficients() != Some(false);
        check_size(width, height, 3 + if buffers { 2 * usize::from(info.components) } else { 0 })?;
        let samples = decoder.decode().map_err(damaged)?;
        Ok(Self::of_samples(width, &samples, samples.len() / (width * height)))
    }

    fn webp(bytes: &[u8]) -> Result<Self, String> {
        let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
        decoder.set_memory_limit(MAX_BYTES);
        let (width, height) = decoder.dimensions();
        let channels = 3 + usize::from(decoder.has_alpha());
        let scratch = match (decoder.is_animated(), decoder.is_lossy(), decoder.has_alpha()) {
            (true, ..) => 14,
            (_, true, true) => 7,
            (_, true, false) => 2,
            (_, false, true) => 1,
            (_, false, false) => 4,
        };
        check_size(width as usize, height as usize, channels + scratch)?;
        let mut samples = vec![0; decoder.output_buffer_size().ok_or_else(|| damaged(()))?];
        decoder.read_image(&mut samples).map_err(damaged)?;
        Ok(Self::of_samples(width as usize, &samples, channels))
    }

    /// What is transparent lies on white.
    fn of_samples(width: usize, samples: &[u8], channels: usize) -> Self {
        let on_white = |colour: Rgb, alpha: u8| match alpha {
            u8::MAX => colour,
            _ => colour.map(|it| (255 - u16::from(255 - it) * u16::from(alpha) / 255) as u8),
        };
        let height = samples.len().checked_div(width * channels).unwrap_or(0);
        let factor = (1..).find(|by| (width / by) * (height / by) <= MOST_PIXELS_KEPT).unwrap_or(1);
        match channels {
            1 => Self::averaged(width, factor, samples.as_chunks().0, |&[grey]| [grey; 3]),
            2 => Self::averaged(width, factor, samples.as_chunks().0, |&[grey, alpha]| {
                on_white([grey; 3], alpha)
            }),
            3 => Self::averaged(width, factor, samples.as_chunks().0, |&colour| colour),
            _ => Self::averaged(width, factor, samples.as_chunks().0, |&[r, g, b, alpha]| {
                on_white([r, g, b], alpha)
            }),
        }
    }

    /// A pixel for each square of `factor` by `factor`.
    fn averaged<T>(width: usize, factor: usize, source: &[T], colour: impl Fn(&T) -> Rgb) -> Self {
        let height = source.len().checked_div(width).unwrap_or(0) / factor;
        if factor == 1 {
            return Self {
                width,
                height,
                pixels: source[..width * height].iter().map(colour).collect(),
            };
        }
        let mut pixels = Vec::with_capacity(width / factor * height);
        for rows in source.chunks_exact((width * factor).max(1)) {
            let mut sums = vec![[0_u32; 3]; width / factor];
            for row in rows.chunks_exact(width) {
                for (sum, run) in sums.iter_mut().zip(row.chunks_exact(factor)) {
                    for pixel in run.iter().map(&colour) {
                        *sum = [0, 1, 2].map(|at| sum[at] + u32::from(pixel[at]));
                    }
                }
            }
            pixels
                .extend(sums.iter().map(|sum| sum.map(|it| (it / (factor * factor) as u32) as u8)));
        }
        Self { width: width / factor, height, pixels }
    }

    pub fn shrunk(&self, factor: usize) -> Self {
        Self::averaged(self.width, factor, &self.pixels, |&colour| colour)
    }

    /// The pixel that a point lies in, or the nearest one.
    pub fn at(&self, x: f32, y: f32) -> Rgb {
        let (x, y) = ((x as usize).min(self.width - 1), (y as usize).min(self.height - 1));
        self.pixels[y * self.width + x]
    }
}

/// How bright a colour looks, from 0 to 255.
pub fn luma([r, g, b]: Rgb) -> u8 {
    ((77 * u32::from(r) + 150 * u32::from(g) + 29 * u32::from(b)) >> 8) as u8
}

/// The greatest difference in any channel.
pub fn distance(one: Rgb, other: Rgb) -> u8 {
    (0..3).map(|at| one[at].abs_diff(other[at])).max().unwrap_or(0)
}
