using System.Runtime.CompilerServices;

namespace HeapBridge.Benchmarks;

/// <summary>Programs that spend their time in the .NET collector. Each returns a checksum.</summary>
internal static class AllocatingPrograms
{
    public static readonly OrderedDictionary<string, Func<long>> All = new()
    {
        ["short-lived trees"] = ShortLivedTrees,
        ["a churning cache"] = ChurningCache,
        ["weak and dependent handles"] = Handles,
    };

    private static long ShortLivedTrees()
    {
        long nodes = 0;
        for (int i = 0; i < 6_000; i++)
        {
            nodes += Tree.OfDepth(14).Count();
        }

        return nodes;
    }

    // Entries live long enough to be promoted, so every generation is collected.
    private static long ChurningCache()
    {
        var random = new Random(1);
        int[]?[] cache = new int[200_000][];
        long evicted = 0;
        for (int i = 0; i < 4_000_000; i++)
        {
            ref int[]? entry = ref cache[random.Next(cache.Length)];
            evicted += entry?[^1] ?? 0;
            entry = new int[random.Next(4, 64)];
            entry[^1] = i;
        }

        return evicted;
    }

    // The bridge hooks the scans of these handles, so here it has the most to lose.
    private static long Handles()
    {
        var notes = new ConditionalWeakTable<Tree, WeakReference<Tree>>();
        var recent = new Tree?[20_000];
        long found = 0;
        for (int i = 0; i < 1_000_000; i++)
        {
            ref Tree? tree = ref recent[i % recent.Length];
            if (tree is not null && notes.TryGetValue(tree, out WeakReference<Tree>? note))
            {
                found += note.TryGetTarget(out Tree? target) ? target.Count() : 0;
                GC.KeepAlive(tree);
            }

            tree = Tree.OfDepth(3);
            notes.Add(tree, new WeakReference<Tree>(tree));
        }

        return found;
    }

    private sealed class Tree(Tree? left, Tree? right)
    {
        public static Tree OfDepth(int depth) =>
            depth == 1 ? new Tree(null, null) : new Tree(OfDepth(depth - 1), OfDepth(depth - 1));

        public int Count() => 1 + (left?.Count() ?? 0) + (right?.Count() ?? 0);
    }
}
