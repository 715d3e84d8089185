// setblock, fill and clone.
#include "sim/command/call.h"
#include "sim/level/block_entities.h"
#include "sim/level/writes.h"

// Whatever the game rule says.
enum { MAX_BLOCKS = 1 << 26 };

typedef enum { REPLACE, KEEP, DESTROY, STRICT, HOLLOW, OUTLINE } mode;
typedef SC_LIST(sc_write) writes;

static void load_data(sc_level *level, sc_pos pos, const sc_nbt *data) {
    sc_block_entity *entity = data ? sc_block_entity_at(level, pos) : NULL;
    if (!entity)
        return;
    sc_block_entity_load(level, entity, data, false);
    sc_block_entity_changed(level, entity);
}

// The block takes its shape from its neighbours, but for the properties that the command names.
static bool place(sc_level *level, sc_pos pos, const sc_block_test *block, bool is_strict) {
    sc_state given = block->pattern.state,
             state = is_strict ? given : sc_fit_to_neighbours(level, pos, given);
    if (sc_state_has(state, SC_IS_AIR))
        state = given;
    SC_EACH_BIT (i, sc_state_is(state, sc_state_block[given]) ? block->pattern.named : 0) {
        sc_property property = sc_state_info(given)->properties[i].property;
        state = sc_state_with(state, property, sc_state_get(given, property));
    }
    bool has_changed = sc_set_block(level, pos, state, is_strict ? SC_SILENTLY : SC_KEEP_CONTENTS);
    load_data(level, pos, block->data);
    return has_changed || (block->data && sc_find_block_entity(level, pos));
}

static void announce(sc_level *level, sc_write write) {
    sc_state state = sc_get_block(level, write.pos);
    const sc_block_rules *old_rules = sc_rules_of(level, write.old);
    if (!sc_state_is(write.old, sc_state_block[state]) && old_rules->removed)
        old_rules->removed(level, write.pos, write.old, false);
    sc_update_neighbours(level, write.pos, sc_state_block[state]);
    if (sc_state_has(state, SC_HAS_ANALOG_OUTPUT))
        sc_update_comparators(level, write.pos, sc_state_block[state]);
}

sc_result sc_setblock_command(sc_call *call) {
    sc_level *level = call->source.level;
    sc_pos pos = sc_read_pos(call);
    sc_block_test block = sc_read_block(call, false);
    int how = sc_take_keyword(call, "replace keep destroy strict");
    if (!sc_may_change(call) || !sc_check_loaded(call, pos) ||
        (how == KEEP && !sc_state_has(sc_get_block(level, pos), SC_IS_AIR)))
        return (sc_result){0};
    if (how == DESTROY)
        sc_destroy_block(level, pos, true);
    sc_state old = sc_get_block(level, pos);
    bool is_done = (how == DESTROY && sc_state_has(block.pattern.state, SC_IS_AIR) &&
                    sc_state_has(old, SC_IS_AIR)) ||
                   place(level, pos, &block, how == STRICT);
    if (is_done && how != STRICT)
        announce(level, (sc_write){pos, old});
    return sc_counted(is_done);
}

static sc_block_box read_region(sc_call *call) {
    sc_pos first = sc_read_pos(call);
    return sc_block_box_between(first, sc_read_pos(call));
}

static bool check_region(sc_call *call, sc_block_box region) {
    int32_t limit =
        MIN(call->source.level->server->game_rules[SC_RULE_MAX_BLOCK_MODIFICATIONS], MAX_BLOCKS);
    return sc_check_loaded(call, region.low) && sc_check_loaded(call, region.high) &&
           (sc_block_box_volume(region) <= limit ||
            sc_fail(call->error,
                    "that is over the limit of %d blocks; the game rule max_block_modifications "
                    "raises it, up to %d",
                    limit, MAX_BLOCKS));
}

// Neighbours hear of it only when every block is in.
sc_result sc_fill_command(sc_call *call) {
    sc_level *level = call->source.level;
    sc_block_box region = read_region(call), inside = sc_block_box_grow(region, -1);
    sc_block_test block = sc_read_block(call, false), filter = {0}, air = {0};
    int how = sc_take_keyword(call, "replace keep destroy strict hollow outline");
    bool has_filter = how == REPLACE && !sc_at_end(call);
    if (has_filter) {
        filter = sc_read_block(call, true);
        how = sc_at_end(call) ? REPLACE
                              : DESTROY + sc_read_keyword(call, "destroy strict hollow outline");
    }
    if (!sc_may_change(call) || !check_region(call, region))
        return (sc_result){0};
    writes placed = {0};
    int32_t count = 0;
    SC_EACH_POS (pos, region) {
        sc_state old = sc_get_block(level, pos);
        bool is_inside = how >= HOLLOW && sc_block_box_holds(inside, pos);
        if ((has_filter && !sc_block_passes(level, &filter, pos)) ||
            (how == KEEP && !sc_state_has(old, SC_IS_AIR)) || (is_inside && how == OUTLINE))
            continue;
        bool is_destroyed = how == DESTROY && sc_destroy_block(level, pos, true),
             is_placed = place(level, pos, is_inside ? &air : &block, how == STRICT);
        if (is_placed && how != STRICT)
            SC_PUSH(placed, (sc_write){pos, old});
        count += is_destroyed || is_placed;
    }
    for (size_t i = 0; i < placed.count; i++)
        announce(level, placed.items[i]);
    g_free(placed.items);
    return sc_counted(count);
}

typedef struct {
    sc_pos from;
    sc_state state, covered;
    const sc_nbt *data;
    int group; // whole cubes go first, then blocks with data, then the rest
} copy;

typedef struct {
    SC_LIST(copy) copies;
    sc_pos offset;
    bool is_strict;
} cloning;

static int by_group(const void *a, const void *b, void *context) {
    return ((const copy *)a)->group - ((const copy *)b)->group;
}

// What hangs on other blocks is taken out first, so that it does not drop.
static void clear_source(sc_level *level, const cloning *job) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < 2 * job->copies.count; i++) {
            bool is_fragile_turn = i < job->copies.count;
            const copy *each =
                &job->copies
                     .items[is_fragile_turn ? job->copies.count - 1 - i : i - job->copies.count];
            if ((each->group == 2) == is_fragile_turn)
                sc_set_block(level, each->from, pass ? SC_AIR : sc_default_state(SC_BLOCK_BARRIER),
                             !pass || job->is_strict ? SC_SILENTLY : SC_TELL_NEIGHBOURS);
        }
    }
}

static int32_t write_copies(sc_level *level, const cloning *job) {
    const copy *all = job->copies.items;
    int32_t count = 0;
    for (size_t i = job->copies.count; i-- > 0;)
        sc_set_block(level, sc_pos_add(all[i].from, job->offset),
                     sc_default_state(SC_BLOCK_BARRIER), SC_SILENTLY);
    for (size_t i = 0; i < job->copies.count; i++)
        count += sc_set_block(level, sc_pos_add(all[i].from, job->offset), all[i].state,
                              job->is_strict ? SC_SILENTLY : 0);
    for (size_t i = 0; i < job->copies.count; i++)
        load_data(level, sc_pos_add(all[i].from, job->offset), all[i].data);
    for (size_t i = job->copies.count; i-- > 0 && !job->is_strict;)
        announce(level, (sc_write){sc_pos_add(all[i].from, job->offset), all[i].covered});
    return count;
}

static int by_order(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const sc_tick *)a)->order, ((const sc_tick *)b)->order);
}

static void copy_ticks(sc_level *level, sc_block_box region, sc_pos offset) {
    const sc_schedule *schedule = &level->queues->schedules[SC_BLOCK_TICKS];
    sc_ticks found = {0};
    for (size_t i = 0; i < schedule->waiting.count; i++)
        for (size_t j = 0; j < schedule->waiting.items[i]->heap.count; j++)
            if (sc_block_box_holds(region, schedule->waiting.items[i]->heap.items[j].pos))
                SC_PUSH(found, schedule->waiting.items[i]->heap.items[j]);
    SC_SORT(found, by_order);
    for (size_t i = 0; i < found.count; i++)
        sc_schedule_tick(level, SC_BLOCK_TICKS, sc_pos_add(found.items[i].pos, offset),
                         found.items[i].type, (int32_t)(found.items[i].trigger - level->game_time),
                         found.items[i].priority);
    g_free(found.items);
}

sc_result sc_clone_command(sc_call *call) {
    enum { MASKED = 1, FILTERED, FORCE = 1, MOVE };
    sc_level *level = call->source.level;
    if (sc_take_keyword(call, "from") == 0)
        sc_fail_unsupported(call->error, "cloning between dimensions is not supported");
    sc_block_box region = read_region(call);
    cloning job = {.offset = sc_pos_subtract(sc_read_pos(call), region.low)};
    job.is_strict = sc_take_keyword(call, "strict") == 0;
    int mask = sc_take_keyword(call, "replace masked filtered");
    sc_block_test filter = mask == FILTERED ? sc_read_block(call, true) : (sc_block_test){0};
    int how = sc_take_keyword(call, "normal force move");
    sc_block_box target = {sc_pos_add(region.low, job.offset), sc_pos_add(region.high, job.offset)};
    if (how < FORCE && sc_boxes_meet(sc_block_box_bounds(region), sc_block_box_bounds(target)) &&
        sc_is_live(call))
        sc_fail(call->error, "the two areas overlap: add \"replace force\"");
    if (!sc_may_change(call) || !check_region(call, region) || !check_region(call, target))
        return (sc_result){0};
    SC_EACH_POS (pos, region) {
        sc_state state = sc_get_block(level, pos);
        if ((mask == MASKED && sc_state_has(state, SC_IS_AIR)) ||
            (mask == FILTERED && !sc_block_passes(level, &filter, pos)))
            continue;
        sc_block_entity *entity = sc_block_entity_at(level, pos);
        SC_PUSH(job.copies,
                (copy){pos, state, sc_get_block(level, sc_pos_add(pos, job.offset)),
                       entity ? sc_block_entity_save(level, entity, call->arena, false) : NULL,
                       entity                                 ? 1
                       : sc_state_has(state, SC_IS_FULL_CUBE) ? 0
                                                              : 2});
    }
    if (how == MOVE)
        clear_source(level, &job);
    SC_SORT(job.copies, by_group);
    int32_t count = write_copies(level, &job);
    copy_ticks(level, region, job.offset);
    g_free(job.copies.items);
    return sc_counted(count);
}
