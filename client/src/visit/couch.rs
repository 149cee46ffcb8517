//! The other people who play at this machine, and whose controller is whose.

use pacarena_shared::netcode::{Session, Status};
use pacarena_shared::protocol::{Join, JoinRole};

use super::memory::GuestIdentity;
use crate::input::Controller;
use crate::platform::Connection;

pub struct Guest {
    pub controller: Controller,
    pub connection: Connection,
}

/// The first player steers with every controller that no guest has taken.
#[derive(Default)]
pub struct Couch {
    pub guests: Vec<Guest>,
    /// The one that the first player used last.
    first_controller: Option<Controller>,
}

impl Couch {
    /// The controller that is the first player's own, and that no guest can take.
    pub fn first_controller(&self) -> Controller {
        let mut keyboards = [Controller::Arrows, Controller::Wasd].into_iter();
        let free = keyboards.find(|&keys| !self.has_guest_on(keys));
        self.first_controller.or(free).unwrap_or(Controller::Touch)
    }

    /// The guest whom `controller` steers. If there is none, it becomes the first player's own.
    pub fn steered_by(&mut self, controller: Controller) -> Option<&mut Connection> {
        if !self.has_guest_on(controller) {
            self.first_controller = Some(controller);
        }
        let mut guests = self.guests.iter_mut();
        let guest = guests.find(|guest| guest.controller == controller)?;
        Some(&mut guest.connection)
    }

    /// Seats a new person beside `first`, unless `controller` is somebody's already.
    pub fn add(&mut self, first: &Connection, controller: Controller, name: &str) -> bool {
        let is_free = controller != self.first_controller() && !self.has_guest_on(controller);
        if is_free {
            self.connect(first, controller, Join::new(name, JoinRole::Player));
        }
        is_free
    }

    /// Brings back those of `known` whose seats the room has kept.
    pub fn restore(&mut self, first: &Connection, known: &[GuestIdentity]) {
        let seats = first.session().roster().map(|roster| &roster.seats);
        for guest in known {
            let mut holders = seats.into_iter().flatten().map(|seat| seat.person);
            if holders.any(|holder| holder == Some(guest.person)) {
                let mut join = Join::new(&guest.name, JoinRole::Player);
                join.token = Some(guest.token.clone());
                self.connect(first, guest.controller, join);
            }
        }
    }

    /// Those whom the room has welcomed.
    pub fn identities(&self) -> Vec<GuestIdentity> {
        let identity = |guest: &Guest| {
            let welcome = guest.connection.session().welcome()?;
            Some(GuestIdentity {
                controller: guest.controller,
                name: welcome.name.clone(),
                token: welcome.token.clone(),
                person: welcome.person,
            })
        };
        self.guests.iter().filter_map(identity).collect()
    }

    pub fn sessions_mut(&mut self) -> impl Iterator<Item = &mut Session> {
        let guests = self.guests.iter_mut();
        guests.map(|guest| guest.connection.session_mut())
    }

    /// Exchanges each guest's messages, and lets go of those whom the room has sent away.
    pub fn pump(&mut self) {
        self.guests.retain_mut(|Guest { connection, .. }| {
            connection.pump();
            let status = connection.session().status();
            !matches!(status, Status::Ended(_) | Status::Unreachable(_))
        });
    }

    fn connect(&mut self, first: &Connection, controller: Controller, mut join: Join) {
        join.guest_of = first.session().token().map(str::to_owned);
        self.first_controller.take_if(|own| *own == controller);
        self.guests.push(Guest {
            controller,
            connection: Connection::new(first.room().clone(), join),
        });
    }

    fn has_guest_on(&self, controller: Controller) -> bool {
        let mut guests = self.guests.iter();
        guests.any(|guest| guest.controller == controller)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::ServerAddress;

    #[test]
    fn nobody_can_take_a_controller_that_is_in_use() {
        // Nothing connects until it is pumped.
        let room = "localhost".parse::<ServerAddress>().unwrap().room("AB");
        let first = Connection::new(room, Join::new("Ada", JoinRole::Player));
        let mut couch = Couch::default();
        assert!(!couch.add(&first, Controller::Arrows, "Bo"));
        assert!(couch.add(&first, Controller::Wasd, "Bo"));
        assert!(!couch.add(&first, Controller::Wasd, "Cy"));
        assert!(couch.steered_by(Controller::Wasd).is_some());

        assert!(couch.steered_by(Controller::Pad(0)).is_none());
        assert!(!couch.add(&first, Controller::Pad(0), "Cy"));
        assert!(couch.add(&first, Controller::Arrows, "Cy"));
    }
}
