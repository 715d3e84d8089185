// SHA-256 and MD5, fed piece by piece.
#pragma once

#include <simctl/chunk.h>

enum { SC_HASH_BYTES = 32, SC_MD5_BYTES = 16 };

// A finished hash. An MD5 fills the first half, and the rest is zero.
typedef struct {
    uint8_t bytes[SC_HASH_BYTES];
} sc_hash;

// The algorithms that a hasher can use.
typedef enum { SC_SHA256, SC_MD5 } sc_hash_kind;

// A hash in progress, for one thread at a time.
typedef struct sc_hasher sc_hasher;

// Returns a hasher that has been fed nothing.
sc_hasher *sc_hasher_create(sc_hash_kind kind);

// Frees a hasher, which must not be NULL.
void sc_hasher_free(sc_hasher *hasher);

// Feeds it more bytes.
void sc_hasher_add(sc_hasher *hasher, const void *bytes, size_t size);

// Returns the hash of all that was fed, and starts the next hash.
sc_hash sc_hasher_finish(sc_hasher *hasher);

// Hashes bytes in one call.
sc_hash sc_sha256(const void *bytes, size_t size);

// Returns whether two hashes have the same bytes.
bool sc_hash_equal(const sc_hash *a, const sc_hash *b);

// Returns all 32 bytes in hexadecimal.
sc_digest_text sc_hash_hex(const sc_hash *hash);

// Reads a hash from text. Returns false unless the text is 64 hexadecimal digits.
bool sc_hash_parse(const char *hex, sc_hash *hash);
