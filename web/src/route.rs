//! Addresses. All of one is in its fragment, so any static host serves every page.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use sokoscope_core::level::Level;

use crate::browser::window;

/// What is escaped in a parameter.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Solve,
    Learn,
    Lab,
    Edit,
    Tiles,
}

impl Page {
    pub const ALL: [Self; 5] = [Self::Solve, Self::Learn, Self::Lab, Self::Edit, Self::Tiles];

    pub const fn title(self) -> &'static str {
        ["Solve", "Learn", "Lab", "Edit", "Tiles"][self as usize]
    }

    const fn slug(self) -> &'static str {
        ["", "learn", "lab", "edit", "tiles"][self as usize]
    }
}

/// `#/page/path?name=value&…`, or just `#name=value&…` for the Solve page. It is a context.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub page: Page,
    /// What follows the page's name: `freeze` in `#/learn/freeze`.
    pub path: String,
    parameters: Vec<(String, String)>,
}

impl Route {
    pub fn new(page: Page, path: &str) -> Self {
        Self {
            page,
            path: path.into(),
            parameters: Vec::new(),
        }
    }

    /// The route in the address bar.
    pub fn current() -> Self {
        Self::parse(&window().location().hash().unwrap_or_default())
    }

    /// Reads a fragment. One that names no page means the Solve page.
    pub fn parse(hash: &str) -> Self {
        let hash = hash.strip_prefix('#').unwrap_or(hash);
        let (place, query) = match hash.strip_prefix('/') {
            Some(rest) => rest.split_once('?').unwrap_or((rest, "")),
            None => ("", hash),
        };
        let (slug, path) = place.split_once('/').unwrap_or((place, ""));
        let page = Page::ALL.into_iter().find(|page| page.slug() == slug);
        let pairs = query.split('&').filter(|pair| !pair.is_empty());
        pairs.fold(Self::new(page.unwrap_or_default(), path), |route, pair| {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            route.with(name, &percent_decode_str(value).decode_utf8_lossy())
        })
    }

    pub fn parameter(&self, name: &str) -> Option<&str> {
        let found = self.parameters.iter().find(|(other, _)| other == name);
        found.map(|(_, value)| value.as_str())
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.parameters.push((name.into(), value.into()));
        self
    }

    #[must_use]
    pub fn without(mut self, name: &str) -> Self {
        self.parameters.retain(|(other, _)| other != name);
        self
    }

    #[must_use]
    pub fn with_level(self, level: &Level) -> Self {
        self.with("level", &level.xsb(level.start()).replace('\n', "|"))
    }

    /// Whether to show only the board and its controls.
    pub fn is_embedded(&self) -> bool {
        (self.page == Page::Solve || self.page == Page::Learn && self.path == crate::escape::PATH)
            && self.parameter("embed").is_some_and(|value| value != "0")
    }

    /// Whether it is, or is what is left of, a link to a level.
    pub fn is_link(&self) -> bool {
        self.page == Page::Solve && !self.parameters.is_empty()
    }

    /// The fragment, for an `href`.
    pub fn href(&self) -> String {
        let pair =
            |(name, value): &(_, String)| format!("{name}={}", utf8_percent_encode(value, ESCAPED));
        let query = self
            .parameters
            .iter()
            .map(pair)
            .collect::<Vec<_>>()
            .join("&");
        if self.page == Page::Solve && !query.is_empty() {
            return format!("#{query}");
        }
        let slash = if self.path.is_empty() { "" } else { "/" };
        let mark = if query.is_empty() { "" } else { "?" };
        format!("#/{}{slash}{}{mark}{query}", self.page.slug(), self.path)
    }

    /// The whole address, to hand to someone else.
    pub fn url(&self) -> String {
        let here = window().location().href().unwrap_or_default();
        format!(
            "{}{}",
            here.split('#').next().unwrap_or_default(),
            self.href()
        )
    }

    /// The HTML that shows it on another site.
    pub fn iframe(&self, title: &'static str) -> String {
        let source = self.url().replace('&', "&amp;");
        format!(
            r#"<iframe src="{source}" title="{title}" width="560" height="520" style="max-width:100%;box-sizing:border-box"></iframe>"#
        )
    }

    /// Goes there, as a link would.
    pub fn visit(&self) {
        // It fails only in a sandboxed frame, where nothing else would work either.
        let _ = window().location().set_hash(&self.href());
    }

    /// Goes there at once, and leaves no step in the history.
    pub fn replace(&self) {
        self.replace_noting(None);
    }

    /// The same, with a [note](crate::browser::history_note) on this entry of the history.
    pub fn replace_noting(&self, note: Option<&str>) {
        let replaced = window().history().and_then(|history| {
            history.replace_state_with_url(&note.into(), "", Some(&self.href()))
        });
        let _ =
            replaced.and_then(|()| window().dispatch_event(&web_sys::Event::new("hashchange")?));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_paths_and_parameters_are_read() {
        let route = Route::parse("#/learn/freeze?seed=7");
        assert_eq!(route, Route::new(Page::Learn, "freeze").with("seed", "7"));
        assert_eq!(route.href(), "#/learn/freeze?seed=7");
        assert_eq!(Route::parse("#/nowhere").page, Page::Solve);

        // A plus is the player on a goal, never a space.
        let route = Route::parse("#level=###|%23+%20$&embed");
        assert_eq!(route.parameter("level"), Some("###|#+ $"));
        assert!(route.is_embedded());
    }

    #[test]
    fn any_text_survives_a_link_and_any_link_is_read() {
        let pieces = [
            "#", "/", "?", "&", "=", "%", "%2", "%ff", "é", "+", " ", "lab", "level",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let text: String = (0..random.usize(..10))
                .map(|_| pieces[random.usize(..pieces.len())])
                .collect();
            let route = Route::new(Route::parse(&text).page, "").with("level", &text);
            assert_eq!(Route::parse(&route.href()), route);
        }
    }
}
