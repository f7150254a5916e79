//! Makes a student's questions, and marks a class's hand-ins.

use serde::{Deserialize, Serialize};
use sokoscope_teaching::homework::{Gradebook, HandIn, Homework, Marks, Question};

use crate::{Job, Link};

/// Reports the questions for one name, once they are all there.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub struct Asking {
    pub homework: Homework,
    pub name: String,
}

impl Job for Asking {
    const NAME: &'static str = "asking";
    type Report = Vec<Question>;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let mut questions = Vec::new();
        for question in self.homework.questions(&self.name) {
            questions.push(question);
            link.breathe().await;
        }
        link.report(&questions);
        Ok(())
    }
}

/// Each command is all the hand-ins that there are. Reports their marks as they come.
#[derive(Serialize, Deserialize)]
pub struct Marking(pub Homework);

impl Job for Marking {
    const NAME: &'static str = "marking";
    type Report = Marks;
    type Command = Vec<HandIn>;

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let mut gradebook = Gradebook::new(self.0);
        let mut hand_ins = link.command().await;
        loop {
            let has_more = link.burst(f64::MAX, |_| gradebook.step(&hand_ins)).await;
            match link.waiting_command() {
                Some(newer) => hand_ins = newer,
                None => {
                    link.report(&gradebook.marks(&hand_ins));
                    if !has_more {
                        hand_ins = link.command().await;
                    }
                }
            }
        }
    }
}
