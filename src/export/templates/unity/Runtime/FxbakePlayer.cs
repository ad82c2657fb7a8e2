using Fxbake.Logic;
using UnityEngine;
using UnityEngine.Events;

namespace Fxbake {
    /// <summary>
    /// Plays an effect on this object and on all below it. One that is placed in a scene waits for Play, or for
    /// progress to be set or keyed.
    /// </summary>
    [AddComponentMenu("Effects/Fxbake Player")]
    [DefaultExecutionOrder(30000)] // After whatever moves the target.
    public sealed class FxbakePlayer : MonoBehaviour {
        public FxbakeEffect effect;
        [Tooltip("0 is the target as it was, and 1 the end of the effect.")]
        [Range(0, 1)]
        public float progress;
        public bool paused = true;
        public PlayOptions options = new PlayOptions();
        [Tooltip("The effect has run to its end. Stop does not invoke it.")]
        public UnityEvent finished = new UnityEvent();

        /// <summary>It removes itself once it holds the target no longer.</summary>
        internal bool temporary;

        // Unity drops these when scripts reload, and they are made again on need.
        [System.NonSerialized]
        Stage stage;
        [System.NonSerialized]
        Playhead playhead;

        /// <summary>Plays from the start, which is the end in reverse.</summary>
        public void Play() {
            Release();
            StopRivals();
            Open();
            playhead.Restart(options.reverse);
            progress = playhead.Progress;
            paused = false;
            Show();
        }

        /// <summary>Gives the target back as it was.</summary>
        public void Stop() {
            paused = true;
            progress = 0;
            Release();
            if (temporary) {
                Destroy(this);
            }
        }

        void LateUpdate() {
            if (effect == null || (stage == null && paused && progress <= 0)) {
                return;
            }
            if (stage == null) {
                Open();
            }
            if (progress != playhead.Progress) {
                playhead.Seek(progress);
            }
            float step =
                (options.unscaledTime ? Time.unscaledDeltaTime : Time.deltaTime) * options.speed / stage.Look.duration;
            bool ended = !paused && playhead.Advance(options.reverse ? -step : step);
            progress = playhead.Progress;
            Show();
            if (ended) {
                Finish();
            }
        }

        void OnDisable() => Release();

        void Open() {
            if (effect.export.looks[0].screen) {
                stage = new ScreenStage(effect, transform, options);
            } else if (Model.PartsUnder(transform).Length == 0) {
                stage = new FlatStage(effect, transform, options);
            } else if (FlatPart.Under(transform).Length == 0) {
                stage = new ModelStage(effect, transform, options);
            } else {
                stage = new MixedStage(effect, transform, options);
            }
            playhead = new Playhead(stage.Look.curve);
        }

        void Show() {
            bool idle = progress <= 0 || (progress >= 1 && stage.Look.screen);
            if (!idle && !stage.Holds) {
                StopRivals();
            }
            stage.Holds = !idle;
            if (!idle) {
                stage.Show(progress, playhead.Elapsed * stage.Look.duration);
            }
        }

        void Finish() {
            paused = true;
            finished.Invoke();
            // A listener may have started it again, or stopped it.
            if (paused && options.destroy) {
                Destroy(gameObject);
            } else if (paused && temporary && (stage == null || !stage.Holds)) {
                Destroy(this);
            }
        }

        void Release() {
            stage?.Close();
            stage = null;
        }

        // A renderer has one dissolve at a time.
        void StopRivals() {
            foreach (FxbakePlayer[] players in new[] { GetComponentsInChildren<FxbakePlayer>(true),
                                                       GetComponentsInParent<FxbakePlayer>(true) }) {
                foreach (FxbakePlayer other in players) {
                    if (other != this && other.stage != null && !other.stage.Look.screen &&
                        !effect.export.looks[0].screen) {
                        other.Stop();
                    }
                }
            }
        }
    }
}
