//! Shows a finished [`Canvas`] in the window: the only drawing code that needs one.

use macroquad::miniquad::{self, BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

use super::{BATCH_VERTICES, Canvas, DESIGN_SIZE, INDICES_PER_VERTEX, Viewport, atlas};
use crate::theme::{GOLD, NIGHT};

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

/// Reads the channels as [`super::Texel`] describes them.
const FRAGMENT_SHADER: &str = "#version 100
precision mediump float;
varying highp vec2 uv;
varying mediump vec4 tint;
uniform sampler2D Texture;
void main() {
    vec4 texel = texture2D(Texture, uv);
    gl_FragColor = vec4(tint.rgb * texel.r + tint.a * texel.g, tint.a * texel.a);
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

/// A Pac-Man, as the RGBA bytes of a square.
fn icon<const BYTES: usize>() -> [u8; BYTES] {
    let side = (BYTES / 4).isqrt();
    let radius = side as f32 / 2.0;
    std::array::from_fn(|byte| {
        let point = vec2((byte / 4 % side) as f32, (byte / 4 / side) as f32) + 0.5 - radius;
        let depth = (radius - point.length()).min(point.y.abs() * 0.8 - point.x * 0.6);
        let pixel: [u8; 4] = GOLD.with_alpha((depth + 0.5).clamp(0.0, 1.0)).into();
        pixel[byte % 4]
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
        Viewport::new(vec2(screen_width(), screen_height()), screen_dpi_scale())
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
            self.mesh.vertices.clone_from(&batch.vertices);
            self.mesh.indices.clone_from(&batch.indices);
            draw_mesh(&self.mesh);
        }
    }
}

fn copy_in(texture: &Texture2D, atlas::Upload { x, y, bitmap }: atlas::Upload) {
    let (width, height) = (bitmap.width, bitmap.height);
    let image = Image {
        bytes: bitmap.bytes,
        width,
        height,
    };
    texture.update_part(&image, x.into(), y.into(), width.into(), height.into());
}
