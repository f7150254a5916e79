//! Real screenshots, beside the boards that `expected.json` gives for them.

#[path = "../../../pictures/examples/fit/inside.rs"]
mod inside;

use std::fs;

use image::DynamicImage;
use serde_json::{Map, Value};
use sokoscope_core::level::Cell;
use sokoscope_pictures::{Label, Limits, Picture, Reading, read_within};

use crate::corpus;
use inside::{Inside, inside};

/// The taps that put `reading` right, with or without one on "Swap boxes and goals".
fn taps(reading: Reading, truth: &Inside) -> Option<usize> {
    let mut swapped = reading.clone();
    swapped.swap();
    let after_swap = brush_taps(swapped, truth).map(|taps| 1 + taps);
    brush_taps(reading, truth)
        .into_iter()
        .chain(after_swap)
        .min()
}

/// If `reading` has the right grid: one tap to take each brush, and one for each cell or set of
/// look-alikes.
fn brush_taps(mut reading: Reading, truth: &Inside) -> Option<usize> {
    let mut labels = vec![None; reading.cells.len()];
    for &([row, column], symbol) in truth {
        let label = Label::ALL
            .into_iter()
            .find(|label| label.symbol() == symbol);
        *labels.get_mut((row + 1) * reading.grid.columns.count + column + 1)? = label;
    }
    let mut taps = 0;
    for label in Label::ALL {
        let wrong = |reading: &Reading| {
            (0..labels.len())
                .find(|&cell| labels[cell] == Some(label) && reading.cells[cell].label != label)
        };
        taps += usize::from(wrong(&reading).is_some());
        while let Some(cell) = wrong(&reading) {
            reading.relabel_alike(cell, label);
            taps += 1;
        }
    }
    (inside(&reading.xsb()) == *truth).then_some(taps)
}

/// The name, the pixels and the board of each picture of a folder, unless it is damaged.
fn screenshots(folder: &str) -> Vec<(String, DynamicImage, Inside)> {
    let expected = fs::read(corpus(folder).join("expected.json")).unwrap();
    let expected: Map<String, Value> = serde_json::from_slice(&expected).unwrap();
    let open = |(name, board): (String, Value)| {
        let truth = inside(board["xsb"].as_str()?);
        let image = image::open(corpus(folder).join(&name)).unwrap();
        Some((name, image, truth))
    };
    expected.into_iter().filter_map(open).collect()
}

fn reading(image: DynamicImage) -> Option<Reading> {
    let pixels = image.into_rgba8();
    let picture = Picture::owning(pixels.width(), pixels.height(), pixels.into_raw());
    read_within(&picture, None, Limits::NONE).ok()
}

#[test]
#[ignore = "needs the corpus"]
fn screenshots_are_read_exactly_or_in_doubt_and_most_without_doubt() {
    let (mut exact, mut plain, mut inexact) = (0, 0, Vec::new());
    for (name, image, truth) in ["pictures", "misread"].into_iter().flat_map(screenshots) {
        let reading = reading(image).expect(&name);
        let doubts = reading.doubts();
        let found = inside(&reading.xsb());
        if found == truth {
            exact += 1;
            plain += usize::from(doubts.is_empty());
            continue;
        }
        // These are misread on the right grid, which has one wall before the first cell.
        for wrong in truth.iter().filter(|cell| !found.contains(cell)) {
            let [row, column] = wrong.0.map(|at| at as u8 + 1);
            assert!(
                doubts.iter().any(|doubt| doubt.0 == Cell::new(row, column)),
                "{name}: {wrong:?}"
            );
        }
        inexact.push((name, taps(reading, &truth)));
    }
    println!("{exact} exact, {plain} of them without doubt; taps for the rest: {inexact:?}");
    let is_known = |name: &str| ["24.png", "31.png", "32.png"].contains(&name);
    assert!(
        inexact
            .iter()
            .all(|(name, taps)| is_known(name) && matches!(taps, Some(..=6)))
    );
    assert!(5 * plain >= 4 * exact);
}

#[test]
#[ignore = "needs the corpus"]
fn a_screenshot_that_is_cut_off_is_read_exactly_or_in_doubt_or_not_at_all() {
    for (name, image, truth) in screenshots("pictures") {
        if let Some(reading) = reading(image.crop_imm(0, 0, image.width(), image.height() * 2 / 3))
        {
            assert!(
                inside(&reading.xsb()) == truth || !reading.doubts().is_empty(),
                "{name}"
            );
        }
    }
}
