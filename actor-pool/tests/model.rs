//! Random calls, checked against a plain list.

mod common;

use std::collections::BTreeMap;

use common::{Shot, events, fire, shots, spare};
use gameplay_actor_pool::{Event, Handle, Owner, Reason, Time};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
enum Call {
    Acquire(u8),
    Release(Index),
    Mark(Index, u8),
    MarkAll(u8),
    /// Releases the turns whose bits are set in the first, and splits those in the second.
    Update(u16, u16),
    Grow,
    AcquireOrGrow(u8),
    Recycle(u8),
    SetLifetime(Index, u64),
    Advance(u64),
    SetOwner(Index, u64),
    DropOwner(u64),
    RecallAll,
    Sort,
    ReadEvents,
    Restore,
}

fn call() -> impl Strategy<Value = Call> {
    prop_oneof![
        6 => any::<u8>().prop_map(Call::Acquire),
        3 => any::<Index>().prop_map(Call::Release),
        1 => any::<(Index, u8)>().prop_map(|(which, mark)| Call::Mark(which, mark)),
        1 => any::<u8>().prop_map(Call::MarkAll),
        2 => any::<[u16; 3]>().prop_map(|[a, b, splitting]| Call::Update(a & b, splitting)),
        1 => Just(Call::Grow),
        2 => any::<u8>().prop_map(Call::AcquireOrGrow),
        6 => any::<u8>().prop_map(Call::Recycle),
        8 => (any::<Index>(), 0..4u64).prop_map(|(which, span)| Call::SetLifetime(which, span)),
        2 => (0..3u64).prop_map(Call::Advance),
        6 => (any::<Index>(), 0..2u64).prop_map(|(which, owner)| Call::SetOwner(which, owner)),
        2 => (0..2u64).prop_map(Call::DropOwner),
        1 => Just(Call::RecallAll),
        2 => Just(Call::Sort),
        2 => Just(Call::ReadEvents),
        1 => Just(Call::Restore),
    ]
}

const CAP: usize = 10;

#[derive(Default)]
struct Model {
    live: Vec<(Handle<Shot>, Vec<u8>)>,
    /// Oldest first.
    issued: Vec<Handle<Shot>>,
    unread: Vec<Event<Handle<Shot>>>,
    now: Time,
    deadlines: BTreeMap<Handle<Shot>, Time>,
    owners: BTreeMap<Handle<Shot>, Owner>,
    high_water: usize,
    refusals: u64,
    evictions: u64,
}

impl Model {
    fn admit(&mut self, handle: Handle<Shot>, mark: u8) {
        assert!(!self.issued.contains(&handle));
        self.issued.push(handle);
        self.live.push((handle, vec![mark]));
        self.high_water = self.high_water.max(self.live.len());
    }

    /// Checks that there is a handle exactly if there was room.
    fn attempt(&mut self, handle: Option<Handle<Shot>>, mark: u8, capacity: usize) {
        assert_eq!(handle.is_some(), self.live.len() < capacity);
        match handle {
            Some(handle) => self.admit(handle, mark),
            None => self.refusals += 1,
        }
    }

    fn by_age(&self) -> Vec<Handle<Shot>> {
        self.issued
            .iter()
            .copied()
            .filter(|handle| self.live.iter().any(|(live, _)| live == handle))
            .collect()
    }

    /// One of the latest handles, of which a good share are live.
    fn recent(&self, which: Index) -> Handle<Shot> {
        *which.get(&self.issued[self.issued.len().saturating_sub(6)..])
    }

    fn release_all(&mut self, handles: Vec<Handle<Shot>>, reason: Reason) -> usize {
        handles.into_iter().filter(|&handle| self.release(handle, reason)).count()
    }

    fn trail(&mut self, handle: Handle<Shot>) -> Option<&mut Vec<u8>> {
        self.live.iter_mut().find(|(live, _)| *live == handle).map(|(_, trail)| trail)
    }

    fn release(&mut self, handle: Handle<Shot>, reason: Reason) -> bool {
        let Some(at) = self.live.iter().position(|(live, _)| *live == handle) else { return false };
        self.live.swap_remove(at);
        self.deadlines.remove(&handle);
        self.owners.remove(&handle);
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
        mut capacity in 1..=8usize,
        calls in prop::collection::vec(call(), 1..120),
    ) {
        let (mut pool, mut model) = (shots(capacity), Model::default());
        for call in [Call::Acquire(0)].into_iter().chain(calls) {
            match call {
                Call::Acquire(_) if model.live.len() == capacity => {
                    prop_assert!(pool.acquire(|_| ()).is_err());
                    model.refusals += 1;
                }
                Call::Acquire(mark) => model.admit(fire(&mut pool, mark), mark),
                Call::Grow => {
                    let count = 2.min(CAP - capacity);
                    pool.grow(count, spare);
                    capacity += count;
                }
                Call::AcquireOrGrow(mark) => {
                    capacity = capacity.max(model.live.len() + 1).min(CAP);
                    let handle = pool.acquire_or_grow(CAP, spare, |shot| shot.trail.push(mark));
                    model.attempt(handle.ok(), mark, capacity);
                }
                Call::Recycle(mark) => {
                    let oldest = (model.live.len() == capacity).then(|| model.by_age()[0]);
                    let (handle, evicted) = pool.acquire_or_recycle(|shot| shot.trail.push(mark))?;
                    prop_assert_eq!(evicted, oldest);
                    if let Some(oldest) = oldest {
                        model.release(oldest, Reason::Evicted);
                        model.evictions += 1;
                    }
                    model.admit(handle, mark);
                }
                Call::SetLifetime(which, span) => {
                    let (handle, span) = (model.recent(which), Time::from_secs(span));
                    let live = model.trail(handle).is_some();
                    prop_assert_eq!(pool.set_lifetime(handle, span), live);
                    model.deadlines.extend(live.then_some((handle, model.now + span)));
                }
                Call::Advance(step) => {
                    pool.advance(Time::from_secs(step));
                    model.now += Time::from_secs(step);
                    let mut due = model.by_age();
                    due.retain(|shot| model.deadlines.get(shot).is_some_and(|&at| at <= model.now));
                    due.sort_by_key(|shot| model.deadlines[shot]);
                    model.release_all(due, Reason::Expired);
                }
                Call::SetOwner(which, owner) => {
                    let handle = model.recent(which);
                    let live = model.trail(handle).is_some();
                    prop_assert_eq!(pool.set_owner(handle, owner), live);
                    model.owners.extend(live.then_some((handle, Owner(owner))));
                }
                Call::DropOwner(owner) => {
                    let mut owned = model.by_age();
                    owned.retain(|shot| model.owners.get(shot) == Some(&Owner(owner)));
                    let count = model.release_all(owned, Reason::Recalled);
                    prop_assert_eq!(pool.drop_owner(owner), count);
                }
                Call::RecallAll => {
                    let all = model.live.iter().rev().map(|(handle, _)| *handle).collect();
                    prop_assert_eq!(pool.recall_all(), model.release_all(all, Reason::Recalled));
                }
                Call::Sort => {
                    pool.sort_by(|a, b| (a.trail[0] % 4).cmp(&(b.trail[0] % 4)));
                    model.live.sort_by_key(|(_, trail)| trail[0] % 4);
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
                Call::Update(finishing, splitting) => {
                    let (mut turns, mut splits) = (Vec::new(), Vec::new());
                    pool.update(|shot, turn| {
                        if finishing >> turns.len() & 1 == 1 {
                            turn.release();
                            turn.release();
                        }
                        if splitting >> turns.len() & 1 == 1 {
                            let child = turn.acquire(|child| child.trail.push(9));
                            splits.push((turn.handle(), child.ok()));
                        }
                        turns.push((turn.handle(), shot.trail.clone()));
                    });
                    prop_assert_eq!(&turns, &model.live);
                    for (parent, child) in splits {
                        model.attempt(child, 9, capacity);
                        model.owners.extend(child.zip(model.owners.get(&parent).copied()));
                    }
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
            let counts = pool.counts();
            prop_assert_eq!((counts.live, counts.high_water), (live.len(), model.high_water));
            prop_assert_eq!(
                (counts.acquired, counts.refusals, counts.evictions),
                (model.issued.len() as u64, model.refusals, model.evictions)
            );
            for handle in model.issued.clone() {
                let left = model.deadlines.get(&handle).map(|&at| at - model.now);
                prop_assert_eq!(pool.time_left(handle), left);
                prop_assert_eq!(pool.owner(handle), model.owners.get(&handle).copied());
                let expected = model.trail(handle).map(|trail| &*trail);
                prop_assert_eq!(pool.contains(handle), expected.is_some());
                prop_assert_eq!(pool.get(handle).map(|shot| &shot.trail), expected);
            }
        }
    }
}
