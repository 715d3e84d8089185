// The effect, attribute, damage and ride commands.
//
// Unverified: no capture of the real game checks these commands. The evidence is simctl's own
// tests.
#include "sim/command/selector.h"
#include "sim/data/identifier.h"
#include "sim/entity/riding.h"
#include "sim/level/damage.h"
#include "sim/level/living/attributes.h"
#include "sim/level/living/effects.h"

enum { TICKS_PER_SECOND = 20, USUAL_SECONDS = 30, MAX_SECONDS = 1000000, MAX_AMPLIFIER = 255 };

// Returns the entity that a selector finds, or NULL unless it finds exactly one.
static sc_entity *read_one(sc_command_call *call) {
    sc_targets targets = sc_read_targets(call);
    return targets.count == 1 ? targets.items[0] : NULL;
}

static sc_effect_type read_effect_type(sc_command_call *call) {
    const char *name = sc_read_word(call, "an effect");
    int type = sc_effect_find(name);
    if (type < 0)
        sc_fail(call->error, "unknown effect \"%s\"", name);
    return (sc_effect_type)MAX(type, 0);
}

// An instant effect's time is in ticks, and any other's is in seconds.
static sc_command_result give_effect(sc_command_call *call) {
    sc_targets targets = sc_read_targets(call);
    sc_effect effect = {.type = read_effect_type(call)};
    int32_t unit = sc_is_instant_effect(effect.type) ? 1 : TICKS_PER_SECOND, count = 0;
    if (sc_at_end(call))
        effect.ticks = unit == 1 ? 1 : USUAL_SECONDS * unit;
    else if (sc_take_keyword(call, "infinite") == 0)
        effect.ticks = SC_ENDLESS;
    else
        effect.ticks = sc_read_integer(call, "seconds", 1, MAX_SECONDS) * unit;
    if (!sc_at_end(call))
        effect.amplifier = sc_read_integer(call, "an amplifier", 0, MAX_AMPLIFIER);
    if (!sc_at_end(call))
        effect.hides_particles = effect.hides_icon = sc_read_keyword(call, "false true") == 1;
    for (size_t i = 0; sc_may_change(call) && i < targets.count; i++)
        count += sc_add_effect(targets.items[i], effect);
    return sc_result_of_count(count);
}

sc_command_result sc_effect_command(sc_command_call *call) {
    if (sc_read_keyword(call, "give clear") == 0)
        return give_effect(call);
    if (sc_at_end(call))
        call->rest = "@s";
    sc_targets targets = sc_read_targets(call);
    bool clears_all = sc_at_end(call);
    sc_effect_type type = clears_all ? 0 : read_effect_type(call);
    int32_t count = 0;
    for (size_t i = 0; sc_may_change(call) && i < targets.count; i++)
        count += clears_all ? sc_remove_all_effects(targets.items[i])
                            : sc_remove_effect(targets.items[i], type);
    return sc_result_of_count(count);
}

// Reads the optional scale of a query, and gives the scaled value if there is one to give.
static sc_command_result scaled(sc_command_call *call, bool has_value, double value) {
    double scale = sc_at_end(call) ? 1 : sc_read_number(call, "a scale");
    if (!sc_may_read(call) || !has_value)
        return (sc_command_result){0};
    return (sc_command_result){true, sc_to_int(value * scale)};
}

static sc_command_result change_base(sc_command_call *call, sc_entity *entity,
                                     sc_attribute attribute) {
    int action = sc_read_keyword(call, "get set reset");
    if (action == 0)
        return scaled(call, entity, entity ? sc_attribute_base(entity, attribute) : 0);
    double base = action == 1 ? sc_read_number(call, "a value") : 0;
    if (!sc_may_change(call) || !entity)
        return (sc_command_result){0};
    sc_set_attribute_base(entity, attribute,
                          action == 1 ? base : sc_entity_attributes[entity->type].bases[attribute]);
    return sc_result_of_count(1);
}

static sc_command_result change_modifier(sc_command_call *call, sc_entity *entity,
                                         sc_attribute attribute) {
    enum { ADD, REMOVE, VALUE };
    int action = sc_read_keyword(call, "add remove value");
    if (action == VALUE)
        sc_read_keyword(call, "get");
    sc_attribute_modifier modifier = {
        .attribute = attribute,
        .id = sc_keep_identifier(call->arena, sc_read_name(call, "a modifier's id")),
        .is_saved = true};
    const sc_attribute_modifier *old =
        entity ? sc_modifier_of(entity, attribute, modifier.id) : NULL;
    if (action == VALUE)
        return scaled(call, old, old ? old->amount : 0);
    if (action == ADD) {
        modifier.amount = sc_read_number(call, "a value");
        modifier.operation = (sc_modifier_operation)sc_read_keyword(
            call, "add_value add_multiplied_base add_multiplied_total");
    }
    if (!sc_may_change(call) || !entity || (action == ADD) == (old != NULL))
        return (sc_command_result){0};
    if (action == ADD)
        sc_add_modifier(entity, modifier);
    else
        sc_remove_modifier(entity, attribute, modifier.id);
    return sc_result_of_count(1);
}

sc_command_result sc_attribute_command(sc_command_call *call) {
    sc_entity *entity = read_one(call);
    const char *name = sc_read_word(call, "an attribute");
    int found = sc_attribute_find(name);
    if (found < 0)
        sc_fail(call->error, "unknown attribute \"%s\"", name);
    sc_attribute attribute = (sc_attribute)MAX(found, 0);
    if (entity && !sc_has_attribute(entity, attribute))
        entity = NULL;
    switch (sc_read_keyword(call, "get base modifier")) {
    case 0: return scaled(call, entity, entity ? sc_attribute_value(entity, attribute) : 0);
    case 1: return change_base(call, entity, attribute);
    default: return change_modifier(call, entity, attribute);
    }
}

sc_command_result sc_damage_command(sc_command_call *call) {
    sc_entity *entity = read_one(call);
    float damage = (float)sc_read_number(call, "an amount");
    sc_damage_source source =
        sc_damage_of(sc_at_end(call) ? "generic" : sc_read_word(call, "a damage type"));
    int cause = sc_at_end(call) ? -1 : sc_read_keyword(call, "at by");
    sc_vec origin = cause == 0 ? sc_read_point(call) : (sc_vec){0};
    if (cause == 0)
        source.pos = &origin;
    if (cause == 1)
        source = sc_damage_by(source.type, read_one(call));
    if (cause == 1 && sc_take_keyword(call, "from") == 0)
        source.attacker = read_one(call);
    if (damage < 0)
        sc_fail(call->error, "damage must not be negative");
    if (sc_call_is_running(call) &&
        !sc_packs_has(call->source.level->server->packs, "damage_type", source.type))
        sc_fail(call->error, "unknown damage type \"%s\"", source.type);
    if (!sc_may_change(call) || !entity || (cause == 1 && !(source.direct && source.attacker)))
        return (sc_command_result){0};
    // A mob may fight back against an attacker, and a witch heals itself.
    source.is_inescapable = !source.attacker && entity->type != SC_ENTITY_WITCH;
    return sc_result_of_count(sc_entity_hurt(entity->level, entity, damage, source));
}

sc_command_result sc_ride_command(sc_command_call *call) {
    sc_entity *entity = read_one(call);
    bool mounts = sc_read_keyword(call, "mount dismount") == 0;
    sc_entity *vehicle = mounts ? read_one(call) : NULL;
    if (!sc_may_change(call) || !entity || mounts == (sc_vehicle_of(entity) != NULL))
        return (sc_command_result){0};
    if (!mounts)
        sc_stop_riding(entity);
    return sc_result_of_count(!mounts || (vehicle && sc_start_riding(entity, vehicle, true)));
}
