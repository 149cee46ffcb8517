//! The loop that runs the screens: input in, one frame out.
//!
//! Screens form a stack. The lowest is a whole page and always runs; the highest is the one that
//! takes input, and those between wait unseen.

use macroquad::input::{KeyCode, is_quit_requested, prevent_quit};
use macroquad::math::Rect;
use macroquad::window::next_frame;

use crate::audio::{Audio, Effect};
use crate::board::draw_sky;
use crate::context::Context;
use crate::input::{Frame, Input};
use crate::paint::{Canvas, Gpu, Style, window_config};
use crate::platform::{self, trace};
use crate::screens::{Flow, Screen};
use crate::theme;
use crate::ui::{Cut, Focus, Ui, card};

/// Animations take no longer step than this many seconds, however long a frame took.
const LONGEST_FRAME: f64 = 0.25;
const FADE_SECONDS: f32 = 0.16;
const FIRST_OPACITY: f32 = 0.2;
const TOAST_SECONDS: f32 = 3.5;

struct Layer {
    screen: Box<dyn Screen>,
    focus: Focus,
    /// Grows past 1 as the screen fades in.
    opacity: f32,
}

/// The client, apart from its window.
pub struct App {
    context: Context,
    layers: Vec<Layer>,
    time: f64,
}

impl App {
    pub fn new(context: Context, first: Box<dyn Screen>) -> Self {
        let mut app = Self {
            context,
            layers: Vec::new(),
            time: 0.0,
        };
        app.follow(Flow::Page(first));
        app
    }

    /// Opens the window and runs until it is closed.
    pub fn run(self) {
        macroquad::Window::from_config(window_config(), self.run_in_window());
    }

    async fn run_in_window(mut self) {
        let mut gpu = Gpu::new().expect("every OpenGL that opens a window compiles the shader");
        let mut canvas = Canvas::new(gpu.viewport());
        let (mut input, mut audio) = (Input::new(), Audio::new());
        // Leaving through the loop lets rooms hear goodbye and the scores be saved.
        prevent_quit();
        while !self.layers.is_empty() && !is_quit_requested() && !platform::is_interrupted() {
            canvas.begin(gpu.viewport());
            let sounds = self.frame(&mut canvas, &input.poll(), platform::now().as_secs_f64());
            gpu.present(&mut canvas);
            audio.set_muted(self.context.preferences.muted);
            audio.set_ambience(self.context.ambience.take());
            sounds.into_iter().for_each(|effect| audio.play(effect));
            platform::keep_awake(self.context.visit.is_some());
            next_frame().await;
        }
    }

    /// Runs one frame at `time` seconds, and returns its sounds.
    pub fn frame(&mut self, canvas: &mut Canvas, input: &Frame, time: f64) -> Vec<Effect> {
        let elapsed =
            (time - std::mem::replace(&mut self.time, time)).clamp(0.0, LONGEST_FRAME) as f32;
        if input.pressed(KeyCode::M) {
            self.context.toggle_sound();
        }
        draw_sky(canvas);
        let (top, mut sounds, mut flow) =
            (self.layers.len().saturating_sub(1), Vec::new(), Flow::Stay);
        for (depth, layer) in self
            .layers
            .iter_mut()
            .enumerate()
            .filter(|&(depth, _)| depth == 0 || depth == top)
        {
            if layer.screen.is_opaque() {
                canvas.begin(canvas.viewport);
                draw_sky(canvas);
                sounds.clear();
            }
            if depth == top {
                trace::screen(layer.screen.name());
            }
            layer.opacity += elapsed / FADE_SECONDS;
            canvas.faded(layer.opacity, |canvas| {
                let mut ui = Ui::new(canvas, input, &mut layer.focus, time, elapsed);
                ui.enabled = depth == top;
                flow = std::mem::replace(&mut flow, Flow::Stay)
                    .or(layer.screen.show(&mut ui, &mut self.context));
                sounds.extend(ui.finish());
            });
        }
        self.draw_toast(canvas, elapsed);
        self.follow(flow);
        sounds
    }

    /// The name of the screen that takes input.
    pub fn screen_name(&self) -> Option<&'static str> {
        self.layers.last().map(|layer| layer.screen.name())
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    fn follow(&mut self, flow: Flow) {
        let (kept, opened) = match flow {
            Flow::Stay => return,
            Flow::Open(screen) => (self.layers.len(), Some(screen)),
            Flow::Swap(screen) => (self.layers.len() - 1, Some(screen)),
            Flow::Page(screen) => (0, Some(screen)),
            Flow::Back => (self.layers.len() - 1, None),
            Flow::BackToPage => (1, None),
        };
        self.layers.truncate(kept);
        self.layers.extend(opened.map(|screen| Layer {
            screen,
            focus: Focus::default(),
            // One dialog gives way to the next at once, or the page would flash between them.
            opacity: if kept > 1 { 1.0 } else { FIRST_OPACITY },
        }));
    }

    fn draw_toast(&mut self, canvas: &mut Canvas, elapsed: f32) {
        let Some((text, age)) = &mut self.context.toast else {
            return;
        };
        *age += elapsed;
        let (window, style) = (
            canvas.viewport.rect().inset(12.0, 12.0),
            Style::new(theme::SMALL, theme::TEXT).centred(),
        );
        let pill = Rect { h: 50.0, ..window }.centred(canvas.text_width(text, style) + 48.0, 50.0);
        canvas.faded((*age * 8.0).min((TOAST_SECONDS - *age) * 3.0), |canvas| {
            card(canvas, pill);
            canvas.paragraph(text, pill.inset(16.0, 0.0), style);
        });
        self.context.toast.take_if(|(_, age)| *age > TOAST_SECONDS);
    }
}
