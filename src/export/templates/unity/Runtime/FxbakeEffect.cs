using System;
using System.Collections.Generic;
using Fxbake.Logic;
using UnityEngine;

namespace Fxbake {
    [Serializable]
    public sealed class PlayOptions {
        /// <summary>The position in the world from which the effect spreads.</summary>
        public Vector3? origin;
        [Tooltip("Runs from the end to the start, so that the target appears.")]
        public bool reverse;
        [Tooltip("Varies the pattern and the particles. 0 is what fxbake render draws.")]
        public int seed;
        [Min(0)]
        public float speed = 1;
        [Tooltip("Keeps real time, so that it plays while the game is paused.")]
        public bool unscaledTime;
        [Tooltip("Destroys the target at the end.")]
        public bool destroy;
        [Tooltip("The camera that a screen effect distorts. By default it is the main one.")]
        public Camera camera;
    }

    /// <summary>A sprite of an exported picture.</summary>
    [Serializable]
    public sealed class KnownSprite {
        public Sprite sprite;
        public int input, region;
        /// <summary>Its pixels in the picture's file, from the top left.</summary>
        public float[] rect;
    }

    /// <summary>An effect that fxbake export wrote, with the sprites and models that it knows.</summary>
    public sealed class FxbakeEffect : ScriptableObject {
        [HideInInspector]
        public Export export = new Export();
        [HideInInspector]
        public List<KnownSprite> sprites = new List<KnownSprite>();
        [HideInInspector]
        public List<Model> models = new List<Model>();
        [HideInInspector]
        public List<string> files = new List<string>();
        [HideInInspector]
        public List<Texture2D> textures = new List<Texture2D>();

        readonly Dictionary<object, Material> materials = new Dictionary<object, Material>();
        Dictionary<Sprite, KnownSprite> bySprite;

        /// <summary>Adds a player to the target, starts it and returns it.</summary>
        public FxbakePlayer Play(GameObject target, PlayOptions options = null) {
            FxbakePlayer player = target.AddComponent<FxbakePlayer>();
            player.effect = this;
            player.options = options ?? new PlayOptions();
            player.temporary = true;
            player.Play();
            return player;
        }

        internal KnownSprite Find(Sprite sprite) {
            if (bySprite == null) {
                bySprite = new Dictionary<Sprite, KnownSprite>();
                foreach (KnownSprite each in sprites.FindAll(each => each.sprite != null)) {
                    bySprite[each.sprite] = each;
                }
            }
            return sprite != null && bySprite.TryGetValue(sprite, out KnownSprite known) ? known : null;
        }

        internal Texture2D Texture(string file) {
            int index = files.IndexOf(file);
            return index < 0 ? null : textures[index];
        }

        internal static Material NewMaterial(Look look, string kind) =>
            new Material(Resources.Load<Shader>($"fxbake/{look.effect}_{kind}")) { hideFlags = HideFlags.DontSave };

        /// <summary>One for all renderers, or all that have one material. Their values are in property
        /// blocks.</summary>
        internal Material SharedMaterial(Look look, string kind, Material own = null) {
            object key = Tuple.Create(look.effect + kind, own);
            if (!materials.TryGetValue(key, out Material material) || material == null) {
                material = materials[key] = NewMaterial(look, kind);
            }
            return material;
        }

        void OnDisable() {
            foreach (Material material in materials.Values) {
                DestroyImmediate(material);
            }
            materials.Clear();
            bySprite = null;
        }
    }
}
