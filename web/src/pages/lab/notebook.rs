//! All that the Lab remembers, which outlasts a visit to another page.

use std::rc::Rc;

use sokoscope_worker::jobs::probe::Run;

use super::experiment::{Experiment, Subject, maps};
use super::tool::Tool;
use crate::route::{Page, Route};
use crate::store::Store;

/// The parameter that holds the microscope's step.
pub const STEP: &str = "step";
/// How many expansions the microscope records: at first, and each time that more are asked for.
pub const RECORDINGS: [usize; 3] = [2_000, 10_000, 50_000];

/// Where the microscope stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus {
    pub step: usize,
    pub recorded: usize,
}

impl Focus {
    const START: Self = Self {
        step: 0,
        recorded: RECORDINGS[0],
    };

    fn linked(route: &Route) -> Result<Self, String> {
        let step = route.parameter(STEP).map_or(Some(0), |it| it.parse().ok());
        let focus = step.and_then(|step| {
            let recorded = RECORDINGS.into_iter().find(|&most| step < most)?;
            Some(Self { step, recorded })
        });
        focus.ok_or_else(|| format!("\"{STEP}\" must be a number below {}", RECORDINGS[2]))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notebook {
    /// What the controls show.
    pub experiment: Experiment,
    /// The level chosen in the library.
    pub own: Subject,
    /// The last link's level, if it is neither that nor a test map.
    pub linked: Option<Subject>,
    /// The experiments whose results Compare shows: before and after, and detector by detector.
    pub shown: [Option<Experiment>; 2],
    /// The id of the open set of rules, if it is the user's.
    pub own_rules: Option<String>,
    /// The text of the last set that a link has brought.
    pub given_rules: Option<Rc<str>>,
    /// The place of the rule in the editor.
    pub rule: usize,
    /// It holds only for the search beside it.
    focus: Option<(Run, Focus)>,
}

impl Notebook {
    /// A first visit opens on the three test maps, which are sure to finish at once.
    pub fn new(own: Subject, megabytes: u32, store: &Store) -> Self {
        let mut notebook = Self {
            experiment: Experiment {
                is_on_maps: true,
                ..Experiment::new(own.clone(), megabytes)
            },
            own,
            linked: None,
            shown: [None, None],
            own_rules: None,
            given_rules: None,
            rule: 0,
            focus: None,
        };
        notebook.open_rules(store, store.latest_rules());
        notebook
    }

    /// The address of the experiment in `tool`.
    pub fn link(&self, tool: Tool) -> Route {
        match (self.experiment.link(tool.path()), self.focus().step) {
            (link, step @ 1..) if tool == Tool::Microscope => link.with(STEP, &step.to_string()),
            (link, _) => link,
        }
    }

    pub fn focus(&self) -> Focus {
        let focus = self
            .focus
            .as_ref()
            .filter(|it| it.0 == self.experiment.watched());
        focus.map_or(Focus::START, |it| it.1)
    }

    pub fn set_focus(&mut self, step: usize, recorded: usize) {
        self.focus = Some((self.experiment.watched(), Focus { step, recorded }));
    }

    /// The place of the rule in the editor, which may have been deleted since it was picked.
    pub fn rule(&self) -> usize {
        self.rule.min(self.experiment.rules.len().saturating_sub(1))
    }

    pub fn subjects(&self) -> impl Iterator<Item = Subject> {
        let own = [self.own.clone()].into_iter();
        own.chain(maps()).chain(self.linked.clone())
    }

    pub fn choose(&mut self, subject: Subject) {
        if !self.subjects().any(|known| known == subject) {
            self.linked = Some(subject.clone());
        }
        (self.experiment.subject, self.experiment.is_on_maps) = (subject, false);
    }

    /// Takes up the library's level, if that is another than it was.
    pub fn follow_library(&mut self, own: Subject) {
        if own != self.own {
            self.linked.take_if(|linked| *linked == own);
            self.own = own.clone();
            self.choose(own);
        }
    }

    /// Takes up the experiment in the address, and sees that the tool there has results to show.
    /// A bare address keeps the experiment as it is.
    ///
    /// `noted` is the user's set that was open when this tab was last at this address. Its rules
    /// stand as they are now, whatever the address says.
    pub fn follow_address(
        &mut self,
        route: &Route,
        noted: Option<String>,
        store: &Store,
    ) -> Result<(), String> {
        let tool = Tool::at(&route.path);
        let is_known = [Route::new(Page::Lab, &route.path), self.link(tool)];
        let read = || Ok((self.experiment.linked(route)?, Focus::linked(route)?));
        let linked = (!is_known.contains(route)).then(read);
        if let Some(Ok((experiment, focus))) = &linked {
            self.choose(experiment.subject.clone());
            let has_other_rules = experiment.rules_text() != self.experiment.rules_text();
            (self.experiment, self.rule) = (experiment.clone(), experiment.rules.len());
            match noted.filter(|id| store.rules(id).is_some()) {
                Some(id) => self.open_rules(store, Some(id)),
                None if has_other_rules => self.receive_rules(store),
                None => {}
            }
            if tool == Tool::Microscope {
                self.set_focus(focus.step, focus.recorded);
            }
        }
        if let Some(shown) = self.shown.get_mut(tool as usize)
            && (shown.is_none() || matches!(linked, Some(Ok(_))))
        {
            *shown = Some(self.experiment.clone());
        }
        linked.transpose().map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Disk;

    fn notebook() -> Notebook {
        Notebook::new(subject("Own"), 64, &Disk::default().open("a"))
    }

    fn subject(title: &str) -> Subject {
        Subject {
            title: title.into(),
            ..maps().next().unwrap()
        }
    }

    fn visit(notebook: &mut Notebook, hash: &str) -> Result<(), String> {
        notebook.follow_address(&Route::parse(hash), None, &Disk::default().open("a"))
    }

    #[test]
    fn results_stay_until_a_link_brings_another_experiment() {
        let mut notebook = notebook();
        visit(&mut notebook, "#/lab").unwrap();
        let example = notebook.shown[0].clone();
        assert!(example.as_ref().unwrap().is_on_maps);

        notebook.follow_library(subject("Next"));
        let own_address = notebook.experiment.link("").href();
        for hash in ["#/lab/heat", "#/lab", &own_address, "#/lab?time=never"] {
            assert_eq!(visit(&mut notebook, hash).is_err(), hash.contains("never"));
            assert_eq!(
                (&notebook.shown[0], &*notebook.experiment.subject.title),
                (&example, "Next")
            );
        }

        visit(&mut notebook, "#/lab?map=test_map3&after=all").unwrap();
        assert_eq!(notebook.shown[0].as_ref(), Some(&notebook.experiment));
        assert_eq!(notebook.experiment.subject.title, "test_map3");
    }

    #[test]
    fn a_links_level_stays_among_the_choices() {
        let mut notebook = notebook();
        let link = Experiment::new(subject("Handed out"), 64).link("rules");
        visit(&mut notebook, &link.href()).unwrap();
        notebook.follow_library(subject("Own"));
        assert_eq!(notebook.experiment.subject.title, "Handed out");
        notebook.choose(subject("Own"));
        assert_eq!(notebook.subjects().last(), Some(subject("Handed out")));
    }
}
