#include "worldgen/terrain/carvers.h"

#include "sim/data/game/terrain_changes.h"

// simctl's limit on a cave carver's "count".
enum { MAX_CAVE_SYSTEMS = 1024 };

typedef struct {
    const cJSON *json;
    const sc_carver *carver;
} known_carver;

typedef SC_LIST(known_carver) known_carvers;

typedef struct {
    sc_packs *packs;
    sc_arena *arena;
    sc_height_range range;
    known_carvers *known; // Each is read once, so that biomes' lists can be compared by pointer.
} reader;

static void read_canyon(sc_carver *carver, const sc_doc *doc, const cJSON *config) {
    const cJSON *shape = sc_doc_object(doc, config, "shape");
    carver->canyon.pitch = sc_doc_float_provider(doc, config, "vertical_rotation");
    carver->canyon.length = sc_doc_float_provider(doc, shape, "distance_factor");
    carver->canyon.thickness = sc_doc_float_provider(doc, shape, "thickness");
    carver->canyon.width = sc_doc_float_provider(doc, shape, "horizontal_radius_factor");
    carver->canyon.width_smoothness = sc_doc_int(doc, shape, "width_smoothness", 1, INT32_MAX);
    carver->canyon.height_at_ends = sc_doc_float(doc, shape, "vertical_radius_default_factor");
    carver->canyon.height_added_in_middle =
        sc_doc_float(doc, shape, "vertical_radius_center_factor");
    if (MAX(carver->canyon.length.min, carver->canyon.length.max) > 100)
        sc_doc_fail(doc, shape, "distance_factor is above the limit of 100");
}

static void read_cave_shape(sc_carver *carver, const sc_doc *doc, const cJSON *config) {
    carver->cave.width = sc_doc_float_provider(doc, config, "horizontal_radius_multiplier");
    carver->cave.height = sc_doc_float_provider(doc, config, "vertical_radius_multiplier");
    carver->cave.floor = sc_doc_float_provider(doc, config, "floor_level");
}

// The older format leaves to the type of carver what the newer has as fields.
static void set_older_cave_defaults(sc_carver *carver) {
    bool is_nether = carver->kind == SC_NETHER_CAVE;
    float girth = is_nether ? 2 : 1;
    carver->cave.count = (sc_int_provider){.kind = SC_INT_VERY_BIASED, .max = is_nether ? 9 : 14};
    carver->cave.thickness =
        (sc_float_provider){.kind = SC_FLOAT_TRAPEZOID, .max = 3 * girth, .plateau = girth};
    carver->cave.trunk_y_scale.min = is_nether ? 5 : 1;
    carver->cave.is_sometimes_thicker = !is_nether;
}

static void read_older_fields(const reader *in, sc_carver *carver, const sc_doc *doc,
                              const cJSON *config) {
    carver->y_scale = sc_doc_float_provider(doc, config, "yScale");
    // The Nether's carver ignores "lava_level".
    carver->lava_y = carver->kind == SC_NETHER_CAVE
                         ? in->range.min_y + 31
                         : sc_doc_vertical_anchor(doc, config, "lava_level", in->range);
    carver->replaceable =
        sc_doc_block_set(in->packs, doc, sc_doc_field(doc, config, "replaceable"));
    if (sc_doc_flag(doc, sc_json_get(config, "debug_settings"), "debug_mode"))
        sc_doc_unsupported(doc, config, "a carver's debug mode is not supported");
    set_older_cave_defaults(carver);
}

static void read_newer_fields(const reader *in, sc_carver *carver, const sc_doc *doc,
                              const cJSON *json) {
    // The built-in pack does not have the tag.
    sc_block_set spared = {0};
    if (sc_packs_has(in->packs, "tags/block", "uncarvable"))
        spared = sc_block_tag(in->packs, "uncarvable", doc->error);
    for (size_t i = 0; i < G_N_ELEMENTS(spared.bits); i++)
        carver->replaceable.bits[i] = ~spared.bits[i];
    if (carver->kind == SC_CANYON) {
        carver->y_scale = sc_doc_float_provider(doc, sc_doc_object(doc, json, "shape"), "y_scale");
        return;
    }
    carver->y_scale = sc_doc_float_provider(doc, json, "room_vertical_radius_multiplier");
    carver->cave.count = sc_doc_int_provider(in->arena, doc, json, "count", 0, MAX_CAVE_SYSTEMS);
    carver->cave.thickness = sc_doc_float_provider(doc, json, "thickness");
    if (carver->cave.thickness.min < 0)
        sc_doc_fail(doc, sc_json_get(json, "thickness"), "a thickness cannot be below 0");
    carver->cave.trunk_y_scale.min = 1;
    if (sc_json_get(json, "start_vertical_radius_multiplier"))
        carver->cave.trunk_y_scale =
            sc_doc_float_provider(doc, json, "start_vertical_radius_multiplier");
    carver->cave.is_sometimes_thicker = sc_doc_flag(doc, json, "weird_thickness_bias");
}

static const sc_carver *read_carver(const reader *in, const sc_doc *from, const cJSON *field) {
    static const char *const kinds[] = {"cave", "canyon", "nether_cave"};
    sc_doc doc;
    const cJSON *json =
        sc_packs_resolve(in->packs, "worldgen/configured_carver", from, field, &doc);
    for (size_t i = 0; i < in->known->count; i++)
        if (in->known->items[i].json == json)
            return in->known->items[i].carver;
    sc_carver *carver = SC_ARENA_NEW(in->arena, sc_carver, 1);
    SC_PUSH(*in->known, (known_carver){json, carver});
    bool is_newer = sc_doc_has_change(&doc, SC_CARVERS_WITHOUT_CONFIG);
    carver->kind = sc_doc_choice(&doc, json, "type", "carver", kinds,
                                 is_newer ? SC_NETHER_CAVE : G_N_ELEMENTS(kinds));
    const cJSON *config = is_newer ? json : sc_doc_object(&doc, json, "config");
    carver->probability = sc_doc_float(&doc, config, "probability");
    carver->y = sc_doc_height_provider(in->arena, &doc, config, "y", in->range);
    if (is_newer)
        read_newer_fields(in, carver, &doc, config);
    else
        read_older_fields(in, carver, &doc, config);
    if (carver->kind == SC_CANYON)
        read_canyon(carver, &doc, config);
    else
        read_cave_shape(carver, &doc, config);
    return carver;
}

// Reads one carver, a list of them, or a tag.
static sc_carver_list read_list(const reader *in, const sc_doc *doc, const cJSON *field) {
    g_autoptr(cJSON) expanded = NULL;
    if (cJSON_IsString(field) && field->valuestring[0] == '#') {
        g_autoptr(GPtrArray) ids =
            sc_doc_id_set(in->packs, "worldgen/configured_carver", doc, field);
        field = expanded =
            ids->len ? cJSON_CreateStringArray((const char *const *)ids->pdata, (int)ids->len)
                     : cJSON_CreateArray();
    }
    sc_carver_list list = {.count = cJSON_IsArray(field) ? (size_t)cJSON_GetArraySize(field) : 1};
    list.items = sc_arena_alloc(in->arena, list.count * sizeof(void *));
    for (size_t i = 0; i < list.count; i++)
        list.items[i] =
            read_carver(in, doc, cJSON_IsArray(field) ? cJSON_GetArrayItem(field, (int)i) : field);
    return list;
}

sc_carvers sc_carvers_read(sc_packs *packs, sc_arena *arena, const sc_biome_source *biomes,
                           sc_height_range range) {
    SC_AUTO known_carvers known = {0};
    reader in = {packs, arena, range, &known};
    sc_carvers carvers = {SC_ARENA_NEW(arena, sc_carver_list, biomes->biomes.count), true,
                          .only_mark = sc_game_has(sc_packs_game(packs), SC_CARVERS_ONLY_MARK)};
    for (size_t i = 0; i < biomes->biomes.count; i++) {
        const sc_doc *doc = &biomes->biomes.items[i].doc;
        sc_carver_list list = read_list(&in, doc, sc_doc_field(doc, doc->root, "carvers"));
        carvers.by_biome[i] = list;
        carvers.same_everywhere &=
            list.count == carvers.by_biome[0].count &&
            memcmp(list.items, carvers.by_biome[0].items, list.count * sizeof(void *)) == 0;
    }
    // In the newer format all carvers have the same blocks.
    for (size_t i = 0; i < known.count; i++)
        for (size_t word = 0; word < G_N_ELEMENTS(carvers.carvable.bits); word++)
            carvers.carvable.bits[word] |= known.items[i].carver->replaceable.bits[word];
    return carvers;
}
