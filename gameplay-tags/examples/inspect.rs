//! Prints the tags of Unreal `.ini` files, CSV tables and RON or JSON lists, merged into one tree.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use gameplay_tags::{Registry, TagList};

/// Prints the tags of Unreal .ini files, CSV tables and RON or JSON lists, merged into one tree.
#[derive(Parser)]
struct Arguments {
    /// Print just each full name on a line, parents included
    #[arg(long)]
    list: bool,
    /// The files to read
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let registry = match load(&arguments.files) {
        Ok(registry) => registry,
        Err(error) => return fail(error),
    };
    for remark in registry.remarks() {
        eprintln!("remark: {remark}");
    }
    match print(&registry, arguments.list) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => fail(error),
        _ => ExitCode::SUCCESS,
    }
}

fn fail(error: impl std::fmt::Display) -> ExitCode {
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn load(files: &[PathBuf]) -> Result<Registry, Box<dyn Error>> {
    let mut list = Registry::builder();
    for file in files {
        let is_json =
            file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        list.merge(if is_json {
            from_json(file).map_err(|error| format!("{}: {error}", file.display()))?
        } else {
            TagList::from_file(file)?
        });
    }
    Ok(list.build()?)
}

/// A tag list loads from any serde format.
fn from_json(file: &Path) -> Result<TagList, Box<dyn Error>> {
    let list = serde_json::from_str(&gameplay_base::text::decode(&std::fs::read(file)?)?)?;
    if list == Registry::builder() { Err("this file holds no tag list".into()) } else { Ok(list) }
}

fn print(registry: &Registry, as_list: bool) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for tag in registry.iter() {
        let name = registry.name(tag);
        if as_list {
            writeln!(out, "{name}")?;
            continue;
        }
        let indent = 2 * name.matches('.').count();
        write!(out, "{:indent$}{}", "", name.rsplit('.').next().unwrap_or(name))?;
        match registry.comment(tag) {
            "" => writeln!(out)?,
            comment => writeln!(out, "  # {}", comment.replace(char::is_control, " "))?,
        }
    }
    if !as_list {
        writeln!(out, "\n{} tags, fingerprint {}", registry.len(), registry.fingerprint())?;
    }
    out.flush()
}
