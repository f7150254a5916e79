//! Reading screenshots, with the command and with the recogniser itself.

mod paint;
mod verdicts;

use fastrand::Rng;
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use sokoscope_pictures::{
    Grid, Label, Picture, PictureError, Placement, Quad, Reading, Ruling, Skin, read, read_on,
};

use crate::run::sokoban;
use paint::{Game, saved};

const HALL: &[&str] = &[
    "__#####", "###   #", "# $ # ##", "# # $. #", "#   #* #", "##@.   #", "_#######",
];
const YARD: &[&str] = &[
    "########",
    "#   #  #",
    "# $$+  ###",
    "# # .# $ #",
    "#   .    #",
    "###  #####",
    "__####",
];
const CORNER: [f32; 2] = [21.4, 43.7];

fn xsb(rows: &[&str]) -> String {
    rows.join("\n").replace('_', " ")
}

fn game(seed: u64) -> Game {
    Game::random(&mut Rng::with_seed(seed))
}

fn with_picture<T>(image: &RgbImage, work: impl FnOnce(&Picture) -> T) -> T {
    let pixels = DynamicImage::from(image.clone()).into_rgba8();
    work(&Picture::owning(
        image.width(),
        image.height(),
        pixels.into_raw(),
    ))
}

fn reading(image: &RgbImage, skins: &[Skin]) -> Reading {
    with_picture(image, |picture| read(picture, skins))
        .unwrap()
        .settle()
}

#[test]
fn unknown_games_are_read_at_any_scale_and_in_each_format() {
    let pitches = [
        12.0, 13.6, 17.3, 21.0, 24.5, 28.8, 32.0, 37.1, 45.4, 19.7, 26.2, 140.0,
    ];
    for (seed, pitch) in pitches.into_iter().enumerate() {
        let rows = [HALL, YARD][seed % 2];
        let format = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp][seed % 3];
        let image = game(seed as u64).screenshot(rows, [pitch; 2], CORNER);
        let run = sokoban("list - --json", saved(&image, format));
        assert!(
            run.stderr.contains(&xsb(rows)),
            "game {seed}:\n{}",
            run.stderr
        );
        assert_eq!(run.json()[0]["xsb"], xsb(rows));
    }
}

#[test]
fn cells_may_be_oblong_and_a_position_dead() {
    let dead = [
        "__#####", "###  $#", "#   # ##", "# #  . #", "#  $#* #", "##@   .#", "_#######",
    ];
    let image = game(20).screenshot(&dead, [30.0, 21.5], CORNER);
    assert_eq!(reading(&image, &[]).xsb(), xsb(&dead));
}

#[test]
fn a_screenshot_is_solved() {
    let image = game(21).screenshot(HALL, [20.0; 2], CORNER);
    let run = sokoban(
        "solve - --json --threads 1",
        saved(&image, ImageFormat::Png),
    );
    assert_eq!((run.code, &run.json()[0]["status"]), (0, &"solved".into()));
}

#[test]
fn a_goal_that_a_box_hides_is_guessed_and_named_as_doubtful() {
    let hidden = [
        "__#####", "###  $#", "#   # ##", "# #$$. #", "#   ## #", "##@.$ .#", "_#######",
    ];
    let image = game(22).screenshot(&hidden, [24.0; 2], CORNER);
    let run = sokoban("list -", saved(&image, ImageFormat::Png));
    assert!(
        run.stderr.contains("###  *#") && run.stderr.contains("Doubtful: F2 (box on goal)"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_photo_is_read_by_itself_or_within_its_corners() {
    let board = game(23).screenshot(HALL, [30.0; 2], CORNER);
    let tilted = RgbImage::from_fn(board.width(), board.height(), |x, y| {
        let (x, y) = (x as f32, y as f32);
        let from = [0.97 * x + 0.2 * y - 20.0, 0.97 * y - 0.2 * x + 30.0]
            .map(|at| (at / (1.0 + y / 2000.0)) as u32);
        *board
            .get_pixel_checked(from[0], from[1])
            .unwrap_or(&Rgb([0; 3]))
    });
    let photo = saved(&tilted, ImageFormat::Png);
    let found = sokoban("list - --json", &photo).json().remove(0);
    assert_eq!(found["xsb"], xsb(HALL));
    let numbers =
        (0..8).map(|at| found["corners"][at / 2][at % 2].as_i64().unwrap() + [4, -3, -5][at % 3]);
    let corners = numbers
        .map(|it| it.to_string())
        .collect::<Vec<_>>()
        .join(",");
    let placed = sokoban(&format!("list - --json --corners {corners}"), &photo);
    assert_eq!(placed.json()[0]["xsb"], xsb(HALL));
    let folded = sokoban("list - --corners 0,0,9,9,9,0,0,9", &photo);
    assert!(folded.code == 2 && folded.stderr.contains("clockwise"));
}

#[test]
fn each_refusal_names_its_cause() {
    let board = game(23).screenshot(HALL, [30.0; 2], CORNER);
    let empty = game(23).screenshot(&["________"; 8], [30.0; 2], CORNER);
    let mut huge = saved(&RgbImage::new(1, 1), ImageFormat::Bmp);
    huge[18..26].copy_from_slice([8000u32.to_le_bytes(), 5001u32.to_le_bytes()].as_flattened());
    let png = saved(&board, ImageFormat::Png);
    for (bytes, cause) in [
        (saved(&empty, ImageFormat::Png), "no board"),
        (huge, "the limit is 40 megapixels"),
        (png[..png.len() / 2].to_vec(), "damaged"),
        (b"II*\0".to_vec(), "save this one as a PNG"),
    ] {
        let run = sokoban("list -", bytes);
        assert!(
            run.code == 2 && run.stderr.contains(cause),
            "{cause}: {run:?}"
        );
    }
    assert_eq!(sokoban("list -", "BMX\n#####\n#@$.#\n#####").code, 0);
}

fn counted(grid: Grid) -> Placement {
    Placement {
        corners: Quad::around(&grid),
        counts: Some([grid.columns.count, grid.rows.count]),
    }
}

#[test]
fn no_picture_or_grid_is_too_odd() {
    let mut random = Rng::with_seed(1);
    for _ in 0..150 {
        let [width, height] =
            [(); 2].map(|()| [random.u32(..4), random.u32(..70)][random.usize(..2)]);
        let block = random.u32(1..14);
        let image = RgbImage::from_fn(width, height, |x, y| {
            Rgb([Rng::with_seed((x / block * 99 + y / block).into()).u8(..4) * 80; 3])
        });
        let [columns, rows] = [(); 2].map(|()| Ruling {
            start: random.f32() * 90.0 - 40.0,
            pitch: random.f32() * 20.0,
            count: random.usize(..9),
        });
        with_picture(&image, |picture| {
            for shortlist in [
                read(picture, &[]),
                read_on(picture, &counted(Grid { columns, rows }), &[]),
                read_on(
                    picture,
                    &Placement {
                        counts: None,
                        ..counted(Grid { columns, rows })
                    },
                    &[],
                ),
            ] {
                match shortlist.map(|shortlist| shortlist.settle()) {
                    Ok(reading) => assert_eq!(reading.cells.len(), reading.grid.size()),
                    Err(error) => assert_eq!(error, PictureError::NoBoard),
                }
            }
        });
    }
}

#[test]
fn a_roughly_placed_grid_finds_the_lines() {
    let image = game(24).screenshot(YARD, [25.3; 2], CORNER);
    let grid = Grid {
        columns: Ruling {
            start: CORNER[0] + 5.0,
            pitch: 24.4,
            count: 10,
        },
        rows: Ruling {
            start: CORNER[1] - 4.0,
            pitch: 26.0,
            count: 7,
        },
    };
    let reading = with_picture(&image, |picture| read_on(picture, &counted(grid), &[]))
        .unwrap()
        .settle();
    assert_eq!(reading.xsb(), xsb(YARD));
    assert!((reading.grid.columns.pitch - 25.3).abs() < 0.2);
}

#[test]
fn a_corrected_game_is_remembered_and_no_other_is_disturbed() {
    // In this game, what looks like a box is a goal.
    let swap = |rows: &[&str]| {
        xsb(rows)
            .replace('$', "b")
            .replace('.', "$")
            .replace('b', ".")
    };
    let (perverse, first) = (game(25), game(25).screenshot(HALL, [30.0; 2], CORNER));
    let mut corrected = reading(&first, &[]);
    corrected.swap();
    assert_eq!(corrected.xsb(), swap(HALL));
    let skin = with_picture(&first, |picture| Skin::learn(picture, &corrected));

    let next = [
        "#########",
        "#  .  $ #",
        "# #$#.  #",
        "#  * @ ##",
        "########",
    ];
    let image = perverse.screenshot(&next, [22.6; 2], [50.0, 30.0]);
    let again = reading(&image, std::slice::from_ref(&skin));
    assert_eq!(
        (again.xsb(), again.doubts()),
        (swap(&next), Vec::<(_, Label)>::new())
    );
    assert!(with_picture(&image, |picture| Skin::learn(picture, &again)).inherit(&skin));

    let image = game(26).screenshot(HALL, [30.0; 2], CORNER);
    let other = reading(&image, std::slice::from_ref(&skin));
    assert_eq!(other.xsb(), xsb(HALL));
    assert!(!with_picture(&image, |picture| Skin::learn(picture, &other)).inherit(&skin));
}
