use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::{Provider, ProviderError};

/// A [`Provider`] that lasts only as long as the value does, for tests and for runs that must touch no save.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Memory(BTreeMap<String, Vec<u8>>);

impl Memory {
    /// Holds nothing.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Provider for Memory {
    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>, ProviderError> {
        Ok(self.0.get(name).cloned())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), ProviderError> {
        self.0.insert(name.into(), bytes.into());
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result<(), ProviderError> {
        self.0.remove(name);
        Ok(())
    }

    fn list(&mut self) -> Result<Vec<String>, ProviderError> {
        Ok(self.0.keys().cloned().collect())
    }
}
