//! A pool of hecs entities.
