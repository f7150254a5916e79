//! The game on the board, and the rules by which it is kept.

use std::rc::Rc;

use crate::game::{Action, Game};
use crate::store::{Bookmark, Cause, KeptGame, Origin, Scorebook};

/// Moves that would overwrite this many pushes leave the old game in the list. Fewer are the usual
/// undo and try again, and would flood it.
const PUSHES_WORTH_KEEPING: usize = 5;

#[derive(Clone)]
pub struct Sitting {
    pub games: Scorebook,
    pub game: Game,
    /// The kept game that `game` is.
    pub id: String,
    /// How many of its first moves the player has made by hand.
    own: usize,
    replaced: Option<(Cause, String)>,
    /// Whether nothing has happened since it replaced another, so that the undo key means that.
    is_fresh: bool,
    /// The game that no move may overwrite, however few of its pushes that drops.
    protected: Option<String>,
}

impl Sitting {
    pub fn resume(games: Scorebook) -> Self {
        let last = games.last();
        let mut sitting = Self {
            game: Game::new(games.level.clone()),
            games,
            id: KeptGame::blank().id,
            own: 0,
            replaced: None,
            is_fresh: false,
            protected: None,
        };
        sitting.take_up(&last);
        sitting
    }

    /// Puts `kept` on the board as it was left.
    fn take_up(&mut self, kept: &KeptGame) -> Option<()> {
        let moves = kept.moves(&self.games.level)?;
        let bookmark = self.games.bookmark(&kept.id).unwrap_or(Bookmark {
            step: kept.mark,
            ..Bookmark::default()
        });
        self.own = match kept.origin {
            Origin::Player => moves.len(),
            _ => bookmark.own,
        };
        self.game.apply(Action::Load(moves, bookmark.step))?;
        self.games.attend(&kept.id);
        (self.id, self.replaced, self.is_fresh) = (kept.id.clone(), bookmark.replaced, false);
        Some(())
    }

    fn save(&self) {
        let bookmark = Bookmark {
            step: self.game.step,
            own: self.own,
            replaced: self.replaced.clone(),
        };
        self.games.set_bookmark(&self.id, &bookmark);
    }

    pub fn play(&mut self, action: Action) -> Option<()> {
        let (line, step) = (self.game.line.clone(), self.game.step);
        let is_by_hand = matches!(
            action,
            Action::Move(_) | Action::GoTo(_) | Action::Carry(..)
        );
        if is_by_hand && self.game.is_won() {
            return None;
        }
        self.game.apply(action)?;
        let is_new_line = !Rc::ptr_eq(&line, &self.game.line);
        if !is_new_line && step == self.game.step {
            return None;
        }
        self.is_fresh = false;
        // Walking where another has walked is no help; taking over their pushes is.
        let is_unaided = is_by_hand && line.pushes_until(step) <= line.pushes_until(self.own);
        if is_new_line {
            self.own = self.own.min(step);
        }
        if is_unaided {
            self.own = self.own.max(self.game.step);
        }
        let old = self.games.get(&self.id).unwrap_or_else(KeptGame::blank);
        let has_matched = is_unaided && self.game.is_solved() && old.origin != Origin::Player;
        if is_new_line || has_matched && self.game.step == line.moves.len() {
            let dropped = line.pushes.len() - line.pushes_until(step);
            let is_from_start = step == 0 || dropped > 0 && dropped == line.pushes.len();
            let cause = match () {
                () if !is_new_line || old.lurd.is_empty() => None,
                () if old.is_solution => Some(Cause::Detour),
                () if is_from_start => Some(Cause::Restart),
                () if !old.is_scratch() || dropped >= PUSHES_WORTH_KEEPING => Some(Cause::Branch),
                () if self.protected.as_ref() == Some(&old.id) => Some(Cause::Branch),
                () => None,
            };
            self.keep_played(old, cause, is_unaided);
        }
        self.save();
        Some(())
    }

    /// Keeps the line on the board as the player's. `old` stays too if there is a `cause`.
    fn keep_played(&mut self, old: KeptGame, cause: Option<Cause>, is_unaided: bool) {
        let line = &self.game.line;
        let origin = if is_unaided {
            Origin::Player
        } else {
            Origin::Helped
        };
        // A walk after the last push makes no new solution.
        let is_solution = line.is_solution && line.pushes.last() == Some(&line.moves.len());
        self.id = (self
            .games
            .keep(KeptGame::new(origin, &line.lurd, is_solution)))
        .id;
        match cause {
            Some(cause) => self.replaced = Some((cause, old.id)),
            None if old.is_scratch() && old.id != self.id => self.games.supersede(&old.id),
            None => {}
        }
    }

    /// Puts `kept` on the board at `step`, so that this can be undone.
    pub fn replace(&mut self, kept: &KeptGame, cause: Cause, step: usize) -> Option<()> {
        if kept.id != self.id {
            let (old, own) = (self.id.clone(), self.own);
            self.take_up(kept)?;
            // The moves before `step` are those of the old game.
            self.own = self.own.max(own.min(step));
            (self.replaced, self.is_fresh) = (Some((cause, old)), true);
        }
        self.game.apply(Action::Seek(step));
        self.save();
        Some(())
    }

    /// Makes any move that leaves the game on the board start another.
    pub fn protect(&mut self) {
        self.protected = Some(self.id.clone());
    }

    /// Whether the player made the game on the board, with help or without.
    pub fn is_mine(&self) -> bool {
        (self.games.get(&self.id)).is_none_or(|game| game.origin <= Origin::Helped)
    }

    /// Whether the game that this one replaced had any moves.
    pub fn has_replaced_moves(&self) -> bool {
        (self.replaced.as_ref()).is_some_and(|(_, id)| *id != KeptGame::blank().id)
    }

    pub fn restart(&mut self) -> Option<()> {
        let blank = Some(KeptGame::blank()).filter(|blank| blank.id != self.id)?;
        self.replace(&blank, Cause::Restart, 0)
    }

    /// Why the game came on the board, if the one that it replaced can be brought back.
    pub fn undoable(&self) -> Option<Cause> {
        let (cause, id) = self.replaced.as_ref()?;
        self.games.get(id).filter(|old| old.id != self.id)?;
        Some(*cause)
    }

    pub fn undo(&mut self) -> Option<()> {
        let old = self.games.get(&self.replaced.take()?.1)?;
        self.save();
        self.take_up(&old)?;
        self.save();
        Some(())
    }

    pub fn back(&mut self) -> Option<()> {
        match self.is_fresh && self.undoable().is_some() {
            true => self.undo(),
            false => self.play(Action::Seek(self.game.step.checked_sub(1)?)),
        }
    }

    /// A solution opens at its start, to be replayed, and a game where it was left.
    pub fn open(&mut self, id: &str) -> Option<()> {
        let kept = self.games.get(id)?;
        self.take_up(&kept)?;
        if kept.is_solution {
            self.game.apply(Action::Seek(kept.mark));
        }
        self.save();
        Some(())
    }

    pub fn delete(&mut self, id: &str) -> Option<()> {
        self.games.delete(id);
        if id == self.id {
            self.take_up(&KeptGame::blank())?;
            self.replaced = None;
            self.save();
        }
        Some(())
    }

    /// Whether another tab has deleted the game, or played it on.
    pub fn is_gone(&self) -> bool {
        self.games.get(&self.id).is_none()
    }

    /// Shows what has taken the place of a game that is gone.
    pub fn follow_store(&mut self) -> Option<()> {
        if !self.is_gone() {
            return None;
        }
        (self.take_up(&self.games.last())).or_else(|| self.take_up(&KeptGame::blank()))
    }
}
