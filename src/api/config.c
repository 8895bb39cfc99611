#include "config.h"

#include "../base/bytes.h"
#include "../input/input.h"

/* Every caller knows the fields up to the hand. No release will have more than the most. */
#define LEAST_BYTES offsetof(mousering_config, counts_per_mm)
#define MOST_BYTES 1024U

#define ALL_GESTURES                                                                               \
    (MOUSERING_GESTURE_TAP | MOUSERING_GESTURE_DRAG | MOUSERING_GESTURE_RIGHT_CLICK |              \
     MOUSERING_GESTURE_SCROLL)

#define DEFAULT_RING                                                                               \
    {                                                                                              \
        .rate_hz = 200.0f,                                                                         \
        .accel_range_g = 16.0f,                                                                    \
        .gyro_range_dps = 2000.0f,                                                                 \
        .mounting = {MOUSERING_AXIS_X, MOUSERING_AXIS_Y, MOUSERING_AXIS_Z},                        \
    }

static const mousering_config defaults = {
    .size = sizeof(mousering_config),
    .ring = {DEFAULT_RING, DEFAULT_RING},
    .hand = MOUSERING_RIGHT_HAND,
    .counts_per_mm = 20.0f,
    .diagonal_boost = 0.1f,
    .smoothing_min_cutoff_hz = 10.0f,
    .smoothing_beta_per_mm = 0.3f,
    .gestures = ALL_GESTURES,
    .tap_ms = 250,
    .tap_mm = 2.5f,
    .drag_window_ms = 180,
    .scroll_mm_per_detent = 2.0f,
    .command_directions = 4,
    .self_learning = 1,
};

static bool size_is_possible(size_t size) {
    return size >= LEAST_BYTES && size <= MOST_BYTES && size % sizeof(uint32_t) == 0;
}

static bool motion_is_valid(const mousering_config *config) {
    return config->hand <= MOUSERING_LEFT_HAND && within(config->counts_per_mm, 0.1f, 1000.0f) &&
           within(config->acceleration, 0.0f, 1.0f) && within(config->diagonal_boost, 0.0f, 1.0f) &&
           within(config->smoothing_min_cutoff_hz, 0.001f, 1000.0f) &&
           within(config->smoothing_beta_per_mm, 0.0f, 1000.0f) && config->self_learning <= 1;
}

static bool gestures_are_valid(const mousering_config *config) {
    return config->gestures <= ALL_GESTURES && within((float)config->tap_ms, 20.0f, 1000.0f) &&
           within(config->tap_mm, 0.1f, 20.0f) &&
           within((float)config->drag_window_ms, 20.0f, 1000.0f) && config->drag_lock_ms <= 30000 &&
           within(config->scroll_mm_per_detent, 0.1f, 100.0f) &&
           (config->command_directions == 4 || config->command_directions == 8);
}

static bool is_zero(const void *bytes, size_t from, size_t to) {
    while (from < to && ((const uint8_t *)bytes)[from] == 0) {
        from++;
    }
    return from >= to;
}

static mousering_status check_ring(const mousering_ring_config *ring) {
    return is_zero(ring->reserved_words, 0, sizeof ring->reserved_words)
               ? mousering_input_check_config(ring)
               : MOUSERING_ERROR_ARGUMENT;
}

static mousering_status check(const mousering_config *config) {
    if (!motion_is_valid(config) || !gestures_are_valid(config)) {
        return MOUSERING_ERROR_ARGUMENT;
    }
    const mousering_status proximal = check_ring(&config->ring[MOUSERING_PROXIMAL]);
    return proximal != MOUSERING_OK ? proximal : check_ring(&config->ring[MOUSERING_INTERMEDIATE]);
}

/* The defaults, with the caller's settings on top from byte `from` up to `to`, if it has those. */
static mousering_config overlay(const mousering_config *given, size_t from, size_t to) {
    mousering_config config = defaults;
    for (size_t i = from; i < to && i < given->size; i++) {
        ((uint8_t *)&config)[i] = ((const uint8_t *)given)[i];
    }
    return config;
}

mousering_status mousering_config_read(const mousering_config *given, mousering_config *full) {
    if (!given) {
        *full = defaults;
        return MOUSERING_OK;
    }
    if (!size_is_possible(given->size)) {
        return MOUSERING_ERROR_SIZE;
    }
    const mousering_config config = overlay(given, sizeof given->size, sizeof config);
    const mousering_status status =
        is_zero(given, sizeof config, given->size) ? check(&config) : MOUSERING_ERROR_ARGUMENT;
    if (status == MOUSERING_OK) {
        *full = config;
    }
    return status;
}

/* In the struct's order, so each ends where the next begins. */
/* clang-format off */
#define RING_SETTINGS(X, i)                                                                        \
    X(ring[i].rate_hz) X(ring[i].accel_range_g) X(ring[i].gyro_range_dps) X(ring[i].mounting)      \
    X(ring[i].reserved) X(ring[i].reserved_words)
#define SETTINGS(X)                                                                                \
    RING_SETTINGS(X, 0) RING_SETTINGS(X, 1) X(hand) X(counts_per_mm) X(acceleration)               \
    X(diagonal_boost) X(smoothing_min_cutoff_hz) X(smoothing_beta_per_mm) X(report_limit_counts)   \
    X(gestures) X(tap_ms) X(tap_mm) X(drag_window_ms) X(scroll_mm_per_detent)                      \
    X(command_directions) X(drag_lock_ms) X(self_learning)
/* clang-format on */
#define OFFSET(field) offsetof(mousering_config, field),
#define NAME(field) #field "\0"

static const uint16_t offsets[] = {SETTINGS(OFFSET) sizeof(mousering_config)};
static const char names[] = SETTINGS(NAME) "a setting of a later release";

static const char *next_name(const char *name) {
    while (*name != '\0') {
        name++;
    }
    return name + 1;
}

/* No range depends on another setting, so each is tried alone among the defaults. */
const char *mousering_refused_setting(const mousering_config *config) {
    if (!config) {
        return NULL;
    }
    if (!size_is_possible(config->size)) {
        return "size";
    }
    const char *name = names;
    for (size_t i = 0; offsets[i] < sizeof *config; i++) {
        const mousering_config alone = overlay(config, offsets[i], offsets[i + 1]);
        if (check(&alone) != MOUSERING_OK) {
            return name;
        }
        name = next_name(name);
    }
    return is_zero(config, sizeof *config, config->size) ? NULL : name;
}

mousering_status mousering_config_write(const mousering_config *full, mousering_config *given,
                                        size_t size) {
    if (!given) {
        return MOUSERING_ERROR_NULL;
    }
    if (!size_is_possible(size)) {
        return MOUSERING_ERROR_SIZE;
    }
    mousering_copy_sized(given, size, full, sizeof *full);
    given->size = (uint32_t)size;
    return MOUSERING_OK;
}

mousering_status mousering_config_default(mousering_config *config, size_t size) {
    return mousering_config_write(&defaults, config, size);
}

mousering_status mousering_config_paper(mousering_config *config, size_t size) {
    mousering_config paper = defaults;
    /* Section 6.7 gives 0.004 and 0.08 without units. Read as hertz and per screen pixel, at ten
     * pixels to the millimetre, they give a lag that people could have pointed with. */
    paper.smoothing_min_cutoff_hz = 0.004f;
    paper.smoothing_beta_per_mm = 0.8f;
    paper.gestures = 0;
    paper.self_learning = 0;
    return mousering_config_write(&paper, config, size);
}
