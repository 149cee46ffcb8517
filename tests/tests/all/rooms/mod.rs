//! A room by itself, fed messages directly on virtual time.

mod evenings;
mod fairness;
mod hosting;
mod matches;
mod moderation;
mod restarts;
mod results;
mod rig;
mod schedules;
mod seats;
