//! The easings against Penner's formulas in `f64`.

use std::f64::consts::{PI, TAU};

use gameplay_timeline::Ease;

fn bounce_out(t: f64) -> f64 {
    let (middle, floor) = match t * 2.75 {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    7.5625 * (t - middle / 2.75).powi(2) + floor
}

fn reference(ease: &Ease, t: f64) -> f64 {
    let name = format!("{ease:?}");
    let both = name.ends_with("InOut");
    let (pull, period) = if both { (1.70158 * 1.525, 0.45) } else { (1.70158, 0.3) };
    let ease_in = |t: f64| match name.trim_end_matches("Out").trim_end_matches("In") {
        "Linear" => t,
        "Quad" => t.powi(2),
        "Cubic" => t.powi(3),
        "Quart" => t.powi(4),
        "Quint" => t.powi(5),
        "Sine" => 1.0 - (t * PI / 2.0).cos(),
        "Expo" => (10.0 * (t - 1.0)).exp2(),
        "Circ" => 1.0 - (1.0 - t * t).sqrt(),
        "Back" => t * t * ((pull + 1.0) * t - pull),
        "Elastic" => -(10.0 * (t - 1.0)).exp2() * ((t - 1.0 - period / 4.0) * TAU / period).sin(),
        "Bounce" => 1.0 - bounce_out(1.0 - t),
        other => panic!("no reference for {other}"),
    };
    match (both, name.ends_with("Out")) {
        (true, _) if t < 0.5 => ease_in(2.0 * t) / 2.0,
        (true, _) => 1.0 - ease_in(2.0 - 2.0 * t) / 2.0,
        (false, true) => 1.0 - ease_in(1.0 - t),
        (false, false) => ease_in(t),
    }
}

#[test]
fn every_easing_is_close_to_its_formula() {
    assert_eq!(Ease::ALL.len(), 31);
    let even = (1..2000).map(|step| step as f32 / 2000.0);
    let tiny = (2..25).map(|power| 0.5f32.powi(power));
    let steep = tiny.flat_map(|gap| [gap * 0.3, 0.5 - gap, 0.5 + gap, 1.0 - gap]);
    for t in even.chain(steep) {
        for ease in Ease::ALL {
            let error = (f64::from(ease.apply(t)) - reference(ease, t.into())).abs();
            assert!(error < 1e-5, "{ease:?} is off by {error} at {t}");
        }
    }
}

#[test]
fn every_easing_is_exact_at_and_past_its_ends() {
    for ease in Ease::ALL {
        for t in [0.0, -0.0, -3.0, f32::NEG_INFINITY, f32::NAN] {
            assert_eq!(ease.apply(t).to_bits(), 0, "{ease:?} at {t}");
        }
        for t in [1.0, 1.5, f32::INFINITY] {
            assert_eq!(ease.apply(t), 1.0, "{ease:?} at {t}");
        }
    }
}
