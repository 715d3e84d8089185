// The summon, kill, tag and teleport commands.
//
// Unverified: no capture of the real game checks these commands. The evidence is simctl's own
// tests, and whatever use the command blocks of other projects' test machines make of them.
#include "sim/blocks/containers/containers.h"
#include "sim/command/selector.h"
#include "sim/level/damage.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/mob_spawning.h"
#include "sim/loot/container_loot.h"

sc_command_result sc_summon_command(sc_command_call *call) {
    const char *name = sc_read_word(call, "an entity");
    int type = sc_entity_type_find(name);
    if (type < 0 || type == SC_ENTITY_PLAYER)
        sc_fail(call->error, "unknown entity \"%s\"%s", name, sc_guess_entity_type(name).hint);
    else if (call->source.game)
        sc_require_entity_type(call->source.game, (sc_entity_type)type, call->error);
    if (sc_at_end(call) && !call->source.has_position)
        sc_fail(call->error, "a session has no position of its own: say where");
    sc_vec pos = sc_at_end(call) ? call->source.pos : sc_read_point(call);
    bool is_rolled = sc_at_end(call);
    sc_nbt *data = is_rolled ? sc_nbt_new(call->arena, SC_NBT_COMPOUND) : sc_read_nbt(call, true);
    if (!sc_may_change(call))
        return (sc_command_result){0};
    sc_nbt_set(data, "id", sc_nbt_new_text(call->arena, name));
    sc_entity *made =
        sc_entity_load(call->source.level, data, &(sc_entity_load_options){.pos = &pos});
    if (made && is_rolled)
        sc_finalize_spawn(made->level, made, SC_SPAWN_REASON_COMMAND);
    return sc_result_of_count(made != NULL);
}

static sc_targets targets_or_self(sc_command_call *call) {
    if (sc_at_end(call))
        call->rest = "@s";
    return sc_read_targets(call);
}

sc_command_result sc_kill_command(sc_command_call *call) {
    sc_targets targets = targets_or_self(call);
    for (size_t i = 0; sc_may_change(call) && i < targets.count; i++) {
        sc_entity *entity = targets.items[i];
        if (sc_as_vehicle(entity))
            sc_spill_vehicle(entity);
        sc_kill(entity->level, entity);
    }
    return sc_result_of_count((int32_t)targets.count);
}

// An entity's scoreboard tags are kept in its unmodelled NBT. That is rebuilt in a new arena, so
// that changing tags again and again does not use up memory.
static void change_tag(sc_command_call *call, sc_entity *entity, const char *name, bool adds) {
    sc_nbt *data = sc_nbt_new(call->arena, SC_NBT_COMPOUND),
           *tags = sc_nbt_new(call->arena, SC_NBT_LIST);
    sc_nbt_merge(call->arena, data, entity->rest);
    SC_NBT_EACH (tag, sc_nbt_child(entity->rest, "Tags")) {
        if (tag->type == SC_NBT_STRING && strcmp(tag->text, name) != 0)
            sc_nbt_append(tags, sc_nbt_copy(call->arena, tag));
    }
    if (adds)
        sc_nbt_append(tags, sc_nbt_new_text(call->arena, name));
    sc_nbt_set(data, "Tags", tags);
    if (!tags->count)
        sc_nbt_remove(data, tags);
    sc_arena_free(&entity->arena);
    entity->rest = sc_nbt_copy(&entity->arena, data);
    sc_entity_set_pos(entity->level, entity, entity->pos);
}

sc_command_result sc_tag_command(sc_command_call *call) {
    sc_targets targets = sc_read_targets(call);
    bool adds = sc_read_keyword(call, "add remove") == 0;
    const char *name = sc_read_name(call, "a tag");
    int32_t count = 0;
    for (size_t i = 0; sc_may_change(call) && i < targets.count; i++) {
        if (sc_has_tag(targets.items[i], name) != adds) {
            change_tag(call, targets.items[i], name, adds);
            count++;
        }
    }
    return sc_result_of_count(count);
}

// Returns whether the next argument is a selector or a player's name, and not a coordinate.
static bool is_at_a_selector(sc_command_call *call) {
    return !sc_at_end(call) &&
           (*call->rest == '@' || *call->rest == '_' || g_ascii_isalpha(*call->rest));
}

// The forms are "tp [TARGETS] POSITION [YAW PITCH]" and "tp [TARGETS] ENTITY", where the targets
// default to @s. An entity keeps its horizontal velocity only along the axes whose coordinate is
// relative, and it always loses its vertical velocity.
sc_command_result sc_teleport_command(sc_command_call *call) {
    sc_command_call self = *call;
    self.rest = "@s";
    sc_targets targets = sc_read_targets(is_at_a_selector(call) ? call : &self), destinations = {0};
    sc_vec to = {0};
    bool is_relative[3] = {false};
    bool is_to_an_entity = sc_at_end(call) || is_at_a_selector(call);
    if (sc_at_end(call)) {
        // There was only one argument, so it was the destination.
        destinations = targets;
        self.rest = "@s";
        targets = sc_read_targets(&self);
    } else if (is_to_an_entity) {
        destinations = sc_read_targets(call);
    }
    for (int axis = 0; axis < 3 && !is_to_an_entity; axis++) {
        is_relative[axis] = !sc_at_end(call) && *call->rest == '~';
        to.at[axis] = sc_read_coordinate(call, axis, false);
    }
    bool turns = !sc_at_end(call);
    if (turns && strchr("~f", *call->rest))
        sc_fail_unsupported(call->error, "teleporting with that kind of rotation is not supported");
    double yaw = turns ? sc_read_number(call, "a yaw") : 0;
    double pitch = turns ? sc_read_number(call, "a pitch") : 0;
    if (!sc_may_change(call) || (is_to_an_entity && destinations.count != 1))
        return (sc_command_result){0};
    sc_level *level = is_to_an_entity ? destinations.items[0]->level : call->source.level;
    to = is_to_an_entity ? destinations.items[0]->pos : to;
    for (size_t i = 0; i < targets.count; i++) {
        sc_entity *entity = targets.items[i];
        if (entity->is_removed)
            continue;
        sc_entity_dismount(entity);
        if (entity->level != level)
            entity = sc_entity_transfer(entity, level, to);
        if (!entity)
            break;
        sc_entity_set_pos(level, entity, to);
        sc_set_velocity(entity, sc_vec_of(is_relative[SC_X] ? entity->velocity.x : 0, 0,
                                          is_relative[SC_Z] ? entity->velocity.z : 0));
        entity->is_on_ground = true;
        if (turns) {
            entity->yaw = (float)sc_wrap_degrees(yaw);
            entity->pitch = (float)sc_clamp(sc_wrap_degrees(pitch), -90, 90);
        }
    }
    return sc_result_of_count((int32_t)targets.count);
}
