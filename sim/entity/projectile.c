// Projectiles, which fly until they hit something: fireballs, which accelerate along their line,
// and thrown items, which fall.
//
// Unverified: the game's captures have fireballs only at rest. Flight and hits rest on this
// project's tests.
#include "sim/blocks/fire/fire.h"
#include "sim/entity/base_tick.h"
#include "sim/entity/kinds.h"
#include "sim/entity/move.h"
#include "sim/explosion/explosion.h"
#include "sim/level/damage.h"
#include "sim/level/entities.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/entity_states.h"
#include "sim/level/mob_spawning.h"
#include "sim/level/players.h"
#include "sim/level/projectiles.h"
#include "sim/level/reads.h"
#include "sim/level/tickets.h"
#include "sim/level/writes.h"

// A fireball's default acceleration, and the greatest speed that simctl supports.
#define DEFAULT_ACCELERATION 0.1
#define MAX_SPEED 64.0

// The first thing in a projectile's way (the game's HitResult).
typedef struct {
    double part; // of the move; 1 if nothing is in the way
    sc_pos block;
    sc_direction face;
    sc_entity *entity; // if it is not NULL, this is hit and the block is not
} hit_result;

// A fireball speeds up along its line by this much in each tick.
typedef struct {
    sc_projectile_state projectile;
    double acceleration;
} fireball_state;

static fireball_state *as_fireball(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_FIREBALL);
    return entity->state;
}

static hit_result first_hit(sc_level *level, const sc_entity *projectile) {
    hit_result found = {.part = 1};
    sc_vec from = projectile->pos, by = projectile->velocity;
    if (sc_vec_length_squared(by) < SC_EPSILON)
        return found;
    level->obstacles.count = 0;
    sc_add_block_obstacles(level, projectile, sc_box_sweep(projectile->box, by), SC_DIRECTIONS);
    for (size_t i = 0; i < level->obstacles.count; i++) {
        const sc_obstacle *each = &level->obstacles.items[i];
        sc_box start = sc_box_move((sc_box){0}, sc_vec_add(from, sc_vec_scale(by, 0.001)));
        // As in the game, a ray that starts inside a shape hits it a thousandth of the way along.
        if (sc_boxes_intersect(each->box, start))
            return (hit_result){0.001, each->block, SC_UP, NULL};
        if (sc_ray_enters(each->box, from, by, &found.part, &found.face))
            found.block = each->block;
    }
    // The margin that it adds to the boxes of entities grows over its first ticks.
    float margin = CLAMP((float)(projectile->ticks - 2) / 20, 0, 0.3F);
    SC_EACH_ENTITY (other, level, sc_box_inflate(sc_box_sweep(projectile->box, by), 1)) {
        bool is_target = other != projectile &&
                         !(other->player && projectile->type == SC_ENTITY_ENDER_PEARL) &&
                         other->kind != SC_KIND_ITEM && other->kind != SC_KIND_THROWN &&
                         (other->kind != SC_KIND_FIREBALL || other->type == SC_ENTITY_FIREBALL) &&
                         !sc_entity_is_intangible(other);
        if (is_target &&
            sc_ray_enters(sc_box_inflate(other->box, margin), from, by, &found.part, &found.face))
            found.entity = other;
    }
    return found;
}

// Returns the player who threw an ender pearl, or NULL for anything else.
static sc_entity *thrower_of(const sc_entity *projectile) {
    return projectile->type == SC_ENTITY_ENDER_PEARL
               ? sc_player_with_uuid(projectile->level->server,
                                     sc_nbt_child(projectile->rest, "Owner"))
               : NULL;
}

// Teleports the player who threw an ender pearl to where the pearl was before its last move. One
// time in twenty, an endermite spawns where the player was.
static void teleport_thrower(sc_level *level, sc_entity *pearl) {
    sc_entity *player = thrower_of(pearl);
    if (!player)
        return;
    if (sc_random_float(&pearl->random) < 0.05F && sc_spawns_monsters(level->server))
        sc_spawn_mob(player->level, SC_ENTITY_ENDERMITE, player->pos);
    if (player->level == level)
        sc_entity_set_pos(level, player, pearl->old_pos);
    else
        sc_entity_transfer(player, level, pearl->old_pos);
}

// A player's ender pearl takes a ticket when it enters another chunk, and before its last ticket
// runs out.
static void keep_chunk_loaded(sc_level *level, sc_entity *pearl) {
    sc_chunk_pos chunk = sc_chunk_of(sc_pos_at(pearl->pos));
    if (pearl->is_removed || !thrower_of(pearl))
        return;
    sc_projectile_state *state = sc_as_projectile(pearl);
    state->ticket_ticks--;
    if (state->ticket_ticks > 0 &&
        sc_chunk_pos_equal(chunk, sc_chunk_of(sc_pos_at(pearl->old_pos))))
        return;
    sc_ticket ticket = sc_ticket_at(SC_TICKET_ENDER_PEARL, chunk);
    state->ticket_ticks = ticket.ticks_left - 1;
    sc_add_ticket(level, ticket);
}

static void hurt_target(sc_level *level, const sc_entity *projectile, sc_entity *target) {
    if (projectile->kind == SC_KIND_THROWN)
        sc_entity_hurt(level, target, 0, sc_damage_of("thrown"));
    else
        sc_entity_hurt(level, target, projectile->type == SC_ENTITY_FIREBALL ? 6 : 5,
                       sc_damage_of("fireball"));
}

// Removes a projectile that has hit something, and applies the hit. What a potion or a snowball
// does to a mob is left out, since mobs have no effects.
static void on_hit(sc_level *level, sc_entity *projectile, hit_result found) {
    sc_state state = found.entity ? SC_AIR : sc_get_block(level, found.block);
    sc_pos beside = sc_step(found.block, found.face);
    bool may_grief = level->server->game_rules[SC_RULE_MOB_GRIEFING];
    if (sc_rules_of(level, state)->on_projectile_hit)
        sc_rules_of(level, state)
            ->on_projectile_hit(level, found.block, state, found.face, projectile);
    sc_entity_discard(level, projectile);
    teleport_thrower(level, projectile);
    if (projectile->type == SC_ENTITY_SPLASH_POTION)
        level->server->has_mobs = true;
    else if (found.entity)
        hurt_target(level, projectile, found.entity);
    if (projectile->type == SC_ENTITY_DRAGON_FIREBALL)
        sc_note_unsupported(level, sc_pos_at(projectile->pos), "a dragon's breath");
    if (projectile->type == SC_ENTITY_FIREBALL)
        sc_explode(level,
                   (sc_explosion){.center = projectile->pos,
                                  .radius = sc_explosion_power_of(projectile, "ExplosionPower", 1),
                                  .decay_rule = SC_RULE_MOB_EXPLOSION_DROP_DECAY,
                                  .spares_blocks = !may_grief,
                                  .makes_fire = may_grief,
                                  .source = projectile});
    if (projectile->type == SC_ENTITY_SMALL_FIREBALL && !found.entity &&
        sc_state_has(sc_get_block(level, beside), SC_IS_AIR))
        sc_set_block(level, beside, sc_fire_for(&level->view, beside), SC_UPDATE_NEIGHBOURS);
}

static void fly(sc_level *level, sc_entity *projectile) {
    if (!(sc_vec_length_squared(projectile->velocity) <= MAX_SPEED * MAX_SPEED)) {
        sc_note_unsupported(level, sc_pos_at(projectile->pos),
                            "a projectile faster than %d blocks a tick", (int)MAX_SPEED);
        return;
    }
    hit_result found = first_hit(level, projectile);
    sc_vec travel = sc_vec_scale(projectile->velocity, found.part);
    projectile->collision.path =
        (sc_path){projectile->pos, sc_vec_add(projectile->pos, travel), travel, true};
    sc_entity_set_pos(level, projectile, projectile->collision.path.to);
    sc_apply_block_effects(level, projectile);
    sc_base_tick(level, projectile);
    if (found.part < 1 && !projectile->is_removed)
        on_hit(level, projectile, found);
}

static void tick_fireball(sc_level *level, sc_entity *fireball) {
    sc_vec pushed =
        sc_vec_add(fireball->velocity, sc_vec_scale(sc_vec_normalise(fireball->velocity),
                                                    as_fireball(fireball)->acceleration));
    sc_set_velocity(fireball, sc_vec_scale(pushed, sc_is_in_water(fireball) ? 0.8F : 0.95F));
    fly(level, fireball);
}

static void tick_thrown(sc_level *level, sc_entity *thrown) {
    sc_apply_gravity(thrown);
    sc_set_velocity(thrown, sc_vec_scale(thrown->velocity, sc_is_in_water(thrown) ? 0.8F : 0.99F));
    fly(level, thrown);
    keep_chunk_loaded(level, thrown);
}

static void thrown_fields(sc_level *level, const sc_codec *codec, sc_entity *thrown) {
    sc_projectile_state *state = sc_as_projectile(thrown);
    sc_field_stack(codec, "Item", &state->stack);
    if (codec->is_snapshot)
        sc_field_int(codec, "simctl:ticket_ticks", SC_NBT_BYTE, &state->ticket_ticks);
}

static void start_fireball(sc_entity *fireball) {
    as_fireball(fireball)->acceleration = DEFAULT_ACCELERATION;
}

static void fireball_fields(sc_level *level, const sc_codec *codec, sc_entity *fireball) {
    sc_field_double(codec, "acceleration_power", &as_fireball(fireball)->acceleration);
}

const sc_entity_rules sc_fireball_entity_rules = {.state_bytes = sizeof(fireball_state),
                                                  .start = start_fireball,
                                                  .fields = fireball_fields,
                                                  .tick = tick_fireball};
const sc_entity_rules sc_thrown_entity_rules = {
    .state_bytes = sizeof(sc_projectile_state), .fields = thrown_fields, .tick = tick_thrown};
