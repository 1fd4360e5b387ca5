//! Applies each effect of a file to one actor, a second apart, and prints what happens.
//!
//! `cargo run -p gameplay-effects --example potions [FILE]`

use std::error::Error;
use std::process::ExitCode;

use gameplay_effects::{Effects, EventKind, Rules};
use gameplay_tags::{ActorTags, Registry};

fn run() -> Result<(), Box<dyn Error>> {
    let file = match std::env::args_os().nth(1) {
        Some(path) => std::fs::read(path)?,
        None => include_bytes!("potions.ron").into(),
    };
    let registry = Registry::new(["Status.Poisoned", "Immune.Fire", "Immune.Poison"])?;
    let rules = Rules::from_ron(&registry, &file)?;
    let (mut effects, mut tags) = (Effects::new(&rules), ActorTags::<()>::new(&registry));

    for effect in rules.effects().chain(rules.effects()) {
        effects.apply(&rules, &mut tags, (), effect)?;
        effects.advance(&rules, &mut tags, 1.0)?;
    }
    effects.advance(&rules, &mut tags, 10.0)?;

    while let Some(event) = effects.next_event(&rules)? {
        let (effect, what) = match event.kind {
            EventKind::Changed { attribute, before, after } => {
                println!("{}: {} {before} -> {after}", event.at, rules.attribute_name(attribute));
                continue;
            }
            EventKind::Applied(effect) => (effect, "applied".into()),
            EventKind::Refreshed(effect, stacks) => (effect, format!("refreshed, x{stacks}")),
            EventKind::Blocked(effect, _) => (effect, "blocked".into()),
            EventKind::Removed(effect, why) => (effect, format!("removed: {why:?}")),
            _ => continue,
        };
        println!("{}: {} {what}", event.at, rules.effect_name(effect));
    }
    Ok(())
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
