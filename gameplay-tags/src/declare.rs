/// Declares the tags that code uses, as a struct with one [`Tag`](crate::Tag) field each, so that a typo is
/// a compile error. Doc comments become the tags' comments.
///
/// The struct gets `list()`, to build a registry from or to merge with lists from files, and
/// `resolve(&registry)`, which looks each name up once.
///
/// ```
/// gameplay_tags::tags! {
///     pub struct Names {
///         /// Cannot act.
///         stunned: "Status.Stunned",
///         status: "Status",
///     }
/// }
///
/// let registry = Names::list().tag("Status.FromAMod").build()?;
/// let names = Names::resolve(&registry)?;
/// assert!(names.stunned.is_under(names.status));
/// assert_eq!(registry.comment(names.stunned), "Cannot act.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[macro_export]
macro_rules! tags {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[doc = $comment:literal])* $field:ident: $tag:literal),* $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility struct $name {
            $(
                #[doc = concat!("`", $tag, "`.")]
                $(#[doc = $comment])*
                $visibility $field: $crate::Tag,
            )*
        }

        impl $name {
            /// These tags, to build a registry from or to merge with other lists.
            #[allow(dead_code, reason = "the tags may all come from files")]
            $visibility fn list() -> $crate::TagList {
                let mut list = $crate::Registry::builder();
                $(list.tag_with_comment($tag, concat!($($comment),*).trim());)*
                list
            }

            /// Looks up each tag, following redirects.
            $visibility fn resolve(
                registry: &$crate::Registry,
            ) -> ::core::result::Result<Self, $crate::UnknownTag> {
                ::core::result::Result::Ok(Self { $($field: registry.tag($tag)?),* })
            }
        }
    };
}
