//! Wind-Up.
fn main() {}
