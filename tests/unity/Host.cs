// Plays an exported effect on stand-in objects, and prints what the shaders are told as JSON.
// usage: Host.exe ASSET SCENE [NUMBER...], in a project's folder
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Fxbake;
using Fxbake.Logic;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using UnityEngine.UI;
using Input = Fxbake.Logic.Input;
using Object = UnityEngine.Object;

static class Host {
    const float PixelsPerUnit = 50;

    static readonly Dictionary<string, object> report = new Dictionary<string, object>();
    static readonly List<Sprite> sprites = new List<Sprite>();
    static readonly Material own = new Material(new Shader { name = "own" });
    static FxbakeEffect effect;
    static float[] numbers;

    static int Packed(Color32 color) => color.r << 16 | color.g << 8 | color.b;

    static void Main(string[] arguments) {
        numbers = arguments.Skip(2).Select(text => float.Parse(text, CultureInfo.InvariantCulture)).ToArray();
        Import(arguments[0]);
        typeof(Host).GetMethod(arguments[1]).Invoke(null, null);
        Console.WriteLine(Json(report));
    }

    // Numbers: the region, whether it is flipped, the seed, and optionally a hit in pixels from its pivot.
    public static void Sprite() {
        SpriteRenderer renderer = AddSprite(null, sprites[(int)numbers[0]], 3, 4);
        renderer.flipX = numbers[1] > 0;
        var options = new PlayOptions { seed = (int)numbers[2] };
        if (numbers.Length > 3) {
            options.origin = new Vector3(3 + numbers[3] / PixelsPerUnit, 4 + numbers[4] / PixelsPerUnit, 0);
        }
        FxbakePlayer player = Hold(renderer.gameObject, options, 0.4f);
        report["sprite"] = renderer.Values;
        report["material"] = renderer.sharedMaterial;
        Mesh particles = renderer.GetComponentsInChildren<MeshFilter>(true).FirstOrDefault()?.sharedMesh;
        report["starts"] = particles?.vertices.Where((start, i) => i % 4 == 0).ToArray();
        report["colors"] = particles?.colors32.Select(Packed).ToArray();
        report["births"] = particles?.uv.Where((uv, i) => i % 4 == 0).Select(uv => uv.y).ToArray();
        report["clocks"] = Enumerable.Range(1, 9)
                               .Select(step => {
                                   Seek(player, step / 10f);
                                   return ((Vector4[])renderer.Values["_FxValues"])[0].z;
                               })
                               .ToArray();
        renderer.sprite = sprites[0];
        Seek(player, 0.4f);
        report["next"] = renderer.Values;
    }

    // Two sprites side by side, one of which was never exported.
    public static void Tree() {
        var root = new GameObject("root");
        SpriteRenderer left = AddSprite(root, sprites[0], 0, 0);
        SpriteRenderer right =
            AddSprite(root, Object.Instantiate(sprites[0]), sprites[0].rect.width / PixelsPerUnit, 0);
        Hold(root, null, 0.4f);
        report["parts"] = new[] { left.Values, right.Values };
        Mesh particles = root.transform.GetComponentsInChildren<MeshFilter>(true).FirstOrDefault()?.sharedMesh;
        report["starts"] = particles?.vertices;
        report["colors"] = particles?.colors32.Select(Packed).ToArray();
        report["shared"] = left.sharedMaterial == right.sharedMaterial;
    }

    // One sprite has a material like URP's Sprite-Lit-Default, and one like its Sprite-Unlit-Default.
    public static void Lights() {
        var root = new GameObject("root");
        SpriteRenderer lit = AddSprite(root, sprites[0], 0, 0), unlit = AddSprite(root, sprites[0], 1, 0);
        string[] modes = { "Universal2D", "NormalsRendering", "UniversalForward" };
        lit.sharedMaterial = new Material(new Shader { name = "lit", LightModes = modes });
        lit.sharedMaterial.SetTexture("_NormalMap", new Texture2D { name = "bumps" });
        own.shader.LightModes = new[] { "Universal2D", "UniversalForward" };
        FxbakePlayer player = Hold(root, null, 0.4f);
        report["during"] = new[] { lit.sharedMaterial, unlit.sharedMaterial };
        report["lit"] = lit.sharedMaterial.Block.Values;
        player.Stop();
        report["after"] = new[] { lit.sharedMaterial, unlit.sharedMaterial };
    }

    // A model with a sprite, and with a text that TextMesh Pro draws in the world.
    public static void Mixed() {
        SkinnedMeshRenderer skin = Figure();
        GameObject root = skin.transform.parent.gameObject;
        SpriteRenderer badge = AddSprite(root, sprites[0], 0, 0);
        var text = new GameObject("text", typeof(MeshFilter), typeof(MeshRenderer), typeof(MaskableGraphic));
        text.transform.SetParent(root.transform, false);
        text.GetComponent<MeshFilter>().sharedMesh = new Mesh();
        text.GetComponent<MeshFilter>().sharedMesh.isReadable = false;
        Renderer letters = text.GetComponent<Renderer>();
        letters.sharedMaterial = new Material(new Shader { name = "font" });
        letters.sharedMaterial.SetFloat("_GradientScale", 10);
        letters.sharedMaterial.SetColor("_FaceColor", new Color(1, 0, 0));
        own.SetTexture("_OcclusionMap", new Texture2D { name = "creases" });
        own.SetFloat("_OcclusionStrength", 0.5f);
        Renderer[] all = { skin, badge, letters };
        FxbakePlayer player = Hold(root, null, 0.4f);
        report["during"] = Array.ConvertAll(all, each => each.sharedMaterial);
        report["told"] = Array.ConvertAll(all, each => each.Values);
        report["materials"] = Array.ConvertAll(all, each => each.sharedMaterial.Block.Values);
        player.Stop();
        report["after"] = Array.ConvertAll(all, each => each.sharedMaterial);
    }

    // A sliced panel of 200 by 100 under a mask, on a canvas that is scaled.
    public static void Panel() {
        var canvas = new GameObject("canvas", typeof(RectTransform), typeof(Canvas));
        canvas.transform.Local = Matrix4x4.Scale(Vector3.one * 3);
        Image image = new GameObject("panel", typeof(RectTransform), typeof(Image)).GetComponent<Image>();
        image.transform.SetParent(canvas.transform, false);
        image.transform.Local = Matrix4x4.Translate(new Vector3(10, 20, 0));
        image.rectTransform.rect = new Rect { width = 200, height = 100 };
        image.type = Image.Type.Sliced;
        image.material = own;
        own.SetFloat("_Stencil", 5);
        FxbakePlayer player = Hold(image.gameObject, null, 0.4f);
        report["material"] = image.materialForRendering;
        report["panel"] = image.materialForRendering.Block.Values;
        report["particles"] = image.GetComponentsInChildren<ParticleGraphic>(true)[0].materialForRendering.Block.Values;
        player.Stop();
        report["after"] = image.materialForRendering;
    }

    // Numbers: reverse, unscaled time, destroy, speed.
    public static void Timeline() {
        SpriteRenderer renderer = AddSprite(null, sprites[0], 0, 0);
        renderer.Values["_Mine"] = 7f;
        int before = Made(), finishes = 0;
        var options = new PlayOptions { reverse = numbers[0] > 0, unscaledTime = numbers[1] > 0,
                                        destroy = numbers[2] > 0, speed = numbers[3] };
        FxbakePlayer player = effect.Play(renderer.gameObject, options);
        player.finished.AddListener(() => finishes++);
        var steps = new List<float> { player.progress };
        Time.deltaTime = options.unscaledTime ? 0 : 0.25f;
        Time.unscaledDeltaTime = options.unscaledTime ? 0.25f : 9;
        for (int frame = 0; frame < 12 && player != null; frame++) {
            player.Tell("LateUpdate");
            steps.Add(player.progress);
        }
        report["steps"] = steps;
        report["finishes"] = finishes;
        report["target"] = renderer != null;
        report["held"] = renderer.sharedMaterial != own;
        if (player != null) {
            player.Stop();
        }
        effect.Tell("OnDisable");
        report["after"] =
            new object[] { renderer.sharedMaterial, renderer.Values.Keys.OrderBy(key => key), Made() - before };
    }

    // The model's upper bone has swung aside when the effect begins. Numbers: optionally a hit in the world.
    public static void Character() {
        SkinnedMeshRenderer skin = Figure();
        skin.sharedMesh = AssetDatabase.LoadAssetAtPath<GameObject>("Assets/figure.obj")
                              .transform.GetComponentsInChildren<SkinnedMeshRenderer>(true)[0]
                              .sharedMesh;
        Mesh mesh = skin.sharedMesh;
        skin.bones[1].Local = Matrix4x4.Translate(new Vector3(1000, 0, 0));
        own.SetColor("_BaseColor", new Color(0.1f, 0.2f, 0.3f));
        own.SetFloat("_Metallic", 0.7f);
        own.SetFloat("_Smoothness", 0.6f);
        var options = new PlayOptions { origin = numbers.Length > 0 ? new Vector3(numbers[0], numbers[1], numbers[2])
                                                                    : (Vector3?)null };
        FxbakePlayer player = Hold(skin.transform.parent.gameObject, options, 0.4f);
        report["skin"] = skin.Values;
        report["rest"] = skin.sharedMesh.Uv3;
        report["material"] = skin.sharedMaterial.Block.Values;
        report["starts"] = skin.GetComponentsInChildren<MeshFilter>(true)[0]
                               .sharedMesh.vertices.Where((start, i) => i % 4 == 0)
                               .ToArray();
        player.Stop();
        report["restored"] = skin.sharedMesh == mesh && skin.sharedMaterial == own && skin.Values.Count == 0;
    }

    public static void Roar() {
        Camera.main = new GameObject("camera").AddComponent<Camera>();
        var monster = new GameObject("monster");
        FxbakePlayer player = Hold(monster, null, 0.4f);
        monster.transform.Local = Matrix4x4.Translate(new Vector3(0.2f, 0.7f, 5));
        Seek(player, 0.5f);
        report["screen"] = Object.Living.OfType<Material>().Last().Block.Values;
        player.paused = false;
        Time.deltaTime = 100;
        player.Tell("LateUpdate");
        report["left"] = Object.Living.Count(each => each is ScreenBlit || each is FxbakePlayer ||
                                                     (each is Material && each != own && each.name != "UI/Default"));
    }

    // Numbers: the width and the swell of the front, and then a field.
    public static void Pacing() {
        float[] field = numbers.Skip(2).ToArray();
        var pace = new Pace(field, numbers[0], numbers[1]);
        report["clocks"] = Enumerable.Range(0, 41).Select(step => pace.Clock(step / 40f));
        report["gone"] = field.Select(pace.Gone);
    }

    static FxbakePlayer Hold(GameObject target, PlayOptions options, float progress) {
        FxbakePlayer player = effect.Play(target, options);
        player.paused = true;
        Seek(player, progress);
        return player;
    }

    static int Made() => Object.Living.Count(each => !(each is Shader || each is Texture));

    static void Seek(FxbakePlayer player, float progress) {
        player.progress = progress;
        player.Tell("LateUpdate");
    }

    static SpriteRenderer AddSprite(GameObject parent, Sprite sprite, float x, float y) {
        SpriteRenderer renderer = new GameObject("sprite").AddComponent<SpriteRenderer>();
        renderer.transform.SetParent(parent?.transform, false);
        renderer.transform.Local = Matrix4x4.Translate(new Vector3(x, y, 0));
        renderer.sprite = sprite;
        renderer.sharedMaterial = own;
        return renderer;
    }

    // Its pivot is its bottom left. Its texture was imported at half size, and then packed into an atlas of 256,
    // where the sprite lies a quarter turn anticlockwise with its pivot at (200, 30).
    static Sprite Packed(Input input, Measured region) {
        var rect = new Rect { x = region.rect[0] / 2, y = (input.size[1] - region.rect[1] - region.rect[3]) / 2,
                              width = region.rect[2] / 2, height = region.rect[3] / 2 };
        Vector2[] corners = { new Vector2(0, 0), new Vector2(rect.width, 0), new Vector2(0, rect.height), rect.size };
        return new Sprite {
            rect = rect,
            pixelsPerUnit = PixelsPerUnit,
            texture = new Texture2D { name = "atlas", width = 256, height = 256 },
            vertices = Array.ConvertAll(corners, corner => corner * (1 / PixelsPerUnit)),
            uv = Array.ConvertAll(corners, corner => new Vector2(200 - corner.y, 30 + corner.x) * (1f / 256)),
            triangles = new ushort[] { 0, 1, 2, 2, 1, 3 },
        };
    }

    // Assets/figure.obj as Unity imports an FBX with z up: mirrored in x, in other units, under a root that is turned.
    // Its vertices above the middle follow a second bone.
    static SkinnedMeshRenderer Figure() {
        string[][] lines = System.IO.File.ReadAllLines("Assets/figure.obj").Select(line => line.Split(' ')).ToArray();
        float[][] read =
            lines.Where(line => line[0] == "v")
                .Select(line => line.Skip(1).Select(text => float.Parse(text, CultureInfo.InvariantCulture)).ToArray())
                .ToArray();
        var root = new GameObject("figure");
        root.transform.Local =
            new Matrix4x4(new Vector4(1, 0, 0, 0), new Vector4(0, 0, -1, 0), new Vector4(0, 1, 0, 0), new Vector4());
        Transform[] children =
            Array.ConvertAll(new[] { "body", "hips", "chest" }, name => new GameObject(name).transform);
        Array.ForEach(children, child => child.SetParent(root.transform, false));
        SkinnedMeshRenderer skin = children[0].gameObject.AddComponent<SkinnedMeshRenderer>();
        skin.bones = children.Skip(1).ToArray();
        skin.sharedMaterial = own;
        skin.sharedMesh = new Mesh {
            isReadable = false,
            vertices = Array.ConvertAll(read, v => new Vector3(-v[0], -v[2], v[1]) * 100),
            triangles = lines.Where(line => line[0] == "f")
                            .SelectMany(line => line.Skip(1))
                            .Select(text => int.Parse(text) - 1)
                            .ToArray(),
            bindposes = new[] { Matrix4x4.identity, Matrix4x4.identity },
            boneWeights = Array.ConvertAll(
                read, v => new BoneWeight { boneIndex0 = v[1] > read.Average(each => each[1]) ? 1 : 0, weight0 = 1 }),
        };
        return skin;
    }

    static void Add(string path, Object made) => AssetDatabase.Assets.Add(new KeyValuePair<string, Object>(path, made));

    static void Import(string asset) {
        string folder = asset.Replace(".fxbake", "/");
        foreach (Input input in EffectImporter.Read(asset).inputs) {
            string path = input.path[0] == '/' ? input.path.Substring(1) : folder + input.path;
            if (input.regions.Length == 0) {
                Add(path, Figure().transform.parent.gameObject);
                continue;
            }
            Add(path, new Texture2D { width = (int)input.size[0] / 2, height = (int)input.size[1] / 2 });
            foreach (Measured region in input.regions) {
                sprites.Add(Packed(input, region));
                Add(path, sprites.Last());
            }
        }
        foreach (string path in System.IO.Directory.GetFiles(folder, "*.png")) {
            Add(path, new Texture2D { name = path, width = 64, height = 64 });
        }
        var context = new AssetImportContext { assetPath = asset };
        var importer = new EffectImporter();
        importer.overrides.Add(new EffectImporter.Override { name = "brightness", value = 3.25f });
        importer.OnImportAsset(context);
        effect = (FxbakeEffect)context.mainObject;
    }

    static string Json(object value) {
        if (value == null || value is string) {
            return value == null ? "null" : "\"" + value + "\"";
        }
        if (value is IDictionary keyed) {
            return "{" + string.Join(",", keyed.Keys.Cast<string>().Select(key => Json(key) + ":" + Json(keyed[key]))) +
                   "}";
        }
        if (value is IEnumerable items) {
            return "[" + string.Join(",", items.Cast<object>().Select(Json)) + "]";
        }
        if (value is IConvertible plain) {
            return plain.ToString(CultureInfo.InvariantCulture).ToLowerInvariant();
        }
        return value is Object named ? Json(named.name)
                                     : Json(value.GetType().GetFields().Select(field => field.GetValue(value)));
    }
}
