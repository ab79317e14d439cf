namespace Demo;

internal static class Garbage
{
    private const int ChunkBytes = 1024;

    // Stored, so that the compiler can neither remove the allocation nor move it to the stack.
    [ThreadStatic]
    private static byte[]? t_lastChunk;

    /// <summary>Allocates short-lived objects in the .NET heap.</summary>
    public static void Make(int bytes)
    {
        for (int made = 0; made < bytes; made += t_lastChunk.Length)
        {
            t_lastChunk = new byte[ChunkBytes];
        }
    }
}
