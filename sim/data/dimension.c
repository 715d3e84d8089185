#include "sim/data/dimension.h"

#include "sim/data/game/tick_changes.h"
#include "sim/data/identifier.h"

void sc_doc_height_range(const sc_doc *doc, const cJSON *object, int32_t *min_y, int32_t *height) {
    *min_y = sc_doc_int(doc, object, "min_y", SC_LOWEST_Y, SC_HIGHEST_Y);
    *height = sc_doc_int(doc, object, "height", 16, SC_HIGHEST_Y + 1 - *min_y);
    if (*min_y % 16 != 0 || *height % 16 != 0)
        sc_doc_fail(doc, object, "min_y and height must be multiples of 16");
}

const cJSON *sc_find_attribute(const cJSON *owner, const char *name) {
    const cJSON *attributes = sc_json_get(owner, "attributes"), *entry;
    cJSON_ArrayForEach (entry, attributes) {
        if (entry->string && sc_names_vanilla(entry->string, name))
            return entry;
    }
    return NULL;
}

static bool read_flag_attribute(const sc_doc *doc, const cJSON *type, const char *name) {
    return sc_find_attribute(type, name) && sc_doc_bool(doc, sc_find_attribute(type, name), NULL);
}

sc_day_timelines sc_doc_day_timelines(sc_packs *packs, const sc_doc *from, const cJSON *field) {
    sc_doc doc;
    const cJSON *listed =
        sc_json_get(sc_packs_resolve(packs, "dimension_type", from, field, &doc), "timelines");
    return (sc_day_timelines){
        sc_doc_timeline_track(packs, &doc, listed, "gameplay/sky_light_level"),
        sc_doc_timeline_track(packs, &doc, listed, "visual/sun_angle"),
        sc_doc_timeline_track(packs, &doc, listed, "gameplay/surface_slime_spawn_chance"),
        sc_doc_timeline_track(packs, &doc, listed, "gameplay/turtle_egg_hatch_chance"),
        sc_doc_timeline_track(packs, &doc, listed, "gameplay/eyeblossom_open"),
        sc_doc_timeline_track(packs, &doc, listed, "gameplay/monsters_burn"),
        sc_doc_timeline_track(packs, &doc, listed, "gameplay/creaking_active"),
        sc_doc_timeline_track(packs, &doc, listed, "gameplay/bees_stay_in_hive")};
}

static int32_t read_optional_int(const sc_doc *doc, const cJSON *object, const char *key,
                                 int32_t max, int32_t absent) {
    return sc_json_get(object, key) ? sc_doc_int(doc, object, key, 0, max) : absent;
}

static void read_spawning(const sc_doc *doc, const cJSON *json, sc_dimension_type *type) {
    const cJSON *light = sc_json_get(json, "monster_spawn_light_level"),
                *ambient = sc_json_get(json, "ambient_light");
    if (sc_find_attribute(json, "gameplay/natural_mob_spawns") ||
        sc_find_attribute(json, "gameplay/creature_world_gen_spawn_probability"))
        sc_doc_unsupported(doc, json, "spawn settings for a whole dimension are not supported");
    type->ambient_light = ambient ? sc_doc_float(doc, ambient, NULL) : 0;
    type->portals_spawn_piglins =
        read_flag_attribute(doc, json, "gameplay/nether_portal_spawns_piglin");
    type->piglins_zombify = !cJSON_IsFalse(sc_find_attribute(json, "gameplay/piglins_zombify"));
    type->snow_golems_melt = read_flag_attribute(doc, json, "gameplay/snow_golem_melts");
    type->monster_block_light =
        read_optional_int(doc, json, "monster_spawn_block_light_limit", 15, 0);
    // The light level is an int provider: a number, a constant with a "value", or a uniform range.
    if (sc_json_get(light, "type") &&
        !sc_names_vanilla(sc_doc_text(doc, light, "type"), "uniform")) {
        if (!sc_json_get(light, "value"))
            sc_doc_unsupported(doc, light,
                               "a light level that is not constant or uniform is not supported");
        light = sc_json_get(light, "value");
    }
    bool is_fixed = cJSON_IsNumber(light);
    type->monster_light_max = is_fixed ? sc_doc_int(doc, light, NULL, 0, 15)
                                       : read_optional_int(doc, light, "max_inclusive", 15, 7);
    type->monster_light_min =
        is_fixed ? type->monster_light_max
                 : read_optional_int(doc, light, "min_inclusive", type->monster_light_max, 0);
}

static void read_bed_rules(const sc_doc *doc, const cJSON *json, sc_dimension_type *type) {
    const char *key = sc_doc_has_change(doc, SC_BED_RULES_DESTROY) ? "destroy_on_use" : "explodes";
    const cJSON *straw = sc_find_attribute(json, "gameplay/straw_bed_rule");
    type->beds_explode = sc_doc_flag(doc, sc_find_attribute(json, "gameplay/bed_rule"), key);
    // A format without straw beds, such as the built-in pack's, gives them the rule of the others.
    type->straw_beds_break = sc_doc_has_change(doc, SC_BED_RULES_DESTROY)
                                 ? sc_doc_flag(doc, straw, key)
                                 : type->beds_explode;
}

sc_dimension_type sc_doc_dimension_type(sc_packs *packs, const sc_doc *from, const cJSON *field) {
    sc_doc doc;
    const cJSON *json = sc_packs_resolve(packs, "dimension_type", from, field, &doc);
    sc_dimension_type type = {0};
    sc_doc_height_range(&doc, json, &type.min_y, &type.height);
    type.has_sky_light = sc_doc_bool(&doc, json, "has_skylight");
    type.fast_lava = read_flag_attribute(&doc, json, "gameplay/fast_lava");
    type.water_evaporates = read_flag_attribute(&doc, json, "gameplay/water_evaporates");
    type.has_ceiling = sc_doc_flag(&doc, json, "has_ceiling");
    type.is_the_end =
        sc_doc_has_change(&doc, SC_DRAGON_FIGHT_IS_A_FIELD)
            ? sc_doc_flag(&doc, json, "has_ender_dragon_fight")
            : cJSON_IsString(field) && sc_names_vanilla(field->valuestring, "the_end");
    read_bed_rules(&doc, json, &type);
    type.anchors_work = read_flag_attribute(&doc, json, "gameplay/respawn_anchor_works");
    const cJSON *sky = sc_find_attribute(json, "gameplay/sky_light_level"),
                *infiniburn = sc_json_get(json, "infiniburn");
    type.sky_light_level = sky ? sc_doc_float(&doc, sky, NULL) : 15;
    const cJSON *scale = sc_json_get(json, "coordinate_scale");
    // The limits are those that the game puts on coordinate_scale.
    type.scale = scale ? sc_clamp(sc_doc_number(&doc, scale, NULL), 1e-5, 3e7) : 1;
    type.logical_height =
        read_optional_int(&doc, json, "logical_height", SC_MAX_HEIGHT, type.height);
    type.logical_height = MIN(type.logical_height, type.height);
    read_spawning(&doc, json, &type);
    if (infiniburn)
        type.infiniburn = sc_doc_block_set(packs, &doc, infiniburn);
    return type;
}
