//! Dumps a save, or lists the differences between two, without the game's code.
//!
//! `cargo run -p gameplay-save --example inspect-save -- save/tests/golden/full.save`

use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use gameplay_base::text;
use gameplay_save::{CodeError, Contents, Damage, DecodeError};

/// Room for the code of the largest save, in UTF-16.
const MAX_INPUT_MIB: u64 = 256;

/// Dumps a save, or lists the differences between two.
#[derive(Parser)]
struct Arguments {
    /// A save file, a text file that holds a save code, or the code itself
    save: PathBuf,
    /// A later save, to compare with the first
    newer: Option<PathBuf>,
}

fn read_file(path: &Path) -> Result<Contents, Box<dyn Error>> {
    let mut bytes = Vec::new();
    File::open(path)?.take((MAX_INPUT_MIB << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_INPUT_MIB << 20 {
        return Err(format!("this is over the limit of {MAX_INPUT_MIB} MiB").into());
    }
    match Contents::decode(&bytes) {
        Err(DecodeError::Damaged(Damage::NotASave)) => {}
        save => return Ok(save?),
    }
    let code = || Ok::<_, Box<dyn Error>>(Contents::from_code(&text::decode(&bytes)?)?);
    code().map_err(|error| format!("this is not a save file, and as text: {error}").into())
}

fn read(argument: &Path) -> Result<Contents, String> {
    match Contents::from_code(&argument.to_string_lossy()) {
        Ok(contents) => Ok(contents),
        Err(error) if error != CodeError::Missing && !argument.exists() => Err(error.to_string()),
        Err(_) => read_file(argument).map_err(|error| format!("{}: {error}", argument.display())),
    }
}

fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let (save, mut out) = (read(&arguments.save)?, io::stdout().lock());
    let Some(newer) = arguments.newer else {
        return Ok(writeln!(out, "{save}")?);
    };
    let newer = read(&newer)?;
    let mut lines = Vec::new();
    if save.game() != newer.game() {
        lines.push(format!("game {} -> {}", save.game(), newer.game()));
    }
    let [from, to] = [&save, &newer].map(Contents::migration_version);
    if from != to {
        lines.push(format!("migration {from} -> {to}"));
    }
    lines.extend(save.diff(&newer).iter().map(ToString::to_string));
    if lines.is_empty() {
        lines.push("no flag or value differs".into());
    }
    Ok(writeln!(out, "{}", lines.join("\n"))?)
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
