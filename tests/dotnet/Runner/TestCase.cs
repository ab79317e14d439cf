using System.Reflection;
using System.Text.RegularExpressions;

namespace HeapBridge.Tests.Runner;

/// <summary>One test method in one configuration.</summary>
internal sealed record TestCase(MethodInfo Method, TestAttribute Test, Configuration Configuration)
{
    public const BindingFlags StaticMethods = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

    public static List<TestCase> Find(string[] filters) =>
    [
        .. from type in typeof(TestCase).Assembly.GetTypes()
           orderby type.FullName
           from method in type.GetMethods(StaticMethods | BindingFlags.Instance | BindingFlags.DeclaredOnly)
           from attribute in method.GetCustomAttributes<TestAttribute>()
           from configuration in attribute.Configurations()
           let test = new TestCase(method, attribute, configuration)
           where filters.All(filter => test.ToString().Contains(filter, StringComparison.OrdinalIgnoreCase))
           select test,
    ];

    /// <summary>Runs the test in a child process, and returns why it failed, or null.</summary>
    public string? Run()
    {
        using var child = new ChildProcess(Method, Configuration);
        int? exitCode = child.WaitForExit(TimeSpan.FromSeconds(Test.TimeoutSeconds));
        string output = child.Output;
        string? problem = exitCode switch
        {
            null => $"timed out after {Test.TimeoutSeconds} s",
            not TestHost.Passed => $"exit code {exitCode}",
            _ when Test.ExpectedOutput is null => output.Length == 0 ? null : "unexpected output",
            _ => Regex.IsMatch(output, Test.ExpectedOutput) ? null : $"the output lacks /{Test.ExpectedOutput}/",
        };
        return problem is null ? null : $"{problem}\n{output}";
    }

    public override string ToString() =>
        $"{Method.DeclaringType!.FullName!["HeapBridge.Tests.".Length..]}.{Method.Name} [{Configuration}]";
}
