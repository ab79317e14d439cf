/* Linked into a NativeAOT app with --wrap=getenv. That runtime reads its collector's name from the
 * environment alone, and a variable that was really set would stop any .NET program that the app starts. */
#include <string.h>

char* __real_getenv(const char* name);

char* __wrap_getenv(const char* name) {
  char* value = __real_getenv(name);
  return value == NULL && strcmp(name, "DOTNET_GCName") == 0 ? "libheapbridge.so" : value;
}
