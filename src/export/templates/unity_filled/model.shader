Shader "Hidden/fxbake/${effect}_model" {
    // ModelMaterial.cs fills these from the material that this one stands in for.
    Properties {
        _FxAlbedo ("Albedo", 2D) = "white" {}
        _FxTint ("Tint", Color) = (1, 1, 1, 1)
        _FxNormals ("Normals", 2D) = "bump" {}
        _FxMetal ("Metal and smoothness", 2D) = "white" {}
        _FxEmission ("Emission", 2D) = "white" {}
        [HDR] _FxEmissionTint ("Emission tint", Color) = (0, 0, 0, 1)
        _FxFinish ("Metal, smoothness or roughness, normal scale, whether as in glTF", Vector) = (0, 0.5, 1, 0)
        _FxOcclusion ("Occlusion", 2D) = "white" {}
        _FxStyle ("Whether it has vertex colours, is unlit, is a distance field; occlusion", Vector) = (0, 0, 0, 1)
        _FxCutoff ("Alpha cutoff", Float) = 0
        _FxTranslucent ("Whether the albedo's alpha blends", Float) = 0
        _FxSourceBlend ("Source blend", Float) = 1
        _FxTargetBlend ("Target blend", Float) = 0
        _FxCull ("Cull", Float) = 0
    }

    SubShader {
        PackageRequirements { "com.unity.render-pipelines.universal" }
        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
        Cull [_FxCull]

        Pass {
            Name "Forward"
            Tags { "LightMode" = "UniversalForwardOnly" }
            Blend [_FxSourceBlend] [_FxTargetBlend], One [_FxTargetBlend]

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN
            #pragma multi_compile _ _ADDITIONAL_LIGHTS
            #pragma multi_compile _ _FORWARD_PLUS _CLUSTER_LIGHT_LOOP
            #pragma multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS
            #pragma multi_compile_fragment _ _SHADOWS_SOFT
            #pragma multi_compile_fog
            ${@unity_filled/universal.hlsl}
            ENDHLSL
        }

        Pass {
            Name "Universal2D"
            Tags { "LightMode" = "Universal2D" }
            Blend [_FxSourceBlend] [_FxTargetBlend], One [_FxTargetBlend]

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag_unlit
            ${@unity_filled/universal.hlsl}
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
            ${@unity_filled/universal.hlsl}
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
            ${@unity_filled/universal.hlsl}
            ENDHLSL
        }

        Pass {
            Name "DepthNormals"
            Tags { "LightMode" = "DepthNormalsOnly" }

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag_normal
            #pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT
            ${@unity_filled/universal.hlsl}
            ENDHLSL
        }
    }

    SubShader {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
        Cull [_FxCull]

        Pass {
            Name "Forward"
            Tags { "LightMode" = "ForwardBase" }
            Blend [_FxSourceBlend] [_FxTargetBlend], One [_FxTargetBlend]

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase nolightmap nodirlightmap nodynlightmap novertexlight
            #pragma multi_compile_fog
            ${@unity_filled/builtin.hlsl}
            ENDCG
        }

        Pass {
            Name "ForwardAdd"
            Tags { "LightMode" = "ForwardAdd" }
            Blend [_FxSourceBlend] One, Zero One
            ZWrite Off

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag_add
            #pragma multi_compile_fwdadd_fullshadows
            #pragma multi_compile_fog
            ${@unity_filled/builtin.hlsl}
            ENDCG
        }

        Pass {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex vert_shadow
            #pragma fragment frag_depth
            #pragma multi_compile_shadowcaster
            ${@unity_filled/builtin.hlsl}
            ENDCG
        }
    }
}
