using System.Globalization;
using HeapBridge.Tests.Oracle;

namespace HeapBridge.Tests;

internal static class Program
{
    private const string Usage = """
        usage: HeapBridge.Tests [FILTER...]               run the tests
               HeapBridge.Tests --list [FILTER...]        name them instead
               HeapBridge.Tests soak MINUTES [FILTER...]  change both heaps from many threads, and print memory

        A test runs if its name and configuration contain every FILTER, such as Pacing, jdk25, ZGC or Exact.
        HEAPBRIDGE_JDK17 and HEAPBRIDGE_JDK25 name the JDKs to run on.
        """;

    private static int Main(string[] args)
    {
        switch (args)
        {
            case [ChildProcess.Switch, string type, string method, string configuration]:
                return TestHost.Run(type, method, configuration);
            case ["--list", .. string[] filters]:
                foreach (TestCase test in TestCase.Find(filters))
                {
                    Console.WriteLine(test);
                }

                return 0;
            case ["soak", string text, .. string[] filters]
                when double.TryParse(text, CultureInfo.InvariantCulture, out double minutes) && minutes > 0:
                return Soak.Run(minutes, filters);
            case ["soak", ..]:
            case var _ when args.Any(argument => argument.StartsWith("--", StringComparison.Ordinal)):
                Console.Error.WriteLine(Usage);
                return 2;
            default:
                return TestSuite.Run(TestCase.Find(args));
        }
    }
}
