//! What undoes a camera: its perspective, and the slow drift of place and light that is left.

use alloc::vec::Vec;
use core::array;

use libm::expf;

use crate::grid::Grid;
use crate::pixels::Picture;
use crate::quad::Quad;

/// What drifts: the place across and down, in pixels; the log of each channel's gain; and glare,
/// in levels.
pub(super) const DRIFTS: usize = 6;
/// The terms of a cubic in two variables, less the constant.
pub(super) const TERMS: usize = 9;
/// The pixels between those at which the drift is worked out.
const STRIDE: usize = 16;

#[derive(Clone)]
pub(super) struct Lens {
    /// The part of the photo that is shown, and the size at which it is.
    view: Quad,
    size: [usize; 2],
    /// The part of that in which the drift was measured. Beyond it only its slope goes on.
    pub(super) field: Quad,
    pub(super) drifts: [[f32; TERMS]; DRIFTS],
}

impl Lens {
    /// Shows `view` at `scale` times its own size.
    pub(super) fn new(view: Quad, scale: f32) -> Self {
        let size = view
            .size()
            .map(|side| ((side * scale + 0.5) as usize).max(1));
        Self {
            view,
            size,
            field: Quad::upright([0.0; 2], size.map(|side| side as f32)),
            drifts: [[0.0; TERMS]; DRIFTS],
        }
    }

    pub(super) fn size(&self) -> [f32; 2] {
        self.size.map(|side| side as f32)
    }

    /// The pixels of the photo that it shows.
    pub(super) fn area(&self) -> f32 {
        self.view.size().iter().product()
    }

    /// The memory that what it shows takes.
    pub(super) fn bytes(&self) -> usize {
        4 * self.size[0] * self.size[1]
    }

    /// The terms at a point of what is shown.
    pub(super) fn terms(&self, point: [f32; 2]) -> [f32; TERMS] {
        let [start, _, end, _] = self.field.0;
        let share = |axis: usize| (point[axis] - start[axis]) / (end[axis] - start[axis]);
        let [across, down] = [0, 1].map(|axis| 2.0 * share(axis) - 1.0);
        let [x, y] = [across, down].map(|it| it.clamp(-1.0, 1.0));
        [
            across,
            down,
            x * x,
            x * y,
            y * y,
            x * x * x,
            x * x * y,
            x * y * y,
            y * y * y,
        ]
    }

    /// Where in the photo a point of what is shown lies, and the gains and the glare there.
    fn trace(&self, point: [f32; 2]) -> [f32; DRIFTS] {
        let terms = self.terms(point);
        let drift = (self.drifts).map(|own| own.iter().zip(terms).map(|(a, b)| a * b).sum::<f32>());
        let [x, y] =
            (self.view).at([0, 1].map(|axis| (point[axis] + drift[axis]) / self.size()[axis]));
        [
            x,
            y,
            expf(drift[2]),
            expf(drift[3]),
            expf(drift[4]),
            drift[5],
        ]
    }

    /// Where in the photo the corners of `shown` lie.
    pub(super) fn source(&self, shown: Quad) -> Quad {
        Quad(shown.0.map(|point| {
            let [x, y, ..] = self.trace(point);
            [x, y]
        }))
    }

    /// Where a rectangle of the photo is shown, as nearly as an upright grid of these counts can be.
    pub(super) fn grid(&self, quad: &Quad, counts: [usize; 2]) -> Grid {
        let size = self.size();
        let shown = |point| array::from_fn(|axis| self.view.locate(point)[axis] * size[axis]);
        Grid::within(&Quad(quad.0.map(shown)), counts)
    }

    /// The flat, evenly lit picture. What lies beyond the photo is as its rim.
    pub(super) fn show(&self, photo: &Picture) -> Picture {
        let [width, height] = self.size;
        // Leaving out pixels would turn a screen's own into moiré.
        let [across, down] = self.view.size();
        let shrink = (across / width as f32).min(down / height as f32);
        let factor = ((shrink + 0.4) as usize).max(1);
        let reduced = (factor > 1).then(|| photo.reduced(factor));
        let photo = reduced.as_ref().unwrap_or(photo);
        let knots = |y: usize| -> Vec<[f32; DRIFTS]> {
            let knot = |x: usize| self.trace([x, y].map(|at| (at * STRIDE) as f32 + 0.5));
            (0..=width.div_ceil(STRIDE)).map(knot).collect()
        };
        let between = |a: &[f32; DRIFTS], b: &[f32; DRIFTS], step: usize| -> [f32; DRIFTS] {
            array::from_fn(|at| a[at] + (b[at] - a[at]) * (step as f32 / STRIDE as f32))
        };
        let mut rgba = Vec::with_capacity(self.bytes());
        let (mut above, mut below) = (Vec::new(), knots(0));
        for y in 0..height {
            if y % STRIDE == 0 {
                above = core::mem::replace(&mut below, knots(y / STRIDE + 1));
            }
            for knot in 0..width.div_ceil(STRIDE) {
                let [left, right] =
                    [knot, knot + 1].map(|at| between(&above[at], &below[at], y % STRIDE));
                for step in 0..STRIDE.min(width - knot * STRIDE) {
                    let [x, y, red, green, blue, glare] = between(&left, &right, step);
                    let seen = photo.sample([x, y].map(|it| it / factor as f32));
                    let even = |value: f32, gain: f32| (value * gain + glare + 0.5) as u8;
                    rgba.extend([
                        even(seen[0], red),
                        even(seen[1], green),
                        even(seen[2], blue),
                        u8::MAX,
                    ]);
                }
            }
        }
        Picture::opaque(width, height, rgba)
    }
}
