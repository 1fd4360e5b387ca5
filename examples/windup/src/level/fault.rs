//! What can be wrong with a map.

use std::fmt;

/// One thing wrong with a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The map's file name.
    pub room: String,
    /// The id, as Tiled shows it, of the object at fault. `None` blames the map as a whole.
    pub object: Option<u32>,
    /// What is wrong, and how to mend it.
    pub problem: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.object {
            Some(id) => write!(f, "{}: object {id}: {}", self.room, self.problem),
            None => write!(f, "{}: {}", self.room, self.problem),
        }
    }
}

/// The faults that stop a set of maps from loading, shown one a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    pub(crate) fn of_map(room: &str, problem: impl ToString) -> Self {
        Self(vec![Fault { room: room.into(), object: None, problem: problem.to_string() }])
    }

    pub(crate) fn of_object(room: &str, id: u32, problem: impl ToString) -> Self {
        Self(vec![Fault { room: room.into(), object: Some(id), problem: problem.to_string() }])
    }

    /// Every value, or else every fault.
    pub(crate) fn gather<T>(
        results: impl Iterator<Item = Result<T, Self>>,
    ) -> Result<Vec<T>, Self> {
        let (mut values, mut faults) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(value) => values.push(value),
                Err(Self(found)) => faults.extend(found),
            }
        }
        if faults.is_empty() { Ok(values) } else { Err(Self(faults)) }
    }
}
