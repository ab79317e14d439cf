namespace HeapBridge.Interop;

/// <summary>Keep in step with Operation in target_cache.h.</summary>
internal enum Operation : byte
{
    Construct = 0,
    CallStatic = 1,
    CallInstance = 2,
}
