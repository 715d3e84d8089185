#include "sim/base/hash.h"

#include <assert.h>
#include <glib.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <string.h>

struct sc_hasher {
    EVP_MD *algorithm;
    EVP_MD_CTX *context;
};

static void restart(sc_hasher *hasher) {
    int started = EVP_DigestInit_ex2(hasher->context, hasher->algorithm, NULL);
    assert(started);
}

sc_hasher *sc_hasher_create(sc_hash_kind kind) {
    sc_hasher *hasher = g_new(sc_hasher, 1);
    hasher->algorithm = EVP_MD_fetch(NULL, kind == SC_MD5 ? "MD5" : "SHA256", NULL);
    hasher->context = EVP_MD_CTX_new();
    restart(hasher);
    return hasher;
}

void sc_hasher_free(sc_hasher *hasher) {
    EVP_MD_CTX_free(hasher->context);
    EVP_MD_free(hasher->algorithm);
    g_free(hasher);
}

void sc_hasher_add(sc_hasher *hasher, const void *bytes, size_t size) {
    EVP_DigestUpdate(hasher->context, bytes, size);
}

sc_hash sc_hasher_finish(sc_hasher *hasher) {
    sc_hash hash = {0};
    EVP_DigestFinal_ex(hasher->context, hash.bytes, NULL);
    restart(hasher);
    return hash;
}

sc_hash sc_sha256(const void *bytes, size_t size) {
    sc_hash hash;
    int hashed = EVP_Digest(bytes, size, hash.bytes, NULL, EVP_sha256(), NULL);
    assert(hashed);
    return hash;
}

bool sc_hash_equal(const sc_hash *a, const sc_hash *b) {
    return memcmp(a->bytes, b->bytes, SC_HASH_BYTES) == 0;
}

sc_digest_text sc_hash_hex(const sc_hash *hash) {
    sc_digest_text hex = {0};
    for (size_t i = 0; i < SC_HASH_BYTES; i++) {
        hex.text[2 * i] = "0123456789abcdef"[hash->bytes[i] >> 4];
        hex.text[2 * i + 1] = "0123456789abcdef"[hash->bytes[i] & 15];
    }
    return hex;
}

bool sc_hash_parse(const char *hex, sc_hash *hash) {
    size_t size = 0;
    return OPENSSL_hexstr2buf_ex(hash->bytes, SC_HASH_BYTES, &size, hex, '\0') &&
           size == SC_HASH_BYTES;
}
