//! Each link from the plate to the saved cogs, and how the toy handles.

mod common;

use common::{ATTIC, edited, on, play, start, until};
use glam::vec2;
use windup::{Act, Cue, Game, Sim};

const PLAYTHROUGH: &str = include_str!("../assets/playthrough.txt");

fn plate(pressed: bool) -> Cue {
    Cue::Tagged("Trigger.Plate".into(), pressed)
}

#[test]
fn nothing_stirs_until_the_plate_is_pressed() {
    let game = Game::bundled().unwrap();
    let mut sim = start(&game);
    let places = |sim: &Sim| ["door", "saw", "wasp"].map(|name| sim.position(&game, name).unwrap());
    let before = places(&sim);
    let cues = play(&game, &mut sim, "600");
    assert_eq!(cues, [Cue::Entered("attic".into()), Cue::Chose("wasp".into(), Act::Sleep)]);
    assert_eq!(places(&sim), before);
}

#[test]
fn the_plate_gives_a_tag_that_starts_the_chain_a_quarter_second_a_step() {
    let game = Game::bundled().unwrap();
    let pressed = until(&game, &plate(true)).ticks();
    let delays = ["wire", "first lamp", "second lamp", "third lamp", "door", "saw", "wasp"]
        .map(|name| until(&game, &on(name)).ticks() - pressed);
    // The tick of the press is the first of each fifteen.
    assert_eq!(delays, [0, 0, 14, 29, 44, 59, 74]);
    assert!(until(&game, &plate(false)).ticks() > pressed);
}

#[test]
fn a_chain_that_hears_another_tag_leaves_the_door_shut() {
    let listener = "value=\"true\"/>\n    <property name=\"tag\" value=\"Trigger.Plate\"";
    let game = edited(listener, &listener.replace("Trigger.Plate", "Toy.Gone")).unwrap();
    let mut sim = until(&game, &plate(true));
    assert_eq!(play(&game, &mut sim, "300 RIGHT"), [plate(false)]);
    assert_eq!(sim.position(&game, "toy"), Some(vec2(260.0, 185.0)));
}

#[test]
fn a_timeline_lifts_the_door_by_its_height() {
    let game = Game::bundled().unwrap();
    let mut sim = until(&game, &on("door"));
    let heights = ["0", "20", "21", "600"].map(|ticks| {
        play(&game, &mut sim, ticks);
        sim.position(&game, "door").unwrap().y
    });
    assert_eq!(heights, [174.0, 156.0, 138.0, 138.0]);
}

#[test]
fn without_a_latch_the_door_shuts_again() {
    let game = edited(r#"type="bool" value="true""#, r#"type="bool" value="false""#).unwrap();
    let mut sim = until(&game, &plate(true));
    play(&game, &mut sim, "200");
    assert_eq!(sim.position(&game, "door").unwrap().y, 138.0);
    play(&game, &mut sim, "12 LEFT\n200");
    assert_eq!(sim.position(&game, "door").unwrap().y, 174.0);
}

#[test]
fn a_timeline_takes_the_saw_out_and_back_for_ever() {
    let game = Game::bundled().unwrap();
    let mut sim = until(&game, &on("saw"));
    let places = ["47", "48", "96", "96", "96"].map(|ticks| {
        play(&game, &mut sim, ticks);
        sim.position(&game, "saw").unwrap().x
    });
    assert_eq!(places, [206.0, 244.0, 168.0, 244.0, 168.0]);
}

#[test]
fn a_trap_that_nothing_links_to_runs_from_the_start() {
    let game = edited(r#"<property name="to5" type="object" value="11"/>"#, "").unwrap();
    assert_eq!(until(&game, &on("saw")).ticks(), 1);
}

#[test]
fn a_running_saw_breaks_a_toy_on_its_rail() {
    let on_the_rail = edited(r#"x="30" y="192""#, r#"x="220" y="96""#).unwrap();
    assert!(!play(&on_the_rail, &mut start(&on_the_rail), "200").contains(&Cue::Broke));

    let map = ATTIC
        .replace(r#"x="30" y="192""#, r#"x="220" y="96""#)
        .replace(r#"<property name="to5" type="object" value="11"/>"#, "");
    let running = common::load(map.as_bytes()).unwrap();
    assert!(play(&running, &mut start(&running), "96").contains(&Cue::Broke));
}

#[test]
fn the_wasp_patrols_and_holds_fire_while_a_floor_hides_the_toy() {
    let game = Game::bundled().unwrap();
    let mut sim = until(&game, &plate(true));
    let cues = play(&game, &mut sim, "134");
    assert!(cues.contains(&Cue::Chose("wasp".into(), Act::Patrol)));
    assert_eq!(sim.position(&game, "wasp"), Some(vec2(74.0, 44.0)));
    assert!(!play(&game, &mut sim, "600").contains(&Cue::Chose("wasp".into(), Act::Fire)));
}

#[test]
fn the_wasp_aims_for_half_a_second_then_fires_at_the_toy() {
    let game = Game::bundled().unwrap();
    let aimed = until(&game, &Cue::Chose("wasp".into(), Act::Fire));
    let mut sim = until(&game, &Cue::Fired("wasp".into()));
    assert_eq!(sim.ticks() - aimed.ticks(), 30);
    assert_eq!((aimed.shots().count(), sim.shots().count()), (0, 1));

    let toy = sim.position(&game, "toy").unwrap();
    let gap = |sim: &Sim| sim.shots().next().unwrap().distance(toy);
    let before = gap(&sim);
    play(&game, &mut sim, "4");
    assert!((before - gap(&sim) - 5.0).abs() < 0.01);
}

#[test]
fn shots_break_the_toy_and_are_used_again_long_after_the_pool_would_be_empty() {
    let spawn_by_the_wasp = ATTIC
        .replace(r#"type="Spawn" x="30" y="192""#, r#"type="Spawn" x="100" y="96""#)
        .replace(r#"<property name="to6" type="object" value="13"/>"#, "");
    let game = common::load(spawn_by_the_wasp.as_bytes()).unwrap();
    let mut sim = start(&game);
    let cues = play(&game, &mut sim, "6000");
    let count = |cue: Cue| cues.iter().filter(|&told| *told == cue).count();
    let (fired, spent) = (count(Cue::Fired("wasp".into())), count(Cue::ShotSpent));
    assert!(fired > 40, "{fired}");
    assert_eq!((fired - spent, count(Cue::Broke)), (sim.shots().count(), spent));
}

#[test]
fn spikes_send_the_toy_back_to_the_spawn_point() {
    let game = Game::bundled().unwrap();
    let mut sim = until(&game, &Cue::Collected("block cog".into()));
    assert_eq!(play(&game, &mut sim, "10\n8 RIGHT\n24\n32 RIGHT\n90"), [Cue::Broke, Cue::Mended]);
    assert_eq!(sim.position(&game, "toy"), Some(vec2(30.0, 185.0)));
}

#[test]
fn a_held_jump_goes_higher_than_a_tap() {
    let game = Game::bundled().unwrap();
    let height = |recording| {
        let mut sim = start(&game);
        play(&game, &mut sim, recording);
        185.0 - sim.position(&game, "toy").unwrap().y
    };
    assert_eq!((height("2\n1 JUMP\n7"), height("2\n19 JUMP")), (19.0, 43.0));
}

#[test]
fn a_restart_resets_the_room_and_keeps_the_cogs() {
    let game = Game::bundled().unwrap();
    let mut sim = until(&game, &Cue::Finished);
    assert_eq!(play(&game, &mut sim, "1 RESTART"), [Cue::Entered("attic".into())]);
    assert_eq!(sim.position(&game, "door").unwrap().y, 174.0);
    assert_eq!((sim.finished(), game.cogs(sim.progress())), (false, (5, 5)));
    assert!(!play(&game, &mut sim, PLAYTHROUGH).iter().any(|cue| matches!(cue, Cue::Collected(_))));
}

#[test]
fn an_old_save_stays_right_when_a_cog_is_added_to_the_map() {
    let old = Game::bundled().unwrap();
    let file = until(&old, &Cue::Finished).progress().encode(old.schema()).unwrap();
    let added = r#"name="objects"><object id="90" name="new" type="Cog" x="60" y="150"/>"#;
    let new = edited(r#"name="objects">"#, added).unwrap();
    let sim =
        Sim::new(&new, gameplay_save::Progress::decode(new.schema(), &file).unwrap()).unwrap();
    assert_eq!(new.cogs(sim.progress()), (5, 6));
    assert_eq!(["new", "pit cog"].map(|cog| sim.position(&new, cog).is_some()), [true, false]);
}

#[test]
fn an_exit_leads_to_the_next_map() {
    let map = ATTIC.as_bytes();
    let game = Game::from_maps(&[("attic.tmx", map), ("loft.tmx", map)]).unwrap();
    let sim = until(&game, &Cue::Entered("loft".into()));
    assert_eq!((sim.finished(), game.cogs(sim.progress())), (false, (5, 10)));
    assert!(sim.position(&game, "pit cog").is_some());
}
