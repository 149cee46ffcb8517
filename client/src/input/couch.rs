//! Who steers which player when several people share one machine.

use super::frame::Controller;

/// Player 0 has every controller that no guest has taken.
#[derive(Clone, Debug, Default)]
pub struct Couch {
    /// The controllers of players 1 and up.
    guests: Vec<Controller>,
}

impl Couch {
    /// Gives `controller` to a new player, unless a guest has it already.
    pub fn add(&mut self, controller: Controller) -> Option<usize> {
        (self.player(controller) == 0).then(|| {
            self.guests.push(controller);
            self.guests.len()
        })
    }

    /// Hands a guest's controller back to player 0. Later guests move down by one.
    pub fn remove(&mut self, player: usize) {
        let leaving = self.controller(player);
        self.guests
            .retain(|&controller| Some(controller) != leaving);
    }

    pub fn player(&self, controller: Controller) -> usize {
        let guest = self.guests.iter().position(|&taken| taken == controller);
        guest.map_or(0, |index| index + 1)
    }

    /// A guest's own controller.
    fn controller(&self, player: usize) -> Option<Controller> {
        self.guests.get(player.checked_sub(1)?).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guest_takes_one_controller_and_hands_it_back() {
        let mut couch = Couch::default();
        assert_eq!(couch.add(Controller::Wasd), Some(1));
        assert_eq!(couch.add(Controller::Wasd), None);
        assert_eq!(couch.add(Controller::Pad(0)), Some(2));
        assert_eq!(couch.player(Controller::Arrows), 0);
        couch.remove(1);
        assert_eq!(couch.player(Controller::Wasd), 0);
        assert_eq!(couch.player(Controller::Pad(0)), 1);
        assert_eq!(couch.controller(2), None);
    }
}
