//! The lecturer's page of one homework: its link, its hand-ins and their marks.

use std::rc::Rc;

use sokoscope_teaching::homework::{HandIn, Homework, Marks, Row, tidy};
use sokoscope_worker::jobs::homework::Marking;
use yew::prelude::*;

use super::intake::Intake;
use super::key::{self, AnswerKey};
use super::sitting::NameForm;
use super::{KEY, PATH, address, hand_in_of, limits, link_field, summary};
use crate::browser::{copy, download, window};
use crate::components::{Button, IconButton};
use crate::pages::learn::crumbs;
use crate::route::{Page, Route};
use crate::store::use_store;
use crate::text;
use crate::work::{Task, Update};

/// Each hand-in, with its place in the store.
type HandIns = Rc<Vec<(String, HandIn)>>;

#[derive(PartialEq, Properties)]
pub struct LecturerProps {
    pub homework: Homework,
    pub route: Route,
}

/// The table or a key. A student who follows their own hand-in is not shown the answers unasked.
#[component]
pub fn Lecturer(LecturerProps { homework, route }: &LecturerProps) -> Html {
    let (store, id) = (use_store(), homework.id());
    let hand_ins: HandIns = use_memo(store.hand_ins(&id), |kept| {
        let read = |(place, link): &(String, Rc<str>)| {
            Some((place.clone(), hand_in_of(&Route::parse(link)).ok()?))
        };
        kept.iter()
            .filter_map(read)
            .filter(|(_, it)| it.homework == *homework)
            .collect()
    });
    // Here, so that a look at a key does not have the class marked again.
    let marks = use_marks(homework, &hand_ins);
    let students = address(PATH, homework.parameters()).href();
    let is_student = !store.has_homework(&id) && store.student_name(&id).is_some();
    let adopt = Callback::from({
        let students = students.clone();
        move |()| store.keep_homework(&id, &students)
    });
    use_effect_with((), {
        let adopt = adopt.clone();
        move |()| _ = (!is_student).then(|| adopt.emit(()))
    });
    let homework = homework.clone();
    if is_student {
        html! {
            <div class="welcome">
                {crumbs(None)}
                <h1 tabindex="-1"><bdi>{&homework.title}</bdi></h1>
                <p>{"This link is for your lecturer. If it is your hand-in, send it to them: opening it hands nothing in."}</p>
                <div class="row">
                    <a class="button primary" href={students}>{"Back to the questions"}</a>
                    <Button label="I am marking this homework" onclick={adopt} />
                </div>
            </div>
        }
    } else if route.path == KEY {
        let name = tidy(route.parameter("name").unwrap_or_default());
        let wanted = route.parameter("hand-in");
        let hand_in = hand_ins
            .iter()
            .map(|it| &it.1)
            .find(|it| Some(&*it.id()) == wanted && it.name == name);
        html! { <AnswerKey {homework} {name} hand_in={hand_in.cloned()} /> }
    } else {
        let linked = route.parameter("name").map(|_| route.clone());
        html! { <Class {homework} {hand_ins} {marks} {linked} /> }
    }
}

/// The engine's marks for `hand_ins`, as far as it has come.
#[hook]
fn use_marks(homework: &Homework, hand_ins: &HandIns) -> Rc<Marks> {
    let marks = use_state(Rc::<Marks>::default);
    let set = marks.setter();
    let task = use_memo((), |()| {
        Task::start(&Marking(homework.clone()), move |update| {
            if let Update::Report(marks) = update {
                set.set(Rc::new(marks));
            }
        })
    });
    use_effect_with(hand_ins.clone(), move |hand_ins| {
        task.send(&hand_ins.iter().map(|it| it.1.clone()).collect());
    });
    (*marks).clone()
}

#[derive(PartialEq, Properties)]
struct ClassProps {
    homework: Homework,
    hand_ins: HandIns,
    marks: Rc<Marks>,
    linked: Option<Route>,
}

#[component]
fn Class(
    ClassProps {
        homework,
        hand_ins,
        marks,
        linked,
    }: &ClassProps,
) -> Html {
    let (store, id) = (use_store(), homework.id());
    let removals = use_state(|| 0);
    let is_sure = |question: &str| window().confirm_with_message(question) == Ok(true);
    // The earlier hand-ins that this one continues go too, or the last would take its place.
    let on_remove = Callback::from({
        let (store, id, hand_ins, removals) = (
            store.clone(),
            id.clone(),
            hand_ins.clone(),
            removals.clone(),
        );
        move |row: String| {
            if let Some((_, gone)) = hand_ins.iter().find(|it| it.1.id() == row)
                && is_sure(&format!("Remove the hand-in of {}?", gone.name))
            {
                let parts = hand_ins.iter().filter(|it| it.1.is_part_of(gone));
                parts.for_each(|(place, _)| store.remove_hand_in(&id, place));
                removals.set(*removals + 1);
            }
        }
    });
    let all = Route::new(Page::Learn, PATH);
    let remove = {
        let (id, all) = (id.clone(), all.clone());
        move |()| {
            if is_sure(
                "Remove this homework and its hand-ins from this browser? Its links will still work.",
            ) {
                store.remove_homework(&id);
                all.replace();
            }
        }
    };
    let save = |label: &'static str, ending: &str, csv: fn(&Marks) -> &str| {
        let (name, marks) = (format!("{} - {ending}.csv", homework.title), marks.clone());
        html! { <Button {label} icon="download" disabled={marks.waiting > 0} onclick={move |()| download(&name, csv(&marks).as_bytes())} /> }
    };
    let on_name = {
        let homework = homework.clone();
        move |name: String| key::link(&homework, &name).visit()
    };
    let students = address(PATH, homework.parameters());
    let url = students.url();
    html! {
        <div class="desk">
            <div class="welcome">
                {crumbs(Some(("Homework", all)))}
                <h1 tabindex="-1"><bdi>{&homework.title}</bdi></h1>
                <p class="muted">{summary(homework)}</p>
            </div>
            <section class="stack">
                <h2>{"Hand out this link"}</h2>
                <div class="row handout">
                    {link_field("The link for students", "homework-link", &url)}
                    <Button label="Copy the link" icon="link" class="primary" onclick={move |()| copy(&url, "the link for students")} />
                    <a class="button" href={students.href()}>{"Try it"}</a>
                </div>
                <p class="muted small">{"Keep the address of this page to yourself: it leads to the answers."}</p>
            </section>
            <section class="stack">
                <h2>{"Marks"}</h2>
                <Intake current={AttrValue::from(id)} linked={linked.clone()} removals={*removals} />
                if marks.waiting > 0 {
                    <p class="muted" role="status">{format!("Marking: {} to go…", text::count(marks.waiting, "hand-in"))}</p>
                }
                if !marks.rows.is_empty() {
                    {table(homework, &marks.rows, &on_remove)}
                    <div class="row">
                        {save("Marks as CSV", "marks", |marks| &marks.csv)}
                        {save("Answer key as CSV", "answer key", |marks| &marks.key_csv)}
                    </div>
                }
            </section>
            <section class="stack">
                <h2>{"Answer key"}</h2>
                <p>{"Each name has its own. Follow a name in the table, or give any name here."}</p>
                <NameForm label="A student’s name" action="Show the key" {on_name} />
            </section>
            {limits()}
            <div class="row"><Button label="Remove this homework" icon="trash" class="quiet" onclick={remove} /></div>
        </div>
    }
}

fn table(homework: &Homework, rows: &[Row], on_remove: &Callback<String>) -> Html {
    let line = |row: &Row| {
        let href = key::link(homework, &row.name)
            .with("hand-in", &row.id)
            .href();
        let id = row.id.clone();
        html! {
            <tr key={&*row.id} data-testid="marks-row">
                <th scope="row">
                    <a {href} translate="no"><bdi>{&row.name}</bdi></a>
                    <span class="note small">{&row.note}</span>
                </th>
                <td data-testid="mark"><b>{format!("{} of {}", row.scores.iter().sum::<usize>(), homework.size())}</b></td>
                <>{for row.scores.iter().map(|score| html! { <td>{score}</td> })}</>
                <td><IconButton icon="trash" label={format!("Remove the hand-in of {}", row.name)} onclick={on_remove.reform(move |()| id.clone())} /></td>
            </tr>
        }
    };
    // Where a class is weak shows as a share, which does not depend on its size.
    let share = |topics: std::ops::Range<usize>| {
        let right: usize = rows
            .iter()
            .flat_map(|row| &row.scores[topics.clone()])
            .sum();
        let all = rows.len() * topics.len() * homework.each;
        html! { <td>{format!("{}%", (100 * right + all / 2) / all)}</td> }
    };
    let topics = homework.topics.len();
    html! {
        <div class="panel marks" role="group" aria-label="Marks" tabindex="0">
            <table data-testid="marks">
                <thead>
                    <tr>
                        <th>{"Name"}</th><th>{"Mark"}</th>
                        <>{for homework.topics.iter().map(|topic| html! { <th>{topic.title()}</th> })}</>
                        <th><span class="unseen">{"Remove"}</span></th>
                    </tr>
                </thead>
                <tbody>{for rows.iter().map(line)}</tbody>
                <tfoot class="muted">
                    <tr>
                        <th scope="row">{format!("{} marked", rows.len())}</th>
                        {share(0..topics)}
                        <>{for (0..topics).map(|topic| share(topic..topic + 1))}</>
                        <td />
                    </tr>
                </tfoot>
            </table>
        </div>
    }
}
