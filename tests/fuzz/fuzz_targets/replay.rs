//! Replay files. The checksum and the compression would stop nearly every mutation, so the data is
//! also tried as a body under a right checksum, and as sections that are yet to be compressed.

#![no_main]

use pacarena_fuzz as _;
use pacarena_shared::codec;
use pacarena_shared::replay::Replay;
use pacarena_shared::replay::container::{Container, seal};
use pacarena_shared::units::seconds;

libfuzzer_sys::fuzz_target!(|data: &[u8]| match data {
    [0, file @ ..] => watch(file.to_vec()),
    [1, body @ ..] => watch(seal(body)),
    [_, sections @ ..] => {
        let mut container = Container::default();
        for section in codec::decode::<Vec<Vec<u8>>>(sections)
            .unwrap_or_default()
            .iter()
            .take(8)
        {
            container.push(section);
        }
        watch(container.to_file());
    }
    [] => {}
});

fn watch(file: Vec<u8>) {
    let Ok(mut replay) = Replay::open(file) else {
        return;
    };
    let (start, end) = replay.ticks().into_inner();
    for tick in [
        0,
        start + 1,
        start.midpoint(end),
        end.saturating_sub(1),
        u32::MAX,
    ] {
        if let Ok(scene) = replay.scene_at(tick) {
            assert!(scene.food.is_subset(replay.maze().food()));
            assert!(
                replay
                    .cast_at(tick)
                    .all(|holder| usize::from(holder.seat) < scene.players.len())
            );
        }
    }
    if end - start < seconds(20) {
        replay.verify().ok();
    }
}
