//! The textbook searches and drawn rules.

use serde_json::{Value, json};

use crate::run::sokoban;

const MAP: &str = "test_maps/test_map3";
const CORNER: &str = "\u{feff}; the corner rule\r\n?#\r\n#$\r\n";

fn solve(options: &str, rules: &str) -> Value {
    sokoban(&format!("solve {MAP} --json {options}"), rules)
        .json()
        .remove(0)
}

#[test]
fn only_an_admissible_setting_claims_the_optimum() {
    for options in [
        "astar",
        "ida-star --heuristic nearest",
        "astar --heuristic zero",
    ] {
        let result = solve(&format!("--search {options}"), "");
        assert_eq!(
            (&result["moves"], &result["optimal"]),
            (&json!(292), &json!("moves"))
        );
    }
    for options in [
        "depth-first",
        "greedy",
        "astar --heuristic in-order --goal moves",
    ] {
        let result = solve(&format!("--search {options}"), "");
        assert_eq!(
            (&result["status"], &result["optimal"]),
            (&json!("solved"), &Value::Null)
        );
    }
    let refused = sokoban(&format!("solve {MAP} --search greedy --goal moves"), "");
    assert!(refused.code == 2 && refused.stderr.contains("cannot prove the goal moves"));
    assert!(
        sokoban(&format!("-s {MAP} --search greedy"), "")
            .stdout
            .contains("SOLUTION:")
    );
}

#[test]
fn each_rule_gets_a_verdict_and_a_counterexample_replays() {
    let run = sokoban("rule - --json", format!("{CORNER}\n$x\n\n$$\n"));
    let [sound, bad, unsound] = &run.json()[..] else {
        panic!("{run:?}");
    };
    assert_eq!(
        (&sound["rule"], &sound["verdict"]),
        (&json!(1), &json!("sound"))
    );
    assert!(bad["error"].as_str().unwrap().contains("'x' in line 5"));
    assert_eq!((&unsound["verdict"], run.code), (&json!("unsound"), 2));
    let [level, moves] = ["counterexample", "solution"].map(|name| unsound[name].as_str().unwrap());
    assert_eq!(sokoban(&format!("check - --moves {moves}"), level).code, 0);

    assert_eq!(
        [CORNER, "$$", ""].map(|rules| sokoban("rule -", rules).code),
        [0, 1, 2]
    );
}

#[test]
fn the_drawn_corner_rule_gives_the_corner_detectors_counts() {
    let result = solve("--search classic --deadlocks none --rules -", CORNER);
    assert_eq!(
        (&result["expanded"], &result["optimal"]),
        (&json!(63_736), &json!("moves"))
    );
    let built_in = solve("--search classic --deadlocks corner", "");
    assert_eq!(result["pruned"]["rules"], built_in["pruned"]["corner"]);
}

#[test]
fn an_unsound_rule_proves_nothing_under_any_search() {
    for search in ["auto", "classic"] {
        let run = sokoban(
            &format!("solve {MAP} --json --search {search} --rules -"),
            "#$",
        );
        assert_eq!(
            (&run.json()[0]["status"], run.code),
            (&json!("exhausted"), 1)
        );
        assert!(run.stderr.contains("rule 1 is not proved sound"));
    }
}

#[test]
fn compare_puts_rules_beside_perfect_pruning() {
    let command = format!("compare {MAP} --after corner --rules - --perfect");
    let result = &sokoban(&format!("{command} --json"), "$b\n##").json()[0];
    let [before, after, perfect] =
        ["before", "after", "perfect"].map(|run| result[run]["expanded"].as_u64().unwrap());
    assert!(before > after && after > perfect, "{result}");
    let table = sokoban(&command, "$b\n##").stdout;
    let row = table
        .lines()
        .find(|line| line.starts_with("Expanded nodes"));
    assert!(row.unwrap().contains(&format!(" {perfect} ")), "{table}");
}
