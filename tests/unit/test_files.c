#include "fxbake/file.h"
#include "fxbake/os.h"
#include "fxbake/path.h"
#include "unit.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

START_TEST(paths_split_and_join) {
    ck_assert_str_eq(fxb_path_stem("a.b/c.d.png", &arena), "c.d");
    ck_assert_str_eq(fxb_path_ending("a.b/.c"), "");
    ck_assert_str_eq(fxb_path_folder("/c", &arena), "/");
    ck_assert_str_eq(fxb_path_folder("c", &arena), "");
    ck_assert_str_eq(fxb_path_join("", "c", &arena), "c");
    ck_assert_str_eq(fxb_path_join("a/", "c", &arena), "a/c");
    ck_assert_str_eq(fxb_path_join("a", "", &arena), "a");
}
END_TEST

START_TEST(a_list_keeps_its_items_as_it_grows) {
    fxb_list list = {0};
    for (int i = 0; i < 100; i++) {
        ASSERT_OK(fxb_list_add(&list, &i, sizeof i, &arena, &error));
    }
    ck_assert_int_eq(list.count, 100);
    for (int i = 0; i < list.count; i++) {
        ck_assert_int_eq(((const int *)list.items)[i], i);
    }
}
END_TEST

/* Makes a temporary folder with a finished file in a subfolder, and an unfinished one. */
static bool fill_temporary(fxb_arena *owner, const char **folder) {
    fxb_output *output = NULL;
    return fxb_folder_temporary(owner, folder, &error) == FXB_OK &&
           fxb_file_write(fxb_path_join(*folder, "deep/whole", owner), "x", 1, &error) == FXB_OK &&
           fxb_output_open(fxb_path_join(*folder, "half", owner), owner, &output, &error) == FXB_OK;
}

START_TEST(a_temporary_folder_goes_with_its_arena) {
    fxb_arena owner = {0};
    const char *folder = NULL;
    ck_assert(fill_temporary(&owner, &folder));
    const char *path = fxb_arena_printf(&arena, "%s", folder);
    ck_assert_int_eq(fxb_entry_at(path).kind, FXB_ENTRY_FOLDER);
    fxb_arena_free(&owner);
    ck_assert_int_eq(fxb_entry_at(path).kind, FXB_ENTRY_MISSING);
}
END_TEST

START_TEST(a_temporary_folder_goes_on_a_signal) {
    char root[] = "/tmp/fxbake-test-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(root));
    const pid_t child = fork();
    if (child == 0) {
        const char *folder = NULL;
        setenv("TMPDIR", root, 1);
        fxb_os_begin();
        if (fill_temporary(&arena, &folder)) {
            raise(SIGTERM);
        }
        _exit(1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ck_assert(WIFSIGNALED(status));
    ck_assert_int_eq(rmdir(root), 0);
}
END_TEST

UNIT_TESTS(files) {
    tcase_add_test(tests, paths_split_and_join);
    tcase_add_test(tests, a_list_keeps_its_items_as_it_grows);
    tcase_add_test(tests, a_temporary_folder_goes_with_its_arena);
    tcase_add_test(tests, a_temporary_folder_goes_on_a_signal);
}
