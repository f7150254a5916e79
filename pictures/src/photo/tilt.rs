//! Finds how a photographed screen is turned and foreshortened.
//!
//! A board's edges, and those of its window and screen, lie on two fans of lines. Seen along the
//! right fan they pile up in a few places, and along any other they spread out.

use alloc::{vec, vec::Vec};
use core::f32::consts::{FRAC_PI_2, PI};

use libm::{atan2f, cosf, sincosf, sqrtf};

use crate::pixels::Picture;
use crate::quad::Quad;

/// The longer side at which edges are found.
const SIDE: usize = 1000;
/// A weaker gradient is noise, and a stronger one says no more.
const FAINT: f32 = 12.0;
const STRONG: f32 = 80.0;
/// How far an edge may run from the board's direction and belong to its fan, as a cosine.
const ALONG: f32 = 0.92;
/// The most edges of a fan that are used: in the first search, and in refining it.
const FEW_EDGES: usize = 2500;
const MANY_EDGES: usize = 12_000;
/// The steps of the first search in slant and in spread, and how many are taken to each side.
const STEPS: [f32; 2] = [0.012, 0.03];
const REACH: [i32; 2] = [14, 11];
/// The fans of that search that are refined, and how often the steps are halved for it.
const STARTS: usize = 3;
const HALVINGS: usize = 6;
/// How far beyond the picture's own size the flat view may reach.
const WIDEST: f32 = 1.15;

/// A point on an edge, from the picture's middle and in halves of its longer side.
#[derive(Clone, Copy)]
struct Edge {
    place: [f32; 2],
    /// The direction across it, of length 1.
    normal: [f32; 2],
    weight: f32,
}

/// Lines that meet in one point: the slant of the middle one, and how fast they spread.
type Fan = [f32; 2];

pub(super) struct Tilt {
    /// A rectangle of the screen that holds about all that the picture shows.
    pub(super) view: Quad,
    /// How well its edges pile up as it stands, as a share of how well they can. It is about 1 for
    /// a screenshot.
    pub(super) uprightness: f32,
}

/// The most memory that finding it takes.
pub(super) fn bytes(picture: &Picture) -> usize {
    4 * picture.bytes().min(4 * SIDE * SIDE)
}

pub(super) fn tilt(picture: &Picture) -> Tilt {
    let longer = picture.width.max(picture.height);
    let small = picture.reduced(longer.div_ceil(SIDE));
    let pixel = 2.0 / small.width.max(small.height) as f32;
    let edges = edges(&small, pixel);
    let angle = direction(&edges);
    let turned = fans(&edges, angle);
    let [(upright, across), (level, down)] = turned.map(|edges| best_fan(&edges, pixel));
    let as_it_stands = fans(&edges, 0.0).map(|edges| piling(&edges, [0.0; 2], pixel));

    let (sine, cosine) = sincosf(angle);
    let [width, height] = [picture.width, picture.height].map(|side| side as f32);
    let seen = |[s, t]: [f32; 2]| {
        let scale = longer as f32 / 2.0 / (1.0 - s * level[1] - t * upright[1]);
        let [x, y] = [s - t * upright[0], t - s * level[0]].map(|it| it * scale);
        [
            width / 2.0 + x * cosine - y * sine,
            height / 2.0 + x * sine + y * cosine,
        ]
    };
    let square = Quad(Quad::upright([-1.0; 2], [1.0; 2]).0.map(seen));
    let corners = Quad::upright([0.0; 2], [width, height])
        .0
        .map(|it| square.locate(it));
    let bound = |pick: fn(f32, f32) -> f32| {
        let along = |axis: usize| corners.iter().map(|it| it[axis]).fold(0.5, pick);
        [0, 1].map(|axis| along(axis).clamp(0.5 - WIDEST / 2.0, 0.5 + WIDEST / 2.0))
    };
    Tilt {
        view: square.part(bound(f32::min), bound(f32::max)),
        uprightness: (as_it_stands[0] / across)
            .min(as_it_stands[1] / down)
            .min(1.0),
    }
}

/// The crests of the gradient, to a fraction of a pixel.
fn edges(picture: &Picture, pixel: f32) -> Vec<Edge> {
    let (width, height) = (picture.width, picture.height);
    let mut gradients = vec![[0_i16; 2]; width * height];
    for y in 1..height.saturating_sub(1) {
        let rows = [y - 1, y, y + 1].map(|y| picture.row(y, &(0..width)));
        for x in 1..width.saturating_sub(1) {
            let rows = rows.map(|row| &row[4 * x - 4..][..12]);
            // Scharr's weights, which favour no direction, on the channel that changes most.
            let gradient = |channel: usize| {
                let at = |y: usize, x: usize| i32::from(rows[y][4 * x + channel]);
                let across =
                    3 * (at(0, 2) - at(0, 0) + at(2, 2) - at(2, 0)) + 10 * (at(1, 2) - at(1, 0));
                let down =
                    3 * (at(2, 0) - at(0, 0) + at(2, 2) - at(0, 2)) + 10 * (at(2, 1) - at(0, 1));
                [across, down]
            };
            let steepest = (0..3).map(gradient).max_by_key(|[x, y]| x * x + y * y);
            gradients[y * width + x] = steepest.unwrap_or_default().map(|it| it as i16);
        }
    }
    let size = |at: usize| {
        let [x, y] = gradients[at].map(|it| f32::from(it) / 16.0);
        sqrtf(x * x + y * y)
    };
    let mut edges = Vec::new();
    // Every other pixel along an edge is enough.
    for y in 2..height.saturating_sub(2) {
        for x in 2..width.saturating_sub(2) {
            let at = y * width + x;
            let [dx, dy] = gradients[at].map(|it| f32::from(it) / 16.0);
            let axis = usize::from(dy.abs() > dx.abs());
            if dx * dx + dy * dy < FAINT * FAINT || [y, x][axis] % 2 == 1 {
                continue;
            }
            let [before, here, after] =
                [at - [1, width][axis], at, at + [1, width][axis]].map(size);
            if here > before && here >= after {
                let mut place = [
                    x as f32 + 0.5 - width as f32 / 2.0,
                    y as f32 + 0.5 - height as f32 / 2.0,
                ];
                place[axis] += (after - before) / (2.0 * (2.0 * here - before - after));
                let place = place.map(|it| it * pixel);
                // People aim at the board.
                let aim = 1.0 / (1.0 + place[0] * place[0] + place[1] * place[1]);
                edges.push(Edge {
                    place,
                    normal: [dx / here, dy / here],
                    weight: aim * sqrtf(here.min(STRONG)),
                });
            }
        }
    }
    edges
}

/// The angle, within an eighth of a turn, at which most edges run or stand.
fn direction(edges: &[Edge]) -> f32 {
    const BINS: usize = 90;
    const NEAR: usize = 5;
    let mut weights = [0.0; BINS];
    for Edge { normal, weight, .. } in edges {
        let quarters = atan2f(normal[1], normal[0]) / FRAC_PI_2 + 4.5;
        weights[(quarters * BINS as f32) as usize % BINS] += weight;
    }
    let around = |bin: usize| {
        let near = |step: usize| cosf((step as f32 / NEAR as f32 - 1.0) * PI / 2.0);
        (0..=2 * NEAR)
            .map(|step| near(step) * weights[(bin + BINS + step - NEAR) % BINS])
            .sum::<f32>()
    };
    let best = (0..BINS).max_by(|&a, &b| around(a).total_cmp(&around(b)));
    ((best.unwrap_or(0) as f32 + 0.5) / BINS as f32 - 0.5) * FRAC_PI_2
}

/// The edges that stand, and those that lie, once the picture is turned back by `angle`. Each is
/// its place across its fan and along it, and its weight.
fn fans(edges: &[Edge], angle: f32) -> [Vec<[f32; 3]>; 2] {
    let (sine, cosine) = sincosf(angle);
    let turn = |[x, y]: [f32; 2]| [x * cosine + y * sine, y * cosine - x * sine];
    [0, 1].map(|axis| {
        let own = edges
            .iter()
            .filter(|edge| turn(edge.normal)[axis].abs() > ALONG);
        let own: Vec<_> = own
            .map(|it| [turn(it.place)[axis], turn(it.place)[1 - axis], it.weight])
            .collect();
        thinned(&own, MANY_EDGES)
    })
}

/// About `most` of `edges`, chosen in no pattern.
fn thinned(edges: &[[f32; 3]], most: usize) -> Vec<[f32; 3]> {
    const GOLDEN: u32 = 0x9e37_79b9;
    let share = most as f32 / edges.len() as f32;
    let is_kept = |at: u32| (at.wrapping_mul(GOLDEN) as f32) < share * u32::MAX as f32;
    let kept = edges.iter().zip(0..).filter(|&(_, at)| is_kept(at));
    kept.map(|(&edge, _)| edge).collect()
}

/// How much `edges` pile up when they are seen along `fan`, in bins of this width.
fn piling(edges: &[[f32; 3]], [slant, spread]: Fan, bin: f32) -> f32 {
    const HALF_WIDTH: f32 = 1.5;
    let mut piles = vec![0.0; (2.0 * HALF_WIDTH / bin) as usize + 2];
    for &[across, along, weight] in edges {
        let line = ((across + slant * along) / (1.0 + spread * along) + HALF_WIDTH) / bin;
        if let Some([low, high, ..]) = piles.get_mut(line as usize..).filter(|_| line > 0.0) {
            let part = weight * (line - (line as usize) as f32);
            (*low, *high) = (*low + weight - part, *high + part);
        }
    }
    // What a pile has over its surroundings. Its power is below a square, so that one long edge
    // does not outvote many short ones.
    let excess = |near: &[f32]| {
        let excess =
            (near[2] + 2.0 * near[3] + near[4] - near[0] - near[1] - near[5] - near[6]).max(0.0);
        excess * sqrtf(excess)
    };
    piles.windows(7).map(excess).sum()
}

/// The fan along which `edges` pile up most, and how much they do.
fn best_fan(edges: &[[f32; 3]], pixel: f32) -> (Fan, f32) {
    let few = thinned(edges, FEW_EDGES);
    let range = |axis: usize| (-REACH[axis]..=REACH[axis]).map(move |at| at as f32 * STEPS[axis]);
    let all = range(0).flat_map(|slant| range(1).map(move |spread| [slant, spread]));
    let coarse = (STEPS[0] / 2.0).max(pixel);
    let mut all: Vec<_> = all.map(|fan| (fan, piling(&few, fan, coarse))).collect();
    all.sort_by(|a, b| b.1.total_cmp(&a.1));
    let refine = |&(mut fan, _): &(Fan, f32)| {
        let mut most = 0.0;
        for halving in 1..=HALVINGS {
            let share = 1.0 / (1 << halving) as f32;
            let bin = (coarse * 2.0 * share).max(pixel);
            most = piling(edges, fan, bin);
            for _ in 0..4 {
                let start = fan;
                for way in [0, 1, 2, 3, 5, 6, 7, 8] {
                    let ways = [way % 3, way / 3].map(|way| way as f32 - 1.0);
                    let near = [0, 1].map(|axis| start[axis] + ways[axis] * share * STEPS[axis]);
                    let piled = piling(edges, near, bin);
                    if piled > most {
                        (fan, most) = (near, piled);
                    }
                }
                if fan == start {
                    break;
                }
            }
        }
        (fan, most)
    };
    let refined = all[..STARTS].iter().map(refine);
    refined.fold(
        ([0.0; 2], 0.0),
        |best, next| if next.1 > best.1 { next } else { best },
    )
}
