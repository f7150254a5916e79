//! A rectangle as a camera sees it.

use libm::hypotf;

use super::grid::Grid;

/// The points of a picture at the top left, top right, bottom right and bottom left of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Quad(pub [[f32; 2]; 4]);

fn cross(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[1] - a[1] * b[0]
}

fn from(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [b[0] - a[0], b[1] - a[1]]
}

impl Quad {
    /// The upright rectangle between two corners.
    pub fn upright([left, top]: [f32; 2], [right, bottom]: [f32; 2]) -> Self {
        Self([[left, top], [right, top], [right, bottom], [left, bottom]])
    }

    /// The least upright rectangle that holds `points`, if there are any.
    pub fn holding(points: impl IntoIterator<Item = [f32; 2]>) -> Option<Self> {
        let bounds =
            points
                .into_iter()
                .map(|point| (point, point))
                .reduce(|(start, end), (point, _)| {
                    (
                        [start[0].min(point[0]), start[1].min(point[1])],
                        [end[0].max(point[0]), end[1].max(point[1])],
                    )
                });
        bounds.map(|(start, end)| Self::upright(start, end))
    }

    /// The outline of `grid`.
    pub fn around(Grid { columns, rows }: &Grid) -> Self {
        Self::upright([columns.start, rows.start], [columns.end(), rows.end()])
    }

    /// The perspective from the unit square, about the first corner: what a step across and a step
    /// down add to x, to y and to the divisor of both.
    pub(super) fn steps(&self) -> [[f32; 3]; 2] {
        let [a, b, c, d] = self.0;
        let (across, down, skew) = (from(c, b), from(c, d), from(from(d, c), from(a, b)));
        let area = cross(across, down);
        let depths = [cross(down, skew) / area, cross(skew, across) / area];
        [(b, depths[0]), (d, depths[1])].map(|(end, depth)| {
            let [x, y] = from(a, end);
            [x * (1.0 + depth), y * (1.0 + depth), depth]
        })
    }

    /// The point that lies these shares of the way across and down.
    pub fn at(&self, [u, v]: [f32; 2]) -> [f32; 2] {
        let [across, down] = self.steps();
        let depth = 1.0 + across[2] * u + down[2] * v;
        [0, 1].map(|axis| self.0[0][axis] + (across[axis] * u + down[axis] * v) / depth)
    }

    /// How far across and down `point` lies.
    pub fn locate(&self, point: [f32; 2]) -> [f32; 2] {
        let point = from(self.0[0], point);
        let [across, down] =
            (self.steps()).map(|it| [0, 1].map(|axis| it[axis] - it[2] * point[axis]));
        let area = cross(across, down);
        [cross(point, down) / area, cross(across, point) / area]
    }

    /// The part, or the surroundings, between two such pairs of shares.
    pub fn part(&self, start: [f32; 2], end: [f32; 2]) -> Self {
        Self(Self::upright(start, end).0.map(|shares| self.at(shares)))
    }

    /// The mean length of the level sides, and of the upright ones.
    pub fn size(&self) -> [f32; 2] {
        let length = |a: usize, b: usize| {
            let [x, y] = from(self.0[a], self.0[b]);
            hypotf(x, y) / 2.0
        };
        [length(0, 1) + length(3, 2), length(0, 3) + length(1, 2)]
    }

    /// Whether it turns clockwise at every corner, as any view of a rectangle does.
    pub fn is_convex(&self) -> bool {
        (0..4).all(|at| {
            let [a, b, c] = [0, 1, 2].map(|step| self.0[(at + step) % 4]);
            (1.0..f32::INFINITY).contains(&cross(from(a, b), from(b, c)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_and_points_correspond() {
        let quad = Quad([[10.0, 20.0], [210.0, 5.0], [180.0, 160.0], [40.0, 130.0]]);
        let is_near = |a: [f32; 2], b: [f32; 2]| hypotf(a[0] - b[0], a[1] - b[1]) < 0.001;
        assert!(
            (0..4).all(|at| is_near(quad.at(Quad::upright([0.0; 2], [1.0; 2]).0[at]), quad.0[at]))
        );
        assert!(is_near(quad.locate(quad.at([0.3, 1.2])), [0.3, 1.2]));
        let [a, b, c, d] = quad.0;
        assert!(quad.is_convex() && !Quad([a, c, b, d]).is_convex());
    }
}
