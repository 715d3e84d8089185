// The layers of a chunk: the kinds of content that are hashed and compared separately, so that a
// diff can say which one changed. docs/digests.md defines the bytes of each.
#pragma once

#include "sim/world/chunk.h"

// A layer. Their order is part of the definition of a chunk's digest.
typedef enum {
    SC_LAYER_BLOCKS,
    SC_LAYER_BIOMES,
    SC_LAYER_BLOCK_LIGHT,
    SC_LAYER_SKY_LIGHT,
    SC_LAYER_BEDROCK_1, // Bedrock's second layer of blocks, which holds water. Java has none.
    SC_SECTION_LAYERS,  // The layers above have a digest per section, and the rest one per chunk.
    SC_LAYER_HEIGHTMAPS = SC_SECTION_LAYERS,
    SC_LAYER_BLOCK_ENTITIES,
    SC_LAYER_TICKS,
    SC_LAYER_ENTITIES,
    SC_LAYER_STRUCTURE_STARTS,
    SC_LAYER_STRUCTURE_REFERENCES, // Compared, but left out of the chunk's own digest.
    SC_LAYERS,
} sc_layer;

// A set of layers, in which bit N stands for layer N.
typedef unsigned sc_layer_set;

// The layers that a chunk has in Bedrock's form.
enum { SC_BEDROCK_LAYERS = 1 << SC_LAYER_BLOCKS | 1 << SC_LAYER_BIOMES | 1 << SC_LAYER_BEDROCK_1 };

// The names of the layers, as in digest files and for --layers.
extern const char *const sc_layer_names[SC_LAYERS];

// Returns the layers that a chunk has. An unlit chunk has no light layers, which is not the same as
// being dark.
sc_layer_set sc_layers_of(const sc_chunk *chunk);

// Returns the kind of light that one of the two light layers holds.
static inline sc_light_kind sc_light_of_layer(sc_layer layer) {
    return layer == SC_LAYER_SKY_LIGHT ? SC_LIGHT_LAYER_SKY : SC_LIGHT_LAYER_BLOCK;
}

// One item of a layer that is a list of NBT: a block entity, an entity, a structure start or a
// reference to a start.
typedef struct {
    const sc_nbt *tag;
    GString *bytes; // Its canonical NBT: with sorted keys, and without the omitted key.
} sc_layer_item;

// A list of items. The first four members are those of an SC_LIST, and the arena owns that list.
typedef struct {
    sc_layer_item *items;
    size_t count, capacity;
    void **owner;
    sc_arena arena;
} sc_layer_items;

// Orders two sc_layer_item values by their canonical NBT.
int sc_layer_item_compare(const void *first, const void *second, void *context);

// Returns the items of one of the four NBT layers, sorted by sc_layer_item_compare, so that the
// order in which they were saved does not matter. The chunk must outlast them.
sc_layer_items sc_layer_items_of(const sc_chunk *chunk, sc_layer layer);

// Frees what sc_layer_items_of returned.
void sc_layer_items_free(sc_layer_items *items);

// Returns the NBT key that is left out of a layer's items at every depth, because its value differs
// between worlds that are otherwise equal.
const char *sc_layer_omitted_key(sc_layer layer);

// Appends a scheduled tick as the ticks layer has it: "block|fluid NAME X Y Z DELAY PRIORITY" and a
// newline.
void sc_append_tick_line(GString *out, sc_tick_kind kind, const sc_saved_tick *tick);
