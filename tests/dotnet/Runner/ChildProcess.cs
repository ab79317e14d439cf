using System.Diagnostics;
using System.Reflection;
using System.Text;
using System.Text.Json;

namespace HeapBridge.Tests.Runner;

/// <summary>
/// A static method of this assembly, running in a new process. The runner starts one for every test, and a test
/// that must watch a process from outside can start its own.
/// </summary>
internal sealed class ChildProcess : IDisposable
{
    public const string Switch = "--child";

    private readonly StringBuilder _output = new();
    private readonly Process _process;

    /// <param name="method">The static method to run.</param>
    /// <param name="configuration">What to run it on.</param>
    /// <param name="adjust">Changes how the process starts. Its first argument is the assembly's path.</param>
    public ChildProcess(MethodInfo method, Configuration configuration, Action<ProcessStartInfo>? adjust = null)
    {
        var start = new ProcessStartInfo(Environment.ProcessPath!)
        {
            ArgumentList =
            {
                typeof(ChildProcess).Assembly.Location, Switch, method.DeclaringType!.FullName!, method.Name,
                JsonSerializer.Serialize(configuration),
            },
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        };
        start.Environment["JAVA_HOME"] = configuration.JavaHome();

        // The JVM announces these on standard error, which would fail every test.
        start.Environment.Remove("JAVA_TOOL_OPTIONS");
        start.Environment.Remove("_JAVA_OPTIONS");
        foreach ((string name, string value) in configuration.Variables())
        {
            start.Environment[name] = value;
        }

        adjust?.Invoke(start);
        _process = new Process { StartInfo = start };
        _process.OutputDataReceived += Record;
        _process.ErrorDataReceived += Record;
        _process.Start();
        _process.BeginOutputReadLine();
        _process.BeginErrorReadLine();
    }

    public int Id => _process.Id;

    /// <summary>Sees each line of output as it arrives.</summary>
    public Action<string>? Echo { get; init; }

    /// <summary>The whole lines of standard output and standard error so far.</summary>
    public string Output
    {
        get
        {
            lock (_output)
            {
                return _output.ToString();
            }
        }
    }

    /// <summary>Returns the exit code, or null if the process ran out of time and was killed.</summary>
    public int? WaitForExit(TimeSpan timeout)
    {
        bool exited = _process.WaitForExit(timeout);
        if (!exited)
        {
            _process.Kill(entireProcessTree: true);
        }

        // Only this overload waits for the last of the output.
        _process.WaitForExit();
        return exited ? _process.ExitCode : null;
    }

    public void Dispose()
    {
        _process.Kill(entireProcessTree: true);
        _process.Dispose();
    }

    private void Record(object sender, DataReceivedEventArgs line)
    {
        if (line.Data is not null)
        {
            lock (_output)
            {
                _output.AppendLine(line.Data);
                Echo?.Invoke(line.Data);
            }
        }
    }
}
