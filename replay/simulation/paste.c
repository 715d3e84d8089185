// This follows the way that the game places a structure template (StructureTemplate.placeInWorld).
// The order matters, because it decides the state in which a redstone machine starts:
//
// 1. The build's boxes are cleared.
// 2. The blocks are set, in the order of by_placing_order.
// 3. Shape updates are sent across the outer faces of what was placed.
// 4. Each block takes its shape from its neighbours, and sends them neighbour updates.
// 5. The entities and the scheduled ticks are added.
//
// Steps 3 and 4 are only for SC_WITH_UPDATES.
#include "replay/simulation/paste.h"

#include "replay/simulation/derived_states.h"
#include "replay/simulation/paste_entities.h"
#include "sim/blocks/containers/containers.h"
#include "sim/blocks/families.h"
#include "sim/data/identifier.h"
#include "sim/data/upgrades/upgrade.h"
#include "sim/level/foreign.h"

const char *const sc_placement_names[SC_PLACEMENTS] = {"updates", "quiet", "loaded"};

typedef SC_LIST(sc_build_block) blocks;

// One placing of a build.
typedef struct {
    sc_level *level;
    const sc_build *build;
    sc_paste_options options;
    unsigned flags;      // for sc_set_block
    sc_upgrade *upgrade; // from the build's version to the level's
} paster;

sc_block_box sc_paste_bounds(const sc_build *build, sc_paste_options options) {
    sc_pos last = {MAX(build->size.x - 1, 0), MAX(build->size.y - 1, 0), MAX(build->size.z - 1, 0)};
    return sc_block_box_between(options.at, sc_pasted_pos(options, last));
}

// Full cubes go first, so that the other blocks have their supports. Blocks with NBT go last.
typedef enum { FULL_CUBES, OTHER_BLOCKS, BLOCKS_WITH_DATA } placing_group;

static placing_group group_of(const sc_build_block *block) {
    if (block->data)
        return BLOCKS_WITH_DATA;
    if (!sc_state_has(block->state, SC_IS_FULL_CUBE))
        return OTHER_BLOCKS;
    // A shulker box's shape changes as it opens, so it does not count as a full cube.
    bool is_shulker_box = sc_state_has(block->state, SC_HAS_BLOCK_ENTITY) &&
                          g_str_has_suffix(sc_state_info(block->state)->name, "shulker_box");
    return is_shulker_box ? OTHER_BLOCKS : FULL_CUBES;
}

// Sorts by group, and then by y, x and z within the build, before it is rotated or mirrored.
static int by_placing_order(const void *first, const void *second, void *context) {
    const sc_build_block *a = first, *b = second;
    int order = (int)group_of(a) - (int)group_of(b);
    if (order != 0)
        return order;
    if (a->pos.y != b->pos.y)
        return SC_COMPARE(a->pos.y, b->pos.y);
    if (a->pos.x != b->pos.x)
        return SC_COMPARE(a->pos.x, b->pos.x);
    return SC_COMPARE(a->pos.z, b->pos.z);
}

static void clear_box(sc_level *level, sc_block_box box, unsigned flags) {
    SC_EACH_POS (pos, box) {
        if (sc_get_block(level, pos) != SC_AIR)
            sc_set_block(level, pos, SC_AIR,
                         flags | SC_UPDATE_KEEP_CONTENTS | SC_UPDATE_SUPPRESS_DROPS);
    }
}

static void decay_blocks(blocks *all, sc_random *random, float integrity) {
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++)
        if (sc_random_float(random) <= integrity)
            all->items[kept++] = all->items[i];
    all->count = kept;
}

static void drop_air(blocks *all) {
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++)
        if (!sc_state_has(all->items[i].state, SC_IS_AIR))
            all->items[kept++] = all->items[i];
    all->count = kept;
}

// The game's mirror leaves a double chest's halves, and some corners of stairs, the wrong way
// round. Only a structure block keeps that fault.
static sc_state turned_state(sc_paste_options options, sc_state state) {
    sc_state turned = sc_transform_state(options.turn, state);
    if (!options.turn.mirror || options.is_by_structure_block)
        return turned;
    int half = sc_state_get(state, SC_PROPERTY_TYPE);
    if (sc_family_of(state) == SC_FAMILY_CHEST && half != SC_SINGLE_CHEST)
        return sc_state_with(turned, SC_PROPERTY_TYPE, sc_other_chest_half(half));
    if (sc_family_of(state) == SC_FAMILY_STAIRS)
        return sc_state_with(turned, SC_PROPERTY_SHAPE, sc_mirrored_stair_shape(state));
    return turned;
}

// Returns a copy of the NBT of a block entity or an entity, in the form of the level's version.
static sc_nbt *upgraded_copy(const paster *self, sc_data_kind kind, const sc_nbt *data,
                             sc_pos pos) {
    sc_upgrade *upgrade = self->upgrade;
    size_t noted = upgrade->unknown.count;
    sc_nbt *copy = sc_upgrade_tag(upgrade, kind, sc_nbt_copy(upgrade->arena, data));
    while (noted < upgrade->unknown.count)
        sc_note_unsupported(self->level, pos, "%s", upgrade->unknown.items[noted++]);
    return copy;
}

static void load_block_entity(const paster *self, sc_build_block block) {
    sc_level *level = self->level;
    bool is_moving = sc_family_of(block.state) == SC_FAMILY_MOVING_PISTON;
    sc_block_entity *entity = sc_block_entity_at(level, block.pos);
    // A moving piston's block entity is not made along with its block.
    if (!entity && is_moving && sc_get_block(level, block.pos) == block.state &&
        self->options.placement == SC_AS_LOADED)
        entity = sc_block_entity_create(level, block.pos, block.state);
    if (!entity)
        return;
    sc_block_entity_load(level, entity,
                         upgraded_copy(self, SC_DATA_BLOCK_ENTITY, block.data, block.pos), false);
    if (sc_family_of(entity->state) == SC_FAMILY_MOVING_PISTON) {
        entity->moving.facing = sc_facing(block.state);
        entity->moving.block = turned_state(self->options, entity->moving.block);
    }
}

static bool write_foreign_block(const paster *self, sc_build_block block) {
    const char *name = self->build->foreign_names.items[block.foreign];
    if (sc_is_turned(self->options.turn) && strchr(name, '['))
        sc_note_unsupported(self->level, block.pos, "turning the block %.*s",
                            (int)strcspn(name, "["), name);
    return sc_set_foreign_block(self->level, block.pos, name, block.data, self->flags);
}

// Returns whether the block changed anything.
static bool write_block(const paster *self, sc_build_block block) {
    sc_level *level = self->level;
    if (block.state == SC_STAND_IN)
        return write_foreign_block(self, block);
    sc_fluid old_fluid = sc_state_fluid[sc_get_block(level, block.pos)];
    // A barrier removes any block entity that is there, even one of the same block.
    if (block.data)
        sc_set_block(level, block.pos, sc_default_state(SC_BLOCK_BARRIER),
                     SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
    if (!sc_set_block(level, block.pos, block.state, self->flags))
        return false;
    if (block.data)
        load_block_entity(self, block);
    // As in the game, a block that is put in still water is waterlogged.
    sc_state waterlogged = sc_state_with_flag(block.state, SC_PROPERTY_WATERLOGGED, true);
    if (old_fluid.kind == SC_WATER && old_fluid.source && self->options.placement != SC_AS_LOADED &&
        waterlogged != block.state && sc_set_block(level, block.pos, waterlogged, self->flags))
        sc_schedule_fluid_tick(&level->view, block.pos, old_fluid);
    return true;
}

// Sets the blocks. Afterwards the list has only those that changed something, at their positions in
// the level.
static void write_blocks(const paster *self, blocks *all) {
    size_t kept = 0;
    for (size_t i = 0; i < all->count && !sc_failed(&self->level->error); i++) {
        sc_build_block block = all->items[i];
        block.pos = sc_pasted_pos(self->options, block.pos);
        block.state = turned_state(self->options, block.state);
        if (write_block(self, block))
            all->items[kept++] = block;
    }
    all->count = kept;
}

// Gives one block a shape update from one side, and returns its new state.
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
    int32_t key[3]; // its coordinates, the most significant for sorting first
} keyed_pos;

static int by_key(const void *first, const void *second, void *context) {
    const int32_t *a = ((const keyed_pos *)first)->key, *b = ((const keyed_pos *)second)->key;
    if (a[0] != b[0])
        return SC_COMPARE(a[0], b[0]);
    if (a[1] != b[1])
        return SC_COMPARE(a[1], b[1]);
    return SC_COMPARE(a[2], b[2]);
}

static void update_shapes_across(sc_level *level, sc_pos pos, sc_direction side) {
    sc_pos outside = sc_step(pos, side);
    sc_state inner = update_shape_toward(level, pos, side, sc_get_block(level, outside));
    update_shape_toward(level, outside, sc_opposite(side), inner);
}

// Sends shape updates both ways across each face, on the axis of `way`, that lies between a placed
// block and one that was not placed (updateShapeAtEdge in the game). The blocks are sorted into
// rows along that axis, so a block's placed neighbours are next to it in the list.
static void update_shapes_at_edges(sc_level *level, const blocks *placed, sc_direction way) {
    int axis = sc_axis_of(way);
    SC_AUTO SC_LIST(keyed_pos) sorted = {0};
    for (size_t i = 0; i < placed->count; i++) {
        sc_pos pos = placed->items[i].pos;
        const int32_t at[] = {pos.x, pos.y, pos.z};
        SC_PUSH(sorted, (keyed_pos){pos, {at[(axis + 1) % 3], at[(axis + 2) % 3], at[axis]}});
    }
    SC_SORT(sorted, by_key);
    sc_direction back = sc_opposite(way);
    for (size_t i = 0; i < sorted.count; i++) {
        sc_pos pos = sorted.items[i].pos;
        if (i == 0 || !sc_pos_equal(sorted.items[i - 1].pos, sc_step(pos, back)))
            update_shapes_across(level, pos, back);
        if (i + 1 == sorted.count || !sc_pos_equal(sorted.items[i + 1].pos, sc_step(pos, way)))
            update_shapes_across(level, pos, way);
    }
}

static void send_updates(sc_level *level, const blocks *placed, bool with_updates) {
    static const sc_direction sweeps[] = {SC_SOUTH, SC_UP, SC_EAST};
    for (size_t i = 0; i < G_N_ELEMENTS(sweeps) && with_updates; i++)
        update_shapes_at_edges(level, placed, sweeps[i]);
    for (size_t i = 0; i < placed->count; i++) {
        sc_pos pos = placed->items[i].pos;
        if (with_updates) {
            sc_state fitted = sc_update_from_neighbour_shapes(level, pos, sc_get_block(level, pos));
            sc_set_block(level, pos, fitted, SC_UPDATE_KNOWN_SHAPE);
            sc_update_neighbours(level, pos, sc_state_block[fitted]);
        }
        sc_block_entity *entity = placed->items[i].data ? sc_block_entity_at(level, pos) : NULL;
        if (entity)
            sc_block_entity_changed(level, entity);
    }
}

static void add_entities(const paster *self) {
    for (size_t i = 0; i < self->build->entities.count; i++) {
        sc_build_entity given = self->build->entities.items[i];
        sc_nbt *data = upgraded_copy(self, SC_DATA_ENTITY, given.data,
                                     sc_pasted_pos(self->options, sc_pos_at(given.pos)));
        sc_paste_entity(self->level, self->upgrade->arena, data, given.pos, self->options);
    }
}

// A saved tick is dropped if its block, or any fluid, is no longer there.
static void add_ticks(sc_level *level, const sc_build *build, sc_paste_options options) {
    for (sc_tick_kind kind = 0; kind < SC_TICK_KINDS; kind++) {
        for (size_t i = 0; i < build->ticks[kind].count; i++) {
            sc_saved_tick tick = build->ticks[kind].items[i];
            sc_pos pos = sc_pasted_pos(options, tick.pos);
            sc_state state = sc_get_block(level, pos);
            if (state == SC_STAND_IN) {
                tick.pos = pos;
                sc_keep_foreign_tick(level, kind, tick, INT64_MAX);
                continue;
            }
            bool is_block_tick = kind == SC_BLOCK_TICKS;
            bool applies = is_block_tick ? sc_names_vanilla(tick.type, sc_state_info(state)->name)
                                         : sc_state_has(state, SC_HAS_FLUID);
            if (!applies)
                continue;
            uint16_t type =
                is_block_tick ? sc_state_block[state] : sc_fluid_type_of(sc_state_fluid[state]);
            // The game's tick priorities run from -3 to 3.
            sc_schedule_tick(level, kind, pos, type, tick.delay_ticks, CLAMP(tick.priority, -3, 3));
        }
    }
}

void sc_paste(sc_level *level, const sc_build *build, sc_paste_options options) {
    unsigned flags =
        options.placement == SC_AS_LOADED ? SC_UPDATE_SKIP_ALL_SIDE_EFFECTS : SC_UPDATE_NEIGHBOURS;
    if (options.is_by_structure_block)
        flags &= ~(unsigned)SC_UPDATE_NEIGHBOURS;
    for (size_t i = 0; i < build->boxes.count && !options.skips_air; i++)
        clear_box(level,
                  sc_block_box_between(sc_pasted_pos(options, build->boxes.items[i].low),
                                       sc_pasted_pos(options, build->boxes.items[i].high)),
                  flags);
    SC_AUTO blocks all = {
        g_memdup2(build->blocks.items, build->blocks.count * sizeof(sc_build_block)),
        build->blocks.count, build->blocks.count, NULL};
    if (options.skips_air)
        drop_air(&all);
    SC_SORT(all, by_placing_order);
    if (options.decay)
        decay_blocks(&all, options.decay, options.integrity);
    sc_arena arena = {0};
    const sc_game *game = level->view.tags->game;
    sc_upgrade upgrade = {
        .arena = &arena, .from = (build->game ? build->game : game)->data_version, .game = game};
    paster self = {level, build, options, flags, &upgrade};
    write_blocks(&self, &all);
    if (build->lacks_derived_states)
        sc_derive_states(level, all.items, all.count);
    for (size_t i = 0; i < build->losses.count; i++)
        sc_note_unsupported(level, sc_pasted_pos(options, build->losses.items[i].pos), "%s",
                            build->losses.items[i].what);
    if (options.placement != SC_AS_LOADED)
        send_updates(level, &all, options.placement == SC_WITH_UPDATES);
    add_entities(&self);
    add_ticks(level, build, options);
    sc_arena_free(&arena);
}
