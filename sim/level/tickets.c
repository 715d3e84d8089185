// The game spreads ticket levels from chunk to chunk. A chunk's level is simply the least, over all
// tickets, of a ticket's level plus its distance, so here it is worked out directly: when a ticket
// comes or goes, the area that it could load is computed again from all the tickets.
#include "sim/level/tickets.h"

#include "sim/level/chunks.h"
#include "sim/level/post_processing.h"
#include "sim/level/unsupported.h"

// What a type of ticket does: it counts toward a chunk's level for loading, or toward its level for
// simulation, or keeps the dimension from going idle.
enum { LOADS = 1, SIMULATES = 2, KEEPS_AWAKE = 4, ALL = 7 };

const char *const sc_ticket_names[SC_TICKET_TYPES] = {
    "player_spawn",      "spawn_search",   "dragon",      "player_loading",
    "player_simulation", "forced",         "portal",      "ender_pearl",
    "unknown",           "player_diamond", "ticking_box", "ticking_circle"};

// The ticket level, the timeout (0 for none) and the flags of each type. A player's tickets cover
// its whole view or simulation distance, so each has the level of its outermost chunks.
static const struct {
    int32_t level, timeout_ticks;
    unsigned flags;
} types[SC_TICKET_TYPES] = {
    [SC_TICKET_PLAYER_SPAWN] = {30, 20, LOADS},
    [SC_TICKET_SPAWN_SEARCH] = {33, 1, LOADS},
    [SC_TICKET_DRAGON] = {24, 0, LOADS | SIMULATES},
    [SC_TICKET_PLAYER_LOADING] = {31, 0, LOADS},
    [SC_TICKET_PLAYER_SIMULATION] = {31, 0, SIMULATES | KEEPS_AWAKE},
    [SC_TICKET_FORCED] = {31, 0, ALL},
    [SC_TICKET_PORTAL] = {30, 300, ALL},
    [SC_TICKET_ENDER_PEARL] = {31, 40, ALL},
    [SC_TICKET_UNKNOWN] = {33, 1, LOADS},
    [SC_TICKET_PLAYER_DIAMOND] = {31, 0, ALL},
    [SC_TICKET_TICKING_BOX] = {31, 0, ALL},
    [SC_TICKET_TICKING_CIRCLE] = {31, 0, ALL},
};

void sc_tickets_create(sc_level *level) {
    level->tickets = SC_ARENA_NEW(&level->arena, sc_tickets, 1);
    SC_OWN(&level->arena, level->tickets->forced);
    SC_OWN(&level->arena, level->tickets->others);
}

sc_ticket sc_ticket_at(sc_ticket_type type, sc_chunk_pos pos) {
    return (sc_ticket){type, {pos, pos}, types[type].timeout_ticks, ""};
}

int32_t sc_level_of_ticket(const sc_ticket *ticket) {
    return types[ticket->type].level;
}

// Returns the distance from an area to a chunk, with a diagonal step counting as one.
static int32_t distance_from(sc_area area, sc_chunk_pos pos) {
    int32_t dx = MAX(area.min.x - pos.x, pos.x - area.max.x),
            dz = MAX(area.min.z - pos.z, pos.z - area.max.z);
    return MAX(MAX(dx, dz), 0);
}

// Returns whether a chunk of a Bedrock ticket's area is in a corner that its shape leaves out.
static bool is_outside_shape(const sc_ticket *ticket, sc_chunk_pos pos) {
    int32_t radius = (ticket->area.max.x - ticket->area.min.x) / 2,
            dx = ABS(pos.x - ticket->area.min.x - radius),
            dz = ABS(pos.z - ticket->area.min.z - radius);
    if (ticket->type == SC_TICKET_PLAYER_DIAMOND)
        return dx + dz > radius + 1;
    return ticket->type == SC_TICKET_TICKING_CIRCLE && dx * dx + dz * dz > radius * radius;
}

// Returns the level that one ticket gives a chunk. On Bedrock a chunk is wholly active or not at
// all, so its tickets have no ring that is only block ticking.
static int32_t level_from(const sc_ticket *ticket, sc_chunk_pos pos) {
    int32_t distance = distance_from(ticket->area, pos);
    if (ticket->type < SC_TICKET_PLAYER_DIAMOND)
        return types[ticket->type].level + distance;
    if (distance > 0)
        return SC_BLOCK_TICKING_LEVEL + distance;
    return is_outside_shape(ticket, pos) ? SC_LOADED_LEVEL : SC_ENTITY_TICKING_LEVEL;
}

static sc_area widened(sc_area area, int32_t margin) {
    return (sc_area){{area.min.x - margin, area.min.z - margin},
                     {area.max.x + margin, area.max.z + margin}};
}

// Returns the chunks to which a ticket gives SC_LOADED_LEVEL or lower.
static sc_area reach_of(const sc_ticket *ticket) {
    return widened(ticket->area, SC_LOADED_LEVEL - types[ticket->type].level);
}

int32_t sc_ticket_level(const sc_level *level, sc_chunk_pos pos) {
    const sc_live_chunk *live = g_hash_table_lookup(level->chunks.by_position, &pos);
    if (live && live->levels.loading <= SC_LOADED_LEVEL)
        return live->levels.loading;
    // A chunk's stored level is not exact above SC_LOADED_LEVEL, so ask the tickets.
    int32_t lowest = SC_UNLOADED_LEVEL;
    const sc_tickets *all = level->tickets;
    for (size_t i = 0; i < all->others.count; i++)
        if (types[all->others.items[i].type].flags & LOADS)
            lowest = MIN(lowest, level_from(&all->others.items[i], pos));
    for (size_t i = 0; i < all->forced.count && lowest > SC_LOADED_LEVEL; i++) {
        int32_t distance = distance_from((sc_area){pos, pos}, all->forced.items[i]);
        lowest = MIN(lowest, SC_ENTITY_TICKING_LEVEL + distance);
    }
    return lowest;
}

void sc_order_ticking_chunks(const sc_level *level, sc_chunk_order *order) {
    const sc_tickets *all = level->tickets;
    for (size_t i = 0; i < all->forced.count; i++)
        sc_spread_level(order, all->forced.items[i], types[SC_TICKET_FORCED].level,
                        SC_BLOCK_TICKING_LEVEL);
    for (size_t i = 0; i < all->others.count; i++) {
        const sc_ticket *ticket = &all->others.items[i];
        int32_t radius = (ticket->area.max.x - ticket->area.min.x) / 2;
        sc_chunk_pos centre = {ticket->area.min.x + radius, ticket->area.min.z + radius};
        if (types[ticket->type].flags & SIMULATES && ticket->type < SC_TICKET_PLAYER_DIAMOND)
            sc_spread_level(order, centre, types[ticket->type].level - radius,
                            SC_BLOCK_TICKING_LEVEL);
    }
}

static void post_process(sc_level *level, sc_chunk *chunk) {
    sc_sort_marks(chunk);
    for (size_t i = 0; i < chunk->post_processing.count; i++)
        sc_post_process_block(level, chunk->post_processing.items[i]);
    chunk->post_processing.count = 0;
}

static bool is_deferring(const sc_level *level) {
    return level->tickets->defers_post_processing && sc_ticks_run(level) == 0;
}

void sc_catch_up_post_processing(sc_level *level) {
    if (!is_deferring(level))
        return;
    SC_AUTO sc_live_chunks all = sc_level_list_chunks(level);
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->levels.loading <= SC_BLOCK_TICKING_LEVEL)
            post_process(level, all.items[i]->chunk);
}

// Gives a chunk its ticket levels. The higher of the two decides what ticks in it.
static void set_levels(sc_level *level, sc_live_chunk *live, sc_chunk_levels levels) {
    int32_t both = MAX(levels.loading, levels.simulation);
    level->chunks.are_active_stale = true;
    live->levels = levels;
    if (!live->ticks_entities && both <= SC_ENTITY_TICKING_LEVEL)
        sc_note_entities_tick_in(level, live->chunk->pos);
    live->ticks_entities = both <= SC_ENTITY_TICKING_LEVEL;
    for (int kind = 0; kind < SC_TICK_KINDS; kind++)
        live->ticks[kind].is_running = both <= SC_BLOCK_TICKING_LEVEL;
    if (levels.loading <= SC_BLOCK_TICKING_LEVEL && !is_deferring(level))
        post_process(level, live->chunk);
}

// The ticket levels of an area's chunks, x outermost.
typedef struct {
    sc_area area;
    int32_t depth; // the area's size along z
    sc_chunk_levels *cells;
} level_grid;

// Lowers the levels in the grid to those that the ticket gives.
static void apply_ticket(const level_grid *self, const sc_ticket *ticket) {
    sc_area reach = reach_of(ticket), area = self->area;
    unsigned flags = types[ticket->type].flags;
    for (int32_t x = MAX(reach.min.x, area.min.x); x <= MIN(reach.max.x, area.max.x); x++) {
        for (int32_t z = MAX(reach.min.z, area.min.z); z <= MIN(reach.max.z, area.max.z); z++) {
            sc_chunk_levels *cell = &self->cells[(x - area.min.x) * self->depth + z - area.min.z];
            int32_t level = level_from(ticket, (sc_chunk_pos){x, z});
            if (flags & LOADS)
                cell->loading = MIN(cell->loading, level);
            if (flags & SIMULATES)
                cell->simulation = MIN(cell->simulation, level);
        }
    }
}

static sc_chunk_pos cell_pos(const level_grid *self, int32_t index) {
    return (sc_chunk_pos){self->area.min.x + index / self->depth,
                          self->area.min.z + index % self->depth};
}

// Works out the ticket levels of an area again, loads the chunks that need it, and applies the
// levels. The tickets of reads are left out, since they only put off unloading.
static void refresh(sc_level *level, sc_area area) {
    int32_t count = (int32_t)sc_area_chunks(area);
    g_autofree sc_chunk_levels *cells = g_new(sc_chunk_levels, count);
    level_grid self = {area, area.max.z - area.min.z + 1, cells};
    for (int32_t i = 0; i < count; i++)
        cells[i] = SC_NO_LEVELS;
    for (size_t i = 0; i < level->tickets->others.count; i++)
        if (level->tickets->others.items[i].type != SC_TICKET_UNKNOWN)
            apply_ticket(&self, &level->tickets->others.items[i]);
    sc_ticket forced = sc_ticket_at(SC_TICKET_FORCED, area.min);
    for (size_t i = 0; i < level->tickets->forced.count; i++) {
        forced.area.min = forced.area.max = level->tickets->forced.items[i];
        apply_ticket(&self, &forced);
    }
    g_autofree sc_chunk_pos *wanted = g_new(sc_chunk_pos, count);
    size_t wanted_count = 0;
    for (int32_t i = 0; i < count; i++)
        if (cells[i].loading <= SC_LOADED_LEVEL)
            wanted[wanted_count++] = cell_pos(&self, i);
    sc_level_load(level, wanted, wanted_count);
    for (int32_t i = 0; i < count && !level->tickets->are_overruled; i++) {
        sc_live_chunk *live = sc_loaded_chunk(level, cell_pos(&self, i));
        if (live)
            set_levels(level, live, cells[i]);
    }
}

static bool is_same_ticket(const sc_ticket *a, const sc_ticket *b) {
    return a->type == b->type && sc_chunk_pos_equal(a->area.min, b->area.min) &&
           sc_chunk_pos_equal(a->area.max, b->area.max) && strcmp(a->name, b->name) == 0;
}

void sc_add_ticket(sc_level *level, sc_ticket ticket) {
    sc_ticket_list *all = &level->tickets->others;
    for (size_t i = 0; i < all->count; i++) {
        if (is_same_ticket(&all->items[i], &ticket)) {
            all->items[i] = ticket;
            return;
        }
    }
    SC_PUSH(*all, ticket);
    refresh(level, reach_of(&ticket));
}

// A read may come in the middle of any rule, so this applies no ticket levels: that could
// post-process a chunk, and so change blocks.
void sc_load_for_a_read(sc_level *level, sc_area area) {
    SC_AUTO SC_LIST(sc_chunk_pos) missing = {0};
    for (int32_t x = area.min.x; x <= area.max.x; x++)
        for (int32_t z = area.min.z; z <= area.max.z; z++)
            if (!sc_loaded_chunk(level, (sc_chunk_pos){x, z}) && !sc_failed(&level->error))
                SC_PUSH(missing, (sc_chunk_pos){x, z});
    for (size_t i = 0; i < missing.count; i++)
        SC_PUSH(level->tickets->others, sc_ticket_at(SC_TICKET_UNKNOWN, missing.items[i]));
    sc_level_load(level, missing.items, missing.count);
}

void sc_remove_ticket(sc_level *level, size_t index) {
    sc_ticket ticket = level->tickets->others.items[index];
    SC_REMOVE(level->tickets->others, index);
    level->tickets->may_need_unloading = true;
    if (ticket.type != SC_TICKET_UNKNOWN)
        refresh(level, reach_of(&ticket));
}

void sc_replace_tickets(sc_level *level, sc_ticket_type type, const sc_ticket *wanted,
                        size_t count) {
    for (size_t i = 0; i < count; i++)
        sc_add_ticket(level, wanted[i]);
    for (size_t i = level->tickets->others.count; i-- > 0;) {
        bool stays = level->tickets->others.items[i].type != type;
        for (size_t j = 0; j < count && !stays; j++)
            stays = is_same_ticket(&level->tickets->others.items[i], &wanted[j]);
        if (!stays)
            sc_remove_ticket(level, i);
    }
}

void sc_force_chunks(sc_level *level, sc_area area, bool forced) {
    sc_tickets *all = level->tickets;
    size_t kept = 0, old_count = all->forced.count;
    for (size_t i = 0; i < old_count; i++)
        if (!sc_area_contains(area, all->forced.items[i]))
            all->forced.items[kept++] = all->forced.items[i];
    all->forced.count = kept;
    for (int32_t x = area.min.x; x <= area.max.x && forced; x++)
        for (int32_t z = area.min.z; z <= area.max.z; z++)
            SC_PUSH(all->forced, (sc_chunk_pos){x, z});
    if (!forced)
        all->may_need_unloading = true;
    if (all->forced.count != old_count)
        refresh(level, widened(area, SC_LOADED_LEVEL - SC_ENTITY_TICKING_LEVEL));
}

void sc_apply_all_tickets(sc_level *level) {
    SC_AUTO sc_live_chunks loaded = sc_level_list_chunks(level);
    for (size_t i = 0; i < loaded.count; i++)
        set_levels(level, loaded.items[i], SC_NO_LEVELS);
    const sc_tickets *all = level->tickets;
    // Forced chunks were added in rows along z, and one refresh serves a whole row.
    for (size_t i = 0; i < all->forced.count;) {
        sc_area row = {all->forced.items[i], all->forced.items[i]};
        for (i++; i < all->forced.count; i++) {
            if (!sc_chunk_pos_equal(all->forced.items[i], (sc_chunk_pos){row.min.x, row.max.z + 1}))
                break;
            row.max.z++;
        }
        refresh(level, widened(row, SC_LOADED_LEVEL - SC_ENTITY_TICKING_LEVEL));
    }
    for (size_t i = 0; i < all->others.count; i++)
        refresh(level, reach_of(&all->others.items[i]));
    level->tickets->may_need_unloading = true;
}

void sc_release_all_chunks(sc_level *level) {
    level->tickets->forced.count = 0;
    sc_apply_all_tickets(level);
}

void sc_age_tickets(sc_level *level) {
    for (size_t i = level->tickets->others.count; i-- > 0;) {
        sc_ticket *ticket = &level->tickets->others.items[i];
        if (types[ticket->type].timeout_ticks && --ticket->ticks_left < 0)
            sc_remove_ticket(level, i);
    }
}

bool sc_stays_awake(sc_level *level) {
    sc_tickets *all = level->tickets;
    bool is_kept = all->forced.count > 0 || all->are_overruled;
    for (size_t i = 0; i < all->others.count && !is_kept; i++)
        is_kept = types[all->others.items[i].type].flags & KEEPS_AWAKE;
    if (is_kept)
        all->idle_ticks = 0;
    all->idle_ticks = MIN(all->idle_ticks + 1, SC_IDLE_TICKS);
    return all->idle_ticks < SC_IDLE_TICKS;
}

void sc_overrule_tickets(sc_level *level, sc_chunk_pos ticking) {
    SC_AUTO sc_live_chunks loaded = sc_level_list_chunks(level);
    for (size_t i = 0; i < loaded.count; i++) {
        int32_t own = sc_chunk_pos_equal(loaded.items[i]->pos, ticking) ? SC_ENTITY_TICKING_LEVEL
                                                                        : SC_LOADED_LEVEL;
        set_levels(level, loaded.items[i], (sc_chunk_levels){own, own});
    }
    level->tickets->are_overruled = true;
}
