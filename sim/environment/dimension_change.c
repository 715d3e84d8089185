#include "sim/environment/dimension_change.h"

#include "sim/environment/gateway_exit.h"
#include "sim/environment/portal_forcer.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/player_state.h"
#include "sim/level/portals.h"
#include "sim/level/reads.h"
#include "sim/level/sky.h"
#include "sim/level/tickets.h"
#include "sim/level/world_border.h"
#include "sim/level/writes.h"

// How far, in blocks, the search for an exit portal goes in the Nether and elsewhere.
enum { NETHER_SEARCH_RADIUS = 16, OVERWORLD_SEARCH_RADIUS = 128 };

// The yaw with which an entity arrives in the End.
enum { FACING_WEST = 90 };

// Where a portal leads (the game's TeleportTransition).
typedef struct {
    sc_level *level; // NULL if it leads nowhere
    sc_vec pos;
    float yaw;
    sc_pos anchor; // the block whose chunk gets the portal ticket
} destination;

static sc_level *open_level(sc_level *from, const char *dimension) {
    return from->server->open_level(from->server->context, dimension, &from->error);
}

// Returns where the entity is in a portal, so that it can come out at the same place in one of
// another size. x and y say how far across and up it is, from 0 to 1, within the room that its own
// size leaves. z is its distance from the portal's middle plane, which a living entity does not
// keep.
static sc_vec relative_position(sc_portal portal, const sc_entity *entity) {
    sc_vec from = sc_vec_subtract(entity->pos, sc_corner_of(portal.corner));
    int along = sc_axis_of(portal.right);
    double across = portal.width - (double)entity->width,
           up = portal.height - (double)entity->height;
    sc_vec place = sc_vec_of(0.5, 0, 0);
    if (across > 0)
        place.x = sc_clamp((from.at[along] - entity->width / 2.0) / across, 0, 1);
    if (up > 0)
        place.y = sc_clamp(from.y / up, 0, 1);
    if (entity->kind != SC_KIND_LIVING && !entity->player)
        place.z = from.at[SC_Z - along] - 0.5;
    return place;
}

// Turns such a place back into a position. `SC_Z - along` is the other horizontal axis.
static sc_vec absolute_position(sc_portal portal, sc_vec place, const sc_entity *entity) {
    sc_vec offset = sc_vec_of(0, (portal.height - (double)entity->height) * place.y, 0);
    int along = sc_axis_of(portal.right);
    offset.at[along] = entity->width / 2.0 + (portal.width - (double)entity->width) * place.x;
    offset.at[SC_Z - along] = 0.5 + place.z;
    return sc_vec_add(sc_corner_of(portal.corner), offset);
}

static bool is_blocked(const sc_obstacles *obstacles, sc_box box) {
    for (size_t i = 0; i < obstacles->count; i++)
        if (sc_boxes_intersect(obstacles->items[i].box, sc_box_inflate(box, -SC_EPSILON)))
            return true;
    return false;
}

// Returns the nearest position to `pos` at which the entity is clear of blocks, within half its
// width sideways and a block up, or `pos` if there is none (the game's findCollisionFreePosition).
//
// Along each axis the best position either stays or rests against a face of some block. So this
// lists those shifts for each axis, and tries every combination.
static sc_vec collision_free_position(sc_level *level, const sc_entity *entity, sc_vec pos) {
    enum { MAX_SHIFTS = 8 };
    sc_box box = sc_box_move(entity->box, sc_vec_subtract(pos, entity->pos));
    double half = entity->width / 2.0, shifts[3][MAX_SHIFTS] = {0};
    int counts[] = {1, 1, 1};
    level->obstacles.count = 0;
    level->rules.block_obstacles(level, entity, sc_box_grow(box, half, 1, half), SC_DIRECTIONS);
    // Each obstacle has six faces: i % 3 and i % 2 go through every pair of an axis and a side.
    for (size_t i = 0; i < level->obstacles.count * 6; i++) {
        const sc_box *other = &level->obstacles.items[i / 6].box;
        size_t axis = i % 3;
        double shift = i % 2 ? other->max[axis] - box.min[axis] : other->min[axis] - box.max[axis];
        bool is_new = axis == SC_Y ? shift > 0 && shift <= 1 : fabs(shift) <= half;
        for (int j = 0; j < counts[axis]; j++)
            is_new &= shifts[axis][j] != shift;
        if (is_new && counts[axis] < MAX_SHIFTS)
            shifts[axis][counts[axis]++] = shift;
    }
    sc_vec best = {0};
    double least = INFINITY;
    for (int i = 0; i < counts[0] * counts[1] * counts[2]; i++) {
        sc_vec by = sc_vec_of(shifts[0][i % counts[0]], shifts[1][i / counts[0] % counts[1]],
                              shifts[2][i / counts[0] / counts[1]]);
        if (sc_vec_length_squared(by) < least &&
            !is_blocked(&level->obstacles, sc_box_move(box, by))) {
            best = by;
            least = sc_vec_length_squared(by);
        }
    }
    return sc_vec_add(pos, best);
}

static destination through_nether_portal(const sc_entity *entity) {
    sc_level *from = entity->level;
    bool is_outward = from->role != SC_NETHER;
    if (is_outward && !from->server->game_rules[SC_RULE_ALLOW_ENTERING_NETHER_USING_PORTALS])
        return (destination){0};
    sc_level *to = open_level(from, is_outward ? "minecraft:the_nether" : "minecraft:overworld");
    if (!to)
        return (destination){0};
    double scale = from->view.dimension.scale / to->view.dimension.scale;
    sc_pos near = sc_pos_at(sc_clamp_to_border(
        to, sc_vec_of(entity->pos.x * scale, entity->pos.y, entity->pos.z * scale)));
    // If the entrance has been broken since, the entity comes out at the bottom middle of the exit.
    bool is_still_there =
        sc_state_is(sc_get_block(from, entity->portal.pos), SC_BLOCK_NETHER_PORTAL);
    sc_portal entrance = {.right = SC_EAST};
    if (is_still_there)
        entrance = sc_portal_around(from, entity->portal.pos);
    sc_portal exit;
    sc_pos found;
    bool exists = sc_find_portal(
        to, near, is_outward ? NETHER_SEARCH_RADIUS : OVERWORLD_SEARCH_RADIUS, &found);
    if (exists)
        exit = sc_portal_around(to, found);
    else if (!sc_make_portal(to, near, entrance.right, &exit))
        return (destination){0};
    sc_vec place = is_still_there ? relative_position(entrance, entity) : sc_vec_of(0.5, 0, 0),
           pos = collision_free_position(to, entity, absolute_position(exit, place, entity));
    return (destination){to, pos, entity->yaw + (entrance.right == exit.right ? 0.0F : 90.0F),
                         exists ? found : sc_pos_at(pos)};
}

// Builds the End's obsidian platform, 5 by 5 with three layers of air over it. As in the game, this
// breaks whatever is in the way, each time that an entity arrives.
static void lay_platform(sc_level *level, sc_pos floor) {
    for (int dz = -2; dz <= 2; dz++) {
        for (int dx = -2; dx <= 2; dx++) {
            for (int dy = 0; dy < 4; dy++) {
                sc_pos pos = {floor.x + dx, floor.y + dy, floor.z + dz};
                sc_block wanted = dy == 0 ? SC_BLOCK_OBSIDIAN : SC_BLOCK_AIR;
                if (sc_state_is(sc_get_block(level, pos), wanted))
                    continue;
                sc_destroy_block(level, pos, true);
                sc_set_block(level, pos, sc_default_state(wanted), SC_UPDATE_NEIGHBOURS);
            }
        }
    }
}

static destination through_end_portal(const sc_entity *entity) {
    sc_level *from = entity->level,
             *to = open_level(from, from->role == SC_END ? from->server->spawn_dimension
                                                         : "minecraft:the_end");
    if (!to)
        return (destination){0};
    if (from->role == SC_END) {
        sc_pos spawn = sc_world_spawn(from->server);
        spawn.y = sc_height_at(to, SC_MOTION_BLOCKING_NO_LEAVES, spawn);
        return (destination){to, sc_bottom_centre_of(spawn), entity->yaw, spawn};
    }
    const sc_pos landing = {100, 50, 0};
    lay_platform(to, sc_step_by(landing, SC_DOWN, 2));
    return (destination){to, sc_bottom_centre_of(entity->player ? sc_below(landing) : landing),
                         FACING_WEST, landing};
}

// Gives the entity a new yaw, and turns its velocity with it.
static void turn_to(sc_entity *entity, float yaw) {
    float angle = (float)((entity->yaw - yaw) * (G_PI / 180)), sine = sc_sin(angle),
          cosine = sc_cos(angle);
    sc_vec old = entity->velocity;
    sc_set_velocity(entity,
                    sc_vec_of(old.x * cosine + old.z * sine, old.y, old.z * cosine - old.x * sine));
    entity->yaw = yaw;
}

// Moves an entity within its level. Its passengers keep their places on it.
static void shift(sc_entity *entity, sc_vec to) {
    for (size_t i = 0; i < entity->passengers.count; i++) {
        sc_entity *passenger = sc_passenger_of(entity, i);
        shift(passenger, sc_vec_add(to, sc_vec_subtract(passenger->pos, entity->pos)));
    }
    sc_entity_set_pos(entity->level, entity, to);
    entity->old_pos = entity->pos;
    entity->collision.path.is_set = false;
}

// An entity keeps its motion through a gateway, but for an ender pearl, which drops straight down.
static void use_gateway(sc_entity *entity) {
    sc_pos arrival;
    if (!sc_find_gateway_exit(entity->level, entity->portal.pos, &arrival))
        return;
    shift(entity, sc_bottom_centre_of(arrival));
    if (entity->kind == SC_KIND_TNT)
        sc_as_primed_tnt(entity)->has_used_portal = true;
    if (entity->type == SC_ENTITY_ENDER_PEARL) {
        entity->velocity = (sc_vec){0};
        entity->yaw = entity->old_yaw = entity->pitch = 0;
    }
    sc_add_ticket(entity->level, sc_ticket_at(SC_TICKET_PORTAL, sc_chunk_of(arrival)));
}

// Only a player must wait, and only in a Nether portal.
static int32_t portal_delay_ticks(const sc_entity *entity) {
    if (!entity->player || entity->portal.kind != SC_BLOCK_NETHER_PORTAL)
        return 0;
    bool is_invulnerable =
        sc_is_player_in(entity, SC_CREATIVE) || sc_is_player_in(entity, SC_SPECTATOR);
    return entity->level->server
        ->game_rules[is_invulnerable ? SC_RULE_PLAYERS_NETHER_PORTAL_CREATIVE_DELAY
                                     : SC_RULE_PLAYERS_NETHER_PORTAL_DEFAULT_DELAY];
}

// Counts an entity's time in a portal, which wears off while it is outside. Returns whether it is
// in one and has waited long enough.
static bool has_waited(sc_entity *entity, sc_block entered) {
    enum { DECAY_TICKS = 4 };
    sc_entity_portal *portal = &entity->portal;
    if (entered != SC_BLOCK_AIR && portal->kind != entered)
        *portal =
            (sc_entity_portal){.pos = portal->pos, .cooldown = portal->cooldown, .kind = entered};
    bool is_due = false;
    if (entered == SC_BLOCK_AIR)
        portal->ticks = MAX(portal->ticks - DECAY_TICKS, 0);
    else if (sc_can_use_portal(entity))
        is_due = portal->ticks++ >= portal_delay_ticks(entity);
    if (portal->ticks == 0)
        portal->kind = SC_BLOCK_AIR;
    return is_due;
}

bool sc_use_portal(sc_entity *entity) {
    sc_block entered = entity->portal.entered;
    entity->portal.entered = SC_BLOCK_AIR;
    if (entity->portal.cooldown > 0)
        entity->portal.cooldown--;
    if ((!entered && !entity->portal.kind) || !has_waited(entity, entered))
        return false;
    entity->portal.cooldown = sc_portal_cooldown_of(entity);
    if (entered == SC_BLOCK_END_GATEWAY) {
        use_gateway(entity);
        return false;
    }
    destination target =
        entered == SC_BLOCK_END_PORTAL ? through_end_portal(entity) : through_nether_portal(entity);
    if (!target.level)
        return false;
    turn_to(entity, target.yaw);
    sc_entity_transfer(entity, target.level, target.pos);
    sc_add_ticket(target.level, sc_ticket_at(SC_TICKET_PORTAL, sc_chunk_of(target.anchor)));
    return true;
}
