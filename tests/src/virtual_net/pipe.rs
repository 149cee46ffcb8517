//! One direction of a TCP connection: nothing is lost for good, but a lost packet holds up all
//! that is behind it until it has been sent again.

use std::collections::VecDeque;
use std::time::Duration;

use pacarena_shared::dice::Dice;

/// With nothing behind it, a lost packet is sent again after two round trips and this, which allows
/// for delayed acknowledgements. The times here are fitted to Linux by the `real_tcp` example.
const TIMEOUT_FLOOR: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkQuality {
    pub round_trip: Duration,
    /// Each packet takes up to this much longer.
    pub jitter: Duration,
    /// The share of packets lost, in each direction.
    pub loss: f64,
    /// The mean length of a run of lost packets: 1 for losses that come alone.
    pub burst: f64,
}

impl LinkQuality {
    pub const PERFECT: LinkQuality = LinkQuality::delayed(0);

    pub const fn delayed(round_trip_ms: u64) -> LinkQuality {
        LinkQuality {
            round_trip: Duration::from_millis(round_trip_ms),
            jitter: Duration::ZERO,
            loss: 0.0,
            burst: 1.0,
        }
    }
}

struct Packet<T> {
    payload: T,
    /// When the sender learns that it was lost, if it was.
    resent: Option<Duration>,
    /// From being sent, or resent, to arriving.
    flight: Duration,
    sent: Duration,
}

pub struct Pipe<T> {
    link: LinkQuality,
    dice: Dice,
    packets: VecDeque<Packet<T>>,
    losing: bool,
    stalled_until: Duration,
}

impl<T> Pipe<T> {
    pub fn new(link: LinkQuality, seed: u64, stream: u64) -> Pipe<T> {
        Pipe {
            link,
            dice: Dice::new(seed, stream),
            packets: VecDeque::new(),
            losing: false,
            stalled_until: Duration::ZERO,
        }
    }

    fn uniform(&mut self) -> f64 {
        f64::from(self.dice.below(u32::MAX)) / f64::from(u32::MAX)
    }

    pub fn send(&mut self, now: Duration, payload: T) {
        let LinkQuality {
            round_trip,
            jitter,
            loss,
            burst,
        } = self.link;
        let timeout = 2 * round_trip + TIMEOUT_FLOOR;
        let now = now.max(self.stalled_until);
        let chance = if self.losing {
            (1.0 - 1.0 / burst).max(loss)
        } else {
            loss / burst
        };
        self.losing = self.uniform() < chance;
        let mut flight = round_trip / 2 + jitter.mul_f64(self.uniform());
        if self.losing {
            let mut wait = timeout;
            while self.uniform() < loss.min(0.9) {
                flight += wait;
                wait *= 2;
            }
        } else if self.uniform() >= loss {
            // This packet's acknowledgement, unless that is lost too, shows the gap well before the
            // timeout would. Linux then waits a quarter of a round trip, in case of reordering.
            let acknowledged = now + flight + round_trip / 2 + jitter.mul_f64(self.uniform());
            for packet in &mut self.packets {
                let noticed = acknowledged.max(packet.sent + (round_trip + jitter) * 5 / 4);
                packet.resent = packet.resent.map(|resent| resent.min(noticed));
            }
        }
        self.packets.push_back(Packet {
            payload,
            resent: self.losing.then(|| now + timeout),
            flight,
            sent: now,
        });
    }

    pub fn receive(&mut self, now: Duration) -> Option<T> {
        let arrived = |packet: &mut Packet<T>| {
            (packet.resent.unwrap_or(packet.sent) + packet.flight).max(self.stalled_until) <= now
        };
        self.packets
            .pop_front_if(arrived)
            .map(|packet| packet.payload)
    }

    pub fn stall(&mut self, end: Duration) {
        self.stalled_until = end;
    }

    pub fn clear(&mut self) {
        self.packets.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_packet_delays_those_behind_it_and_order_holds() {
        let mut pipe = Pipe::new(
            LinkQuality {
                loss: 0.05,
                ..LinkQuality::delayed(100)
            },
            1,
            0,
        );
        let mut delays = Vec::new();
        for millisecond in 0..62_000 {
            let now = Duration::from_millis(millisecond);
            if millisecond % 20 == 0 && millisecond < 60_000 {
                pipe.send(now, millisecond);
            }
            while let Some(sent) = pipe.receive(now) {
                assert_eq!(sent, 20 * delays.len() as u64);
                delays.push(millisecond - sent);
            }
        }
        assert_eq!((delays.len(), delays.iter().min()), (3000, Some(&50)));
        let held_up = delays.iter().filter(|&&delay| delay > 50).count();
        assert!(
            (450..1200).contains(&held_up),
            "150 losses held up {held_up} packets"
        );
    }
}
