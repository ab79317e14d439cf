using System.Xml.Linq;

namespace HeapBridge.Benchmarks;

/// <summary>Draws every frame's time under both policies as an SVG, on a logarithmic scale.</summary>
internal sealed class FramePlot
{
    private const int Width = 880, Height = 380;
    private const int Left = 70, Right = Width - 24, Top = 44, Bottom = Height - 44;
    private const string ExactColor = "#d55e00", DeferredColor = "#0072b2";

    private static readonly XNamespace Svg = "http://www.w3.org/2000/svg";

    private readonly int _frames;
    private readonly int _lowestDecade;
    private readonly int _highestDecade;

    private FramePlot(double[] exact, double[] deferred)
    {
        _frames = exact.Length;
        _lowestDecade = (int)Math.Floor(Math.Log10(exact.Concat(deferred).Min()));
        _highestDecade = (int)Math.Ceiling(Math.Log10(exact.Concat(deferred).Append(100).Max()));
    }

    public static void Save(string path, string title, double[] exact, double[] deferred)
    {
        var plot = new FramePlot(exact, deferred);
        XElement svg = Element(
            "svg",
            [("viewBox", $"0 0 {Width} {Height}"), ("font-family", "sans-serif"), ("font-size", 13)],
            Element("rect", [("width", Width), ("height", Height), ("fill", "white")]),
            Text(Left, 24, "start", title),
            Text(Right - 130, 24, "end", "● exact rounds", ExactColor),
            Text(Right, 24, "end", "● deferred rounds", DeferredColor),
            plot.Axes(),
            plot.Dots(exact, ExactColor),
            plot.Dots(deferred, DeferredColor));
        File.WriteAllText(path, $"{svg}\n");
    }

    private static XElement Element(string name, (string Name, object Value)[] attributes, params object[] content) =>
        new(Svg + name, attributes.Select(attribute => new XAttribute(attribute.Name, attribute.Value)), content);

    private static XElement Text(int x, int y, string anchor, string text, string color = "#333") =>
        Element("text", [("x", x), ("y", y), ("text-anchor", anchor), ("fill", color)], text);

    private int X(int frame) => Left + (Right - Left) * frame / _frames;

    private int Y(double milliseconds) =>
        Bottom - (int)((Bottom - Top) * (Math.Log10(milliseconds) - _lowestDecade) / (_highestDecade - _lowestDecade));

    private IEnumerable<XElement> Axes()
    {
        for (int decade = _lowestDecade; decade <= _highestDecade; decade++)
        {
            double milliseconds = Math.Pow(10, decade);
            yield return Element("path", [("d", $"M{Left} {Y(milliseconds)}H{Right}"), ("stroke", "#ddd")]);
            yield return Text(Left - 8, Y(milliseconds) + 4, "end", $"{milliseconds:0.###} ms");
        }

        for (int frame = 0; frame <= _frames; frame += 500)
        {
            yield return Text(X(frame), Bottom + 18, "middle", $"{frame:N0}");
        }

        int budget = Y(1000.0 / 60);
        yield return Element("path", [("d", $"M{Left} {budget}H{Right}"), ("stroke", "#333"), ("stroke-dasharray", 4)]);
        yield return Text(Right, budget - 5, "end", "one frame at 60 Hz");
        yield return Text((Left + Right) / 2, Bottom + 36, "middle", "frame");
    }

    // Empty strokes with round caps: a tenth of the bytes of one circle per frame.
    private XElement Dots(double[] milliseconds, string color)
    {
        string strokes = string.Concat(milliseconds.Select((time, frame) => $"M{X(frame)} {Y(time)}h0").Distinct());
        return Element("path", [("d", strokes), ("stroke", color), ("stroke-width", 3), ("stroke-linecap", "round")]);
    }
}
