using UnityEngine;

namespace Fxbake {
    /// <summary>Dissolves a target's meshes as one shape, and its sprites and Graphics as another.</summary>
    sealed class MixedStage : Stage {
        readonly Stage solid, flat;

        public MixedStage(FxbakeEffect effect, Transform target, PlayOptions options) : base(effect, target, options) {
            solid = new ModelStage(effect, target, options);
            flat = new FlatStage(effect, target, options);
            Look = solid.Look;
        }

        public override void Show(float progress, float time) {
            solid.Show(progress, time);
            flat.Show(progress, time);
        }

        public override void Close() {
            base.Close();
            solid.Close();
            flat.Close();
        }

        protected override void Take() { solid.Holds = flat.Holds = true; }

        protected override void Release() { solid.Holds = flat.Holds = false; }
    }
}
