//! Accepts or rejects a proof. It is slow and plain on purpose, and uses nothing but
//! [`level`](crate::level), so that no mistake of the prover's or the detectors' can reach it.

mod floor;
mod rules;

use alloc::{vec, vec::Vec};

use super::Step;
use crate::level::{Cell, Direction, Level, Position};
use floor::region;
use rules::Rules;

/// The first fault of a proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step} {fault}")]
pub struct InvalidProof {
    step: usize,
    fault: &'static str,
}

pub(super) fn check(level: &Level, start: &Position, steps: &[Step]) -> Result<(), InvalidProof> {
    let require =
        |step, holds: bool, fault| holds.then_some(()).ok_or(InvalidProof { step, fault });
    let mut rules = Rules::new(level);
    // For each step, the squares that its region must hold.
    let mut arrivals = vec![Vec::new(); steps.len()];
    let mut arrive = |from, position: &Position, to: usize, knows: &dyn Fn(Cell) -> bool| {
        require(from, to < steps.len(), "is or names a step that is missing")?;
        let has_boxes = steps[to].boxes.iter().all(|&cell| position.has_box(cell));
        require(to, has_boxes, "has a box that is not there")?;
        let is_empty = |goal| knows(goal) && !position.has_box(goal);
        let is_known = steps[to].empty_goal.is_none_or(is_empty);
        require(to, is_known, "assumes a goal that may be filled")?;
        arrivals[to].push(position.player());
        Ok(())
    };
    arrive(0, start, 0, &|_| true)?;

    for (index, step) in steps.iter().enumerate() {
        let position = step.position();
        let is_placed = position.boxes().len() == step.boxes.len()
            && position.boxes().all(|cell| !level.is_wall(cell))
            && level.is_inside(step.player)
            && !position.has_box(step.player);
        require(index, is_placed, "is no position on this level")?;
        if let Some(rule) = step.rule {
            let holds = step.cases.is_empty() && rules.holds(rule, &position);
            require(index, holds, "is not dead by its rule")?;
            continue;
        }

        // The player cannot fill a goal outside the region without pushing one of these boxes.
        let region = region(level, &position);
        let is_unsolved = match step.empty_goal {
            Some(goal) => level.is_goal(goal) && !position.has_box(goal) && !region.contains(goal),
            None => !level.is_solved(&position),
        };
        require(index, is_unsolved, "needs no push to be solved")?;

        let has_all_boxes = step.boxes.len() == start.boxes().len();
        let knows = |goal| has_all_boxes || step.empty_goal == Some(goal);
        let mut legal = 0;
        for (from, push) in position
            .boxes()
            .flat_map(|at| Direction::ALL.map(|way| (at, way)))
        {
            let player = from.step(push.opposite());
            if !region.contains(player) {
                continue;
            }
            let mut after = Position::new(player, position.boxes());
            if level.play(&mut after, push).is_some() {
                let case = step
                    .cases
                    .iter()
                    .find(|case| (case.from, case.push) == (from, push));
                let fault = "leaves out a push";
                let case = case.ok_or(InvalidProof { step: index, fault })?;
                arrive(index, &after, case.step, &knows)?;
                legal += 1;
            }
        }
        require(index, step.cases.len() == legal, "lists a push too many")?;
    }

    for (index, (step, players)) in steps.iter().zip(arrivals).enumerate() {
        let region = region(level, &step.position());
        let holds = players.into_iter().all(|player| region.contains(player));
        require(index, holds, "has the player in another region")?;
    }
    Ok(())
}
