use crate::CORRIDOR;
use crate::run::sokoban;

#[test]
fn a_detour_is_removed() {
    let run = sokoban("optimize - --moves rlrrlr1r --json", CORRIDOR);
    assert_eq!(
        (run.code, run.json()[0]["solution"].as_str()),
        (0, Some("rRR"))
    );
}

#[test]
fn what_is_no_solution_names_its_move() {
    for (moves, cause) in [("ru", "move 2 (u) is blocked"), ("rr", "after move 2")] {
        let run = sokoban(&format!("optimize - --moves {moves} --json"), CORRIDOR);
        let result = &run.json()[0];
        assert_eq!((run.code, result["status"].as_str()), (2, Some("invalid")));
        assert!(
            result["error"].as_str().unwrap().contains(cause),
            "{result}"
        );
    }
}

#[test]
fn shortening_keeps_what_was_proved() {
    let solve = |options| {
        sokoban(
            &format!("solve test_maps/test_map3 --goal pushes --json {options}"),
            "",
        )
    };
    let [plain, short] =
        ["", "--optimize 0.2 --prefer moves"].map(|options| solve(options).json().remove(0));
    assert_eq!(
        (&short["pushes"], &short["optimal"]),
        (&plain["pushes"], &plain["optimal"])
    );
    assert!(short["moves"].as_u64() <= plain["moves"].as_u64());
}
