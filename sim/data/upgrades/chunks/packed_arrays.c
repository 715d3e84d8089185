#include "sim/data/upgrades/chunks/packed_arrays.h"

enum { MOST_BITS = 16 };

static size_t longs_for(size_t count, int bits, bool spans) {
    size_t per_long = (size_t)(64 / bits);
    return spans ? (count * (size_t)bits + 63) / 64 : (count + per_long - 1) / per_long;
}

// Some mods saved the indices at the width that they had in memory, which may be more than the
// palette needs.
sc_packed_array sc_packed_array_of(const sc_upgrade *upgrade, const sc_nbt *longs, size_t count,
                                   int least_bits) {
    bool spans = upgrade->from < SC_PADDED_ARRAYS_VERSION;
    for (int bits = least_bits; longs && longs->type == SC_NBT_LONG_ARRAY && bits <= MOST_BITS;
         bits++)
        if (longs_for(count, bits, spans) == longs->count)
            return (sc_packed_array){longs, bits, spans};
    return (sc_packed_array){0};
}

uint16_t sc_packed_value(sc_packed_array array, size_t index) {
    if (!array.longs)
        return 0;
    size_t bits = (size_t)array.bits, per_long = 64 / bits;
    size_t at = array.spans ? index * bits : index / per_long * 64 + index % per_long * bits;
    uint64_t value = sc_load_big_endian(array.longs->bytes + at / 64 * 8, 8) >> at % 64;
    if (at % 64 + bits > 64)
        value |= sc_load_big_endian(array.longs->bytes + at / 64 * 8 + 8, 8) << (64 - at % 64);
    return (uint16_t)(value & ((1U << bits) - 1));
}

sc_nbt *sc_pack_values(sc_upgrade *upgrade, const uint16_t *values, size_t count, int bits) {
    size_t per_long = (size_t)(64 / bits), length = longs_for(count, bits, false);
    g_autofree int64_t *longs = g_new0(int64_t, length);
    for (size_t i = 0; i < count; i++)
        longs[i / per_long] |= (int64_t)((uint64_t)values[i] << i % per_long * (size_t)bits);
    return sc_nbt_new_array(upgrade->arena, SC_NBT_LONG_ARRAY, longs, length);
}
