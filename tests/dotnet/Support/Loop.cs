using System.Runtime.ExceptionServices;

namespace HeapBridge.Tests.Support;

/// <summary>A .NET thread that repeats one action until it is disposed, or the action throws.</summary>
internal sealed class Loop : IDisposable
{
    private readonly Thread _thread;
    private volatile bool _finishing;
    private volatile ExceptionDispatchInfo? _failure;
    private long _turns;

    public Loop(Action action)
    {
        _thread = new Thread(() => Repeat(action)) { IsBackground = true };
        _thread.Start();
    }

    /// <summary>How often the action has run. Throws if the action did.</summary>
    public long Turns
    {
        get
        {
            _failure?.Throw();
            return Interlocked.Read(ref _turns);
        }
    }

    /// <summary>Ends the thread, and throws if the action did.</summary>
    public void Dispose()
    {
        _finishing = true;
        _thread.Join();
        _failure?.Throw();
    }

    private void Repeat(Action action)
    {
        try
        {
            while (!_finishing)
            {
                action();
                Interlocked.Increment(ref _turns);
            }
        }
        catch (Exception failure)
        {
            _failure = ExceptionDispatchInfo.Capture(failure);
        }
    }
}
