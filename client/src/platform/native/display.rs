//! What the window library cannot tell, or tells wrongly: the display, the focus and the wheel.

/// The logical pixels in one unit of a wheel event. X11 counts notches, and Windows 120ths of one.
pub const WHEEL_PIXELS: f32 = if cfg!(target_os = "macos") {
    1.0
} else if cfg!(windows) {
    48.0 / 120.0
} else {
    48.0
};

/// Whether a window can open. Without this check the window library panics.
pub fn has_display() -> bool {
    #[cfg(target_os = "linux")]
    return x11rb::connect(None).is_ok();
    #[cfg(not(target_os = "linux"))]
    true
}

/// Whether the window has the focus, given what the window library `reported`.
#[cfg(not(target_os = "macos"))]
pub fn has_focus(reported: bool) -> bool {
    reported
}

/// Here the window library reports a window that is dragged as one that is left, and for good.
#[cfg(target_os = "macos")]
pub fn has_focus(reported: bool) -> bool {
    reported || objc2_app_kit::NSRunningApplication::currentApplication().isActive()
}

pub fn pixel_ratio() -> f32 {
    macroquad::window::screen_dpi_scale()
}
