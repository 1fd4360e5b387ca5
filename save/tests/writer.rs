//! The background writer, on a provider whose writes the test lets through one by one.

mod common;

use std::iter;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use common::*;
use gameplay_save::{
    Files, Label, Memory, Progress, Provider, ProviderError, Saves, Schema, SlotError, Ticket,
    Writer,
};

type Verdict = fn() -> Result<(), ProviderError>;
const PASS: Verdict = || Ok(());
const FAIL: Verdict = || Err("disk full".into());

struct Gated {
    memory: Memory,
    started: Sender<String>,
    verdicts: Receiver<Verdict>,
}

impl Provider for Gated {
    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>, ProviderError> {
        self.memory.read(name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), ProviderError> {
        if let Some(slot) = name.strip_suffix(".save") {
            self.started.send(slot.into())?;
            self.verdicts.recv_timeout(Duration::from_secs(20))?()?;
        }
        self.memory.write(name, bytes)
    }

    fn remove(&mut self, name: &str) -> Result<(), ProviderError> {
        self.memory.remove(name)
    }

    fn list(&mut self) -> Result<Vec<String>, ProviderError> {
        self.memory.list()
    }
}

fn gated() -> (Writer<Gated>, Receiver<String>, Sender<Verdict>) {
    let ((started, starts), (gate, verdicts)) = (channel(), channel());
    let saves = Saves::new(Gated { memory: Memory::new(), started, verdicts });
    (Writer::new(saves, &toy()).unwrap(), starts, gate)
}

fn outcomes(writer: &mut Writer<Gated>) -> Vec<(Ticket, bool)> {
    iter::from_fn(|| writer.next_outcome()).map(|done| (done.ticket, done.result.is_ok())).collect()
}

#[test]
fn waiting_writes_to_a_slot_become_one_and_each_gets_its_result() {
    for (verdict, passes, last) in [(PASS, true, 4), (FAIL, false, 0)] {
        let (mut writer, starts, gate) = gated();
        let first = writer.save("a", &with_keys(&[0])).unwrap();
        assert_eq!(starts.recv().unwrap(), "a");
        let [a1, b, a2, a3] = [("a", 1), ("b", 2), ("A", 3), ("a", 4)]
            .map(|(slot, key)| writer.save(slot, &with_keys(&[key])).unwrap());
        assert!(writer.next_outcome().is_none());

        [PASS, verdict, PASS].into_iter().for_each(|verdict| gate.send(verdict).unwrap());
        assert_eq!(writer.flush().is_ok(), passes);
        assert_eq!(starts.try_iter().collect::<Vec<_>>(), ["a", "b"]);
        let expected = [(first, true), (a1, passes), (a2, passes), (a3, passes), (b, true)];
        assert_eq!(outcomes(&mut writer), expected);
        assert_eq!(writer.saves().load(&toy(), "a").unwrap().progress, with_keys(&[last]));
    }
}

#[test]
fn flush_reports_a_failure_unless_a_later_write_mended_it() {
    let (mut writer, _starts, gate) = gated();
    for (second, expected) in [("b", Err("slot `a`: disk full".into())), ("a", Ok(()))] {
        for (slot, verdict, passes) in [("a", FAIL, false), (second, PASS, true)] {
            gate.send(verdict).unwrap();
            let ticket = writer.save(slot, &with_keys(&[1])).unwrap();
            drop(writer.saves());
            assert_eq!(outcomes(&mut writer), [(ticket, passes)]);
        }
        assert_eq!(writer.flush().map_err(|error| error.to_string()), expected);
    }
}

#[test]
fn a_panic_is_a_failure_and_the_writer_goes_on() {
    let (mut writer, _starts, gate) = gated();
    gate.send(|| panic!("a faulty provider")).unwrap();
    writer.save("a", &with_keys(&[1])).unwrap();
    assert!(writer.flush().unwrap_err().to_string().contains("panicked"));
    gate.send(PASS).unwrap();
    writer.save("a", &with_keys(&[2])).unwrap();
    writer.flush().unwrap();
}

#[test]
fn bad_requests_are_refused_at_once() {
    let (mut writer, _starts, _gate) = gated();
    let foreign = Progress::new(&Schema::builder("other").build().unwrap());
    assert!(matches!(writer.save("../a", &with_keys(&[])), Err(SlotError::BadName { .. })));
    assert!(matches!(writer.save("a", &foreign), Err(SlotError::Encode(_))));
    writer.flush().unwrap();
    assert_eq!(outcomes(&mut writer), []);
}

#[test]
fn a_waiting_write_cannot_bring_back_a_deleted_slot() {
    let (mut writer, starts, gate) = gated();
    writer.save("a", &with_keys(&[1])).unwrap();
    starts.recv().unwrap();
    writer.save("b", &with_keys(&[2])).unwrap();
    thread::spawn(move || (0..2).for_each(|_| gate.send(PASS).unwrap()));
    writer.saves().delete("b").unwrap();
    writer.flush().unwrap();
    assert_eq!(writer.saves().list(&toy()).unwrap().len(), 1);
}

#[test]
fn dropping_finishes_every_write() {
    let home = tempfile::tempdir().unwrap();
    let mut saves = Saves::new(Files::new(&home));
    let mut writer = Writer::new(saves.clone(), &toy()).unwrap();
    for key in 0..10 {
        writer.save_labelled(&format!("s{key}"), &with_keys(&[key]), &Label::now("Attic")).unwrap();
    }
    drop(writer);
    assert_eq!(saves.load(&toy(), "s9").unwrap().progress, with_keys(&[9]));
    let slots = saves.list(&toy()).unwrap();
    assert_eq!(slots.iter().map(|slot| &*slot.label.summary).collect::<Vec<_>>(), ["Attic"; 10]);
}
