Shader "Hidden/fxbake/${effect}_lit_sprite" {
    Properties {
        ${@unity_filled/sprite_properties.shader}
        _MaskTex ("Mask", 2D) = "white" {}
        _NormalMap ("Normals", 2D) = "bump" {}
    }

    // It has the passes of URP's Sprite-Lit-Default.
    SubShader {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" "CanUseSpriteAtlas" = "True" }
        ${@unity_filled/flat.shader}

        Pass {
            Tags { "LightMode" = "Universal2D" }

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex vert_lit
            #pragma fragment frag_lit
            #pragma multi_compile _ USE_SHAPE_LIGHT_TYPE_0
            #pragma multi_compile _ USE_SHAPE_LIGHT_TYPE_1
            #pragma multi_compile _ USE_SHAPE_LIGHT_TYPE_2
            #pragma multi_compile _ USE_SHAPE_LIGHT_TYPE_3
            ${@unity_filled/sprite_pass.hlsl}
            #include "../../Shaders/LitSpritePasses.hlsl"
            ENDCG
        }

        Pass {
            Tags { "LightMode" = "NormalsRendering" }

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex vert_normal
            #pragma fragment frag_normal
            ${@unity_filled/sprite_pass.hlsl}
            #include "../../Shaders/LitSpritePasses.hlsl"
            ENDCG
        }

        Pass {
            Tags { "LightMode" = "UniversalForward" }

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag
            ${@unity_filled/sprite_pass.hlsl}
            ENDCG
        }
    }
}
