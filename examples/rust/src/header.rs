// Generated from mousering.h by examples/lib/header/generate. Do not edit.
use core::mem::offset_of;

/// Changes when the ABI does.
pub const VERSION_MAJOR: u32 = 2;
/// Changes when something is added.
pub const VERSION_MINOR: u32 = 0;
/// Changes with fixes.
pub const VERSION_PATCH: u32 = 0;
/// Done.
pub const OK: i32 = 0;
/// Nothing to pull. Not an error.
pub const EMPTY: i32 = 1;
/// A required pointer is null.
pub const ERROR_NULL: i32 = -1;
/// A buffer, struct size or stride is too small.
pub const ERROR_SIZE: i32 = -2;
/// A state, model or stride is misaligned.
pub const ERROR_ALIGNMENT: i32 = -3;
/// The state has not been initialised.
pub const ERROR_STATE: i32 = -4;
/// An argument or setting is outside its range.
pub const ERROR_ARGUMENT: i32 = -5;
/// A configured rate is outside 100 to 1,000 Hz.
pub const ERROR_RATE: i32 = -6;
/// A mounting does not name each axis once.
pub const ERROR_MOUNTING: i32 = -7;
/// A mounting is a mirror image, not a rotation.
pub const ERROR_MIRRORED: i32 = -8;
/// A sample was skipped: not finite, or a bad field.
pub const ERROR_SAMPLE: i32 = -9;
/// The bytes are not a model, or not a profile.
pub const ERROR_FORMAT: i32 = -10;
/// The model or profile needs a newer library.
pub const ERROR_VERSION: i32 = -11;
/// The model or profile fails its checks.
pub const ERROR_DAMAGED: i32 = -12;
/// A hint fits no recent motion, and was ignored.
pub const ERROR_HINT: i32 = -13;
/// The model is old: run `mousering migrate` on it.
pub const ERROR_OUTDATED: i32 = -14;
/// The ring at the base of the finger.
pub const PROXIMAL: u8 = 0;
/// The ring on the middle bone; the better one alone.
pub const INTERMEDIATE: u8 = 1;
/// How many rings there can be. Push the ones that you have.
pub const RINGS: usize = 2;
/// The rings are on the right hand.
pub const RIGHT_HAND: u32 = 0;
/// The rings are on the left hand.
pub const LEFT_HAND: u32 = 1;
/// The sensor's x axis. Negate it for the opposite direction.
pub const AXIS_X: i8 = 1;
/// The sensor's y axis.
pub const AXIS_Y: i8 = 2;
/// The sensor's z axis.
pub const AXIS_Z: i8 = 3;
/// A tap clicks.
pub const GESTURE_TAP: u32 = 0x01;
/// A tap, then a slide, drags.
pub const GESTURE_DRAG: u32 = 0x02;
/// A slide sideways and back, then a lift.
pub const GESTURE_RIGHT_CLICK: u32 = 0x04;
/// A slide sideways and back, then onward.
pub const GESTURE_SCROLL: u32 = 0x08;
/// Enough for a state in every release of this major version. See mousering_state_size().
pub const STATE_BYTES: usize = 16384;
/// The rate at which the pipeline runs.
pub const FRAME_RATE_HZ: u32 = 200;
/// Detect contact from the motion.
pub const CONTACT_DETECT: u8 = 0;
/// A touch sensor or clutch button says: no contact.
pub const CONTACT_UP: u8 = 1;
/// A touch sensor or clutch button says: contact.
pub const CONTACT_DOWN: u8 = 2;
/// As in a HID mouse report.
pub const BUTTON_LEFT: u8 = 0x01;
/// As in a HID mouse report.
pub const BUTTON_RIGHT: u8 = 0x02;
/// Motion only.
pub const EVENT_NONE: u8 = 0;
/// The finger landed.
pub const EVENT_TOUCH_DOWN: u8 = 1;
/// The finger lifted.
pub const EVENT_TOUCH_UP: u8 = 2;
/// `buttons` gained a bit.
pub const EVENT_BUTTON_DOWN: u8 = 3;
/// `buttons` lost a bit.
pub const EVENT_BUTTON_UP: u8 = 4;
/// A flick picked `command`.
pub const EVENT_COMMAND: u8 = 5;
/// The command's adjustment is over.
pub const EVENT_COMMAND_END: u8 = 6;
/// A touchpad. The default.
pub const MODE_POINTER: u32 = 0;
/// A flick (a quick stroke) picks a command to adjust.
pub const MODE_COMMAND: u32 = 1;
/// No output. Tracking goes on, so switching back is instant.
pub const MODE_OFF: u32 = 2;
/// The ring has stopped sending.
pub const FAULT_SILENT: u32 = 0x0001;
/// Its rate is too low, or not what it claims.
pub const FAULT_RATE_LOW: u32 = 0x0002;
/// Its acceleration lacks gravity.
pub const FAULT_NO_GRAVITY: u32 = 0x0004;
/// Its acceleration has the wrong unit or range.
pub const FAULT_ACCEL_UNIT: u32 = 0x0008;
/// Its gyroscope does not respond.
pub const FAULT_GYRO_DEAD: u32 = 0x0010;
/// Its angular rate has the wrong unit or range.
pub const FAULT_GYRO_UNIT: u32 = 0x0020;
/// It reached full scale lately.
pub const FAULT_CLIPPING: u32 = 0x0040;
/// It lost samples lately.
pub const FAULT_LOSS: u32 = 0x0080;
/// It seems to be on backwards.
pub const FAULT_BACKWARDS: u32 = 0x0100;
/// The two rings seem to have changed places.
pub const FAULT_SWAPPED: u32 = 0x0200;
/// The two rings seem to be on different fingers.
pub const FAULT_TWO_FINGERS: u32 = 0x0400;
/// Its values have frozen, or every read fails.
pub const FAULT_FROZEN: u32 = 0x10000;
/// The faults that keep a ring from moving the cursor; the rest are warnings. The bits that have no
/// name are set aside for such faults in later releases.
pub const BLOCKING_FAULTS: u32 = 0xFF003E;
/// No search has been started.
pub const MOUNTING_IDLE: u32 = 0;
/// Ask the wearer to lay the hand flat and still.
pub const MOUNTING_LAY_FLAT: u32 = 1;
/// Ask the wearer to lift the straight finger.
pub const MOUNTING_LIFT_FINGER: u32 = 2;
/// The mounting is in use, and part of the profile.
pub const MOUNTING_FOUND: u32 = 3;
/// After a prompted stroke: the latest contact was meant to travel this many surface mm.
pub const HINT_STROKE: u32 = 0;
/// As MOUSERING_HINT_STROKE, where only the direction is known.
pub const HINT_DIRECTION: u32 = 1;
/// After a click: the target lay this many cursor counts from where the previous click was.
pub const HINT_TARGET: u32 = 2;
/// Enough for a profile in every release of this major version.
pub const PROFILE_BYTES: usize = 256;
/// The most rows that one sample or tick writes.
pub const TRACE_BURST_ROWS: usize = 64;

/// One ring's sensor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct RingConfig {
    /// Rate of untimed samples, 100 to 1,000. Default 200.
    pub rate_hz: f32,
    /// Full scale, 2 to 32, for raw counts and clipping. Default 16.
    pub accel_range_g: f32,
    /// Full scale in degrees a second, 125 to 4,000. Default 2,000.
    pub gyro_range_dps: f32,
    /// The sensor axis along the ring's x, y and z. Default X, Y, Z.
    pub mounting: [i8; 3],
    /// Zero.
    pub reserved: u8,
    /// Zero.
    pub reserved_words: [u32; 4],
}
const _: () = {
    assert!(size_of::<RingConfig>() == 32);
    assert!(offset_of!(RingConfig, rate_hz) == 0);
    assert!(offset_of!(RingConfig, accel_range_g) == 4);
    assert!(offset_of!(RingConfig, gyro_range_dps) == 8);
    assert!(offset_of!(RingConfig, mounting) == 12);
    assert!(offset_of!(RingConfig, reserved) == 15);
    assert!(offset_of!(RingConfig, reserved_words) == 16);
};

/// Settings. Start from mousering_config_default().
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Config {
    /// `sizeof` this struct, as the caller knows it.
    pub size: u32,
    /// Proximal, then intermediate.
    pub ring: [RingConfig; 2],
    /// Default MOUSERING_RIGHT_HAND.
    pub hand: u32,
    /// Cursor gain, 0.1 to 1,000. Default 20.
    pub counts_per_mm: f32,
    /// Extra gain for fast motion, 0 to 1. Default 0, as hosts accelerate mice themselves.
    pub acceleration: f32,
    /// Extra gain toward the upper left and lower right, which are hard for a right hand to reach,
    /// 0 to 1. It is mirrored for a left hand. Default 0.1.
    pub diagonal_boost: f32,
    /// The cutoff at rest of the low-pass (1€) filter on motion, 0.001 to 1,000. Default 10.
    pub smoothing_min_cutoff_hz: f32,
    /// Hertz added to that cutoff for each mm/s of speed, 0 to 1,000. Default 0.3.
    pub smoothing_beta_per_mm: f32,
    /// The most counts or detents on an axis in one report; the rest waits. Default 0, no limit.
    pub report_limit_counts: u32,
    /// MOUSERING_GESTURE_ bits. Default all.
    pub gestures: u32,
    /// The longest that a tap lasts, 20 to 1,000. Default 250.
    pub tap_ms: u32,
    /// The furthest that a tap moves, 0.1 to 20. Default 2.5.
    pub tap_mm: f32,
    /// From a tap to a drag's landing, 20 to 1,000. Default 180.
    pub drag_window_ms: u32,
    /// Travel for one step of the wheel, 0.1 to 100. Default 2.
    pub scroll_mm_per_detent: f32,
    /// Flick directions in command mode: 4 (default) or 8.
    pub command_directions: u32,
    /// How long a drag outlasts a lift, so that the finger can land elsewhere and carry on, 0 to
    /// 30,000. A tap ends the drag sooner. Default 0: a lift ends it.
    pub drag_lock_ms: u32,
    /// 1 (default) to learn the personal correction from ordinary clicks; 0 for hints alone.
    pub self_learning: u32,
}
const _: () = {
    assert!(size_of::<Config>() == 128);
    assert!(offset_of!(Config, size) == 0);
    assert!(offset_of!(Config, ring) == 4);
    assert!(offset_of!(Config, hand) == 68);
    assert!(offset_of!(Config, counts_per_mm) == 72);
    assert!(offset_of!(Config, acceleration) == 76);
    assert!(offset_of!(Config, diagonal_boost) == 80);
    assert!(offset_of!(Config, smoothing_min_cutoff_hz) == 84);
    assert!(offset_of!(Config, smoothing_beta_per_mm) == 88);
    assert!(offset_of!(Config, report_limit_counts) == 92);
    assert!(offset_of!(Config, gestures) == 96);
    assert!(offset_of!(Config, tap_ms) == 100);
    assert!(offset_of!(Config, tap_mm) == 104);
    assert!(offset_of!(Config, drag_window_ms) == 108);
    assert!(offset_of!(Config, scroll_mm_per_detent) == 112);
    assert!(offset_of!(Config, command_directions) == 116);
    assert!(offset_of!(Config, drag_lock_ms) == 120);
    assert!(offset_of!(Config, self_learning) == 124);
};

/// One reading of one ring, on the sensor's axes. Its layout is frozen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Sample {
    /// When it was measured, not received, on the ring's clock. May wrap.
    pub time_us: u32,
    /// MOUSERING_PROXIMAL or MOUSERING_INTERMEDIATE.
    pub ring: u8,
    /// 1 to ignore `time_us` and assume the configured rate.
    pub untimed: u8,
    /// A MOUSERING_CONTACT_ value.
    pub contact: u8,
    /// Zero.
    pub reserved: u8,
    /// Acceleration with gravity, in m/s².
    pub accel_mps2: [f32; 3],
    /// Angular rate, in radians a second.
    pub gyro_radps: [f32; 3],
}
const _: () = {
    assert!(size_of::<Sample>() == 32);
    assert!(offset_of!(Sample, time_us) == 0);
    assert!(offset_of!(Sample, ring) == 4);
    assert!(offset_of!(Sample, untimed) == 5);
    assert!(offset_of!(Sample, contact) == 6);
    assert!(offset_of!(Sample, reserved) == 7);
    assert!(offset_of!(Sample, accel_mps2) == 8);
    assert!(offset_of!(Sample, gyro_radps) == 20);
};

/// A reading in the sensor's own counts, where 32,768 is the configured full scale. Frozen too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct RawSample {
    /// As in mousering_sample.
    pub time_us: u32,
    /// As in mousering_sample.
    pub ring: u8,
    /// As in mousering_sample.
    pub untimed: u8,
    /// As in mousering_sample.
    pub contact: u8,
    /// Zero.
    pub reserved: u8,
    /// Acceleration with gravity.
    pub accel_counts: [i16; 3],
    /// Angular rate.
    pub gyro_counts: [i16; 3],
}
const _: () = {
    assert!(size_of::<RawSample>() == 20);
    assert!(offset_of!(RawSample, time_us) == 0);
    assert!(offset_of!(RawSample, ring) == 4);
    assert!(offset_of!(RawSample, untimed) == 5);
    assert!(offset_of!(RawSample, contact) == 6);
    assert!(offset_of!(RawSample, reserved) == 7);
    assert!(offset_of!(RawSample, accel_counts) == 8);
    assert!(offset_of!(RawSample, gyro_counts) == 14);
};

/// Motion since the previous report, followed by at most one event.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Report {
    /// Fingertip travel to the right, before gain.
    pub x_mm: f32,
    /// Fingertip travel away from the wrist, before gain.
    pub y_mm: f32,
    /// Cursor travel to the right. The remainder is carried.
    pub x_counts: i32,
    /// Cursor travel down.
    pub y_counts: i32,
    /// Scrolling in detents, positive up.
    pub wheel: i32,
    /// Scrolling in detents, positive right.
    pub pan: i32,
    /// Travel along the flick that picked `command`, to adjust its value.
    pub adjust_mm: f32,
    /// The MOUSERING_EVENT_ that followed the motion.
    pub event: u8,
    /// MOUSERING_BUTTON_ bits held after the event.
    pub buttons: u8,
    /// 1 if the finger is on the surface after the event.
    pub touch: u8,
    /// The latest flick, in eighths of a turn: 0 right, 2 forward, 4 left.
    pub command: u8,
    /// The same scrolling as `wheel`, in 120ths of a detent, for smooth scrolling. Use one or the
    /// other. Linux and Windows count in this unit.
    pub wheel_120ths: i32,
    /// The same scrolling as `pan`, in 120ths of a detent.
    pub pan_120ths: i32,
    /// When the event's frame was measured or, with no event, the latest frame. It is on the clock
    /// of the samples' `time_us`: the intermediate ring's, if the two differ. May wrap.
    pub time_us: u32,
    /// How long before the sample or tick that completed it the latest frame was measured.
    pub age_us: u32,
    /// How far the motion at `time_us` can be trusted, from 0 to 1.
    pub confidence: f32,
    /// 1 if another report is waiting.
    pub more: u8,
    /// Zero.
    pub reserved: [u8; 3],
}
const _: () = {
    assert!(size_of::<Report>() == 56);
    assert!(offset_of!(Report, x_mm) == 0);
    assert!(offset_of!(Report, y_mm) == 4);
    assert!(offset_of!(Report, x_counts) == 8);
    assert!(offset_of!(Report, y_counts) == 12);
    assert!(offset_of!(Report, wheel) == 16);
    assert!(offset_of!(Report, pan) == 20);
    assert!(offset_of!(Report, adjust_mm) == 24);
    assert!(offset_of!(Report, event) == 28);
    assert!(offset_of!(Report, buttons) == 29);
    assert!(offset_of!(Report, touch) == 30);
    assert!(offset_of!(Report, command) == 31);
    assert!(offset_of!(Report, wheel_120ths) == 32);
    assert!(offset_of!(Report, pan_120ths) == 36);
    assert!(offset_of!(Report, time_us) == 40);
    assert!(offset_of!(Report, age_us) == 44);
    assert!(offset_of!(Report, confidence) == 48);
    assert!(offset_of!(Report, more) == 52);
    assert!(offset_of!(Report, reserved) == 53);
};

/// One ring's condition. The counters wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct RingHealth {
    /// MOUSERING_FAULT_ bits that hold now.
    pub faults: u32,
    /// Samples used.
    pub samples: u32,
    /// Samples missing from the timestamps' sequence.
    pub lost: u32,
    /// Samples that were invalid, wild, sent twice or out of order.
    pub rejected: u32,
    /// Samples at full scale.
    pub clipped: u32,
    /// Long gaps and jumps of the ring's clock.
    pub restarts: u32,
    /// The measured rate; 0 until it is known.
    pub rate_hz: f32,
    /// The learned bias, in the ring's frame.
    pub gyro_bias_radps: [f32; 3],
    /// The rotation from the ring's frame to a world with z up, as a quaternion w, x, y, z. Its
    /// heading is arbitrary, and drifts. All zero while the ring is not being tracked.
    pub attitude: [f32; 4],
    /// Zero.
    pub reserved_words: [u32; 6],
}
const _: () = {
    assert!(size_of::<RingHealth>() == 80);
    assert!(offset_of!(RingHealth, faults) == 0);
    assert!(offset_of!(RingHealth, samples) == 4);
    assert!(offset_of!(RingHealth, lost) == 8);
    assert!(offset_of!(RingHealth, rejected) == 12);
    assert!(offset_of!(RingHealth, clipped) == 16);
    assert!(offset_of!(RingHealth, restarts) == 20);
    assert!(offset_of!(RingHealth, rate_hz) == 24);
    assert!(offset_of!(RingHealth, gyro_bias_radps) == 28);
    assert!(offset_of!(RingHealth, attitude) == 40);
    assert!(offset_of!(RingHealth, reserved_words) == 56);
};

/// The condition of the input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Health {
    /// Proximal, then intermediate.
    pub ring: [RingHealth; 2],
    /// How long the hand has been still with no button held: a cue to sleep.
    pub idle_ms: u32,
    /// A MOUSERING_MOUNTING_ value.
    pub mounting_step: u32,
}
const _: () = {
    assert!(size_of::<Health>() == 168);
    assert!(offset_of!(Health, ring) == 0);
    assert!(offset_of!(Health, idle_ms) == 160);
    assert!(offset_of!(Health, mounting_step) == 164);
};

/// The C functions, which mousering.h documents.
pub mod ffi {
    use super::*;
    use core::ffi::{c_char, c_void};

    unsafe extern "C" {
        pub fn mousering_version() -> u32;
        pub fn mousering_status_message(status: i32) -> *const c_char;
        pub fn mousering_model_default() -> *const c_void;
        pub fn mousering_model_without_taps() -> *const c_void;
        pub fn mousering_model_paper() -> *const c_void;
        pub fn mousering_model_open(bytes: *const c_void, size: usize, model: *mut *const c_void) -> i32;
        pub fn mousering_config_default(config: *mut Config, size: usize) -> i32;
        pub fn mousering_config_paper(config: *mut Config, size: usize) -> i32;
        pub fn mousering_refused_setting(config: *const Config) -> *const c_char;
        pub fn mousering_state_size() -> usize;
        pub fn mousering_init(state: *mut c_void, size: usize, model: *const c_void, config: *const Config) -> i32;
        pub fn mousering_get_config(state: *const c_void, config: *mut Config, size: usize) -> i32;
        pub fn mousering_set_config(state: *mut c_void, config: *const Config) -> i32;
        pub fn mousering_reset(state: *mut c_void) -> i32;
        pub fn mousering_push(state: *mut c_void, samples: *const Sample, count: usize, stride: usize) -> i32;
        pub fn mousering_push_raw(state: *mut c_void, samples: *const RawSample, count: usize, stride: usize) -> i32;
        pub fn mousering_tick(state: *mut c_void, now_us: u32) -> i32;
        pub fn mousering_pull(state: *mut c_void, report: *mut Report, size: usize) -> i32;
        pub fn mousering_reports_into(state: *mut c_void, reports: *mut Report, count: usize, size: usize) -> i32;
        pub fn mousering_reports_written(state: *const c_void) -> usize;
        pub fn mousering_set_mode(state: *mut c_void, mode: u32) -> i32;
        pub fn mousering_get_health(state: *const c_void, health: *mut Health, size: usize) -> i32;
        pub fn mousering_fault_message(faults: u32) -> *const c_char;
        pub fn mousering_find_mounting(state: *mut c_void) -> i32;
        pub fn mousering_hint(state: *mut c_void, kind: u32, x: f32, y: f32) -> i32;
        pub fn mousering_save_profile(state: *const c_void, profile: *mut c_void, size: usize) -> i32;
        pub fn mousering_load_profile(state: *mut c_void, profile: *const c_void, size: usize) -> i32;
        pub fn mousering_trace_columns() -> usize;
        pub fn mousering_trace_name(column: usize) -> *const c_char;
        pub fn mousering_trace_into(state: *mut c_void, rows: *mut f32, floats: usize) -> i32;
        pub fn mousering_trace_rows(state: *const c_void) -> usize;
    }
}
