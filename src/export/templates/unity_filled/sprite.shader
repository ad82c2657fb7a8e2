Shader "Hidden/fxbake/${effect}_sprite" {
    Properties {
        ${@unity_filled/sprite_properties.shader}
    }

    // With no LightMode, the built-in pipeline and both of URP's renderers draw it, as they do Sprites/Default.
    SubShader {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" "CanUseSpriteAtlas" = "True" }
        ${@unity_filled/flat.shader}

        Pass {
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag
            ${@unity_filled/sprite_pass.hlsl}
            ENDCG
        }
    }
}
