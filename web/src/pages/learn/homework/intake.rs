//! Takes hand-ins from files, from pasted text and from links.

use sokoscope_teaching::homework::{HandIn, student};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, File, HtmlInputElement};
use yew::prelude::*;

use super::{MARKS, PATH, address, hand_in_of};
use crate::browser::{came_from, use_window_event};
use crate::library::{file_button, files};
use crate::route::{Page, Route};
use crate::store::{Store, use_store};
use crate::text;

/// A hand-in is under 2 KB, and a course site's export of a whole class under this.
const LARGEST_FILE: f64 = 8e6;
/// What a message calls text that came in no file.
const TEXT: &str = "That text";

/// The hand-in links in `text`, which may be a saved mail or web page.
fn find(text: &str) -> Vec<Result<HandIn, &'static str>> {
    // A link is ASCII, so in UTF-16 it is itself with a zero after each letter.
    let mut text = text.replace('\0', "");
    if text.contains("quoted-printable") {
        text = text
            .replace("=\r\n", "")
            .replace("=\n", "")
            .replace("=3D", "=");
    }
    let text = text.replace("&amp;", "&");
    let start = Route::new(Page::Learn, MARKS).href() + "?";
    let read = |rest: &str| {
        let query = rest
            .split(|end: char| end.is_whitespace() || "\"<>".contains(end))
            .next()?;
        Some(hand_in_of(&Route::parse(&[&start, query].concat())))
    };
    text.split(&start).skip(1).filter_map(read).collect()
}

/// What came of a batch of hand-ins.
#[derive(Clone, Default, PartialEq)]
pub struct Receipt {
    new: usize,
    known: usize,
    /// A sentence for each that is not in this homework's table.
    faults: Vec<String>,
}

impl Receipt {
    /// Keeps each hand-in of `text` under its own homework. `current` is the id of the one on show.
    pub fn take(&mut self, source: &str, text: &str, current: Option<&str>, store: &Store) {
        let found = find(text);
        if found.is_empty() {
            let advice = if text.starts_with("PK") {
                " Unpack it first."
            } else {
                ""
            };
            self.faults
                .push(format!("{source} holds no hand-in.{advice}"));
        }
        for hand_in in found {
            let hand_in = match hand_in {
                Ok(hand_in) => hand_in,
                Err(cause) => {
                    self.faults.push(format!(
                        "{source} holds a link that {cause}. Ask for it again."
                    ));
                    continue;
                }
            };
            let (homework, id) = (&hand_in.homework, hand_in.homework.id());
            store.keep_homework(&id, &address(PATH, homework.parameters()).href());
            let place = format!("{}/{}", student(&hand_in.name), hand_in.id());
            let is_new =
                store.keep_hand_in(&id, &place, &address(MARKS, hand_in.parameters()).href());
            if current.is_some_and(|current| current != id) {
                self.faults.push(format!(
                    "The hand-in of {} is for another homework, “{}”. You will find it there, under Homework.",
                    hand_in.name, homework.title
                ));
            } else if is_new {
                self.new += 1;
            } else {
                self.known += 1;
            }
        }
    }

    fn summary(&self) -> String {
        let added = format!("Added {}.", text::count(self.new, "hand-in"));
        match self.known {
            0 => added,
            known => format!("{added} Already here: {known}."),
        }
    }
}

async fn text_of(file: &File) -> Result<String, &'static str> {
    if file.size() > LARGEST_FILE {
        return Err("is over 8 MB, which is too large for hand-ins");
    }
    let text = JsFuture::from(file.text()).await.ok();
    text.and_then(|text| text.as_string())
        .ok_or("cannot be read")
}

#[derive(PartialEq, Properties)]
pub struct IntakeProps {
    /// The id of the homework on show.
    #[prop_or_default]
    pub current: Option<AttrValue>,
    /// A hand-in that came as the page's address.
    #[prop_or_default]
    pub linked: Option<Route>,
    /// When this changes, what was said of the last batch no longer holds.
    #[prop_or_default]
    pub removals: usize,
}

/// Takes what is dropped or pasted anywhere on the page, too.
#[component]
pub fn Intake(props: &IntakeProps) -> Html {
    let store = use_store();
    let receipt = use_state(|| None::<Receipt>);
    let take = {
        let (current, show) = (props.current.clone(), receipt.setter());
        Callback::from(
            move |(files, source, text): (Vec<File>, &'static str, String)| {
                let (store, current, show) = (store.clone(), current.clone(), show.clone());
                spawn_local(async move {
                    let (mut receipt, current) = (Receipt::default(), current.as_deref());
                    if files.is_empty() {
                        receipt.take(source, &text, current, &store);
                    }
                    for file in files {
                        match text_of(&file).await {
                            Ok(text) => receipt.take(&file.name(), &text, current, &store),
                            Err(cause) => receipt.faults.push(format!("{} {cause}.", file.name())),
                        }
                    }
                    show.set(Some(receipt));
                });
            },
        )
    };
    let show = receipt.setter();
    use_effect_with(props.removals, move |_| show.set(None));
    use_effect_with(props.linked.clone(), {
        let take = take.clone();
        move |linked| {
            if let Some((linked, hand_in)) = linked.as_ref().map(|route| (route, hand_in_of(route)))
            {
                take.emit((Vec::new(), "The address", linked.href()));
                // Or a reload would bring back a hand-in that has been removed.
                _ = hand_in.map(|it| address(MARKS, it.homework.parameters()).replace());
            }
        }
    });
    let on_data = Callback::from({
        let take = take.clone();
        move |event: Event| {
            let data = match event.dyn_ref::<DragEvent>() {
                Some(drop) => drop.data_transfer(),
                None if came_from(&event, "input[type=text]:not([readonly])") => None,
                None => event.unchecked_ref::<ClipboardEvent>().clipboard_data(),
            };
            if let Some(data) = data {
                event.prevent_default();
                take.emit((
                    files(data.files()),
                    TEXT,
                    data.get_data("text/plain").unwrap_or_default(),
                ));
            }
        }
    });
    use_window_event("dragover", (|event: Event| event.prevent_default()).into());
    use_window_event("drop", on_data.clone());
    use_window_event("paste", on_data);
    let on_files = take.reform(|files| (files, TEXT, String::new()));
    // A phone can paste only into a field. Text that gets there without a paste is taken too.
    let oninput = move |event: InputEvent| {
        let field: HtmlInputElement = event.target_unchecked_into();
        if find(&field.value()).iter().any(Result::is_ok) {
            take.emit((Vec::new(), TEXT, field.value()));
            field.set_value("");
        }
    };
    html! {
        <div class="intake">
            <p>{"Drop the hand-ins on this page, as many as you like."}</p>
            <div class="row">
                {file_button("Choose files", "hand-in-input", on_files)}
                <textarea rows="1" aria-label="Paste hand-in links" placeholder="or paste their links" {oninput} />
            </div>
            <div class="stack" role="status" data-testid="receipt">
                if let Some(receipt) = &*receipt {
                    if receipt.new + receipt.known > 0 {
                        <p class="callout tone-good">{receipt.summary()}</p>
                    }
                    <>{for receipt.faults.iter().map(|fault| html! { <p class="callout tone-bad">{fault}</p> })}</>
                }
            </div>
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pages::learn::homework::homework_of;
    use crate::store::Disk;

    fn hand_in(set: &str) -> (HandIn, String) {
        let link = format!("#/learn/homework?title=Week%203&topics=dead&each=2&set={set}");
        let hand_in = HandIn {
            homework: homework_of(&Route::parse(&link)).unwrap(),
            name: "Zoë O'Neill & co".into(),
            answers: vec![Some(1), None],
        };
        let link = address(MARKS, hand_in.parameters()).href();
        (hand_in, format!("https://example.org/{link}"))
    }

    #[test]
    fn a_link_is_found_however_it_was_sent() {
        let (hand_in, link) = hand_in("12345678");
        let mail = link.replace('=', "=3D");
        for text in [
            format!("\u{feff}Here it is ({link}).\r\nZoë"),
            format!("<a href=\"{}\">mine</a>", link.replace('&', "&amp;")),
            link.chars().flat_map(|letter| [letter, '\0']).collect(),
            format!(
                "Content-Transfer-Encoding: quoted-printable\r\n\r\n{}=\r\n{}",
                &mail[..25],
                &mail[25..]
            ),
        ] {
            assert_eq!(find(&text), [Ok(hand_in.clone())], "{text}");
        }
        for end in link.find('?').unwrap() + 1..link.len() {
            assert!(matches!(find(&link[..end])[..], [Err(_)]), "{end}");
        }
    }

    #[test]
    fn each_hand_in_is_kept_once_under_its_own_homework_or_named_as_faulty() {
        let store = Disk::default().open("a");
        let ((ours, link), (theirs, other)) = (hand_in("12345678"), hand_in("87654321"));
        let changed = link.replace("answers=1", "answers=2");
        let mut receipt = Receipt::default();
        for text in [&[&*link, &link, &other, &changed].join("\n"), "PK"] {
            receipt.take("a.txt", text, Some(&ours.homework.id()), &store);
        }
        assert_eq!(receipt.summary(), "Added 1 hand-in. Already here: 1.");
        for (fault, part) in receipt
            .faults
            .iter()
            .zip(["another homework", "changed", "Unpack"])
        {
            assert!(fault.contains(part), "{fault}");
        }
        assert_eq!(receipt.faults.len(), 3);
        assert_eq!(
            [ours, theirs].map(|it| store.hand_ins(&it.homework.id()).len()),
            [1, 1]
        );
    }
}
