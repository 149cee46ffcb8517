//! A list that a server sends, with what to show until it comes, if it fails, and if it is empty.

use macroquad::math::Rect;

use super::waiting::draw_spinner;
use crate::platform::{HttpError, Request};
use crate::ui::Ui;
use crate::words::capitalised;

pub struct Listing<T> {
    request: Request<Vec<T>>,
    answer: Option<Result<Vec<T>, HttpError>>,
}

impl<T> Listing<T> {
    pub fn new(request: Request<Vec<T>>) -> Self {
        Self {
            request,
            answer: None,
        }
    }

    /// Asks again, and keeps the old list meanwhile.
    pub fn refresh(&mut self, request: Request<Vec<T>>) {
        self.request = request;
    }

    /// How many items have come.
    pub fn count(&self) -> usize {
        self.answer.iter().flatten().flatten().count()
    }

    /// The items that are `wanted`. If there are none, `area` says why.
    pub fn items(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        if_empty: &str,
        wanted: impl Fn(&T) -> bool,
    ) -> Vec<&T> {
        self.answer = self.request.poll().or(self.answer.take());
        let items: Vec<&T> = self
            .answer
            .iter()
            .flatten()
            .flatten()
            .filter(|item| wanted(item))
            .collect();
        match &self.answer {
            None => draw_spinner(ui, area.center()),
            Some(Err(error)) => ui.note(&capitalised(error), area),
            Some(Ok(_)) if items.is_empty() => ui.note(if_empty, area),
            Some(Ok(_)) => {}
        }
        items
    }
}
