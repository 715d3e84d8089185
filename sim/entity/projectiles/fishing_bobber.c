// A fishing bobber flies until it hooks an entity or reaches water, where it floats. It lasts only
// while its owner is near and holds a rod. fishing.c has the bites and the rod.
//
// Unverified: no recording of the game that simctl was checked against has this.
#include "sim/entity/projectiles/kinds.h"
#include "sim/movement/fluid_push.h"

// How long it lasts on the ground, and for how long it can leave the water and still count as in
// open water.
enum { DESPAWN_TICKS = 1200, MAX_DRY_TICKS = 10 };

// What a block is to the test for open water.
typedef enum { OBSTRUCTION, OPEN_AIR, OPEN_WATER } surrounding;

static surrounding surrounding_of(sc_state state) {
    if (sc_state_has(state, SC_IS_AIR) || sc_state_is(state, SC_BLOCK_LILY_PAD))
        return OPEN_AIR;
    sc_fluid fluid = sc_state_fluid[state];
    bool is_clear = sc_shapes[sc_state_collision[state]].box_count == 0;
    return fluid.kind == SC_WATER && fluid.source && is_clear ? OPEN_WATER : OBSTRUCTION;
}

// Open water is four layers of 5 by 5 blocks, from the one under the bobber up. The first is all
// still water, and the others are that or all air, with no water over air.
static bool is_open_water(sc_level *level, sc_pos centre) {
    surrounding below = OPEN_WATER;
    for (int32_t dy = -1; dy <= 2; dy++) {
        sc_block_box layer = {sc_pos_add(centre, (sc_pos){-2, dy, -2}),
                              sc_pos_add(centre, (sc_pos){2, dy, 2})};
        surrounding first = surrounding_of(sc_get_block(level, layer.low));
        if (first == OBSTRUCTION || (first != below && (dy < 0 || first == OPEN_WATER)))
            return false;
        SC_EACH_POS (pos, layer) {
            if (surrounding_of(sc_get_block(level, pos)) != first)
                return false;
        }
        below = first;
    }
    return true;
}

static bool can_hit(const sc_entity *bobber, const sc_entity *target, bool usual) {
    return usual || target->kind == SC_KIND_ITEM;
}

static void hook(sc_level *level, sc_entity *bobber, sc_entity *target) {
    sc_as_bobber(bobber)->hooked = sc_ref_to(target);
}

// The game gives it the square of the distance to the block as its speed.
static void slow_down(sc_level *level, sc_entity *bobber, const sc_block_hit *hit) {
    double speed = sc_vec_length_squared(sc_vec_subtract(hit->point, bobber->pos));
    sc_set_velocity(bobber, sc_vec_scale(sc_vec_normalise(bobber->velocity), speed));
}

// Returns whether it is still in flight, and so moves in this tick.
static bool fly(sc_level *level, sc_entity *bobber, bool is_in_water) {
    static const sc_hit_rules rules = {
        .can_hit = can_hit, .hit_entity = hook, .hit_block = slow_down};
    sc_bobber_state *state = sc_as_bobber(bobber);
    if (state->hooked.is_set) {
        bobber->velocity = (sc_vec){0};
        state->phase = SC_BOBBER_HOOKED;
    } else if (is_in_water) {
        sc_scale_velocity(bobber, 0.3, 0.2, 0.3);
        state->phase = SC_BOBBER_FLOATING;
    } else if (sc_has_supported_speed(level, bobber)) {
        sc_hit hit = sc_find_hit(level, bobber, &rules);
        sc_hit_or_deflect(level, bobber, &rules, &hit);
    }
    return state->phase == SC_BOBBER_FLYING;
}

static void hang_on(sc_level *level, sc_entity *bobber) {
    sc_bobber_state *state = sc_as_bobber(bobber);
    const sc_entity *hooked = sc_entity_of_ref(level->server, &state->hooked);
    if (hooked && hooked->level == level && sc_is_alive(hooked) &&
        !sc_is_player_in(hooked, SC_SPECTATOR)) {
        sc_entity_set_pos(level, bobber,
                          sc_vec_add(hooked->pos, sc_vec_of(0, hooked->height * 0.8, 0)));
    } else {
        state->hooked = (sc_entity_ref){0};
        state->phase = SC_BOBBER_FLYING;
    }
}

// Returns the generator that the client has too, which is seeded afresh in each tick.
static sc_random shared_random(const sc_level *level, const sc_entity *bobber) {
    uint64_t low_half = (uint64_t)(uint32_t)bobber->uuid[2] << 32 | (uint32_t)bobber->uuid[3];
    return sc_random_seeded(SC_RANDOM_LEGACY, (int64_t)low_half ^ level->game_time);
}

// It is drawn toward the surface, which is `depth` above the bottom of its block.
static void bob(sc_level *level, sc_entity *bobber, sc_pos pos, float depth) {
    sc_bobber_state *state = sc_as_bobber(bobber);
    sc_vec velocity = bobber->velocity;
    double height = bobber->pos.y + velocity.y - pos.y - depth;
    if (fabs(height) < 0.01)
        height += SC_COMPARE(height, 0) * 0.1;
    velocity.y -= height * sc_random_float(&bobber->random) * 0.2;
    sc_set_velocity(bobber, sc_vec_multiply(velocity, 0.9, 1, 0.9));
    bool has_fish = state->bite_ticks > 0 || state->approach_ticks > 0;
    state->is_in_open_water =
        !has_fish ||
        (state->is_in_open_water && state->dry_ticks < MAX_DRY_TICKS && is_open_water(level, pos));
    state->dry_ticks = CLAMP(state->dry_ticks + (depth > 0 ? -1 : 1), 0, MAX_DRY_TICKS);
    if (depth <= 0)
        return;
    sc_random shared = shared_random(level, bobber);
    if (state->bite_ticks > 0) {
        double tug = -0.1 * sc_random_float(&shared);
        sc_add_velocity(bobber, 0, tug * sc_random_float(&shared), 0);
    }
    sc_wait_for_fish(level, bobber, pos, &shared);
}

static void move(sc_level *level, sc_entity *bobber, bool is_in_water) {
    const sc_bobber_state *state = sc_as_bobber(bobber);
    if (!is_in_water && !bobber->is_on_ground && !state->hooked.is_set)
        sc_add_velocity(bobber, 0, -sc_projectile_gravity(bobber), 0);
    sc_move(level, bobber, bobber->velocity);
    sc_apply_block_effects(level, bobber);
    sc_turn_with_flight(bobber);
    if (state->phase == SC_BOBBER_FLYING &&
        (bobber->is_on_ground || bobber->collision.has_horizontal_collision))
        bobber->velocity = (sc_vec){0};
    sc_scale_velocity(bobber, 0.92, 0.92, 0.92);
}

static void tick(sc_level *level, sc_entity *bobber) {
    sc_bobber_state *state = sc_as_bobber(bobber);
    sc_projectile_base_tick(level, bobber);
    state->life = bobber->is_on_ground ? state->life + 1 : 0;
    if (!sc_is_fishing_with(sc_projectile_owner(bobber), bobber) || state->life >= DESPAWN_TICKS) {
        sc_entity_discard(level, bobber);
        return;
    }
    sc_pos pos = sc_pos_at(bobber->pos);
    sc_fluid fluid = sc_state_fluid[sc_get_block(level, pos)];
    float depth = fluid.kind == SC_WATER ? sc_fluid_height(&level->view, pos, fluid) : 0;
    if (state->phase == SC_BOBBER_HOOKED) {
        hang_on(level, bobber);
        return;
    }
    if (state->phase == SC_BOBBER_FLOATING)
        bob(level, bobber, pos, depth);
    else if (!fly(level, bobber, depth > 0))
        return;
    move(level, bobber, depth > 0);
}

static void start(sc_entity *bobber) {
    sc_as_bobber(bobber)->is_in_open_water = true;
}

// The game saves nothing of a bobber's own. Every count here fits a short.
static void fields(sc_level *level, const sc_codec *codec, sc_entity *bobber) {
    sc_bobber_state *state = sc_as_bobber(bobber);
    if (!codec->is_snapshot)
        return;
    const struct {
        const char *name;
        int32_t *value;
    } counts[] = {{"simctl:phase", &state->phase},     {"simctl:life", &state->life},
                  {"simctl:wait", &state->wait_ticks}, {"simctl:approach", &state->approach_ticks},
                  {"simctl:bite", &state->bite_ticks}, {"simctl:dry", &state->dry_ticks},
                  {"simctl:luck", &state->luck},       {"simctl:lure", &state->lure_ticks}};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        sc_field_int(codec, counts[i].name, SC_NBT_SHORT, counts[i].value);
        *counts[i].value = CLAMP(*counts[i].value, INT16_MIN, INT16_MAX);
    }
    state->phase = CLAMP(state->phase, SC_BOBBER_FLYING, SC_BOBBER_FLOATING);
    sc_projectile_fields(codec, bobber);
    sc_field_entity_ref(codec, "simctl:hooked", &state->hooked);
    sc_field_float(codec, "simctl:fish_angle", &state->fish_angle);
    sc_field_flag(codec, "simctl:open_water", &state->is_in_open_water);
}

const sc_entity_rules sc_fishing_bobber_entity_rules = {
    .state_bytes = sizeof(sc_bobber_state), .start = start, .fields = fields, .tick = tick};
