//! Checks a behaviour file whose actions and inputs are written as in `check.ron`, and explains a decision.
//!
//! `cargo run -p gameplay-utility-ai --example check -- utility-ai/examples/check.ron`

use std::error::Error;
use std::process::ExitCode;

use gameplay_utility_ai::Behaviour;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Hash, Deserialize)]
enum Act {
    Idle,
    Eat,
    Flee,
}

#[derive(Clone, Debug, PartialEq, Hash, Deserialize)]
enum Input {
    Hunger,
    Health,
    CanMove,
}

fn check() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of a behaviour file")?;
    let behaviour = Behaviour::<Act, Input>::from_ron(&std::fs::read(path)?)?;
    let explanation = behaviour.explain(|input| match input {
        Input::Hunger => 0.7,
        Input::Health => 35.0,
        Input::CanMove => 1.0,
    });
    println!("{explanation}");
    Ok(())
}

fn main() -> ExitCode {
    check()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
