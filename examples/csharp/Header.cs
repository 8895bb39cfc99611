// Generated from mousering.h by examples/lib/header/generate. Do not edit.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[assembly: DisableRuntimeMarshalling]

namespace Mousering;

public static class Constants
{
    /// <summary>Changes when the ABI does.</summary>
    public const uint VersionMajor = 2;
    /// <summary>Changes when something is added.</summary>
    public const uint VersionMinor = 0;
    /// <summary>Changes with fixes.</summary>
    public const uint VersionPatch = 0;
    /// <summary>How many rings there can be. Push the ones that you have.</summary>
    public const int Rings = 2;
    /// <summary>The sensor's x axis. Negate it for the opposite direction.</summary>
    public const sbyte AxisX = 1;
    /// <summary>The sensor's y axis.</summary>
    public const sbyte AxisY = 2;
    /// <summary>The sensor's z axis.</summary>
    public const sbyte AxisZ = 3;
    /// <summary>Enough for a state in every release of this major version. See mousering_state_size().</summary>
    public const int StateBytes = 16384;
    /// <summary>The rate at which the pipeline runs.</summary>
    public const uint FrameRateHz = 200;
    /// <summary>The faults that keep a ring from moving the cursor; the rest are warnings. The bits that have no name are set aside for such faults in later releases.</summary>
    public const uint BlockingFaults = 0xFF003E;
    /// <summary>Enough for a profile in every release of this major version.</summary>
    public const int ProfileBytes = 256;
    /// <summary>The most rows that one sample or tick writes.</summary>
    public const int TraceBurstRows = 64;
}

public enum Status : int
{
    /// <summary>Done.</summary>
    Ok = 0,
    /// <summary>Nothing to pull. Not an error.</summary>
    Empty = 1,
    /// <summary>A required pointer is null.</summary>
    ErrorNull = -1,
    /// <summary>A buffer, struct size or stride is too small.</summary>
    ErrorSize = -2,
    /// <summary>A state, model or stride is misaligned.</summary>
    ErrorAlignment = -3,
    /// <summary>The state has not been initialised.</summary>
    ErrorState = -4,
    /// <summary>An argument or setting is outside its range.</summary>
    ErrorArgument = -5,
    /// <summary>A configured rate is outside 100 to 1,000 Hz.</summary>
    ErrorRate = -6,
    /// <summary>A mounting does not name each axis once.</summary>
    ErrorMounting = -7,
    /// <summary>A mounting is a mirror image, not a rotation.</summary>
    ErrorMirrored = -8,
    /// <summary>A sample was skipped: not finite, or a bad field.</summary>
    ErrorSample = -9,
    /// <summary>The bytes are not a model, or not a profile.</summary>
    ErrorFormat = -10,
    /// <summary>The model or profile needs a newer library.</summary>
    ErrorVersion = -11,
    /// <summary>The model or profile fails its checks.</summary>
    ErrorDamaged = -12,
    /// <summary>A hint fits no recent motion, and was ignored.</summary>
    ErrorHint = -13,
    /// <summary>The model is old: run `mousering migrate` on it.</summary>
    ErrorOutdated = -14,
}

public enum Ring : byte
{
    /// <summary>The ring at the base of the finger.</summary>
    Proximal = 0,
    /// <summary>The ring on the middle bone; the better one alone.</summary>
    Intermediate = 1,
}

public enum Hand : uint
{
    /// <summary>The rings are on the right hand.</summary>
    Right = 0,
    /// <summary>The rings are on the left hand.</summary>
    Left = 1,
}

[Flags] public enum Gesture : uint
{
    /// <summary>A tap clicks.</summary>
    Tap = 0x01,
    /// <summary>A tap, then a slide, drags.</summary>
    Drag = 0x02,
    /// <summary>A slide sideways and back, then a lift.</summary>
    RightClick = 0x04,
    /// <summary>A slide sideways and back, then onward.</summary>
    Scroll = 0x08,
}

public enum Contact : byte
{
    /// <summary>Detect contact from the motion.</summary>
    Detect = 0,
    /// <summary>A touch sensor or clutch button says: no contact.</summary>
    Up = 1,
    /// <summary>A touch sensor or clutch button says: contact.</summary>
    Down = 2,
}

[Flags] public enum Button : byte
{
    /// <summary>As in a HID mouse report.</summary>
    Left = 0x01,
    /// <summary>As in a HID mouse report.</summary>
    Right = 0x02,
}

public enum Event : byte
{
    /// <summary>Motion only.</summary>
    None = 0,
    /// <summary>The finger landed.</summary>
    TouchDown = 1,
    /// <summary>The finger lifted.</summary>
    TouchUp = 2,
    /// <summary>`buttons` gained a bit.</summary>
    ButtonDown = 3,
    /// <summary>`buttons` lost a bit.</summary>
    ButtonUp = 4,
    /// <summary>A flick picked `command`.</summary>
    Command = 5,
    /// <summary>The command's adjustment is over.</summary>
    CommandEnd = 6,
}

public enum Mode : uint
{
    /// <summary>A touchpad. The default.</summary>
    Pointer = 0,
    /// <summary>A flick (a quick stroke) picks a command to adjust.</summary>
    Command = 1,
    /// <summary>No output. Tracking goes on, so switching back is instant.</summary>
    Off = 2,
}

[Flags] public enum Fault : uint
{
    /// <summary>The ring has stopped sending.</summary>
    Silent = 0x0001,
    /// <summary>Its rate is too low, or not what it claims.</summary>
    RateLow = 0x0002,
    /// <summary>Its acceleration lacks gravity.</summary>
    NoGravity = 0x0004,
    /// <summary>Its acceleration has the wrong unit or range.</summary>
    AccelUnit = 0x0008,
    /// <summary>Its gyroscope does not respond.</summary>
    GyroDead = 0x0010,
    /// <summary>Its angular rate has the wrong unit or range.</summary>
    GyroUnit = 0x0020,
    /// <summary>It reached full scale lately.</summary>
    Clipping = 0x0040,
    /// <summary>It lost samples lately.</summary>
    Loss = 0x0080,
    /// <summary>It seems to be on backwards.</summary>
    Backwards = 0x0100,
    /// <summary>The two rings seem to have changed places.</summary>
    Swapped = 0x0200,
    /// <summary>The two rings seem to be on different fingers.</summary>
    TwoFingers = 0x0400,
    /// <summary>Its values have frozen, or every read fails.</summary>
    Frozen = 0x10000,
}

public enum Mounting : uint
{
    /// <summary>No search has been started.</summary>
    Idle = 0,
    /// <summary>Ask the wearer to lay the hand flat and still.</summary>
    LayFlat = 1,
    /// <summary>Ask the wearer to lift the straight finger.</summary>
    LiftFinger = 2,
    /// <summary>The mounting is in use, and part of the profile.</summary>
    Found = 3,
}

public enum Hint : uint
{
    /// <summary>After a prompted stroke: the latest contact was meant to travel this many surface mm.</summary>
    Stroke = 0,
    /// <summary>As MOUSERING_HINT_STROKE, where only the direction is known.</summary>
    Direction = 1,
    /// <summary>After a click: the target lay this many cursor counts from where the previous click was.</summary>
    Target = 2,
}

/// <summary>One ring's sensor.</summary>
[StructLayout(LayoutKind.Explicit, Size = 32)]
public partial struct RingConfig
{
    /// <summary>Rate of untimed samples, 100 to 1,000. Default 200.</summary>
    [FieldOffset(0)] public float RateHz;
    /// <summary>Full scale, 2 to 32, for raw counts and clipping. Default 16.</summary>
    [FieldOffset(4)] public float AccelRangeG;
    /// <summary>Full scale in degrees a second, 125 to 4,000. Default 2,000.</summary>
    [FieldOffset(8)] public float GyroRangeDps;
    /// <summary>The sensor axis along the ring's x, y and z. Default X, Y, Z.</summary>
    [FieldOffset(12)] public InlineArray3<sbyte> Mounting;
    /// <summary>Zero.</summary>
    [FieldOffset(15)] internal byte Reserved;
    /// <summary>Zero.</summary>
    [FieldOffset(16)] internal InlineArray4<uint> ReservedWords;
}

/// <summary>Settings. Start from mousering_config_default().</summary>
[StructLayout(LayoutKind.Explicit, Size = 128)]
public partial struct Config
{
    /// <summary>`sizeof` this struct, as the caller knows it.</summary>
    [FieldOffset(0)] internal uint Size;
    /// <summary>Proximal, then intermediate.</summary>
    [FieldOffset(4)] public InlineArray2<RingConfig> Ring;
    /// <summary>Default MOUSERING_RIGHT_HAND.</summary>
    [FieldOffset(68)] public Hand Hand;
    /// <summary>Cursor gain, 0.1 to 1,000. Default 20.</summary>
    [FieldOffset(72)] public float CountsPerMm;
    /// <summary>Extra gain for fast motion, 0 to 1. Default 0, as hosts accelerate mice themselves.</summary>
    [FieldOffset(76)] public float Acceleration;
    /// <summary>Extra gain toward the upper left and lower right, which are hard for a right hand to reach, 0 to 1. It is mirrored for a left hand. Default 0.1.</summary>
    [FieldOffset(80)] public float DiagonalBoost;
    /// <summary>The cutoff at rest of the low-pass (1€) filter on motion, 0.001 to 1,000. Default 10.</summary>
    [FieldOffset(84)] public float SmoothingMinCutoffHz;
    /// <summary>Hertz added to that cutoff for each mm/s of speed, 0 to 1,000. Default 0.3.</summary>
    [FieldOffset(88)] public float SmoothingBetaPerMm;
    /// <summary>The most counts or detents on an axis in one report; the rest waits. Default 0, no limit.</summary>
    [FieldOffset(92)] public uint ReportLimitCounts;
    /// <summary>MOUSERING_GESTURE_ bits. Default all.</summary>
    [FieldOffset(96)] public Gesture Gestures;
    /// <summary>The longest that a tap lasts, 20 to 1,000. Default 250.</summary>
    [FieldOffset(100)] public uint TapMs;
    /// <summary>The furthest that a tap moves, 0.1 to 20. Default 2.5.</summary>
    [FieldOffset(104)] public float TapMm;
    /// <summary>From a tap to a drag's landing, 20 to 1,000. Default 180.</summary>
    [FieldOffset(108)] public uint DragWindowMs;
    /// <summary>Travel for one step of the wheel, 0.1 to 100. Default 2.</summary>
    [FieldOffset(112)] public float ScrollMmPerDetent;
    /// <summary>Flick directions in command mode: 4 (default) or 8.</summary>
    [FieldOffset(116)] public uint CommandDirections;
    /// <summary>How long a drag outlasts a lift, so that the finger can land elsewhere and carry on, 0 to 30,000. A tap ends the drag sooner. Default 0: a lift ends it.</summary>
    [FieldOffset(120)] public uint DragLockMs;
    /// <summary>1 (default) to learn the personal correction from ordinary clicks; 0 for hints alone.</summary>
    [FieldOffset(124)] public uint SelfLearning;
}

/// <summary>One reading of one ring, on the sensor's axes. Its layout is frozen.</summary>
[StructLayout(LayoutKind.Explicit, Size = 32)]
public partial struct Sample
{
    /// <summary>When it was measured, not received, on the ring's clock. May wrap.</summary>
    [FieldOffset(0)] public uint TimeUs;
    /// <summary>MOUSERING_PROXIMAL or MOUSERING_INTERMEDIATE.</summary>
    [FieldOffset(4)] public Ring Ring;
    /// <summary>1 to ignore `time_us` and assume the configured rate.</summary>
    [FieldOffset(5)] public byte Untimed;
    /// <summary>A MOUSERING_CONTACT_ value.</summary>
    [FieldOffset(6)] public Contact Contact;
    /// <summary>Zero.</summary>
    [FieldOffset(7)] internal byte Reserved;
    /// <summary>Acceleration with gravity, in m/s².</summary>
    [FieldOffset(8)] public InlineArray3<float> AccelMps2;
    /// <summary>Angular rate, in radians a second.</summary>
    [FieldOffset(20)] public InlineArray3<float> GyroRadps;
}

/// <summary>A reading in the sensor's own counts, where 32,768 is the configured full scale. Frozen too.</summary>
[StructLayout(LayoutKind.Explicit, Size = 20)]
public partial struct RawSample
{
    /// <summary>As in mousering_sample.</summary>
    [FieldOffset(0)] public uint TimeUs;
    /// <summary>As in mousering_sample.</summary>
    [FieldOffset(4)] public Ring Ring;
    /// <summary>As in mousering_sample.</summary>
    [FieldOffset(5)] public byte Untimed;
    /// <summary>As in mousering_sample.</summary>
    [FieldOffset(6)] public Contact Contact;
    /// <summary>Zero.</summary>
    [FieldOffset(7)] internal byte Reserved;
    /// <summary>Acceleration with gravity.</summary>
    [FieldOffset(8)] public InlineArray3<short> AccelCounts;
    /// <summary>Angular rate.</summary>
    [FieldOffset(14)] public InlineArray3<short> GyroCounts;
}

/// <summary>Motion since the previous report, followed by at most one event.</summary>
[StructLayout(LayoutKind.Explicit, Size = 56)]
public partial struct Report
{
    /// <summary>Fingertip travel to the right, before gain.</summary>
    [FieldOffset(0)] public float XMm;
    /// <summary>Fingertip travel away from the wrist, before gain.</summary>
    [FieldOffset(4)] public float YMm;
    /// <summary>Cursor travel to the right. The remainder is carried.</summary>
    [FieldOffset(8)] public int XCounts;
    /// <summary>Cursor travel down.</summary>
    [FieldOffset(12)] public int YCounts;
    /// <summary>Scrolling in detents, positive up.</summary>
    [FieldOffset(16)] public int Wheel;
    /// <summary>Scrolling in detents, positive right.</summary>
    [FieldOffset(20)] public int Pan;
    /// <summary>Travel along the flick that picked `command`, to adjust its value.</summary>
    [FieldOffset(24)] public float AdjustMm;
    /// <summary>The MOUSERING_EVENT_ that followed the motion.</summary>
    [FieldOffset(28)] public Event Event;
    /// <summary>MOUSERING_BUTTON_ bits held after the event.</summary>
    [FieldOffset(29)] public Button Buttons;
    /// <summary>1 if the finger is on the surface after the event.</summary>
    [FieldOffset(30)] public byte Touch;
    /// <summary>The latest flick, in eighths of a turn: 0 right, 2 forward, 4 left.</summary>
    [FieldOffset(31)] public byte Command;
    /// <summary>The same scrolling as `wheel`, in 120ths of a detent, for smooth scrolling. Use one or the other. Linux and Windows count in this unit.</summary>
    [FieldOffset(32)] public int Wheel120ths;
    /// <summary>The same scrolling as `pan`, in 120ths of a detent.</summary>
    [FieldOffset(36)] public int Pan120ths;
    /// <summary>When the event's frame was measured or, with no event, the latest frame. It is on the clock of the samples' `time_us`: the intermediate ring's, if the two differ. May wrap.</summary>
    [FieldOffset(40)] public uint TimeUs;
    /// <summary>How long before the sample or tick that completed it the latest frame was measured.</summary>
    [FieldOffset(44)] public uint AgeUs;
    /// <summary>How far the motion at `time_us` can be trusted, from 0 to 1.</summary>
    [FieldOffset(48)] public float Confidence;
    /// <summary>1 if another report is waiting.</summary>
    [FieldOffset(52)] public byte More;
    /// <summary>Zero.</summary>
    [FieldOffset(53)] internal InlineArray3<byte> Reserved;
}

/// <summary>One ring's condition. The counters wrap.</summary>
[StructLayout(LayoutKind.Explicit, Size = 80)]
public partial struct RingHealth
{
    /// <summary>MOUSERING_FAULT_ bits that hold now.</summary>
    [FieldOffset(0)] public Fault Faults;
    /// <summary>Samples used.</summary>
    [FieldOffset(4)] public uint Samples;
    /// <summary>Samples missing from the timestamps' sequence.</summary>
    [FieldOffset(8)] public uint Lost;
    /// <summary>Samples that were invalid, wild, sent twice or out of order.</summary>
    [FieldOffset(12)] public uint Rejected;
    /// <summary>Samples at full scale.</summary>
    [FieldOffset(16)] public uint Clipped;
    /// <summary>Long gaps and jumps of the ring's clock.</summary>
    [FieldOffset(20)] public uint Restarts;
    /// <summary>The measured rate; 0 until it is known.</summary>
    [FieldOffset(24)] public float RateHz;
    /// <summary>The learned bias, in the ring's frame.</summary>
    [FieldOffset(28)] public InlineArray3<float> GyroBiasRadps;
    /// <summary>The rotation from the ring's frame to a world with z up, as a quaternion w, x, y, z. Its heading is arbitrary, and drifts. All zero while the ring is not being tracked.</summary>
    [FieldOffset(40)] public InlineArray4<float> Attitude;
    /// <summary>Zero.</summary>
    [FieldOffset(56)] internal InlineArray6<uint> ReservedWords;
}

/// <summary>The condition of the input.</summary>
[StructLayout(LayoutKind.Explicit, Size = 168)]
public partial struct Health
{
    /// <summary>Proximal, then intermediate.</summary>
    [FieldOffset(0)] public InlineArray2<RingHealth> Ring;
    /// <summary>How long the hand has been still with no button held: a cue to sleep.</summary>
    [FieldOffset(160)] public uint IdleMs;
    /// <summary>A MOUSERING_MOUNTING_ value.</summary>
    [FieldOffset(164)] public Mounting MountingStep;
}

internal static unsafe partial class Native
{
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial uint mousering_version();
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial byte* mousering_status_message(Status status);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial void* mousering_model_default();
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial void* mousering_model_without_taps();
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial void* mousering_model_paper();
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_model_open(void* bytes, nuint size, void** model);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_config_default(Config* config, nuint size);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_config_paper(Config* config, nuint size);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial byte* mousering_refused_setting(Config* config);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial nuint mousering_state_size();
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_init(void* state, nuint size, void* model, Config* config);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_get_config(void* state, Config* config, nuint size);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_set_config(void* state, Config* config);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_reset(void* state);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_push(void* state, Sample* samples, nuint count, nuint stride);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_push_raw(void* state, RawSample* samples, nuint count, nuint stride);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_tick(void* state, uint now_us);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_pull(void* state, Report* report, nuint size);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_reports_into(void* state, Report* reports, nuint count, nuint size);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial nuint mousering_reports_written(void* state);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_set_mode(void* state, Mode mode);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_get_health(void* state, Health* health, nuint size);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial byte* mousering_fault_message(Fault faults);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_find_mounting(void* state);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_hint(void* state, Hint kind, float x, float y);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_save_profile(void* state, void* profile, nuint size);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_load_profile(void* state, void* profile, nuint size);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial nuint mousering_trace_columns();
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial byte* mousering_trace_name(nuint column);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial Status mousering_trace_into(void* state, float* rows, nuint floats);
    [LibraryImport(File), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]
    internal static partial nuint mousering_trace_rows(void* state);
}
