//! The classes of object that are only twiddlers, and the properties that link objects.

use gameplay_switches::{
    Chain, Combination, Counter, Delay, Enable, Gate, Link, NetworkBuilder, NodeBuilder, Once,
    Pattern, RESET, Random, Retrigger, Sequence, Timer, Toggle,
};
use gameplay_tags::{Registry, Tag};

use super::properties::Properties;

#[derive(Clone, Debug)]
pub(crate) enum Logic {
    /// Passes on the toy's gain and loss of a tag.
    Listener(String),
    Group,
    Sequence(Sequence),
    Chain(Chain),
    Toggle,
    Once,
    Delay(Delay),
    Timer(Timer),
    Counter(Counter),
    Gate(Gate),
    Enable,
    Random(Random),
    Pattern(Pattern),
    Combination(Combination),
}

impl Logic {
    pub(super) const CLASSES: &str = "Listener, Group, Sequence, Chain, Toggle, Once, Delay, Timer, Counter, Gate, \
        Enable, Random, Pattern or Combination";

    /// `None` if the class is not one of these.
    pub(super) fn read(class: &str, properties: &mut Properties) -> Result<Option<Self>, String> {
        let seed = |properties: &mut Properties| {
            properties.number("seed", 0.0, 0.0..=1e6).map(|seed| seed as u64)
        };
        Ok(Some(match class {
            "listener" => Self::Listener(properties.required_text("tag")?),
            "group" => Self::Group,
            "sequence" => {
                let modes = [
                    ("stop", Sequence::Stop),
                    ("loop", Sequence::Loop),
                    ("pingpong", Sequence::PingPong),
                ];
                Self::Sequence(properties.choice("mode", &modes)?)
            }
            "chain" => {
                let modes = [
                    ("ignore", Retrigger::Ignore),
                    ("restart", Retrigger::Restart),
                    ("overlap", Retrigger::Overlap),
                ];
                let chain = Chain::every(properties.seconds(0.5)?)
                    .retrigger(properties.choice("mode", &modes)?);
                Self::Chain(if properties.flag("shuffled")? {
                    chain.shuffled(seed(properties)?)
                } else {
                    chain
                })
            }
            "toggle" => Self::Toggle,
            "once" => Self::Once,
            "delay" => Self::Delay(Delay::by(properties.seconds(1.0)?)),
            "timer" => {
                let timer = Timer::every(properties.seconds(1.0)?);
                Self::Timer(if properties.flag("alternating")? {
                    timer.alternating()
                } else {
                    timer
                })
            }
            "counter" => {
                Self::Counter(Counter::to(properties.number("count", 2.0, 1.0..=1000.0)? as u32))
            }
            "gate" => {
                Self::Gate(properties.choice(
                    "mode",
                    &[("all", Gate::All), ("any", Gate::Any), ("none", Gate::None)],
                )?)
            }
            "enable" => Self::Enable,
            "random" => Self::Random(Random::pick(seed(properties)?)),
            "pattern" => Self::Pattern(Pattern::parse(&properties.required_text("pattern")?)),
            "combination" => {
                let in_order =
                    properties.choice("mode", &[("inorder", true), ("anyorder", false)])?;
                let combination =
                    if in_order { Combination::in_order() } else { Combination::any_order() };
                Self::Combination(combination.within(properties.seconds(3600.0)?))
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn declare<'a>(
        &self,
        name: String,
        network: &'a mut NetworkBuilder<Tag>,
        registry: &Registry,
    ) -> Result<&'a mut NodeBuilder, String> {
        Ok(match self.clone() {
            Self::Listener(tag) => {
                network.listener(name, registry.tag(&tag).map_err(|error| error.to_string())?)
            }
            Self::Group => network.group(name),
            Self::Sequence(sequence) => network.add(name, sequence),
            Self::Chain(chain) => network.add(name, chain),
            Self::Toggle => network.add(name, Toggle),
            Self::Once => network.add(name, Once),
            Self::Delay(delay) => network.add(name, delay),
            Self::Timer(timer) => network.add(name, timer),
            Self::Counter(counter) => network.add(name, counter),
            Self::Gate(gate) => network.add(name, gate),
            Self::Enable => network.add(name, Enable),
            Self::Random(random) => network.add(name, random),
            Self::Pattern(pattern) => network.add(name, pattern),
            Self::Combination(combination) => network.add(name, combination),
        })
    }
}

type Connect = fn(&mut NodeBuilder, Link) -> &mut NodeBuilder;

/// The one word whose link ends at the object that has it.
const FROM: &str = "from";

/// The words that link properties start with, and how each is wired.
const WORDS: [(&str, Connect); 10] = [
    ("to", |node, link| node.to([link])),
    ("on", |node, link| node.to([link.only_on()])),
    ("off", |node, link| node.to([link.only_on().inverted()])),
    ("not", |node, link| node.to([link.inverted()])),
    ("stop", |node, link| node.to([link.port(Chain::STOP)])),
    ("reset", |node, link| node.to([link.port(RESET)])),
    ("enable", |node, link| node.to([link.port(Enable::ENABLE)])),
    ("done", |node, link| node.on(Chain::DONE, [link])),
    ("failed", |node, link| node.on(Combination::FAILED, [link.inverted()])),
    (FROM, |node, link| node.inputs([link])),
];

/// How one object joins the room's switch network.
#[derive(Debug)]
pub(super) struct Wires {
    /// Each link's word, the way to wire it, and the id of the other object.
    pub(super) links: Vec<(&'static str, Connect, u32)>,
    pub(super) starts_on: bool,
    pub(super) persistent: bool,
}

impl Wires {
    pub(super) fn read(properties: &mut Properties) -> Result<Self, String> {
        let mut links = Vec::new();
        for (word, connect) in WORDS {
            links.extend(properties.links(word)?.into_iter().map(|id| (word, connect, id)));
        }
        Ok(Self {
            links,
            starts_on: properties.flag("starts_on")?,
            persistent: properties.flag("persistent")?,
        })
    }

    /// The ids of the objects that this one, whose id is given, makes the targets of links.
    pub(super) fn targets(&self, own: u32) -> impl Iterator<Item = u32> {
        self.links.iter().map(move |&(word, _, other)| if word == FROM { own } else { other })
    }
}
