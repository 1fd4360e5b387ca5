//! Wind-Up as a program, for a desktop or a web page.

mod shell;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    shell::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    use shell::{Outcome, app::App, browser, window};

    async fn play() -> Outcome {
        if browser::has_flag("replay") {
            return browser::replay();
        }
        let mut app = App::new(windup::Game::bundled()?, Box::new(browser::LocalStorage), None)?;
        let wants_status = browser::has_flag("status");
        let show_status = |app: &mut App, _: &windup::Canvas| {
            if wants_status && let Some((game, sim)) = app.playing() {
                browser::show_status(game, sim).unwrap_or_else(|error| app.notify(error));
            }
        };
        window::frames(&mut app, show_status).await
    }

    window::open(async { play().await.unwrap_or_else(|error| browser::show(&error.to_string())) });
}
