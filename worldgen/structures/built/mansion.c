// A woodland mansion's layout (WoodlandMansionPieces): turning the floor maps of mansion_floors.h
// into template pieces.
//
// The pieces are added in the game's order: the entrance, the outer walls, the roofs, and then each
// floor's corridors and rooms. That order decides both the draws of room variants and which
// template overwrites which. The offsets in this file line the templates up with the grid of cells.
//
// Unverified: no capture holds a mansion's layout. It follows facts from SteelMC.
#include "worldgen/structures/built/mansion_blocks.h"
#include "worldgen/structures/built/mansion_floors.h"
#include "worldgen/structures/built/types.h"

enum { CELL_BLOCKS = 8, LOWEST_GROUND = 60, ROOF_Y = 16, ATTIC_ROOF_Y = 27, MOST_VARIANTS = 9 };

static const int32_t floor_heights[SC_MANSION_FLOORS] = {0, 8, 19};

typedef enum {
    ENTRANCE,
    OUTER_WALL,
    OUTER_CORNER,
    ROOF,
    EAVES,
    EAVES_CORNER,
    EAVES_VALLEY,
    PLINTH,
    PLINTH_CORNER,
    CORRIDOR,
    CARPET_NORTH,
    CARPET_EAST,
    CARPET_SOUTH,
    CARPET_WEST,
    PARTITION,
    DOOR,
    SMALL_ROOM,
    SMALL_SECRET,
    SIDE_ROOM, // of two cells, entered on its long side
    END_ROOM,
    LONG_SECRET,
    SIDE_STAIRS,
    END_STAIRS,
    LARGE_ROOM,
    LARGE_SECRET,
    PART_KINDS
} part_kind;

// The template of each part: for the ground floor, and then for the floors above if that differs. A
// name with variants is followed by a number from 1, which is drawn.
static const struct {
    const char *name;
    int32_t variants;
} part_templates[PART_KINDS][2] = {[ENTRANCE] = {{"entrance", 0}},
                                   [OUTER_WALL] = {{"wall_flat", 0}, {"wall_window", 0}},
                                   [OUTER_CORNER] = {{"wall_corner", 0}},
                                   [ROOF] = {{"roof", 0}},
                                   [EAVES] = {{"roof_front", 0}},
                                   [EAVES_CORNER] = {{"roof_corner", 0}},
                                   [EAVES_VALLEY] = {{"roof_inner_corner", 0}},
                                   [PLINTH] = {{"small_wall", 0}},
                                   [PLINTH_CORNER] = {{"small_wall_corner", 0}},
                                   [CORRIDOR] = {{"corridor_floor", 0}},
                                   [CARPET_NORTH] = {{"carpet_north", 0}},
                                   [CARPET_EAST] = {{"carpet_east", 0}},
                                   [CARPET_SOUTH] = {{"carpet_south_1", 0}, {"carpet_south_2", 0}},
                                   [CARPET_WEST] = {{"carpet_west_1", 0}, {"carpet_west_2", 0}},
                                   [PARTITION] = {{"indoors_wall_1", 0}, {"indoors_wall_2", 0}},
                                   [DOOR] = {{"indoors_door_1", 0}, {"indoors_door_2", 0}},
                                   [SMALL_ROOM] = {{"1x1_a", 5}, {"1x1_b", 5}},
                                   [SMALL_SECRET] = {{"1x1_as", 4}},
                                   [SIDE_ROOM] = {{"1x2_a", 9}, {"1x2_c", 4}},
                                   [END_ROOM] = {{"1x2_b", 5}, {"1x2_d", 5}},
                                   [LONG_SECRET] = {{"1x2_s", 2}, {"1x2_se", 1}},
                                   [SIDE_STAIRS] = {{"1x2_c_stairs", 0}},
                                   [END_STAIRS] = {{"1x2_d_stairs", 0}},
                                   [LARGE_ROOM] = {{"2x2_a", 4}, {"2x2_b", 5}},
                                   [LARGE_SECRET] = {{"2x2_s1", 0}}};

typedef struct {
    const char *name;
    sc_template_handle *template;
} variant;

typedef struct {
    variant parts[PART_KINDS][2][MOST_VARIANTS];
} mansion_config;

// Where a template goes, from a cell's corner, before the whole mansion is rotated.
typedef struct {
    sc_pos offset;
    int quarters;
    sc_mirror mirror;
} cell_pose;

// What is needed to add the pieces of one floor.
typedef struct {
    sc_layout *layout;
    sc_pose pose;
    const sc_mansion_floor *floor;
    bool is_upstairs;
    int32_t y;
} builder;

static const variant *draw_variant(const builder *work, part_kind kind) {
    const mansion_config *config = work->layout->config;
    int row = work->is_upstairs && part_templates[kind][1].name ? 1 : 0;
    int32_t variants = part_templates[kind][row].variants;
    int32_t index = variants ? sc_random_below(&work->layout->random, variants) : 0;
    return &config->parts[kind][row][index];
}

static void add(const builder *work, part_kind kind, sc_pos at, cell_pose where) {
    const variant *chosen = draw_variant(work, kind);
    sc_pos corner = {(at.x - SC_MANSION_DOOR_X) * CELL_BLOCKS, work->y,
                     (at.z - SC_MANSION_DOOR_Z) * CELL_BLOCKS};
    sc_pose pose = {.origin = sc_pose_pos(&work->pose, sc_pos_add(corner, where.offset)),
                    .turn = {where.mirror, (work->pose.turn.quarter_turns + where.quarters) % 4}};
    sc_add_template_piece(
        work->layout, &sc_mansion_piece,
        (sc_template_piece){chosen->name, sc_template_of(chosen->template), pose});
}

// Takes an offset for a cell's east side, and rotates it about the cell's middle to `side`.
static cell_pose on_side(sc_direction side, int32_t x, int32_t z) {
    cell_pose turned = {.offset = {x, 0, z}};
    for (sc_direction now = SC_EAST; now != side; now = sc_clockwise(now))
        turned =
            (cell_pose){{6 - turned.offset.z, 0, turned.offset.x}, .quarters = turned.quarters + 1};
    return turned;
}

// Returns whether the floor goes on beyond that side of a cell.
static bool goes_on(const builder *work, sc_pos at, sc_direction side) {
    return sc_is_indoors(work->floor, sc_step(at, side));
}

// Follows the floor's outline clockwise, from the east side of one cell round to that of `last`.
static void add_outer_walls(const builder *work, sc_pos at, sc_pos last) {
    for (sc_direction outward = SC_EAST;;) {
        sc_direction onward = sc_clockwise(outward);
        bool needs_wall = true;
        if (!goes_on(work, at, onward)) {
            add(work, OUTER_CORNER, at, on_side(outward, 0, 7));
            outward = onward;
        } else {
            at = sc_step(at, onward);
            needs_wall = !goes_on(work, at, outward);
            outward = needs_wall ? outward : sc_anticlockwise(outward);
        }
        if (sc_pos_equal(at, last) && outward == SC_EAST)
            return;
        if (needs_wall)
            add(work, OUTER_WALL, at, on_side(outward, 7, 0));
    }
}

// The third floor's outline starts at the easternmost cell of its northernmost row.
static void add_attic_walls(const builder *work) {
    SC_EACH_CELL (from_west) {
        sc_pos at = {SC_MANSION_CELLS - 1 - from_west.x, 0, from_west.z};
        if (sc_is_indoors(work->floor, at)) {
            add(work, OUTER_WALL, at, on_side(SC_EAST, 7, 0));
            add_outer_walls(work, at, at);
            return;
        }
    }
}

static const sc_direction roof_sides[] = {SC_EAST, SC_WEST, SC_NORTH, SC_SOUTH};

static void add_roof(const builder *work, sc_pos at) {
    static const cell_pose eaves[] = {{{6, 0, 0}, .quarters = 0},
                                      {{0, 0, 7}, .quarters = 2},
                                      {{-1, 0, 0}, .quarters = 3},
                                      {{6, 0, 6}, .quarters = 1}};
    add(work, ROOF, at, (cell_pose){.offset = {0, 3, 0}});
    for (int i = 0; i < 4; i++)
        if (!goes_on(work, at, roof_sides[i]))
            add(work, EAVES, at, eaves[i]);
}

// Where the third floor stands at the edge of the second, a low wall takes the place of the eaves.
static void add_plinth(const builder *work, sc_pos at) {
    static const sc_direction corners[] = {SC_EAST, SC_SOUTH, SC_NORTH, SC_WEST};
    for (int i = 0; i < 4; i++)
        if (!goes_on(work, at, roof_sides[i]))
            add(work, PLINTH, at, on_side(roof_sides[i], 7, 0));
    for (int i = 0; i < 4; i++)
        if (!goes_on(work, at, corners[i]) && !goes_on(work, at, sc_anticlockwise(corners[i])))
            add(work, PLINTH_CORNER, at, on_side(corners[i], 7, -2));
}

static void add_roof_corners(const builder *work, sc_pos at) {
    static const struct {
        sc_direction edge, end;
        cell_pose outer, valley;
    } corners[] = {{SC_EAST, SC_SOUTH, {{6, 0, 6}, .quarters = 0}, {{6, 0, 5}, .quarters = 0}},
                   {SC_EAST, SC_NORTH, {{6, 0, 0}, .quarters = 3}, {{9, 0, -2}, .quarters = 1}},
                   {SC_WEST, SC_SOUTH, {{0, 0, 6}, .quarters = 1}, {{-3, 0, 8}, .quarters = 3}},
                   {SC_WEST, SC_NORTH, {{0, 0, 0}, .quarters = 2}, {{0, 0, 1}, .quarters = 2}}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        if (goes_on(work, at, corners[i].edge))
            continue;
        if (!goes_on(work, at, corners[i].end))
            add(work, EAVES_CORNER, at, corners[i].outer);
        else if (goes_on(work, sc_step(at, corners[i].end), corners[i].edge))
            add(work, EAVES_VALLEY, at, corners[i].valley);
    }
}

static bool is_covered(const sc_mansion_floor *above, sc_pos at) {
    return above && sc_is_indoors(above, at);
}

// Adds the roof over a floor, at height `y`. `above` is the next floor up, or NULL.
static void cover_floor(builder work, int32_t y, const sc_mansion_floor *above) {
    work.y = y;
    SC_EACH_CELL (at)
        if (sc_is_indoors(work.floor, at) && !is_covered(above, at))
            add_roof(&work, at);
    SC_EACH_CELL (at)
        if (sc_is_indoors(work.floor, at) && is_covered(above, at))
            add_plinth(&work, at);
    SC_EACH_CELL (at)
        if (sc_is_indoors(work.floor, at) && !is_covered(above, at))
            add_roof_corners(&work, at);
}

static void add_corridor(const builder *work, sc_pos at) {
    static const sc_pos carpets[] = {{1, 1, 0}, {5, 1, 1}, {-1, 0, 5}, {-1, 0, -1}};
    add(work, CORRIDOR, at, (cell_pose){.quarters = 0});
    for (int i = 0; i < 4; i++) {
        sc_mansion_cell next = sc_mansion_cell_at(work->floor, sc_step(at, sc_horizontal(i)));
        if (next.use == SC_CELL_CORRIDOR || next.takes_carpet)
            add(work, (part_kind)(CARPET_NORTH + i), at, (cell_pose){.offset = carpets[i]});
    }
}

// A cell walls off its west and south from any other room, and its east and north from corridors.
static void add_partitions(const builder *work, sc_pos at, sc_direction door) {
    static const struct {
        sc_direction side;
        cell_pose where;
    } walls[] = {{SC_WEST, {{-1, 0, 0}, .quarters = 0}},
                 {SC_EAST, {{7, 0, 0}, .quarters = 0}},
                 {SC_SOUTH, {{6, 0, 7}, .quarters = 1}},
                 {SC_NORTH, {{6, 0, -1}, .quarters = 1}}};
    sc_mansion_cell here = sc_mansion_cell_at(work->floor, at);
    for (size_t i = 0; i < G_N_ELEMENTS(walls); i++) {
        sc_direction side = walls[i].side;
        sc_mansion_cell next = sc_mansion_cell_at(work->floor, sc_step(at, side));
        bool needs_wall;
        if (side == SC_WEST || side == SC_SOUTH)
            needs_wall = goes_on(work, at, side) && next.room != here.room;
        else
            needs_wall = next.use == SC_CELL_CORRIDOR && !here.takes_carpet;
        if (needs_wall)
            add(work, side == door ? DOOR : PARTITION, at, walls[i].where);
    }
}

// The side of the door, for a secret room.
#define NO_DOOR SC_UP

// A room's template has its door to the east and the rest of the room to the south. These tables
// say where it goes: by the side that the door is on, and then by the side of the door's cell on
// which the room goes on.
typedef cell_pose room_pose_table[SC_DIRECTIONS][SC_DIRECTIONS];

static const room_pose_table long_room_poses = {
    [SC_EAST] = {[SC_SOUTH] = {{0, 0, 0}, 0, SC_NO_MIRROR},
                 [SC_NORTH] = {{0, 0, 6}, 0, SC_MIRROR_LEFT_RIGHT},
                 [SC_WEST] = {{-8, 0, 6}, 3, SC_NO_MIRROR}},
    [SC_WEST] = {[SC_NORTH] = {{6, 0, 6}, 2, SC_NO_MIRROR},
                 [SC_SOUTH] = {{6, 0, 0}, 0, SC_MIRROR_FRONT_BACK},
                 [SC_EAST] = {{14, 0, 0}, 1, SC_NO_MIRROR}},
    [SC_SOUTH] = {[SC_WEST] = {{6, 0, 0}, 1, SC_NO_MIRROR},
                  [SC_EAST] = {{0, 0, 0}, 1, SC_MIRROR_LEFT_RIGHT},
                  [SC_NORTH] = {{0, 0, -8}, 0, SC_NO_MIRROR}},
    [SC_NORTH] = {[SC_EAST] = {{0, 0, 6}, 3, SC_NO_MIRROR},
                  [SC_WEST] = {{6, 0, 6}, 1, SC_MIRROR_FRONT_BACK},
                  [SC_SOUTH] = {{6, 0, 14}, 2, SC_NO_MIRROR}},
    [NO_DOOR] = {[SC_EAST] = {{14, 0, 0}, 1, SC_NO_MIRROR}}};

static const room_pose_table large_room_poses = {
    [SC_EAST] = {[SC_SOUTH] = {{-8, 0, 0}, 0, SC_NO_MIRROR},
                 [SC_NORTH] = {{-8, 0, 6}, 0, SC_MIRROR_LEFT_RIGHT}},
    [SC_WEST] = {[SC_NORTH] = {{14, 0, 6}, 2, SC_NO_MIRROR},
                 [SC_SOUTH] = {{14, 0, 0}, 0, SC_MIRROR_FRONT_BACK}},
    [SC_SOUTH] = {[SC_WEST] = {{6, 0, -8}, 1, SC_NO_MIRROR},
                  [SC_EAST] = {{0, 0, -8}, 1, SC_MIRROR_LEFT_RIGHT}},
    [SC_NORTH] = {[SC_EAST] = {{0, 0, 14}, 3, SC_NO_MIRROR},
                  [SC_WEST] = {{6, 0, 14}, 3, SC_MIRROR_LEFT_RIGHT}}};

static void add_small_room(const builder *work, sc_pos at, sc_direction door) {
    if (door != NO_DOOR) {
        add(work, SMALL_ROOM, at, on_side(door, 0, 0));
        return;
    }
    draw_variant(work, SMALL_ROOM); // the game picks one before it sees that there is no door
    add(work, SMALL_SECRET, at, (cell_pose){.quarters = 0});
}

static void add_long_room(const builder *work, sc_pos at, sc_direction door) {
    sc_direction rest = sc_other_half(work->floor, at);
    bool has_stairs = sc_mansion_cell_at(work->floor, at).has_stairs;
    part_kind kind;
    if (door == NO_DOOR)
        kind = LONG_SECRET;
    else if (sc_same_axis(door, rest))
        kind = has_stairs ? END_STAIRS : END_ROOM;
    else
        kind = has_stairs ? SIDE_STAIRS : SIDE_ROOM;
    add(work, kind, at, long_room_poses[door][rest]);
}

static void add_large_room(const builder *work, sc_pos at, sc_direction door) {
    sc_direction rest = sc_clockwise(door);
    if (sc_mansion_cell_at(work->floor, sc_step(at, rest)).room !=
        sc_mansion_cell_at(work->floor, at).room)
        rest = sc_opposite(rest);
    add(work, door == NO_DOOR ? LARGE_SECRET : LARGE_ROOM, at, large_room_poses[door][rest]);
}

static void add_room_cell(const builder *work, sc_pos at) {
    sc_mansion_cell here = sc_mansion_cell_at(work->floor, at);
    sc_direction door =
        here.has_door
            ? sc_draw_side(sc_sides_with(work->floor, at, SC_CELL_CORRIDOR), &work->layout->random)
            : NO_DOOR;
    add_partitions(work, at, door);
    if (!here.is_anchor)
        return;
    if (here.room_cells == 1)
        add_small_room(work, at, door);
    else if (here.room_cells == 2)
        add_long_room(work, at, door);
    else
        add_large_room(work, at, door);
}

// Adds a floor's corridors, and then its rooms. Only on the third floor is the hall, which is the
// top of the stairs, walled in like a room.
static void furnish_floor(const builder *work, bool walls_in_halls) {
    SC_EACH_CELL (at)
        if (sc_mansion_cell_at(work->floor, at).use == SC_CELL_CORRIDOR)
            add_corridor(work, at);
    SC_EACH_CELL (at) {
        sc_cell_use use = sc_mansion_cell_at(work->floor, at).use;
        if (use == SC_CELL_ROOM || (use == SC_CELL_HALL && walls_in_halls))
            add_room_cell(work, at);
    }
}

static bool lay_out(sc_layout *layout) {
    int quarters = sc_random_below(&layout->random, 4);
    sc_pose pose = {.origin = sc_layout_lowest_in_5_by_5(layout, quarters),
                    .turn.quarter_turns = quarters};
    if (pose.origin.y < LOWEST_GROUND || !sc_layout_is_valid_biome(layout, pose.origin))
        return false;
    sc_mansion_floor floors[SC_MANSION_FLOORS];
    sc_draw_mansion_floors(floors, &layout->random);
    builder storeys[SC_MANSION_FLOORS];
    for (int i = 0; i < SC_MANSION_FLOORS; i++)
        storeys[i] = (builder){layout, pose, &floors[i], i > 0, floor_heights[i]};

    sc_pos door = {SC_MANSION_DOOR_X, 0, SC_MANSION_DOOR_Z};
    add(&storeys[0], ENTRANCE, door, (cell_pose){.offset = {-9, 0, 0}});
    add_outer_walls(&storeys[0], sc_step(door, SC_SOUTH), door);
    add_outer_walls(&storeys[1], sc_step(door, SC_SOUTH), door);
    add_attic_walls(&storeys[2]);
    cover_floor(storeys[1], ROOF_Y, &floors[2]);
    cover_floor(storeys[2], ATTIC_ROOF_Y, NULL);
    for (int i = 0; i < SC_MANSION_FLOORS; i++)
        furnish_floor(&storeys[i], i == 2);
    return true;
}

static variant name_variant(const sc_structure_reader *reader, const char *stem, int32_t number) {
    g_autofree char *name = number ? g_strdup_printf("%s%d", stem, number) : g_strdup(stem);
    return (variant){sc_arena_text(reader->arena, name),
                     sc_read_template(reader, "woodland_mansion/%s", name)};
}

static const void *read_config(const sc_structure_reader *reader) {
    mansion_config *config = SC_ARENA_NEW(reader->arena, mansion_config, 1);
    for (int kind = 0; kind < PART_KINDS; kind++)
        for (int row = 0; row < 2 && part_templates[kind][row].name; row++) {
            int32_t variants = part_templates[kind][row].variants;
            for (int32_t i = 0; i < MAX(variants, 1); i++)
                config->parts[kind][row][i] =
                    name_variant(reader, part_templates[kind][row].name, variants ? i + 1 : 0);
        }
    return config;
}

const sc_structure_type sc_woodland_mansion = {.name = "woodland_mansion",
                                               .read = read_config,
                                               .lay_out = lay_out,
                                               .finish = sc_place_mansion_foundation,
                                               .reach_blocks = SC_MANSION_CELLS * CELL_BLOCKS,
                                               .biome_column = {true, 7, 7}};
