${map!}float read_${slot}(vec2 at) { return 0.5; }
${map?}float read_${slot}(vec2 at) {
${map?}    vec2 place = at * ${window}.xy + ${window}.zw;
${clamps?}${unity?}    vec2 rim = 0.5 * ${map}_TexelSize.xy;
${clamps?}${unity!}    vec2 rim = 0.5 / vec2(textureSize(${map}, 0));
${clamps_u?}    place.x = clamp(place.x, rim.x, 1.0 - rim.x);
${clamps_v?}    place.y = clamp(place.y, rim.y, 1.0 - rim.y);
${map?}${unity?}    return ${map}.SampleLevel(sampler${map}, place, 0.0).${channel};
${map?}${godot?}    return textureLod(${map}, vec2(place.x, 1.0 - place.y), 0.0).${channel};
${map?}${glsl?}    return textureLod(${map}, place, 0.0).${channel};
${map?}}
