#include "add.h"

int twice(int n) { return add(n, n); }
