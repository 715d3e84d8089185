// The saved data that each dimension has of its own.
//
// Unverified: no capture has these files. Their forms are those that other programs read.
#include "replay/simulation/saves/saved_world.h"
#include "sim/data/identifier.h"
#include "sim/environment/saved_events.h"
#include "sim/level/tickets.h"
#include "sim/level/world_border.h"

#include <stdlib.h>

#define TICKETS "minecraft:chunk_tickets"

static void load_border(sc_level *level, const sc_nbt *saved) {
    double x = sc_nbt_real(saved, "center_x", 0), z = sc_nbt_real(saved, "center_z", 0),
           size = sc_nbt_real(saved, "size", 2.0 * SC_FURTHEST_BORDER),
           final_size = sc_nbt_integer(saved, "lerp_time", 0) > 0
                            ? sc_nbt_real(saved, "lerp_target", size)
                            : size;
    // The game falls back on the default if a number is out of range.
    if (fabs(x) <= SC_FURTHEST_BORDER && fabs(z) <= SC_FURTHEST_BORDER && size >= 0 &&
        final_size >= 0)
        sc_set_world_border(level, x, z, size, final_size);
}

static void find_first_function(sc_saved_events *events, const sc_nbt *scheduled) {
    SC_NBT_EACH (event, sc_nbt_get(scheduled, "events", SC_NBT_LIST)) {
        int64_t time = sc_nbt_integer(event, "trigger_time", 0);
        if (!events->function || time < events->function_time) {
            const char *id = sc_nbt_text(event, "id", "");
            events->function = sc_identifier_valid(id + (*id == '#')) ? id : "with no valid name";
            events->function_time = time;
        }
    }
}

void sc_load_level_data(sc_level *level, sc_world_data *data, sc_error *error) {
    load_border(level,
                sc_world_saved_data(data, level->dimension, "minecraft:world_border", error));
    sc_saved_events *events = SC_ARENA_NEW(&level->arena, sc_saved_events, 1);
    // Scheduled functions belong to the whole world, so the first level that is opened has them.
    if (level->server->levels.count == 1)
        find_first_function(events,
                            sc_world_saved_data(data, NULL, "minecraft:scheduled_events", error));
    const sc_nbt *raids = sc_world_saved_data(data, level->dimension, "minecraft:raids", error),
                 *fight = sc_world_saved_data(data, level->dimension,
                                              "minecraft:ender_dragon_fight", error);
    SC_NBT_EACH (raid, sc_nbt_get(raids, "raids", SC_NBT_LIST)) {
        sc_pos centre;
        if (strcmp(sc_nbt_text(raid, "status", ""), "ongoing") == 0 &&
            sc_read_saved_pos(sc_nbt_child(raid, "center"), &centre))
            SC_PUSH_IN(&level->arena, events->raids, centre);
    }
    events->has_dragon = sc_nbt_children(fight) && (!sc_nbt_integer(fight, "dragon_killed", 0) ||
                                                    sc_nbt_child(fight, "respawn_stage"));
    if (events->function || events->raids.count > 0 || events->has_dragon)
        level->saved_events = events;
}

// Returns false for a ticket that is not one of the game's two kinds, such as a mod's.
static bool read_ticket(const sc_nbt *saved, sc_ticket *ticket) {
    int type = sc_find_name(sc_nbt_text(saved, "type", ""), sc_ticket_names, SC_TICKET_TYPES);
    double pos[2];
    if ((type != SC_TICKET_FORCED && type != SC_TICKET_PORTAL) ||
        !sc_nbt_numbers(sc_nbt_child(saved, "chunk_pos"), pos, 2) ||
        !(fabs(pos[0]) * 16 <= SC_MAX_BLOCK_COORDINATE &&
          fabs(pos[1]) * 16 <= SC_MAX_BLOCK_COORDINATE))
        return false;
    *ticket =
        sc_ticket_at((sc_ticket_type)type, (sc_chunk_pos){sc_to_int(pos[0]), sc_to_int(pos[1])});
    int64_t ticks_left = sc_nbt_integer(saved, "ticks_left", 0);
    ticket->ticks_left = (int32_t)CLAMP(ticks_left, 0, ticket->ticks_left);
    return true;
}

static int by_type_and_place(const void *first, const void *second, void *unused) {
    const sc_ticket *a = first, *b = second;
    return a->type != b->type ? SC_COMPARE(a->type, b->type)
                              : sc_chunk_pos_compare(a->area.min, b->area.min);
}

// Returns them sorted, with none twice. The caller frees the list.
static sc_ticket_list read_tickets(const sc_nbt *saved) {
    sc_ticket_list all = {0};
    SC_NBT_EACH (each, sc_nbt_get(saved, "tickets", SC_NBT_LIST)) {
        sc_ticket ticket;
        if (read_ticket(each, &ticket))
            SC_PUSH(all, ticket);
    }
    SC_SORT_UNIQUE(all, by_type_and_place);
    return all;
}

static int compare_tickets(const void *first, const void *second, void *unused) {
    const sc_ticket *a = first, *b = second;
    int order = by_type_and_place(a, b, NULL);
    return order != 0 ? order : SC_COMPARE(a->ticks_left, b->ticks_left);
}

static int search_order(const void *a, const void *b) {
    return compare_tickets(a, b, NULL);
}

// Returns the level's tickets of the kinds that are saved, sorted. The caller frees the list.
static sc_ticket_list lasting_tickets(const sc_tickets *tickets) {
    sc_ticket_list all = {0};
    for (size_t i = 0; i < tickets->forced.count; i++)
        SC_PUSH(all, sc_ticket_at(SC_TICKET_FORCED, tickets->forced.items[i]));
    for (size_t i = 0; i < tickets->others.count; i++)
        if (tickets->others.items[i].type == SC_TICKET_PORTAL)
            SC_PUSH(all, tickets->others.items[i]);
    SC_SORT(all, compare_tickets);
    return all;
}

// Searches a sorted list.
static const sc_ticket *find_ticket(const sc_ticket_list *all, const sc_ticket *wanted) {
    return all->count > 0 ? bsearch(wanted, all->items, all->count, sizeof *wanted, search_order)
                          : NULL;
}

static void load_tickets(sc_simulation *simulation, const char *dimension, sc_error *error) {
    SC_AUTO sc_ticket_list all =
        read_tickets(sc_world_saved_data(simulation->saved, dimension, TICKETS, error));
    if (all.count > SC_MAX_LIVE_CHUNKS)
        sc_fail(error, "%s has tickets for more than the limit of %d chunks", dimension,
                SC_MAX_LIVE_CHUNKS);
    if (all.count == 0 || sc_failed(error))
        return;
    // A mod's dimension, or one whose pack is gone, is no reason to refuse the others.
    sc_error failure = {0};
    sc_level *level = sc_simulation_level(simulation, dimension, &failure);
    if (!level) {
        sc_chunk_pos first = all.items[0].area.min;
        sc_note_unsupported(simulation->level, (sc_pos){first.x * 16, 0, first.z * 16},
                            "keeping chunks loaded in %s (%s)", dimension, failure.message);
        return;
    }
    SC_AUTO sc_ticket_list present = lasting_tickets(level->tickets);
    for (size_t i = 0; i < all.count; i++) {
        if (find_ticket(&present, &all.items[i]))
            continue;
        if (all.items[i].type == SC_TICKET_FORCED)
            SC_PUSH(level->tickets->forced, all.items[i].area.min);
        else
            SC_PUSH(level->tickets->others, all.items[i]);
    }
    sc_apply_all_tickets(level);
}

// Bedrock's rule has neither kind of ticket.
void sc_load_tickets(sc_simulation *simulation, sc_error *error) {
    if (!simulation->saved || simulation->server->activity.is_bedrock)
        return;
    g_autoptr(GPtrArray) dimensions =
        sc_list_dimensions_with(sc_world_data_names(simulation->saved), TICKETS);
    for (guint i = 0; i < dimensions->len; i++)
        load_tickets(simulation, dimensions->pdata[i], error);
}

static sc_nbt *ticket_tag(sc_arena *arena, const sc_ticket *ticket) {
    const int64_t pos[] = {ticket->area.min.x, ticket->area.min.z};
    sc_nbt *tag = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt_add(tag, "type", sc_nbt_new_id(arena, sc_ticket_names[ticket->type]));
    sc_nbt_add(tag, "chunk_pos", sc_nbt_new_array(arena, SC_NBT_INT_ARRAY, pos, 2));
    sc_nbt_add(tag, "level", sc_nbt_new_integer(arena, SC_NBT_INT, sc_level_of_ticket(ticket)));
    if (ticket->ticks_left > 0)
        sc_nbt_add(tag, "ticks_left", sc_nbt_new_integer(arena, SC_NBT_LONG, ticket->ticks_left));
    return tag;
}

// An entry stays if its ticket is as it was, or is of a kind that simctl does not know.
void sc_save_tickets(const sc_level *level, sc_world_data *data, sc_error *error) {
    sc_arena *arena = sc_world_data_arena(data);
    sc_nbt *saved = sc_world_saved_data(data, level->dimension, TICKETS, error);
    if (!saved || level->server->activity.is_bedrock)
        return;
    SC_AUTO sc_ticket_list now = lasting_tickets(level->tickets);
    g_autofree bool *is_saved = g_new0(bool, now.count + 1);
    SC_AUTO SC_LIST(sc_nbt *) entries = {0};
    SC_NBT_EACH (old, sc_nbt_get(saved, "tickets", SC_NBT_LIST)) {
        sc_ticket ticket;
        bool is_known = read_ticket(old, &ticket);
        const sc_ticket *same = is_known ? find_ticket(&now, &ticket) : NULL;
        if (same)
            is_saved[same - now.items] = true;
        if (old->type == SC_NBT_COMPOUND && (same || !is_known))
            SC_PUSH(entries, sc_nbt_copy(arena, old));
    }
    for (size_t i = 0; i < now.count; i++)
        if (!is_saved[i])
            SC_PUSH(entries, ticket_tag(arena, &now.items[i]));
    if (entries.count == 0 && !sc_nbt_child(saved, "tickets"))
        return;
    sc_nbt *list = sc_nbt_set(saved, "tickets", sc_nbt_new(arena, SC_NBT_LIST));
    for (size_t i = entries.count; i-- > 0;)
        sc_nbt_prepend(list, entries.items[i]);
}
