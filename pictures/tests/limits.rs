//! Reading keeps to its limits. Memory is measured over the whole process, so this is one test.

#[allow(dead_code)]
#[path = "../../cli/tests/commands/pictures/paint.rs"]
mod paint;

use std::cell::Cell;

use image::DynamicImage;
use peak_alloc::PeakAlloc;
use sokoscope_pictures::{Limits, Picture, PictureError, read_within, working_size};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[test]
fn reading_ends_at_a_limit_or_gives_what_it_would_without() {
    let rows = [
        "  #####", "###   #", "# $ # ##", "# # $. #", "#   #* #", "##@.   #", " #######",
    ];
    let game = paint::Game::random(&mut fastrand::Rng::with_seed(3));
    let image = DynamicImage::from(game.screenshot(&rows, [20.0; 2], [21.0, 44.0]));
    let picture = Picture::owning(image.width(), image.height(), image.to_rgba8().into_raw());

    let asked = Cell::new(0);
    let stopped_after = |answers: usize| {
        asked.set(0);
        let must_stop = &|| asked.replace(asked.get() + 1) >= answers;
        let memory = usize::MAX;
        read_within(&picture, None, Limits { memory, must_stop })
    };
    let free = stopped_after(usize::MAX).unwrap();
    assert_eq!(free.xsb(), rows.join("\n"));
    let checks = asked.get();
    assert!(checks > 100);
    for answers in (0..checks).step_by(checks / 20).chain([checks - 1]) {
        assert_eq!(stopped_after(answers), Err(PictureError::Stopped));
    }

    let outcomes = [0, 1, 2, 3, 4, 16].map(|megabytes| {
        let (memory, before) = (megabytes << 20, HEAP.current_usage());
        HEAP.reset_peak_usage();
        let must_stop = &|| false;
        let outcome = read_within(&picture, None, Limits { memory, must_stop });
        assert!(HEAP.peak_usage() - before <= memory, "{megabytes} MB");
        outcome
    });
    assert_eq!(outcomes[0], Err(PictureError::OutOfMemory));
    assert_eq!(outcomes[5], Ok(free));
    assert!(
        outcomes
            .iter()
            .all(|it| [&outcomes[0], &outcomes[5]].contains(&it))
    );

    assert_eq!(working_size(400_000, 98), Ok([8164, 2]));
}
