//! A contest's page: one file that needs nothing else. `html!` escapes all that it is given.

use std::cmp::Reverse;

use maud::{DOCTYPE, Html, html};

use super::record::{EntrantResult, GameRecord, replay_id, replay_path};
use super::standings::{HeadToHead, Standing};
use crate::series::Series;

const STYLE: &str = include_str!("page/style.css");
const PICTURES: &str = include_str!("page/pictures.svg");

/// The grid of head-to-head results grows as the square of this.
const MOST_IN_GRID: usize = 64;
const PODIUM_PLACES: usize = 3;
const REFRESH_SECONDS: u32 = 15;
/// Successive turns by the golden angle stay far apart.
const HUE_STEP_DEGREES: f64 = 137.508;
const FIRST_HUE_DEGREES: f64 = 28.0;

pub struct Page<'a> {
    pub series: &'a Series,
    /// In the order of the roster.
    pub names: &'a [String],
    pub standings: &'a [Standing],
    pub games: &'a [GameRecord],
    pub total_games: usize,
}

impl Page<'_> {
    pub fn render(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    @if !self.is_finished() { meta http-equiv="refresh" content=(REFRESH_SECONDS); }
                    title { "Pacarena contest" }
                    link rel="icon" href="data:,";
                    style { (Html::from_already_escaped_const(STYLE)) }
                }
                body {
                    (Html::from_already_escaped_const(PICTURES))
                    (self.header())
                    main { (self.standings()) (self.grid()) (self.forfeits()) (self.games()) }
                }
            }
        };
        page.into_string()
    }

    fn is_finished(&self) -> bool {
        self.games.len() == self.total_games
    }

    fn header(&self) -> Html {
        let hedge = html! { svg.hedge aria-hidden="true" { rect width="100%" height="100%" fill="url(#leaves)" {} } };
        html! {
            header {
                (hedge)
                h1 { "Pacarena contest" }
                ul.facts {
                    li { (self.series.first.setup.rules) }
                    li { (self.series.maze) " maze" }
                    li { (self.names.len()) " entrants" }
                    @if self.is_finished() {
                        li { (self.total_games) " games" }
                    } @else {
                        li.running { (self.games.len()) " of " (self.total_games) " games so far" }
                    }
                }
                ol.podium {
                    @for (standing, place) in self.standings.iter().zip(1..=PODIUM_PLACES) {
                        li style=(hue(standing.entrant)) {
                            (paca())
                            bdi { (standing.name) }
                            div.stump { b { (place) } (format!("{:.0}", standing.rating)) }
                        }
                    }
                }
                (hedge)
            }
        }
    }

    fn standings(&self) -> Html {
        let ends = |sign: f64| {
            self.standings
                .iter()
                .map(move |one| one.rating + sign * one.uncertainty)
        };
        let low = ends(-1.0).fold(f64::INFINITY, f64::min);
        let span = ends(1.0).fold(low, f64::max) - low;
        let bar = |one: &Standing| {
            let start = 100.0 * (one.rating - one.uncertainty - low) / span;
            format!(
                "margin-left:{start:.1}%;width:{:.1}%",
                200.0 * one.uncertainty / span
            )
        };
        html! {
            section #standings {
                h2 { "Standings" }
                p { "A bar is a rating's 95% interval. Where two overlap widely, more games could swap them." }
                div.panel { table {
                    thead { tr {
                        th { "#" } th.text { "Entrant" } th { "Rating" } th.wide {}
                        th { "Wins" } th { "Mean score" } th { "Forfeits" } th { "Time a game" }
                    } }
                    tbody { @for (one, place) in self.standings.iter().zip(1..) {
                        tr style=(hue(one.entrant)) {
                            td.quiet { (place) }
                            th.text scope="row" { (self.entrant(one.entrant)) }
                            td { b { (format!("{:.0}", one.rating)) } small { (format!(" ± {:.0}", one.uncertainty)) } }
                            td.wide { div.interval style=(bar(one)) {} }
                            td { (one.wins) small { " of " (one.games) } }
                            td { (format!("{:.0}", one.score)) }
                            td.quiet[one.forfeits == 0].bad[one.forfeits > 0] { (one.forfeits) }
                            td.quiet { (one.seconds_used.map_or("built in".to_owned(), |time| format!("{time:.1} s"))) }
                        }
                    } }
                } }
            }
        }
    }

    fn grid(&self) -> Html {
        let shown = &self.standings[..self.standings.len().min(MOST_IN_GRID)];
        html! {
            section #head-to-head {
                h2 { "Head to head" }
                p {
                    "How often the entrant of a row finished ahead of that of a column, and behind."
                    @if shown.len() < self.standings.len() { " These are the first " (shown.len()) "." }
                }
                div.panel { table.grid {
                    thead { tr {
                        td {}
                        @for (rival, place) in shown.iter().zip(1..) { th title=(rival.name) { (place) } }
                    } }
                    tbody { @for (one, place) in shown.iter().zip(1..) { tr {
                        th.text scope="row" { span.place { (place) } (self.entrant(one.entrant)) }
                        @for rival in shown { (grid_cell(one, rival)) }
                    } } }
                } }
            }
        }
    }

    fn forfeits(&self) -> Html {
        let mut lists = vec![Vec::new(); self.names.len()];
        for game in self.games {
            for result in &game.results {
                lists[result.entrant].extend(result.forfeit.as_ref().map(|why| (game.index, why)));
            }
        }
        html! {
            section #forfeits {
                h2 { "Forfeits" }
                @if lists.iter().all(Vec::is_empty) { p { "None: every entrant played each game to its end." } }
                @for (entrant, list) in lists.iter().enumerate().filter(|(_, list)| !list.is_empty()) {
                    details.panel {
                        summary {
                            (self.entrant(entrant))
                            span.bad { (list.len()) " forfeited" }
                            span.reason { (list[0].1.reason) }
                        }
                        table { @for (index, forfeit) in list { tr {
                            td.text { a href={ "#game-" (index + 1) } { "Game " (index + 1) } }
                            td.quiet { "tick " (forfeit.tick) }
                            td.text.reason { (forfeit.reason) }
                            td { @if let Some(path) = &forfeit.last_view { a href=(path) { "Last view" } } }
                        } } }
                    }
                }
            }
        }
    }

    fn games(&self) -> Html {
        html! {
            section #games {
                h2 { "Games" }
                p { "Watch works while " code { "pacarena-server --contest FOLDER" } " serves this page. The game opens a replay file anywhere." }
                ol.games { @for game in self.games { (self.game(game)) } }
            }
        }
    }

    fn game(&self, game: &GameRecord) -> Html {
        let mut results: Vec<&EntrantResult> = game.results.iter().collect();
        results.sort_by_key(|result| Reverse(result.merit(false)));
        let number = game.index + 1;
        html! {
            li.panel id={ "game-" (number) } {
                h3 { "Game " (number) small { " seed " (game.seed) } }
                @for result in results {
                    div.result.won[result.won] {
                        (self.entrant(result.entrant))
                        @if result.forfeit.is_some() { span.bad { "forfeit" } } @else { span { (result.score) } }
                    }
                }
                nav aria-label={ "Replay of game " (number) } {
                    a.watch href={ "../replay/" (replay_id(game.index)) } { "Watch" }
                    a href=(replay_path(game.index)) download { "Replay file" }
                }
            }
        }
    }

    fn entrant(&self, entrant: usize) -> Html {
        html! { span.entrant style=(hue(entrant)) { (paca()) bdi { (self.names[entrant]) } } }
    }
}

fn grid_cell(one: &Standing, rival: &Standing) -> Html {
    let Some(&HeadToHead {
        ahead,
        level,
        behind,
    }) = one.against.get(&rival.entrant)
    else {
        return html! { td.own[one.entrant == rival.entrant] {} };
    };
    let margin = f64::from(ahead.abs_diff(behind)) / f64::from(ahead + level + behind);
    let words = format!(
        "{} against {}: {ahead} ahead, {level} level, {behind} behind",
        one.name, rival.name
    );
    html! {
        td.ahead[ahead >= behind].behind[ahead < behind] style=(format!("--margin:{margin:.2}")) title=(words) {
            (ahead) "–" (behind)
        }
    }
}

fn hue(entrant: usize) -> String {
    let degrees = (FIRST_HUE_DEGREES + HUE_STEP_DEGREES * entrant as f64) % 360.0;
    format!("--hue:{degrees:.0}")
}

fn paca() -> Html {
    html! { svg.paca aria-hidden="true" { use href="#paca" {} } }
}
