/* The readers of mesh formats, and what they share. */
#ifndef FXBAKE_MESH_READ_H
#define FXBAKE_MESH_READ_H

#include "mesh/build.h"
#include "mesh/files.h"
#include "mesh/stream.h"

/* Each of these begins `builder`, adds the triangles of the first of `files`, and sets the materials. */
FXB_MUST_USE fxb_status fxb_gltf_read(fxb_mesh_files *files, fxb_mesh_builder *builder, fxb_error *error);
FXB_MUST_USE fxb_status fxb_assimp_read(fxb_mesh_files *files, fxb_mesh_builder *builder, fxb_error *error);

/*
 * Each of these counts a file's triangles in little memory, and may stop once it is past the limit. What it
 * cannot make out, or takes to be far below the limit, it counts as none: the reader checks again.
 */
uint64_t fxb_gltf_count(fxb_stream *stream);
uint64_t fxb_obj_count(fxb_stream *stream);
uint64_t fxb_fbx_count(fxb_stream *stream);

/*
 * Rewrites the text of an OBJ or MTL file in the plain form that assimp reads. Lists, as const char *, the
 * files that it names: an OBJ's libraries, or an MTL's pictures.
 */
FXB_MUST_USE fxb_status fxb_obj_normalize(fxb_bytes text, fxb_arena *arena, fxb_bytes *plain, fxb_list *names,
                                          fxb_error *error);

/* Refuses a count that is past the limit. */
FXB_MUST_USE fxb_status fxb_mesh_check_materials(size_t count, fxb_error *error);

/*
 * Gives the mesh a reader's materials. In those, `path` is a name as the file has it, and any memory may be
 * scratch.
 */
FXB_MUST_USE fxb_status fxb_mesh_take_materials(fxb_mesh_files *files, const fxb_material *read, int count,
                                                fxb_error *error);

#endif
