//! Why a decision went as it did.

mod explanation;
mod log;
mod print;
mod record;

use gameplay_base::WrongDefinition;

pub use explanation::{Appraisal, Explanation, Factor, Gate, Origin};
pub use log::DecisionLog;
use record::Record;

use crate::behaviour::Reads;
use crate::decide::Situation;
use crate::{Behaviour, Brain, Senses, Verdict};

impl<A: Copy + PartialEq, I: Clone> Behaviour<A, I> {
    /// What [`choose`](Self::choose) decides from these inputs, and why.
    pub fn explain(&self, read: impl Fn(&I) -> f32) -> Explanation<A, I> {
        let (mut record, mut situation) = (Record::new(), Situation::blank());
        let decision = self.decide(&Reads(read), &mut situation, &mut record);
        record.explain(self, &situation.moment, decision)
    }
}

impl<A: Copy + PartialEq, T: Copy + PartialEq> Brain<A, T> {
    /// What the brain would decide if it thought now, and why. No time passes, no action ticks and nothing
    /// changes, not even the next random pick. The scores are shown even while an action is committed.
    ///
    /// # Errors
    /// If the brain was made for another behaviour.
    pub fn explain<I: Clone>(
        &self,
        behaviour: &Behaviour<A, I>,
        agent: &impl Senses<A, I, T>,
    ) -> Result<Explanation<A, I, T>, WrongDefinition> {
        self.require(behaviour)?;
        let (mut record, mut rng) = (Record::new(), self.rng);
        let mut situation = self.situation(&mut rng);
        let mut decision = behaviour.decide(agent, &mut situation, &mut record);
        // A commitment does not outlast its target.
        let held = situation.incumbent.filter(|held| {
            held.target.is_none_or(|target| agent.is_candidate(held.action, target))
        });
        if held.is_some() && self.is_committed(behaviour) {
            decision = (held, Verdict::Committed);
        }
        Ok(record.explain(behaviour, &situation.moment, decision))
    }
}
