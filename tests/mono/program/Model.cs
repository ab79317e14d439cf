using System;
using System.Collections.Generic;
using System.Linq;

namespace Tests
{
    // A graph over both heaps, as plain numbers. It is the oracle: what its roots reach must live.
    sealed class Model
    {
        public readonly List<Kind> Kinds = new List<Kind>();
        public readonly List<List<int>> DotNetEdges = new List<List<int>>();
        public readonly List<List<int>> JavaEdges = new List<List<int>>();
        public readonly List<int> DotNetRoots = new List<int>();
        public readonly List<int> JavaRoots = new List<int>();

        // Mono 6.8's default bridge, tarjan, gives some edges that leave a managed cycle to the wrong component.
        // So with it, the cycles of random graphs all pass through Java.
        static readonly bool SgenHandlesCycles = Environment.GetEnvironmentVariable("MONO_GC_PARAMS") != null;

        public IEnumerable<int> Nodes => Enumerable.Range(0, Kinds.Count);

        public bool InDotNet(int node) => Kinds[node] != Kind.JavaOnly;

        public bool InJava(int node) => Kinds[node] != Kind.DotNetOnly;

        public bool IsPeer(int node) => InDotNet(node) && InJava(node);

        public bool WrappersHaveEdges => Nodes.Any(node => Kinds[node] == Kind.Wrapper && DotNetEdges[node].Count > 0);

        public int Add(Kind kind)
        {
            Kinds.Add(kind);
            DotNetEdges.Add(new List<int>());
            JavaEdges.Add(new List<int>());
            return Kinds.Count - 1;
        }

        public static Model Random(int seed, bool wrappersHaveEdges)
        {
            var random = new Random(seed);
            var model = new Model();
            int size = random.Next(2, seed % 8 == 0 ? 600 : 60);
            for (int node = 0; node < size; node++) model.Add(random.Next(3) == 0 ? Kind.Holder : (Kind)random.Next(4));

            for (int edges = random.Next(size * 4); edges > 0; edges--)
            {
                int source = random.Next(size), target = random.Next(size);
                if (random.Next(3) == 0)
                {
                    if (model.InJava(source) && model.InJava(target)) model.JavaEdges[source].Add(target);
                }
                else if (model.InDotNet(source) && model.InDotNet(target) &&
                         (wrappersHaveEdges || model.Kinds[source] != Kind.Wrapper) &&
                         (source < target || SgenHandlesCycles))
                {
                    model.DotNetEdges[source].Add(target);
                }
            }
            model.DotNetRoots.AddRange(model.Nodes.Where(node => model.InDotNet(node) && random.Next(size) == 0));
            model.JavaRoots.AddRange(model.Nodes.Where(node => model.InJava(node) && random.Next(size) < 4));
            return model;
        }

        // Nine holders point to each hub, and it to nine wrappers. Java keeps every other hub alive.
        public static Model Hubs(int count)
        {
            var model = new Model();
            for (int number = 0; number < count; number++)
            {
                int hub = model.Add(Kind.DotNetOnly);
                for (int spoke = 0; spoke < 9; spoke++)
                {
                    int source = model.Add(Kind.Holder);
                    model.DotNetEdges[source].Add(hub);
                    model.DotNetEdges[hub].Add(model.Add(Kind.Wrapper));
                    if (spoke == 4 && number % 2 == 0) model.JavaRoots.Add(source);
                }
            }
            return model;
        }

        // A holder and its wrapper point to each other, each in one heap. Java keeps every other pair alive.
        public static Model Pairs(int count)
        {
            var model = new Model();
            for (int number = 0; number < count; number++)
            {
                int holder = model.Add(Kind.Holder), wrapper = model.Add(Kind.Wrapper);
                model.DotNetEdges[holder].Add(wrapper);
                model.JavaEdges[wrapper].Add(holder);
                if (number % 2 == 0) model.JavaRoots.Add(holder);
            }
            return model;
        }

        // Managed cycles of five holders. Java keeps one member of every other ring.
        public static Model Rings(int count)
        {
            var model = new Model();
            for (int node = 0; node < count * 5; node++)
            {
                model.DotNetEdges[model.Add(Kind.Holder)].Add(node - node % 5 + (node + 1) % 5);
                if (node % 10 == node / 10 % 5) model.JavaRoots.Add(node);
            }
            return model;
        }

        public HashSet<int> MustLive() => Reach(DotNetRoots.Concat(JavaRoots));

        // A wrapper's edges cannot be mirrored, so their targets live for as long as it does, even in a cycle.
        public HashSet<int> MayLive()
        {
            var alive = new HashSet<int>(Nodes);
            while (true)
            {
                var kept = alive.Where(node => Kinds[node] == Kind.Wrapper).SelectMany(node => DotNetEdges[node]);
                var next = Reach(DotNetRoots.Concat(JavaRoots).Concat(kept));
                if (next.Count == alive.Count) return alive;
                alive = next;
            }
        }

        HashSet<int> Reach(IEnumerable<int> roots)
        {
            var reached = new HashSet<int>();
            var pending = new Stack<int>(roots);
            while (pending.Count > 0)
            {
                int node = pending.Pop();
                if (!reached.Add(node)) continue;
                foreach (int target in DotNetEdges[node].Concat(JavaEdges[node])) pending.Push(target);
            }
            return reached;
        }
    }
}
