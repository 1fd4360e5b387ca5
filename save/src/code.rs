//! A save as a short text code.
