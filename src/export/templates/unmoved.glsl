/* This dissolve leaves everything in its place. */
${sprite?}vec2 effect_source(fx_effect u, vec2 at) { return at; }
${sprite?}float effect_border(fx_effect u, vec2 at, vec2 source) { return 1.0; }
${model?}vec3 effect_drift(fx_effect u, fx_point p, float front) { return vec3(0.0, 0.0, 0.0); }
