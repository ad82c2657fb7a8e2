// ${notice}
shader_type spatial;
${soft?}render_mode depth_prepass_alpha;
${soft!}render_mode cull_disabled;

${uniforms}
uniform sampler2D fx_picture : source_color, hint_default_white, repeat_enable, filter_linear_mipmap;
uniform bool fx_has_root = false; // Set by the player, so that the parts of a model dissolve as one.
uniform mat4 fx_to_root;
uniform bool fx_encoded = false; // Set by the player in the Compatibility renderer.

bool is_encoded() { return fx_encoded; }

vec2 upright(vec2 at) { return vec2(at.x, 1.0 - at.y); }

vec4 read_picture(vec2 at) { return texture(fx_picture, upright(at)); }

${@code.glsl}

varying vec3 point_place;
varying vec3 point_world;
varying vec4 point_uvs;

void vertex() {
    fx_mesh m = mesh_values();
    vec4 world = MODEL_MATRIX * vec4(VERTEX, 1.0);
    vec3 own = VERTEX;
    float size = length(MODEL_MATRIX[0].xyz) / m.unit;
    if (fx_has_root) {
        own = (fx_to_root * world).xyz;
        size = 1.0 / (length(fx_to_root[0].xyz) * m.unit);
    }
    vec4 uvs = uvs_of(${baked_uv}, ${picture_uv});
    fx_point p = point_at(place_of(m, own), world.xyz / size, uvs, COLOR);
    point_uvs = uvs;
    point_place = p.place;
    point_world = p.world;
    vec3 move = effect_move(effect_values(), p, normalize(MODEL_NORMAL_MATRIX * NORMAL));
    VERTEX += inverse(mat3(MODEL_MATRIX)) * (move * size);
}

// Godot draws shadows with this function too, so what it discards casts none.
void fragment() {
    fx_effect u = effect_values();
    fx_point p = point_at(point_place, point_world, point_uvs, COLOR);
    vec3 state = effect_sample(u, p);
    vec4 base = surface_color(p);
    if (base.a * state.z <= 0.0) {
        discard;
    }
    // The effect scales the surface's colour and adds light of its own. Godot lights only the first part.
    vec3 glow = effect_color(u, state, !FRONT_FACING, vec3(0.0));
    ALBEDO = from_light(effect_color(u, state, !FRONT_FACING, base.rgb) - glow);
    EMISSION = from_light(glow);
    ROUGHNESS = 0.8;
${soft?}    ALPHA = state.z;
}
