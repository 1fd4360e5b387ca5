use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

/// Any error of a [`Provider`].
pub type ProviderError = Box<dyn core::error::Error + Send + Sync>;

/// A place that keeps bytes by name, such as a console's save area or a cloud service.
///
/// [`Saves`](crate::Saves) builds checks, backups and recovery on it. The names that it uses are at most
/// 96 lower-case ASCII letters, digits, `-`, `_` and `.`.
pub trait Provider {
    /// The bytes under `name`. Answer `None` only if there are certainly none; not knowing is an error.
    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>, ProviderError>;

    /// Replaces the bytes under `name`. After a crash or an error the name must hold the old bytes or the
    /// new ones, whole, and after `Ok` the new ones must last.
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), ProviderError>;

    /// Removes `name` for good. It is no error if there is nothing under it.
    fn remove(&mut self, name: &str) -> Result<(), ProviderError>;

    /// Every name that holds bytes, in any order.
    fn list(&mut self) -> Result<Vec<String>, ProviderError>;
}

/// So that a game can choose its provider as it starts, as a `Box<dyn Provider>`.
impl<P: Provider + ?Sized> Provider for Box<P> {
    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>, ProviderError> {
        P::read(self, name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), ProviderError> {
        P::write(self, name, bytes)
    }

    fn remove(&mut self, name: &str) -> Result<(), ProviderError> {
        P::remove(self, name)
    }

    fn list(&mut self) -> Result<Vec<String>, ProviderError> {
        P::list(self)
    }
}
