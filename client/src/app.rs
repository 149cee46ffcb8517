//! The loop that runs the screens: input in, one frame and its description out.
//!
//! Screens form a stack. The lowest is a whole page and always runs; the highest is the one that
//! takes input, and those between wait unseen.

use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::math::{Rect, Vec2, vec2};
use macroquad::window::next_frame;

use crate::art::draw_undergrowth;
use crate::audio::{Audio, Effect, Music};
use crate::context::Context;
use crate::description::Description;
use crate::input::{Binding, Frame, Input};
use crate::paint::{Canvas, Gpu, Style, window_config};
use crate::platform::{self, Shared};
use crate::screens::{Flow, Screen, go_to};
use crate::theme;
use crate::ui::{Cut, DoubleTapGuard, Output, ScreenMemory, Ui, card};
use crate::view::Layout;
use crate::words::{self, Language, Text};

/// Animations take no longer step than this many seconds, however long a frame took.
const LONGEST_FRAME: f64 = 0.25;
const FADE_SECONDS: f32 = 0.16;
const FIRST_OPACITY: f32 = 0.2;
const TOAST_SECONDS: f32 = 4.5;
const TOAST_WIDTH: f32 = 480.0;
const TOAST_PADDING: Vec2 = vec2(14.0, 12.0);
const LARGE_TEXT_SCALE: f32 = 1.5;

struct Layer {
    screen: Box<dyn Screen>,
    memory: ScreenMemory,
    /// Grows past 1 as the screen fades in.
    opacity: f32,
}

/// The client, apart from its window.
pub struct App {
    context: Context,
    layers: Vec<Layer>,
    guard: DoubleTapGuard,
    /// A passing message, and its age in seconds.
    toast: Option<(Text, f32)>,
    description: Description,
    time: f64,
}

impl App {
    pub fn new(context: Context, first: Box<dyn Screen>) -> Self {
        let mut app = Self {
            context,
            layers: Vec::new(),
            guard: DoubleTapGuard::default(),
            toast: None,
            description: Description::default(),
            time: 0.0,
        };
        app.follow(Flow::Open(first));
        app
    }

    /// Opens the window and runs until it is closed.
    pub fn run(self) {
        // Asking starts the listening, so that no signal finds a window with nobody to hear it.
        if !platform::is_interrupted() {
            macroquad::Window::from_config(window_config(), self.run_in_window());
        }
    }

    async fn run_in_window(mut self) {
        let mut gpu = Gpu::new().expect("every OpenGL that opens a window compiles the shader");
        let mut canvas = Canvas::new(gpu.viewport());
        let (mut input, mut audio) = (Input::new(), Audio::new());
        // Leaving through the loop lets rooms hear goodbye and the scores be saved.
        prevent_quit();
        while !self.layers.is_empty() && !is_quit_requested() && !platform::is_interrupted() {
            canvas.begin(gpu.viewport());
            let frame = input.poll(&self.context.preferences.keys);
            let sounds = self.frame(&mut canvas, &frame, platform::now().as_secs_f64());
            gpu.present(&mut canvas);
            platform::present(&self.description);
            self.play(&mut audio, sounds);
            platform::keep_awake(self.context.visit.is_some());
            next_frame().await;
        }
    }

    /// Runs one frame at `time` seconds, and returns its sounds.
    pub fn frame(&mut self, canvas: &mut Canvas, input: &Frame, time: f64) -> Vec<Effect> {
        let elapsed =
            (time - std::mem::replace(&mut self.time, time)).clamp(0.0, LONGEST_FRAME) as f32;
        self.context.music = Music::Menu;
        self.description.announcements.clear();
        draw_undergrowth(canvas);
        let top = self.layers.len().saturating_sub(1);
        let (mut flow, mut sounds, mut took_keys) = (Flow::Stay, Vec::new(), false);
        for depth in (0..self.layers.len()).filter(|&depth| depth == 0 || depth == top) {
            if self.layers[depth].screen.is_opaque() {
                canvas.begin(canvas.viewport);
                draw_undergrowth(canvas);
                sounds.clear();
            }
            let (next, mut output) = self.show_layer(depth, canvas, input, elapsed);
            (flow, took_keys) = (flow.or(next), output.took_keys);
            sounds.append(&mut output.sounds);
            (self.description.announcements).append(&mut output.announcements);
            if depth == top && !output.is_draft {
                self.describe(output);
            }
        }
        self.obey_anywhere(input, took_keys);
        self.draw_toast(canvas, elapsed);
        self.follow(flow);
        sounds
    }

    /// What the last frame showed.
    pub fn description(&self) -> &Description {
        &self.description
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    fn show_layer(
        &mut self,
        depth: usize,
        canvas: &mut Canvas,
        input: &Frame,
        elapsed: f32,
    ) -> (Flow, Output) {
        let (is_on_top, text_scale) = (depth + 1 == self.layers.len(), self.text_scale());
        let (layer, no_input) = (&mut self.layers[depth], Frame::default());
        let mut shown = (Flow::Stay, Output::default());
        layer.opacity += elapsed / FADE_SECONDS;
        canvas.faded(layer.opacity, |canvas| {
            let input = if is_on_top { input } else { &no_input };
            let mut ui = Ui::new(canvas, input, &mut layer.memory, &mut self.guard);
            (ui.time, ui.elapsed) = (self.time, elapsed);
            (ui.is_on_top, ui.text_scale) = (is_on_top, text_scale);
            shown = (layer.screen.show(&mut ui, &mut self.context), ui.finish());
        });
        shown
    }

    fn text_scale(&self) -> f32 {
        if self.context.preferences.large_text {
            LARGE_TEXT_SCALE
        } else {
            1.0
        }
    }

    fn describe(&mut self, output: Output) {
        let description = &mut self.description;
        description.screen = self.layers.last().map_or("", |top| top.screen.name());
        description.language = Language::current().tag;
        description.closable = self.layers.len() > 1;
        (description.widgets, description.focus) = (output.widgets, output.focus);
    }

    /// What is the same on every screen.
    fn obey_anywhere(&mut self, input: &Frame, took_keys: bool) {
        if input.used(Binding::Mute) && !took_keys {
            self.context.toggle_sound();
        }
        match input.shared {
            Some(Shared::Copied) => self.context.tell(words::link_copied()),
            Some(Shared::Failed) => self.context.tell(words::link_not_copied()),
            Some(Shared::Sheet) | None => {}
        }
    }

    fn play(&self, audio: &mut Audio, sounds: Vec<Effect>) {
        let preferences = &self.context.preferences;
        let level = |percent: u8| f32::from(if preferences.muted { 0 } else { percent }) / 100.0;
        audio.set_volumes(
            level(preferences.music_volume),
            level(preferences.effects_volume),
        );
        audio.set_music(self.context.music);
        sounds.into_iter().for_each(|effect| audio.play(effect));
    }

    fn follow(&mut self, flow: Flow) {
        let (kept, opened) = match flow {
            Flow::Stay => return,
            Flow::Open(screen) => (self.layers.len(), Some(screen)),
            Flow::Swap(screen) => (self.layers.len() - 1, Some(screen)),
            Flow::Go(page) => (0, Some(go_to(page, &mut self.context))),
            Flow::Back => (self.layers.len() - 1, None),
            Flow::BackToPage => (1, None),
            Flow::Quit => (0, None),
        };
        self.layers.truncate(kept);
        self.layers.extend(opened.map(|screen| Layer {
            memory: ScreenMemory::new(screen.name()),
            screen,
            // One dialog gives way to the next at once, or the page would flash between them.
            opacity: if kept > 1 { 1.0 } else { FIRST_OPACITY },
        }));
    }

    fn draw_toast(&mut self, canvas: &mut Canvas, elapsed: f32) {
        if let Some(news) = self.context.news.take() {
            self.description.announcements.push(news.text.clone());
            self.toast = Some((news, 0.0));
        }
        let text_scale = self.text_scale();
        let Some((text, age)) = &mut self.toast else {
            return;
        };
        *age += elapsed;
        let style = Style::new(theme::SMALL * text_scale, theme::TEXT).centred();
        let mut window = canvas.viewport.rect().inset(28.0, 22.0);
        // Beside a maze it takes the feed's place, and hides nobody.
        let layout = Layout::new(canvas.viewport, text_scale, 0.0);
        if self.description.screen == "room" && !layout.stacked {
            window = layout.aside.inset(TOAST_PADDING.x, TOAST_PADDING.y);
        }
        let width = (canvas.text_width(text, style) + 1.0).min(window.w.min(TOAST_WIDTH));
        let height = canvas.wrap(text, width, style).len() as f32 * style.line_height();
        let area = Rect {
            h: height,
            ..window
        }
        .centred(width, height);
        canvas.faded((*age * 8.0).min((TOAST_SECONDS - *age) * 3.0), |canvas| {
            card(canvas, area.inset(-TOAST_PADDING.x, -TOAST_PADDING.y));
            canvas.paragraph(text, area, style);
        });
        self.toast.take_if(|(_, age)| *age > TOAST_SECONDS);
    }
}
