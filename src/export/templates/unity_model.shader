${@unity_head.shader}

    // Set by the player, so that the parts of a model dissolve as one.
    float _fx_has_root;
    float4x4 _fx_to_root;

    struct fx_vertex {
        float4 position : POSITION;
        float3 normal : NORMAL;
        float2 uv : TEXCOORD0;
${more_uvs?}        ${more_uvs}
        float4 color : COLOR;
    };

    struct fx_varyings {
        float4 position : SV_POSITION;
        float4 uvs : TEXCOORD0;
        float3 place : TEXCOORD1;
        float3 world : TEXCOORD2;
        float3 normal : TEXCOORD3;
        float4 color : COLOR;
    };

    // Unity's space is left-handed, and its importers mirror a model in x.
    float3 mirrored(float3 v) { return float3(-v.x, v.y, v.z); }

    // Leaves the moved vertex's world position in `position`, for the pass to project.
    fx_varyings move_vertex(fx_vertex v, float4x4 to_world, float3 normal) {
        fx_mesh m = mesh_values();
        float3 own = v.position.xyz;
        float3 world = mul(to_world, float4(own, 1.0)).xyz;
        float size = length(to_world[0].xyz) / m.unit;
        if (_fx_has_root > 0.5) {
            own = mul(_fx_to_root, float4(world, 1.0)).xyz;
            size = 1.0 / (length(_fx_to_root[0].xyz) * m.unit);
        }
        float4 uvs = uvs_of(${baked_uv}, ${picture_uv});
        fx_point p = point_at(place_of(m, mirrored(own)), mirrored(world) / size, uvs, v.color);
        fx_varyings o;
        o.position = float4(world + mirrored(effect_move(effect_values(), p, mirrored(normal))) * size, 1.0);
        o.uvs = uvs;
        o.place = p.place;
        o.world = p.world;
        o.normal = normal;
        o.color = p.color;
        return o;
    }

    // Every pass clips here, so what has gone writes no depth and casts no shadow.
    float3 clip_point(fx_varyings i, float least_alpha, out float3 base) {
        fx_point p = point_at(i.place, i.world, i.uvs, i.color);
        float3 state = effect_sample(effect_values(), p);
        float4 surface = surface_color(p);
        clip(surface.a * state.z - least_alpha);
        base = surface.rgb;
        return state;
    }

    float3 outward(fx_varyings i, bool front) { return normalize(front ? i.normal : -i.normal); }

    float4 shade_point(fx_varyings i, bool front, float3 light) {
        float3 base;
        float3 state = clip_point(i, 0.002, base);
        return float4(from_light(effect_color(effect_values(), state, !front, base * to_light(light))), state.z);
    }

    float4 frag_depth(fx_varyings i) : SV_Target {
        float3 base;
        clip_point(i, 0.5, base);
        return i.position.zzzz;
    }
    ENDHLSL

    SubShader {
        PackageRequirements { "com.unity.render-pipelines.universal" }
${soft?}        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "Transparent" "RenderType" = "Transparent" "DisableBatching" = "True" }
${soft!}        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" "DisableBatching" = "True" }
${soft!}        Cull Off

        Pass {
            Name "Forward"
            Tags { "LightMode" = "UniversalForwardOnly" }
${soft?}            Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha

            HLSLPROGRAM
            ${@unity_pragmas.hlsl}
            ${@unity_universal.hlsl}

            float4 frag(fx_varyings i, bool front : SV_IsFrontFace) : SV_Target {
                float3 normal = outward(i, front);
                Light sun = GetMainLight();
                return shade_point(i, front, SampleSH(normal) + sun.color * saturate(dot(normal, sun.direction)));
            }
            ENDHLSL
        }

        Pass {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex vert_shadow
            #pragma fragment frag_depth
            #pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW
            ${@unity_universal.hlsl}

            float3 _LightDirection;
            float3 _LightPosition;

            fx_varyings vert_shadow(fx_vertex v) {
                fx_varyings o = in_world(v);
                #ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
                float3 to_lamp = normalize(_LightPosition - o.position.xyz);
                #else
                float3 to_lamp = _LightDirection;
                #endif
                o.position = TransformWorldToHClip(ApplyShadowBias(o.position.xyz, o.normal, to_lamp));
                float nearest = UNITY_NEAR_CLIP_VALUE * o.position.w;
                #if UNITY_REVERSED_Z
                o.position.z = min(o.position.z, nearest);
                #else
                o.position.z = max(o.position.z, nearest);
                #endif
                return o;
            }
            ENDHLSL
        }

        Pass {
            Name "DepthOnly"
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag_depth
            ${@unity_universal.hlsl}
            ENDHLSL
        }

        Pass {
            Name "DepthNormals"
            Tags { "LightMode" = "DepthNormalsOnly" }

            HLSLPROGRAM
            ${@unity_pragmas.hlsl}
            ${@unity_universal.hlsl}

            float4 frag(fx_varyings i, bool front : SV_IsFrontFace) : SV_Target {
                frag_depth(i);
                return float4(outward(i, front), 0.0);
            }
            ENDHLSL
        }
    }

    SubShader {
${soft?}        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "DisableBatching" = "True" }
${soft!}        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" "DisableBatching" = "True" }
${soft!}        Cull Off

        Pass {
            Name "Forward"
            Tags { "LightMode" = "ForwardBase" }
${soft?}            Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha

            HLSLPROGRAM
            ${@unity_pragmas.hlsl}
            #pragma multi_compile_fwdbase nolightmap nodirlightmap nodynlightmap novertexlight
            #include "UnityCG.cginc"
            #include "UnityLightingCommon.cginc"

            fx_varyings vert(fx_vertex v) {
                fx_varyings o = move_vertex(v, unity_ObjectToWorld, UnityObjectToWorldNormal(v.normal));
                o.position = UnityWorldToClipPos(o.position.xyz);
                return o;
            }

            float4 frag(fx_varyings i, bool front : SV_IsFrontFace) : SV_Target {
                float3 normal = outward(i, front);
                float sun = saturate(dot(normal, _WorldSpaceLightPos0.xyz));
                return shade_point(i, front, ShadeSH9(float4(normal, 1.0)) + _LightColor0.rgb * sun);
            }
            ENDHLSL
        }

        Pass {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag_depth
            #pragma multi_compile_shadowcaster
            #include "UnityCG.cginc"

            fx_varyings vert(fx_vertex v) {
                fx_varyings o = move_vertex(v, unity_ObjectToWorld, UnityObjectToWorldNormal(v.normal));
                o.position = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(mul(unity_WorldToObject, o.position), v.normal));
                return o;
            }
            ENDHLSL
        }
    }
}
