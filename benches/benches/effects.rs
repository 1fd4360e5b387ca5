//! Attributes and effects, at a usual size and ten times that.

use criterion::{Criterion, criterion_group, criterion_main};
use gameplay_benches::Workload;
use gameplay_effects::{Attribute, Effect, Effects, Modifier, Rules, Time};
use gameplay_tags::{ActorTags, Registry};

const FRAME: Time = Time::from_hz(60);

struct Game {
    rules: Rules,
    tags: ActorTags<u32>,
    effects: Effects<u32>,
}

impl Game {
    /// Actors that each have `effect`, begun at times spread over one second.
    fn new(actors: u32, effect: &Effect) -> Self {
        let registry = Registry::new(["Locked", "Dashing"]).unwrap();
        let rules = Rules::builder(&registry)
            .attribute(Attribute::new("MaxHealth", 1e9))
            .attribute(Attribute::new("Health", 1e9).at_least(0.0).at_most("MaxHealth"))
            .attribute(Attribute::new("Speed", 6.0))
            .attribute(Attribute::new("Gravity", 10.0))
            .effect(effect.clone())
            .effect(Effect::timed("Dash", FRAME).multiply("Speed", 3.0).grants("Dashing"))
            .build()
            .unwrap();
        let (mut effects, mut tags) = (Effects::new(&rules), ActorTags::new(&registry));
        for actor in 0..actors {
            tags.add_actor(actor);
            effects.apply(&rules, &mut tags, actor, "Held").unwrap();
            effects.advance(&rules, &mut tags, Time::from_hz(actors)).unwrap();
        }
        Self { rules, tags, effects }
    }

    /// Gives the number of events.
    fn frame(&mut self) -> usize {
        self.effects.advance(&self.rules, &mut self.tags, FRAME).unwrap();
        std::iter::from_fn(|| self.effects.next_event(&self.rules).unwrap()).count()
    }
}

fn effects(criterion: &mut Criterion) {
    let waiting = Effect::timed("Held", 1e9).multiply("Speed", 0.5);
    let watching = waiting.clone().paused_while("Locked");
    let ticking = Effect::lasting("Held").every(1.0, [Modifier::add("Health", -1.0)]);
    for (actors, suffix) in [(1_000, ""), (10_000, "-10x")] {
        let mut time = |name: &str, run: &mut dyn FnMut() -> usize| {
            Workload::new(criterion, &format!("effects/{name}{suffix}"), actors as usize)
                .time("ours", run);
        };
        for (name, effect) in
            [("waiting", &waiting), ("watching", &watching), ("ticking", &ticking)]
        {
            let mut game = Game::new(actors, effect);
            time(name, &mut || game.frame());
        }

        let mut game = Game::new(actors, &waiting);
        let dash = game.rules.effect("Dash").unwrap();
        time("apply-and-expire", &mut || {
            for actor in 0..actors {
                game.effects.apply(&game.rules, &mut game.tags, actor, dash).unwrap();
            }
            game.frame()
        });
    }
}

criterion_group!(name = benches; config = gameplay_benches::criterion(); targets = effects);
criterion_main!(benches);
