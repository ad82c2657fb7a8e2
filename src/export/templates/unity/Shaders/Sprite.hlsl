// The dissolve of a sprite or a Graphic. It follows one effect's maths.

// Position is in the world, or for a Graphic the vertex's own. Color is the sprite's, with straight alpha.
// Light the Surface, add the Emission, and blend by Alpha. Shader Graph's Custom Function node calls it FxbakeSprite.
void FxbakeSprite_float(float3 Position, float2 UV, float4 Color, out float3 Surface, out float3 Emission,
                        out float Alpha) {
    Surface = Color.rgb;
    Emission = float3(0.0, 0.0, 0.0);
    Alpha = Color.a;
    if (fxbake_is_playing()) {
        fx_effect u = fxbake_effect();
        fx_state state = effect_state(u, (fx_maps)0, fxbake_to_shape(Position, float3(UV, 0.0)).xy);
        fx_shade shade = effect_shade(u, state, Color, FXBAKE_LINEAR);
        Surface = shade.surface;
        Emission = shade.light;
        Alpha = shade.alpha;
    }
}

// Where the picture is read, which wind and shimmer move, and whether that is within the sprite.
float3 fxbake_source(fx_state state, float2 uv) {
    if (_FxState.y < 0.5) {
        return float3(uv, 1.0);
    }
    float2 wanted = fxbake_unclamped(FXBAKE_PICTURE, state.source);
    float2 within = fxbake_clamp(FXBAKE_PICTURE, wanted);
    // The rows' last numbers are the size of a texel.
    float2 texel = float2(_FxWindows[3 * FXBAKE_PICTURE].w, _FxWindows[3 * FXBAKE_PICTURE + 1].w);
    float2 beyond = abs(wanted - within) / texel;
    return float3(within, max(beyond.x, beyond.y) > 1.0 ? 0.0 : 1.0);
}

// A tint darkens the surface, and not the fire.
fx_shade fxbake_sprite_shade(fx_effect u, fx_state state, float3 source, float4 texel, float4 tint) {
    float4 stand_in = _FxPicture.Sample(sampler_FxPicture, source.xy);
    float4 shown = _FxState.z > 0.5 ? stand_in : texel;
    fx_shade shade = effect_shade(u, state, shown, FXBAKE_LINEAR);
    shade.surface *= tint.rgb;
    shade.alpha *= source.z * tint.a;
    return shade;
}
