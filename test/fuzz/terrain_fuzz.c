/* Reads heights from CSV or PNG. */
#include "io/asset/heights.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    od_text contents = {0};
    od_heights heights = {0};
    od_text_append_bytes(&contents, data, size);
    if (od_heights_decode(&contents, "fuzz", &heights) == OD_OK &&
        heights.values.count != heights.rows * heights.columns) {
        abort();
    }
    od_array_free(&heights.values);
    od_text_free(&contents);
    return 0;
}
