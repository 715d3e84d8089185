// The effects of enchantments that change blocks, such as Frost Walker's.
//
// Unverified: no capture of the game checks these effects.
#include "sim/data/game_event_types.h"
#include "sim/level/game_events.h"
#include "sim/level/writes.h"
#include "sim/loot/enchantments/entity_effects.h"

// simctl's own limit on the radius and the depth of a disk.
enum { MAX_DISK_SIZE = 128 };

static sc_pos target_of(const sc_loot_context *context, const cJSON *effect, sc_vec pos) {
    int32_t by[3] = {0};
    if (sc_json_get(effect, "offset"))
        sc_doc_ints(&context->doc, effect, "offset", SC_MAX_LOOT_NUMBER, by, 3);
    return sc_pos_add(sc_pos_at(pos), (sc_pos){by[0], by[1], by[2]});
}

static void set_block(const sc_loot_context *context, const cJSON *effect, sc_entity *entity,
                      sc_pos pos, sc_state state) {
    if (!sc_set_block(context->level, pos, state, SC_UPDATE_NEIGHBOURS) ||
        !sc_json_get(effect, "trigger_game_event"))
        return;
    int event = sc_doc_choice(&context->doc, effect, "trigger_game_event", "game event",
                              sc_game_event_names, SC_GAME_EVENT_COUNT);
    sc_block_game_event(context->level, (sc_game_event_type)event, pos, entity, SC_AIR);
}

static void replace(const sc_loot_context *context, const cJSON *effect, sc_entity *entity,
                    sc_pos pos) {
    sc_level *level = context->level;
    const sc_host *host = &level->host;
    const cJSON *predicate = sc_json_get(effect, "predicate"),
                *provider = sc_doc_field(&context->doc, effect, "block_state");
    sc_state state;
    if (sc_loot_spend(context, effect, 1) && host->test_block &&
        (!predicate || host->test_block(host->context, level, &context->doc, predicate, pos)) &&
        host->provide_state(host->context, level, &context->doc, provider, pos, &entity->random,
                            &state))
        set_block(context, effect, entity, pos, state);
}

void sc_replace_block_effect(const sc_loot_context *context, const cJSON *effect, sc_entity *entity,
                             sc_vec pos) {
    replace(context, effect, entity, target_of(context, effect, pos));
}

// The game never lets a disk reach above its centre, whatever its height.
void sc_replace_disk_effect(const sc_loot_context *context, const cJSON *effect, sc_entity *entity,
                            sc_vec pos) {
    sc_pos centre = target_of(context, effect, pos);
    int32_t radius = sc_to_int(fabsf(sc_effect_value(context, effect, "radius")));
    int32_t height = sc_to_int(sc_effect_value(context, effect, "height"));
    if (radius > MAX_DISK_SIZE || height < -MAX_DISK_SIZE) {
        sc_doc_unsupported(&context->doc, effect, "a disk larger than %d is not supported",
                           MAX_DISK_SIZE);
        return;
    }
    sc_block_box box =
        sc_block_box_between(sc_pos_add(centre, (sc_pos){-radius, 0, -radius}),
                             sc_pos_add(centre, (sc_pos){radius, MIN(height - 1, 0), radius}));
    SC_EACH_POS (each, box) {
        if (sc_vec_horizontal_squared(sc_vec_subtract(sc_centre_of(each), pos)) < radius * radius)
            replace(context, effect, entity, each);
    }
}

// A property or a value that the block lacks is passed over.
void sc_block_properties_effect(const sc_loot_context *context, const cJSON *effect,
                                sc_entity *entity, sc_vec pos) {
    sc_pos target = target_of(context, effect, pos);
    sc_state_pattern pattern = {sc_get_block(context->level, target), 0};
    const cJSON *properties = sc_doc_object(&context->doc, effect, "properties"), *each;
    cJSON_ArrayForEach (each, properties) {
        sc_error passed_over = {0};
        sc_pattern_set(&pattern, each->string, sc_doc_text(&context->doc, each, NULL),
                       &passed_over);
    }
    set_block(context, effect, entity, target, pattern.state);
}
