#include "sim/level/foreign.h"

#include "sim/data/foreign_names.h"
#include "sim/data/identifier.h"
#include "sim/level/block_entities.h"
#include "sim/level/lighting.h"
#include "sim/level/reads.h"
#include "sim/level/writes.h"
#include "sim/world/stand_ins.h"

void sc_append_block_name(GString *out, sc_level *level, sc_pos pos, sc_state state) {
    const sc_live_chunk *live =
        state == SC_STAND_IN ? sc_loaded_chunk(level, sc_chunk_of(pos)) : NULL;
    const sc_state *true_states =
        live ? live->chunk->sections[(pos.y - live->chunk->min_y) >> 4].true_states : NULL;
    if (true_states)
        sc_chunk_append_state_name(out, live->chunk,
                                   true_states[sc_block_index(pos.x, pos.y, pos.z)]);
    else
        sc_state_append_name(out, state);
}

// A vanilla block is foreign for a property or for its block entity, so the phrase includes those.
char *sc_describe_foreign_block(sc_level *level, sc_pos pos) {
    g_autoptr(GString) name = g_string_new("");
    sc_append_block_name(name, level, pos, SC_STAND_IN);
    const sc_block_entity *entity = sc_find_block_entity(level, pos);
    const char *entity_id = entity ? sc_nbt_text(entity->rest, "id", "") : "";
    if (sc_is_of_a_mod(name->str))
        g_string_truncate(name, strcspn(name->str, "["));
    else if (sc_is_of_a_mod(entity_id))
        return g_strconcat("the block entity ", entity_id, NULL);
    return g_strconcat("the block ", name->str, NULL);
}

void sc_note_foreign_block(sc_level *level, sc_pos pos, sc_pos acts_at) {
    g_autofree char *what = sc_describe_foreign_block(level, pos);
    sc_note_unsupported(level, acts_at, "%s", what);
}

void sc_note_foreign_item(sc_level *level, sc_stack stack, sc_pos acts_at) {
    sc_note_unsupported(level, acts_at, "the item %s",
                        sc_foreign_item_id(&level->server->components, stack));
}

void sc_touch_stacks(sc_level *level, const sc_stack *slots, int count, sc_pos acts_at) {
    for (int i = 0; i < count; i++)
        sc_touch_stack(level, slots[i], acts_at);
}

void sc_touch_entity_tag(sc_level *level, const sc_nbt *tag, sc_pos acts_at) {
    const char *id = sc_nbt_text(tag, "id", "");
    if (sc_is_of_a_mod(id))
        sc_note_unsupported(level, acts_at, "the entity %s", id);
}

bool sc_set_foreign_block(sc_level *level, sc_pos pos, const char *name, const sc_nbt *data,
                          unsigned flags) {
    sc_live_chunk *live = sc_section_at(level, pos)->live;
    if (!live)
        return false;
    // One stand-in in place of another would not count as a change.
    if (sc_get_block(level, pos) == SC_STAND_IN)
        sc_set_block(level, pos, sc_default_state(SC_BLOCK_BARRIER),
                     SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
    sc_chunk_set_true_state(live->chunk, pos,
                            sc_chunk_foreign_state(live->chunk, name, &level->error));
    level->foreign.has_blocks = level->light->has_new_stand_ins = true;
    if (!sc_set_block(level, pos, SC_STAND_IN, flags))
        return false;
    if (data && data->type == SC_NBT_COMPOUND && sc_get_block(level, pos) == SC_STAND_IN)
        sc_block_entity_load(level, sc_block_entity_create(level, pos, SC_STAND_IN), data, false);
    return true;
}

void sc_keep_foreign_tick(sc_level *level, sc_tick_kind kind, sc_saved_tick tick, int64_t order) {
    sc_live_chunk *live = sc_level_chunk(level, sc_chunk_of(tick.pos));
    if (!live)
        return;
    sc_foreign_tick kept = {.kind = kind,
                            .type = sc_arena_text(&live->arena, tick.type),
                            .pos = tick.pos,
                            .trigger = level->game_time + tick.delay_ticks,
                            .order = order,
                            .priority = tick.priority};
    SC_PUSH_IN(&live->arena, live->foreign_ticks, kept);
    level->foreign.has_waiting_ticks = true;
    sc_mark_chunk_dirty(level, live);
}

// A tick that comes due is named, and stays for the game to run. One whose block has gone is
// dropped, as the game drops it. Returns whether any has still to come due.
static bool name_due_ticks(sc_level *level, sc_live_chunk *live) {
    bool is_any_waiting = false;
    size_t kept = 0;
    for (size_t i = 0; i < live->foreign_ticks.count; i++) {
        sc_foreign_tick tick = live->foreign_ticks.items[i];
        if (!tick.is_named && tick.trigger <= level->game_time &&
            live->ticks[tick.kind].is_running) {
            if (sc_get_block(level, tick.pos) != SC_STAND_IN) {
                sc_mark_chunk_dirty(level, live);
                continue;
            }
            sc_note_foreign_block(level, tick.pos, tick.pos);
            tick.is_named = true;
        }
        is_any_waiting |= !tick.is_named;
        live->foreign_ticks.items[kept++] = tick;
    }
    live->foreign_ticks.count = kept;
    return is_any_waiting;
}

void sc_watch_foreign_light(sc_level *level) {
    // Light otherwise waits until it is read, and what is named must not depend on who reads it.
    if (level->foreign.has_blocks && !level->light->lags)
        sc_update_light(level);
}

void sc_run_foreign_ticks(sc_level *level) {
    if (!level->foreign.has_waiting_ticks)
        return;
    SC_AUTO sc_live_chunks loaded = sc_level_list_chunks(level);
    level->foreign.has_waiting_ticks = false;
    for (size_t i = 0; i < loaded.count; i++)
        level->foreign.has_waiting_ticks |= name_due_ticks(level, loaded.items[i]);
}
