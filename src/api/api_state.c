/* Creating, configuring and inspecting a state. */
#include "api.h"
#include "config.h"

_Static_assert(sizeof(struct pipeline) <= sizeof(mousering_state), "callers compiled this size in");
_Static_assert(_Alignof(struct pipeline) <= _Alignof(mousering_state), "and this alignment");

/* Version 2.0's struct ends here; a later library fills in as much as the caller has. */
#define FIRST_HEALTH_BYTES (offsetof(mousering_health, mounting_step) + sizeof(uint32_t))

size_t mousering_state_size(void) {
    const size_t unit = sizeof(uint64_t);
    return (sizeof(struct pipeline) + unit - 1) / unit * unit;
}

mousering_status mousering_init(mousering_state *state, size_t size, const mousering_model *model,
                                const mousering_config *config) {
    if (state == NULL) {
        return MOUSERING_ERROR_NULL;
    }
    if (size < mousering_state_size()) {
        return MOUSERING_ERROR_SIZE;
    }
    if ((uintptr_t)state % _Alignof(mousering_state) != 0) {
        return MOUSERING_ERROR_ALIGNMENT;
    }
    mousering_config full;
    mousering_status status = mousering_config_read(config, &full);
    if (status == MOUSERING_OK) {
        status = mousering_model_recognise(model);
    }
    if (status == MOUSERING_OK) {
        mousering_pipeline_start((struct pipeline *)state, model, &full);
    }
    return status;
}

mousering_status mousering_reset(mousering_state *state) {
    mousering_status status;
    struct pipeline *pipeline = mousering_pipeline_of(state, &status);
    if (pipeline != NULL) {
        mousering_pipeline_reset(pipeline);
    }
    return status;
}

mousering_status mousering_get_config(const mousering_state *state, mousering_config *config,
                                      size_t size) {
    mousering_status status;
    const struct pipeline *pipeline = mousering_pipeline_of(state, &status);
    return pipeline == NULL ? status : mousering_config_write(&pipeline->config, config, size);
}

mousering_status mousering_set_config(mousering_state *state, const mousering_config *config) {
    mousering_status status;
    struct pipeline *pipeline = mousering_pipeline_of(state, &status);
    if (pipeline == NULL) {
        return status;
    }
    mousering_config full;
    status = config == NULL ? MOUSERING_ERROR_NULL : mousering_config_read(config, &full);
    if (status == MOUSERING_OK) {
        mousering_pipeline_configure(pipeline, &full);
    }
    return status;
}

mousering_status mousering_get_health(const mousering_state *state, mousering_health *health,
                                      size_t size) {
    mousering_status status;
    const struct pipeline *pipeline = mousering_pipeline_of(state, &status);
    if (pipeline == NULL) {
        return status;
    }
    if (health == NULL) {
        return MOUSERING_ERROR_NULL;
    }
    if (size < FIRST_HEALTH_BYTES) {
        return MOUSERING_ERROR_SIZE;
    }

    mousering_health full;
    mousering_pipeline_health(pipeline, &full);
    mousering_copy_sized(health, size, &full, sizeof full);
    return MOUSERING_OK;
}
