// The packs' random numbers and heights: the game's FloatProvider, IntProvider, HeightProvider and
// VerticalAnchor. The number and order of a provider's draws are behaviour.
#pragma once

#include "sim/base/arena.h"
#include "sim/base/random.h"
#include "sim/data/document.h"

// The heights that "above_bottom" and "below_top" count from: the game's WorldGenerationContext.
typedef struct {
    int32_t min_y, height;
    int32_t sea_level; // What "relative_to_sea_level" counts from. Only anchors need it.
} sc_height_range;

// A FloatProvider. A constant one keeps its value in `min`.
typedef struct {
    enum { SC_FLOAT_CONSTANT, SC_FLOAT_UNIFORM, SC_FLOAT_TRAPEZOID, SC_FLOAT_CLAMPED_NORMAL } kind;
    float min, max, plateau, mean, deviation;
} sc_float_provider;

// A HeightProvider, with its anchors resolved to absolute heights. A constant one keeps its value
// in `min`.
typedef struct sc_height_provider {
    enum {
        SC_HEIGHT_CONSTANT,
        SC_HEIGHT_UNIFORM,
        SC_HEIGHT_BIASED,
        SC_HEIGHT_VERY_BIASED,
        SC_HEIGHT_TRAPEZOID,
        SC_HEIGHT_WEIGHTED
    } kind;
    int32_t min, max, inner, plateau;
    int32_t weight;       // Its own weight, if it is an entry of a weighted list.
    int32_t total_weight; // That of its entries, if it is a weighted list.
    struct sc_height_provider *entries;
} sc_height_provider;

// An IntProvider.
typedef struct sc_int_provider {
    enum {
        SC_INT_CONSTANT,
        SC_INT_UNIFORM,
        SC_INT_BIASED,
        SC_INT_CLAMPED,
        SC_INT_CLAMPED_NORMAL,
        SC_INT_TRAPEZOID,
        SC_INT_WEIGHTED,
        SC_INT_VERY_BIASED
    } kind;
    int32_t min, max; // The least and the greatest number that it can give.
    int32_t plateau;
    float mean, deviation;
    int32_t weight;                  // Its own weight, if it is an entry of a weighted list.
    int32_t total_weight;            // That of its entries, if it is a weighted list.
    struct sc_int_provider *entries; // A weighted list's entries, or a clamped one's source.
} sc_int_provider;

// Reads an IntProvider or a plain number. One that can give a number outside `low` to `high` is
// refused. Any entries are allocated in `arena`.
sc_int_provider sc_doc_int_provider(sc_arena *arena, const sc_doc *doc, const cJSON *object,
                                    const char *key, int32_t low, int32_t high);

// Draws a number from an IntProvider.
int32_t sc_draw_int(const sc_int_provider *provider, sc_random *random);

// Draws twice below `bound`, and returns the first less the second.
static inline int32_t sc_draw_spread(sc_random *random, int32_t bound) {
    int32_t first = sc_random_below(random, bound);
    return first - sc_random_below(random, bound);
}

// Reads a VerticalAnchor, and returns its absolute y.
int32_t sc_doc_vertical_anchor(const sc_doc *doc, const cJSON *object, const char *key,
                               sc_height_range range);

// Reads a FloatProvider or a plain number.
sc_float_provider sc_doc_float_provider(const sc_doc *doc, const cJSON *object, const char *key);

// Reads a HeightProvider or a plain anchor. Any entries are allocated in `arena`.
sc_height_provider sc_doc_height_provider(sc_arena *arena, const sc_doc *doc, const cJSON *object,
                                          const char *key, sc_height_range range);

// Draws a number from a FloatProvider.
float sc_draw_float(const sc_float_provider *provider, sc_random *random);

// Draws a y from a HeightProvider. One whose range is empty gives its minimum, and draws nothing.
int32_t sc_draw_height(const sc_height_provider *provider, sc_random *random);
