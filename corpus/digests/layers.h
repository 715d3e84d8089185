// The layers of a chunk that are hashed and compared apart. docs/digests.md defines their bytes.
#pragma once

#include "sim/world/chunk.h"

typedef enum {
    SC_LAYER_BLOCKS,
    SC_LAYER_BIOMES,
    SC_LAYER_BLOCK_LIGHT,
    SC_LAYER_SKY_LIGHT,
    SC_SECTION_LAYERS, // those before have a digest per section, the rest one per chunk
    SC_LAYER_HEIGHTMAPS = SC_SECTION_LAYERS,
    SC_LAYER_BLOCK_ENTITIES,
    SC_LAYER_TICKS,
    SC_LAYER_ENTITIES,
    SC_LAYER_STRUCTURE_STARTS,
    SC_LAYER_STRUCTURE_REFERENCES, // compared, but no part of the chunk's own digest
    SC_LAYERS,
} sc_layer;

// A bit for each sc_layer.
typedef unsigned sc_layer_set;

extern const char *const sc_layer_names[SC_LAYERS];

// Those that the chunk has. An unlit chunk has no light layers, which is not the same as dark.
sc_layer_set sc_layers_of(const sc_chunk *chunk);

static inline sc_light_kind sc_light_of_layer(sc_layer layer) {
    return layer == SC_LAYER_SKY_LIGHT ? SC_LIGHT_OF_SKY : SC_LIGHT_OF_BLOCKS;
}

// A block entity, an entity, a structure start or a reference to one.
typedef struct {
    const sc_nbt *tag;
    GString *bytes; // its NBT with sorted keys
} sc_layer_item;

typedef struct {
    sc_layer_item *items;
    size_t count, capacity;
    void **owner;
    sc_arena arena;
} sc_layer_items;

int sc_layer_item_compare(const void *first, const void *second, void *context);

// Sorted by their bytes.
sc_layer_items sc_layer_items_of(const sc_chunk *chunk, sc_layer layer);
void sc_layer_items_free(sc_layer_items *items);

// The key that a layer's items leave out, since it differs between equal worlds.
const char *sc_layer_omitted_key(sc_layer layer);

void sc_append_tick_line(GString *out, sc_tick_kind kind, const sc_saved_tick *tick);
