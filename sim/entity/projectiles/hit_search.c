#include "sim/entity/projectiles/hit_search.h"

#include "sim/level/living/living.h"

bool sc_is_pickable(const sc_entity *entity) {
    switch (entity->kind) {
    case SC_KIND_LIVING: return !entity->living->is_marker;
    case SC_KIND_PLAYER: return !sc_is_player_in(entity, SC_SPECTATOR);
    case SC_KIND_FALLING_BLOCK:
    case SC_KIND_TNT:
    case SC_KIND_MINECART:
    case SC_KIND_BOAT:
    case SC_KIND_END_CRYSTAL:
    case SC_KIND_SHULKER_BULLET:
    case SC_KIND_INTERACTION:
    case SC_KIND_ITEM_FRAME:
    case SC_KIND_PAINTING:
    case SC_KIND_LEASH_KNOT:
    case SC_KIND_CUSHION: return true;
    default:
        return sc_is_projectile(entity) && sc_entity_type_is_in(entity, "redirectable_projectile");
    }
}

static bool is_shielded_as_owner(const sc_entity *projectile, const sc_entity *target) {
    if (sc_as_projectile(projectile)->has_left_owner)
        return false;
    const sc_entity *owner = sc_projectile_owner(projectile);
    return owner && sc_share_vehicle(owner, target);
}

static bool can_hit(const sc_entity *projectile, const sc_hit_rules *rules,
                    const sc_entity *target) {
    if (target == projectile)
        return false;
    bool usual = sc_is_alive(target) && target->kind != SC_KIND_INTERACTION &&
                 sc_is_pickable(target) && !is_shielded_as_owner(projectile, target);
    return rules->can_hit ? rules->can_hit(projectile, target, usual) : usual;
}

// Finds where a line enters a box. One that starts inside the box does not enter it.
static bool enters(sc_box box, sc_vec from, sc_vec to, sc_vec *point) {
    sc_vec by = sc_vec_subtract(to, from);
    double part = 1;
    sc_direction face;
    if (!sc_ray_enters(box, from, by, &part, &face))
        return false;
    *point = sc_vec_add(from, sc_vec_scale(by, part));
    return true;
}

sc_hit sc_find_block_hit(sc_level *level, const sc_entity *projectile, sc_vec move) {
    sc_block_hit block = sc_clip(level, (sc_ray){.from = projectile->pos,
                                                 .to = sc_vec_add(projectile->pos, move),
                                                 .entity = projectile});
    return (sc_hit){.block = block, .point = block.point};
}

void sc_find_entity_hit(sc_level *level, const sc_entity *projectile, const sc_hit_rules *rules,
                        sc_hit *hit) {
    sc_vec to = hit->point, point;
    double nearest = INFINITY;
    SC_EACH_ENTITY (other, level, sc_search_box_of(projectile)) {
        sc_box box = sc_box_inflate(other->box, sc_hit_margin_of(projectile));
        if (!enters(box, projectile->pos, to, &point) || !can_hit(projectile, rules, other))
            continue;
        double distance = sc_vec_length_squared(sc_vec_subtract(point, projectile->pos));
        if (distance < nearest) {
            nearest = distance;
            *hit = (sc_hit){.entity = other, .point = point};
        }
    }
}

sc_hit sc_find_hit(sc_level *level, const sc_entity *projectile, const sc_hit_rules *rules) {
    sc_hit hit = sc_find_block_hit(level, projectile, projectile->velocity);
    sc_find_entity_hit(level, projectile, rules, &hit);
    return hit;
}

// An arrow that only passes through the margin around an entity hits it too, unless a block lies
// between the margin and the entity.
static bool grazes(sc_level *level, const sc_entity *projectile, const sc_entity *target, sc_vec to,
                   sc_vec *point) {
    float margin = sc_hit_margin_of(projectile);
    if (margin <= 0 || !enters(sc_box_inflate(target->box, margin), projectile->pos, to, point))
        return false;
    sc_ray inward = {.from = *point, .to = sc_box_centre(target->box), .entity = projectile};
    sc_vec surface;
    return enters(target->box, *point, sc_clip(level, inward).point, &surface);
}

static int by_distance(const void *a, const void *b, void *context) {
    const sc_vec *from = context;
    double first = sc_vec_length_squared(sc_vec_subtract(((const sc_hit *)a)->entity->pos, *from)),
           second = sc_vec_length_squared(sc_vec_subtract(((const sc_hit *)b)->entity->pos, *from));
    return SC_COMPARE(first, second);
}

void sc_list_entity_hits(sc_level *level, const sc_entity *projectile, const sc_hit_rules *rules,
                         sc_vec to, sc_hits *hits) {
    sc_vec from = projectile->pos, point;
    SC_EACH_ENTITY (other, level, sc_search_box_of(projectile)) {
        if (can_hit(projectile, rules, other) &&
            (enters(other->box, from, to, &point) || grazes(level, projectile, other, to, &point)))
            SC_PUSH(*hits, (sc_hit){.entity = other, .point = point});
    }
    sc_sort(hits->items, hits->count, sizeof(sc_hit), by_distance, &from);
}
