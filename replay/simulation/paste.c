#include "replay/simulation/paste.h"

#include "sim/blocks/families.h"
#include "sim/data/identifier.h"
#include "sim/level/entity_nbt.h"

const char *const sc_placement_names[SC_PLACEMENTS] = {"updates", "quiet", "loaded"};

typedef SC_LIST(sc_build_block) blocks;

static sc_pos place_of(sc_paste_options options, sc_pos pos) {
    return sc_pos_add(options.at, sc_turn_pos(options.turn, pos));
}

sc_block_box sc_paste_bounds(const sc_build *build, sc_paste_options options) {
    sc_pos last = {MAX(build->size.x - 1, 0), MAX(build->size.y - 1, 0), MAX(build->size.z - 1, 0)};
    return sc_block_box_between(options.at, place_of(options, last));
}

// Plain cubes go first, so that there is something to hold the rest. Blocks with data go last.
static int group_of(const sc_build_block *block) {
    return block->data ? 2
                       : !sc_state_has(block->state, SC_IS_FULL_CUBE) ||
                             g_str_has_suffix(sc_state_has(block->state, SC_HAS_BLOCK_ENTITY)
                                                  ? sc_state_info(block->state)->name
                                                  : "",
                                              "shulker_box");
}

static int by_turn(const void *first, const void *second, void *context) {
    const sc_build_block *a = first, *b = second;
    if (group_of(a) != group_of(b))
        return group_of(a) - group_of(b);
    return a->pos.y != b->pos.y   ? SC_COMPARE(a->pos.y, b->pos.y)
           : a->pos.x != b->pos.x ? SC_COMPARE(a->pos.x, b->pos.x)
                                  : SC_COMPARE(a->pos.z, b->pos.z);
}

static void clear_box(sc_level *level, sc_block_box box, unsigned flags) {
    SC_EACH_POS (pos, box) {
        if (sc_get_block(level, pos) != SC_AIR)
            sc_set_block(level, pos, SC_AIR, flags | SC_KEEP_CONTENTS | SC_NO_DROPS);
    }
}

// Leaves in the list only the blocks that changed something.
static void write_blocks(sc_level *level, blocks *all, sc_paste_options options, unsigned flags) {
    size_t kept = 0;
    for (size_t i = 0; i < all->count && !sc_failed(&level->error); i++) {
        sc_build_block block = {place_of(options, all->items[i].pos),
                                sc_turn_state(options.turn, all->items[i].state),
                                all->items[i].data};
        sc_fluid flooding = sc_state_fluid[sc_get_block(level, block.pos)];
        if (block.data)
            sc_set_block(level, block.pos, sc_default_state(SC_BLOCK_BARRIER), SC_SILENTLY);
        if (!sc_set_block(level, block.pos, block.state, flags))
            continue;
        all->items[kept++] = block;
        sc_block_entity *entity = block.data ? sc_block_entity_at(level, block.pos) : NULL;
        if (!entity && block.data && sc_get_block(level, block.pos) == block.state &&
            sc_family_of(block.state) == SC_FAMILY_MOVING_PISTON &&
            options.placement == SC_AS_LOADED)
            entity = sc_block_entity_create(level, block.pos, block.state);
        if (entity)
            sc_block_entity_load(level, entity, block.data, false);
        if (entity && sc_family_of(entity->state) == SC_FAMILY_MOVING_PISTON) {
            entity->moving.facing = sc_facing(block.state);
            entity->moving.block = sc_turn_state(options.turn, entity->moving.block);
        }
        // As in the game, a block that is put in still water is waterlogged.
        sc_state soaked = sc_state_with_flag(block.state, SC_PROPERTY_WATERLOGGED, true);
        if (flooding.kind == SC_WATER && flooding.source && options.placement != SC_AS_LOADED &&
            soaked != block.state && sc_set_block(level, block.pos, soaked, flags))
            sc_schedule_flow(&level->view, block.pos, flooding);
    }
    all->count = kept;
}

static sc_state update_shape_toward(sc_level *level, sc_pos pos, sc_direction side,
                                    sc_state neighbour) {
    sc_state state = sc_get_block(level, pos),
             fitted = sc_state_after_shape_update(&level->view,
                                                  (sc_shape_change){pos, state, side, neighbour});
    if (fitted != state)
        sc_set_block(level, pos, fitted, 0);
    return fitted;
}

typedef struct {
    sc_pos pos;
    int32_t key[3]; // outermost first
} cell;

static int by_key(const void *first, const void *second, void *context) {
    const int32_t *a = ((const cell *)first)->key, *b = ((const cell *)second)->key;
    return a[0] != b[0]   ? SC_COMPARE(a[0], b[0])
           : a[1] != b[1] ? SC_COMPARE(a[1], b[1])
                          : SC_COMPARE(a[2], b[2]);
}

// Each face between a placed block and an unplaced one, along the lines that run toward `way`.
static void update_edges_shape(sc_level *level, const blocks *placed, sc_direction way) {
    int axis = sc_axis_of(way);
    SC_LIST(cell) cells = {0};
    for (size_t i = 0; i < placed->count; i++) {
        sc_pos pos = placed->items[i].pos;
        const int32_t at[] = {pos.x, pos.y, pos.z};
        SC_PUSH(cells, (cell){pos, {at[(axis + 1) % 3], at[(axis + 2) % 3], at[axis]}});
    }
    SC_SORT(cells, by_key);
    for (size_t i = 0; i < 2 * cells.count; i++) {
        sc_direction side = i % 2 ? way : sc_opposite(way);
        size_t other = i % 2 ? i / 2 + 1 : i / 2 - 1;
        sc_pos pos = cells.items[i / 2].pos, outside = sc_step(pos, side);
        if (other >= cells.count || !sc_pos_equal(cells.items[other].pos, outside))
            update_shape_toward(
                level, outside, sc_opposite(side),
                update_shape_toward(level, pos, side, sc_get_block(level, outside)));
    }
    g_free(cells.items);
}

static void announce(sc_level *level, const blocks *placed, bool with_updates) {
    static const sc_direction sweeps[] = {SC_SOUTH, SC_UP, SC_EAST};
    for (size_t i = 0; i < G_N_ELEMENTS(sweeps) && with_updates; i++)
        update_edges_shape(level, placed, sweeps[i]);
    for (size_t i = 0; i < placed->count; i++) {
        sc_pos pos = placed->items[i].pos;
        if (with_updates) {
            sc_state fitted = sc_fit_to_neighbours(level, pos, sc_get_block(level, pos));
            sc_set_block(level, pos, fitted, SC_KEEP_SHAPES);
            sc_update_neighbours(level, pos, sc_state_block[fitted]);
        }
        sc_block_entity *entity = placed->items[i].data ? sc_block_entity_at(level, pos) : NULL;
        if (entity)
            sc_block_entity_changed(level, entity);
    }
}

static void add_entity(sc_level *level, sc_build_entity given, sc_paste_options options) {
    sc_arena arena = {0};
    sc_vec pos = sc_vec_add(sc_turn_point(options.turn, given.pos), sc_corner_of(options.at));
    sc_nbt *data = sc_nbt_copy(&arena, given.data);
    // The game leaves an empty entry for a player who was standing in a structure.
    if (sc_nbt_children(data) && data->type == SC_NBT_COMPOUND) {
        sc_nbt_remove(data, sc_nbt_child(data, "UUID"));
        sc_entity *entity = sc_entity_load(level, data, &(sc_arrival){.pos = &pos});
        if (entity)
            entity->yaw = sc_turn_yaw(options.turn, entity->yaw);
    }
    sc_arena_free(&arena);
}

static void add_ticks(sc_level *level, const sc_build *build, sc_paste_options options) {
    for (sc_tick_kind kind = 0; kind < SC_TICK_KINDS; kind++) {
        for (size_t i = 0; i < build->ticks[kind].count; i++) {
            sc_saved_tick tick = build->ticks[kind].items[i];
            sc_pos pos = place_of(options, tick.pos);
            sc_state state = sc_get_block(level, pos);
            if (kind == SC_BLOCK_TICKS ? sc_names_vanilla(tick.type, sc_state_info(state)->name)
                                       : sc_state_has(state, SC_HAS_FLUID))
                sc_schedule_tick(level, kind, pos,
                                 kind == SC_BLOCK_TICKS ? sc_state_block[state]
                                                        : sc_fluid_type_of(sc_state_fluid[state]),
                                 tick.delay_ticks, CLAMP(tick.priority, -3, 3));
        }
    }
}

void sc_paste(sc_level *level, const sc_build *build, sc_paste_options options) {
    unsigned flags = options.placement == SC_AS_LOADED ? SC_SILENTLY : SC_TELL_NEIGHBOURS;
    for (size_t i = 0; i < build->boxes.count; i++)
        clear_box(level,
                  sc_block_box_between(place_of(options, build->boxes.items[i].low),
                                       place_of(options, build->boxes.items[i].high)),
                  flags);
    blocks all = {g_memdup2(build->blocks.items, build->blocks.count * sizeof(sc_build_block)),
                  build->blocks.count, build->blocks.count, NULL};
    SC_SORT(all, by_turn);
    write_blocks(level, &all, options, flags);
    if (options.placement != SC_AS_LOADED)
        announce(level, &all, options.placement == SC_WITH_UPDATES);
    for (size_t i = 0; i < build->entities.count; i++)
        add_entity(level, build->entities.items[i], options);
    add_ticks(level, build, options);
    g_free(all.items);
}
