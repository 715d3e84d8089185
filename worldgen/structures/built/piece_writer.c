#include "worldgen/structures/built/piece_writer.h"

sc_pos sc_piece_writer_local(const sc_piece_writer *writer, sc_pos world) {
    sc_pos away = sc_pos_subtract(world, writer->origin);
    int sign = sc_sign_of(writer->heading);
    return sc_runs_along_z(writer->heading) ? (sc_pos){away.x, away.y, sign * away.z}
                                            : (sc_pos){away.z, away.y, sign * away.x};
}

sc_piece_writer sc_piece_writer_for(const sc_structure_piece *piece,
                                    const sc_piece_context *context) {
    // States are written for a piece that faces north. The game mirrors some headings, and does not
    // only rotate them.
    static const sc_transform turns[SC_DIRECTIONS] = {[SC_SOUTH] = {SC_MIRROR_LEFT_RIGHT, 0},
                                                      [SC_WEST] = {SC_MIRROR_LEFT_RIGHT, 1},
                                                      [SC_EAST] = {SC_NO_MIRROR, 1}};
    sc_piece_writer writer = {
        .level = context->level,
        .random = context->random,
        .origin = piece->box.low,
        .heading = piece->orientation == SC_NO_ORIENTATION ? SC_SOUTH : piece->orientation,
        .turn = turns[piece->orientation]};
    if (writer.heading == SC_NORTH)
        writer.origin.z = piece->box.high.z;
    if (writer.heading == SC_WEST)
        writer.origin.x = piece->box.high.x;
    writer.clip = sc_block_box_between(sc_piece_writer_local(&writer, context->clip.low),
                                       sc_piece_writer_local(&writer, context->clip.high));
    return writer;
}

sc_piece_writer sc_piece_writer_at(const sc_piece_writer *writer, sc_pos origin) {
    sc_piece_writer moved = *writer;
    moved.origin = sc_piece_writer_world(writer, origin);
    moved.clip = sc_block_box_move(writer->clip, (sc_pos){-origin.x, -origin.y, -origin.z});
    return moved;
}

bool sc_is_replaceable_by_structures(sc_state state) {
    return sc_state_has(state, SC_IS_AIR) || sc_is_liquid(state) ||
           sc_state_is(state, SC_BLOCK_GLOW_LICHEN) || sc_state_is(state, SC_BLOCK_SEAGRASS) ||
           sc_state_is(state, SC_BLOCK_TALL_SEAGRASS);
}

// The game's SHAPE_CHECK_BLOCKS: these are marked for post-processing, which gives them their
// shape.
static bool needs_shape_check(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_FENCE || sc_state_is(state, SC_BLOCK_IRON_BARS) ||
           sc_state_is(state, SC_BLOCK_TORCH) || sc_state_is(state, SC_BLOCK_WALL_TORCH) ||
           sc_state_is(state, SC_BLOCK_LADDER);
}

// Writes a state that has been rotated already, at a position within the clip.
static void lay(const sc_piece_writer *writer, sc_pos pos, sc_state turned) {
    sc_pos world = sc_piece_writer_world(writer, pos);
    sc_worldgen_set_state(writer->level, world, turned);
    if (sc_state_has(turned, SC_HAS_FLUID))
        sc_worldgen_tick_fluid(writer->level, world, turned, 0);
    if (needs_shape_check(turned))
        sc_worldgen_mark_for_post_processing(writer->level, world);
}

static sc_state turned(const sc_piece_writer *writer, sc_state state) {
    return sc_state_info(state)->property_count ? sc_transform_state(writer->turn, state) : state;
}

void sc_piece_writer_put(const sc_piece_writer *writer, sc_pos pos, sc_state state) {
    if (sc_piece_writer_reaches(writer, pos))
        lay(writer, pos, turned(writer, state));
}

void sc_piece_writer_fill(const sc_piece_writer *writer, sc_block_box box, sc_state state) {
    if (!sc_block_boxes_intersect(box, writer->clip))
        return;
    sc_block_box part = sc_block_box_overlap(box, writer->clip);
    sc_state laid = turned(writer, state);
    SC_EACH_POS_YXZ (pos, part)
        lay(writer, pos, laid);
}

static bool survives_flooding(sc_state state) {
    return sc_state_is(state, SC_BLOCK_WATER) || sc_state_is(state, SC_BLOCK_ICE) ||
           sc_state_is(state, SC_BLOCK_PACKED_ICE) || sc_state_is(state, SC_BLOCK_BLUE_ICE);
}

void sc_piece_writer_flood(const sc_piece_writer *writer, sc_block_box box) {
    sc_block_box part = sc_block_box_overlap(box, writer->clip);
    int32_t surface = writer->level->world->sea_level - writer->origin.y;
    SC_EACH_POS_YXZ (pos, part)
        if (!survives_flooding(sc_piece_writer_get(writer, pos)))
            lay(writer, pos, pos.y < surface ? sc_default_state(SC_BLOCK_WATER) : SC_AIR);
}

void sc_piece_writer_fill_column_down(const sc_piece_writer *writer, sc_pos top, sc_state state) {
    if (!sc_piece_writer_reaches(writer, top))
        return;
    sc_worldgen_level *level = writer->level;
    for (sc_pos pos = sc_piece_writer_world(writer, top);
         pos.y > level->min_y + 1 &&
         sc_is_replaceable_by_structures(sc_worldgen_get_block(level, pos));
         pos.y--)
        sc_worldgen_set_state(level, pos, state);
}

static bool is_walled(const sc_worldgen_level *level, sc_pos pos, sc_direction side) {
    return sc_state_has(sc_worldgen_beside(level, pos, side), SC_IS_OPAQUE_CUBE);
}

// Chooses a chest's facing as the game's reorient does. With one wall beside it, it faces away from
// that. With several, it faces the first open side in a fixed order. With none, or if another chest
// is found before a second wall, it faces north.
static sc_direction chest_facing(const sc_worldgen_level *level, sc_pos pos) {
    sc_direction facing = SC_NORTH;
    int walls = 0;
    SC_EACH_HORIZONTAL (side) {
        if (walls < 2 && sc_worldgen_is(level, sc_step(pos, side), SC_BLOCK_CHEST))
            return SC_NORTH;
        if (!is_walled(level, pos, side))
            continue;
        if (walls == 0)
            facing = sc_opposite(side);
        walls++;
    }
    if (walls < 2)
        return facing;
    static const sc_direction preferred[] = {SC_NORTH, SC_SOUTH, SC_WEST};
    for (size_t i = 0; i < G_N_ELEMENTS(preferred); i++)
        if (!is_walled(level, pos, preferred[i]))
            return preferred[i];
    return SC_EAST;
}

bool sc_piece_writer_chest(const sc_piece_writer *writer, sc_pos pos, const char *loot_table) {
    if (!sc_piece_writer_reaches(writer, pos) ||
        sc_state_is(sc_piece_writer_get(writer, pos), SC_BLOCK_CHEST))
        return false;
    sc_pos world = sc_piece_writer_world(writer, pos);
    sc_worldgen_set_state(
        writer->level, world,
        sc_state_facing(sc_default_state(SC_BLOCK_CHEST), chest_facing(writer->level, world)));
    sc_worldgen_set_loot(writer->level, world, loot_table, writer->random);
    return true;
}

bool sc_piece_writer_container(const sc_piece_writer *writer, sc_pos pos, sc_state state,
                               const char *loot_table) {
    if (!sc_piece_writer_reaches(writer, pos) ||
        sc_state_is(sc_piece_writer_get(writer, pos), sc_state_block[state]))
        return false;
    sc_piece_writer_put(writer, pos, state);
    sc_worldgen_set_loot(writer->level, sc_piece_writer_world(writer, pos), loot_table,
                         writer->random);
    return true;
}

bool sc_piece_writer_spawner(const sc_piece_writer *writer, sc_pos pos, const char *id) {
    if (!sc_piece_writer_reaches(writer, pos))
        return false;
    sc_pos world = sc_piece_writer_world(writer, pos);
    sc_worldgen_set_block(writer->level, world, SC_BLOCK_SPAWNER);
    sc_worldgen_set_spawner(writer->level, world, id);
    return true;
}

void sc_add_persistent_mob(sc_worldgen_level *level, sc_pos pos, const char *mob) {
    sc_nbt *entity = sc_worldgen_add_entity(level, mob, sc_bottom_centre_of(pos));
    sc_nbt_set(entity, "PersistenceRequired", sc_nbt_new_integer(&level->arena, SC_NBT_BYTE, 1));
}

bool sc_piece_writer_mob(const sc_piece_writer *writer, sc_pos pos, const char *mob) {
    if (!sc_piece_writer_reaches(writer, pos))
        return false;
    sc_add_persistent_mob(writer->level, sc_piece_writer_world(writer, pos), mob);
    return true;
}
