//! The shell: the state that outlives a page, the header, and the page that the address names.

use yew::prelude::*;

use crate::browser::{document, root, use_window_event};
use crate::components::IconButton;
use crate::library::LibraryProvider;
use crate::notice::{self, Notices};
use crate::pages;
use crate::route::{Page, Route};
use crate::settings::{SettingsHandle, Theme, setter, use_settings};
use crate::store::{StoreProvider, use_stored_settings};

#[component]
pub fn App() -> Html {
    html! { <StoreProvider><Shell /></StoreProvider> }
}

#[component]
fn Shell() -> Html {
    let route = use_state_eq(Route::current);
    let settings = use_stored_settings();
    let set_route = route.setter();
    let on_navigate = move |_| {
        notice::clear_error();
        set_route.set(Route::current());
    };
    use_window_event("hashchange", on_navigate.into());
    use_effect_with(route.page, |page| {
        document().set_title(&format!("{} · Sokoscope", page.title()));
    });
    use_effect_with(settings.theme, |&theme| {
        root().set_class_name(["", "light", "dark"][theme as usize]);
    });

    let page = match route.page {
        Page::Solve => html! { <pages::solve::SolvePage /> },
        Page::Learn => html! { <pages::learn::LearnPage /> },

        Page::Lab => html! { <pages::lab::LabPage /> },

        Page::Edit => html! { <pages::edit::EditPage /> },

        Page::Tiles => html! { <pages::tiles::TilesPage /> },
    };
    html! {
        <ContextProvider<Route> context={(*route).clone()}>
            <ContextProvider<SettingsHandle> context={settings}>
                <LibraryProvider>
                    if !route.is_embedded() {
                        <Header page={route.page} />
                    }
                    {page}
                    <Notices />
                </LibraryProvider>
            </ContextProvider<SettingsHandle>>
        </ContextProvider<Route>>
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
            <a class="brand" href="#/" aria-label="Sokoscope">
                <svg viewBox="0 0 1 1" aria-hidden="true"><use href="#sprite-box" /></svg>
                <span>{"Sokoscope"}</span>
            </a>
            <nav aria-label="Pages">{for links}</nav>
            <IconButton {icon} {label} {onclick} />
        </header>
    }
}
