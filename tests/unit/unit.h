/* What every unit test file shares. */
#ifndef FXBAKE_TESTS_UNIT_H
#define FXBAKE_TESTS_UNIT_H

#include "params/params.h"

#include <check.h>

/* Emptied after each test. */
extern fxb_arena arena;
extern fxb_error error;

#define ASSERT_OK(call) ck_assert_msg((call) == FXB_OK, "%s: %s", #call, error.message)

/* Expects bad input, with `text` somewhere in the message. */
#define ASSERT_REFUSED(call, text) \
    do { \
        ck_assert_int_eq(call, FXB_BAD_INPUT); \
        ck_assert_msg(strstr(error.message, text), "\"%s\" lacks \"%s\"", error.message, text); \
    } while (0)

/* Ends a test file: UNIT_TESTS(sdf) { tcase_add_test(tests, ...); } */
#define UNIT_TESTS(name) \
    static void add_##name(TCase *tests); \
    __attribute__((constructor)) static void register_##name(void) { \
        unit_register(#name, add_##name); \
    } \
    static void add_##name(TCase *tests)

void unit_register(const char *name, void (*add)(TCase *tests));

/* Loads parameters from JSON in which ' stands for ". */
fxb_status unit_params(const fxb_param_group *group, const char *json, void *values);

/* The next of a seeded series of numbers in low..high. */
float unit_random(uint64_t *state, float low, float high);

/* A new folder, which goes when the test ends. */
const char *unit_folder(void);

#endif
