//! One worker that answers for all the boards of a page.

use std::cell::RefCell;
use std::rc::Rc;

use sokoscope_worker::jobs::tutor::{Key, Query, Tutoring};
use yew::prelude::*;

use crate::work::{Task, Update};

/// Every question so far, with its answer once that has come.
type Answers = RefCell<Vec<(Query, Option<Rc<Key>>)>>;

/// Two differ if an answer came in between.
#[derive(Clone)]
pub struct Tutor {
    shared: Rc<(Task<Tutoring>, Rc<Answers>)>,
    answered: usize,
}

impl PartialEq for Tutor {
    fn eq(&self, other: &Self) -> bool {
        self.answered == other.answered
    }
}

impl Tutor {
    /// The answer to `query` if it is there. The first call asks for it.
    pub fn key(&self, query: Query) -> Option<Rc<Key>> {
        let (task, answers) = &*self.shared;
        let mut answers = answers.borrow_mut();
        if let Some((_, key)) = answers.iter().find(|(asked, _)| *asked == query) {
            return key.clone();
        }
        task.send(&query);
        answers.push((query, None));
        None
    }
}

#[hook]
pub fn use_tutor() -> Tutor {
    let redraw = use_force_update();
    let shared = use_memo((), |()| {
        let answers = Rc::<Answers>::default();
        let inbox = answers.clone();
        let task = Task::start(&Tutoring, move |update: Update<(Query, Key)>| {
            if let Update::Report((query, key)) = update {
                if let Some(entry) = inbox.borrow_mut().iter_mut().find(|entry| entry.0 == query) {
                    entry.1 = Some(Rc::new(key));
                }
                redraw.force_update();
            }
        });
        (task, answers)
    });
    let answered = shared
        .1
        .borrow()
        .iter()
        .filter(|entry| entry.1.is_some())
        .count();
    Tutor { shared, answered }
}
