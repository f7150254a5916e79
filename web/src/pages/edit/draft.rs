//! The level being edited, and its history.

use std::rc::Rc;

use sokoscope_core::format::Collection;
use sokoscope_core::level::{Level, LevelError};
use yew::Reducible;

use super::canvas::{Canvas, Tool};
use crate::board::Stroke;

const MOST_UNDOS: usize = 500;
/// Parts the board from the title in the stored text.
const TITLE: &str = "\nTitle: ";
const EMPTY_ROOM: &str =
    "#########\n#       #\n#       #\n# @ $ . #\n#       #\n#       #\n#########";

/// What is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// As in the text field. It is the truth, and the canvas follows from it.
    pub text: Rc<str>,
    pub title: String,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            text: EMPTY_ROOM.into(),
            title: String::new(),
        }
    }
}

impl Draft {
    /// The first level of a file's text, if that is valid.
    pub fn import(text: &str) -> Option<Self> {
        let collection = Collection::parse(text).ok()?;
        let entry = &collection.entries()[0];
        let level = entry.level().ok()?;
        Some(Self {
            text: level.xsb(level.start()).into(),
            title: entry.title().unwrap_or_default().into(),
        })
    }

    pub fn from_stored(stored: &str) -> Self {
        let (board, title) = stored.rsplit_once(TITLE).unwrap_or((stored, ""));
        Self {
            text: board.replace('-', " ").into(),
            title: title.into(),
        }
    }

    /// As SOK, with floor written out so that empty rows and margins survive.
    pub fn to_stored(&self) -> String {
        let rows = self
            .text
            .split('\n')
            .map(|row| if row.is_empty() { " " } else { row });
        [
            &rows.collect::<Vec<_>>().join("\n").replace(' ', "-"),
            TITLE,
            &self.title,
        ]
        .concat()
    }

    fn squares(&self) -> String {
        self.text.replace(['-', '_', '\u{a0}'], " ")
    }

    pub fn canvas(&self) -> Canvas {
        Canvas::read(&self.squares())
    }

    /// The level with its margins, so that its cells are the canvas's.
    pub fn level(&self) -> Result<Level, LevelError> {
        Level::from_rows(self.squares().split('\n'))
    }

    /// The level as it is played and exported.
    pub fn cropped_level(&self) -> Option<Level> {
        self.level().ok()?;
        Level::from_rows(self.canvas().cropped().to_string().split('\n')).ok()
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Editor {
    pub draft: Draft,
    pub tool: Tool,
    pub past: Vec<Rc<str>>,
    pub future: Vec<Rc<str>>,
    /// Whether the stroke under way has changed anything yet. A stroke is undone as one.
    is_mid_stroke: bool,
}

impl From<Draft> for Editor {
    fn from(draft: Draft) -> Self {
        Self {
            draft,
            ..Self::default()
        }
    }
}

pub enum Action {
    Pick(Tool),
    Paint(Stroke),
    Type(String),
    Rename(String),
    /// A new width, or a new height.
    Resize(Option<usize>, Option<usize>),
    Transform(fn(&Canvas) -> Canvas),
    Undo,
    Redo,
    /// Starts on another level.
    Open(Draft),
}

impl Editor {
    fn change(&mut self, text: Rc<str>, is_new_step: bool) {
        if text == self.draft.text {
            return;
        }
        let old = std::mem::replace(&mut self.draft.text, text);
        if is_new_step {
            self.past.push(old);
            self.past
                .drain(..self.past.len().saturating_sub(MOST_UNDOS));
        }
        self.future.clear();
    }

    fn paint(&mut self, stroke: Stroke) {
        self.is_mid_stroke &= !stroke.is_first;
        let old = self.draft.canvas();
        let tool = if stroke.erases {
            Tool::Eraser
        } else {
            self.tool
        };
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
        else {
            return self.change(text.into(), true);
        };
        self.change(pasted.text, true);
        if self.draft.title.is_empty() {
            self.draft.title = pasted.title;
        }
    }
}

impl Reducible for Editor {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        let editor = Rc::make_mut(&mut self);
        let Editor {
            draft,
            past,
            future,
            ..
        } = editor;
        let travel = |from: &mut Vec<Rc<str>>, to: &mut Vec<Rc<str>>, now: &mut Rc<str>| {
            to.extend(from.pop().map(|text| std::mem::replace(now, text)));
        };
        match action {
            Action::Pick(tool) => editor.tool = tool,
            Action::Paint(stroke) => editor.paint(stroke),
            Action::Type(text) => editor.type_text(text),
            Action::Rename(title) => draft.title = title,
            Action::Resize(width, height) => {
                let old = draft.canvas();
                let new = old.resized(width.unwrap_or(old.width), height.unwrap_or(old.height));
                editor.change(new.to_string().into(), true);
            }
            Action::Transform(transform) => {
                let text = transform(&draft.canvas()).to_string();
                editor.change(text.into(), true);
            }
            Action::Undo => travel(past, future, &mut draft.text),
            Action::Redo => travel(future, past, &mut draft.text),
            Action::Open(draft) => *editor = draft.into(),
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use sokoscope_core::level::Cell;

    use super::*;

    fn after(actions: impl IntoIterator<Item = Action>) -> Draft {
        let start = Draft {
            text: "#  ".into(),
            title: String::new(),
        };
        actions
            .into_iter()
            .fold(Rc::new(Editor::from(start)), Editor::reduce)
            .draft
            .clone()
    }

    #[test]
    fn a_stroke_is_one_step_of_the_history() {
        let stroke = || {
            [0, 1, 2].map(|column| {
                let cell = Cell::new(0, column);
                Action::Paint(Stroke {
                    cell,
                    is_first: column == 0,
                    erases: false,
                })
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

    #[test]
    fn a_stored_draft_keeps_its_margins_and_reads_as_its_level() {
        let draft = Draft {
            text: "  \n #\n \n #####\n #@$.# \n #####".into(),
            title: "A - b".into(),
        };
        assert_eq!(Draft::from_stored(&draft.to_stored()), draft);
        let collection = Collection::parse(&draft.to_stored()).unwrap();
        assert_eq!(collection.entries()[0].level().ok(), draft.cropped_level());
    }
}
