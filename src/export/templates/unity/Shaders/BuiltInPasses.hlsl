// A mesh's passes in the built-in pipeline.

float3 fxbake_unpack_normal(float4 texel, float scale) { return UnpackScaleNormal(texel, scale); }

#include "ModelSurface.hlsl"

// Unity's macros take the names `pos` and `v.vertex`.
struct Varyings {
    float4 pos : SV_POSITION;
    ModelPoint p;
    UNITY_SHADOW_COORDS(7)
    UNITY_FOG_COORDS(8)
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings vert(Attributes v) {
    Varyings o = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(v);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    o.p = move_vertex(v, unity_ObjectToWorld, UnityObjectToWorldNormal(v.normal));
    o.pos = UnityWorldToClipPos(o.p.world);
    v.vertex = mul(unity_WorldToObject, float4(o.p.world, 1.0));
    UNITY_TRANSFER_SHADOW(o, v.uv1);
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

Varyings vert_shadow(Attributes v) {
    Varyings o = vert(v);
    float4 own = mul(unity_WorldToObject, float4(o.p.world, 1.0));
    o.pos = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(own, v.normal));
    return o;
}

// `ambient` is 0 in the pass of a further light.
float3 lit(Varyings i, ModelSurface s, float ambient) {
    float3 view = normalize(UnityWorldSpaceViewDir(i.p.world));
    UNITY_LIGHT_ATTENUATION(reach, i, i.p.world);
    half3 shine;
    half matte;
    half3 diffuse = DiffuseAndSpecularFromMetallic(s.albedo, s.metal, shine, matte);
    UnityLight lamp = (UnityLight)0;
    lamp.color = _LightColor0.rgb * reach;
    lamp.dir = Unity_SafeNormalize(UnityWorldSpaceLightDir(i.p.world));
    Unity_GlossyEnvironmentData gloss = UnityGlossyEnvironmentSetup(s.smoothness, view, s.normal, shine);
    UnityIndirect around;
    around.diffuse = ShadeSH9(float4(s.normal, 1.0)) * ambient * s.occlusion;
    around.specular = Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), unity_SpecCube0_HDR, gloss);
    around.specular *= ambient * s.occlusion;
    return UNITY_BRDF_PBS(diffuse, shine, matte, s.smoothness, s.normal, view, lamp, around).rgb;
}

float4 frag(Varyings i, bool front : SV_IsFrontFace) : SV_Target {
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    ModelSurface s = surface_at(i.p, front, FXBAKE_SEEN);
    float4 pixel = float4(lit(i, s, 1.0) + s.emission, s.alpha);
    UNITY_APPLY_FOG(i.fogCoord, pixel);
    return pixel;
}

float4 frag_add(Varyings i, bool front : SV_IsFrontFace) : SV_Target {
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    ModelSurface s = surface_at(i.p, front, FXBAKE_SEEN);
    float4 pixel = float4(lit(i, s, 0.0), s.alpha);
    UNITY_APPLY_FOG_COLOR(i.fogCoord, pixel, float4(0.0, 0.0, 0.0, 0.0));
    return pixel;
}

float4 frag_depth(Varyings i) : SV_Target {
    surface_at(i.p, true, FXBAKE_SOLID);
    return float4(0.0, 0.0, 0.0, 0.0);
}
