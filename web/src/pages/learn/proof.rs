//! The page behind a link to a proof.

use std::rc::Rc;

use sokoscope_core::level::Level;
use yew::prelude::*;

use crate::escape::{Escape, TITLE};
use crate::route::{Page, Route};

#[derive(PartialEq, Properties)]
pub struct ProofProps {
    pub route: Route,
}

#[component]
pub fn ProofPage(ProofProps { route }: &ProofProps) -> Html {
    let rows = route.parameter("level").unwrap_or_default().split('|');
    let content = match Level::from_rows(rows) {
        Ok(level) if route.is_embedded() => html! { <Escape level={Rc::new(level)} /> },
        Ok(level) => html! {
            <>
                <div class="panel"><Escape level={Rc::new(level.clone())} /></div>
                <p><a href={Route::new(Page::Solve, "").with_level(&level).href()}>{"Play this position with all its boxes"}</a></p>
            </>
        },
        Err(error) => html! {
            <p class="callout tone-bad" role="alert" data-testid="error">{format!("This link holds no level: {error}.")}</p>
        },
    };
    if route.is_embedded() {
        return html! { <div class="proof-frame"><h1 class="unseen">{TITLE}</h1>{content}</div> };
    }
    html! {
        <div class="stack">
            <p class="eyebrow"><a href={Route::new(Page::Learn, "").href()}>{"Course"}</a></p>
            <h1 tabindex="-1">{TITLE}</h1>
            {content}
        </div>
    }
}
