using System;
using Fxbake.Logic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Fxbake {
    /// <summary>A dissolving copy of a Standard, URP Lit, glTF, unlit or TextMesh Pro material.</summary>
    static class ModelMaterial {
        public static Material For(Material own, Look look) {
            Material made = FxbakeEffect.NewMaterial(look, "model");
            string albedo = Named(own, "_BaseMap", "baseColorTexture", "_MainTex");
            if (albedo != null) {
                made.SetTexture("_FxAlbedo", own.GetTexture(albedo));
                made.SetTextureScale("_FxAlbedo", own.GetTextureScale(albedo));
                made.SetTextureOffset("_FxAlbedo", own.GetTextureOffset(albedo));
            }
            made.SetColor("_FxTint",
                          ColorOf(own, Color.white, "_FaceColor", "_BaseColor", "baseColorFactor", "_Color"));
            made.SetTexture("_FxNormals", TextureOf(own, "_BumpMap", "normalTexture"));
            CopyFinish(own, made);
            CopyStyle(own, made);
            if (own.IsKeywordEnabled("_EMISSION") || own.HasProperty("emissiveFactor")) {
                made.SetTexture("_FxEmission", TextureOf(own, "_EmissionMap", "emissiveTexture"));
                made.SetColor("_FxEmissionTint", ColorOf(own, Color.black, "_EmissionColor", "emissiveFactor"));
            }
            made.SetFloat("_FxCutoff",
                          own.IsKeywordEnabled("_ALPHATEST_ON") ? NumberOf(own, 0.5f, "_Cutoff", "alphaCutoff") : 0);
            bool translucent = own.renderQueue > (int)RenderQueue.GeometryLast;
            if (translucent || look.soft) {
                made.SetFloat("_FxTranslucent", translucent ? 1 : 0);
                made.SetFloat("_FxSourceBlend", (float)BlendMode.SrcAlpha);
                made.SetFloat("_FxTargetBlend", (float)BlendMode.OneMinusSrcAlpha);
                made.SetFloat("_FxCull", (float)CullMode.Back);
                made.renderQueue = translucent ? own.renderQueue : (int)RenderQueue.Transparent;
            }
            return made;
        }

        // With a map, Unity's shaders take the metal from that alone, and Standard has another scale for smoothness.
        static void CopyFinish(Material own, Material made) {
            Texture map = TextureOf(own, "_MetallicGlossMap", "metallicRoughnessTexture");
            bool gltf = own.HasProperty("roughnessFactor");
            float metal = map != null && !gltf ? 1 : NumberOf(own, 0, "metallicFactor", "_Metallic");
            float smoothness =
                NumberOf(own, 0, "roughnessFactor", "_Smoothness", map != null ? "_GlossMapScale" : "_Glossiness");
            made.SetTexture("_FxMetal", map);
            made.SetVector("_FxFinish",
                           new Vector4(metal, smoothness,
                                       NumberOf(own, 1, "_BumpScale", "normalScale", "normalTexture_scale"),
                                       gltf ? 1 : 0));
        }

        // Unity's own lit shaders ignore vertex colours, and TextMesh Pro keeps its glyphs as a distance field.
        static void CopyStyle(Material own, Material made) {
            bool text = own.HasProperty("_GradientScale");
            bool colored = text || own.HasProperty("baseColorFactor");
            bool unlit = text || own.shader.name.Contains("Unlit");
            float occlusion = NumberOf(own, 1, "_OcclusionStrength", "occlusionTexture_strength", "occlusionStrength");
            made.SetTexture("_FxOcclusion", TextureOf(own, "_OcclusionMap", "occlusionTexture"));
            made.SetVector("_FxStyle", new Vector4(colored ? 1 : 0, unlit ? 1 : 0, text ? 1 : 0, occlusion));
        }

        static string Named(Material material, params string[] names) => Array.Find(names,
                                                                                    name => material.HasProperty(name));

        static Texture TextureOf(Material material, params string[] names) => Named(material, names) is string name
                                                                                  ? material.GetTexture(name)
                                                                                  : null;

        static Color ColorOf(Material material, Color otherwise,
                             params string[] names) => Named(material, names) is string name ? material.GetColor(name)
                                                                                             : otherwise;

        static float NumberOf(Material material, float otherwise,
                              params string[] names) => Named(material, names) is string name ? material.GetFloat(name)
                                                                                              : otherwise;
    }
}
