//! The levels that the user has solved. A turned or mirrored copy is the same level.

use std::collections::BTreeMap;
use std::rc::Rc;

use sokoscope_core::play::{carry_over, likeness};
use sokoscope_core::solve::Goal;

use super::records::{Kind, fingerprint};
use super::{KeptGame, Origin, Scorebook, Store};

/// What a solution is called on a copy of its level.
const FROM_A_COPY: &str = "From a copy of this level";

/// How far the user has got with a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    #[default]
    Unsolved,
    /// Its par is not worked out.
    Solved,
    AbovePar,
    /// In no more moves than par, and without help.
    AtPar,
}

/// The games of each solved board, by its likeness.
#[derive(Default)]
pub struct Solved(BTreeMap<u64, (Standing, Vec<Scorebook>)>);

/// Whether a record of a game is a solution. Its second word says so.
fn is_solution(value: &str) -> bool {
    value.split(' ').nth(1) == Some("solution")
}

impl Store {
    /// The records from which [`solved`](Self::solved) follows, to tell when that may have changed.
    pub fn solution_records(&self) -> Vec<Rc<str>> {
        let ledger = self.shared.ledger.borrow();
        let games = (ledger.under(Kind::Game.prefix())).filter(|(_, value)| is_solution(value));
        let others = [Kind::Par, Kind::Solution].map(|kind| ledger.under(kind.prefix()));
        let all = games.chain(others.into_iter().flatten());
        all.map(|(_, value)| value.clone()).collect()
    }

    pub fn solved(&self) -> Solved {
        let is_mine = |value: &str| {
            let is_by = |origin: Origin| value.starts_with(origin.name());
            is_solution(value) && [Origin::Player, Origin::Helped].into_iter().any(is_by)
        };
        let games = self.list(Kind::Game.prefix());
        let earlier = self.list(Kind::Solution.prefix());
        let keys = games.iter().filter(|(_, value)| is_mine(value));
        let mut boards =
            Vec::from_iter((keys.chain(&earlier)).filter_map(|(key, _)| key.split('/').next()));
        boards.dedup();
        let mut solved = Solved::default();
        for games in boards.into_iter().filter_map(|it| self.games_of(it)) {
            let (standing, all) = solved.0.entry(likeness(&games.level)).or_default();
            if all.iter().all(|other| other.board != games.board) {
                *standing = games.standing().max(*standing);
                all.push(games);
            }
        }
        solved
    }
}

impl Solved {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// That of the level with this likeness.
    pub fn standing(&self, likeness: u64) -> Standing {
        self.0.get(&likeness).map(|it| it.0).unwrap_or_default()
    }

    /// `games`, with the user's solutions of its level's other copies.
    pub fn share_with(&self, mut games: Scorebook) -> Scorebook {
        let copies = self.0.get(&likeness(&games.level)).map(|it| &it.1);
        let mut shared = Vec::new();
        for copy in copies.into_iter().flatten() {
            let carried = copy.my_solutions().filter_map(|game| {
                let moves = carry_over(&game.moves(&copy.level)?, &copy.level, &games.level)?;
                let game = KeptGame::new(game.origin, &moves.to_string(), true);
                // The same moves, played here, are a game of their own.
                let (id, name) = (fingerprint(&game.id), FROM_A_COPY.into());
                Some(KeptGame { id, name, ..game })
            });
            for game in carried.take_while(|_| copy.board != games.board) {
                if !shared.contains(&game) {
                    shared.push(game);
                }
            }
        }
        games.from_copies = shared.into();
        games
    }
}

impl Scorebook {
    fn my_solutions(&self) -> impl Iterator<Item = KeptGame> + use<> {
        let games = self.list().into_iter();
        games.filter(|game| game.is_solution && game.origin <= Origin::Earlier)
    }

    /// Whether the user has solved a turned or mirrored copy of the level.
    pub fn has_solved_copy(&self) -> bool {
        !self.from_copies.is_empty()
    }

    fn standing(&self) -> Standing {
        let par = self.par(Goal::Moves).filter(|_| self.has_par());
        let standing = |game: KeptGame| match &par {
            None => Standing::Solved,
            Some(par) if game.lurd.len() > par.count => Standing::AbovePar,
            Some(_) if game.origin == Origin::Helped => Standing::Solved,
            Some(_) => Standing::AtPar,
        };
        self.my_solutions().map(standing).max().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use sokoscope_core::analyze::Par;
    use sokoscope_core::level::Level;

    use super::*;
    use crate::store::Disk;

    #[test]
    fn a_turned_copy_has_the_standing_and_the_solutions_of_the_level() {
        let store = Disk::default().open("a");
        let book =
            |board: &str| store.games(Rc::new(board.parse::<Level>().unwrap()), Rc::default());
        let (games, copy) = (
            book("######\n#@ $.#\n######"),
            book("###\n#.#\n#$#\n# #\n#@#\n###"),
        );
        let standing = || store.solved().standing(likeness(&copy.level));
        games.keep(KeptGame::new(Origin::Solver, "rR", true));
        assert_eq!(standing(), Standing::Unsolved);
        games.keep(KeptGame::new(Origin::Player, "rlrR", true));
        assert_eq!(standing(), Standing::Solved);
        games.keep_par(&Par {
            is_finished: true,
            ..Par::default()
        });
        assert_eq!(standing(), Standing::AbovePar);

        let shared = store.solved().share_with(copy.clone());
        assert_eq!(&*shared.list()[0].lurd, "uduU");
        assert_eq!((shared.list().len(), shared.last()), (1, KeptGame::blank()));
        assert!(!store.solved().share_with(games.clone()).has_solved_copy());
        games.keep(KeptGame::new(Origin::Player, "rR", true));
        assert_eq!(standing(), Standing::AtPar);
    }
}
