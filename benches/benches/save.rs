//! Encoding and decoding a save beside bitcode, and what progress costs during play.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use gameplay_benches::Workload;
use gameplay_save::{Autosave, Progress, Schema, SchemaBuilder, Watcher};

const BANKS: usize = 150;
const WIDTH: usize = 256;

/// Banks in which a random half of the flags are set, as each side holds them.
struct Game {
    names: Vec<String>,
    bools: Vec<Vec<bool>>,
    schema: Schema,
    progress: Progress,
}

fn declare(names: &[String]) -> SchemaBuilder {
    let mut builder = Schema::builder("benchmark");
    names.iter().for_each(|name| _ = builder.bank(name, WIDTH as u32));
    builder
}

impl Game {
    fn new(banks: usize) -> Self {
        let mut rng = fastrand::Rng::with_seed(1);
        let names: Vec<_> = (0..banks).map(|bank| format!("level_{bank}")).collect();
        let bools: Vec<Vec<_>> =
            (0..banks).map(|_| (0..WIDTH).map(|_| rng.bool()).collect()).collect();
        let schema = declare(&names).build().unwrap();
        let mut progress = Progress::new(&schema);
        for (name, bank) in names.iter().zip(&bools) {
            for id in (0..WIDTH).filter(|&id| bank[id]) {
                progress.set(&schema, (name, id as u32)).unwrap();
            }
        }
        Self { names, bools, schema, progress }
    }

    /// Writes the progress, and reads it in a build that has `reader`.
    fn round_trip(&self, reader: &Schema) -> Progress {
        let file = black_box(&self.progress).encode(&self.schema).unwrap();
        Progress::decode(reader, black_box(&file)).unwrap()
    }
}

fn read_bools(progress: &Progress, schema: &Schema, names: &[String]) -> Vec<Vec<bool>> {
    let is_set = |name, id| progress.is_set(schema, (name, id)).unwrap();
    names.iter().map(|name| (0..WIDTH as u32).map(|id| is_set(name, id)).collect()).collect()
}

/// A side's result is compared once, off the clock: comparing bools would slow the peer most.
fn time_checked<T: PartialEq>(
    workload: &mut Workload<'_, ()>,
    side: &str,
    expected: &T,
    mut run: impl FnMut() -> T,
) {
    assert!(run() == *expected, "{side} loses flags");
    workload.time(side, || drop(black_box(run())));
}

fn round_trip(criterion: &mut Criterion, name: &str, game: &Game) {
    assert!(read_bools(&game.progress, &game.schema, &game.names) == game.bools);
    let pack = |bits: &[bool]| bits.iter().rfold(0, |word, &bit| word << 1 | u64::from(bit));
    let words: Vec<u64> = game.bools.iter().flat_map(|bank| bank.chunks(64).map(pack)).collect();

    let mut workload = Workload::new(criterion, name, 1);
    time_checked(&mut workload, "ours", &game.progress, || game.round_trip(&game.schema));
    let (mut writer, mut reader) = (bitcode::Buffer::new(), bitcode::Buffer::new());
    time_checked(&mut workload, "bitcode", &game.bools, || {
        reader.decode(black_box(writer.encode(black_box(&game.bools)))).unwrap()
    });
    time_checked(&mut workload, "bitcode-bare-words", &words, || {
        reader.decode(black_box(writer.encode(black_box(&words)))).unwrap()
    });
}

fn later_builds(criterion: &mut Criterion, suffix: &str, game: &Game) {
    let added = declare(&game.names).bank("bonus", 64).build().unwrap();
    let mut new_names = game.names.clone();
    new_names[0] = "tutorial".into();
    let renamed = declare(&new_names).renamed(&game.names[0], &new_names[0]).build().unwrap();
    for (name, schema, names) in
        [("changed-schema", added, &game.names), ("renamed", renamed, &new_names)]
    {
        assert!(read_bools(&game.round_trip(&schema), &schema, names) == game.bools);
        Workload::new(criterion, &format!("save/{name}{suffix}"), 1)
            .time("ours", || game.round_trip(&schema));
    }
}

fn files(criterion: &mut Criterion) {
    for (suffix, banks) in [("", BANKS), ("-10x", 10 * BANKS)] {
        let game = Game::new(banks);
        round_trip(criterion, &format!("save/round-trip{suffix}"), &game);
        later_builds(criterion, suffix, &game);
    }
}

fn play(criterion: &mut Criterion) {
    let Game { names, schema, mut progress, .. } = Game::new(BANKS);
    let mut rng = fastrand::Rng::with_seed(2);
    let named: Vec<_> =
        (0..1_000).map(|_| (&names[rng.usize(..BANKS)], rng.u32(..WIDTH as u32))).collect();
    let ids: Vec<_> = named.iter().map(|&flag| schema.flag(flag).unwrap()).collect();
    let mut time = |name, items, run: &mut dyn FnMut() -> usize| {
        Workload::new(criterion, name, items).time("ours", run);
    };

    time("save/test-by-name", named.len(), &mut || {
        named.iter().filter(|&&flag| progress.is_set(&schema, flag).unwrap()).count()
    });
    time("save/test-by-id", ids.len(), &mut || {
        ids.iter().filter(|&&flag| progress.is_set(&schema, flag).unwrap()).count()
    });
    time("save/set-by-name", named.len(), &mut || {
        named.iter().filter(|&&flag| progress.set(&schema, flag).unwrap()).count()
    });
    time("save/set-by-id", ids.len(), &mut || {
        ids.iter().filter(|&&flag| progress.set(&schema, flag).unwrap()).count()
    });

    let (mut autosave, mut watcher) = (Autosave::new(&progress, 1.0), Watcher::new(&progress));
    time("save/idle-autosave", 1, &mut || {
        autosave.advance(1.0 / 60.0, black_box(&progress)).into()
    });
    time("save/idle-watcher", 1, &mut || {
        watcher.changes(&schema, black_box(&progress)).unwrap().len()
    });
    time("save/watcher-one-change", 1, &mut || {
        if !progress.set(&schema, ids[0]).unwrap() {
            progress.clear(&schema, ids[0]).unwrap();
        }
        watcher.changes(&schema, &progress).unwrap().len()
    });
}

criterion_group! { name = benches; config = gameplay_benches::criterion(); targets = files, play }
criterion_main!(benches);
