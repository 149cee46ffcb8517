//! The page around the canvas: its accessibility tree, its history and its dialogs.

use std::cell::RefCell;

use super::bridge;
use crate::description::{Command, Description, Gesture, Role, Value, Widget};
use crate::platform::devices::{Shared, SystemEvent};

thread_local! {
    static PRESENTED: RefCell<Description> = RefCell::default();
}

/// Mirrors the screen in real elements, for assistive technology. Call it once a frame.
pub fn present(description: &Description) {
    PRESENTED.with_borrow_mut(|presented| {
        if presented != description {
            let widgets: Vec<_> = description.widgets.iter().map(for_page).collect();
            let screen = bridge::to_json(&(
                description.language,
                widgets,
                &description.focus,
                &description.announcements,
            ));
            bridge::screen_present(screen.as_ptr(), screen.len());
            bridge::back_catch(description.closable);
            presented.clone_from(description);
        }
    });
}

/// The `Widget` of `screen.js`.
fn for_page(widget: &Widget) -> (&str, &str, &str, Option<&str>, [i32; 4]) {
    let role = match widget.role {
        Role::Heading => "heading",
        Role::Text => "paragraph",
        Role::Image => "img",
        Role::ListItem => "listitem",
        Role::Button => "button",
        Role::Radio => "radio",
        Role::Switch => "switch",
        Role::Stepper => "slider",
        Role::TextField => "textbox",
    };
    let value = match &widget.value {
        Value::None => None,
        Value::On(true) => Some("true"),
        Value::On(false) => Some("false"),
        Value::Text(text) => Some(text.as_str()),
    };
    let rect = widget.rect;
    let edges = [rect.x, rect.y, rect.w, rect.h].map(|pixels| pixels.round() as i32);
    (role, &widget.id, &widget.label, value, edges)
}

/// Starts what a button asked for. The page runs a frame inside each click and key press, so a
/// browser counts this as the person's own doing.
pub fn perform(gesture: &Gesture) {
    match gesture {
        Gesture::Share(link) => bridge::link_share(link.as_ptr(), link.len()),
        Gesture::OpenFile => bridge::file_pick(),
        Gesture::Paste => bridge::clipboard_read(),
    }
}

pub fn next_system_event() -> Option<SystemEvent> {
    let kind = bridge::event_next().text()?;
    let text = || bridge::event_contents().text();
    Some(match kind.as_str() {
        "sheet" => SystemEvent::Shared(Shared::Sheet),
        "copied" => SystemEvent::Shared(Shared::Copied),
        "not-copied" => SystemEvent::Shared(Shared::Failed),
        "file" => SystemEvent::File(bridge::event_contents().bytes()?),
        "pasted" => SystemEvent::Pasted(text()?),
        "back" => SystemEvent::Back,
        "focus" => SystemEvent::Command(Command::Focus(text()?)),
        "press" => SystemEvent::Command(Command::Press(text()?)),
        "step-down" => SystemEvent::Command(Command::Step(text()?, -1)),
        "step-up" => SystemEvent::Command(Command::Step(text()?, 1)),
        _ => return None,
    })
}
