${@glsl_head.glsl}

uniform mat4 fx_to_world = mat4(1.0); // scales all axes alike
uniform mat4 fx_to_clip = mat4(1.0);  // from the world

layout(location = 0) in vec4 position;
layout(location = 1) in vec2 texcoord;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec4 color;
${more_uvs?}${more_uvs}
out fx_point point;
out vec3 facing;

void main() {
    fx_mesh m = mesh_values();
    float size = length(fx_to_world[0].xyz) / m.unit;
    vec3 world = (fx_to_world * position).xyz;
    vec4 uvs = uvs_of(${baked_uv}, ${picture_uv});
    fx_point p = point_at(place_of(m, position.xyz), world / size, uvs, color);
    point = p;
    facing = normalize(mat3(fx_to_world) * normal);
    gl_Position = fx_to_clip * vec4(world + effect_move(effect_values(), p, facing) * size, 1.0);
}
