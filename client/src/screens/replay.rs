//! Plays a recorded round, with pause, speed and seeking.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};
use pacarena_shared::replay::{Replay, ReplayError};
use pacarena_shared::scene::Scene;
use pacarena_shared::units::{Dir, Seat, TICK_RATE, Tick, seconds};

use super::invite::share;
use super::notice::Notice;
use super::waiting::Waiting;
use super::{Flow, Screen};
use crate::art::Icon;
use crate::board::ambience;
use crate::context::Context;
use crate::input::UiAction;
use crate::paint::Style;
use crate::picture::{Member, Picture};
use crate::platform::{self, Link, ServerAddress};
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Cut, Look, Ui};
use crate::view::{Dock, GameView, Layout};
use crate::words;

const SPEEDS: [f64; 6] = [1.0, 2.0, 4.0, 8.0, 0.25, 0.5];
const SKIP_TICKS: Tick = seconds(5);
const AGAIN_WIDTH: f32 = 170.0;
const CANNOT_PLAY: &str = "Cannot play this";

pub struct ReplayScreen {
    replay: Replay,
    /// Where others can watch it.
    link: Option<Link>,
    view: GameView,
    /// Ticks since the replay's start.
    played: f64,
    /// Ticks for which it has stood at its end, while the results come up.
    lingered: f64,
    paused: bool,
    speed: usize,
    followed: Option<Seat>,
}

impl ReplayScreen {
    pub fn new(replay: Replay, link: Option<Link>) -> Self {
        Self {
            replay,
            link,
            view: GameView::default(),
            played: 0.0,
            lingered: 0.0,
            paused: false,
            speed: 0,
            followed: None,
        }
    }

    /// A dialog that fetches a replay and then plays it.
    pub(super) fn download(server: ServerAddress, id: String) -> Waiting<Vec<u8>> {
        let request = server.replay_file(&id);
        let link = Link::Replay { server, id };
        Waiting::new(request, move |file, _| {
            Flow::Swap(match Replay::open(file) {
                Ok(replay) => Box::new(Self::new(replay, Some(link.clone()))),
                Err(error) => Box::new(Notice::new(CANNOT_PLAY, error)),
            })
        })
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

    /// Draws the game, and returns the row for buttons if it shows results.
    fn draw_game(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        scene: &Scene,
        layout: &Layout,
    ) -> Option<Rect> {
        let mut picture = Picture::new(
            scene,
            self.replay.maze(),
            self.replay.rules().unwrap_or_default(),
        );
        picture.cast = vec![Member::default(); scene.players.len()];
        for change in self.replay.cast_at(self.tick()) {
            if let Some(member) = picture.cast.get_mut(usize::from(change.seat)) {
                (member.name, member.bot) = (&change.name, change.bot);
            }
        }
        picture.followed = self.followed;
        picture.reduced_flashing = context.preferences.reduced_flashing;
        if let Some(seat) = self.view.draw(ui, &picture, layout) {
            self.followed = (self.followed != Some(seat)).then_some(seat);
        }
        context.ambience = ambience(&picture).filter(|_| !self.paused);
        self.view.draw_results(ui.canvas, &picture)
    }

    fn advance(&mut self, ui: &Ui) {
        let ticks = f64::from(ui.elapsed) * f64::from(TICK_RATE);
        let skip = |dir| f64::from(u32::from(ui.did(UiAction::Move(dir))) * SKIP_TICKS);
        self.played += skip(Dir::Right) - skip(Dir::Left);
        if !self.paused {
            self.played += ticks * SPEEDS[self.speed];
        }
        self.played = self.played.clamp(0.0, self.length());
        let has_ended = self.played >= self.length();
        self.paused |= has_ended;
        self.lingered = if has_ended {
            self.lingered + ticks
        } else {
            0.0
        };
    }

    fn show_buttons(&mut self, ui: &mut Ui, area: Rect) {
        let (label, icon) = if self.paused {
            ("Play", Icon::Play)
        } else {
            ("Pause", Icon::Pause)
        };
        if ui.icon_button(label, icon, area.cell(3, 1, 0), Look::Primary)
            || ui.did(UiAction::Confirm)
            || ui.pressed(KeyCode::P)
        {
            self.paused ^= true;
            if self.played >= self.length() {
                self.played = 0.0;
            }
        }
        if ui.icon_button("Step", Icon::Step, area.cell(3, 1, 1), Look::Plain)
            || ui.pressed(KeyCode::Period)
        {
            (self.paused, self.played) = (true, self.played.floor() + 1.0);
        }
        if ui.button(
            &format!("{}×", SPEEDS[self.speed]),
            area.cell(3, 1, 2),
            Look::Plain,
        ) || ui.pressed(KeyCode::F)
        {
            self.speed = (self.speed + 1) % SPEEDS.len();
        }
    }

    fn show_tools(&self, ui: &mut Ui, context: &mut Context, mut area: Rect) -> Flow {
        let closed = ui.icon_button("Close", Icon::Close, area.cut_right(area.h), Look::Plain);
        if let Some(link) = &self.link {
            platform::show_link(link);
            if ui.icon_button("Share", Icon::Share, area.cut_right(area.h), Look::Plain) {
                share(link.clone(), context);
            }
        }
        Flow::back_if(closed || ui.did(UiAction::Back))
    }

    fn show_timeline(&mut self, ui: &mut Ui, area: Rect) {
        let track = area
            .inset(8.0, 0.0)
            .centred(area.w, 6.0)
            .offset(vec2(0.0, 9.0));
        if let Some(point) = ui.held_in(area).or(ui.click_in(area)) {
            self.played =
                f64::from(((point.x - track.x) / track.w).clamp(0.0, 1.0)) * self.length();
        }
        let done = Rect {
            w: (track.w * (self.played / self.length().max(1.0)) as f32).max(track.h),
            ..track
        };
        ui.canvas.rounded(track, track.h, theme::RAISED);
        ui.canvas.rounded(done, track.h, theme::GOLD);
        ui.canvas.disc(done.right_middle(), 8.0, theme::TEXT);
        let (above, style) = (
            track.offset(vec2(0.0, -20.0)),
            Style::new(theme::TINY, theme::MUTED).counter(),
        );
        ui.canvas.text(
            &words::clock(self.played as Tick),
            above.left_middle(),
            style,
        );
        ui.canvas.text(
            "REPLAY",
            above.center(),
            Style::caption(theme::GOLD).centred(),
        );
        ui.canvas.text(
            &words::clock(self.length() as Tick),
            above.right_middle(),
            style.right(),
        );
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
        ui.navigable = false;
        self.advance(ui);
        let mut layout = Layout::new(ui.viewport(), Dock::Controls);
        let results_footer = match self.scene() {
            Ok(scene) => self.draw_game(ui, context, &scene, &layout),
            Err(error) => return Flow::Swap(Box::new(Notice::new(CANNOT_PLAY, error))),
        };
        let tools = if let Some(mut footer) = results_footer {
            let again = footer.cut_left(AGAIN_WIDTH);
            if ui.button("Watch again", again, Look::Primary) || ui.did(UiAction::Confirm) {
                (self.played, self.paused) = (0.0, false);
            }
            footer
        } else {
            self.show_buttons(ui, layout.dock.cut_bottom(CONTROL_HEIGHT));
            self.show_timeline(ui, layout.dock);
            layout.tools
        };
        self.show_tools(ui, context, tools)
    }
}
