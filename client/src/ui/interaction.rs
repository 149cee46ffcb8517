//! One frame of one screen: it gathers the widgets' descriptions, and hands each its input.

use macroquad::math::{Rect, Vec2};
use pacarena_shared::units::Dir;

use super::clicks::{Click, DoubleTapGuard};
use super::control::{Control, Look, Response};
use super::cut::Cut;
use super::focus::{self, Navigation};
use super::scroll::Scroll;
use crate::audio::Effect;
use crate::description::{Command, Role, Widget};
use crate::input::{Binding, Controller, Frame, UiAction};
use crate::paint::{Canvas, Viewport};
use crate::platform;
use crate::words::Text;

/// What a screen's widgets keep from frame to frame.
#[derive(Default)]
pub struct ScreenMemory {
    /// The screen's name.
    name: &'static str,
    pub(super) focus: Option<String>,
    /// Whether keys or a pad have been used here. Until then a touch screen shows no focus.
    pub(super) uses_keys: bool,
    pub(super) uses_pad: bool,
    pub(super) scroll: Scroll,
    pub(super) keeps_top: bool,
    /// What stood to be announced in the last frame.
    said: Vec<String>,
    /// The control that a finger was on in the last frame.
    pub(super) touched: Option<String>,
    /// How tall its sheet's rows and its footer were. A sheet is unseen until that is known.
    pub(super) sheet_heights: Option<(f32, f32)>,
}

impl ScreenMemory {
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            ..Self::default()
        }
    }
}

/// What a frame of a screen gave, besides its picture.
#[derive(Default)]
pub struct Output {
    /// Their rectangles are in points until the frame is finished, and then in logical pixels.
    pub widgets: Vec<Widget>,
    pub focus: Option<String>,
    pub announcements: Vec<String>,
    pub sounds: Vec<Effect>,
    /// Whether this frame only measured a sheet, so that its widgets are not yet in their places.
    pub is_draft: bool,
    /// Whether this frame's keys were meant for the screen alone.
    pub took_keys: bool,
}

pub struct Ui<'a> {
    pub canvas: &'a mut Canvas,
    /// Empty for a screen under a dialog.
    pub input: &'a Frame,
    /// Seconds since the program started, and since the last frame.
    pub time: f64,
    pub elapsed: f32,
    /// Whether this is the screen that takes input.
    pub is_on_top: bool,
    pub navigation: Navigation,
    /// 1, or 1.5 for large text.
    pub text_scale: f32,
    pub output: Output,
    pub(super) memory: &'a mut ScreenMemory,
    guard: &'a mut DoubleTapGuard,
    /// The part of the window that widgets scroll in just now.
    pub(super) scrolls_in: Option<Rect>,
    /// What was asked for that no control has taken yet.
    pub(super) click: Option<Vec2>,
    pub(super) step: Option<Dir>,
    pub(super) confirm: bool,
    /// The control that gets the focus if none has it.
    first_focus: Option<String>,
    has_sheet: bool,
    saying: Vec<String>,
}

impl<'a> Ui<'a> {
    pub fn new(
        canvas: &'a mut Canvas,
        input: &'a Frame,
        memory: &'a mut ScreenMemory,
        guard: &'a mut DoubleTapGuard,
    ) -> Self {
        let step = input.actions.iter().find_map(|(_, action)| match action {
            UiAction::Move(dir) => Some(*dir),
            _ => None,
        });
        memory.uses_keys |= step.is_some();
        memory.uses_pad |= (input.actions.iter()).any(|(by, _)| matches!(by, Controller::Pad(_)));
        Self {
            click: input.pointer.click.map(|at| at / canvas.viewport.zoom),
            canvas,
            input,
            time: 0.0,
            elapsed: 0.0,
            is_on_top: true,
            navigation: Navigation::Full,
            text_scale: 1.0,
            output: Output::default(),
            memory,
            guard,
            scrolls_in: None,
            step,
            confirm: input.did(UiAction::Confirm),
            first_focus: None,
            has_sheet: false,
            saying: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Output {
        self.memory.said = std::mem::take(&mut self.saying);
        if !self.has_sheet {
            (self.memory.sheet_heights, self.memory.scroll) = (None, Scroll::default());
        }
        if self.navigation == Navigation::Off {
            self.memory.focus = None;
        } else if !self.output.is_draft {
            self.move_focus();
        }
        self.output.focus.clone_from(&self.memory.focus);
        let zoom = self.viewport().zoom;
        for widget in &mut self.output.widgets {
            widget.rect = widget.rect.scaled(zoom);
            widget.scrolls_in = widget.scrolls_in.map(|view| view.scaled(zoom));
        }
        self.output
    }

    pub fn viewport(&self) -> Viewport {
        self.canvas.viewport
    }

    pub fn did(&self, action: UiAction) -> bool {
        self.input.did(action)
    }

    pub fn used(&self, binding: Binding) -> bool {
        self.input.used(binding)
    }

    /// Takes this frame's Enter, Space or pad button, so that no control gets it too.
    pub fn take_confirm(&mut self) -> bool {
        std::mem::take(&mut self.confirm)
    }

    /// Where `area` is being held down, if it is.
    pub fn held_in(&self, area: Rect) -> Option<Vec2> {
        self.inside(self.in_points(self.input.pointer.held), area)
    }

    pub fn focus(&mut self, id: &str) {
        self.memory.focus = Some(id.to_owned());
    }

    /// Has a screen reader say `news`.
    pub fn announce(&mut self, news: &str) {
        self.output.announcements.push(news.to_owned());
    }

    /// Announces `news` in the first of a run of frames that all ask for it.
    pub fn announce_once(&mut self, news: &str) {
        if !self.memory.said.iter().any(|said| said == news) {
            self.announce(news);
        }
        self.saying.push(news.to_owned());
    }

    /// Keeps this frame's keys from every control and shortcut.
    pub fn take_keys(&mut self) {
        (self.step, self.confirm, self.output.took_keys) = (None, false, true);
    }

    /// Describes something that is only read.
    pub fn describe(&mut self, role: Role, label: &Text, area: Rect) {
        self.add(&Control::new(role, label.clone()), area);
    }

    /// As [`describe`](Self::describe), for something whose label is not always the same message.
    pub fn describe_as(&mut self, id: &str, role: Role, label: &Text, area: Rect) {
        self.add(&Control::new(role, label.clone()).id(id), area);
    }

    /// Describes a control, and says how it is being used. The caller paints it.
    pub fn interact(&mut self, control: &Control, area: Rect) -> Response {
        let id = self.add(control, area);
        if !control.role.is_control() {
            return Response::default();
        }
        if control.look == Look::Primary {
            self.first_focus.get_or_insert_with(|| id.clone());
        }
        let focused = self.memory.focus.as_ref() == Some(&id) && self.is_on_top;
        let mut response = Response {
            focused,
            hovered: (self.inside(self.in_points(self.input.pointer.hover), area)).is_some(),
            held: self.held_in(area).is_some(),
            click: self.take_click(&id, area),
            ..Response::default()
        };
        response.pressed = response.click.is_some() || focused && self.take_confirm();
        if focused && control.role == Role::Stepper {
            response.step = self.take_sideways();
        }
        for command in &self.input.commands {
            match command {
                Command::Press(target) if *target == id => response.pressed = true,
                Command::Step(target, step) if *target == id => response.step = *step,
                _ => {}
            }
        }
        if response.pressed {
            self.memory.focus = Some(id);
            self.output.sounds.push(Effect::Confirm);
            control.gesture.iter().for_each(platform::perform);
        } else if response.step != 0 {
            self.output.sounds.push(Effect::Move);
        }
        response
    }

    /// Takes this frame's step to the left or right, as -1 or 1, from the focus.
    pub fn take_sideways(&mut self) -> i32 {
        let sideways = (self.step).take_if(|dir| matches!(dir, Dir::Left | Dir::Right));
        sideways.map_or(0, |dir| dir.step().0)
    }

    /// Notes that a sheet is shown, and gives the heights that it had in the last frame.
    pub(super) fn recall_sheet(&mut self) -> (f32, f32) {
        self.has_sheet = true;
        self.output.is_draft = self.memory.sheet_heights.is_none();
        self.memory.sheet_heights.unwrap_or_default()
    }

    pub(super) fn in_points(&self, pixels: Option<Vec2>) -> Option<Vec2> {
        pixels.map(|pixels| pixels / self.viewport().zoom)
    }

    /// Adds a widget to the description, and returns its id, which is numbered if it is taken.
    fn add(&mut self, control: &Control, area: Rect) -> String {
        let widgets = &mut self.output.widgets;
        let mut id = control.id.clone();
        if id.is_empty() || widgets.iter().any(|widget| widget.id == id) {
            id = format!("{id}#{}", widgets.len());
        }
        widgets.push(Widget {
            role: control.role,
            id: id.clone(),
            key: control.label.key,
            label: control.label.text.clone(),
            value: control.value.clone(),
            rect: area,
            scrolls_in: self.scrolls_in,
            cut: false,
            gesture: control.gesture.clone(),
        });
        id
    }

    fn take_click(&mut self, id: &str, area: Rect) -> Option<Vec2> {
        let point = self.inside(self.click, area)?;
        self.click = None;
        let click = Click {
            screen: self.memory.name,
            id: id.to_owned(),
            point,
            time: self.time,
        };
        self.guard.admits(click).then_some(point)
    }

    fn inside(&self, point: Option<Vec2>, area: Rect) -> Option<Vec2> {
        let in_view = |point| self.scrolls_in.is_none_or(|view| view.contains(point));
        point.filter(|&point| area.contains(point) && in_view(point))
    }

    fn move_focus(&mut self) {
        let widgets = &self.output.widgets;
        let find = |id: &String| widgets.iter().find(|widget| widget.id == *id);
        let first_control = widgets.iter().find(|widget| widget.role.is_control());
        let current = (self.memory.focus.as_ref().and_then(find))
            .or(self.first_focus.as_ref().and_then(find))
            .or(first_control);
        let step = match (self.navigation, self.step) {
            (Navigation::Vertical, Some(Dir::Up)) => Some(Dir::Left),
            (Navigation::Vertical, Some(Dir::Down)) => Some(Dir::Right),
            (Navigation::Full, step) => step,
            _ => None,
        };
        let stepped = step.and_then(|dir| focus::step(widgets, &current?.id, dir));
        let asked = (self.input.commands.iter()).find_map(|command| match command {
            Command::Focus(id) => find(id),
            _ => None,
        });
        if let Some(target) = asked.or(stepped) {
            self.memory.uses_keys = true;
            if let Some(view) = target.scrolls_in {
                self.memory.scroll.reveal(view, target.rect);
            }
        }
        self.output.sounds.extend(stepped.map(|_| Effect::Move));
        self.memory.focus = asked.or(stepped).or(current).map(|one| one.id.clone());
    }
}
