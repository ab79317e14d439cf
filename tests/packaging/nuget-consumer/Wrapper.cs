// A library that references the package, for projects that do not.
using HeapBridge;

public static class Wrapper
{
    public static int MaxInJava(int first, int second)
    {
        Jvm.Start();
        return JavaClass.For("java.lang.Math").Call<int>("max", first, second);
    }
}
