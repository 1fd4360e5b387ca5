//! Bad maps give clear faults, and none gives a panic.

mod common;

use common::{ATTIC, edited, load, play, start, until};
use windup::{Canvas, Cue, Game};

#[test]
fn each_fault_names_its_place_and_cause() {
    let cases = [
        (r#"type="Exit""#, r#"type="Exot""#, "object 2: class `Exot` is unknown; use Spawn, Exit"),
        (r#"type="Spawn""#, r#"type="Cog""#, "attic.tmx: there is no spawn point"),
        (r#"type="Exit""#, r#"type="Spawn""#, "object 2: this is a second Spawn"),
        (r#"x="30""#, r#"x="6""#, "object 1: the toy would start in a wall"),
        (r#"x="30""#, r#"x="NaN""#, "object 1: [NaN, 192] is outside the room"),
        (r#"x="30""#, r#"rotation="9" x="30""#, "object 1: rotation is not read"),
        (r#"<object id="2""#, r#"<object id="1""#, "two objects have id 1"),
        (r#"<object id="2""#, r#"<object id="70000""#, "object 70000: ids must be from 1 to 65535"),
        (r#"value="10""#, r#"value="99""#, "object 5: it links to object 99, which does not exist"),
        (r#"value="10""#, r#"value="2""#, "object 5: it links to `exit`, which cannot be switched"),
        (r#"value="10""#, r#"value="0""#, "object 5: `to4` is unset"),
        (r#"value="7""#, r#"value="5""#, "object 5: `countdown #5` -> `countdown #5` is a loop"),
        (
            r#"value="12""#,
            r#"value="2""#,
            "object 11: `path` names object 2: it must be a polyline",
        ),
        ("0,0 76,0", "0,0 0,0", "object 11: its path has no length"),
        (r#"value="0.7""#, r#"value="-1""#, "object 10: `seconds` is -1, and must be from 0.02"),
        (r#"name="latch""#, r#"name="latsh""#, "object 4: property `latsh` is not read"),
        ("Trigger.Plate", "Trigger.Plates", "`Trigger.Plates`?"),
        ("Trigger.Plate", "Toy.Gone", "object 3: tag `Toy.Gone` must start with `Trigger.`"),
        ("Trigger.Plate", "Trigger..Plate", "object 3: tag `Trigger..Plate` is malformed"),
        (
            r#"width="32""#,
            r#"width="4000000000""#,
            "line 2: width is `4000000000` and must be `32`",
        ),
        (r#"infinite="0""#, r#"infinite="1""#, "line 2: infinite maps are not read"),
        (r#""csv""#, r#""base64""#, "set the tile layer format to CSV"),
        ("12,12,", "12,", "the layer has 575 tiles, and needs 576"),
        ("12,12,", "999,12,", "is not in tiles.tsx"),
        ("tiles.tsx", "other.tsx", "line 3: use tiles.tsx as the only tileset"),
    ];
    for (from, to, wanted) in cases {
        let faults = edited(from, to).map(drop).expect_err(to).to_string();
        assert!(faults.contains(wanted), "{to} gave: {faults}");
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
    let faults = load(ATTIC.replace(r#""Lamp""#, r#""Lump""#).as_bytes()).unwrap_err();
    let objects: Vec<_> = faults.0.iter().map(|fault| fault.object).collect();
    assert_eq!(objects, [Some(7), Some(8), Some(9)]);
}

#[test]
fn other_ways_to_save_the_map_play_alike() {
    let hash = |map: &str| until(&load(map.as_bytes()).unwrap(), &Cue::Finished).hash().unwrap();
    let windows = format!("\u{feff}{}", ATTIC.replace('\n', "\r\n"));
    let newer_tiled = ATTIC.replace(r#"type="Cog""#, r#"class="cog""#).replace("latch", "Latch");
    assert_eq!([hash(&windows), hash(&newer_tiled)], [hash(ATTIC); 2]);
}

#[test]
fn no_odd_value_or_missing_line_causes_a_panic() {
    let values: Vec<_> = ATTIC.match_indices("=\"").map(|(at, _)| at + 2).collect();
    let odd = ["", "0", "-1", "384", "1e30", "NaN", "4294967295"];
    let with_odd_values = values.iter().flat_map(|&at| {
        let rest = ATTIC[at..].trim_start_matches(|letter| letter != '"');
        odd.map(|value| format!("{}{value}{rest}", &ATTIC[..at]))
    });
    let with_lines_missing = ATTIC.lines().map(|line| ATTIC.replacen(line, "", 1));
    let (mut canvas, mut played, mut refused) = (Canvas::screen(), 0, 0);
    for map in with_odd_values.chain(with_lines_missing) {
        let Ok(game) = load(map.as_bytes()) else {
            refused += 1;
            continue;
        };
        let mut sim = start(&game);
        play(&game, &mut sim, "3 RIGHT JUMP");
        played += 1;
        // Painting is slow in a debug build, so only some are painted.
        if played % 16 == 0 {
            windup::paint(&game, &sim, &mut canvas).unwrap();
        }
    }
    assert!(played > 100 && refused > 100);
}

#[test]
fn the_picture_that_tiled_shows_is_up_to_date() {
    let file = std::io::Cursor::new(include_bytes!("../assets/rooms/tiles.png"));
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    assert!(pixels == windup::tileset().rgba(), "run `cargo run -p windup --example tileset`");
}
