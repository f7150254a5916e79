//! Screenshots of games that do not exist.

use std::io::Cursor;

use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, Rgb, RgbImage};

type Colour = [f32; 3];

/// How a game draws its tiles.
pub struct Game {
    floor: Colour,
    wall: Colour,
    outside: Colour,
    goal: Colour,
    loose: Colour,
    packed: Colour,
    player: Colour,
    /// Which of a few designs each thing has.
    walls: u8,
    goals: u8,
    boxes: u8,
    floors: u8,
}

fn shaded(colour: Colour, light: f32) -> Colour {
    colour.map(|channel| channel * light)
}

impl Game {
    pub fn random(random: &mut Rng) -> Self {
        let mut taken: Vec<Colour> = Vec::new();
        let mut colour = || loop {
            let new = [(); 3].map(|()| f32::from(random.u8(20..236)));
            let apart = |old: &Colour| (0..3).map(|at| (old[at] - new[at]).abs()).sum::<f32>();
            if taken.iter().all(|old| apart(old) > 110.0) {
                taken.push(new);
                break new;
            }
        };
        let [floor, wall, outside, goal, loose, packed, player] = [(); 7].map(|()| colour());
        Self {
            floor,
            wall,
            outside: if random.bool() { outside } else { floor },
            goal,
            loose,
            packed,
            player,
            walls: random.u8(..3),
            goals: random.u8(..3),
            boxes: random.u8(..2),
            floors: random.u8(..3),
        }
    }

    /// The colour at a point of the board, measured in cells. `_` is outside the walls.
    fn colour(&self, rows: &[&str], x: f32, y: f32) -> Colour {
        let symbol_at = |x: f32, y: f32| {
            let row = rows.get(y as usize).filter(|_| x >= 0.0 && y >= 0.0);
            row.and_then(|row| row.as_bytes().get(x as usize))
                .map_or(b'_', |&symbol| symbol)
        };
        let symbol = symbol_at(x, y);
        let (u, v) = (x.fract() - 0.5, y.fract() - 0.5);
        let (round, square) = (u.hypot(v), u.abs().max(v.abs()));
        let is_face = [(0.2, 0.0), (-0.2, 0.0), (0.0, 0.2), (0.0, -0.2)]
            .iter()
            .any(|(dx, dy)| symbol_at(x + dx, y + dy) != b'#');
        let is_mortar = (2.0 * y).fract() < 0.14 || (x + 0.5 * (2.0 * y).floor()).fract() < 0.07;
        let is_goal = [
            round < 0.15,
            (0.22..0.32).contains(&round),
            (u.abs() - v.abs()).abs() < 0.07 && square < 0.28,
        ];
        let is_box = [square < 0.44, round < 0.42][usize::from(self.boxes)];
        let plank = if square > 0.34 || (u - v).abs() < 0.08 {
            0.65
        } else {
            1.0
        };
        match symbol {
            b'_' => self.outside,
            b'#' if [is_mortar, square > 0.42, is_face][usize::from(self.walls)] => {
                shaded(self.wall, 0.6)
            }
            b'#' => self.wall,
            b'$' if is_box => shaded(self.loose, plank),
            b'*' if is_box => shaded(self.packed, plank),
            b'@' | b'+' if u.hypot(v + 0.26) < 0.16 => [240.0, 200.0, 160.0],
            b'@' | b'+' if (-0.1..0.2).contains(&v) && u.abs() < 0.28 => self.player,
            b'@' | b'+' if (0.2..0.45).contains(&v) && (0.04..0.18).contains(&u.abs()) => [30.0; 3],
            b'.' | b'*' | b'+' if is_goal[usize::from(self.goals)] => self.goal,
            _ if self.floors == 1 && (x as usize + y as usize).is_multiple_of(2) => {
                shaded(self.floor, 0.9)
            }
            _ if self.floors == 2 && square > 0.46 => shaded(self.floor, 0.85),
            _ => self.floor,
        }
    }

    /// A window with a title bar, some text and buttons, and the board at `corner` in cells of
    /// `pitch` pixels.
    pub fn screenshot(&self, rows: &[&str], pitch: [f32; 2], corner: [f32; 2]) -> RgbImage {
        let columns = rows.iter().map(|row| row.len()).max().unwrap();
        let width = (corner[0] + pitch[0] * columns as f32) as u32 + 37;
        let height = (corner[1] + pitch[1] * rows.len() as f32) as u32 + 51;
        RgbImage::from_fn(width, height, |x, y| {
            let is_letter = (7..16).contains(&y)
                && x % 64 < 49
                && x % 7 < 5
                && (x * 7 + y * 3 + x / 7 * y) % 5 < 3;
            let is_button = (height - 34..height - 8).contains(&y) && x % 58 > 9;
            if y < 24 || is_button {
                return Rgb(if is_letter { [250; 3] } else { [70, 80, 100] });
            }
            let samples =
                [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)].map(|(dx, dy)| {
                    self.colour(
                        rows,
                        (x as f32 + dx - corner[0]) / pitch[0],
                        (y as f32 + dy - corner[1]) / pitch[1],
                    )
                });
            Rgb([0, 1, 2]
                .map(|at| (samples.iter().map(|sample| sample[at]).sum::<f32>() / 4.0) as u8))
        })
    }
}

pub fn saved(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    match format {
        ImageFormat::Jpeg => {
            image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 70))
        }
        _ => image.write_to(&mut bytes, format),
    }
    .unwrap();
    bytes.into_inner()
}
