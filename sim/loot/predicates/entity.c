// The predicates of entities and of damage sources. Each field of an entity's predicate is a test
// of its own. 26.2 made those fields ids and renamed a few, and both spellings are read.
//
// Unverified: the game's answers were compared for some tests of mobs and items, but for none of
// players or of damage.
#include "sim/data/identifier.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/living/equipment.h"
#include "sim/level/player_state.h"
#include "sim/loot/holders.h"
#include "sim/loot/predicates/predicates.h"
#include "sim/loot/slots.h"

enum { TICKS_PER_SECOND = 20 };

typedef bool entity_test(const sc_loot_context *context, const cJSON *test, sc_entity *entity);

static bool type_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    return sc_set_has(context, "entity_type", test, sc_entity_types[entity->type].name);
}

static bool vector_matches(const sc_loot_context *context, const cJSON *test, sc_vec vector,
                           const char *horizontal, const char *whole) {
    return sc_bounds_match(context, test, "x", vector.x) &&
           sc_bounds_match(context, test, "y", vector.y) &&
           sc_bounds_match(context, test, "z", vector.z) &&
           sc_squared_bounds_match(context, test, horizontal, sc_vec_horizontal_squared(vector)) &&
           sc_squared_bounds_match(context, test, whole, sc_vec_length_squared(vector));
}

// The game rounds each part of the distance to a float.
static bool distance_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    sc_vec apart = sc_vec_subtract(context->at->origin, entity->pos);
    for (int axis = 0; axis < 3; axis++)
        apart.at[axis] = fabsf((float)apart.at[axis]);
    return sc_has_only(context, test, "x y z horizontal absolute") &&
           vector_matches(context, test, apart, "horizontal", "absolute");
}

// Speeds are in blocks per second. A player's is that of its last move.
static bool movement_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    sc_vec speed = sc_vec_scale(sc_known_movement(entity), TICKS_PER_SECOND);
    return sc_has_only(context, test,
                       "x y z speed horizontal_speed vertical_speed fall_distance") &&
           vector_matches(context, test, speed, "horizontal_speed", "speed") &&
           sc_bounds_match(context, test, "vertical_speed", fabs(speed.y)) &&
           sc_bounds_match(context, test, "fall_distance", entity->fall_distance);
}

static bool location_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    return sc_location_matches(context, test, entity->pos);
}

static bool ground_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity,
                           float depth) {
    sc_pos ground = entity->level->rules.ground_of(entity->level, entity, depth);
    return sc_location_matches(context, test, sc_centre_of(ground));
}

static bool stepping_on(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    return entity->is_on_ground && ground_matches(context, test, entity, 1e-5F);
}

static bool movement_affected_by(const sc_loot_context *context, const cJSON *test,
                                 sc_entity *entity) {
    return ground_matches(context, test, entity,
                          entity->kind == SC_KIND_ITEM ? 0.999999F : 0.500001F);
}

bool sc_effect_matches(const sc_loot_context *context, const cJSON *predicate,
                       const sc_effect *effect) {
    return sc_has_only(context, predicate, "amplifier duration ambient visible") && effect &&
           sc_bounds_match(context, predicate, "amplifier", effect->amplifier) &&
           sc_bounds_match(context, predicate, "duration", effect->ticks) &&
           sc_flag_matches(context, predicate, "ambient", effect->is_ambient) &&
           sc_flag_matches(context, predicate, "visible", !effect->hides_particles);
}

static bool effects_match(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    const cJSON *all = sc_doc_object(&context->doc, test, NULL), *each;
    cJSON_ArrayForEach (each, all) {
        int type = sc_effect_find(each->string);
        if (type < 0)
            return sc_doc_fail(&context->doc, each, "unknown effect");
        if (!sc_effect_matches(context, each, sc_effect_of(entity, (sc_effect_type)type)))
            return false;
    }
    return entity->living != NULL;
}

static bool flags_match(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    const sc_mover *mover = entity->player ? &entity->player->mover : &(sc_mover){0};
    bool is_burning = entity->fire_ticks > 0 && !sc_entity_types[entity->type].is_fireproof;
    bool is_in_water = entity->fluid_depth[SC_WATER] > 0 || mover->is_in_water;
    const sc_living *living = entity->living ? entity->living : &(sc_living){0};
    bool is_gliding = mover->is_gliding || living->is_gliding;
    bool is_flying = is_gliding || mover->is_flying;
    return sc_has_only(context, test,
                       "is_on_ground is_on_fire is_sneaking is_sprinting is_swimming is_flying "
                       "is_baby is_in_water is_fall_flying") &&
           sc_flag_matches(context, test, "is_on_ground", entity->is_on_ground) &&
           sc_flag_matches(context, test, "is_on_fire", is_burning) &&
           sc_flag_matches(context, test, "is_sneaking", sc_is_sneaking(entity)) &&
           sc_flag_matches(context, test, "is_sprinting",
                           mover->is_sprinting || living->is_sprinting) &&
           sc_flag_matches(context, test, "is_swimming",
                           mover->is_swimming || living->is_swimming) &&
           sc_flag_matches(context, test, "is_flying", is_flying) &&
           sc_flag_matches(context, test, "is_in_water", is_in_water) &&
           (!entity->living || (sc_flag_matches(context, test, "is_fall_flying", is_gliding) &&
                                sc_flag_matches(context, test, "is_baby", sc_is_baby(entity))));
}

static bool equipment_matches(const sc_loot_context *context, const cJSON *test,
                              sc_entity *entity) {
    if (!sc_has_only(context, test, "mainhand offhand feet legs chest head body") ||
        !entity->living)
        return false;
    for (sc_equipment_slot slot = 0; slot < SC_EQUIPMENT_SLOTS; slot++)
        if (!sc_item_matches(context, sc_json_get(test, sc_slot_names[slot]),
                             *sc_equipment(entity, slot)))
            return false;
    return true;
}

// Each range of slots must have one that passes its test.
static bool slots_match(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    const cJSON *all = sc_doc_object(&context->doc, test, NULL), *each;
    cJSON_ArrayForEach (each, all) {
        SC_AUTO sc_stacks stacks = {0};
        sc_list_entity_slots(context, each, each->string, entity, &stacks);
        size_t i = 0;
        while (i < stacks.count && !sc_item_matches(context, each, stacks.items[i]))
            i++;
        if (i == stacks.count)
            return false;
    }
    return true;
}

static bool nbt_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    sc_nbt *saved = sc_loot_entity_nbt(context, entity);
    sc_stack held = entity->player ? *sc_equipment(entity, SC_MAINHAND) : (sc_stack){0};
    if (saved && held.count)
        sc_nbt_set(saved, "SelectedItem", sc_stack_to_nbt(context->pool, held, context->arena));
    return saved && sc_nbt_contains(saved, sc_loot_read_nbt(context, test));
}

static int count_tags(const sc_entity *entity, const cJSON *tags) {
    int count = 0;
    for (const cJSON *tag = tags ? tags->child : NULL; tag; tag = tag->next)
        count += cJSON_IsString(tag) && sc_has_tag(entity, tag->valuestring);
    return count;
}

static bool tags_match(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    const cJSON *any = sc_json_get(test, "any_of"), *all = sc_json_get(test, "all_of");
    return sc_has_only(context, test, "any_of all_of none_of") &&
           (!any || count_tags(entity, any) > 0) &&
           count_tags(entity, all) == cJSON_GetArraySize(all) &&
           count_tags(entity, sc_json_get(test, "none_of")) == 0;
}

static bool vehicle_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    return sc_entity_matches(context, test, sc_vehicle_of(entity));
}

static bool passenger_matches(const sc_loot_context *context, const cJSON *test,
                              sc_entity *entity) {
    for (size_t i = 0; i < entity->passengers.count; i++)
        if (sc_entity_matches(context, test, sc_passenger_of(entity, i)))
            return true;
    return false;
}

// Only AI gives a mob a target, and only the team command, which simctl lacks, gives it a team.
static bool never_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    return false;
}

static bool tick_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    return entity->ticks % sc_doc_int(&context->doc, test, NULL, 1, INT32_MAX) == 0;
}

static bool components_equal(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    return sc_components_equal(context, test,
                               (sc_component_holder){.all = sc_entity_components(context, entity)});
}

static bool components_match(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    return sc_components_match(context, test,
                               (sc_component_holder){.all = sc_entity_components(context, entity)});
}

static bool sort_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    const char *slash = strchr(test->string, '/');
    return sc_entity_sort_matches(
        context, slash ? slash + 1 : sc_doc_text(&context->doc, test, "type"), test, entity);
}

static bool field_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    static const struct {
        const char *name;
        entity_test *matches;
    } tests[] = {{"type", type_matches},
                 {"entity_type", type_matches},
                 {"flags", flags_match},
                 {"distance", distance_matches},
                 {"movement", movement_matches},
                 {"location", location_matches},
                 {"stepping_on", stepping_on},
                 {"movement_affected_by", movement_affected_by},
                 {"effects", effects_match},
                 {"equipment", equipment_matches},
                 {"slots", slots_match},
                 {"nbt", nbt_matches},
                 {"entity_tags", tags_match},
                 {"vehicle", vehicle_matches},
                 {"passenger", passenger_matches},
                 {"targeted_entity", never_matches},
                 {"team", never_matches},
                 {"periodic_tick", tick_matches},
                 {"components", components_equal},
                 {"predicates", components_match},
                 {"type_specific", sort_matches},
                 {"type_specific/cube_mob", sort_matches},
                 {"type_specific/fishing_hook", sort_matches},
                 {"type_specific/lightning", sort_matches},
                 {"type_specific/player", sort_matches},
                 {"type_specific/raider", sort_matches},
                 {"type_specific/sheep", sort_matches}};
    const char *name = sc_short_name(test->string);
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        if (g_str_equal(name, tests[i].name))
            return tests[i].matches(context, test, entity);
    return sc_doc_unsupported(&context->doc, test, "this test is not supported");
}

bool sc_entity_matches(const sc_loot_context *context, const cJSON *predicate, sc_entity *entity) {
    if (!predicate || !entity)
        return !predicate;
    const cJSON *all = sc_doc_object(&context->doc, predicate, NULL), *test;
    cJSON_ArrayForEach (test, all) {
        if (!sc_loot_spend(context, test, 1) || !field_matches(context, test, entity))
            return false;
    }
    return true;
}

// The "id" of a damage type's test names a tag, and from 26.3 any set.
bool sc_damage_source_matches(const sc_loot_context *context, const cJSON *predicate,
                              sc_damage_source source) {
    const cJSON *tags = sc_json_get(predicate, "tags"), *tag;
    cJSON_ArrayForEach (tag, tags) {
        const cJSON *id = sc_doc_field(&context->doc, tag, "id");
        bool has = sc_loot_is_by_reference(context)
                       ? sc_set_has(context, "damage_type", id, source.type)
                       : sc_is_in_tag(context->packs, "damage_type", source.type,
                                      sc_doc_text(&context->doc, id, NULL), context->doc.error);
        if (has != sc_doc_bool(&context->doc, tag, "expected"))
            return false;
    }
    return sc_has_only(context, predicate, "tags direct_entity source_entity is_direct") &&
           sc_entity_matches(context, sc_json_get(predicate, "direct_entity"), source.direct) &&
           sc_entity_matches(context, sc_json_get(predicate, "source_entity"), source.attacker) &&
           sc_flag_matches(context, predicate, "is_direct", source.direct == source.attacker);
}
