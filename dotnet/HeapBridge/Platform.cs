using System.Runtime.InteropServices;

namespace HeapBridge;

/// <summary>Whether heapbridge's native library can run in this process.</summary>
internal static class Platform
{
    /// <summary>Loads the library, or throws an exception that says why it cannot.</summary>
    public static void RequireNativeLibrary()
    {
        // Asked first because Windows, which ignores case, would load this assembly in the library's place.
        if (!OperatingSystem.IsLinux())
        {
            throw Unavailable($"it does not run on {RuntimeInformation.RuntimeIdentifier}.");
        }

        try
        {
            _ = NativeLibrary.Load(Native.Library, typeof(Platform).Assembly, searchPath: null);
        }
        catch (Exception failure) when (failure is DllNotFoundException or BadImageFormatException)
        {
            throw Unavailable(
                File.Exists(Path.Combine(AppContext.BaseDirectory, "libheapbridge.so"))
                    ? $"its libheapbridge.so does not load on this {RuntimeInformation.RuntimeIdentifier} system. The "
                      + "inner exception has the loader's reason."
                    : "libheapbridge.so is not beside the application, which was built for another platform or "
                      + "without the package's build targets. Publish it with `--runtime linux-x64`.",
                failure);
        }
    }

    private static InvalidOperationException Unavailable(string reason, Exception? cause = null) =>
        new($"heapbridge needs x64 Linux with glibc 2.35 or later, and cannot start: {reason}", cause);
}
