// The game's PistonStructureResolver. It collects the structure as lines of blocks along the
// direction of the move. A line starts with the blocks that are stuck behind its first block, and
// runs forward through all that those push, until it meets air, a block that breaks, or a block
// that is already listed. Each slime or honey block then starts a new line at each of its four
// sides.
//
// The order of the list decides the order of the moving pistons and of their updates, so the search
// must visit blocks in exactly this order.
#include "sim/blocks/pistons/piston_resolver.h"

#include "sim/level/world_border.h"

#include "sim/level/foreign.h"

typedef struct {
    sc_level *level;
    sc_pos piston;
    sc_direction direction;
    sc_piston_structure *structure;
} resolver;

static sc_state read_block(const resolver *self, sc_pos pos) {
    sc_state state = sc_get_block(self->level, pos);
    sc_touch_block(self->level, pos, state, self->piston);
    return state;
}

// Whether the block stops a piston. Nothing moves out of the world's height or beyond its edge. A
// block with a block entity does not move either, though one that breaks when pushed still does so.
static bool is_immovable(const sc_level *level, sc_pos pos, sc_state state,
                         sc_direction direction) {
    if (!sc_level_contains_y(level, pos.y) || ABS(pos.x) >= SC_MAX_BLOCK_COORDINATE ||
        ABS(pos.z) >= SC_MAX_BLOCK_COORDINATE || !sc_is_within_border(level, pos))
        return true;
    if (sc_state_has(state, SC_IS_AIR))
        return false;
    switch (sc_state_block[state]) {
    case SC_BLOCK_OBSIDIAN:
    case SC_BLOCK_CRYING_OBSIDIAN:
    case SC_BLOCK_RESPAWN_ANCHOR:
    case SC_BLOCK_REINFORCED_DEEPSLATE: return true;
    default: break;
    }
    if (!sc_level_contains_y(level, sc_step(pos, direction).y))
        return true;
    if (sc_family_of(state) == SC_FAMILY_PISTON)
        return sc_state_test(state, SC_PROPERTY_EXTENDED);
    sc_push_reaction reaction = sc_state_traits[state].push_reaction;
    return sc_state_info(state)->is_unbreakable || reaction == SC_PUSH_BLOCKED ||
           (reaction == SC_PUSH_MOVES && sc_has_block_entity(&level->view, state));
}

static bool breaks_when_pushed(sc_state state) {
    return sc_state_traits[state].push_reaction == SC_PUSH_DESTROYS;
}

bool sc_can_be_pulled(const sc_level *level, sc_pos pos, sc_state state, sc_direction direction) {
    return !sc_state_has(state, SC_IS_AIR) && !is_immovable(level, pos, state, direction) &&
           !breaks_when_pushed(state) && sc_state_traits[state].push_reaction != SC_PUSH_ONLY;
}

static bool is_sticky(sc_state state) {
    return sc_state_is(state, SC_BLOCK_SLIME_BLOCK) || sc_state_is(state, SC_BLOCK_HONEY_BLOCK);
}

// Slime and honey do not stick to each other.
static bool stick_together(sc_state a, sc_state b) {
    return is_sticky(a) != is_sticky(b) || (is_sticky(a) && a == b);
}

static int index_of(const sc_piston_structure *structure, sc_pos pos) {
    for (int i = 0; i < structure->moved_count; i++)
        if (sc_pos_equal(structure->moved[i], pos))
            return i;
    return -1;
}

static bool add_line(const resolver *self, sc_pos start);

// Adds what is stuck to the sides of a block that moves.
static bool add_branches(const resolver *self, sc_pos pos) {
    sc_state state = sc_get_block(self->level, pos);
    for (sc_direction side = 0; side < SC_DIRECTIONS && is_sticky(state); side++) {
        sc_pos next = sc_step(pos, side);
        sc_state neighbour = read_block(self, next);
        if (!sc_same_axis(side, self->direction) && stick_together(state, neighbour) &&
            sc_can_be_pulled(self->level, next, neighbour, self->direction) &&
            !add_line(self, next))
            return false;
    }
    return true;
}

// The newest line, which is the last `length` entries, has run into the listed block at
// `collision_index`. This moves the line to just before that block in the list, and then looks for
// branches from every entry up to that block.
static bool reorder_at_collision(const resolver *self, int length, int collision_index) {
    sc_piston_structure *structure = self->structure;
    sc_pos line[SC_PUSH_LIMIT];
    int before = structure->moved_count - length;
    memcpy(line, structure->moved + before, (size_t)length * sizeof *line);
    memmove(structure->moved + collision_index + length, structure->moved + collision_index,
            (size_t)(before - collision_index) * sizeof *line);
    memcpy(structure->moved + collision_index, line, (size_t)length * sizeof *line);
    for (int i = 0; i <= collision_index + length; i++)
        if (!add_branches(self, structure->moved[i]))
            return false;
    return true;
}

// Counts the block at `start` and those that it pulls along behind it.
static int stuck_line_length(const resolver *self, sc_pos start) {
    int length = 1;
    for (sc_state state = sc_get_block(self->level, start);
         is_sticky(state) && length <= SC_PUSH_LIMIT; length++) {
        sc_pos pos = sc_step_by(start, self->direction, -length);
        sc_state behind = read_block(self, pos);
        if (!stick_together(state, behind) ||
            !sc_can_be_pulled(self->level, pos, behind, self->direction) ||
            sc_pos_equal(pos, self->piston))
            break;
        state = behind;
    }
    return length;
}

// Adds the line through `start`, from back to front. Returns false if it cannot move.
static bool add_line(const resolver *self, sc_pos start) {
    sc_piston_structure *structure = self->structure;
    if (sc_pos_equal(start, self->piston) || index_of(structure, start) >= 0)
        return true;
    int length = stuck_line_length(self, start);
    if (structure->moved_count + length > SC_PUSH_LIMIT)
        return false;
    for (int back = length - 1; back >= 0; back--)
        structure->moved[structure->moved_count++] = sc_step_by(start, self->direction, -back);
    for (sc_pos pos = sc_step(start, self->direction);;
         pos = sc_step(pos, self->direction), length++) {
        if (index_of(structure, pos) >= 0)
            return reorder_at_collision(self, length, index_of(structure, pos));
        sc_state state = read_block(self, pos);
        if (sc_state_has(state, SC_IS_AIR))
            return true;
        if (is_immovable(self->level, pos, state, self->direction) ||
            sc_pos_equal(pos, self->piston))
            return false;
        if (breaks_when_pushed(state)) {
            structure->broken[structure->broken_count++] = pos;
            return true;
        }
        if (structure->moved_count == SC_PUSH_LIMIT)
            return false;
        structure->moved[structure->moved_count++] = pos;
    }
}

bool sc_resolve_piston_structure(sc_level *level, sc_pos piston, sc_direction facing,
                                 bool is_extending, sc_piston_structure *structure) {
    resolver self = {level, piston, is_extending ? facing : sc_opposite(facing), structure};
    sc_pos start = sc_step_by(piston, facing, is_extending ? 1 : 2);
    sc_state first = read_block(&self, start);
    structure->moved_count = structure->broken_count = 0;
    if (breaks_when_pushed(first) && is_extending) {
        structure->broken[structure->broken_count++] = start;
        return true;
    }
    if (is_immovable(level, start, first, self.direction))
        return false;
    if (!sc_state_has(first, SC_IS_AIR) && !add_line(&self, start))
        return false;
    for (int i = 0; i < structure->moved_count; i++)
        if (!add_branches(&self, structure->moved[i]))
            return false;
    return true;
}
