/* A 64-bit content hash, the same on every machine. It detects change; it is not cryptographic. */
#ifndef FXBAKE_BASE_HASH_H
#define FXBAKE_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* Folds bytes, and their count, into `hash`. Start from any constant. */
uint64_t fxb_hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t fxb_hash_text(uint64_t hash, const char *text);
uint64_t fxb_hash_number(uint64_t hash, uint64_t number);

#endif
