//! Somebody at a client.

use pacarena::app::App;
use pacarena::context::Context;
use pacarena::description::{Command, Description, Value, Widget};
use pacarena::home::Home;
use pacarena::input::{Controller, Frame, UiAction};
use pacarena::paint::{Canvas, Viewport};
use pacarena::picture::Picture;
use pacarena::platform::{self, Preferences, Typed};
use pacarena::screens::{self, RoomScreen, Screen, Title};
use pacarena::visit::Visit;
use pacarena_shared::protocol::JoinRole;
use pacarena_shared::units::Dir;
use pacarena_tests::harness::{Server, wait_for};
use pacarena_tests::wire::Site;

pub struct Person {
    pub app: App,
    pub canvas: Canvas,
    /// All that a screen reader has said so far.
    pub heard: Vec<String>,
}

/// Who somebody is, and on which server, before they open anything.
pub struct Visitor<'a> {
    pub server: &'a Server,
    pub preferences: Preferences,
}

pub fn visitor<'a>(server: &'a Server, name: &str) -> Visitor<'a> {
    let mut preferences = Preferences::default();
    preferences.name = Some(name.to_owned());
    Visitor {
        server,
        preferences,
    }
}

impl Visitor<'_> {
    pub fn at_title(&self) -> Person {
        self.start(|context| Box::new(Title::new(context)))
    }

    pub fn opening(&self, link: &str) -> Person {
        self.start(|context| screens::follow(link.parse().unwrap(), context))
    }

    pub fn entering(&self, link: &str) -> Person {
        let mut person = self.opening(link);
        person.sees("board");
        person
    }

    /// Makes a room from the body of a `POST /api/rooms`, and takes a seat in it.
    pub fn hosting(&self, room: serde_json::Value) -> Person {
        let solo = room["solo"] == true;
        let created = Site::new(self.server.address()).make_room(room);
        let mut host = self.start(|context| {
            let server = &context.home.server;
            let visit = Visit::host(server, created, &context.name, JoinRole::Player, solo);
            Box::new(RoomScreen::enter(visit, context))
        });
        host.watches("a seat", |picture| picture.mine.len() == 1);
        host
    }

    fn start(&self, first: impl FnOnce(&mut Context) -> Box<dyn Screen>) -> Person {
        let home = Home::remote(self.server.address().into());
        let mut context = Context::new(home, self.preferences.clone());
        let first = first(&mut context);
        let mut person = Person {
            app: App::new(context, first),
            canvas: Canvas::new(Viewport::new((1280.0, 720.0).into(), 1.0)),
            heard: Vec::new(),
        };
        person.settle();
        person
    }
}

impl Person {
    pub fn frame(&mut self, input: &Frame) {
        self.frame_at(input, platform::now().as_secs_f64());
    }

    pub fn frame_at(&mut self, input: &Frame, time: f64) {
        self.canvas.begin(self.canvas.viewport);
        self.app.frame(&mut self.canvas, input, time);
        self.heard
            .extend_from_slice(&self.app.description().announcements);
    }

    /// A new sheet takes one frame to measure itself and one to find its place.
    pub fn settle(&mut self) {
        (0..3).for_each(|_| self.frame(&Frame::default()));
    }

    pub fn act(&mut self, input: Frame) {
        self.frame(&input);
        self.settle();
    }

    pub fn resize(&mut self, (width, height): (f32, f32)) {
        self.canvas
            .begin(Viewport::new((width, height).into(), 1.0));
        self.settle();
    }

    pub fn screen(&self) -> &Description {
        self.app.description()
    }

    /// Waits for the widget with this id.
    #[track_caller]
    pub fn sees(&mut self, id: &str) -> Widget {
        self.until(id, |person| person.screen().widget(id).is_some());
        self.screen().widget(id).unwrap().clone()
    }

    /// Waits for a widget whose label holds these words.
    #[track_caller]
    pub fn reads(&mut self, words: &str) -> Widget {
        let find = |person: &Person| {
            let mut widgets = person.screen().widgets.iter();
            widgets.find(|widget| widget.label.contains(words)).cloned()
        };
        self.until(words, |person| find(person).is_some());
        find(self).unwrap()
    }

    #[track_caller]
    pub fn hears(&mut self, words: &str) {
        self.until(words, |person| {
            person.heard.iter().any(|said| said.contains(words))
        });
    }

    #[track_caller]
    pub fn press(&mut self, id: &str) {
        self.sees(id);
        self.command(Command::Press(id.to_owned()));
    }

    /// Steps a stepper on until it shows `value`.
    #[track_caller]
    pub fn set(&mut self, id: &str, value: &str) {
        const MOST_CHOICES: usize = 20;
        for _ in 0..MOST_CHOICES {
            if self.sees(id).value == Value::Text(value.to_owned()) {
                return;
            }
            self.command(Command::Step(id.to_owned(), 1));
        }
        panic!("{id} never shows {value}");
    }

    pub fn command(&mut self, command: Command) {
        self.act(Frame {
            commands: vec![command],
            ..Frame::default()
        });
    }

    pub fn pad(&mut self, action: UiAction) {
        self.act(Frame {
            actions: vec![(Controller::Pad(0), action)],
            ..Frame::default()
        });
    }

    pub fn steer(&mut self, controller: Controller, dir: Dir) {
        self.frame(&Frame {
            steers: vec![(controller, dir)],
            ..Frame::default()
        });
    }

    pub fn type_in(&mut self, text: &str) {
        self.act(Frame {
            typed: text.chars().map(Typed::Char).collect(),
            ..Frame::default()
        });
    }

    pub fn paste(&mut self, text: &str) {
        self.act(Frame {
            pasted: Some(text.to_owned()),
            ..Frame::default()
        });
    }

    pub fn leave_window(&mut self) {
        self.act(Frame {
            lost_focus: true,
            ..Frame::default()
        });
    }

    pub fn visit(&self) -> &Visit {
        self.app.context().visit.as_ref().expect("in a room")
    }

    pub fn link(&self, server: &Server) -> String {
        server.link(&self.visit().room().code)
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Person) -> bool) {
        wait_for(what, || {
            self.frame(&Frame::default());
            holds(self).then_some(())
        });
    }

    /// Waits for something to hold of the game in view.
    #[track_caller]
    pub fn watches(&mut self, what: &str, holds: impl Fn(&Picture) -> bool) {
        self.until(what, |person| {
            let visit = person.app.context().visit.as_ref();
            let picture = visit.and_then(|visit| visit.picture(false));
            picture.is_some_and(|picture| holds(&picture))
        });
    }
}

impl Drop for Person {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let labels = self.screen().widgets.iter().map(|widget| &widget.label);
            eprintln!("--- the screen showed: {:?}", labels.collect::<Vec<_>>());
        }
    }
}

/// Runs everybody's client until something holds of them, as one left alone would drop out.
#[track_caller]
pub fn together(what: &str, people: &mut [&mut Person], holds: impl Fn(&[&mut Person]) -> bool) {
    wait_for(what, || {
        people
            .iter_mut()
            .for_each(|person| person.frame(&Frame::default()));
        holds(people).then_some(())
    });
}
