// The macros of dissolve_3d.gdshaderinc while an effect plays. This follows the look's values, the
// maths, and the FXBAKE_ settings that group.gd, dress.gd and shaders.gd define.

#define FXBAKE_PLAYING

struct FxbakeShade {
	vec3 surface;
	vec3 light;
	vec3 emission;
	float alpha;
	float kept;
};

uniform vec4 fxbake_moment;
uniform float fxbake_shape[FXBAKE_SHAPE_SIZE];
// From the node's space at rest, or for a MultiMesh from the world, to sizes from the centre of the shape.
uniform mat4 fxbake_to_place;

varying vec3 fxbake_place;
varying vec3 fxbake_world;
// The UV of the baked maps, and the vertex's own height.
varying vec3 fxbake_chart;

fx_effect fxbake_values() {
	fx_effect u = fx_look();
	u.progress = fxbake_moment.x;
	u.time = fxbake_moment.y;
	u.clock = fxbake_moment.z;
	u.seed = fxbake_moment.w;
	FXBAKE_SET_SHAPE
	return u;
}

#include "light.gdshaderinc"

fx_point fxbake_point(vec3 place, vec3 world, vec3 chart) {
	return point_at(place, world, vec2(chart.x, 1.0 - chart.y), chart.z);
}

// `frame` holds the tangent, the binormal and the normal, in the world.
vec3 fxbake_move(fx_point p, mat3 frame, vec3 outward) {
	vec3 way = frame * outward / max(length(frame[2]), 1e-20);
	return effect_move(fxbake_values(), fx_maps(0.0), p, way);
}

FxbakeShade fxbake_shade(fx_point p, vec3 albedo, vec3 emission, bool inside) {
	fx_effect u = fxbake_values();
	fx_state state = effect_state(u, fx_maps(0.0), p);
	fx_shade shade = effect_shade(u, state, vec4(fxbake_to_light(albedo), 1.0), inside, true);
	vec3 surface = FXBAKE_UNSHADED == 1 ? shade.surface + shade.light : shade.surface;
	vec3 glow = fxbake_to_light(emission) * shade.kept + shade.light;
	return FxbakeShade(fxbake_from_light(surface), fxbake_from_light(shade.light),
			fxbake_from_light(glow), shade.alpha, shade.kept);
}

#if FXBAKE_IN_WORLD
#define FXBAKE_OWN_VERTEX (inverse(MODEL_MATRIX) * vec4(VERTEX, 1.0)).xyz
#define FXBAKE_TO_WORLD mat3(1.0)
#else
#define FXBAKE_OWN_VERTEX VERTEX
#define FXBAKE_TO_WORLD mat3(MODEL_MATRIX)
#endif

#if FXBAKE_INSTANCES
#define FXBAKE_TO_PLACE (fxbake_to_place * MODEL_MATRIX)
#else
#define FXBAKE_TO_PLACE fxbake_to_place
#endif

#define FXBAKE_VERTEX \
	float fxbake_size = length(MODEL_MATRIX[0].xyz) / length(FXBAKE_TO_PLACE[0].xyz); \
	fxbake_place = (FXBAKE_TO_PLACE * vec4(FXBAKE_REST, 1.0)).xyz; \
	fxbake_world = (MODEL_MATRIX * vec4(FXBAKE_OWN_VERTEX, 1.0)).xyz / fxbake_size; \
	fxbake_chart = vec3(FXBAKE_UV, FXBAKE_HEIGHT); \
	fx_point fxbake_at = fxbake_point(fxbake_place, fxbake_world, fxbake_chart); \
	mat3 fxbake_frame = FXBAKE_TO_WORLD * mat3(TANGENT, cross(NORMAL, TANGENT), NORMAL); \
	VERTEX += inverse(FXBAKE_TO_WORLD) * fxbake_move(fxbake_at, fxbake_frame, FXBAKE_OUTWARD) * fxbake_size

#if FXBAKE_SOFT
// A shadow map has no alpha, so it gets that share of its texels, by Jimenez's interleaved gradient
// noise. Filtering evens them out. It shifts with the place, so that layers' shadows add up.
#define FXBAKE_GRAIN fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715))) \
		+ dot(fxbake_place, vec3(5.0, 11.0, 7.0)))
#define FXBAKE_FADE \
	if (IN_SHADOW_PASS && fxbake.alpha <= FXBAKE_GRAIN) { discard; } \
	ALPHA *= IN_SHADOW_PASS ? 1.0 : fxbake.alpha;
#else
#define FXBAKE_FADE
#endif

// Godot draws shadows with fragment() too, so what is discarded casts none. A highlight's strength
// is the square of SPECULAR.
#define FXBAKE_FRAGMENT \
	fx_point fxbake_at = fxbake_point(fxbake_place, fxbake_world, fxbake_chart); \
	FxbakeShade fxbake = fxbake_shade(fxbake_at, ALBEDO, EMISSION, FXBAKE_INSIDE); \
	if (fxbake.alpha <= 0.0) { discard; } \
	ALBEDO = fxbake.surface; \
	EMISSION = fxbake.emission; \
	SPECULAR *= sqrt(fxbake.kept); \
	FXBAKE_FADE \
	METALLIC *= fxbake.kept
