#include "sim/command/data.h"

#include "sim/data/identifier.h"
#include "sim/level/block_entities.h"
#include "sim/level/entity_nbt.h"

#define HOLDERS "block entity storage"

sc_data_holder sc_read_holder(sc_call *call, int kind) {
    sc_data_holder holder = {.kind = MAX(kind, 0), .name = ""};
    if (kind == SC_IN_BLOCK) {
        holder.pos = sc_read_pos(call);
    } else if (kind == SC_IN_ENTITY) {
        sc_targets targets = sc_read_targets(call);
        if (targets.count > 1)
            sc_fail(call->error, "the selector finds %zu entities, and only one is allowed",
                    targets.count);
        holder.entity = targets.count == 1 ? targets.items[0] : NULL;
    } else {
        g_autofree char *name = sc_identifier(sc_read_name(call, "a storage"));
        holder.name = sc_arena_text(call->arena, name);
    }
    return holder;
}

sc_nbt *sc_get_data(sc_call *call, sc_data_holder holder) {
    sc_level *level = call->source.level;
    if (!sc_is_live(call))
        return NULL;
    if (holder.kind == SC_IN_ENTITY)
        return holder.entity && !holder.entity->is_removed
                   ? sc_entity_save(holder.entity->level, holder.entity, call->arena, false)
                   : NULL;
    if (holder.kind == SC_IN_STORAGE) {
        const sc_nbt *stored =
            sc_nbt_get(call->source.command_data->storage, holder.name, SC_NBT_COMPOUND);
        return stored ? sc_nbt_copy(call->arena, stored) : sc_nbt_new(call->arena, SC_NBT_COMPOUND);
    }
    sc_block_entity *entity = !sc_check_loaded(call, holder.pos)
                                  ? NULL
                                  : (call->source.is_query ? sc_find_block_entity
                                                           : sc_block_entity_at)(level, holder.pos);
    return entity ? sc_block_entity_save(level, entity, call->arena, false) : NULL;
}

static int depth_of(const sc_nbt *tag) {
    int deepest = 0;
    SC_NBT_EACH (child, tag) {
        int depth = depth_of(child);
        deepest = MAX(deepest, depth);
    }
    return deepest + 1;
}

bool sc_put_data(sc_call *call, sc_data_holder holder, const sc_nbt *data) {
    enum { MAX_DEPTH = SC_NBT_MAX_DEPTH / 2 };
    sc_level *level = call->source.level;
    sc_command_data *command_data = call->source.command_data;
    if (depth_of(data) > MAX_DEPTH)
        return sc_fail(call->error, "the data would be nested deeper than %d", MAX_DEPTH);
    if (holder.entity && holder.entity->kind == SC_KIND_PLAYER)
        return sc_fail(call->error, "a player's data cannot be changed");
    const sc_nbt *old = sc_get_data(call, holder);
    if (!old || sc_nbt_equal(old, data))
        return false;
    if (holder.kind == SC_IN_ENTITY) {
        sc_entity_reload(holder.entity->level, holder.entity, data, false);
    } else if (holder.kind == SC_IN_BLOCK) {
        sc_block_entity *entity = sc_block_entity_at(level, holder.pos);
        sc_block_entity_load(level, entity, data, false);
        sc_block_entity_changed(level, entity);
    } else {
        sc_nbt_set(command_data->storage, holder.name, sc_nbt_copy(call->arena, data));
        sc_command_data_start(command_data, command_data->scores, command_data->storage);
    }
    return true;
}

static sc_result get(sc_call *call, sc_data_holder holder) {
    const char *path = sc_at_end(call) ? "" : sc_read_word(call, "a path");
    double scale = sc_at_end(call) ? 1 : sc_read_number(call, "a scale");
    const sc_path_end *end = sc_follow_path(
        call, path, sc_may_read(call) ? sc_get_data(call, holder) : NULL, SC_NBT_END);
    if (!end || end->next)
        return (sc_result){0};
    const sc_nbt *tag = end->tag;
    return (sc_result){1, !*path                       ? 1
                          : sc_nbt_is_number(tag)      ? sc_floor(sc_nbt_number(tag) * scale)
                          : tag->type == SC_NBT_STRING ? (int32_t)strlen(tag->text)
                                                       : (int32_t)tag->count};
}

// NULL if it is to come from somewhere that has none.
static const sc_nbt *read_value(sc_call *call) {
    if (sc_read_keyword(call, "value from") == 0)
        return sc_read_nbt(call, false);
    sc_data_holder holder = sc_read_holder(call, sc_read_keyword(call, HOLDERS));
    const char *path = sc_at_end(call) ? "" : sc_read_word(call, "a path");
    const sc_path_end *end = sc_follow_path(call, path, sc_get_data(call, holder), SC_NBT_END);
    if (end && end->next)
        sc_fail_unsupported(call->error, "copying several values at once is not supported");
    return end ? end->tag : NULL;
}

static void modify(sc_call *call, sc_nbt *data) {
    enum { SET, MERGE, APPEND, PREPEND };
    const char *path = sc_read_word(call, "a path");
    int how = sc_read_keyword(call, "set merge append prepend");
    const sc_nbt *value = read_value(call);
    const sc_path_end *ends = sc_follow_path(call, path, value ? data : NULL,
                                             how >= APPEND ? SC_NBT_LIST : SC_NBT_COMPOUND);
    if (how == SET && ends)
        sc_set_ends(call, ends, value);
    for (; how != SET && ends; ends = ends->next) {
        if (how == MERGE ? ends->tag->type != SC_NBT_COMPOUND || value->type != SC_NBT_COMPOUND
                         : ends->tag->type != SC_NBT_LIST ||
                               (ends->tag->first && ends->tag->first->type != value->type))
            sc_fail(call->error, "the value's type does not fit %s", path);
        else if (how == MERGE)
            sc_nbt_merge(call->arena, ends->tag, value);
        else
            (how == APPEND ? sc_nbt_append : sc_nbt_prepend)(ends->tag,
                                                             sc_nbt_copy(call->arena, value))
                ->name = "";
    }
}

sc_result sc_data_command(sc_call *call) {
    enum { GET, MERGE, MODIFY, REMOVE };
    int action = sc_read_keyword(call, "get merge modify remove");
    sc_data_holder holder = sc_read_holder(call, sc_read_keyword(call, HOLDERS));
    if (action == GET)
        return get(call, holder);
    sc_nbt *data = sc_get_data(call, holder);
    if (action == MERGE) {
        const sc_nbt *added = sc_read_nbt(call, true);
        sc_nbt_merge(call->arena, data, data ? added : NULL);
    } else if (action == MODIFY) {
        modify(call, data);
    } else {
        for (const sc_path_end *end =
                 sc_follow_path(call, sc_read_word(call, "a path"), data, SC_NBT_END);
             end && end->parent; end = end->next)
            sc_nbt_remove(end->parent, end->tag);
    }
    return sc_counted(sc_may_change(call) && data && sc_put_data(call, holder, data));
}
