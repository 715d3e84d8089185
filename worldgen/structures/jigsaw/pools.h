// Template pools: the weighted choices of what a jigsaw joins to.
#pragma once

#include "worldgen/features/feature.h"
#include "worldgen/structures/structure.h"

#include <stdatomic.h>

typedef struct sc_pools sc_pools;

typedef enum {
    SC_ELEMENT_EMPTY,
    SC_ELEMENT_SINGLE,
    SC_ELEMENT_LEGACY, // a single template whose air is left out
    SC_ELEMENT_LIST,
    SC_ELEMENT_FEATURE,
} sc_element_kind;

typedef struct sc_element {
    sc_element_kind kind;
    bool is_rigid; // else it follows the terrain
    int32_t index; // in its pool
    sc_template_name *template;
    const sc_processors *processors;
    enum { SC_WATER_AS_STRUCTURE, SC_WATER_IGNORED, SC_WATER_APPLIED } water;
    const struct sc_placed_feature *feature;
    const sc_template_jigsaw *foot; // the one jigsaw of a feature
    struct sc_element *parts;
    int32_t part_count;
    const sc_nbt *saved;
} sc_element;

typedef struct sc_pool {
    const sc_element **choices; // each as many times as its weight
    int32_t choice_count;
    sc_element *elements;
    int32_t element_count;
    struct sc_pool *fallback;
    bool is_the_empty_pool;
    atomic_int tallest; // one more than its greatest height, or 0 until that is known
} sc_pool;

sc_pools *sc_pools_create(struct sc_feature_loader *features);
void sc_pools_free(sc_pools *pools);

// Only a template's file says which pools it leads to, so the first call reads them all.
void sc_pools_read(const sc_structure_reader *reader);

// By interned identifier. NULL if no pack has it.
sc_pool *sc_pool_find(const sc_pools *pools, const char *id);
int32_t sc_pool_tallest(sc_pool *pool);

// The "liquid_settings" or "override_liquid_settings" of an object that has it.
bool sc_doc_ignores_water(const sc_doc *doc, const cJSON *json, const char *key);

sc_block_box sc_element_box(const sc_element *element, const sc_pose *pose);

// As the element has them before it is turned.
const sc_template_jigsaw *sc_element_jigsaws(const sc_element *element, sc_pos origin,
                                             int32_t *count);
