//! Browsers delete the data of sites when they see fit. This asks them not to, and warns of Safari.

use std::cell::Cell;

use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::records::{Change, Kind};
use crate::browser::{local_storage, matches_media, window};
use crate::notice;

/// In local storage, so that it goes when the work does, and is in no backup.
const TOLD: &str = "sokoscope-told-of-eviction";
const SAFARI: &str = "Safari may delete your work here after seven days without a visit. \
    Make a backup now and then with Manage, in the collection's menu.";

thread_local! {
    static HAS_ASKED: Cell<bool> = const { Cell::new(false) };
}

/// Whether the user made or waited for what `key` holds, as opposed to a preference or a trace of a visit.
pub fn is_work(key: &str) -> bool {
    [
        Kind::Bound,
        Kind::Collection,
        Kind::Game,
        Kind::Homework,
        Kind::Lesson,
        Kind::Level,
        Kind::Puzzle,
        Kind::Rules,
        Kind::Solution,
    ]
    .iter()
    .any(|kind| kind.holds(key))
}

/// Asks for lasting storage with the first work of a visit. Firefox puts the question to the user,
/// so it is not asked of someone who only looks around.
pub fn guard(saved: &[Change]) {
    let has_work = saved
        .iter()
        .any(|(key, value)| value.is_some() && is_work(key));
    if !has_work || HAS_ASKED.replace(true) {
        return;
    }
    let manager = window().navigator().storage();
    // There is none on plain HTTP.
    if let Some(Ok(answer)) = (!manager.is_undefined()).then(|| manager.persist()) {
        spawn_local(async move { _ = JsFuture::from(answer).await });
    }
    if let (Some(warning), Some(storage)) = (warning(), local_storage())
        && storage.get_item(TOLD) == Ok(None)
    {
        _ = storage.set_item(TOLD, "yes");
        notice::warn(warning);
    }
}

/// What to tell the users of Safari, and of every browser on iOS. An installed app is spared.
pub fn warning() -> Option<&'static str> {
    let agent = window().navigator().user_agent().ok()?;
    let is_safari = agent.contains("AppleWebKit") && !agent.contains("Chrome/");
    (is_safari && !matches_media("(display-mode: standalone)")).then_some(SAFARI)
}
