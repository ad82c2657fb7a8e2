/* Runs assimp, on files that the caller supplies. */
#include "mesh/assimp.h"
#include "os/module.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <errno.h>
#include <pthread.h>
#include <string.h>

/* assimp keeps its last error in a global, and has others. */
static pthread_mutex_t assimp_lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct {
    fxb_assimp_source source;
    fxb_arena *scratch;
    bool out_of_memory;
} file_system;

typedef struct {
    struct aiFile file; /* first, so that assimp's pointer to it is one to this */
    fxb_bytes bytes;
    size_t at;
} cursor;

static size_t read_items(struct aiFile *file, char *buffer, size_t size, size_t count) {
    cursor *open = (cursor *)file;
    const size_t left = size ? (open->bytes.size - open->at) / size : 0;
    count = count < left ? count : left;
    if (count) {
        memcpy(buffer, open->bytes.data + open->at, size * count);
    }
    open->at += size * count;
    return count;
}

static size_t tell(struct aiFile *file) {
    return ((cursor *)file)->at;
}

static size_t size_of(struct aiFile *file) {
    return ((cursor *)file)->bytes.size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    cursor *open = (cursor *)file;
    const size_t to = offset + (origin == aiOrigin_CUR   ? open->at
                                : origin == aiOrigin_END ? size_of(file)
                                                         : 0);
    if (to > open->bytes.size) {
        return aiReturn_FAILURE;
    }
    open->at = to;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode) {
    (void)mode;
    file_system *files = (file_system *)io->UserData;
    cursor *open = FXB_NEW(files->scratch, cursor, 1);
    files->out_of_memory |= !open;
    if (!open || files->source.read(files->source.user, path, &open->bytes) != FXB_OK) {
        return NULL;
    }
    open->file =
        (struct aiFile){.ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek};
    return &open->file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    (void)file;
}

static void release_scene(void *scene) {
    pthread_mutex_lock(&assimp_lock);
    aiReleaseImport(scene);
    pthread_mutex_unlock(&assimp_lock);
}

/* assimp often loses the text of a failed allocation. */
static fxb_status failure(fxb_error *error) {
    return errno == ENOMEM || strstr(aiGetErrorString(), "bad_alloc")
               ? FXB_NO_MEMORY(error)
               : FXB_BROKEN_MESH(error, "%s", aiGetErrorString());
}

static fxb_status import(const char *path, fxb_assimp_source source, fxb_arena *scratch,
                         fxb_assimp_model *model, fxb_error *error) {
    file_system files = {source, scratch, false};
    struct aiFileIO io = {open_file, close_file, (char *)&files};
    pthread_mutex_lock(&assimp_lock);
    errno = 0;
    const struct aiScene *scene = aiImportFileEx(path, aiProcess_Triangulate, &io);
    const fxb_status status = scene ? FXB_OK : failure(error);
    pthread_mutex_unlock(&assimp_lock);
    scene = fxb_arena_adopt(scratch, (void *)scene, release_scene);
    FXB_TRY(files.out_of_memory ? FXB_NO_MEMORY(error) : status);
    if (!scene) {
        return FXB_NO_MEMORY(error);
    }
    *model = (fxb_assimp_model){.scene = scene,
                                .triangles = fxb_assimp_triangles(scene),
                                .materials = fxb_assimp_materials(scene, scratch),
                                .material_count = (int)scene->mNumMaterials};
    return model->materials ? fxb_assimp_pictures(scene, scratch, &model->pictures, error)
                            : FXB_NO_MEMORY(error);
}

FXB_MODULE const fxb_assimp_module fxb_module = {import, fxb_assimp_add_parts};
