#include "sim/blocks/sculk/sculk_spreader.h"

#include "sim/base/block_offsets.h"
#include "sim/base/shuffle.h"
#include "sim/blocks/families.h"
#include "sim/data/sound_types.h"
#include "sim/data/water.h"

// In generation a cursor ends once it is MAX_RANGE blocks from the origin horizontally, and a
// confined one never steps beyond CONFINED_RANGE. Decay is fastest from FULL_DECAY_RANGE on. A
// cursor can move to the NEIGHBOURS that share a face or an edge with its block.
enum { MAX_RANGE = 15, CONFINED_RANGE = 12, FULL_DECAY_RANGE = 24, NEIGHBOURS = 18 };

// What differs between a catalyst and generation.
typedef struct {
    sc_rule_tag replaceable;
    int32_t growth_cost;      // the charge that a try at a sensor or a shrieker takes
    int32_t no_growth_radius; // around the origin
    int32_t use_odds;         // one update in this many uses charge
    int32_t decay_odds;       // of those that grow nothing, one in this many loses charge
} spreader_settings;

static const spreader_settings *settings_of(const sc_sculk_spreader *self) {
    static const spreader_settings catalyst = {SC_TAG_SCULK_REPLACEABLE, 10, 4, 10, 5},
                                   generation = {SC_TAG_SCULK_REPLACEABLE_WORLD_GEN, 50, 1, 5, 10};
    return self->level ? &catalyst : &generation;
}

static sc_state get(const sc_sculk_spreader *self, sc_pos pos) {
    return sc_view_get(self->veins.view, pos);
}

static void set(const sc_sculk_spreader *self, sc_pos pos, sc_state state) {
    self->set(self->veins.view, pos, state);
}

static void play(const sc_sculk_spreader *self, sc_pos pos, const char *sound) {
    if (self->level)
        sc_block_sound(self->level, pos, NULL, sound, 1, 1);
}

static bool is_vein(sc_state state) {
    return sc_state_is(state, SC_BLOCK_SCULK_VEIN);
}

// A bit for each side that a sculk vein covers, or 0 for any other block.
static int faces_of(sc_state state) {
    if (!is_vein(state))
        return 0;
    int faces = 0;
    SC_EACH_SIDE (side)
        faces |= sc_state_test(state, sc_side_property(side)) << side;
    return faces;
}

// Waterlogs `state` if the block that it replaces has a fluid.
static sc_state waterlogged_like(sc_state state, sc_state old) {
    return sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, sc_state_has(old, SC_HAS_FLUID));
}

static bool spread_veins(const sc_sculk_spreader *self, sc_pos pos, sc_state source,
                         bool stays_in_place) {
    sc_multiface_spreader veins = self->veins;
    veins.stays_in_place = stays_in_place;
    return sc_spread_everywhere(veins, source, pos) > 0;
}

// Puts a vein back where the cursor is, on those of its remembered faces that still have support.
static bool regrow_vein(const sc_sculk_spreader *self, const sc_charge_cursor *cursor,
                        sc_state old) {
    sc_state vein = sc_default_state(SC_BLOCK_SCULK_VEIN);
    SC_EACH_SIDE (side)
        if (cursor->faces >> side & 1 &&
            sc_can_attach_to(get(self, sc_step(cursor->pos, side)), side))
            vein = sc_state_with_flag(vein, sc_side_property(side), true);
    if (!faces_of(vein) || !(sc_state_has(old, SC_IS_AIR) || sc_is_water_source(old)))
        return false;
    set(self, cursor->pos, waterlogged_like(vein, old));
    return true;
}

// The game's attemptSpreadVein. Returns whether any vein was placed.
static bool lay_veins(const sc_sculk_spreader *self, const sc_charge_cursor *cursor,
                      sc_state state) {
    if (sc_is_sculk_or_vein(state) || cursor->faces == 0)
        return spread_veins(self, cursor->pos, state, false);
    return cursor->faces == SC_NO_FACES_YET ? spread_veins(self, cursor->pos, state, true)
                                            : regrow_vein(self, cursor, state);
}

// The game's onDischarged: a vein loses its faces that are on sculk, and goes if none is left.
// `state` may be older than the block that is there, and is written over it all the same.
static void discharge_vein(const sc_sculk_spreader *self, sc_pos pos, sc_state state) {
    if (!is_vein(state))
        return;
    SC_EACH_SIDE (side)
        if (sc_state_is(get(self, sc_step(pos, side)), SC_BLOCK_SCULK))
            state = sc_state_with_flag(state, sc_side_property(side), false);
    if (!faces_of(state))
        state = sc_state_has(state, SC_HAS_FLUID) ? sc_default_state(SC_BLOCK_WATER) : SC_AIR;
    set(self, pos, state);
}

// Turns one block that the vein at `pos` covers into sculk, and spreads veins around that block.
// Returns false if the vein covers nothing that sculk can replace.
static bool convert_support(const sc_sculk_spreader *self, sc_pos pos) {
    uint8_t sides[] = {SC_DOWN, SC_UP, SC_NORTH, SC_SOUTH, SC_WEST, SC_EAST};
    sc_shuffle(self->random, sides, SC_DIRECTIONS, 1);
    int faces = faces_of(get(self, pos));
    for (int i = 0; i < SC_DIRECTIONS; i++) {
        if (!(faces >> sides[i] & 1))
            continue;
        sc_pos support = sc_step(pos, sides[i]);
        sc_state old = get(self, support);
        if (!sc_tagged(self->veins.view, settings_of(self)->replaceable, old))
            continue;
        set(self, support, sc_default_state(SC_BLOCK_SCULK));
        if (self->level)
            sc_push_entities_up(self->level, support, old, sc_default_state(SC_BLOCK_SCULK));
        play(self, support, "block.sculk.spread");
        spread_veins(self, support, sc_default_state(SC_BLOCK_SCULK), false);
        SC_EACH_SIDE (side)
            if (side != sc_opposite(sides[i]))
                discharge_vein(self, sc_step(support, side), get(self, sc_step(support, side)));
        return true;
    }
    return false;
}

// A sensor or shrieker needs air or water above the sculk, and at most two others nearby.
static bool has_room_to_grow(const sc_sculk_spreader *self, sc_pos ground) {
    sc_state above = get(self, sc_above(ground));
    if (!sc_state_has(above, SC_IS_AIR) && above != sc_default_state(SC_BLOCK_WATER))
        return false;
    sc_block_box near = sc_block_box_around(sc_above(ground), 4, 1, 4);
    int growths = 0;
    SC_EACH_POS (pos, near) {
        growths += sc_block_set_contains(self->inhibitors, get(self, pos));
        if (growths > 2)
            return false;
    }
    return true;
}

// One growth in 11 is a shrieker. Only one that generation makes can summon a warden.
static void grow_on(const sc_sculk_spreader *self, sc_pos ground) {
    bool is_shrieker = sc_random_below(self->random, 11) == 0;
    sc_state growth = sc_state_with_flag(
        sc_default_state(is_shrieker ? SC_BLOCK_SCULK_SHRIEKER : SC_BLOCK_SCULK_SENSOR),
        SC_PROPERTY_CAN_SUMMON, !self->level);
    set(self, sc_above(ground), waterlogged_like(growth, get(self, sc_above(ground))));
    play(self, ground, sc_sound_type_of(growth)->place_sound);
}

// Returns the charge that is left after an update on a sculk block. An update that does anything
// pays for a try at a growth if there is room, and otherwise may decay.
static int32_t use_charge_on_sculk(const sc_sculk_spreader *self, sc_pos pos, int32_t charge) {
    const spreader_settings *settings = settings_of(self);
    if (sc_random_below(self->random, settings->use_odds) != 0)
        return charge;
    int32_t radius = settings->no_growth_radius, square = sc_square_distance(pos, self->origin);
    bool is_close = square < radius * radius;
    if (!is_close && has_room_to_grow(self, pos)) {
        if (sc_random_below(self->random, settings->growth_cost) < charge)
            grow_on(self, pos);
        return MAX(0, charge - settings->growth_cost);
    }
    if (sc_random_below(self->random, settings->decay_odds) != 0)
        return charge;
    if (is_close)
        return charge - 1;
    // Decay grows with the square of the distance, until it takes half the charge.
    float beyond = (float)sqrt(square) - (float)radius, full = (float)(FULL_DECAY_RANGE - radius),
          share = MIN(1.0F, beyond * beyond / (full * full));
    return charge - MAX(1, (int32_t)((float)charge * share * 0.5F));
}

// The game's attemptUseCharge. Returns the charge that is left.
static int32_t use_charge(const sc_sculk_spreader *self, const sc_charge_cursor *from,
                          sc_state state) {
    if (sc_state_is(state, SC_BLOCK_SCULK))
        return use_charge_on_sculk(self, from->pos, from->charge);
    if (!is_vein(state))
        return from->was_off_sculk ? 0 : from->charge;
    if (self->lays_veins && convert_support(self, from->pos))
        return from->charge - 1;
    return sc_random_below(self->random, settings_of(self)->use_odds) == 0 ? from->charge / 2
                                                                           : from->charge;
}

// A cursor can always move across a face. A diagonal move needs one of its two ways round to be
// free of a sturdy face.
static bool can_step(const sc_sculk_spreader *self, sc_pos from, sc_pos to) {
    SC_EACH_SIDE (side) {
        sc_pos through = sc_step(from, side);
        if (sc_pos_equal(through, to) || (sc_manhattan(through, to) == 1 &&
                                          !sc_face_sturdy(get(self, through), sc_opposite(side))))
            return true;
    }
    return false;
}

// Whether the block is a vein that covers something that sculk can replace.
static bool covers_replaceable_block(const sc_sculk_spreader *self, sc_pos pos, sc_state state) {
    SC_EACH_BIT (side, (guint64)faces_of(state))
        if (sc_tagged(self->veins.view, SC_TAG_SCULK_REPLACEABLE,
                      get(self, sc_step(pos, (sc_direction)side))))
            return true;
    return false;
}

static int32_t square_range(const sc_sculk_spreader *self, sc_pos pos) {
    return sc_square_distance(sc_at_height(pos, self->origin.y), self->origin);
}

// Looks at the neighbours in a random order. Returns the first sculk vein that covers a replaceable
// block, or else the last sculk or vein that the cursor can reach, or else `from`.
static sc_pos draw_destination(const sc_sculk_spreader *self, sc_pos from) {
    // Indices into the 3 by 3 by 3 cube, x fastest and z slowest, less its corners and centre.
    uint8_t cells[NEIGHBOURS] = {1, 3, 4, 5, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 21, 22, 23, 25};
    sc_shuffle(self->random, cells, NEIGHBOURS, 1);
    sc_pos chosen = from;
    for (int i = 0; i < NEIGHBOURS; i++) {
        sc_pos to = sc_offset(from, cells[i] % 3 - 1, cells[i] / 3 % 3 - 1, cells[i] / 9 - 1);
        if (self->is_confined && square_range(self, to) > CONFINED_RANGE * CONFINED_RANGE)
            continue;
        sc_state state = get(self, to);
        if (!sc_is_sculk_or_vein(state) || !can_step(self, from, to))
            continue;
        chosen = to;
        if (covers_replaceable_block(self, to, state))
            break;
    }
    return chosen;
}

void sc_update_charge_cursor(const sc_sculk_spreader *spreader, sc_charge_cursor *cursor) {
    sc_state state = get(spreader, cursor->pos);
    if (spreader->lays_veins && lay_veins(spreader, cursor, state)) {
        if (!sc_state_is(state, SC_BLOCK_SCULK))
            state = get(spreader, cursor->pos);
        play(spreader, cursor->pos, "block.sculk.spread");
    }
    cursor->charge = use_charge(spreader, cursor, state);
    cursor->was_off_sculk = !sc_is_sculk_or_vein(state);
    sc_pos to = cursor->charge > 0 ? draw_destination(spreader, cursor->pos) : cursor->pos;
    bool moves = !sc_pos_equal(to, cursor->pos);
    if (!moves && spreader->is_confined)
        cursor->charge = 0;
    if (moves || cursor->charge <= 0)
        discharge_vein(spreader, cursor->pos, state);
    if (moves) {
        cursor->pos = to;
        state = get(spreader, to);
        if (!spreader->level && square_range(spreader, to) >= MAX_RANGE * MAX_RANGE)
            cursor->charge = 0;
    }
    if (sc_is_sculk_or_vein(state))
        cursor->faces = faces_of(state);
}
