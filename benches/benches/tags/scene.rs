//! Registries, actors and queries to measure on.

use fastrand::Rng;
use gameplay_tags::{ActorTags, Expr, Query, Registry, Tag, TagSet};

const TAGS_AN_ACTOR: usize = 8;

/// All of two tags, any of three and none of two.
pub(crate) struct Shape {
    pub(crate) all: Vec<Tag>,
    pub(crate) any: Vec<Tag>,
    pub(crate) none: Vec<Tag>,
}

impl Shape {
    pub(crate) fn query(&self) -> Query {
        let [all, any, none] = [&self.all, &self.any, &self.none].map(|tags| tags.iter().copied());
        Query::new(Expr::all(all) & Expr::any(any) & Expr::none(none)).unwrap()
    }
}

pub(crate) struct Scene {
    pub(crate) registry: Registry,
    /// The explicit tags of each actor.
    pub(crate) actors: Vec<Vec<Tag>>,
}

impl Scene {
    /// 248 tags: 8 families of 5 groups of 5 leaves.
    pub(crate) fn small(actors: usize) -> Self {
        let names = (0..200).map(|n| format!("F{}.G{}.L{}", n / 25, n / 5 % 5, n % 5));
        Self::new(Registry::new(names).unwrap(), actors)
    }

    /// `tags` tags up to ten deep. Each picks a random earlier one as its parent, in one of 8 families.
    pub(crate) fn large(tags: usize, actors: usize) -> Self {
        let mut rng = Rng::with_seed(1);
        let mut families: Vec<_> = (0..8).map(|n| vec![format!("F{n}")]).collect();
        for n in 8..tags {
            let family = &mut families[n % 8];
            let parent = std::iter::repeat_with(|| &family[rng.usize(..family.len())])
                .find(|name| name.split('.').count() < 10)
                .unwrap();
            family.push(format!("{parent}.T{n}"));
        }
        Self::new(Registry::new(families.concat()).unwrap(), actors)
    }

    fn new(registry: Registry, actors: usize) -> Self {
        let mut rng = Rng::with_seed(2);
        let all: Vec<_> = registry.iter().collect();
        let pick = |_| {
            let mut tags = Vec::new();
            while tags.len() < TAGS_AN_ACTOR {
                tags.extend(Some(all[rng.usize(..all.len())]).filter(|tag| !tags.contains(tag)));
            }
            tags
        };
        Self { actors: (0..actors).map(pick).collect(), registry }
    }

    pub(crate) fn tag(&self, name: &str) -> Tag {
        self.registry.tag(name).unwrap()
    }

    /// The child of a family with the most tags under it.
    fn largest_group(&self, family: &str) -> Tag {
        let groups = self.registry.children(self.tag(family));
        groups.max_by_key(|&group| self.registry.subtree(group).count()).unwrap()
    }

    pub(crate) fn last_leaf(&self, family: &str) -> Tag {
        self.registry.subtree(self.tag(family)).last().unwrap()
    }

    /// A query on families and their groups.
    pub(crate) fn branches(&self) -> Shape {
        Shape {
            all: vec![self.tag("F0"), self.tag("F3")],
            any: vec![self.tag("F1"), self.tag("F5"), self.largest_group("F6")],
            none: vec![self.largest_group("F2"), self.small_group("F7")],
        }
    }

    /// A child of a family with about a fifth of its tags under it.
    fn small_group(&self, family: &str) -> Tag {
        let size = |tag| self.registry.subtree(tag).count();
        let fifth = size(self.tag(family)) / 5;
        self.registry
            .children(self.tag(family))
            .min_by_key(|&group| size(group).abs_diff(fifth))
            .unwrap()
    }

    /// A query on tags of every depth.
    pub(crate) fn mixed(&self) -> Shape {
        Shape {
            all: vec![self.tag("F0"), self.tag("F3")],
            any: vec![self.tag("F1"), self.largest_group("F5"), self.last_leaf("F6")],
            none: vec![self.small_group("F2"), self.last_leaf("F7")],
        }
    }

    pub(crate) fn sets(&self) -> Vec<TagSet> {
        let set =
            |tags: &Vec<Tag>| TagSet::from_tags(&self.registry, tags.iter().copied()).unwrap();
        self.actors.iter().map(set).collect()
    }

    pub(crate) fn fill(&self, mut tags: ActorTags<u32>) -> ActorTags<u32> {
        for (held, actor) in self.actors.iter().zip(0..) {
            held.iter().for_each(|&tag| tags.add(&self.registry, actor, tag).unwrap());
        }
        tags
    }

    /// The id of a tag, then those of its ancestors.
    pub(crate) fn lineage(&self, tag: Tag) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(tag), |&tag| self.registry.parent(tag)).map(Tag::id)
    }

    /// For each actor, the ids of its tags and of their ancestors, once each.
    pub(crate) fn implied(&self) -> impl Iterator<Item = Vec<u32>> {
        self.actors.iter().map(|tags| {
            let mut ids: Vec<_> = tags.iter().flat_map(|&tag| self.lineage(tag)).collect();
            ids.sort_unstable();
            ids.dedup();
            ids
        })
    }
}
