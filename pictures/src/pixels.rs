//! A decoded picture.

use alloc::{vec, vec::Vec};
use core::{array, ops::Range};

use super::PictureError;

/// The most pixels in a picture.
pub const MAX_PIXELS: u64 = 40_000_000;
/// More pixels than a 4K screen has would only take longer to read.
const WORKING_PIXELS: u64 = 9_000_000;
/// Measuring a pitch takes time by the square of a side, which is kept to this.
const WORKING_SIDE: u32 = 8192;

/// The size to which a picture should be reduced before it is read, which is mostly its own.
pub fn working_size(width: u32, height: u32) -> Result<[u32; 2], PictureError> {
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS {
        return Err(PictureError::TooLarge { width, height });
    }
    let factor = (pixels.saturating_sub(1) / WORKING_PIXELS).isqrt() as u32 + 1;
    let factor = factor.max(width.max(height).div_ceil(WORKING_SIDE));
    Ok([width, height].map(|side| side.div_ceil(factor)))
}

/// Pixels of four bytes (red, green, blue and opacity), row by row.
pub struct Picture {
    pub(super) width: usize,
    pub(super) height: usize,
    rgba: Vec<u8>,
}

/// A rectangle of pixels: its columns, then its rows.
pub(super) type Crop = [Range<usize>; 2];

impl Picture {
    /// Clear pixels are laid on white, since the colour that they hold is anyone's guess.
    ///
    /// # Panics
    ///
    /// If `rgba` does not hold `width` by `height` pixels.
    pub fn owning(width: u32, height: u32, mut rgba: Vec<u8>) -> Self {
        let (width, height) = (width as usize, height as usize);
        assert_eq!(rgba.len(), 4 * width * height);
        if rgba.chunks_exact(4).any(|pixel| pixel[3] < u8::MAX) {
            for pixel in rgba.chunks_exact_mut(4) {
                let opacity = u16::from(pixel[3]);
                for channel in &mut pixel[..3] {
                    *channel = !((u16::from(!*channel) * opacity / 255) as u8);
                }
            }
        }
        Self {
            width,
            height,
            rgba,
        }
    }

    pub(super) fn opaque(width: usize, height: usize, rgba: Vec<u8>) -> Self {
        Self {
            width,
            height,
            rgba,
        }
    }

    /// The picture with one pixel for each square of `factor` by `factor`.
    pub(super) fn reduced(&self, factor: usize) -> Self {
        let [width, height] = [self.width, self.height].map(|side| side.div_ceil(factor.max(1)));
        let mut rgba = Vec::with_capacity(4 * width * height);
        let mut sums = vec![0_u32; 4 * self.width];
        for rows in self.rgba.chunks((4 * self.width * factor).max(1)) {
            sums.fill(0);
            for row in rows.chunks_exact(4 * self.width) {
                (sums.iter_mut().zip(row)).for_each(|(sum, &value)| *sum += u32::from(value));
            }
            for run in sums.chunks(4 * factor) {
                let share = (16 * self.width) as f32 / (rows.len() * run.len()) as f32;
                let mut total = [0; 4];
                for pixel in run.chunks_exact(4) {
                    (total.iter_mut().zip(pixel)).for_each(|(sum, value)| *sum += value);
                }
                rgba.extend(total.map(|sum| (sum as f32 * share + 0.5) as u8));
            }
        }
        Self::opaque(width, height, rgba)
    }

    /// The colour at a point, between the four pixels around it.
    #[inline]
    pub(super) fn sample(&self, [x, y]: [f32; 2]) -> [f32; 4] {
        let split = |place: f32, side: usize| {
            let place = (place - 0.5).max(0.0).min((side - 1) as f32);
            let low = place as i32;
            (
                low as usize,
                (low as usize + 1).min(side - 1),
                place - low as f32,
            )
        };
        let ((left, right, across), (top, bottom, down)) =
            (split(x, self.width), split(y, self.height));
        let pixel = |x: usize, y: usize| -> [f32; 4] {
            let bytes = &self.rgba[4 * (y * self.width + x)..][..4];
            array::from_fn(|at| f32::from(bytes[at]))
        };
        let mix = |a: [f32; 4], b: [f32; 4], share: f32| {
            array::from_fn(|at| a[at] + (b[at] - a[at]) * share)
        };
        let row = |y| mix(pixel(left, y), pixel(right, y), across);
        mix(row(top), row(bottom), down)
    }

    pub(super) fn bytes(&self) -> usize {
        self.rgba.len()
    }

    pub(super) fn whole(&self) -> Crop {
        [0..self.width, 0..self.height]
    }

    pub(super) fn row(&self, y: usize, columns: &Range<usize>) -> &[u8] {
        &self.rgba[4 * y * self.width..][4 * columns.start..4 * columns.end]
    }
}
