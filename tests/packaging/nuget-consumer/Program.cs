// nuget.sh copies this into a new console app that references only the NuGet package.
using System.Runtime.CompilerServices;
using HeapBridge;

try
{
    Jvm.Start();
}
catch (InvalidOperationException failure)
{
    Console.WriteLine(failure);
    return;
}

WeakReference cycle = MakeCycle();
Bridge.Collect();
Console.WriteLine(cycle.IsAlive ? "cycle leaked" : "cycle freed");

[MethodImpl(MethodImplOptions.NoInlining)]
static WeakReference MakeCycle()
{
    JavaObject list = JavaClass.For("java.util.ArrayList").New();
    var job = new Job(list);
    list.Call("add", job);
    return new WeakReference(job);
}

sealed class Job(JavaObject owner) : JavaPeer("java.lang.Runnable")
{
    public void Run() => owner.Call("clear");
}
