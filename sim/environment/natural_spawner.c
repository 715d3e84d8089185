#include "sim/environment/natural_spawner.h"

#include "sim/environment/lightning.h"
#include "sim/level/mob_spawning.h"
#include "sim/level/players.h"
#include "sim/level/sky.h"

enum { COUNTED_RADIUS = 8, COUNTED_CHUNKS = 17 * 17, CREATURE_TICKS = 400, PACKS = 3 };
enum { TOO_NEAR = 24, KEPT_NEAR = 32, PATIENCE_TICKS = 600, DESPAWN_ODDS = 800 };

typedef struct {
    sc_pos pos;
    double charge;
} charge;

// The mobs that count toward the caps in this tick.
typedef struct {
    sc_level *level;
    sc_spawn_placement placement;
    int32_t counts[SC_MOB_CATEGORIES];
    int32_t (*counts_near)[SC_MOB_CATEGORIES]; // each player
    SC_LIST(charge) charges;
} census;

static bool is_kept(const sc_entity *mob) {
    // A pack may list an entity of any kind among a biome's mobs.
    bool is_persistent = mob->kind == SC_KIND_LIVING && sc_as_living(mob)->is_persistent;
    return is_persistent || sc_vehicle_of(mob) || sc_nbt_integer(mob->rest, "FromBucket", 0);
}

static void count_mob(census *self, const sc_entity *mob) {
    sc_level *level = self->level;
    sc_mob_category category = sc_species_of(mob->type).category;
    if (category == SC_UNCOUNTED || is_kept(mob))
        return;
    self->counts[category]++;
    sc_pos pos = sc_pos_at(mob->pos);
    for (size_t i = 0; i < level->entities->players.count; i++)
        self->counts_near[i][category] +=
            sc_player_is_near_chunk(level->entities->players.items[i], sc_chunk_of(pos));
    const sc_spawn_cost *cost = sc_spawn_cost_of(
        level->host.noise_spawn_settings(level->host.context, level, pos), mob->type);
    if (cost && cost->charge != 0)
        SC_PUSH(self->charges, (charge){pos, cost->charge});
}

static bool is_under_a_local_cap(const census *self, sc_mob_category category, sc_chunk_pos chunk) {
    for (size_t i = 0; i < self->level->entities->players.count; i++)
        if (self->counts_near[i][category] < sc_mob_categories[category].cap &&
            sc_player_is_near_chunk(self->level->entities->players.items[i], chunk))
            return true;
    return false;
}

static bool is_within_budget(const census *self, sc_entity_type type, sc_pos pos) {
    sc_level *level = self->level;
    const sc_spawn_cost *cost =
        sc_spawn_cost_of(level->host.noise_spawn_settings(level->host.context, level, pos), type);
    if (!cost || cost->charge == 0)
        return true;
    double potential = 0;
    for (size_t i = 0; i < self->charges.count; i++) {
        charge other = self->charges.items[i];
        double distance = sqrt(sc_vec_square(sc_corner_of(sc_pos_subtract(other.pos, pos))));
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

static const sc_spawn_entry *pick(sc_level *level, sc_mob_category category, sc_pos pos) {
    if (category == SC_FISH &&
        sc_climate_at(level, pos).spawn_settings->traits & SC_HAS_FEWER_FISH &&
        sc_random_float(&level->random) < 0.98F)
        return NULL;
    return sc_pick_spawn(list_at(level, category, pos), &level->random);
}

// A pack may stray into a biome that does not have its kind.
static bool has_entry(const sc_spawn_list *list, const sc_spawn_entry *entry) {
    for (size_t i = 0; i < list->count; i++)
        if (list->entries[i].type == entry->type && list->entries[i].fewest == entry->fewest &&
            list->entries[i].most == entry->most)
            return true;
    return false;
}

static bool is_far_enough(sc_level *level, sc_pos pos) {
    const sc_live_chunk *live = sc_loaded_chunk(level, sc_chunk_of(pos));
    sc_vec at = sc_floor_of(pos);
    return live && live->ticks_entities &&
           sc_player_distance_squared(level, at) > TOO_NEAR * TOO_NEAR &&
           (level->role != SC_OVERWORLD ||
            sc_vec_square(sc_vec_subtract(sc_middle_of(level->server->spawn), at)) >=
                TOO_NEAR * TOO_NEAR);
}

static bool try_spawn(census *self, sc_mob_category category, const sc_spawn_entry *entry,
                      sc_pos pos) {
    sc_level *level = self->level;
    sc_entity_type type = entry->type;
    sc_species species = sc_species_of(type);
    sc_vec at = sc_floor_of(pos);
    double reach = sc_mob_categories[species.category].despawn_distance;
    if ((!species.spawns_far_away && sc_player_distance_squared(level, at) > reach * reach) ||
        !sc_is_its_medium(&self->placement, type, pos) ||
        !has_entry(list_at(level, category, pos), entry) ||
        !sc_passes_spawn_rule(&self->placement, type, pos) ||
        !sc_has_room_for_a_mob(level, sc_spawn_box(type, at)) ||
        !is_within_budget(self, type, pos) || !sc_would_settle(&self->placement, type, at))
        return false;
    sc_notify(level, SC_DID_SPAWN, pos, (int32_t)type, level->server->next_entity_id);
    count_mob(self, sc_spawn_mob(level, type, at));
    return true;
}

static int32_t stride(sc_level *level) {
    int32_t forward = sc_random_below(&level->random, 6);
    return forward - sc_random_below(&level->random, 6);
}

// Each pack sets out from the same block, and walks level with it.
static void spawn_packs(census *self, sc_mob_category category, sc_pos start) {
    sc_level *level = self->level;
    int32_t cluster = 0;
    for (int pack = 0; pack < PACKS; pack++) {
        const sc_spawn_entry *entry = NULL;
        sc_pos pos = start;
        int32_t size = (int32_t)ceilf(sc_random_float(&level->random) * 4);
        for (int32_t i = 0; i < size; i++) {
            pos.x += stride(level);
            pos.z += stride(level);
            if (!is_far_enough(level, pos))
                continue;
            if (!entry) {
                entry = pick(level, category, pos);
                size = entry ? sc_random_inclusive(&level->random, entry->fewest, entry->most) : 0;
            }
            if (entry && try_spawn(self, category, entry, pos) &&
                ++cluster >= sc_species_of(entry->type).largest_cluster)
                return;
        }
    }
}

static void spawn_in_chunk(census *self, sc_mob_category category, sc_chunk_pos chunk) {
    sc_level *level = self->level;
    int32_t bottom = level->view.dimension.min_y;
    sc_pos pos = {chunk.x * 16 + sc_random_below(&level->random, 16), 0, 0};
    pos.z = chunk.z * 16 + sc_random_below(&level->random, 16);
    pos.y = sc_random_inclusive(&level->random, bottom, sc_height_at(level, SC_WORLD_SURFACE, pos));
    if (pos.y > bottom && !sc_state_has(sc_get_block(level, pos), SC_IS_CONDUCTOR))
        spawn_packs(self, category, pos);
}

static sc_area counted_area(const sc_entity *player) {
    return sc_area_around(sc_chunk_of(sc_pos_at(player->pos)), COUNTED_RADIUS);
}

// Returns how many chunks the caps are scaled by.
static int32_t list_chunks(sc_level *level, sc_live_chunks *near) {
    int32_t counted = 0;
    for (size_t i = 0; i < level->entities->players.count; i++) {
        sc_area area = counted_area(level->entities->players.items[i]);
        for (int32_t cell = 0; cell < COUNTED_CHUNKS; cell++) {
            sc_chunk_pos pos = {area.min.x + cell / 17, area.min.z + cell % 17};
            bool is_new = true;
            for (size_t earlier = 0; earlier < i && is_new; earlier++)
                is_new = !sc_area_holds(counted_area(level->entities->players.items[earlier]), pos);
            counted += is_new;
            sc_live_chunk *live = is_new ? sc_loaded_chunk(level, pos) : NULL;
            if (live && live->levels.loading <= SC_BLOCK_TICKING_LEVEL &&
                sc_is_near_a_player(level, pos))
                SC_PUSH(*near, live);
        }
    }
    return counted;
}

// A bit for each category that is due and under its cap.
static unsigned open_categories(census *self, int32_t counted_chunks) {
    sc_level *level = self->level;
    if (!level->server->game_rules[SC_RULE_SPAWN_MOBS])
        return 0;
    for (size_t i = 0; i < level->entities->all.count; i++) {
        const sc_entity *entity = level->entities->all.items[i];
        if (entity->kind == SC_KIND_LIVING && entity->home &&
            entity->home->levels.loading <= SC_LOADED_LEVEL)
            count_mob(self, entity);
    }
    unsigned open = 0;
    for (int i = 0; i < SC_MOB_CATEGORIES; i++) {
        bool is_due = i == SC_MONSTERS
                          ? sc_spawns_monsters(level->server)
                          : i != SC_CREATURES || level->game_time % CREATURE_TICKS == 0;
        if (is_due && self->counts[i] < sc_mob_categories[i].cap * counted_chunks / COUNTED_CHUNKS)
            open |= 1U << i;
    }
    return open;
}

void sc_tick_chunks_near_players(sc_level *level) {
    if (level->entities->players.count == 0)
        return;
    census self = {.level = level,
                   .placement = sc_level_spawn_placement(level, SC_NATURALLY),
                   .counts_near =
                       g_malloc0_n(level->entities->players.count, sizeof *self.counts_near)};
    sc_live_chunks near = {0};
    unsigned open = open_categories(&self, list_chunks(level, &near));
    for (size_t left = near.count; left > 1; left--) {
        sc_live_chunk **other = &near.items[sc_random_below(&level->random, (int32_t)left)],
                      *last = near.items[left - 1];
        near.items[left - 1] = *other;
        *other = last;
    }
    for (size_t i = 0; i < near.count; i++) {
        const sc_live_chunk *live = near.items[i];
        if (live->levels.simulation <= SC_ENTITY_TICKING_LEVEL)
            sc_tick_thunder(level, live->pos);
        SC_EACH_BIT (category, live->ticks_entities ? open : 0) {
            if (is_under_a_local_cap(&self, (sc_mob_category)category, live->pos))
                spawn_in_chunk(&self, (sc_mob_category)category, live->pos);
        }
    }
    g_free(near.items);
    g_free(self.counts_near);
    g_free(self.charges.items);
}

void sc_check_despawn(sc_level *level, sc_entity *mob) {
    bool is_peaceful = level->server->difficulty == SC_PEACEFUL;
    if (mob->is_removed || (!is_peaceful && level->entities->players.count == 0))
        return;
    sc_species species = sc_species_of(mob->type);
    if (is_peaceful && !species.stays_in_peace) {
        sc_entity_discard(level, mob);
        return;
    }
    double distance = sc_player_distance_squared(level, mob->pos);
    if (species.is_tame_to_distance || is_kept(mob) || distance < KEPT_NEAR * KEPT_NEAR ||
        level->entities->players.count == 0) {
        sc_as_living(mob)->idle_ticks = 0;
        return;
    }
    double reach = sc_mob_categories[species.category].despawn_distance;
    if (distance > reach * reach || (sc_as_living(mob)->idle_ticks > PATIENCE_TICKS &&
                                     sc_random_below(&level->entity_random, DESPAWN_ODDS) == 0))
        sc_entity_discard(level, mob);
    // The game counts these in a mob's AI, so one that has none, or does not tick, never tires.
    else if (!sc_as_living(mob)->has_no_ai && mob->home->ticks_entities)
        sc_as_living(mob)->idle_ticks = MIN(sc_as_living(mob)->idle_ticks, PATIENCE_TICKS) + 1;
}
