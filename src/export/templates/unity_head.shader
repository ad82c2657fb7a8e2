// ${notice}
Shader "fxbake/${identifier}" {
    Properties {
        [MainTexture] [NoScaleOffset] _MainTex ("Picture", 2D) = "white" {}
        ${properties}
    }

    HLSLINCLUDE
    #define vec2 float2
    #define vec3 float3
    #define vec4 float4

    ${uniforms}
    Texture2D _MainTex;
    SamplerState sampler_MainTex;

    #ifdef UNITY_COLORSPACE_GAMMA
    bool is_encoded() { return true; }
    #else
    bool is_encoded() { return false; }
    #endif

${screen?}    float4 read_picture(float2 at); // Each pipeline has its own.
${screen!}    float4 read_picture(float2 at) { return _MainTex.Sample(sampler_MainTex, at); }

    ${@code.glsl}

    #undef vec2
    #undef vec3
    #undef vec4
