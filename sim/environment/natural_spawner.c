// In each tick the mobs are first counted by category. A category may spawn if it is under its
// global mob cap, which grows with the number of chunks around players. Each chunk near a player
// then tries each such category once, if some player near that chunk is also under its local mob
// cap. A try picks a random block, and sends up to three packs on random walks from it.
//
// Every draw is behaviour, and some of the checks draw, so keep their order.
#include "sim/environment/natural_spawner.h"

#include "sim/entity/mobs/despawning.h"
#include "sim/environment/lightning.h"
#include "sim/level/chunk_order.h"
#include "sim/level/chunks.h"
#include "sim/level/entities.h"
#include "sim/level/entity_states.h"
#include "sim/level/mob_spawning.h"
#include "sim/level/players.h"
#include "sim/level/reads.h"
#include "sim/level/sky.h"
#include "sim/level/world_border.h"

enum {
    COUNTED_RADIUS = 8, // the chunks this near a player count toward the global caps
    COUNTED_SIDE = 2 * COUNTED_RADIUS + 1,
    COUNTED_CHUNKS = COUNTED_SIDE * COUNTED_SIDE, // a category's cap is for this many
    CREATURE_TICKS = 400,                         // animals spawn only this often
    PACKS = 3,
    MIN_SPAWN_DISTANCE = 24, // no mob spawns this near a player or the world's spawn
};

static void count_mob(sc_spawn_state *self, const sc_entity *mob) {
    sc_level *level = self->level;
    sc_mob_category category = sc_mob_spawn_info_of(mob->type).category;
    if (category == SC_MISC_CATEGORY)
        return;
    self->counts[category]++;
    sc_pos pos = sc_pos_at(mob->pos);
    for (size_t i = 0; i < level->entities->players.count; i++)
        if (sc_player_is_near_chunk(level->entities->players.items[i], sc_chunk_of(pos)))
            self->counts_near[i][category]++;
    const sc_spawn_cost *cost = sc_spawn_cost_of(
        level->host.noise_spawn_settings(level->host.context, level, pos), mob->type);
    if (cost && cost->charge != 0)
        SC_PUSH_IN(&self->arena, self->charges, (sc_point_charge){pos, cost->charge});
}

static bool is_under_a_local_cap(const sc_spawn_state *self, sc_mob_category category,
                                 sc_chunk_pos chunk) {
    for (size_t i = 0; i < self->level->entities->players.count; i++)
        if (self->counts_near[i][category] < sc_mob_categories[category].cap &&
            sc_player_is_near_chunk(self->level->entities->players.items[i], chunk))
            return true;
    return false;
}

// Spawn costs keep mobs apart in some biomes (the game's PotentialCalculator). Each mob with a cost
// is like an electric charge, and a new one may spawn only where the others' potential, times its
// own charge, is within its budget.
static bool is_within_budget(const sc_spawn_state *self, sc_entity_type type, sc_pos pos) {
    sc_level *level = self->level;
    const sc_spawn_cost *cost =
        sc_spawn_cost_of(level->host.noise_spawn_settings(level->host.context, level, pos), type);
    if (!cost || cost->charge == 0)
        return true;
    double potential = 0;
    for (size_t i = 0; i < self->charges.count; i++) {
        sc_point_charge other = self->charges.items[i];
        double distance =
            sqrt(sc_vec_length_squared(sc_corner_of(sc_pos_subtract(other.pos, pos))));
        potential += distance > 0 ? other.charge / distance : INFINITY;
    }
    return potential * cost->charge <= cost->budget;
}

static const sc_spawn_list *list_at(sc_level *level, sc_mob_category category, sc_pos pos) {
    const sc_spawn_list *of_a_structure =
        level->host.structure_mobs(level->host.context, level, pos, category);
    return of_a_structure ? of_a_structure
                          : &sc_climate_at(level, pos).spawn_settings->lists[category];
}

// Picks the mob of a pack, or returns NULL for none. Some biomes turn away 98% of the tries for
// fish.
static const sc_spawn_entry *pick_mob(sc_level *level, sc_mob_category category, sc_pos pos) {
    if (category == SC_WATER_AMBIENT_MOBS &&
        sc_climate_at(level, pos).spawn_settings->traits & SC_HAS_FEWER_FISH &&
        sc_random_float(&level->random) < 0.98F)
        return NULL;
    return sc_pick_spawn(list_at(level, category, pos), &level->random);
}

// A pack may walk into a biome whose list lacks its mob, so each position is checked with this.
static bool has_entry(const sc_spawn_list *list, const sc_spawn_entry *entry) {
    for (size_t i = 0; i < list->count; i++)
        if (list->entries[i].type == entry->type &&
            list->entries[i].min_count == entry->min_count &&
            list->entries[i].max_count == entry->max_count)
            return true;
    return false;
}

// Returns whether the block is in a chunk that ticks entities, and clear of players and the world's
// spawn.
static bool is_far_enough(sc_level *level, sc_pos pos) {
    const sc_live_chunk *live = sc_loaded_chunk(level, sc_chunk_of(pos));
    sc_vec at = sc_bottom_centre_of(pos);
    return live && live->ticks_entities &&
           sc_player_distance_squared(level, at) > MIN_SPAWN_DISTANCE * MIN_SPAWN_DISTANCE &&
           (strcmp(level->dimension, level->server->spawn_dimension) != 0 ||
            sc_vec_length_squared(sc_vec_subtract(sc_centre_of(sc_world_spawn(level->server)),
                                                  at)) >= MIN_SPAWN_DISTANCE * MIN_SPAWN_DISTANCE);
}

// The mob is made, and its yaw is drawn, before its own checks, which may still turn it down.
static bool try_spawn(sc_spawn_state *self, sc_mob_category category, const sc_spawn_entry *entry,
                      sc_pos pos, sc_spawn_group *group) {
    sc_level *level = self->level;
    sc_entity_type type = entry->type;
    sc_mob_spawn_info species = sc_mob_spawn_info_of(type);
    if (species.category == SC_MISC_CATEGORY)
        return false;
    sc_vec at = sc_bottom_centre_of(pos);
    double reach = sc_mob_categories[species.category].despawn_distance;
    bool is_far = sc_player_distance_squared(level, at) > reach * reach;
    if ((is_far && !species.spawns_far_away) || !sc_is_within_border(level, pos) ||
        !sc_is_spawn_position_ok(&self->placement, type, pos) ||
        !has_entry(list_at(level, category, pos), entry) ||
        !sc_passes_spawn_rule(&self->placement, type, pos) ||
        !sc_has_room_to_spawn(level, type, at) || !is_within_budget(self, type, pos))
        return false;
    int32_t id = level->server->next_entity_id;
    sc_entity *mob = sc_entity_spawn(level, type, at);
    mob->yaw = mob->old_yaw = sc_random_float(&level->random) * 360;
    if ((is_far && sc_despawns_far_away(mob)) || !sc_accepts_light(&self->placement, type, pos) ||
        !sc_is_unobstructed(level, mob)) {
        sc_entity_discard(level, mob);
        return false;
    }
    sc_emit_trace_event(level, SC_DID_SPAWN, pos, (int32_t)type, id);
    level->rules.finalize_spawn(level, mob, SC_SPAWN_REASON_NATURAL, group);
    count_mob(self, mob);
    return true;
}

// Returns one step of a pack's walk along an axis, from -5 to 5.
static int32_t walk_step(sc_level *level) {
    int32_t forward = sc_random_below(&level->random, 6);
    return forward - sc_random_below(&level->random, 6);
}

// Each pack sets out from the same block, and stays at its y. A pack's size is at first 1 to 4
// steps, and is drawn again once its mob has been picked. All packs stop when together they reach
// the mob's largest cluster.
static void spawn_packs(sc_spawn_state *self, sc_mob_category category, sc_pos start) {
    sc_level *level = self->level;
    int32_t cluster = 0;
    for (int pack = 0; pack < PACKS; pack++) {
        const sc_spawn_entry *entry = NULL;
        sc_spawn_group group = {0};
        sc_pos pos = start;
        int32_t size = (int32_t)ceilf(sc_random_float(&level->random) * 4);
        for (int32_t i = 0; i < size && !group.is_full; i++) {
            pos.x += walk_step(level);
            pos.z += walk_step(level);
            if (!is_far_enough(level, pos))
                continue;
            if (!entry) {
                entry = pick_mob(level, category, pos);
                size = entry ? sc_draw_group_size(entry, &level->random) : 0;
            }
            if (entry && try_spawn(self, category, entry, pos, &group) &&
                ++cluster >= sc_mob_spawn_info_of(entry->type).max_cluster_size)
                return;
        }
    }
}

static void spawn_in_chunk(sc_spawn_state *self, sc_mob_category category, sc_chunk_pos chunk) {
    sc_level *level = self->level;
    int32_t bottom = level->view.dimension.min_y;
    sc_pos pos = {chunk.x * 16 + sc_random_below(&level->random, 16), 0, 0};
    pos.z = chunk.z * 16 + sc_random_below(&level->random, 16);
    pos.y = sc_random_inclusive(&level->random, bottom, sc_height_at(level, SC_WORLD_SURFACE, pos));
    if (pos.y > bottom && !sc_state_has(sc_get_block(level, pos), SC_IS_CONDUCTOR))
        spawn_packs(self, category, pos);
}

static void spread_around_players(const sc_level *level, sc_chunk_order *order) {
    for (size_t i = 0; i < level->entities->players.count; i++) {
        const sc_entity *player = level->entities->players.items[i];
        sc_spread_level(order, sc_chunk_of(sc_pos_at(player->pos)), 0, COUNTED_RADIUS);
    }
}

// Lists the chunks in which mobs may spawn, in a random order. Returns the number of distinct
// chunks around players.
static int32_t list_chunks(sc_level *level, sc_live_chunks *near) {
    g_auto(sc_chunk_order) order = {0};
    spread_around_players(level, &order);
    SC_EACH_ORDERED_CHUNK (slot, order) {
        sc_live_chunk *live = sc_loaded_chunk(level, slot->pos);
        if (live && live->levels.loading <= SC_BLOCK_TICKING_LEVEL &&
            sc_is_near_a_player(level, slot->pos))
            SC_PUSH(*near, live);
    }
    // The game's shuffle, which works from the end of the list.
    for (size_t left = near->count; left > 1; left--) {
        sc_live_chunk **other = &near->items[sc_random_below(&level->random, (int32_t)left)],
                      *last = near->items[left - 1];
        near->items[left - 1] = *other;
        *other = last;
    }
    return (int32_t)order.count;
}

static void count_mobs(sc_spawn_state *self, sc_level *level, int32_t counted_chunks) {
    *self = (sc_spawn_state){.level = level,
                             .placement = sc_level_spawn_placement(level, SC_SPAWN_REASON_NATURAL),
                             .counted_chunks = counted_chunks};
    self->counts_near =
        sc_arena_alloc(&self->arena, level->entities->players.count * sizeof *self->counts_near);
    for (size_t i = 0; i < level->entities->all.count; i++) {
        const sc_entity *entity = level->entities->all.items[i];
        if (sc_is_mob(entity) && entity->live_chunk &&
            entity->live_chunk->levels.loading <= SC_LOADED_LEVEL && !sc_is_persistent_mob(entity))
            count_mob(self, entity);
    }
}

void sc_start_spawn_state(sc_spawn_state *self, sc_level *level) {
    g_auto(sc_chunk_order) order = {0};
    spread_around_players(level, &order);
    count_mobs(self, level, (int32_t)order.count);
}

int32_t sc_scaled_cap(const sc_spawn_state *self, int32_t cap) {
    return cap * self->counted_chunks / COUNTED_CHUNKS;
}

bool sc_are_animals_due(const sc_level *level) {
    return level->game_time % CREATURE_TICKS == 0;
}

unsigned sc_open_categories(const sc_spawn_state *self, bool admits_monsters, bool admits_animals) {
    unsigned open = 0;
    for (int i = 0; i < SC_MOB_CATEGORIES; i++)
        if ((i != SC_MONSTERS || admits_monsters) && (i != SC_CREATURES || admits_animals) &&
            self->counts[i] < sc_scaled_cap(self, sc_mob_categories[i].cap))
            open |= 1U << i;
    return open;
}

void sc_spawn_for_chunk(sc_spawn_state *self, sc_chunk_pos chunk, unsigned categories) {
    SC_EACH_BIT (category, categories) {
        if (is_under_a_local_cap(self, (sc_mob_category)category, chunk))
            spawn_in_chunk(self, (sc_mob_category)category, chunk);
    }
}

void sc_tick_chunks_near_players(sc_level *level) {
    if (level->entities->players.count == 0)
        return;
    const sc_server *server = level->server;
    SC_AUTO sc_live_chunks near = {0};
    int32_t counted_chunks = list_chunks(level, &near);
    g_auto(sc_spawn_state) self = {0};
    unsigned open = 0;
    if (server->game_rules[SC_RULE_SPAWN_MOBS]) {
        count_mobs(&self, level, counted_chunks);
        open = sc_open_categories(&self, sc_spawns_monsters(server), sc_are_animals_due(level));
    }
    for (size_t i = 0; i < near.count; i++) {
        const sc_live_chunk *live = near.items[i];
        live->chunk->inhabited_ticks = sc_wrap_add64(live->chunk->inhabited_ticks, 1);
        if (live->levels.simulation <= SC_ENTITY_TICKING_LEVEL)
            sc_tick_thunder(level, live->pos);
        sc_spawn_for_chunk(&self, live->pos, live->ticks_entities ? open : 0);
    }
}
