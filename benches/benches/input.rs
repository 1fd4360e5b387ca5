//! Input actions, at a usual size and at ten times that.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use gameplay_benches::Workload;
use gameplay_input::{Action, ActionState, Bindings, Controller, Frame, Rules, Time, actions};

actions! { enum Act { Jump, Dash, Fire, Aim, Use, Reload, Crouch, Map, Throttle: Axis, Move: Axis2 } }

fn input(criterion: &mut Criterion) {
    let rules = Rules::builder().buffer(Act::Jump, 0.1).build().unwrap();
    for (suffix, scale) in [("", 1), ("-10x", 10)] {
        let mut keys = Bindings::builder();
        for (name, priority) in [("play", 0), ("vehicle", 1)] {
            let context = keys.context(name, priority);
            for key in 0..20 * scale {
                context.bind(Act::ALL[key % Act::ALL.len()].0, key + priority as usize * 10);
            }
        }
        let mut controller = Controller::new(keys.build().unwrap());
        Workload::new(criterion, &format!("input/events{suffix}"), 1).time("ours", || {
            for down in [true, false] {
                (0..4).for_each(|key| controller.key(black_box(key), down));
            }
            controller.next_frame()
        });

        let mut players = vec![ActionState::new(&rules); 4 * scale];
        let frame = Frame::from([Act::Aim]).with_press(Act::Jump).with_axis2(Act::Move, [0.6, 0.8]);
        Workload::new(criterion, &format!("input/ticks{suffix}"), 1).time("ours", || {
            let tick = |player: &mut ActionState<Act>| {
                player.advance(&rules, Time::from_hz(60), black_box(frame), |_| false).unwrap();
                std::iter::from_fn(|| player.next_event()).count()
            };
            players.iter_mut().map(tick).sum::<usize>()
        });
    }
}

criterion_group! { name = benches; config = gameplay_benches::criterion(); targets = input }
criterion_main!(benches);
