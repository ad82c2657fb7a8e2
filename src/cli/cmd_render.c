/* render: an effect's frames, from the baked files. */
#include "batch/frame_writer.h"
#include "batch/scene.h"
#include "cli/cli.h"
#include "render/regions.h"

#define RENDER_FLAGS(X, S) \
    X(S, PATH, output, NULL, .flags = FXB_PARAM_REQUIRED, \
      .help = "PNG to write; a name such as f_%03d.png gives one file for each frame, from 0.") \
    X(S, PATH, baked, NULL, .help = "Folder of the baked textures, in place of the preset's.") \
    X(S, FLOAT, progress, "all", .min = 0, .max = 1, .words = "all=-1", \
      .help = "Draw one frame, at this progress.") \
    X(S, INT, frames, "auto", .min = 1, .max = FXB_MAX_FRAMES, .words = "auto=0", \
      .help = "Frames from start to end; auto is 30 a second, 12 on a sheet and 16 in an atlas.") \
    X(S, TEXT, region, NULL, .help = "Draw only this frame of an atlas: its name, or its index from 0.") \
    X(S, TEXT, play, NULL, \
      .help = "Play an atlas's animation while it dissolves: a tag, a name such as walk, or a range such " \
              "as 8-15.") \
    X(S, BOOL, sheet, "false", .help = "Lay the frames out on a labelled contact sheet.") \
    X(S, BOOL, atlas, "false", .help = "Lay the frames out as a flipbook, with its grid in the record.") \
    X(S, INT, columns, "auto", .min = 1, .max = FXB_MAX_FRAMES, .words = "auto=0", \
      .help = "Frames across a sheet or an atlas.") \
    X(S, SIZE, size, NULL, .min = 1, .max = FXB_MAX_SIDE, \
      .help = "Size of a frame, if not the input's; a sprite is fitted into it, and a screen covers it.") \
    X(S, FLOAT, margin, "0", .min = 0, .max = FXB_MAX_MARGIN, \
      .help = "Room for embers and bloom on each side of a sprite, as a share of its longer side.") \
    X(S, COLOR, background, NULL, .help = "Colour behind the picture; by default there is none.") \
    X(S, CHOICE, blend, "encoded", .words = FXB_BLEND_WORDS, \
      .help = "Blend sRGB values as they are, like Godot's 2D, or in linear light, like HDR 2D and " \
              "Forward+ in 3D.") \
    X(S, PATH, strength, NULL, \
      .help = "Also write the strength of the edge or distortion to this PNG, in the same layout.") \
    X(S, BOOL, bare, "false", .help = "Leave out the embers, ash, bloom, shimmer and grade.") \
    X(S, BOOL, force, "false", .help = FXB_FORCE_HELP) \
    X(S, BOOL, dry_run, "false", \
      .help = "Draw the frames and write nothing; with --json, this times the drawing.")
FXB_DECLARE_PARAMS(fxb_render_flags, RENDER_FLAGS);
FXB_DEFINE_PARAMS(fxb_render_flags, RENDER_FLAGS, .finish = NULL);

enum { FRAMES_A_SECOND = 30, SHEET_FRAMES = 12, ATLAS_FRAMES = 16 };

static fxb_status check_path(const char *path, bool numbered, fxb_error *error) {
    fxb_format format = FXB_FORMAT_PNG;
    if (!fxb_format_of_path(path, &format) || format != FXB_FORMAT_PNG) {
        return FXB_REFUSE(error, "%s: frames are written as PNG, so the name must end in .png", path);
    }
    if (numbered && !fxb_frames_is_pattern(path)) {
        return FXB_REFUSE(error, "%s: a sequence's names need a place for the number, such as %%03d", path);
    }
    return FXB_OK;
}

static fxb_status choose_layout(const fxb_render_flags *flags, fxb_frame_layout *layout, fxb_error *error) {
    const bool numbered = fxb_frames_is_pattern(flags->output);
    if (flags->sheet + flags->atlas + numbered > 1) {
        return FXB_REFUSE(error, "choose one of --sheet, --atlas and a name with a frame number");
    }
    if (flags->progress >= 0 && (flags->frames || flags->sheet || flags->atlas)) {
        return FXB_REFUSE(error,
                          "--progress gives one frame, so it does not go with --frames, --sheet or --atlas");
    }
    if (flags->columns && !flags->sheet && !flags->atlas) {
        return FXB_REFUSE(error, "--columns would do nothing without --sheet or --atlas");
    }
    FXB_TRY(check_path(flags->output, numbered, error));
    FXB_TRY(flags->strength ? check_path(flags->strength, numbered, error) : FXB_OK);
    if (flags->sheet || flags->atlas) {
        *layout = flags->sheet ? FXB_LAYOUT_SHEET : FXB_LAYOUT_ATLAS;
    } else if (numbered) {
        *layout = FXB_LAYOUT_SEQUENCE;
    } else {
        *layout = flags->progress >= 0 ? FXB_LAYOUT_FRAME : FXB_LAYOUT_ANIMATION;
    }
    return FXB_OK;
}

static int count_frames(const fxb_render_flags *flags, float duration) {
    if (flags->frames || flags->progress >= 0) {
        return fxb_maxi(flags->frames, 1);
    }
    if (flags->sheet || flags->atlas) {
        return flags->sheet ? SHEET_FRAMES : ATLAS_FRAMES;
    }
    return fxb_clampi(fxb_roundi(duration * FRAMES_A_SECOND) + 1, 2, FXB_MAX_FRAMES);
}

static fxb_status read_scene(const fxb_call *call, const fxb_plan *plan, fxb_loaded_scene *loaded,
                             fxb_error *error) {
    const fxb_render_flags *flags = call->flags;
    if (plan->input_count == 0) {
        return FXB_REFUSE(error, "render needs an input, and none is named");
    }
    if (plan->input_count > 1) {
        fxb_note(call, "rendering %s, the first of %d inputs", plan->inputs[0].path, plan->input_count);
    }
    FXB_TRY(fxb_scene_read(plan, plan->inputs, !flags->baked, flags->size, call->arena, loaded, error));
    if (loaded->baked_count) {
        fxb_note(call, "baked %d texture%s in memory, as %s not in \"%s\" yet", loaded->baked_count,
                 loaded->baked_count == 1 ? "" : "s", loaded->baked_count == 1 ? "it is" : "they are",
                 plan->folder[0] ? plan->folder : ".");
    }
    if (loaded->lost) {
        fxb_note(call,
                 "%s: no such texture, so that part of the mesh is drawn plain; effect.main names another",
                 loaded->lost);
    }
    if (loaded->passed_over) {
        fxb_note(call, "%s %s, so this one's own was baked in memory", loaded->passed_over,
                 loaded->superseded ? "is out of date for this job" : "was baked from another preset");
    }
    if (loaded->stale) {
        fxb_note(call, "%s is out of date, and is used as it is; bake again to see the change",
                 loaded->stale);
    }
    return FXB_OK;
}

static fxb_status choose_regions(const fxb_render_flags *flags, fxb_arena *arena, fxb_scene *scene,
                                 fxb_error *error) {
    const fxb_scene whole = *scene;
    if (!flags->region && !flags->play) {
        return FXB_OK;
    }
    if (flags->region && flags->play) {
        return FXB_REFUSE(error, "choose one of --region and --play");
    }
    if (whole.mesh) {
        return FXB_REFUSE(error, "a mesh has no regions for --%s", flags->play ? "play" : "region");
    }
    if (flags->play) {
        FXB_TRY_IN(fxb_atlas_find_animation(&whole.atlas, flags->play, arena, &scene->playing, error), error,
                   "--play");
        return FXB_OK;
    }
    int region = 0;
    FXB_TRY_IN(fxb_atlas_find_region(&whole.atlas, flags->region, &region, error), error, "--region");
    return fxb_scene_cut(&whole, region, arena, scene, error);
}

static void show_progress(int done, int total, const void *call) {
    fxb_show_progress(call, done, total);
}

static fxb_status report(const fxb_call *call, const fxb_frame_writer *writer, const fxb_image *frame,
                         fxb_list claims, fxb_frame_times times, fxb_error *error) {
    const fxb_render_flags *flags = call->flags;
    const fxb_word layout = fxb_word_of(FXB_LAYOUT_WORDS, writer->layout);
    fxb_say(call, "%s: %s %s, %d frame%s of %dx%d%s", flags->output, writer->effect, layout.text,
            writer->frames, writer->frames == 1 ? "" : "s", frame->width, frame->height,
            flags->dry_run ? ", not written" : "");
    if (call->global.verbose) {
        fxb_note(call, "drawing took %.3f s and encoding %.3f s", times.draw, times.encode);
    }
    if (!call->global.json) {
        return FXB_OK;
    }
    cJSON *json = fxb_json_object(call->arena);
    if (!json) {
        return FXB_NO_MEMORY(error);
    }
    fxb_json_add_text(json, "effect", writer->effect);
    fxb_json_add_text(json, "layout", layout.text);
    fxb_json_add_number(json, "frames", writer->frames);
    fxb_json_add_floats(json, "size", (const float[]){(float)frame->width, (float)frame->height}, 2);
    cJSON *files = fxb_json_add_array(json, "files");
    for (int i = 0; files && i < claims.count; i++) {
        fxb_json_add_text(files, NULL, ((const fxb_claim *)claims.items)[i].path);
    }
    fxb_json_add_float(json, "draw_seconds", (float)times.draw);
    fxb_json_add_float(json, "encode_seconds", (float)times.encode);
    return fxb_say_json(json, error);
}

static fxb_status run(const fxb_call *call, fxb_error *error) {
    const fxb_render_flags *flags = call->flags;
    fxb_frame_writer writer = {.progress = flags->progress,
                               .columns = flags->columns,
                               .full_size = flags->size.width > 0,
                               .paths[FXB_FRAME_COLOR] = flags->dry_run ? NULL : flags->output,
                               .paths[FXB_FRAME_STRENGTH] = flags->dry_run ? NULL : flags->strength,
                               .report = show_progress,
                               .user = call};
    FXB_TRY(choose_layout(flags, &writer.layout, error));

    fxb_plan whole;
    fxb_loaded_scene loaded;
    FXB_TRY(fxb_call_plan(call, flags->baked, &whole, error));
    const fxb_plan plan = fxb_plan_for(&whole, whole.input_count ? whole.inputs : NULL);
    FXB_TRY(read_scene(call, &plan, &loaded, error));
    FXB_TRY_IN(choose_regions(flags, call->arena, &loaded.scene, error), error, "%s", plan.inputs->path);

    fxb_renderer renderer;
    const fxb_view view = {.size = flags->size,
                           .margin = flags->margin,
                           .background = flags->background,
                           .bare = flags->bare,
                           .blend = (fxb_blend)flags->blend};
    FXB_TRY(fxb_render_open(&loaded.scene, &view, call->arena, &renderer, error));
    writer.effect = plan.preset->effect->name;
    writer.maker = (fxb_maker){"render", plan.preset->name};
    writer.frames = count_frames(flags, renderer.setup.duration);

    fxb_list claims;
    fxb_frame_times times;
    FXB_TRY(fxb_frames_list(&writer, call->arena, &claims, error));
    FXB_TRY(fxb_claim_all(&plan, flags->force, claims, error));
    FXB_TRY(fxb_frames_write(&writer, &renderer, &times, error));
    FXB_TRY(fxb_frames_trim(&writer, &plan, call->arena, error));
    return report(call, &writer, &renderer.frame.color, claims, times, error);
}

const fxb_command fxb_command_render = {.name = "render",
                                        .usage = "PRESET [INPUT] [--baked DIR] -o OUT",
                                        .help = "Draw the preset's effect from the baked textures.",
                                        .least = 1,
                                        .most = 2,
                                        .flags = &fxb_render_flags_group,
                                        .keys = FXB_KEYS_EFFECT | FXB_KEYS_BAKE,
                                        .run = run};
