//! Flags and banks that the compiler checks.

use core::fmt;
use core::marker::PhantomData;

use crate::Flag;

/// Declares named flags as an enum, so that a misspelt one does not compile. Saves know each by its string.
///
/// ```
/// use gameplay_save::{Progress, Schema, flags};
///
/// flags! {
///     pub enum Story { MetOwl = "met_owl", SawEnding = "saw_ending" }
/// }
///
/// let schema = Schema::builder("my-game").flags(Story::ALL).build()?;
/// let mut progress = Progress::new(&schema);
/// progress.set(&schema, Story::MetOwl)?;
/// assert_eq!(progress.percent(&schema, Story::ALL)?, 50.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[macro_export]
macro_rules! flags {
    ($(#[$meta:meta])* $vis:vis enum $type:ident { $($(#[$doc:meta])* $flag:ident = $name:literal),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $type {
            $($(#[$doc])* $flag,)*
        }

        impl $type {
            /// Every flag, in the order declared.
            $vis const ALL: [Self; [$($name),*].len()] = [$(Self::$flag),*];
        }

        impl ::core::convert::AsRef<str> for $type {
            fn as_ref(&self) -> &str {
                [$($name),*][*self as usize]
            }
        }

        impl ::core::convert::From<$type> for $crate::Flag<'_> {
            fn from(flag: $type) -> Self {
                [$($name),*][flag as usize].into()
            }
        }
    };
}

/// Names a bank whose ids are of your own type, so that another bank's id does not compile.
///
/// ```compile_fail,E0308
/// # use gameplay_save::Bank;
/// struct ChestId(u32);
/// struct DoorId(u32);
/// # impl From<ChestId> for u32 { fn from(id: ChestId) -> u32 { id.0 } }
/// const CHESTS: Bank<ChestId> = Bank::new("chests");
///
/// CHESTS.at(ChestId(7));
/// CHESTS.at(DoorId(7));
/// ```
pub struct Bank<Id = u32> {
    name: &'static str,
    id: PhantomData<fn(Id)>,
}

impl<Id: Into<u32>> Bank<Id> {
    /// The bank of this name. It stands for that name wherever a call takes one.
    pub const fn new(name: &'static str) -> Self {
        Self { name, id: PhantomData }
    }

    /// One of its flags.
    pub fn at(self, id: Id) -> Flag<'static> {
        (self.name, id.into()).into()
    }
}

impl<Id> AsRef<str> for Bank<Id> {
    fn as_ref(&self) -> &str {
        self.name
    }
}

impl<Id> Clone for Bank<Id> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Id> Copy for Bank<Id> {}

impl<Id> fmt::Debug for Bank<Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Bank").field(&self.name).finish()
    }
}
