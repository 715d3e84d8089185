// Template pools (StructureTemplatePool): the weighted choices of what may be attached to a jigsaw
// block.
#pragma once

#include "worldgen/features/feature.h"
#include "worldgen/structures/structure.h"

#include <stdatomic.h>

// All the template pools of the packs.
typedef struct sc_template_pools sc_template_pools;

// An element's "element_type".
typedef enum {
    SC_ELEMENT_EMPTY,
    SC_ELEMENT_SINGLE,
    SC_ELEMENT_LEGACY, // a single template whose air is left out
    SC_ELEMENT_LIST,
    SC_ELEMENT_FEATURE,
} sc_pool_element_kind;

// One choice of a pool (StructurePoolElement). Each kind uses only its own members.
typedef struct sc_pool_element {
    sc_pool_element_kind kind;
    bool is_rigid; // its projection is "rigid", and not "terrain_matching"
    int32_t index; // in its pool
    sc_template_handle *template;
    const sc_processor_list *processors;
    // Its "override_liquid_settings".
    enum { SC_WATER_AS_STRUCTURE, SC_WATER_IGNORED, SC_WATER_APPLIED } water;
    const struct sc_placed_feature *feature;
    const sc_template_jigsaw *feature_jigsaw; // a feature's one jigsaw, which faces down
    struct sc_pool_element *parts;            // of a list
    int32_t part_count;
    const sc_nbt *saved; // as a piece saves it
} sc_pool_element;

// A template pool.
typedef struct sc_template_pool {
    const char *id;                  // interned. It comes first, as it is the pool's key
    const sc_pool_element **choices; // each element as many times as its weight
    int32_t choice_count;
    sc_pool_element *elements;
    int32_t element_count;
    struct sc_template_pool *fallback;
    bool is_the_empty_pool; // minecraft:empty
    atomic_int tallest;     // one more than its greatest height, or 0 until that is known
} sc_template_pool;

// Returns a table with no pools read yet. `features` loads the features that elements name.
sc_template_pools *sc_pools_create(struct sc_feature_loader *features);

// Frees the table. The pools themselves belong to the reader's arena.
void sc_pools_free(sc_template_pools *pools);

// Reads every pool of the packs, unless that has been done. Only a template's own file says which
// pools it leads to, so there is no telling which of them a structure needs.
void sc_pools_read(const sc_structure_reader *reader);

// Returns the pool with an interned identifier, or NULL if no pack has it.
sc_template_pool *sc_pool_find(const sc_template_pools *pools, const char *id);

// Returns the height of the pool's tallest element. Any thread may call it.
int32_t sc_pool_tallest(sc_template_pool *pool);

// Returns whether an object has the key, "liquid_settings" or "override_liquid_settings", with the
// value "ignore_waterlogging".
bool sc_doc_ignores_water(const sc_doc *doc, const cJSON *json, const char *key);

// Returns the box that an element fills in that pose. A feature's is one block.
sc_block_box sc_element_box(const sc_pool_element *element, const sc_pose *pose);

// Returns the element's jigsaw blocks, before any rotation, and sets `count`. `origin` picks the
// palette of a template that has several.
const sc_template_jigsaw *sc_element_jigsaws(const sc_pool_element *element, sc_pos origin,
                                             int32_t *count);
