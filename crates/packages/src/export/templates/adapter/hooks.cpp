// What the program calls in place of the library's functions.

[[noreturn]] inline void jury_exit(int status) {
    // The system keeps only the last byte.
    jury_adapter::status = status & 255;
    exit(status);
}

// Where the judge lets nothing be written, a message is lost but the verdict is not.
inline FILE* jury_fopen(const char* path, const char* mode) {
    FILE* file = fopen(path, mode);
    return file || *mode == 'r' ? file : fopen("/dev/null", "w");
}

namespace std {
using ::jury_exit;
using ::jury_fopen;
}

#define exit jury_exit
#define _exit jury_exit
#define _Exit jury_exit
#define quick_exit jury_exit
#define fopen jury_fopen
// These would change testlib's exit statuses.
#undef EJUDGE
#undef CONTESTER
#undef TESTSYS
// Renamed for the linker alone, `main` may still end without a `return`.
#define main(...) main(__VA_ARGS__) __asm__("jury_program"); signed main(__VA_ARGS__)

