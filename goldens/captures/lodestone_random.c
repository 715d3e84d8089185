// Reads lodestone's values of the game's random sources and of its Mth functions.
//
// Each key names a call, and a file is recognised by how its first key starts. The calls are
// repeated in the order of the file, and no pack is needed.
//
// - `legacy[SEED]` and `xoro[SEED]` are successive draws from one LegacyRandomSource or
//   XoroshiroRandomSource.
// - `mixStafford13[N]` is the function that mixes a Xoroshiro seed.
// - `pos[KIND,SEED]` is a PositionalRandomFactory, asked for a position or for a name.
// - `wgr[KIND,SEED]` is a WorldgenRandom, with its decoration seed and its large feature seed.
// - `sin.I` is the sine table. `msin.I` and `mcos.I` are its results for the angle `din.I`.
// - `rb`, `rbi` and `abs` are a float in a range, an integer in a range, and an absolute value.
//
// The bounds and ranges below are those of the program that made the capture.
#include "goldens/captures/value_lines.h"

typedef struct {
    GHashTable *angles; // the `din.` lines, by key
    sc_random random;   // consecutive lines of one kind and seed draw from this in turn
    int64_t seed;
    bool is_seeded;
    sc_chunk_pos chunk; // that of the latest setDecorationSeed line
} random_check;

// Returns the random source of the previous line, or a fresh one if the kind or the seed differs.
static sc_random *shared_random(random_check *self, sc_random_kind kind, int64_t seed) {
    if (!self->is_seeded || self->seed != seed || self->random.kind != kind)
        self->random = sc_random_seeded(kind, seed);
    self->seed = seed;
    self->is_seeded = true;
    return &self->random;
}

static bool draw(sc_random *random, const char *call, GString *value) {
    if (g_str_equal(call, "nextint"))
        return sc_put_whole_number(value, sc_random_int(random));
    if (g_str_equal(call, "nextint100"))
        return sc_put_whole_number(value, sc_random_below(random, 100));
    if (g_str_equal(call, "nextintpow2"))
        return sc_put_whole_number(value, sc_random_below(random, 256));
    if (g_str_equal(call, "nextintnonpow"))
        return sc_put_whole_number(value, sc_random_below(random, 17));
    if (g_str_equal(call, "nextlong"))
        return sc_put_whole_number(value, sc_random_long(random));
    if (g_str_equal(call, "nextfloat"))
        return sc_put_float_bits(value, sc_random_float(random));
    if (g_str_equal(call, "nextdouble"))
        return sc_put_double_bits(value, sc_random_double(random));
    if (g_str_equal(call, "nextgaussian"))
        return sc_put_double_bits(value, sc_random_gaussian(random));
    if (g_str_equal(call, "nextboolean"))
        return sc_put_whole_number(value, sc_random_bool(random));
    return false;
}

static bool positional_value(sc_random root, const char *call, GString *value) {
    sc_random_factory factory = sc_random_fork_factory(&root);
    int64_t x, y, z;
    sc_word name;
    if (sc_match_format(call, "at(#,#,#).nextlong", &x, &y, &z))
        root = sc_random_at(&factory, (int32_t)x, (int32_t)y, (int32_t)z);
    else if (sc_match_format(call, "fromhashof(*).nextlong", &name))
        root = sc_random_named(&factory, name.text);
    else
        return false;
    return sc_put_whole_number(value, sc_random_long(&root));
}

// The lines come in threes for each chunk: its decoration seed, the first long drawn from that, and
// the first long drawn from its large feature seed.
static bool decoration_value(random_check *self, sc_random_kind kind, int64_t seed,
                             const char *call, GString *value) {
    int64_t x, z;
    self->is_seeded = false;
    if (sc_match_format(call, "setdecorationseed(#,#)", &x, &z)) {
        self->chunk = (sc_chunk_pos){(int32_t)x >> 4, (int32_t)z >> 4};
        self->seed = sc_decoration_seed(kind, seed, (int32_t)x, (int32_t)z);
        return sc_put_whole_number(value, self->seed);
    }
    if (g_str_equal(call, "afterlargefeature.nextlong"))
        self->seed = sc_large_feature_seed(kind, seed, self->chunk.x, self->chunk.z);
    else if (!g_str_equal(call, "afterdecoration.nextlong"))
        return false;
    self->random = sc_random_seeded(kind, self->seed);
    return sc_put_whole_number(value, sc_random_long(&self->random));
}

static bool sine_value(const random_check *self, const char *key, GString *value) {
    int64_t index;
    sc_word function;
    if (g_str_equal(key, "sin.len"))
        return sc_put_whole_number(value, SC_SINE_STEPS);
    if (g_str_equal(key, "msamples.len"))
        return sc_put_whole_number(value, g_hash_table_size(self->angles));
    if (sc_match_format(key, "sin.#", &index))
        return index >= 0 && index < SC_SINE_STEPS &&
               sc_put_float_bits(value, sc_sine_table[index]);
    if (!sc_match_format(key, "m*.#", &function, &index))
        return false;
    g_autofree char *input_key = g_strdup_printf("din.%" G_GINT64_FORMAT, index);
    const char *input = g_hash_table_lookup(self->angles, input_key);
    if (!input)
        return false;
    guint64 bits = g_ascii_strtoull(input, NULL, 16);
    double angle;
    memcpy(&angle, &bits, sizeof angle);
    return sc_put_float_bits(value,
                             g_str_equal(function.text, "sin") ? sc_sin(angle) : sc_cos(angle));
}

static bool random_value(void *context, const char *key, GString *value) {
    random_check *self = context;
    int64_t seed, index;
    sc_word kind, call;
    if (sc_match_format(key, "legacy[#].*.#", &seed, &call, &index))
        return draw(shared_random(self, SC_RANDOM_LEGACY, seed), call.text, value);
    if (sc_match_format(key, "xoro[#].*.#", &seed, &call, &index))
        return draw(shared_random(self, SC_RANDOM_XOROSHIRO, seed), call.text, value);
    if (sc_match_format(key, "mixstafford13[#]", &seed))
        return sc_put_whole_number(value, (int64_t)sc_mix_stafford13((uint64_t)seed));
    if (sc_match_format(key, "pos[*,#].*", &kind, &seed, &call))
        return positional_value(
            sc_random_seeded(
                g_str_equal(kind.text, "legacy") ? SC_RANDOM_LEGACY : SC_RANDOM_XOROSHIRO, seed),
            call.text, value);
    if (sc_match_format(key, "wgr[*,#].*", &kind, &seed, &call))
        return decoration_value(
            self, g_str_equal(kind.text, "legacy") ? SC_RANDOM_LEGACY : SC_RANDOM_XOROSHIRO_BITS,
            seed, call.text, value);
    if (sc_match_format(key, "rb[#].#", &seed, &index))
        return sc_put_float_bits(
            value, sc_random_between(shared_random(self, SC_RANDOM_LEGACY, seed), 0.75F, 1.4F));
    if (sc_match_format(key, "rbi[#].#", &seed, &index))
        return sc_put_whole_number(
            value, sc_random_inclusive(shared_random(self, SC_RANDOM_LEGACY, seed), 10, 67));
    if (sc_match_format(key, "abs[#].#", &seed, &index))
        return sc_put_float_bits(
            value, fabsf(sc_random_float(shared_random(self, SC_RANDOM_LEGACY, seed)) - 0.5F));
    return sine_value(self, key, value);
}

static bool has_random_values(const sc_capture *capture) {
    return sc_starts_with_any(capture->first_line,
                              (const char *[]){"legacy[", "xoro[", "mixStafford13[", "pos[", "wgr[",
                                               "sin.", "msin.", "rb[", NULL});
}

static void check_random_values(const sc_capture *capture) {
    g_autoptr(GHashTable) angles = sc_value_table(capture, "din.");
    sc_check_values(capture, (const char *[]){"din.", NULL}, random_value,
                    &(random_check){.angles = angles});
}

const sc_capture_reader sc_random_value_reader = {has_random_values, check_random_values};
