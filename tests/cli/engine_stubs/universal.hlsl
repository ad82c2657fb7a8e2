// The declarations that the exported shaders take from URP's include files.
#define UNITY_REVERSED_Z 1
#define UNITY_NEAR_CLIP_VALUE (1.0)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#define SAMPLE_TEXTURE2D_X_LOD(map, state, at, level) map.SampleLevel(state, at, level)

float4 _ScreenParams, _Time;
Texture2D _BlitTexture;
SamplerState sampler_LinearClamp;

float4x4 GetObjectToWorldMatrix() { return (float4x4)1; }
float4 TransformObjectToHClip(float3 position) { return float4(position, 1); }
float4 TransformWorldToHClip(float3 position) { return float4(position, 1); }
float3 TransformObjectToWorldNormal(float3 normal) { return normal; }
float3 ApplyShadowBias(float3 position, float3 normal, float3 direction) { return position; }
float3 SampleSH(float3 normal) { return normal; }

struct Light { float3 direction; float3 color; };
Light GetMainLight() { return (Light)0; }

struct Varyings { float4 positionCS : SV_POSITION; float2 texcoord : TEXCOORD0; };
Varyings Vert() { return (Varyings)0; }
