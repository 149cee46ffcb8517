//! A page in any browser, read and worked through its roles and labels.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::client::stored_name;
use super::waiting::wait_for;

const READ_WIDGETS: &str =
    "[...document.querySelectorAll('main [role]:not([role=list])')].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const state = element.getAttribute('aria-checked') ?? element.getAttribute('aria-valuetext');
    return {
        role: element.getAttribute('role'),
        label: element.getAttribute('aria-label') ?? element.textContent,
        value: state ?? element.value ?? '',
        focused: element === document.activeElement,
        rect: [x, y, width, height],
    };
})";

const CONTROL_ROLES: [&str; 5] = ["button", "radio", "switch", "slider", "textbox"];

/// The game takes a second tap that comes sooner than this for a slip.
const DOUBLE_TAP_TIME: Duration = Duration::from_millis(600);

#[derive(Clone, Debug, Deserialize)]
pub struct Widget {
    pub role: String,
    pub label: String,
    pub value: String,
    pub focused: bool,
    /// Left, top, width and height, in CSS pixels.
    pub rect: [f32; 4],
}

pub trait Tab {
    fn visit(&mut self, link: &str);

    /// The value of a JavaScript expression.
    fn evaluate(&mut self, expression: &str) -> Value;

    /// Clicks or taps, in CSS pixels.
    fn click(&mut self, x: f32, y: f32);

    fn address(&mut self) -> String {
        self.evaluate("location.href").as_str().unwrap().to_owned()
    }

    /// The name that the page has stored for its player.
    fn player_name(&mut self) -> String {
        wait_for("the page to have a name", || {
            stored_name(
                self.evaluate("localStorage['pacarena/preferences']")
                    .as_str()?,
            )
        })
    }

    fn widgets(&mut self) -> Vec<Widget> {
        let mut widgets: Vec<Widget> = serde_json::from_value(self.evaluate(READ_WIDGETS)).unwrap();
        // Names are wrapped in marks that keep their direction to themselves.
        for widget in &mut widgets {
            widget.label = widget.label.replace(['\u{2068}', '\u{2069}'], "");
        }
        widgets
    }

    /// Waits for a widget that passes `check`.
    #[track_caller]
    fn shows(&mut self, what: &str, check: impl Fn(&Widget) -> bool) -> Widget {
        wait_for(what, || self.widgets().into_iter().find(&check))
    }

    /// Waits for a widget whose label holds these words.
    #[track_caller]
    fn reads(&mut self, words: &str) -> Widget {
        self.shows(words, |widget| widget.label.contains(words))
    }

    /// Waits until no label holds these words.
    #[track_caller]
    fn loses(&mut self, words: &str) {
        wait_for(&format!("{words:?} to go"), || {
            let mut widgets = self.widgets().into_iter();
            widgets.all(|one| !one.label.contains(words)).then_some(())
        });
    }

    /// Waits until a screen reader has been told these words.
    #[track_caller]
    fn hears(&mut self, words: &str) {
        wait_for(&format!("{words:?} to be announced"), || {
            let heard = self.evaluate("document.querySelector('[role=log]')?.textContent");
            heard.as_str()?.contains(words).then_some(())
        });
    }

    #[track_caller]
    fn control(&mut self, label: &str) -> Widget {
        self.shows(&format!("the control {label:?}"), |widget| {
            widget.label == label && CONTROL_ROLES.contains(&widget.role.as_str())
        })
    }

    /// Waits for a control, and calls one of its element's methods as assistive technology would.
    #[track_caller]
    fn invoke(&mut self, label: &str, method: &str) {
        let script = format!(
            "[...document.querySelectorAll('main :is(button, input, [role=slider])')]
                .filter((element) => (element.getAttribute('aria-label') ?? element.textContent)
                    .replace(/[\\u2068\\u2069]/g, '') === {})
                .slice(0, 1).map((element) => element.{method}()).length",
            json!(label)
        );
        wait_for(&format!("the control {label:?}"), || {
            (self.evaluate(&script) == 1).then_some(())
        });
    }

    #[track_caller]
    fn press(&mut self, label: &str) {
        self.invoke(label, "click");
    }

    /// Presses a control with the mouse or a finger.
    #[track_caller]
    fn tap(&mut self, label: &str) {
        self.tap_at(label, |[left, top, width, height]| {
            (left + width / 2.0, top + height / 2.0)
        });
    }

    /// Taps a `point` of a control's rectangle.
    #[track_caller]
    fn tap_at(&mut self, label: &str, point: impl Fn([f32; 4]) -> (f32, f32)) {
        let (x, y) = point(self.settled(label));
        self.click(x, y);
    }

    /// A control's rectangle, once it has stopped moving.
    #[track_caller]
    fn settled(&mut self, label: &str) -> [f32; 4] {
        wait_for("the control to settle", || {
            let before = self.control(label).rect;
            std::thread::sleep(DOUBLE_TAP_TIME);
            (self.control(label).rect == before).then_some(before)
        })
    }
}
