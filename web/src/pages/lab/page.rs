//! What every tool has around it: the tabs, and the choice of a level.

use yew::prelude::*;

use super::experiment::{Subject, maps};
use super::state::Event;
use super::tool::Tool;
use super::{Bench, compare, estimates, heat, microscope, rules};
use crate::board::Board;
use crate::browser::{came_from, copy};
use crate::components::{IconButton, Select};
use crate::library::LibraryPanel;

pub fn view(bench: &Bench) -> Html {
    let tool = bench.state.tool;
    let tabs = Tool::TABS.map(|it| bench.tab(it, it.tab(), it.tab() == tool.tab()));
    // The library says nothing when its highlighted level is picked again.
    let own = bench.own.clone();
    let take_own = bench.on(move |()| Event::Choose(own.clone()));
    let in_list = |event: &yew::Event| came_from(event, "[role=listbox]").then_some(());
    let onclick = take_own.filter_reform(move |event: MouseEvent| in_list(&event));
    let onkeydown = take_own.filter_reform(move |event: KeyboardEvent| {
        in_list(&event).filter(|()| event.key() == "Enter")
    });
    let props = bench.clone();
    let content = match tool {
        Tool::Compare | Tool::Detectors => html! { <compare::Compare ..props /> },
        Tool::Microscope => html! { <microscope::MicroscopeTool ..props /> },
        Tool::Heat => html! { <heat::Heat ..props /> },
        Tool::Estimates => html! { <estimates::Estimates ..props /> },
        Tool::Rules => html! { <rules::Rules ..props /> },
    };
    html! {
        <main class="lab" onclick={move |event| _ = onclick.emit(event)} onkeydown={move |event| _ = onkeydown.emit(event)}>
            <div class="stack lead">
                <h1 class="unseen">{"Lab"}</h1>
                <nav class="tabs" aria-label="Tools">{for tabs}</nav>
                <p class="muted">{tool.purpose()}</p>
                {subject(bench)}
            </div>
            <LibraryPanel />
            <div class="stack bench">{content}</div>
        </main>
    }
}

fn subject(bench: &Bench) -> Html {
    let (compares, chosen) = (bench.state.tool.compares(), &bench.experiment.subject);
    let (subjects, is_on_maps) = (
        Vec::from_iter(bench.subjects()),
        compares && bench.experiment.is_on_maps,
    );
    let titles = subjects.iter().map(|subject| subject.title.clone().into());
    let options: Vec<AttrValue> = titles
        .chain(compares.then(|| "All three test maps".into()))
        .collect();
    let selected = subjects.iter().position(|it| it == chosen && !is_on_maps);
    let selected = selected.unwrap_or(options.len() - 1);
    let onchange = bench.on(move |index: usize| {
        subjects
            .get(index)
            .cloned()
            .map_or(Event::ChooseMaps, Event::Choose)
    });
    let (Subject { level, .. }, link) = (chosen, bench.state.link());
    html! {
        <>
            <div class="subject">
                <Select label="Level" {options} {selected} {onchange} />
                if !is_on_maps {
                    <div aria-hidden="true"><Board xsb={level.xsb(level.start())} testid="thumbnail" /></div>
                }
                <IconButton label="Copy link" icon="link" title="Copy a link to this experiment"
                    onclick={move |()| copy(&link.url(), "the link")} />
            </div>
            if is_on_maps || maps().any(|map| map == *chosen) {
                <p class="muted small" data-testid="reconstructed">
                    {"The test maps are reconstructions of those in a report on deadlocks, so the counts here are not the report’s."}
                </p>
            }
        </>
    }
}
