/* Assertions, and random numbers that follow from $CLIO_TEST_SEED. */
#pragma once

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/system.h"

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))
#define CHECK_EQ(found, expected) \
    check_equal(__FILE__, __LINE__, #found " == " #expected, (uint64_t)(found), (uint64_t)(expected))
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ONE_OF(...) ((uint64_t[]){__VA_ARGS__}[below(COUNT(((uint64_t[]){__VA_ARGS__})))])

_Noreturn void check_failed(const char *file, int line, const char *condition);
void check_equal(const char *file, int line, const char *condition, uint64_t found, uint64_t expected);

/* Each thread has its own sequence. */
uint64_t random_word(void);
uint64_t below(uint64_t limit);
void randomize(void *bytes, size_t len);

/* Bytes that follow from a stamp, so that a reader can tell whose they are. */
void fill(char *bytes, size_t len, uint64_t stamp);
bool is_filled(const char *bytes, size_t len, uint64_t stamp);

pthread_t spawn(void *(*run)(void *), void *argument);
int memory_file(size_t size);
