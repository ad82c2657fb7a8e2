[PerRendererData] _MainTex ("Sprite", 2D) = "white" {}
_Color ("Tint", Color) = (1, 1, 1, 1)
[HideInInspector] _RendererColor ("Renderer Color", Color) = (1, 1, 1, 1)
[HideInInspector] _Flip ("Flip", Vector) = (1, 1, 1, 1)
