//! One save passed through random builds of a game, checked against a set of names.

use std::collections::{BTreeMap, BTreeSet};

use gameplay_save::{Flag, Progress, Schema};
use proptest::collection::{btree_map, btree_set, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const NAMES: &[&str] = &["a", "ab", "B", "b", "é"];

/// A named flag, or with an id, a flag in a bank.
type Key = (&'static str, Option<u32>);

fn flag((name, id): Key) -> Flag<'static> {
    id.map_or(name.into(), |id| (name, id).into())
}

#[derive(Clone, Debug)]
struct Build {
    flags: BTreeSet<&'static str>,
    banks: BTreeMap<&'static str, u32>,
}

impl Build {
    fn schema(&self) -> Schema {
        let mut builder = Schema::builder("toy");
        self.flags.iter().rev().for_each(|&name| _ = builder.flag(name));
        self.banks.iter().rev().for_each(|(&name, &width)| _ = builder.bank(name, width));
        builder.build().unwrap()
    }

    fn keys(&self) -> Vec<Key> {
        let banks = self.banks.iter();
        let indexed = banks.flat_map(|(&name, &width)| (0..width).map(move |id| (name, Some(id))));
        self.flags.iter().map(|&name| (name, None)).chain(indexed).collect()
    }
}

fn build() -> impl Strategy<Value = Build> {
    (btree_set(select(NAMES), 1..4), btree_map(select(NAMES), 0..26u32, 0..4))
        .prop_map(|(flags, banks)| Build { flags, banks })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(8),
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_change_of_schema_loses_or_moves_a_flag(
        plays in vec((build(), vec((any::<Index>(), prop::bool::weighted(0.7)), 0..30)), 1..6),
    ) {
        let everything = Build {
            flags: NAMES.iter().copied().collect(),
            banks: NAMES.iter().map(|&name| (name, 40)).collect(),
        };
        let first = plays[0].0.schema();
        let (mut file, mut model) = (Progress::new(&first).encode(&first)?, BTreeSet::new());

        for (build, changes) in plays.into_iter().chain([(everything, vec![])]) {
            let (schema, keys) = (&build.schema(), build.keys());
            let mut progress = Progress::decode(schema, &file)?;
            for (which, on) in changes {
                let key = *which.get(&keys);
                if on {
                    prop_assert_eq!(progress.set(schema, flag(key))?, model.insert(key));
                } else {
                    let id = schema.flag(flag(key))?;
                    prop_assert_eq!(progress.clear(schema, id)?, model.remove(&key));
                }
            }
            for key in keys {
                prop_assert_eq!(progress.is_set(schema, flag(key))?, model.contains(&key));
            }
            for (bank, width) in build.banks {
                let ids: Vec<_> = (0..width).filter(|&id| model.contains(&(bank, Some(id)))).collect();
                prop_assert_eq!(progress.count(schema, bank)? as usize, ids.len());
                prop_assert_eq!(progress.ids(schema, bank)?.collect::<Vec<_>>(), ids);
            }
            file = progress.encode(schema)?;
            prop_assert_eq!(Progress::decode(schema, &file)?, progress);
        }
    }
}
