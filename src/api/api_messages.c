/* The version, and words for statuses and faults. */
#include "mousering.h"

uint32_t mousering_version(void) {
    return MOUSERING_VERSION_MAJOR * 10000U + MOUSERING_VERSION_MINOR * 100U +
           MOUSERING_VERSION_PATCH;
}

const char *mousering_status_message(mousering_status status) {
    switch (status) {
    case MOUSERING_OK:
        return "no error";
    case MOUSERING_EMPTY:
        return "there is nothing to pull";
    case MOUSERING_ERROR_NULL:
        return "a required pointer is null";
    case MOUSERING_ERROR_SIZE:
        return "a buffer, struct size or stride is too small";
    case MOUSERING_ERROR_ALIGNMENT:
        return "a state must be aligned to 8 bytes, and a model or a sample to 4";
    case MOUSERING_ERROR_STATE:
        return "the state has not been initialised with mousering_init";
    case MOUSERING_ERROR_ARGUMENT:
        return "an argument or setting is outside the range that mousering.h gives";
    case MOUSERING_ERROR_RATE:
        return "the sample rate must be from 100 to 1000 Hz";
    case MOUSERING_ERROR_MOUNTING:
        return "a mounting must name each of the x, y and z axes once";
    case MOUSERING_ERROR_MIRRORED:
        return "the mounting is mirrored, not a rotation: swapping two axes needs one sign changed";
    case MOUSERING_ERROR_SAMPLE:
        return "a sample was skipped: it holds NaN, infinity, or an unknown ring or contact";
    case MOUSERING_ERROR_FORMAT:
        return "the file is not of the expected kind, a mousering model or profile";
    case MOUSERING_ERROR_VERSION:
        return "the model or profile needs a newer version of mousering";
    case MOUSERING_ERROR_DAMAGED:
        return "the model or profile is damaged or cut short";
    case MOUSERING_ERROR_HINT:
        return "the hint fits no recent motion, and was ignored";
    case MOUSERING_ERROR_OUTDATED:
        return "the model is from an earlier release: convert it with 'mousering migrate OLD -o "
               "NEW'";
    default:
        return "unknown status";
    }
}

const char *mousering_fault_message(uint32_t faults) {
    const uint32_t lowest_bit = faults & (~faults + 1U);
    switch (lowest_bit) {
    case 0:
        return "no fault";
    case MOUSERING_FAULT_SILENT:
        return "the ring has stopped sending";
    case MOUSERING_FAULT_RATE_LOW:
        return "the rate is wrong: tracking needs 100 new values a second, and stamps in "
               "microseconds or a true rate_hz";
    case MOUSERING_FAULT_NO_GRAVITY:
        return "the acceleration lacks gravity: send the raw reading, not linear acceleration";
    case MOUSERING_FAULT_ACCEL_UNIT:
        return "the acceleration has the wrong unit or range: at rest it should be 9.8 m/s^2";
    case MOUSERING_FAULT_GYRO_DEAD:
        return "the gyroscope does not respond";
    case MOUSERING_FAULT_GYRO_UNIT:
        return "the angular rate has the wrong unit or range: it should be in rad/s";
    case MOUSERING_FAULT_CLIPPING:
        return "the sensor reached full scale: choose a wider range";
    case MOUSERING_FAULT_LOSS:
        return "samples are being lost";
    case MOUSERING_FAULT_BACKWARDS:
        return "the ring seems to be on backwards";
    case MOUSERING_FAULT_SWAPPED:
        return "the two rings seem to have changed places";
    case MOUSERING_FAULT_TWO_FINGERS:
        return "the two rings seem to be on different fingers";
    case MOUSERING_FAULT_FROZEN:
        return "the values have frozen, or every read fails: check the sensor's wiring";
    default:
        return "unknown fault";
    }
}
