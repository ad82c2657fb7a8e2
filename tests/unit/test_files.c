#include "base/path.h"
#include "os/file.h"
#include "os/process.h"
#include "unit.h"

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

START_TEST(an_unfinished_file_goes_with_its_arena) {
    fxb_arena owner = {0};
    fxb_output *output = NULL;
    const char *folder = unit_folder();
    ASSERT_OK(fxb_output_open(fxb_path_join(folder, "half", &arena), &owner, &output, &error));
    ck_assert_int_ne(rmdir(folder), 0);
    fxb_arena_free(&owner);
    ck_assert_int_eq(rmdir(folder), 0);
}
END_TEST

START_TEST(an_unfinished_file_goes_before_a_sudden_end) {
    const char *folder = unit_folder();
    const pid_t child = fork();
    if (child == 0) {
        fxb_output *output = NULL;

        if (fxb_output_open(fxb_path_join(folder, "half", &arena), &arena, &output, &error) == FXB_OK) {
            fxb_os_remove_temporaries();
            _exit(0);
        }
        _exit(1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ck_assert_int_eq(status, 0);
    ck_assert_int_eq(rmdir(folder), 0);
}
END_TEST

UNIT_TESTS(files) {
    tcase_add_test(tests, paths_split_and_join);
    tcase_add_test(tests, a_list_keeps_its_items_as_it_grows);
    tcase_add_test(tests, an_unfinished_file_goes_with_its_arena);
    tcase_add_test(tests, an_unfinished_file_goes_before_a_sudden_end);
}
