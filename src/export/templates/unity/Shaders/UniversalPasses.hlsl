// A mesh's passes under URP.

float3 fxbake_unpack_normal(float4 texel, float scale) { return UnpackNormalScale(texel, scale); }

#include "ModelSurface.hlsl"

float3 _LightDirection;
float3 _LightPosition;

struct Varyings {
    float4 position : SV_POSITION;
    ModelPoint p;
    float fog : TEXCOORD7;
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings vert(Attributes v) {
    Varyings o;
    UNITY_SETUP_INSTANCE_ID(v);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    o.p = move_vertex(v, GetObjectToWorldMatrix(), TransformObjectToWorldNormal(v.normal));
    o.position = TransformWorldToHClip(o.p.world);
    o.fog = ComputeFogFactor(o.position.z);
    return o;
}

Varyings vert_shadow(Attributes v) {
    Varyings o = vert(v);
#ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
    float3 to_lamp = normalize(_LightPosition - o.p.world);
#else
    float3 to_lamp = _LightDirection;
#endif
    o.position = TransformWorldToHClip(ApplyShadowBias(o.p.world, o.p.normal, to_lamp));
    float nearest = UNITY_NEAR_CLIP_VALUE * o.position.w;
#if UNITY_REVERSED_Z
    o.position.z = min(o.position.z, nearest);
#else
    o.position.z = max(o.position.z, nearest);
#endif
    return o;
}

float4 frag(Varyings i, bool front : SV_IsFrontFace) : SV_Target {
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    ModelSurface s = surface_at(i.p, front, FXBAKE_SEEN);
    InputData scene = (InputData)0;
    scene.positionWS = i.p.world;
    scene.normalWS = s.normal;
    scene.viewDirectionWS = GetWorldSpaceNormalizeViewDir(i.p.world);
    scene.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(i.position);
#ifdef _MAIN_LIGHT_SHADOWS_SCREEN
    scene.shadowCoord = float4(scene.normalizedScreenSpaceUV, 0.0, 1.0);
#else
    scene.shadowCoord = TransformWorldToShadowCoord(i.p.world);
#endif
    scene.bakedGI = SampleSH(s.normal);
    scene.shadowMask = float4(1.0, 1.0, 1.0, 1.0);
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = s.albedo;
    surface.emission = s.emission;
    surface.metallic = s.metal;
    surface.smoothness = s.smoothness;
    surface.occlusion = s.occlusion;
    surface.alpha = 1.0;
    return float4(MixFog(UniversalFragmentPBR(scene, surface).rgb, i.fog), s.alpha);
}

float4 frag_unlit(Varyings i, bool front : SV_IsFrontFace) : SV_Target {
    ModelSurface s = surface_at(i.p, front, FXBAKE_SEEN);
    return float4(s.albedo + s.emission, s.alpha);
}

float4 frag_depth(Varyings i) : SV_Target {
    surface_at(i.p, true, FXBAKE_SOLID);
    return i.position.zzzz;
}

float4 frag_normal(Varyings i, bool front : SV_IsFrontFace) : SV_Target {
    float3 normal = surface_at(i.p, front, FXBAKE_SOLID).normal;
#ifdef _GBUFFER_NORMALS_OCT
    normal = PackFloat2To888(saturate(PackNormalOctQuadEncode(normal) * 0.5 + 0.5));
#endif
    return float4(normal, 0.0);
}
