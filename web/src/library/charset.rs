//! Turning a file's bytes into text, and the menu that names their encoding.

use std::rc::Rc;

use sokoscope_core::format::declared_charset;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::TextDecoder;
use yew::prelude::*;

use crate::components::choose;
use crate::notice;

/// An encoding's label, and the scripts that it is for.
pub type Charset = (&'static str, &'static str);

pub const UTF_8: Charset = ("UTF-8", "Unicode");
const CHARSETS: [Charset; 16] = [
    UTF_8,
    ("windows-1252", "Western"),
    ("macintosh", "Western"),
    ("windows-1250", "Central European"),
    ("ISO-8859-2", "Central European"),
    ("windows-1257", "Baltic"),
    ("windows-1251", "Cyrillic"),
    ("KOI8-R", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("Shift_JIS", "Japanese"),
    ("GBK", "Simplified Chinese"),
    ("Big5", "Traditional Chinese"),
    ("EUC-KR", "Korean"),
    ("UTF-16LE", "Unicode"),
    ("UTF-16BE", "Unicode"),
];

pub struct Decoded {
    pub text: String,
    /// The encoding that the file declares, which no choice overrules.
    pub declared: Option<String>,
    /// Whether some bytes were replaced.
    pub is_lossy: bool,
}

/// `bytes` in the encoding that they declare, or else in the `named` one.
pub fn decode(bytes: &[u8], named: Charset) -> Decoded {
    const REPLACEMENT: &str = "\u{fffd}";
    let declared =
        declared_charset(bytes).and_then(|label| TextDecoder::new_with_label(label).ok());
    let decoder = declared
        .clone()
        .unwrap_or_else(|| TextDecoder::new_with_label(named.0).unwrap_throw());
    let text = decoder.decode_with_u8_array(bytes).unwrap_or_default();
    // The decoder does not say what it replaced, and a file may hold that character already.
    let written = || {
        bytes
            .windows(3)
            .filter(|&own| own == REPLACEMENT.as_bytes())
            .count()
    };
    Decoded {
        is_lossy: text.contains(REPLACEMENT) && text.matches(REPLACEMENT).count() > written(),
        declared: declared.map(|decoder| decoder.encoding()),
        text,
    }
}

/// A file of this visit that declares no encoding and is not UTF-8.
#[derive(Clone, PartialEq)]
pub struct Undeclared {
    pub name: String,
    pub bytes: Rc<[u8]>,
    pub charset: Charset,
    pub is_lossy: bool,
    /// The collection that it was kept as, unless it showed no level.
    pub id: Option<String>,
}

/// Those files, the latest last, each with the key of the collection beside which its menu shows.
#[derive(Default)]
pub struct UndeclaredFiles(Vec<(String, Undeclared)>);

impl UndeclaredFiles {
    pub fn beside(&self, key: &str) -> Option<&Undeclared> {
        let found = self.0.iter().rfind(|(shown, _)| shown == key);
        found.map(|(_, file)| file)
    }
}

impl Reducible for UndeclaredFiles {
    /// The key of the collection that was open, and a file that has just been read.
    type Action = (String, Undeclared);

    fn reduce(self: Rc<Self>, (open, mut file): Self::Action) -> Rc<Self> {
        let mut files = self.0.clone();
        if let Some(at) = files
            .iter()
            .position(|(_, old)| Rc::ptr_eq(&old.bytes, &file.bytes))
        {
            // A reading that shows no level leaves the earlier one in place.
            file.id = file.id.or(files.remove(at).1.id);
        }
        files.push((file.id.clone().unwrap_or(open), file));
        Self(files).into()
    }
}

#[derive(PartialEq, Properties)]
pub struct CharsetMenuProps {
    pub file: Undeclared,
    pub onchange: Callback<Charset>,
}

/// It stays after a choice, since a wrong encoding may replace nothing and still garble the text.
#[component]
pub fn CharsetMenu(CharsetMenuProps { file, onchange }: &CharsetMenuProps) -> Html {
    let warning = file.is_lossy.then(|| {
        format!(
            "{} is not in {}, so some characters became �. Choose its text encoding above the \
             list of levels.",
            file.name, file.charset.0
        )
    });
    use_effect_with(warning, |warning| {
        let warning = warning.clone().inspect(|text| notice::warn(text.clone()));
        move || warning.iter().for_each(|text| notice::withdraw(text))
    });
    let name = |(label, scripts): Charset| format!("{scripts} ({label})");
    choose(
        "Text encoding",
        &CHARSETS,
        name,
        file.charset,
        onchange.clone(),
    )
}
