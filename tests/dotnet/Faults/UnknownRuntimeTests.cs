using System.Runtime.InteropServices;

namespace HeapBridge.Tests.Faults;

internal static class UnknownRuntimeTests
{
    private const string Collector = "libclrgcexp.so";

    /// <summary>The host resolves links to these, and would then find the real runtime beside them.</summary>
    private static readonly string[] MustBeReal =
        ["libcoreclr.so", "libhostpolicy.so", "System.Private.CoreLib.dll", "Microsoft.NETCore.App.deps.json"];

    [Test(StartsJvmItself = true, Jdks = Jdks.V25)]
    public static void TheProcessRunsAndStartSaysWhatToDo()
    {
        DirectoryInfo root = Directory.CreateTempSubdirectory("heapbridge-");
        try
        {
            string runtime = Path.TrimEndingDirectorySeparator(RuntimeEnvironment.GetRuntimeDirectory());
            string dotnet = InstallWithFutureCollector(runtime, root.FullName);
            using var child = new ChildProcess(((Action)CollectAndStart).Method, Configuration.Current, start =>
            {
                start.FileName = dotnet;
                start.Environment["HEAPBRIDGE_REAL_COLLECTOR"] = Path.Combine(runtime, Collector);
            });
            Assert.True(child.WaitForExit(TimeSpan.FromMinutes(1)) == TestHost.Passed, child.Output);
            Assert.Matches(@"\A.*interface version 6.*Run on \.NET 10, or update heapbridge\.\n\z", child.Output);
        }
        finally
        {
            root.Delete(recursive: true);
        }
    }

    private static void CollectAndStart()
    {
        WeakReference garbage = Support.Frame.Run(() => new WeakReference(new object()));
        GC.Collect();
        Assert.False(garbage.IsAlive);

        Console.WriteLine(Assert.Throws<InvalidOperationException>(Jvm.Start).Message);
        Assert.False(Jvm.IsStarted);
    }

    /// <summary>Makes a private .NET installation, and returns its <c>dotnet</c>.</summary>
    private static string InstallWithFutureCollector(string runtime, string root)
    {
        string realRoot = Path.GetFullPath(Path.Combine(runtime, "..", "..", ".."));
        string PlaceFor(string file)
        {
            string place = Path.Combine(root, Path.GetRelativePath(realRoot, file));
            Directory.CreateDirectory(Path.GetDirectoryName(place)!);
            return place;
        }

        string dotnet = Path.Combine(realRoot, "dotnet");
        string[] hosts = Directory.GetFiles(Path.Combine(realRoot, "host"), "*", SearchOption.AllDirectories);
        foreach (string file in hosts.Append(dotnet))
        {
            File.Copy(file, PlaceFor(file));
        }

        foreach (string file in Directory.GetFiles(runtime))
        {
            if (Path.GetFileName(file) == Collector)
            {
                File.Copy(TestLibraries.Find("libfuture_collector.so"), PlaceFor(file));
            }
            else if (MustBeReal.Contains(Path.GetFileName(file)))
            {
                File.Copy(file, PlaceFor(file));
            }
            else
            {
                File.CreateSymbolicLink(PlaceFor(file), file);
            }
        }

        return PlaceFor(dotnet);
    }
}
