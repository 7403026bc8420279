/* CRC-32C by the processor's own instruction, and the hash of a key. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__aarch64__)
#include <arm_acle.h>
#define CLIO_CRC_8 __crc32cd
#define CLIO_CRC_1 __crc32cb
#elif defined(__x86_64__)
#include <nmmintrin.h>
#define CLIO_CRC_8 (uint32_t)_mm_crc32_u64
#define CLIO_CRC_1 _mm_crc32_u8
#else
#error "clio-summarizer runs on x86_64 and aarch64"
#endif

static inline uint32_t clio_checksum(const void *bytes, size_t len) {
    const unsigned char *next = (const unsigned char *)bytes;
    uint32_t crc = UINT32_MAX;
    for (uint64_t word; len >= 8; next += 8, len -= 8) {
        memcpy(&word, next, 8);
        crc = CLIO_CRC_8(crc, word);
    }
    while (len--) crc = CLIO_CRC_1(crc, *next++);
    return ~crc;
}

typedef struct {
    uint64_t tag;
    const char *name;
    uint32_t name_len, replica;
} clio_key;

static inline uint32_t clio_key_hash(const clio_key *key) {
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t mixed =
        (key->tag * golden) ^ ((uint64_t)key->replica << 32 | clio_checksum(key->name, key->name_len));
    return (uint32_t)(((mixed ^ mixed >> 32) * golden) >> 32);
}
