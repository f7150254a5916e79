//! The level being edited, and its history.

use std::rc::Rc;

use sokoscope_core::format::Collection;
use sokoscope_core::level::Cell;

use super::canvas::{Canvas, Tool};
use super::selection::{Command, Hand};
use crate::board::Stroke;
use crate::library::pasted_name;
use crate::store::{Draft, History};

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
        Some(Self::first_of(&Collection::parse(text).ok()?))
    }

    fn first_of(collection: &Collection) -> Self {
        let entry = &collection.entries()[0];
        Self {
            text: entry.board_text().into(),
            title: entry.title().unwrap_or_default().into(),
            author: entry.author().unwrap_or_default().into(),
        }
    }

    /// A text that is no file, with only its title and its author taken out of the drawing.
    fn without_fields(text: &str) -> Self {
        let (mut draft, mut rows) = (Self::default(), Vec::new());
        for line in text.split('\n') {
            let (key, value) = line.split_once(':').unwrap_or_default();
            match key.trim().to_ascii_lowercase().as_str() {
                "title" if draft.title.is_empty() => draft.title = value.trim().into(),
                "author" if draft.author.is_empty() => draft.author = value.trim().into(),
                _ => rows.push(line),
            }
        }
        draft.text = rows.join("\n").into();
        draft
    }

    /// The text is the truth, and this follows from it.
    pub(super) fn canvas(&self) -> Canvas {
        Canvas::read(&self.squares())
    }
}

/// Whether the words round the first board have what looks like a part of it.
fn has_stray_rows(collection: &Collection) -> bool {
    let first = &collection.entries()[0];
    let words = [
        first.title().unwrap_or_default(),
        first.notes(),
        collection.notes(),
    ];
    let is_row = |line: &str| line.matches(['#', '@', '$']).count() > 1;
    words.iter().flat_map(|text| text.lines()).any(is_row)
}

/// A draft in the middle of an action.
#[derive(Clone, Default, PartialEq)]
pub struct Editor {
    pub draft: Draft,
    pub history: History,
    /// Whether the stroke under way has changed anything yet. A stroke is undone as one.
    pub is_mid_stroke: bool,
    pub hand: Hand,
    /// The name and the text of a paste that held more than the one board that the draft took.
    pub surplus: Option<(String, Rc<str>)>,
}

pub enum Action {
    Paint(Stroke, Tool),
    Type(String),
    Rename(String),
    Credit(String),
    /// A new width, or a new height.
    Resize(Option<usize>, Option<usize>),
    Transform(fn(&Canvas) -> Canvas),
    /// The same, but of the selection if there is one.
    Turn(fn(&Canvas) -> Canvas),
    Selection(Command),
    WallUp(Vec<Cell>),
    /// Another board, on a canvas of the same size.
    Redraw(String),
    Undo,
    Redo,
}

impl Editor {
    fn change(&mut self, text: Rc<str>, is_new_step: bool) {
        if text == self.draft.text {
            return;
        }
        let old = std::mem::replace(&mut self.draft.text, text);
        if is_new_step {
            self.history.push(old);
        }
        self.history.future.clear();
    }

    fn paint(&mut self, stroke: Stroke, tool: Tool) {
        self.is_mid_stroke &= !stroke.is_first;
        let old = self.draft.canvas();
        let new = match tool {
            _ if stroke.erases => old.painted(stroke.cell, Tool::Eraser),
            Tool::Select => self.hand.stroke(stroke, &old),
            _ => old.painted(stroke.cell, tool),
        };
        if new != old {
            self.change(new.to_string().into(), !self.is_mid_stroke);
            self.is_mid_stroke = true;
        }
    }

    /// Makes a step of the history, unless the canvas stays as it is.
    fn redraw(&mut self, change: impl FnOnce(&mut Hand, &Canvas) -> Canvas) {
        let old = self.draft.canvas();
        let new = change(&mut self.hand, &old);
        if new != old {
            self.change(new.to_string().into(), true);
        }
    }

    fn type_text(&mut self, text: String) {
        // A paste may be in any form that a file takes. Single keys are left as they are typed.
        if text.len().abs_diff(self.draft.text.len()) <= 1 {
            return self.change(text.into(), true);
        }
        let is_plain = text.chars().all(|symbol| "#@+$*. \n".contains(symbol));
        let file = Collection::parse(&text).ok().filter(|collection| {
            let (entries, first) = (collection.entries(), &collection.entries()[0]);
            let mut valid = entries.iter().filter(|entry| entry.level().is_ok());
            // A faulty row of a drawing may pass for a title or a note.
            let is_whole = entries.len() == 1 && !has_stray_rows(collection);
            valid.nth(1).is_some() || !is_plain && (first.level().is_ok() || is_whole)
        });
        let pasted = match file {
            Some(collection) => {
                let entries = collection.entries();
                if entries.len() > 1 || entries[0].games().next().is_some() {
                    self.surplus = Some((pasted_name(&collection), text.into()));
                }
                Draft::first_of(&collection)
            }
            None => Draft::without_fields(&text),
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
        match action {
            Action::Paint(stroke, tool) => self.paint(stroke, tool),
            Action::Type(text) => self.type_text(text),
            Action::Rename(title) => draft.title = title,
            Action::Credit(author) => draft.author = author,
            Action::Resize(width, height) => self.redraw(|_, old| {
                old.resized(width.unwrap_or(old.width), height.unwrap_or(old.height))
            }),
            Action::Transform(transform) => self.redraw(|_, old| transform(old)),
            Action::Turn(turn) => {
                self.redraw(|hand, old| hand.turn(turn, old).unwrap_or_else(|| turn(old)));
            }
            Action::Selection(command) => self.redraw(|hand, old| hand.obey(command, old)),
            Action::WallUp(cells) => self.redraw(|_, old| {
                let wall = |canvas: Canvas, &cell| canvas.painted(cell, Tool::Wall);
                cells.iter().fold(old.clone(), wall)
            }),
            Action::Redraw(board) => {
                self.redraw(|_, old| Canvas::read(&board).resized(old.width, old.height));
            }
            Action::Undo => history.undo(&mut draft.text),
            Action::Redo => history.redo(&mut draft.text),
        }
    }
}

#[cfg(test)]
mod tests {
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
    fn nothing_of_a_paste_is_dropped() {
        let board = "#####\n#@$.#\n#####";
        for (text, has_surplus) in [
            (format!("{board}\n\n").repeat(5), true),
            (format!("One\n{board}\n\nBroken\n5#|#$.#|5#"), true),
            (format!("{board}\n\nSolution\nR"), true),
            (format!("{board}\nTitle: Alone"), false),
        ] {
            let mut editor = Editor::default();
            editor.apply(Action::Type(text.clone()));
            assert_eq!(&*editor.draft.text, board);
            let kept = editor.surplus.map(|(_, whole)| whole.to_string());
            assert_eq!(kept, has_surplus.then_some(text));
        }
    }

    #[test]
    fn the_title_of_an_invalid_paste_is_not_drawn_and_none_of_its_rows_is_lost() {
        for board in [
            "#####\n# $.#\n#####",
            "#####\n#@$. \n#####",
            "#####\n#@$.#",
            "#x###\n#@$.#\n# $.#\n#####",
        ] {
            for text in [
                format!("{board}\nTitle: Hall #2\nAuthor: Ann"),
                format!("Title: Hall #2\nAuthor: Ann\n{board}"),
            ] {
                let pasted = after([Action::Type(text.clone())]);
                assert_eq!(pasted.canvas(), Canvas::read(board), "{text}");
                assert_eq!(
                    (&*pasted.title, &*pasted.author),
                    ("Hall #2", "Ann"),
                    "{text}"
                );
            }
        }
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
