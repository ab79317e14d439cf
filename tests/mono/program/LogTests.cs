using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Android.Runtime;

namespace Tests
{
    static class Output
    {
        const int StandardError = 2;

        [DllImport("libc")] static extern int dup(int descriptor);
        [DllImport("libc")] static extern int dup2(int from, int to);
        [DllImport("libc")] static extern int close(int descriptor);

        // What native code writes to stderr during an action.
        public static string Of(Action action)
        {
            string path = Path.GetTempFileName();
            int saved = dup(StandardError);
            using (FileStream file = File.OpenWrite(path))
            {
                dup2((int)file.SafeFileHandle.DangerousGetHandle(), StandardError);
            }
            action();
            dup2(saved, StandardError);
            close(saved);
            string text = File.ReadAllText(path);
            File.Delete(path);
            return text;
        }

        public static int Count(this string text, string line) =>
            Regex.Matches(text, $"^{line}$", RegexOptions.Multiline).Count;
    }

    static class QuietTests
    {
        public static void ARoundPrintsNothing()
        {
            Model model = Model.Pairs(20);
            Check.Equal("", Output.Of(() =>
            {
                using (var scene = new Scene(model))
                {
                    Scene.Collect();
                    Check.That(scene.Survivors().Count < model.Kinds.Count, "no round ran");
                }
            }), "the output");
        }
    }

    // For a process with spew on, the default bridge, and no reference log.
    static class SpewTests
    {
        public static void ARoundDescribesItself() => Scene.CheckUnlessPinned("the spew is not the graph", () =>
        {
            Scene.Collect();
            using (new Scene(Model.Hubs(2)))
            {
                string spew = Output.Of(() => Scene.Collect());
                Console.Write(spew);
                return spew.Count(@"cross references callback invoked with 38 sccs and 36 xrefs\.") == 1 &&
                       spew.Count(@"group \d+ with 0 objects") == 2 &&
                       spew.Count(@"group \d+ with 1 objects") == 36 &&
                       spew.Count(@"\tobj 0x\w+ \[Tests::\w+Vertex\] handle 0x\w+ key_handle 0x[1-9a-f]\w*") == 36 &&
                       spew.Count(@"xref \[\d+\] \d+ -> \d+") == 36 &&
                       spew.Count(@"handle 0x\w+/W; key_handle 0x\w+; MCW type: `Tests\.\w+`: " +
                                   "was collected by a Java GC") == 26 &&
                       spew.Count(@"GC cleanup summary: 36 objects tested - resurrecting 10\.") == 1 &&
                       spew.Count(@"bridge round \d+: .*") == 1 &&
                       spew.Count(@"[+-][gw][+-] .*") == 0;
            }
        });
    }

    // For a process with HEAPBRIDGE_LOG=gref+,gc.
    static class ReferenceLogTests
    {
        public static void ACollectedPeersLifeIsToldInOrder() => Scene.CheckUnlessPinned("no such life", () =>
        {
            // Five, so that each kind of peer has its turn.
            var model = new Model();
            for (int peer = 0; peer < 5; peer++) model.Add(Kind.Holder);
            string log = Output.Of(() =>
            {
                using (new Scene(model))
                {
                    Scene.Collect();
                    Scene.Collect();
                    GC.WaitForPendingFinalizers();
                }
            });
            Console.Write(log);
            var births = Regex.Matches(log, @"\nhandle (0x\w+); key_handle (0x\w+): .* MCW type: `Tests\.(\w+)`");
            Check.Equal(5, births.Count, "peers in the log");
            return births.Cast<Match>()
                .All(birth => TellsLife(log, birth.Groups[1].Value, birth.Groups[2].Value, birth.Groups[3].Value));
        });

        static bool TellsLife(string log, string handle, string key, string type)
        {
            const string Counts = @"grefc \d+ gwrefc \d+", Bridge = @"from thread 'finalizer'\(\d+\)\n   at \[\[gc:";
            string[] records =
            {
                $@"\+g\+ {Counts} obj-handle 0x\w+/L -> new-handle {handle}/G from thread '\(null\)'\(\d+\)",
                $@"\tobj 0x\w+ \[Tests::{type}\] handle {handle} key_handle {key}",
                $@"\+w\+ {Counts} obj-handle {handle}/G -> new-handle (0x\w+)/W {Bridge}take_weak_global_ref_jni]]",
                $@"-g- {Counts} handle {handle}/G {Bridge}take_weak_global_ref_jni]]",
                $@"handle \1/W; key_handle {key}; MCW type: `Tests\.{type}`: was collected by a Java GC",
                $@"-w- {Counts} handle \1/W {Bridge}take_global_ref_jni]]",
                $@"Finalizing Instance\.Type=Tests\.{type} PeerReference=0x0/G IdentityHashCode={key} Instance=0x\w+",
            };
            return Regex.IsMatch(log, "^" + string.Join(@"\n(?:.*\n)*?", records) + "$", RegexOptions.Multiline);
        }

        public static void TheLogAddsUpToTheCounters()
        {
            int before = Exports._monodroid_gref_get();
            Scene scene = null;
            string log = Output.Of(() =>
            {
                scene = new Scene(Model.Hubs(4));
                Scene.Collect();
            });
            Check.That(log.Count(@"\+w\+ .*") > 0, "no round ran");
            Check.Equal(log.Count(@"\+w\+ .*"), log.Count("-w- .*"), "weak references deleted");
            int logged = log.Count(@"\+g\+ .*") - log.Count("-g- .*");
            Check.Equal(before + logged, Exports._monodroid_gref_get(), "global references");
            scene.Dispose();
        }
    }
}
