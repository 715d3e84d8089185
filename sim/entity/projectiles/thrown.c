// Thrown items, which fall in an arc and break on what they hit: snowballs, eggs, bottles o'
// enchanting, ender pearls and potions. The last two have files of their own for their hits.
#include "sim/entity/living/living.h"
#include "sim/entity/projectiles/kinds.h"
#include "sim/item/components.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/experience.h"
#include "sim/level/living/potions.h"

enum { NEWBORN_AGE = -24000 };

double sc_projectile_gravity(const sc_entity *projectile) {
    switch (projectile->type) {
    case SC_ENTITY_EXPERIENCE_BOTTLE: return 0.07;
    case SC_ENTITY_LLAMA_SPIT: return 0.06;
    case SC_ENTITY_SPLASH_POTION:
    case SC_ENTITY_LINGERING_POTION: return 0.05;
    case SC_ENTITY_SHULKER_BULLET: return 0.04;
    case SC_ENTITY_FISHING_BOBBER: return 0.03F;
    default: break;
    }
    if (projectile->kind == SC_KIND_ARROW)
        return 0.05;
    return projectile->kind == SC_KIND_THROWN ? 0.03 : 0;
}

void sc_hit_by_thrown(sc_level *level, sc_entity *projectile, sc_entity *target) {
    bool stings = projectile->type == SC_ENTITY_SNOWBALL && target->type == SC_ENTITY_BLAZE;
    sc_entity_hurt(level, target, stings ? 3 : 0, sc_projectile_damage("thrown", projectile));
}

static void snowball_breaks(sc_level *level, sc_entity *snowball, const sc_hit *hit) {
    sc_entity_discard(level, snowball);
}

// Hatches a chick of the egg's variant, clear of the blocks around. Returns false if there is no
// room for one.
static bool hatch(sc_level *level, sc_entity *egg) {
    sc_arena *arena = &egg->arena;
    sc_nbt *tag = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt_set(tag, "id", sc_nbt_new_id(arena, "chicken"));
    sc_nbt_set(tag, "Age", sc_nbt_new_integer(arena, SC_NBT_INT, NEWBORN_AGE));
    const sc_nbt *variant =
        sc_component(&level->server->components, sc_as_projectile(egg)->stack, "chicken/variant");
    if (variant)
        sc_nbt_set(tag, "variant", sc_nbt_copy(arena, variant));
    sc_entity *chick = sc_entity_load(level, tag, &(sc_entity_load_options){.pos = &egg->pos});
    if (!chick)
        return false;
    chick->yaw = chick->old_yaw = egg->yaw;
    if (!sc_make_room_to_hatch(chick))
        sc_entity_discard(level, chick);
    return !chick->is_removed;
}

// One egg in 8 hatches, and one in 32 of those gives four chicks.
static void egg_breaks(sc_level *level, sc_entity *egg, const sc_hit *hit) {
    int chicks = 0;
    if (sc_random_below(&egg->random, 8) == 0)
        chicks = sc_random_below(&egg->random, 32) == 0 ? 4 : 1;
    while (chicks > 0 && hatch(level, egg))
        chicks--;
    sc_entity_discard(level, egg);
}

static void bottle_breaks(sc_level *level, sc_entity *bottle, const sc_hit *hit) {
    sc_announce_splash(bottle, sc_potion_colour(NULL), false);
    int32_t points = 3 + sc_random_below(&bottle->random, 5);
    points += sc_random_below(&bottle->random, 5);
    sc_vec away =
        hit->entity ? sc_vec_scale(bottle->velocity, -1) : sc_vec_toward(hit->block.face, 1);
    sc_award_experience(level, hit->point, away, points);
    sc_entity_discard(level, bottle);
}

static const sc_hit_rules *hit_rules_of(const sc_entity *thrown) {
    static const sc_hit_rules snowball = {.hit_entity = sc_hit_by_thrown,
                                          .finish = snowball_breaks},
                              egg = {.hit_entity = sc_hit_by_thrown, .finish = egg_breaks},
                              bottle = {.finish = bottle_breaks};
    switch (thrown->type) {
    case SC_ENTITY_SNOWBALL: return &snowball;
    case SC_ENTITY_EGG: return &egg;
    case SC_ENTITY_EXPERIENCE_BOTTLE: return &bottle;
    case SC_ENTITY_ENDER_PEARL: return &sc_ender_pearl_hit_rules;
    default: return &sc_potion_hit_rules;
    }
}

// One that starts inside a bubble column feels it before its first move.
static void enter_bubble_columns(sc_level *level, sc_entity *thrown) {
    sc_block_box around = sc_blocks_in(thrown->box);
    SC_EACH_POS (pos, around) {
        sc_state state = sc_get_block(level, pos);
        if (sc_state_is(state, SC_BLOCK_BUBBLE_COLUMN))
            sc_rules_of(level, state)->entity_inside(level, pos, state, thrown, true);
    }
}

static void fly(sc_level *level, sc_entity *thrown) {
    if (thrown->is_new)
        enter_bubble_columns(level, thrown);
    sc_apply_gravity(thrown);
    sc_set_velocity(thrown, sc_vec_scale(thrown->velocity, sc_is_in_water(thrown) ? 0.8F : 0.99F));
    if (!sc_has_supported_speed(level, thrown))
        return;
    sc_hit hit = sc_find_hit(level, thrown, hit_rules_of(thrown));
    sc_turn_with_flight(thrown);
    sc_fly_to(level, thrown, hit.point);
    sc_projectile_base_tick(level, thrown);
    if (!thrown->is_removed)
        sc_hit_or_deflect(level, thrown, hit_rules_of(thrown), &hit);
}

static void tick(sc_level *level, sc_entity *thrown) {
    bool is_pearl = thrown->type == SC_ENTITY_ENDER_PEARL;
    if (is_pearl && sc_has_lost_thrower(thrown))
        sc_entity_discard(level, thrown);
    else
        fly(level, thrown);
    if (is_pearl && !thrown->is_removed)
        sc_keep_pearl_loaded(level, thrown);
}

// Each of these has an item of its own name.
static sc_item usual_item(const sc_entity *thrown) {
    return (sc_item)sc_item_find(sc_entity_types[thrown->type].name);
}

static void start(sc_entity *thrown) {
    sc_as_projectile(thrown)->stack = sc_stack_of(usual_item(thrown), 1);
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *thrown) {
    sc_projectile_state *state = sc_as_projectile(thrown);
    sc_projectile_fields(codec, thrown);
    sc_projectile_item_field(codec, "Item", thrown, usual_item(thrown));
    state->stack = sc_stack_with_count(state->stack, 1);
    if (codec->is_snapshot)
        sc_field_int(codec, "simctl:ticket_ticks", SC_NBT_BYTE, &state->ticket_ticks);
}

const sc_entity_rules sc_thrown_entity_rules = {
    .state_bytes = sizeof(sc_projectile_state), .start = start, .fields = fields, .tick = tick};
