/**
 * The Java side of calls between C# and Java. Nothing here is for applications: what is public is so only for
 * generated classes and for the C# library.
 */
package heapbridge.calls;
