//! The serde form of a tag list.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::TagList;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "TagList", default, deny_unknown_fields)]
struct Stored {
    tags: Vec<String>,
    comments: Pairs,
    redirects: Pairs,
}

/// A map that keeps its order and its repeated keys, since the first spelling and the first redirect count.
#[derive(Default)]
struct Pairs(Vec<(String, String)>);

impl Serialize for Pairs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de> Deserialize<'de> for Pairs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Pairs {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from tag names to text")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}

impl Serialize for TagList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let commented = self.tags.iter().filter(|tag| !tag.comment.is_empty());
        Stored {
            tags: self.tags.iter().map(|tag| tag.name.clone()).collect(),
            comments: Pairs(commented.map(|tag| (tag.name.clone(), tag.comment.clone())).collect()),
            redirects: Pairs(
                self.redirects.iter().map(|each| (each.old.clone(), each.new.clone())).collect(),
            ),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TagList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { tags, comments, redirects } = Stored::deserialize(deserializer)?;
        let mut list = Self::default();
        for name in tags {
            list.tag(name);
        }
        for (name, comment) in comments.0 {
            list.tag_with_comment(name, comment);
        }
        for (old, new) in redirects.0 {
            list.redirect(old, new);
        }
        Ok(list)
    }
}
