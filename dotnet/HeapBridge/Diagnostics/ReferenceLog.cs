using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace HeapBridge.Diagnostics;

/// <summary>Starts the native reference log, and tells it what only .NET knows: threads, stacks and types.</summary>
internal static unsafe partial class ReferenceLog
{
    private const string Switch = "HeapBridge.ObjectReferenceLogging";

    private static bool _isOn;

    [FeatureSwitchDefinition(Switch)]
    private static bool IsSupported { get; } = !AppContext.TryGetSwitch(Switch, out bool isEnabled) || isEnabled;

    public static void Start(string? items)
    {
        if (items?.Contains('\0') == true)
        {
            throw new ArgumentException("JvmOptions.Log contains a NUL.", nameof(items));
        }

        var options = new Options { Items = Marshal.StringToCoTaskMemUTF8(items) };
        if (IsSupported)
        {
            options.DescribeCaller = &DescribeCaller;
        }

        int status = StartLog(&options);
        Marshal.FreeCoTaskMem(options.Items);
        Native.Check(status);
        _isOn = IsLogOn() != 0;
        if (_isOn && !IsSupported)
        {
            Console.Error.WriteLine(
                "heapbridge: the reference log will have no stacks, because this build leaves that code out. "
                + "Set the MSBuild property HeapBridgeEnableObjectReferenceLogging to true, and publish again.");
        }
    }

    /// <summary>Call before the collector can see the peer, since a round may log it from then on.</summary>
    public static void NamePeer(JavaObject peer)
    {
        if (_isOn)
        {
            NamePeer(peer.Handle, peer.GetType().ToString(), RuntimeHelpers.GetHashCode(peer));
        }
    }

    [UnmanagedCallersOnly]
    private static void DescribeCaller(nint context, Caller* caller)
    {
        try
        {
            caller->ThreadId = Environment.CurrentManagedThreadId;
            CallStacks.Capture(out caller->ThreadName, out caller->Stack);
        }
        catch (Exception)
        {
            // The event is logged without them. An exception that reached native code would end the process.
            caller->ThreadName = caller->Stack = null;
        }
    }

    [LibraryImport(Native.Library, EntryPoint = "heapbridge_log_start")]
    private static partial int StartLog(Options* options);

    [LibraryImport(Native.Library, EntryPoint = "heapbridge_log_is_on")]
    private static partial int IsLogOn();

    [LibraryImport(Native.Library, EntryPoint = "heapbridge_clr_name_peer", StringMarshalling = StringMarshalling.Utf8)]
    private static partial void NamePeer(ulong peer, string type, int instance);

    /// <summary>heapbridge_log_options.</summary>
    [StructLayout(LayoutKind.Sequential)]
    private struct Options
    {
        public nint Items;
        public nint Write;
        public delegate* unmanaged<nint, Caller*, void> DescribeCaller;
        public nint Context;
    }

    /// <summary>heapbridge_caller.</summary>
    private struct Caller
    {
        public byte* ThreadName;
        public long ThreadId;
        public byte* Stack;
    }
}
