//! Snapshot checks that the lifecycle's and the tick list's tests share.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Replaces `copy` with `state` by one of three routes, and checks that nothing was lost.
pub(crate) fn restore<S>(copy: &mut S, state: &S, route: u8)
where
    S: Clone + Debug + PartialEq + Serialize + DeserializeOwned,
{
    let bytes = postcard::to_allocvec(state).unwrap();
    match route % 3 {
        0 => copy.clone_from(state),
        1 => *copy = postcard::from_bytes(&bytes).unwrap(),
        _ => *copy = serde_json::from_str(&serde_json::to_string(state).unwrap()).unwrap(),
    }
    assert_eq!(copy, state);
    assert_eq!(postcard::to_allocvec(copy).unwrap(), bytes);
}

/// Damages each byte of a snapshot in several ways, and plays whatever is accepted.
pub(crate) fn play_damaged<S: Serialize + DeserializeOwned>(state: &S, play: impl Fn(S)) {
    let sound = postcard::to_allocvec(state).unwrap();
    let (mut played, mut refused) = (0, 0);
    for at in 0..sound.len() {
        assert!(postcard::from_bytes::<S>(&sound[..at]).is_err());
        for byte in [0, 1, 2, 3, 4, 0x7f, 0x80, 0xff] {
            let mut bytes = sound.clone();
            bytes[at] = byte;
            match postcard::from_bytes(&bytes).map(&play) {
                Ok(()) => played += 1,
                Err(_) => refused += 1,
            }
        }
    }
    assert!(played > 50 && refused > 50, "{played} played, {refused} refused");
}
