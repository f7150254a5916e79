//! The games and solutions of a board, whichever collection it is in.
//!
//! A game's id follows from its moves, so playing on writes a new record and deletes the old one.
//! Two tabs can thus never write different games to one key.

use std::rc::Rc;

use sokoscope_core::format;
use sokoscope_core::level::{Level, Moves};

use super::Store;
use super::records::{Change, Kind, fingerprint, latest_first};

/// Stands in for a game that the user has deleted from a file or from version 1's solutions.
pub(super) const HIDDEN: &str = "hidden";
/// Written to a game that has been played on. It deletes the game, unless another tab has named it.
pub(super) const SUPERSEDED: &str = "superseded";

/// Who made a game. The closer it is to the player's own work, the earlier it sorts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Player,
    /// The player went on from another's pushes.
    Helped,
    /// Version 1 did not note who had made a solution.
    Earlier,
    Solver,
    File,
    Pasted,
    Link,
}

const ORIGINS: [(Origin, &str); 7] = [
    (Origin::Player, "player"),
    (Origin::Helped, "helped"),
    (Origin::Earlier, "earlier"),
    (Origin::Solver, "solver"),
    (Origin::File, "file"),
    (Origin::Pasted, "pasted"),
    (Origin::Link, "link"),
];

impl Origin {
    pub const fn name(self) -> &'static str {
        ORIGINS[self as usize].1
    }
}

/// Why one game took the place of another on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Restart,
    Solve,
    Optimize,
    Paste,
    Link,
    /// The player left a solution.
    Detour,
    /// The player left a game that is worth keeping.
    Branch,
}

const CAUSES: [(Cause, &str); 7] = [
    (Cause::Restart, "restart"),
    (Cause::Solve, "solve"),
    (Cause::Optimize, "optimize"),
    (Cause::Paste, "paste"),
    (Cause::Link, "link"),
    (Cause::Detour, "detour"),
    (Cause::Branch, "branch"),
];

fn named<T: Copy>(all: &[(T, &str)], name: &str) -> Option<T> {
    let found = all.iter().find(|(_, other)| *other == name);
    found.map(|&(value, _)| value)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptGame {
    pub id: String,
    pub origin: Origin,
    /// Empty unless the user or a file has named it.
    pub name: String,
    pub lurd: Rc<str>,
    pub is_solution: bool,
    /// The step at which it opens the first time.
    pub mark: usize,
    /// When it was made, or 0 if that is not known.
    pub time: u64,
}

impl KeptGame {
    pub fn new(origin: Origin, lurd: &str, is_solution: bool) -> Self {
        Self {
            id: fingerprint(&[origin.name(), lurd].concat()),
            origin,
            name: String::new(),
            lurd: lurd.into(),
            is_solution,
            mark: if is_solution { 0 } else { lurd.len() },
            time: 0,
        }
    }

    /// The player's game before its first move. It is in no list, but can be gone back to.
    pub fn blank() -> Self {
        Self::new(Origin::Player, "", false)
    }

    /// The moves and the pushes.
    pub fn lengths(&self) -> (usize, usize) {
        lengths(&self.lurd)
    }

    /// Replays it. `None` if its record is damaged.
    pub fn moves(&self, level: &Level) -> Option<Moves> {
        let replay = format::replay(level, &self.lurd).ok()?;
        (replay.solved || !self.is_solution).then_some(replay.moves)
    }

    /// Whether it is just where the player has got to, which the next move may overwrite.
    pub fn is_scratch(&self) -> bool {
        self.origin <= Origin::Helped && self.name.is_empty() && !self.is_solution
    }

    pub(super) fn read(id: &str, value: &str) -> Option<Self> {
        let mut lines = value.splitn(3, '\n');
        let mut words = lines.next()?.split(' ');
        Some(Self {
            id: id.into(),
            origin: named(&ORIGINS, words.next()?)?,
            is_solution: words.next()? == "solution",
            mark: words.next()?.parse().ok()?,
            time: words.next()?.parse().ok()?,
            name: lines.next()?.into(),
            lurd: lines.next()?.into(),
        })
    }

    pub(super) fn value(&self) -> Rc<str> {
        let Self {
            lurd, mark, time, ..
        } = self;
        let state = if self.is_solution { "solution" } else { "game" };
        let (origin, name) = (self.origin.name(), self.name.replace('\n', " "));
        format!("{origin} {state} {mark} {time}\n{name}\n{lurd}").into()
    }
}

pub(super) fn lengths(lurd: &str) -> (usize, usize) {
    (
        lurd.len(),
        lurd.bytes().filter(u8::is_ascii_uppercase).count(),
    )
}

/// Of two solution records of version 1, the best line by moves and the best by pushes.
pub fn best_lines(old: &str, new: &str) -> Rc<str> {
    let lines = || old.split('\n').chain(new.split('\n'));
    let by_moves = lines().min_by_key(|line| lengths(line));
    let by_pushes = lines().min_by_key(|line| (lengths(line).1, line.len()));
    let [by_moves, by_pushes] = [by_moves, by_pushes].map(Option::unwrap_or_default);
    format!("{by_moves}\n{by_pushes}").into()
}

/// Where a game was left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bookmark {
    pub step: usize,
    /// How many of its first moves the player has made by hand.
    pub own: usize,
    /// Why it came on the board, and the id of the game that was there.
    pub replaced: Option<(Cause, String)>,
}

impl Bookmark {
    /// Also gives when it was set.
    fn read(value: &str) -> Option<(u64, Self)> {
        let mut words = value.split(' ');
        let time = words.next()?.parse().ok()?;
        let (step, own) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
        let cause = words.next().and_then(|name| named(&CAUSES, name));
        let replaced = cause.zip(words.next().map(String::from));
        Some((
            time,
            Self {
                step,
                own,
                replaced,
            },
        ))
    }

    fn value(&self, time: u64) -> String {
        let replaced = (self.replaced.as_ref())
            .map(|(cause, id)| format!(" {} {id}", CAUSES[*cause as usize].1));
        format!(
            "{time} {} {}{}",
            self.step,
            self.own,
            replaced.unwrap_or_default()
        )
    }
}

/// A level's games and bookmarks: a view of the store.
#[derive(Clone)]
pub struct Scorebook {
    pub(super) store: Store,
    pub level: Rc<Level>,
    pub(super) board: Rc<str>,
    /// The level's file stays as it came, so its games are not copied until one is renamed.
    from_file: Rc<[KeptGame]>,
    /// The user's solutions of the level's turned or mirrored copies, carried over.
    pub(super) from_copies: Rc<[KeptGame]>,
}

impl Store {
    pub fn games(&self, level: Rc<Level>, from_file: Rc<[KeptGame]>) -> Scorebook {
        Scorebook {
            store: self.clone(),
            board: level.xsb(level.start()).into(),
            level,
            from_file,
            from_copies: Rc::default(),
        }
    }
}

impl Scorebook {
    fn key(&self, kind: Kind, id: &str) -> String {
        [kind.prefix(), &self.board, "/", id].concat()
    }

    /// The games that have no record of their own: the file's, the copies' and version 1's.
    fn inherited(&self) -> Vec<KeptGame> {
        let earlier = self.store.get(&Kind::Solution.key(&self.board));
        let mut lines: Vec<&str> = earlier.iter().flat_map(|both| both.split('\n')).collect();
        lines.dedup();
        // Version 1 copied a file's solutions too.
        lines.retain(|&line| !self.from_file.iter().any(|game| *game.lurd == *line));
        let earlier = lines
            .into_iter()
            .map(|line| KeptGame::new(Origin::Earlier, line, true));
        let others = self.from_file.iter().chain(&*self.from_copies);
        others.cloned().chain(earlier).collect()
    }

    /// Every game: the latest first, then those that were inherited, in their order.
    pub fn list(&self) -> Vec<KeptGame> {
        let inherited = self.inherited();
        let records = self.store.list(&self.key(Kind::Game, "")).into_iter();
        let own = records
            .filter(|(id, _)| inherited.iter().all(|game| game.id != *id))
            .filter_map(|(id, value)| KeptGame::read(&id, &value));
        let own = latest_first(own.map(|game| (game.time, game)));
        let as_stored = |game: KeptGame| match self.store.get(&self.key(Kind::Game, &game.id)) {
            Some(value) => KeptGame::read(&game.id, &value),
            None => Some(game),
        };
        own.chain(inherited.iter().cloned().filter_map(as_stored))
            .collect()
    }

    pub fn get(&self, id: &str) -> Option<KeptGame> {
        match self.store.get(&self.key(Kind::Game, id)) {
            Some(value) => KeptGame::read(id, &value),
            None => {
                (self.inherited().into_iter().chain([KeptGame::blank()])).find(|game| game.id == id)
            }
        }
    }

    /// The solution of the least `cost` among those that begin with the moves `start`, and its
    /// moves from there on.
    pub fn best_solution(
        &self,
        start: &str,
        cost: &dyn Fn(&Moves) -> (usize, usize),
    ) -> Option<(KeptGame, Moves)> {
        let solutions = self.list().into_iter().filter(|game| game.is_solution);
        let reached = format::replay(&self.level, start).ok()?.end;
        let level = self.level.with_position(&reached).ok()?;
        let rests = solutions.filter_map(|game| {
            let rest = format::replay(&level, game.lurd.strip_prefix(start)?).ok()?;
            rest.solved.then_some((game, rest.moves))
        });
        rests.min_by_key(|(game, rest)| (cost(rest), game.origin))
    }

    /// Keeps `game`, unless it is here already, and returns it as it is kept.
    pub fn keep(&self, game: KeptGame) -> KeptGame {
        self.get(&game.id).unwrap_or_else(|| {
            let time = self.store.now();
            let game = KeptGame { time, ..game };
            self.store
                .set(self.key(Kind::Game, &game.id), &game.value());
            game
        })
    }

    /// Keeps moves that the player did not make. If any game has the same, that one stands for them.
    pub fn receive(&self, origin: Origin, moves: &Moves) -> Option<KeptGame> {
        let replay = self.level.replay(moves.directions()).ok()?;
        let lurd = replay.moves.to_string();
        let twins = self.list().into_iter().filter(|game| *game.lurd == lurd);
        // What the solver finds counts as solved, even if a friend has sent the same.
        let twin = twins
            .filter(|game| origin != Origin::Solver || game.origin <= Origin::File)
            .min_by_key(|game| game.origin);
        Some(twin.unwrap_or_else(|| self.keep(KeptGame::new(origin, &lurd, replay.solved))))
    }

    /// Keeps a search's latest solution, and drops those of its `finds` that this one beats by both
    /// counts, unless the user has taken an interest in them.
    pub fn keep_find(&self, moves: &Moves, finds: &mut Vec<KeptGame>) -> Option<KeptGame> {
        self.keep_in_place_of(moves, finds, |old| {
            old.lengths().0 >= moves.len() && old.lengths().1 >= moves.pushes()
        })
    }

    /// The same, where the latest beats all the others, as it does by its trips.
    pub fn keep_only_find(&self, moves: &Moves, finds: &mut Vec<KeptGame>) -> Option<KeptGame> {
        self.keep_in_place_of(moves, finds, |_| true)
    }

    fn keep_in_place_of(
        &self,
        moves: &Moves,
        finds: &mut Vec<KeptGame>,
        is_beaten: impl Fn(&KeptGame) -> bool,
    ) -> Option<KeptGame> {
        let known = self.list();
        let game = self.receive(Origin::Solver, moves)?;
        for old in finds.extract_if(.., |old| old.id != game.id && is_beaten(old)) {
            if known.contains(&old) && self.bookmark(&old.id).is_none() {
                self.delete(&old.id);
            }
        }
        if !known.contains(&game) {
            finds.push(game.clone());
        }
        Some(game)
    }

    pub fn rename(&self, id: &str, name: &str) -> Option<()> {
        let name = name.trim().into();
        let value = KeptGame {
            name,
            ..self.get(id)?
        }
        .value();
        self.store.set(self.key(Kind::Game, id), &value);
        Some(())
    }

    pub fn delete(&self, id: &str) {
        let is_inherited = self.inherited().iter().any(|game| game.id == id);
        self.store.write(vec![
            (
                self.key(Kind::Game, id),
                is_inherited.then(|| HIDDEN.into()),
            ),
            (self.key(Kind::Bookmark, id), None),
        ]);
    }

    /// Deletes a scratch game that another has taken over from.
    pub fn supersede(&self, id: &str) {
        self.store.write(vec![
            (self.key(Kind::Game, id), Some(SUPERSEDED.into())),
            (self.key(Kind::Bookmark, id), None),
        ]);
    }

    /// The changes that bring back the inherited games that were deleted.
    pub(super) fn revivals(&self) -> Vec<Change> {
        let keys = self.inherited().into_iter();
        keys.map(|game| self.key(Kind::Game, &game.id))
            .filter(|key| self.store.get(key).as_deref() == Some(HIDDEN))
            .map(|key| (key, None))
            .collect()
    }

    /// How many deleted games [`revive`](Self::revive) can bring back.
    pub fn hidden(&self) -> usize {
        self.revivals().len()
    }

    pub fn revive(&self) {
        self.store.write(self.revivals());
    }

    /// When each game was on the board last, and its id.
    fn visits(&self) -> impl Iterator<Item = (u64, String)> {
        let records = self.store.list(&self.key(Kind::Bookmark, "")).into_iter();
        records.filter_map(|(id, value)| Some((Bookmark::read(&value)?.0, id)))
    }

    pub fn has_bookmarks(&self) -> bool {
        self.visits().next().is_some()
    }

    pub fn bookmark(&self, id: &str) -> Option<Bookmark> {
        let value = self.store.get(&self.key(Kind::Bookmark, id))?;
        Some(Bookmark::read(&value)?.1)
    }

    /// Notes that the game with this id is on the board, and where.
    pub fn set_bookmark(&self, id: &str, bookmark: &Bookmark) {
        // Later than every other, whatever has happened to the clock.
        let after = self.visits().map(|(time, _)| time.saturating_add(1));
        let time = after.fold(self.store.now(), u64::max);
        self.attend(id);
        (self.store).set(self.key(Kind::Bookmark, id), &bookmark.value(time));
    }

    /// Notes that this tab shows the game with this id, whatever other tabs go on to.
    pub fn attend(&self, id: &str) {
        let key = self.key(Kind::Bookmark, id);
        self.store.shared.tab.game.set(Some(&key));
    }

    /// The game that was on the board last: in this tab if it has just had one, and else in any.
    /// Before any, it is the file's saved position or first game.
    pub fn last(&self) -> KeptGame {
        let own = self.store.shared.tab.game.get();
        let visits = self.visits().filter_map(|(time, id)| {
            let is_own = own == Some(self.key(Kind::Bookmark, &id));
            Some(((is_own, time), self.get(&id)?))
        });
        let visited = visits.max_by_key(|&(rank, _)| rank).map(|(_, game)| game);
        let from_file = || {
            let games = self.from_file.iter().filter_map(|game| self.get(&game.id));
            games.min_by_key(|game| game.mark == 0)
        };
        visited.or_else(from_file).unwrap_or_else(KeptGame::blank)
    }

    /// Puts a link's moves on the board, or without any the start, so that this can be undone.
    pub fn follow_link(&self, moves: &Moves, step: usize) {
        let last = self.last();
        let game = match moves.is_empty() {
            true => (!last.lurd.is_empty()).then(KeptGame::blank),
            false => self.receive(Origin::Link, moves),
        };
        if let Some(game) = game {
            let mut bookmark = self.bookmark(&game.id).unwrap_or_default();
            bookmark.step = step;
            if game.id != last.id && !last.lurd.is_empty() {
                bookmark.replaced = Some((Cause::Link, last.id));
            }
            self.set_bookmark(&game.id, &bookmark);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Disk;

    const BOARD: &str = "#######\n#     #\n#@ $ .#\n#######";

    fn games(store: &Store, from_file: &[KeptGame]) -> Scorebook {
        let level = Level::from_rows(BOARD.split('\n')).unwrap();
        store.games(Rc::new(level), from_file.into())
    }

    fn lines(games: &Scorebook) -> Vec<String> {
        let all = games.list().into_iter();
        all.map(|game| format!("{} {} {}", game.origin.name(), game.name, game.lurd))
            .collect()
    }

    #[test]
    fn the_tables_of_names_are_in_the_order_of_their_enums() {
        assert!((ORIGINS.iter().enumerate()).all(|(place, pair)| pair.0 as usize == place));
        assert!((CAUSES.iter().enumerate()).all(|(place, pair)| pair.0 as usize == place));
    }

    #[test]
    fn merging_version_1_keeps_the_best_by_each_count() {
        assert_eq!(&*best_lines("RRR\nRRR", "lllR\nlllR"), "RRR\nlllR");
        assert_eq!(&*best_lines("RRR\nlllR", "lRR\nlRR"), "lRR\nlllR");
    }

    #[test]
    fn inherited_games_can_be_renamed_deleted_and_brought_back() {
        let store = Disk::default().open("a");
        store.set(Kind::Solution.key(BOARD), "rRR\nudrRR");
        let games = games(&store, &[KeptGame::new(Origin::File, "rRR", true)]);
        assert_eq!(lines(&games), ["file  rRR", "earlier  udrRR"]);
        let [file, earlier] = games.list().try_into().unwrap();
        games.rename(&earlier.id, " Long\nway ");
        games.delete(&file.id);
        assert_eq!(
            (lines(&games), games.hidden()),
            (vec!["earlier Long way udrRR".into()], 1)
        );
        assert_eq!(games.last(), KeptGame::blank());
        games.revive();
        assert_eq!(games.last(), file);
    }

    #[test]
    fn a_search_leaves_only_its_unbeaten_finds_and_those_that_were_named() {
        let games = games(&Disk::default().open("a"), &[]);
        games.keep(KeptGame::new(Origin::Player, "udududrRR", true));
        let mut finds = Vec::new();
        for lurd in ["udududrRR", "rlrlrlrRR", "ududrRR", "udrRR", "rRR"] {
            let moves = format::replay(&games.level, lurd).unwrap().moves;
            let game = games.keep_find(&moves, &mut finds).unwrap();
            if lurd == "ududrRR" {
                games.rename(&game.id, "Nice");
            }
        }
        assert_eq!(
            lines(&games),
            ["solver  rRR", "solver Nice ududrRR", "player  udududrRR"]
        );
    }
}
