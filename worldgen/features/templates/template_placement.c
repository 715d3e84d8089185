// A template is placed in the game's steps: its blocks go through the processors and are written;
// water spreads into the blocks that can be waterlogged; the blocks get shape updates, unless their
// shapes are known; and last its entities are added.
#include "sim/data/identifier.h"
#include "worldgen/features/templates/processors.h"

// One placement in progress.
typedef struct {
    sc_worldgen_level *level;
    const sc_template_placement *placement;
    sc_positions *written;       // the blocks that are to get shape updates
    sc_positions *waterloggable; // those that can be waterlogged, and replaced no fluid source
    sc_positions *sources;       // the fluid sources that the template itself placed
    sc_state last_plain,
        last_turned; // the last state that was mirrored and rotated, and the result
} placement_context;

// Whether the block entity is one of the game's RandomizableContainers.
static bool has_random_loot(sc_state state) {
    static const char *const types[] = {"barrel",        "chest",       "crafter",
                                        "decorated_pot", "dispenser",   "dropper",
                                        "hopper",        "shulker_box", "trapped_chest"};
    return sc_find_name(sc_block_entity_type(state), types, G_N_ELEMENTS(types)) >= 0;
}

// Copies the template's data into the new block entity. A container draws a loot seed even if it
// has no loot table.
static void fill_block_entity(const placement_context *work, sc_pos pos, sc_state state,
                              const sc_nbt *data) {
    static const char *const own[] = {"id", "x", "y", "z"};
    sc_arena *arena = &work->level->arena;
    sc_nbt *entity = sc_worldgen_block_entity(work->level, pos);
    if (!entity)
        return;
    SC_NBT_EACH (field, data)
        if (sc_find_name(field->name, own, G_N_ELEMENTS(own)) < 0)
            sc_nbt_set(entity, field->name, sc_nbt_copy(arena, field));
    if (!has_random_loot(state))
        return;
    int64_t seed = sc_random_long(work->placement->random);
    if (sc_nbt_child(entity, "LootTable"))
        sc_nbt_set(entity, "LootTableSeed", sc_nbt_new_integer(arena, SC_NBT_LONG, seed));
}

// The game's placeLiquid: waterlogs the block if the fluid is a water source, which also puts out a
// campfire or a candle. The fluid's tick comes after water's usual delay of 5.
static void place_liquid(sc_worldgen_level *level, sc_pos pos, sc_state state, sc_fluid fluid) {
    bool is_double_slab =
        sc_tagged(&level->view, SC_TAG_SLABS, state) && sc_state_has(state, SC_IS_FULL_CUBE);
    if (fluid.kind != SC_WATER || !fluid.source || is_double_slab ||
        sc_state_test(state, SC_PROPERTY_WATERLOGGED))
        return;
    state = sc_state_with_flag(sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, true),
                               SC_PROPERTY_LIT, false);
    sc_worldgen_write(level, pos, state, SC_UPDATE_NEIGHBOURS);
    sc_worldgen_tick_fluid(level, pos, state, 5);
}

static void write_block(placement_context *work, const sc_processed_block *block) {
    const sc_template_placement *placement = work->placement;
    if (block->state != work->last_plain) {
        work->last_plain = block->state;
        work->last_turned = sc_transform_state(placement->pose.turn, block->state);
    }
    sc_state state = work->last_turned, old = sc_worldgen_get_block(work->level, block->pos);
    // As in the game, a barrier goes in first, so that nothing is left of the old block entity.
    if (block->nbt && sc_has_block_entity(&work->level->view, old))
        sc_worldgen_write(work->level, block->pos, sc_default_state(SC_BLOCK_BARRIER),
                          SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
    if (!sc_worldgen_write(work->level, block->pos, state,
                           placement->keeps_shapes ? SC_UPDATE_KNOWN_SHAPE : 0))
        return;
    if (!placement->keeps_shapes)
        SC_PUSH(*work->written, block->pos);
    if (block->nbt)
        fill_block_entity(work, block->pos, state, block->nbt);
    if (placement->ignores_water)
        return;
    if (sc_state_fluid[state].source) {
        SC_PUSH(*work->sources, block->pos);
    } else if (sc_has_property(state, SC_PROPERTY_WATERLOGGED)) {
        place_liquid(work->level, block->pos, state, sc_state_fluid[old]);
        if (!sc_state_fluid[old].source)
            SC_PUSH(*work->waterloggable, block->pos);
    }
}

// The first fluid source in, above or beside the block. Sources beside it that the template placed
// itself, which are in `own`, do not count.
static sc_fluid source_near(const placement_context *work, const sc_pos_set *own, sc_pos pos) {
    static const sc_direction sides[] = {SC_UP, SC_NORTH, SC_EAST, SC_SOUTH, SC_WEST};
    sc_fluid fluid = sc_state_fluid[sc_worldgen_get_block(work->level, pos)];
    for (size_t i = 0; i < G_N_ELEMENTS(sides) && !fluid.source; i++) {
        sc_fluid other = sc_state_fluid[sc_worldgen_beside(work->level, pos, sides[i])];
        if (other.source && !sc_pos_set_contains(own, sc_step(pos, sides[i])))
            fluid = other;
    }
    return fluid;
}

// Waterlogs the blocks that touch a water source. Each is then a source for its own neighbours, so
// the passes repeat until one changes nothing.
static void spread_waterlogging(placement_context *work) {
    sc_positions *dry = work->waterloggable;
    g_auto(sc_pos_set) own = {0};
    for (size_t i = 0; i < work->sources->count && dry->count; i++)
        sc_pos_set_add(&own, work->sources->items[i]);
    for (size_t before = 0; before != dry->count;) {
        before = dry->count;
        dry->count = 0;
        for (size_t i = 0; i < before; i++) {
            sc_pos pos = dry->items[i];
            sc_state state = sc_worldgen_get_block(work->level, pos);
            sc_fluid fluid = source_near(work, &own, pos);
            if (fluid.source && sc_has_property(state, SC_PROPERTY_WATERLOGGED))
                place_liquid(work->level, pos, state, fluid);
            else
                dry->items[dry->count++] = pos;
        }
    }
}

static bool may_update_shape(const placement_context *work, sc_pos pos) {
    return !work->placement->keeps_shapes_at_clip_edge ||
           sc_block_boxes_intersect_xz(sc_block_box_grow(work->placement->clip, -1),
                                       (sc_block_box){pos, pos});
}

static sc_state update_one_shape(const placement_context *work, sc_shape_change change) {
    sc_state state = sc_worldgen_update_shape(work->level, change);
    if (state == change.state || !may_update_shape(work, change.pos))
        return change.state;
    sc_worldgen_set_state(work->level, change.pos, state);
    return state;
}

// Gives the two blocks at a face a shape update from each other, the inner one first.
static void update_face_shape(const placement_context *work, sc_pos inside, sc_direction face) {
    sc_pos outside = sc_step(inside, face);
    sc_state theirs = sc_worldgen_get_block(work->level, outside),
             ours = update_one_shape(
                 work, (sc_shape_change){inside, sc_worldgen_get_block(work->level, inside), face,
                                         theirs});
    update_one_shape(work, (sc_shape_change){outside, theirs, sc_opposite(face), ours});
}

// Orders positions into lines along an axis. The weights make the next axis count most, then the
// one after it, and this one least.
static int compare_along(const void *first, const void *second, void *axis) {
    const sc_pos *a = first, *b = second;
    const int orders[] = {SC_COMPARE(a->x, b->x), SC_COMPARE(a->y, b->y), SC_COMPARE(a->z, b->z)};
    int along = *(const int *)axis;
    return orders[(along + 1) % 3] * 4 + orders[(along + 2) % 3] * 2 + orders[along];
}

// The game's updateShapeAtEdge: it updates the face at both ends of each run of written blocks,
// taking the runs along z, then y, then x.
static void update_shapes_at_edge(const placement_context *work) {
    static const sc_direction ways[] = {SC_SOUTH, SC_UP, SC_EAST};
    size_t count = work->written->count;
    g_autofree sc_pos *sorted = g_memdup2(work->written->items, count * sizeof(sc_pos));
    for (size_t way = 0; way < G_N_ELEMENTS(ways); way++) {
        sc_sort(sorted, count, sizeof(sc_pos), compare_along, &(int){sc_axis_of(ways[way])});
        for (size_t i = 0; i < count; i++) {
            if (i == 0 || !sc_pos_equal(sc_step(sorted[i - 1], ways[way]), sorted[i]))
                update_face_shape(work, sorted[i], sc_opposite(ways[way]));
            if (i == count - 1 || !sc_pos_equal(sc_step(sorted[i], ways[way]), sorted[i + 1]))
                update_face_shape(work, sorted[i], ways[way]);
        }
    }
}

// Updates the surface, and then fits each written block to all six of its neighbours.
static void update_shapes(const placement_context *work) {
    update_shapes_at_edge(work);
    for (size_t i = 0; i < work->written->count; i++) {
        sc_pos pos = work->written->items[i];
        sc_state state = sc_worldgen_get_block(work->level, pos),
                 fitted = sc_worldgen_update_from_neighbour_shapes(work->level, pos, state);
        if (fitted != state && may_update_shape(work, pos))
            sc_worldgen_write(work->level, pos, fitted, SC_UPDATE_KNOWN_SHAPE);
    }
}

// Mirrors and rotates an entity's yaw. One that hangs on a block also gets its new block and
// facing.
static void turn_entity(sc_arena *arena, sc_nbt *entity, sc_transform turn, sc_pos block) {
    double angles[2] = {0};
    sc_nbt_numbers(sc_nbt_child(entity, "Rotation"), angles, 2);
    sc_nbt *rotation = sc_nbt_set(entity, "Rotation", sc_nbt_new(arena, SC_NBT_LIST));
    sc_nbt_append(rotation, sc_nbt_new_number(arena, SC_NBT_FLOAT,
                                              isfinite((float)angles[0])
                                                  ? sc_transform_yaw(turn, (float)angles[0])
                                                  : 0));
    sc_nbt_append(rotation, sc_nbt_new_number(arena, SC_NBT_FLOAT, angles[1]));
    if (sc_nbt_child(entity, "block_pos"))
        sc_nbt_set(
            entity, "block_pos",
            sc_nbt_new_array(arena, SC_NBT_INT_ARRAY, (int64_t[]){block.x, block.y, block.z}, 3));
    // An item frame's "Facing" counts all six directions. A painting's "facing" counts the four
    // horizontal ones, from the south. An end rod, which can face any way, serves to turn the
    // direction.
    uint64_t frame = (uint64_t)sc_nbt_integer(entity, "Facing", -1),
             painting = (uint64_t)sc_nbt_integer(entity, "facing", -1);
    sc_direction side =
        frame < SC_DIRECTIONS ? (sc_direction)frame : sc_horizontal((int)(painting % 4 + 2));
    side = sc_facing(
        sc_transform_state(turn, sc_state_facing(sc_default_state(SC_BLOCK_END_ROD), side)));
    if (frame < SC_DIRECTIONS)
        sc_nbt_set(entity, "Facing", sc_nbt_new_integer(arena, SC_NBT_BYTE, side));
    for (int i = 0; i < 4 && painting < 4; i++)
        if (sc_horizontal(i + 2) == side)
            sc_nbt_set(entity, "facing", sc_nbt_new_integer(arena, SC_NBT_BYTE, i));
}

static void add_entity(sc_worldgen_level *level, const sc_template_placement *placement,
                       const sc_nbt *saved) {
    const sc_pose *pose = &placement->pose;
    const sc_nbt *data = sc_nbt_get(saved, "nbt", SC_NBT_COMPOUND);
    const char *id = sc_nbt_text(data, "id", NULL);
    sc_vec block, point;
    sc_nbt_numbers(sc_nbt_child(saved, "blockPos"), block.at, 3);
    sc_nbt_numbers(sc_nbt_child(saved, "pos"), point.at, 3);
    sc_pos pos = sc_pose_pos(pose, sc_pos_at(block));
    if (!id || !sc_block_box_contains(placement->clip, pos))
        return;
    sc_vec corner = sc_corner_of(sc_pose_pos(pose, (sc_pos){0, 0, 0}));
    sc_nbt *entity = sc_worldgen_add_entity(
        level, sc_short_name(id), sc_vec_add(sc_transform_point(pose->turn, point), corner));
    SC_NBT_EACH (field, data)
        if (strcmp(field->name, "Pos") != 0 && strcmp(field->name, "UUID") != 0)
            sc_nbt_set(entity, field->name, sc_nbt_copy(&level->arena, field));
    turn_entity(&level->arena, entity, pose->turn, pos);
}

bool sc_place_template(sc_worldgen_level *level, const sc_template_placement *placement) {
    const sc_structure_template *template = placement->template;
    if (template->palettes.count == 0)
        return false;
    const sc_template_palette *palette =
        placement->shares_random
            ? &template->palettes
                   .items[sc_random_below(placement->random, (int32_t) template->palettes.count)]
            : sc_template_palette_at(template, placement->pose.origin);
    if ((palette->blocks.count == 0 && (placement->skips_entities || !template->entities)) ||
        MIN(MIN(template->size.x, template->size.y), template->size.z) < 1)
        return false;
    SC_AUTO sc_positions written = {0};
    SC_AUTO sc_positions waterloggable = {0};
    SC_AUTO sc_positions sources = {0};
    placement_context work = {.level = level,
                              .placement = placement,
                              .written = &written,
                              .waterloggable = &waterloggable,
                              .sources = &sources};
    SC_AUTO sc_processed_blocks blocks = sc_process_blocks(level, placement, palette);
    for (size_t i = 0; i < blocks.count; i++)
        if (sc_block_box_contains(placement->clip, blocks.items[i].pos))
            write_block(&work, &blocks.items[i]);
    spread_waterlogging(&work);
    if (written.count > 0)
        update_shapes(&work);
    SC_NBT_EACH (entity, placement->skips_entities ? NULL : template->entities)
        add_entity(level, placement, entity);
    return true;
}
