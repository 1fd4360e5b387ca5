//! The macroquad window: keys in, pixels out.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods};
use macroquad::prelude::*;
use windup::{Canvas, SCREEN};

use super::Outcome;
use super::app::App;
use super::keys::Key;
use super::monitor::Monitor;

/// Opens the window, in which `main` may call [`frames`].
pub(crate) fn open(main: impl Future<Output = ()> + 'static) {
    let conf = Conf {
        window_title: "Wind-Up".into(),
        window_width: SCREEN.x * 3,
        window_height: SCREEN.y * 3,
        high_dpi: true,
        ..Conf::default()
    };
    macroquad::Window::from_config(conf, main);
}

/// Plays until the player quits or closes the window, and then saves what is waiting.
pub(crate) async fn frames(app: &mut App, after_frame: impl FnMut(&mut App, &Canvas)) -> Outcome {
    prevent_quit();
    let played = play(app, after_frame).await;
    played.and(app.flush())
}

async fn play(app: &mut App, mut after_frame: impl FnMut(&mut App, &Canvas)) -> Outcome {
    let (monitor, mut canvas) = (Monitor::new()?, Canvas::screen());
    let subscriber = register_input_subscriber();
    #[cfg(feature = "sound")]
    let speaker = super::sound::Speaker::new().await?;
    #[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
    let mut pads = super::gamepad::Pads::new().inspect_err(|error| app.notify(error)).ok();

    while !app.wants_to_quit && !is_quit_requested() {
        let mut keys = KeyEvents(Vec::new());
        repeat_all_miniquad_input(&mut keys, subscriber);
        // Keys that were let go because the window lost focus come with no event.
        for code in get_keys_released().into_iter().filter(|&code| !is_key_down(code)) {
            keys.push(code, 0.0);
        }
        #[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
        keys.0.extend(pads.iter_mut().flat_map(super::gamepad::Pads::events));
        keys.0.into_iter().try_for_each(|(key, depth)| app.key(key, depth))?;

        #[cfg_attr(not(feature = "sound"), expect(unused_variables))]
        let reports = app.advance(get_frame_time());
        #[cfg(feature = "sound")]
        speaker.play(&reports);

        app.paint(&mut canvas)?;
        monitor.show(&canvas, app.crt);
        if app.wants_gif {
            // Not on the canvas, so not in the film.
            draw_circle(screen_width() - 20.0, screen_height() - 20.0, 8.0, RED);
        }
        after_frame(app, &canvas);
        next_frame().await;
    }
    Ok(())
}

/// One frame's keys in the order that they moved, each with how far down it is.
struct KeyEvents(Vec<(Key, f32)>);

impl KeyEvents {
    fn push(&mut self, code: KeyCode, depth: f32) {
        self.0.extend(Key::from_code(code).map(|key| (key, depth)));
    }
}

impl EventHandler for KeyEvents {
    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, repeat: bool) {
        if !repeat {
            self.push(code, 1.0);
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.push(code, 0.0);
    }

    fn update(&mut self) {}

    fn draw(&mut self) {}
}
