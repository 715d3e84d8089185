// The six climate parameters, and the climate parameter list that gives each biome its ranges of
// them. A multi-noise biome source samples the climate at a position and takes the nearest row of
// the list.
#pragma once

#include "sim/base/java.h"
#include "sim/base/list.h"
#include "sim/data/document.h"

// The axes of climate. A sample has SC_CLIMATE_AXES of them, and a row has one more.
typedef enum {
    SC_TEMPERATURE,
    SC_HUMIDITY,
    SC_CONTINENTALNESS,
    SC_EROSION,
    SC_DEPTH,
    SC_WEIRDNESS,
    SC_CLIMATE_AXES,
    // Every sample is 0 on this axis, so a row's offset adds to its distance from all of them.
    SC_CLIMATE_OFFSET = SC_CLIMATE_AXES,
    SC_ROW_AXES,
} sc_climate_axis;

// The game's Climate.Parameter: a range with both ends included, in whole ten-thousandths.
typedef struct {
    int32_t min, max;
} sc_climate_range;

// One row of a parameter list: the game's Climate.ParameterPoint, and the biome that it stands for.
typedef struct {
    sc_climate_range ranges[SC_ROW_AXES];
    const char *biome;
} sc_climate_row;

// The game's Climate.ParameterList. A biome may have many rows.
typedef SC_LIST(sc_climate_row) sc_climate_parameter_list;

// Converts a climate value to ten-thousandths, truncating as the game does. The result is limited
// so that a sum of squared distances fits in 64 bits.
static inline int32_t sc_quantize(float value) {
    int32_t whole = sc_to_int(value * 10000.0F);
    return CLAMP(whole, -1000000000, 1000000000);
}

// Returns the quantised range from `min` to `max`.
static inline sc_climate_range sc_climate_span(float min, float max) {
    return (sc_climate_range){sc_quantize(min), sc_quantize(max)};
}

// Each returns a new copy of a preset's list, which the caller owns. The game has these two lists
// as code, so no pack holds them.
sc_climate_parameter_list sc_overworld_climate(const sc_game *game);
sc_climate_parameter_list sc_nether_climate(void);
