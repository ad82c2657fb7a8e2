#include "UnitySprites.cginc"
#include "../../Shaders/${effect}_sprite.hlsl"
#include "../../Shaders/SpritePass.hlsl"
