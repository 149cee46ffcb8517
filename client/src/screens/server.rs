//! Names the server on which a window makes its rooms, so that friends on other networks can come.

use pacarena_shared::protocol::http::RoomSummary;

use super::errors;
use super::flow::{Flow, Screen};
use crate::art::Icon;
use crate::context::Context;
use crate::description::Role;
use crate::platform::{Request, ServerAddress};
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Control, GAP, Look, Sheet, Ui, Width};
use crate::words::{self, Text};

const LONGEST_ADDRESS_CHARS: usize = 200;

pub struct ServerScreen {
    typed: String,
    /// A server is remembered only once it has answered.
    trial: Option<(ServerAddress, Request<Vec<RoomSummary>>)>,
    problem: Option<Text>,
}

impl ServerScreen {
    pub fn new(context: &Context) -> Self {
        Self {
            typed: context.preferences.server.clone().unwrap_or_default(),
            trial: None,
            problem: None,
        }
    }

    /// The button that opens it, which says where rooms are made now.
    pub fn button(context: &Context) -> Control {
        let label = if context.home.is_embedded() {
            words::server_here()
        } else {
            words::server_named(&context.home.server.to_string())
        };
        Control::button(label).id("server").icon(Icon::Globe)
    }

    fn submit(&mut self, context: &mut Context) -> Flow {
        self.problem = None;
        if self.typed.trim().is_empty() {
            return self.adopt(None, context);
        }
        match self.typed.parse::<ServerAddress>() {
            Ok(server) => self.trial = Some((server.clone(), Request::rooms(&server))),
            Err(error) => self.problem = Some(errors::link(&error)),
        }
        Flow::Stay
    }

    fn await_answer(&mut self, context: &mut Context) -> Flow {
        let Some((server, mut request)) = self.trial.take() else {
            return Flow::Stay;
        };
        match request.poll() {
            Some(Ok(_)) => return self.adopt(Some(server), context),
            Some(Err(error)) => self.problem = Some(errors::http(&error)),
            None => self.trial = Some((server, request)),
        }
        Flow::Stay
    }

    fn adopt(&mut self, server: Option<ServerAddress>, context: &mut Context) -> Flow {
        if let Err(error) = context.home.move_to(server.clone()) {
            self.problem = Some(words::refused(&error));
            return Flow::Stay;
        }
        context.preferences.server = server.map(|server| server.to_string());
        context.preferences.save();
        Flow::Back
    }
}

impl Screen for ServerScreen {
    fn name(&self) -> &'static str {
        "server"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let mut sheet = Sheet::dialog(ui, &words::server(), Width::OnePane);
        let field = Control::new(Role::TextField, words::server_address()).look(Look::Primary);
        let area = sheet.row(CONTROL_HEIGHT + GAP);
        let entered = (sheet.ui).text_field(field, &mut self.typed, LONGEST_ADDRESS_CHARS, area);
        match &self.problem {
            Some(problem) => sheet.alert(problem, theme::DANGER),
            None if self.trial.is_some() => sheet.note(&words::loading(), theme::MUTED),
            None => sheet.note(&words::server_help(), theme::MUTED),
        }
        sheet.pad_keyboard(&mut self.typed);
        let pressed = sheet.footer(&[Control::primary(words::done())]).is_some();
        let dismissed = sheet.close();
        Flow::when(entered || pressed, || self.submit(context))
            .or(self.await_answer(context))
            .or(Flow::back_if(dismissed))
    }
}
