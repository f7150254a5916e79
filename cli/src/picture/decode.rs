//! From a picture's file to its pixels: all of them, or a refusal.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};
use sokoscope_pictures::{PictureError, working_size};
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

const DAMAGED: &str = "the picture is damaged or cut short";
/// What a PNG's colour profile and texts may unpack to. They are not used, and a larger profile is
/// passed over.
const METADATA_BYTES: u64 = 4 << 20;

/// Whether `bytes` are a picture. A text may start as a BMP does, but has no NUL.
pub fn is_picture(bytes: &[u8]) -> bool {
    let is_heif = bytes.starts_with(&[0, 0]) && bytes.get(4..8) == Some(b"ftyp");
    is_heif || image::guess_format(bytes).is_ok() && bytes.contains(&0)
}

/// The picture upright and at its working size, if that can be had within `memory`. Of an
/// animation it is the first frame. The number is its share of the size in the file.
pub fn pixels(bytes: &[u8], memory: usize) -> Result<(RgbaImage, f32)> {
    let format = image::guess_format(bytes).ok();
    let format = format
        .filter(ImageFormat::reading_enabled)
        .context("pictures are read as PNG, JPEG, GIF, WebP or BMP: save this one as a PNG")?;
    let limits = |bytes| {
        let mut limits = image::Limits::default();
        limits.max_alloc = Some(bytes);
        limits
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits(METADATA_BYTES + 2 * bytes.len() as u64));
    let mut decoder = reader.into_decoder().map_err(fault)?;
    let size = decoder.dimensions();
    let [width, height] = working_size(size.0, size.1)?;

    // Beside the decoded pixels: their copy in RGBA, and for the other formats the coefficients
    // or the frame from which they are made.
    let is_plain = matches!(format, ImageFormat::Png | ImageFormat::Bmp);
    let further = u64::from(size.0) * u64::from(size.1) * if is_plain { 4 } else { 8 };
    let needed = decoder.total_bytes() + further;
    ensure!(needed <= memory as u64, PictureError::OutOfMemory);
    decoder.set_limits(limits(memory as u64)).map_err(fault)?;

    let orientation = decoder.orientation().map_err(fault)?;
    let mut image = match format {
        ImageFormat::Jpeg => whole_jpeg(bytes, size).context(DAMAGED)?,
        _ => DynamicImage::from_decoder(decoder).map_err(fault)?,
    };
    if (width, height) != size {
        image = image::imageops::thumbnail(&image.into_rgba8(), width, height).into();
    }
    image.apply_orientation(orientation);
    Ok((image.into_rgba8(), width as f32 / size.0 as f32))
}

fn fault(error: ImageError) -> anyhow::Error {
    match error {
        ImageError::Limits(_) => PictureError::OutOfMemory.into(),
        ImageError::Unsupported(_) => {
            anyhow::Error::new(error).context("save this picture as a PNG")
        }
        _ => anyhow::Error::new(error).context(DAMAGED),
    }
}

/// `image` runs this decoder leniently, and it then paints what is missing grey.
fn whole_jpeg(bytes: &[u8], (width, height): (u32, u32)) -> Result<DynamicImage> {
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let rgb = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options).decode()?;
    let image = image::RgbImage::from_raw(width, height, rgb).context("pixels are missing")?;
    Ok(image.into())
}
