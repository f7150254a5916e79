//! The shell: the state that outlives a page, the header, and the page that the address names.

use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use crate::browser::{document, root, use_window_event};
use crate::components::{IconButton, use_dialog_history};
use crate::library::LibraryProvider;
use crate::notice::{self, Notices};
use crate::pages;
use crate::route::{Page, Route};
use crate::settings::{SettingsHandle, Theme, setter, use_settings, use_stored_settings};
use crate::store::StoreProvider;

#[component]
pub fn App() -> Html {
    let route = use_state_eq(Route::current);
    let set_route = route.setter();
    let on_navigate = move |_| {
        notice::clear_error();
        set_route.set(Route::current());
    };
    use_window_event("hashchange", on_navigate.into());
    use_dialog_history();
    // An embedded board is another site's illustration: it neither shows the visitor's work nor
    // adds to it.
    let is_lasting = !route.is_embedded();
    html! {
        <ContextProvider<Route> context={(*route).clone()}>
            <>
                <StoreProvider key={is_lasting.to_string()} {is_lasting}><Shell /></StoreProvider>
            </>
        </ContextProvider<Route>>
    }
}

#[component]
fn Shell() -> Html {
    let route = use_context::<Route>().unwrap_throw();
    let settings = use_stored_settings();
    use_effect_with(route.page, |page| {
        document().set_title(&format!("{} · Sokoscope, a Sokoban solver", page.title()));
    });
    use_effect_with(settings.theme, |&theme| {
        root().set_class_name(["", "light", "dark"][theme as usize]);
    });

    let page = match route.page {
        Page::Solve => html! { <pages::solve::SolvePage /> },
        Page::Learn => html! { <pages::learn::LearnPage /> },
        Page::Lab => Html::default(),
        Page::Edit => html! { <pages::edit::EditPage /> },
        Page::Tiles => html! { <pages::tiles::TilesPage /> },
    };
    html! {
        <ContextProvider<SettingsHandle> context={settings}>
            if !route.is_embedded() {
                <Header page={route.page} />
            }
            <Notices />
            // The site build confines each page's styles to this element.
            <div data-page={route.page.title().to_ascii_lowercase()}>
                <LibraryProvider><>{page}</><pages::lab::Lab /></LibraryProvider>
            </div>
        </ContextProvider<SettingsHandle>>
    }
}

#[derive(PartialEq, Properties)]
struct HeaderProps {
    page: Page,
}

#[component]
fn Header(&HeaderProps { page: current }: &HeaderProps) -> Html {
    let settings = use_settings();
    let (icon, label, next) = match settings.theme {
        Theme::System => ("contrast", "Theme: as the system", Theme::Light),
        Theme::Light => ("sun", "Theme: light", Theme::Dark),
        Theme::Dark => ("moon", "Theme: dark", Theme::System),
    };
    let onclick =
        setter(&settings, |settings, theme| settings.theme = theme).reform(move |()| next);
    let links = Page::ALL.map(|page| {
        let href = Route::new(page, "").href();
        html! { <a {href} aria-current={(page == current).then_some("page")}>{page.title()}</a> }
    });
    html! {
        <header class="top">
            <a class="brand" href="about.html" title="About Sokoscope, and its manual" aria-label="About Sokoscope">
                <svg viewBox="0 0 1 1" aria-hidden="true"><use href="#sprite-box" /></svg>
                <span translate="no">{"Sokoscope"}</span>
            </a>
            <nav aria-label="Pages">{for links}</nav>
            <IconButton {icon} {label} {onclick} />
        </header>
    }
}
