//! Random levels that are small enough to enumerate.

use alloc::{string::String, vec::Vec};
use fastrand::Rng;

use crate::level::Level;

/// A level of up to 5 by 5 inner cells and 3 boxes. About two in three are solvable.
pub(crate) fn random_level(seed: u64) -> Level {
    random_level_within(seed, 5, 3)
}

/// A level of up to `side` by `side` inner cells and `boxes` boxes. Boxes may start on goals, in
/// corners, or walled off.
pub(crate) fn random_level_within(seed: u64, side: usize, boxes: usize) -> Level {
    let mut rng = Rng::with_seed(seed);
    loop {
        let (width, height) = (rng.usize(3..=side) + 2, rng.usize(3..=side) + 2);
        let wall_percent = rng.u8(0..30);
        let mut floor: Vec<usize> = (width..width * (height - 1))
            .filter(|at| (1..width - 1).contains(&(at % width)) && rng.u8(0..100) >= wall_percent)
            .collect();
        let count = rng.usize(1..=boxes).max(rng.usize(1..=boxes));
        if floor.len() < 2 * count + 2 {
            continue;
        }
        rng.shuffle(&mut floor);
        let goals = floor[..count].to_vec();
        if rng.u8(0..3) == 0 {
            rng.shuffle(&mut floor);
        }
        let (mut boxes, mut player) = (floor[..count].to_vec(), floor[count]);
        // Walking backward in time keeps a solvable position solvable.
        for _ in 0..200 {
            let step = [1, -1, width as isize, -(width as isize)][rng.usize(0..4)];
            let (ahead, behind) = (
                player.wrapping_add_signed(step),
                player.wrapping_add_signed(-step),
            );
            if floor.contains(&ahead) && !boxes.contains(&ahead) {
                if let Some(pulled) = boxes.iter_mut().find(|at| **at == behind) {
                    *pulled = if rng.u8(0..4) > 0 { player } else { behind };
                }
                player = ahead;
            }
        }
        if boxes.iter().all(|at| goals.contains(at)) && rng.u8(0..20) > 0 {
            continue;
        }
        let symbol = |at: usize| {
            let pair = match at {
                _ if at == player => ['@', '+'],
                _ if boxes.contains(&at) => ['$', '*'],
                _ if floor.contains(&at) => [' ', '.'],
                _ => ['#', '#'],
            };
            pair[usize::from(goals.contains(&at))]
        };
        let row = |row| (row * width..(row + 1) * width).map(symbol);
        return Level::from_rows((0..height).map(row).map(String::from_iter)).unwrap();
    }
}
