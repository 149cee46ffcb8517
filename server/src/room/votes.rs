//! Voting somebody out of a room that has no host to remove them.

use pacarena_shared::protocol::VoteTally;
use pacarena_shared::standing::PersonId;

use super::person::Person;
use super::state::RoomState;

/// One player's word is never enough against another's.
const FEWEST_VOTES: usize = 2;

/// Those who are playing, one for each machine.
fn voters(room: &RoomState) -> impl Iterator<Item = &Person> {
    let steering = room.seats.iter().filter_map(|(_, seat)| seat.steered_by);
    let people = steering.map(|id| &room.people[id]);
    let is_unhosted = room.spec.kind.is_public() && room.host.person().is_none();
    people.filter(move |person| is_unhosted && person.guest_of.is_none())
}

pub(super) fn may_vote(room: &RoomState, id: PersonId) -> bool {
    voters(room).any(|voter| voter.id == id)
}

/// For each seat's holder with any votes against them. It takes most of the other voters.
pub(super) fn tally(room: &RoomState) -> Vec<VoteTally> {
    let holders = room.seats.iter().filter_map(|(_, seat)| seat.holder);
    let tallies = holders.map(|against| {
        let others = || voters(room).filter(|voter| voter.id != against);
        VoteTally {
            against,
            votes: others().filter(|voter| voter.vote == Some(against)).count() as u8,
            needed: (others().count() / 2 + 1).max(FEWEST_VOTES) as u8,
        }
    });
    tallies.filter(|tally| tally.votes > 0).collect()
}
