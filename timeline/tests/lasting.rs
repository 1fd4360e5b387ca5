//! Playbacks that outlive their end, and endings that involve other playbacks or readings.

use gameplay_timeline::{
    Ease, EventKind, Play, Player, Property, Restore, Value, call, delay, set, tween, tween_by,
};

const X: Property<f32> = Property::new("x");

fn events(player: &mut Player<(), u8>) -> Vec<EventKind<u8>> {
    std::iter::from_fn(|| player.next_event().unwrap()).map(|event| event.kind).collect()
}

fn x(player: &mut Player<(), u8>) -> Option<f32> {
    player.changes_of(X).last().map(|(_, x)| x)
}

#[test]
fn a_lasting_playback_completes_once_at_each_end() {
    let door = tween(X, 0.0, 8.0, 1.0, Ease::Linear).build().unwrap();
    let mut player = Player::new();
    let playback = player.play_with(&door, (), &Play::new().lasting());
    for end in [8.0, 0.0, 8.0] {
        player.advance(5.0);
        assert_eq!((x(&mut player), events(&mut player)), (Some(end), vec![EventKind::Completed]));
        player.finish(playback);
        player.resume(playback);
        player.advance(5.0);
        assert_eq!((x(&mut player), events(&mut player)), (None, vec![]));
        let bytes = postcard::to_allocvec(&player).unwrap();
        assert_eq!(postcard::from_bytes(&bytes), Ok(player.clone()));
        assert!(player.reverse(playback));
    }
    player.advance(0.25);
    assert_eq!(x(&mut player), Some(6.0));
    player.finish(playback);
    assert_eq!((x(&mut player), events(&mut player)), (Some(0.0), vec![EventKind::Completed]));
    assert!(player.cancel(playback) && player.is_empty());
}

#[test]
fn an_older_flash_does_not_cut_a_newer_one_short() {
    let flash = set(X, 5.0).then(delay(1.0)).restoring(X, Restore::Always).build().unwrap();
    let (mut player, mut tint) = (Player::new(), 1.0);
    for (plays, step, expected) in [(true, 0.5, 5.0), (true, 0.75, 5.0), (false, 0.25, 1.0)] {
        if plays {
            player.play(&flash, ());
        }
        player.advance_reading(step, |(), _| Some(Value::new(tint)));
        tint = x(&mut player).unwrap_or(tint);
        assert_eq!(tint, expected);
    }
}

#[test]
fn finishing_makes_its_calls_at_once_though_a_value_must_be_read() {
    let scene = delay(1.0).then(tween_by(X, 3.0, 1.0, Ease::Linear)).then(call(7)).build().unwrap();
    let mut player = Player::new();
    let playback = player.play(&scene, ());
    player.finish(playback);
    assert_eq!(events(&mut player), [EventKind::Call(7)]);
    player.advance_reading(0.0, |(), _| Some(Value::new(2.0f32)));
    assert_eq!((x(&mut player), events(&mut player)), (Some(5.0), vec![EventKind::Completed]));
}
