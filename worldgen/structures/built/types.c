#include "worldgen/structures/built/types.h"

const sc_structure_type *const sc_built_structure_types[] = {
    &sc_buried_treasure, &sc_desert_pyramid, &sc_fortress,  &sc_jungle_temple,    &sc_mineshaft,
    &sc_ocean_monument,  &sc_stronghold,     &sc_swamp_hut, &sc_woodland_mansion, NULL};

sc_biome_set sc_read_biome_tag(const sc_structure_reader *reader, const char *tag) {
    g_autoptr(cJSON) field = cJSON_CreateString(tag);
    sc_doc doc = SC_DOC(reader->doc->file, field, reader->doc->error);
    return sc_doc_biome_set(reader->biomes, reader->packs, &doc, field);
}
