namespace HeapBridge.Benchmarks;

internal interface IBenchmark
{
    string Name { get; }

    /// <summary>In the parent: runs the children, and prints tables.</summary>
    void Compare(Options options);

    /// <summary>In a child: takes one measurement, and throws if the program computed a wrong result.</summary>
    object Measure(string[] arguments);
}
