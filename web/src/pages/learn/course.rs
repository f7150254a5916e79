//! The course: its front page, and the frame around each lesson.

use sokoscope_teaching::{Block, Entry, Figure, Lesson};
use yew::prelude::*;

use super::exhibit::Exhibit;
use super::lesson::LessonView;
use super::tutor::use_tutor;
use super::{PRACTICE, homework, prose};
use crate::components::icon;
use crate::route::{Page, Route};
use crate::store::Store;

fn href(path: &str) -> String {
    Route::new(Page::Learn, path).href()
}

#[derive(PartialEq, Properties)]
struct OpenerProps {
    figure: Figure,
}

/// The board that shows what the course is about.
#[component]
fn Opener(OpenerProps { figure }: &OpenerProps) -> Html {
    let tutor = use_tutor();
    let title = figure.field("title").unwrap_or_default().to_owned();
    html! { <Exhibit figure={figure.clone()} {title} {tutor} is_done=false on_marked={Callback::noop()} /> }
}

pub fn contents(course: &Lesson, store: &Store) -> Html {
    let is_done = |entry: &&Entry| store.is_done(&entry.name);
    let (done, all) = (
        course.entries().filter(is_done).count(),
        course.entries().count(),
    );
    let next = course.entries().find(|entry| !is_done(entry));
    let mut number = 0;
    let mut line = |entry: &Entry| {
        number += 1;
        html! {
            <li>
                <a href={href(&entry.name)} data-testid="lesson" data-done={is_done(&entry).to_string()}>
                    <span class="number">
                        if is_done(&entry) {
                            {icon("check")}<span class="unseen">{"Done"}</span>
                        } else {
                            {number}
                        }
                    </span>
                    <b>{&entry.title}</b>
                    <span class="muted">{&entry.summary}</span>
                </a>
            </li>
        }
    };
    let blocks = course.0.iter().map(|block| match block {
        Block::Prose(html) => prose(html),
        Block::Lessons(entries) => {
            html! { <ol class="lessons">{for entries.iter().map(&mut line)}</ol> }
        }
        Block::Figures(_) => Html::default(),
    });
    html! {
        <>
            <div class="opening">
                <div class="welcome">
                    <h1 tabindex="-1">{"One push can lose the game"}</h1>
                    <p>{"Learn to see it coming, to plan a level, and how a solver does both. You play every board, and the solver judges each push."}</p>
                </div>
                {course.figures().next().map(|figure| html! { <Opener figure={figure.clone()} /> })}
                <div class="stack">
                    <div class="row">
                        if let Some(next) = next {
                            <a class="button primary" href={href(&next.name)}>
                                {if done == 0 { "Start the course".into() } else { format!("Continue: {}", next.title) }}
                            </a>
                        }
                        <a class="button" href={href(PRACTICE)}>{"Practice"}</a>
                        <a class="button" href={href(homework::PATH)}>{"Set homework"}</a>
                    </div>
                    <p class="muted" data-testid="course-progress">{format!("{done} of {all} lessons done")}</p>
                </div>
            </div>
            <div class="contents">{for blocks}</div>
        </>
    }
}

pub fn chapter(entries: &[&Entry], index: usize, store: &Store) -> Html {
    let entry = entries[index];
    let links = entries.iter().map(|other| {
        html! {
            <li>
                <a href={href(&other.name)} aria-current={(other.name == entry.name).then_some("page")}>
                    <span>{&other.title}</span>
                    if store.is_done(&other.name) {
                        <span class="done">{icon("check")}<span class="unseen">{"done"}</span></span>
                    }
                </a>
            </li>
        }
    });
    let course = href("");
    let (back, back_label) = match index.checked_sub(1) {
        Some(previous) => (href(&entries[previous].name), "Previous"),
        None => (course.clone(), "All lessons"),
    };
    let (onward, onward_label) = match entries.get(index + 1) {
        Some(next) => (href(&next.name), format!("Next: {}", next.title)),
        None => (
            Route::new(Page::Lab, "rules").href(),
            "On to the Lab".into(),
        ),
    };
    let lesson = html! { <LessonView key={&*entry.name} name={entry.name.clone()} /> };
    html! {
        <div class="chapter">
            <nav aria-label="Lessons">
                <ol>{for links}</ol>
                <a href={href(PRACTICE)}>{"Practice"}</a>
            </nav>
            <article>
                <header>
                    <p class="eyebrow"><a href={course}>{"Course"}</a>{format!(" · Lesson {} of {}", index + 1, entries.len())}</p>
                    <h1 tabindex="-1">{&entry.title}</h1>
                    <p class="muted">{&entry.summary}</p>
                </header>
                <>{lesson}</>
                <footer class="row">
                    <a class="button" href={back}>{back_label}</a>
                    <a class="button primary" href={onward}>{onward_label}</a>
                </footer>
            </article>
        </div>
    }
}
