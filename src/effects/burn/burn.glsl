${@unmoved.glsl}

${@dissolve.glsl}
