//! Reasons, puzzles and sparring.

use cuatro_engine::{Position, internal::coach::puzzle};

use crate::user::User;

/// The solution of the puzzle that stands after `moves`.
fn solution(moves: &str) -> Vec<String> {
    let position = Position::from_moves(moves.trim()).unwrap();
    let puzzle = puzzle::all().iter().find(|puzzle| puzzle.position() == position).unwrap();
    puzzle.solution.iter().map(ToString::to_string).collect()
}

#[test]
fn a_review_gives_the_reason_and_leads_with_the_lesson() {
    let moves: String = "454415741575".chars().flat_map(|column| [column, '\n']).collect();
    let outcome = User::new().script("play --same-screen", &format!("{moves}review\n"));
    outcome.said(
        "11. Player 1: column 7. A missed block: the rival had four ready in column 5. Best: 5. \
         The line: 7 5.",
    );
    outcome.said("Against every defence, the rival now wins within").said("The best line wins");
    outcome.said("The lesson for Player 1 is move 11.\nMove ");
}

#[test]
fn the_daily_puzzle_is_solved_in_plain_lines_with_a_hint() {
    let user = User::new();
    let mut ana = user.at_pipe("play --daily");
    let solution = solution(&ana.hear("Moves: "));
    ana.hear("Win in");
    ana.say("hint").hear(&format!("Play column {}.", solution[0]));
    for turn in solution.chunks(2) {
        ana.say(&turn[0]);
        match turn.get(1) {
            Some(reply) => ana.hear(&format!("The rival answers in column {reply}.")),
            None => ana.hear("Solved! Rating 700 (+0)."),
        };
    }
    ana.say("next").hear("Moves: ");
    ana.hear("Seeing the solution can lower your rating.");
    ana.say("solution").hear("The solution: ");
}

#[test]
fn a_puzzle_is_given_up_and_retried_on_the_screen() {
    let user = User::new();
    let mut ana = user.at_terminal("play --daily");
    ana.see(&["The daily puzzle", "Win in", "P hint"]).press("s");
    ana.see(&["Seeing the solution can"]).press("s");
    ana.see(&["The solution: ", "★", "N next"]).press("r").see(&["P hint"]).press("p");
    ana.see(&["Play column"]).press("\r").see(&["Good. The rival answers"]);
    ana.quit();
}

#[test]
fn sparring_has_hints_threats_and_undo_and_a_level_has_none() {
    let user = User::new();
    let outcome = user.script("play --sparring 2", "hint\nthreats\n1\nundo\n2\n");
    outcome.said("Play column 4. There is no short reason.");
    outcome.said("Your threats: none. The rival's: none.").said("column 2, row 1");
    user.script("play --sparring", "").said("Moves: 2");
    user.script("play --level easy", "hint\n").said("That is not possible now.");
    let refused = user.script("play --sparring 11", "");
    assert!(refused.status == Some(2) && refused.err.contains("1..=10"), "{}", refused.err);
}
