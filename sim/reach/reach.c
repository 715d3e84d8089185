#include "sim/data/living_tables.h"
#include "sim/reach/level_reach.h"
#include "sim/reach/mob_habits.h"

// How far from where it stands a mob could hurt a player, or a mob that has no AI.
enum { FIGHTING_RANGE = 16 };

struct sc_reach {
    sc_level_reach *levels; // in the server's order
    size_t level_count;
    sc_doubt everywhere;
    sc_arena arena;
};

char *sc_describe_doubt(sc_doubt doubt) {
    if (doubt.unsupported)
        return g_strdup_printf("it is within reach of %s, which is not supported",
                               doubt.unsupported);
    return g_strdup_printf("it is within reach of a mob (%s), whose AI is not simulated",
                           doubt.mob);
}

sc_reach *sc_reach_create(sc_server *server, bool follows_redstone) {
    if (server->unsupported.count == 0 && !server->has_mobs)
        return NULL;
    sc_reach *reach = g_new0(sc_reach, 1);
    for (size_t i = server->unsupported.count; i-- > 0;)
        if (!server->unsupported.items[i].is_local)
            reach->everywhere.unsupported = server->unsupported.items[i].what;
    reach->levels = SC_ARENA_NEW(&reach->arena, sc_level_reach, server->levels.count);
    SC_EACH_LEVEL (level, server) {
        sc_level_reach *own = &reach->levels[reach->level_count++];
        own->level = level;
        sc_find_level_reach(own, follows_redstone && !sc_is_doubt(reach->everywhere),
                            &reach->arena);
        reach->everywhere = sc_either_doubt(reach->everywhere, own->everywhere);
    }
    return reach;
}

void sc_reach_free(sc_reach *reach) {
    if (reach)
        sc_arena_free(&reach->arena);
    g_free(reach);
}

sc_doubt sc_doubt_everywhere(const sc_reach *reach) {
    return reach ? reach->everywhere : (sc_doubt){0};
}

// Returns the doubt from the zones that touch the box and, if asked, from the components in it.
static sc_doubt doubt_in(const sc_reach *reach, const sc_level *level, sc_box box,
                         bool with_components) {
    if (sc_is_doubt(reach->everywhere))
        return reach->everywhere;
    for (const sc_level_reach *own = reach->levels; own < reach->levels + reach->level_count;
         own++) {
        for (size_t i = 0; own->level == level && i < own->zones.count; i++)
            if (sc_boxes_intersect(own->zones.items[i].box, box))
                return own->zones.items[i].doubt;
        for (size_t i = 0; own->level == level && with_components && i < own->components.count; i++)
            if (sc_boxes_intersect(sc_box_of_block(own->components.items[i].pos), box))
                return own->components.items[i].doubt;
    }
    return (sc_doubt){0};
}

sc_doubt sc_doubt_about_block(const sc_reach *reach, sc_level *level, sc_pos pos) {
    if (!reach)
        return (sc_doubt){0};
    return sc_either_doubt(doubt_in(reach, level, sc_box_of_block(pos), true),
                           sc_doubt_from_mobs(level, pos));
}

sc_doubt sc_doubt_around(const sc_reach *reach, sc_level *level, sc_box box) {
    return reach ? doubt_in(reach, level, box, true) : (sc_doubt){0};
}

// Returns whether the mob could have hurt, taken or, with `by_place`, pushed the other entity.
static bool could_have_met(const sc_roaming_mob *mob, const sc_entity *other, bool by_place) {
    sc_box box = sc_roaming_box(other->level, mob);
    // The fight's other mobs have their own records marked.
    if (mob->may_fight && other->living && !sc_find_roaming_mob(other) &&
        sc_boxes_intersect(sc_box_inflate(box, FIGHTING_RANGE), other->box))
        return true;
    if (!sc_boxes_intersect(box, other->box))
        return false;
    if (other->kind == SC_KIND_ITEM)
        return sc_collects_items(mob->type) && mob->ticks >= SC_REACTION_TICKS;
    bool can_be_pushed =
        (other->living && !other->player && other->type != SC_ENTITY_ARMOR_STAND) ||
        other->kind == SC_KIND_BOAT || other->kind == SC_KIND_MINECART;
    return by_place && can_be_pushed;
}

sc_doubt sc_doubt_about_entity(const sc_reach *reach, const sc_entity *entity, bool by_place) {
    if (!reach)
        return (sc_doubt){0};
    const sc_level *level = entity->level;
    const sc_roaming_mob *own = sc_find_roaming_mob(entity);
    if (own && (by_place || own->is_life_in_doubt))
        return sc_doubt_of_mob(own);
    for (size_t i = 0; i < level->unsupported->mobs.count; i++) {
        const sc_roaming_mob *mob = level->unsupported->mobs.items[i];
        if (mob != own && could_have_met(mob, entity, by_place))
            return sc_doubt_of_mob(mob);
    }
    return doubt_in(reach, level, sc_box_inflate(entity->box, 1), by_place);
}

static bool holds(sc_box outer, sc_box inner) {
    for (int axis = 0; axis < 3; axis++)
        if (inner.min[axis] < outer.min[axis] || inner.max[axis] > outer.max[axis])
            return false;
    return true;
}

static bool could_upset(sc_level *level, const sc_roaming_mob *mob,
                        const sc_entity_search *search) {
    sc_box box = sc_roaming_box(level, mob);
    if (!sc_boxes_intersect(box, search->outer) || (search->needs_tag && !mob->has_tags))
        return false;
    if (search->type < 0 || search->type == (int)mob->type) {
        bool is_here = level->game_time - mob->last_seen <= 1;
        if (mob->is_life_in_doubt ||
            (is_here && sc_could_have_strayed(level, mob) && !holds(search->inner, box)))
            return true;
    }
    // A death or a fight leaves items, orbs and projectiles, which are not living and have no tags.
    bool finds_leavings =
        !search->needs_tag && (search->type < 0 || !sc_entity_attributes[search->type].present);
    return finds_leavings && (mob->is_life_in_doubt || mob->may_fight);
}

sc_doubt sc_doubt_about_search(const sc_reach *reach, sc_level *level,
                               const sc_entity_search *search) {
    if (!reach)
        return (sc_doubt){0};
    for (size_t i = 0; i < level->unsupported->mobs.count; i++)
        if (could_upset(level, level->unsupported->mobs.items[i], search))
            return sc_doubt_of_mob(level->unsupported->mobs.items[i]);
    return search->needs_tag ? reach->everywhere : doubt_in(reach, level, search->outer, false);
}
