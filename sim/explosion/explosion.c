#include "sim/explosion/explosion.h"

#include "sim/explosion/entities.h"
#include "sim/level/drops.h"
#include "sim/level/entities.h"
#include "sim/level/foreign.h"
#include "sim/level/game_events.h"
#include "sim/level/projectiles.h"
#include "sim/level/reads.h"
#include "sim/level/writes.h"

// The most items that drops merge into, and how deeply explosions may nest, as end crystals could.
enum { MAX_MERGED_DROP = 16, MAX_NESTING = 64 };

// The blast resistance of water and lava, of a block that stops a wind charge, and the most that a
// blue wither skull meets.
#define FLUID_RESISTANCE 100.0F
#define IMMUNE_RESISTANCE 3600000.0F
#define WEAKENED_RESISTANCE 0.8F

typedef struct {
    sc_level *level;
    sc_explosion explosion;
} ray_context;

static float draw(void *context) {
    return sc_random_float(&((ray_context *)context)->level->random);
}

static bool is_rail_or_under_one(sc_level *level, sc_pos pos) {
    return sc_family_of(sc_get_block(level, pos)) == SC_FAMILY_RAIL ||
           sc_family_of(sc_get_beside(level, pos, SC_UP)) == SC_FAMILY_RAIL;
}

// Returns whether the rays pass through the block without breaking it.
static bool is_spared(const ray_context *self, sc_pos pos) {
    const sc_entity *source = self->explosion.source;
    if (source && source->kind == SC_KIND_TNT)
        return sc_as_primed_tnt(source)->has_used_portal &&
               sc_state_is(sc_get_block(self->level, pos), SC_BLOCK_NETHER_PORTAL);
    return source && source->type == SC_ENTITY_TNT_MINECART && sc_as_minecart(source)->fuse >= 0 &&
           is_rail_or_under_one(self->level, pos);
}

static bool is_immune(const ray_context *self, sc_state state) {
    return self->explosion.is_wind
               ? sc_tagged(&self->level->view, SC_TAG_BLOCKS_WIND_CHARGE_EXPLOSIONS, state)
               : sc_block_set_contains(self->explosion.immune_blocks, state);
}

// A stand-in stops the rays, which the true block might not. So it is also named behind it, as far
// as a ray could go.
static void touch_foreign_block(const ray_context *self, sc_pos pos) {
    sc_vec centre = self->explosion.center, way = sc_vec_subtract(sc_centre_of(pos), centre);
    sc_note_foreign_block(self->level, pos, pos);
    for (int32_t far = sc_floor(sqrt(sc_vec_length_squared(way))) + 2;
         far < self->explosion.radius * 2; far += 2)
        sc_note_foreign_block(
            self->level, pos,
            sc_pos_at(sc_vec_add(centre, sc_vec_scale(sc_vec_normalise(way), far))));
}

static float resistance_at(void *context, sc_pos pos) {
    const ray_context *self = context;
    const sc_explosion *explosion = &self->explosion;
    sc_state state = sc_get_block(self->level, pos);
    if (!sc_level_contains_y(self->level, pos.y))
        return SC_OUTSIDE_THE_WORLD;
    if (state == SC_STAND_IN) {
        touch_foreign_block(self, pos);
        return IMMUNE_RESISTANCE;
    }
    if (explosion->is_wind || explosion->immune_blocks)
        return is_immune(self, state) ? IMMUNE_RESISTANCE : SC_OPEN_AIR;
    if (explosion->is_under_water && sc_pos_equal(pos, sc_pos_at(explosion->center)))
        return FLUID_RESISTANCE;
    if (sc_state_has(state, SC_IS_AIR))
        return SC_OPEN_AIR;
    if (is_spared(self, pos))
        return explosion->source->kind == SC_KIND_TNT ? SC_OPEN_AIR : 0;
    float of_fluid = sc_state_has(state, SC_HAS_FLUID) ? FLUID_RESISTANCE : 0;
    float resistance = fmaxf(sc_state_info(state)->blast_resistance, of_fluid);
    if (explosion->breaks_hard_blocks &&
        !sc_tagged(&self->level->view, SC_TAG_WITHER_IMMUNE, state))
        return fminf(resistance, WEAKENED_RESISTANCE);
    return resistance;
}

typedef struct {
    sc_pos pos;
    sc_stack stack;
} collected_drop;

typedef SC_LIST(collected_drop) collected_drops;

// Merges a drop into earlier ones of the same item, wherever those fell, so that an explosion
// spawns fewer entities (the game's StackCollector).
static void collect_drop(collected_drops *all, sc_pos pos, sc_stack stack) {
    for (size_t i = 0; i < all->count && stack.count; i++) {
        sc_stack *earlier = &all->items[i].stack;
        if (sc_same_item_and_components(*earlier, stack) &&
            earlier->count + stack.count <= sc_max_stack_size(stack) &&
            earlier->count < MAX_MERGED_DROP)
            earlier->count += sc_stack_split(&stack, MAX_MERGED_DROP - earlier->count).count;
    }
    // An empty stack that comes first is kept too, and later takes the draws of a drop.
    if (stack.count || all->count == 0)
        SC_PUSH(*all, (collected_drop){pos, stack});
}

// Only what a player has blown up leaves experience. TNT drops nothing, since its hook primes it.
static void break_block(sc_level *level, const sc_explosion *explosion, sc_pos pos, sc_state state,
                        collected_drops *dropped) {
    SC_AUTO sc_stacks loot = {0};
    if (!sc_state_is(state, SC_BLOCK_TNT)) {
        const sc_entity *culprit = sc_explosion_culprit(explosion);
        bool decays = level->server->game_rules[explosion->decay_rule];
        sc_spawn_after_break(level, pos, state, (sc_stack){0}, culprit && culprit->player);
        sc_list_loot(level, pos, state,
                     (sc_breaker){.explosion_radius = decays ? explosion->radius : 0,
                                  .entity = explosion->source},
                     &loot);
    }
    for (size_t i = 0; i < loot.count; i++)
        collect_drop(dropped, pos, loot.items[i]);
    sc_set_block(level, pos, SC_AIR, SC_UPDATE_NEIGHBOURS);
    if (sc_rules_of(level, state)->was_exploded)
        sc_rules_of(level, state)->was_exploded(level, pos, explosion);
}

// A breeze's wind charge works no switch while mobs may not grief.
static bool works_switches(const sc_level *level, const sc_explosion *explosion) {
    bool is_a_breezes =
        explosion->source && explosion->source->type == SC_ENTITY_BREEZE_WIND_CHARGE;
    return explosion->triggers &&
           (!is_a_breezes || level->server->game_rules[SC_RULE_MOB_GRIEFING]);
}

// Shuffles the blocks as the game does, hits them in that order, and then spawns all the drops.
static void hit_blocks(sc_level *level, const sc_explosion *explosion, sc_positions *reached) {
    for (size_t left = reached->count; left > 1; left--) {
        sc_pos *other = &reached->items[sc_random_below(&level->random, (int32_t)left)],
               last = reached->items[left - 1];
        reached->items[left - 1] = *other;
        *other = last;
    }
    SC_AUTO collected_drops dropped = {0};
    for (size_t i = 0; i < reached->count; i++) {
        sc_pos pos = reached->items[i];
        sc_state state = sc_get_block(level, pos);
        if (sc_state_has(state, SC_IS_AIR))
            continue;
        if (sc_rules_of(level, state)->on_explosion_hit)
            sc_rules_of(level, state)
                ->on_explosion_hit(level, pos, state, explosion, works_switches(level, explosion));
        if (!explosion->triggers)
            break_block(level, explosion, pos, state, &dropped);
    }
    for (size_t i = 0; i < dropped.count; i++)
        sc_pop_item(level, dropped.items[i].pos, dropped.items[i].stack);
}

// One in three of the blocks gets a fire, if it is air on top of an opaque cube.
static void start_fires(sc_level *level, const sc_positions *reached) {
    for (size_t i = 0; i < reached->count; i++) {
        sc_pos pos = reached->items[i];
        if (sc_random_below(&level->random, 3) == 0 &&
            sc_state_has(sc_get_block(level, pos), SC_IS_AIR) &&
            sc_state_has(sc_get_beside(level, pos, SC_DOWN), SC_IS_OPAQUE_CUBE))
            sc_set_block(level, pos, level->rules.fire_for(&level->view, pos),
                         SC_UPDATE_NEIGHBOURS);
    }
}

// The part of a level that explosions keep. It is made for the first one.
struct sc_explosions {
    sc_vec ray_steps[SC_EXPLOSION_RAYS];
    int32_t depth; // how many explosions are going on, one inside another
};

void sc_explode(sc_level *level, sc_explosion explosion) {
    if (!level->explosions) {
        level->explosions = SC_ARENA_NEW(&level->arena, struct sc_explosions, 1);
        sc_ray_steps(level->explosions->ray_steps);
    }
    if (!(explosion.radius <= SC_MAX_EXPLOSION_RADIUS) || level->explosions->depth == MAX_NESTING) {
        sc_note_unsupported(level, sc_pos_at(explosion.center),
                            "an explosion of radius over %d, or one inside %d others,",
                            SC_MAX_EXPLOSION_RADIUS, MAX_NESTING);
        return;
    }
    if (!explosion.damage.type)
        explosion.damage = sc_explosion_damage(explosion.source, sc_explosion_culprit(&explosion));
    if (level->listener_count)
        sc_post_game_event(level, (sc_game_event){.type = SC_GAME_EVENT_EXPLODE,
                                                  .pos = explosion.center,
                                                  .source = explosion.source});
    ray_context self = {level, explosion};
    SC_AUTO sc_positions reached =
        sc_cast_rays(&(sc_explosion_rays){explosion.center, fmaxf(explosion.radius, 0), draw,
                                          resistance_at, &self},
                     level->explosions->ray_steps);
    size_t kept = 0;
    for (size_t i = 0; i < reached.count; i++)
        if (!is_spared(&self, reached.items[i]))
            reached.items[kept++] = reached.items[i];
    reached.count = kept;
    level->explosions->depth++;
    if (explosion.radius >= 1e-5F)
        sc_blast_entities(level, &explosion);
    if (!explosion.spares_blocks)
        hit_blocks(level, &explosion, &reached);
    level->explosions->depth--;
    if (explosion.makes_fire)
        start_fires(level, &reached);
}

void sc_set_interaction(const sc_level *level, sc_explosion *explosion,
                        sc_explosion_interaction kind) {
    static const sc_game_rule decay_rules[] = {
        [SC_EXPLOSION_BLOCK] = SC_RULE_BLOCK_EXPLOSION_DROP_DECAY,
        [SC_EXPLOSION_MOB] = SC_RULE_MOB_EXPLOSION_DROP_DECAY,
        [SC_EXPLOSION_TNT] = SC_RULE_TNT_EXPLOSION_DROP_DECAY};
    explosion->decay_rule = decay_rules[kind];
    explosion->triggers = kind == SC_EXPLOSION_TRIGGER;
    explosion->spares_blocks =
        kind == SC_EXPLOSION_NONE ||
        (kind == SC_EXPLOSION_MOB && !level->server->game_rules[SC_RULE_MOB_GRIEFING]);
}

sc_explosion sc_mob_explosion(sc_entity *source, float radius) {
    sc_explosion explosion = {.center = source->pos, .radius = radius, .source = source};
    sc_set_interaction(source->level, &explosion, SC_EXPLOSION_MOB);
    return explosion;
}

sc_entity *sc_explosion_culprit(const sc_explosion *explosion) {
    sc_entity *culprit = explosion->source;
    if (culprit && culprit->kind == SC_KIND_TNT)
        culprit = sc_entity_of_ref(culprit->level->server, &sc_as_primed_tnt(culprit)->owner);
    else if (culprit && sc_is_projectile(culprit))
        culprit = sc_projectile_owner(culprit);
    return culprit && culprit->living ? culprit : NULL;
}

void sc_field_explosion_power(const sc_codec *codec, const char *name, float usual, float *power) {
    if (codec->is_reading)
        *power = usual;
    if (codec->is_reading || *power != usual)
        sc_field_float(codec, name, power);
    *power = *power > 0 ? fminf(*power, SC_MAX_EXPLOSION_RADIUS) : 0;
}
