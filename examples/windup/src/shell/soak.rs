//! Random play, in which every rewind and every restored snapshot must match what first happened.

use std::collections::HashSet;
use std::io::{self, Write};

use gameplay_utility_ai::Rng;
use windup::{Game, Input, Recording, Report, Session, Sim};

use super::Outcome;

/// The most ticks of random play from one start.
const LONGEST_STAY: u64 = 900;
/// A snapshot is taken, and an earlier one replayed, once in about this many ticks.
const SNAPSHOT_EVERY: u32 = 60;
/// Random play seldom gets far, so every other stay starts this much further along the bundled recording.
const STRIDE: usize = 97;

/// Plays `ticks` of random input, shared among the rooms, and ends with a line of JSON.
pub(crate) fn run(game: &Game, ticks: u64, seed: u64) -> Outcome {
    let rooms: Vec<_> = game.rooms().collect();
    let stay = (ticks / (2 * rooms.len() as u64)).clamp(1, LONGEST_STAY);
    let (mut rooms, mut guide) = (rooms.into_iter().cycle(), Guide::new(game)?);
    let mut soak = Soak { game, rng: Rng::new(seed), rewinds: 0, restores: 0, hash: 0 };
    let mut visited = HashSet::new();
    for (played, is_guided) in (0..ticks).step_by(stay as usize).zip([false, true].iter().cycle()) {
        let start = match is_guided {
            true => guide.go_on(game)?,
            false => Sim::in_room(game, game.new_progress(), rooms.next().unwrap_or_default())?,
        };
        let room = start.room_name(game)?;
        visited.insert(room);
        soak.stay(start, stay.min(ticks - played)).map_err(|error| {
            format!("seed {seed}, in the play from tick {played} in the {room}: {error}")
        })?;
    }
    let summary = serde_json::json!({
        "ticks": ticks,
        "rooms": visited.len(),
        "rewinds": soak.rewinds,
        "restores": soak.restores,
        "hash": format!("{:016x}", soak.hash),
    });
    Ok(writeln!(io::stdout(), "{summary}")?)
}

/// Plays the bundled recording, over and over.
struct Guide {
    sim: Sim,
    inputs: Vec<Input>,
}

impl Guide {
    fn new(game: &Game) -> Outcome<Self> {
        let inputs = Recording::bundled()?.inputs().collect();
        Ok(Self { sim: Sim::new(game, game.new_progress())?, inputs })
    }

    fn go_on(&mut self, game: &Game) -> Outcome<Sim> {
        if self.sim.ticks() as usize >= self.inputs.len() {
            self.sim = Sim::new(game, game.new_progress())?;
        }
        for &input in self.inputs[self.sim.ticks() as usize..].iter().take(STRIDE) {
            self.sim.advance(game, input)?;
        }
        Ok(self.sim.clone())
    }
}

/// One tick, as it first went.
struct Step {
    input: Input,
    reports: Vec<Report>,
    hash: u64,
}

struct Soak<'a> {
    game: &'a Game,
    rng: Rng,
    rewinds: u64,
    restores: u64,
    /// Of the ends of all stays.
    hash: u64,
}

impl Soak<'_> {
    fn stay(&mut self, start: Sim, ticks: u64) -> Outcome {
        let (first_tick, first_hash) = (start.ticks(), start.hash()?);
        // The steps that no rewind has undone, and snapshots with how many of those came before each.
        let (mut steps, mut snapshots) = (Vec::<Step>::new(), vec![(0, start.clone())]);
        let (mut session, mut input) = (Session::new(start), Input::empty());
        for left in (0..ticks).rev() {
            if self.rng.below(10) == 0 {
                input = self.random_input();
            }
            let reports = session.advance(self.game, input)?;
            let (sim, hash) = (session.sim(), session.sim().hash()?);
            if session.is_rewinding() {
                self.rewinds += 1;
                steps.truncate((sim.ticks() - first_tick) as usize);
                snapshots.retain(|&(before, _)| before <= steps.len());
                if hash != steps.last().map_or(first_hash, |step| step.hash) {
                    return Err(
                        format!("a rewind to tick {} gave another state", sim.ticks()).into()
                    );
                }
            } else {
                steps.push(Step { input, reports, hash });
            }
            if left == 0 || self.rng.below(SNAPSHOT_EVERY) == 0 {
                let (before, snapshot) = &snapshots[snapshots.len() - 1];
                let (way, restored) = self.restore(snapshot)?;
                replay(self.game, restored, &steps[*before..])
                    .map_err(|error| format!("after a restore by {way}, {error}"))?;
                snapshots.push((steps.len(), sim.clone()));
            }
        }
        self.hash = self.hash.rotate_left(1) ^ session.sim().hash()?;
        Ok(())
    }

    fn random_input(&mut self) -> Input {
        if self.rng.below(12) == 0 {
            return Input::REWIND;
        }
        let odds =
            [(Input::UP, 6), (Input::DOWN, 6), (Input::JUMP, 2), (Input::DASH, 5), (Input::USE, 4)];
        let way =
            [Input::empty(), Input::LEFT, Input::RIGHT, Input::RIGHT][self.rng.below(4) as usize];
        let held = odds.into_iter().filter(|&(_, one_in)| self.rng.below(one_in) == 0);
        held.map(|(button, _)| button).chain([way]).collect()
    }

    /// Copies a snapshot in each way by turns.
    fn restore(&mut self, snapshot: &Sim) -> Outcome<(&'static str, Sim)> {
        self.restores += 1;
        Ok(match self.restores % 3 {
            0 => ("clone", snapshot.clone()),
            1 => ("JSON", serde_json::from_slice(&serde_json::to_vec(snapshot)?)?),
            _ => {
                let copy =
                    postcard::to_allocvec(snapshot).and_then(|bytes| postcard::from_bytes(&bytes));
                ("postcard", copy.map_err(|error| error.to_string())?)
            }
        })
    }
}

fn replay(game: &Game, mut sim: Sim, steps: &[Step]) -> Outcome {
    for step in steps {
        let reports = sim.advance(game, step.input)?;
        if reports != step.reports {
            return Err(format!(
                "tick {} reported {reports:?}, not {:?}",
                sim.ticks(),
                step.reports
            )
            .into());
        }
        if sim.hash()? != step.hash {
            return Err(format!("tick {} ended in another state", sim.ticks()).into());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_that_differs_is_an_error() {
        let game = Game::bundled().unwrap();
        let start = Sim::new(&game, game.new_progress()).unwrap();
        let mut sim = start.clone();
        let reports = sim.advance(&game, Input::empty()).unwrap();
        let hash = sim.hash().unwrap();
        let replays =
            |input, reports| replay(&game, start.clone(), &[Step { input, reports, hash }]);
        assert!(replays(Input::empty(), reports.clone()).is_ok());
        assert!(replays(Input::DOWN, reports).unwrap_err().to_string().contains("another state"));
        assert!(replays(Input::empty(), Vec::new()).unwrap_err().to_string().contains("reported"));
    }
}
