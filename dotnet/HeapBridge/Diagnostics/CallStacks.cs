using System.Collections.Concurrent;
using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace HeapBridge.Diagnostics;

/// <summary>
/// Captures stacks for the reference log. Most of the cost of a stack trace is in finding line numbers and in
/// formatting, so that is done once for each call site.
/// </summary>
internal static unsafe class CallStacks
{
    /// <summary>Each method's lines, by IL offset. Weak, so that assemblies can still be unloaded.</summary>
    private static readonly ConditionalWeakTable<MethodBase, ConcurrentDictionary<int, byte[]>> Lines = [];

    [ThreadStatic]
    private static byte[]? _buffer;

    /// <summary>Both are UTF-8, and last until this thread's next capture.</summary>
    public static void Capture(out byte* threadName, out byte* stack)
    {
        string? name = Thread.CurrentThread.Name;
        int stackStart = Append(0, Encoding.UTF8.GetBytes($"{name}\0"));
        int stackEnd = RuntimeHelpers.TryEnsureSufficientExecutionStack()
            ? AppendFrames(stackStart)
            : Append(stackStart, "   at [[too little stack is left to capture it]]\n"u8);
        Append(stackEnd, [0]);

        byte* text = (byte*)Unsafe.AsPointer(ref _buffer[0]);
        threadName = name is null ? null : text;
        stack = text + stackStart;
    }

    [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "A frame with no metadata is named another way.")]
    private static int AppendFrames(int length)
    {
        var trace = new StackTrace(fNeedFileInfo: false);
        StackTrace? withLines = null;
        for (int index = 0; index < trace.FrameCount; index++)
        {
            StackFrame frame = trace.GetFrame(index)!;
            if (frame.GetMethod() is not { } method)
            {
                length = Append(length, FormatWithoutMetadata(frame));
                continue;
            }

            ConcurrentDictionary<int, byte[]> lines = Lines.GetOrAdd(method, static _ => new(concurrencyLevel: 1, 1));
            if (!lines.TryGetValue(frame.GetILOffset(), out byte[]? line))
            {
                withLines ??= new StackTrace(fNeedFileInfo: true);
                line = lines[frame.GetILOffset()] = Format(withLines.GetFrame(index)!, method);
            }

            length = Append(length, line);
        }

        return length;
    }

    /// <summary>As an exception's stack would show it. The library's own frames would only hide the user's.</summary>
    private static byte[] Format(StackFrame frame, MethodBase method) =>
        method.DeclaringType is null || method.Module == typeof(CallStacks).Module
            ? []
            : Encoding.UTF8.GetBytes(Escape(new StackTrace(frame).ToString().TrimEnd()) + "\n");

    /// <summary>NativeAOT keeps only the names of most methods.</summary>
    private static byte[] FormatWithoutMetadata(StackFrame frame) =>
        DiagnosticMethodInfo.Create(frame) is { DeclaringTypeName: { } type } method
        && method.DeclaringAssemblyName?.Split(',')[0] != typeof(CallStacks).Assembly.GetName().Name
            ? Encoding.UTF8.GetBytes(Escape($"   at {type}.{method.Name}()") + "\n")
            : [];

    private static string Escape(string line) =>
        string.Concat(line.Select(character => character < ' ' ? $"\\x{(int)character:x2}" : $"{character}"));

    [MemberNotNull(nameof(_buffer))]
    private static int Append(int length, ReadOnlySpan<byte> bytes)
    {
        if (_buffer is null || _buffer.Length - length < bytes.Length)
        {
            byte[] larger = GC.AllocateUninitializedArray<byte>(2 * (length + bytes.Length) + 1024, pinned: true);
            _buffer?.CopyTo(larger, 0);
            _buffer = larger;
        }

        bytes.CopyTo(_buffer.AsSpan(length));
        return length + bytes.Length;
    }
}
