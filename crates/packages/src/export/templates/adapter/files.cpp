// Files, and what the program prints.

string read_file(const string& path) {
    string text;
    int file = open(path.c_str(), O_RDONLY);
    if (file < 0) return text;
    char block[1 << 14];
    for (ssize_t size; (size = read(file, block, sizeof block)) > 0;) text.append(block, size);
    close(file);
    return text;
}

string take_file(const string& path) {
    string text = read_file(path);
    if (may_write) unlink(path.c_str());
    return text;
}

int create(const string& path) { return open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666); }

bool write_all(int file, const char* bytes, size_t count) {
    while (count > 0) {
        ssize_t written = write(file, bytes, count);
        if (written <= 0) return false;
        bytes += written;
        count -= written;
    }
    return true;
}

void put_line(int file, string text) {
    text += '\n';
    write_all(file, text.data(), text.size());
}

// The judge's own streams, once the program has been given others.
int real_in = 0;
int real_out = 1;
int real_error = 2;

[[noreturn]] void give_up(const string& why) {
    put_line(real_error, "FAIL " + why);
    _exit(FAILED);
}

string path_of(int file) { return "/proc/self/fd/" + std::to_string(file); }

// A new file that is in no folder, or -1 if the judge lets none be made.
int nameless_file() {
    if (!may_write) return -1;
#ifdef SYS_memfd_create
    int in_memory = syscall(SYS_memfd_create, "adapter", 0);
    if (in_memory >= 0) return in_memory;
#endif
    for (string path : {"/tmp/adapterXXXXXX", "adapterXXXXXX"}) {
        int file = mkstemp(&path[0]);
        if (file < 0) continue;
        unlink(path.c_str());
        return file;
    }
    return -1;
}

// Keeps the start and the end of what is written to a stream. A verdict comes at the end.
struct Capture {
    static const size_t KEPT = 1 << 16;
    bool is_open;
    int source;
    size_t size;
    char text[3 * KEPT];

    // A signal handler calls this, so it allocates nothing.
    void drain() {
        if (!is_open) return;
        for (ssize_t count; (count = read(source, text + size, sizeof text - size)) > 0;) {
            size += count;
            if (size < sizeof text) continue;
            memcpy(text + KEPT, text + 2 * KEPT, KEPT);
            size = 2 * KEPT;
        }
    }

    string finish() {
        if (is_open) lseek(source, 0, SEEK_SET);
        drain();
        return string(text, size);
    }
};

Capture captured_out;
Capture captured_error;

void drain_captures(int) {
    int saved = errno;
    captured_out.drain();
    captured_error.drain();
    errno = saved;
}

// Where no file can be made, a pipe will do, if it signals whenever there is something to take out.
void open_signalling_pipe(int ends[2]) {
    struct sigaction action = {};
    action.sa_handler = drain_captures;
    action.sa_flags = SA_RESTART;
    if (sigaction(SIGIO, &action, nullptr) != 0 || pipe(ends) != 0) give_up("cannot make a pipe");
    bool signals = fcntl(ends[0], F_SETOWN, getpid()) == 0;
    fcntl(ends[0], F_SETFL, O_NONBLOCK | (signals ? O_ASYNC : 0));
    // If nobody reads until the end, a full pipe must drop text and not block.
    if (!signals) fcntl(ends[1], F_SETFL, O_NONBLOCK);
}

void capture(int stream, Capture& into) {
    int file = nameless_file();
    int ends[2] = {file, file};
    if (file < 0) open_signalling_pipe(ends);
    into.source = ends[0];
    into.is_open = true;
    dup2(ends[1], stream);
}

