//! A solution as an animated GIF.

use std::slice::Chunks;

use gif::{Encoder, EncodingError, Frame, Repeat};
use sokoscope_core::level::{Cell, Level, Move, Moves, Position};

/// The picture's longer side in pixels, unless that would make a cell larger than `LARGEST_CELL`.
const PICTURE_SIDE: usize = 640;
const LARGEST_CELL: usize = 40;
/// A longer solution makes several moves a frame.
const MOST_FRAMES: usize = 1500;
/// In hundredths of a second.
const MOVE_DELAY: u16 = 12;
const PAUSE_DELAY: u16 = 120;

type Colour = [u8; 3];

// The light theme's colours.
const OUTSIDE: Colour = [0xff, 0xff, 0xff];
const WALL: Colour = [0x77, 0x83, 0x96];
const FLOOR: Colour = [0xf7, 0xf3, 0xe8];
const GOAL: Colour = [0x2f, 0x9a, 0x69];
const BOX: [Colour; 2] = [[0xe6, 0xa5, 0x45], [0xa8, 0x6a, 0x1c]];
const PACKED: [Colour; 2] = [[0x4d, 0xb5, 0x83], [0x23, 0x79, 0x4f]];
const PLAYER: [Colour; 2] = [[0x44, 0x80, 0xea], [0x1c, 0x2a, 0x44]];

#[derive(Clone, Copy, PartialEq)]
enum Sprite {
    Outside,
    Wall,
    Floor,
    Goal,
    Box,
    Packed,
    Player,
    PlayerOnGoal,
}

impl Sprite {
    const ALL: [Self; 8] = [
        Self::Outside,
        Self::Wall,
        Self::Floor,
        Self::Goal,
        Self::Box,
        Self::Packed,
        Self::Player,
        Self::PlayerOnGoal,
    ];

    fn at(level: &Level, position: &Position, cell: Cell) -> Self {
        let [plain, on_goal] = match () {
            () if level.is_wall(cell) => [Self::Wall; 2],
            () if position.player() == cell => [Self::Player, Self::PlayerOnGoal],
            () if position.has_box(cell) => [Self::Box, Self::Packed],
            () if level.is_inside(cell) => [Self::Floor, Self::Goal],
            () => [Self::Outside, Self::Goal],
        };
        if level.is_goal(cell) { on_goal } else { plain }
    }

    /// The colour at a point, measured in cells from the sprite's centre.
    fn colour(self, x: f32, y: f32) -> Colour {
        let within = |radius: f32, x: f32, y: f32| x * x + y * y < radius * radius;
        let disc = |radius| within(radius, x, y);
        // A rectangle of these half sides, grown by a radius.
        let rounded = |[width, height, radius]: [f32; 3]| {
            within(
                radius,
                (x.abs() - width).max(0.0),
                (y.abs() - height).max(0.0),
            )
        };
        let side = x.abs().max(y.abs());
        let is_crate = rounded([0.3, 0.3, 0.11]);
        let is_brace = side < 0.28 && (side > 0.23 || (x.abs() - y.abs()).abs() < 0.035);
        let is_player = matches!(self, Self::Player | Self::PlayerOnGoal);
        match self {
            Self::Outside => OUTSIDE,
            Self::Wall => WALL,
            Self::Goal if disc(0.09) || disc(0.27) && !disc(0.21) => GOAL,
            Self::Box if is_crate => BOX[usize::from(is_brace)],
            Self::Packed if is_crate => PACKED[usize::from(disc(0.25))],
            Self::PlayerOnGoal if disc(0.48) && !disc(0.42) => GOAL,
            _ if is_player && within(0.055, x.abs() - 0.1, y) => PLAYER[1],
            _ if is_player && rounded([0.115, 0.0, 0.135]) => OUTSIDE,
            _ if is_player && disc(0.37) => PLAYER[0],
            _ => FLOOR,
        }
    }
}

/// Every sprite at one size, one under the other, as indices into the palette.
struct Sheet {
    side: usize,
    pixels: Vec<u8>,
    palette: Vec<Colour>,
}

impl Sheet {
    fn new(side: usize) -> Self {
        let mut palette = Vec::new();
        let mut pixels = Vec::new();
        let point = |pixel: usize, part: f32| (pixel as f32 + part) / side as f32 - 0.5;
        for sprite in Sprite::ALL {
            for (row, column) in (0..side * side).map(|at| (at / side, at % side)) {
                // Four samples smooth the edges, and mix far fewer than 256 colours.
                let samples = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]
                    .map(|(x, y)| sprite.colour(point(column, x), point(row, y)));
                let mix = |channel: usize| {
                    samples
                        .iter()
                        .map(|sample| u16::from(sample[channel]))
                        .sum::<u16>()
                        / 4
                };
                let colour = [0, 1, 2].map(|channel| mix(channel) as u8);
                let known = palette.iter().position(|&other| other == colour);
                pixels.push(known.unwrap_or(palette.len()) as u8);
                palette.extend(known.is_none().then_some(colour));
            }
        }
        Self {
            side,
            pixels,
            palette,
        }
    }

    fn line(&self, sprite: Sprite, line: usize) -> &[u8] {
        &self.pixels[(sprite as usize * self.side + line) * self.side..][..self.side]
    }
}

/// A GIF in the making. Each frame after the first holds only the part that changed.
pub struct Animation<'a> {
    level: &'a Level,
    position: Position,
    /// The moves of each frame still to draw.
    frames: Chunks<'a, Move>,
    sheet: Sheet,
    encoder: Encoder<Vec<u8>>,
}

impl<'a> Animation<'a> {
    /// `moves` must be legal from the start of `level`.
    pub fn new(level: &'a Level, moves: &'a Moves) -> Result<Self, EncodingError> {
        let (width, height) = (level.width(), level.height());
        let sheet = Sheet::new(LARGEST_CELL.min(PICTURE_SIDE / width.max(height)));
        let [across, down] = [width, height].map(|cells| (cells * sheet.side) as u16);
        let mut encoder = Encoder::new(Vec::new(), across, down, sheet.palette.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let mut animation = Self {
            level,
            position: level.start().clone(),
            frames: moves
                .as_slice()
                .chunks(moves.len().div_ceil(MOST_FRAMES).max(1)),
            sheet,
            encoder,
        };
        let last = Cell::new(height as u8 - 1, width as u8 - 1);
        animation.write(Cell::default(), last, PAUSE_DELAY)?;
        Ok(animation)
    }

    /// Draws up to `count` frames, and tells whether more remain.
    pub fn draw(&mut self, count: usize) -> Result<bool, EncodingError> {
        for _ in 0..count {
            let Some(steps) = self.frames.next() else {
                break;
            };
            let (mut first, mut last) = (self.position.player(), self.position.player());
            for &step in steps {
                self.position.apply(step);
                let player = self.position.player();
                let far = if step.is_push {
                    player.step(step.direction)
                } else {
                    player
                };
                first = Cell::new(first.row.min(far.row), first.column.min(far.column));
                last = Cell::new(last.row.max(far.row), last.column.max(far.column));
            }
            let delay = if self.frames.len() == 0 {
                PAUSE_DELAY
            } else {
                MOVE_DELAY
            };
            self.write(first, last, delay)?;
        }
        Ok(self.frames.len() > 0)
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }

    /// Adds a frame of the rectangle that has the corners `first` and `last`.
    fn write(&mut self, first: Cell, last: Cell, delay: u16) -> Result<(), EncodingError> {
        let mut pixels = Vec::new();
        for row in first.row..=last.row {
            let sprite = |column| Sprite::at(self.level, &self.position, Cell::new(row, column));
            let sprites: Vec<Sprite> = (first.column..=last.column).map(sprite).collect();
            for line in 0..self.sheet.side {
                for &sprite in &sprites {
                    pixels.extend_from_slice(self.sheet.line(sprite, line));
                }
            }
        }
        let size = |cells: u8| u16::from(cells) * self.sheet.side as u16;
        self.encoder.write_frame(&Frame {
            delay,
            left: size(first.column),
            top: size(first.row),
            width: size(last.column - first.column + 1),
            height: size(last.row - first.row + 1),
            buffer: pixels.into(),
            ..Frame::default()
        })
    }
}

#[cfg(test)]
mod tests {
    use sokoscope_core::format;

    use super::*;

    /// The number of frames, and the picture after the last.
    fn play(level: &Level, moves: &Moves) -> (usize, Vec<u8>) {
        let mut animation = Animation::new(level, moves).unwrap();
        while animation.draw(7).unwrap() {}
        let gif = animation.finish().unwrap();
        let mut decoder = gif::Decoder::new(&gif[..]).unwrap();
        let width = usize::from(decoder.width());
        let (mut frames, mut picture) = (0, vec![0; width * usize::from(decoder.height())]);
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            frames += 1;
            for (line, pixels) in frame.buffer.chunks(frame.width.into()).enumerate() {
                let start = (usize::from(frame.top) + line) * width + usize::from(frame.left);
                picture[start..start + pixels.len()].copy_from_slice(pixels);
            }
        }
        (frames, picture)
    }

    #[test]
    fn the_frames_add_up_to_the_last_position() {
        let level = Level::from_rows(["######", "#.   #", "# #$ #", "#  @ #", "######"]).unwrap();
        for (moves, frames) in [("UruLL", 6), ("749(lr)UruLL", 753)] {
            let replay = format::replay(&level, moves).unwrap();
            let (_, end) = play(
                &level.with_position(&replay.end).unwrap(),
                &Moves::default(),
            );
            assert!(play(&level, &replay.moves) == (frames, end));
        }
    }

    #[test]
    fn the_palette_fits_at_every_size() {
        assert!((1..=LARGEST_CELL).all(|side| Sheet::new(side).palette.len() <= 256));
    }
}
