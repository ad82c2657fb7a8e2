// The declarations that the exported shaders take from the built-in pipeline's include files.
float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4 _ScreenParams, _Time, _WorldSpaceLightPos0, _LightColor0;

float4 UnityObjectToClipPos(float3 position) { return float4(position, 1); }
float4 UnityWorldToClipPos(float3 position) { return float4(position, 1); }
float3 UnityObjectToWorldNormal(float3 normal) { return normal; }
float3 ShadeSH9(float4 normal) { return normal.xyz; }
float4 UnityClipSpaceShadowCasterPos(float4 position, float3 normal) { return position; }
float4 UnityApplyLinearShadowBias(float4 position) { return position; }

struct v2f_img { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };
v2f_img vert_img() { return (v2f_img)0; }
