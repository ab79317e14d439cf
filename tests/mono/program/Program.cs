using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

static class Program
{
    // At once: neither runtime needs to shut down.
    [DllImport("libc", EntryPoint = "_exit")] public static extern void Exit(int status);

    // Each argument names a class of tests, whose public methods are run.
    static void Main(string[] suites)
    {
        var tests = suites.SelectMany(suite => Type.GetType($"Tests.{suite}Tests", throwOnError: true)
            .GetMethods(BindingFlags.Public | BindingFlags.Static)).ToList();
        Check.That(tests.Count > 0, "there are no tests");
        foreach (MethodInfo test in tests)
        {
            Console.WriteLine($"{test.DeclaringType.Name}.{test.Name}");
            OwnThread.Run(() => test.Invoke(null, null));
        }
        Console.WriteLine($"Passed {tests.Count} tests.");
        Exit(0);
    }
}
