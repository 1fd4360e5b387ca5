#version 100
precision highp float;
varying vec2 uv;
uniform sampler2D Texture;
// The picture's size, and how many of the display's pixels each of its own is wide.
uniform vec2 Size;
uniform float Scale;

vec3 beside(float x, float y) {
    return texture2D(Texture, uv + vec2(x, y) / Size).rgb;
}

vec3 glow(float x, float y) {
    return max(beside(x, y) - 0.4, 0.0);
}

void main() {
    vec2 outwards = uv * 2.0 - 1.0;
    vec3 colour = beside(0.0, 0.0);

    // Fringing: red and blue drift apart towards the sides.
    float drift = 0.2 + 0.35 * abs(outwards.x);
    colour = mix(colour, vec3(beside(drift, 0.0).r, colour.g, beside(-drift, 0.0).b), 0.55);

    // Scanlines darken the foot of each row, less where it is bright. At a scale of one there is no room for them.
    float foot = smoothstep(0.5, 0.85, fract(uv.y * Size.y)) * step(1.5, Scale);
    float brightness = dot(colour, vec3(0.3, 0.6, 0.1));
    colour *= 1.08 - foot * mix(0.36, 0.2, brightness);

    vec3 near = glow(1.2, 0.4) + glow(-0.4, 1.2) + glow(-1.2, -0.4) + glow(0.4, -1.2);
    vec3 far = glow(1.4, 1.9) + glow(-1.9, 1.4) + glow(-1.4, -1.9) + glow(1.9, -1.4);
    colour += near * 0.065 + far * 0.035;

    float vignette = 1.0 - 0.3 * smoothstep(0.4, 2.0, dot(outwards, outwards));
    gl_FragColor = vec4(colour * vignette, 1.0);
}
