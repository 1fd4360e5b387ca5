//! Streaming, case by case and against a model.

use gameplay_base::Rng;
use gameplay_rooms::StreamEvent::{FinishLoad, FinishUnload, Load, Unload};
use gameplay_rooms::{
    StreamError, StreamEvent, StreamRegion, StreamRole, StreamState, Streamer, Time, TriggerShape,
};

fn asked(streamer: &mut Streamer<u8>) -> Vec<StreamEvent<u8>> {
    std::iter::from_fn(|| streamer.next_event().unwrap()).collect()
}

fn area(x: f32) -> TriggerShape {
    TriggerShape::circle([x, 0.0], 6.0)
}

/// Regions 0, 1 and 2 lie at 0, 10 and 20, with deadlines of 3, 2 and 1 seconds. Region 2 lingers.
fn row(role: StreamRole) -> Streamer<u8> {
    let mut streamer = Streamer::new(role);
    for (key, linger) in [(0, 0.0), (1, 0.0), (2, 1.0)] {
        let region = StreamRegion::new(area(f32::from(key) * 10.0));
        streamer.add_region(key, region.deadline(f32::from(3 - key)).linger(linger)).unwrap();
    }
    streamer
}

fn standing_in(region: u8) -> Streamer<u8> {
    let mut streamer = row(StreamRole::Client);
    streamer.add_pawn(0, TriggerShape::point([f32::from(region) * 10.0, 0.0])).unwrap();
    assert_eq!(asked(&mut streamer), [Load(region)]);
    streamer
}

fn go(streamer: &mut Streamer<u8>, x: f32) -> Vec<StreamEvent<u8>> {
    streamer.move_pawn(0, [x, 0.0]).unwrap();
    asked(streamer)
}

#[test]
fn a_server_keeps_all_and_a_client_only_until_it_has_a_pawn() {
    for (role, unloads) in
        [(StreamRole::Server, &[][..]), (StreamRole::Client, &[Unload(0), Unload(1)])]
    {
        let mut streamer = row(role);
        assert_eq!(asked(&mut streamer), [Load(0), Load(1), Load(2)]);
        (0..3).for_each(|region| streamer.loaded(region).unwrap());
        streamer.add_pawn(0, TriggerShape::point([20.0, 0.0])).unwrap();
        assert_eq!(asked(&mut streamer), unloads);
        streamer.remove_pawn(0);
        assert_eq!(streamer.missing().count(), unloads.len());
    }
}

#[test]
fn reentering_waits_for_the_unload_and_hurries_it() {
    let mut streamer = standing_in(0);
    streamer.loaded(0).unwrap();
    assert_eq!(go(&mut streamer, -50.0), [Unload(0)]);
    assert_eq!(go(&mut streamer, 0.0), []);
    streamer.advance(3.0);
    assert_eq!(asked(&mut streamer), [FinishUnload(0)]);
    streamer.unloaded(0).unwrap();
    assert_eq!(asked(&mut streamer), [Load(0), FinishLoad(0)]);
}

#[test]
fn a_load_that_was_left_is_not_hurried_and_is_then_undone() {
    let mut streamer = standing_in(0);
    assert_eq!(go(&mut streamer, 50.0), []);
    streamer.advance(60.0);
    assert_eq!(asked(&mut streamer), []);
    streamer.loaded(0).unwrap();
    assert_eq!(asked(&mut streamer), [Unload(0)]);
}

#[test]
fn deadlines_and_retries_come_in_time_order_at_any_frame_rate() {
    for frames in [1, 7, 600] {
        let mut streamer = row(StreamRole::Server);
        asked(&mut streamer);
        streamer.load_failed(1).unwrap();
        (0..frames).for_each(|_| streamer.advance(Time::from_hz(frames) * 10));
        assert_eq!(asked(&mut streamer), [Load(1), FinishLoad(2), FinishLoad(1), FinishLoad(0)]);
    }
}

#[test]
fn finished_work_is_not_escalated() {
    let mut streamer = standing_in(0);
    streamer.advance(10.0);
    streamer.loaded(0).unwrap();
    assert_eq!(asked(&mut streamer), []);
    assert!(matches!(streamer.loaded(0), Err(StreamError::NotAsked { .. })));
}

#[test]
fn lingering_starts_again_with_each_visit() {
    let mut streamer = standing_in(2);
    streamer.loaded(2).unwrap();
    for x in [50.0, 20.0, 50.0] {
        assert_eq!(go(&mut streamer, x), []);
        streamer.advance(0.75);
    }
    assert_eq!(asked(&mut streamer), []);
    streamer.advance(0.25);
    assert_eq!(asked(&mut streamer), [Unload(2)]);
}

#[test]
fn a_region_may_be_replaced_while_loaded_and_have_several_volumes() {
    let mut streamer = standing_in(0);
    streamer.loaded(0).unwrap();
    assert!(streamer.remove_region(0));
    let before = streamer.clone();
    assert!(streamer.add_region(0, StreamRegion::new(area(0.0)).or(area(f32::NAN))).is_err());
    assert_eq!(streamer, before);
    streamer.add_region(0, StreamRegion::new(area(0.0)).or(area(-50.0))).unwrap();
    assert_eq!(go(&mut streamer, -50.0), []);
    streamer.remove_region(0);
    assert_eq!(asked(&mut streamer), [Unload(0)]);
    streamer.unloaded(0).unwrap();
    assert_eq!((asked(&mut streamer), streamer.state(0)), (vec![], None));
}

#[derive(Clone, Default)]
struct Model {
    absent: [bool; 3],
    pinned: [bool; 3],
    pawns: [Option<f32>; 3],
}

impl Model {
    fn change(&mut self, streamer: &mut Streamer<u8>, rng: &mut Rng) {
        let (key, x) = (rng.below(3) as u8, rng.below(30) as f32);
        let at = usize::from(key);
        match rng.below(10) {
            0 => self.absent[at] &= streamer.add_region(key, area(f32::from(key) * 10.0)).is_err(),
            1 if streamer.remove_region(key) => (self.absent[at], self.pinned[at]) = (true, false),
            2 if streamer.set_pinned(key, x < 9.0).is_ok() => self.pinned[at] = x < 9.0,
            3 if streamer.add_pawn(key, TriggerShape::point([x, 0.0])).is_ok() => {
                self.pawns[at] = Some(x)
            }
            4 if streamer.remove_pawn(key) => self.pawns[at] = None,
            5..=7 if streamer.move_pawn(key, [x, 0.0]).is_ok() => self.pawns[at] = Some(x),
            _ => streamer.advance(x / 10.0),
        }
    }

    fn wants(&self, region: usize) -> bool {
        let near = self.pawns.iter().flatten().any(|x| (x - region as f32 * 10.0).abs() <= 6.0);
        !self.absent[region] && (near || self.pinned[region] || self.pawns == [None; 3])
    }
}

fn finish_work(streamer: &mut Streamer<u8>, region: u8) {
    match streamer.state(region) {
        Some(StreamState::Loading) => streamer.loaded(region).unwrap(),
        Some(StreamState::Unloading) => streamer.unloaded(region).unwrap(),
        _ => {}
    }
}

#[test]
fn random_play_never_loads_twice_settles_on_what_is_wanted_and_restores() {
    let (mut rng, mut streamer) = (Rng::new(5), row(StreamRole::Client));
    let (mut model, mut held, mut copy) = (Model::default(), [false; 3], streamer.clone());
    for round in 0..6000 {
        let (seed, settling) = (rng.u64(), round % 20 >= 16);
        if !settling {
            model.clone().change(&mut copy, &mut Rng::new(seed));
            model.change(&mut streamer, &mut Rng::new(seed));
        }
        assert_eq!(copy, streamer);
        match round % 7 {
            0 => copy = postcard::from_bytes(&postcard::to_allocvec(&streamer).unwrap()).unwrap(),
            4 => copy.clone_from(&streamer),
            _ => {}
        }
        let events = asked(&mut streamer);
        assert_eq!(events, asked(&mut copy));
        for event in events {
            let was_held = held[usize::from(event.region())];
            assert_eq!(was_held, matches!(event, Unload(_) | FinishLoad(_)), "{event:?}");
            held[usize::from(event.region())] = matches!(event, Load(_) | FinishLoad(_));
        }
        for state in [&mut streamer, &mut copy] {
            (0..3)
                .filter(|&key| settling || seed % 9 == u64::from(key))
                .for_each(|key| finish_work(state, key));
            state.advance(if settling { 1.0 } else { 0.0 });
        }
        if round % 20 == 19 {
            assert_eq!(held, [0, 1, 2].map(|region| model.wants(region)));
        }
    }
}

#[test]
fn damaged_snapshots_are_refused_or_playable() {
    let (mut rng, mut outcomes) = (Rng::new(6), [0; 2]);
    let bytes = postcard::to_allocvec(&standing_in(1)).unwrap();
    for _ in 0..3000 {
        let mut damaged = bytes.clone();
        damaged[rng.below(bytes.len() as u32) as usize] ^= 1 << rng.below(8);
        let loaded = postcard::from_bytes::<Streamer<u8>>(&damaged);
        outcomes[usize::from(loaded.is_ok())] += 1;
        let Ok(mut streamer) = loaded else { continue };
        for _ in 0..30 {
            Model::default().change(&mut streamer, &mut rng);
            while let Ok(Some(event)) = streamer.next_event() {
                finish_work(&mut streamer, event.region());
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn steady_play_and_snapshots_do_not_allocate() {
    let (mut streamer, mut copy) = (standing_in(0), standing_in(0));
    let mut walk = || {
        for x in 0..30 {
            streamer.move_pawn(0, [x as f32, 0.0]).unwrap();
            streamer.advance(0.5);
            copy.clone_from(&streamer);
            while let Some(event) = streamer.next_event().unwrap() {
                finish_work(&mut streamer, event.region());
            }
        }
    };
    (0..3).for_each(|_| walk());
    assert_eq!(allocation_counter::measure(walk).count_total, 0);
}
