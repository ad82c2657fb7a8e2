#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

fx_varyings in_world(fx_vertex v) {
    return move_vertex(v, GetObjectToWorldMatrix(), TransformObjectToWorldNormal(v.normal));
}

fx_varyings vert(fx_vertex v) {
    fx_varyings o = in_world(v);
    o.position = TransformWorldToHClip(o.position.xyz);
    return o;
}
