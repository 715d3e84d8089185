// The last two steps of a tree.
//
// First its leaves get their `distance` from the nearest log, as in TreeFeature.updateLeaves. That
// also finds the tree's shape: its roots and decorations, and every log and leaf that the search
// reached. Then the two blocks at each outer face of that shape give each other a shape update, as
// in StructureTemplate.updateShapeAtEdge.
#include "worldgen/features/plants/tree.h"

// Leaves at this distance decay, so the search ends before it.
enum { DECAY_DISTANCE = 7 };

// What a cell of the grid holds. FILLED is part of the tree's shape.
enum { OPEN, FILLED, RIM };

// A cell for each block of the tree's bounds, inside a rim one cell thick that saves checking for
// the edge. `sizes` and `strides` are by axis.
typedef struct {
    sc_worldgen_level *level;
    sc_pos corner;
    int32_t sizes[3], strides[3];
    uint8_t *cells;
} grid;

static int32_t index_of(const grid *shape, sc_pos pos) {
    sc_pos from = sc_pos_subtract(pos, shape->corner);
    return from.x * shape->strides[SC_X] + from.y * shape->strides[SC_Y] + from.z;
}

static grid grid_around(sc_worldgen_level *level, sc_block_box bounds) {
    sc_block_box outer = sc_block_box_grow(bounds, 1);
    sc_pos size = sc_offset(sc_pos_subtract(outer.high, outer.low), 1, 1, 1);
    size_t count = (size_t)size.x * size.y * size.z;
    grid shape = {level,
                  outer.low,
                  {size.x, size.y, size.z},
                  {size.y * size.z, size.z, 1},
                  memset(g_malloc(count), RIM, count)};
    for (int32_t x = 1; x < size.x - 1; x++)
        for (int32_t y = 1; y < size.y - 1; y++)
            memset(&shape.cells[(x * size.y + y) * size.z + 1], OPEN, (size_t)size.z - 2);
    return shape;
}

// Adds a set of the tree's blocks to its shape, in any order.
static void fill(const grid *shape, const sc_pos_set *parts) {
    for (uint32_t node = 1; node < parts->node_end; node++)
        shape->cells[index_of(shape, parts->nodes[node].pos)] = FILLED;
}

// Adds `pos` to the shape, and queues the logs and leaves beside it by their distances. Returns the
// distance whose queue is to be worked on next. As in the game, a neighbour with a lower distance
// also lowers that of the neighbours that are looked at after it. The property's value 1 has index
// 0.
static int queue_neighbours(const grid *shape, sc_pos pos, int distance, sc_pos_set *queues) {
    int32_t index = index_of(shape, pos);
    shape->cells[index] = FILLED;
    SC_EACH_SIDE (side) {
        if (shape->cells[index + sc_sign_of(side) * shape->strides[sc_axis_of(side)]] != OPEN)
            continue;
        sc_state state = sc_worldgen_beside(shape->level, pos, side);
        int theirs = DECAY_DISTANCE;
        if (sc_tagged(&shape->level->view, SC_TAG_PREVENTS_NEARBY_LEAF_DECAY, state))
            theirs = 0;
        else if (sc_family_of(state) == SC_FAMILY_LEAVES)
            theirs = MIN(sc_state_get(state, SC_PROPERTY_DISTANCE), distance) + 1;
        if (theirs < DECAY_DISTANCE) {
            sc_pos_set_add(&queues[theirs], sc_step(pos, side));
            distance = MIN(distance, theirs);
        }
    }
    return distance;
}

// Works through one queue for each distance, lowest first. It is not a true breadth-first search: a
// leaf can wait in two queues, and then ends with the greater distance. That is why the order
// within a queue, which in the game is a hash set, is behaviour.
static void spread_distances(const grid *shape, const sc_pos_set *logs) {
    sc_pos_set queues[DECAY_DISTANCE];
    for (int i = 0; i < DECAY_DISTANCE; i++)
        queues[i] = (sc_pos_set){.order = logs->order};
    SC_AUTO sc_positions seeds = sc_pos_set_list(logs);
    for (size_t i = 0; i < seeds.count; i++)
        sc_pos_set_add(&queues[0], seeds.items[i]);
    for (int distance = 0; distance < DECAY_DISTANCE;) {
        if (queues[distance].count == 0) {
            distance++;
            continue;
        }
        sc_pos pos = sc_pos_set_take(&queues[distance]);
        sc_state state = sc_worldgen_get_block(shape->level, pos);
        if (distance > 0 && sc_family_of(state) == SC_FAMILY_LEAVES)
            sc_worldgen_write(shape->level, pos,
                              sc_state_with(state, SC_PROPERTY_DISTANCE, distance - 1),
                              SC_UPDATE_NEIGHBOURS | SC_UPDATE_KNOWN_SHAPE | SC_KEEP_HEIGHTS);
        distance = queue_neighbours(shape, pos, distance, queues);
    }
    for (int i = 0; i < DECAY_DISTANCE; i++)
        sc_pos_set_clear(&queues[i]);
}

// Gives one block a shape update and writes the result. The first test skips blocks that cannot
// react.
static sc_state update_shape(sc_worldgen_level *level, sc_shape_change change) {
    if (sc_family_of(change.state) == SC_FAMILY_INERT && !sc_state_has(change.state, SC_HAS_FLUID))
        return change.state;
    sc_state state = sc_worldgen_update_shape(level, change);
    if (state != change.state)
        sc_worldgen_set_state(level, change.pos, state);
    return state;
}

static void update_face(sc_worldgen_level *level, sc_pos inside, sc_direction face) {
    sc_pos outside = sc_step(inside, face);
    sc_state theirs = sc_worldgen_get_block(level, outside),
             ours =
                 update_shape(level, (sc_shape_change){inside, sc_worldgen_get_block(level, inside),
                                                       face, theirs});
    update_shape(level, (sc_shape_change){outside, theirs, sc_opposite(face), ours});
}

// Updates the shape's faces along one axis: both ends of each run of filled cells. The lines are
// taken in the game's order, in which the axis after this one varies slowest.
static void update_faces(const grid *shape, sc_direction forward) {
    int along = sc_axis_of(forward), outer = (along + 1) % 3, inner = (along + 2) % 3;
    int32_t at[3], stride = shape->strides[along];
    for (at[outer] = 1; at[outer] < shape->sizes[outer] - 1; at[outer]++)
        for (at[inner] = 1; at[inner] < shape->sizes[inner] - 1; at[inner]++) {
            const uint8_t *cell =
                &shape
                     ->cells[at[outer] * shape->strides[outer] + at[inner] * shape->strides[inner]];
            for (int32_t step = 1; step < shape->sizes[along] - 1; step++) {
                cell += stride;
                if (*cell != FILLED)
                    continue;
                at[along] = step;
                sc_pos pos = sc_offset(shape->corner, at[SC_X], at[SC_Y], at[SC_Z]);
                if (cell[-stride] != FILLED)
                    update_face(shape->level, pos, sc_opposite(forward));
                if (cell[stride] != FILLED)
                    update_face(shape->level, pos, forward);
            }
        }
}

void sc_update_leaves_and_shapes(sc_tree *tree) {
    grid shape = grid_around(tree->level, tree->bounds);
    fill(&shape, &tree->decorations);
    fill(&shape, &tree->roots);
    spread_distances(&shape, &tree->logs);
    update_faces(&shape, SC_SOUTH);
    update_faces(&shape, SC_UP);
    update_faces(&shape, SC_EAST);
    g_free(shape.cells);
}
