#version 330 core
// Exported by fxbake. While this checksum holds, a new export replaces it: fxbake-181aeb8a05c9aa05

uniform mat4 fx_to_clip = mat4(1.0);

layout(location = 0) in vec4 position;
layout(location = 1) in vec2 texcoord;
out vec2 uv;

void main() {
    uv = texcoord;
    gl_Position = fx_to_clip * position;
}
