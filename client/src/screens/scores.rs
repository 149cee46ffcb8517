//! The home server's high scores, people and built-in bots apart. Each opens its replay.

use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::http::ScoreEntry;
use pacarena_shared::settings::Table;

use super::flow::{Flow, Screen};
use super::game_form::choose_rules;
use super::listing::Listing;
use super::replay::{Excerpt, ReplayScreen};
use crate::art::Icon;
use crate::context::Context;
use crate::description::Gesture;
use crate::paint::Style;
use crate::platform::Request;
use crate::theme;
use crate::ui::{Control, Cut, Entry, GAP, Sheet, Ui, Width};
use crate::words;

/// Whose scores a table lists.
#[derive(Clone, Copy, PartialEq)]
enum Entrants {
    People,
    Solo,
    Bots,
}

pub struct Scores {
    rules: RuleSet,
    entrants: Entrants,
    listing: Listing<ScoreEntry>,
}

impl Scores {
    pub fn new(context: &Context) -> Self {
        Self::of(context, RuleSet::default(), Entrants::People)
    }

    fn of(context: &Context, rules: RuleSet, entrants: Entrants) -> Self {
        let entrants = if Entrants::of(rules).contains(&entrants) {
            entrants
        } else {
            Entrants::People
        };
        Self {
            rules,
            entrants,
            listing: Listing::new(Request::scores(&context.home.server, entrants.table(rules))),
        }
    }

    fn choose_table(&mut self, sheet: &mut Sheet, context: &Context) {
        let rules = choose_rules(sheet, self.rules);
        let kinds = Entrants::of(self.rules);
        let radio = |&kind: &Entrants| {
            let label = match kind {
                Entrants::People => words::scores_people(),
                Entrants::Solo => words::scores_solo(),
                Entrants::Bots => words::scores_bots(),
            };
            Control::radio(label, kind == self.entrants)
        };
        let radios: Vec<_> = kinds.iter().map(radio).collect();
        let entrants = sheet
            .buttons(&radios, radios.len())
            .map(|place| kinds[place]);
        if rules.is_some() || entrants.is_some() {
            let rules = rules.unwrap_or(self.rules);
            *self = Self::of(context, rules, entrants.unwrap_or(self.entrants));
        }
    }
}

impl Entrants {
    fn table(self, rules: RuleSet) -> Table {
        let solo = self == Entrants::Solo;
        Table { rules, solo }
    }

    fn of(rules: RuleSet) -> &'static [Entrants] {
        if rules.rules().seats.contains(&1) {
            &[Entrants::People, Entrants::Solo, Entrants::Bots]
        } else {
            &[Entrants::People, Entrants::Bots]
        }
    }
}

impl Screen for Scores {
    fn name(&self) -> &'static str {
        "scores"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let mut sheet = Sheet::dialog(ui, &words::high_scores(), Width::OnePane);
        sheet.keep_top();
        self.choose_table(&mut sheet, context);
        let (bots, mut flow) = (self.entrants == Entrants::Bots, Flow::Stay);
        let table = self.entrants.table(self.rules).to_string();
        if let Some(entries) = self.listing.items(&mut sheet, |_, fresh| fresh) {
            let entries: Vec<_> = entries.iter().filter(|entry| entry.bot == bots).collect();
            if entries.is_empty() {
                sheet.empty(&words::no_scores());
            }
            let (today, older): (Vec<_>, Vec<_>) =
                entries.into_iter().partition(|entry| entry.table == table);
            let mut pressed = show_entries(&mut sheet, &today);
            if !older.is_empty() {
                // They were made against other bots, and so are ranked apart.
                sheet.caption(&words::scores_older());
                pressed = show_entries(&mut sheet, &older).or(pressed);
            }
            flow = pressed.map_or(Flow::Stay, |entry| open_replay(context, entry));
        }
        let open = Control::button(words::open_replay()).gesture(Gesture::OpenFile);
        sheet.footer(&[open]);
        let file = ReplayScreen::open_file(sheet.ui);
        flow.or(file).or(Flow::back_if(sheet.close()))
    }
}

/// The replay follows whoever made the score, and ends where they stopped playing.
fn open_replay(context: &Context, entry: &ScoreEntry) -> Flow {
    let excerpt = entry.seat.map(|seat| Excerpt {
        seat,
        from: None,
        until: entry.tick,
    });
    let server = context.home.server.clone();
    Flow::open(ReplayScreen::download(
        server,
        entry.replay.clone(),
        excerpt,
    ))
}

/// Returns the one that was pressed.
fn show_entries<'a>(sheet: &mut Sheet, entries: &[&'a ScoreEntry]) -> Option<&'a ScoreEntry> {
    let mut pressed = None;
    for (rank, &entry) in (1..).zip(entries) {
        pressed = show_entry(sheet, rank, entry).then_some(entry).or(pressed);
    }
    pressed
}

fn show_entry(sheet: &mut Sheet, rank: u32, entry: &ScoreEntry) -> bool {
    const PLAY_WIDTH: f32 = 14.0;
    let score = words::number(entry.score);
    let style = sheet.ui.style(theme::BODY, theme::GOLD).counter().right();
    let row = Entry {
        title: &entry.name,
        start: 20.0 + GAP,
        end: sheet.ui.canvas.text_width(&score, style) + PLAY_WIDTH + 2.0 * GAP,
        ..Entry::default()
    };
    let label = words::score_entry(&entry.name, rank, entry.score);
    let mut places = sheet.entry(&Control::button(label).id(format!("score-{rank}")), &row);
    let canvas = &mut *sheet.ui.canvas;
    let ink = if rank <= 3 { theme::GOLD } else { theme::MUTED };
    let rank_style = Style::new(theme::BODY, ink).centred();
    canvas.text(&rank.to_string(), places.start.center(), rank_style);
    Icon::Play.draw(
        canvas,
        places.end.cut_right(PLAY_WIDTH).center(),
        6.5,
        theme::LEAF,
    );
    canvas.text(&score, places.end.right_middle(), style);
    places.response.pressed
}
