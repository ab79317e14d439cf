// Full-text search with Lucene, through a token filter that is written in C#.
using HeapBridge;

int searches = args is [var count] ? int.Parse(count) : 1000;

Jvm.Start(new JvmOptions { ClassPath = Directory.GetFiles("/usr/share/java", "lucene-*-8.*.jar") });

string[] titles =
[
    "The Colour of Magic",
    "The Color Purple",
    "Agnes Grey",
    "The Picture of Dorian Gray",
    "Journey to the Centre of the Earth",
];
Dictionary<string, string> spellings = new() { ["colour"] = "color", ["grey"] = "gray", ["centre"] = "center" };

JavaObject index = Lucene("store.ByteBuffersDirectory").New();
JavaObject settings = Lucene("index.IndexWriterConfig").New(new SpellingAnalyzer(spellings));
JavaObject writer = Lucene("index.IndexWriter").New(index, settings);
using (writer.Closing())
{
    JavaObject stored = Lucene("document.Field$Store").GetField<JavaObject>("YES");
    foreach (string title in titles)
    {
        JavaObject document = Lucene("document.Document").New();
        document.Call("add", Lucene("document.TextField").New("title", title, stored));
        writer.Call("addDocument", document);
    }
}

JavaObject reader = Lucene("index.DirectoryReader").Call<JavaObject>("open", index);
JavaObject searcher = Lucene("search.IndexSearcher").New(reader);

string[] queries = ["colour", "GRAY", "center AND earth"];
foreach (string query in queries)
{
    Console.WriteLine($"{query}: {string.Join("; ", Search(query))}");
}

int hits = Enumerable.Range(0, searches).Sum(i => Search(queries[i % queries.Length]).Count);
Console.WriteLine($"{searches} searches found {hits} titles.");

// Each search has an analyzer of its own, as it would if each user had their own spellings. The analyzer and its
// filter are tied to their Java halves both ways, and are simply dropped.
List<string> Search(string text)
{
    JavaObject parser = Lucene("queryparser.classic.QueryParser").New("title", new SpellingAnalyzer(spellings));
    JavaObject top = searcher.Call<JavaObject>("search", parser.Call<JavaObject>("parse", text), 10);
    return
    [
        .. from hit in top.GetField<JavaObject[]>("scoreDocs")
           select searcher.Call<JavaObject>("doc", hit.GetField<int>("doc")).Call<string>("get", "title"),
    ];
}

static JavaClass Lucene(string name) => JavaClass.For("org.apache.lucene." + name);
