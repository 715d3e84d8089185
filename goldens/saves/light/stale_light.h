// Stale sky light, and how far it can go.
//
// Once a chunk's own features are placed, the game notes for each column how far down the sky is
// open (ChunkSkyLightSources). It keeps that note up to date from the moment at which the light
// thread has taken the chunk over. Whatever a neighbour's features write in between is missed, so
// the column is later lit as if those leaves or that end stone were not there: with level 15
// straight through them. From such a stale column the light spreads in the usual way.
//
// A stale column is judged twice: here, by what the save's blocks alone show, and then, if the
// chunks can be generated, by whose turn wrote each block that the sky is taken to pass
// (stale_judge.h).
#pragma once

#include "goldens/saves/light/light_batch.h"

// Tells whether level 15 would be dimmed on coming down into a position.
bool sc_stops_sky(const sc_chunk *chunk, sc_pos pos);

// Finds the stale columns that the save's blocks allow, and adds their light to the batch's
// computed light. Those of a chunk that is to be judged are added to its list.
void sc_add_stale_light(sc_light_batch *batch);
