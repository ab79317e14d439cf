using System.Text.Json;

namespace HeapBridge.Tests.Runner;

/// <summary>The child's side of a <see cref="ChildProcess"/>.</summary>
internal static class TestHost
{
    /// <summary>Not 0, so that a process which exits in the middle of a test does not pass.</summary>
    public const int Passed = 42;

    private const int Failed = 1;

    public static int Run(string type, string method, string configurationJson)
    {
        Configuration configuration = JsonSerializer.Deserialize<Configuration>(configurationJson)!;
        Configuration.Current = configuration;
        bool started = false;
        try
        {
            Action test = Type.GetType(type, throwOnError: true)!
                .GetMethod(method, TestCase.StaticMethods)?.CreateDelegate<Action>()
                ?? throw new MissingMethodException($"{type}.{method} must be static.");
            if (!configuration.StartsJvmItself)
            {
                Jvm.Start(configuration.JvmOptions());
                started = true;
            }

            test();
            if (started && !configuration.AllowsFailedRounds)
            {
                Assert.True(Bridge.Statistics.Failures == 0, "A round failed.");
            }

            return Passed;
        }
        catch (Exception failure)
        {
            Console.Error.WriteLine(failure);
            if (started)
            {
                Console.Error.WriteLine(Bridge.Statistics);
                Console.Error.WriteLine($"last failure: {Bridge.LastFailure ?? "none"}");
            }

            return Failed;
        }
    }
}
