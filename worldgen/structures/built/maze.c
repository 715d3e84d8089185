#include "worldgen/structures/built/maze.h"

// A maze grows at one height and is moved afterwards.
enum { GROWING_Y = 64, LOWEST_FLOOR = 11, START_INSET = 2, DEALS_PER_DOORWAY = 5 };

const sc_plan *sc_read_room_plans(const sc_structure_reader *reader, const sc_maze_rules *rules,
                                  const char *text, const char *const *flag_names) {
    const char *names[SC_MAX_ROOM_KINDS + 1] = {0};
    for (int i = 0; i < rules->room_count; i++)
        names[i] = rules->rooms[i].plan;
    return sc_read_plans(reader->arena, text, names, flag_names, reader->doc->error);
}

sc_piece *sc_add_room(sc_maze *maze, const sc_room *room, sc_doorway doorway, int32_t height,
                      int32_t depth) {
    sc_block_box box = sc_box_beyond(doorway, room->door.across, room->door.up,
                                     (sc_pos){room->size.x, height, room->size.z});
    if (box.low.y < LOWEST_FLOOR || sc_piece_in_the_way(maze->layout, box))
        return NULL;
    return sc_add_piece(maze->layout, &room->piece, box, doorway.heading, depth);
}

static int32_t weight_left(const sc_maze *maze, int deck, int index) {
    const sc_room *room = &maze->rules->rooms[index];
    bool is_used_up = room->deal.limit && maze->dealt[index] == room->deal.limit;
    return room->deal.deck == deck && !is_used_up ? room->deal.weight : 0;
}

bool sc_deck_is_spent(const sc_maze *maze, int deck) {
    for (int i = 0; i < maze->rules->room_count; i++)
        if (maze->rules->rooms[i].deal.limit && weight_left(maze, deck, i))
            return false;
    return true;
}

// A room that does not fit hands on to the next in the deck; one that is barred ends the deal.
static bool deal_from(sc_maze *maze, int deck, int32_t drawn, sc_doorway doorway, int32_t depth) {
    for (int i = 0; i < maze->rules->room_count; i++) {
        const sc_room *room = &maze->rules->rooms[i];
        int32_t weight = weight_left(maze, deck, i);
        drawn -= weight;
        if (!weight || drawn >= 0)
            continue;
        if (depth < room->deal.least_depth || (room == maze->last_dealt && !room->deal.may_repeat))
            return false;
        if (maze->rules->fit(maze, room, doorway, depth)) {
            maze->dealt[i]++;
            maze->last_dealt = room;
            return true;
        }
    }
    return false;
}

bool sc_deal_room(sc_maze *maze, int deck, sc_doorway doorway, int32_t depth) {
    int32_t total = 0;
    for (int i = 0; i < maze->rules->room_count; i++)
        total += weight_left(maze, deck, i);
    for (int deal = 0; deal < DEALS_PER_DOORWAY; deal++)
        if (deal_from(maze, deck, sc_random_below(&maze->layout->random, total), doorway, depth))
            return true;
    return false;
}

static void extend_exits(sc_maze *maze, const sc_piece *piece) {
    const sc_room_state *state = piece->data;
    bool backward = sc_runs_backward(piece->orientation);
    for (int i = 0; i < SC_MAX_EXITS; i++) {
        const sc_exit *door = &sc_room_of(piece)->exits[i];
        if (door->way && !(door->needs & ~state->flags))
            maze->rules->extend(maze, piece,
                                sc_doorway_in(piece->box, sc_toward(piece->orientation, door->way),
                                              door->along[backward], door->up[backward]));
    }
}

void sc_grow_maze(sc_maze *maze, const sc_room *first, uint32_t flags) {
    sc_layout *layout = maze->layout;
    sc_pos corner = sc_start_corner(layout, START_INSET, GROWING_Y);
    sc_block_box box = {corner, sc_pos_add(corner, sc_offset(first->size, -1, -1, -1))};
    const sc_piece *piece =
        sc_add_piece(layout, &first->piece, box, sc_random_heading(&layout->random), 0);
    ((sc_room_state *)piece->data)->flags = flags;

    SC_LIST(const sc_piece *) waiting = {0};
    for (size_t listed = 1;;) {
        extend_exits(maze, piece);
        for (; listed < layout->start->pieces.count; listed++)
            SC_PUSH(waiting, layout->start->pieces.items[listed]);
        if (!waiting.count)
            break;
        size_t chosen = (size_t)sc_random_below(&layout->random, (int32_t)waiting.count);
        piece = waiting.items[chosen];
        SC_REMOVE(waiting, chosen);
    }
    g_free(waiting.items);
}
