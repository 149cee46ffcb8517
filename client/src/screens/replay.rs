//! Plays a recorded round, with pause, speed and seeking.

use macroquad::math::{Rect, vec2};
use pacarena_shared::replay::{Replay, ReplayError};
use pacarena_shared::scene::{Scene, ScenePhase};
use pacarena_shared::standing::Standing;
use pacarena_shared::story::Story;
use pacarena_shared::units::{Seat, TICK_RATE, Tick, seconds};

use super::errors;
use super::flow::{Flow, Screen};
use super::notice::Notice;
use super::waiting::Waiting;
use crate::art::Icon;
use crate::board;
use crate::context::Context;
use crate::description::{Gesture, Role, Value};
use crate::input::{Binding, UiAction};
use crate::picture::{Member, Picture};
use crate::platform::{self, Link, Request, ServerAddress};
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Control, Cut, GAP, Look, Navigation, Sheet, Ui, Width, span};
use crate::view::{GameView, Layout, results};
use crate::words;

const SPEEDS: [f64; 6] = [1.0, 2.0, 4.0, 8.0, 0.25, 0.5];
const SKIP_TICKS: Tick = seconds(5);

/// Whom to follow through a replay, and over which part of it.
#[derive(Clone, Copy)]
pub struct Excerpt {
    pub seat: Seat,
    pub from: Option<Tick>,
    /// It pauses here, once.
    pub until: Option<Tick>,
}

pub struct ReplayScreen {
    replay: Replay,
    standings: Vec<Standing>,
    /// Where others can watch it.
    link: Option<Link>,
    view: GameView,
    /// Ticks since the replay's start.
    played: f64,
    /// Where it is still to pause by itself.
    stop: Option<f64>,
    /// Ticks for which it has stood at its end, while the results come up.
    lingered: f64,
    paused: bool,
    speed: usize,
    followed: Option<Seat>,
}

impl ReplayScreen {
    pub fn new(mut replay: Replay, link: Option<Link>) -> Self {
        Self {
            // Damage is reported when playback reaches it.
            standings: replay.standings().unwrap_or_default(),
            replay,
            link,
            view: GameView::default(),
            played: 0.0,
            stop: None,
            lingered: 0.0,
            paused: false,
            speed: 0,
            followed: None,
        }
    }

    /// A dialog that fetches a replay and then plays it.
    pub(super) fn download(
        server: ServerAddress,
        id: String,
        excerpt: Option<Excerpt>,
    ) -> Waiting<Vec<u8>> {
        let request = Request::replay_file(&server, &id);
        let link = Link::Replay { server, id };
        Waiting::new(request, move |file, _| {
            Flow::Swap(Self::of_file(file, Some(link.clone()), excerpt))
        })
    }

    /// Plays a file, if one has just been picked or dropped on the window.
    pub(super) fn open_file(ui: &Ui) -> Flow {
        let file = ui.input.file.clone();
        file.map_or(Flow::Stay, |file| {
            Flow::Open(Self::of_file(file, None, None))
        })
    }

    fn of_file(file: Vec<u8>, link: Option<Link>, excerpt: Option<Excerpt>) -> Box<dyn Screen> {
        let mut screen = match Replay::open(file) {
            Ok(replay) => Self::new(replay, link),
            Err(error) => return Box::new(cannot_play(&error)),
        };
        if let Some(Excerpt { seat, from, until }) = excerpt {
            let start = *screen.replay.ticks().start();
            let since_start = |tick: Tick| f64::from(tick.saturating_sub(start));
            screen.followed = Some(seat);
            screen.played = from.map_or(0.0, since_start);
            screen.stop = until.map(since_start);
        }
        Box::new(screen)
    }

    fn length(&self) -> f64 {
        f64::from(self.replay.ticks().end() - self.replay.ticks().start())
    }

    fn tick(&self) -> Tick {
        self.replay.ticks().start() + self.played as Tick
    }

    /// The scene now, with everyone moved part of the way to the next tick.
    fn scene(&mut self) -> Result<Scene, ReplayError> {
        let mut scene = self.replay.scene_at(self.tick())?;
        let next = self.replay.scene_at(self.tick() + 1)?;
        scene.glide_toward(&next, self.played.fract() as f32, self.replay.maze().size());
        scene.phase_ticks = scene.phase_ticks.saturating_add(self.lingered as Tick);
        Ok(scene)
    }

    fn advance(&mut self, ui: &Ui) {
        let ticks = f64::from(ui.elapsed) * f64::from(TICK_RATE);
        if !self.paused {
            self.played += ticks * SPEEDS[self.speed];
        }
        if let Some(stop) = self.stop.take_if(|stop| self.played >= *stop) {
            (self.played, self.paused) = (stop, true);
        }
        self.played = self.played.clamp(0.0, self.length());
        if self.played < self.length() {
            self.lingered = 0.0;
            return;
        }
        // What was skipped belongs in the results too.
        if self.lingered == 0.0
            && self
                .replay
                .rules()
                .is_some_and(|rules| rules.rules().rivalry.is_some())
        {
            self.view.story = Story::of_replay(&mut self.replay).unwrap_or_default();
        }
        (self.paused, self.lingered) = (true, self.lingered + ticks);
    }

    fn show_buttons(&mut self, ui: &mut Ui, area: Rect) {
        let play = match self.paused {
            true => Control::primary(words::play()).icon(Icon::Play),
            false => Control::primary(words::pause()).icon(Icon::Pause),
        };
        if ui.icon_button(&play.id("play-pause"), area.cell(3, 1, 0)) || ui.used(Binding::Pause) {
            self.paused ^= true;
            if self.played >= self.length() {
                self.played = 0.0;
            }
        }
        let step = Control::button(words::step()).icon(Icon::Step);
        if ui.icon_button(&step, area.cell(3, 1, 1)) || ui.used(Binding::Step) {
            (self.paused, self.played) = (true, self.played.floor() + 1.0);
        }
        let speed = format!("{}×", SPEEDS[self.speed]);
        if ui.short_button(&words::speed(), &speed, area.cell(3, 1, 2)) || ui.used(Binding::Faster)
        {
            self.speed = (self.speed + 1) % SPEEDS.len();
        }
    }

    fn show_timeline(&mut self, ui: &mut Ui, area: Rect, skip: i32) {
        let times = [self.played, self.length()].map(|ticks| words::clock(ticks as Tick));
        let control =
            Control::new(Role::Stepper, words::timeline()).value(Value::Text(times[0].clone()));
        let response = ui.interact(&control, area);
        ui.ring_if_focused(area, response);
        let track = area
            .inset(GAP, 0.0)
            .centred(area.w, 6.0)
            .offset(vec2(0.0, 10.0));
        self.played += f64::from(response.step + skip) * f64::from(SKIP_TICKS);
        if let Some(point) = ui.held_in(area).or(response.click) {
            self.played =
                f64::from(((point.x - track.x) / track.w).clamp(0.0, 1.0)) * self.length();
        }
        let share = (self.played / self.length().max(1.0)).clamp(0.0, 1.0) as f32;
        let done = Rect {
            w: (track.w * share).max(track.h),
            ..track
        };
        ui.canvas.rounded(track, track.h, theme::RAISED);
        ui.canvas.rounded(done, track.h, theme::GOLD);
        ui.canvas.disc(done.right_middle(), 8.0, theme::TEXT);
        let above = track.offset(vec2(0.0, -21.0));
        let style = ui.style(theme::TINY, theme::MUTED).counter();
        ui.canvas.text(&times[0], above.left_middle(), style);
        ui.canvas
            .text(&times[1], above.right_middle(), style.right());
    }

    fn tools(&self, context: &Context) -> Vec<Control> {
        let share = self.link.iter().map(|link| {
            let link = context.home.for_others(link.clone()).to_string();
            let button = Control::button(words::share()).icon(Icon::Share);
            button.gesture(Gesture::Share(link))
        });
        let close = Control::button(words::close()).icon(Icon::Close);
        std::iter::once(close).chain(share).collect()
    }

    /// Says whether it was closed.
    fn show_controls(&mut self, ui: &mut Ui, context: &Context, mut layout: Layout) -> bool {
        ui.navigation = Navigation::Vertical;
        let skip = ui.take_sideways();
        let buttons = layout.dock.cut_bottom(CONTROL_HEIGHT);
        self.show_timeline(ui, layout.dock.cut_bottom(CONTROL_HEIGHT), skip);
        self.show_buttons(ui, buttons);
        let mut closed = false;
        for (place, tool) in self.tools(context).iter().enumerate() {
            closed |= ui.icon_button(tool, layout.tools.cut_right(CONTROL_HEIGHT)) && place == 0;
        }
        closed || next_round(context).is_some_and(|button| ui.button(&button, layout.dock))
    }

    fn show_game(&mut self, ui: &mut Ui, context: &mut Context, scene: &Scene) -> bool {
        let rows = 2 + usize::from(next_round(context).is_some());
        let layout = Layout::new(ui.viewport(), ui.text_scale, span(rows, CONTROL_HEIGHT));
        let mut picture = picture_of(&self.replay, scene);
        if scene.phase == ScenePhase::Over {
            picture.standings = &self.standings;
        }
        picture.followed = self.followed;
        picture.reduced_flashing = context.preferences.reduced_flashing;
        if let Some(seat) = self.view.show(ui, &picture, &layout) {
            self.followed = (self.followed != Some(seat)).then_some(seat);
        }
        if !self.paused {
            context.music = board::music(&picture);
        }
        if !results::are_due(scene) {
            return self.show_controls(ui, context, layout);
        }
        let mut sheet = Sheet::untitled(ui, Width::TwoPanes);
        results::show_outcome(&mut sheet, &picture);
        results::show_details(&mut sheet, &picture, &self.view.story);
        let mut buttons = self.tools(context);
        buttons.push(next_round(context).unwrap_or(Control::primary(words::watch_again())));
        let pressed = sheet.footer(&buttons);
        sheet.close();
        let goes_on = pressed == Some(buttons.len() - 1);
        if goes_on {
            (self.played, self.paused) = (0.0, false);
        }
        pressed == Some(0) || goes_on && next_round(context).is_some()
    }
}

impl Screen for ReplayScreen {
    fn name(&self) -> &'static str {
        "replay"
    }

    fn is_opaque(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        self.advance(ui);
        self.link.iter().for_each(platform::show_link);
        if let Some(news) = next_round(context).map(|_| words::back_to_round()) {
            ui.announce_once(&news);
        }
        match self.scene() {
            Ok(scene) => {
                Flow::back_if(self.show_game(ui, context, &scene) || ui.did(UiAction::Back))
            }
            Err(error) => Flow::swap(cannot_play(&error)),
        }
    }
}

fn picture_of<'a>(replay: &'a Replay, scene: &'a Scene) -> Picture<'a> {
    let mut picture = Picture::new(scene, replay.maze(), replay.rules().unwrap_or_default());
    picture.cast = vec![Member::default(); scene.players.len()];
    for change in replay.cast_at(scene.tick) {
        if let Some(member) = picture.cast.get_mut(usize::from(change.seat)) {
            (member.name, member.bot) = (&change.name, change.bot);
        }
    }
    picture
}

/// The way back, while a round of the viewer's own goes on behind the replay.
fn next_round(context: &Context) -> Option<Control> {
    let visit = context
        .visit
        .as_ref()
        .filter(|visit| visit.is_seated() && !visit.is_local())?;
    let is_on = visit.picture(false)?.scene.phase != ScenePhase::Over;
    is_on.then(|| Control::button(words::back_to_round()).look(Look::Primary))
}

fn cannot_play(error: &ReplayError) -> Notice {
    Notice::new(words::cannot_play(), errors::replay(error))
}
