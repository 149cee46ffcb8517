//! The functions that the page lends to the game, from the scripts in `client/web`.
//!
//! Bytes go out as a pointer and a length, which the page only reads during the call. A function
//! that has bytes to give back returns their [`HostBuffer`].

/// Bytes that the page holds until the next call.
#[repr(transparent)]
pub struct HostBuffer {
    /// Negative when there are none.
    length: i32,
}

impl HostBuffer {
    pub fn bytes(self) -> Option<Vec<u8>> {
        let mut bytes = vec![0; usize::try_from(self.length).ok()?];
        // SAFETY: the page writes no more than the length that it is given.
        unsafe { buffer_take(bytes.as_mut_ptr(), bytes.len()) };
        Some(bytes)
    }

    pub fn text(self) -> Option<String> {
        String::from_utf8(self.bytes()?).ok()
    }

    pub fn json<T: serde::de::DeserializeOwned>(self) -> Option<T> {
        serde_json::from_slice(&self.bytes()?).ok()
    }
}

pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the page is sent plain data")
}

#[link(wasm_import_module = "pacarena")]
unsafe extern "C" {
    fn buffer_take(into: *mut u8, length: usize);

    pub safe fn clock_milliseconds() -> f64;
    pub safe fn random_word() -> u32;
    pub safe fn is_touch_screen() -> bool;
    pub safe fn keep_awake(on: bool);
    pub safe fn address_read() -> HostBuffer;
    pub safe fn address_show(link: *const u8, length: usize);
    pub safe fn languages_read() -> HostBuffer;
    pub safe fn reload_page();
    pub safe fn pixel_ratio() -> f32;
    pub safe fn storage_read(key: *const u8, length: usize) -> HostBuffer;
    pub safe fn storage_write(key: *const u8, length: usize, text: *const u8, text_length: usize);
    pub safe fn gamepads_read() -> HostBuffer;

    pub safe fn socket_open(url: *const u8, length: usize, unattended_milliseconds: u32) -> u32;
    pub safe fn socket_send(socket: u32, message: *const u8, length: usize);
    pub safe fn socket_state(socket: u32) -> u32;
    pub safe fn socket_receive(socket: u32) -> HostBuffer;
    pub safe fn socket_drop(socket: u32);

    pub safe fn fetch_start(request: *const u8, length: usize) -> u32;
    pub safe fn fetch_status(fetch: u32) -> i32;
    pub safe fn fetch_body(fetch: u32) -> HostBuffer;
    pub safe fn fetch_drop(fetch: u32);

    pub safe fn field_edit(
        label: *const u8,
        length: usize,
        text: *const u8,
        text_length: usize,
    ) -> HostBuffer;
    pub safe fn text_draw(run: *const u8, length: usize, pixels_per_em: f32) -> HostBuffer;
    pub safe fn text_decode(bytes: *const u8, length: usize) -> HostBuffer;
    pub safe fn text_pixels() -> HostBuffer;

    pub safe fn screen_present(screen: *const u8, length: usize);
    pub safe fn back_catch(on: bool);
    pub safe fn link_share(link: *const u8, length: usize);
    pub safe fn clipboard_read();
    pub safe fn file_pick();
    pub safe fn event_next() -> HostBuffer;
    pub safe fn event_contents() -> HostBuffer;

    pub safe fn sound_load(samples: *const f32, count: usize, rate: u32) -> u32;
    pub safe fn sound_play(sound: u32, volume: f32);
    pub safe fn loops_start(sounds: *const u32, count: usize);
    pub safe fn loop_set_volume(index: usize, volume: f32);
}
