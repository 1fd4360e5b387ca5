//! Random play against a naive brain, restored from bytes at every call.

mod common;

use common::{Call, events, step, stop, wish};
use gameplay_utility_ai::{Behaviour, Brain, Exit, Phase, Status, Time};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// Enough to fill more than two vectors of actions.
const MOST_ACTIONS: usize = 20;

#[derive(Clone, Debug)]
enum Command {
    Advance(u64, Vec<f32>, Status),
    Start,
    Stop,
    Pause,
    Resume,
}

/// Times are in milliseconds.
struct Model {
    /// Each action's cooldown and failure cooldown.
    rests: Vec<(u64, u64)>,
    momentum: f32,
    phase: Phase,
    now: u64,
    /// The action and when it was entered.
    current: Option<(usize, u64)>,
    ready_at: [u64; MOST_ACTIONS],
    calls: Vec<Call>,
}

impl Model {
    fn exit(&mut self, reason: Exit) {
        let Some((action, since)) = self.current.take() else { return };
        self.calls.push(Call::Exit(action as u8, Time::from_millis(self.now - since), reason));
        let (usual, failure) = self.rests[action];
        self.ready_at[action] = match reason {
            Exit::Stopped => self.now,
            Exit::Failed => self.now + usual.max(failure),
            _ => self.now + usual,
        };
    }

    fn advance(&mut self, millis: u64, scores: &[f32], status: Status) {
        self.now += millis;
        if let Some((action, since)) = self.current {
            self.calls.push(Call::Tick(action as u8, Time::from_millis(self.now - since)));
            match status {
                Status::Running => {}
                Status::Finished => self.exit(Exit::Finished),
                Status::Failed => self.exit(Exit::Failed),
            }
        }
        let held = self.current.map(|(action, _)| action);
        let mut winner = held.filter(|&action| scores[action] > 0.0);
        let mut to_beat = held.map_or(0.0, |action| scores[action] * (1.0 + self.momentum));
        for (action, &score) in scores.iter().enumerate().take(self.rests.len()) {
            if score > to_beat && self.ready_at[action] <= self.now {
                (winner, to_beat) = (Some(action), score);
            }
        }
        if winner != held {
            self.exit(Exit::Outscored);
            self.current = winner.map(|action| (action, self.now));
            self.calls.extend(winner.map(|action| Call::Enter(action as u8)));
        }
    }

    fn shift(&mut self, from: &[Phase], to: Phase) -> bool {
        from.contains(&self.phase).then(|| self.phase = to).is_some()
    }
}

fn command() -> impl Strategy<Value = Command> {
    let scores = vec(select(&[0.0, 0.0, 0.0, 0.25, 0.5, 0.52, 0.75, 1.0][..]), MOST_ACTIONS);
    let status = select(&[Status::Running, Status::Running, Status::Finished, Status::Failed][..]);
    prop_oneof![
        12 => (0..4u64, scores, status).prop_map(|(a, b, c)| Command::Advance(a, b, c)),
        2 => select(vec![Command::Start, Command::Resume]),
        1 => select(vec![Command::Stop, Command::Pause]),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_brain_agrees_with_the_model(
        rests in vec((0..4u64, 0..8u64), 0..=MOST_ACTIONS),
        momentum in select(&[0.0, 0.1, 1.0][..]),
        commands in vec(command(), 0..80),
    ) {
        let mut builder = Behaviour::builder().momentum(momentum);
        for (&(usual, failure), tag) in rests.iter().zip(0..) {
            let [usual, failure] = [usual, failure].map(Time::from_millis);
            builder = builder.action(wish(tag).cooldown(usual).failure_cooldown(failure));
        }
        let behaviour = builder.build()?;
        let mut brain = Brain::stopped(&behaviour);
        let (phase, ready_at, calls) = (Phase::Stopped, [0; MOST_ACTIONS], Vec::new());
        let mut model = Model { rests, momentum, phase, now: 0, current: None, ready_at, calls };

        for command in commands {
            let mut calls = Vec::new();
            let (changed, expected) = match command {
                Command::Advance(millis, scores, status) => {
                    if model.phase == Phase::Running {
                        model.advance(millis, &scores, status);
                    }
                    calls = step(&mut brain, &behaviour, millis, &scores, status);
                    (false, false)
                }
                Command::Start => (brain.start(), model.shift(&[Phase::Stopped], Phase::Running)),
                Command::Pause => (brain.pause(), model.shift(&[Phase::Running], Phase::Paused)),
                Command::Resume => (brain.resume(), model.shift(&[Phase::Paused], Phase::Running)),
                Command::Stop => {
                    let changed;
                    (changed, calls) = stop(&mut brain);
                    model.exit(Exit::Stopped);
                    (changed, model.shift(&[Phase::Running, Phase::Paused], Phase::Stopped))
                }
            };
            prop_assert_eq!(changed, expected);
            prop_assert_eq!(&calls, &std::mem::take(&mut model.calls));

            let restored = postcard::from_bytes(&postcard::to_allocvec(&brain)?)?;
            prop_assert_eq!(&brain, &restored);
            brain = restored;

            let published = calls.into_iter().filter_map(|call| match call {
                Call::Enter(action) => Some((action, None)),
                Call::Tick(..) => None,
                Call::Exit(action, _, reason) => Some((action, Some(reason))),
            });
            prop_assert_eq!(events(&mut brain), published.collect::<Vec<_>>());
            prop_assert_eq!((brain.phase(), brain.now()), (model.phase, Time::from_millis(model.now)));
            let current = brain.current().map(|run| usize::from(run.action));
            prop_assert_eq!(current, model.current.map(|(action, _)| action));
        }
    }
}
