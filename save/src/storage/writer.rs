//! Writing off the game's thread.

use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::DerefMut;
use core::panic::AssertUnwindSafe;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::{io, panic};

use super::names::SlotName;
use super::saves::failed;
use crate::{Label, Progress, Provider, Saves, Schema, SlotError};

/// Saves on a thread of its own, so that the game never waits for the disk.
///
/// A write that is still waiting is replaced by a later one to the same slot, and both get that write's
/// result. Dropping the writer waits for every write, but only [`flush`](Self::flush) can tell you of a failure.
///
/// ```
/// use gameplay_save::{Memory, Progress, Saves, Schema, Writer};
///
/// let schema = Schema::builder("my-game").flag("met_owl").build()?;
/// let mut writer = Writer::new(Saves::new(Memory::new()), &schema)?;
/// writer.save("main", &Progress::new(&schema))?;
///
/// // Each frame:
/// while let Some(outcome) = writer.next_outcome() {
///     if let Err(error) = outcome.result {
///         eprintln!("Not saved: {error}");
///     }
/// }
///
/// // Before the game quits:
/// writer.flush()?;
/// assert_eq!(writer.saves().list(&schema)?[0].name, "main");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer<P> {
    shared: Arc<Shared<P>>,
    thread: Option<JoinHandle<()>>,
    requests: u64,
}

/// Tells one request to a [`Writer`] from its others. Later ones are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket(u64);

/// How a request to a [`Writer`] ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// What the request returned.
    pub ticket: Ticket,
    /// The slot, in lower case.
    pub slot: String,
    /// `Ok` once this progress, or a later request's, is in the slot and will last.
    pub result: Result<(), Arc<SlotError>>,
}

#[derive(Debug)]
struct Shared<P> {
    schema: Schema,
    saves: Mutex<Saves<P>>,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Queue {
    /// At most one for each slot.
    waiting: VecDeque<Job>,
    writing: bool,
    closing: bool,
    outcomes: VecDeque<Outcome>,
    /// The slots whose latest write failed, since the last flush.
    unsaved: Vec<(SlotName, Arc<SlotError>)>,
}

#[derive(Debug)]
struct Job {
    slot: SlotName,
    file: Vec<u8>,
    tickets: Vec<Ticket>,
}

impl<P: Provider + Send + 'static> Writer<P> {
    /// Starts the thread. It fails on a platform that has none.
    pub fn new(saves: Saves<P>, schema: &Schema) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            schema: schema.clone(),
            saves: Mutex::new(saves),
            queue: Mutex::default(),
            changed: Condvar::new(),
        });
        let worker = Arc::clone(&shared);
        let thread = thread::Builder::new().name("save".into()).spawn(move || worker.work())?;
        Ok(Self { shared, thread: Some(thread), requests: 0 })
    }

    /// Asks for a [`Saves::save`] of the progress as it is now. A bad name or another schema's progress is
    /// refused at once. Any other request gets exactly one [`Outcome`].
    pub fn save(&mut self, slot: &str, progress: &Progress) -> Result<Ticket, SlotError> {
        self.save_labelled(slot, progress, &Label::now(""))
    }

    /// The same, with a label for a menu.
    pub fn save_labelled(
        &mut self,
        slot: &str,
        progress: &Progress,
        label: &Label,
    ) -> Result<Ticket, SlotError> {
        let slot = SlotName::new(slot)?;
        let file = progress.encode_labelled(&self.shared.schema, label)?;
        self.requests += 1;
        let ticket = Ticket(self.requests);
        let waiting = &mut lock(&self.shared.queue).waiting;
        match waiting.iter_mut().find(|job| job.slot == slot) {
            Some(job) => {
                job.file = file;
                job.tickets.push(ticket);
            }
            None => waiting.push_back(Job { slot, file, tickets: [ticket].into() }),
        }
        self.shared.changed.notify_all();
        Ok(ticket)
    }

    /// The next request that has ended, without waiting. Outcomes are kept until they are taken, and those of
    /// one slot come in the order asked.
    pub fn next_outcome(&mut self) -> Option<Outcome> {
        lock(&self.shared.queue).outcomes.pop_front()
    }

    /// Waits for every request. It fails if, since the last flush, any slot's latest write failed, even
    /// if that outcome has been taken. It takes no outcomes.
    pub fn flush(&mut self) -> Result<(), Arc<SlotError>> {
        self.shared.idle().unsaved.drain(..).next().map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Waits for every request, and lends the slots, to load, list, copy or delete. So no waiting write can
    /// bring back a slot that you delete.
    pub fn saves(&mut self) -> impl DerefMut<Target = Saves<P>> {
        drop(self.shared.idle());
        lock(&self.shared.saves)
    }
}

impl<P> Drop for Writer<P> {
    fn drop(&mut self) {
        lock(&self.shared.queue).closing = true;
        self.shared.changed.notify_all();
        _ = self.thread.take().map(JoinHandle::join);
    }
}

impl<P: Provider> Shared<P> {
    fn work(&self) {
        while let Some(Job { slot, file, tickets }) = self.next_job() {
            // A panic must end as an outcome, or a flush would wait for ever.
            let write = AssertUnwindSafe(|| lock(&self.saves).store(&self.schema, &slot, &file));
            let result = panic::catch_unwind(write)
                .unwrap_or_else(|_| {
                    Err(failed(&slot, "the provider or a migration step panicked".into()))
                })
                .map_err(Arc::new);

            let mut queue = lock(&self.queue);
            queue.outcomes.extend(tickets.into_iter().map(|ticket| Outcome {
                ticket,
                slot: slot.as_str().into(),
                result: result.clone(),
            }));
            queue.unsaved.retain(|(unsaved, _)| *unsaved != slot);
            queue.unsaved.extend(result.err().map(|error| (slot, error)));
            queue.writing = false;
            self.changed.notify_all();
        }
    }

    /// `None` once the writer is dropped and nothing waits.
    fn next_job(&self) -> Option<Job> {
        let mut queue = self.wait_until(|queue| queue.closing || !queue.waiting.is_empty());
        queue.waiting.pop_front().inspect(|_| queue.writing = true)
    }

    fn idle(&self) -> MutexGuard<'_, Queue> {
        self.wait_until(|queue| queue.waiting.is_empty() && !queue.writing)
    }

    fn wait_until(&self, ready: impl Fn(&Queue) -> bool) -> MutexGuard<'_, Queue> {
        let queue = self.changed.wait_while(lock(&self.queue), |queue| !ready(queue));
        queue.unwrap_or_else(PoisonError::into_inner)
    }
}

/// Slots survive being cut off at any step, so a panic leaves nothing to guard against.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
