/* Runs every registered test case. CK_RUN_CASE=name runs one. */
#include "unit.h"

#include "base/hash.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

fxb_arena arena;
fxb_error error;

static Suite *suite;

static void empty_arena(void) {
    fxb_arena_free(&arena);
}

void unit_register(const char *name, void (*add)(TCase *tests)) {
    suite = suite ? suite : suite_create("fxbake");
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, 300);
    tcase_add_checked_fixture(tests, NULL, empty_arena);
    add(tests);
    suite_add_tcase(suite, tests);
}

fxb_status unit_params(const fxb_param_group *group, const char *json, void *values) {
    char *text = fxb_arena_printf(&arena, "%s", json);
    ck_assert_ptr_nonnull(text);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    cJSON *tree = NULL;
    ASSERT_OK(fxb_json_parse(text, strlen(text), &arena, &tree, &error));
    return fxb_params_load(group, tree, "", &(fxb_param_context){.arena = &arena}, values, &error);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place) {
    (void)info, (void)kind, (void)place;
    return remove(path);
}

static void remove_tree(void *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *unit_folder(void) {
    char *path = fxb_arena_printf(&arena, "/tmp/fxbake-test-XXXXXX");
    ck_assert_ptr_nonnull(fxb_arena_adopt(&arena, mkdtemp(path), remove_tree));
    return path;
}

float unit_random(uint64_t *state, float low, float high) {
    *state = fxb_hash_number(*state, 0);
    return fxb_lerp(low, high, (float)(*state >> 40) / (float)(1 << 24));
}

int main(void) {
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
