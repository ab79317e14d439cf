using System.Runtime.InteropServices;
using HeapBridge.Interop;

namespace HeapBridge;

// The exports of downcall_exports.cpp.
internal static unsafe partial class Native
{
    [LibraryImport(Library, EntryPoint = "heapbridge_clr_call")]
    public static partial int Call(
        Operation operation, Value* receiver, Value* name, Value* arguments, int count, ValueKind wanted,
        Value* result);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_look_up")]
    public static partial int LookUp(Value* type, Value* request, nint* found, Value* result);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_call_target")]
    public static partial int CallTarget(
        nint target, Value* type, Value* arguments, int count, ValueKind wanted, Value* result);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_convert")]
    public static partial int Convert(ulong peer, ValueKind wanted, Value* result);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_class_of")]
    public static partial int ClassOf(Value* peer, Value* result);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_is_instance")]
    public static partial int IsInstance(ulong peer, Value* type, Value* result);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_new_array")]
    public static partial int NewArray(ValueKind element, Value* type, int length, Value* result);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_array_length")]
    public static partial int ArrayLength(ulong peer, ValueKind element, int* length);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_read_array")]
    public static partial int ReadArray(ulong array, ValueKind element, int start, int length, void* destination);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_write_array")]
    public static partial int WriteArray(ulong array, ValueKind element, int start, int length, void* source);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_write_changes")]
    public static partial int WriteChanges(ulong array, ValueKind element, int length, void* before, void* copy);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_get_element")]
    public static partial int GetElement(Value* array, int index, ValueKind wanted, Value* result);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_set_element")]
    public static partial int SetElement(ulong array, int index, Value* element, Value* result);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_new_string")]
    public static partial int NewString(char* characters, int length, Value* result);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_string_length")]
    public static partial int StringLength(ulong peer, int* length);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_read_string")]
    public static partial int ReadString(ulong text, int start, int length, char* destination);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_new_buffer")]
    public static partial int NewBuffer(void* memory, int capacity, ulong owner, Value* result);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_buffer_address")]
    public static partial int BufferAddress(ulong buffer, void** address);
}
