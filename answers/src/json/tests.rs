use alloc::string::ToString;

use serde_json::{Value, json};

use super::*;

const ROOM: &str = "7#|#5-#|#-$@.-#|7#";
/// An open room in which any solution is found at once, and no proof ever ends.
const YARD: &str = "18#|#@15-#|#-7($-)-#|#16-#|#2-7($-)#|#16-#|#16-#|#-14.-#|#16-#|18#";

fn start(name: &str, text: &str, options: &Value) -> Result<Call, Refusal> {
    let request = Request::new(name, &options.to_string(), None)?;
    Ok(request.start(&request.entry(text)?))
}

fn answer(name: &str, text: &str, options: Value) -> Value {
    let call = start(name, text, &options).unwrap();
    serde_json::from_str(&call.run(|| Duration::ZERO, || true)).unwrap()
}

#[test]
fn a_solution_comes_with_its_trips_when_they_are_asked_for() {
    let record = answer("solve", ROOM, json!({ "goal": "moves", "trips": true }));
    let trip = json!({
        "box": [2, 2],
        "to": [2, 4],
        "route": [[2, 2], [2, 3], [2, 4]],
        "moves": "ulldRR",
        "why": "Take the box at C3 to its final goal.",
    });
    assert_eq!(record["trips"], 1);
    assert_eq!(record["itinerary"], json!([trip]));
    assert_eq!(answer("solve", ROOM, json!({})).get("itinerary"), None);
    let dead = answer("solve", "5#|#$@.#|5#", json!({ "trips": true }));
    assert_eq!(dead["itinerary"], json!([]));
}

#[test]
fn an_analysis_is_about_the_position_after_the_moves() {
    let after = answer("analyze", ROOM, json!({ "moves": "r", "time": 1e300 }));
    let step_back = json!({ "verdict": "solvable", "fewest_moves": 6 });
    assert_eq!(after["fewest_moves"], 7);
    assert_eq!(after["steps"]["l"], step_back);
    assert_eq!(after["steps"]["d"], Value::Null);
    assert_eq!(after["hint"]["to"], json!([2, 4]));
    assert_eq!(after["review"], json!([{ "at_move": 1, "lost": 2 }]));
    for (options, words) in [
        (json!({ "moves": "d" }), "level 1: "),
        (json!({ "plan": "x" }), "level 1: in the plan, "),
    ] {
        let refused = answer("analyze", ROOM, options);
        assert_eq!(refused["verdict"], "unknown");
        assert!(refused["error"].as_str().unwrap().starts_with(words));
    }
}

#[test]
fn a_job_ends_by_its_limit_or_by_its_driver() {
    let timed = answer("solve", YARD, json!({ "goal": "moves", "time": 0 }));
    assert_eq!(timed["status"], "time");
    let call = start("solve", YARD, &json!({ "goal": "moves", "time": 1e300 })).unwrap();
    let stopped = call.run(|| Duration::ZERO, || false);
    assert!(stopped.contains(r#""status":"stopped""#), "{stopped}");
}

#[test]
fn bad_usage_is_refused_by_name() {
    let two = [ROOM, ROOM].join("\n\n");
    for (name, text, options, words) in [
        ("solve", "nothing", json!({}), "no level found"),
        ("solve", &two, json!({}), "option level: choose one"),
        ("check", ROOM, json!({ "level": 2 }), "levels, 1 to 1"),
        ("check", ROOM, json!({ "goal": "any" }), "no such option"),
        ("check", ROOM, json!({ "deadlocks": "x" }), "deadlocks:"),
        ("solve", ROOM, json!({ "time": -1 }), "option time"),
        ("solve", ROOM, json!({ "memory": 0 }), "option memory"),
        ("solve", ROOM, json!({ "threads": 0 }), "option threads"),
        ("solve", ROOM, json!({ "rules": "?x" }), "option rules"),
    ] {
        let refusal = start(name, text, &options).err().unwrap().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}
