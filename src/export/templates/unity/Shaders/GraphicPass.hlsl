// The pass of an Image, a Raw Image or a text.
#include "Canvas.hlsl"

sampler2D _MainTex;
float4 _Color;
float4 _TextureSampleAdd;
float _FxDistanceField;

struct Attributes {
    float4 vertex : POSITION;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings {
    float4 position : SV_POSITION;
    float4 tint : COLOR;
    float4 uv_and_at : TEXCOORD0;
    float2 on_canvas : TEXCOORD1;
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings vert(Attributes v) {
    Varyings o;
    UNITY_SETUP_INSTANCE_ID(v);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    o.position = UnityObjectToClipPos(v.vertex.xyz);
    o.tint = fxbake_canvas_color(v.color) * _Color;
    o.uv_and_at = float4(v.uv, fxbake_to_shape(v.vertex.xyz, float3(v.uv, 0.0)).xy);
    o.on_canvas = v.vertex.xy;
    return o;
}

float4 frag(Varyings i) : SV_Target {
    fx_effect u = fxbake_effect();
    fx_state state = effect_state(u, (fx_maps)0, i.uv_and_at.zw);
    float3 source = fxbake_source(state, i.uv_and_at.xy);
    float4 texel = tex2D(_MainTex, source.xy) + _TextureSampleAdd;
    float4 glyph = fxbake_glyph(texel);
    texel = _FxDistanceField > 0.5 ? glyph : texel;
    fx_shade shade = fxbake_sprite_shade(u, state, source, texel, i.tint);
    float4 pixel = float4(shade.surface + shade.light, shade.alpha * fxbake_clip_rect(i.on_canvas));
    // What has gone of a Mask writes no stencil.
    clip(pixel.a - 0.001);
    return pixel;
}
