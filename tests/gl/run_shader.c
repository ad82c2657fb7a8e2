/*
 * Draws a GLSL export with Mesa's software renderer, from the exported files alone.
 *
 *   run-shader WIDTH HEIGHT FRAMES OUT PRESET MATERIAL...
 *
 * OUT gets the frames as linear RGBA floats, top row first; a mesh's are multiplied by alpha. With "-" for
 * OUT it draws into an 8-bit sRGB target, and prints the mean milliseconds of a frame. PRESET is "-" for a
 * picture. For a mesh it gives the model, and the camera that `render` would use; there is then no light but
 * white. It exits with 77, Automake's status for a skipped test, if the system has no such renderer.
 */
#define GL_GLEXT_PROTOTYPES
#include "base/path.h"
#include "batch/scene.h"
#include "render/mesh/stage.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    fxb_vec3 position, normal;
    fxb_vec2 uvs[FXB_UV_SETS];
    float color[4];
} vertex;

enum { MOST_MAPS = FXB_SLOT_COUNT + 1, EXIT_SKIP = 77 };

typedef struct {
    const cJSON *json;
    GLuint program, vertices, textures[MOST_MAPS];
    int vertex_count;
} material;

static fxb_arena arena;
static fxb_error error;

static void require(bool holds, const char *message) {
    if (!holds) {
        fprintf(stderr, "run-shader: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

static void must(fxb_status status) {
    require(status == FXB_OK, error.message);
}

static void *allocate(size_t count, size_t size) {
    void *memory = fxb_arena_alloc(&arena, count, size, true);
    require(memory, "out of memory");
    return memory;
}

static const cJSON *member(const cJSON *object, const char *key) {
    const cJSON *item = fxb_json_member(object, key);
    require(item, key);
    return item;
}

static bool member_is(const cJSON *object, const char *key, const char *text) {
    return strcmp(member(object, key)->valuestring, text) == 0;
}

static const char *file_in(const char *folder, const cJSON *object, const char *key) {
    return fxb_path_join(folder, member(object, key)->valuestring, &arena);
}

static const char *read_text(const char *path) {
    fxb_bytes bytes;
    must(fxb_file_read(path, SIZE_MAX, &arena, &bytes, &error));
    return (const char *)bytes.data;
}

static void attach(GLuint program, GLenum stage, const char *path) {
    const GLuint shader = glCreateShader(stage);
    const char *text = read_text(path);
    GLint compiled = 0;
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof error.message, NULL, error.message);
    require(compiled, error.message);
    glAttachShader(program, shader);
}

/* llvmpipe filters 8-bit data with 8-bit weights, which no recent GPU does, so those go up as 16 bits. */
static void upload(const char *path, bool srgb) {
    static const GLenum layouts[] = {GL_RED, GL_RG, GL_RGB, GL_RGBA};
    static const GLenum types[] = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_FLOAT, GL_FLOAT};
    static const GLint formats[2][2] = {{GL_R16, GL_RGBA16}, {GL_R32F, GL_RGBA32F}};
    fxb_image image;
    must(fxb_picture_read(path, &arena, &image, &error));
    const GLenum layout = layouts[image.channels - 1];
    const GLint format = srgb ? GL_SRGB8_ALPHA8 : formats[image.depth >= FXB_HALF][image.channels > 1];
    glTexImage2D(GL_TEXTURE_2D, 0, format, image.width, image.height, 0, layout, types[image.depth], NULL);
    for (int y = 0; y < image.height; y++) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, image.height - 1 - y, image.width, 1, layout, types[image.depth],
                        fxb_image_row(&image, y));
    }
}

static void start_texture(GLuint texture, GLint wrap) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

/* Unit 0 is white, for a material without a picture. */
static void load_textures(material *m, const char *folder) {
    int unit = 0;
    glGenTextures(MOST_MAPS, m->textures);
    start_texture(m->textures[0], GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_FLOAT, (const float[]){1, 1, 1, 1});
    for (const cJSON *map = member(m->json, "textures")->child; map; map = map->next) {
        const bool srgb = member_is(map, "color_space", "srgb");
        const int own = srgb ? 0 : ++unit;
        require(own < MOST_MAPS, "too many textures");
        start_texture(m->textures[own], member_is(map, "wrap", "repeat") ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        upload(file_in(folder, map, "file"), srgb);
        glUniform1i(glGetUniformLocation(m->program, map->string), own);
    }
}

static float number_at(const cJSON *array, int index) {
    return (float)cJSON_GetNumberValue(cJSON_GetArrayItem(array, index));
}

static void load_uniforms(const material *m) {
    for (const cJSON *item = member(m->json, "uniforms")->child; item; item = item->next) {
        const GLint place = glGetUniformLocation(m->program, item->string);
        if (cJSON_IsNumber(item)) {
            glUniform1f(place, (float)item->valuedouble);
        } else {
            glUniform4f(place, number_at(item, 0), number_at(item, 1), number_at(item, 2),
                        number_at(item, 3));
        }
    }
    glUniform3f(glGetUniformLocation(m->program, "fx_sunlight"), 0, 0, 0);
    glUniform3f(glGetUniformLocation(m->program, "fx_ambient"), 1, 1, 1);
}

/* An engine has every set of UVs, whichever was baked into. */
static void add_uvs(const fxb_mesh *mesh, int set, vertex *vertices) {
    fxb_mesh again;
    must(fxb_mesh_load(mesh->files[0], &(fxb_mesh_file_params){.uv_set = set}, &arena, &again, &error));
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        vertices[i].uvs[set] = again.corners[i].uv;
    }
}

static int list_vertices(const fxb_mesh *mesh, int index, vertex *vertices) {
    int count = 0;
    for (int set = 0; mesh->uv_sets >> set; set++) {
        add_uvs(mesh, set, vertices);
    }
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        const fxb_corner *corner = &mesh->corners[i];
        vertex v = vertices[i];
        v.position = mesh->points[corner->point];
        v.normal = mesh->outward[corner->point];
        for (int c = 0; c < 4; c++) {
            v.color[c] = (float)corner->color[c] / UINT16_MAX;
        }
        if (mesh->material_of[i / 3] == index) {
            vertices[count++] = v;
        }
    }
    return count;
}

static void add_attribute(GLuint location, GLint count, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribFormat(location, count, GL_FLOAT, GL_FALSE, (GLuint)offset);
    glVertexAttribBinding(location, 0);
}

static void load_vertices(material *m, const fxb_mesh *mesh) {
    static const vertex cover[] = {{.position = {-1, -1, 0}, .uvs = {{0, 0}}},
                                   {.position = {3, -1, 0}, .uvs = {{2, 0}}},
                                   {.position = {-1, 3, 0}, .uvs = {{0, 2}}}};
    vertex *own = mesh ? allocate(3 * (size_t)mesh->triangle_count, sizeof *own) : NULL;
    m->vertex_count = mesh ? list_vertices(mesh, member(m->json, "mesh_material")->valueint, own) : 3;
    GLuint buffer = 0;
    glGenVertexArrays(1, &m->vertices);
    glBindVertexArray(m->vertices);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, m->vertex_count * (GLsizeiptr)sizeof(vertex), mesh ? own : cover,
                 GL_STATIC_DRAW);
    glBindVertexBuffer(0, buffer, 0, sizeof(vertex));
    add_attribute(0, 3, offsetof(vertex, position));
    add_attribute(2, 3, offsetof(vertex, normal));
    add_attribute(3, 4, offsetof(vertex, color));
    for (GLuint set = 0; set < FXB_UV_SETS; set++) {
        add_attribute(set ? 3 + set : 1, 2, offsetof(vertex, uvs) + set * sizeof(fxb_vec2));
    }
}

static material load_material(const char *path, const fxb_mesh *mesh) {
    const char *folder = fxb_path_folder(path, &arena);
    const char *text = read_text(path);
    cJSON *json = NULL;
    must(fxb_json_parse(text, strlen(text), &arena, &json, &error));
    material m = {.json = json, .program = glCreateProgram()};
    GLint linked = 0;
    attach(m.program, GL_VERTEX_SHADER, file_in(folder, json, "vertex"));
    attach(m.program, GL_FRAGMENT_SHADER, file_in(folder, json, "fragment"));
    glLinkProgram(m.program);
    glGetProgramiv(m.program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(m.program, sizeof error.message, NULL, error.message);
    require(linked, error.message);
    glUseProgram(m.program);
    load_textures(&m, folder);
    load_uniforms(&m);
    load_vertices(&m, mesh);
    return m;
}

static fxb_stage *open_stage(const char *name, fxb_size size) {
    static fxb_preset preset;
    static fxb_loaded_scene loaded;
    fxb_plan plan;
    fxb_renderer renderer;
    must(fxb_preset_load(&(fxb_preset_request){.name = name}, &arena, &preset, &error));
    must(fxb_plan_make(&preset, &(fxb_plan_request){0}, &arena, &plan, &error));
    must(fxb_scene_read(&plan, plan.inputs, true, (fxb_size){0, 0}, &arena, &loaded, &error));
    require(loaded.scene.mesh, "the preset's input is no mesh");
    must(fxb_render_open(&loaded.scene, &(fxb_view){.size = size, .bare = true}, &arena, &renderer, &error));
    return renderer.source.state;
}

/* The stage's world: the model's centre at the origin, and its longest side as the unit. */
static void aim(const fxb_stage *stage, GLuint program) {
    const fx_mesh m = stage->shading.model;
    const fxb_lens *lens = &stage->shading.camera;
    const fxb_vec2 turn = {stage->shading.turn.x * m.unit, stage->shading.turn.y * m.unit};
    const fxb_vec3 origin = fxb_turn3(fxb_stage_place(stage, (fxb_vec3){0, 0, 0}), stage->shading.turn);
    const float to_world[4][4] = {{turn.x, 0, turn.y, origin.x},
                                  {0, m.unit, 0, origin.y},
                                  {-turn.y, 0, turn.x, origin.z},
                                  {0, 0, 0, 1}};
    glUniformMatrix4fv(glGetUniformLocation(program, "fx_to_world"), 1, GL_TRUE, to_world[0]);

    const float width = (float)stage->size.width;
    const float height = (float)stage->size.height;
    const fxb_vec3 axes[4] = {fxb_scale3(lens->right, 2 * lens->focal / width),
                              fxb_scale3(lens->up, 2 * lens->focal / height)};
    const float depths[4] = {2 * lens->center.x / width - 1, 1 - 2 * lens->center.y / height, 1, 1};
    float to_clip[4][4];
    for (int i = 0; i < 4; i++) {
        const fxb_vec3 row = fxb_step3(axes[i], lens->back, -depths[i]);
        memcpy(to_clip[i], (const float[]){row.x, row.y, row.z, depths[i] * lens->distance},
               sizeof to_clip[i]);
    }
    to_clip[2][3] -= lens->distance / 2; /* puts the near plane a quarter of the way to the model */
    glUniformMatrix4fv(glGetUniformLocation(program, "fx_to_clip"), 1, GL_TRUE, to_clip[0]);
}

static void draw_material(const material *m, const fxb_stage *stage, float share) {
    glUseProgram(m->program);
    for (const cJSON *track = member(m->json, "tracks")->child; track; track = track->next) {
        const int steps = cJSON_GetArraySize(track) - 1;
        const float at = share * (float)steps;
        const int index = fxb_mini((int)at, steps - 1);
        glUniform1f(glGetUniformLocation(m->program, track->string),
                    fxb_lerp(number_at(track, index), number_at(track, index + 1), at - (float)index));
    }
    for (GLuint unit = 0; unit < MOST_MAPS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, m->textures[unit]);
    }
    if (stage) {
        aim(stage, m->program);
    }
    glBindVertexArray(m->vertices);
    glDrawArrays(GL_TRIANGLES, 0, m->vertex_count);
}

/* Back faces go first, which blends a convex cloud in order. */
static void draw(const material *materials, int count, fxb_stage *stage, float share) {
    glClear(stage ? GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT);
    if (stage) {
        fxb_stage_set_moment(stage, (fxb_moment){0, share * stage->setup.duration});
    }
    for (int side = !stage; side < 2; side++) {
        glCullFace(side ? GL_BACK : GL_FRONT);
        for (int i = 0; i < count; i++) {
            draw_material(&materials[i], stage, share);
        }
    }
    glFinish();
}

static void add_buffer(GLenum attachment, GLenum format, fxb_size size) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

/* EGL without a surface needs neither a display nor a GPU. */
static void open_context(void) {
    /* OpenGL 4.3, in EGL's default profile, which is the core one. */
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    setenv("LIBGL_ALWAYS_SOFTWARE", "true", 1);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!eglInitialize(display, NULL, NULL)) {
        fprintf(stderr, "run-shader: Mesa's EGL driver is not installed\n");
        exit(EXIT_SKIP);
    }
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context),
            "no OpenGL 4.3 context");
}

static void open_target(fxb_size size, bool timed, bool solid) {
    GLuint target = 0;
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    add_buffer(GL_COLOR_ATTACHMENT0, timed ? GL_SRGB8_ALPHA8 : GL_RGBA32F, size);
    glViewport(0, 0, size.width, size.height);
    glEnable(GL_FRAMEBUFFER_SRGB);
    if (solid) {
        add_buffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, size);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
}

static void save(fxb_size size, fxb_output *output) {
    const size_t bytes = 4 * sizeof(float) * (size_t)size.width;
    float *row = allocate(1, bytes);
    for (int y = size.height - 1; y >= 0; y--) {
        glReadPixels(0, y, size.width, 1, GL_RGBA, GL_FLOAT, row);
        fxb_output_write(output, row, bytes);
    }
}

static int number(const char *text) {
    const long value = strtol(text, NULL, 10);
    require(value > 1 && value <= 8192, "a size or a count is outside 2..8192");
    return (int)value;
}

/* Mesa keeps a few blocks until the process ends. The sanitizer finds this function by name. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__attribute__((visibility("default"))) const char *__asan_default_options(void) {
    return "detect_leaks=0";
}

int main(int argc, char **argv) {
    enum { WIDTH = 1, HEIGHT, FRAMES, OUT, PRESET, MATERIALS };
    require(argc > MATERIALS, "usage: run-shader WIDTH HEIGHT FRAMES OUT|- PRESET|- MATERIAL...");
    const fxb_size size = {number(argv[WIDTH]), number(argv[HEIGHT])};
    const int frames = number(argv[FRAMES]);
    const int count = argc - MATERIALS;
    fxb_stage *stage = strcmp(argv[PRESET], "-") != 0 ? open_stage(argv[PRESET], size) : NULL;
    open_context();
    fxb_output *output = NULL;
    if (strcmp(argv[OUT], "-") != 0) {
        must(fxb_output_open(argv[OUT], &arena, &output, &error));
    }
    open_target(size, !output, stage);
    material *materials = allocate((size_t)count, sizeof *materials);
    for (int i = 0; i < count; i++) {
        materials[i] = load_material(argv[MATERIALS + i], stage ? stage->mesh : NULL);
    }
    draw(materials, count, stage, 0.5f); /* llvmpipe compiles on the first draw */
    const double start = omp_get_wtime();
    for (int frame = 0; frame < frames; frame++) {
        draw(materials, count, stage, (float)frame / (float)(frames - 1));
        if (output) {
            save(size, output);
        }
    }
    require(glGetError() == GL_NO_ERROR, "OpenGL refused a call");
    if (output) {
        must(fxb_output_commit(output, &error));
    } else {
        printf("%f\n", 1000 * (omp_get_wtime() - start) / frames);
    }
    fxb_arena_free(&arena);
    return 0;
}
