// Generated from mousering.h by examples/lib/header/generate. Do not edit.
/** How many rings there can be. Push the ones that you have. */
export const RINGS: 2;
/** The rate at which the pipeline runs. */
export const FRAME_RATE_HZ: 200;
/** The faults that keep a ring from moving the cursor; the rest are warnings. The bits that have no name are set aside for such faults in later releases. */
export const BLOCKING_FAULTS: 0xFF003E;
/** Enough for a profile in every release of this major version. */
export const PROFILE_BYTES: 256;
/** The most rows that one sample or tick writes. */
export const TRACE_BURST_ROWS: 64;

export const Status: {
    /** Done. */
    readonly OK: 0;
    /** Nothing to pull. Not an error. */
    readonly EMPTY: 1;
    /** A required pointer is null. */
    readonly ERROR_NULL: -1;
    /** A buffer, struct size or stride is too small. */
    readonly ERROR_SIZE: -2;
    /** A state, model or stride is misaligned. */
    readonly ERROR_ALIGNMENT: -3;
    /** The state has not been initialised. */
    readonly ERROR_STATE: -4;
    /** An argument or setting is outside its range. */
    readonly ERROR_ARGUMENT: -5;
    /** A configured rate is outside 100 to 1,000 Hz. */
    readonly ERROR_RATE: -6;
    /** A mounting does not name each axis once. */
    readonly ERROR_MOUNTING: -7;
    /** A mounting is a mirror image, not a rotation. */
    readonly ERROR_MIRRORED: -8;
    /** A sample was skipped: not finite, or a bad field. */
    readonly ERROR_SAMPLE: -9;
    /** The bytes are not a model, or not a profile. */
    readonly ERROR_FORMAT: -10;
    /** The model or profile needs a newer library. */
    readonly ERROR_VERSION: -11;
    /** The model or profile fails its checks. */
    readonly ERROR_DAMAGED: -12;
    /** A hint fits no recent motion, and was ignored. */
    readonly ERROR_HINT: -13;
    /** The model is old: run `mousering migrate` on it. */
    readonly ERROR_OUTDATED: -14;
};

export const Ring: {
    /** The ring at the base of the finger. */
    readonly PROXIMAL: 0;
    /** The ring on the middle bone; the better one alone. */
    readonly INTERMEDIATE: 1;
};

export const Hand: {
    /** The rings are on the right hand. */
    readonly RIGHT: 0;
    /** The rings are on the left hand. */
    readonly LEFT: 1;
};

export const Axis: {
    /** The sensor's x axis. Negate it for the opposite direction. */
    readonly X: 1;
    /** The sensor's y axis. */
    readonly Y: 2;
    /** The sensor's z axis. */
    readonly Z: 3;
};

export const Gesture: {
    /** A tap clicks. */
    readonly TAP: 0x01;
    /** A tap, then a slide, drags. */
    readonly DRAG: 0x02;
    /** A slide sideways and back, then a lift. */
    readonly RIGHT_CLICK: 0x04;
    /** A slide sideways and back, then onward. */
    readonly SCROLL: 0x08;
};

export const Contact: {
    /** Detect contact from the motion. */
    readonly DETECT: 0;
    /** A touch sensor or clutch button says: no contact. */
    readonly UP: 1;
    /** A touch sensor or clutch button says: contact. */
    readonly DOWN: 2;
};

export const Button: {
    /** As in a HID mouse report. */
    readonly LEFT: 0x01;
    /** As in a HID mouse report. */
    readonly RIGHT: 0x02;
};

export const Event: {
    /** Motion only. */
    readonly NONE: 0;
    /** The finger landed. */
    readonly TOUCH_DOWN: 1;
    /** The finger lifted. */
    readonly TOUCH_UP: 2;
    /** `buttons` gained a bit. */
    readonly BUTTON_DOWN: 3;
    /** `buttons` lost a bit. */
    readonly BUTTON_UP: 4;
    /** A flick picked `command`. */
    readonly COMMAND: 5;
    /** The command's adjustment is over. */
    readonly COMMAND_END: 6;
};

export const Mode: {
    /** A touchpad. The default. */
    readonly POINTER: 0;
    /** A flick (a quick stroke) picks a command to adjust. */
    readonly COMMAND: 1;
    /** No output. Tracking goes on, so switching back is instant. */
    readonly OFF: 2;
};

export const Fault: {
    /** The ring has stopped sending. */
    readonly SILENT: 0x0001;
    /** Its rate is too low, or not what it claims. */
    readonly RATE_LOW: 0x0002;
    /** Its acceleration lacks gravity. */
    readonly NO_GRAVITY: 0x0004;
    /** Its acceleration has the wrong unit or range. */
    readonly ACCEL_UNIT: 0x0008;
    /** Its gyroscope does not respond. */
    readonly GYRO_DEAD: 0x0010;
    /** Its angular rate has the wrong unit or range. */
    readonly GYRO_UNIT: 0x0020;
    /** It reached full scale lately. */
    readonly CLIPPING: 0x0040;
    /** It lost samples lately. */
    readonly LOSS: 0x0080;
    /** It seems to be on backwards. */
    readonly BACKWARDS: 0x0100;
    /** The two rings seem to have changed places. */
    readonly SWAPPED: 0x0200;
    /** The two rings seem to be on different fingers. */
    readonly TWO_FINGERS: 0x0400;
    /** Its values have frozen, or every read fails. */
    readonly FROZEN: 0x10000;
};

export const Mounting: {
    /** No search has been started. */
    readonly IDLE: 0;
    /** Ask the wearer to lay the hand flat and still. */
    readonly LAY_FLAT: 1;
    /** Ask the wearer to lift the straight finger. */
    readonly LIFT_FINGER: 2;
    /** The mounting is in use, and part of the profile. */
    readonly FOUND: 3;
};

export const Hint: {
    /** After a prompted stroke: the latest contact was meant to travel this many surface mm. */
    readonly STROKE: 0;
    /** As MOUSERING_HINT_STROKE, where only the direction is known. */
    readonly DIRECTION: 1;
    /** After a click: the target lay this many cursor counts from where the previous click was. */
    readonly TARGET: 2;
};

/** One ring's sensor. */
export interface RingConfig {
    /** Rate of untimed samples, 100 to 1,000. Default 200. */
    rate_hz: number;
    /** Full scale, 2 to 32, for raw counts and clipping. Default 16. */
    accel_range_g: number;
    /** Full scale in degrees a second, 125 to 4,000. Default 2,000. */
    gyro_range_dps: number;
    /** The sensor axis along the ring's x, y and z. Default X, Y, Z. */
    mounting: number[];
}

/** Settings. Start from mousering_config_default(). */
export interface Config {
    /** Proximal, then intermediate. */
    ring: RingConfig[];
    /** Default MOUSERING_RIGHT_HAND. */
    hand: number;
    /** Cursor gain, 0.1 to 1,000. Default 20. */
    counts_per_mm: number;
    /** Extra gain for fast motion, 0 to 1. Default 0, as hosts accelerate mice themselves. */
    acceleration: number;
    /** Extra gain toward the upper left and lower right, which are hard for a right hand to reach, 0 to 1. It is mirrored for a left hand. Default 0.1. */
    diagonal_boost: number;
    /** The cutoff at rest of the low-pass (1€) filter on motion, 0.001 to 1,000. Default 10. */
    smoothing_min_cutoff_hz: number;
    /** Hertz added to that cutoff for each mm/s of speed, 0 to 1,000. Default 0.3. */
    smoothing_beta_per_mm: number;
    /** The most counts or detents on an axis in one report; the rest waits. Default 0, no limit. */
    report_limit_counts: number;
    /** MOUSERING_GESTURE_ bits. Default all. */
    gestures: number;
    /** The longest that a tap lasts, 20 to 1,000. Default 250. */
    tap_ms: number;
    /** The furthest that a tap moves, 0.1 to 20. Default 2.5. */
    tap_mm: number;
    /** From a tap to a drag's landing, 20 to 1,000. Default 180. */
    drag_window_ms: number;
    /** Travel for one step of the wheel, 0.1 to 100. Default 2. */
    scroll_mm_per_detent: number;
    /** Flick directions in command mode: 4 (default) or 8. */
    command_directions: number;
    /** How long a drag outlasts a lift, so that the finger can land elsewhere and carry on, 0 to 30,000. A tap ends the drag sooner. Default 0: a lift ends it. */
    drag_lock_ms: number;
    /** 1 (default) to learn the personal correction from ordinary clicks; 0 for hints alone. */
    self_learning: number;
}

/** One reading of one ring, on the sensor's axes. Its layout is frozen. */
export interface Sample {
    /** When it was measured, not received, on the ring's clock. May wrap. */
    time_us: number;
    /** MOUSERING_PROXIMAL or MOUSERING_INTERMEDIATE. */
    ring: number;
    /** 1 to ignore `time_us` and assume the configured rate. */
    untimed: number;
    /** A MOUSERING_CONTACT_ value. */
    contact: number;
    /** Acceleration with gravity, in m/s². */
    accel_mps2: number[];
    /** Angular rate, in radians a second. */
    gyro_radps: number[];
}

/** A reading in the sensor's own counts, where 32,768 is the configured full scale. Frozen too. */
export interface RawSample {
    /** As in mousering_sample. */
    time_us: number;
    /** As in mousering_sample. */
    ring: number;
    /** As in mousering_sample. */
    untimed: number;
    /** As in mousering_sample. */
    contact: number;
    /** Acceleration with gravity. */
    accel_counts: number[];
    /** Angular rate. */
    gyro_counts: number[];
}

/** Motion since the previous report, followed by at most one event. */
export interface Report {
    /** Fingertip travel to the right, before gain. */
    x_mm: number;
    /** Fingertip travel away from the wrist, before gain. */
    y_mm: number;
    /** Cursor travel to the right. The remainder is carried. */
    x_counts: number;
    /** Cursor travel down. */
    y_counts: number;
    /** Scrolling in detents, positive up. */
    wheel: number;
    /** Scrolling in detents, positive right. */
    pan: number;
    /** Travel along the flick that picked `command`, to adjust its value. */
    adjust_mm: number;
    /** The MOUSERING_EVENT_ that followed the motion. */
    event: number;
    /** MOUSERING_BUTTON_ bits held after the event. */
    buttons: number;
    /** 1 if the finger is on the surface after the event. */
    touch: number;
    /** The latest flick, in eighths of a turn: 0 right, 2 forward, 4 left. */
    command: number;
    /** The same scrolling as `wheel`, in 120ths of a detent, for smooth scrolling. Use one or the other. Linux and Windows count in this unit. */
    wheel_120ths: number;
    /** The same scrolling as `pan`, in 120ths of a detent. */
    pan_120ths: number;
    /** When the event's frame was measured or, with no event, the latest frame. It is on the clock of the samples' `time_us`: the intermediate ring's, if the two differ. May wrap. */
    time_us: number;
    /** How long before the sample or tick that completed it the latest frame was measured. */
    age_us: number;
    /** How far the motion at `time_us` can be trusted, from 0 to 1. */
    confidence: number;
    /** 1 if another report is waiting. */
    more: number;
}

/** One ring's condition. The counters wrap. */
export interface RingHealth {
    /** MOUSERING_FAULT_ bits that hold now. */
    faults: number;
    /** Samples used. */
    samples: number;
    /** Samples missing from the timestamps' sequence. */
    lost: number;
    /** Samples that were invalid, wild, sent twice or out of order. */
    rejected: number;
    /** Samples at full scale. */
    clipped: number;
    /** Long gaps and jumps of the ring's clock. */
    restarts: number;
    /** The measured rate; 0 until it is known. */
    rate_hz: number;
    /** The learned bias, in the ring's frame. */
    gyro_bias_radps: number[];
    /** The rotation from the ring's frame to a world with z up, as a quaternion w, x, y, z. Its heading is arbitrary, and drifts. All zero while the ring is not being tracked. */
    attitude: number[];
}

/** The condition of the input. */
export interface Health {
    /** Proximal, then intermediate. */
    ring: RingHealth[];
    /** How long the hand has been still with no button held: a cue to sleep. */
    idle_ms: number;
    /** A MOUSERING_MOUNTING_ value. */
    mounting_step: number;
}
