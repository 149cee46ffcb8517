//! Who stands where, for the ranking and the results alike. Once a round is over the rows come
//! from its standings, as its seats may already have changed hands.

use std::cmp::Reverse;

use macroquad::color::Color;
use macroquad::math::Vec2;
use pacarena_shared::game::{Role, Tally};
use pacarena_shared::standing::Standing;
use pacarena_shared::units::Seat;

use crate::art::{Avatar, Icon, Pose, player_color};
use crate::paint::{Canvas, Style};
use crate::picture::{Member, Picture};
use crate::theme;
use crate::words::{self, Text};

/// One person's or bot's line in a table.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Counted from 1.
    pub rank: usize,
    pub seat: Seat,
    pub team: Option<u8>,
    pub member: Member<'a>,
    pub score: u32,
    pub tally: Tally,
    pub lives: u8,
    pub handicap: u8,
    /// Whether it ranks behind all who are still in, whatever its score.
    pub is_out: bool,
    pub is_spirit: bool,
    /// Whether it is somebody at this machine, or the one being followed.
    pub is_featured: bool,
    pub is_mine: bool,
    pub won: bool,
    pub is_champion: bool,
    pub left: bool,
}

/// Best first.
pub fn rows<'a>(picture: &Picture<'a>) -> Vec<Row<'a>> {
    let mut rows: Vec<Row> = if picture.standings.is_empty() {
        let ranking = picture.scene.ranking();
        let seats = ranking.seats();
        let mut rows: Vec<_> = seats
            .filter_map(|seat| Row::of_seat(picture, seat))
            .collect();
        add_departed(&mut rows, picture);
        rows
    } else {
        let standings = picture.standings.iter();
        let rows = standings.filter_map(|standing| Row::of_standing(picture, standing));
        rows.collect()
    };
    for (rank, row) in (1..).zip(&mut rows) {
        row.rank = rank;
    }
    rows
}

/// Where points alone decide, somebody who has gone may still win, and so stays in the ranking.
fn add_departed<'a>(rows: &mut Vec<Row<'a>>, picture: &Picture<'a>) {
    if picture.scene.unlimited_lives && picture.scene.teams == 0 {
        let departed = picture
            .departed
            .iter()
            .filter(|gone| gone.score > 0 && gone.person.is_some());
        for row in departed.filter_map(|gone| Row::of_standing(picture, gone)) {
            rows.insert(rows.partition_point(|above| above.score >= row.score), row);
        }
    }
}

/// The best `room` rows, with the lowest of them giving way to the featured ones.
pub fn shortlist<'a>(rows: &[Row<'a>], room: usize) -> Vec<Row<'a>> {
    let featured = rows.iter().filter(|row| row.is_featured).count();
    let mut others = 0..room.saturating_sub(featured);
    let kept = (rows.iter()).filter(|row| row.is_featured || others.next().is_some());
    kept.take(room).copied().collect()
}

/// Each team and its total, best first. What somebody earned before they left still counts.
pub fn team_totals(picture: &Picture) -> Vec<(u8, u32)> {
    let seated = rows(picture).into_iter().map(|row| (row.seat, row.score));
    let departed = (picture.departed.iter()).filter(|_| picture.standings.is_empty());
    let mut totals: Vec<(u8, u32)> = Vec::new();
    for (seat, score) in seated.chain(departed.map(|gone| (gone.seat, gone.score))) {
        let team = picture.team(seat);
        match totals.iter_mut().find(|(listed, _)| Some(*listed) == team) {
            Some((_, total)) => *total += score,
            None => totals.extend(team.map(|team| (team, score))),
        }
    }
    if picture.scene.unlimited_lives {
        totals.sort_by_key(|&(_, total)| Reverse(total));
    }
    totals
}

impl<'a> Row<'a> {
    fn of_seat(picture: &Picture<'a>, seat: Seat) -> Option<Self> {
        let player = picture.player(seat)?;
        Some(Self {
            rank: 0,
            seat,
            team: picture.team(seat),
            member: picture.member(seat),
            score: player.score,
            tally: player.tally,
            lives: player.lives,
            handicap: player.handicap,
            is_out: picture.has_rivals() && player.lives == 0,
            is_spirit: player.role == Role::Ghost,
            is_featured: picture.is_featured(seat),
            is_mine: picture.mine.contains(&seat),
            won: picture.scene.winners.contains(&seat),
            is_champion: false,
            left: false,
        })
    }

    fn of_standing(picture: &Picture<'a>, standing: &'a Standing) -> Option<Self> {
        let seat = Self::of_seat(picture, standing.seat)?;
        let is_mine = (standing.person).is_some_and(|person| picture.people_here.contains(&person));
        let holder = (picture.cast.iter()).find(|member| match standing.person {
            Some(person) => member.person == Some(person),
            None => member.bot && member.name == standing.name,
        });
        Some(Self {
            member: Member {
                name: &standing.name,
                bot: standing.person.is_none(),
                wins: standing.wins,
                ..holder.copied().unwrap_or_default()
            },
            score: standing.score,
            tally: standing.tally,
            is_out: seat.is_out && !standing.left,
            is_featured: is_mine || picture.followed == Some(standing.seat) && !standing.left,
            is_mine,
            won: standing.won,
            is_champion: picture.champions.contains(standing),
            left: standing.left,
            ..seat
        })
    }

    pub fn color(&self) -> Color {
        player_color(self.seat, self.team)
    }

    pub fn avatar(&self) -> Avatar {
        let pose = match (self.is_spirit, self.lives) {
            (true, _) => Pose::Spirit,
            (false, 0) => Pose::Sad,
            (false, _) => Pose::Idle,
        };
        Avatar::of(self.seat).team(self.team).pose(pose)
    }

    /// What a reader must know to make sense of this row, most needed first.
    pub fn notes(&self) -> Vec<Text> {
        let member = self.member;
        let is_away = !member.bot && member.pilot.is_some();
        let bot = member.pilot.filter(|_| member.bot);
        let notes = [
            self.left.then(words::row_left),
            self.is_out.then(words::row_out),
            is_away.then(words::row_away),
            bot.map(|kind| words::named("row-bot", &kind)),
            (member.bot && bot.is_none()).then(words::row_bot),
            member.host.then(words::row_host),
            (self.handicap > 0).then(|| words::handicap(self.handicap)),
            self.team.map(|team| words::named("team", &team)),
            (member.wins > 0).then(|| words::count_wins(u32::from(member.wins))),
        ];
        notes.into_iter().flatten().collect()
    }

    /// The whole row in words.
    pub fn label(&self) -> Text {
        let mut label = words::ranking_row(self.member.name, self.rank, self.score);
        for note in self.notes() {
            label.text = words::list_of_two(&label, &note).text;
        }
        label
    }

    /// The small signs that follow a name.
    pub fn marks(&self) -> Vec<(Icon, Color)> {
        let member = self.member;
        let steered = if member.bot {
            theme::MUTED
        } else {
            theme::DANGER
        };
        let marks = [
            member.host.then_some((Icon::Host, theme::GOLD)),
            (member.bot || member.pilot.is_some()).then_some((Icon::Bot, steered)),
            (self.handicap > 0).then_some((Icon::Leaf, theme::LEAF)),
        ];
        marks.into_iter().flatten().collect()
    }
}

/// A crown and a count, ending at `end`. Returns their width.
pub fn draw_wins(canvas: &mut Canvas, end: Vec2, wins: u16, style: Style) -> f32 {
    let width = canvas.text(&wins.to_string(), end, style.right());
    Icon::Crown.draw(canvas, end - Vec2::X * (width + 9.0), 6.5, theme::GOLD);
    width + 16.0
}
