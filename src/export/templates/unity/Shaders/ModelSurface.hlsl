// A mesh's own material under the dissolve, for both pipelines. The includer defines fxbake_unpack_normal.

Texture2D _FxAlbedo;
Texture2D _FxNormals;
Texture2D _FxMetal;
Texture2D _FxEmission;
Texture2D _FxOcclusion;
SamplerState sampler_FxAlbedo;
SamplerState sampler_FxNormals;
SamplerState sampler_FxMetal;
SamplerState sampler_FxEmission;
SamplerState sampler_FxOcclusion;
float4 _FxAlbedo_ST;
float4 _FxTint;
float4 _FxEmissionTint;
float4 _FxFinish;
float4 _FxStyle;
float _FxCutoff;
float _FxTranslucent;

struct Attributes {
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float4 color : COLOR;
    float2 uv0 : TEXCOORD0;
    float2 uv1 : TEXCOORD1;
    float2 uv2 : TEXCOORD2;
    float3 rest : TEXCOORD3;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct ModelPoint {
    float4 uvs : TEXCOORD0; // the material's, and the maps'
    float3 unmoved : TEXCOORD1;
    float3 world : TEXCOORD2;
    float3 rest : TEXCOORD3;
    float3 normal : TEXCOORD4;
    float4 tangent : TEXCOORD5;
    float4 color : TEXCOORD6;
};

struct ModelSurface {
    float3 albedo;
    float3 normal;
    float3 emission;
    float metal;
    float smoothness;
    float occlusion;
    float alpha;
};

ModelPoint move_vertex(Attributes v, float4x4 to_world, float3 normal) {
    ModelPoint p;
    p.uvs.xy = v.uv0 * _FxAlbedo_ST.xy + _FxAlbedo_ST.zw;
    p.uvs.zw = _FxMesh[1].y > 1.5 ? v.uv2 : _FxMesh[1].y > 0.5 ? v.uv1 : v.uv0;
    p.unmoved = mul(to_world, float4(v.vertex.xyz, 1.0)).xyz;
    p.rest = v.rest;
    p.normal = normal;
    p.tangent = float4(mul((float3x3)to_world, v.tangent.xyz), v.tangent.w * unity_WorldTransformParams.w);
    p.color = v.color;
    float3 offset;
    FxbakeMove_float(p.unmoved, p.rest, p.uvs.zw, p.color, normal, offset);
    p.world = p.unmoved + offset;
    return p;
}

float3 bumped(ModelPoint p) {
    float3 normal = normalize(p.normal);
    float3 bump = fxbake_unpack_normal(_FxNormals.Sample(sampler_FxNormals, p.uvs.xy), _FxFinish.z);
    // A mesh may have no tangents.
    float3 tangent = p.tangent.xyz * rsqrt(max(dot(p.tangent.xyz, p.tangent.xyz), 1e-12));
    return normalize(bump.x * tangent + bump.y * p.tangent.w * cross(normal, tangent) + bump.z * normal);
}

float4 albedo_at(ModelPoint p) {
    float4 texel = _FxAlbedo.Sample(sampler_FxAlbedo, p.uvs.xy);
    float4 glyph = fxbake_glyph(texel);
    return (_FxStyle.z > 0.5 ? glyph : texel) * _FxTint * (_FxStyle.x > 0.5 ? p.color : float4(1.0, 1.0, 1.0, 1.0));
}

// Every pass clips here, so what has gone writes no depth and casts no shadow.
ModelSurface surface_at(ModelPoint p, bool front, float least_alpha) {
    ModelSurface s;
    float4 albedo = albedo_at(p);
    float4 metal = _FxMetal.Sample(sampler_FxMetal, p.uvs.xy);
    float3 emission = _FxEmission.Sample(sampler_FxEmission, p.uvs.xy).rgb * _FxEmissionTint.rgb;
    float4 occlusion = _FxOcclusion.Sample(sampler_FxOcclusion, p.uvs.xy);
    s.normal = bumped(p) * (front ? 1.0 : -1.0);
    float kept;
    FxbakeModel_float(p.unmoved, p.rest, p.uvs.zw, p.color, albedo.rgb, front, s.albedo, s.emission, s.alpha, kept);
    clip(min(s.alpha - least_alpha, albedo.a - _FxCutoff));
    bool gltf = _FxFinish.w > 0.5;
    s.emission += emission * kept;
    s.metal = _FxFinish.x * (gltf ? metal.b : metal.r) * kept;
    s.smoothness = (gltf ? 1.0 - _FxFinish.y * metal.g : _FxFinish.y * metal.a) * kept;
    s.occlusion = lerp(1.0, gltf ? occlusion.r : occlusion.g, _FxStyle.w);
    s.alpha *= _FxTranslucent > 0.5 ? albedo.a : 1.0;
    // A black, rough metal that is wholly occluded takes next to no light.
    if (_FxStyle.y > 0.5) {
        s.emission += s.albedo;
        s.albedo = float3(0.0, 0.0, 0.0);
        s.metal = 1.0;
        s.smoothness = s.occlusion = 0.0;
    }
    return s;
}

#define FXBAKE_SEEN 0.002
#define FXBAKE_SOLID 0.5
