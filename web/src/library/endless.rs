//! Generated levels: endless ones that follow the player's strength, and the level of the day.
//!
//! One endless level always waits behind the one that is played. It is made as if that will be given
//! up, and made again when it is won.

use std::rc::Rc;

use futures_channel::oneshot;
use sokoscope_core::difficulty::Difficulty;
use sokoscope_core::format::{Collection, Entry};
use sokoscope_worker::jobs::design::Making;
use yew::prelude::*;

use super::{Library, Source};
use crate::store::{Made, Origin, Series, Store, fingerprint};
use crate::text;
use crate::work::{Task, Update};

/// The points of the first endless level, and the least and the most of any.
const FIRST_AIM: u32 = 10;
const AIMS: (u32, u32) = (5, 130);
/// The next level's points, in hundredths of the last's: after a win without help in at most half as
/// many moves again as the fewest, after any other such win, after one with help, and after none. A
/// strong player meets expert levels within eight.
const AFTER_EASE: u32 = 130;
const AFTER_WIN: u32 = 112;
const AFTER_HELP: u32 = 92;
const AFTER_LOSS: u32 = 80;
/// The points of the level of the day, from Sunday on. They rise through the week.
const DAILY_AIMS: [u32; 7] = [70, 20, 26, 32, 38, 46, 56];

/// A level that is to be made, and where it goes.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Order {
    job: Making,
    series: Series,
    id: String,
    replaces: Option<String>,
}

impl Order {
    fn new(series: Series, id: String, aim: u32) -> Self {
        // Few boxes are hard only by their turns. The id's last digit varies the number.
        let least = 2 + usize::from(aim >= 10) + usize::from(aim >= 35);
        let more = id.bytes().last().unwrap_or(0) % 2;
        Self {
            job: Making {
                seed: id.clone(),
                boxes: least + usize::from(more),
                aim: Difficulty::new(aim),
            },
            series,
            id,
            replaces: None,
        }
    }

    /// The id follows from `seed` and `aim`, so two tabs that make a level make the same.
    fn endless(number: usize, seed: &str, aim: u32) -> Self {
        let id = format!("{number:06}-{}", fingerprint(&format!("{seed} {aim}")));
        Self::new(Series::Endless, id, aim)
    }

    /// Today's level, unless it is here. The day is that of UTC.
    fn daily(store: &Store) -> Option<Self> {
        let now = js_sys::Date::new_0();
        let date: String = String::from(now.to_iso_string()).chars().take(10).collect();
        let aim = DAILY_AIMS[now.get_utc_day() as usize];
        (store.made(Series::Daily, &date).is_none()).then(|| Self::new(Series::Daily, date, aim))
    }

    /// The endless level that should wait behind the one at `index` of `ids`, unless it does.
    fn successor(store: &Store, ids: &[String], index: usize) -> Option<Self> {
        let (id, waiting) = match ids.get(index..)? {
            [id] => (id, None),
            [id, waiting] => (id, Some(waiting)),
            _ => return None,
        };
        let aim = next_aim(store, &store.made(Series::Endless, id)?);
        if let Some(waiting) = waiting {
            let made = store.made(Series::Endless, waiting)?;
            let is_untouched = store.games(made.level, Rc::default()).list().is_empty();
            (made.aim.points() != aim && is_untouched).then_some(())?;
        }
        let number = id.get(..6).and_then(|it| it.parse().ok()).unwrap_or(index);
        Some(Self {
            replaces: waiting.cloned(),
            ..Self::endless(number + 1, id, aim)
        })
    }

    /// `on_end` hears whether the level is in the store.
    fn start(self, store: &Store, on_end: impl Fn(bool) + 'static) -> Task<Making> {
        let (store, job) = (store.clone(), self.job.clone());
        Task::start(&job, move |update| match update {
            Update::Report(Some(generated)) => {
                let made = Made {
                    level: Rc::new(generated.level),
                    difficulty: generated.rating.difficulty,
                    aim: self.job.aim,
                    fewest_moves: generated.rating.solution.len(),
                };
                store.keep_made(self.series, &self.id, &made, self.replaces.as_deref());
                on_end(true);
            }
            _ => on_end(false),
        })
    }
}

fn next_aim(store: &Store, made: &Made) -> u32 {
    let games = store.games(made.level.clone(), Rc::default()).list();
    // Whoever has seen a solution can play it, so the first one counts.
    let hundredths = match games.iter().rfind(|game| game.is_solution) {
        Some(game) if game.origin == Origin::Helped => AFTER_HELP,
        Some(game) if game.origin != Origin::Player => AFTER_LOSS,
        Some(game) if 2 * game.lurd.len() <= 3 * made.fewest_moves => AFTER_EASE,
        Some(_) => AFTER_WIN,
        None => AFTER_LOSS,
    };
    let points = made.difficulty.points().min(AIMS.1);
    (points * hundredths).div_ceil(100).clamp(AIMS.0, AIMS.1)
}

/// The key of the level at which `series` opens. If there is none yet, it is made.
pub(super) async fn opening(series: Series, store: &Store) -> Result<String, String> {
    let all = store.series(series);
    let is_won = |made: &Made| {
        let games = store.games(made.level.clone(), Rc::default()).list();
        games.iter().any(|game| game.is_solution)
    };
    let order = match (series, &all[..]) {
        (Series::Daily, _) => match Order::daily(store) {
            Some(order) => order,
            None => return Ok(String::new()),
        },
        (_, [.., (id, played), _]) if !is_won(played) => return Ok(id.clone()),
        (_, [.., (id, _)]) => return Ok(id.clone()),
        (_, []) => Order::endless(1, &store.new_draft_id(), FIRST_AIM),
    };
    let (id, (sender, ending)) = (order.id.clone(), oneshot::channel());
    let sender = std::cell::Cell::new(Some(sender));
    let _task = order.start(store, move |is_kept| {
        _ = sender.take().map(|it| it.send(is_kept))
    });
    match ending.await {
        Ok(true) => Ok(id),
        _ => Err("The level could not be made. Check the connection, and try again.".into()),
    }
}

/// The levels of `series` and their ids. The latest day comes first.
pub(super) fn listed(series: Series, name: &str, store: &Store) -> (Collection, Vec<String>) {
    let mut all = store.series(series);
    if series == Series::Daily {
        all.reverse();
    }
    let entry = |(id, made): &(String, Made)| {
        let estimate = text::difficulty(made.difficulty);
        let title = match series {
            Series::Endless => estimate[..1].to_ascii_uppercase() + &estimate[1..],
            Series::Daily => format!("{id}: {estimate}"),
        };
        Entry::new(&made.level, Some(&title), None)
    };
    let collection = Collection::new(Some(name), all.iter().map(entry));
    (collection, all.into_iter().map(|(id, _)| id).collect())
}

/// Makes the level that the open series lacks.
#[hook]
pub(super) fn use_supply(library: Option<&Library>, store: &Store) {
    let order = library.and_then(|library| match library.source {
        Source::Made(Series::Daily) => Order::daily(store),
        Source::Made(Series::Endless) => {
            Order::successor(store, &library.ids, library.chosen.index)
        }
        _ => None,
    });
    let store = store.clone();
    use_effect_with(order, move |order| {
        let task = order.clone().map(|order| order.start(&store, drop));
        move || drop(task)
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Disk, KeptGame};

    fn made(board: &str, aim: u32) -> Made {
        Made {
            level: Rc::new(board.parse().unwrap()),
            difficulty: Difficulty::new(aim),
            aim: Difficulty::new(aim),
            fewest_moves: 2,
        }
    }

    #[test]
    fn the_next_level_follows_how_the_last_was_first_solved() {
        let level = made("6#|#@-$.#|6#", 100);
        for (games, aim) in [
            (&[][..], AFTER_LOSS),
            (&[(Origin::Player, "rR")], AFTER_EASE),
            (
                &[(Origin::Player, "rlrR"), (Origin::Solver, "rR")],
                AFTER_WIN,
            ),
            (&[(Origin::Helped, "rR")], AFTER_HELP),
            (
                &[(Origin::Solver, "rR"), (Origin::Player, "rR")],
                AFTER_LOSS,
            ),
        ] {
            let store = Disk::default().open("a");
            let book = store.games(level.level.clone(), Rc::default());
            for &(origin, lurd) in games {
                book.keep(KeptGame::new(origin, lurd, true));
            }
            assert_eq!(next_aim(&store, &level), aim);
        }
    }

    #[test]
    fn the_waiting_level_is_made_again_after_a_win_unless_it_was_begun() {
        let store = Disk::default().open("a");
        let ids = ["000001-a", "000002-b"].map(String::from);
        let levels = [made("6#|#@-$.#|6#", 20), made("7#|#@2-$.#|7#", 16)];
        let order = |count| Order::successor(&store, &ids[..count], 0);
        let play = |at: usize, lurd, is_solution| {
            let book = store.games(levels[at].level.clone(), Rc::default());
            book.keep(KeptGame::new(Origin::Player, lurd, is_solution));
        };
        store.keep_made(Series::Endless, &ids[0], &levels[0], None);
        assert!(order(1).unwrap().id.starts_with("000002-"));
        store.keep_made(Series::Endless, &ids[1], &levels[1], None);
        assert_eq!(order(2), None);
        play(0, "rR", true);
        let again = order(2).unwrap();
        assert_eq!(
            (again.job.aim.points(), again.replaces),
            (26, Some(ids[1].clone()))
        );
        play(1, "r", false);
        assert_eq!(order(2), None);
    }
}
