// Embers and ash in 3D, after the look's values and the maths. An instance's transform has the
// particle's start and the shape's size; its custom data has its birth, and whether it is an ember.
// Its colour is the surface's there, or transparent.

uniform vec4 fxbake_moment;

varying flat vec4 quad_color;
varying flat vec4 quad_form;
varying vec2 corner;

const bool IN_LIGHT = CURRENT_RENDERER != RENDERER_COMPATIBILITY;
// Towards the eye, in sizes, so that the surface that a particle leaves does not cut it in half.
const float LIFT = 0.02;

void vertex() {
	fx_effect u = fx_look();
	u.progress = fxbake_moment.x;
	u.time = fxbake_moment.y;
	u.seed = fxbake_moment.w;
	float size = length(MODEL_MATRIX[0].xyz);
	vec4 start = VIEW_MATRIX * MODEL_MATRIX[3];
	float pixel = 2.0 * (PROJECTION_MATRIX * start).w / (abs(PROJECTION_MATRIX[1][1]) * VIEWPORT_SIZE.y);
	float birth = (INSTANCE_CUSTOM.x + INSTANCE_CUSTOM.y) / 256.0;
	fx_quad quad = effect_particle(u, float(INSTANCE_ID), INSTANCE_CUSTOM.z, birth,
			INV_VIEW_MATRIX[0].xyz, INV_VIEW_MATRIX[1].xyz, pixel / size);
	corner = VERTEX.xy;
	quad_color = COLOR.a > 0.5 ? effect_own_color(u, quad, COLOR.rgb) : quad.color;
	quad_form = quad.form;
	vec3 across = vec3(corner.x * quad.along + corner.y * quad.side, 0.0);
	VERTEX = start.xyz + size * (mat3(VIEW_MATRIX) * quad.offset + across);
	bool is_parallel = PROJECTION_MATRIX[3][3] > 0.5;
	VERTEX += size * LIFT * (is_parallel ? vec3(0.0, 0.0, 1.0) : VERTEX / VERTEX.z);
}

void fragment() {
	vec4 color = effect_particle_pixel(quad_color, quad_form, corner, IN_LIGHT);
	ALBEDO = color.rgb;
	ALPHA = color.a;
}
