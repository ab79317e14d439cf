using System.Runtime.InteropServices;
using HeapBridge.Diagnostics;
using HeapBridge.Interop;

namespace HeapBridge;

/// <summary>The one JVM of this process. Once started, it runs until the process ends.</summary>
public static unsafe partial class Jvm
{
    private static readonly TimeSpan ShutdownPatience = TimeSpan.FromSeconds(10);
    private static readonly Lock StartLock = new();
    private static volatile bool _isStarted;

    /// <summary>Whether <see cref="Start(JvmOptions)"/> has succeeded.</summary>
    public static bool IsStarted => _isStarted;

    /// <summary>Starts the JVM with the default options.</summary>
    /// <inheritdoc cref="Start(JvmOptions)" path="/exception"/>
    public static void Start() => Start(new JvmOptions());

    /// <summary>Starts the JVM. If that fails, the message says whether it is possible to try again.</summary>
    /// <exception cref="ArgumentException">The JVM rejected an option.</exception>
    /// <exception cref="InvalidOperationException">
    /// There is no usable JVM, one has been started already, or the runtime did not load heapbridge.
    /// </exception>
    public static void Start(JvmOptions options)
    {
        Validate(options);
        lock (StartLock)
        {
            if (_isStarted)
            {
                throw new InvalidOperationException("The JVM is already running, and a process can have only one.");
            }

            Platform.RequireNativeLibrary();
            Bridge.RequireHook();
            ReferenceLog.Start(options.Log);
            nint vm = Launch(options);
            Native.Check(StopAtExit(vm));
            Bridge.Start(vm, options);
            Native.Check(Native.StartCalls(vm, &Upcalls.Dispatch));
            AppDomain.CurrentDomain.ProcessExit += (_, _) => RunShutdownHooks(vm);
            _isStarted = true;
        }
    }

    internal static void RequireStarted()
    {
        if (!_isStarted)
        {
            throw new InvalidOperationException("The JVM is not running. Call Jvm.Start first.");
        }
    }

    // On another thread, so that a hook which never returns cannot keep the process alive.
    private static void RunShutdownHooks(nint vm)
    {
        var thread = new Thread(() =>
        {
            try
            {
                Native.Check(RunHooks(vm));
            }
            catch (Exception failure) when (failure is InvalidOperationException or OutOfMemoryException)
            {
                Console.Error.WriteLine($"heapbridge: Java's shutdown hooks did not run: {failure.Message}");
            }
        });
        thread.IsBackground = true;
        thread.Start();
        if (!thread.Join(ShutdownPatience))
        {
            Console.Error.WriteLine(
                $"heapbridge: Java's shutdown hooks have not finished in {ShutdownPatience.Seconds} s. Exiting anyway.");
        }
    }

    private static void Validate(JvmOptions options)
    {
        ArgumentNullException.ThrowIfNull(options);
        ArgumentNullException.ThrowIfNull(options.ClassPath);
        ArgumentNullException.ThrowIfNull(options.Arguments);
        if (!Enum.IsDefined(options.Rounds))
        {
            throw new ArgumentException($"{options.Rounds} is not a RoundPolicy.", nameof(options));
        }

        string?[] texts = [options.JavaHome ?? "", .. options.ClassPath, .. options.Arguments];
        if (texts.Any(text => text is null || text.Contains('\0')))
        {
            throw new ArgumentException("A path or an argument is null, or contains a NUL.", nameof(options));
        }
    }

    private static nint Launch(JvmOptions options)
    {
        string?[] texts = [options.JavaHome, .. options.ClassPath, .. options.Arguments];
        nint[] strings = Array.ConvertAll(texts, Marshal.StringToCoTaskMemUTF8);
        try
        {
            fixed (nint* first = strings)
            {
                var native = new Native.JvmOptions
                {
                    JavaHome = first[0],
                    ClassPath = first + 1,
                    ClassPathCount = options.ClassPath.Count,
                    Arguments = first + 1 + options.ClassPath.Count,
                    ArgumentCount = options.Arguments.Count,
                };
                Native.Check(Native.StartJvm(native, out nint vm));
                return vm;
            }
        }
        finally
        {
            Array.ForEach(strings, Marshal.FreeCoTaskMem);
        }
    }

    [LibraryImport(Native.Library, EntryPoint = "heapbridge_clr_stop_java_at_exit")]
    private static partial int StopAtExit(nint vm);

    [LibraryImport(Native.Library, EntryPoint = "heapbridge_clr_run_shutdown_hooks")]
    private static partial int RunHooks(nint vm);
}
