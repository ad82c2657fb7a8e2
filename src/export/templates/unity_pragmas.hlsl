#pragma target 3.5
#pragma vertex vert
#pragma fragment frag
