//! Prints the tags of Unreal `.ini` files, CSV tables and RON lists, merged into one tree.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use gameplay_tags::{ListError, Registry, TagList};

/// Prints the tags of Unreal .ini files, CSV tables and RON lists, merged into one tree.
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

fn load(files: &[PathBuf]) -> Result<Registry, ListError> {
    let mut list = Registry::builder();
    for file in files {
        list.merge(TagList::from_file(file)?);
    }
    list.build()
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
