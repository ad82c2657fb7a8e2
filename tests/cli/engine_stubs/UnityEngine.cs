// The signatures that the exported players take from Unity's scripting API.
namespace UnityEngine.Events { public class UnityEvent { public void Invoke() {} } }

namespace UnityEngine
{
    public class MinAttribute : System.Attribute { public MinAttribute(float least) {} }
    public class TooltipAttribute : System.Attribute { public TooltipAttribute(string text) {} }
    public class RequireComponent : System.Attribute { public RequireComponent(System.Type type) {} }
    public struct Vector3 { public float x, y, z; }
    public struct Bounds { public Vector3 center, size, min, max; }
    public struct Matrix4x4 { public Vector3 MultiplyPoint3x4(Vector3 point) => point; }

    public class Component
    {
        public Transform transform;
        public T GetComponent<T>() => default(T);
        public T[] GetComponentsInChildren<T>(bool includeInactive) => null;
    }

    public class Renderer : Component
    {
        public Bounds localBounds;
        public Matrix4x4 localToWorldMatrix;
        public void GetPropertyBlock(MaterialPropertyBlock block) {}
        public void SetPropertyBlock(MaterialPropertyBlock block) {}
    }

    public class MaterialPropertyBlock
    {
        public void SetFloat(string name, float value) {}
        public void SetMatrix(string name, Matrix4x4 value) {}
    }

    public class MonoBehaviour : Component {}
    public class MeshRenderer : Renderer {}
    public class SkinnedMeshRenderer : Renderer {}
    public class RenderTexture {}
    public class Transform : Component { public Vector3 position; public Matrix4x4 worldToLocalMatrix; }
    public class Camera : Component { public Vector3 WorldToViewportPoint(Vector3 point) => point; }
    public class Material { public void SetFloat(string name, float value) {} }
    public static class Time { public static float deltaTime; }
    public static class GeometryUtility { public static Bounds CalculateBounds(Vector3[] points, Matrix4x4 matrix) => new Bounds(); }

    public static class Graphics
    {
        public static void Blit(RenderTexture source, RenderTexture destination) {}
        public static void Blit(RenderTexture source, RenderTexture destination, Material material) {}
    }

    public static class Mathf
    {
        public static int Min(int a, int b) => a;
        public static float Min(float a, float b) => a;
        public static float Max(float a, float b) => a;
        public static float Clamp(float value, float least, float most) => value;
        public static float Lerp(float a, float b, float share) => a;
    }
}
