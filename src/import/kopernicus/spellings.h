// Numbers, vectors and colours, as Kopernicus lets them be written.
#ifndef SGC_IMPORT_KOPERNICUS_SPELLINGS_H
#define SGC_IMPORT_KOPERNICUS_SPELLINGS_H

#include "base/arena.h"

// Numbers between commas or blanks. Returns how many, or 0 if there are too many or other text.
size_t read_number_list(const char *text, float *numbers, size_t limit);

// Three or four numbers, RGB(…), RGBA(…), HSBA(…), #rrggbb, #rrggbbaa or XKCD.Name.
bool read_color_spelling(Arena *arena, const char *text, float rgba[4]);

#endif
