//! Each kind of link and twiddler. The toy stands between two triggers, and lamps 7, 8 and 9 show the result.

use windup::Cue;

use crate::common::*;

fn left() -> Object {
    area(2, "Trigger", 60..90, 150..192)
}

fn right() -> Object {
    area(3, "Trigger", 110..140, 150..192)
}

/// `L` and `R` step into a trigger and out again, and `.` waits. Each takes half a second.
/// The answer is such as `+7 -7`, for lamp 7 turning on and off.
fn lamps<const N: usize>(objects: [Object; N], steps: &str) -> String {
    let fixed = [on_floor(1, "Spawn", 100), aside(7, "Lamp"), aside(8, "Lamp"), aside(9, "Lamp")];
    let mut play = map(fixed.into_iter().chain(objects)).start();
    let cues = steps.chars().flat_map(|step| match step {
        'L' => play.run("10 LEFT, 5, 10 RIGHT, 5"),
        'R' => play.run("10 RIGHT, 5, 10 LEFT, 5"),
        _ => play.run("30"),
    });
    let changes = cues.filter_map(|cue| match cue {
        Cue::Switched(name, on) => {
            Some(format!("{}{}", if on { '+' } else { '-' }, name.strip_prefix("lamp ")?))
        }
        _ => None,
    });
    changes.collect::<Vec<_>>().join(" ")
}

/// The left trigger sends on pulses to a twiddler with id 4.
fn pressed(twiddler: Object, steps: &str) -> String {
    lamps([left().link("on", 4), twiddler], steps)
}

#[test]
fn to_on_off_and_not() {
    assert_eq!(lamps([left().link("to", 7)], "LL"), "+7 -7 +7 -7");
    assert_eq!(lamps([left().link("on", 7), right().link("off", 7)], "LLRRL"), "+7 -7 +7");
    assert_eq!(lamps([left().link("not", 7)], "LL"), "+7 -7 +7");
}

#[test]
fn numbered_links_go_in_the_order_of_their_numbers() {
    assert_eq!(lamps([left().link("on10", 7).link("on2", 8).link("on", 9)], "L"), "+9 +8 +7");
}

#[test]
fn a_group_passes_to_all_and_a_sequence_to_each_in_turn() {
    assert_eq!(pressed(aside(4, "Group").links("to", [7, 8]), "L"), "+7 +8");
    let through_toggles = |mode| {
        let sequence = aside(4, "Sequence").text("mode", mode).links("to", [10, 11, 12]);
        let [a, b, c] = [7, 8, 9].map(|lamp| aside(lamp + 3, "Toggle").link("to", lamp));
        lamps([left().link("on", 4), sequence, a, b, c], "LLLL")
    };
    assert_eq!(
        ["stop", "loop", "pingpong"].map(through_toggles),
        ["+7 +8 +9", "+7 +8 +9 -7", "+7 +8 +9 -8"]
    );
}

#[test]
fn a_chain_steps_on_a_timer_until_it_is_done_or_stopped() {
    let chain = aside(4, "Chain").number("seconds", 1.0).links("to", [7, 8]).link("done", 9);
    let run = |steps| lamps([left().link("on", 4), right().link("stop", 4), chain.clone()], steps);
    assert_eq!(["L.", "L..", "LR.."].map(run), ["+7", "+7 +8 +9", "+7"]);
}

#[test]
fn a_seed_sets_the_order_of_a_shuffled_chain_and_the_pick_of_a_random() {
    let chain = aside(4, "Chain").number("seconds", 0.05).flag("shuffled");
    for (twiddler, lit) in [(chain, 3), (aside(4, "Random"), 1)] {
        let run = |seed| pressed(twiddler.clone().number("seed", seed).links("to", [7, 8, 9]), "L");
        let runs = [1.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(run);
        assert!(runs.iter().all(|run| run.matches('+').count() == lit), "{runs:?}");
        assert!(runs[0] == runs[1] && runs.iter().any(|run| *run != runs[0]), "{runs:?}");
    }
}

#[test]
fn a_once_passes_one_pulse_until_it_is_reset() {
    let (once, toggle) = (aside(4, "Once").link("to", 5), aside(5, "Toggle").link("to", 7));
    let run = |steps| {
        lamps([left().link("to", 4), right().link("reset", 4), once.clone(), toggle.clone()], steps)
    };
    assert_eq!(["LLL", "LRL"].map(run), ["+7", "+7 -7"]);
}

#[test]
fn an_enable_passes_pulses_while_it_is_enabled() {
    let (enable, toggle) = (aside(4, "Enable").link("to", 7), aside(5, "Toggle").link("enable", 4));
    assert_eq!(
        lamps([left().link("to", 4), right().link("to", 5), enable, toggle], "LRLRL"),
        "+7 -7"
    );
}

#[test]
fn delays_timers_and_counters() {
    let delay = |steps| pressed(aside(4, "Delay").link("to", 7), steps);
    assert_eq!(["L.", "L.."].map(delay), ["", "+7"]);
    let timer = aside(4, "Timer").number("seconds", 0.5).flag("alternating").link("to", 7);
    assert_eq!(pressed(timer, "L..."), "+7 -7 +7");
    let counter = |steps| pressed(aside(4, "Counter").number("count", 3.0).link("to", 7), steps);
    assert_eq!(["LL", "LLL"].map(counter), ["", "+7"]);
}

#[test]
fn gates_and_patterns_follow_the_objects_that_they_are_from() {
    let run = |twiddler: Object| {
        let [a, b] = [5, 6].map(|id| aside(id, "Toggle"));
        let twiddler = twiddler.links("from", [5, 6]).link("to", 7);
        // Lamp 8 marks each press of the right trigger.
        lamps([left().link("to", 5), right().links("to", [8, 6]), a, b, twiddler], "LRL")
    };
    let gate = |mode| run(aside(4, "Gate").text("mode", mode));
    assert_eq!(["all", "any", "none"].map(gate), ["+8 +7 -8 -7", "+7 +8 -8", "-7 +8 -8"]);
    assert_eq!(run(aside(4, "Pattern").text("pattern", "01")), "+8 -8 +7");
}

#[test]
fn a_combination_needs_its_order_in_time_and_a_failure_turns_things_off() {
    let run = |mode, steps| {
        let lock = aside(4, "Combination").text("mode", mode).number("seconds", 1.0);
        let lock = lock.links("from", [2, 3]).link("to", 7).link("failed", 8);
        lamps([left().link("on", 8), right(), lock], steps)
    };
    assert_eq!(run("in order", "LR"), "+8 +7");
    assert_eq!(run("in order", "RL"), "+8");
    assert_eq!(run("any order", "RL"), "+8 +7");
    assert_eq!(run("in order", "L..R"), "+8 -8");
}
