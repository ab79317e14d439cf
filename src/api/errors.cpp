#include "support/error.h"

const char* heapbridge_last_error() {
  return heapbridge::last_error();
}
