//! `gameplay-tags` beside bitsets, bitmaps, lists and hash maps.

mod change;
mod index;
mod scene;
mod sets;

fn main() {
    let criterion = &mut gameplay_benches::criterion().configure_from_args();
    sets::has(criterion);
    sets::queries(criterion);
    index::counts(criterion);
    change::changes(criterion);
    change::unrelated_listeners(criterion);
    criterion.final_summary();
}
