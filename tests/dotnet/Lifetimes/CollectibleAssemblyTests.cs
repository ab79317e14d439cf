using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Lifetimes;

/// <summary>Plug-ins, played by a second and collectible copy of this assembly.</summary>
internal static class CollectibleAssemblyTests
{
    [Test(Policies = Policies.Both)]
    public static void AStaticFieldOfAnUnloadingAssemblyLivesAsLongAsAnInstanceDoes()
    {
        var census = new Census();
        WeakReference context = Frame.Run(() =>
        {
            // The instance has no fields: its one reference is the hidden one, to its type's statics.
            Listener listener = Listener.InCycle(census);
            JavaObject button = Buttons.New(7);
            button.Call("add", listener);
            JavaRoots.Set(0, listener);
            return LoadAndUnload(typeof(StaticBox), instance =>
            {
                ((IStrongBox)instance).Value = button;
                listener.State = instance;
            });
        });

        CollectRepeatedly();
        Frame.Run(() =>
            Assert.Equal(7, Buttons.Id((JavaObject)((IStrongBox)JavaRoots.Get<Listener>(0).State!).Value!)));
        Assert.True(context.IsAlive);

        JavaRoots.Clear();
        Wait.Until(() => !context.IsAlive, "the assembly unloads", Bridge.Collect);
        Assert.Equal(0, census.SettledCount());
    }

    [Test(Policies = Policies.Both)]
    public static void AHolderKeepsItsOwnAssemblyLoadedOnlyWhileJavaHoldsIt()
    {
        WeakReference context = Frame.Run(() =>
            LoadAndUnload(typeof(Answer), holder => JavaRoots.Set(0, (JavaObject)holder)));

        CollectRepeatedly();
        Assert.Equal(42, JavaRoots.Ask(0));
        Assert.True(context.IsAlive);

        JavaRoots.Clear();
        Wait.Until(() => !context.IsAlive, "the assembly unloads", Bridge.Collect);
    }

    private static WeakReference LoadAndUnload(Type type, Action<object> use)
    {
        var context = new AssemblyLoadContext("plug-in", isCollectible: true);
        Type copy = context.LoadFromAssemblyPath(type.Assembly.Location).GetType(type.FullName!)!;
        Assert.True(copy.IsCollectible);
        use(Activator.CreateInstance(copy)!);
        context.Unload();
        return new WeakReference(context, trackResurrection: true);
    }

    /// <summary>Unloading takes several collections, each followed by its finalizers.</summary>
    private static void CollectRepeatedly()
    {
        for (int i = 0; i < 4; i++)
        {
            GC.Collect(1);
            JavaHeap.Collect();
            Bridge.Collect();
            GC.WaitForPendingFinalizers();
        }
    }

    private sealed class StaticBox : IStrongBox
    {
        private static object? _value;

        public object? Value
        {
            get => _value;
            set => _value = value;
        }
    }

    private sealed class Answer() : JavaPeer("java.util.function.IntSupplier")
    {
        private readonly int _answer = 42;

        public int GetAsInt() => _answer;
    }
}
