//! The clipboard and the file dialog.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Mutex;

use arboard::Clipboard;
use macroquad::input::get_dropped_files;
use rfd::AsyncFileDialog;

use super::runtime::RUNTIME;
use crate::description::Gesture;
use crate::platform::devices::{MAX_FILE_BYTES, Shared, SystemEvent};

static EVENTS: Mutex<VecDeque<SystemEvent>> = Mutex::new(VecDeque::new());

thread_local! {
    /// Under X11, what was copied lasts only as long as this does.
    static CLIPBOARD: RefCell<Option<Clipboard>> = RefCell::new(Clipboard::new().ok());
}

/// Starts what a button asked for. The outcome comes with a later frame's input.
pub fn perform(gesture: &Gesture) {
    match gesture {
        Gesture::Share(link) => report(SystemEvent::Shared(copy(link))),
        Gesture::Paste => report(SystemEvent::Pasted(clipboard_text())),
        Gesture::OpenFile => {
            let dialog = AsyncFileDialog::new().pick_file();
            RUNTIME.spawn(async {
                if let Some(file) = dialog.await {
                    std::thread::spawn(move || report(SystemEvent::File(read(file.path()))));
                }
            });
        }
    }
}

pub fn next_system_event() -> Option<SystemEvent> {
    let dropped = get_dropped_files().into_iter().find_map(|file| file.path);
    let dropped = dropped.map(|path| SystemEvent::File(read(&path)));
    dropped.or_else(|| EVENTS.lock().unwrap().pop_front())
}

pub(super) fn clipboard_text() -> String {
    let text = CLIPBOARD.with_borrow_mut(|clipboard| clipboard.as_mut()?.get_text().ok());
    text.unwrap_or_default()
}

fn copy(text: &str) -> Shared {
    let copied = CLIPBOARD.with_borrow_mut(|clipboard| clipboard.as_mut()?.set_text(text).ok());
    copied.map_or(Shared::Failed, |()| Shared::Copied)
}

fn report(event: SystemEvent) {
    EVENTS.lock().unwrap().push_back(event);
}

/// A file that cannot be read is reported, and counts as empty.
fn read(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let limit = MAX_FILE_BYTES.into();
    if let Err(error) = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)) {
        eprintln!("cannot read {}: {error}", path.display());
    }
    bytes
}
