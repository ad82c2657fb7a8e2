// A Sprite Renderer's pass. Its colour and flip come as they do to Sprites/Default.

struct SpritePoint {
    float4 tint : COLOR;
    float4 uv_and_at : TEXCOORD0;
};

struct Varyings {
    float4 position : SV_POSITION;
    SpritePoint p;
    UNITY_VERTEX_OUTPUT_STEREO
};

SpritePoint place_vertex(appdata_t v, out float4 position) {
    SpritePoint p;
    float4 own = UnityFlipSprite(v.vertex.xyz, _Flip);
    position = UnityObjectToClipPos(own.xyz);
    p.tint = v.color * _Color * _RendererColor;
    p.uv_and_at = float4(v.texcoord, fxbake_to_shape(mul(unity_ObjectToWorld, own).xyz, float3(v.texcoord, 0.0)).xy);
    return p;
}

// `uv` is where its secondary textures are read.
fx_shade shade_sprite(SpritePoint p, out float2 uv) {
    fx_effect u = fxbake_effect();
    fx_state state = effect_state(u, (fx_maps)0, p.uv_and_at.zw);
    float3 source = fxbake_source(state, p.uv_and_at.xy);
    uv = _FxState.z > 0.5 ? p.uv_and_at.xy : source.xy;
    return fxbake_sprite_shade(u, state, source, tex2D(_MainTex, source.xy), p.tint);
}

Varyings vert(appdata_t v) {
    Varyings o;
    UNITY_SETUP_INSTANCE_ID(v);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    o.p = place_vertex(v, o.position);
    return o;
}

float4 frag(Varyings i) : SV_Target {
    float2 uv;
    fx_shade shade = shade_sprite(i.p, uv);
    return float4(shade.surface + shade.light, shade.alpha);
}
