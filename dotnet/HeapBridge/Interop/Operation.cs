namespace HeapBridge.Interop;

/// <summary>Keep in step with Operation in target.h.</summary>
internal enum Operation : byte
{
    Construct = 0,
    CallStatic = 1,
    CallInstance = 2,
    GetStatic = 3,
    GetInstance = 4,
    SetStatic = 5,
    SetInstance = 6,
    CallSuper = 7,
}
