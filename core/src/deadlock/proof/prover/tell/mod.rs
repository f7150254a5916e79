//! Tells a deadlock: the [`idea`] first, and then the whole argument by [`trips`] if that is short,
//! or else the best [`tries`].

mod endings;
mod idea;
mod survey;
#[cfg(test)]
mod tests;
mod tries;
mod trips;

use alloc::vec::Vec;

use super::Bench;
use super::graph::{Graph, Id};

use super::suspects::MOST_SEARCHED;
use crate::deadlock::Verdict;
use crate::deadlock::proof::{Account, MOST_CASES};
use crate::level::Cell;
use crate::work::MS;
use idea::Idea;
use survey::Survey;
use trips::Argument;

/// The most boxes of a rule whose pushes are told.
const MOST_UNFOLDED: usize = 40;
/// The survey may take this much work, and as much as all before it, up to the second figure.
const SURVEYING: [u64; 2] = [10 * MS, 400 * MS];
/// The work for the cases, in each graph.
const TELLING: u64 = 150 * MS;
/// The longest that a whole argument may take to watch, with its idea.
const MOST_SECONDS: u32 = 110;

/// The account of boxes that a rule shows dead. Its cases are the pushes that they have left.
pub(super) fn by_rule(bench: &mut Bench, verdict: Verdict, player: Cell) -> Account {
    let Bench { graph, judge, .. } = bench;
    let is_inside = |&cell: &Cell| !graph.board.square(cell).is_wall();
    let mut cases = Vec::new();
    if verdict.boxes.len() <= MOST_UNFOLDED && verdict.boxes.iter().all(is_inside) {
        let id = graph.node_at(&verdict.boxes, graph.board.square(player));
        cases = endings::hopeless_cases(graph, judge, id, &[], 0);
    }
    let mut account = Account::bare(verdict);
    (account.cases, account.is_complete) = (cases, true);
    stand(&mut account, player);
    account
}

/// The account of the dead node `guilty`, whose proof has these `steps` if it has one.
pub(super) async fn by_search(
    bench: &mut Bench,
    guilty: Id,
    steps: &[Id],
    player: Cell,
) -> Account {
    let Bench {
        graph,
        pruned,
        judge,
    } = bench;
    let [least, most] = SURVEYING;
    graph.pace.allow((least + graph.pace.work).min(most));
    let survey = Survey::of(graph, guilty, None).await;
    let idea = Idea::of(graph, &survey);
    let mut account = Account::bare(idea.verdict(graph, guilty));
    account.empty_goal = graph[guilty].goal.map(|goal| graph.board.cell(goal));
    if graph[guilty].boxes.len() > MOST_SEARCHED {
        return account;
    }

    graph.pace.allow(TELLING);
    pruned.pace.allow(TELLING);
    let twin = pruned.adopt(graph, guilty);
    let adopt = |&step: &Id| pruned.adopt(graph, step);
    let twins: Vec<Id> = steps.iter().take(trips::MOST_HINTS).map(adopt).collect();
    pruned.condemn(twin);
    for (graph, root, hints) in [(&mut *graph, guilty, steps), (&mut *pruned, twin, &twins)] {
        if let Some(argument) = Argument::find(graph, root, hints).await {
            account.is_complete = [false, true].into_iter().any(|merges| {
                account.cases = argument.cases(judge, merges);
                account.cases.len() <= MOST_CASES && account.seconds() <= MOST_SECONDS
            });
        }
        if account.is_complete {
            break;
        }
    }
    if !account.is_complete {
        graph.pace.allow(if survey.is_complete {
            4 * most
        } else {
            TELLING
        });
        account.cases = tries::tell(graph, judge, &survey, &idea).await;
    }
    stand(&mut account, player);
    account
}

/// The verdict on a dead node, as far as the graph's pace lets it be surveyed.
pub(super) async fn idea(graph: &mut Graph, id: Id) -> Verdict {
    let survey = Survey::of(graph, id, None).await;
    Idea::of(graph, &survey).verdict(graph, id)
}

/// Has the first cases begin where the player stands.
fn stand(account: &mut Account, player: Cell) {
    let first = account.cases.iter_mut().filter(|case| case.depth == 0);
    first.for_each(|case| case.player = player);
}
