//! The tin wasp: it sleeps until switched on, patrols its path, and stops to fire at a toy in sight.

use gameplay_actor_pool::Pool;
use gameplay_utility_ai::{
    Action, Behaviour, BehaviourError, Brain, Curve, Event, Moment, Performs, Run, Senses, Status,
    Time,
};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::components::FacesLeft;
use super::shots::Shot;
use super::{Cue, Error, STEP, Stage, Tick};
use crate::geometry::Rect;
use crate::level::{Grid, Kind};

const PATROL_SPEED: f32 = 30.0;
const SHOT_SPEED: f32 = 75.0;
/// The warning that the player gets.
const AIMING: Time = Time::from_millis(500);

/// What a wasp can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Act {
    /// Hang still, while its switch is off.
    Sleep,
    /// Fly round its path.
    Patrol,
    /// Stop, take aim and shoot.
    Fire,
}

#[derive(Debug, PartialEq, Hash)]
pub(crate) enum Sense {
    Awake,
    /// Infinite while the toy is out of sight.
    ToyDistance,
}

pub(crate) fn wasp_behaviour() -> Result<Behaviour<Act, Sense>, BehaviourError> {
    let awake = |act| Action::new(act).consider(Sense::Awake, 0.0..=1.0, Curve::linear());
    let fire = awake(Act::Fire).consider(Sense::ToyDistance, 170.0..=80.0, Curve::linear());
    Behaviour::builder()
        .action(Action::new(Act::Sleep).weight(0.05))
        .action(awake(Act::Patrol).weight(0.3))
        .action(fire.cooldown(0.9))
        .build()
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Wasp {
    /// The point of its path that it flies towards.
    waypoint: u32,
}

/// All that one wasp senses and acts on.
struct Agent<'a> {
    wasp: &'a mut Wasp,
    body: &'a mut Rect,
    faces_left: &'a mut FacesLeft,
    shots: &'a mut Pool<Shot>,
    path: &'a [Vec2],
    grid: &'a Grid,
    awake: bool,
    toy: Option<Vec2>,
    fired: bool,
}

impl Senses<Act, Sense> for Agent<'_> {
    fn read(&self, sense: &Sense, _: &Moment<Act>) -> f32 {
        let eye = self.body.centre();
        match sense {
            Sense::Awake => self.awake.into(),
            Sense::ToyDistance => {
                let seen = self.toy.filter(|&toy| self.grid.sees(eye, toy));
                seen.map_or(f32::INFINITY, |toy| toy.distance(eye))
            }
        }
    }
}

impl Performs<Act> for Agent<'_> {
    fn tick(&mut self, run: Run<Act>, dt: Time) -> Status {
        match run.action {
            Act::Sleep => Status::Running,
            Act::Patrol => self.patrol(dt),
            Act::Fire => self.fire(run.age),
        }
    }
}

impl Agent<'_> {
    fn patrol(&mut self, dt: Time) -> Status {
        if let Some(&goal) = self.path.get(self.wasp.waypoint as usize) {
            let way = goal - self.body.centre();
            self.body.min += way.clamp_length_max(PATROL_SPEED * dt.as_secs_f32());
            self.faces_left.0 = way.x < 0.0;
            if way.length() < 1.0 {
                self.wasp.waypoint = (self.wasp.waypoint + 1) % self.path.len() as u32;
            }
        }
        Status::Running
    }

    fn fire(&mut self, age: Time) -> Status {
        let Some(toy) = self.toy else { return Status::Failed };
        let position = self.body.centre();
        self.faces_left.0 = toy.x < position.x;
        if age < AIMING {
            return Status::Running;
        }
        let velocity = (toy - position).normalize_or(Vec2::Y) * SHOT_SPEED;
        self.fired = self.shots.acquire(|shot| *shot = Shot { position, velocity }).is_ok();
        if self.fired { Status::Finished } else { Status::Failed }
    }
}

impl Stage {
    pub(super) fn run_wasps(&mut self, tick: &mut Tick) -> Result<(), Error> {
        let toy = self.toy_in_play(tick.game)?.map(Rect::centre);
        for actor in self.actors.with::<Wasp>() {
            let object = self.object(tick.room, actor)?;
            let Kind::Wasp { path } = &object.kind else { return Err(Error::Damaged) };
            let (wasp, body, faces_left, brain) = self
                .actors
                .query_one_mut::<(&mut Wasp, &mut Rect, &mut FacesLeft, &mut Brain<Act>)>(actor)
                .map_err(|_| Error::Damaged)?;
            let awake = self.tags.has(actor, tick.game.names.on);
            let (shots, grid) = (&mut self.shots, &tick.room.map.grid);
            let mut agent =
                Agent { wasp, body, faces_left, shots, path, grid, awake, toy, fired: false };
            brain.advance(&tick.game.wasp, STEP, &mut agent)?;

            if agent.fired {
                tick.cues.push(Cue::Fired(object.name.clone()));
            }
            while let Some(event) = brain.next_event()? {
                if let Event::Entered { action, .. } = event {
                    tick.cues.push(Cue::Chose(object.name.clone(), action));
                }
            }
        }
        Ok(())
    }
}
