//! One search spread over several workers, seen as one.

use std::cell::RefCell;
use std::rc::Rc;

use sokoscope_core::level::Level;
use sokoscope_worker::jobs::solve::{Progress, Solve, Status};
use yew::Callback;

use crate::browser::window;
use crate::settings::Settings;
use crate::work::{Task, Update};

/// Starts as many teams as are of use. `on_progress` hears of them together; after a final status
/// it hears no more, and the tasks should be dropped.
pub fn start(
    level: &Rc<Level>,
    settings: &Settings,
    known: Option<String>,
    on_progress: Callback<Progress>,
) -> Vec<Task<Solve>> {
    let threads = match settings.workers {
        0 => window().navigator().hardware_concurrency() as usize,
        workers => workers as usize,
    };
    let teams = settings.search.options().useful_teams(threads);
    let reports = Rc::new(RefCell::new(Teams(vec![Progress::default(); teams])));
    let start = |team| {
        let (level, known) = (level.clone(), known.clone());
        let (reports, on_progress) = (reports.clone(), on_progress.clone());
        let job = Solve {
            level,
            config: settings.search,
            team,
            teams,
            known,
        };
        Task::start(&job, move |update| {
            let news = reports.borrow_mut().hear(team, update);
            if let Some(progress) = news {
                on_progress.emit(progress);
            }
        })
    };
    (0..teams).map(start).collect()
}

/// The latest report of each team.
struct Teams(Vec<Progress>);

impl Teams {
    /// Takes in a team's update, and gives the whole picture when it is time to draw it.
    fn hear(&mut self, team: usize, update: Update<Progress>) -> Option<Progress> {
        (self.status() == Status::Running).then_some(())?;
        match update {
            Update::Report(progress) => self.0[team] = progress,
            Update::Failed => self.0[team].status = Status::Stopped,
            Update::Done => return None,
        }
        // One team sets the pace, so that more workers do not mean more drawing.
        let pacer = self
            .0
            .iter()
            .position(|team| team.status == Status::Running);
        (self.status() != Status::Running || pacer == Some(team)).then(|| self.merged())
    }

    /// A proof or a solution decides; otherwise it is over when every team has stopped.
    fn status(&self) -> Status {
        use Status::{Exhausted, Memory, Running, Solved, Stopped, Time, Unsolvable};
        [Solved, Unsolvable, Running, Time, Memory, Stopped]
            .into_iter()
            .find(|&status| self.0.iter().any(|team| team.status == status))
            .unwrap_or(Exhausted)
    }

    /// The report of the first team with the highest rank.
    fn best<R: Ord>(&self, rank: impl Fn(&&Progress) -> R) -> Progress {
        self.0
            .iter()
            .rev()
            .max_by_key(rank)
            .cloned()
            .unwrap_or_default()
    }

    /// The sums of all teams, around the insides of the one that has come furthest.
    fn merged(&self) -> Progress {
        let status = self.status();
        let leader = self.best(|team| {
            (
                team.status == status,
                team.solution.is_some(),
                team.insight.packed,
            )
        });
        let insight = self
            .best(|team| (team.insight.best.is_some(), team.insight.packed))
            .insight;
        let mut all = Progress {
            status,
            counts: <_>::default(),
            bytes: 0,
            insight,
            ..leader
        };
        for team in &self.0 {
            all.counts.expanded += team.counts.expanded;
            all.counts.generated += team.counts.generated;
            all.counts.duplicated += team.counts.duplicated;
            for (sum, count) in all.counts.pruned.iter_mut().zip(team.counts.pruned) {
                *sum += count;
            }
            all.bytes = all.bytes.saturating_add(team.bytes);
            all.seconds = all.seconds.max(team.seconds);
            all.lower_bound = all.lower_bound.max(team.lower_bound);
        }
        all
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
        progress.solution = (status == Status::Solved).then(|| "R".into());
        Update::Report(progress)
    }

    #[test]
    fn a_team_that_gives_up_does_not_end_the_search_but_one_that_solves_does() {
        let mut teams = Teams(vec![Progress::default(); 3]);
        assert_eq!(teams.hear(0, report(Status::Exhausted, 1)), None);
        assert_eq!(
            teams.hear(1, report(Status::Running, 10)).unwrap().status,
            Status::Running
        );
        let end = teams.hear(2, report(Status::Solved, 100)).unwrap();
        assert_eq!((end.status, end.counts.expanded), (Status::Solved, 111));
        assert_eq!(end.solution.as_deref(), Some("R"));
        assert_eq!(teams.hear(1, report(Status::Running, 20)), None);
    }

    #[test]
    fn a_limit_is_reported_in_preference_to_running_out_of_ideas() {
        let mut teams = Teams(vec![Progress::default(); 2]);
        teams.hear(0, report(Status::Time, 1));
        assert_eq!(
            teams.hear(1, report(Status::Exhausted, 1)).unwrap().status,
            Status::Time
        );
    }
}
