use alloc::{collections::BTreeSet, vec::Vec};

use super::*;
use crate::design::Critic;
use crate::difficulty::{Difficulty, Grade};
use crate::solve::{Goal, Options};
use crate::testing::Oracle;

fn make(recipe: &Recipe, number: u64, slice: u64) -> Generated {
    let mut generator = Generator::new(recipe, "test", number);
    while generator.step(slice) {}
    generator.finish().unwrap()
}

#[test]
fn a_level_is_as_asked_with_a_shortest_solution_and_nothing_idle_or_spare() {
    for (&grade, count) in Grade::ALL.iter().zip([40, 6, 3, 2]) {
        for number in 0..count {
            let boxes = 4 - number as usize % 2;
            let recipe = Recipe::new(11, 9, boxes, grade).unwrap();
            let Generated { level, rating } = make(&recipe, number, 100_000);
            assert!(level.width() <= 11 && level.height() <= 9);
            assert_eq!(
                (level.goals().count(), rating.difficulty.grade()),
                (boxes, grade)
            );
            assert!(level.replay(rating.solution.directions()).unwrap().solved);
            let fewest = Oracle::new(&level).best(Goal::Moves).unwrap().0;
            assert_eq!(rating.solution.len(), fewest);

            let mut critic = Critic::new(&level, &Options::default());
            while critic.step(100_000) {}
            let critique = critic.critique().unwrap();
            assert_eq!(critique.rating, rating);
            assert!(critique.idle_boxes.is_empty() && critique.spare_floor.is_empty());
        }
    }
}

#[test]
fn the_number_changes_the_level_and_the_slicing_does_not() {
    let recipe = Recipe::new(10, 10, 4, Grade::Easy).unwrap();
    let all = |slice| Vec::from_iter((0..30).map(|number| make(&recipe, number, slice)));
    let made = all(u64::MAX);
    assert_eq!(all(1), made);
    let boards = made.iter().map(|it| it.level.xsb(it.level.start()));
    assert_eq!(BTreeSet::from_iter(boards).len(), made.len());
}

#[test]
fn a_level_can_be_asked_for_by_its_points() {
    for points in [8, 19, 33] {
        let recipe = Recipe::new(10, 10, 3, Grade::Expert).unwrap();
        let made = make(&recipe.near(Difficulty::new(points)), 1, 100_000);
        assert!(made.rating.difficulty.points().abs_diff(points) <= (points / 5).max(2));
    }
}

/// A generator goes on until it has a level, so each recipe must have one. One that has also serves
/// every larger size.
#[test]
fn the_most_crowded_recipes_have_levels() {
    let fits = |width, height, boxes| Recipe::new(width, height, boxes, Grade::Easy).ok();
    for (width, height) in (5..=7).flat_map(|width| (width..=11).map(move |it| (width, it))) {
        for boxes in 1..=MOST_BOXES {
            let is_least = fits(width - 1, height, boxes).or(fits(width, height - 1, boxes));
            if let Some(recipe) = fits(width, height, boxes).filter(|_| is_least.is_none()) {
                assert_eq!(make(&recipe, 0, 100_000).level.goals().count(), boxes);
            }
        }
    }
}

#[test]
fn an_impossible_recipe_is_refused_by_its_cause() {
    let refusal = |width, height, boxes| Recipe::new(width, height, boxes, Grade::Easy).err();
    assert_eq!(refusal(4, 10, 1), Some(RecipeError::Size));
    assert_eq!(refusal(10, usize::MAX, 1), Some(RecipeError::Size));
    assert_eq!(refusal(10, 10, 0), Some(RecipeError::Boxes));
    assert_eq!(refusal(16, 16, 9), Some(RecipeError::Boxes));
    assert_eq!(refusal(6, 6, 5), Some(RecipeError::Crowded(4)));
}
