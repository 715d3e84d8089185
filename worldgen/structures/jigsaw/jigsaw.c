// Reading a jigsaw structure, and saving and placing its pieces. assemble.c lays them out.
#include "worldgen/structures/jigsaw/jigsaw.h"

#include "sim/data/dimension.h"
#include "worldgen/features/config.h"
#include "worldgen/structures/piece_context.h"

// Reads two numbers that a pack gives either as one number for both, or as an object with a key for
// each. A key that is absent leaves its value as it is.
static void read_pair(const sc_doc *doc, const cJSON *json, const char *const keys[2],
                      int32_t least, const int32_t most[2], int32_t *const values[2]) {
    for (int i = 0; i < 2; i++)
        if (!cJSON_IsObject(json) || sc_json_get(json, keys[i]))
            *values[i] =
                sc_doc_int(doc, json, cJSON_IsObject(json) ? keys[i] : NULL, least, most[i]);
}

static void read_limits(sc_jigsaw_config *config, const sc_doc *doc, const cJSON *json) {
    const cJSON *reach = sc_doc_field(doc, json, "max_distance_from_center"),
                *padding = sc_json_get(json, "dimension_padding");
    config->max_depth = sc_doc_int(doc, json, "size", 0, 20);
    config->max_vertical = SC_MAX_HEIGHT;
    // Only "vertical" is optional, so this fails if "horizontal" is missing.
    if (cJSON_IsObject(reach))
        sc_doc_field(doc, reach, "horizontal");
    read_pair(doc, reach, (const char *[]){"horizontal", "vertical"}, 1,
              (int32_t[]){128, SC_MAX_HEIGHT},
              (int32_t *[]){&config->max_horizontal, &config->max_vertical});
    if (padding)
        read_pair(doc, padding, (const char *[]){"bottom", "top"}, 0,
                  (int32_t[]){INT32_MAX / 2, INT32_MAX / 2},
                  (int32_t *[]){&config->bottom_padding, &config->top_padding});
}

static const void *read_jigsaw(const sc_structure_reader *reader) {
    const sc_doc *doc = reader->doc;
    const cJSON *json = reader->json;
    sc_jigsaw_config *config = SC_ARENA_NEW(reader->arena, sc_jigsaw_config, 1);
    sc_pools_read(reader);
    config->pools = reader->pools;
    config->aliases = sc_read_aliases(reader);
    config->start_pool =
        sc_templates_intern(reader->templates, sc_doc_text(doc, json, "start_pool"));
    if (!sc_pool_find(reader->pools, config->start_pool))
        sc_doc_fail(doc, sc_json_get(json, "start_pool"), "no pack has the template pool \"%s\"",
                    config->start_pool);
    if (sc_json_get(json, "start_jigsaw_name"))
        config->start_jigsaw =
            sc_templates_intern(reader->templates, sc_doc_text(doc, json, "start_jigsaw_name"));
    config->start_height =
        sc_doc_height_provider(reader->arena, doc, json, "start_height", reader->heights);
    config->heightmap = sc_json_get(json, "project_start_to_heightmap")
                            ? (int)sc_doc_heightmap(doc, json, "project_start_to_heightmap")
                            : -1;
    config->use_expansion_hack = sc_doc_bool(doc, json, "use_expansion_hack");
    config->ignores_water = sc_doc_ignores_water(doc, json, "liquid_settings");
    read_limits(config, doc, json);
    return config;
}

const sc_structure_type sc_jigsaw_type = {"jigsaw", read_jigsaw, .lay_out = sc_assemble_jigsaw};

static sc_nbt *junction_to_nbt(sc_arena *arena, const sc_jigsaw_junction *junction) {
    sc_piece_record record = {arena, sc_nbt_new(arena, SC_NBT_COMPOUND)};
    sc_record_int(&record, "source_x", junction->ground.x);
    sc_record_int(&record, "source_ground_y", junction->ground.y);
    sc_record_int(&record, "source_z", junction->ground.z);
    sc_record_int(&record, "delta_y", junction->delta_y);
    sc_record_text(&record, "dest_proj", junction->leads_to_rigid ? "rigid" : "terrain_matching");
    return record.compound;
}

static void save_piece(const sc_structure_piece *piece, const sc_piece_record *record) {
    const sc_jigsaw_piece *own = piece->data;
    sc_record_int(record, "PosX", own->pose.origin.x);
    sc_record_int(record, "PosY", own->pose.origin.y);
    sc_record_int(record, "PosZ", own->pose.origin.z);
    sc_record_int(record, "ground_level_delta", own->ground_level_delta);
    sc_record_text(record, "rotation", sc_rotation_names[own->pose.turn.quarter_turns]);
    sc_nbt_set(record->compound, "pool_element", sc_nbt_copy(record->arena, own->element->saved));
    if (own->ignores_water)
        sc_record_text(record, "liquid_settings", "ignore_waterlogging");
    sc_nbt *list =
        sc_nbt_set(record->compound, "junctions", sc_nbt_new(record->arena, SC_NBT_LIST));
    for (const sc_jigsaw_junction *junction = own->junctions; junction; junction = junction->next)
        sc_nbt_append(list, junction_to_nbt(record->arena, junction));
}

// Places a pool element. The parts of a list go one over another, until one of them fails.
static bool place_element(const sc_pool_element *element, const sc_jigsaw_piece *piece,
                          sc_piece_context *context) {
    if (element->kind == SC_ELEMENT_FEATURE)
        return sc_place_placed_feature(context->level, element->feature, context->random,
                                       piece->pose.origin);
    for (int32_t i = 0; i < element->part_count; i++)
        if (!place_element(&element->parts[i], piece, context))
            return false;
    if (!element->template)
        return true;
    bool ignores_water = element->water == SC_WATER_AS_STRUCTURE
                             ? piece->ignores_water
                             : element->water == SC_WATER_IGNORED;
    return sc_place_template(
        context->level,
        &(sc_template_placement){.template = sc_template_of(element->template),
                                 .pose = piece->pose,
                                 .clip = context->clip,
                                 .random = context->random,
                                 .reference = sc_piece_context_reference(context),
                                 .processors = {element->processors},
                                 .skips_structure_blocks = element->kind == SC_ELEMENT_SINGLE,
                                 .replaces_jigsaws = true,
                                 .skips_air_last = element->kind == SC_ELEMENT_LEGACY,
                                 .follows_terrain = !element->is_rigid,
                                 .keeps_shapes = true,
                                 .ignores_water = ignores_water});
}

static void place_piece(sc_structure_piece *piece, sc_piece_context *context) {
    const sc_jigsaw_piece *own = piece->data;
    const sc_worldgen_reader *reader = context->level->reader;
    if (reader && reader->fixed_blocks && own->element->template)
        reader->fixed_blocks(reader->context);
    place_element(own->element, own, context);
}

const sc_piece_kind sc_jigsaw_kind = {"jigsaw", sizeof(sc_jigsaw_piece), place_piece, save_piece};
