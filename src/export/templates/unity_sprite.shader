${@unity_head.shader}

    struct fx_vertex {
        float4 position : POSITION;
        float2 uv : TEXCOORD0;
        float4 color : COLOR;
    };

    struct fx_varyings {
        float4 position : SV_POSITION;
        float2 uv : TEXCOORD0;
        float4 color : COLOR;
    };

    float4 to_clip(float3 position); // Each pipeline has its own.

    fx_varyings vert(fx_vertex v) {
        fx_varyings o;
        o.position = to_clip(v.position.xyz);
        o.uv = v.uv;
        o.color = v.color;
        return o;
    }

    float4 frag(fx_varyings i) : SV_Target {
        fx_effect u = effect_values();
        float2 source = effect_source(u, i.uv);
        return effect_pixel(u, i.uv, source, read_picture(source)) * i.color;
    }
    ENDHLSL

    SubShader {
        PackageRequirements { "com.unity.render-pipelines.universal" }
        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Cull Off
        ZWrite Off
        Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha

        // With no LightMode, the 2D renderer and the 3D one both draw it.
        Pass {
            HLSLPROGRAM
            ${@unity_pragmas.hlsl}
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

            float4 to_clip(float3 position) { return TransformObjectToHClip(position); }
            ENDHLSL
        }
    }

    SubShader {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" "PreviewType" = "Plane" }
        Cull Off
        ZWrite Off
        Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha

        Pass {
            HLSLPROGRAM
            ${@unity_pragmas.hlsl}
            #include "UnityCG.cginc"

            float4 to_clip(float3 position) { return UnityObjectToClipPos(position); }
            ENDHLSL
        }
    }
}
