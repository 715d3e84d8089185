// Things that fly until they hit something: fireballs, which speed up along their line, and thrown
// items, which fall.
#include "sim/blocks/fire/fire.h"
#include "sim/entity/kinds.h"
#include "sim/explosion/explosion.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/mob_spawning.h"
#include "sim/level/players.h"
#include "sim/level/tickets.h"

#define USUAL_ACCELERATION 0.1
#define FASTEST 64.0

typedef struct {
    double part; // of the move; 1 if nothing is in the way
    sc_pos block;
    sc_direction face;
    sc_entity *entity; // in place of a block
} hit;

// A fireball speeds up along its line by this much in each tick.
typedef struct {
    double acceleration;
} fireball_state;

static fireball_state *as_fireball(const sc_entity *entity) {
    g_assert(entity->kind == SC_KIND_FIREBALL);
    return entity->state;
}

static hit first_hit(sc_level *level, const sc_entity *missile) {
    hit found = {.part = 1};
    sc_vec from = missile->pos, by = missile->velocity;
    if (sc_vec_square(by) < SC_EPSILON)
        return found;
    level->obstacles.count = 0;
    sc_add_block_obstacles(level, missile, sc_box_sweep(missile->box, by), SC_DIRECTIONS);
    for (size_t i = 0; i < level->obstacles.count; i++) {
        const sc_obstacle *each = &level->obstacles.items[i];
        sc_box start = sc_box_move((sc_box){0}, sc_vec_add(from, sc_vec_scale(by, 0.001)));
        if (sc_boxes_meet(each->box, start))
            return (hit){0.001, each->block, SC_UP, NULL};
        if (sc_ray_enters(each->box, from, by, &found.part, &found.face))
            found.block = each->block;
    }
    // Its aim at entities grows more forgiving over its first ticks.
    float margin = CLAMP((float)(missile->ticks - 2) / 20, 0, 0.3F);
    SC_EACH_ENTITY (other, level, sc_box_inflate(sc_box_sweep(missile->box, by), 1)) {
        bool is_target = other != missile &&
                         !(other->player && missile->type == SC_ENTITY_ENDER_PEARL) &&
                         other->kind != SC_KIND_ITEM && other->kind != SC_KIND_THROWN &&
                         (other->kind != SC_KIND_FIREBALL || other->type == SC_ENTITY_FIREBALL) &&
                         !sc_entity_is_ghostly(other);
        if (is_target &&
            sc_ray_enters(sc_box_inflate(other->box, margin), from, by, &found.part, &found.face))
            found.entity = other;
    }
    return found;
}

// The player who threw an ender pearl. NULL for anything else.
static sc_entity *thrower_of(const sc_entity *missile) {
    return missile->type == SC_ENTITY_ENDER_PEARL
               ? sc_player_with_uuid(missile->level->server, sc_nbt_child(missile->rest, "Owner"))
               : NULL;
}

static void fetch_thrower(sc_level *level, const sc_entity *pearl) {
    sc_entity *player = thrower_of(pearl);
    if (!player)
        return;
    if (sc_random_float(&level->entity_random) < 0.05F && sc_spawns_monsters(level->server))
        sc_spawn_mob(player->level, SC_ENTITY_ENDERMITE, player->pos);
    if (player->level == level)
        sc_entity_set_pos(level, player, pearl->old_pos);
    else
        sc_entity_transfer(player, level, pearl->old_pos);
}

static void keep_chunk_loaded(sc_level *level, sc_entity *pearl) {
    sc_chunk_pos chunk = sc_chunk_of(sc_pos_at(pearl->pos));
    if (pearl->is_removed || !thrower_of(pearl) ||
        (--sc_as_thrown(pearl)->ticket_ticks > 0 &&
         sc_chunk_pos_equal(chunk, sc_chunk_of(sc_pos_at(pearl->old_pos)))))
        return;
    sc_ticket ticket = sc_ticket_at(SC_TICKET_ENDER_PEARL, chunk);
    sc_as_thrown(pearl)->ticket_ticks = ticket.ticks_left - 1;
    sc_add_ticket(level, ticket);
}

// What a potion or a snowball does to a mob is left out, as its effects are.
static void strike(sc_level *level, sc_entity *missile, hit found) {
    sc_state state = found.entity ? SC_AIR : sc_get_block(level, found.block);
    sc_pos beside = sc_step(found.block, found.face);
    bool may_grief = level->server->game_rules[SC_RULE_MOB_GRIEFING];
    if (sc_rules_of(level, state)->shot)
        sc_rules_of(level, state)->shot(level, found.block, state, found.face, missile);
    sc_entity_discard(level, missile);
    fetch_thrower(level, missile);
    level->server->has_mobs |= missile->type == SC_ENTITY_SPLASH_POTION;
    if (found.entity && missile->type != SC_ENTITY_SPLASH_POTION)
        sc_entity_hurt(level, found.entity,
                       missile->kind == SC_KIND_THROWN       ? 0
                       : missile->type == SC_ENTITY_FIREBALL ? 6
                                                             : 5,
                       missile->kind == SC_KIND_THROWN ? SC_DAMAGE_CONTACT : SC_DAMAGE_FIRE);
    if (missile->type == SC_ENTITY_DRAGON_FIREBALL)
        sc_note_unsupported(level, sc_pos_at(missile->pos), "a dragon's breath");
    if (missile->type == SC_ENTITY_FIREBALL)
        sc_explode(level, (sc_blast){.center = missile->pos,
                                     .radius = sc_blast_power(missile, "ExplosionPower", 1),
                                     .decay_rule = SC_RULE_MOB_EXPLOSION_DROP_DECAY,
                                     .spares_blocks = !may_grief,
                                     .makes_fire = may_grief,
                                     .source = missile});
    if (missile->type == SC_ENTITY_SMALL_FIREBALL && !found.entity &&
        sc_state_has(sc_get_block(level, beside), SC_IS_AIR))
        sc_set_block(level, beside, sc_fire_for(&level->view, beside), SC_TELL_NEIGHBOURS);
}

static void fly(sc_level *level, sc_entity *missile) {
    if (!(sc_vec_square(missile->velocity) <= FASTEST * FASTEST)) {
        sc_note_unsupported(level, sc_pos_at(missile->pos),
                            "a projectile faster than %d blocks a tick", (int)FASTEST);
        return;
    }
    hit found = first_hit(level, missile);
    sc_vec travel = sc_vec_scale(missile->velocity, found.part);
    missile->collision.path =
        (sc_path){missile->pos, sc_vec_add(missile->pos, travel), travel, true};
    sc_entity_set_pos(level, missile, missile->collision.path.to);
    sc_touch_blocks(level, missile);
    sc_tick_body(level, missile);
    if (found.part < 1 && !missile->is_removed)
        strike(level, missile, found);
}

static void tick(sc_level *level, sc_entity *fireball) {
    sc_vec pushed =
        sc_vec_add(fireball->velocity, sc_vec_scale(sc_vec_unit(fireball->velocity),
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
    sc_field_stack(codec, "Item", &sc_as_thrown(thrown)->stack);
    if (codec->is_snapshot)
        sc_field_int(codec, "simctl:ticket_ticks", SC_NBT_BYTE,
                     &sc_as_thrown(thrown)->ticket_ticks);
}

static void start(sc_entity *fireball) {
    as_fireball(fireball)->acceleration = USUAL_ACCELERATION;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *fireball) {
    sc_field_double(codec, "acceleration_power", &as_fireball(fireball)->acceleration);
}

const sc_entity_rules sc_fireball_entity_rules = {
    .state_bytes = sizeof(fireball_state), .start = start, .fields = fields, .tick = tick};
const sc_entity_rules sc_thrown_entity_rules = {
    .state_bytes = sizeof(sc_thrown_state), .fields = thrown_fields, .tick = tick_thrown};
