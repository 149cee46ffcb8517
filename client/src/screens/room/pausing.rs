//! A game that nobody else is in waits for its player.

use pacarena_shared::protocol::{HostCommand, Pace};

use crate::input::{Binding, UiAction};
use crate::ui::Ui;
use crate::visit::Visit;

#[derive(Default)]
pub struct Pausing {
    /// The pace to go back to when the dialog for which the game was paused closes.
    pace_after_dialog: Option<Pace>,
}

impl Pausing {
    pub fn follow(&mut self, ui: &Ui, visit: &mut Visit) {
        let (pace, playing) = (visit.pace(), visit.is_seated());
        let called_for = if pace == Pace::PAUSED {
            !ui.input.steers.is_empty()
                || ui.input.pointer.click.is_some()
                || ui.did(UiAction::Confirm)
        } else {
            // X11 reports a focus that is only handed back to the same window as lost, too.
            ui.input.lost_focus && !ui.input.focused
        };
        if !ui.is_on_top {
            if self.pace_after_dialog.is_none() {
                self.pace_after_dialog = Some(if playing { Pace::NORMAL } else { pace });
                visit.command(HostCommand::Pace(Pace::PAUSED));
            }
        } else if let Some(pace) = self.pace_after_dialog.take() {
            visit.command(HostCommand::Pace(pace));
        } else if ui.used(Binding::Pause) || playing && called_for {
            visit.toggle_pause();
        }
    }
}
