// The loot conditions, which the packs also keep on their own as predicates.
//
// Unverified: the game's rolls check random_chance. The rest have this project's tests alone.
#include "sim/data/identifier.h"
#include "sim/level/sky.h"
#include "sim/loot/enchantments/enchantments.h"
#include "sim/loot/enchantments/values.h"
#include "sim/loot/environment.h"
#include "sim/loot/predicates/predicates.h"

typedef bool condition_test(const sc_loot_context *context, const cJSON *condition);

static const cJSON *required(const sc_loot_context *context, const cJSON *condition,
                             const char *key) {
    return sc_doc_field(&context->doc, condition, key);
}

static double evaluate(const sc_loot_context *context, const cJSON *number, bool is_int) {
    return is_int ? (double)sc_number_provider_any_int(context, number)
                  : sc_number_provider_float(context, number);
}

// The test is one number, or a range whose ends may be left out. Each is a number provider, and the
// upper end is not evaluated for a value that is below the lower.
static bool is_in_range(const sc_loot_context *context, const cJSON *test, double value,
                        bool is_int) {
    if (!cJSON_IsObject(test) || sc_json_get(test, "type"))
        return value == evaluate(context, test, is_int);
    const cJSON *low = sc_json_get(test, "min"), *high = sc_json_get(test, "max");
    return (!low || value >= evaluate(context, low, is_int)) &&
           (!high || value <= evaluate(context, high, is_int));
}

static bool check_value(const sc_loot_context *context, const cJSON *condition, const char *key,
                        bool is_int) {
    double value = evaluate(context, required(context, condition, "value"), is_int);
    return is_in_range(context, required(context, condition, key), value, is_int);
}

static bool value_check(const sc_loot_context *context, const cJSON *condition) {
    return check_value(context, condition, "range", true);
}

static bool int_value_check(const sc_loot_context *context, const cJSON *condition) {
    return check_value(context, condition, "test", true);
}

static bool float_value_check(const sc_loot_context *context, const cJSON *condition) {
    return check_value(context, condition, "test", false);
}

static condition_test condition_holds;

static bool gives(const sc_loot_context *context, const cJSON *condition, void *result) {
    return condition_holds(context, condition) == *(bool *)result;
}

// Stops at the first condition that gives another result, so the later ones make no draws.
static bool all_give(const sc_loot_context *context, const cJSON *conditions, bool result) {
    return sc_loot_each(context, "predicate", conditions, gives, &result);
}

static bool any_of(const sc_loot_context *context, const cJSON *condition) {
    return !all_give(context, required(context, condition, "terms"), false);
}

static bool all_of(const sc_loot_context *context, const cJSON *condition) {
    return sc_loot_all_hold(context, required(context, condition, "terms"));
}

static bool inverted(const sc_loot_context *context, const cJSON *condition) {
    return !sc_loot_all_hold(context, required(context, condition, "term"));
}

static bool reference(const sc_loot_context *context, const cJSON *condition) {
    sc_loot_context inner;
    const cJSON *named =
        sc_loot_resolve(context, "predicate", required(context, condition, "name"), &inner);
    return sc_loot_all_hold(&inner, named);
}

static bool survives_explosion(const sc_loot_context *context, const cJSON *condition) {
    return sc_loot_survives_explosion(context);
}

static bool random_chance(const sc_loot_context *context, const cJSON *condition) {
    float chance = sc_number_provider_float(context, required(context, condition, "chance"));
    return sc_random_float(context->random) < chance;
}

static bool enchanted_chance(const sc_loot_context *context, const cJSON *condition) {
    const sc_doc *doc = &context->doc;
    int32_t level = sc_equipped_level(context->at->damage ? context->at->damage->attacker : NULL,
                                      sc_doc_text(doc, condition, "enchantment"));
    float chance = level > 0 ? sc_level_based_value(doc, condition, "enchanted_chance", level)
                             : sc_doc_float(doc, condition, "unenchanted_chance");
    return sc_random_float(context->random) < chance;
}

// The enchantment's level picks a chance from the list; a level past its end takes the last.
static bool table_bonus(const sc_loot_context *context, const cJSON *condition) {
    const cJSON *chances = sc_doc_array(&context->doc, condition, "chances");
    int32_t level = sc_enchantment_level(context->level, sc_loot_tool(context),
                                         sc_doc_text(&context->doc, condition, "enchantment"));
    const cJSON *chance = cJSON_GetArrayItem(chances, MIN(level, cJSON_GetArraySize(chances) - 1));
    return sc_random_float(context->random) < sc_doc_float(&context->doc, chance, NULL);
}

static bool block_state_property(const sc_loot_context *context, const cJSON *condition) {
    const sc_state *state = context->at->state;
    return state &&
           sc_set_has(context, "block", required(context, condition, "block"),
                      sc_state_info(*state)->name) &&
           sc_properties_match(context, sc_json_get(condition, "properties"), *state);
}

static bool match_block(const sc_loot_context *context, const cJSON *condition) {
    return context->at->state &&
           sc_block_matches(context, condition, *context->at->state, context->at->block_entity);
}

static bool match_tool(const sc_loot_context *context, const cJSON *condition) {
    return context->at->tool &&
           sc_item_matches(context, sc_json_get(condition, "predicate"), *context->at->tool);
}

static bool location_check(const sc_loot_context *context, const cJSON *condition) {
    static const char *const keys[] = {"offsetX", "offsetY", "offsetZ"};
    sc_vec pos = context->at->origin;
    for (int axis = 0; axis < 3; axis++)
        pos.at[axis] += sc_loot_int_or(context, condition, keys[axis], 0);
    return sc_location_matches(context, sc_json_get(condition, "predicate"), pos);
}

static bool entity_properties(const sc_loot_context *context, const cJSON *condition) {
    const cJSON *predicate = sc_json_get(condition, "predicate");
    sc_entity *entity = sc_loot_entity(context, condition, "entity");
    if (entity || !context->at->has_unseen_player ||
        !sc_names_vanilla(sc_doc_text(&context->doc, condition, "entity"), "this"))
        return sc_entity_matches(context, predicate, entity);
    return !predicate || !predicate->child ||
           sc_doc_unsupported(&context->doc, predicate,
                              "a test of a player who is not in the world is not supported");
}

static bool entity_scores(const sc_loot_context *context, const cJSON *condition) {
    const sc_entity *entity = sc_loot_entity(context, condition, "entity");
    const cJSON *ranges = sc_doc_object(&context->doc, condition, "scores"), *range;
    cJSON_ArrayForEach (range, ranges) {
        const sc_nbt *score = sc_loot_score(context, range->string, entity, NULL);
        if (!score || !is_in_range(context, range, (double)score->integer, true))
            return false;
    }
    return entity != NULL;
}

static bool killed_by_player(const sc_loot_context *context, const cJSON *condition) {
    return context->at->last_player != NULL;
}

static bool damage_source_properties(const sc_loot_context *context, const cJSON *condition) {
    return context->at->damage &&
           sc_damage_source_matches(context, sc_json_get(condition, "predicate"),
                                    *context->at->damage);
}

static bool weather_check(const sc_loot_context *context, const cJSON *condition) {
    return sc_flag_matches(context, condition, "raining", sc_is_raining(context->level)) &&
           sc_flag_matches(context, condition, "thundering", sc_is_thundering(context->level));
}

// A clock that the server lacks, as it does a pack's own in a new world, goes by the overworld's.
static bool time_check(const sc_loot_context *context, const cJSON *condition) {
    const sc_server *server = context->level->server;
    const char *name = cJSON_GetStringValue(sc_json_get(condition, "clock"));
    int64_t time = server->day_clock.ticks;
    for (size_t i = 0; name && i < server->other_clocks.count; i++)
        if (strcmp(sc_short_name(name), sc_short_name(server->other_clocks.items[i].id)) == 0)
            time = server->other_clocks.items[i].ticks;
    if (sc_json_get(condition, "period"))
        time %= sc_doc_int(&context->doc, condition, "period", 1, INT32_MAX);
    return is_in_range(context, required(context, condition, "value"), (int32_t)time, true);
}

static bool enchantment_active_check(const sc_loot_context *context, const cJSON *condition) {
    return sc_doc_bool(&context->doc, condition, "active") == context->at->is_enchantment_active;
}

static bool environment_check(const sc_loot_context *context, const cJSON *condition) {
    float value = sc_environment_value(context, condition);
    const cJSON *wanted = required(context, condition, "value");
    if (cJSON_IsBool(wanted))
        return value == (cJSON_IsTrue(wanted) ? 1.0F : 0.0F);
    // What is neither a number nor a flag is the "default" of an attribute that has three states.
    return value == (cJSON_IsString(wanted) ? -1 : sc_doc_float(&context->doc, wanted, NULL));
}

// Which of the two formats of loot tables have a condition.
enum { OLDER = 1, BY_REFERENCE = 2, BOTH = 3 };

static const struct {
    const char *name;
    condition_test *holds;
    int formats;
} kinds[] = {
    {"survives_explosion", survives_explosion, BOTH},
    {"match_tool", match_tool, BOTH},
    {"block_state_property", block_state_property, OLDER},
    {"match_block", match_block, BY_REFERENCE},
    {"any_of", any_of, BOTH},
    {"all_of", all_of, BOTH},
    {"inverted", inverted, BOTH},
    {"reference", reference, OLDER},
    {"table_bonus", table_bonus, BOTH},
    {"random_chance", random_chance, BOTH},
    {"random_chance_with_enchanted_bonus", enchanted_chance, BOTH},
    {"location_check", location_check, BOTH},
    {"entity_properties", entity_properties, BOTH},
    {"entity_scores", entity_scores, BOTH},
    {"killed_by_player", killed_by_player, BOTH},
    {"damage_source_properties", damage_source_properties, BOTH},
    {"weather_check", weather_check, BOTH},
    {"time_check", time_check, BOTH},
    {"enchantment_active_check", enchantment_active_check, BOTH},
    {"environment_attribute_check", environment_check, BOTH},
    {"value_check", value_check, BOTH},
    {"int_value_check", int_value_check, BY_REFERENCE},
    {"float_value_check", float_value_check, BY_REFERENCE},
};

static bool condition_holds(const sc_loot_context *context, const cJSON *condition) {
    int format = sc_loot_is_by_reference(context) ? BY_REFERENCE : OLDER;
    const char *key = format == OLDER ? "condition" : "type";
    const char *name = sc_doc_text(&context->doc, condition, key);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if ((kinds[i].formats & format) && sc_names_vanilla(name, kinds[i].name))
            return kinds[i].holds(context, condition);
    return sc_doc_unsupported(&context->doc, condition, "the loot %s %s is not supported", key,
                              name);
}

bool sc_loot_all_hold(const sc_loot_context *context, const cJSON *field) {
    return all_give(context, field, true) && !sc_failed(context->doc.error);
}

bool sc_loot_conditions_hold(const sc_loot_context *context, const cJSON *object) {
    const char *key = sc_loot_is_by_reference(context) ? "condition" : "conditions";
    return sc_loot_all_hold(context, sc_json_get(object, key));
}

bool sc_predicate_holds(const sc_loot_situation *situation, const sc_doc *from,
                        const cJSON *field) {
    g_auto(sc_loot_run) run;
    sc_loot_context outer = sc_loot_in_file(sc_loot_start(&run, situation), *from), context;
    const cJSON *predicate = sc_loot_resolve(&outer, "predicate", field, &context);
    bool holds = sc_loot_all_hold(&context, predicate);
    sc_loot_pass_error(&run, from->error);
    return holds;
}
