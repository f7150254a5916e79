//! The text and the boards of one lesson, and the record of its exercises.

use std::rc::Rc;

use sokoscope_core::deadlock::{Detector, DetectorSet};
use sokoscope_teaching::{Block, Figure, Task};
use yew::prelude::*;

use super::exhibit::Exhibit;
use super::tutor::use_tutor;
use super::{prose, use_lesson};
use crate::pages::lab::Microscope;
use crate::store::use_store;

#[derive(PartialEq, Properties)]
pub struct LessonProps {
    pub name: AttrValue,
}

#[component]
pub fn LessonView(LessonProps { name }: &LessonProps) -> Html {
    let (store, tutor) = (use_store(), use_tutor());
    let Some(lesson) = use_lesson(name) else {
        return html! { <div class="awaited" aria-busy="true" /> };
    };
    // An exercise is known by its board, so that progress survives the editing of a lesson.
    let id = |figure: &Figure| {
        format!(
            "{name}/{}",
            figure.level.xsb(figure.level.start()).replace('\n', "|")
        )
    };
    let exercises = lesson.figures().filter(|figure| figure.task.is_exercise());
    let ids: Rc<[String]> = exercises.map(id).collect();

    let exhibit = |figure: &Figure| {
        if figure.task == Task::Microscope {
            let detectors = DetectorSet::NONE.with(Detector::Corner);
            return html! {
                <section class="panel exhibit wide" aria-label="Microscope" data-own-keys="">
                    <p>{figure.field("say")}</p>
                    // It is the Lab's instrument, and takes the Lab's styles.
                    <div data-page="lab"><Microscope level={Rc::new(figure.level.clone())} {detectors} /></div>
                </section>
            };
        }
        let id = id(figure);
        let title = match (
            figure.field("title"),
            ids.iter().position(|other| *other == id),
        ) {
            (None, Some(index)) => format!("Exercise {}", index + 1),
            (title, _) => title.unwrap_or("Try it").to_owned(),
        };
        let is_done = figure.task.is_exercise() && store.is_done(&id);
        let (store, ids, name) = (store.clone(), ids.clone(), name.clone());
        let on_marked = move |is_right| {
            if is_right {
                store.mark_done(&id);
                if ids.iter().all(|id| store.is_done(id)) {
                    store.mark_done(&name);
                }
            }
        };
        html! { <Exhibit figure={figure.clone()} {title} tutor={tutor.clone()} {is_done} {on_marked} /> }
    };
    let blocks = lesson.0.iter().map(|block| match block {
        Block::Prose(html) => prose(html),
        Block::Lessons(_) => Html::default(),
        Block::Figures(figures) => {
            html! { <div class="exhibits">{for figures.iter().map(exhibit)}</div> }
        }
    });
    let done = ids.iter().filter(|id| store.is_done(id)).count();
    let (tone, progress) = match ids.len() {
        all if done == all => ("tone-good", "Lesson complete.".into()),
        all => ("tone-neutral", format!("{done} of {all} exercises done.")),
    };
    html! {
        <>
            {for blocks}
            <p class={classes!("callout", tone)} role="status" data-testid="lesson-progress"><strong>{progress}</strong></p>
        </>
    }
}
