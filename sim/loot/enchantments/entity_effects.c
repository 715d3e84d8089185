// An effect draws from the generator of the entity that it acts on.
//
// Unverified: no capture of the game checks these effects.
#include "sim/loot/enchantments/entity_effects.h"

#include "sim/data/identifier.h"
#include "sim/data/value_providers.h"
#include "sim/level/broadcasts.h"
#include "sim/level/clip.h"
#include "sim/level/damage.h"
#include "sim/level/entity_sounds.h"
#include "sim/level/living/effects.h"
#include "sim/level/living/equipment.h"
#include "sim/level/living/food.h"
#include "sim/level/mob_spawning.h"
#include "sim/level/player_state.h"
#include "sim/loot/enchantments/enchantments.h"
#include "sim/loot/enchantments/values.h"

// An effect can set off others, as through a function. simctl stops at this depth.
enum { TICKS_PER_SECOND = 20, MAX_EFFECT_DEPTH = 32 };

float sc_effect_value(const sc_loot_context *context, const cJSON *effect, const char *key) {
    return sc_level_based_value(&context->doc, effect, key, context->at->enchantment_level);
}

static float draw_between(const sc_loot_context *context, const cJSON *effect, const char *low,
                          const char *high, sc_entity *entity) {
    return sc_random_between(&entity->random, sc_effect_value(context, effect, low),
                             sc_effect_value(context, effect, high));
}

static const char *draw_option(sc_loot_context context, const char *kind, const cJSON *effect,
                               const char *key, sc_random *random) {
    if (!sc_doc_field(&context.doc, effect, key))
        return NULL;
    g_autoptr(GPtrArray) ids = sc_loot_options(&context, kind, effect, key);
    context.random = random;
    return sc_loot_draw_id(&context, ids);
}

static void apply_mob_effect(const sc_loot_context *context, const cJSON *effect,
                             sc_entity *entity) {
    const char *id = entity->living
                         ? draw_option(*context, "mob_effect", effect, "to_apply", &entity->random)
                         : NULL;
    if (!id)
        return;
    float seconds = draw_between(context, effect, "min_duration", "max_duration", entity);
    int32_t amplifier =
        sc_loot_round(draw_between(context, effect, "min_amplifier", "max_amplifier", entity));
    int type = sc_effect_find(id);
    if (type < 0)
        sc_doc_fail(&context->doc, effect, "unknown effect \"%s\"", id);
    else
        sc_add_effect(entity, (sc_effect){.type = (sc_effect_type)type,
                                          .ticks = sc_loot_round(seconds * TICKS_PER_SECOND),
                                          .amplifier = CLAMP(amplifier, 0, UINT8_MAX)});
}

static void damage_entity(const sc_loot_context *context, const cJSON *effect, sc_entity *owner,
                          sc_entity *entity) {
    float damage = draw_between(context, effect, "min_damage", "max_damage", entity);
    const char *type = sc_short_name(sc_doc_text(&context->doc, effect, "damage_type"));
    if (!sc_failed(context->doc.error))
        sc_entity_hurt(entity->level, entity, damage,
                       (sc_damage_source){.type = type, .direct = owner, .attacker = owner});
}

// Stands in for Math.atan2, by two of Newton's steps from the game's approximation.
static double fine_atan2(double y, double x) {
    double angle = sc_atan2(y, x);
    for (int step = 0; step < 2 && (x != 0 || y != 0); step++) {
        double sine = sc_fine_sin(angle), cosine = sc_fine_sin(angle + G_PI_2);
        angle += (y * cosine - x * sine) / (x * cosine + y * sine);
    }
    return angle;
}

static sc_vec direction_at(float yaw, float rise) {
    float level = sc_cos(rise * SC_RADIANS_PER_DEGREE), turn = (yaw + 90) * SC_RADIANS_PER_DEGREE;
    return sc_vec_of(sc_cos(turn) * level, sc_sin(rise * SC_RADIANS_PER_DEGREE),
                     sc_sin(turn) * level);
}

// Turns (left, up, forward) into the world's axes. The game goes from the entity's angles to the
// direction of its look and back again, which moves them a little.
static sc_vec from_local(const sc_entity *entity, sc_vec local) {
    const float degrees = 180 / SC_PI_FLOAT;
    sc_vec look = sc_view_vector(entity->yaw, entity->pitch);
    float yaw = (float)fine_atan2(-look.x, look.z) * degrees;
    float pitch = (float)fine_atan2(-look.y, sqrt(sc_vec_horizontal_squared(look))) * degrees;
    sc_vec ahead = direction_at(yaw, -pitch), up = direction_at(yaw, -pitch + 90), turned;
    for (int axis = 0; axis < 3; axis++) {
        int next = (axis + 1) % 3, last = (axis + 2) % 3;
        double left = -(ahead.at[next] * up.at[last] - ahead.at[last] * up.at[next]);
        turned.at[axis] = ahead.at[axis] * local.z + up.at[axis] * local.y + left * local.x;
    }
    return turned;
}

static void apply_impulse(const sc_loot_context *context, const cJSON *effect, sc_entity *entity) {
    enum { GRACE_TICKS = 10 };
    sc_vec scale = sc_doc_vector(&context->doc, effect, "coordinate_scale");
    sc_vec push = from_local(entity, sc_doc_vector(&context->doc, effect, "direction"));
    push = sc_vec_scale(sc_vec_multiply(push, scale.x, scale.y, scale.z),
                        sc_effect_value(context, effect, "magnitude"));
    sc_add_velocity(entity, push.x, push.y, push.z);
    if (entity->living)
        entity->living->impulse_grace_ticks = MAX(entity->living->impulse_grace_ticks, GRACE_TICKS);
}

static float draw_float(const sc_loot_context *context, const cJSON *object, const char *key,
                        sc_entity *entity) {
    if (!sc_json_get(object, key))
        return 0;
    sc_float_provider provider = sc_doc_float_provider(&context->doc, object, key);
    return sc_draw_float(&provider, &entity->random);
}

// A list has a sound for each level.
static void play_sound(const sc_loot_context *context, const cJSON *effect, sc_entity *entity,
                       sc_vec pos) {
    if (entity->is_silent)
        return;
    const cJSON *sound = sc_doc_field(&context->doc, effect, "sound");
    if (cJSON_IsArray(sound))
        sound = cJSON_GetArrayItem(
            sound, MIN(context->at->enchantment_level, cJSON_GetArraySize(sound)) - 1);
    sc_broadcast broadcast = {.pos = pos,
                              .sound = sc_short_name(sc_doc_text(
                                  &context->doc, sound, cJSON_IsObject(sound) ? "sound_id" : NULL)),
                              .category = sc_sound_category(entity)};
    broadcast.volume = draw_float(context, effect, "volume", entity);
    broadcast.pitch = draw_float(context, effect, "pitch", entity);
    sc_send_broadcast(entity->level, broadcast);
}

// simctl has no particles, but their position and their velocity take draws.
static void draw_for_particles(const sc_loot_context *context, const cJSON *effect,
                               sc_entity *entity) {
    for (int axis = 0; axis < 3; axis++) {
        const cJSON *place =
            sc_json_get(effect, axis == SC_Y ? "vertical_position" : "horizontal_position");
        if (sc_names_vanilla(sc_doc_text(&context->doc, place, "type"), "in_bounding_box"))
            sc_random_float(&entity->random);
    }
    for (int axis = 0; axis < 3; axis++)
        draw_float(context,
                   sc_json_get(effect, axis == SC_Y ? "vertical_velocity" : "horizontal_velocity"),
                   "base", entity);
}

static void summon_entity(const sc_loot_context *context, const cJSON *effect, sc_vec pos) {
    sc_level *level = context->level;
    const char *id = draw_option(*context, "entity_type", effect, "entity", &level->random);
    int type = id ? sc_entity_type_find(id) : -1;
    if (id && (type < 0 || type == SC_ENTITY_PLAYER))
        sc_doc_fail(&context->doc, effect, "\"%s\" is no entity that can be summoned", id);
    if (!id || sc_failed(context->doc.error))
        return;
    sc_entity *made = sc_spawn_mob(level, (sc_entity_type)type, sc_bottom_centre_of(sc_pos_at(pos)),
                                   SC_SPAWN_REASON_TRIGGERED);
    if (made)
        sc_entity_set_pos(level, made, pos);
}

static void run_function(const sc_loot_context *context, const cJSON *effect, sc_entity *entity,
                         sc_vec pos) {
    sc_server *server = context->level->server;
    const char *id = sc_doc_text(&context->doc, effect, "function");
    if (server->run_function && !sc_failed(context->doc.error))
        server->run_function(server->context, id, entity, pos);
}

// The modifier's id ends in the name of the slot, so that each slot's counts.
bool sc_read_attribute_effect(const sc_loot_context *context, const cJSON *effect,
                              sc_equipment_slot slot, sc_attribute_modifier *modifier) {
    static const char *const operations[] = {"add_value", "add_multiplied_base",
                                             "add_multiplied_total"};
    const sc_doc *doc = &context->doc;
    sc_loot *loot = &context->level->server->loot;
    int attribute = sc_attribute_find(sc_doc_text(doc, effect, "attribute"));
    if (attribute < 0)
        return sc_doc_fail(doc, effect, "unknown attribute");
    g_autofree char *own_id = sc_identifier(sc_doc_text(doc, effect, "id"));
    g_autofree char *id = g_strconcat(own_id, "/", sc_slot_names[slot], NULL);
    if (!loot->modifier_ids)
        loot->modifier_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!g_hash_table_contains(loot->modifier_ids, id))
        g_hash_table_add(loot->modifier_ids, g_strdup(id));
    *modifier =
        (sc_attribute_modifier){.attribute = (sc_attribute)attribute,
                                .id = g_hash_table_lookup(loot->modifier_ids, id),
                                .amount = sc_effect_value(context, effect, "amount"),
                                .operation = sc_doc_choice(doc, effect, "operation", "operation",
                                                           operations, G_N_ELEMENTS(operations))};
    return !sc_failed(doc->error);
}

static void add_modifier(const sc_loot_context *context, const cJSON *effect,
                         sc_equipment_slot slot, sc_entity *entity) {
    sc_attribute_modifier modifier;
    if (!context->at->is_enchantment_active &&
        sc_read_attribute_effect(context, effect, slot, &modifier) &&
        sc_has_attribute(entity, modifier.attribute))
        sc_add_modifier(entity, modifier);
}

// clang-format off
enum {
    ALL_OF, EXHAUSTION, IMPULSE, MOB_EFFECT, ATTRIBUTE, ITEM_DAMAGE, DAMAGE, EXPLODE, IGNITE, SOUND,
    BLOCK, DISK, FUNCTION, PROPERTIES, PARTICLES, SUMMON, KINDS
};
static const char *const kind_names[KINDS] = {
    "all_of", "apply_exhaustion", "apply_impulse", "apply_mob_effect", "attribute",
    "change_item_damage", "damage_entity", "explode", "ignite", "play_sound", "replace_block",
    "replace_disk", "run_function", "set_block_properties", "spawn_particles", "summon_entity"};
// clang-format on

static int kind_of(const sc_loot_context *context, const cJSON *effect) {
    int kind = sc_doc_choice(&context->doc, effect, "type", "effect", kind_names, KINDS);
    return sc_loot_spend(context, effect, 1) ? kind : KINDS;
}

static void apply(const sc_loot_context *context, const cJSON *effect, sc_item_in_use item,
                  sc_entity *entity, sc_vec pos) {
    sc_level *level = context->level;
    switch (kind_of(context, effect)) {
    case ALL_OF: {
        const cJSON *effects = sc_doc_array(&context->doc, effect, "effects"), *each;
        cJSON_ArrayForEach (each, effects) {
            apply(context, each, item, entity, pos);
        }
        break;
    }
    case EXHAUSTION:
        if (entity->player)
            sc_exhaust(entity, sc_effect_value(context, effect, "amount"));
        break;
    case IMPULSE: apply_impulse(context, effect, entity); break;
    case MOB_EFFECT: apply_mob_effect(context, effect, entity); break;
    case ATTRIBUTE: add_modifier(context, effect, item.slot, entity); break;
    case ITEM_DAMAGE:
        sc_wear_stack(level, item.stack, sc_to_int(sc_effect_value(context, effect, "amount")),
                      item.owner);
        break;
    case DAMAGE: damage_entity(context, effect, item.owner, entity); break;
    case EXPLODE:
        level->rules.explode(level, &context->doc, effect, entity, pos,
                             context->at->enchantment_level);
        break;
    case IGNITE:
        sc_ignite(entity,
                  sc_floor(sc_effect_value(context, effect, "duration") * TICKS_PER_SECOND));
        break;
    case SOUND: play_sound(context, effect, entity, pos); break;
    case BLOCK: sc_replace_block_effect(context, effect, entity, pos); break;
    case DISK: sc_replace_disk_effect(context, effect, entity, pos); break;
    case FUNCTION: run_function(context, effect, entity, pos); break;
    case PROPERTIES: sc_block_properties_effect(context, effect, entity, pos); break;
    case PARTICLES: draw_for_particles(context, effect, entity); break;
    case SUMMON: summon_entity(context, effect, pos); break;
    default: break;
    }
}

void sc_apply_entity_effect(const sc_loot_context *context, const cJSON *effect,
                            sc_item_in_use item, sc_entity *entity, sc_vec pos) {
    sc_loot *loot = &context->level->server->loot;
    if (++loot->effect_depth > MAX_EFFECT_DEPTH)
        sc_doc_fail(&context->doc, effect, "effects nested deeper than %d", MAX_EFFECT_DEPTH);
    if (!sc_failed(&context->level->error))
        apply(context, effect, item, entity, pos);
    loot->effect_depth--;
}

void sc_undo_entity_effect(const sc_loot_context *context, const cJSON *effect,
                           sc_equipment_slot slot, sc_entity *entity) {
    sc_attribute_modifier modifier;
    int kind = kind_of(context, effect);
    if (kind == ATTRIBUTE && sc_read_attribute_effect(context, effect, slot, &modifier))
        sc_remove_modifier(entity, modifier.attribute, modifier.id);
    const cJSON *effects = kind == ALL_OF ? sc_json_get(effect, "effects") : NULL, *each;
    cJSON_ArrayForEach (each, effects) {
        sc_undo_entity_effect(context, each, slot, entity);
    }
}
