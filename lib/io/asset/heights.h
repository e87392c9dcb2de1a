/* The grid of heights in a terrain file. */
#ifndef OD_IO_ASSET_HEIGHTS_H
#define OD_IO_ASSET_HEIGHTS_H

#include "base/array.h"
#include "base/text.h"

#include <odeon/asset.h>

/* Rows go from -Y to +Y. It starts zeroed, and the caller frees the values, after a failure too. */
typedef struct od_heights {
    OD_ARRAY(double) values;
    int columns, rows;
} od_heights;

/* From the bytes of a PNG or CSV file, which it may change. `name` is for messages. */
od_status od_heights_decode(od_text *contents, const char *name, od_heights *heights);

/* From a table of numbers, as od_tidy_text leaves it. */
od_status od_heights_from_table(const char *text, const char *name, od_heights *heights);

#endif
