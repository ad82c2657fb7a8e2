// Stands in for UnityEngine: the signatures that the package uses, and enough of their behaviour to run it.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine {
    public class MinAttribute : Attribute {
        public MinAttribute(float min) {}
    }
    public class RangeAttribute : Attribute {
        public RangeAttribute(float min, float max) {}
    }
    public class TooltipAttribute : Attribute {
        public TooltipAttribute(string tooltip) {}
    }
    public class AddComponentMenu : Attribute {
        public AddComponentMenu(string menuName) {}
    }
    public class DefaultExecutionOrder : Attribute {
        public DefaultExecutionOrder(int order) {}
    }
    public class HideInInspector : Attribute {}
    [Flags]
    public enum HideFlags { HideInHierarchy = 1, HideInInspector = 2, DontSave = 52 }
    public enum SpriteDrawMode { Simple, Sliced }
    public enum FilterMode { Point, Bilinear }

    public class Object {
        public static readonly List<Object> Living = new List<Object>();
        public string name = "";
        public HideFlags hideFlags;
        bool destroyed;

        public Object() { Living.Add(this); }
        public static bool operator ==(Object a, Object b) => ReferenceEquals(Alive(a), Alive(b));
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
        public static void DestroyImmediate(Object obj) => Destroy(obj);
        public static T Instantiate<T>(T original)
            where T : Object {
            var copy = (T)original.MemberwiseClone();
            Living.Add(copy);
            return copy;
        }
        public static void Destroy(Object obj) {
            if (obj == null) {
                return;
            }
            if (obj is GameObject whole) {
                whole.transform.Children.ToList().ForEach(child => Destroy(child.gameObject));
                Enumerable.Reverse(whole.Components).ToList().ForEach(Destroy);
            }
            obj.Tell("OnDisable");
            obj.Tell("OnDestroy");
            obj.destroyed = true;
            Living.RemoveAll(each => ReferenceEquals(each, obj));
        }
        public void Tell(string message) => GetType()
                                                .GetMethod(message, System.Reflection.BindingFlags.Instance |
                                                                        System.Reflection.BindingFlags.NonPublic)
                                                ?.Invoke(this, null);
        static Object Alive(Object obj) => ReferenceEquals(obj, null) || obj.destroyed ? null : obj;
    }

    public class ScriptableObject : Object {
        public static T CreateInstance<T>()
            where T : ScriptableObject => Activator.CreateInstance<T>(); }

  public class GameObject : Object {
            public readonly List<Component> Components = new List<Component>();
            public int layer;
            public bool activeSelf = true;
            public GameObject(string name, params Type[] components) {
                this.name = name;
                foreach (Type type in components.Contains(typeof(RectTransform))
                             ? components
                             : components.Prepend(typeof(Transform))) {
                    Add(type);
                }
            }
            public Transform transform => GetComponent<Transform>();
            public bool activeInHierarchy =>
                activeSelf && (transform.parent == null || transform.parent.gameObject.activeInHierarchy);

            public T AddComponent<T>()
                where T : Component => (T) Add(typeof(T));
            public T GetComponent<T>() => GetComponents<T>().FirstOrDefault();
            public T[] GetComponents<T>() => Components.Where(each => each != null).OfType<T>().ToArray();
            Component Add(Type type) {
                var made = (Component)Activator.CreateInstance(type);
                made.gameObject = this;
                made.name = name;
                Components.Add(made);
                return made;
            }
        }

        public class Component : Object {
            public GameObject gameObject;
            public Transform transform => gameObject.transform;
            public bool TryGetComponent<T>(out T component) => (component = gameObject.GetComponent<T>()) != null;
            public T[] GetComponentsInChildren<T>(bool includeInactive) =>
                gameObject.GetComponents<T>()
                    .Concat(transform.Children.SelectMany(child => child.GetComponentsInChildren<T>(true)))
                    .ToArray();
            public T[] GetComponentsInParent<T>(bool includeInactive) =>
                gameObject.GetComponents<T>()
                    .Concat(transform.parent != null ? transform.parent.GetComponentsInParent<T>(true) : new T[0])
                    .ToArray();
        }

        public class Transform : Component {
            public Transform parent;
            public Matrix4x4 Local = Matrix4x4.identity;
            public IEnumerable<Transform> Children =>
                Living.OfType<Transform>().Where(each => ReferenceEquals(each.parent, this));
            public Matrix4x4 localToWorldMatrix => parent != null ? parent.localToWorldMatrix * Local : Local;
            public Matrix4x4 worldToLocalMatrix => localToWorldMatrix.inverse;
            public Vector3 lossyScale =>
                new Vector3(TransformVector(new Vector3(1, 0, 0)).magnitude, TransformVector(Vector3.up).magnitude, 1);
            public void SetParent(Transform parent, bool worldPositionStays) { this.parent = parent; }
            public Vector3 TransformPoint(Vector3 position) => localToWorldMatrix.MultiplyPoint3x4(position);
            public Vector3 TransformVector(Vector3 vector) => localToWorldMatrix.MultiplyVector(vector);
            public Vector3 InverseTransformPoint(Vector3 position) => worldToLocalMatrix.MultiplyPoint3x4(position);
        }

        public class RectTransform : Transform {
            public Rect rect;
            public Vector2 pivot, anchorMin, anchorMax, sizeDelta;
        }
        public class Behaviour : Component {
            public bool enabled = true;
            public bool isActiveAndEnabled => enabled && gameObject.activeInHierarchy;
        }
        public class MonoBehaviour : Behaviour {}
        public class Canvas : Behaviour {
            public Canvas rootCanvas => this;
        }
        public class CanvasRenderer : Component {}
        public class MeshFilter : Component {
            public Mesh sharedMesh;
        }
        public class Shader : Object {
            public static readonly List<string> Names = new List<string>();
            public string[] LightModes = {};
            public int passCount => LightModes.Length;
            public Rendering.ShaderTagId FindPassTagValue(int passIndex, Rendering.ShaderTagId tagName) =>
                new Rendering.ShaderTagId(tagName.name == "LightMode" ? LightModes[passIndex] : "");
            public static int PropertyToID(string name) {
                if (!Names.Contains(name)) {
                    Names.Add(name);
                }
                return Names.IndexOf(name);
            }
        }
        public class Texture : Object {
            public int width, height;
        }
        public class Texture2D : Texture {
            public static readonly Texture2D linearGrayTexture = new Texture2D { name = "grey" };
        }
        public class RenderTexture : Texture {}
        public struct RenderTextureDescriptor {
            public int depthBufferBits, msaaSamples;
        }
        public class Sprite : Object {
            public Texture2D texture;
            public Rect rect;
            public Vector2 pivot;
            public float pixelsPerUnit;
            public Vector2[] vertices, uv;
            public ushort[] triangles;
        }
        public struct BoneWeight {
            public int boneIndex0, boneIndex1, boneIndex2, boneIndex3;
            public float weight0, weight1, weight2, weight3;
        }

        public class Camera : Behaviour {
            public static Camera main;
            public float aspect = 2;
            public Vector3 WorldToViewportPoint(Vector3 position) => transform.InverseTransformPoint(position);
        }

        public class Mesh : Object {
            public Vector3[] vertices;
            public Vector2[] uv;
            public Color32[] colors32;
            public int[] triangles;
            public Matrix4x4[] bindposes;
            public BoneWeight[] boneWeights;
            public bool isReadable = true;
            public Bounds bounds;
            public List<Vector3> Uv3;
            public void MarkDynamic() {}
            public void RecalculateBounds() { bounds = GeometryUtility.CalculateBounds(vertices, Matrix4x4.identity); }
            public bool HasVertexAttribute(Rendering.VertexAttribute attr) => Uv3 != null;
            public void SetUVs(int channel, List<Vector3> uvs) { Uv3 = uvs; }
        }

        public class MaterialPropertyBlock {
            public Dictionary<string, object> Values = new Dictionary<string, object>();
            public bool isEmpty => Values.Count == 0;
            public void SetVectorArray(int nameID, Vector4[] values) { Values[Shader.Names[nameID]] = values.Clone(); }
            public void SetVector(int nameID, Vector4 value) { Values[Shader.Names[nameID]] = value; }
            public void SetMatrix(int nameID, Matrix4x4 value) { Values[Shader.Names[nameID]] = value; }
            public void SetFloat(int nameID, float value) { Values[Shader.Names[nameID]] = value; }
            public void SetTexture(int nameID, Texture value) => SetTexture(Shader.Names[nameID], value);
            public void SetTexture(string name, Texture value) {
                Values[name] = value ?? throw new ArgumentNullException(name);
            }
        }

        public class Material : Object {
            public readonly MaterialPropertyBlock Block = new MaterialPropertyBlock();
            public readonly List<string> Keywords = new List<string>();
            public int renderQueue;
            public Shader shader;
            public Material(Shader shader) { name = (this.shader = shader).name; }
            public Material(Material source) : this(source.shader) {}
            public bool HasProperty(string name) => Block.Values.ContainsKey(name);
            public bool IsKeywordEnabled(string keyword) => Keywords.Contains(keyword);
            public float GetFloat(string name) => (float)Block.Values[name];
            public Color GetColor(string name) => (Color)Block.Values[name];
            public Texture GetTexture(string name) => (Texture)Block.Values[name];
            public Vector2 GetTextureScale(string name) => Vector2.one;
            public Vector2 GetTextureOffset(string name) => Vector2.zero;
            public void SetTextureScale(string name, Vector2 value) {}
            public void SetTextureOffset(string name, Vector2 value) {}
            public void SetFloat(string name, float value) { Block.Values[name] = value; }
            public void SetColor(string name, Color value) { Block.Values[name] = value; }
            public void SetVector(string name, Vector4 value) { Block.Values[name] = value; }
            public void SetTexture(string name, Texture value) { Block.Values[name] = value; }
            public void SetVectorArray(int nameID, Vector4[] values) => Block.SetVectorArray(nameID, values);
            public void SetVector(int nameID, Vector4 value) => Block.SetVector(nameID, value);
            public void SetMatrix(int nameID, Matrix4x4 value) => Block.SetMatrix(nameID, value);
            public void SetFloat(int nameID, float value) => Block.SetFloat(nameID, value);
            public void SetTexture(int nameID, Texture value) => Block.SetTexture(nameID, value);
        }

        public class Renderer : Component {
            public Dictionary<string, object> Values = new Dictionary<string, object>();
            public bool enabled = true, isPartOfStaticBatch;
            public int sortingLayerID, sortingOrder;
            public Bounds bounds, localBounds;
            public Rendering.ShadowCastingMode shadowCastingMode;
            Material[] materials = new Material[1];
            public Material[] sharedMaterials {
                get => (Material[])materials.Clone();
                set => materials = (Material[])value.Clone();
            }
            public Material sharedMaterial {
                get => materials[0];
                set => materials[0] = value;
            }
            public void GetPropertyBlock(MaterialPropertyBlock properties) {
                properties.Values = new Dictionary<string, object>(Values);
            }
            public void SetPropertyBlock(MaterialPropertyBlock properties) {
                Values = properties == null ? new Dictionary<string, object>()
                                            : new Dictionary<string, object>(properties.Values);
            }
        }

        public class SpriteRenderer : Renderer {
            public Sprite sprite;
            public SpriteDrawMode drawMode;
            public bool flipX, flipY;
        }
        public class MeshRenderer : Renderer {}
        public class SkinnedMeshRenderer : Renderer {
            public Mesh sharedMesh;
            public Transform[] bones;
        }

        public static class Input {} // The logic has a class of this name too.
        public static class Time { public static float deltaTime, unscaledDeltaTime; }
        public static class Debug {
            public static void LogError(object message, Object context) => throw new Exception(message.ToString());
        }
        public static class SortingLayer { public static int GetLayerValueFromID(int id) => id; }
        public static class Graphics {
            public static void Blit(Texture source, RenderTexture dest, Material mat, int pass) {}
        }

        public static class Resources {
            public static T Load<T>(string path)
                where T : Object {
                T shader = Activator.CreateInstance<T>();
                shader.name = System.IO.File.Exists($"Packages/com.fxbake.runtime/Resources/{path}.shader")
                                  ? path
                                  : throw new Exception(path);
                return shader;
            }
        }
    }

    namespace UnityEngine.Events {
        public delegate void UnityAction();
        public class UnityEvent {
            UnityAction listeners;
            public void AddListener(UnityAction call) { listeners += call; }
            public void Invoke() => listeners?.Invoke();
        }
    }

    namespace UnityEngine.Rendering {
        public enum VertexAttribute { TexCoord3 }
        public enum ShadowCastingMode { Off }
        public enum CullMode { Off, Front, Back }
        public enum BlendMode { SrcAlpha = 5, OneMinusSrcAlpha = 10 }
        public enum RenderQueue { GeometryLast = 2500, Transparent = 3000 }
        public struct ShaderTagId {
            public readonly string name;
            public ShaderTagId(string name) { this.name = name; }
            public static bool operator ==(ShaderTagId a, ShaderTagId b) => a.Equals(b);
            public static bool operator !=(ShaderTagId a, ShaderTagId b) => !a.Equals(b);
            public override bool Equals(object other) => other is ShaderTagId tag && tag.name == name;
            public override int GetHashCode() => name.GetHashCode();
        }
        public static class GraphicsSettings { public static Object currentRenderPipeline; }
    }

    namespace UnityEngine.UI {
        public interface IMaterialModifier {
            Material GetModifiedMaterial(Material baseMaterial);
        }
        public class LayoutElement : MonoBehaviour {
            public bool ignoreLayout;
        }
        public class MaskableGraphic : Graphic {}
        public class RawImage : MaskableGraphic {}
        public class Image : MaskableGraphic {
            public enum Type { Simple, Sliced }
            public Type type;
            public Sprite overrideSprite;
            public bool preserveAspect;
        }
        public class VertexHelper {
            public void Clear() {}
            public void AddVert(Vector3 position, Color32 color, Vector4 uv0) {}
            public void AddTriangle(int idx0, int idx1, int idx2) {}
        }
        public class Graphic : MonoBehaviour {
            static readonly Material Default = new Material(new Shader { name = "UI/Default" });
            public Material material = Default;
            public Color color;
            public bool raycastTarget;
            public RectTransform rectTransform => (RectTransform)transform;
            public Canvas canvas => GetComponentsInParent<Canvas>(true).FirstOrDefault();
            public Material materialForRendering => gameObject.GetComponents<IMaterialModifier>().Aggregate(
                material, (own, each) => each.GetModifiedMaterial(own));
            public void SetMaterialDirty() {}
            public void SetVerticesDirty() {}
            protected virtual void OnPopulateMesh(VertexHelper vh) {}
        }
    }
