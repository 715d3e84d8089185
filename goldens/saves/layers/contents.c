#include "goldens/saves/layers/contents.h"

sc_contents_judge *sc_contents_judge_create(const sc_saved_dimension *dimension) {
    return NULL;
}

void sc_contents_judge_free(sc_contents_judge *judge) {
}

void sc_count_contents(sc_contents_judge *judge, const sc_tile *tile) {
}

void sc_report_contents(sc_contents_judge *judge) {
}
