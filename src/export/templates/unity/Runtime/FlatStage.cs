using System;
using System.Collections.Generic;
using System.Linq;
using Fxbake.Logic;
using UnityEngine;

namespace Fxbake {
    /// <summary>Dissolves the sprites and Graphics at and below the target, as one shape.</summary>
    sealed class FlatStage : Stage {
        const int Points = 512;

        sealed class Layout {
            public Shape shape;
            /// <summary>From each part's unit square to the frame, as they stood when the shape was measured.</summary>
            public Affine[] toFrames;
            public KnownSprite known;
        }

        readonly FlatPart[] parts, shown;
        readonly Vector3? origin; // in the target's space
        // An animation comes back to its sprites, so each one's layout is kept.
        readonly Dictionary<Sprite, Layout> layouts = new Dictionary<Sprite, Layout>();
        Layout whole, inUse;
        Particles particles;

        public FlatStage(FxbakeEffect effect, Transform target, PlayOptions options) : base(effect, target, options) {
            parts = FlatPart.Under(target);
            shown = parts.Any(part => part.IsShown) ? parts.Where(part => part.IsShown).ToArray() : parts;
            origin = options.origin.HasValue ? target.InverseTransformPoint(options.origin.Value) : (Vector3?)null;
            KnownSprite known = effect.Find(LoneSprite);
            Look = effect.export.looks[known != null ? InputOf(known).look : 0];
        }

        Sprite LoneSprite => shown.Length == 1 && shown[0].component != null ? shown[0].Sprite : null;

        public override void Show(float progress, float time) {
            Layout layout = Current();
            if (layout == null) {
                return;
            }
            if (layout != inUse) {
                Use(layout);
            }
            layout.shape.SetMoment(progress, time, seed);
            uniforms.UseValues(layout.shape.values);
            for (int i = 0; i < parts.Length; i++) {
                if (parts[i].component != null) {
                    Aim(parts[i], layout.toFrames[i]);
                    parts[i].Show(uniforms);
                }
            }
            particles?.Show(uniforms, progress);
        }

        protected override void Take() {
            foreach (FlatPart part in parts.Where(part => part.component != null)) {
                part.Take(effect, Look);
            }
            Layout layout = Current();
            if (layout != null && layout.shape.ash + layout.shape.embers > 0) {
                particles = Shed(layout);
            }
        }

        protected override void Release() {
            Array.ForEach(parts, part => part.Release());
            particles?.Close();
            particles = null;
        }

        Logic.Input InputOf(KnownSprite known) => effect.export.inputs[known.input];

        Measured RegionOf(KnownSprite known) => InputOf(known).regions[known.region];

        Affine FrameToUnit(KnownSprite known) {
            float[] rect = known.rect;
            return Affine.Across(rect[0], rect[1] + rect[3], rect[2], -rect[3]).Inverse() *
                   RegionOf(known).FrameToPicture();
        }

        Affine UnitToTarget(FlatPart part) =>
            (target.worldToLocalMatrix * part.component.transform.localToWorldMatrix).ToAffine() * part.UnitToLocal;

        Layout Current() {
            Sprite sprite = LoneSprite;
            if (sprite != null && layouts.TryGetValue(sprite, out Layout kept)) {
                return kept;
            }
            if (shown.Length == 0 || parts.Any(part => part.component == null)) {
                return inUse;
            }
            if (sprite == null) {
                return whole = whole ?? Survey();
            }
            KnownSprite known = effect.Find(sprite);
            return layouts[sprite] =
                       known != null && effect.export.looks[InputOf(known).look] == Look ? Recall(known) : Survey();
        }

        Layout Recall(KnownSprite known) {
            Affine frame = UnitToTarget(shown[0]) * FrameToUnit(known);
            var shape = new Shape(Look, RegionOf(known), false);
            shape.Vary(OriginIn(frame, shape.Aspect), seed);
            Layout layout = Lay(shape, frame);
            layout.known = known;
            // This one holds even while the target is scaled to nothing.
            layout.toFrames[Array.IndexOf(parts, shown[0])] = FrameToUnit(known).Inverse();
            return layout;
        }

        // An exported sprite gives its own points, and any other part some that are spread over its outline.
        Layout Survey() {
            var corners = new List<Place>();
            var points = new List<Place[]>();
            var colors = new List<int[]>();
            var areas = new List<float>();
            foreach (FlatPart part in shown) {
                Affine toTarget = UnitToTarget(part);
                Place[] outline = Array.ConvertAll(part.Outline(out int[] triangles), corner => toTarget * corner);
                KnownSprite known = effect.Find(part.Sprite);
                corners.AddRange(outline);
                areas.Add(Scatter.Areas(outline, triangles).Sum());
                if (known != null) {
                    var own = new Shape(effect.export.looks[InputOf(known).look], RegionOf(known), false);
                    toTarget = toTarget * FrameToUnit(known) * Shape.FrameToPlace(own.Aspect).Inverse();
                    points.Add(Array.ConvertAll(own.places, place => toTarget * place));
                    colors.Add(own.colors);
                } else {
                    points.Add(Array.ConvertAll(Scatter.Over(outline, triangles, Points),
                                                spot => spot.Among(outline, triangles)));
                    colors.Add(Enumerable.Repeat(part.FlatColor, points.Last().Length).ToArray());
                }
            }
            Affine frame = Affine.Around(corners.ToArray());
            float width = Mathf.Abs(frame.x.x * target.lossyScale.x),
                  height = Mathf.Abs(frame.y.y * target.lossyScale.y);
            float aspect = width > 0 && height > 0 ? width / height : 1;
            Affine toPlace = Shape.FrameToPlace(aspect) * frame.Inverse();
            Place[] places = Array.ConvertAll(Scatter.Merge(points, areas, Points), point => toPlace * point);
            var shape = new Shape(Look, places, false, aspect, areas.Sum() * toPlace.Area(), PixelsAlong(frame));
            Scatter.Merge(colors, areas, Points).CopyTo(shape.colors, 0);
            shape.Spread(OriginIn(frame, aspect), seed);
            return Lay(shape, frame);
        }

        // A pixel is the first sprite's or, without one, a unit of a canvas.
        float PixelsAlong(Affine frame) {
            FlatPart first = Array.Find(shown, part => part.Sprite != null);
            float unit = shown[0] is GraphicPart ? 1 : 0;
            float pixel = first != null ? UnitToTarget(first).x.Length() / first.Sprite.rect.width : unit;
            return pixel > 0 ? Mathf.Max((int)(Mathf.Max(frame.x.Length(), frame.y.Length()) / pixel + 0.5f), 1) : 0;
        }

        Place? OriginIn(Affine frame,
                        float aspect) => origin.HasValue
                                             ? Shape.FrameToPlace(aspect) * frame.Inverse() * origin.Value.ToPlace()
                                             : (Place?)null;

        Layout Lay(Shape shape, Affine frame) {
            if (shown[0].KeepsMaterial(Look)) {
                shape.StillTheWind();
            }
            return new Layout { shape = shape,
                                toFrames = Array.ConvertAll(parts, part => frame.Inverse() * UnitToTarget(part)) };
        }

        void Use(Layout layout) {
            inUse = layout;
            bool own = layout.known != null && !layout.shape.IsFree;
            uniforms.UseMaps(Look, own ? InputOf(layout.known).maps : null, own ? RegionOf(layout.known) : null);
        }

        void Aim(FlatPart part, Affine toFrame) {
            Sprite sprite = part.Sprite;
            uniforms.fromUv = sprite != null;
            if (sprite == null) {
                uniforms.toShape = (toFrame * part.UnitToLocal.Inverse()).ToMatrix() *
                                   part.component.transform.worldToLocalMatrix * part.ShaderToWorld;
                return;
            }
            Affine fromUv = toFrame * part.UvToUnit(out Affine bounds);
            KnownSprite known = effect.Find(sprite);
            uniforms.toShape = fromUv.ToMatrix();
            uniforms.StandIn = known != null ? effect.Texture(InputOf(known).picture) : null;
            Texture texture = uniforms.StandIn != null ? uniforms.StandIn : sprite.texture;
            var texel = new Place(1f / texture.width, 1f / texture.height);
            Window window = Window.Within(fromUv.Inverse(), bounds, texel);
            if (uniforms.StandIn != null) {
                window = RegionOf(known).PictureWindow(InputOf(known).size, texel);
                window.toUv = window.toUv * FrameToUnit(known).Inverse() * toFrame.Inverse();
            }
            uniforms.UseWindow(Uniforms.Picture, window, texel);
        }

        // They keep the shape that they began with, so that they do not jump when a sprite turns to its next frame.
        Particles Shed(Layout layout) {
            FlatPart first = shown[0];
            Transform anchor = first.component.transform;
            Affine toLocal = first.UnitToLocal * layout.toFrames[Array.IndexOf(parts, first)].Inverse() *
                             Shape.FrameToPlace(layout.shape.Aspect).Inverse();
            Anchor[] starts =
                Array.ConvertAll(layout.shape.places, place => new Anchor(anchor, (toLocal * place).ToVector()));
            var size = new Anchor(anchor, toLocal.x.ToVector());
            if (first is GraphicPart) {
                return new CanvasParticles(layout.shape, starts, size, target);
            }
            Renderer top = shown.Select(part => part.component)
                               .OfType<Renderer>()
                               .OrderBy(each => SortingLayer.GetLayerValueFromID(each.sortingLayerID))
                               .ThenBy(each => each.sortingOrder)
                               .Last();
            return new WorldParticles(layout.shape, starts, size, top, effect);
        }
    }
}
