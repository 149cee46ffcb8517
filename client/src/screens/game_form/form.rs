//! The form itself. Its defaults are a good game, so that one press is enough.

use std::sync::Arc;

use pacarena_shared::game::{BoardError, RuleSet};
use pacarena_shared::maze::{Maze, MazeError, MazeSource};
use pacarena_shared::protocol::{HostCommand, JoinRole};
use pacarena_shared::settings::{Settings, SettingsError};

use super::choices::{Choices, MazeChoice, choose_rules};
use super::own_maze;
use crate::board::draw_preview;
use crate::context::Context;
use crate::description::Role;
use crate::screens::entering::{Audience, make_room};
use crate::screens::errors;
use crate::screens::flow::{Flow, Screen};
use crate::screens::notice::Notice;
use crate::screens::server::ServerScreen;
use crate::theme;
use crate::ui::{Control, Sheet, Ui, Width};
use crate::view::briefing;
use crate::visit::Visit;
use crate::{platform, words};

const PREVIEW_HEIGHT: f32 = 160.0;
const AUDIENCES: [Audience; 3] = [Audience::Friends, Audience::Anyone, Audience::JustMe];

pub struct GameForm {
    choices: Choices,
    /// The nearest game to those choices that can be played, and a maze such as it has.
    game: Settings,
    preview: Arc<Maze>,
    /// Why the host's own maze cannot be played.
    fault: Option<MazeError>,
    /// None when changing a room that is already open.
    audience: Option<Audience>,
}

impl GameForm {
    pub fn new_room() -> Self {
        Self::new(Settings::new(RuleSet::default()), Some(Audience::Friends))
    }

    pub fn change(visit: &Visit) -> Option<Self> {
        let (roster, board) = (visit.roster()?, visit.session().board()?);
        let mut request = roster.game.clone();
        request.maze_text = request.maze.is_none().then(|| board.maze.to_string());
        Some(Self::new(Settings::from_request(&request).ok()?, None))
    }

    fn new(game: Settings, audience: Option<Audience>) -> Self {
        Self {
            choices: Choices::new(game.clone()),
            preview: game.maze.build(0, game.seats),
            game,
            fault: None,
            audience,
        }
    }

    fn settle(&mut self) {
        let settled = self.choices.settle(self.choices.has_own_maze());
        self.fault = match &settled {
            Err(SettingsError::Maze(fault) | SettingsError::Board(BoardError::Maze(fault))) => {
                Some(fault.clone())
            }
            _ => None,
        };
        if let Ok(game) = settled.or_else(|_| self.choices.settle(false)) {
            self.preview = game.maze.build(0, game.seats);
            self.game = game;
        }
    }

    fn show_maze(&mut self, sheet: &mut Sheet) {
        self.choices.choose_maze(sheet, &self.game);
        if self.choices.has_own_maze() {
            own_maze::show_buttons(sheet);
        }
        match &self.fault {
            Some(MazeError::Empty) => sheet.note(&words::own_maze_help(), theme::MUTED),
            Some(fault) => {
                if let Some(position) = fault.position() {
                    let area = sheet.row(PREVIEW_HEIGHT);
                    own_maze::draw_fault(sheet.ui.canvas, area, &self.choices.own_maze, position);
                }
                sheet.alert(&errors::maze(fault), theme::DANGER);
            }
            None if sheet.has_two_panes() || matches!(self.game.maze, MazeSource::Custom(_)) => {
                let area = sheet.row(PREVIEW_HEIGHT);
                let label = words::maze_preview(self.preview.height(), self.preview.width());
                sheet.ui.describe(Role::Image, &label, area);
                draw_preview(sheet.ui.canvas, area, &self.preview);
            }
            None => {}
        }
    }

    /// Says whether the host wants another server.
    fn show_audience(&mut self, sheet: &mut Sheet, context: &Context) -> bool {
        let Some(audience) = &mut self.audience else {
            return false;
        };
        let name = |audience: &Audience| match audience {
            Audience::Friends => words::audience_friends(),
            Audience::Anyone => words::audience_anyone(),
            Audience::JustMe => words::audience_just_me(),
        };
        sheet.choose(words::open_to(), audience, &AUDIENCES, &name);
        // A page can speak only to the server that sent it.
        platform::page_link().is_none() && sheet.button(ServerScreen::button(context))
    }

    fn submit(&self, context: &mut Context) -> Flow {
        if let Some(fault) = &self.fault {
            return Flow::open(Notice::new(words::maze_own(), errors::maze(fault)));
        }
        let request = self.game.to_request();
        let Some(audience) = self.audience else {
            if let Some(visit) = &mut context.visit {
                visit.command(HostCommand::Configure(Box::new(request)));
            }
            return Flow::BackToPage;
        };
        if audience != Audience::JustMe
            && let Err(error) = context.home.open_to_guests()
        {
            return Flow::open(Notice::new(words::cannot_host(), words::refused(&error)));
        }
        make_room(context, request, audience, JoinRole::Player)
    }
}

impl Screen for GameForm {
    fn name(&self) -> &'static str {
        "game"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let before = self.choices.clone();
        match own_maze::arrival(ui) {
            Some(text) if text.is_empty() => context.tell(words::nothing_pasted()),
            Some(text) => {
                (self.choices.maze, self.choices.own_maze) = (Some(MazeChoice::Own), text)
            }
            None => {}
        }
        let (title, verb) = match self.audience {
            Some(_) => (words::make_room(), words::create()),
            None => (words::change_game(), words::apply()),
        };
        let mut sheet = Sheet::dialog(ui, &title, Width::TwoPanes);
        sheet.keep_top();
        sheet.left_pane();
        self.choices.rules = choose_rules(&mut sheet, before.rules).unwrap_or(before.rules);
        let [aim, ..] = briefing(before.rules);
        sheet.note(&aim, theme::MUTED);
        let names_server = self.show_audience(&mut sheet, context);
        self.show_maze(&mut sheet);
        sheet.right_pane();
        self.choices.choose_company(&mut sheet, &self.game);
        self.choices.choose_options(&mut sheet);
        sheet.both_panes();
        match self.game.table() {
            Ok(_) if self.fault.is_none() => sheet.note(&words::form_counts(), theme::GOOD),
            Ok(_) => sheet.note(&words::unranked("maze"), theme::MUTED),
            Err(setting) => sheet.note(&words::unranked(&setting.to_string()), theme::MUTED),
        }
        let submitted = sheet.footer(&[Control::primary(verb)]).is_some();
        let dismissed = sheet.close();
        if self.choices != before {
            self.settle();
        }
        Flow::when(submitted, || self.submit(context))
            .or(Flow::when(names_server, || {
                Flow::open(ServerScreen::new(context))
            }))
            .or(Flow::back_if(dismissed))
    }
}
