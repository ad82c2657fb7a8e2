#version 330 core
// What Godot gives a spatial shader.
#define varying
uniform mat4 MODEL_MATRIX;
uniform mat3 MODEL_NORMAL_MATRIX;
uniform vec2 UV, UV2;
uniform vec4 COLOR, CUSTOM0, CUSTOM1, CUSTOM2;
uniform bool FRONT_FACING;
vec3 VERTEX, NORMAL, ALBEDO, EMISSION;
float ROUGHNESS, ALPHA;
void main() {}
