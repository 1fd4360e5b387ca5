//! Bad maps give clear faults, and none gives a panic.

use windup::{Canvas, Game, Input, Painter, Session, Sim};

use crate::common::*;

#[test]
fn a_bad_object_is_named_with_the_cause() {
    let plate = || on_floor(2, "Plate", 60);
    let cases = [
        (aside(2, "Exot"), "class `Exot` is unknown; use Spawn"),
        (point(2, "Checkpoint", 30, 210), "the toy would start in a wall"),
        (point(2, "Cog", 400, 9), "is outside the room"),
        (aside(2, "Door"), "it has no size"),
        (aside(2, "Wire"), "it must be a polyline"),
        (aside(2, "Sign"), "it needs a string property `text`"),
        (aside(2, "Trap"), "it needs an object property `path`"),
        (aside(2, "Trap").link("path", 1), "`path` names object 1: it must be a polyline"),
        (aside(2, "Wave").link("path", 3), "its path has no length"),
        (aside(2, "Delay").number("seconds", -1.0), "`seconds` is -1, and must be from 0.02"),
        (aside(2, "Gate").text("mode", "most"), "must be one of all, any, none"),
        (aside(2, "Group").link("to", 2), "is a loop"),
        (aside(2, "Listener").text("tag", "Toy.Dashin"), "`Toy.Dashing`?"),
        (aside(2, "Exit").text("room", "first").text("spawn", "back"), "has no Spawn named `back`"),
        (plate().link("to", 99), "`to` links to object 99, which does not exist"),
        (plate().link("on", 1), "`on` links to `spawn 1`, which cannot be switched"),
        (plate().link("to4", 0), "`to4` is unset"),
        (plate().text("to", "door"), "`to` must be an object property"),
        (plate().flag("latsh"), "property `latsh` is not read"),
        (plate().text("tag", "Toy.Gone"), "tag `Toy.Gone` must start with `Trigger.`"),
        (plate().text("tag", "Trigger..Plate"), "tag `Trigger..Plate` is malformed"),
    ];
    for (object, wanted) in cases {
        let faults = load(map([object, line(3, "Path", 9, 9, "0,0 0,0")]).tmx())
            .map(drop)
            .expect_err(wanted);
        let text = faults.to_string();
        assert!(text.starts_with("first.tmx: object 2: ") && text.contains(wanted), "{text}");
    }
}

#[test]
fn a_bad_file_is_named_with_the_cause() {
    let cases = [
        (r#"type="Spawn""#, r#"type="Cog""#, "first.tmx: there is no spawn point"),
        (r#"x="30""#, r#"x="NaN""#, "object 1: [NaN, 192] is outside the room"),
        (r#"x="30""#, r#"rotation="9" x="30""#, "object 1: rotation is not read"),
        (r#"<object id="2""#, r#"<object id="1""#, "two objects have id 1"),
        (r#"<object id="2""#, r#"<object id="70000""#, "object 70000: ids must be from 1 to 65535"),
        (
            r#"width="32""#,
            r#"width="4000000000""#,
            "line 2: width is `4000000000` and must be `32`",
        ),
        (r#"infinite="0""#, r#"infinite="1""#, "line 2: infinite maps are not read"),
        (r#""csv""#, r#""base64""#, "set the tile layer format to CSV"),
        ("0,0,", "0,", "the layer has 575 tiles, and needs 576"),
        ("0,0,", "9999,0,", "is not in tiles.tsx"),
        ("tiles.tsx", "other.tsx", "line 3: use tiles.tsx as the only tileset"),
    ];
    for (from, to, wanted) in cases {
        let faults =
            load(map([aside(2, "Lamp")]).tmx().replacen(from, to, 1)).map(drop).expect_err(to);
        assert!(faults.to_string().contains(wanted), "{to} gave: {faults}");
    }
}

#[test]
fn what_is_not_a_map_is_refused() {
    let deep = "<a>".repeat(100_000);
    let cases: [(&[u8], _); 5] = [
        (b"", "this is not a map"),
        (br#"{"type": "map"}"#, "this is not a map"),
        (b"\x89PNG", "the file is not text"),
        (deep.as_bytes(), "nested over 32 deep"),
        (&vec![b' '; 5 << 20], "the file is over 4 MiB"),
    ];
    for (bytes, wanted) in cases {
        let faults = load(bytes).unwrap_err().to_string();
        assert!(faults.contains(wanted), "{faults}");
    }
    assert!(Game::from_maps(&[]).is_err());
}

#[test]
fn faults_come_together() {
    let faults = load(map([7, 8, 9].map(|id| aside(id, "Lump"))).tmx()).unwrap_err();
    let objects: Vec<_> = faults.0.iter().map(|fault| fault.object).collect();
    assert_eq!(objects, [Some(7), Some(8), Some(9)]);
}

#[test]
fn a_room_has_at_most_256_doors() {
    let doors =
        |count: u32| load(map((2..2 + count).map(|id| area(id, "Door", 90..99, 0..9))).tmx());
    assert!(doors(256).is_ok());
    assert!(doors(257).unwrap_err().to_string().contains("over 256 doors"));
}

#[test]
fn other_ways_to_save_the_map_play_alike() {
    let hash = |text: &str| {
        let game = load(text).unwrap();
        let mut sim = Sim::new(&game, game.new_progress()).unwrap();
        (0..60).for_each(|_| _ = sim.advance(&game, Input::RIGHT).unwrap());
        sim.hash().unwrap()
    };
    let clean = busy_map().tmx();
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let newer_tiled =
        clean.replace(r#"type="Cog""#, r#"class="cog""#).replace("seconds", "Seconds");
    assert_eq!([hash(&windows), hash(&newer_tiled)], [hash(&clean); 2]);
}

#[test]
fn no_odd_value_or_missing_line_causes_a_panic() {
    let good = &busy_map().tmx();
    let odd = ["", "0", "-1", "2", "384", "1e30", "NaN", "4294967295"];
    // Each attribute gets a quarter of the odd values, and its like in other objects get the rest.
    let with_odd_values = good.match_indices("=\"").enumerate().flat_map(|(rank, (at, _))| {
        let (start, rest) = good.split_at(at + 2);
        let rest = rest.trim_start_matches(|letter| letter != '"');
        let (skipped, step) = if start.contains("<object ") { (rank % 4, 4) } else { (0, 1) };
        odd.into_iter()
            .skip(skipped)
            .step_by(step)
            .map(move |value| format!("{start}{value}{rest}"))
    });
    let with_lines_missing = good.lines().map(|line| good.replacen(line, "", 1));
    let (mut canvas, mut played, mut refused) = (Canvas::screen(), 0, 0);
    for text in with_odd_values.chain(with_lines_missing) {
        let Ok(game) = load(text) else {
            refused += 1;
            continue;
        };
        let mut session = Session::new(Sim::new(&game, game.new_progress()).unwrap());
        (0..3).for_each(|_| _ = session.advance(&game, Input::RIGHT | Input::JUMP).unwrap());
        played += 1;
        // Painting is slow in a debug build, so only some are painted.
        if played % 16 == 0 {
            Painter::new().paint(&game, &session, &mut canvas).unwrap();
        }
    }
    assert!(played > 50 && refused > 100, "{played} played, {refused} refused");
}

#[test]
fn the_picture_that_tiled_shows_is_up_to_date() {
    let file = std::io::Cursor::new(include_bytes!("../../assets/rooms/tiles.png"));
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    assert!(pixels == windup::tileset().rgba(), "run `cargo run -p windup --example tileset`");
}
