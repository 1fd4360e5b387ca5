//! What choosing in a menu does.

use gameplay_input::Bindings;

use super::App;
use super::menu::{Exit, Item, Menu, Page};
use crate::shell::Outcome;
use crate::shell::keys::{Command, Key};
use crate::shell::play::Play;
use crate::shell::store::SlotState;

impl App {
    pub(super) fn work_menu(&mut self, command: Command) -> Outcome {
        let Some(menu) = &mut self.menu else { return Ok(()) };
        match (command, menu.item()) {
            (Command::Choose, Item::Bind(_)) => menu.awaits_key = true,
            (Command::Choose, item) => self.choose(item)?,
            (Command::Back | Command::Pause, _) => self.back(),
            (Command::Erase, Item::Slot(slot)) if self.slots[slot].state != SlotState::Empty => {
                self.open(Page::Erase(slot));
            }
            _ => menu.steer(command),
        }
        Ok(())
    }

    /// Ends the wait for a key to bind. The pause key calls it off.
    pub(super) fn take_key(&mut self, key: Key, command: Option<Command>) -> Outcome {
        let Some(menu) = &mut self.menu else { return Ok(()) };
        (menu.awaits_key, menu.message) = (false, None);
        if let Item::Bind(button) = menu.item()
            && command != Some(Command::Pause)
        {
            menu.message = Some(self.controls.rebind(button, menu.column, key)?);
            self.save_settings();
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, exit: Exit) -> Outcome {
        let Err(error) = self.flush() else { return self.choose(Item::LeaveUnsaved(exit)) };
        self.open(Page::Unsaved(exit));
        self.notify(error);
        Ok(())
    }

    fn choose(&mut self, item: Item) -> Outcome {
        match item {
            Item::Slot(slot) => match Play::in_slot(&self.game, &mut self.store, slot) {
                Ok(play) => (self.play, self.menu) = (Some(play), None),
                Err(_) => self.show_slot(slot)?,
            },
            Item::Erase(slot) => {
                if let Err(error) = self.store.erase(&self.game, slot) {
                    self.notify(format!("Cannot delete: {error}"));
                }
                self.show_slot(slot)?;
            }
            Item::Controls => self.open(Page::Controls),
            Item::Bind(_) => {}
            Item::ResetKeys => {
                self.controls.toy.edit_bindings(Bindings::reset);
                self.save_settings();
            }
            Item::Crt => self.toggle_crt(),
            Item::Back => self.back(),
            Item::Leave(exit) => self.leave(exit)?,
            Item::LeaveUnsaved(Exit::StartOver) => self.start_over()?,
            Item::LeaveUnsaved(Exit::Quit) => self.wants_to_quit = true,
        }
        Ok(())
    }

    fn back(&mut self) {
        let home = if self.play.is_some() { Page::Pause } else { Page::Title };
        match self.menu.as_ref().map(|menu| menu.page) {
            Some(Page::Pause) => self.menu = None,
            Some(Page::Controls) => self.open_at(home, Item::Controls),
            Some(Page::Erase(slot)) => self.open_at(home, Item::Slot(slot)),
            Some(Page::Unsaved(_)) => self.open(home),
            Some(Page::Title) | None => {}
        }
    }

    /// Reads a slot afresh, so that the title screen tells of any trouble with it.
    fn show_slot(&mut self, slot: usize) -> Outcome {
        self.slots[slot] = self.store.view(&self.game, slot)?;
        self.open_at(Page::Title, Item::Slot(slot));
        Ok(())
    }

    fn open_at(&mut self, page: Page, item: Item) {
        self.menu.insert(Menu::new(page)).point_at(item);
    }
}
