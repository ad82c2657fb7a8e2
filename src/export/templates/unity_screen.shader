${@unity_head.shader}

    float4 shade_screen(float2 at, float2 size) {
        fx_effect u = effect_values();
        u.aspect = size.x / size.y;
        return effect_screen(u, at);
    }
    ENDHLSL

    // For a Full Screen Pass Renderer Feature that fetches the colour buffer.
    SubShader {
        PackageRequirements { "com.unity.render-pipelines.universal": "14.0" }
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Cull Off
        ZWrite Off
        ZTest Always

        Pass {
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Vert
            #pragma fragment frag
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"

            float4 read_picture(float2 at) { return SAMPLE_TEXTURE2D_X_LOD(_BlitTexture, sampler_LinearClamp, at, 0); }

            float4 frag(Varyings i) : SV_Target {
                UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
                return shade_screen(i.texcoord, _ScreenParams.xy);
            }
            ENDHLSL
        }
    }

    // For Graphics.Blit, which the player calls.
    SubShader {
        Cull Off
        ZWrite Off
        ZTest Always

        Pass {
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 read_picture(float2 at) { return _MainTex.SampleLevel(sampler_MainTex, at, 0.0); }

            float4 frag(v2f_img i) : SV_Target { return shade_screen(i.uv, _ScreenParams.xy); }
            ENDHLSL
        }
    }
}
