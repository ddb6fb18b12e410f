// The little of a C library that the test programs need. It stands in for every standard header.
#pragma once
#include <limits.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define assert(condition) ((condition) ? (void)0 : abort())
#define static_assert _Static_assert

long system_call(long number, long a, long b, long c);
_Noreturn void exit(int code);
_Noreturn void abort(void);
int printf(const char *format, ...);
void *malloc(size_t size);
void *realloc(void *old, size_t size);
void free(void *block);
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *a, const void *b, size_t size);
size_t strlen(const char *text);
int strcmp(const char *a, const char *b);
int atoi(const char *text);
int abs(int value);
float fabsf(float value);
double fabs(double value);
