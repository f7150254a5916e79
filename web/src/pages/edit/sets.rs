//! The menu of the user's levels, and the dialog in which they are arranged in sets.

use yew::prelude::*;

use super::canvas::Canvas;
use super::keeping::{Keeper, address, new_level};
use crate::browser::{value_of, window};
use crate::components::{Button, Dialog, IconButton, Select};
use crate::library::{Source, clip, export_collection, level_name};
use crate::store::{Draft, FIRST_SET, Set};

/// The sets, with the open level where it will be once it is stored.
pub struct Shelves {
    keeper: Keeper,
    sets: Vec<Set>,
    /// What the open level is called, here and on the Solve page.
    pub name: String,
}

/// The names of a set's levels. The Solve page does not count those without a board.
fn names(set: &Set) -> Vec<String> {
    let mut number = 0;
    let name = |(_, draft): &(String, Draft)| {
        let has_board = draft.entry().is_some();
        number += usize::from(has_board);
        match has_board || !draft.title.trim().is_empty() {
            true => level_name(&draft.title, number),
            false => "No board yet".into(),
        }
    };
    set.levels.iter().map(name).collect()
}

impl Shelves {
    pub fn new(keeper: &Keeper, draft: &Draft) -> Self {
        let (mut sets, own) = (keeper.store.level_sets(), keeper.set());
        let at = sets.iter().position(|set| set.id == own).unwrap_or(0);
        let set = &mut sets[at];
        if !keeper.is_stored() {
            set.levels.push((keeper.id().into(), draft.clone()));
        }
        let mut named = set.levels.iter().zip(names(set));
        let name = named.find(|((id, _), _)| id == keeper.id()).map(|it| it.1);
        Self {
            keeper: keeper.clone(),
            name: name.unwrap_or_default(),
            sets,
        }
    }

    pub fn menu(&self, on_arrange: Callback<()>) -> Html {
        let (mut ids, mut options) = (Vec::new(), Vec::<AttrValue>::new());
        for set in &self.sets {
            let lead = (set.id != FIRST_SET).then(|| format!("{}: ", clip(set.shown_name())));
            let lead = lead.unwrap_or_default();
            for ((id, draft), name) in set.levels.iter().zip(names(set)) {
                let Canvas { width, height, .. } = draft.canvas();
                options.push(format!("{lead}{name} ({width} × {height})").into());
                ids.push(id.clone());
            }
        }
        let selected = ids
            .iter()
            .position(|id| id == self.keeper.id())
            .unwrap_or(0);
        let (deleter, question) = (self.keeper.clone(), format!("Delete “{}”?", self.name));
        let delete = move |()| {
            if window().confirm_with_message(&question) == Ok(true) {
                deleter.delete();
            }
        };
        let set = self.keeper.set();
        html! {
            <div class="shelf">
                <Select label="My levels" {options} {selected} onchange={move |index: usize| address(&ids[index]).replace()} />
                <Button label="New" icon="plus" onclick={move |()| new_level(&set).replace()} />
                <Button label="Sets" title="Name, order and export sets of your levels" onclick={on_arrange} />
                <IconButton label="Delete this level" icon="trash" disabled={!self.keeper.is_stored()} onclick={delete} />
            </div>
        }
    }

    /// It shows only what is stored.
    pub fn dialog(&self, onclose: Callback<()>) -> Html {
        let store = self.keeper.store.clone();
        let sets = store.level_sets();
        html! {
            <Dialog title="Sets" {onclose}>
                {for sets.iter().map(|set| self.section(set, &sets))}
                <div class="row"><Button label="New set" icon="plus" onclick={move |()| store.add_set()} /></div>
            </Dialog>
        }
    }

    fn section(&self, set: &Set, all: &[Set]) -> Html {
        let act = |action: fn(&crate::store::Store, &Set, usize), index: usize| {
            let (store, set) = (self.keeper.store.clone(), set.clone());
            Callback::from(move |()| action(&store, &set, index))
        };
        let shown = |set: &Set| AttrValue::from(clip(set.shown_name()).to_owned());
        let rows = (set.levels.iter().zip(names(set)).enumerate()).map(|(index, ((id, _), name))| {
            let (store, level) = (self.keeper.store.clone(), id.clone());
            let ids: Vec<String> = all.iter().map(|set| set.id.clone()).collect();
            let selected = ids.iter().position(|id| *id == set.id).unwrap_or(0);
            let swap = |index| act(|store, set, index| store.swap_levels(set, index), index);
            html! {
                <li key={id.clone()}>
                    <span aria-current={(id == self.keeper.id()).then_some("true")}><bdi>{&name}</bdi></span>
                    if all.len() > 1 {
                        <Select label={format!("Set of {name}")} options={Vec::from_iter(all.iter().map(shown))} {selected}
                            onchange={move |to: usize| store.move_to_set(&level, &ids[to])} />
                    }
                    <IconButton icon="up" label={format!("Move {name} up")} disabled={index == 0} onclick={swap(index.saturating_sub(1))} />
                    <IconButton icon="down" label={format!("Move {name} down")} disabled={index + 1 == set.levels.len()} onclick={swap(index)} />
                </li>
            }
        });
        let (store, id, is_first) = (
            self.keeper.store.clone(),
            set.id.clone(),
            set.id == FIRST_SET,
        );
        let rename = move |event: InputEvent| store.rename_set(&id, &value_of(&event));
        let export = act(
            |store, set, _| {
                let (collection, _) = Source::Set(set.id.clone()).at_present(store);
                export_collection(&collection, store, set.shown_name());
            },
            0,
        );
        let remove = act(
            |store, set, _| {
                let question = format!(
                    "Remove the set “{}”? Its levels go to My levels.",
                    clip(set.shown_name())
                );
                if set.levels.is_empty() || window().confirm_with_message(&question) == Ok(true) {
                    store.remove_set(&set.id);
                }
            },
            0,
        );
        html! {
            <section key={set.id.clone()} class="set stack" aria-label={format!("Set {}", shown(set))}>
                <div class="heading">
                    if is_first {
                        <h3>{shown(set)}</h3>
                    } else {
                        <input type="text" aria-label="Name of the set" value={set.name.clone()} oninput={rename} />
                        <IconButton icon="trash" label="Remove the set" onclick={remove} />
                    }
                    <Button label="Export" icon="download" title="One SOK file, in this order" disabled={set.levels.is_empty()} onclick={export} />
                </div>
                if set.levels.is_empty() {
                    <p class="muted small">{if is_first { "A level is kept here once you change it." } else { "Choose this set beside a level to move it here." }}</p>
                } else {
                    <ol>{for rows}</ol>
                }
            </section>
        }
    }
}
