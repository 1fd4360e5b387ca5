//! Conflicts, and bindings that outlive a build.

mod common;
use common::*;
use gameplay_input::{Bindings, Error, OnConflict, Overlap, SavedBindings, Slot, actions};

const JUMP: Slot<Act> = Slot::new("play", Jump);
const DASH: Slot<Act> = Slot::new("play", Dash);

#[test]
fn conflicts_say_what_would_happen() {
    let overlaps = |slot, key| -> Vec<_> {
        let conflicts = bindings().conflicts(slot, key).unwrap();
        conflicts.iter().map(|conflict| (conflict.slot.action, conflict.overlap)).collect()
    };
    assert_eq!(overlaps(JUMP, 'x'), [(Dash, Overlap::SameContext), (Crouch, Overlap::Shared)]);
    assert_eq!(overlaps(JUMP, ' '), [(Confirm, Overlap::HiddenBy)]);
    assert_eq!(overlaps(Slot::new("talk", Confirm), 'w'), [(Move, Overlap::Hides)]);
    assert!(matches!(bindings().unbind(Slot::new("menu", Jump)), Err(Error::UnknownSlot(_))));
}

#[test]
fn each_policy_settles_a_conflict() {
    let mut keys = bindings();
    assert_eq!(keys.rebind(JUMP, 'x', OnConflict::Refuse), Err(Error::KeyInUse(vec!["Dash"])));
    assert_eq!(keys, bindings());
    for (policy, dash) in
        [(OnConflict::Swap, " "), (OnConflict::Unbind, ""), (OnConflict::Share, "x")]
    {
        keys.reset();
        keys.rebind(JUMP, 'x', policy).unwrap();
        let bound = [Jump, Dash, Crouch].map(|action| keys.keys(action).collect::<String>());
        assert_eq!(bound, ["xz", dash, "x"]);
    }
}

#[test]
fn the_key_that_was_just_chosen_does_not_fire() {
    let mut pad = controller();
    "k ".chars().for_each(|key| pad.key(key, true));
    pad.edit_bindings(|keys| keys.rebind(Slot { binding: 1, ..DASH }, 'k', OnConflict::Refuse))
        .unwrap();
    assert_eq!(pad.next_frame().predict_next(), [Jump].into());
    pad.key('k', false);
    pad.key('k', true);
    assert!(pad.next_frame().has_press(Dash));
}

#[test]
fn saved_bindings_survive_added_removed_and_reordered_actions() {
    actions! { enum Later { Glide, Swim, Jump } }
    let mut keys = bindings();
    keys.rebind(JUMP, 'g', OnConflict::Refuse).unwrap();
    keys.unbind(DASH).unwrap();
    let bytes = postcard::to_allocvec(&keys.save()).unwrap();
    let saved: SavedBindings<char> = postcard::from_bytes(&bytes).unwrap();
    let mut same_build = bindings();
    same_build.load(&saved);
    assert_eq!(same_build, keys);

    let mut later = Bindings::builder();
    later.context("play", 0).bind(Later::Glide, 'g').bind(Later::Swim, 's').bind(Later::Jump, ' ');
    let mut later = later.build().unwrap();
    let report = later.load(&saved);
    assert_eq!(later.slots().filter_map(|(_, key)| key).collect::<String>(), "gsg");
    assert_eq!(report.unknown, saved[1..]);
    assert_eq!(report.clashes, [[Later::Jump, Later::Glide].map(|it| Slot::new("play", it))]);
}
