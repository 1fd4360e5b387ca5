//! An object's custom properties. Each is taken once, so that those left over can be reported.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use tiled::PropertyValue;

pub(super) struct Properties<'a> {
    left: BTreeMap<String, &'a PropertyValue>,
    known: Vec<&'static str>,
}

impl<'a> Properties<'a> {
    pub(super) fn new(all: &'a tiled::Properties) -> Result<Self, String> {
        let left: BTreeMap<_, _> =
            all.iter().map(|(name, value)| (name.trim().to_lowercase(), value)).collect();
        if left.len() < all.len() {
            return Err("two properties have the same name; remove one".into());
        }
        Ok(Self { left, known: Vec::new() })
    }

    fn take(&mut self, name: &'static str) -> Option<&'a PropertyValue> {
        self.known.push(name);
        self.left.remove(name)
    }

    pub(super) fn text(&mut self, name: &'static str) -> Result<String, String> {
        match self.take(name) {
            Some(PropertyValue::StringValue(text)) => Ok(text.trim().into()),
            _ => Err(format!("it needs a string property `{name}`")),
        }
    }

    pub(super) fn flag(&mut self, name: &'static str) -> Result<bool, String> {
        match self.take(name) {
            None => Ok(false),
            Some(&PropertyValue::BoolValue(flag)) => Ok(flag),
            Some(_) => Err(format!("`{name}` must be a bool property")),
        }
    }

    pub(super) fn seconds(&mut self, default: f32) -> Result<f32, String> {
        const RANGE: RangeInclusive<f32> = 0.02..=3600.0;
        let seconds = match self.take("seconds") {
            None => default,
            Some(&PropertyValue::FloatValue(seconds)) => seconds,
            Some(&PropertyValue::IntValue(seconds)) => seconds as f32,
            Some(_) => return Err("`seconds` must be a float property".into()),
        };
        if !RANGE.contains(&seconds) {
            let (least, most) = RANGE.into_inner();
            return Err(format!("`seconds` is {seconds}, and must be from {least} to {most}"));
        }
        Ok(seconds)
    }

    pub(super) fn object(&mut self, name: &'static str) -> Result<Option<u32>, String> {
        self.take(name).map(|value| reference(name, value)).transpose()
    }

    /// The objects named by `to`, `to1`, `to2` and so on, in that order.
    pub(super) fn links(&mut self) -> Result<Vec<u32>, String> {
        self.known.push("to, to1, to2 and so on");
        let rank = |name: &str| match name.strip_prefix("to")? {
            "" => Some(0),
            number => number.parse::<u32>().ok(),
        };
        let mut links: Vec<_> = self.left.extract_if(.., |name, _| rank(name).is_some()).collect();
        links.sort_by_key(|(name, _)| rank(name));
        links.iter().map(|(name, value)| reference(name, value)).collect()
    }

    pub(super) fn finish(self) -> Result<(), String> {
        let Some(name) = self.left.keys().next() else { return Ok(()) };
        let known = if self.known.is_empty() { "none".into() } else { self.known.join(", ") };
        Err(format!("property `{name}` is not read; this class takes {known}"))
    }
}

fn reference(name: &str, value: &PropertyValue) -> Result<u32, String> {
    match *value {
        PropertyValue::ObjectValue(0) => Err(format!("`{name}` is unset; pick an object for it")),
        PropertyValue::ObjectValue(id) => Ok(id),
        _ => Err(format!("`{name}` must be an object property")),
    }
}
