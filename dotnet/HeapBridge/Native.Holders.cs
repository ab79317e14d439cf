using System.Runtime.InteropServices;
using HeapBridge.Interop;

namespace HeapBridge;

/// <summary>The exports of holder_exports.cpp.</summary>
internal static unsafe partial class Native
{
    [LibraryImport(Library, EntryPoint = "heapbridge_clr_inspect_holder_class")]
    public static partial int InspectHolderClass(HolderClass.Layout* holderClass);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_create_holder")]
    public static partial int CreateHolder(HolderClass.Layout* holderClass, nint constructedByJava, Value* result);
}
