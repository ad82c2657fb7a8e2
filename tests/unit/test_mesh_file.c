/* Mesh files, written here as text and read back. */
#include "config.h"

#include "base/path.h"
#include "mesh/mesh.h"
#include "os/file.h"
#include "unit.h"

#include <stdio.h>
#include <string.h>

START_TEST(endings_take_any_case) {
    ck_assert(fxb_mesh_has_ending("a/b.GLB") && fxb_mesh_has_ending("b.Fbx"));
    ck_assert(!fxb_mesh_has_ending("b.obj.png") && !fxb_mesh_has_ending("obj"));
}
END_TEST

#ifdef HAVE_ASSIMP

static const char *folder;

static void make_folder(void) {
    folder = unit_folder();
}

static const char *put_bytes(const char *name, const void *bytes, size_t size) {
    const char *path = fxb_path_join(folder, name, &arena);
    ASSERT_OK(fxb_file_write(path, bytes, size, &error));
    return path;
}

/* In the text, ' stands for ". */
static const char *put(const char *name, const char *text) {
    char *copy = fxb_arena_printf(&arena, "%s", text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return put_bytes(name, copy, strlen(copy));
}

static fxb_mesh load(const char *path) {
    fxb_mesh mesh;
    ASSERT_OK(fxb_mesh_load(path, &(fxb_mesh_file_params){0}, &arena, &mesh, &error));
    return mesh;
}

static void assert_near(fxb_vec3 got, fxb_vec3 wanted) {
    ck_assert_msg(fxb_length3(fxb_sub3(got, wanted)) < 1e-4f, "got %g %g %g", got.x, got.y, got.z);
}

START_TEST(obj_gives_colours_normals_and_its_files) {
    make_folder();
    put("a.mtl", "newmtl m\nKd 0.2 0.2 0.2\nmap_Kd C:\\artist\\skin.png\n");
    const char *skin = put("skin.png", "");
    const char *path = put("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0 1 0 0\nv 2 0 0 0 1 0\nv 2 3 0 0 0 1\n"
                                    "v 0 3 0 1 1 1\nvt 0.25 0.125\nf 1/1 2/1 3/1 4/1\n");
    const fxb_mesh mesh = load(path);
    ck_assert(mesh.triangle_count == 2 && mesh.point_count == 4 && mesh.has_uvs && mesh.has_colors);
    assert_near(mesh.high, (fxb_vec3){2, 3, 0});
    assert_near(mesh.corners[0].normal, (fxb_vec3){0, 0, 1});
    ck_assert(mesh.corners[0].uv.y == 0.125f && mesh.corners[0].color[0] == 65535 &&
              !mesh.corners[0].color[1]);
    ck_assert_str_eq(mesh.materials[mesh.material_of[0]].path, skin);
    ck_assert(mesh.file_count == 3 && mesh.hashed[1] && !mesh.hashed[2]);
    ck_assert_str_eq(mesh.files[2], skin);
    put("a.mtl", "newmtl m\n");
    ck_assert_uint_ne(load(path).hash, mesh.hash);
}
END_TEST

/* One triangle, held wholly by joint 0 if the scene gives it a skin. */
static const char *put_gltf(const char *scene, uint32_t last_index) {
    const struct {
        float positions[9], uvs[6], weights[12];
        uint32_t joints[3], indices[3];
        float bind[16];
    } buffer = {{0, 0, 0, 1, 0, 0, 0, 1, 0}, {0, 0.25f, 1, 0.25f, 0, 1},
                {[0] = 1, [4] = 1, [8] = 1}, {0},
                {0, 1, last_index},          {[0] = 2, [5] = 1, [10] = 1, [15] = 1}};
    make_folder();
    put_bytes("a.bin", &buffer, sizeof buffer);
    return put(
        "a.gltf",
        fxb_arena_printf(
            &arena,
            "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],%s,"
            "'buffers':[{'uri':'a.bin','byteLength':196}],'bufferViews':[{'buffer':0,'byteLength':196}],"
            "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
            "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'},"
            "{'bufferView':0,'byteOffset':60,'componentType':5126,'count':3,'type':'VEC4'},"
            "{'bufferView':0,'byteOffset':108,'componentType':5121,'count':3,'type':'VEC4'},"
            "{'bufferView':0,'byteOffset':120,'componentType':5125,'count':3,'type':'SCALAR'},"
            "{'bufferView':0,'byteOffset':132,'componentType':5126,'count':1,'type':'MAT4'}],"
            "'images':[{'uri':'data:image/png;base64,YWJj'}],'textures':[{'source':0}],"
            "'materials':[{'alphaMode':'MASK','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
            "'meshes':[{'primitives':[{'indices':4,'material':0,'attributes':"
            "{'POSITION':0,'TEXCOORD_0':1,'WEIGHTS_0':2,'JOINTS_0':3}}]}]}",
            scene));
}

START_TEST(gltf_nodes_nest_and_mirror) {
    const fxb_mesh mesh =
        load(put_gltf("'nodes':[{'translation':[0,5,0],'children':[1]},{'mesh':0,'scale':[-2,3,1]}]", 2));
    assert_near(mesh.low, (fxb_vec3){-2, 5, 0});
    assert_near(mesh.high, (fxb_vec3){0, 8, 0});
    assert_near(fxb_unit3(fxb_mesh_face(&mesh, 0)), (fxb_vec3){0, 0, 1});
    ck_assert_float_eq(mesh.corners[1].uv.y, 0.75f);
    const fxb_material *material = &mesh.materials[mesh.material_of[0]];
    ck_assert(material->cutout);
    ck_assert_str_eq((const char *)material->embedded.data, "abc");
}
END_TEST

START_TEST(a_skin_stands_in_its_rest_pose) {
    const fxb_mesh mesh =
        load(put_gltf("'skins':[{'joints':[2],'inverseBindMatrices':5}],'nodes':[{'children':[1,2]},"
                      "{'mesh':0,'skin':0,'scale':[9,9,9]},{'name':'hip','translation':[0,4,0]}]",
                      2));
    assert_near(mesh.high, (fxb_vec3){2, 5, 0});
}
END_TEST

START_TEST(a_skin_needs_no_bind_matrices) {
    const fxb_mesh mesh = load(put_gltf(
        "'skins':[{'joints':[1]}],'nodes':[{'mesh':0,'skin':0,'scale':[9,9,9]},{'translation':[0,4,0]}]", 2));
    assert_near(mesh.high, (fxb_vec3){1, 5, 0});
}
END_TEST

START_TEST(files_are_listed_as_they_were_even_after_a_failure) {
    const char *path = put_gltf("'nodes':[{'mesh':0}]", 2);
    fxb_mesh mesh = load(path);
    ck_assert(mesh.file_count == 2 && fxb_entry_same(mesh.entries[0], fxb_entry_at(path)));
    ck_assert_int_eq(mesh.entries[1].size, 196);
    const char *buffer = put("a.bin", "half");
    ASSERT_REFUSED(fxb_mesh_load(path, &(fxb_mesh_file_params){0}, &arena, &mesh, &error),
                   "a.bin is cut short");
    ck_assert(mesh.file_count == 2 && mesh.entries[1].size == 4);
    ck_assert_int_eq(remove(buffer), 0);
    ASSERT_REFUSED(fxb_mesh_load(path, &(fxb_mesh_file_params){0}, &arena, &mesh, &error), "a.bin: No such");
    ck_assert(mesh.file_count == 2 && mesh.entries[1].kind == FXB_ENTRY_MISSING);
    ck_assert_str_eq(mesh.files[1], buffer);
}
END_TEST

/* The names after the mesh's own, each with a mark if it is missing. */
static const char *listed(const char *path, fxb_status wanted) {
    fxb_mesh mesh;
    ck_assert_int_eq(fxb_mesh_load(path, &(fxb_mesh_file_params){0}, &arena, &mesh, &error), wanted);
    const char *names = "";
    for (int i = 1; i < mesh.file_count; i++) {
        names = fxb_arena_printf(&arena, "%s%s%s;", names, fxb_path_name(mesh.files[i]),
                                 mesh.entries[i].kind == FXB_ENTRY_MISSING ? "?" : "");
    }
    return names;
}

START_TEST(a_broken_obj_lists_its_libraries_and_pictures) {
    make_folder();
    put("my skin.png", "");
    put("a.mtl", "newmtl m\nmap_Kd -s 2 2 -mm 0 1 -clamp on my skin.png\n bump -bm 2 1 bumps.png\nmap_Ks -o "
                 "1 2.png\n");
    const char *path = put("a.obj", "v 0 0 0\nf 1 2 9\nmtllib a.mtl\nmtllib b.mtl\n");
    ck_assert_str_eq(listed(path, FXB_BAD_INPUT), "a.mtl;my skin.png;1 bumps.png?;2.png?;b.mtl?;");
}
END_TEST

START_TEST(a_broken_gltf_lists_its_buffers_and_pictures) {
    make_folder();
    put("normal map.png", "");
    const char *path =
        put("a.gltf", "{'scenes':[{'nodes':[9]}],'buffers':[{'uri':'a.bin'},{'uri':'b.bin'}],"
                      "'images':[{'uri':'normal%20map.png'},{'uri':'data:,'},{'uri':'c.png'}]}");
    ck_assert_str_eq(listed(path, FXB_BAD_INPUT), "a.bin?;b.bin?;normal map.png;c.png?;");
}
END_TEST

START_TEST(an_fbx_lists_every_picture) {
    make_folder();
    const char *path = put(
        "a.fbx", "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
                 "Geometry: 1,'Geometry::a','Mesh' {\nVertices: *9 {\na: 0,0,0,1,0,0,0,0,7\n}\n"
                 "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\nLayerElementMaterial: 0 {\n"
                 "MappingInformationType: 'AllSame'\nReferenceInformationType: 'IndexToDirect'\n"
                 "Materials: *1 {\na: 0\n}\n}\nLayer: 0 {\nLayerElement: {\nType: 'LayerElementMaterial'\n"
                 "TypedIndex: 0\n}\n}\n}\nModel: 2,'Model::a','Mesh' {\nVersion: 232\n}\n"
                 "Material: 3,'Material::m','' {\nShadingModel: 'phong'\n}\n"
                 "Texture: 4,'Texture::t','' {\nRelativeFilename: 'normals.png'\n}\n}\n"
                 "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',3,2\nC: 'OP',4,3,'NormalMap'\n}\n");
    ck_assert_str_eq(listed(path, FXB_OK), "normals.png?;");
}
END_TEST

/* Each thread must get its own file's mesh, or its own file's error. */
START_TEST(threads_load_at_once) {
    make_folder();
    const char *const paths[] = {put("good.obj", "v 0 0 0\nv 1 0 0\nv 0 7 0\nf 1 2 3\n"),
                                 put("bad.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"),
                                 put("bad.fbx", "Kaydara FBX Binary  ")};
    int wrong = 0;
#pragma omp parallel for num_threads(3) schedule(static, 1) reduction(+ : wrong)
    for (int i = 0; i < 60; i++) {
        fxb_arena own = {0};
        fxb_error said = {""};
        fxb_mesh mesh;
        const fxb_status status = fxb_mesh_load(paths[i % 3], &(fxb_mesh_file_params){0}, &own, &mesh, &said);
        wrong += i % 3 ? status != FXB_BAD_INPUT || !strstr(said.message, i % 3 == 1 ? "OBJ" : "FBX")
                       : status != FXB_OK || mesh.high.y != 7;
        fxb_arena_free(&own);
    }
    ck_assert_int_eq(wrong, 0);
}
END_TEST

START_TEST(fbx_is_stood_upright) {
    make_folder();
    const fxb_mesh mesh = load(put(
        "a.fbx",
        fxb_arena_printf(
            &arena,
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
            "GlobalSettings: {\nProperties70: {\nP: 'UpAxis','int','Integer','',%d\n%s}\n}\nObjects: {\n"
            "Geometry: 1,'Geometry::a','Mesh' {\nVertices: *9 {\na: 0,0,0,1,0,0,0,0,7\n}\n"
            "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2,'Model::a','Mesh' {\nVersion: 232\n"
            "Properties70: {\nP: 'Lcl Translation','Lcl Translation','','A',3,0,0\n}\n}\n}\n"
            "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\n}\n",
            1 + _i,
            _i ? "P: 'FrontAxis','int','Integer','',1\nP: 'FrontAxisSign','int','Integer','',-1\n" : "")));
    assert_near(mesh.high, _i ? (fxb_vec3){4, 7, 0} : (fxb_vec3){4, 0, 7});
    ck_assert(!mesh.has_uvs);
}
END_TEST

START_TEST(broken_meshes_are_named) {
    static const char *const cases[][3] = {
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "a.obj: broken mesh"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3\n", "not a number"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2\n", "no triangles"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "no triangles with any area"},
        {"a.obj", "", "a.obj: broken mesh"},
        {"a.glb", "glTF\2", "a.glb: broken mesh"},
        {"a.gltf", "{'asset':{'version':'2.0'},'scen", "a.gltf: broken mesh"},
        {"a.fbx", "Kaydara FBX Binary  ", "a.fbx: broken mesh"}};
    fxb_mesh mesh;
    make_folder();
    for (int i = 0; i < FXB_COUNT(cases); i++) {
        ASSERT_REFUSED(
            fxb_mesh_load(put(cases[i][0], cases[i][1]), &(fxb_mesh_file_params){0}, &arena, &mesh, &error),
            cases[i][2]);
    }
    ASSERT_REFUSED(
        fxb_mesh_load(put_gltf("'nodes':[{'mesh':0}]", 3), &(fxb_mesh_file_params){0}, &arena, &mesh, &error),
        "does not exist");
}
END_TEST

#endif

UNIT_TESTS(mesh_file) {
    tcase_add_test(tests, endings_take_any_case);
#ifdef HAVE_ASSIMP
    tcase_add_test(tests, obj_gives_colours_normals_and_its_files);
    tcase_add_test(tests, gltf_nodes_nest_and_mirror);
    tcase_add_test(tests, a_skin_stands_in_its_rest_pose);
    tcase_add_test(tests, a_skin_needs_no_bind_matrices);
    tcase_add_test(tests, files_are_listed_as_they_were_even_after_a_failure);
    tcase_add_test(tests, a_broken_obj_lists_its_libraries_and_pictures);
    tcase_add_test(tests, a_broken_gltf_lists_its_buffers_and_pictures);
    tcase_add_test(tests, an_fbx_lists_every_picture);
    tcase_add_test(tests, threads_load_at_once);
    tcase_add_loop_test(tests, fbx_is_stood_upright, 0, 2);
    tcase_add_test(tests, broken_meshes_are_named);
#endif
}
