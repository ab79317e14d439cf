namespace HeapBridge.Tests.Faults;

/// <summary>The native libraries that tests/faults builds.</summary>
internal static class TestLibraries
{
    public static string Find(string name)
    {
        for (var folder = new DirectoryInfo(AppContext.BaseDirectory); folder is not null; folder = folder.Parent)
        {
            string path = Path.Combine(folder.FullName, "build", "lib", name);
            if (File.Exists(path))
            {
                return path;
            }
        }

        throw new FileNotFoundException($"build/lib/{name} is missing. ./dev test dotnet builds it.");
    }
}
