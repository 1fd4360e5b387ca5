//! Random calls, checked against a plain list.

mod common;

use common::{Shot, events, fire, shots};
use gameplay_actor_pool::{Event, Handle, Reason};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
enum Call {
    Acquire(u8),
    Release(Index),
    Mark(Index, u8),
    MarkAll(u8),
    /// Releases the turns whose bits are set.
    Update(u8),
    ReadEvents,
    Restore,
}

fn call() -> impl Strategy<Value = Call> {
    prop_oneof![
        6 => any::<u8>().prop_map(Call::Acquire),
        3 => any::<Index>().prop_map(Call::Release),
        1 => any::<(Index, u8)>().prop_map(|(which, mark)| Call::Mark(which, mark)),
        1 => any::<u8>().prop_map(Call::MarkAll),
        1 => any::<u8>().prop_map(Call::Update),
        1 => Just(Call::ReadEvents),
        1 => Just(Call::Restore),
    ]
}

#[derive(Default)]
struct Model {
    live: Vec<(Handle<Shot>, Vec<u8>)>,
    issued: Vec<Handle<Shot>>,
    unread: Vec<Event<Handle<Shot>>>,
}

impl Model {
    fn trail(&mut self, handle: Handle<Shot>) -> Option<&mut Vec<u8>> {
        self.live.iter_mut().find(|(live, _)| *live == handle).map(|(_, trail)| trail)
    }

    fn release(&mut self, handle: Handle<Shot>, reason: Reason) -> bool {
        let Some(at) = self.live.iter().position(|(live, _)| *live == handle) else { return false };
        self.live.swap_remove(at);
        self.unread.push(Event::Released { handle, reason });
        true
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_pool_agrees_with_the_model(
        capacity in 1..=8usize,
        calls in prop::collection::vec(call(), 1..80),
    ) {
        let (mut pool, mut model) = (shots(capacity), Model::default());
        for call in [Call::Acquire(0)].into_iter().chain(calls) {
            match call {
                Call::Acquire(_) if model.live.len() == capacity => {
                    prop_assert!(pool.acquire(|_| ()).is_err());
                }
                Call::Acquire(mark) => {
                    let handle = fire(&mut pool, mark);
                    prop_assert!(!model.issued.contains(&handle));
                    model.issued.push(handle);
                    model.live.push((handle, vec![mark]));
                }
                Call::Release(which) => {
                    let handle = *which.get(&model.issued);
                    prop_assert_eq!(pool.release(handle), model.release(handle, Reason::Requested));
                }
                Call::Mark(which, mark) => {
                    let handle = *which.get(&model.issued);
                    let ours = pool.get_mut(handle).map(|shot| &mut shot.trail);
                    ours.into_iter().chain(model.trail(handle)).for_each(|trail| trail.push(mark));
                }
                Call::MarkAll(mark) => {
                    for (handle, shot) in pool.iter_mut() {
                        shot.trail.push(mark);
                        model.trail(handle).unwrap().push(mark);
                    }
                }
                Call::Update(finishing) => {
                    let mut turns = Vec::new();
                    pool.update(|shot, turn| {
                        if finishing >> turns.len() & 1 == 1 {
                            turn.release();
                            turn.release();
                        }
                        turns.push((turn.handle(), shot.trail.clone()));
                    });
                    prop_assert_eq!(&turns, &model.live);
                    for at in (0..turns.len()).filter(|at| finishing >> at & 1 == 1) {
                        model.release(turns[at].0, Reason::Finished);
                    }
                }
                Call::ReadEvents => {
                    prop_assert_eq!(events(&mut pool), std::mem::take(&mut model.unread));
                }
                Call::Restore => {
                    let restored = postcard::from_bytes(&postcard::to_allocvec(&pool)?)?;
                    prop_assert_eq!(std::mem::replace(&mut pool, restored), pool.clone());
                }
            }

            let live: Vec<_> = pool.iter().map(|(at, shot)| (at, shot.trail.clone())).collect();
            prop_assert_eq!(&live, &model.live);
            prop_assert!(pool.as_slice().iter().eq(pool.iter().map(|(_, shot)| shot)));
            prop_assert_eq!((pool.len(), pool.capacity()), (live.len(), capacity));
            for handle in model.issued.clone() {
                let expected = model.trail(handle).map(|trail| &*trail);
                prop_assert_eq!(pool.contains(handle), expected.is_some());
                prop_assert_eq!(pool.get(handle).map(|shot| &shot.trail), expected);
            }
        }
    }
}
