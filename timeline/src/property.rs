use alloc::borrow::Cow;
use core::fmt;
use core::marker::PhantomData;

use crate::Tweenable;
use crate::kind::Kind;

/// Names something of type `V` that timelines animate on a target.
///
/// ```
/// # use gameplay_timeline::Property;
/// const TINT: Property<[f32; 4]> = Property::new("tint");
/// ```
pub struct Property<V> {
    name: &'static str,
    value: PhantomData<fn() -> V>,
}

impl<V> Property<V> {
    /// The property of this name. Letter case matters, and a name should be used with one type.
    pub const fn new(name: &'static str) -> Self {
        Self { name, value: PhantomData }
    }

    /// The name that it was given.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

impl<V: Tweenable> Property<V> {
    pub(crate) fn id(self) -> PropertyId {
        PropertyId { kind: Kind::of::<V>(), name: Cow::Borrowed(self.name) }
    }
}

impl<V> Clone for Property<V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Property<V> {}

impl<V> fmt::Debug for Property<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Property").field(&self.name).finish()
    }
}

/// A property with its type erased.
#[derive(Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct PropertyId {
    pub(crate) kind: Kind,
    pub(crate) name: Cow<'static, str>,
}

gameplay_base::reusing_clone!(PropertyId { kind, name });
