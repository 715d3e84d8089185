#include "sim/environment/dimension_change.h"

#include "sim/environment/portal_forcer.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/players.h"
#include "sim/level/sky.h"
#include "sim/level/tickets.h"
#include "sim/level/writes.h"

enum { NETHER_REACH = 16, OVERWORLD_REACH = 128, BORDER = 29999984, FACING_WEST = 90 };
enum { DRAGON_SCAN_TICKS = 20, DRAGON_SIGHT = 192, DRAGON_HEIGHT = 128 };

typedef struct {
    sc_level *level;
    sc_vec pos;
    float yaw;
    sc_pos anchor; // where its ticket goes
} arrival;

static sc_level *open_level(sc_level *from, const char *dimension) {
    return from->server->open_level(from->server->context, dimension, &from->error);
}

// How far it is across and up the room that the portal leaves it, from 0 to 1; and how far out.
static sc_vec place_in(sc_portal portal, const sc_entity *entity) {
    sc_vec from = sc_vec_subtract(entity->pos, sc_corner_of(portal.corner));
    int along = sc_axis_of(portal.right);
    double across = portal.width - (double)entity->width,
           up = portal.height - (double)entity->height;
    return sc_vec_of(
        across > 0 ? sc_clamp((from.at[along] - entity->width / 2.0) / across, 0, 1) : 0.5,
        up > 0 ? sc_clamp(from.y / up, 0, 1) : 0,
        entity->kind == SC_KIND_LIVING || entity->player ? 0 : from.at[SC_Z - along] - 0.5);
}

static sc_vec point_in(sc_portal portal, sc_vec place, const sc_entity *entity) {
    sc_vec offset = sc_vec_of(0, (portal.height - (double)entity->height) * place.y, 0);
    int along = sc_axis_of(portal.right);
    offset.at[along] = entity->width / 2.0 + (portal.width - (double)entity->width) * place.x;
    offset.at[SC_Z - along] = 0.5 + place.z;
    return sc_vec_add(sc_corner_of(portal.corner), offset);
}

static bool is_blocked(const sc_obstacles *obstacles, sc_box box) {
    for (size_t i = 0; i < obstacles->count; i++)
        if (sc_boxes_meet(obstacles->items[i].box, sc_box_inflate(box, -SC_EPSILON)))
            return true;
    return false;
}

// The least shift that frees it, of up to half its width sideways and a block up. Along each axis
// it either stays or comes to rest against something.
static sc_vec nudged_clear(sc_level *level, const sc_entity *entity, sc_vec pos) {
    enum { MOST_SHIFTS = 8 };
    sc_box box = sc_box_move(entity->box, sc_vec_subtract(pos, entity->pos));
    double half = entity->width / 2.0, shifts[3][MOST_SHIFTS] = {0};
    int counts[] = {1, 1, 1};
    level->obstacles.count = 0;
    level->rules.block_obstacles(level, entity, sc_box_grow(box, half, 1, half), SC_DIRECTIONS);
    for (size_t i = 0; i < level->obstacles.count * 6; i++) {
        const sc_box *other = &level->obstacles.items[i / 6].box;
        size_t axis = i % 3;
        double shift = i % 2 ? other->max[axis] - box.min[axis] : other->min[axis] - box.max[axis];
        bool is_new = axis == SC_Y ? shift > 0 && shift <= 1 : fabs(shift) <= half;
        for (int j = 0; j < counts[axis]; j++)
            is_new &= shifts[axis][j] != shift;
        if (is_new && counts[axis] < MOST_SHIFTS)
            shifts[axis][counts[axis]++] = shift;
    }
    sc_vec best = {0};
    double least = INFINITY;
    for (int i = 0; i < counts[0] * counts[1] * counts[2]; i++) {
        sc_vec by = sc_vec_of(shifts[0][i % counts[0]], shifts[1][i / counts[0] % counts[1]],
                              shifts[2][i / counts[0] / counts[1]]);
        if (sc_vec_square(by) < least && !is_blocked(&level->obstacles, sc_box_move(box, by))) {
            best = by;
            least = sc_vec_square(by);
        }
    }
    return sc_vec_add(pos, best);
}

static arrival through_nether_portal(const sc_entity *entity) {
    sc_level *from = entity->level;
    bool is_outward = from->role != SC_NETHER;
    if (is_outward && !from->server->game_rules[SC_RULE_ALLOW_ENTERING_NETHER_USING_PORTALS])
        return (arrival){0};
    sc_level *to = open_level(from, is_outward ? "minecraft:the_nether" : "minecraft:overworld");
    if (!to)
        return (arrival){0};
    double scale = from->view.dimension.scale / to->view.dimension.scale;
    sc_pos near = sc_pos_at(sc_vec_of(sc_clamp(entity->pos.x * scale, -BORDER, BORDER - 1),
                                      entity->pos.y,
                                      sc_clamp(entity->pos.z * scale, -BORDER, BORDER - 1))),
           found;
    bool is_still_there =
        sc_state_is(sc_get_block(from, entity->portal.pos), SC_BLOCK_NETHER_PORTAL);
    sc_portal entrance = is_still_there ? sc_portal_around(from, entity->portal.pos)
                                        : (sc_portal){.right = SC_EAST},
              exit;
    bool exists = sc_find_portal(to, near, is_outward ? NETHER_REACH : OVERWORLD_REACH, &found);
    if (exists)
        exit = sc_portal_around(to, found);
    else if (!sc_make_portal(to, near, entrance.right, &exit))
        return (arrival){0};
    sc_vec place = is_still_there ? place_in(entrance, entity) : sc_vec_of(0.5, 0, 0),
           pos = nudged_clear(to, entity, point_in(exit, place, entity));
    return (arrival){to, pos, entity->yaw + (entrance.right == exit.right ? 0.0F : 90.0F),
                     exists ? found : sc_pos_at(pos)};
}

// Whatever is in the way of the platform is broken, each time.
static void lay_platform(sc_level *level, sc_pos floor) {
    for (int i = 0; i < 5 * 5 * 4; i++) {
        sc_pos pos = {floor.x + i / 4 % 5 - 2, floor.y + i % 4, floor.z + i / 20 - 2};
        sc_block wanted = i % 4 ? SC_BLOCK_AIR : SC_BLOCK_OBSIDIAN;
        if (sc_state_is(sc_get_block(level, pos), wanted))
            continue;
        sc_destroy_block(level, pos, true);
        sc_set_block(level, pos, sc_default_state(wanted), SC_TELL_NEIGHBOURS);
    }
}

static arrival through_end_portal(const sc_entity *entity) {
    sc_level *from = entity->level,
             *to = open_level(from,
                              from->role == SC_END ? "minecraft:overworld" : "minecraft:the_end");
    if (!to)
        return (arrival){0};
    if (from->role == SC_END) {
        sc_pos home = from->server->spawn;
        home.y = sc_height_at(to, SC_MOTION_BLOCKING_NO_LEAVES, home);
        return (arrival){to, sc_floor_of(home), entity->yaw, home};
    }
    const sc_pos landing = {100, 50, 0};
    lay_platform(to, sc_step_by(landing, SC_DOWN, 2));
    return (arrival){to, sc_floor_of(entity->player ? sc_below(landing) : landing), FACING_WEST,
                     landing};
}

// Its motion turns as it does.
static void turn_to(sc_entity *entity, float yaw) {
    float angle = (float)((entity->yaw - yaw) * (G_PI / 180)), sine = sc_sin(angle),
          cosine = sc_cos(angle);
    sc_vec old = entity->velocity;
    sc_set_velocity(entity,
                    sc_vec_of(old.x * cosine + old.z * sine, old.y, old.z * cosine - old.x * sine));
    entity->yaw = yaw;
}

// A player must stand in a Nether portal for a while, and its wait wears off outside.
static bool has_waited(sc_player *player, sc_block entered, const int32_t *rules) {
    enum { DECAY_TICKS = 4 };
    if (entered != SC_BLOCK_NETHER_PORTAL) {
        player->portal_ticks = MAX(player->portal_ticks - DECAY_TICKS, 0);
        return true;
    }
    bool is_due = player->portal_ticks >=
                  rules[player->hand.is_survival ? SC_RULE_PLAYERS_NETHER_PORTAL_DEFAULT_DELAY
                                                 : SC_RULE_PLAYERS_NETHER_PORTAL_CREATIVE_DELAY];
    player->portal_ticks = is_due ? 0 : player->portal_ticks + 1;
    return is_due;
}

bool sc_use_portal(sc_entity *entity) {
    sc_block entered = entity->portal.entered;
    entity->portal.entered = SC_BLOCK_AIR;
    entity->portal.cooldown -= entity->portal.cooldown > 0;
    if ((entity->player &&
         !has_waited(entity->player, entered, entity->level->server->game_rules)) ||
        entered == SC_BLOCK_AIR || entity->is_removed)
        return false;
    entity->portal.cooldown = sc_portal_cooldown_of(entity);
    arrival end =
        (entered == SC_BLOCK_END_PORTAL ? through_end_portal : through_nether_portal)(entity);
    if (!end.level)
        return false;
    turn_to(entity, end.yaw);
    sc_entity_transfer(entity, end.level, end.pos);
    sc_add_ticket(end.level, sc_ticket_at(SC_TICKET_PORTAL, sc_chunk_of(end.anchor)));
    return true;
}

void sc_watch_the_end(sc_level *level) {
    if (!level->view.dimension.is_the_end || level->game_time % DRAGON_SCAN_TICKS != 0)
        return;
    sc_ticket ticket = sc_ticket_at(SC_TICKET_DRAGON, (sc_chunk_pos){0, 0});
    sc_replace_tickets(level, SC_TICKET_DRAGON, &ticket,
                       sc_player_distance_squared(level, sc_vec_of(0, DRAGON_HEIGHT, 0)) <=
                           DRAGON_SIGHT * DRAGON_SIGHT);
}
