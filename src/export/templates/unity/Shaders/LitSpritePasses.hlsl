// A sprite under URP's 2D lights. It follows SpritePass.hlsl. URP's own include files for this differ from release to
// release, so it reads the renderer's global textures itself.

sampler2D _MaskTex;
sampler2D _NormalMap;
float _HDREmulationScale;

#define FXBAKE_BLEND_STYLE(n)            \
    sampler2D _ShapeLightTexture##n;     \
    float2 _ShapeLightBlendFactors##n;   \
    float4 _ShapeLightMaskFilter##n;     \
    float4 _ShapeLightInvertedFilter##n;

FXBAKE_BLEND_STYLE(0)
FXBAKE_BLEND_STYLE(1)
FXBAKE_BLEND_STYLE(2)
FXBAKE_BLEND_STYLE(3)

struct LitVaryings {
    float4 position : SV_POSITION;
    SpritePoint p;
    float4 extra : TEXCOORD1; // its place on the screen, or its tangent in the world
    UNITY_VERTEX_OUTPUT_STEREO
};

LitVaryings vert_lit(appdata_t v) {
    LitVaryings o;
    UNITY_SETUP_INSTANCE_ID(v);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    o.p = place_vertex(v, o.position);
    o.extra = ComputeScreenPos(o.position);
    return o;
}

LitVaryings vert_normal(appdata_t v, float4 tangent : TANGENT) {
    LitVaryings o = vert_lit(v);
    o.extra = float4(mul((float3x3)unity_ObjectToWorld, tangent.xyz), tangent.w);
    return o;
}

// The lights of one blend style multiply the surface by the first of its factors, and add to it by the second.
float3 under_lights(float3 surface, float3 light, float2 factors, float4 mask, float4 channels, float4 inverted) {
    float passed = dot(channels, channels) > 0.0 ? dot(lerp(mask, 1.0 - mask, inverted), channels) : 1.0;
    return _HDREmulationScale * passed * light * (surface * factors.x + factors.y);
}

#define FXBAKE_ADD_LIGHTS(n)                                                                                     \
    sum += under_lights(shade.surface, tex2D(_ShapeLightTexture##n, screen).rgb, _ShapeLightBlendFactors##n, mask, \
                        _ShapeLightMaskFilter##n, _ShapeLightInvertedFilter##n);                                 \
    unlit = 0.0;

// Fire gives its own light. A layer that no light reaches is drawn unlit.
float4 frag_lit(LitVaryings i) : SV_Target {
    float2 uv;
    fx_shade shade = shade_sprite(i.p, uv);
    float4 mask = tex2D(_MaskTex, uv);
    float2 screen = i.extra.xy / i.extra.w;
    float3 sum = float3(0.0, 0.0, 0.0);
    float unlit = 1.0;
#ifdef USE_SHAPE_LIGHT_TYPE_0
    FXBAKE_ADD_LIGHTS(0)
#endif
#ifdef USE_SHAPE_LIGHT_TYPE_1
    FXBAKE_ADD_LIGHTS(1)
#endif
#ifdef USE_SHAPE_LIGHT_TYPE_2
    FXBAKE_ADD_LIGHTS(2)
#endif
#ifdef USE_SHAPE_LIGHT_TYPE_3
    FXBAKE_ADD_LIGHTS(3)
#endif
    return float4(max(sum, 0.0) + unlit * shade.surface + shade.light, shade.alpha);
}

// A sprite faces the camera.
float4 frag_normal(LitVaryings i) : SV_Target {
    float2 uv;
    fx_shade shade = shade_sprite(i.p, uv);
    float3 bump = UnpackNormal(tex2D(_NormalMap, uv));
    float3 facing = UNITY_MATRIX_V[2].xyz;
    float3 tangent = i.extra.xyz * rsqrt(max(dot(i.extra.xyz, i.extra.xyz), 1e-12));
    float3 normal = bump.x * tangent + bump.y * i.extra.w * cross(facing, tangent) + bump.z * facing;
    return float4(0.5 * normal + 0.5, shade.alpha);
}
