//! The level being edited, and its history.

use std::rc::Rc;

use sokoscope_core::format::Collection;

use super::canvas::{Canvas, Tool};
use crate::board::Stroke;
use crate::store::{Draft, History};

/// The most steps that can be undone, and the most text that they may hold.
const MOST_UNDOS: usize = 500;
const MOST_UNDO_BYTES: usize = 1 << 20;
const EMPTY_ROOM: &str =
    "#########\n#       #\n#       #\n# @ $ . #\n#       #\n#       #\n#########";

impl Draft {
    pub(super) fn empty_room() -> Self {
        Self {
            text: EMPTY_ROOM.into(),
            ..Self::default()
        }
    }

    /// The first level of a file's text, valid or not.
    pub(super) fn import(text: &str) -> Option<Self> {
        let collection = Collection::parse(text).ok()?;
        let entry = &collection.entries()[0];
        Some(Self {
            text: entry.board_text().into(),
            title: entry.title().unwrap_or_default().into(),
            author: entry.author().unwrap_or_default().into(),
        })
    }

    /// The text is the truth, and this follows from it.
    pub(super) fn canvas(&self) -> Canvas {
        Canvas::read(&self.squares())
    }
}

/// A draft in the middle of an action.
#[derive(Clone, Default, PartialEq)]
pub struct Editor {
    pub draft: Draft,
    pub history: History,
    /// Whether the stroke under way has changed anything yet. A stroke is undone as one.
    pub is_mid_stroke: bool,
}

pub enum Action {
    Paint(Stroke, Tool),
    Type(String),
    Rename(String),
    Credit(String),
    /// A new width, or a new height.
    Resize(Option<usize>, Option<usize>),
    Transform(fn(&Canvas) -> Canvas),
    Undo,
    Redo,
}

impl Editor {
    fn change(&mut self, text: Rc<str>, is_new_step: bool) {
        if text == self.draft.text {
            return;
        }
        let old = std::mem::replace(&mut self.draft.text, text);
        let History { past, future } = &mut self.history;
        if is_new_step {
            past.push(old);
            let mut bytes = 0;
            let fits = |text: &&Rc<str>| {
                bytes += text.len();
                bytes <= MOST_UNDO_BYTES
            };
            let kept = past.iter().rev().take(MOST_UNDOS).take_while(fits).count();
            past.drain(..past.len() - kept);
        }
        future.clear();
    }

    fn paint(&mut self, stroke: Stroke, tool: Tool) {
        self.is_mid_stroke &= !stroke.is_first;
        let old = self.draft.canvas();
        let tool = if stroke.erases { Tool::Eraser } else { tool };
        let new = old.painted(stroke.cell, tool);
        if new != old {
            self.change(new.to_string().into(), !self.is_mid_stroke);
            self.is_mid_stroke = true;
        }
    }

    fn type_text(&mut self, text: String) {
        // A paste may be in any form that a file takes. Single keys are left as they are typed.
        let is_paste = text.len().abs_diff(self.draft.text.len()) > 1;
        let is_plain = text.chars().all(|symbol| "#@+$*. \n".contains(symbol));
        let Some(pasted) = (is_paste && !is_plain)
            .then(|| Draft::import(&text))
            .flatten()
            .filter(|pasted| pasted.level().is_ok())
        else {
            return self.change(text.into(), true);
        };
        self.change(pasted.text, true);
        if self.draft.title.is_empty() {
            self.draft.title = pasted.title;
        }
        if self.draft.author.is_empty() {
            self.draft.author = pasted.author;
        }
    }

    pub fn apply(&mut self, action: Action) {
        let Self { draft, history, .. } = self;
        let travel = |from: &mut Vec<Rc<str>>, to: &mut Vec<Rc<str>>, now: &mut Rc<str>| {
            to.extend(from.pop().map(|text| std::mem::replace(now, text)));
        };
        match action {
            Action::Paint(stroke, tool) => self.paint(stroke, tool),
            Action::Type(text) => self.type_text(text),
            Action::Rename(title) => draft.title = title,
            Action::Credit(author) => draft.author = author,
            Action::Resize(width, height) => {
                let old = draft.canvas();
                let new = old.resized(width.unwrap_or(old.width), height.unwrap_or(old.height));
                self.change(new.to_string().into(), true);
            }
            Action::Transform(transform) => {
                let text = transform(&draft.canvas()).to_string();
                self.change(text.into(), true);
            }
            Action::Undo => travel(&mut history.past, &mut history.future, &mut draft.text),
            Action::Redo => travel(&mut history.future, &mut history.past, &mut draft.text),
        }
    }
}

#[cfg(test)]
mod tests {
    use sokoscope_core::level::Cell;

    use super::*;

    fn after(actions: impl IntoIterator<Item = Action>) -> Draft {
        let mut editor = Editor::default();
        editor.draft.text = "#  ".into();
        actions.into_iter().for_each(|action| editor.apply(action));
        editor.draft
    }

    #[test]
    fn a_stroke_is_one_step_of_the_history() {
        let stroke = || {
            [0, 1, 2].map(|column| {
                let cell = Cell::new(0, column);
                let stroke = Stroke {
                    cell,
                    is_first: column == 0,
                    erases: false,
                };
                Action::Paint(stroke, Tool::Wall)
            })
        };
        assert_eq!(
            &*after(stroke().into_iter().chain([Action::Undo])).text,
            "#  "
        );
        assert_eq!(
            &*after(
                stroke()
                    .into_iter()
                    .chain([Action::Undo, Action::Undo, Action::Redo])
            )
            .text,
            "###"
        );
    }

    #[test]
    fn a_paste_is_decoded_and_typing_is_not() {
        let pasted = after([Action::Type("Hall\n5#|#pb.#|5#".into())]);
        assert_eq!(
            (&*pasted.text, &*pasted.title),
            ("#####\n#@$.#\n#####", "Hall")
        );
        assert_eq!(&*after([Action::Type("#3  ".into())]).text, "#3  ");
    }
}
