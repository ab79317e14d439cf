using System.Diagnostics;
using System.IO.Compression;
using System.Text.Json.Nodes;

namespace HeapBridge.Tests.Calls;

internal static class StartTests
{
    [Test(StartsJvmItself = true)]
    public static void TheJvmStartsOnce()
    {
        Assert.False(Jvm.IsStarted);
        Assert.Contains(
            "Jvm.Start", Assert.Throws<InvalidOperationException>(() => JavaClass.For("java.lang.Object")).Message);
        Assert.Throws<InvalidOperationException>(() => new Java.Runnable(() => { }));

        Jvm.Start();
        Assert.True(Jvm.IsStarted);
        Assert.Equal(
            $"{Configuration.Current.Jdk}", Java.System.Call<string>("getProperty", "java.specification.version"));
        Assert.Contains("already", Assert.Throws<InvalidOperationException>(Jvm.Start).Message);
    }

    [Test(StartsJvmItself = true)]
    public static void MistakesThatAllowAnotherTry() => InTemporaryFolder(folder =>
    {
        static string Failure<T>(JvmOptions options)
            where T : Exception => Assert.Throws<T>(() => Jvm.Start(options)).Message;

        Assert.Matches(
            $"{folder}.* no lib/server/libjvm.so.*try again",
            Failure<InvalidOperationException>(new() { JavaHome = folder }));

        Directory.CreateDirectory($"{folder}/lib/server");
        File.WriteAllText($"{folder}/lib/server/libjvm.so", "not a library");
        Assert.Matches("libjvm.so: .*try again", Failure<InvalidOperationException>(new() { JavaHome = folder }));

        File.WriteAllText($"{folder}/release", "JAVA_VERSION=\"1.8.0_402\"\n");
        Assert.Contains("is Java 8. Install Java 17", Failure<InvalidOperationException>(new() { JavaHome = folder }));
        File.WriteAllText($"{folder}/release", "JAVA_VERSION=\"11.0.2\"\n");
        Assert.Contains("is Java 11.", Failure<InvalidOperationException>(new() { JavaHome = folder }));

        Assert.Contains("class path option", Failure<ArgumentException>(new() { Arguments = ["-cp", "."] }));
        Assert.Contains(
            "'java.sql' is not a JVM option",
            Failure<ArgumentException>(new() { Arguments = ["--add-modules", "java.sql"] }));
        Assert.Contains("NUL", Failure<ArgumentException>(new() { ClassPath = ["a\0b"] }));
        Assert.Contains("RoundPolicy", Failure<ArgumentException>(new() { Rounds = (RoundPolicy)7 }));

        Jvm.Start();
        Assert.Equal(0, Java.NewList().Call<int>("size"));
    });

    [Test(StartsJvmItself = true)]
    public static void AStarMeansEveryJar() => InTemporaryFolder(folder =>
    {
        ZipFile.CreateFromDirectory(Configuration.Fixtures, $"{folder}/fixtures.jar");
        File.WriteAllText($"{folder}/notes.txt", "");
        Jvm.Start(
            new JvmOptions { ClassPath = [$"{folder}/*", $"{folder}/missing/*"], Arguments = ["-Dgreeting=a b"] });
        Assert.Equal($"{folder}/fixtures.jar", Java.System.Call<string>("getProperty", "java.class.path"));
        Assert.Equal("a b", Java.RoundTrip<string>(Java.System.Call<string>("getProperty", "greeting")));
    });

    [Test(StartsJvmItself = true, Jdks = Jdks.V17)]
    public static void PatternsChooseAmongFiles() => InTemporaryFolder(folder =>
    {
        Directory.SetCurrentDirectory(folder);
        Directory.CreateDirectory("my [lib]");
        foreach (string jar in new[] { "z.JAR", "my [lib]/b-2.jar", "my [lib]/a-1.jar", "my [lib]/b-1.jar" })
        {
            ZipFile.CreateFromDirectory(Configuration.Fixtures, jar);
        }

        Jvm.Start(new JvmOptions { ClassPath = ["my [lib]/b-*.jar", "*:classes"] });
        Assert.Equal(
            "my [lib]/b-1.jar:my [lib]/b-2.jar:./z.JAR:classes",
            Java.System.Call<string>("getProperty", "java.class.path"));
        Assert.Equal(1, Java.RoundTrip<int>(1));
    });

    [Test(StartsJvmItself = true, Jdks = Jdks.V25)]
    public static void APatternThatMatchesNothingIsNotTheCurrentFolder()
    {
        Directory.SetCurrentDirectory(Configuration.Fixtures);
        Jvm.Start(new JvmOptions { ClassPath = ["missing/*"] });
        Assert.Throws<JavaException>(() => JavaClass.For("fixtures.calls.Faults"));
    }

    [Test(StartsJvmItself = true, JvmArguments = "-Xnonsense",
        ExpectedOutput = "did not start:\nUnrecognized option: -Xnonsense")]
    [Test(StartsJvmItself = true, JvmArguments = "-XX:Nonsense",
        ExpectedOutput = "did not start:\nUnrecognized VM option 'Nonsense'")]
    [Test(StartsJvmItself = true, JvmArguments = "-Xmx1k",
        ExpectedOutput = "did not start:\n.*\nToo small maximum heap")]
    [Test(StartsJvmItself = true, JvmArguments = "-Xss1k",
        ExpectedOutput = "did not start:\n.*stack size specified is too small")]
    [Test(StartsJvmItself = true, JvmArguments = "-XX:+UseSerialGC",
        ExpectedOutput = "did not start:\n.*\nMultiple garbage collectors")]
    [Test(StartsJvmItself = true, JvmArguments = "-agentlib:missing",
        ExpectedOutput = "did not start:\n.*\nCould not find agent library")]
    [Test(StartsJvmItself = true, JvmArguments = "-javaagent:missing.jar",
        ExpectedOutput = "did not start:\n.*\nagent library failed")]
    [Test(StartsJvmItself = true, JvmArguments = "--add-modules=missing", ExpectedOutput = "Module missing not found")]
    public static void ABadOptionLeavesTheProcessRunning()
    {
        Console.WriteLine(
            Assert.Throws<ArgumentException>(() => Jvm.Start(Configuration.Current.JvmOptions())).Message);
        Assert.False(Jvm.IsStarted);
        Assert.Contains("cannot try twice", Assert.Throws<InvalidOperationException>(Jvm.Start).Message);
        SignalTests.ProvokeDotNet();
        GC.Collect();
    }

    [Test(StartsJvmItself = true, Collectors = Collectors.Shenandoah, JvmArguments = "-XX:+DisableExplicitGC")]
    public static void AJvmThatWillNotCollectIsRefused()
    {
        var refusal = Assert.Throws<InvalidOperationException>(() => Jvm.Start(Configuration.Current.JvmOptions()));
        Assert.Contains("Shenandoah with -XX:+DisableExplicitGC", refusal.Message);
        Assert.False(Jvm.IsStarted);
    }

    [Test(StartsJvmItself = true)]
    public static void JavaIsFoundOnThePath() => InTemporaryFolder(folder =>
    {
        void OnlyOnPath(ProcessStartInfo start)
        {
            start.Environment.Remove("JAVA_HOME");
            start.Environment["PATH"] = folder;
        }

        Assert.Contains("JAVA_HOME is not set and there is no `java` on PATH", StartInChild(OnlyOnPath));
        File.CreateSymbolicLink($"{folder}/java", $"{Configuration.Current.JavaHome()}/bin/java");
        Assert.Equal($"started {Configuration.Current.Jdk}\n", StartInChild(OnlyOnPath));
    });

    [Test(StartsJvmItself = true, Jdks = Jdks.V25)]
    public static void AMissingHookIsExplained() => InTemporaryFolder(folder =>
    {
        JsonNode settings = JsonNode.Parse(
            File.ReadAllText(Path.ChangeExtension(typeof(StartTests).Assembly.Location, "runtimeconfig.json")))!;
        Assert.True(settings["runtimeOptions"]!["configProperties"]!.AsObject().Remove("System.GC.Name"));
        File.WriteAllText($"{folder}/app.runtimeconfig.json", settings.ToJsonString());

        Assert.Contains("System.GC.Name", StartInChild(start =>
        {
            start.ArgumentList.Insert(0, "exec");
            start.ArgumentList.Insert(1, "--runtimeconfig");
            start.ArgumentList.Insert(2, $"{folder}/app.runtimeconfig.json");
        }));
    });

    private static string StartInChild(Action<ProcessStartInfo> adjust)
    {
        using var child = new ChildProcess(((Action)ReportStart).Method, Configuration.Current, adjust);
        Assert.Equal(TestHost.Passed, child.WaitForExit(TimeSpan.FromMinutes(1)));
        return child.Output;
    }

    private static void ReportStart()
    {
        try
        {
            Jvm.Start();
            Console.WriteLine($"started {Java.System.Call<string>("getProperty", "java.specification.version")}");
        }
        catch (InvalidOperationException failure)
        {
            Console.WriteLine(failure.Message);
        }
    }

    private static void InTemporaryFolder(Action<string> test)
    {
        DirectoryInfo folder = Directory.CreateTempSubdirectory("heapbridge-");
        try
        {
            test(folder.FullName);
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }
}
