//! `gameplay-timeline` beside `tween` and `animato`.

mod outcome;
mod player;
mod sequences;
mod tweens;

fn main() {
    let criterion = &mut gameplay_benches::criterion().configure_from_args();
    tweens::mixed(criterion, "timeline/mixed-1k", 1_000);
    tweens::mixed(criterion, "timeline/mixed-100k", 100_000);
    tweens::one_ease(criterion);
    sequences::to_slice(criterion, "timeline/sequences", 10_000);
    sequences::to_slice(criterion, "timeline/sequences-100k", 100_000);
    sequences::to_hecs(criterion);
    player::shapes(criterion);
    player::waiting(criterion);
    player::churn(criterion, "timeline/play-and-complete-1k", 1_000);
    player::churn(criterion, "timeline/play-and-complete-100k", 100_000);
    player::snapshot(criterion, "timeline/snapshot-1k", 1_000);
    player::snapshot(criterion, "timeline/snapshot-100k", 100_000);
    criterion.final_summary();
}
