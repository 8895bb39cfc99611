/* Compiles only where every public struct has the layout of version 2. */
#include "mousering.h"

#define SIZE(type, bytes) _Static_assert(sizeof(mousering_##type) == (bytes), #type)
#define FIELD(type, field, offset, bytes)                                                          \
    _Static_assert(offsetof(mousering_##type, field) == (offset) &&                                \
                       sizeof(((mousering_##type){0}).field) == (bytes),                           \
                   #type "." #field)

SIZE(state, 16384);
SIZE(status, 4);

SIZE(ring_config, 32);
FIELD(ring_config, rate_hz, 0, 4);
FIELD(ring_config, accel_range_g, 4, 4);
FIELD(ring_config, gyro_range_dps, 8, 4);
FIELD(ring_config, mounting, 12, 3);
FIELD(ring_config, reserved, 15, 1);
FIELD(ring_config, reserved_words, 16, 16);

SIZE(config, 128);
FIELD(config, size, 0, 4);
FIELD(config, ring, 4, 64);
FIELD(config, hand, 68, 4);
FIELD(config, counts_per_mm, 72, 4);
FIELD(config, acceleration, 76, 4);
FIELD(config, diagonal_boost, 80, 4);
FIELD(config, smoothing_min_cutoff_hz, 84, 4);
FIELD(config, smoothing_beta_per_mm, 88, 4);
FIELD(config, report_limit_counts, 92, 4);
FIELD(config, gestures, 96, 4);
FIELD(config, tap_ms, 100, 4);
FIELD(config, tap_mm, 104, 4);
FIELD(config, drag_window_ms, 108, 4);
FIELD(config, scroll_mm_per_detent, 112, 4);
FIELD(config, command_directions, 116, 4);
FIELD(config, drag_lock_ms, 120, 4);
FIELD(config, self_learning, 124, 4);

SIZE(sample, 32);
FIELD(sample, time_us, 0, 4);
FIELD(sample, ring, 4, 1);
FIELD(sample, untimed, 5, 1);
FIELD(sample, contact, 6, 1);
FIELD(sample, reserved, 7, 1);
FIELD(sample, accel_mps2, 8, 12);
FIELD(sample, gyro_radps, 20, 12);

SIZE(raw_sample, 20);
FIELD(raw_sample, time_us, 0, 4);
FIELD(raw_sample, ring, 4, 1);
FIELD(raw_sample, untimed, 5, 1);
FIELD(raw_sample, contact, 6, 1);
FIELD(raw_sample, reserved, 7, 1);
FIELD(raw_sample, accel_counts, 8, 6);
FIELD(raw_sample, gyro_counts, 14, 6);

SIZE(report, 56);
FIELD(report, x_mm, 0, 4);
FIELD(report, y_mm, 4, 4);
FIELD(report, x_counts, 8, 4);
FIELD(report, y_counts, 12, 4);
FIELD(report, wheel, 16, 4);
FIELD(report, pan, 20, 4);
FIELD(report, adjust_mm, 24, 4);
FIELD(report, event, 28, 1);
FIELD(report, buttons, 29, 1);
FIELD(report, touch, 30, 1);
FIELD(report, command, 31, 1);
FIELD(report, wheel_120ths, 32, 4);
FIELD(report, pan_120ths, 36, 4);
FIELD(report, time_us, 40, 4);
FIELD(report, age_us, 44, 4);
FIELD(report, confidence, 48, 4);
FIELD(report, more, 52, 1);
FIELD(report, reserved, 53, 3);

SIZE(ring_health, 80);
FIELD(ring_health, faults, 0, 4);
FIELD(ring_health, samples, 4, 4);
FIELD(ring_health, lost, 8, 4);
FIELD(ring_health, rejected, 12, 4);
FIELD(ring_health, clipped, 16, 4);
FIELD(ring_health, restarts, 20, 4);
FIELD(ring_health, rate_hz, 24, 4);
FIELD(ring_health, gyro_bias_radps, 28, 12);
FIELD(ring_health, attitude, 40, 16);
FIELD(ring_health, reserved_words, 56, 24);

SIZE(health, 168);
FIELD(health, ring, 0, 160);
FIELD(health, idle_ms, 160, 4);
FIELD(health, mounting_step, 164, 4);
