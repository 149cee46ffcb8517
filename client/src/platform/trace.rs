//! What each frame showed and did, as a line of JSON, for end-to-end tests and for debugging.
//!
//! It is off, and free, unless `PACARENA_TRACE` names a file or the page defines a function
//! `pacarenaTrace`. A line maps each topic to the list of that frame's notes, and holds no token.

use std::cell::RefCell;
use std::collections::BTreeMap;

use macroquad::prelude::Rect;
use serde_json::{Value, json};

use super::machine::TraceSink;

struct Trace {
    sink: TraceSink,
    notes: BTreeMap<&'static str, Vec<Value>>,
}

thread_local! {
    static TRACE: Option<RefCell<Trace>> = TraceSink::open().map(|sink| {
        RefCell::new(Trace { sink, notes: BTreeMap::new() })
    });
}

pub fn screen(name: &str) {
    note("screen", || json!(name));
}

pub fn button(label: &str, rect: Rect) {
    note(
        "buttons",
        || json!({"label": label, "rect": [rect.x, rect.y, rect.w, rect.h]}),
    );
}

pub fn note(topic: &'static str, value: impl FnOnce() -> Value) {
    with_trace(|trace| trace.notes.entry(topic).or_default().push(value()));
}

pub(super) fn end_frame() {
    with_trace(|trace| {
        let notes = std::mem::take(&mut trace.notes);
        trace.sink.write_line(&json!(notes).to_string());
    });
}

fn with_trace(action: impl FnOnce(&mut Trace)) {
    TRACE.with(|trace| trace.as_ref().map(|trace| action(&mut trace.borrow_mut())));
}
