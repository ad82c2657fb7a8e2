// ${notice}
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Fxbake.${space}
{
${screen?}    /// <summary>Plays the ${effect} over this camera's picture.</summary>
${screen?}    [RequireComponent(typeof(Camera))]
${screen!}    /// <summary>Plays the ${effect} on this object's renderers, and on those below it.</summary>
    public class ${identifier}Player : MonoBehaviour
    {
        // Each property's values at even steps from the start to the end.
        static readonly Dictionary<string, float[]> Tracks = new Dictionary<string, float[]>
        {
            ${tracks}
        };

        [Min(0.01f)] public float duration = ${duration}f;
        public bool playOnEnable = true;
        public bool loop;
        public UnityEvent finished = new UnityEvent();
${screen?}        public Material material;
${has_center?}        [Tooltip("What the centre follows.")] public Transform target;
${model?}        [Tooltip("Measures the model, for one that differs in size from the file that was exported.")]
${model?}        public bool measure = ${measure};

${screen!}        Renderer[] parts;
${screen!}        MaterialPropertyBlock block;
${model?}        Bounds bounds;
        float elapsed;
        bool playing;

        public void Play()
        {
            playing = true;
            Seek(0f);
        }

        /// <summary>Shows the moment that lies this share of the way through, from 0 to 1.</summary>
        public void Seek(float share)
        {
            elapsed = share * duration;
${screen?}            if (material == null)
${screen?}            {
${screen?}                return;
${screen?}            }
${screen?}            SetTracks(share);
${has_center?}            if (target != null)
${has_center?}            {
${has_center?}                Vector3 seen = GetComponent<Camera>().WorldToViewportPoint(target.position);
${has_center?}                material.SetFloat("_fx_center_x", seen.z > 0f ? Mathf.Clamp(seen.x, -4f, 5f) : 0.5f);
${has_center?}                material.SetFloat("_fx_center_y", seen.z > 0f ? Mathf.Clamp(seen.y, -4f, 5f) : 0.5f);
${has_center?}            }
${screen!}            if (parts == null)
${screen!}            {
${screen!}                parts = GetComponentsInChildren<Renderer>(true);
${screen!}                block = new MaterialPropertyBlock();
${model?}                bounds = Measure();
${screen!}            }
${screen!}            foreach (Renderer part in parts)
${screen!}            {
${screen!}                if (part != null)
${screen!}                {
${screen!}                    part.GetPropertyBlock(block);
${screen!}                    SetTracks(share);
${model?}                    SetRoot();
${screen!}                    part.SetPropertyBlock(block);
${screen!}                }
${screen!}            }
        }

        void OnEnable()
        {
            playing = playOnEnable;
            Seek(0f);
        }

        void LateUpdate()
        {
            float share = (elapsed + (playing ? Time.deltaTime : 0f)) / duration;
            Seek(playing && loop ? share % 1f : Mathf.Min(share, 1f));
            if (playing && !loop && share >= 1f)
            {
                playing = false;
                finished.Invoke();
            }
        }

        void SetTracks(float share)
        {
            foreach (KeyValuePair<string, float[]> track in Tracks)
            {
                float[] values = track.Value;
                float at = Mathf.Clamp(share, 0f, 1f) * (values.Length - 1);
                int index = Mathf.Min((int)at, values.Length - 2);
${screen?}                material.SetFloat(track.Key, Mathf.Lerp(values[index], values[index + 1], at - index));
${screen!}                block.SetFloat(track.Key, Mathf.Lerp(values[index], values[index + 1], at - index));
            }
        }
${screen?}
${screen?}        // URP's renderer goes on drawing the material, which at its start changes nothing.
${screen?}        void OnDisable()
${screen?}        {
${screen?}            if (material != null)
${screen?}            {
${screen?}                material.SetFloat("_fx_progress", 0f);
${screen?}            }
${screen?}        }
${screen?}
${screen?}        // Only the built-in pipeline calls this.
${screen?}        void OnRenderImage(RenderTexture source, RenderTexture destination)
${screen?}        {
${screen?}            if (material != null)
${screen?}            {
${screen?}                Graphics.Blit(source, destination, material);
${screen?}            }
${screen?}            else
${screen?}            {
${screen?}                Graphics.Blit(source, destination);
${screen?}            }
${screen?}        }
${model?}
${model?}        void SetRoot()
${model?}        {
${model?}            block.SetFloat("_fx_has_root", 1f);
${model?}            block.SetMatrix("_fx_to_root", transform.worldToLocalMatrix);
${model?}            float longest = Mathf.Max(bounds.size.x, Mathf.Max(bounds.size.y, bounds.size.z));
${model?}            if (measure && longest > 0f)
${model?}            {
${model?}                block.SetFloat("_fx_mesh_center_x", -bounds.center.x);
${model?}                block.SetFloat("_fx_mesh_center_y", bounds.center.y);
${model?}                block.SetFloat("_fx_mesh_center_z", bounds.center.z);
${model?}                block.SetFloat("_fx_mesh_unit", 1f / longest);
${model?}            }
${model?}        }
${model?}
${model?}        Bounds Measure()
${model?}        {
${model?}            var corners = new List<Vector3>();
${model?}            foreach (Renderer part in parts)
${model?}            {
${model?}                if (part is MeshRenderer || part is SkinnedMeshRenderer)
${model?}                {
${model?}                    corners.Add(part.localToWorldMatrix.MultiplyPoint3x4(part.localBounds.min));
${model?}                    corners.Add(part.localToWorldMatrix.MultiplyPoint3x4(part.localBounds.max));
${model?}                }
${model?}            }
${model?}            return corners.Count > 0 ? GeometryUtility.CalculateBounds(corners.ToArray(), transform.worldToLocalMatrix) : new Bounds();
${model?}        }
    }
}
