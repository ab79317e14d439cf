using System.Runtime.InteropServices;
using HeapBridge.Interop;

namespace HeapBridge;

/// <summary>The exports that start the JVM and make calls. An <c>int</c> result is a heapbridge_status.</summary>
internal static unsafe partial class Native
{
    public const string Library = "heapbridge";

    private const int InvalidArgument = 1;
    private const int OutOfMemory = 2;
    private const int PeerDisposed = 5;
    private const int PeerFreed = 6;
    private const int PeerUnknown = 7;

    public static void Check(int status)
    {
        if (status != 0)
        {
            throw ExceptionFor(status);
        }
    }

    public static bool IsPeerGone(int status) => status is PeerDisposed or PeerFreed or PeerUnknown;

    [LibraryImport(Library, EntryPoint = "heapbridge_jvm_start")]
    public static partial int StartJvm(in JvmOptions options, out nint vm);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_start_calls")]
    public static partial int StartCalls(nint vm, delegate* unmanaged<Upcall*, bool> dispatcher);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_load_class")]
    public static partial int LoadClass(Value* name, LoadedClass* loaded, Value* result);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_from_java")]
    public static partial int FromJava(Value* value, ValueKind wanted);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_to_java")]
    public static partial int ToJava(Value* value, Value* result);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_take")]
    public static partial int Take(Value* value, void* destination);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_discard")]
    public static partial void Discard(Value* value);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_describe_throwable")]
    public static partial int DescribeThrowable(Value* thrown, ThrowableParts* parts);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_is_same_object")]
    public static partial int IsSameObject(ulong first, ulong second, [MarshalAs(UnmanagedType.U1)] out bool same);

    [LibraryImport(Library, EntryPoint = "heapbridge_clr_dispose")]
    public static partial int Dispose(ulong handle);

    [LibraryImport(Library, EntryPoint = "heapbridge_last_error")]
    private static partial nint LastError();

    public static Exception ExceptionFor(int status)
    {
        string? message = Marshal.PtrToStringUTF8(LastError());
        return status switch
        {
            InvalidArgument => new ArgumentException(message),
            OutOfMemory => new InsufficientMemoryException(message),
            _ when IsPeerGone(status) => new ObjectDisposedException(nameof(JavaObject), message),
            _ => new InvalidOperationException(message),
        };
    }

    /// <summary>heapbridge_jvm_options.</summary>
    public struct JvmOptions
    {
        public nint JavaHome;
        public nint* ClassPath;
        public nint ClassPathCount;
        public nint* Arguments;
        public nint ArgumentCount;
    }
}
