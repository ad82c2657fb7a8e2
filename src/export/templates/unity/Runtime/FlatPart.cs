using System;
using System.Collections.Generic;
using System.Linq;
using Fxbake.Logic;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.UI;

namespace Fxbake {
    /// <summary>A Sprite Renderer or a Graphic. Its unit square is its sprite's rectangle, or else its own.</summary>
    abstract class FlatPart {
        public readonly Component component;

        Sprite measured;
        Affine uvToUnit, uvBounds;

        protected FlatPart(Component component) { this.component = component; }

        public abstract bool IsShown { get; }

        /// <summary>It is null unless the part shows one sprite plainly, with no slices or tiles.</summary>
        public abstract Sprite Sprite { get; }

        public abstract Affine UnitToLocal { get; }

        /// <summary>What its particles take for its colour if it was not exported, as 0xRRGGBB.</summary>
        public virtual int FlatColor => Shape.Grey;

        /// <summary>From the space of the positions that its shader has.</summary>
        public abstract Matrix4x4 ShaderToWorld { get; }

        public abstract bool KeepsMaterial(Look look);

        public abstract void Take(FxbakeEffect effect, Look look);

        public abstract void Show(Uniforms uniforms);

        public abstract void Release();

        /// <summary>TextMesh Pro's text in the world is a Graphic too, but a Mesh Renderer draws it.</summary>
        public static FlatPart[] Under(Transform root) {
            IEnumerable<FlatPart> sprites =
                root.GetComponentsInChildren<SpriteRenderer>(true).Select(each => new SpritePart(each));
            IEnumerable<Graphic> graphics = root.GetComponentsInChildren<Graphic>(true).Where(
                each => !(each is ParticleGraphic) && !each.TryGetComponent(out MeshRenderer _));
            return sprites.Concat(graphics.Select(each => new GraphicPart(each))).ToArray();
        }

        /// <summary>Its triangles in the unit square. A sprite's follow its outline.</summary>
        public Place[] Outline(out int[] triangles) {
            Sprite sprite = Sprite;
            if (sprite == null) {
                triangles = new[] { 0, 1, 2, 2, 1, 3 };
                return new[] { new Place(0, 0), new Place(1, 0), new Place(0, 1), new Place(1, 1) };
            }
            triangles = Array.ConvertAll(sprite.triangles, index => (int)index);
            Affine toUnit = UnitToVertex(sprite).Inverse();
            return Array.ConvertAll(sprite.vertices, vertex => toUnit * new Place(vertex.x, vertex.y));
        }

        /// <summary>
        /// A sprite's UVs tell where a pixel lies in it, however a Sprite Atlas has moved and turned it.
        /// The bounds are those of its UVs.
        /// </summary>
        public Affine UvToUnit(out Affine bounds) {
            if (measured != Sprite) {
                measured = Sprite;
                Place[] uvs = Array.ConvertAll(measured.uv, uv => new Place(uv.x, uv.y));
                Place[] corners = Outline(out int[] triangles);
                uvToUnit = Affine.Between(uvs, corners, triangles);
                uvBounds = Affine.Around(uvs);
            }
            bounds = uvBounds;
            return uvToUnit;
        }

        protected static Affine UnitToVertex(Sprite sprite) {
            float unit = 1 / sprite.pixelsPerUnit;
            return Affine.Across(-sprite.pivot.x * unit, -sprite.pivot.y * unit, sprite.rect.width * unit,
                                 sprite.rect.height * unit);
        }
    }

    sealed class SpritePart : FlatPart {
        static readonly string[] SecondaryTextures = { "_MaskTex", "_NormalMap" };

        readonly SpriteRenderer renderer;
        Loan loan;

        public SpritePart(SpriteRenderer renderer) : base(renderer) { this.renderer = renderer; }

        public override bool IsShown =>
            renderer.enabled && renderer.gameObject.activeInHierarchy && renderer.sprite != null;

        public override Sprite Sprite => renderer.drawMode == SpriteDrawMode.Simple ? renderer.sprite : null;

        public override Affine UnitToLocal {
            get {
                if (Sprite != null) {
                    return Affine.Across(0, 0, renderer.flipX ? -1 : 1, renderer.flipY ? -1 : 1) * UnitToVertex(Sprite);
                }
                Bounds bounds = renderer.localBounds;
                return Affine.Across(bounds.min.x, bounds.min.y, bounds.size.x, bounds.size.y);
            }
        }

        public override Matrix4x4 ShaderToWorld => Matrix4x4.identity;

        public override bool KeepsMaterial(Look look) => renderer.sharedMaterial.Plays(look);

        public override void Take(FxbakeEffect effect, Look look) {
            loan = new Loan(renderer, own => own.Plays(look) ? own : StandIn(own, effect, look));
        }

        public override void Show(Uniforms uniforms) => uniforms.Give(renderer);

        public override void Release() => loan?.End();

        static Material StandIn(Material own, FxbakeEffect effect, Look look) {
            if (own == null || !TakesLights(own.shader)) {
                return effect.SharedMaterial(look, "sprite");
            }
            Material made = effect.SharedMaterial(look, "lit_sprite", own);
            foreach (string texture in SecondaryTextures.Where(name => own.HasProperty(name))) {
                made.SetTexture(texture, own.GetTexture(texture));
            }
            return made;
        }

        // Of URP's 2D shaders, only those that are lit draw normals.
        static bool TakesLights(Shader shader) {
            ShaderTagId mode = new ShaderTagId("LightMode"), normals = new ShaderTagId("NormalsRendering");
            return Enumerable.Range(0, shader.passCount).Any(pass => shader.FindPassTagValue(pass, mode) == normals);
        }
    }

    sealed class GraphicPart : FlatPart {
        readonly Graphic graphic;
        GraphicDress dress;

        public GraphicPart(Graphic graphic) : base(graphic) { this.graphic = graphic; }

        public override bool IsShown => graphic.isActiveAndEnabled;

        public override Sprite Sprite =>
            graphic is Image image && image.type == Image.Type.Simple ? image.overrideSprite : null;

        // A text or a plain panel has the Graphic's colour. A picture's cannot be read without the GPU.
        public override int FlatColor {
            get {
                Color32 own = graphic.color;
                bool pictured = graphic is RawImage || (graphic is Image image && image.overrideSprite != null);
                return pictured ? Shape.Grey : own.r << 16 | own.g << 8 | own.b;
            }
        }

        public override Affine UnitToLocal {
            get {
                Rect rect = graphic.rectTransform.rect;
                Vector2 size = rect.size, pivot = graphic.rectTransform.pivot;
                if (Sprite != null && ((Image)graphic).preserveAspect) {
                    size =
                        Sprite.rect.size * Mathf.Min(rect.width / Sprite.rect.width, rect.height / Sprite.rect.height);
                }
                return Affine.Across(-pivot.x * size.x, -pivot.y *size.y, size.x, size.y);
            }
        }

        public override Matrix4x4 ShaderToWorld =>
            graphic.canvas != null ? graphic.canvas.rootCanvas.transform.localToWorldMatrix : Matrix4x4.identity;

        public override bool KeepsMaterial(Look look) => graphic.material.Plays(look);

        public override void Take(FxbakeEffect effect, Look look) {
            dress = GraphicDress.PutOn(graphic, look, "graphic");
        }

        public override void Show(Uniforms uniforms) => dress.Show(uniforms);

        public override void Release() {
            if (dress != null) {
                dress.TakeOff();
            }
        }
    }
}
