//! The one texture: glyphs, sprites, pieces of hedge and maps, each rendered on first use at about
//! the size it is shown. Its size is fixed; when it fills up it starts afresh with the next frame.

use std::collections::HashMap;

use etagere::{AtlasAllocator, Size};
use macroquad::color::WHITE;
use macroquad::math::{Rect, Vec2, vec2};

use super::bitmap::Bitmap;

/// The texture's side in pixels. Every WebGL device allows this much.
pub const SIDE: u16 = 2048;
/// Where to sample for flat colour: inside the first picture of every atlas.
pub const SOLID_UV: Vec2 = Vec2::splat(3.0 / SIDE as f32);

/// Names a picture in the atlas. Sizes are in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stamp {
    Solid,
    Glow,
    Disc { quarter_pixels: u16 },
    Glyph { letter: char, size: u16 },
    Run { fingerprint: u64, size: u16 },
    Sprite { id: u16, coat: [u8; 4], size: u16 },
    Hedge { piece: u16, size: u16 },
    Foliage { piece: u16, size: u16 },
    Map { fingerprint: u64 },
}

/// Where a picture lies in the texture, and its measures in pixels.
#[derive(Clone, Copy)]
pub struct Slot {
    pub uv: Rect,
    pub bounds: Rect,
    pub advance: f32,
    /// Whether it has colours of its own, as an emoji has, which text's colour must not change.
    pub colored: bool,
}

/// A picture that the texture does not hold yet.
pub struct Upload {
    pub x: u16,
    pub y: u16,
    pub bitmap: Bitmap,
}

pub struct Atlas {
    slots: HashMap<Stamp, Slot>,
    space: AtlasAllocator,
    full: bool,
    pub uploads: Vec<Upload>,
}

impl Atlas {
    pub fn new() -> Self {
        let mut atlas = Self {
            slots: HashMap::new(),
            space: AtlasAllocator::new(Size::splat(SIDE.into())),
            full: false,
            uploads: Vec::new(),
        };
        atlas.slot(Stamp::Solid, || Bitmap::square(4, |_| WHITE));
        atlas
    }

    pub fn reset_if_full(&mut self) {
        if self.full {
            *self = Self::new();
        }
    }

    /// The picture's place. One that finds no room keeps its measures, and shows nothing.
    pub fn slot(&mut self, stamp: Stamp, render: impl FnOnce() -> Bitmap) -> Slot {
        match self.slots.get(&stamp) {
            Some(slot) => *slot,
            None => self.insert(stamp, render()),
        }
    }

    fn insert(&mut self, stamp: Stamp, bitmap: Bitmap) -> Slot {
        let (size, offset) = (bitmap.size(), bitmap.offset);
        let mut slot = Slot {
            // The texture's first pixel is part of a clear frame.
            uv: Rect::default(),
            bounds: Rect::new(offset.x, offset.y, size.x, size.y),
            advance: bitmap.advance,
            colored: bitmap
                .bytes
                .as_chunks::<4>()
                .0
                .iter()
                .any(|pixel| pixel[2] != pixel[3]),
        };
        let framed = Size::new(size.x as i32 + 2, size.y as i32 + 2);
        if let Some(place) = self.space.allocate(framed) {
            let (x, y) = place.rectangle.min.cast::<u16>().into();
            let corner = (vec2(x.into(), y.into()) + 1.0) / f32::from(SIDE);
            let extent = size / f32::from(SIDE);
            slot.uv = Rect::new(corner.x, corner.y, extent.x, extent.y);
            self.uploads.push(Upload { x, y, bitmap });
        } else {
            // Starting afresh would not help a picture that is larger than the texture.
            self.full |= framed.width.max(framed.height) <= SIDE.into();
        }
        self.slots.insert(stamp, slot);
        slot
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blank(atlas: &mut Atlas, size: u16) -> Option<Slot> {
        let slot = atlas.slot(Stamp::Hedge { piece: 0, size }, || {
            Bitmap::clear(size, size)
        });
        assert_eq!(slot.bounds.w, f32::from(size));
        (slot.uv.w > 0.0).then_some(slot)
    }

    #[test]
    fn pictures_never_overlap_and_a_full_atlas_starts_afresh() {
        let mut atlas = Atlas::new();
        let solid = atlas.slot(Stamp::Solid, || unreachable!());
        assert!(solid.uv.contains(SOLID_UV));
        let slots: Vec<Slot> = (200..).map_while(|size| blank(&mut atlas, size)).collect();
        assert!(slots.len() > 20);
        for (index, slot) in slots.iter().enumerate() {
            assert!(slot.uv.right() <= 1.0 && slot.uv.bottom() <= 1.0);
            assert!(!slot.uv.contains(SOLID_UV));
            let earlier = &slots[..index];
            assert!(!earlier.iter().any(|other| other.uv.overlaps(&slot.uv)));
        }
        atlas.reset_if_full();
        assert!(blank(&mut atlas, 500).is_some());
    }
}
