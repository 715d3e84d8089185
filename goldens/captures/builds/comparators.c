// Compares the signal that each comparator of a build works out with the one that the game saved.
// Each is worked out on the build as it was placed, so that one difference causes no others.
#include "goldens/captures/builds/saved_build.h"
#include "sim/blocks/containers/containers.h"
#include "sim/blocks/redstone/diode.h"

bool sc_build_covers(const sc_build *build, sc_pos pos) {
    for (size_t i = 0; i < build->boxes.count; i++)
        if (sc_block_box_contains(build->boxes.items[i], pos))
            return true;
    sc_block_box whole = {{0, 0, 0}, sc_pos_subtract(build->size, (sc_pos){1, 1, 1})};
    return build->boxes.count == 0 && sc_block_box_contains(whole, pos);
}

// Why a comparator's saved signal need not be the one that its inputs give.
typedef enum {
    NO_EXCUSE,
    LOST_DATA,
    NOT_SAVED,
    PENDING,
    BEYOND_EDGE,
    PISTON,
    BLOCKED_CHEST,
    EXCUSES
} excuse;

static const char *const excuse_texts[EXCUSES] = {
    [LOST_DATA] = "the file has lost the data of block entities",
    [NOT_SAVED] = "the file has no signal for them",
    [PENDING] = "they have a pending tick",
    [BEYOND_EDGE] = "they have an input beyond the build's edge",
    [PISTON] = "a piston can take away what they read through a block, which does not update them",
    [BLOCKED_CHEST] = "they read a chest that is blocked, and blocking one does not update them"};

static int64_t saved_signal(sc_build_block comparator) {
    return sc_nbt_integer(comparator.data, "OutputSignal", -1);
}

// A client is not sent the signals of comparators, so one that saves a build on a server writes 0.
static bool has_lost_data(const sc_build *build) {
    for (size_t i = 0; i < build->blocks.count; i++) {
        sc_build_block block = build->blocks.items[i];
        if (sc_state_is(block.state, SC_BLOCK_COMPARATOR) && saved_signal(block) >= 0 &&
            (saved_signal(block) > 0) != sc_state_is_powered(block.state))
            return true;
    }
    return false;
}

static bool is_covered(sc_placed_build placed, sc_pos pos) {
    return sc_build_covers(placed.build, sc_pos_subtract(pos, placed.at));
}

// A chest is read with its other half, and not at all if a block lies on either.
static excuse excuse_of_source(sc_placed_build placed, sc_pos pos) {
    sc_level *level = placed.simulation->level;
    sc_state state = sc_get_block(level, pos);
    if (sc_family_of(state) != SC_FAMILY_CHEST)
        return is_covered(placed, pos) ? NO_EXCUSE : BEYOND_EDGE;
    bool is_single = sc_state_get(state, SC_PROPERTY_TYPE) == SC_SINGLE_CHEST;
    sc_pos other = is_single ? pos : sc_step(pos, sc_chest_partner(state));
    if (!is_covered(placed, other))
        return BEYOND_EDGE;
    return sc_is_chest_blocked(level, pos) || sc_is_chest_blocked(level, other) ? BLOCKED_CHEST
                                                                                : NO_EXCUSE;
}

// Returns whether a piston could have pushed a block on from `pos`, or pulled one back from it.
static bool is_worked_by_piston(sc_level *level, sc_pos pos) {
    SC_EACH_SIDE (side) {
        sc_pos at = pos;
        for (int distance = 1; distance <= 2; distance++) {
            at = sc_step(at, side);
            sc_state state = sc_get_block(level, at);
            if (sc_family_of(state) == SC_FAMILY_PISTON && sc_facing(state) == sc_opposite(side))
                return true;
        }
    }
    return false;
}

static excuse excuse_of_conductor(sc_placed_build placed, sc_pos conductor, sc_direction facing) {
    sc_level *level = placed.simulation->level;
    SC_EACH_SIDE (side) {
        if (!is_covered(placed, sc_step(conductor, side)))
            return BEYOND_EDGE;
    }
    sc_pos beyond = sc_step(conductor, facing);
    if (sc_state_has(sc_get_block(level, beyond), SC_HAS_ANALOG_OUTPUT))
        return excuse_of_source(placed, beyond);
    return is_worked_by_piston(level, beyond) ? PISTON : NO_EXCUSE;
}

// No excuse depends on whether the signals agree.
static excuse excuse_of(sc_placed_build placed, sc_build_block comparator) {
    sc_level *level = placed.simulation->level;
    sc_direction facing = sc_facing(comparator.state);
    sc_pos pos = sc_pos_add(placed.at, comparator.pos), behind = sc_step(pos, facing);
    if (saved_signal(comparator) < 0)
        return NOT_SAVED;
    if (sc_has_tick(level, pos, comparator.state))
        return PENDING;
    if (!is_covered(placed, sc_step(pos, sc_clockwise(facing))) ||
        !is_covered(placed, sc_step(pos, sc_anticlockwise(facing))))
        return BEYOND_EDGE;
    sc_state state = sc_get_block(level, behind);
    if (sc_state_has(state, SC_IS_CONDUCTOR) && !sc_state_has(state, SC_HAS_ANALOG_OUTPUT))
        return excuse_of_conductor(placed, behind, facing);
    return excuse_of_source(placed, behind);
}

// Returns whether the signals agree.
static bool compare(sc_placed_build placed, sc_build_block comparator, sc_case *judged) {
    sc_pos pos = sc_pos_add(placed.at, comparator.pos);
    int signal = sc_comparator_output(placed.simulation->level, pos, comparator.state);
    if (signal == saved_signal(comparator))
        return true;
    sc_difference where = sc_difference_at("minecraft:overworld", pos);
    where.subject = "the comparator's signal";
    where.expected = sc_case_text(judged, "%" G_GINT64_FORMAT, saved_signal(comparator));
    where.actual = sc_case_text(judged, "%d", signal);
    sc_case_add_difference(judged, where);
    return false;
}

void sc_compare_comparators(sc_placed_build placed, sc_case *judged) {
    bool is_data_lost = has_lost_data(placed.build);
    sc_tally tally = {.unit = "comparators"};
    int64_t counts[EXCUSES] = {0};
    for (size_t i = 0; i < placed.build->blocks.count; i++) {
        sc_build_block block = placed.build->blocks.items[i];
        // Where regions overlap, a later block may have taken its place.
        if (!sc_state_is(block.state, SC_BLOCK_COMPARATOR) ||
            sc_get_block(placed.simulation->level, sc_pos_add(placed.at, block.pos)) != block.state)
            continue;
        excuse found = is_data_lost ? LOST_DATA : excuse_of(placed, block);
        counts[found]++;
        if (found == NO_EXCUSE)
            tally.differ += !compare(placed, block, judged);
    }
    tally.compared = counts[NO_EXCUSE];
    for (int each = NO_EXCUSE + 1; each < EXCUSES; each++) {
        tally.masked += counts[each];
        if (counts[each] > 0)
            SC_PUSH(judged->notes,
                    sc_case_text(judged, "comparators not compared because %s: %" G_GINT64_FORMAT,
                                 excuse_texts[each], counts[each]));
    }
    if (tally.compared + tally.masked > 0)
        SC_PUSH(judged->tallies, tally);
}
