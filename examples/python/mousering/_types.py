"""The constants and structs of mousering.h, which documents them."""

from __future__ import annotations

from ctypes import Array, Structure, c_float, c_int8, c_int32, c_uint8, c_uint32
from enum import IntEnum, IntFlag
from numbers import Integral

BLOCKING_FAULTS = 0xFF003E
FRAME_RATE_HZ = 200
PROFILE_BYTES = 256
RINGS = 2
TRACE_BURST_ROWS = 64
VERSION_MAJOR = 2


class Status(IntEnum):
    OK = 0
    EMPTY = 1
    ERROR_NULL = -1
    ERROR_SIZE = -2
    ERROR_ALIGNMENT = -3
    ERROR_STATE = -4
    ERROR_ARGUMENT = -5
    ERROR_RATE = -6
    ERROR_MOUNTING = -7
    ERROR_MIRRORED = -8
    ERROR_SAMPLE = -9
    ERROR_FORMAT = -10
    ERROR_VERSION = -11
    ERROR_DAMAGED = -12
    ERROR_HINT = -13
    ERROR_OUTDATED = -14


class Ring(IntEnum):
    PROXIMAL = 0
    INTERMEDIATE = 1


class Hand(IntEnum):
    RIGHT = 0
    LEFT = 1


class Axis(IntEnum):
    X = 1
    Y = 2
    Z = 3


class Gesture(IntFlag):
    TAP = 0x01
    DRAG = 0x02
    RIGHT_CLICK = 0x04
    SCROLL = 0x08


class Contact(IntEnum):
    DETECT = 0
    UP = 1
    DOWN = 2


class Button(IntFlag):
    LEFT = 0x01
    RIGHT = 0x02


class Event(IntEnum):
    NONE = 0
    TOUCH_DOWN = 1
    TOUCH_UP = 2
    BUTTON_DOWN = 3
    BUTTON_UP = 4
    COMMAND = 5
    COMMAND_END = 6


class Mode(IntEnum):
    POINTER = 0
    COMMAND = 1
    OFF = 2


class Fault(IntFlag):
    SILENT = 0x0001
    RATE_LOW = 0x0002
    NO_GRAVITY = 0x0004
    ACCEL_UNIT = 0x0008
    GYRO_DEAD = 0x0010
    GYRO_UNIT = 0x0020
    CLIPPING = 0x0040
    LOSS = 0x0080
    BACKWARDS = 0x0100
    SWAPPED = 0x0200
    TWO_FINGERS = 0x0400
    FROZEN = 0x10000


class Mounting(IntEnum):
    IDLE = 0
    LAY_FLAT = 1
    LIFT_FINGER = 2
    FOUND = 3


class Hint(IntEnum):
    STROKE = 0
    DIRECTION = 1
    TARGET = 2


class Struct(Structure):
    """A struct that prints its fields. Each subclass has empty slots, so a misspelt one raises."""

    __slots__ = ()

    def __repr__(self) -> str:
        values = ((field[0], getattr(self, field[0])) for field in self._fields_)
        shown = (f"{name}={v[:] if isinstance(v, Array) else v!r}" for name, v in values)
        return f"{type(self).__name__}({', '.join(shown)})"


class Settings(Struct):
    """Refuses by name a value that its field cannot hold, which ctypes would wrap round."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> None:
        is_unsigned = isinstance(getattr(self, name), int)
        if is_unsigned and isinstance(value, Integral) and not 0 <= int(value) < 2**32:
            raise ValueError(f"{name} cannot be {value}")
        try:
            super().__setattr__(name, value)
        except TypeError as error:
            raise TypeError(f"{name} cannot be {value!r}") from error


class RingConfig(Settings):
    """One ring's sensor. Set the mounting with `mounting[:] = Axis.Y, -Axis.X, Axis.Z`."""

    __slots__ = ()
    _fields_ = (
        ("rate_hz", c_float),
        ("accel_range_g", c_float),
        ("gyro_range_dps", c_float),
        ("mounting", c_int8 * 3),
        ("reserved", c_uint8),
        ("reserved_words", c_uint32 * 4),
    )
    rate_hz: float
    accel_range_g: float
    gyro_range_dps: float
    mounting: Array[c_int8]


class Config(Settings):
    """Settings. Start from default_config() or paper_config()."""

    __slots__ = ()
    _fields_ = (
        ("size", c_uint32),
        ("ring", RingConfig * RINGS),
        ("hand", c_uint32),
        ("counts_per_mm", c_float),
        ("acceleration", c_float),
        ("diagonal_boost", c_float),
        ("smoothing_min_cutoff_hz", c_float),
        ("smoothing_beta_per_mm", c_float),
        ("report_limit_counts", c_uint32),
        ("gestures", c_uint32),
        ("tap_ms", c_uint32),
        ("tap_mm", c_float),
        ("drag_window_ms", c_uint32),
        ("scroll_mm_per_detent", c_float),
        ("command_directions", c_uint32),
        ("drag_lock_ms", c_uint32),
        ("self_learning", c_uint32),
    )
    ring: Array[RingConfig]
    hand: int
    counts_per_mm: float
    acceleration: float
    diagonal_boost: float
    smoothing_min_cutoff_hz: float
    smoothing_beta_per_mm: float
    report_limit_counts: int
    gestures: int
    tap_ms: int
    tap_mm: float
    drag_window_ms: int
    scroll_mm_per_detent: float
    command_directions: int
    drag_lock_ms: int
    self_learning: int


class Report(Struct):
    """Motion since the previous report, followed by at most one event."""

    __slots__ = ()
    _fields_ = (
        ("x_mm", c_float),
        ("y_mm", c_float),
        ("x_counts", c_int32),
        ("y_counts", c_int32),
        ("wheel", c_int32),
        ("pan", c_int32),
        ("adjust_mm", c_float),
        ("event", c_uint8),
        ("buttons", c_uint8),
        ("touch", c_uint8),
        ("command", c_uint8),
        ("wheel_120ths", c_int32),
        ("pan_120ths", c_int32),
        ("time_us", c_uint32),
        ("age_us", c_uint32),
        ("confidence", c_float),
        ("more", c_uint8),
        ("reserved", c_uint8 * 3),
    )
    x_mm: float
    y_mm: float
    x_counts: int
    y_counts: int
    wheel: int
    pan: int
    adjust_mm: float
    event: int
    buttons: int
    touch: int
    command: int
    wheel_120ths: int
    pan_120ths: int
    time_us: int
    age_us: int
    confidence: float
    more: int


class RingHealth(Struct):
    """One ring's condition."""

    __slots__ = ()
    _fields_ = (
        ("faults", c_uint32),
        ("samples", c_uint32),
        ("lost", c_uint32),
        ("rejected", c_uint32),
        ("clipped", c_uint32),
        ("restarts", c_uint32),
        ("rate_hz", c_float),
        ("gyro_bias_radps", c_float * 3),
        ("attitude", c_float * 4),
        ("reserved_words", c_uint32 * 6),
    )
    faults: int
    samples: int
    lost: int
    rejected: int
    clipped: int
    restarts: int
    rate_hz: float
    gyro_bias_radps: Array[c_float]
    attitude: Array[c_float]


class Health(Struct):
    """The condition of the input."""

    __slots__ = ()
    _fields_ = (
        ("ring", RingHealth * RINGS),
        ("idle_ms", c_uint32),
        ("mounting_step", c_uint32),
    )
    ring: Array[RingHealth]
    idle_ms: int
    mounting_step: int
