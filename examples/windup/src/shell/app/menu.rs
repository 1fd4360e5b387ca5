//! The pages of the menus, and a cursor on one.

use gameplay_input::Action;
use windup::Button;

use crate::shell::keys::{Command, PAD_BINDING};
use crate::shell::store::SLOTS;

/// How many of each button's bindings the controls page shows.
pub(super) const COLUMNS: u32 = PAD_BINDING + cfg!(feature = "gamepad") as u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Page {
    Title,
    Pause,
    Controls,
    /// Asks before deleting this slot.
    Erase(usize),
    /// Asks before leaving a game that could not be saved.
    Unsaved(Exit),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Exit {
    StartOver,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item {
    Slot(usize),
    Erase(usize),
    Controls,
    Bind(Button),
    ResetKeys,
    Crt,
    Back,
    Leave(Exit),
    LeaveUnsaved(Exit),
}

#[derive(Debug)]
pub(super) struct Menu {
    pub(super) page: Page,
    pub(super) items: Vec<Item>,
    pub(super) row: usize,
    pub(super) column: u32,
    /// The next key goes to the binding under the cursor.
    pub(super) awaits_key: bool,
    /// What came of the last choice.
    pub(super) message: Option<String>,
}

impl Menu {
    /// The cursor starts on the first item, which on a page that asks is the harmless one.
    pub(super) fn new(page: Page) -> Self {
        use Item::*;
        let mut items: Vec<_> = match page {
            Page::Title => (0..SLOTS).map(Slot).chain([Controls, Crt]).collect(),
            Page::Pause => vec![Back, Controls, Crt, Leave(Exit::StartOver)],
            Page::Controls => {
                Button::ALL.iter().map(|&(it, ..)| Bind(it)).chain([ResetKeys, Back]).collect()
            }
            Page::Erase(slot) => vec![Back, Erase(slot)],
            Page::Unsaved(exit) => vec![Back, LeaveUnsaved(exit)],
        };
        if matches!(page, Page::Title | Page::Pause) && !cfg!(target_arch = "wasm32") {
            items.push(Leave(Exit::Quit));
        }
        Self { page, items, row: 0, column: 0, awaits_key: false, message: None }
    }

    pub(super) fn item(&self) -> Item {
        self.items[self.row]
    }

    pub(super) fn point_at(&mut self, item: Item) {
        self.row = self.items.iter().position(|&it| it == item).unwrap_or(0);
    }

    pub(super) fn steer(&mut self, command: Command) {
        let rows = self.items.len();
        match command {
            Command::Up => self.row = (self.row + rows - 1) % rows,
            Command::Down => self.row = (self.row + 1) % rows,
            Command::Left => self.column = (self.column + COLUMNS - 1) % COLUMNS,
            Command::Right => self.column = (self.column + 1) % COLUMNS,
            _ => return,
        }
        self.message = None;
    }
}
