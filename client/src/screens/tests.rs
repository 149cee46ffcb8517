//! Every screen that needs no room, at every size.

use std::net::TcpListener;

use super::join::Join;
use super::notice::Notice;
use super::scores::Scores;
use super::settings::SettingsScreen;
use super::setup::NewRoomScreen;
use super::{Screen, Title};
use crate::board::tests::{encloses, viewports};
use crate::context::Context;
use crate::home::Home;
use crate::input::Frame;
use crate::paint::Canvas;
use crate::platform::Preferences;
use crate::ui::{Focus, Ui};

/// The least that a finger can hit, in logical pixels.
const FINGER: f32 = 28.0;

#[test]
fn every_control_is_in_the_window_apart_from_the_others_and_big_enough_to_tap() {
    let silent_server = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = format!("http://{}/", silent_server.local_addr().unwrap());
    let mut context = Context::new(
        Home::remote(server.parse().unwrap()),
        Preferences::default(),
    );
    let mut screens: [Box<dyn Screen>; 7] = [
        Box::new(Title::new(&mut context)),
        Box::new(NewRoomScreen::new_room()),
        Box::new(Join::default()),
        Box::new(Scores::new(&context)),
        Box::new(SettingsScreen::new(&context)),
        Box::new(Notice::new("Cannot join", "the room is full")),
        Box::new(super::invite::Invite::new(
            &context,
            &context.home.server.room("ABCDEFGH"),
        )),
    ];
    let mut canvas = Canvas::new(viewports().next().unwrap());
    for viewport in viewports() {
        for screen in &mut screens {
            let mut focus = Focus::default();
            canvas.begin(viewport);
            let _ = screen.show(
                &mut Ui::new(&mut canvas, &Frame::default(), &mut focus, 0.0, 0.0),
                &mut context,
            );
            let (controls, place) = (
                focus.controls(),
                format!("{} in {viewport:?}", screen.name()),
            );
            assert!(!controls.is_empty(), "{place}");
            for (index, control) in controls.iter().enumerate() {
                assert!(encloses(viewport.rect(), *control), "{place}");
                assert!(
                    control.size().min_element() * viewport.zoom >= FINGER,
                    "{place}"
                );
                assert!(
                    !controls[..index]
                        .iter()
                        .any(|other| other.overlaps(control)),
                    "{place}"
                );
            }
        }
    }
}
