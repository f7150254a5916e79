use serde_json::{Value, json};

use crate::run::sokoban;
use crate::{CORRIDOR, MIXED, YARD};

const ROOM: &str = "#######\n#     #\n# $@. #\n#######\n";

fn fields<const N: usize>(row: &Value, names: [&str; N]) -> Value {
    names.map(|name| row[name].clone()).into_iter().collect()
}

#[test]
fn a_position_gets_its_value_its_steps_and_a_hint() {
    let run = sokoban("analyze - --json", ROOM);
    let row = &run.json()[0];
    assert_eq!(
        fields(row, ["verdict", "fewest_moves", "solution", "review"]),
        json!(["solvable", 6, "ulldRR", null])
    );
    let value = |verdict, moves: Option<u8>| json!({"verdict": verdict, "fewest_moves": moves});
    assert_eq!(
        fields(&row["steps"], ["l", "u", "r", "d"]),
        json!([
            value("dead", None),
            value("solvable", Some(5)),
            value("solvable", Some(7)),
            null
        ])
    );
    assert_eq!(
        fields(&row["hint"], ["box", "to", "moves"]),
        json!([[2, 2], [2, 4], "ulldRR"])
    );
    assert_eq!(run.code, 0);
}

#[test]
fn a_game_is_reviewed() {
    let run = sokoban("analyze - --json --moves rll", ROOM);
    assert_eq!(
        fields(&run.json()[0], ["verdict", "hint", "review"]),
        json!(["dead", null, [{"at_move": 1, "lost": 2}, {"at_move": 3, "lost": null}]])
    );
    assert_eq!(run.code, 1);
    let row = &run.json()[0];
    assert_eq!(
        fields(&row["stages"][0], ["kind", "back_to"]),
        json!(["go-back", 2])
    );
    assert_eq!(
        fields(&row["moments"][0], ["start", "end", "lost", "solution"]),
        json!([0, 3, null, "ulldRR"])
    );
    let won = sokoban("analyze - --json --moves 3r", CORRIDOR);
    assert_eq!(
        fields(&won.json()[0], ["fewest_moves", "hint", "review"]),
        json!([0, null, []])
    );
}

#[test]
fn the_text_shows_the_position_that_it_speaks_of() {
    let expected = "\
Level 1: solvable in 7 moves, and no fewer
      ABCDEFG
    1 #######
    2 #     #
    3 # $ + #
    4 #######
  To go after a step: left 6, right 8, up 6, down blocked
  Idea: Work back from the goal at E3";
    let text = sokoban("analyze - --moves r", ROOM).stdout;
    let end = "
  Hint: Move the box at C3 next.
  Hint: Push the box at C3 to E3. It can stay on that goal. (ullldRR)
  Solution: ullldRR
  Move 1 (right) lost 2 moves.
  The walk at move 1 cost 2 moves. Better: go straight to the box at C3, and push it to E3. (ulldRR)

";
    assert!(text.starts_with(expected) && text.ends_with(end), "{text}");
}

#[test]
fn bad_input_is_named_and_stops_no_other_level() {
    let run = sokoban("analyze - --json", MIXED);
    let verdicts: Vec<_> = run
        .json()
        .iter()
        .map(|row| row["verdict"].clone())
        .collect();
    assert_eq!(verdicts, ["solvable", "unknown", "dead"]);
    assert!(run.code == 2 && run.stderr.contains("no player"), "{run:?}");
    for (options, input, cause) in [
        ("--moves u", CORRIDOR, "blocked"),
        ("--plan x", CORRIDOR, "in the plan"),
        ("--moves r", MIXED, "--level N"),
    ] {
        let run = sokoban(&format!("analyze - {options}"), input);
        assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn a_large_level_keeps_to_its_plan_and_claims_no_exact_value() {
    let plan = sokoban("solve - --json", YARD).json()[0]["solution"].clone();
    let plan = plan.as_str().unwrap();
    let row = &sokoban(&format!("analyze - --json --time 0 --plan {plan}"), YARD).json()[0];
    assert_eq!(
        fields(row, ["verdict", "fewest_moves"]),
        json!(["solvable", null])
    );
    let [solution, hint] = [&row["solution"], &row["hint"]["moves"]].map(|it| it.as_str().unwrap());
    assert!(solution.starts_with(hint) && solution.len() <= plan.len());
}
