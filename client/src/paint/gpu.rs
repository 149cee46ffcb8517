//! Shows a finished [`Canvas`] in the window: the only drawing code that needs one.

use macroquad::miniquad::{self, BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

use super::atlas::{self, Upload};
use super::bitmap::Bitmap;
use super::canvas::{BATCH_VERTICES, Canvas, INDICES_PER_VERTEX};
use super::sprites::{PACA_PORTRAIT_CALM, PACA_PORTRAIT_HEAD};
use super::stamping::Frame;
use super::viewport::{DESIGN_SIZE, Viewport};
use crate::platform;
use crate::theme::{AMBER, NIGHT};

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
varying highp vec2 uv;
varying mediump vec4 tint;
uniform mat4 Model;
uniform mat4 Projection;
void main() {
    gl_Position = Projection * Model * vec4(position, 1.0);
    tint = color0 / 255.0;
    uv = texcoord;
}";

const FRAGMENT_SHADER: &str = "#version 100
precision mediump float;
varying highp vec2 uv;
varying mediump vec4 tint;
uniform sampler2D Texture;
void main() {
    gl_FragColor = tint * texture2D(Texture, uv);
}";

/// The window that the game opens.
pub fn window_config() -> macroquad::conf::Conf {
    macroquad::conf::Conf {
        miniquad_conf: miniquad::conf::Conf {
            window_title: "Pacarena".to_owned(),
            window_width: DESIGN_SIZE.x as i32,
            window_height: DESIGN_SIZE.y as i32,
            high_dpi: true,
            icon: Some(miniquad::conf::Icon {
                small: icon(),
                medium: icon(),
                big: icon(),
            }),
            ..Default::default()
        },
        draw_call_vertex_capacity: BATCH_VERTICES + 1,
        draw_call_index_capacity: BATCH_VERTICES * INDICES_PER_VERTEX,
        ..Default::default()
    }
}

/// A paca's face, as the RGBA bytes of a square.
fn icon<const BYTES: usize>() -> [u8; BYTES] {
    let side = (BYTES / 4).isqrt();
    let radius = side as f32 / 2.0;
    let mut bitmap = Bitmap::clear(side as u16, side as u16);
    for part in [PACA_PORTRAIT_HEAD, PACA_PORTRAIT_CALM] {
        part.paint(
            &mut bitmap,
            Frame::new(Vec2::splat(radius), radius * 1.15).0,
            AMBER,
        );
    }
    std::array::from_fn(|byte| {
        bitmap.pixel((byte / 4 % side) as u16, (byte / 4 / side) as u16)[byte % 4]
    })
}

pub struct Gpu {
    material: Material,
    mesh: Mesh,
}

impl Gpu {
    /// Sets up the shader and the texture in the open window.
    pub fn new() -> Result<Self, macroquad::Error> {
        let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let shader = ShaderSource::Glsl {
            vertex: VERTEX_SHADER,
            fragment: FRAGMENT_SHADER,
        };
        let parameters = MaterialParams {
            pipeline_params: PipelineParams {
                color_blend: Some(BlendState::new(Equation::Add, BlendFactor::One, behind)),
                ..Default::default()
            },
            ..Default::default()
        };
        let blank = vec![0; usize::from(atlas::SIDE).pow(2) * 4];
        Ok(Self {
            material: load_material(shader, parameters)?,
            mesh: Mesh {
                vertices: Vec::new(),
                indices: Vec::new(),
                texture: Some(Texture2D::from_rgba8(atlas::SIDE, atlas::SIDE, &blank)),
            },
        })
    }

    /// The window as it is now.
    pub fn viewport(&self) -> Viewport {
        Viewport::new(platform::window_size(), platform::pixel_ratio())
    }

    pub fn present(&mut self, canvas: &mut Canvas) {
        if let Some(texture) = &self.mesh.texture {
            canvas
                .atlas
                .uploads
                .drain(..)
                .for_each(|upload| copy_in(texture, upload));
        }
        let size = canvas.viewport.size;
        clear_background(NIGHT);
        set_camera(&Camera2D {
            target: size / 2.0,
            zoom: 2.0 / size,
            ..Default::default()
        });
        gl_use_material(&self.material);
        for batch in &canvas.batches[..=canvas.current] {
            set_scissor(batch.clip, canvas.viewport.scale);
            self.mesh.vertices.clone_from(&batch.vertices);
            self.mesh.indices.clone_from(&batch.indices);
            draw_mesh(&self.mesh);
        }
        set_scissor(None, 1.0);
    }
}

fn set_scissor(clip: Option<Rect>, scale: f32) {
    let pixels = clip.map(|clip| {
        let corner = (clip.point() * scale).round().as_ivec2();
        let size = (clip.size() * scale).round().as_ivec2().max(IVec2::ZERO);
        (corner.x, corner.y, size.x, size.y)
    });
    // SAFETY: this runs on the window's thread, and the borrow ends with the call.
    unsafe { get_internal_gl() }.quad_gl.scissor(pixels);
}

fn copy_in(texture: &Texture2D, Upload { x, y, bitmap }: Upload) {
    let (width, height) = (bitmap.width + 2, bitmap.height + 2);
    let image = Image {
        bytes: bitmap.bytes,
        width,
        height,
    };
    texture.update_part(&image, x.into(), y.into(), width.into(), height.into());
}
