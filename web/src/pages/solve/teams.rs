//! One search spread over several workers, seen as one.

use std::cell::RefCell;
use std::rc::Rc;

use sokoscope_core::level::Level;
use sokoscope_core::solve::{Goal, Progress, Status};
use sokoscope_worker::jobs::solve::{Config, Solve};
use yew::Callback;

use crate::browser::window;
use crate::settings::Settings;
use crate::work::{Task, Update};

/// How many workers a search under `settings` can keep busy.
pub fn count(settings: &Settings) -> usize {
    let threads = match settings.workers {
        0 => window().navigator().hardware_concurrency() as usize,
        workers => workers as usize,
    };
    settings.search.options().useful_teams(threads)
}

/// Starts each of `teams` teams as it is taken. `on_progress` hears of them together; after a final
/// status it hears no more, and the tasks should be dropped.
pub fn start(
    level: Rc<Level>,
    config: Config,
    teams: usize,
    known: Option<String>,
    on_progress: Callback<Progress>,
) -> impl Iterator<Item = Task<Solve>> {
    let reports = Rc::new(RefCell::new(Teams::new(config.goal, teams)));
    (0..teams).map(move |team| {
        let (reports, on_progress) = (reports.clone(), on_progress.clone());
        let job = Solve {
            level: level.clone(),
            config,
            team,
            teams,
            known: known.clone(),
        };
        Task::start(&job, move |update| {
            let news = reports.borrow_mut().hear(team, update);
            if let Some(progress) = news {
                on_progress.emit(progress);
            }
        })
    })
}

/// The latest report of each team.
struct Teams {
    goal: Goal,
    reports: Vec<Progress>,
}

impl Teams {
    fn new(goal: Goal, teams: usize) -> Self {
        let reports = vec![Progress::default(); teams];
        Self { goal, reports }
    }

    /// Takes in a team's update, and gives the whole picture when it is time to draw it.
    fn hear(&mut self, team: usize, update: Update<Progress>) -> Option<Progress> {
        (self.status() == Status::Running).then_some(())?;
        match update {
            Update::Report(progress) => self.reports[team] = progress,
            Update::Failed => self.reports[team].status = Status::Stopped,
            Update::Done => return None,
        }
        // One team sets the pace, so that more workers do not mean more drawing.
        let pacer = self
            .reports
            .iter()
            .position(|team| team.status == Status::Running);
        let all = Progress::merged(self.goal, &self.reports);
        (all.status != Status::Running || pacer == Some(team)).then_some(all)
    }

    fn status(&self) -> Status {
        Progress::merged(self.goal, &self.reports).status
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(status: Status, expanded: u64) -> Update<Progress> {
        let mut progress = Progress {
            status,
            ..Progress::default()
        };
        progress.counts.expanded = expanded;
        Update::Report(progress)
    }

    #[test]
    fn a_team_that_gives_up_does_not_end_the_search_but_one_that_solves_does() {
        let mut teams = Teams::new(Goal::Any, 3);
        assert_eq!(teams.hear(0, report(Status::Exhausted, 1)), None);
        assert_eq!(
            teams.hear(1, report(Status::Running, 10)).unwrap().status,
            Status::Running
        );
        let end = teams.hear(2, report(Status::Solved, 100)).unwrap();
        assert_eq!((end.status, end.counts.expanded), (Status::Solved, 111));
        assert_eq!(teams.hear(1, report(Status::Running, 20)), None);
    }
}
