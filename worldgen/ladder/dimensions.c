// The definitions of a world's dimensions, as a save lists them.
#include "sim/data/identifier.h"
#include "worldgen/ladder/generator.h"

static void set_field(cJSON *object, const char *key, cJSON *value) {
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddItemToObject(object, key, value);
}

static void add_preset(cJSON *dimensions, sc_packs *packs, const char *name) {
    sc_doc preset;
    sc_error unread = {0};
    sc_packs_read(packs, "worldgen/world_preset", name, &preset, &unread);
    const cJSON *listed = sc_json_get(preset.root, "dimensions"), *entry;
    cJSON_ArrayForEach (entry, listed) {
        g_autofree char *id = entry->string ? sc_identifier(entry->string) : NULL;
        if (id && cJSON_IsObject(entry))
            set_field(dimensions, id, cJSON_Duplicate(entry, true));
    }
}

static cJSON *fixed_biome_source(const char *biome) {
    g_autofree char *id = sc_identifier(biome);
    cJSON *source = cJSON_CreateObject();
    cJSON_AddStringToObject(source, "type", "minecraft:fixed");
    cJSON_AddStringToObject(source, "biome", id);
    return source;
}

cJSON *sc_generator_dimensions(const sc_generator *generator) {
    cJSON *dimensions = cJSON_CreateObject();
    // A preset may leave out the Nether and the End, which a world has all the same.
    add_preset(dimensions, generator->packs, "normal");
    add_preset(dimensions, generator->packs, generator->preset);
    g_autoptr(GPtrArray) ids = sc_packs_list(generator->packs, "dimension");
    for (guint i = 0; i < ids->len; i++) {
        sc_doc doc;
        sc_error unread = {0};
        if (sc_packs_read(generator->packs, "dimension", ids->pdata[i], &doc, &unread) &&
            cJSON_IsObject(doc.root))
            set_field(dimensions, ids->pdata[i], cJSON_Duplicate(doc.root, true));
    }
    cJSON *own = cJSON_Duplicate(generator->definition, true);
    if (generator->fixed_biome && !generator->is_flat)
        set_field(cJSON_GetObjectItem(own, "generator"), "biome_source",
                  fixed_biome_source(generator->fixed_biome));
    set_field(dimensions, generator->dimension, own);
    return dimensions;
}

static void add_layer(cJSON *list, sc_state state, size_t height) {
    g_autofree char *id = sc_identifier(sc_blocks[sc_state_block[state]].name);
    cJSON *layer = cJSON_CreateObject();
    cJSON_AddStringToObject(layer, "block", id);
    cJSON_AddNumberToObject(layer, "height", (double)height);
    cJSON_AddItemToArray(list, layer);
}

void sc_make_definition_flat(cJSON *definition, const char *biome, const sc_flat_layers *layers) {
    cJSON *generator = cJSON_CreateObject();
    cJSON_AddStringToObject(generator, "type", "minecraft:flat");
    cJSON *settings = cJSON_AddObjectToObject(generator, "settings");
    cJSON_AddStringToObject(settings, "biome", biome);
    cJSON_AddFalseToObject(settings, "features");
    cJSON_AddFalseToObject(settings, "lakes");
    cJSON_AddArrayToObject(settings, "structure_overrides");
    cJSON *list = cJSON_AddArrayToObject(settings, "layers");
    for (size_t first = 0, end = 0; first < layers->count; first = end) {
        while (end < layers->count && layers->items[end] == layers->items[first])
            end++;
        add_layer(list, layers->items[first], end - first);
    }
    // The game's own void has one layer of air.
    if (layers->count == 0)
        add_layer(list, SC_AIR, 1);
    set_field(definition, "generator", generator);
}
