#version 330 core
// ${notice}
//
// Upload every texture bottom row first, and filter it bilinearly. Colours are linear with straight alpha, so
// the picture and the target should be sRGB ones. For plain ones, define FX_ENCODED.

${uniforms}
uniform sampler2D fx_picture;

#ifdef FX_ENCODED
bool is_encoded() { return true; }
#else
bool is_encoded() { return false; }
#endif

${model?}vec4 read_picture(vec2 at) { return texture(fx_picture, at); }
${model!}vec4 read_picture(vec2 at) { return textureLod(fx_picture, at, 0.0); }

${@code.glsl}
