//! Adding a backup's records to those that are here. Nothing that is here is lost by it.

use std::rc::Rc;

use sokoscope_core::format::{self, Collection};
use sokoscope_core::level::Level;

use super::drafts::Version;
use super::games::{HIDDEN, KeptGame};
use super::records::{Change, Kind, Records};
use super::rules::{self, are_rules};
use super::{Bounds, FIRST_SET, Made, Scorebook, Store};

/// For a file whose name is missing from the backup.
const NAMELESS: &str = "Restored collection";

impl Store {
    /// Takes in `backup`, and returns how many of its records are damaged.
    pub(super) fn absorb(&self, backup: &Records) -> usize {
        let (mut changes, mut damaged) = (Vec::new(), 0);
        for (key, value) in backup {
            match self.restored(key, value, backup) {
                Some(more) => changes.extend(more),
                None => damaged += 1,
            }
        }
        self.write(changes);
        damaged
    }

    /// The changes that one record calls for, or `None` if it is damaged.
    fn restored(&self, key: &str, value: &Rc<str>, backup: &Records) -> Option<Vec<Change>> {
        let put = |value: Rc<str>| vec![(key.to_owned(), Some(value))];
        let put_if = |is_wanted| {
            Some(if is_wanted {
                put(value.clone())
            } else {
                Vec::new()
            })
        };
        let not_in_backup = |(key, _): &Change| !backup.contains_key(key);
        match Kind::of(key)? {
            (Kind::Collection, id) => backup.contains_key(&Kind::Text.key(id)).then(Vec::new),
            (Kind::Text, id) => {
                Collection::parse(value).ok()?;
                let name = Kind::Collection.key(id);
                // A name that is here may have been given since.
                let title = self.get(&name).or(backup.get(&name).cloned());
                let title = title.unwrap_or(NAMELESS.into());
                Some(vec![(key.into(), Some(value.clone())), (name, Some(title))])
            }
            (Kind::Game, _) if **value == *HIDDEN => put_if(self.get(key).is_none()),
            (Kind::Game, rest) => {
                let (board, id) = rest.split_once('/')?;
                let games = self.games_of(board)?;
                let mut game = KeptGame::read(id, value)?;
                game.lurd = game.moves(&games.level)?.to_string().into();
                // The same game, or the start of one that has been played on since.
                let is_here = games.list().iter().any(|other| match other.id == id {
                    true => !other.name.is_empty() || game.name.is_empty(),
                    false => {
                        game.is_scratch()
                            && other.origin == game.origin
                            && other.lurd.starts_with(&*game.lurd)
                    }
                });
                Some(if is_here {
                    Vec::new()
                } else {
                    put(game.value())
                })
            }
            (Kind::Solution, board) => {
                let games = self.games_of(board)?;
                let (by_moves, by_pushes) = value.split_once('\n')?;
                let [by_moves, by_pushes] = [by_moves, by_pushes].map(|line| {
                    let replay = format::replay(&games.level, line).ok()?;
                    replay.solved.then_some(replay.moves)
                });
                let mut changes = put(format!("{}\n{}", by_moves?, by_pushes?).into());
                changes.extend(games.revivals().into_iter().filter(not_in_backup));
                Some(changes)
            }
            (Kind::Level, id) => put_if(!self.has_twin(id, value)),
            (Kind::Made, _) => Made::read(value).and(put_if(self.get(key).is_none())),
            (Kind::Set, FIRST_SET) => None,
            (Kind::Bound, board) => Bounds::read(board, value).map(|_| put(value.clone())),
            (Kind::Par, board) => {
                let games = self.games_of(board).filter(|games| games.is_par(value))?;
                put_if(!games.has_par())
            }
            (Kind::Puzzle, id) => {
                let time = |value: &str| Some(super::puzzles::read(id, value)?.0);
                put_if(Some(time(value)?) > self.get(key).as_deref().and_then(time))
            }
            (Kind::Rules, id) => {
                are_rules(&Version::read(id, value).draft.text).then(|| put(value.clone()))
            }
            (Kind::Setting, rules::SETTING) => {
                are_rules(value).then(|| Vec::from_iter(self.inherit_rules(value)))
            }
            (Kind::Setting, _) => {
                // Version 1 has one record for a group of settings, which those of its parts overrule.
                let parts = self.deletions(&format!("{key}.")).into_iter();
                Some(
                    parts
                        .filter(not_in_backup)
                        .chain(put(value.clone()))
                        .collect(),
                )
            }
            _ => put_if(self.get(key).is_none()),
        }
    }

    pub(super) fn games_of(&self, board: &str) -> Option<Scorebook> {
        let level = Level::from_rows(board.split('\n')).ok()?;
        Some(self.games(Rc::new(level), Rc::default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Disk, Draft, History, Origin, Shelf};

    const BOARD: &str = "######\n#@ $.#\n######";

    fn one(key: &str, value: &str) -> Records {
        [(key.into(), value.into())].into()
    }

    #[test]
    fn only_sound_records_are_restored() {
        let store = Disk::default().open("a");
        let (solution, game) = (Kind::Solution.key(BOARD), Kind::Game.key(BOARD) + "/1");
        for (key, value) in [
            (&*solution, "r\nr"),
            (&solution, "rR"),
            (&game, "player solution 0 0\n\nr"),
            (&game, "player game 0 0\n\nl"),
            (&game, "nobody game 0 0\n\nr"),
            ("solution/#", "\n"),
            ("collection/1", "Without its file"),
            ("text/1", ""),
            ("x", ""),
        ] {
            assert_eq!(store.absorb(&one(key, value)), 1, "{key}: {value}");
        }
        assert_eq!(store.list(""), []);
        assert_eq!(store.absorb(&one(&solution, "2r\nRR")), 0);
        assert_eq!(store.get(&solution).as_deref(), Some("rR\nrR"));
    }

    #[test]
    fn an_older_backup_undoes_nothing_and_duplicates_nothing() {
        let mut disk = Disk::default();
        let store = disk.open("a");
        let games = store.games_of(BOARD).unwrap();
        let draw = |text: &str| {
            let draft = Draft {
                text: text.into(),
                ..Draft::default()
            };
            store.save_draft("id", &draft, &History::default());
        };
        draw("old");
        let started = games.keep(KeptGame::new(Origin::Player, "r", false));
        let solved = games.keep(KeptGame::new(Origin::Solver, "rR", true));
        disk.save(&store);

        draw("new");
        games.delete(&started.id);
        games.keep(KeptGame::new(Origin::Player, "rl", false));
        games.rename(&solved.id, "Mine now");
        let before = (games.list(), store.drafts(Shelf::Edited));
        assert_eq!(store.absorb(&disk.records), 0);
        assert_eq!((games.list(), store.drafts(Shelf::Edited)), before);
    }

    #[test]
    fn a_damaged_game_is_refused_or_still_true() {
        let mut random = fastrand::Rng::with_seed(1);
        let symbols: Vec<char> = "#@$.*+ \n/lurdR9()é".chars().collect();
        let mut damage = |text: &str| -> String {
            let mut slip = |symbol| match random.u8(..40) {
                0 => symbols[random.usize(..symbols.len())],
                _ => symbol,
            };
            text.chars().map(&mut slip).collect()
        };
        let records = [
            (Kind::Solution.key(BOARD), "rlrR\nrR"),
            (
                Kind::Game.key(BOARD) + "/1",
                "solver solution 0 5\nName\nrlrR",
            ),
        ];
        let mut restored = 0;
        for (key, value) in records.iter().cycle().take(10_000) {
            let store = Disk::default().open("a");
            store.absorb(&one(&damage(key), &damage(value)));
            let games = store.games_of(BOARD).unwrap();
            for game in games.list() {
                assert_eq!(game.moves(&games.level).unwrap().to_string(), *game.lurd);
                restored += 1;
            }
        }
        assert!(restored > 1000);
    }
}
