//! Restoring, damaged snapshots and allocation.

use gameplay_utility_ai::{
    Action, Behaviour, Brain, Curve, Event, Moment, Performs, Run, Senses, Status, Time,
    WrongDefinition,
};
use serde_json::json;

/// An agent with no state of its own: its moods and its luck follow the brain's clock.
struct Moody;

impl Senses<u8, u8> for Moody {
    fn read(&self, input: &u8, moment: &Moment<u8>) -> f32 {
        ((moment.now.as_secs_f64() * f64::from(input + 1)) % 7.0) as f32
    }
}

impl Performs<u8> for Moody {
    fn tick(&mut self, run: Run<u8>, _: Time) -> Status {
        match run.action % 2 {
            _ if run.age < Time::from_millis(300) => Status::Running,
            0 => Status::Finished,
            _ => Status::Failed,
        }
    }
}

fn moods(actions: u8) -> Behaviour<u8, u8> {
    let mood = |tag| Action::new(tag).consider(tag, 0.0..=7.0, Curve::logistic(6.0, 0.5));
    let builder =
        (0..actions).fold(Behaviour::builder(), |b, tag| b.action(mood(tag).cooldown(0.7)));
    builder.build().unwrap()
}

/// Mid-action, with cooldowns under way and the events partly read.
fn in_play(behaviour: &Behaviour<u8, u8>) -> Brain<u8> {
    let mut brain = Brain::started(behaviour);
    for _ in 0..12 {
        brain.advance(behaviour, 0.1, &mut Moody).unwrap();
    }
    brain.next_event().unwrap();
    brain
}

fn play(
    brain: &mut Brain<u8>,
    behaviour: &Behaviour<u8, u8>,
) -> Result<Vec<Event<u8>>, WrongDefinition> {
    (0..40).try_for_each(|_| brain.advance(behaviour, 0.1, &mut Moody))?;
    Ok(std::iter::from_fn(|| brain.next_event().ok()?).collect())
}

#[test]
fn a_restored_brain_continues_like_the_original() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let (behaviour, rebuilt) = (shared(moods(5)), moods(5));
    let mut brain = shared(in_play(&behaviour));
    let mut reused = Brain::stopped(&moods(2));
    reused.clone_from(&brain);
    let copies = [
        brain.clone(),
        reused,
        postcard::from_bytes(&postcard::to_allocvec(&brain).unwrap()).unwrap(),
        serde_json::from_str(&serde_json::to_string(&brain).unwrap()).unwrap(),
    ];
    let events = play(&mut brain, &behaviour).unwrap();
    assert!(events.len() > 20);
    for mut copy in copies {
        assert_eq!(play(&mut copy, &rebuilt).unwrap(), events);
        assert_eq!(postcard::to_allocvec(&copy), postcard::to_allocvec(&brain));
    }
}

#[test]
fn another_behaviour_is_refused_and_changes_nothing() {
    let mut brain = in_play(&moods(5));
    assert_eq!(brain.advance(&moods(6), 0.1, &mut Moody), Err(WrongDefinition));
    assert_eq!(brain, in_play(&moods(5)));
}

#[test]
fn a_snapshot_that_contradicts_itself_or_its_behaviour_is_refused() {
    let behaviour = moods(5);
    let sound = serde_json::to_value(in_play(&behaviour)).unwrap();
    for (path, value, problem) in [
        ("/lifecycle/phase", json!("Stopped"), "a stopped brain has an action"),
        ("/lifecycle/current/age", json!(60), "older than its brain"),
        ("/lifecycle/current", json!(null), "no action"),
        ("/cooldowns/0/until", json!(0), "already ended"),
        ("/position", json!(200), "another definition"),
        ("/lifecycle/current/action", json!(200), "another definition"),
        ("/cooldowns/0/choice/position", json!(200), "another definition"),
    ] {
        let mut snapshot = sound.clone();
        *snapshot.pointer_mut(path).unwrap() = value;
        let message = match serde_json::from_value(snapshot) {
            Ok(mut brain) => play(&mut brain, &behaviour).unwrap_err().to_string(),
            Err(error) => error.to_string(),
        };
        assert!(message.contains(problem), "{path}: {message}");
    }
}

#[test]
fn no_flipped_bit_causes_a_panic() {
    let behaviour = moods(5);
    let sound = postcard::to_allocvec(&in_play(&behaviour)).unwrap();
    let plays = |bit: &usize| {
        let mut bytes = sound.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        postcard::from_bytes(&bytes).is_ok_and(|mut brain| play(&mut brain, &behaviour).is_ok())
    };
    let bits = sound.len() * 8;
    assert!((1..bits).contains(&(0..bits).filter(plays).count()));
}

#[test]
fn thinking_and_snapshots_stop_allocating_at_any_size() {
    for behaviour in [moods(5), moods(100)] {
        let (mut brain, mut snapshot) = (Brain::started(&behaviour), Brain::stopped(&behaviour));
        let mut events = 0;
        let mut minute = || {
            for _ in 0..600 {
                brain.advance(&behaviour, 0.1, &mut Moody).unwrap();
                snapshot.clone_from(&brain);
                events += std::iter::from_fn(|| brain.next_event().unwrap()).count();
            }
        };
        minute();
        assert_eq!(allocation_counter::measure(minute).count_total, 0);
        assert!(events > 400);
    }
}
