//! Drawings for Graphviz.

use gameplay_switches::{Chain, Counter, Dial, Gate, Link, Network, Switchboard};

/// The line that declares the node whose label starts with this name.
fn node<'a>(dot: &'a str, name: &str) -> &'a str {
    let named = |line: &&str| {
        let label = line.split_once(" [label=\"").and_then(|(_, label)| label.strip_prefix(name));
        label.is_some_and(|rest| rest.starts_with(['"', '\\']))
    };
    dot.lines().find(named).unwrap_or_else(|| panic!("no `{name}` in {dot}"))
}

/// The attributes of the link between two nodes.
fn link<'a>(dot: &'a str, from: &str, to: &str) -> &'a str {
    let [from, to] = [from, to].map(|name| node(dot, name).split(' ').next().unwrap());
    dot.lines().find_map(|line| line.strip_prefix(&format!("{from} -> {to} "))).unwrap()
}

#[test]
fn nodes_show_their_kind_and_live_state() {
    let mut level = Network::builder();
    level.listener("alarm", 7).to(["chain".into(), "count".into(), Link::to("late").after(5.0)]);
    level.add("chain", Chain::every(3.0)).to(["first", "late"]);
    level.add("count", Counter::to(4));
    level.switch("first").persistent();
    level.switch("late");
    level.group("group");
    let network = level.build().unwrap();
    let mut board = Switchboard::new(&network);
    let fresh = network.to_dot();
    assert_eq!(board.to_dot(&network).unwrap(), fresh);
    assert!(!fresh.contains("gold") && !fresh.contains(" in "), "{fresh}");

    board.signal(&network, &7, true).unwrap();
    board.advance(&network, 0.5).unwrap();
    let dot = board.to_dot(&network).unwrap();
    for (name, shows) in [
        ("alarm", r#""alarm\n7\npulse due in 4.5 s", shape=octagon"#),
        ("chain", r#"\nwakes in 2.5 s", shape=box"#),
        ("chain", &format!("{:?}", Chain::every(3.0))),
        ("count", r"\nreads 1"),
        ("first", "shape=ellipse, style=filled, fillcolor=gold, peripheries=2]"),
        ("late", "fillcolor=gray95]"),
        ("group", "shape=folder"),
    ] {
        assert!(node(&dot, name).contains(shows), "{name} lacks {shows} in {dot}");
    }
}

#[test]
fn links_show_their_options() {
    let mut level = <Network>::builder();
    let stop = Link::to("chain").port(Chain::STOP).only_off().times(2).inverted().after(0.1f32);
    level.switch("lever").to([stop, "a".into()]);
    level.add("chain", Chain::every(1.0)).to(["a", "b"]);
    level.add("dial", Dial::to(1.0)).on(Dial::TURNED, [Link::to("a").scaled(0.5)]);
    level.add("gate", Gate::All).inputs(["b", "a"]);
    level.switch("a");
    level.switch("b");
    let dot = level.build().unwrap().to_dot();
    assert_eq!(
        link(&dot, "lever", "chain"),
        r#"[label="only off\n2 times\ninverted\nafter 0.1 s\nto stop", style=dashed, arrowhead=odotnormal]"#
    );
    assert_eq!(link(&dot, "lever", "a"), r#"[label=""]"#);
    assert_eq!(link(&dot, "chain", "b"), r##"[label="#2"]"##);
    assert_eq!(link(&dot, "dial", "a"), r#"[label="on turned\n× 0.5"]"#);
    assert_eq!(link(&dot, "a", "gate"), r#"[label="input 1"]"#);
}

#[test]
fn scopes_nest_and_show_a_pause() {
    let mut room = <Network>::builder();
    room.switch("lamp");
    let mut wing = Network::builder();
    wing.place("attic", &room).switch("stair");
    let network = Network::builder().place("east", &wing).place("shed", &room).build().unwrap();
    let mut board = Switchboard::new(&network);
    board.pause(&network, "east/attic").unwrap();

    let dot = board.to_dot(&network).unwrap();
    let outline = dot.lines().filter_map(|line| match line.split('"').nth(1) {
        None => line.matches(['{', '}']).next(),
        label => label,
    });
    assert_eq!(
        Vec::from_iter(outline).join(" "),
        r"{  { east stair { attic\n(paused) lamp } } { shed lamp } }"
    );
}

#[test]
fn names_stay_text() {
    for (name, label) in [
        (r#"a"]; b [label="c"#, r#"a\"]; b [label=\"c"#),
        (r"\N\l ends in \", r"\\N\\l ends in \\"),
        ("<b>&lt;é</b>", "<b>&amp;lt;é</b>"),
        ("a\nb\0\u{ffff}", r"a\\nb\\u{0}\\u{ffff}"),
    ] {
        let mut part = <Network>::builder();
        part.switch(name);
        let dot = Network::builder().place(name, &part).build().unwrap().to_dot();
        assert_eq!(dot.matches(&format!("[label=\"{label}\", ")).count(), 2, "{dot}");
    }
}

#[test]
fn long_settings_are_cut_short() {
    let mut level = Network::builder();
    level.listener("ear", "é".repeat(20_000));
    let dot = level.build().unwrap().to_dot();
    assert!(dot.len() < 1000 && dot.contains("é…"), "{dot}");
}

#[test]
fn another_network_is_refused() {
    let mut level = <Network>::builder();
    let board = Switchboard::new(&level.build().unwrap());
    level.switch("lamp");
    assert!(board.to_dot(&level.build().unwrap()).is_err());
}
