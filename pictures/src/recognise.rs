//! Reads a picture as a screenshot, as a photo, or as both.

use sokoscope_core::level::MAX_SIDE;

use super::PictureError;
use super::contest::{Contest, Outcome, Setting};
use super::grid::Grid;
use super::limits::{Limits, Watch};
use super::photo::Photo;
use super::pixels::Picture;
use super::quad::Quad;
use super::reading::Reading;
use super::shortlist::Shortlist;
use super::skin::Skin;
use super::weights;

/// Where someone says that the board lies, outer walls included.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Placement {
    /// They need only be near.
    pub corners: Quad,
    /// The columns and the rows, if they were counted.
    pub counts: Option<[usize; 2]>,
}

/// Finds a board in `picture`, or within a `placement`, reads it and [settles](Shortlist::settle)
/// the reading. Limits can end that, but do not change what is read.
pub fn read_within(
    picture: &Picture,
    placement: Option<&Placement>,
    limits: Limits,
) -> Result<Reading, PictureError> {
    let watch = Watch::new(limits);
    let setting = Setting::new(&[], &watch);
    let found = placement.map_or_else(|| find(picture, setting), |it| place(picture, it, setting));
    watch.check()?;
    let reading = found?.settle_watched(&watch, picture.bytes());
    watch.check().map(|()| reading)
}

/// Finds a board in `picture` and reads it, with the help of any of `skins` that it is drawn in.
pub fn read(picture: &Picture, skins: &[Skin]) -> Result<Shortlist, PictureError> {
    find(picture, Setting::new(skins, &Watch::new(Limits::NONE)))
}

/// Reads the board that someone has placed. Its lines are moved to the picture's own if those are
/// near. Counted cells get a reading however little sense it makes, unless all look the same.
pub fn read_on(
    picture: &Picture,
    placement: &Placement,
    skins: &[Skin],
) -> Result<Shortlist, PictureError> {
    place(
        picture,
        placement,
        Setting::new(skins, &Watch::new(Limits::NONE)),
    )
}

fn find(picture: &Picture, setting: Setting<'_>) -> Result<Shortlist, PictureError> {
    let photo = Photo::new(picture, setting).ok_or(PictureError::NoBoard)?;
    let as_screenshot = || {
        let mut contest = Contest::new(picture, setting);
        contest.run();
        contest.outcome().filter(|it| it.is_board)
    };
    let as_photo = || photo.read(setting).filter(|it| it.is_board);
    let best = match photo.is_upright() {
        true => as_screenshot().or_else(as_photo),
        false => match as_photo() {
            Some(plain) if plain.penalty < weights::PLAIN => Some(plain),
            unsure => Outcome::better(
                unsure,
                photo.is_nearly_upright().then(as_screenshot).flatten(),
            ),
        },
    };
    best.map(|it| it.shortlist).ok_or(PictureError::NoBoard)
}

fn place(
    picture: &Picture,
    Placement { corners, counts }: &Placement,
    setting: Setting<'_>,
) -> Result<Shortlist, PictureError> {
    let [width, height] = [picture.width, picture.height].map(|side| side as f32);
    let is_near = |[x, y]: [f32; 2]| {
        (-width..2.0 * width).contains(&x) && (-height..2.0 * height).contains(&y)
    };
    let is_counted = counts
        .iter()
        .flatten()
        .all(|count| (3..=MAX_SIDE).contains(count));
    let is_sound = corners.is_convex() && corners.0.into_iter().all(is_near) && is_counted;
    let photo = is_sound.then(|| Photo::new(picture, setting)).flatten();
    let photo = photo.ok_or(PictureError::NoBoard)?;
    let mut best = None;
    if photo.is_upright() {
        let mut contest = Contest::new(picture, setting);
        contest.run_within(
            &Grid::within(corners, counts.unwrap_or([1; 2])),
            counts.is_some(),
        );
        best = contest.outcome();
    }
    if best
        .as_ref()
        .is_none_or(|it| it.penalty >= weights::NO_BOARD)
    {
        best = Outcome::better(best, photo.read_within(corners, *counts, setting));
    }
    let is_worth = |it: &Outcome| counts.is_some() || it.penalty < weights::HOPELESS;
    best.filter(is_worth)
        .map(|it| it.shortlist)
        .ok_or(PictureError::NoBoard)
}
