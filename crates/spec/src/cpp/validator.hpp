const int ACCEPT = @ACCEPT@, REJECT = @REJECT@;

string read_all() {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    string all;
    char block[1 << 16];
    while (size_t got = std::fread(block, 1, sizeof block, stdin)) all.append(block, got);
    return all;
}

const string input = read_all();

[[noreturn]] void reject(const string& why) {
    long line = 1 + std::count(input.begin(), input.begin() + cursor, '\n');
    std::fprintf(stderr, "line %ld: %s\n", line, why.c_str());
    std::exit(REJECT);
}

[[noreturn]] inline void give_up(const string& why) { reject(why); }
