// The arrays of longs in which old chunks pack their indices and heights, from the low bits up.
#pragma once

#include "sim/data/upgrades/edits.h"

// The first DataVersion in which no value spans two longs.
enum { SC_PADDED_ARRAYS_VERSION = 2527 };

// An array that is being read.
typedef struct {
    const sc_nbt *longs; // NULL if it cannot be read
    int bits;
    bool spans; // a value goes on in the next long, instead of leaving bits unused
} sc_packed_array;

// Describes an array of `count` values, as the upgrade's data has it. The values are `least_bits`
// wide, or wider if the length says so. `longs` may be any tag, or NULL.
sc_packed_array sc_packed_array_of(const sc_upgrade *upgrade, const sc_nbt *longs, size_t count,
                                   int least_bits);

// Returns one of the values, or 0 if the array cannot be read.
uint16_t sc_packed_value(sc_packed_array array, size_t index);

// Returns a new array of values that fit in `bits`, none of which spans two longs.
sc_nbt *sc_pack_values(sc_upgrade *upgrade, const uint16_t *values, size_t count, int bits);
