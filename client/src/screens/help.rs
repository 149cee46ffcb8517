//! How to play: the rules, the cast, and the way to a minute of practice.

use pacarena_shared::game::{PickupKind, RuleSet};

use super::flow::{Flow, Screen};
use super::game_form::choose_rules;
use super::tutorial::Tutorial;
use crate::art::Item;
use crate::context::Context;
use crate::description::Role;
use crate::theme;
use crate::ui::{Control, Entry, GAP, Sheet, Ui, Width};
use crate::view::{briefing, bullets_height, show_bullets};
use crate::words::{self, Text};

const PICTURE_WIDTH: f32 = 40.0;
const HUNTERS: [&str; 4] = ["jaguar", "owl", "bat", "viper"];

pub struct Help(pub RuleSet);

impl Screen for Help {
    fn name(&self) -> &'static str {
        "help"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let mut sheet = Sheet::dialog(ui, &words::how_to_play(), Width::TwoPanes);
        sheet.keep_top();
        sheet.left_pane();
        self.0 = choose_rules(&mut sheet, self.0).unwrap_or(self.0);
        let rules = briefing(self.0).map(|rule| (rule, theme::TEXT));
        let width = sheet.width();
        let height = bullets_height(sheet.ui, &rules, width);
        let area = sheet.row(height - GAP);
        show_bullets(sheet.ui, &rules, area);
        show_item(&mut sheet, Item::Starfruit, "starfruit");
        show_item(&mut sheet, Item::Moth, "moth");
        sheet.right_pane();
        sheet.caption(&words::hunters());
        for (index, hunter) in HUNTERS.into_iter().enumerate() {
            show_item(&mut sheet, Item::Hunter(index), hunter);
        }
        if self.0.rules().rivalry.is_some() {
            sheet.both_panes();
            sheet.caption(&words::pickups());
            sheet.left_pane();
            for (index, &kind) in PickupKind::ALL.iter().enumerate() {
                if index == PickupKind::ALL.len().div_ceil(2) {
                    sheet.right_pane();
                }
                show_item(&mut sheet, Item::Pickup(kind), &kind.to_string());
            }
        }
        // In a room, the round would go on unseen.
        let practises = context.visit.is_none()
            && sheet
                .footer(&[Control::primary(words::practise())])
                .is_some();
        Flow::when(practises, || Flow::swap(Tutorial::new())).or(Flow::back_if(sheet.close()))
    }
}

fn show_item(sheet: &mut Sheet, item: Item, name: &str) {
    let [title, detail]: [Text; 2] = ["item", "item-help"].map(|group| words::named(group, &name));
    let entry = Entry {
        title: &title,
        detail: &detail,
        start: PICTURE_WIDTH + GAP,
        ..Entry::default()
    };
    let control = Control::new(Role::ListItem, words::list_of_two(&title, &detail)).id(title.key);
    let places = sheet.entry(&control, &entry);
    item.draw(
        sheet.ui.canvas,
        places.start.center(),
        PICTURE_WIDTH / 2.0 - 1.0,
    );
}
