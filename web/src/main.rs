//! Sokoscope's pages. They draw and take input; every search runs in a worker.

mod app;
mod board;
mod browser;
mod components;
mod escape;
mod game;
mod library;
mod notice;
mod pages;
mod picture;
mod route;
mod settings;
mod sheet;
mod store;
mod text;
mod work;

fn main() {
    if let Some(root) = browser::document().get_element_by_id("app") {
        yew::Renderer::<app::App>::with_root(root).render();
    }
}
