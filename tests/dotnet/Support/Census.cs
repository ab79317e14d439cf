using System.Collections.Concurrent;

namespace HeapBridge.Tests.Support;

/// <summary>
/// Knows, by finalizers, which numbered objects are still in the .NET heap. A weak reference would tell too, but it
/// is a way back into the garbage, and so changes what a deferred round may free.
/// </summary>
internal sealed class Census
{
    private readonly ConcurrentDictionary<int, bool> _living = new();
    private int _nextId;

    public int Count => _living.Count;

    public ICollection<int> Living => _living.Keys;

    public bool IsLiving(int id) => _living.ContainsKey(id);

    /// <summary>Numbers witnesses from 0.</summary>
    public Witness NewWitness() => NewWitness(Interlocked.Increment(ref _nextId) - 1);

    public Witness NewWitness(int id)
    {
        _living[id] = true;
        return new Witness(this, id);
    }

    /// <summary>The count once every finalizer that is due has run.</summary>
    public int SettledCount()
    {
        GC.WaitForPendingFinalizers();
        return Count;
    }

    /// <summary>Dies with the object that holds it, and tells the census.</summary>
    internal sealed class Witness(Census census, int id)
    {
        ~Witness() => census._living.TryRemove(id, out _);

        public int Id => id;

        /// <summary>Something for the finalizer to keep alive, as if that had a finalizer of its own.</summary>
        public object? Owner { get; set; }

        /// <summary>Returns the number, and fails if the finalizer has run.</summary>
        public int Verify()
        {
            if (!census.IsLiving(id))
            {
                Assert.Fail($"Object {id} is reachable, but was finalized.");
            }

            GC.KeepAlive(this);
            return id;
        }
    }
}
