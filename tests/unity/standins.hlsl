// The declarations that the package's shaders take from Unity's include files, for where those are not at hand.
#define UNITY_REVERSED_Z 1
#define UNITY_UV_STARTS_AT_TOP 1
#define UNITY_NEAR_CLIP_VALUE (1.0)
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(v)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i)

float4 _ScreenParams, unity_WorldTransformParams;

#ifdef UNIVERSAL
struct InputData {
    float3 positionWS, normalWS, viewDirectionWS, bakedGI;
    float2 normalizedScreenSpaceUV;
    float4 shadowCoord, shadowMask;
};
struct SurfaceData {
    float3 albedo, emission;
    float metallic, smoothness, occlusion, alpha;
};

float4x4 GetObjectToWorldMatrix() { return (float4x4)1; }
float4 TransformWorldToHClip(float3 position) { return float4(position, 1); }
float4 TransformWorldToShadowCoord(float3 position) { return float4(position, 1); }
float3 TransformObjectToWorldNormal(float3 normal) { return normal; }
float3 GetWorldSpaceNormalizeViewDir(float3 position) { return position; }
float2 GetNormalizedScreenSpaceUV(float4 position) { return position.xy; }
float3 ApplyShadowBias(float3 position, float3 normal, float3 direction) { return position; }
float3 UnpackNormalScale(float4 texel, float scale) { return texel.xyz; }
float2 PackNormalOctQuadEncode(float3 normal) { return normal.xy; }
float3 PackFloat2To888(float2 value) { return value.xyy; }
float3 SampleSH(float3 normal) { return normal; }
float ComputeFogFactor(float z) { return z; }
float3 MixFog(float3 color, float fog) { return color; }
float4 UniversalFragmentPBR(InputData scene, SurfaceData surface) { return float4(surface.albedo, 1); }
#else
#define UNITY_SHADOW_COORDS(n)
#define UNITY_FOG_COORDS(n)
#define UNITY_TRANSFER_SHADOW(o, uv)
#define UNITY_TRANSFER_FOG(o, position)
#define UNITY_APPLY_FOG(fog, color)
#define UNITY_APPLY_FOG_COLOR(fog, color, to)
#define UNITY_LIGHT_ATTENUATION(name, i, position) float name = 1
#define UNITY_PASS_TEXCUBE(cube) cube

float4x4 unity_ObjectToWorld, unity_WorldToObject, UNITY_MATRIX_V;
float4 _LightColor0, unity_SpecCube0, unity_SpecCube0_HDR;

struct UnityLight { float3 color, dir; };
struct UnityIndirect { float3 diffuse, specular; };
struct Unity_GlossyEnvironmentData { float roughness; };
struct v2f_img { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };

v2f_img vert_img() { return (v2f_img)0; }
float4 UnityObjectToClipPos(float3 position) { return float4(position, 1); }
float4 UnityWorldToClipPos(float3 position) { return float4(position, 1); }
float3 UnityObjectToWorldNormal(float3 normal) { return normal; }
float3 UnityWorldSpaceViewDir(float3 position) { return position; }
float3 UnityWorldSpaceLightDir(float3 position) { return position; }
float3 Unity_SafeNormalize(float3 direction) { return direction; }
float3 UnpackScaleNormal(float4 texel, float scale) { return texel.xyz; }
float3 ShadeSH9(float4 normal) { return normal.xyz; }
float4 UnityClipSpaceShadowCasterPos(float4 position, float3 normal) { return position; }
float4 UnityApplyLinearShadowBias(float4 position) { return position; }
float3 Unity_GlossyEnvironment(float4 cube, float4 range, Unity_GlossyEnvironmentData gloss) { return cube.rgb; }

Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(float smoothness, float3 view, float3 normal, float3 shine) {
    return (Unity_GlossyEnvironmentData)0;
}

float3 DiffuseAndSpecularFromMetallic(float3 albedo, float metal, out float3 shine, out float matte) {
    shine = albedo;
    matte = metal;
    return albedo;
}

float4 UNITY_BRDF_PBS(float3 diffuse, float3 shine, float matte, float smoothness, float3 normal, float3 view,
                      UnityLight lamp, UnityIndirect around) {
    return float4(diffuse, 1);
}
#endif

#ifdef SPRITES
float4 _Color, _RendererColor;
float2 _Flip;
sampler2D _MainTex;
struct appdata_t { float4 vertex : POSITION; float4 color : COLOR; float2 texcoord : TEXCOORD0; };
float4 ComputeScreenPos(float4 position) { return position; }
float3 UnpackNormal(float4 texel) { return texel.xyz; }
float4 UnityFlipSprite(float3 position, float2 flip) { return float4(position, 1); }
#endif
