//! The manual as pages of the site. Each keeps its place, so the links between them need only
//! their endings changed.

use std::path::Path;

use anyhow::Result;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

use crate::assemble::{Files, read_tree};

const TEMPLATE: &str = "site/pages/manual.html";
const AT_THE_ROOT: [&str; 2] = ["README.md", "CHANGELOG.md"];

pub fn pages(release: &str) -> Result<Files> {
    let template = std::fs::read_to_string(TEMPLATE)?.replace("{{release}}", release);
    let mut sources = read_tree(Path::new("docs"), "docs/")?;
    for name in AT_THE_ROOT {
        sources.insert(name.into(), std::fs::read(name)?);
    }
    let mut files = Files::new();
    for (path, contents) in sources {
        if let Some(stem) = path.strip_suffix(".md") {
            let (title, text) = render(std::str::from_utf8(&contents)?);
            let page = template
                .replace("{{home}}", if path.contains('/') { "../" } else { "./" })
                .replace("{{title}}", &title)
                .replace("{{text}}", &text);
            files.insert(format!("{stem}.html"), page.into_bytes());
        } else if path.starts_with("docs/images/") {
            files.insert(path, contents);
        }
    }
    Ok(files)
}

/// The first heading, and the whole text as HTML.
fn render(markdown: &str) -> (String, String) {
    let mut events = Vec::from_iter(Parser::new_ext(markdown, Options::ENABLE_TABLES));
    let mut title = None;
    for at in 0..events.len() {
        let (event, rest) = events[at..].split_at_mut(1);
        match &mut event[0] {
            Event::Start(Tag::Heading { id, .. }) => {
                let text = heading(rest);
                *id = Some(anchor(&text).into());
                title.get_or_insert(text);
            }
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.contains("://") => {
                let page = dest_url.replace(".md", ".html");
                *dest_url = page.replace("LICENSE", "LICENSE.txt").into();
            }
            _ => {}
        }
    }
    let mut text = String::new();
    html::push_html(&mut text, events.into_iter());
    (title.unwrap_or_default(), text)
}

fn heading(events: &[Event]) -> String {
    let inside = (events.iter()).take_while(|it| !matches!(it, Event::End(TagEnd::Heading(_))));
    let texts = inside.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(&**text),
        _ => None,
    });
    texts.collect()
}

/// The id that GitHub gives a heading, which the manual's links use.
fn anchor(heading: &str) -> String {
    let kept = heading.replace(|it: char| !it.is_alphanumeric() && !" -_".contains(it), "");
    kept.to_lowercase().replace(' ', "-")
}
