// Sculk patches: charges wander from the origin, turning rock to sculk through the veins they lay.
#include "sim/blocks/families.h"
#include "worldgen/features/plants/multiface.h"
#include "worldgen/features/types.h"

enum { MAX_CHARGES = 32, GROWTH_COST = 50, MAX_RANGE = 15, NO_FACES_YET = -1, NEIGHBOURS = 18 };

typedef struct {
    int32_t charge_count, amount, attempts, growth_rounds, spread_rounds;
    sc_int_provider shriekers;
    float catalyst_chance;
} patch;

static const void *read_patch(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    patch *made = SC_NEW_SETTINGS(loader, patch);
    made->charge_count = sc_doc_int(doc, json, "charge_count", 1, MAX_CHARGES);
    made->amount = sc_doc_int(doc, json, "amount_per_charge", 1, 500);
    made->attempts = sc_doc_int(doc, json, "spread_attempts", 1, 64);
    made->growth_rounds = sc_doc_int(doc, json, "growth_rounds", 0, 8);
    made->spread_rounds = sc_doc_int(doc, json, "spread_rounds", 0, 8);
    made->shriekers = sc_doc_int_provider(loader->arena, doc, json, "extra_rare_growths", 0, 4096);
    made->catalyst_chance = sc_doc_chance(doc, json, "catalyst_chance");
    return made;
}

typedef struct {
    sc_pos pos;
    int32_t amount;
    int faces;      // of the last sculk that it was on, a bit per side
    bool is_fading; // it has spent a step off sculk
} charge;

typedef struct {
    sc_worldgen_level *level;
    sc_random *random;
    sc_pos origin;
    bool lays_veins;
} spreading;

static bool is_vein(sc_state state) {
    return sc_state_is(state, SC_BLOCK_SCULK_VEIN);
}

static bool carries_charge(sc_state state) {
    return is_vein(state) || sc_state_is(state, SC_BLOCK_SCULK);
}

static int faces_of(sc_state state) {
    if (!is_vein(state))
        return 0;
    int faces = 0;
    SC_EACH_SIDE (side)
        faces |= sc_state_test(state, sc_side_property(side)) << side;
    return faces;
}

static sc_state wetted(sc_state state, sc_state old) {
    return sc_state_with_flag(state, SC_PROPERTY_WATERLOGGED, sc_state_has(old, SC_HAS_FLUID));
}

static void set(sc_worldgen_level *level, sc_pos pos, sc_state state) {
    sc_worldgen_write(level, pos, state, SC_TELL_NEIGHBOURS);
}

static bool spread_veins(sc_worldgen_level *level, sc_pos pos, sc_state source,
                         bool stays_in_place) {
    return sc_spread_everywhere(level, (sc_spreader){SC_BLOCK_SCULK_VEIN, stays_in_place, true},
                                source, pos) > 0;
}

static bool regrow(sc_worldgen_level *level, const charge *self, sc_state old) {
    sc_state vein = sc_default_state(SC_BLOCK_SCULK_VEIN);
    SC_EACH_SIDE (side)
        if (self->faces >> side & 1 &&
            sc_bears_growth(sc_worldgen_beside(level, self->pos, side), side))
            vein = sc_state_with_flag(vein, sc_side_property(side), true);
    if (!faces_of(vein) || !(sc_state_has(old, SC_IS_AIR) || sc_holds_water(old)))
        return false;
    set(level, self->pos, wetted(vein, old));
    return true;
}

static bool lay_veins(sc_worldgen_level *level, const charge *self, sc_state state) {
    if (carries_charge(state) || self->faces == 0)
        return spread_veins(level, self->pos, state, false);
    return self->faces == NO_FACES_YET ? spread_veins(level, self->pos, state, true)
                                       : regrow(level, self, state);
}

// A vein gives up its faces on sculk. `state` may be older than the block that is there.
static void wither(sc_worldgen_level *level, sc_pos pos, sc_state state) {
    if (!is_vein(state))
        return;
    SC_EACH_SIDE (side)
        if (sc_worldgen_is(level, sc_step(pos, side), SC_BLOCK_SCULK))
            state = sc_state_with_flag(state, sc_side_property(side), false);
    if (!faces_of(state))
        state = sc_state_has(state, SC_HAS_FLUID) ? sc_default_state(SC_BLOCK_WATER) : SC_AIR;
    set(level, pos, state);
}

static bool convert_support(const spreading *self, sc_pos pos) {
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
                wither(level, sc_step(support, side), sc_worldgen_beside(level, support, side));
        return true;
    }
    return false;
}

static bool has_room_to_grow(const sc_worldgen_level *level, sc_pos ground) {
    if (!sc_is_air_or_water(sc_worldgen_beside(level, ground, SC_UP)))
        return false;
    sc_block_box near = sc_block_box_around(sc_above(ground), 4, 1, 4);
    int growths = 0;
    SC_EACH_POS (pos, near)
        growths += sc_worldgen_is(level, pos, SC_BLOCK_SCULK_SENSOR) ||
                   sc_worldgen_is(level, pos, SC_BLOCK_SCULK_SHRIEKER);
    return growths <= 2;
}

static sc_state shrieker(void) {
    return sc_state_with_flag(sc_default_state(SC_BLOCK_SCULK_SHRIEKER), SC_PROPERTY_CAN_SUMMON,
                              true);
}

static int32_t spend_on_sculk(const spreading *self, sc_pos pos, int32_t amount) {
    if (sc_random_below(self->random, 5) != 0)
        return amount;
    if (!sc_pos_equal(pos, self->origin) && has_room_to_grow(self->level, pos)) {
        if (sc_random_below(self->random, GROWTH_COST) < amount)
            set(self->level, sc_above(pos),
                wetted(sc_random_below(self->random, 11) == 0
                           ? shrieker()
                           : sc_default_state(SC_BLOCK_SCULK_SENSOR),
                       sc_worldgen_beside(self->level, pos, SC_UP)));
        return amount - GROWTH_COST;
    }
    if (sc_random_below(self->random, 10) != 0)
        return amount;
    if (sc_pos_equal(pos, self->origin))
        return amount - 1;
    float beyond = (float)sqrt(sc_square_distance(pos, self->origin)) - 1,
          share = MIN(1.0F, beyond * beyond / (23 * 23));
    return amount - MAX(1, (int32_t)((float)amount * share * 0.5F));
}

// What is left of the charge.
static int32_t spend(const spreading *self, const charge *from, sc_state state) {
    if (sc_state_is(state, SC_BLOCK_SCULK))
        return spend_on_sculk(self, from->pos, from->amount);
    if (!is_vein(state))
        return from->is_fading ? 0 : from->amount;
    if (self->lays_veins && convert_support(self, from->pos))
        return from->amount - 1;
    return sc_random_below(self->random, 5) == 0 ? from->amount / 2 : from->amount;
}

// A diagonal step needs one of its two ways round to be open.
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

static bool has_food(const sc_worldgen_level *level, sc_pos pos) {
    SC_EACH_BIT (side, (guint64)faces_of(sc_worldgen_get_block(level, pos)))
        if (sc_worldgen_tagged(level, sc_step(pos, (sc_direction)side), SC_TAG_SCULK_REPLACEABLE))
            return true;
    return false;
}

// The first sculk with rock to feed on, or else the last that it can reach.
static sc_pos draw_destination(const spreading *self, sc_pos from) {
    uint8_t cells[NEIGHBOURS] = {1, 3, 4, 5, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 21, 22, 23, 25};
    sc_shuffle(self->random, cells, NEIGHBOURS, 1);
    sc_pos chosen = from;
    for (int i = 0; i < NEIGHBOURS; i++) {
        sc_pos to = sc_offset(from, cells[i] % 3 - 1, cells[i] / 3 % 3 - 1, cells[i] / 9 - 1);
        if (!carries_charge(sc_worldgen_get_block(self->level, to)) ||
            !can_step(self->level, from, to))
            continue;
        chosen = to;
        if (has_food(self->level, to))
            break;
    }
    return chosen;
}

static void advance(const spreading *self, charge *moving) {
    sc_worldgen_level *level = self->level;
    sc_state state = sc_worldgen_get_block(level, moving->pos);
    if (self->lays_veins && lay_veins(level, moving, state) && !sc_state_is(state, SC_BLOCK_SCULK))
        state = sc_worldgen_get_block(level, moving->pos);
    moving->amount = spend(self, moving, state);
    moving->is_fading = !carries_charge(state);
    sc_pos to = moving->amount > 0 ? draw_destination(self, moving->pos) : moving->pos;
    bool moves = !sc_pos_equal(to, moving->pos);
    if (moves || moving->amount <= 0)
        wither(level, moving->pos, state);
    if (moves) {
        moving->pos = to;
        state = sc_worldgen_get_block(level, to);
        if (sc_square_distance(sc_at_height(to, self->origin.y), self->origin) >=
            MAX_RANGE * MAX_RANGE)
            moving->amount = 0;
    }
    if (carries_charge(state))
        moving->faces = faces_of(state);
}

static void run_round(const spreading *self, const patch *settings) {
    charge charges[MAX_CHARGES];
    for (int32_t i = 0; i < settings->charge_count; i++)
        charges[i] =
            (charge){.pos = self->origin, .amount = settings->amount, .faces = NO_FACES_YET};
    // A charge rests through every second attempt.
    for (int32_t attempt = 0; attempt < settings->attempts; attempt += 2)
        for (int32_t i = 0; i < settings->charge_count; i++)
            if (charges[i].amount > 0)
                advance(self, &charges[i]);
}

static bool can_start(const sc_worldgen_level *level, sc_pos origin) {
    sc_state state = sc_worldgen_get_block(level, origin);
    if (!sc_state_has(state, SC_IS_AIR) && state != sc_default_state(SC_BLOCK_WATER))
        return carries_charge(state);
    SC_EACH_SIDE (side)
        if (sc_state_has(sc_worldgen_beside(level, origin, side), SC_IS_FULL_CUBE))
            return true;
    return false;
}

static bool place_patch(sc_worldgen_level *level, const void *given, sc_random *random,
                        sc_pos origin) {
    const patch *settings = given;
    if (!can_start(level, origin))
        return false;
    for (int32_t round = 0; round < settings->spread_rounds + settings->growth_rounds; round++)
        run_round(&(spreading){level, random, origin, round < settings->spread_rounds}, settings);
    if (sc_random_float(random) <= settings->catalyst_chance &&
        sc_state_has(sc_worldgen_beside(level, origin, SC_DOWN), SC_IS_FULL_CUBE))
        set(level, origin, sc_default_state(SC_BLOCK_SCULK_CATALYST));
    for (int32_t left = sc_draw_int(&settings->shriekers, random); left > 0; left--) {
        int32_t x = sc_random_inclusive(random, -2, 2);
        sc_pos pos = sc_offset(origin, x, 0, sc_random_inclusive(random, -2, 2));
        if (sc_worldgen_is_air(level, pos) &&
            sc_face_sturdy(sc_worldgen_beside(level, pos, SC_DOWN), SC_UP))
            set(level, pos, shrieker());
    }
    return true;
}

const sc_feature_type sc_sculk_feature_types[] = {{"sculk_patch", read_patch, place_patch}, {0}};
