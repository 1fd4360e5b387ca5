//! Rewrites the tables of `docs/performance.md` from the last results of `cargo bench`.
//!
//! A line `<!-- table: PREFIX -->` is followed by the table of the workloads whose names start with PREFIX.
//! A table with no results is left as it is.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;

/// Nanoseconds an item, by workload and then by side.
type Results = BTreeMap<String, BTreeMap<String, f64>>;

fn read_json(path: &Path) -> Result<Value, Box<dyn Error>> {
    let bytes = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(serde_json::from_slice(&bytes)?)
}

fn gather(folder: &Path, results: &mut Results) -> Result<(), Box<dyn Error>> {
    if folder.join("new").is_dir() {
        let about = read_json(&folder.join("new/benchmark.json"))?;
        let median =
            read_json(&folder.join("new/estimates.json"))?["median"]["point_estimate"].as_f64();
        let items = about["throughput"]["Elements"].as_f64().unwrap_or(1.0);
        let name = |key: &str| about[key].as_str().unwrap_or_default().to_owned();
        let time = median.ok_or("a result has no median")? / items;
        results.entry(name("group_id")).or_default().insert(name("function_id"), time);
        return Ok(());
    }
    let entries = fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    entries
        .flatten()
        .filter(|entry| entry.path().is_dir())
        .try_for_each(|entry| gather(&entry.path(), results))
}

fn three_digits(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 5.0) as usize)
}

fn rows(results: &Results, prefix: &str) -> Result<String, Box<dyn Error>> {
    let mut rows = String::new();
    for (workload, sides) in results.iter().filter(|(name, _)| name.starts_with(prefix)) {
        let &ours = sides.get("ours").ok_or_else(|| format!("{workload} has no result of ours"))?;
        let start = format!("| `{workload}` | {}", three_digits(ours));
        if sides.len() == 1 {
            writeln!(rows, "{start} | | | |")?;
        }
        for (peer, &theirs) in sides.iter().filter(|(side, _)| *side != "ours") {
            writeln!(rows, "{start} | {peer} | {} | {:.2} |", three_digits(theirs), theirs / ours)?;
        }
    }
    Ok(rows)
}

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| root.join("target"), PathBuf::from);
    let mut results = Results::new();
    gather(&target.join("criterion"), &mut results)?;

    let path = root.join("docs/performance.md");
    let (old, mut new) = (fs::read_to_string(&path)?, String::new());
    let mut lines = old.lines().peekable();
    while let Some(line) = lines.next() {
        writeln!(new, "{line}")?;
        let prefix = line.strip_prefix("<!-- table: ").and_then(|rest| rest.strip_suffix(" -->"));
        let rows = prefix.map_or(Ok(String::new()), |prefix| rows(&results, prefix))?;
        if !rows.is_empty() {
            while lines.next_if(|line| line.starts_with('|')).is_some() {}
            new += "| Workload | Ours, ns | Peer | Peer, ns | Times as fast |\n";
            new += "| --- | ---: | --- | ---: | ---: |\n";
            new += &rows;
        }
    }
    Ok(fs::write(path, new)?)
}
