//! The macroquad window: keys in, pixels out.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;

use macroquad::prelude::*;
use windup::{Canvas, Input, SCREEN, STEP_SECONDS};

use super::Outcome;
use super::play::Play;

const BINDINGS: [(Input, &[KeyCode]); 4] = [
    (Input::LEFT, &[KeyCode::Left, KeyCode::A]),
    (Input::RIGHT, &[KeyCode::Right, KeyCode::D]),
    (Input::JUMP, &[KeyCode::Space, KeyCode::Up, KeyCode::W, KeyCode::Z]),
    (Input::DASH, &[KeyCode::X]),
];
/// After a longer stall the game slows down, rather than leap ahead.
const LONGEST_FRAME: f32 = 0.1;

/// Opens a window and plays until it closes. Gives `None` if there is no display to open it on.
pub(crate) fn run(start: impl FnOnce() -> Outcome<Play> + 'static) -> Option<Outcome> {
    let conf = Conf {
        window_title: "Wind-Up".into(),
        window_width: SCREEN.x * 3,
        window_height: SCREEN.y * 3,
        ..Conf::default()
    };
    // macroquad reports a missing display by panicking, so panics are quiet until the window is open.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let (report, reports) = mpsc::channel();
    let ended = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(conf, async move {
            panic::set_hook(usual_hook);
            let _ = report.send(Ok(()));
            let _ = report.send(async { frames(start()?).await }.await);
        });
    }));
    match (reports.try_iter().last(), ended) {
        (None, _) => {
            drop(panic::take_hook());
            None
        }
        (Some(_), Err(cause)) => panic::resume_unwind(cause),
        (outcome, Ok(())) => outcome,
    }
}

async fn frames(mut play: Play) -> Outcome {
    let mut canvas = Canvas::screen();
    let texture = Texture2D::from_rgba8(SCREEN.x as u16, SCREEN.y as u16, canvas.rgba());
    texture.set_filter(FilterMode::Nearest);
    let (mut owed, mut tapped) = (0.0, Input::empty());
    while !is_key_pressed(KeyCode::Escape) {
        // A tap between two ticks is kept for the next one.
        tapped |= buttons(is_key_pressed);
        owed += get_frame_time().min(LONGEST_FRAME);
        while owed >= STEP_SECONDS {
            owed -= STEP_SECONDS;
            play.tick(buttons(is_key_down) | std::mem::take(&mut tapped))?;
        }
        play.paint(&mut canvas)?;
        texture.update_from_bytes(SCREEN.x as u32, SCREEN.y as u32, canvas.rgba());
        present(&texture);
        next_frame().await;
    }
    Ok(())
}

fn buttons(test: fn(KeyCode) -> bool) -> Input {
    let active = BINDINGS.iter().filter(|(_, keys)| keys.iter().copied().any(test));
    active.map(|&(button, _)| button).collect()
}

/// Draws the picture in the middle of the window, as large as a whole-number scale allows.
fn present(texture: &Texture2D) {
    let window = vec2(screen_width(), screen_height());
    let size = texture.size() * (window / texture.size()).min_element().floor().max(1.0);
    let corner = ((window - size) / 2.0).floor();
    let params = DrawTextureParams { dest_size: Some(size), ..DrawTextureParams::default() };
    clear_background(BLACK);
    draw_texture_ex(texture, corner.x, corner.y, WHITE, params);
}
