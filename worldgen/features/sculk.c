// sculk_patch (SculkPatchFeature), with the game's SculkSpreader as it is set up for generation.
//
// Each round starts several charge cursors at the origin. In one update a cursor spreads sculk
// veins around itself, spends some of its charge, and moves to a neighbouring block of sculk or
// vein. On a vein, charge turns the block behind the vein into sculk. On sculk, it grows a sensor
// or a shrieker, or decays. The rounds of spreading come first, and those of growth lay no veins.
#include "sim/blocks/families.h"
#include "worldgen/features/plants/multiface.h"
#include "worldgen/features/types.h"

// A sensor or shrieker costs GROWTH_COST of charge. A cursor ends once it is MAX_RANGE blocks from
// the origin horizontally, and a confined one never steps beyond CONFINED_RANGE. It can move to the
// NEIGHBOURS that share a face or an edge with its block.
enum {
    MAX_CURSORS = 32,
    GROWTH_COST = 50,
    MAX_RANGE = 15,
    CONFINED_RANGE = 12,
    NO_FACES_YET = -1,
    NEIGHBOURS = 18
};

typedef struct {
    int32_t charge_count, charge, attempts, growth_rounds, spread_rounds;
    bool is_confined;
    sc_block_set inhibitors; // the blocks that keep more sensors and shriekers from growing nearby
    bool adds_growths;       // the next two apply; in later formats other features do their work
    sc_int_provider shriekers;
    float catalyst_chance;
} sculk_patch_config;

static const void *read_sculk_patch(sc_feature_loader *loader, const sc_doc *doc,
                                    const cJSON *json) {
    sculk_patch_config *made = SC_NEW_CONFIG(loader, sculk_patch_config);
    made->charge_count = sc_doc_int(doc, json, "charge_count", 1, MAX_CURSORS);
    made->charge = sc_doc_int(doc, json, "amount_per_charge", 1, 500);
    made->attempts = sc_doc_int(doc, json, "spread_attempts", 1, 64);
    made->growth_rounds = sc_doc_int(doc, json, "growth_rounds", 0, 8);
    made->spread_rounds = sc_doc_int(doc, json, "spread_rounds", 0, 8);
    made->is_confined = sc_loader_has(loader, SC_CONFINED_SCULK);
    made->inhibitors = sc_implied_blocks(loader, doc,
                                         sc_loader_has(loader, SC_TAG_INHIBITS_SCULK)
                                             ? "#sculk_growth_inhibitors"
                                             : "sculk_sensor sculk_shrieker");
    made->adds_growths = !sc_doc_has_change(doc, SC_COMPOSED_FEATURES);
    if (!made->adds_growths)
        return made;
    made->shriekers = sc_doc_int_provider(loader->arena, doc, json, "extra_rare_growths", 0, 4096);
    made->catalyst_chance = sc_doc_chance(doc, json, "catalyst_chance");
    return made;
}

// The game's ChargeCursor.
typedef struct {
    sc_pos pos;
    int32_t charge;
    int faces;          // of the last sculk or vein that it was on, a bit per side, or NO_FACES_YET
    bool was_off_sculk; // its last update was off sculk, so another such ends it
} charge_cursor;

// One round of a patch.
typedef struct {
    sc_worldgen_level *level;
    const sculk_patch_config *config;
    sc_random *random;
    sc_pos origin;
    bool lays_veins;
} sculk_spreader;

static bool is_vein(sc_state state) {
    return sc_state_is(state, SC_BLOCK_SCULK_VEIN);
}

static bool is_sculk_or_vein(sc_state state) {
    return is_vein(state) || sc_state_is(state, SC_BLOCK_SCULK);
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

static void set(sc_worldgen_level *level, sc_pos pos, sc_state state) {
    sc_worldgen_write(level, pos, state, SC_UPDATE_NEIGHBOURS);
}

static bool spread_veins(sc_worldgen_level *level, sc_pos pos, sc_state source,
                         bool stays_in_place) {
    return sc_spread_everywhere(level,
                                (sc_multiface_spreader){SC_BLOCK_SCULK_VEIN, stays_in_place, true},
                                source, pos) > 0;
}

// Puts a vein back where the cursor is, on those of its remembered faces that still have support.
static bool regrow_vein(sc_worldgen_level *level, const charge_cursor *self, sc_state old) {
    sc_state vein = sc_default_state(SC_BLOCK_SCULK_VEIN);
    SC_EACH_SIDE (side)
        if (self->faces >> side & 1 &&
            sc_can_attach_to(sc_worldgen_beside(level, self->pos, side), side))
            vein = sc_state_with_flag(vein, sc_side_property(side), true);
    if (!faces_of(vein) || !(sc_state_has(old, SC_IS_AIR) || sc_holds_water(old)))
        return false;
    set(level, self->pos, waterlogged_like(vein, old));
    return true;
}

// The game's attemptSpreadVein. Returns whether any vein was placed.
static bool lay_veins(sc_worldgen_level *level, const charge_cursor *self, sc_state state) {
    if (is_sculk_or_vein(state) || self->faces == 0)
        return spread_veins(level, self->pos, state, false);
    return self->faces == NO_FACES_YET ? spread_veins(level, self->pos, state, true)
                                       : regrow_vein(level, self, state);
}

// The game's onDischarged: a vein loses its faces that are on sculk, and goes if none is left.
// `state` may be older than the block that is there, and is written over it all the same.
static void discharge_vein(sc_worldgen_level *level, sc_pos pos, sc_state state) {
    if (!is_vein(state))
        return;
    SC_EACH_SIDE (side)
        if (sc_worldgen_is(level, sc_step(pos, side), SC_BLOCK_SCULK))
            state = sc_state_with_flag(state, sc_side_property(side), false);
    if (!faces_of(state))
        state = sc_state_has(state, SC_HAS_FLUID) ? sc_default_state(SC_BLOCK_WATER) : SC_AIR;
    set(level, pos, state);
}

// Turns one block that the vein at `pos` covers into sculk, and spreads veins around that block.
// Returns false if the vein covers nothing that sculk can replace.
static bool convert_support(const sculk_spreader *self, sc_pos pos) {
    sc_worldgen_level *level = self->level;
    uint8_t sides[] = {SC_DOWN, SC_UP, SC_NORTH, SC_SOUTH, SC_WEST, SC_EAST};
    sc_shuffle(self->random, sides, SC_DIRECTIONS, 1);
    int faces = faces_of(sc_worldgen_get_block(level, pos));
    for (int i = 0; i < SC_DIRECTIONS; i++) {
        sc_pos support = sc_step(pos, sides[i]);
        if (!(faces >> sides[i] & 1) ||
            !sc_worldgen_tagged(level, support, SC_TAG_SCULK_REPLACEABLE_WORLD_GEN))
            continue;
        set(level, support, sc_default_state(SC_BLOCK_SCULK));
        spread_veins(level, support, sc_default_state(SC_BLOCK_SCULK), false);
        SC_EACH_SIDE (side)
            if (side != sc_opposite(sides[i]))
                discharge_vein(level, sc_step(support, side),
                               sc_worldgen_beside(level, support, side));
        return true;
    }
    return false;
}

// A sensor or shrieker needs air or water above the sculk, and at most two others nearby.
static bool has_room_to_grow(const sculk_spreader *self, sc_pos ground) {
    const sc_worldgen_level *level = self->level;
    if (!sc_is_air_or_water(sc_worldgen_beside(level, ground, SC_UP)))
        return false;
    sc_block_box near = sc_block_box_around(sc_above(ground), 4, 1, 4);
    int growths = 0;
    SC_EACH_POS (pos, near)
        growths +=
            sc_block_set_contains(&self->config->inhibitors, sc_worldgen_get_block(level, pos));
    return growths <= 2;
}

static sc_state shrieker(void) {
    return sc_state_with_flag(sc_default_state(SC_BLOCK_SCULK_SHRIEKER), SC_PROPERTY_CAN_SUMMON,
                              true);
}

// Returns the charge that is left after an update on a sculk block. One update in five does
// anything: it pays for a try at a sensor (or, one time in 11, a shrieker) if there is room, and
// otherwise has one chance in ten of decaying.
static int32_t use_charge_on_sculk(const sculk_spreader *self, sc_pos pos, int32_t charge) {
    if (sc_random_below(self->random, 5) != 0)
        return charge;
    if (!sc_pos_equal(pos, self->origin) && has_room_to_grow(self, pos)) {
        if (sc_random_below(self->random, GROWTH_COST) < charge) {
            bool is_shrieker = sc_random_below(self->random, 11) == 0;
            sc_state growth = is_shrieker ? shrieker() : sc_default_state(SC_BLOCK_SCULK_SENSOR);
            set(self->level, sc_above(pos),
                waterlogged_like(growth, sc_worldgen_beside(self->level, pos, SC_UP)));
        }
        return charge - GROWTH_COST;
    }
    if (sc_random_below(self->random, 10) != 0)
        return charge;
    if (sc_pos_equal(pos, self->origin))
        return charge - 1;
    // Decay grows with the square of the distance, and would take half the charge at 24 blocks.
    float beyond = (float)sqrt(sc_square_distance(pos, self->origin)) - 1,
          share = MIN(1.0F, beyond * beyond / (23 * 23));
    return charge - MAX(1, (int32_t)((float)charge * share * 0.5F));
}

// The game's attemptUseCharge. Returns the charge that is left.
static int32_t use_charge(const sculk_spreader *self, const charge_cursor *from, sc_state state) {
    if (sc_state_is(state, SC_BLOCK_SCULK))
        return use_charge_on_sculk(self, from->pos, from->charge);
    if (!is_vein(state))
        return from->was_off_sculk ? 0 : from->charge;
    if (self->lays_veins && convert_support(self, from->pos))
        return from->charge - 1;
    return sc_random_below(self->random, 5) == 0 ? from->charge / 2 : from->charge;
}

// A cursor can always move across a face. A diagonal move needs one of its two ways round to be
// free of a sturdy face.
static bool can_step(const sc_worldgen_level *level, sc_pos from, sc_pos to) {
    SC_EACH_SIDE (side) {
        sc_pos through = sc_step(from, side);
        if (sc_pos_equal(through, to) ||
            (sc_manhattan(through, to) == 1 &&
             !sc_face_sturdy(sc_worldgen_get_block(level, through), sc_opposite(side))))
            return true;
    }
    return false;
}

// Whether the block is a vein that covers something that sculk can replace.
static bool covers_replaceable_block(const sc_worldgen_level *level, sc_pos pos) {
    SC_EACH_BIT (side, (guint64)faces_of(sc_worldgen_get_block(level, pos)))
        if (sc_worldgen_tagged(level, sc_step(pos, (sc_direction)side), SC_TAG_SCULK_REPLACEABLE))
            return true;
    return false;
}

static int32_t square_range(const sculk_spreader *self, sc_pos pos) {
    return sc_square_distance(sc_at_height(pos, self->origin.y), self->origin);
}

// Looks at the neighbours in a random order. Returns the first sculk vein that covers a replaceable
// block, or else the last sculk or vein that the cursor can reach, or else `from`.
static sc_pos draw_destination(const sculk_spreader *self, sc_pos from) {
    // Indices into the 3 by 3 by 3 cube, x fastest and z slowest, less its corners and centre.
    uint8_t cells[NEIGHBOURS] = {1, 3, 4, 5, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 21, 22, 23, 25};
    sc_shuffle(self->random, cells, NEIGHBOURS, 1);
    sc_pos chosen = from;
    for (int i = 0; i < NEIGHBOURS; i++) {
        sc_pos to = sc_offset(from, cells[i] % 3 - 1, cells[i] / 3 % 3 - 1, cells[i] / 9 - 1);
        if (self->config->is_confined && square_range(self, to) > CONFINED_RANGE * CONFINED_RANGE)
            continue;
        if (!is_sculk_or_vein(sc_worldgen_get_block(self->level, to)) ||
            !can_step(self->level, from, to))
            continue;
        chosen = to;
        if (covers_replaceable_block(self->level, to))
            break;
    }
    return chosen;
}

// One update of a cursor.
static void update_cursor(const sculk_spreader *self, charge_cursor *cursor) {
    sc_worldgen_level *level = self->level;
    sc_state state = sc_worldgen_get_block(level, cursor->pos);
    if (self->lays_veins && lay_veins(level, cursor, state) && !sc_state_is(state, SC_BLOCK_SCULK))
        state = sc_worldgen_get_block(level, cursor->pos);
    cursor->charge = use_charge(self, cursor, state);
    cursor->was_off_sculk = !is_sculk_or_vein(state);
    sc_pos to = cursor->charge > 0 ? draw_destination(self, cursor->pos) : cursor->pos;
    bool moves = !sc_pos_equal(to, cursor->pos);
    if (!moves && self->config->is_confined)
        cursor->charge = 0;
    if (moves || cursor->charge <= 0)
        discharge_vein(level, cursor->pos, state);
    if (moves) {
        cursor->pos = to;
        state = sc_worldgen_get_block(level, to);
        if (square_range(self, to) >= MAX_RANGE * MAX_RANGE)
            cursor->charge = 0;
    }
    if (is_sculk_or_vein(state))
        cursor->faces = faces_of(state);
}

static void run_round(const sculk_spreader *self) {
    const sculk_patch_config *config = self->config;
    charge_cursor cursors[MAX_CURSORS];
    for (int32_t i = 0; i < config->charge_count; i++)
        cursors[i] =
            (charge_cursor){.pos = self->origin, .charge = config->charge, .faces = NO_FACES_YET};
    // After each update the game makes a cursor wait for one attempt, so only every second one
    // acts.
    for (int32_t attempt = 0; attempt < config->attempts; attempt += 2)
        for (int32_t i = 0; i < config->charge_count; i++)
            if (cursors[i].charge > 0)
                update_cursor(self, &cursors[i]);
}

// A patch starts on sculk or a vein, or in air or a water source beside a full cube.
static bool can_start(const sc_worldgen_level *level, sc_pos origin) {
    sc_state state = sc_worldgen_get_block(level, origin);
    if (!sc_state_has(state, SC_IS_AIR) && state != sc_default_state(SC_BLOCK_WATER))
        return is_sculk_or_vein(state);
    SC_EACH_SIDE (side)
        if (sc_state_has(sc_worldgen_beside(level, origin, side), SC_IS_FULL_CUBE))
            return true;
    return false;
}

// Runs the rounds, and then may add a catalyst at the origin and shriekers around it.
static bool place_sculk_patch(sc_worldgen_level *level, const void *any_config, sc_random *random,
                              sc_pos origin) {
    const sculk_patch_config *config = any_config;
    if (!can_start(level, origin))
        return false;
    for (int32_t round = 0; round < config->spread_rounds + config->growth_rounds; round++)
        run_round(&(sculk_spreader){level, config, random, origin, round < config->spread_rounds});
    if (!config->adds_growths)
        return true;
    if (sc_random_float(random) <= config->catalyst_chance &&
        sc_state_has(sc_worldgen_beside(level, origin, SC_DOWN), SC_IS_FULL_CUBE))
        set(level, origin, sc_default_state(SC_BLOCK_SCULK_CATALYST));
    for (int32_t left = sc_draw_int(&config->shriekers, random); left > 0; left--) {
        int32_t x = sc_random_inclusive(random, -2, 2);
        sc_pos pos = sc_offset(origin, x, 0, sc_random_inclusive(random, -2, 2));
        if (sc_worldgen_is_air(level, pos) &&
            sc_face_sturdy(sc_worldgen_beside(level, pos, SC_DOWN), SC_UP))
            set(level, pos, shrieker());
    }
    return true;
}

const sc_feature_type sc_sculk_feature_types[] = {
    {"sculk_patch", read_sculk_patch, place_sculk_patch}, {0}};
