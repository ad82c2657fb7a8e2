${@prelude.glsl}

${structs}

${maths}

/* The wrapper. Places count from (0, 0) at the bottom left. */

${readers}

${model?}${@model.glsl}
${model?}
${wrapper}
