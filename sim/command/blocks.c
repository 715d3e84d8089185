// The setblock, fill and clone commands.
//
// All three work in two passes: they set the blocks without neighbour updates, and send those
// updates only when every block is in. So a machine that is filled or cloned does not react while
// it is half built. The `strict` mode sends no updates of any kind.
//
// Unverified: no capture of the real game checks these commands' modes or their order of updates.
// Flint's tests, which are authored, use plain setblock and fill. The rest has only simctl's own
// tests and the command blocks of other projects' test machines.
#include "sim/command/call.h"
#include "sim/data/identifier.h"
#include "sim/level/block_entities.h"
#include "sim/level/chunks.h"
#include "sim/level/foreign.h"
#include "sim/level/writes.h"

// simctl's own cap on the game rule max_block_modifications.
enum { MAX_BLOCKS = 1 << 26 };

// These are in the order of the keywords that setblock and fill read.
typedef enum { REPLACE, KEEP, DESTROY, STRICT, HOLLOW, OUTLINE } fill_mode;
typedef SC_LIST(sc_write) writes;

static void load_block_entity(sc_level *level, sc_pos pos, const sc_nbt *data) {
    sc_block_entity *entity = data ? sc_block_entity_at(level, pos) : NULL;
    if (!entity)
        return;
    sc_block_entity_load(level, entity, data, false);
    sc_block_entity_changed(level, entity);
}

// Sets one block, and returns whether that counts as a change. The block takes its shape from its
// neighbours, except for the properties that the command names.
static bool place_block(sc_level *level, sc_pos pos, const sc_block_argument *block,
                        bool is_strict) {
    sc_state given = block->pattern.state,
             state = is_strict ? given : sc_update_from_neighbour_shapes(level, pos, given);
    if (sc_state_has(state, SC_IS_AIR))
        state = given;
    SC_EACH_BIT (i, sc_state_is(state, sc_state_block[given]) ? block->pattern.named : 0) {
        sc_property property = sc_state_info(given)->properties[i].property;
        state = sc_state_with(state, property, sc_state_get(given, property));
    }
    bool has_changed = sc_set_block(
        level, pos, state, is_strict ? SC_UPDATE_SKIP_ALL_SIDE_EFFECTS : SC_UPDATE_KEEP_CONTENTS);
    load_block_entity(level, pos, block->data);
    return has_changed || (block->data && sc_find_block_entity(level, pos));
}

// Does what was put off when the block was set: the old block's reaction to being removed, and the
// updates to neighbours and comparators.
static void send_deferred_updates(sc_level *level, sc_write write) {
    sc_state state = sc_get_block(level, write.pos);
    const sc_block_rules *old_rules = sc_rules_of(level, write.old);
    if (!sc_state_is(write.old, sc_state_block[state]) &&
        old_rules->affect_neighbours_after_removal)
        old_rules->affect_neighbours_after_removal(level, write.pos, write.old, false);
    sc_update_neighbours(level, write.pos, sc_state_block[state]);
    if (sc_state_has(state, SC_HAS_ANALOG_OUTPUT))
        sc_update_comparators(level, write.pos, sc_state_block[state]);
}

sc_command_result sc_setblock_command(sc_command_call *call) {
    sc_level *level = call->source.level;
    sc_pos pos = sc_read_pos(call);
    sc_block_argument block = sc_read_block(call, false);
    int mode = sc_take_keyword(call, "replace keep destroy strict");
    if (!sc_may_change(call) || !sc_check_loaded(call, pos) ||
        (mode == KEEP && !sc_state_has(sc_get_block(level, pos), SC_IS_AIR)))
        return (sc_command_result){0};
    if (mode == DESTROY)
        sc_destroy_block(level, pos, true);
    sc_state old = sc_get_block(level, pos);
    bool has_left_air = mode == DESTROY && sc_state_has(block.pattern.state, SC_IS_AIR) &&
                        sc_state_has(old, SC_IS_AIR);
    bool is_done = has_left_air || place_block(level, pos, &block, mode == STRICT);
    if (is_done && mode != STRICT)
        send_deferred_updates(level, (sc_write){pos, old});
    return sc_result_of_count(is_done);
}

static sc_block_box read_box(sc_command_call *call) {
    sc_pos first = sc_read_pos(call);
    return sc_block_box_between(first, sc_read_pos(call));
}

static bool check_box(sc_command_call *call, sc_block_box box) {
    int32_t limit =
        MIN(call->source.level->server->game_rules[SC_RULE_MAX_BLOCK_MODIFICATIONS], MAX_BLOCKS);
    if (!sc_check_loaded(call, box.low) || !sc_check_loaded(call, box.high))
        return false;
    if (sc_block_box_volume(box) > limit)
        return sc_fail(call->error,
                       "that is over the limit of %d blocks; the game rule max_block_modifications "
                       "raises it, up to %d",
                       limit, MAX_BLOCKS);
    return true;
}

// Returns the chunk's id for a biome, and gives it one if it has none. Its names may be shared with
// other chunks, so a longer list is a copy, which the server keeps.
static sc_biome_id biome_id_in(sc_server *server, sc_chunk *chunk, const char *name) {
    size_t count = 0;
    for (int32_t i = 0; i < chunk->section_count * SC_SECTION_BIOMES; i++) {
        sc_biome_id id = chunk->sections[i / SC_SECTION_BIOMES].biomes[i % SC_SECTION_BIOMES];
        if (strcmp(chunk->biome_names[id], name) == 0)
            return id;
        count = MAX(count, id + 1U);
    }
    const char **names = SC_ARENA_NEW(&server->arena, const char *, count + 1);
    for (size_t i = 0; i <= count; i++)
        names[i] = sc_arena_text(&server->arena, i < count ? chunk->biome_names[i] : name);
    chunk->biome_names = names;
    return (sc_biome_id)count;
}

// A biome fills cells of 4 by 4 by 4 blocks, and the box takes every cell that it touches.
sc_command_result sc_fillbiome_command(sc_command_call *call) {
    sc_level *level = call->source.level;
    sc_block_box box = read_box(call);
    const char *name = sc_keep_identifier(call->arena, sc_read_name(call, "a biome"));
    if (sc_take_keyword(call, "replace") >= 0)
        sc_fail_unsupported(call->error, "a filter of biomes is not supported");
    sc_block_box cells = {{box.low.x >> 2, box.low.y >> 2, box.low.z >> 2},
                          {box.high.x >> 2, box.high.y >> 2, box.high.z >> 2}};
    box = (sc_block_box){{cells.low.x * 4, cells.low.y * 4, cells.low.z * 4},
                         {cells.high.x * 4, cells.high.y * 4, cells.high.z * 4}};
    if (!sc_may_change(call) || !check_box(call, box))
        return (sc_command_result){0};
    if (!sc_identifier_valid(name) || !sc_packs_has(level->server->packs, "worldgen/biome", name))
        sc_fail(call->error, "the packs have no biome %s", name);
    int32_t count = 0;
    SC_EACH_POS (cell, cells) {
        sc_live_chunk *live = sc_loaded_chunk(level, (sc_chunk_pos){cell.x >> 2, cell.z >> 2});
        if (!live || !live->chunk->biome_names || sc_failed(call->error))
            continue;
        sc_section *section = &live->chunk->sections[(cell.y * 4 - live->chunk->min_y) >> 4];
        sc_biome_id id = biome_id_in(level->server, live->chunk, name);
        section->biomes[(cell.y & 3) << 4 | (cell.z & 3) << 2 | (cell.x & 3)] = id;
        sc_mark_chunk_dirty(level, live);
        count++;
    }
    return sc_result_of_count(count);
}

sc_command_result sc_fill_command(sc_command_call *call) {
    sc_level *level = call->source.level;
    sc_block_box box = read_box(call), inside = sc_block_box_grow(box, -1);
    sc_block_argument block = sc_read_block(call, false), filter = {0}, air = {0};
    int mode = sc_take_keyword(call, "replace keep destroy strict hollow outline");
    bool has_filter = mode == REPLACE && !sc_at_end(call);
    if (has_filter) {
        filter = sc_read_block(call, true);
        mode = sc_at_end(call) ? REPLACE
                               : DESTROY + sc_read_keyword(call, "destroy strict hollow outline");
    }
    if (!sc_may_change(call) || !check_box(call, box))
        return (sc_command_result){0};
    SC_AUTO writes placed = {0};
    int32_t count = 0;
    SC_EACH_POS (pos, box) {
        sc_state old = sc_get_block(level, pos);
        bool is_inside = mode >= HOLLOW && sc_block_box_contains(inside, pos);
        if ((has_filter && !sc_block_argument_matches(level, &filter, pos)) ||
            (mode == KEEP && !sc_state_has(old, SC_IS_AIR)) || (is_inside && mode == OUTLINE))
            continue;
        bool is_destroyed = mode == DESTROY && sc_destroy_block(level, pos, true),
             is_placed = place_block(level, pos, is_inside ? &air : &block, mode == STRICT);
        if (is_placed && mode != STRICT)
            SC_PUSH(placed, (sc_write){pos, old});
        if (is_destroyed || is_placed)
            count++;
    }
    for (size_t i = 0; i < placed.count; i++)
        send_deferred_updates(level, placed.items[i]);
    return sc_result_of_count(count);
}

// clone writes its blocks in this order, so that supports are there before what rests on them.
typedef enum { FULL_CUBES, BLOCK_ENTITIES, OTHER_BLOCKS } clone_group;

typedef struct {
    sc_pos from;
    sc_state state, replaced; // the source block, and the block that it will replace
    const sc_nbt *data;
    clone_group group;
    const char *foreign_name; // if the source block is a stand-in
} cloned_block;

typedef struct {
    SC_LIST(cloned_block) copies; // owned by the call's arena
    sc_pos offset;                // from the source to the destination
    bool is_strict;
} clone_job;

static clone_group group_of(sc_state state, const sc_block_entity *entity) {
    if (entity)
        return BLOCK_ENTITIES;
    return sc_state_has(state, SC_IS_FULL_CUBE) ? FULL_CUBES : OTHER_BLOCKS;
}

static int by_group(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const cloned_block *)a)->group, ((const cloned_block *)b)->group);
}

// The blocks that may need support go first, in reverse order, so that they do not drop as items.
static void fill_source(sc_level *level, const clone_job *job, sc_state state, unsigned flags) {
    const cloned_block *all = job->copies.items;
    for (size_t i = job->copies.count; i-- > 0;)
        if (all[i].group == OTHER_BLOCKS)
            sc_set_block(level, all[i].from, state, flags);
    for (size_t i = 0; i < job->copies.count; i++)
        if (all[i].group != OTHER_BLOCKS)
            sc_set_block(level, all[i].from, state, flags);
}

// Empties the source of a move. Its blocks first become barriers with no side effects, so that
// containers drop nothing when the air goes in.
static void clear_source(sc_level *level, const clone_job *job) {
    fill_source(level, job, sc_default_state(SC_BLOCK_BARRIER), SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
    fill_source(level, job, SC_AIR,
                job->is_strict ? SC_UPDATE_SKIP_ALL_SIDE_EFFECTS : SC_UPDATE_NEIGHBOURS);
}

// Writes the destination in four passes: barriers, which remove the old block entities; the blocks;
// their NBT; and the updates. Returns how many blocks were set.
static int32_t write_copies(sc_level *level, const clone_job *job) {
    const cloned_block *all = job->copies.items;
    int32_t count = 0;
    for (size_t i = job->copies.count; i-- > 0;)
        sc_set_block(level, sc_pos_add(all[i].from, job->offset),
                     sc_default_state(SC_BLOCK_BARRIER), SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
    unsigned flags = job->is_strict ? SC_UPDATE_SKIP_ALL_SIDE_EFFECTS : 0;
    for (size_t i = 0; i < job->copies.count; i++) {
        sc_pos to = sc_pos_add(all[i].from, job->offset);
        count += all[i].foreign_name
                     ? sc_set_foreign_block(level, to, all[i].foreign_name, all[i].data, flags)
                     : sc_set_block(level, to, all[i].state, flags);
    }
    for (size_t i = 0; i < job->copies.count; i++)
        load_block_entity(level, sc_pos_add(all[i].from, job->offset), all[i].data);
    for (size_t i = job->copies.count; i-- > 0 && !job->is_strict;)
        send_deferred_updates(level,
                              (sc_write){sc_pos_add(all[i].from, job->offset), all[i].replaced});
    return count;
}

static int by_order(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const sc_tick *)a)->order, ((const sc_tick *)b)->order);
}

// The source's scheduled block ticks are cloned too, in the order in which they were scheduled.
static void clone_scheduled_ticks(sc_level *level, sc_block_box box, sc_pos offset) {
    const sc_schedule *schedule = &level->queues->schedules[SC_BLOCK_TICKS];
    SC_AUTO sc_ticks found = {0};
    for (size_t i = 0; i < schedule->waiting.count; i++)
        for (size_t j = 0; j < schedule->waiting.items[i]->heap.count; j++)
            if (sc_block_box_contains(box, schedule->waiting.items[i]->heap.items[j].pos))
                SC_PUSH(found, schedule->waiting.items[i]->heap.items[j]);
    SC_SORT(found, by_order);
    for (size_t i = 0; i < found.count; i++)
        sc_schedule_tick(level, SC_BLOCK_TICKS, sc_pos_add(found.items[i].pos, offset),
                         found.items[i].type, (int32_t)(found.items[i].trigger - level->game_time),
                         found.items[i].priority);
}

// Returns NULL unless the block is foreign.
static const char *foreign_name_at(sc_command_call *call, sc_pos pos) {
    if (sc_get_block(call->source.level, pos) != SC_STAND_IN)
        return NULL;
    g_autoptr(GString) name = g_string_new("");
    sc_append_block_name(name, call->source.level, pos, SC_STAND_IN);
    return sc_arena_text(call->arena, name->str);
}

sc_command_result sc_clone_command(sc_command_call *call) {
    // Indices among the keywords of the mask mode, and then among those of the clone mode.
    enum { MASKED = 1, FILTERED, FORCE = 1, MOVE };
    sc_level *level = call->source.level;
    if (sc_take_keyword(call, "from") == 0)
        sc_fail_unsupported(call->error, "cloning between dimensions is not supported");
    sc_block_box box = read_box(call);
    clone_job job = {.offset = sc_pos_subtract(sc_read_pos(call), box.low)};
    job.is_strict = sc_take_keyword(call, "strict") == 0;
    int mask = sc_take_keyword(call, "replace masked filtered");
    sc_block_argument filter =
        mask == FILTERED ? sc_read_block(call, true) : (sc_block_argument){0};
    int mode = sc_take_keyword(call, "normal force move");
    sc_block_box target = {sc_pos_add(box.low, job.offset), sc_pos_add(box.high, job.offset)};
    if (mode < FORCE && sc_boxes_intersect(sc_block_box_bounds(box), sc_block_box_bounds(target)) &&
        sc_call_is_running(call))
        sc_fail(call->error, "the two areas overlap: add \"replace force\"");
    if (!sc_may_change(call) || !check_box(call, box) || !check_box(call, target))
        return (sc_command_result){0};
    SC_EACH_POS (pos, box) {
        sc_state state = sc_get_block(level, pos);
        if ((mask == MASKED && sc_state_has(state, SC_IS_AIR)) ||
            (mask == FILTERED && !sc_block_argument_matches(level, &filter, pos)))
            continue;
        sc_block_entity *entity = sc_block_entity_at(level, pos);
        sc_state replaced = sc_get_block(level, sc_pos_add(pos, job.offset));
        const sc_nbt *data =
            entity ? sc_block_entity_save(level, entity, call->arena, false) : NULL;
        SC_PUSH_IN(call->arena, job.copies,
                   (cloned_block){pos, state, replaced, data, group_of(state, entity),
                                  foreign_name_at(call, pos)});
    }
    if (mode == MOVE)
        clear_source(level, &job);
    SC_SORT(job.copies, by_group);
    int32_t count = write_copies(level, &job);
    clone_scheduled_ticks(level, box, job.offset);
    return sc_result_of_count(count);
}
