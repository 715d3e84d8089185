#include "corpus/digests/layers.h"

#include "sim/data/nbt_edit.h"

const char *const sc_layer_names[SC_LAYERS] = {
    "blocks",   "biomes",           "block_light",         "sky_light",
    "layer_1",  "heightmaps",       "block_entities",      "ticks",
    "entities", "structure_starts", "structure_references"};

sc_layer_set sc_layers_of(const sc_chunk *chunk) {
    bool has_terrain = chunk->section_count > 0, has_heightmap = false;
    for (int kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++)
        has_heightmap |= chunk->heightmaps[kind] != NULL;
    const bool has[SC_LAYERS] = {
        [SC_LAYER_BLOCKS] = has_terrain,
        [SC_LAYER_BIOMES] = chunk->biome_names,
        [SC_LAYER_BLOCK_LIGHT] = chunk->light[SC_LIGHT_LAYER_BLOCK],
        [SC_LAYER_SKY_LIGHT] = chunk->light[SC_LIGHT_LAYER_SKY],
        [SC_LAYER_HEIGHTMAPS] = has_heightmap,
        [SC_LAYER_BLOCK_ENTITIES] = has_terrain,
        [SC_LAYER_TICKS] = has_terrain,
        [SC_LAYER_ENTITIES] = chunk->knows_entities,
        [SC_LAYER_STRUCTURE_STARTS] = chunk->knows_structures,
        [SC_LAYER_STRUCTURE_REFERENCES] =
            chunk->knows_structures && chunk->status >= SC_STATUS_STRUCTURE_REFERENCES,
    };
    sc_layer_set layers = 0;
    for (int layer = 0; layer < SC_LAYERS; layer++)
        if (has[layer])
            layers |= 1U << layer;
    return layers;
}

const char *sc_layer_omitted_key(sc_layer layer) {
    switch (layer) {
    case SC_LAYER_ENTITIES: return "UUID";
    case SC_LAYER_BLOCK_ENTITIES: return "keepPacked";
    default: return "references";
    }
}

int sc_layer_item_compare(const void *first, const void *second, void *context) {
    const GString *a = ((const sc_layer_item *)first)->bytes,
                  *b = ((const sc_layer_item *)second)->bytes;
    int order = memcmp(a->str, b->str, MIN(a->len, b->len));
    return order != 0 ? order : SC_COMPARE(a->len, b->len);
}

// The game saves structure references as an array of longs for each structure, with a start's chunk
// x in the low half of a long and its z in the high half. This gives a compound {id, ChunkX,
// ChunkZ} for each, so that they can be compared like any other items.
static const sc_nbt *list_references(sc_arena *arena, const sc_chunk *chunk) {
    sc_nbt *all = sc_nbt_new(arena, SC_NBT_LIST);
    SC_NBT_EACH (keys, sc_nbt_get(chunk->structures, "References", SC_NBT_COMPOUND)) {
        for (uint32_t i = 0; keys->type == SC_NBT_LONG_ARRAY && i < keys->count; i++) {
            int64_t key = sc_nbt_element(keys, i);
            sc_nbt *one = sc_nbt_prepend(all, sc_nbt_new(arena, SC_NBT_COMPOUND));
            sc_nbt_set(one, "id", sc_nbt_new_text(arena, keys->name));
            sc_nbt_set(one, "ChunkX", sc_nbt_new_integer(arena, SC_NBT_INT, (int32_t)key));
            sc_nbt_set(one, "ChunkZ", sc_nbt_new_integer(arena, SC_NBT_INT, key >> 32));
        }
    }
    return all;
}

// Returns the tag whose children are the layer's items, or NULL if the chunk has none.
static const sc_nbt *parent_of_items(sc_arena *arena, const sc_chunk *chunk, sc_layer layer) {
    switch (layer) {
    case SC_LAYER_ENTITIES: return chunk->entities;
    case SC_LAYER_BLOCK_ENTITIES: return chunk->block_entities;
    case SC_LAYER_STRUCTURE_REFERENCES: return list_references(arena, chunk);
    default: return sc_nbt_get(chunk->structures, "starts", SC_NBT_COMPOUND);
    }
}

sc_layer_items sc_layer_items_of(const sc_chunk *chunk, sc_layer layer) {
    sc_layer_items items = {0};
    const sc_nbt *all = parent_of_items(&items.arena, chunk, layer);
    SC_NBT_EACH (tag, all) {
        // A save from 1.18 also lists, as "INVALID", each structure that did not start here.
        if (strcmp(sc_nbt_text(tag, "id", ""), "INVALID") == 0)
            continue;
        GString *bytes = g_string_new("");
        sc_nbt_put_tree(bytes, NULL, tag, sc_layer_omitted_key(layer));
        SC_PUSH_IN(&items.arena, items, (sc_layer_item){tag, bytes});
    }
    SC_SORT(items, sc_layer_item_compare);
    return items;
}

void sc_layer_items_free(sc_layer_items *items) {
    for (size_t i = 0; i < items->count; i++)
        g_string_free(items->items[i].bytes, true);
    sc_arena_free(&items->arena);
}

void sc_append_tick_line(GString *out, sc_tick_kind kind, const sc_saved_tick *tick) {
    sc_put_text(out, kind == SC_BLOCK_TICKS ? "block " : "fluid ");
    if (!strchr(tick->type, ':'))
        sc_put_text(out, "minecraft:");
    sc_put_text(out, tick->type);
    const int32_t numbers[] = {tick->pos.x, tick->pos.y, tick->pos.z, tick->delay_ticks,
                               tick->priority};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sc_put_decimal(g_string_append_c(out, ' '), numbers[i]);
    g_string_append_c(out, '\n');
}
