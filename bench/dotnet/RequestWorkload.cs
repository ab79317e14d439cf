namespace HeapBridge.Benchmarks;

/// <summary>
/// A server on two threads. Each request is a Java exchange and a tree of seven holders that refer back to it. The
/// trees share sessions, which are hubs of wrappers, and Java keeps some trees for long (see Connection.java).
/// </summary>
internal static class RequestWorkload
{
    private const int Threads = 2;
    private const int RequestsPerThread = 5_000;
    private const int RequestsPerSession = 50;
    private const int DotnetBytesPerRequest = 192 * 1024;
    private const int TreeDepth = 3;
    private const int HandlersPerTree = (1 << TreeDepth) - 1;

    public static Timings Run(RoundPolicy policy, int liveJavaMegabytes)
    {
        FrameWorkload.StartJvm(policy, liveJavaMegabytes);
        new Worker().Serve(); // Loads classes and compiles methods: not what we are timing.

        Task<Timings>[] threads =
        [
            .. Enumerable.Range(0, Threads).Select(_ => Task.Factory.StartNew(
                () => Timings.Measure(RequestsPerThread, new Worker().Serve), TaskCreationOptions.LongRunning)),
        ];
        Timings[] timings = Task.WhenAll(threads).Result;
        return new Timings(
            [.. timings.SelectMany(thread => thread.Milliseconds)],
            timings.Max(thread => thread.ForcedJavaCollections),
            timings.Max(thread => thread.PeakPeers),
            timings.Max(thread => thread.PeakSlots));
    }

    private sealed class Worker
    {
        private readonly JavaClass _exchangeClass = JavaClass.For("bench.Exchange");
        private readonly JavaObject _connection = JavaClass.For("bench.Connection").New();
        private Session _session = new(0);
        private long _requests;

        public void Serve()
        {
            long id = _requests++;
            if (id % RequestsPerSession == 0)
            {
                _session = new Session(id);
            }

            JavaObject exchange = _exchangeClass.New(id);
            var pipeline = new Handler(exchange, _session, TreeDepth);
            Garbage.Make(DotnetBytesPerRequest);
            long answer = _connection.Call<long>("serve", exchange, pipeline);
            Verify.That(answer == HandlersPerTree * (id + _session.Id), "every handler answered");
        }
    }

    private sealed class Session(long id)
    {
        private readonly JavaObject[] _attributes =
            [.. Enumerable.Range(0, 16).Select(_ => JavaClass.For("java.util.concurrent.atomic.AtomicLong").New(id))];

        public long Id => id;

        public long ReadAttribute(int index) => _attributes[index].Call<long>("get");
    }

    private sealed class Handler(JavaObject exchange, Session session, int depth)
        : JavaPeer("java.util.function.LongSupplier")
    {
        private readonly Handler[] _children =
            depth == 1 ? [] : [new(exchange, session, depth - 1), new(exchange, session, depth - 1)];

        public long GetAsLong() =>
            exchange.Call<long>("id") + session.ReadAttribute(depth) + _children.Sum(child => child.GetAsLong());
    }
}
