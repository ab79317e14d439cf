using HeapBridge;

/// <summary>Splits text into words, and passes them through a <see cref="SpellingFilter"/>.</summary>
internal class SpellingAnalyzer(IReadOnlyDictionary<string, string> spellings)
    : JavaPeer("org.apache.lucene.analysis.Analyzer")
{
    protected JavaObject CreateComponents(string field)
    {
        JavaObject words = JavaClass.For("org.apache.lucene.analysis.standard.StandardTokenizer").New();
        return JavaClass.For("org.apache.lucene.analysis.Analyzer$TokenStreamComponents")
            .New(words, new SpellingFilter(words, spellings));
    }
}
