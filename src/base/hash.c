/* The content hash: SplitMix64 over eight independent lanes. */
#include "base/hash.h"

#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "fxbake's hashes and file writers assume a little-endian machine"
#endif

/* The finaliser of SplitMix64 (Steele, Lea and Flood, 2014): a bijection in which every bit moves all. */
uint64_t fxb_hash_number(uint64_t hash, uint64_t number) {
    uint64_t x = (hash + 0x9e3779b97f4a7c15U) ^ number;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

uint64_t fxb_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    /* Independent lanes hide the multiplications' latency. */
    enum { LANES = 8 };
    uint64_t lanes[LANES] = {0};
    for (size_t at = 0; at < size; at += sizeof lanes) {
        uint64_t words[LANES] = {0};
        if (size - at >= sizeof words) {
            memcpy(words, (const char *)bytes + at, sizeof words);
        } else {
            memcpy(words, (const char *)bytes + at, size - at);
        }
#pragma GCC unroll 8
        for (int i = 0; i < LANES; i++) {
            lanes[i] = fxb_hash_number(lanes[i], words[i]);
        }
    }
    for (int i = 0; i < LANES; i++) {
        hash = fxb_hash_number(hash, lanes[i]);
    }
    return fxb_hash_number(hash, size);
}

uint64_t fxb_hash_text(uint64_t hash, const char *text) {
    return fxb_hash_bytes(hash, text, strlen(text));
}
