//! A list that a server sends, with what to show until it comes and if it fails.

use super::errors;
use super::waiting::{SPINNER_HEIGHT, show_spinner};
use crate::platform::{HttpError, Request};
use crate::theme;
use crate::ui::Sheet;

pub struct Listing<T> {
    request: Request<Vec<T>>,
    items: Option<Vec<T>>,
    error: Option<HttpError>,
}

impl<T> Listing<T> {
    pub fn new(request: Request<Vec<T>>) -> Self {
        Self {
            request,
            items: None,
            error: None,
        }
    }

    /// Asks again, and keeps the old list meanwhile.
    pub fn refresh(&mut self, request: Request<Vec<T>>) {
        self.request = request;
    }

    /// The items, once they have come; until then the sheet says why not. `merge` makes a list
    /// from the old one and a new answer.
    pub fn items(
        &mut self,
        sheet: &mut Sheet,
        merge: fn(Vec<T>, Vec<T>) -> Vec<T>,
    ) -> Option<&[T]> {
        match self.request.poll() {
            Some(Ok(fresh)) => {
                self.items = Some(merge(self.items.take().unwrap_or_default(), fresh));
                self.error = None;
            }
            Some(Err(error)) => (self.items, self.error) = (None, Some(error)),
            None => {}
        }
        if let Some(error) = &self.error {
            sheet.alert(&errors::http(error), theme::DANGER);
        } else if self.items.is_none() {
            let area = sheet.row(SPINNER_HEIGHT);
            show_spinner(sheet.ui, area);
        }
        self.items.as_deref()
    }
}
