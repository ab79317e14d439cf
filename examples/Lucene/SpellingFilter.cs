using HeapBridge;

/// <summary>Puts each word in lower case, and gives it its preferred spelling.</summary>
internal sealed class SpellingFilter : JavaPeer
{
    private readonly IReadOnlyDictionary<string, string> _spellings;
    private readonly JavaObject _input;
    private readonly JavaObject _term;

    public SpellingFilter(JavaObject input, IReadOnlyDictionary<string, string> spellings)
        : base("org.apache.lucene.analysis.TokenFilter", [input])
    {
        _spellings = spellings;
        _input = input;
        _term = Call<JavaObject>(
            "addAttribute", JavaClass.For("org.apache.lucene.analysis.tokenattributes.CharTermAttribute"));
    }

    public bool IncrementToken()
    {
        if (!_input.Call<bool>("incrementToken"))
        {
            return false;
        }

        string word = _term.ToString().ToLowerInvariant();
        _term.Call<JavaObject>("setEmpty").Call("append", _spellings.GetValueOrDefault(word, word));
        return true;
    }
}
