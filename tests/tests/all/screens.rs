//! The client's screens against a real server, worked as with a gamepad and with no window.

use pacarena::app::App;
use pacarena::context::Context;
use pacarena::home::Home;
use pacarena::input::{Controller, Frame, UiAction};
use pacarena::paint::{Canvas, Viewport};
use pacarena::picture::Picture;
use pacarena::platform::{self, Preferences, Typed};
use pacarena::screens::{self, RoomScreen};
use pacarena::visit::Visit;
use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::{JoinRole, Pace};
use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::Dir::{self, Down, Right, Up};
use pacarena_tests::harness::{Server, wait_for};
use pacarena_tests::wire::Site;
use serde_json::{Value, json};

struct Person {
    app: App,
    canvas: Canvas,
}

impl Person {
    fn new(server: &Server, first: impl FnOnce(&mut Context) -> Box<dyn screens::Screen>) -> Self {
        let mut context = Context::new(
            Home::remote(server.address().into()),
            Preferences::default(),
        );
        let first = first(&mut context);
        let canvas = Canvas::new(Viewport::new((1280.0, 720.0).into(), 1.0));
        Self {
            app: App::new(context, first),
            canvas,
        }
    }

    fn opening(server: &Server, link: &str) -> Self {
        Self::new(server, |context| {
            screens::follow(link.parse().unwrap(), context)
        })
    }

    fn at_title(server: &Server) -> Self {
        Self::new(server, |context| Box::new(screens::Title::new(context)))
    }

    fn hosting(server: &Server, game: &Value, local: bool) -> Self {
        let mut host = Self::new(server, |context| {
            let created = Site::new(server.address()).make_room(game.clone());
            let visit = Visit::host(
                &context.home.server,
                created,
                "Host",
                JoinRole::Player,
                local,
            );
            Box::new(RoomScreen::enter(visit, context))
        });
        host.sees("a seat", |picture| picture.mine.len() == 1);
        host
    }

    fn frame(&mut self, input: &Frame) {
        self.canvas.begin(self.canvas.viewport);
        self.app
            .frame(&mut self.canvas, input, platform::now().as_secs_f64());
    }

    fn press(&mut self, action: UiAction) {
        self.frame(&Frame {
            actions: vec![(Controller::Pad(0), action)],
            ..Frame::default()
        });
    }

    /// Moves the focus from where it is, and chooses the control there.
    fn choose(&mut self, path: &[Dir]) {
        path.iter().for_each(|&dir| self.press(UiAction::Move(dir)));
        self.press(UiAction::Confirm);
    }

    fn steer(&mut self, controller: Controller, dir: Dir) {
        self.frame(&Frame {
            steers: vec![(controller, dir)],
            ..Frame::default()
        });
    }

    fn visit(&self) -> &Visit {
        self.app.context().visit.as_ref().expect("in a room")
    }

    fn link(&self, server: &Server) -> String {
        server.link(&self.visit().room().code)
    }

    #[track_caller]
    fn until(&mut self, what: &str, holds: impl Fn(&App) -> bool) {
        wait_for(what, || {
            self.frame(&Frame::default());
            holds(&self.app).then_some(())
        });
    }

    #[track_caller]
    fn sees(&mut self, what: &str, holds: impl Fn(&Picture) -> bool) {
        self.until(what, |app| {
            let picture = app
                .context()
                .visit
                .as_ref()
                .and_then(|visit| visit.picture(false));
            picture.is_some_and(|picture| holds(&picture))
        });
    }

    #[track_caller]
    fn reaches_pace(&mut self, pace: Pace) {
        self.until("the pace to change", |app| {
            app.context().visit.as_ref().unwrap().pace() == pace
        });
    }
}

#[test]
fn one_button_on_the_title_gives_a_seat() {
    let server = Server::start(&[]);
    let mut person = Person::at_title(&server);
    person.choose(&[]);
    person.sees("a seat", |picture| picture.mine.len() == 1);
    assert_eq!(person.app.screen_name(), Some("room"));
}

#[test]
fn a_room_made_from_the_menu_has_the_chosen_rules_and_warms_up_until_its_host_starts() {
    let server = Server::start(&[]);
    let mut host = Person::at_title(&server);
    host.choose(&[Down]);
    assert_eq!(host.app.screen_name(), Some("setup"));
    host.choose(&[Up, Up, Up, Up, Up, Right]);
    host.choose(&[Down; 5]);
    host.sees("a warm-up", |picture| {
        picture.scene.phase == ScenePhase::Warmup && picture.rules == RuleSet::Classic
    });
    host.press(UiAction::Confirm);
    host.sees("the round", |picture| {
        picture.scene.phase != ScenePhase::Warmup
    });
}

#[test]
fn a_mistyped_code_stays_to_be_put_right() {
    let server = Server::start(&[]);
    let code = server.make_room(&json!({}));
    let (start, last) = code.split_at(code.len() - 1);
    let typing = |text: &str| Frame {
        typed: text.chars().map(Typed::Char).collect(),
        ..Frame::default()
    };
    let mut person = Person::at_title(&server);
    person.choose(&[Down, Right]);
    person.frame(&typing(start));
    person.choose(&[]);
    person.frame(&typing(last));
    assert_eq!(person.app.screen_name(), Some("join"));
    person.choose(&[]);
    person.sees("a seat", |picture| picture.mine.len() == 1);
    assert_eq!(person.visit().room().code, code);
}

#[test]
fn a_link_to_no_room_ends_in_a_notice_over_the_title() {
    let server = Server::start(&[]);
    let mut person = Person::opening(&server, &server.link("AAAAAAAA"));
    person.until("a notice", |app| app.screen_name() == Some("notice"));
    person.choose(&[]);
    assert_eq!(person.app.screen_name(), Some("title"));
}

#[test]
fn a_watcher_takes_a_seat_with_one_button_and_the_host_can_remove_them() {
    let server = Server::start(&[]);
    let mut host = Person::hosting(&server, &json!({}), false);
    let mut guest = Person::opening(&server, &format!("{}?watch", host.link(&server)));
    guest.sees("the game", |picture| picture.mine.is_empty());
    guest.press(UiAction::Confirm);
    guest.sees("a seat", |picture| picture.mine.len() == 1);
    host.until("company", |app| {
        app.context().visit.as_ref().unwrap().has_company()
    });
    host.press(UiAction::Menu);
    host.choose(&[Down, Down]);
    assert_eq!(host.app.screen_name(), Some("host"));
    host.choose(&[Down; 3]);
    host.sees("a bot in that seat", |picture| {
        picture.cast.iter().filter(|member| !member.bot).count() == 1
    });
    guest.until("a notice", |app| app.screen_name() == Some("notice"));
}

#[test]
fn two_people_at_one_machine_each_steer_their_own_player() {
    let server = Server::start(&[]);
    let mut couch = Person::hosting(&server, &json!({"rules": "classic", "seats": 2}), false);
    couch.press(UiAction::Menu);
    couch.choose(&[Down; 3]);
    couch.steer(Controller::Wasd, Up);
    couch.sees("two seats", |picture| picture.mine.len() == 2);
    for (first, second) in [(Up, Down), (Down, Right)] {
        wait_for("each player's own turn", || {
            couch.steer(Controller::Arrows, first);
            couch.steer(Controller::Wasd, second);
            let picture = couch.visit().picture(false)?;
            let wanted = picture
                .mine
                .iter()
                .map(|&seat| picture.scene.players[usize::from(seat)].wanted);
            wanted.eq([first, second]).then_some(())
        });
    }
}

#[test]
fn a_local_game_waits_while_its_window_is_left_or_its_menu_is_open() {
    let server = Server::start(&[]);
    let mut person = Person::hosting(&server, &json!({}), true);
    person.frame(&Frame {
        lost_focus: true,
        ..Frame::default()
    });
    person.reaches_pace(Pace::PAUSED);
    person.steer(Controller::Arrows, Up);
    person.reaches_pace(Pace::NORMAL);
    person.press(UiAction::Menu);
    person.reaches_pace(Pace::PAUSED);
    person.choose(&[]);
    person.reaches_pace(Pace::NORMAL);
}
