
// The adapter's entry point. The program may have redefined `int`, as contestants do.
#undef int
#undef main
namespace jury_adapter {
inline int call(int (*entry)(), int, char**) { return entry(); }
template <class Argument>
int call(int (*entry)(int, Argument*), int count, char** words) {
    return entry(count, const_cast<Argument*>(words));
}

int start(int count, char** given) {
    Words words = translate(Words(given + 1, given + count));
    std::vector<char*> pointers(1, given[0]);
    for (string& word : words) pointers.push_back(&word[0]);
    pointers.push_back(nullptr);
    jury_exit(call(::main, int(words.size()) + 1, pointers.data()));
}
}  // namespace jury_adapter

#ifdef __APPLE__
int jury_entry(int, char**) __asm__("_main");
#else
int jury_entry(int, char**) __asm__("main");
#endif
int jury_entry(int count, char** given) { return jury_adapter::start(count, given); }
