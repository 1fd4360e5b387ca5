//! What a player must do at each position of a timeline. Between cues, a playback needs no attention.
//!
//! Cues are asked for by position alone, so a playback's progress is one number, and a player knows
//! nothing of how blocks are laid out.

use alloc::vec::Vec;

use gameplay_base::Time;

use crate::block::Contents;
use crate::property::PropertyId;
use crate::tween::Tween;

pub(crate) enum Cue<'a, E> {
    Begin(&'a Tween),
    /// A tween of this property reaches its end, though another may have taken over since it began.
    End(&'a PropertyId),
    Call(&'a E),
}

/// A cue, by its place among the contents' tweens or calls.
#[derive(Clone, Copy, Debug)]
enum Entry {
    Begin(usize),
    End(usize),
    Call(usize),
}

/// The cues of some contents, in order of position.
#[derive(Debug)]
pub(crate) struct CueSheet(Vec<(Time, Entry)>);

impl CueSheet {
    pub(crate) fn new<E>(Contents { tweens, calls }: &Contents<E>) -> Self {
        let tweens = tweens.iter().enumerate().flat_map(|(index, tween)| {
            [(tween.start, Entry::Begin(index)), (tween.end(), Entry::End(index))]
        });
        let calls = calls.iter().enumerate().map(|(index, (at, _))| (*at, Entry::Call(index)));
        let mut entries: Vec<_> = tweens.chain(calls).collect();
        entries.sort_by_key(|&(at, _)| at);
        Self(entries)
    }

    /// The position of the first cue that is not before `position`.
    #[inline]
    pub(crate) fn first_from(&self, position: Time) -> Option<Time> {
        self.onwards(position).first().map(|&(at, _)| at)
    }

    /// Visits the cues at `position`, and returns the position of the next.
    pub(crate) fn visit<E>(
        &self,
        contents: &Contents<E>,
        position: Time,
        mut visit: impl FnMut(Cue<'_, E>),
    ) -> Option<Time> {
        for &(at, entry) in self.onwards(position) {
            if at > position {
                return Some(at);
            }
            visit(match entry {
                Entry::Begin(index) => Cue::Begin(&contents.tweens[index]),
                Entry::End(index) => Cue::End(&contents.tweens[index].property),
                Entry::Call(index) => Cue::Call(&contents.calls[index].1),
            });
        }
        None
    }

    #[inline]
    fn onwards(&self, position: Time) -> &[(Time, Entry)] {
        &self.0[self.0.partition_point(|&(at, _)| at < position)..]
    }
}
