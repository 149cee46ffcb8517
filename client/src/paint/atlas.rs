//! The one texture: glyphs, discs, wall pieces and maps, each rendered on first use at the size it
//! is shown. Its size is fixed; when it fills up it starts afresh with the next frame.

use std::collections::HashMap;

use etagere::{AtlasAllocator, Size};
use macroquad::math::{Rect, Vec2, vec2};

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
    Wall { corners: u8, size: u16 },
    Map { fingerprint: u64 },
}

/// One pixel of a picture, each part from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Texel {
    /// How much of the tint it adds.
    pub tint: f32,
    /// How much white it adds: the hot core of a neon tube.
    pub white: f32,
    /// How much it hides of what lies behind. With none, it is pure light.
    pub cover: f32,
}

impl Texel {
    /// Ordinary paint, covering this share of the pixel.
    pub fn paint(share: f32) -> Self {
        Self {
            tint: share,
            white: 0.0,
            cover: share,
        }
    }
}

/// A picture, framed by a clear pixel so that its neighbours never bleed into it.
pub struct Bitmap {
    pub(super) width: u16,
    pub(super) height: u16,
    pub(super) bytes: Vec<u8>,
    /// For a glyph: from the pen to the top left corner, and on to the next pen.
    pub(super) offset: Vec2,
    pub(super) advance: f32,
}

impl Bitmap {
    pub fn new(width: u16, height: u16, texel_at: impl Fn(u16, u16) -> Texel) -> Self {
        let stride = usize::from(width) + 2;
        let mut bytes = vec![0; stride * (usize::from(height) + 2) * 4];
        for y in 0..height {
            for x in 0..width {
                let Texel { tint, white, cover } = texel_at(x, y);
                let start = ((usize::from(y) + 1) * stride + usize::from(x) + 1) * 4;
                let parts = [tint, white, 0.0, cover].map(|part| (part * 255.0 + 0.5) as u8);
                bytes[start..start + 4].copy_from_slice(&parts);
            }
        }
        Self {
            width: width + 2,
            height: height + 2,
            bytes,
            offset: Vec2::ZERO,
            advance: 0.0,
        }
    }

    /// A square picture, sampled at the middle of each pixel with coordinates from 0 to 1.
    pub fn square(side: u16, texel_at: impl Fn(Vec2) -> Texel) -> Self {
        Self::new(side, side, |x, y| {
            texel_at((vec2(x.into(), y.into()) + 0.5) / f32::from(side))
        })
    }
}

/// Where a picture lies in the texture, and its measures in pixels.
#[derive(Clone, Copy)]
pub struct Slot {
    pub uv: Rect,
    pub bounds: Rect,
    pub advance: f32,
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
        atlas.slot(Stamp::Solid, || Bitmap::square(4, |_| Texel::paint(1.0)));
        atlas
    }

    pub fn reset_if_full(&mut self) {
        if self.full {
            *self = Self::new();
        }
    }

    /// The picture's place, or nothing for the rest of a frame in which room ran out.
    pub fn slot(&mut self, stamp: Stamp, render: impl FnOnce() -> Bitmap) -> Option<Slot> {
        if let Some(slot) = self.slots.get(&stamp) {
            return Some(*slot);
        }
        if self.full {
            return None;
        }
        let bitmap = render();
        let place = self
            .space
            .allocate(Size::new(bitmap.width.into(), bitmap.height.into()));
        self.full = place.is_none();
        let (x, y) = place?.rectangle.min.cast::<u16>().into();
        let size = vec2(bitmap.width.into(), bitmap.height.into()) - 2.0;
        let corner = (vec2(x.into(), y.into()) + 1.0) / f32::from(SIDE);
        let extent = size / f32::from(SIDE);
        let slot = Slot {
            uv: Rect::new(corner.x, corner.y, extent.x, extent.y),
            bounds: Rect::new(bitmap.offset.x, bitmap.offset.y, size.x, size.y),
            advance: bitmap.advance,
        };
        self.slots.insert(stamp, slot);
        self.uploads.push(Upload { x, y, bitmap });
        Some(slot)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blank(atlas: &mut Atlas, size: u16) -> Option<Slot> {
        let stamp = Stamp::Wall { corners: 0, size };
        atlas.slot(stamp, || Bitmap::square(size, |_| Texel::default()))
    }

    #[test]
    fn pictures_never_overlap_and_a_full_atlas_starts_afresh() {
        let mut atlas = Atlas::new();
        let solid = atlas.slot(Stamp::Solid, || unreachable!()).unwrap();
        assert!(solid.uv.contains(SOLID_UV));
        let slots: Vec<Slot> = (200..).map_while(|size| blank(&mut atlas, size)).collect();
        assert!(slots.len() > 20);
        for (index, slot) in slots.iter().enumerate() {
            assert!(slot.uv.right() <= 1.0 && slot.uv.bottom() <= 1.0);
            assert!(!slot.uv.contains(SOLID_UV));
            assert!(
                !slots[..index]
                    .iter()
                    .any(|other| other.uv.overlaps(&slot.uv))
            );
        }
        atlas.reset_if_full();
        assert!(blank(&mut atlas, 500).is_some());
    }
}
