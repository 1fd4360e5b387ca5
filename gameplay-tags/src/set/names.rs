use alloc::vec::Vec;
use core::fmt;

use gameplay_base::WrongDefinition;

use crate::{CarryError, Registry, TagSet, UnknownTags};

/// Each suggestion takes a pass over the registry.
const MOST_SUGGESTIONS: usize = 8;

impl TagSet {
    /// The set of these names, after redirects. This is how a stored set is read, whatever tags have been
    /// added or reordered since.
    ///
    /// # Errors
    /// The names that the registry lacks, beside the set of those that it has.
    pub fn from_names(
        registry: &Registry,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, UnknownTags> {
        let (mut known, mut unknown) = (Self::of(registry.stamp()), Vec::new());
        for name in names {
            let name = name.as_ref();
            match registry.get(name).and_then(|tag| registry.node(tag.id())) {
                Some(node) => drop(known.insert_node(node)),
                None => unknown.push(registry.unknown(name, unknown.len() < MOST_SUGGESTIONS)),
            }
        }
        if unknown.is_empty() { Ok(known) } else { Err(UnknownTags { known, unknown }) }
    }

    /// The names of the explicit tags, in order: the form to put in a save or a data file.
    pub fn names<'r>(&self, registry: &'r Registry) -> Result<Vec<&'r str>, WrongDefinition> {
        self.check(registry)?;
        Ok(self.iter(registry).map(|tag| registry.name(tag)).collect())
    }

    /// Moves the set to a rebuilt registry, by name.
    pub fn carry_over(&mut self, old: &Registry, new: &Registry) -> Result<(), CarryError> {
        self.check(old)?;
        let tags: Result<Vec<_>, _> = self.iter(old).map(|tag| new.carry(old, tag)).collect();
        *self = Self::from_tags(new, tags?)?;
        Ok(())
    }

    /// Prints the explicit tags, such as `{Ability.Dash, Status.Alive}`.
    pub fn display(&self, registry: &Registry) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let names = self.iter(registry).map(|tag| registry.name(tag));
            f.debug_set().entries(names.map(|name| fmt::from_fn(|f| f.write_str(name)))).finish()
        })
    }
}
