/* Stands beside an app under the name of the runtime's own collector, libclrgcexp.so. It needs no code: it
 * depends on libheapbridge.so, and dlsym searches a library's dependencies. Where libheapbridge.so cannot
 * load, neither can this, and the runtime goes on to the real collector. */
typedef int heapbridge_stand_in; /* C does not allow an empty file. */
