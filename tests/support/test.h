/* The test harness, over cmocka. Each test file is a program; TEST() adds a test to it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <tactus/base.h>

void test_register(const char *name, CMUnitTestFunction function);

#define TEST(name)                                                   \
    static void name(void);                                          \
    static void run_##name(void **state) {                           \
        (void)state;                                                 \
        name();                                                      \
    }                                                                \
    __attribute__((constructor)) static void register_##name(void) { \
        test_register(#name, run_##name);                            \
    }                                                                \
    static void name(void)

/* Fails the test with a printf message. */
__attribute__((format(printf, 3, 4))) _Noreturn void test_fail(const char *file, int line, const char *format,
                                                               ...);
#define FAIL(...) test_fail(__FILE__, __LINE__, __VA_ARGS__)

#define EXPECT(condition) ((condition) ? (void)0 : FAIL("expected %s", #condition))

/* cmocka's own float assertion passes NaN and rounds doubles to float. */
void test_expect_near(double got, double wanted, double within, const char *what, const char *file, int line);
#define EXPECT_NEAR(got, wanted, within) \
    test_expect_near((double)(got), (double)(wanted), (double)(within), #got, __FILE__, __LINE__)

/* `words`, unless NULL, must be in the error's message. */
void test_expect_status(tac_status got, tac_status wanted, const char *words, const char *file, int line);
#define EXPECT_OK(call) test_expect_status((call), TAC_OK, NULL, __FILE__, __LINE__)
#define EXPECT_ERROR(call, status, words) test_expect_status((call), (status), (words), __FILE__, __LINE__)
