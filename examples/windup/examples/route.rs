//! Finds inputs that play rooms through, and prints them as a recording.
//!
//! `cargo run --release -p windup --example route > examples/windup/assets/playthrough.txt` plays every room in
//! turn. With a room's name it plays only that one, from its entrance.
//!
//! The search tries inputs on snapshots, and never lets the toy break. It follows `ROOM.txt` in the routes folder,
//! which has one step a line. A step that is hard to find needs a `go` on the way. `#` starts a comment.
//!
//! | step | it ends when |
//! | --- | --- |
//! | `go X Y` | the toy stands or swims with its centre within 8 pixels of there |
//! | `touch NAME` | the object has been taken, switched or reached, and the toy stands or swims again |
//! | `until NAME`, `until not NAME` | the object is on, or off. The toy only keeps safe meanwhile |
//! | `wait TICKS` | that long has passed, likewise |
//! | `hold TICKS BUTTONS` | the buttons have been held, as in `hold 100 USE`. There is no search |
//! | `keep NAME, NAME` | at once. Later steps must not switch these objects. `keep` alone lifts that |
//! | `exit NAME` | the toy has left by that exit |

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

use clap::Parser;
use glam::{Vec2, vec2};
use windup::{Cue, Error, Game, Input, Recording, Sim, State};

const TICKS_A_MOVE: usize = 5;
const MOST_TRIES: usize = 20_000;

#[derive(Parser)]
struct Arguments {
    /// Read the maps from this folder, in place of the bundled ones
    #[arg(long, requires = "room")]
    maps: Option<PathBuf>,
    /// The folder of routes
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/routes"))]
    routes: PathBuf,
    /// Play only this room
    room: Option<String>,
}

enum Goal<'a> {
    Go(Vec2),
    Touch(&'a str, Vec2),
    Until(&'a str, bool),
    Wait(u64),
    Exit(Vec2),
}

/// A state, as the move that leads to it from an earlier one.
struct Node {
    before: Rc<Sim>,
    parent: Option<usize>,
    input: Input,
    reached: bool,
}

struct Player<'a> {
    game: &'a Game,
    sim: Sim,
    kept: Vec<String>,
    inputs: Vec<Input>,
}

fn main() -> Result<(), Error> {
    let Arguments { maps, routes, room } = Arguments::parse();
    let (game, sim) = start(maps, room.as_deref())?;
    let mut player = Player { game: &game, sim, kept: Vec::new(), inputs: Vec::new() };
    while !player.sim.finished() {
        let name = player.sim.room_name(&game)?;
        let route = std::fs::read_to_string(routes.join(name).with_extension("txt"))?;
        for (number, line) in (1..).zip(route.lines()) {
            let step = line.split('#').next().unwrap_or_default().trim();
            player
                .follow(step)
                .map_err(|error| format!("{name}, line {number}, `{step}`: {error}"))?;
        }
        if player.sim.room_name(&game)? == name && !player.sim.finished() {
            return Err(format!("the route of {name} does not leave it").into());
        }
        eprintln!(
            "{name} is left at tick {}, with {}% done",
            player.sim.ticks(),
            game.percent(player.sim.progress())
        );
        player.kept.clear();
        if room.is_some() {
            break;
        }
    }
    let mut recording = Recording::default();
    player.inputs.into_iter().for_each(|input| recording.push(input));
    print!("{recording}");
    Ok(())
}

fn start(maps: Option<PathBuf>, room: Option<&str>) -> Result<(Game, Sim), Error> {
    let game = match maps.zip(room) {
        Some((folder, room)) => {
            let file = format!("{room}.tmx");
            Game::from_maps(&[(&file, &std::fs::read(folder.join(&file))?)])
                .map_err(|faults| faults.to_string())?
        }
        None => Game::bundled()?,
    };
    game.remarks().iter().for_each(|remark| eprintln!("{remark}"));
    let sim = match room {
        Some(room) => Sim::in_room(&game, game.new_progress(), room)?,
        None => Sim::new(&game, game.new_progress())?,
    };
    Ok((game, sim))
}

impl Player<'_> {
    fn follow(&mut self, step: &str) -> Result<(), Error> {
        let (verb, rest) = step.split_once(' ').unwrap_or((step, ""));
        let place = self.sim.position(self.game, rest);
        let goal = match verb {
            "" => return Ok(()),
            "keep" => {
                self.kept = rest.split(',').map(|name| name.trim().into()).collect();
                return Ok(());
            }
            "hold" => return self.play(Recording::parse(rest)?.inputs().collect()),
            "go" => {
                let (x, y) = rest.split_once(' ').ok_or("give X and Y")?;
                Goal::Go(vec2(x.parse()?, y.parse()?))
            }
            "touch" if place.is_none() => {
                eprintln!("`{rest}` is gone already, or is misspelt");
                return Ok(());
            }
            "touch" => Goal::Touch(rest, place.unwrap_or_default()),
            "until" => rest
                .strip_prefix("not ")
                .map_or(Goal::Until(rest, true), |name| Goal::Until(name, false)),
            "wait" => Goal::Wait(self.sim.ticks() + rest.parse::<u64>()?),
            "exit" => Goal::Exit(place.ok_or("there is no such object")?),
            _ => return Err("there is no such step".into()),
        };
        self.play(self.search(&goal)?)
    }

    fn play(&mut self, inputs: Vec<Input>) -> Result<(), Error> {
        for input in inputs {
            self.sim.advance(self.game, input)?;
            self.inputs.push(input);
            if self.sim.toy_is(self.game, State::Broken) {
                return Err(format!("the toy breaks at {}", self.sim.toy()).into());
            }
        }
        Ok(())
    }

    /// Best first, with a growing dislike of places that have been tried.
    fn search(&self, goal: &Goal) -> Result<Vec<Input>, Error> {
        let (mut nodes, mut waiting) = (Vec::<Node>::new(), BinaryHeap::new());
        let (mut visits, mut seen) = (HashMap::<_, u32>::new(), HashSet::new());
        let (mut sim, mut parent, mut reached) = (Rc::new(self.sim.clone()), None, false);
        let mut nearest = (f32::MAX, Vec2::ZERO);
        for _ in 0..MOST_TRIES {
            for input in self.moves(&sim) {
                let Some((next, now_reached, ticks)) = self.try_move(&sim, input, goal)? else {
                    continue;
                };
                let reached = reached || now_reached;
                let resting = [State::Grounded, State::Swimming]
                    .iter()
                    .any(|&state| next.toy_is(self.game, state));
                if reached && (resting || matches!(goal, Goal::Exit(_))) {
                    let earlier = std::iter::successors(parent, |&node: &usize| nodes[node].parent);
                    let mut inputs = vec![input; ticks];
                    inputs.extend(earlier.flat_map(|node| [nodes[node].input; TICKS_A_MOVE]));
                    inputs.reverse();
                    return Ok(inputs);
                }
                let pace = (next.toy_velocity() / 70.0).round().as_ivec2();
                let place = (
                    (next.toy() / 4.0).as_ivec2(),
                    pace,
                    next.toy_is(self.game, State::Spent),
                    reached,
                );
                let (spent, aim) =
                    ((next.ticks() - self.sim.ticks()) as f32, goal.place().filter(|_| !reached));
                let moment = next.ticks() / if aim.is_some() { 25 } else { 1 };
                if !seen.insert((place, input.contains(Input::JUMP), moment)) {
                    continue;
                }
                let cost = match aim {
                    Some(aim) => {
                        let (distance, tried) =
                            (next.toy().distance(aim), visits.entry(place).or_default());
                        nearest =
                            if distance < nearest.0 { (distance, next.toy()) } else { nearest };
                        *tried += 1;
                        distance + 0.4 * spent + 25.0 * *tried as f32
                    }
                    None if reached => spent - 1e6,
                    None => input.bits().count_ones() as f32 - spent,
                };
                waiting.push(Reverse((cost as i32, nodes.len())));
                nodes.push(Node { before: Rc::clone(&sim), parent, input, reached });
            }
            let Some(Reverse((_, best))) = waiting.pop() else { break };
            let (next, ..) = self
                .try_move(&nodes[best].before, nodes[best].input, goal)?
                .ok_or("a replay differs")?;
            (sim, parent, reached) = (Rc::new(next), Some(best), nodes[best].reached);
        }
        Err(format!("no way was found from {}; the nearest was {}", self.sim.toy(), nearest.1)
            .into())
    }

    fn moves(&self, sim: &Sim) -> impl Iterator<Item = Input> + use<> {
        let swims = sim.toy_is(self.game, State::Swimming);
        let extras = if swims { [Input::UP, Input::DOWN] } else { [Input::JUMP, Input::DASH] };
        let with_extras = move |way: Input| [way, way | extras[0], way | extras[1]];
        [Input::empty(), Input::RIGHT, Input::LEFT].into_iter().flat_map(with_extras)
    }

    /// The state after a move, whether the goal was met, and how many ticks it took. `None` if it goes wrong.
    fn try_move(
        &self,
        sim: &Sim,
        input: Input,
        goal: &Goal,
    ) -> Result<Option<(Sim, bool, usize)>, Error> {
        let (mut sim, mut reached) = (sim.clone(), false);
        for tick in 1..=TICKS_A_MOVE {
            for report in sim.advance(self.game, input)? {
                match (report.cue, goal) {
                    (Cue::Toy(State::Gone, true), Goal::Exit(at))
                        if report.at.distance(*at) < 24.0 =>
                    {
                        return Ok(Some((sim, true, tick)));
                    }
                    (Cue::Toy(State::Broken | State::Gone, true), _) => return Ok(None),
                    (Cue::Switched(name, _) | Cue::Collected(name), Goal::Touch(wanted, _))
                        if name == *wanted && report.at.distance(sim.toy()) < 24.0 =>
                    {
                        let again = std::mem::replace(&mut reached, true);
                        if again && self.kept.contains(&name) {
                            return Ok(None);
                        }
                    }
                    (Cue::Switched(name, _), _) if self.kept.contains(&name) => return Ok(None),
                    _ => {}
                }
            }
            reached |= match *goal {
                Goal::Touch(name, at) => {
                    sim.position(self.game, name).is_some() && sim.toy().distance(at) < 4.0
                }
                Goal::Until(name, on) => sim.is_on(self.game, name) == on,
                Goal::Wait(until) => sim.ticks() >= until,
                Goal::Go(_) | Goal::Exit(_) => false,
            };
        }
        let rests =
            [State::Grounded, State::Swimming].iter().any(|&state| sim.toy_is(self.game, state));
        reached |= matches!(*goal, Goal::Go(at) if rests && sim.toy().distance(at) < 8.0);
        Ok(Some((sim, reached, TICKS_A_MOVE)))
    }
}

impl Goal<'_> {
    fn place(&self) -> Option<Vec2> {
        match *self {
            Self::Go(at) | Self::Touch(_, at) | Self::Exit(at) => Some(at),
            Self::Until(..) | Self::Wait(_) => None,
        }
    }
}
