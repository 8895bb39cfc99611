/**
 * @file
 * @brief Turns one or two IMU rings on an index finger into a touchpad on any surface.
 *
 * Push samples as they arrive, and pull reports when you want them:
 *
 * @code{.c}
 * static mousering_state state;
 * mousering_init(&state, sizeof state, mousering_model_default(), NULL);
 * ...
 * mousering_push(&state, &sample, 1, sizeof sample);
 * ...
 * mousering_report report;
 * while (mousering_pull(&state, &report, sizeof report) == MOUSERING_OK) {
 *     move_cursor(report.x_counts, report.y_counts, report.buttons);
 * }
 * @endcode
 *
 * @par Terms
 * - A sample is one reading of one ring's IMU: its accelerometer and gyroscope.
 * - A frame is one 5 ms step of the library, made from the samples.
 * - A contact lasts from the fingertip's landing on the surface to its lift.
 * - A count is a mouse's smallest step, and a detent is one notch of its wheel.
 * - A ring's mounting is the way that the sensor's axes lie in it.
 * - A gyro's bias is what it reads when it is not turning.
 * - The personal correction is a learned matrix that straightens one wearer's strokes.
 * - A profile is what has been learned about one wearer, as bytes to store.
 * - The paper is MouseRing (Shen et al., CHI 2024), which this library follows.
 *
 * @par Axes
 * - Ring: x to the right, y toward the fingertip, z out of the back of the finger, on either hand.
 *   A flat finger, palm down, reads +9.81 m/s² on z. Rotation is right-handed.
 * - Surface: x to the right, y away from the wrist along the forearm, in millimetres.
 * - Cursor: x to the right, y down, in counts.
 *
 * @par Threads
 * The library has no locks and no global state. Separate states may be used at the same time, and
 * may share a model. Calls on one state must not overlap: keep them in one task, or hold a lock.
 * An interrupt handler should queue its sample for that task. No call blocks or allocates.
 *
 * @par Errors
 * A call that fails returns a negative status and leaves the state usable.
 *
 * @par Compatibility
 * Within a major version, structs grow only at their end, and every call is told the size of the
 * caller's struct. Settings that the caller lacks take their defaults, and settings that the
 * library lacks must be zero. The two per-ring structs keep their size, and gain fields from their
 * reserved words. The two sample structs are frozen: they will never gain a field.
 */
#ifndef MOUSERING_H
#define MOUSERING_H

#include <stddef.h>
#include <stdint.h>

/** @cond */
#if defined(MOUSERING_BUILDING_SHARED) && defined(_WIN32)
#define MOUSERING_API __declspec(dllexport)
#elif defined(MOUSERING_BUILDING_SHARED)
#define MOUSERING_API __attribute__((visibility("default")))
#else
#define MOUSERING_API
#endif
/** @endcond */

#ifdef __cplusplus
extern "C" {
#endif

/** @defgroup status Version and status
 * @{ */

#define MOUSERING_VERSION_MAJOR 2 /**< Changes when the ABI does. */
#define MOUSERING_VERSION_MINOR 0 /**< Changes when something is added. */
#define MOUSERING_VERSION_PATCH 0 /**< Changes with fixes. */

/** @return The linked library's version: major × 10000 + minor × 100 + patch. */
MOUSERING_API uint32_t mousering_version(void);

/** MOUSERING_OK, MOUSERING_EMPTY, or a negative error. */
typedef int32_t mousering_status;

#define MOUSERING_OK 0                 /**< Done. */
#define MOUSERING_EMPTY 1              /**< Nothing to pull. Not an error. */
#define MOUSERING_ERROR_NULL (-1)      /**< A required pointer is null. */
#define MOUSERING_ERROR_SIZE (-2)      /**< A buffer, struct size or stride is too small. */
#define MOUSERING_ERROR_ALIGNMENT (-3) /**< A state, model or stride is misaligned. */
#define MOUSERING_ERROR_STATE (-4)     /**< The state has not been initialised. */
#define MOUSERING_ERROR_ARGUMENT (-5)  /**< An argument or setting is outside its range. */
#define MOUSERING_ERROR_RATE (-6)      /**< A configured rate is outside 100 to 1,000 Hz. */
#define MOUSERING_ERROR_MOUNTING (-7)  /**< A mounting does not name each axis once. */
#define MOUSERING_ERROR_MIRRORED (-8)  /**< A mounting is a mirror image, not a rotation. */
#define MOUSERING_ERROR_SAMPLE (-9)    /**< A sample was skipped: not finite, or a bad field. */
#define MOUSERING_ERROR_FORMAT (-10)   /**< The bytes are not a model, or not a profile. */
#define MOUSERING_ERROR_VERSION (-11)  /**< The model or profile needs a newer library. */
#define MOUSERING_ERROR_DAMAGED (-12)  /**< The model or profile fails its checks. */
#define MOUSERING_ERROR_HINT (-13)     /**< A hint fits no recent motion, and was ignored. */
#define MOUSERING_ERROR_OUTDATED (-14) /**< The model is old: run `mousering migrate` on it. */

/** @param status Any value. @return A constant English sentence for it; never null. */
MOUSERING_API const char *mousering_status_message(mousering_status status);

/** @} */

/** @defgroup models Models
 * A model serves either hand, with one ring or two. Only the models that a program names are
 * linked into it.
 * @{ */

/** Trained weights, with the filter settings that they were trained for. */
typedef struct mousering_model mousering_model;

/** @return The model to use unless you have a reason not to. */
MOUSERING_API const mousering_model *mousering_model_default(void);

/** @return A model trained without the public tap recordings, whose source has no licence. */
MOUSERING_API const mousering_model *mousering_model_without_taps(void);

/** @return The paper's recipe, for comparison. Pair it with mousering_config_paper(). */
MOUSERING_API const mousering_model *mousering_model_paper(void);

/**
 * Checks a model file for use in place, from memory or flash. Nothing is copied.
 * @param bytes The file, aligned to 4 bytes. It must stay unchanged while any state uses it.
 * @param size  Its length.
 * @param[out] model The model, or null on failure.
 * @return MOUSERING_OK, or why the file cannot be used.
 */
MOUSERING_API mousering_status mousering_model_open(const void *bytes, size_t size,
                                                    const mousering_model **model);

/** @} */

/** @defgroup setup Set-up
 * @{ */

#define MOUSERING_PROXIMAL 0     /**< The ring at the base of the finger. */
#define MOUSERING_INTERMEDIATE 1 /**< The ring on the middle bone; the better one alone. */
#define MOUSERING_RINGS 2        /**< How many rings there can be. Push the ones that you have. */

#define MOUSERING_RIGHT_HAND 0 /**< The rings are on the right hand. */
#define MOUSERING_LEFT_HAND 1  /**< The rings are on the left hand. */

#define MOUSERING_AXIS_X 1 /**< The sensor's x axis. Negate it for the opposite direction. */
#define MOUSERING_AXIS_Y 2 /**< The sensor's y axis. */
#define MOUSERING_AXIS_Z 3 /**< The sensor's z axis. */

#define MOUSERING_GESTURE_TAP 0x01         /**< A tap clicks. */
#define MOUSERING_GESTURE_DRAG 0x02        /**< A tap, then a slide, drags. */
#define MOUSERING_GESTURE_RIGHT_CLICK 0x04 /**< A slide sideways and back, then a lift. */
#define MOUSERING_GESTURE_SCROLL 0x08      /**< A slide sideways and back, then onward. */

/** One ring's sensor. */
typedef struct mousering_ring_config {
    float rate_hz;        /**< Rate of untimed samples, 100 to 1,000. Default 200. */
    float accel_range_g;  /**< Full scale, 2 to 32, for raw counts and clipping. Default 16. */
    float gyro_range_dps; /**< Full scale in degrees a second, 125 to 4,000. Default 2,000. */
    int8_t mounting[3];   /**< The sensor axis along the ring's x, y and z. Default X, Y, Z. */
    uint8_t reserved;     /**< Zero. */
    uint32_t reserved_words[4]; /**< Zero. */
} mousering_ring_config;

/** Settings. Start from mousering_config_default(). */
typedef struct mousering_config {
    uint32_t size; /**< `sizeof` this struct, as the caller knows it. */
    mousering_ring_config ring[MOUSERING_RINGS]; /**< Proximal, then intermediate. */
    uint32_t hand;                               /**< Default MOUSERING_RIGHT_HAND. */

    float counts_per_mm; /**< Cursor gain, 0.1 to 1,000. Default 20. */
    /** Extra gain for fast motion, 0 to 1. Default 0, as hosts accelerate mice themselves. */
    float acceleration;
    /** Extra gain toward the upper left and lower right, which are hard for a right hand to reach,
     * 0 to 1. It is mirrored for a left hand. Default 0.1. */
    float diagonal_boost;
    /** The cutoff at rest of the low-pass (1€) filter on motion, 0.001 to 1,000. Default 10. */
    float smoothing_min_cutoff_hz;
    /** Hertz added to that cutoff for each mm/s of speed, 0 to 1,000. Default 0.3. */
    float smoothing_beta_per_mm;
    /** The most counts or detents on an axis in one report; the rest waits. Default 0, no limit. */
    uint32_t report_limit_counts;

    uint32_t gestures;           /**< MOUSERING_GESTURE_ bits. Default all. */
    uint32_t tap_ms;             /**< The longest that a tap lasts, 20 to 1,000. Default 250. */
    float tap_mm;                /**< The furthest that a tap moves, 0.1 to 20. Default 2.5. */
    uint32_t drag_window_ms;     /**< From a tap to a drag's landing, 20 to 1,000. Default 180. */
    float scroll_mm_per_detent;  /**< Travel for one step of the wheel, 0.1 to 100. Default 2. */
    uint32_t command_directions; /**< Flick directions in command mode: 4 (default) or 8. */
    /** How long a drag outlasts a lift, so that the finger can land elsewhere and carry on, 0 to
     * 30,000. A tap ends the drag sooner. Default 0: a lift ends it. */
    uint32_t drag_lock_ms;

    /** 1 (default) to learn the personal correction from ordinary clicks; 0 for hints alone. */
    uint32_t self_learning;
} mousering_config;

/**
 * Fills in the default settings.
 * @param[out] config The settings.
 * @param size `sizeof *config`.
 * @return MOUSERING_OK or an error.
 */
MOUSERING_API mousering_status mousering_config_default(mousering_config *config, size_t size);

/** Fills in the paper's smoothing, with no gestures and no self-learning.
 * @copydetails mousering_config_default */
MOUSERING_API mousering_status mousering_config_paper(mousering_config *config, size_t size);

/**
 * Says why mousering_init() or mousering_set_config() refuses some settings.
 * @param config The settings.
 * @return The first refused field's name, such as "tap_ms" or "ring[1].mounting", as constant text.
 *         Null if the settings are valid, or are null.
 */
MOUSERING_API const char *mousering_refused_setting(const mousering_config *config);

/** Enough for a state in every release of this major version. See mousering_state_size(). */
#define MOUSERING_STATE_BYTES 16384

/**
 * Memory for one hand. It needs no clean-up, and may be moved or copied within a process. A copy
 * refers to the same model and buffers.
 */
typedef union mousering_state {
    uint8_t opaque[MOUSERING_STATE_BYTES]; /**< Private. */
    uint64_t alignment;                    /**< Private. */
} mousering_state;

/**
 * To save memory, give mousering_init() this many bytes, aligned to 8, in place of a whole
 * ::mousering_state. No call touches any beyond them.
 * @return The bytes that a state needs in this build of the library: a multiple of 8.
 */
MOUSERING_API size_t mousering_state_size(void);

/**
 * Prepares a state. On failure the memory is untouched.
 * @param[out] state The caller's memory.
 * @param size   Its length: at least mousering_state_size().
 * @param model  For example mousering_model_default().
 * @param config The settings, which are copied; null for the defaults.
 * @return MOUSERING_OK or an error.
 */
MOUSERING_API mousering_status mousering_init(mousering_state *state, size_t size,
                                              const mousering_model *model,
                                              const mousering_config *config);

/**
 * Reads the settings in use, with any mounting that was found or loaded since.
 * @param state The state.
 * @param[out] config The settings.
 * @param size `sizeof *config`.
 * @return MOUSERING_OK or an error.
 */
MOUSERING_API mousering_status mousering_get_config(const mousering_state *state,
                                                    mousering_config *config, size_t size);

/**
 * Changes the settings of a running state. Changing the hand or a ring's settings acts as
 * mousering_reset(), zeroes the health counters, and forgets that ring's bias and how the rings
 * sit. Only a change of hand forgets the personal correction.
 * @param state  The state.
 * @param config The settings.
 * @return MOUSERING_OK, or an error with nothing changed.
 */
MOUSERING_API mousering_status mousering_set_config(mousering_state *state,
                                                    const mousering_config *config);

/**
 * Starts a new stream, as after sleep or reconnection. The cursor stops and buttons are released.
 * Settings, gyro bias, the personal correction and reports not yet pulled are kept.
 * So is whether the finger touches, if the hand was still and has not turned far when samples
 * return.
 * @param state The state.
 * @return MOUSERING_OK or an error.
 */
MOUSERING_API mousering_status mousering_reset(mousering_state *state);

/** @} */

/** @defgroup input Pushing samples
 * Samples at 100 to 1,000 Hz become frames at 200 Hz. Only these calls run frames. For the same
 * samples and clock readings, the output does not depend on how they were batched.
 * @{ */

#define MOUSERING_FRAME_RATE_HZ 200 /**< The rate at which the pipeline runs. */

#define MOUSERING_CONTACT_DETECT 0 /**< Detect contact from the motion. */
#define MOUSERING_CONTACT_UP 1     /**< A touch sensor or clutch button says: no contact. */
#define MOUSERING_CONTACT_DOWN 2   /**< A touch sensor or clutch button says: contact. */

/** One reading of one ring, on the sensor's axes. Its layout is frozen. */
typedef struct mousering_sample {
    uint32_t time_us;    /**< When it was measured, not received, on the ring's clock. May wrap. */
    uint8_t ring;        /**< MOUSERING_PROXIMAL or MOUSERING_INTERMEDIATE. */
    uint8_t untimed;     /**< 1 to ignore `time_us` and assume the configured rate. */
    uint8_t contact;     /**< A MOUSERING_CONTACT_ value. */
    uint8_t reserved;    /**< Zero. */
    float accel_mps2[3]; /**< Acceleration with gravity, in m/s². */
    float gyro_radps[3]; /**< Angular rate, in radians a second. */
} mousering_sample;

/** A reading in the sensor's own counts, where 32,768 is the configured full scale. Frozen too. */
typedef struct mousering_raw_sample {
    uint32_t time_us;        /**< As in ::mousering_sample. */
    uint8_t ring;            /**< As in ::mousering_sample. */
    uint8_t untimed;         /**< As in ::mousering_sample. */
    uint8_t contact;         /**< As in ::mousering_sample. */
    uint8_t reserved;        /**< Zero. */
    int16_t accel_counts[3]; /**< Acceleration with gravity. */
    int16_t gyro_counts[3];  /**< Angular rate. */
} mousering_raw_sample;

/**
 * Takes one sample or many, of either ring, and runs the frames that they complete.
 * @param state   The state.
 * @param samples The samples, in the order received.
 * @param count   How many.
 * @param stride  Bytes from one to the next: `sizeof *samples` for an array. Any bytes between
 *                samples are yours, and are never read.
 * @return MOUSERING_OK or an error. After MOUSERING_ERROR_SAMPLE the good samples were all used.
 */
MOUSERING_API mousering_status mousering_push(mousering_state *state,
                                              const mousering_sample *samples, size_t count,
                                              size_t stride);

/** @copydoc mousering_push */
MOUSERING_API mousering_status mousering_push_raw(mousering_state *state,
                                                  const mousering_raw_sample *samples, size_t count,
                                                  size_t stride);

/**
 * Reports the caller's own clock. It aligns two rings whose clocks differ, and it is the only way
 * to notice that every ring has gone silent. Over a radio, call it before each push and on a timer.
 * @param state  The state.
 * @param now_us Any steady clock. May wrap.
 * @return MOUSERING_OK or an error.
 */
MOUSERING_API mousering_status mousering_tick(mousering_state *state, uint32_t now_us);

/** @} */

/** @defgroup output Pulling reports
 * @{ */

#define MOUSERING_BUTTON_LEFT 0x01  /**< As in a HID mouse report. */
#define MOUSERING_BUTTON_RIGHT 0x02 /**< As in a HID mouse report. */

#define MOUSERING_EVENT_NONE 0        /**< Motion only. */
#define MOUSERING_EVENT_TOUCH_DOWN 1  /**< The finger landed. */
#define MOUSERING_EVENT_TOUCH_UP 2    /**< The finger lifted. */
#define MOUSERING_EVENT_BUTTON_DOWN 3 /**< `buttons` gained a bit. */
#define MOUSERING_EVENT_BUTTON_UP 4   /**< `buttons` lost a bit. */
#define MOUSERING_EVENT_COMMAND 5     /**< A flick picked `command`. */
#define MOUSERING_EVENT_COMMAND_END 6 /**< The command's adjustment is over. */

/** Motion since the previous report, followed by at most one event. */
typedef struct mousering_report {
    float x_mm;       /**< Fingertip travel to the right, before gain. */
    float y_mm;       /**< Fingertip travel away from the wrist, before gain. */
    int32_t x_counts; /**< Cursor travel to the right. The remainder is carried. */
    int32_t y_counts; /**< Cursor travel down. */
    int32_t wheel;    /**< Scrolling in detents, positive up. */
    int32_t pan;      /**< Scrolling in detents, positive right. */
    float adjust_mm;  /**< Travel along the flick that picked `command`, to adjust its value. */
    uint8_t event;    /**< The MOUSERING_EVENT_ that followed the motion. */
    uint8_t buttons;  /**< MOUSERING_BUTTON_ bits held after the event. */
    uint8_t touch;    /**< 1 if the finger is on the surface after the event. */
    uint8_t command;  /**< The latest flick, in eighths of a turn: 0 right, 2 forward, 4 left. */
    /** The same scrolling as `wheel`, in 120ths of a detent, for smooth scrolling. Use one or the
     * other. Linux and Windows count in this unit. */
    int32_t wheel_120ths;
    int32_t pan_120ths; /**< The same scrolling as `pan`, in 120ths of a detent. */
    /** When the event's frame was measured or, with no event, the latest frame. It is on the clock
     * of the samples' `time_us`: the intermediate ring's, if the two differ. May wrap. */
    uint32_t time_us;
    /** How long before the sample or tick that completed it the latest frame was measured. */
    uint32_t age_us;
    float confidence;    /**< How far the motion at `time_us` can be trusted, from 0 to 1. */
    uint8_t more;        /**< 1 if another report is waiting. */
    uint8_t reserved[3]; /**< Zero. */
} mousering_report;

/**
 * Takes the oldest report. Call it until it returns MOUSERING_EMPTY, as often or seldom as you
 * like. Past 12 waiting events, the oldest finished touches are dropped, then finished clicks and
 * commands. Cursor motion is kept, and a press that you have pulled always gets its release.
 * @param state The state.
 * @param[out] report The report; with MOUSERING_EMPTY, no motion and the present buttons and touch.
 * @param size `sizeof *report`.
 * @return MOUSERING_OK, MOUSERING_EMPTY or an error.
 */
MOUSERING_API mousering_status mousering_pull(mousering_state *state, mousering_report *report,
                                              size_t size);

/**
 * Keeps each frame's reports apart, for logging or plotting. One push may run many frames, whose
 * motion mousering_pull() sums. After this call the library instead pulls into `reports` at the end
 * of every frame, and does not round millimetres. A frame writes at least one report, and its last
 * has `more` at 0. Once the buffer is full, reports wait for mousering_pull() as usual. Call this
 * again to reuse the buffer.
 * @param state The state.
 * @param[out] reports The buffer, which must last until it is replaced; null stops it.
 * @param count How many reports it has room for.
 * @param size  `sizeof *reports`.
 * @return MOUSERING_OK or an error.
 */
MOUSERING_API mousering_status mousering_reports_into(mousering_state *state,
                                                      mousering_report *reports, size_t count,
                                                      size_t size);

/** @param state The state. @return Reports written since mousering_reports_into(), or 0. */
MOUSERING_API size_t mousering_reports_written(const mousering_state *state);

#define MOUSERING_MODE_POINTER 0 /**< A touchpad. The default. */
#define MOUSERING_MODE_COMMAND 1 /**< A flick (a quick stroke) picks a command to adjust. */
#define MOUSERING_MODE_OFF 2     /**< No output. Tracking goes on, so switching back is instant. */

/**
 * Chooses what the finger does. A change releases any held button.
 * @param state The state.
 * @param mode  A MOUSERING_MODE_ value.
 * @return MOUSERING_OK or an error.
 */
MOUSERING_API mousering_status mousering_set_mode(mousering_state *state, uint32_t mode);

/** @} */

/** @defgroup health Health
 * @{ */

#define MOUSERING_FAULT_SILENT 0x0001      /**< The ring has stopped sending. */
#define MOUSERING_FAULT_RATE_LOW 0x0002    /**< Its rate is too low, or not what it claims. */
#define MOUSERING_FAULT_NO_GRAVITY 0x0004  /**< Its acceleration lacks gravity. */
#define MOUSERING_FAULT_ACCEL_UNIT 0x0008  /**< Its acceleration has the wrong unit or range. */
#define MOUSERING_FAULT_GYRO_DEAD 0x0010   /**< Its gyroscope does not respond. */
#define MOUSERING_FAULT_GYRO_UNIT 0x0020   /**< Its angular rate has the wrong unit or range. */
#define MOUSERING_FAULT_CLIPPING 0x0040    /**< It reached full scale lately. */
#define MOUSERING_FAULT_LOSS 0x0080        /**< It lost samples lately. */
#define MOUSERING_FAULT_BACKWARDS 0x0100   /**< It seems to be on backwards. */
#define MOUSERING_FAULT_SWAPPED 0x0200     /**< The two rings seem to have changed places. */
#define MOUSERING_FAULT_TWO_FINGERS 0x0400 /**< The two rings seem to be on different fingers. */
#define MOUSERING_FAULT_FROZEN 0x10000     /**< Its values have frozen, or every read fails. */

/** The faults that keep a ring from moving the cursor; the rest are warnings. The bits that have no
 * name are set aside for such faults in later releases. */
#define MOUSERING_BLOCKING_FAULTS 0xFF003E

#define MOUSERING_MOUNTING_IDLE 0        /**< No search has been started. */
#define MOUSERING_MOUNTING_LAY_FLAT 1    /**< Ask the wearer to lay the hand flat and still. */
#define MOUSERING_MOUNTING_LIFT_FINGER 2 /**< Ask the wearer to lift the straight finger. */
#define MOUSERING_MOUNTING_FOUND 3       /**< The mounting is in use, and part of the profile. */

/** One ring's condition. The counters wrap. */
typedef struct mousering_ring_health {
    uint32_t faults;          /**< MOUSERING_FAULT_ bits that hold now. */
    uint32_t samples;         /**< Samples used. */
    uint32_t lost;            /**< Samples missing from the timestamps' sequence. */
    uint32_t rejected;        /**< Samples that were invalid, wild, sent twice or out of order. */
    uint32_t clipped;         /**< Samples at full scale. */
    uint32_t restarts;        /**< Long gaps and jumps of the ring's clock. */
    float rate_hz;            /**< The measured rate; 0 until it is known. */
    float gyro_bias_radps[3]; /**< The learned bias, in the ring's frame. */
    /** The rotation from the ring's frame to a world with z up, as a quaternion w, x, y, z. Its
     * heading is arbitrary, and drifts. All zero while the ring is not being tracked. */
    float attitude[4];
    uint32_t reserved_words[6]; /**< Zero. */
} mousering_ring_health;

/** The condition of the input. */
typedef struct mousering_health {
    mousering_ring_health ring[MOUSERING_RINGS]; /**< Proximal, then intermediate. */
    uint32_t idle_ms; /**< How long the hand has been still with no button held: a cue to sleep. */
    uint32_t mounting_step; /**< A MOUSERING_MOUNTING_ value. */
} mousering_health;

/**
 * Says what is wrong with the input, if anything. Input that is plainly wrong moves no cursor.
 * @param state The state.
 * @param[out] health The condition.
 * @param size `sizeof *health`.
 * @return MOUSERING_OK or an error.
 */
MOUSERING_API mousering_status mousering_get_health(const mousering_state *state,
                                                    mousering_health *health, size_t size);

/** @param faults Any bits. @return A constant English sentence for the lowest; never null. */
MOUSERING_API const char *mousering_fault_message(uint32_t faults);

/** @} */

/** @defgroup wearer Learning the wearer
 * @{ */

/**
 * Starts a guided search for each ring's mounting. Keep pushing, and prompt the wearer from
 * mousering_health::mounting_step. The cursor stays still until the search ends or is abandoned
 * with mousering_reset().
 * @param state The state.
 * @return MOUSERING_OK or an error.
 */
MOUSERING_API mousering_status mousering_find_mounting(mousering_state *state);

/** After a prompted stroke: the latest contact was meant to travel this many surface mm. */
#define MOUSERING_HINT_STROKE 0
/** As MOUSERING_HINT_STROKE, where only the direction is known. */
#define MOUSERING_HINT_DIRECTION 1
/** After a click: the target lay this many cursor counts from where the previous click was. */
#define MOUSERING_HINT_TARGET 2

/**
 * Tells the library where the wearer meant to go. A small, bounded correction learns from it, and
 * discounts hints that disagree with the others. Each motion serves one hint.
 * @param state The state.
 * @param kind  A MOUSERING_HINT_ value, which gives the axes and unit of `x` and `y`.
 * @param x     The intended travel along x.
 * @param y     The intended travel along y.
 * @return MOUSERING_OK or an error: MOUSERING_ERROR_HINT for a used motion, or one under 2.5 mm.
 */
MOUSERING_API mousering_status mousering_hint(mousering_state *state, uint32_t kind, float x,
                                              float y);

/** Enough for a profile in every release of this major version. */
#define MOUSERING_PROFILE_BYTES 256

/**
 * Saves the hand, the mountings, the gyro biases and all that has been learned of the wearer's
 * strokes, in a form that every later release on any processor can load.
 * @param state The state.
 * @param[out] profile Receives MOUSERING_PROFILE_BYTES bytes.
 * @param size The room there.
 * @return MOUSERING_OK or an error.
 */
MOUSERING_API mousering_status mousering_save_profile(const mousering_state *state, void *profile,
                                                      size_t size);

/**
 * Restores a saved profile, then acts as mousering_reset().
 * @param state   The state.
 * @param profile The saved bytes.
 * @param size    Their length.
 * @return MOUSERING_OK, or an error with nothing changed.
 */
MOUSERING_API mousering_status mousering_load_profile(mousering_state *state, const void *profile,
                                                      size_t size);

/** @} */

/** @defgroup trace Seeing inside
 * A trace has a row of floats for each frame, with each stage's values. Find columns by name:
 * any release may change them. docs/trace.md describes each.
 * @{ */

#define MOUSERING_TRACE_BURST_ROWS 64 /**< The most rows that one sample or tick writes. */

/** @return How many floats a row has. */
MOUSERING_API size_t mousering_trace_columns(void);

/** @param column From 0. @return Its name, or null past the last. */
MOUSERING_API const char *mousering_trace_name(size_t column);

/**
 * Records the frames that follow from the start of `rows`, until it is full. Call it again to
 * reuse the buffer. Tracing does not change the output.
 * @param state The state.
 * @param[out] rows The buffer, which must outlive the trace; null stops tracing.
 * @param floats    How many floats it has room for.
 * @return MOUSERING_OK or an error.
 */
MOUSERING_API mousering_status mousering_trace_into(mousering_state *state, float *rows,
                                                    size_t floats);

/** @param state The state. @return Rows written since mousering_trace_into(); 0 for a bad state. */
MOUSERING_API size_t mousering_trace_rows(const mousering_state *state);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
