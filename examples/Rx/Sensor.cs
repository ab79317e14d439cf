using HeapBridge;

/// <summary>A recording, in which each window has one peak. One sensor in a hundred cannot be read.</summary>
internal sealed class Sensor
{
    public const int Windows = 4;
    private const int SamplesPerWindow = 1000;

    private readonly int[] _samples = new int[Windows * SamplesPerWindow];
    private readonly int _id;

    public Sensor(int id)
    {
        _id = id;
        for (int window = 0; window < Windows; window++)
        {
            _samples[(window * SamplesPerWindow) + (id % SamplesPerWindow)] = window;
        }
    }

    /// <summary>An RxJava Flowable.</summary>
    public JavaObject? Peaks { get; set; }

    public int PeakOf(int window) =>
        _id % 100 == 99
            ? throw new IOException($"Sensor {_id} does not answer.")
            : new ArraySegment<int>(_samples, window * SamplesPerWindow, SamplesPerWindow).Max();
}
