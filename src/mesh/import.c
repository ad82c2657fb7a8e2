/* Runs assimp, which is loaded on first need and reads its files through fxb_file_read. */
#include "config.h"

#include "mesh/assimp.h"

#ifdef HAVE_ASSIMP

#include "mesh/files.h"
#include "os/process.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>

static struct {
    __typeof__(aiImportFileEx) *import;
    __typeof__(aiReleaseImport) *release;
    __typeof__(aiGetErrorString) *last_error;
    __typeof__(aiAttachLogStream) *attach_log;
    __typeof__(aiDetachLogStream) *detach_log;
} assimp;

typedef struct {
    fxb_mesh_files list;
    bool starved, dropped_faces;
} file_set;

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
    file_set *files = (file_set *)io->UserData;
    fxb_error ignored; /* assimp words the failure, or does without the file */
    cursor *open = FXB_NEW(files->list.scratch, cursor, 1);
    const fxb_status status = !open ? FXB_SYSTEM
                              : fxb_entry_at(path).kind == FXB_ENTRY_FILE
                                  ? fxb_mesh_files_read(&files->list, path, &open->bytes, &ignored)
                                  : FXB_BAD_INPUT;
    if (status != FXB_OK) {
        files->starved |= status == FXB_SYSTEM;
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

/* The glTF reader drops faces with bad indices, and says so only in its log. */
static void watch_log(const char *message, char *user) {
    ((file_set *)user)->dropped_faces |= strstr(message, "out-of-range indices") != NULL;
}

static void release_scene(void *scene) {
    assimp.release(scene);
}

static fxb_status run_assimp(file_set *files, const struct aiScene **scene, fxb_error *error) {
    const fxb_symbol symbols[] = {{"aiImportFileEx", &assimp.import},
                                  {"aiReleaseImport", &assimp.release},
                                  {"aiGetErrorString", &assimp.last_error},
                                  {"aiAttachLogStream", &assimp.attach_log},
                                  {"aiDetachLogStream", &assimp.detach_log}};
    if (!assimp.detach_log) {
        FXB_TRY(fxb_os_load_library(FXB_ASSIMP_SONAME, symbols, FXB_COUNT(symbols), error));
    }
    struct aiFileIO io = {open_file, close_file, (char *)files};
    const struct aiLogStream log = {watch_log, (char *)files};
    assimp.attach_log(&log);
    const struct aiScene *imported = assimp.import(files->list.paths[0], aiProcess_Triangulate, &io);
    assimp.detach_log(&log);
    *scene = fxb_arena_adopt(files->list.scratch, (void *)imported, release_scene);
    if (files->starved || (imported && !*scene) || (!imported && strstr(assimp.last_error(), "bad_alloc"))) {
        return FXB_NO_MEMORY(error);
    }
    if (files->dropped_faces) {
        return FXB_REFUSE(error, "broken mesh: a face names a vertex that does not exist");
    }
    return imported ? FXB_OK : FXB_REFUSE(error, "broken mesh: %s", assimp.last_error());
}

/* glTF allows a skin to leave out its bind matrices, but assimp 5.2 then crashes. */
static bool has_unbound_skin(fxb_bytes bytes) {
    enum { GLB_HEADER = 20 };
    const char *text = (const char *)bytes.data;
    text += bytes.size > GLB_HEADER && memcmp(text, "glTF", 4) == 0 ? GLB_HEADER : 0;
    return strstr(text, "\"skins\"") && strstr(text, "\"joints\"") &&
           !strstr(text, "\"inverseBindMatrices\"");
}

fxb_status fxb_mesh_import(const char *path, fxb_arena *arena, fxb_arena *scratch, fxb_mesh *mesh,
                           const struct aiScene **scene, fxb_error *error) {
    file_set files = {0};
    FXB_TRY(fxb_mesh_files_begin(path, arena, scratch, mesh, &files.list, error));
    fxb_bytes bytes;
    FXB_TRY(fxb_mesh_files_read(&files.list, path, &bytes, error));
    if (has_unbound_skin(bytes)) {
        return FXB_REFUSE(error, "%s: a skin without inverseBindMatrices cannot be read", path);
    }
    fxb_status status;
    /* assimp's log and last error are globals. */
#pragma omp critical(assimp)
    status = run_assimp(&files, scene, error);
    FXB_TRY_IN(status, error, "%s", path);
    return FXB_OK;
}

#endif
