use alloc::string::String;

use crate::Label;

impl Label {
    /// `summary`, with the time from the system's clock. Without `std`, and in a browser, the time is 0;
    /// set [`saved_at`](Self::saved_at) yourself there.
    pub fn now(summary: impl Into<String>) -> Self {
        Self { saved_at: clock(), summary: summary.into() }
    }
}

fn clock() -> u64 {
    // A browser's `SystemTime` panics.
    #[cfg(feature = "std")]
    if !cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64);
    }
    0
}
