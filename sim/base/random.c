#include "sim/base/random.h"

#include "sim/base/bytes.h"

#include <openssl/evp.h>
#include <string.h>

// Marsaglia's polar method, as in java.util.Random: a random point in the unit circle gives two
// values.
double sc_random_gaussian(sc_random *random) {
    if (random->has_spare_gaussian) {
        random->has_spare_gaussian = false;
        return random->spare_gaussian;
    }
    double x, y, square;
    do {
        x = 2.0 * sc_random_double(random) - 1.0;
        y = 2.0 * sc_random_double(random) - 1.0;
        square = x * x + y * y;
    } while (square >= 1.0 || square == 0.0);
    double scale = sqrt(-2.0 * sc_strict_log(square) / square);
    random->spare_gaussian = y * scale;
    random->has_spare_gaussian = true;
    return x * scale;
}

void sc_random_skip(sc_random *random, int32_t draws) {
    for (int32_t i = 0; i < draws; i++)
        sc_random_bits(random, 1);
}

sc_random_factory sc_random_fork_factory(sc_random *random) {
    assert(random->kind != SC_RANDOM_XOROSHIRO_BITS);
    sc_random_factory factory = {.low = (uint64_t)sc_random_long(random), .kind = random->kind};
    if (random->kind == SC_RANDOM_XOROSHIRO)
        factory.high = (uint64_t)sc_random_long(random);
    return factory;
}

sc_random sc_random_named(const sc_random_factory *factory, const char *name) {
    if (factory->kind == SC_RANDOM_LEGACY)
        return sc_random_seeded(SC_RANDOM_LEGACY, sc_string_hash(name) ^ (int64_t)factory->low);
    uint8_t md5[16];
    int hashed = EVP_Digest(name, strlen(name), md5, NULL, EVP_md5(), NULL);
    assert(hashed);
    return sc_random_xoroshiro(sc_load_big_endian(md5, 8) ^ factory->low,
                               sc_load_big_endian(md5 + 8, 8) ^ factory->high);
}

sc_random_factory sc_random_named_factory(const sc_random_factory *factory, const char *name) {
    sc_random random = sc_random_named(factory, name);
    return sc_random_fork_factory(&random);
}

int64_t sc_large_feature_seed(sc_random_kind kind, int64_t seed, int32_t chunk_x, int32_t chunk_z) {
    sc_random random = sc_random_seeded(kind, seed);
    int64_t x_part = sc_wrap_mul64(chunk_x, sc_random_long(&random));
    int64_t z_part = sc_wrap_mul64(chunk_z, sc_random_long(&random));
    return x_part ^ z_part ^ seed;
}

int64_t sc_decoration_seed(sc_random_kind kind, int64_t seed, int32_t x, int32_t z) {
    sc_random random = sc_random_seeded(kind, seed);
    int64_t x_part = sc_wrap_mul64(x, sc_random_long(&random) | 1);
    int64_t z_part = sc_wrap_mul64(z, sc_random_long(&random) | 1);
    return sc_wrap_add64(x_part, z_part) ^ seed;
}

int64_t sc_parse_seed(const char *text) {
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    gint64 seed = 0;
    return g_ascii_string_to_signed(trimmed, 10, INT64_MIN, INT64_MAX, &seed, NULL)
               ? seed
               : sc_string_hash(trimmed);
}
