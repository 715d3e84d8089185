// The data command. A change is made to a copy of the target's NBT, and the copy is then loaded
// back into the target whole.
//
// Unverified: no capture of the real game checks this command. The evidence is simctl's own tests,
// and whatever use the command blocks of other projects' test machines make of it.
#include "sim/command/data.h"

#include "sim/command/reads.h"
#include "sim/data/identifier.h"
#include "sim/level/block_entities.h"
#include "sim/level/entity_nbt.h"

#define TARGET_KINDS "block entity storage"

sc_data_target sc_read_data_target(sc_command_call *call, int kind) {
    sc_data_target target = {.kind = MAX(kind, 0), .name = ""};
    if (kind == SC_IN_BLOCK) {
        target.pos = sc_read_pos(call);
    } else if (kind == SC_IN_ENTITY) {
        sc_targets targets = sc_read_targets(call);
        if (targets.count > 1)
            sc_fail(call->error, "the selector finds %zu entities, and only one is allowed",
                    targets.count);
        target.entity = targets.count == 1 ? targets.items[0] : NULL;
    } else {
        g_autofree char *name = sc_identifier(sc_read_name(call, "a storage"));
        target.name = sc_arena_text(call->arena, name);
    }
    return target;
}

sc_nbt *sc_get_data(sc_command_call *call, sc_data_target target) {
    sc_level *level = call->source.level;
    if (!sc_call_is_running(call))
        return NULL;
    if (target.kind == SC_IN_ENTITY)
        return target.entity && !target.entity->is_removed
                   ? sc_entity_save(target.entity->level, target.entity, call->arena, false)
                   : NULL;
    if (target.kind == SC_IN_STORAGE) {
        const sc_nbt *stored =
            sc_nbt_get(call->source.command_data->storage, target.name, SC_NBT_COMPOUND);
        return stored ? sc_nbt_copy(call->arena, stored) : sc_nbt_new(call->arena, SC_NBT_COMPOUND);
    }
    if (!sc_check_loaded(call, target.pos))
        return NULL;
    // sc_block_entity_at creates a block entity that is missing, which a query must not do.
    sc_block_entity *entity = call->source.is_query ? sc_find_block_entity(level, target.pos)
                                                    : sc_block_entity_at(level, target.pos);
    return entity ? sc_block_entity_save(level, entity, call->arena, false) : NULL;
}

const sc_nbt_path_match *sc_read_data_at(sc_command_call *call, sc_data_target target,
                                         const char *path) {
    if (target.kind == SC_IN_BLOCK)
        sc_note_block_read(call, target.pos);
    if (target.entity)
        sc_note_entity_read(call, target.entity, sc_names_a_place(path));
    return sc_follow_nbt_path(call->arena, path, sc_get_data(call, target), SC_NBT_END,
                              call->error);
}

static int depth_of(const sc_nbt *tag) {
    int deepest = 0;
    SC_NBT_EACH (child, tag) {
        int depth = depth_of(child);
        deepest = MAX(deepest, depth);
    }
    return deepest + 1;
}

bool sc_put_data(sc_command_call *call, sc_data_target target, const sc_nbt *data) {
    enum { MAX_DEPTH = SC_NBT_MAX_DEPTH / 2 };
    sc_level *level = call->source.level;
    sc_command_data *command_data = call->source.command_data;
    if (depth_of(data) > MAX_DEPTH)
        return sc_fail(call->error, "the data would be nested deeper than %d", MAX_DEPTH);
    if (target.entity && target.entity->kind == SC_KIND_PLAYER)
        return sc_fail(call->error, "a player's data cannot be changed");
    const sc_nbt *old = sc_get_data(call, target);
    if (!old || sc_nbt_equal(old, data))
        return false;
    if (target.kind == SC_IN_ENTITY) {
        sc_entity_reload(target.entity->level, target.entity, data, false);
    } else if (target.kind == SC_IN_BLOCK) {
        sc_block_entity *entity = sc_block_entity_at(level, target.pos);
        sc_block_entity_load(level, entity, data, false);
        sc_block_entity_changed(level, entity);
    } else {
        enum { WRITES_BETWEEN_COPIES = 64 };
        sc_nbt_set(command_data->storage, sc_arena_text(&command_data->arena, target.name),
                   sc_nbt_copy(&command_data->arena, data));
        // This frees the values that were replaced. It copies all the rest, which a save may have
        // much of.
        if (++command_data->storage_writes >= WRITES_BETWEEN_COPIES)
            sc_command_data_replace(command_data, command_data);
    }
    return true;
}

// The result is a number times the scale, the length of a string, or the size of anything else. A
// path must match exactly one tag.
static sc_command_result data_get(sc_command_call *call, sc_data_target target) {
    const char *path = sc_at_end(call) ? "" : sc_read_word(call, "a path");
    double scale = sc_at_end(call) ? 1 : sc_read_number(call, "a scale");
    sc_may_read(call);
    const sc_nbt_path_match *match = sc_read_data_at(call, target, path);
    if (!match || match->next)
        return (sc_command_result){0};
    const sc_nbt *tag = match->tag;
    if (!*path)
        return (sc_command_result){1, 1};
    if (sc_nbt_is_number(tag))
        return (sc_command_result){1, sc_floor(sc_nbt_number(tag) * scale)};
    if (tag->type == SC_NBT_STRING)
        return (sc_command_result){1, (int32_t)strlen(tag->text)};
    return (sc_command_result){1, (int32_t)tag->count};
}

// Reads the source of data modify: "value SNBT" or "from TARGET [PATH]". Returns NULL if the latter
// finds nothing.
static const sc_nbt *read_source_value(sc_command_call *call) {
    if (sc_read_keyword(call, "value from") == 0)
        return sc_read_nbt(call, false);
    sc_data_target target = sc_read_data_target(call, sc_read_keyword(call, TARGET_KINDS));
    const char *path = sc_at_end(call) ? "" : sc_read_word(call, "a path");
    const sc_nbt_path_match *match = sc_read_data_at(call, target, path);
    if (match && match->next)
        sc_fail_unsupported(call->error, "copying several values at once is not supported");
    return match ? match->tag : NULL;
}

static bool can_merge(const sc_nbt *into, const sc_nbt *value) {
    return into->type == SC_NBT_COMPOUND && value->type == SC_NBT_COMPOUND;
}

static bool can_insert(const sc_nbt *into, const sc_nbt *value) {
    return into->type == SC_NBT_LIST && (!into->first || into->first->type == value->type);
}

static void data_modify(sc_command_call *call, sc_nbt *data) {
    enum { SET, MERGE, APPEND, PREPEND };
    const char *path = sc_read_word(call, "a path");
    int operation = sc_read_keyword(call, "set merge append prepend");
    const sc_nbt *value = read_source_value(call);
    const sc_nbt_path_match *matches =
        sc_follow_nbt_path(call->arena, path, value ? data : NULL,
                           operation >= APPEND ? SC_NBT_LIST : SC_NBT_COMPOUND, call->error);
    if (operation == SET && matches)
        sc_set_nbt_path_matches(call->arena, matches, value, call->error);
    for (; operation != SET && matches; matches = matches->next) {
        bool fits =
            operation == MERGE ? can_merge(matches->tag, value) : can_insert(matches->tag, value);
        if (!fits) {
            sc_fail(call->error, "the value's type does not fit %s", path);
        } else if (operation == MERGE) {
            sc_nbt_merge(call->arena, matches->tag, value);
        } else {
            sc_nbt *element = sc_nbt_copy(call->arena, value);
            element->name = "";
            if (operation == APPEND)
                sc_nbt_append(matches->tag, element);
            else
                sc_nbt_prepend(matches->tag, element);
        }
    }
}

sc_command_result sc_data_command(sc_command_call *call) {
    enum { GET, MERGE, MODIFY, REMOVE };
    int action = sc_read_keyword(call, "get merge modify remove");
    sc_data_target target = sc_read_data_target(call, sc_read_keyword(call, TARGET_KINDS));
    if (action == GET)
        return data_get(call, target);
    sc_nbt *data = sc_get_data(call, target);
    if (action == MERGE) {
        const sc_nbt *added = sc_read_nbt(call, true);
        sc_nbt_merge(call->arena, data, data ? added : NULL);
    } else if (action == MODIFY) {
        data_modify(call, data);
    } else {
        for (const sc_nbt_path_match *match = sc_follow_nbt_path(
                 call->arena, sc_read_word(call, "a path"), data, SC_NBT_END, call->error);
             match && match->parent; match = match->next)
            sc_nbt_remove(match->parent, match->tag);
    }
    return sc_result_of_count(sc_may_change(call) && data && sc_put_data(call, target, data));
}
