//! Showing a canvas in the window, plain or as on a picture tube.

use macroquad::prelude::*;
use windup::{Canvas, SCREEN};

use super::Outcome;

pub(crate) struct Monitor {
    texture: Texture2D,
    tube: Material,
}

impl Monitor {
    pub(crate) fn new() -> Outcome<Self> {
        let texture =
            Texture2D::from_rgba8(SCREEN.x as u16, SCREEN.y as u16, Canvas::screen().rgba());
        texture.set_filter(FilterMode::Nearest);
        let source = ShaderSource::Glsl {
            vertex: include_str!("../../assets/shaders/crt.vert"),
            fragment: include_str!("../../assets/shaders/crt.frag"),
        };
        let uniforms = vec![
            UniformDesc::new("Size", UniformType::Float2),
            UniformDesc::new("Scale", UniformType::Float1),
        ];
        let tube = load_material(source, MaterialParams { uniforms, ..MaterialParams::default() })
            .map_err(|error| format!("the CRT shader does not compile: {error}"))?;
        Ok(Self { texture, tube })
    }

    /// Draws it in the middle, as large as a whole number of the display's own pixels allows.
    pub(crate) fn show(&self, canvas: &Canvas, crt: bool) {
        self.texture.update_from_bytes(SCREEN.x as u32, SCREEN.y as u32, canvas.rgba());
        let (size, density) = (self.texture.size(), screen_dpi_scale());
        let window = (vec2(screen_width(), screen_height()) * density).round();
        let scale = (window / size).min_element().floor().max(1.0);
        let corner = ((window - size * scale) / 2.0).floor() / density;
        clear_background(BLACK);
        if crt {
            gl_use_material(&self.tube);
            self.tube.set_uniform("Size", size);
            self.tube.set_uniform("Scale", scale);
        }
        let params =
            DrawTextureParams { dest_size: Some(size * scale / density), ..Default::default() };
        draw_texture_ex(&self.texture, corner.x, corner.y, WHITE, params);
        gl_use_default_material();
    }
}
