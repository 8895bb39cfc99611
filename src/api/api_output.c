/* Pulling reports, and choosing what the finger does. */
#include "api.h"

/* Version 2.0's report ends here. */
#define FIRST_REPORT_BYTES (offsetof(mousering_report, reserved) + sizeof(uint8_t[3]))

mousering_status mousering_pull(mousering_state *state, mousering_report *report, size_t size) {
    mousering_status status;
    struct pipeline *pipeline = mousering_pipeline_of(state, &status);
    if (pipeline == NULL) {
        return status;
    }
    if (report == NULL) {
        return MOUSERING_ERROR_NULL;
    }
    if (size < FIRST_REPORT_BYTES) {
        return MOUSERING_ERROR_SIZE;
    }
    _Static_assert(FIRST_REPORT_BYTES == sizeof *report,
                   "every caller has room for a whole report");
    return output_pull(&pipeline->output, &pipeline->config, report, size) ? MOUSERING_OK
                                                                           : MOUSERING_EMPTY;
}

mousering_status mousering_reports_into(mousering_state *state, mousering_report *reports,
                                        size_t count, size_t size) {
    mousering_status status;
    struct pipeline *pipeline = mousering_pipeline_of(state, &status);
    if (pipeline == NULL) {
        return status;
    }
    if (reports != NULL && size < FIRST_REPORT_BYTES) {
        return MOUSERING_ERROR_SIZE;
    }
    if (reports != NULL && ((uintptr_t)reports | size) % _Alignof(mousering_report) != 0) {
        return MOUSERING_ERROR_ALIGNMENT;
    }
    pipeline->output.buffer = (struct report_buffer){
        .reports = reports, .capacity = reports != NULL ? count : 0, .report_bytes = size};
    return MOUSERING_OK;
}

size_t mousering_reports_written(const mousering_state *state) {
    mousering_status status;
    const struct pipeline *pipeline = mousering_pipeline_of(state, &status);
    return pipeline == NULL ? 0 : pipeline->output.buffer.count;
}

mousering_status mousering_set_mode(mousering_state *state, uint32_t mode) {
    mousering_status status;
    struct pipeline *pipeline = mousering_pipeline_of(state, &status);
    if (pipeline == NULL) {
        return status;
    }
    if (mode > MOUSERING_MODE_OFF) {
        return MOUSERING_ERROR_ARGUMENT;
    }
    mousering_output_set_mode(&pipeline->output, (uint8_t)mode);
    return MOUSERING_OK;
}
