//! What each kind of node does.

mod common;

use std::collections::BTreeMap;
use std::hash::Hash;

use common::read;
use gameplay_base::Rng;
use gameplay_switches::*;

/// A network with the switches `a`, `b` and `c`, and `p`, `q` and `r`.
#[derive(Clone)]
struct Level {
    network: Network,
    board: Switchboard,
}

fn build(wire: impl FnOnce(&mut NetworkBuilder)) -> Result<Network, BuildError> {
    let mut level = Network::builder();
    wire(&mut level);
    for name in ["a", "b", "c", "p", "q", "r"] {
        level.switch(name);
    }
    level.build()
}

impl Level {
    fn new(wire: impl FnOnce(&mut NetworkBuilder)) -> Self {
        let network = build(wire).unwrap();
        Self { board: Switchboard::new(&network), network }
    }

    /// The node `x`, with three targets.
    fn of(twiddler: impl Twiddler + Hash) -> Self {
        Self::new(|level| _ = level.add("x", twiddler).to(["a", "b", "c"]))
    }

    /// The node `x`, whose every pulse shows: on flips `a`, and off flips `b`.
    fn probe(twiddler: impl Twiddler + Hash, wire: impl FnOnce(&mut NodeBuilder)) -> Self {
        Self::new(|level| {
            wire(level.add("x", twiddler).to([Link::to("ons"), Link::to("offs").inverted()]));
            level.add("ons", Toggle).to(["a"]);
            level.add("offs", Toggle).to(["b"]);
        })
    }

    /// A lock whose failures flip `c`.
    fn lock(lock: Combination) -> Self {
        Self::new(|level| {
            level
                .add("x", lock)
                .inputs(["p", "q", "r"])
                .to(["a"])
                .on(Combination::FAILED, ["fails"]);
            level.add("fails", Toggle).to(["c"]);
        })
    }

    fn dial(dial: Dial) -> Self {
        Self::new(|level| _ = level.add("x", dial).to(["a"]).on(Dial::TURNED, ["b"]))
    }

    fn send<'a>(&mut self, to: impl Into<Target<'a>>, on: bool) -> String {
        self.board.send(&self.network, to, on).unwrap();
        read(&mut self.board, &self.network)
    }

    fn pulses<const N: usize>(&mut self, pulses: [bool; N]) -> [String; N] {
        pulses.map(|on| self.send("x", on))
    }

    fn presses<const N: usize>(&mut self, inputs: [u32; N]) -> [String; N] {
        inputs.map(|input| self.send(("x", input), true))
    }

    fn turn(&mut self, amount: f32) -> String {
        self.board.turn(&self.network, "x", amount, None).unwrap();
        read(&mut self.board, &self.network)
    }

    fn wait(&mut self, span: impl Into<Time>) -> String {
        self.board.advance(&self.network, span).unwrap();
        read(&mut self.board, &self.network)
    }

    fn is_on(&self, node: &str) -> bool {
        self.board.is_on(&self.network, node).unwrap()
    }

    fn reading(&self) -> Option<f32> {
        self.board.reading(&self.network, "x").unwrap()
    }

    /// The target of each of so many pulses, for a twiddler that takes turns.
    fn picks(&mut self, count: usize) -> String {
        let pick = |_| {
            let lit = self.send("x", true).replace('+', "");
            if !lit.is_empty() {
                self.send(&lit, false);
            }
            lit
        };
        (0..count).map(pick).collect()
    }
}

#[test]
fn a_switch_reports_and_passes_on_only_real_changes() {
    let mut level = Level::new(|level| _ = level.switch("x").starts_on().to(["a"]));
    assert_eq!(level.send("x", true), "");
    assert_eq!(level.send("x", false), "x-");
    assert_eq!(level.send("x", true), "x+ a+");
}

#[test]
fn groups_go_depth_first_in_the_order_written() {
    let mut level = Level::new(|level| {
        level.group("inner").to(["a", "c"]);
        level.group("x").to(["c", "inner", "b", "b"]);
    });
    assert_eq!(level.send("x", true), "c+ a+ b+");
}

#[test]
fn sequences_stop_loop_or_turn_back() {
    for (sequence, expected) in
        [(Sequence::Stop, "abc"), (Sequence::Loop, "abcabca"), (Sequence::PingPong, "abcbabc")]
    {
        assert_eq!(Level::of(sequence).picks(7), expected);
    }
}

#[test]
fn a_second_trigger_is_ignored_restarts_or_overlaps() {
    for (retrigger, at_once, later) in [
        (Retrigger::Ignore, "", "c+"),
        (Retrigger::Restart, "a-", "b-"),
        (Retrigger::Overlap, "a-", "c+ b- c-"),
    ] {
        let mut level = Level::of(Chain::every(1.0).retrigger(retrigger));
        assert_eq!([level.send("x", true), level.wait(1.5)], ["a+", "b+"]);
        assert_eq!([level.send("x", false), level.wait(9.0)], [at_once, later]);
    }
}

#[test]
fn a_paused_chain_keeps_its_place_and_a_stopped_one_does_not() {
    let mut level = Level::of(Chain::every(1.0));
    level.send(("x", Chain::PAUSE), true);
    assert_eq!([level.send("x", true), level.wait(5.0)], ["", ""]);
    assert_eq!([level.send(("x", Chain::PAUSE), false), level.wait(0.25)], ["a+", ""]);
    assert_eq!([level.send(("x", Chain::PAUSE), true), level.wait(5.0)], ["", ""]);
    level.send(("x", Chain::PAUSE), false);
    assert_eq!([level.wait(0.5), level.wait(0.25)], ["", "b+"]);
    assert_eq!(level.board.is_on(&level.network, "x"), Ok(true));
    assert_eq!([level.send(("x", Chain::STOP), true), level.wait(5.0)], ["", ""]);
    assert_eq!(level.board.is_on(&level.network, "x"), Ok(false));
}

#[test]
fn a_shuffled_chain_takes_every_order_about_equally_often() {
    let runs = |seed| {
        let mut level = Level::of(Chain::every(1.0).shuffled(seed));
        let mut run = |on| format!("{} {}", level.send("x", on), level.wait(2.0));
        (0..1200).map(|i| run(i % 2 == 0).replace(['+', '-', ' '], "")).collect::<Vec<_>>()
    };
    assert_eq!(runs(1), runs(1));
    assert_ne!(runs(1), runs(2));
    let mut counts = BTreeMap::new();
    runs(1).into_iter().for_each(|order| *counts.entry(order).or_insert(0) += 1);
    assert!(counts.keys().eq(["abc", "acb", "bac", "bca", "cab", "cba"]), "{counts:?}");
    assert!(counts.values().all(|count| (150..250).contains(count)), "{counts:?}");
}

#[test]
fn timers_that_tie_go_in_wiring_order() {
    let mut level = Level::new(|level| {
        level.add("second", Chain::every(1.0)).to(["idle", "a"]);
        level.add("first", Chain::every(1.0)).to(["idle", "b"]);
        level.group("idle");
        level.group("x").to([Link::to("first"), Link::to("c").after(1.0), Link::to("second")]);
    });
    level.send("x", true);
    assert_eq!(level.wait(1.0), "b+ c+ a+");
}

#[test]
fn a_signal_reaches_its_listeners_and_its_instigator_outlasts_a_delay() {
    let mut level = Network::builder();
    level.listener("ear", 7).to([Link::to("door").after(5.0)]);
    level.listener("deaf", 8).to(["lamp"]);
    level.listener("other ear", 7);
    level.switch("door");
    level.switch("lamp");
    let network = level.build().unwrap();
    assert!(network.signals().eq(&[7, 8]));

    let mut world = hecs::World::new();
    let (player, room) = (world.spawn(()), world.spawn((Switchboard::new(&network),)));
    let mut board = world.get::<&mut Switchboard>(room).unwrap();
    board.signal(&network, &9, true).unwrap();
    board.signal(&network, &7, Pulse::ON.by(player)).unwrap();
    board.advance(&network, 5.0).unwrap();
    let switch = network.node("door").unwrap();
    let opened = Event::Switched { switch, on: true, by: Some(player.into()) };
    assert_eq!(
        [board.next_event(&network), board.next_event(&network)],
        [Ok(Some(opened)), Ok(None)]
    );
}

#[test]
fn a_chain_passes_its_pulse_to_done_after_the_last_target() {
    let mut level = Level::new(|level| {
        _ = level.add("x", Chain::every(1.0)).to(["a", "b"]).on(Chain::DONE, ["c"])
    });
    assert_eq!([level.send("x", true), level.wait(1.0)], ["a+", "b+ c+"]);
    assert!(!level.is_on("x"));
    assert_eq!([level.send("x", false), level.wait(1.0)], ["a-", "b- c-"]);
}

#[test]
fn a_chain_can_start_itself_again() {
    let mut level = Level::new(|level| {
        level
            .add("x", Chain::every(1.0))
            .to(["a", "b"])
            .on(Chain::DONE, [Link::to("x").inverted()]);
    });
    assert_eq!([level.send("x", true), level.wait(2.0)], ["a+", "b+ a- b- a+"]);
    assert!(level.is_on("x"));
}

#[test]
fn a_chain_of_one_target_that_starts_itself_is_a_loop() {
    let built =
        build(|level| _ = level.add("x", Chain::every(1.0)).to(["a"]).on(Chain::DONE, ["x"]));
    assert!(built.unwrap_err().to_string().contains("loop"));
}

#[test]
fn toggle_once_and_enable() {
    assert_eq!(
        Level::probe(Toggle, |_| ()).pulses([true, false, true, true]),
        ["a+", "", "b+", "a-"]
    );

    let mut once = Level::probe(Once, |_| ());
    assert_eq!(once.pulses([false, true, false, true]), ["", "a+", "", ""]);
    assert_eq!([once.send(("x", RESET), true), once.send("x", true)], ["", "a-"]);

    let mut enable = Level::probe(Enable, |_| ());
    assert_eq!([enable.send("x", true), enable.send(("x", Enable::ENABLE), true)], ["", ""]);
    assert_eq!(enable.pulses([true, true, false]), ["a+", "a-", "b+"]);
    assert_eq!([enable.send(("x", Enable::ENABLE), false), enable.send("x", true)], ["", ""]);
}

#[test]
fn a_delay_overlaps_unless_told_otherwise_and_can_be_cancelled() {
    let delay = Delay::by(2.0);
    for (delay, expected) in [
        (delay, ["a+", "b+"]),
        (delay.retrigger(Retrigger::Ignore), ["a+", ""]),
        (delay.retrigger(Retrigger::Restart), ["", "b+"]),
    ] {
        let mut level = Level::probe(delay, |_| ());
        assert_eq!([level.send("x", true), level.wait(1.0), level.send("x", false)], ["", "", ""]);
        assert_eq!([level.wait(1.0), level.wait(1.0)], expected);
        level.send("x", true);
        assert_eq!([level.send(("x", Delay::CANCEL), true), level.wait(9.0)], ["", ""]);
    }
}

#[test]
fn a_timer_keeps_its_beat_until_stopped_or_spent() {
    let mut level = Level::probe(Timer::every(1.0), |node| _ = node.starts_on());
    assert_eq!([level.wait(1.5), level.send("x", true), level.wait(0.5)], ["a+", "", "a-"]);
    assert_eq!([level.send("x", false), level.wait(9.0)], ["", ""]);

    let mut level = Level::probe(Timer::every(1.0).times(3).alternating(), |_| ());
    assert_eq!([level.wait(9.0), level.send("x", true), level.wait(9.0)], ["", "", "a+ b+ a-"]);
    assert_eq!((level.is_on("x"), level.reading()), (false, Some(3.0)));
    assert_eq!([level.send("x", true), level.wait(9.0)], ["", "a+ b- a-"]);
}

#[test]
fn a_counter_passes_its_goal_but_not_zero() {
    let mut level = Level::probe(Counter::to(2), |_| ());
    level.send(("x", Counter::DOWN), true);
    assert_eq!(level.pulses([true, false, true, true]), ["", "", "a+", ""]);
    assert_eq!(level.reading(), Some(3.0));
    assert_eq!(
        [true, false, true, true].map(|on| level.send(("x", Counter::DOWN), on)),
        ["", "", "b+", ""]
    );
}

#[test]
fn gates_and_patterns_agree_with_their_inputs_and_emit_only_changes() {
    fn agree(twiddler: impl Twiddler + Hash, holds: impl Fn([bool; 3]) -> bool) {
        let names = ["p", "q", "r"];
        let mut level = Level::probe(twiddler, |node| _ = node.inputs(names));
        let (mut rng, mut bits) = (Rng::new(1), [false; 3]);
        for _ in 0..200 {
            let before = holds(bits);
            assert_eq!(level.is_on("x"), before);
            let (input, on) = (rng.below(3), rng.below(2) == 1);
            bits[input as usize] = on;
            let expected = match (before, holds(bits)) {
                (false, true) => "a",
                (true, false) => "b",
                _ => "",
            };
            assert_eq!(level.send(("x", input), on).replace(['+', '-'], ""), expected);
        }
    }
    agree(Gate::All, |[p, q, r]| p && q && r);
    agree(Gate::Any, |[p, q, r]| p || q || r);
    agree(Gate::None, |[p, q, r]| !(p || q || r));
    agree(Gate::AtLeast(2), |bits| bits.iter().filter(|&&on| on).count() >= 2);
    agree(Pattern::new([true, false, true]), |[p, q, r]| p && !q && r);
    agree(Pattern::parse("0 -\r\n1"), |[p, _, r]| !p && r);
    agree(Pattern::parse("00-"), |[p, q, _]| !p && !q);
}

#[test]
fn a_pattern_takes_any_number_of_inputs_and_follows_their_start() {
    let mut level = Level::new(|level| {
        level.add("x", Pattern::new((0..200).map(|i| i % 3 == 0))).to(["a"]);
        for i in 0..200 {
            let light = level.switch(format!("light {i}")).to(["x"]);
            if i % 3 == 0 && i != 198 {
                light.starts_on();
            }
        }
    });
    assert_eq!(level.reading(), Some(199.0));
    assert_eq!(level.send("light 198", true), "light 198+ a+");
    assert_eq!(level.send("light 134", true), "light 134+ a-");
}

#[test]
fn random_picks_go_by_seed_and_weight_and_need_not_repeat() {
    let picks = |random: Random| Level::of(random).picks(1200);
    assert_eq!(picks(Random::pick(1)), picks(Random::pick(1)));
    assert_ne!(picks(Random::pick(1)), picks(Random::pick(2)));
    for (random, shares, repeats) in [
        (Random::pick(1), [400, 400, 400], true),
        (Random::pick(1).no_repeat(), [400, 400, 400], false),
        (Random::pick(1).weights([1, 0, 3]), [300, 0, 900], true),
        (Random::pick(1).weights([1e30, 0.0, 1e-30]).no_repeat(), [600, 0, 600], false),
    ] {
        let picks = picks(random);
        for (name, share) in ['a', 'b', 'c'].into_iter().zip(shares) {
            assert!(picks.matches(name).count().abs_diff(share) <= share / 6, "{name} in {picks}");
        }
        assert_eq!(picks.as_bytes().windows(2).any(|pair| pair[0] == pair[1]), repeats);
    }
}

#[test]
fn twiddlers_with_one_seed_and_two_names_draw_differently() {
    fn differ(twiddler: impl Twiddler + Hash + Clone) {
        let [x, y] = ["x", "y"].map(|name| {
            let mut level =
                Level::new(|level| _ = level.add(name, twiddler.clone()).to(["a", "b", "c"]));
            (0..40).map(|i| level.send(name, i % 2 == 0) + &level.wait(2.0)).collect::<String>()
        });
        assert_ne!(x, y);
    }
    differ(Random::pick(1));
    differ(Chain::every(1.0).shuffled(1));
}

#[test]
fn a_combination_fails_on_a_wrong_press_and_stays_solved() {
    let mut level = Level::lock(Combination::in_order());
    assert_eq!(level.presses([0, 2, 0, 0, 0, 1]), ["", "c+", "", "c-", "", ""]);
    assert_eq!((level.send(("x", 0), false).as_str(), level.reading()), ("", Some(2.0)));
    assert_eq!(level.presses([2, 1]), ["a+", ""]);
    assert_eq!(
        Level::lock(Combination::in_order().code([0, 2, 0])).presses([0, 1, 0, 2, 0]),
        ["", "c+", "", "", "a+"]
    );
    assert_eq!(Level::lock(Combination::any_order()).presses([2, 2, 0, 1]), ["", "", "", "a+"]);
    let mut level = Level::lock(Combination::any_order().code([0, 2, 0]));
    assert_eq!(level.presses([0, 1, 2, 2, 0, 0]), ["", "c+", "", "", "", "a+"]);
}

#[test]
fn a_time_limit_runs_from_the_first_press_of_each_attempt() {
    let mut level = Level::lock(Combination::in_order().within(2.0));
    level.presses([0]);
    assert_eq!([level.wait(1.0), level.send(("x", 1), true), level.wait(1.0)], ["", "", "c+"]);
    level.presses([0]);
    level.wait(1.0);
    assert_eq!(level.presses([2, 0, 1]), ["c-", "", ""]);
    assert_eq!([level.wait(1.5), level.send(("x", 2), true), level.wait(9.0)], ["", "a+", ""]);
}

#[test]
fn a_failed_combination_can_put_out_its_own_inputs() {
    for lock in [Combination::any_order(), Combination::in_order()] {
        let mut level = Level::new(|level| {
            let out = ["p", "q"].map(|totem| Link::to(totem).inverted());
            level
                .add("x", lock.within(2.0))
                .inputs(["p", "q"])
                .to(["a"])
                .on(Combination::FAILED, out);
        });
        assert_eq!([level.send("p", true), level.wait(2.0)], ["p+", "p-"]);
        assert_eq!(
            [level.send("p", true), level.send("q", true), level.wait(9.0)],
            ["p+", "q+ a+", ""]
        );
    }
}

#[test]
fn an_await_passes_on_only_a_job_that_is_running() {
    let mut level = Level::probe(Await, |_| ());
    let done = ("x", Await::DONE);
    assert_eq!(level.pulses([true, true, false]), ["x+", "", "x-"]);
    assert_eq!(
        [level.send(done, true), level.send("x", true), level.send(done, false)],
        ["", "x+", ""]
    );
    assert_eq!([level.send(done, true), level.send(done, true)], ["x- a+", ""]);
}

#[test]
fn a_handler_can_finish_an_await_that_starts_the_next_or_itself() {
    for (next, expected) in [("x", "xxxxx"), ("y", "xyxyx")] {
        let Level { network, mut board } = Level::new(|level| {
            level.add("x", Await).to([next]);
            level.add("y", Await).to(["x"]);
        });
        board.send(&network, "x", true).unwrap();
        let mut jobs = String::new();
        while let Some(event) = board.next_event(&network).unwrap() {
            if let Event::Switched { switch, on: true, .. } = event {
                jobs += network.name(switch).unwrap();
                if jobs.len() < 5 {
                    board.finish(&network, switch).unwrap();
                }
            }
        }
        assert_eq!(jobs, expected);
    }
}

#[test]
fn a_dial_sends_real_movement_unwinds_when_let_go_and_stays_complete() {
    let mut level = Level::dial(Dial::to(360.0).unwinding(600.0));
    assert_eq!([level.turn(20.0), level.turn(-50.0), level.turn(25.0)], ["b:20", "b:-20", "b:25"]);
    assert_eq!(
        [level.wait(1.0), level.send("x", false), level.wait(Time::from_hz(60))],
        ["", "", "b:-10"]
    );
    assert_eq!([level.send("x", true), level.wait(1.0)], ["", ""]);
    assert_eq!([level.send("x", false), level.wait(1.0)], ["", "b:-10 b:-5"]);
    assert_eq!(
        [level.turn(60.0), level.send("x", false), level.turn(1.0), level.wait(1.0)],
        ["b:60", "", "b:1", ""]
    );
    assert_eq!(
        [level.turn(f32::MAX), level.turn(-9.0), level.send("x", false), level.wait(1.0)],
        ["b:299 a+", "", "", ""]
    );
    assert_eq!(level.reading(), Some(360.0));

    let mut level = Level::dial(Dial::to(4.0).one_way());
    assert_eq!(
        [level.turn(3.0), level.turn(-1.0), level.send("x", false), level.wait(9.0)],
        ["b:3", "", "", ""]
    );
}

#[test]
fn the_amounts_of_a_dial_add_up_without_drift() {
    let mut rng = Rng::new(3);
    for target in [1e-3, 1.0, 360.0, 7e9] {
        let (mut level, mut sum) = (Level::dial(Dial::to(target).unwinding(target * 0.37)), 0.0);
        let mut add = |events: String| {
            events.split_whitespace().for_each(|event| sum += event[2..].parse::<f32>().unwrap());
            sum
        };
        for _ in 0..20 {
            for _ in 0..50 {
                let events = level.turn((rng.unit() - 0.3) * target / 40.0);
                assert_eq!(Some(add(events)), level.reading());
            }
            level.send("x", false);
            assert_eq!(add(level.wait(3.0)), 0.0);
        }
    }
}

#[test]
fn many_small_turns_complete_a_dial_on_the_last() {
    for (target, turn, turns) in [(360.0, 0.1, 3600), (1.0, 0.01, 100)] {
        let mut level = Level::dial(Dial::to(target));
        assert_eq!((1..=turns + 1).find(|_| level.turn(turn).ends_with("a+")), Some(turns));
    }
}

#[test]
fn bad_settings_are_named() {
    fn refused(twiddler: impl Twiddler + Hash, inputs: usize, message: &str) {
        let wire = |level: &mut NetworkBuilder| {
            _ = level.add("x", twiddler).inputs(vec!["p"; inputs]).to(["a", "b"])
        };
        let error = build(wire).unwrap_err().to_string();
        assert!(error.contains("`x`") && error.contains(message), "{error}");
    }
    for bad in [0.0, -1.0, f32::NAN] {
        refused(Chain::every(bad), 0, "interval above zero");
        refused(Delay::by(bad), 0, "time above zero");
        refused(Timer::every(bad), 0, "interval above zero");
        refused(Combination::in_order().within(bad), 2, "limit must be above zero");
    }
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        refused(Dial::to(bad), 0, &format!("target is {bad}"));
        refused(Dial::to(1.0).unwinding(bad), 0, &format!("unwinds by {bad}"));
    }
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        refused(Random::pick(1).weights([1.0, bad]), 0, "target 1 has the weight");
    }
    refused(Random::pick(1).weights([1]), 0, "has 1 for 2");
    refused(Random::pick(1).weights([0, 0]), 0, "needs a target");
    refused(Random::pick(1).weights([0, 1]).no_repeat(), 0, "needs two targets");
    refused(Timer::every(1.0).times(0), 0, "at least once");
    refused(Counter::to(0), 0, "at least 1");
    refused(Gate::All, 0, "needs inputs");
    refused(Gate::AtLeast(0), 2, "from 1 to 2");
    refused(Gate::AtLeast(3), 2, "from 1 to 2");
    refused(Pattern::parse("1x"), 2, "'x' for input 1");
    refused(Pattern::parse("101"), 2, "has 3 for 2");
    refused(Pattern::parse("--"), 2, "at least one");
    refused(Combination::any_order(), 0, "needs inputs");
    refused(Combination::in_order().code([]), 2, "code is empty");
    refused(Combination::in_order().code([0, 2]), 2, "from 0 to 1");
}

#[test]
fn an_imported_bit_carries_on_without_replaying() {
    fn imported(twiddler: impl Twiddler + Hash) -> Level {
        let mut level = Level::probe(twiddler, |node| _ = node.inputs(["p", "q"]).persistent());
        level.board.import(&level.network, |_| Some(true)).unwrap();
        assert_eq!(level.wait(0.5), "");
        level
    }
    assert_eq!(imported(Toggle).send("x", true), "b+");
    assert_eq!(imported(Once).send("x", true), "");
    assert_eq!(imported(Enable).send("x", true), "a+");
    assert_eq!(imported(Timer::every(1.0)).wait(0.5), "a+");
    let mut counter = imported(Counter::to(3));
    assert_eq!(
        (counter.send(("x", Counter::DOWN), true).as_str(), counter.reading()),
        ("b+", Some(2.0))
    );
    let mut lock = imported(Combination::in_order());
    assert_eq!(lock.presses([0, 1]), ["", ""]);
    assert_eq!(lock.reading(), Some(2.0));
    let mut dial = imported(Dial::to(9.0));
    assert_eq!((dial.turn(9.0).as_str(), dial.reading()), ("", Some(9.0)));
}

/// Every twiddler, each with inputs and targets of its own.
fn zoo() -> Level {
    fn add(level: &mut NetworkBuilder, name: &str, twiddler: impl Twiddler + Hash) {
        let targets = [0, 1, 2].map(|target| format!("{name} {target}"));
        level.add(name, twiddler).inputs(["p", "q", "r"]).to(&targets);
        for target in targets {
            level.switch(target);
        }
    }
    Level::new(|level| {
        add(level, "chain", Chain::every(0.3).shuffled(1).retrigger(Retrigger::Overlap));
        add(level, "sequence", Sequence::PingPong);
        add(level, "toggle", Toggle);
        add(level, "once", Once);
        add(level, "delay", Delay::by(0.7));
        add(level, "timer", Timer::every(0.11).times(5).alternating());
        add(level, "counter", Counter::to(4));
        add(level, "gate", Gate::AtLeast(2));
        add(level, "enable", Enable);
        add(level, "random", Random::pick(1).no_repeat());
        add(level, "weighted", Random::pick(1).weights([1, 2, 3]).no_repeat());
        add(level, "pattern", Pattern::parse("1-0"));
        add(level, "ordered", Combination::in_order().code([0, 2, 0]).within(0.9));
        add(level, "unordered", Combination::any_order().within(0.6));
        add(level, "await", Await);
        add(level, "x", Dial::to(50.0).unwinding(7.0));
        level.extend("x").on(Dial::TURNED, ["b"]);
        level
            .extend("p")
            .to([Link::to("enable").port(Enable::ENABLE), Link::to("await").port(Await::DONE)]);
    })
}

/// Plays seeded moves a quarter of a second apart, with that many frames between them.
fn play(level: &mut Level, frames: u32) -> Vec<String> {
    let (mut rng, mut events) = (Rng::new(5), Vec::new());
    for _ in 0..60 {
        events.push(level.turn(rng.unit() * 3.0));
        events.push(level.send(["p", "q", "r"][rng.below(3) as usize], rng.below(2) == 1));
        events.extend((0..frames).map(|_| level.wait(Time::from_hz(4 * frames))));
    }
    events.iter().flat_map(|events| events.split_whitespace()).map(String::from).collect()
}

#[test]
fn frame_length_changes_nothing() {
    let (mut coarse, mut fine) = (zoo(), zoo());
    let events = play(&mut coarse, 1);
    assert!(events.len() > 300, "{events:?}");
    assert_eq!(events, play(&mut fine, 36));
    assert_eq!(coarse.board, fine.board);
}

#[test]
fn a_reset_or_restored_board_plays_like_the_original() {
    let mut level = zoo();
    let first = play(&mut level, 1);
    let board = postcard::from_bytes(&postcard::to_allocvec(&level.board).unwrap()).unwrap();
    assert_eq!(play(&mut Level { board, ..level.clone() }, 1), play(&mut level, 1));
    level.board.reset(&level.network, "").unwrap();
    level.wait(0.0);
    assert_eq!(play(&mut level, 1), first);
}

#[test]
fn damaged_cells_and_notes_never_panic_or_spoil_a_reset() {
    fn damage(value: &mut serde_json::Value, junk: u64) -> usize {
        let Some(fields) = value.as_object_mut() else {
            return value.as_array_mut().into_iter().flatten().map(|item| damage(item, junk)).sum();
        };
        let field = |(name, value): (&String, &mut serde_json::Value)| match name.as_str() {
            "cells" => {
                value.as_array_mut().unwrap().iter_mut().map(|cell| *cell = junk.into()).count()
            }
            "step" => {
                *value = (junk as u32).into();
                1
            }
            _ => damage(value, junk),
        };
        fields.iter_mut().map(field).sum()
    }
    let first = play(&mut zoo(), 1);
    for junk in [0, 1, 3, 4, u32::MAX.into(), 1 << 63, f64::INFINITY.to_bits(), u64::MAX] {
        let mut level = zoo();
        level.turn(9.0);
        for on in [true, false] {
            level.send("p", on);
        }
        let mut snapshot = serde_json::to_value(&level.board).unwrap();
        assert!(damage(&mut snapshot, junk) > 15);
        level.board = serde_json::from_value(snapshot).unwrap();
        level.wait(0.5);
        play(&mut level, 1);
        assert!((0.0..=50.0).contains(&level.reading().unwrap()));
        level.board.reset(&level.network, "").unwrap();
        level.wait(0.0);
        assert_eq!(play(&mut level, 1), first);
    }
}

#[test]
fn a_gate_follows_a_twiddler_through_a_reset() {
    fn follows(twiddler: impl Twiddler + Hash) {
        let mut level = Level::new(|level| {
            let mut room = Network::builder();
            room.add("source", twiddler).inputs(["plate"]).to(["gate"]);
            room.switch("plate");
            level.place("room", &room).add("gate", Gate::All);
        });
        level.send("room/plate", true);
        level.wait(1.0);
        assert!(level.is_on("gate"));
        level.board.reset(&level.network, "room").unwrap();
        assert!(!level.is_on("gate"));
    }
    follows(Toggle);
    follows(Once);
    follows(Delay::by(1.0));
    follows(Counter::to(1));
    follows(Gate::Any);
    follows(Pattern::parse("1"));
    follows(Combination::in_order());
}
